//! A block of rows, and a way to read it as grids.

use std::ops::Range;

use givens_core::error::CaseError;
use givens_core::grid::Shape;
use givens_core::message::Message;
use smallvec::SmallVec;

use crate::alphabet::Mark;
use crate::draft::unreadable;
use crate::messages::{LayoutFault, Note, Rows};
use crate::options::Boxes;
use crate::text::{Line, Row};

/// Rows that belong together, with the dividers and empty lines between them.
#[derive(Clone, Copy)]
pub(super) struct Block<'b> {
    pub(super) lines: &'b [Line<'b>],
    /// The rows still to come, where a block is too long to be held at once.
    pub(super) below: RowCount,
    /// Whether the part of such a block above these lines had no sound grid at its end.
    pub(super) follows_fault: bool,
    /// Whether nothing stands above it on its page.
    pub(super) is_first: bool,
    /// Whether nothing stands below it.
    pub(super) is_last: bool,
    /// Whether there is no other case in the file.
    pub(super) is_alone: bool,
    pub(super) precedent: Option<&'b Precedent>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RowCount {
    pub(super) rows: usize,
    /// Lines such as `---------`, which may be rows or dividers.
    pub(super) strokes: usize,
}

/// How the grids lay in the last block of a sheet that left no doubt of it.
#[derive(Clone)]
pub(super) struct Precedent {
    pub(super) side: usize,
    /// Rows from the top of the block to the first grid, and in all.
    pub(super) top: usize,
    pub(super) height: usize,
    pub(super) lefts: Vec<usize>,
}

impl<'b> Block<'b> {
    pub(super) fn of(lines: &'b [Line<'b>]) -> Self {
        Self {
            lines,
            below: RowCount::default(),
            follows_fault: false,
            is_first: false,
            is_last: false,
            is_alone: false,
            precedent: None,
        }
    }

    /// Each row, with the index of its line.
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, &'b Row<'b>)> + Clone + use<'b> {
        self.lines.iter().enumerate().filter_map(|(index, line)| Some((index, line.row()?)))
    }

    pub(super) fn goes_on(&self) -> bool {
        self.below.rows + self.below.strokes > 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    /// One puzzle a line.
    Listed,
    /// Grids one below the other, each as wide as its rows.
    Rows,
    /// Grids among the empty cells of a sheet.
    Lattice,
    /// Text in columns.
    Strips,
}

pub(super) struct Reading {
    pub(super) way: Way,
    /// In reading order.
    pub(super) grids: Vec<Candidate>,
    /// Whether every edge of every grid has a mark on it, or is an edge of the block.
    pub(super) shows_edges: bool,
    pub(super) precedent: Option<Precedent>,
}

/// A grid as one reading has it.
#[derive(Default)]
pub(super) struct Candidate {
    pub(super) side: usize,
    pub(super) marks: Vec<Mark>,
    /// The index in the block of each row's line. There is at least one.
    pub(super) rows: SmallVec<[usize; 9]>,
    /// Where it stands across the page, in cells or in characters.
    pub(super) columns: Range<usize>,
    /// Whether another grid stands to its left.
    pub(super) is_beside: bool,
    /// The boxes that its frame shows.
    pub(super) boxes: Option<Boxes>,
    /// A title that stands within the block.
    pub(super) title: Option<String>,
    /// Why it cannot be taken as it is, and the index of the line at fault.
    pub(super) fault: Option<(usize, CaseError)>,
    /// What had to be assumed.
    pub(super) note: Option<Note>,
}

impl Reading {
    pub(super) fn new(way: Way, grids: Vec<Candidate>) -> Self {
        Self { way, grids, shows_edges: true, precedent: None }
    }

    /// One case for a whole block that holds no grid to read.
    pub(super) fn failed(block: &Block, error: CaseError) -> Self {
        let rows = block.rows().map(|(index, _)| index).collect();
        let grid = Candidate { rows, ..Candidate::default() };
        Self::new(Way::Rows, vec![Candidate { fault: Some((grid.rows[0], error)), ..grid }])
    }

    pub(super) fn faults(&self) -> usize {
        self.grids.iter().filter(|grid| grid.is_faulty()).count()
    }

    pub(super) fn is_faultless(&self) -> bool {
        !self.grids.is_empty() && self.faults() == 0
    }
}

