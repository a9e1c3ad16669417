//! Decides what a lattice is: a sudoku, one with more rules, one that is in doubt, or none.

use givens_core::aside::Aside;
use givens_core::grid::{Cell, OUTSIDE, Shape};
use givens_core::printed::{
    CellDoubt, DOUBTFUL, DrawnConstraints, Expected, ExtraMarks, Fault, PrintedCells, PrintedMark,
    Shading,
};
use kurbo::Rect;

use super::cells::{Content, Reading, SMALL, count, is_symbol};
use super::geometry::Turn;
use super::lattice::Walls;

/// The most cells that one message names.
const NAMED_CELLS: usize = 4;

/// The rules and the decoration of a grid, or else what it shows that no known rule explains.
type Constraints = Result<(DrawnConstraints, Option<ExtraMarks>), ExtraMarks>;

pub(crate) enum Verdict {
    Grid(Result<PrintedCells, Fault>),
    SetAside(Aside),
    /// An ordinary table, whose text is the page's.
    Table,
}

/// The cells of a lattice, upright.
pub(crate) struct ReadLattice {
    pub(crate) turn: Turn,
    pub(crate) columns: usize,
    pub(crate) walls: Walls,
    /// The top left cell of each of its grids.
    pub(crate) grids: Vec<Cell>,
    /// The marks that were read.
    pub(crate) drawn: DrawnConstraints,
    /// What it shows that may be a rule, and was not read.
    pub(crate) unread: Option<ExtraMarks>,
    /// If it has marks, where its frame and the numbers outside that stand on the page.
    pub(crate) outside: Vec<Rect>,
    pub(crate) cells: Vec<Reading>,
    /// The first cell with pencil marks, which are read as blanks.
    pub(crate) pencilled: Option<usize>,
    pub(crate) is_pictured: bool,
    pub(crate) is_inferred: bool,
}

impl ReadLattice {
    /// How many of its cells hold ink, and how many it has.
    pub(crate) fn fill(&self) -> (u16, u16) {
        let cells = (0..self.cells.len()).filter(|&at| self.walls.has_cell(at)).count();
        (count(&self.cells, |content| content != Content::Blank) as u16, cells as u16)
    }

    pub(crate) fn verdict(&self, expected: &Expected) -> Verdict {
        let (columns, rows) = (self.columns, self.cells.len() / self.columns);
        let inked = count(&self.cells, |content| content != Content::Blank);
        let shading = Shading::of(self.cells.iter().map(|cell| cell.ground).collect(), columns);
        if matches!(self.walls, Walls::Overlapping(_)) {
            return match inked > 0 || self.unread.is_some() {
                true => self.printed(self.constraints(&shading, Some((3, 3))), Some((3, 3))),
                false => Verdict::SetAside(Aside::BlankGrid),
            };
        }
        if self.is_inferred && !self.is_mostly_digits() {
            return Verdict::Table;
        }
        if self.is_nearly_a_grid() {
            return Verdict::Grid(Err(Fault::Part));
        }
        let (boxes, side) = match self.walls {
            Walls::Boxes(width, height) | Walls::Part(width, height, _) => {
                (Some((width, height)), usize::from(width * height))
            }
            _ if columns != rows && self.is_piece() => return Verdict::Grid(Err(Fault::Part)),
            _ if columns != rows => return Verdict::Table,
            _ if columns > usize::from(Shape::MAX_SIDE) => {
                return Verdict::SetAside(Aside::OtherPuzzle);
            }
            Walls::None => (shading.boxes(), columns),
            _ => (None, columns),
        };
        let foreign = count(&self.cells, |content| match content {
            Content::Number(number) => usize::from(number) > side,
            Content::Symbol(digit @ '0'..='9') => {
                expected.symbols.is_none() && digit as usize - '0' as usize > side
            }
            content => content == Content::Text,
        });
        let is_foreign = foreign >= 3 && 4 * foreign >= inked;
        let constraints = self.constraints(&shading, boxes);
        let is_plain = matches!(constraints, Ok((_, None)))
            && self.drawn.marks.iter().all(|mark| matches!(mark, PrintedMark::Cage { .. }));
        let is_asked_for = expected.side == Some(side as u8) || expected.is_latin;
        let is_surely_sudoku =
            boxes.is_some() || matches!(self.walls, Walls::Regions(_)) || is_asked_for;
        let is_late_letter = |content| match content {
            Content::Symbol(letter) => letter.to_digit(36) > Some(9 + side as u32),
            _ => false,
        };
        // Nine by nine is a sudoku even without boxes, and other sizes only if nothing speaks against it.
        let is_other = is_foreign
            || 4 * count(&self.cells, is_late_letter) > inked
            || match side {
                9 => self.repeats() > 2 * side,
                _ if (2..side).all(|width| side % width != 0) => true,
                _ => self.repeats() > side / 2 || !is_plain || !self.doubts().is_empty(),
            };
        let is_hints =
            is_foreign && !self.has_drawings() && (is_plain || inked == self.cells.len());
        let has_other_clues = !self.drawn.marks.is_empty() || self.unread.is_some();
        match constraints {
            _ if inked == 0 && !has_other_clues && !is_asked_for => {
                Verdict::SetAside(Aside::BlankGrid)
            }
            _ if !is_surely_sudoku && is_other => Verdict::SetAside(Aside::OtherPuzzle),
            Err(_) if columns != side || rows != side => Verdict::Grid(Err(Fault::Part)),
            _ if is_hints => Verdict::SetAside(Aside::Hints),
            _ => self.printed(constraints, boxes),
        }
    }

