//! How each constraint of a puzzle is shown.

use std::collections::HashSet;

use givens_core::grid::{Cell, Constraint, ConstraintKind, Grid, pieces};

use super::room::{Room, Step, step};

/// The room for clues outside the grid, in cells.
const OUTSIDE_MARGIN: f32 = 0.95;

/// The sum of a sandwich or a little killer, which stands outside the grid.
pub(super) struct OutsideClue {
    /// The first cell that it speaks of, and the way from there to the next.
    pub(super) first: Cell,
    pub(super) step: Step,
    pub(super) sum: u16,
}

impl OutsideClue {
    fn place(&self) -> Step {
        (self.first.row as i8 - self.step.0, self.first.column as i8 - self.step.1)
    }
}

pub(crate) struct Notation<'a> {
    pub(super) grid: &'a Grid,
    /// The constraints that have their usual drawing, or need none.
    pub(super) drawn: Vec<&'a Constraint>,
    /// Those that only words can give.
    pub(super) spelled: Vec<&'a Constraint>,
    pub(super) outside: Vec<OutsideClue>,
}

impl<'a> Notation<'a> {
    pub(crate) fn of(grid: &'a Grid) -> Self {
        let mut notation =
            Self { grid, drawn: Vec::new(), spelled: Vec::new(), outside: Vec::new() };
        let mut seen = HashSet::new();
        let mut all = Vec::from_iter(grid.constraints().iter().filter(|&own| seen.insert(own)));
        all.sort_by_key(|constraint| precedence(constraint.kind()));
        let mut room = Room::of(grid, !notation.shades_diagonals());
        for constraint in all {
            let has_room = match constraint.kind() {
                ConstraintKind::Sandwich | ConstraintKind::LittleKiller => {
                    notation.place_outside(constraint)
                }
                _ => room.take(constraint),
            };
            if has_room { &mut notation.drawn } else { &mut notation.spelled }.push(constraint);
        }
        notation
    }

    /// Finds a free place at either end of a whole row, column or diagonal.
    fn place_outside(&mut self, constraint: &Constraint) -> bool {
        let (cells, side) = (constraint.cells(), self.grid.shape().side() as i8);
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let way = match cells.get(1) {
            Some(&second) => step(first, second),
            None => (1, if first.row == first.column { -1 } else { 1 }),
        };
        let sum = constraint.sum().unwrap_or_default();
        let ends = [(first, way), (last, (-way.0, -way.1))].map(|(first, step)| OutsideClue {
            first,
            step,
            sum,
        });
        let is_outside = |(row, column): Step| row.min(column) < 0 || row.max(column) >= side;
        let is_whole = cells.windows(2).all(|pair| step(pair[0], pair[1]) == way)
            && ends.iter().all(|end| is_outside(end.place()))
            && (constraint.kind() == ConstraintKind::Sandwich || way.0.abs() * way.1.abs() == 1);
        let is_free = |end: &OutsideClue| self.outside.iter().all(|o| o.place() != end.place());
        let clue = ends.into_iter().find(is_free).filter(|_| is_whole);
        clue.map(|clue| self.outside.push(clue)).is_some()
    }

    /// The drawn constraints of one kind.
    pub(super) fn all(&self, kind: ConstraintKind) -> impl Iterator<Item = &'a Constraint> + Clone {
        self.drawn.iter().copied().filter(move |constraint| constraint.kind() == kind)
    }

    pub(super) fn has(&self, kind: ConstraintKind) -> bool {
        self.all(kind).next().is_some()
    }

    pub(super) fn value(&self, constraint: &Constraint) -> u8 {
        constraint.value(self.grid.shape().side()).unwrap_or_default()
    }

    /// Diagonals are shaded, unless grey cells already mean something else.
    pub(super) fn shades_diagonals(&self) -> bool {
        use ConstraintKind::*;
        let mut kinds = self.grid.constraints().iter().map(Constraint::kind);
        !kinds.any(|kind| matches!(kind, Windoku | Region | Odd | Even | Renban))
    }

    /// Whether shading alone would not tell the `region` constraints apart, so that each cell bears
    /// the letter of its region.
    pub(super) fn letters_regions(&self) -> bool {
        let regions = self.all(ConstraintKind::Region).map(Constraint::cells);
        let count = regions.clone().count();
        let mut shaded: Vec<Cell> = regions.clone().flatten().copied().collect();
        shaded.sort_unstable();
        shaded.dedup();
        let are_islands = || {
            regions.clone().all(|cells| pieces(cells).len() == 1) && pieces(&shaded).len() == count
        };
        count > 0 && (self.has(ConstraintKind::Windoku) || count > 1 && !are_islands())
    }

    /// The room that it needs on each side of the grid, in cells.
    pub(crate) fn margin(&self) -> f32 {
        if self.outside.is_empty() { 0.0 } else { OUTSIDE_MARGIN }
    }

    pub(crate) fn has_cages(&self) -> bool {
        self.has(ConstraintKind::Cage)
    }

    /// Whether any of it is set in type that is smaller than the digits.
    pub(super) fn has_small_type(&self) -> bool {
        use ConstraintKind::*;

        [Cage, Candidates, Quadruple, SumX, SumV].into_iter().any(|kind| self.has(kind))
            || !self.outside.is_empty()
            || self.letters_regions()
    }
}

/// Where marks would collide, the larger is drawn, since it takes more words to spell out.
fn precedence(kind: ConstraintKind) -> u8 {
    use ConstraintKind::*;
    match kind {
        Cage => 0,
        Thermo | Arrow | Between | Palindrome | Renban | Whisper => 1,
        Odd | Even | Region => 2,
        _ => 3,
    }
}
