//! A page, and the grids and text on it.

use serde::{Deserialize, Serialize};

use super::marks::PrintedMark;
use super::messages::{CellDoubt, Damage, ExtraMarks, Outage};
use crate::aside::Aside;
use crate::budget::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    Pdf,
    /// PNG, JPEG, GIF or WebP.
    Raster,
    Tiff,
    Svg,
}

/// What the caller knows of the grids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Expected {
    pub side: Option<u8>,
    /// Whether they are Latin squares, of which the smallest is one cell.
    pub is_latin: bool,
    pub symbols: Option<String>,
}

/// Why a file gives no pages at all.
#[derive(Debug)]
pub enum NoPages {
    /// What is wrong with the file.
    Broken(Damage),
    /// What went wrong with the machine.
    Unavailable(Outage),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PrintedPage {
    /// In reading order.
    pub items: Vec<Item>,
    /// Its width and its height.
    pub size: [f32; 2],
}

/// The left, top, right and bottom of something on a page.
pub type Bounds = [f32; 4];

impl PrintedPage {
    /// A page that was not read may have held a puzzle, so it becomes a case.
    pub fn unread(fault: Fault) -> Self {
        Self { items: vec![Item::Grid(PrintedGrid::faulty(fault))], size: [0.0; 2] }
    }

    /// Whether it was made by [`Self::unread`].
    pub fn is_unread(&self) -> bool {
        self.size == [0.0; 2] && self.grids().any(|grid| grid.cells.is_err())
    }

    pub fn grids(&self) -> impl Iterator<Item = &PrintedGrid> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Grid(grid) = item { Some(grid) } else { None })
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter_map(|item| {
            if let Item::Text { line, .. } = item { Some(&**line) } else { None }
        })
    }

    /// Roughly the bytes of memory that it takes.
    pub fn footprint(&self) -> usize {
        let of_grid = |grid: &PrintedGrid| {
            let caption = grid.caption.iter().map(|phrase| size_of::<String>() + phrase.len());
            let cells = grid
                .cells
                .as_ref()
                .map_or(0, |cells| cells.text.len() + 64 * cells.constraints.marks.len());
            caption.sum::<usize>() + grid.legend.len() + cells + 200
        };
        let texts = self.lines().map(str::len).chain(self.grids().map(of_grid));
        size_of::<Self>() + size_of_val(&self.items[..]) + texts.sum::<usize>()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    /// A line of text that belongs to no one grid.
    Text {
        line: String,
        bounds: Bounds,
    },
    Grid(PrintedGrid),
    /// What might be taken for a grid. The words of its caption are among the page's text too.
    NoGrid {
        what: NoGrid,
        bounds: Bounds,
        caption: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrintedGrid {
    /// The phrases that stand with it, such as its title and its level.
    pub caption: Vec<String>,
    /// The sentences below it, which may state its rules.
    pub legend: String,
    pub cells: Result<PrintedCells, Fault>,
    /// How many of its cells hold ink, and how many it has.
    pub fill: (u16, u16),
    /// Whether the edge of the page, or a crop, cuts it.
    pub is_cut: bool,
    pub bounds: Bounds,
    /// By how many quarters it is turned clockwise.
    pub turn: u8,
}

impl PrintedGrid {
    pub fn faulty(fault: Fault) -> Self {
        Self {
            caption: Vec::new(),
            legend: String::new(),
            cells: Err(fault),
            fill: (0, 0),
            is_cut: false,
            bounds: [0.0; 4],
            turn: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrintedCells {
    /// Row by row, with a comma between two cells. Each is empty, a symbol, a number or
    /// [`DOUBTFUL`], or `#` between overlapping grids.
    pub text: String,
    pub columns: u8,
    pub rows: u8,
    /// Whether it is the rectangle round 9x9 grids that share boxes.
    pub is_overlap: bool,
    /// The width and the height of the boxes, if any are drawn.
    pub boxes: Option<(u8, u8)>,
    /// Which cells are doubtful and why.
    pub doubts: Vec<CellDoubt>,
    pub constraints: DrawnConstraints,
    /// What it shows that is no rule if it is unique without it, such as a highlighted cell.
    pub decoration: Option<ExtraMarks>,
}

/// Stands for a cell that cannot be read with certainty.
pub const DOUBTFUL: &str = "doubtful";

/// The rules of a variant, as far as its drawing gives them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawnConstraints {
    /// For a jigsaw, the region of each cell, from 0.
    pub regions: Option<Vec<u8>>,
    pub marks: Vec<PrintedMark>,
    /// Whether the diagonal from the top left is marked, and that from the top right.
    pub diagonals: [bool; 2],
    pub has_windows: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    /// Why its page or its picture cannot be read, or may not be what is printed.
    Damaged(Damage),
    /// The time ran out before its page was read.
    Timeout,
    /// What it shows that a classic sudoku has not.
    ExtraConstraint(ExtraMarks),
    /// It lacks rows or columns.
    Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoGrid {
    Aside(Aside),
    /// A photograph or a scan in which no lattice is found.
    Photograph,
    /// Digits in rows and columns with no lines between them, as those of a typed grid are.
    LooseDigits,
}

/// Runs the program's untrusted parser on a file, in a process whose memory and time are bounded.
pub type Isolate = fn(&[u8], &Budget) -> Result<String, NoPages>;

/// What may be spent on the pages of one file.
pub struct Effort<'a> {
    pub budget: &'a Budget,
    pub threads: usize,
    /// Told how many pages are read, and of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// Gives every page of a PDF or a picture.
pub type See = fn(&[u8], Medium, &Expected, &Effort) -> Result<Vec<PrintedPage>, NoPages>;