    fn printed(&self, constraints: Constraints, boxes: Option<(u8, u8)>) -> Verdict {
        let cells = |(constraints, decoration)| PrintedCells {
            text: self.text(),
            columns: self.columns.min(u8::MAX.into()) as u8,
            rows: (self.cells.len() / self.columns).min(u8::MAX.into()) as u8,
            is_overlap: matches!(self.walls, Walls::Overlapping(_)),
            boxes,
            doubts: self.doubts(),
            constraints,
            decoration,
        };
        Verdict::Grid(constraints.map(cells).map_err(Fault::ExtraConstraint))
    }

    /// Whether it may be a piece of a grid without boxes that a page break split: whole rows or columns of a
    /// usual length, with nothing but their symbols and hardly any of them twice in a row.
    fn is_piece(&self) -> bool {
        let side = self.columns.max(self.cells.len() / self.columns);
        let is_own = |content| match content {
            Content::Symbol(symbol) => {
                symbol.to_digit(36).is_some_and(|value| value as usize <= side)
            }
            Content::Number(number) => usize::from(number) <= side,
            _ => false,
        };
        let (own, inked) = (count(&self.cells, is_own), usize::from(self.fill().0));
        [6, 8, 9, 12, 16, 25].contains(&side)
            && own >= side.min(self.cells.len() / 5)
            && 10 * own >= 9 * inked
            && 6 * self.repeats() <= own
    }

    /// Whether it is a 9x9 grid in a picture, of which a line too many or too few was made out.
    fn is_nearly_a_grid(&self) -> bool {
        let sides = [self.columns, self.cells.len() / self.columns];
        self.is_pictured
            && matches!(self.walls, Walls::None | Walls::Irregular)
            && sides != [9, 9]
            && sides.iter().all(|side| (6..=11).contains(side))
            && sides != [10, 10]
            && count(&self.cells, |content| content == Content::Symbol('9')) > 0
            && self.is_mostly_digits()
            && 6 * self.repeats() <= count(&self.cells, is_symbol)
    }

    fn is_mostly_digits(&self) -> bool {
        let digits = count(&self.cells, |content| matches!(content, Content::Symbol('1'..='9')));
        digits >= 12.max(usize::from(self.fill().0) / 2)
    }

