//! How each constraint of a puzzle is shown.

use std::collections::HashSet;

use givens_core::grid::{Cell, Constraint, ConstraintKind, Grid};

/// The room for clues outside the grid, in cells.
const OUTSIDE_MARGIN: f32 = 0.95;

/// Rows down and columns to the right.
pub(super) type Step = (i8, i8);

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
        let (mut seen, mut marked) = (HashSet::new(), HashSet::new());
        for constraint in grid.constraints().iter().filter(|&constraint| seen.insert(constraint)) {
            if notation.find_room(constraint, &mut marked) {
                notation.drawn.push(constraint);
            } else {
                notation.spelled.push(constraint);
            }
        }
        notation
    }

    /// Whether `constraint` can be drawn. An edge or a corner has room for one mark, and those that
    /// have theirs are `marked`, by their cells.
    fn find_room(&mut self, constraint: &Constraint, marked: &mut HashSet<Vec<Cell>>) -> bool {
        use ConstraintKind::*;
        let cells = constraint.cells();
        let mut claim = || {
            let mut sorted = cells.to_vec();
            sorted.sort_unstable();
            marked.insert(sorted)
        };
        match constraint.kind() {
            WhiteDot | BlackDot | SumX | SumV | Greater => {
                shares_edge(cells[0], cells[1]) && claim()
            }
            Quadruple => {
                let meet = cells.iter().all(|&a| cells.iter().all(|&b| a == b || touches(a, b)));
                cells.len() == 4 && meet && claim()
            }
            Thermo | Palindrome | Renban | Whisper | Between => is_line(cells),
            Arrow => {
                let (bulb, shaft) = cells.split_at(self.value(constraint).into());
                let runs = |way| bulb.windows(2).all(|pair| step(pair[0], pair[1]) == way);
                (runs((0, 1)) || runs((1, 0)))
                    && bulb.iter().any(|&cell| touches(cell, shaft[0]))
                    && (shaft.len() == 1 || is_line(shaft))
            }
            Sandwich | LittleKiller => self.place_outside(constraint),
            _ => true,
        }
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

    /// The value of every drawn constraint of `kind`, if they have the same. The legend then gives
    /// it, and otherwise each bears its own.
    pub(super) fn shared_value(&self, kind: ConstraintKind) -> Option<u8> {
        let mut values = self.all(kind).map(|constraint| self.value(constraint));
        values.next().filter(|&first| values.all(|value| value == first))
    }

    /// Diagonals are shaded, unless grey cells already mean something else.
    pub(super) fn shades_diagonals(&self) -> bool {
        use ConstraintKind::*;
        ![Windoku, Region, Odd, Even, Renban].into_iter().any(|kind| self.has(kind))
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
        let bears_value = |kind| self.has(kind) && self.shared_value(kind).is_none();
        [Cage, Candidates, Quadruple, SumX, SumV].into_iter().any(|kind| self.has(kind))
            || [WhiteDot, BlackDot, Whisper].into_iter().any(bears_value)
            || !self.outside.is_empty()
            || self.letters_regions()
    }
}

pub(super) fn step(from: Cell, to: Cell) -> Step {
    (to.row as i8 - from.row as i8, to.column as i8 - from.column as i8)
}

fn shares_edge(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
}

/// Whether two cells share an edge or a corner.
pub(super) fn touches(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}

fn is_line(cells: &[Cell]) -> bool {
    cells.len() > 1 && cells.windows(2).all(|pair| touches(pair[0], pair[1]))
}

/// The groups of `cells` that hang together by their edges, each in reading order.
pub(super) fn pieces(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    for &cell in cells {
        let is_beside = |piece: &mut Vec<Cell>| piece.iter().any(|&own| shares_edge(own, cell));
        let mut joined: Vec<Cell> = pieces.extract_if(.., is_beside).flatten().collect();
        joined.push(cell);
        joined.sort_unstable();
        pieces.push(joined);
    }
    pieces
}