impl Candidate {
    /// Spoils it if its first or last row is empty, and so may only stand in for one that was cut off.
    pub(super) fn doubt_empty_edge(&mut self) {
        let is_empty = |row: &[Mark]| row.iter().all(|&mark| mark == Mark::EMPTY);
        let mut rows = self.marks.chunks(self.side.max(1));
        if !self.is_faulty() && [rows.next(), rows.next_back()].into_iter().flatten().any(is_empty)
        {
            self.spoil(self.rows[0], LayoutFault::AmbiguousPosition);
        }
    }

    pub(super) fn is_faulty(&self) -> bool {
        self.fault.is_some() || self.marks.len() != self.side * self.side
    }

    /// Gives it a fault on line `index`, unless it has one.
    pub(super) fn spoil(&mut self, index: usize, fault: impl Into<Message>) {
        self.fault.get_or_insert_with(|| (index, unreadable(fault)));
    }
}

/// The highest digit among some marks, and the next highest, which one slip cannot have raised.
#[derive(Clone, Copy, Default)]
pub(super) struct Digits {
    pub(super) highest: usize,
    pub(super) second: usize,
}

impl Digits {
    pub(super) fn of(marks: impl Iterator<Item = Mark>) -> Self {
        let values = marks.map(Mark::value).filter(|&value| value != u32::MAX);
        values.fold(Self::default(), |Self { highest, second }, value| Self {
            highest: highest.max(value as usize),
            second: second.max(highest.min(value as usize)),
        })
    }

    /// Whether they are those of a proper puzzle of this side, which lacks at most one digit.
    pub(super) fn suit(self, side: usize) -> bool {
        (self.second..=self.highest + 1).contains(&side)
    }
}

/// Whether a digit stands twice in one of the groups that `group_of` gives each row and column.
pub(super) fn has_repeats(
    marks: &[Mark],
    side: usize,
    group_of: impl Fn(usize, usize) -> usize,
) -> bool {
    let mut seen = [0_u64; 32];
    marks.iter().enumerate().any(|(index, mark)| {
        let digit = 1_u64.checked_shl(mark.value()).unwrap_or(0) & !1;
        let seen = &mut seen[group_of(index / side, index % side) % 32];
        std::mem::replace(seen, *seen | digit) & digit != 0
    })
}

pub(super) fn has_repeats_in_lines(marks: &[Mark], side: usize) -> bool {
    has_repeats(marks, side, |row, _| row) || has_repeats(marks, side, |_, column| column)
}

/// The width and the height of the usual boxes.
pub(super) fn usual_box(side: usize) -> Option<(usize, usize)> {
    let (width, height) = Shape::with_side(side.try_into().ok()?)?.boxes()?;
    Some((width.into(), height.into()))
}

/// The boxes of a grid whose rows are drawn in so many parts.
pub(super) fn boxes_drawn(side: usize, parts: usize) -> Option<Boxes> {
    let width = side.checked_div(parts).filter(|width| width * parts == side)?;
    Shape::with_boxes(width.try_into().ok()?, parts.try_into().ok()?).map(Boxes::Of)
}

/// The value that occurs most, and of several the largest.
pub(super) fn commonest(values: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    let first = values.clone().next()?;
    if values.clone().all(|value| value == first) {
        return Some(first);
    }
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(usize::eq).max_by_key(|same| same.len()).map(|same| same[0])
}

/// Whether the marks count up from 0, 1 or A, as the headings of columns or rows do.
pub(super) fn is_ruler(marks: impl Iterator<Item = Mark> + Clone) -> bool {
    let values = marks.map(Mark::value);
    let first = values.clone().next().filter(|first| [0, 1, 10].contains(first));
    // Letters for rows often leave out I.
    first.is_some_and(|first| {
        values
            .clone()
            .zip(first..)
            .all(|(value, due)| value == due || due >= 18 && value == due + 1)
            && values.count() > 3
    })
}

pub(super) fn not_square(rows: usize, width: usize, side: usize) -> LayoutFault {
    let rows = Rows(rows);
    if width == side {
        LayoutFault::RowCount { rows, side }
    } else {
        LayoutFault::NotSquare { rows, width, side }
    }
}