    /// One cell with a stray mark is a blot. A rule needs more.
    pub(crate) fn has_drawings(&self) -> bool {
        count(&self.cells, |content| content == Content::Drawing) >= 2
    }

    fn constraints(&self, shading: &Shading, boxes: Option<(u8, u8)>) -> Constraints {
        let regions =
            if let Walls::Regions(regions) = &self.walls { Some(regions.clone()) } else { None };
        let mut constraints = DrawnConstraints { regions, ..self.drawn.clone() };
        let blanks = Vec::from_iter(self.cells.iter().map(|cell| cell.content == Content::Blank));
        // In pixels, highlights and shadows make lines look heavy too.
        let walls = (self.walls == Walls::Irregular).then_some(ExtraMarks::Walls);
        Err(if walls.is_some() && !self.is_pictured {
            ExtraMarks::Walls
        } else if let Some(unread) = &self.unread {
            unread.clone()
        } else if self.has_drawings() {
            ExtraMarks::Drawings { cell: self.first(|cell| cell.content == Content::Drawing) }
        } else if count(&self.cells, |content| content == SMALL) >= 2 {
            ExtraMarks::SmallNumbers { cell: self.first(|cell| cell.content == SMALL) }
        } else {
            let explained = match self.walls {
                Walls::Overlapping(_) => {
                    shading.explain_overlap(&self.grids, &blanks, &mut constraints)
                }
                _ => shading.explain(boxes, &blanks, &mut constraints),
            };
            let shading = explained.is_none().then_some(ExtraMarks::Shading);
            let ring = self
                .cells
                .iter()
                .position(|cell| cell.has_ornament)
                .map(|at| ExtraMarks::Rings { cell: self.cell(at) });
            let pencil = self.pencilled.map(|at| ExtraMarks::SmallNumbers { cell: self.cell(at) });
            return Ok((constraints, walls.or(ring).or(shading).or(pencil)));
        })
    }

    /// How many symbols repeat one in their row, as those of many other puzzles do.
    fn repeats(&self) -> usize {
        let in_row = |row: &[Reading]| {
            (1..row.len())
                .filter(|&at| {
                    is_symbol(row[at].content)
                        && row[..at].iter().any(|other| other.content == row[at].content)
                })
                .count()
        };
        self.cells.chunks(self.columns).map(in_row).sum()
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.columns) as u8, (index % self.columns) as u8)
    }

    fn first(&self, test: impl Fn(&Reading) -> bool) -> Cell {
        self.cell(self.cells.iter().position(test).unwrap_or(0))
    }

    fn text(&self) -> String {
        let mut text = String::with_capacity(2 * self.cells.len());
        for (index, reading) in self.cells.iter().enumerate() {
            match reading.content {
                _ if !self.walls.has_cell(index) => text.push(OUTSIDE),
                Content::Blank => {}
                Content::Symbol(symbol) => text.push(symbol),
                Content::Number(number) => text.push_str(&format!("{number:02}")),
                _ => text.push_str(DOUBTFUL),
            }
            text.push(',');
        }
        text.pop();
        text
    }

    /// Names the first cells that cannot be read, if there are any.
    fn doubts(&self) -> Vec<CellDoubt> {
        let doubt = |(index, reading): (usize, &Reading)| {
            let cell = self.cell(index);
            match reading.content {
                Content::Blank | Content::Symbol(_) | Content::Number(_) => None,
                Content::Text | Content::Pencil => Some(CellDoubt::SeveralSymbols { cell }),
                Content::Drawing => Some(CellDoubt::Mark { cell }),
                Content::Doubtful(doubt) => Some(doubt.at(cell)),
            }
        };
        let mut doubts: Vec<_> = self.cells.iter().enumerate().filter_map(doubt).collect();
        if doubts.len() > NAMED_CELLS + 1 {
            let rest = CellDoubt::More { count: doubts.len() - NAMED_CELLS };
            doubts.splice(NAMED_CELLS.., [rest]);
        }
        doubts
    }
}
