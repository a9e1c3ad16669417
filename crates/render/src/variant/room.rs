//! Which marks can be drawn side by side, so that none hides another or reads as a part of it.

use std::collections::HashSet;

use givens_core::grid::{Cell, Constraint, ConstraintKind, Grid, global_houses, pieces};

/// Each region bears one of the capitals, and a cell has room for two, or for one and a clue.
const MAX_REGIONS: usize = 26;
const MAX_CAPITALS: usize = 2;
/// The candidates that fit into a cell, and into one that has a cage.
const MAX_CANDIDATES: usize = 8;
const MAX_CAGED_CANDIDATES: usize = 3;

/// Rows down and columns to the right.
pub(super) type Step = (i8, i8);

/// What the marks so far have taken of a grid.
pub(super) struct Room<'a> {
    grid: &'a Grid,
    drawn: Vec<&'a Constraint>,
    /// The pairs of cells between which a line runs, each in reading order.
    links: HashSet<[Cell; 2]>,
}

impl<'a> Room<'a> {
    pub(super) fn of(grid: &'a Grid, has_diagonal_lines: bool) -> Self {
        use Constraint::{Antidiagonal, Diagonal, X};
        let diagonals =
            grid.constraints().iter().filter(|own| matches!(own, X | Diagonal | Antidiagonal));
        let houses = diagonals
            .filter(|_| has_diagonal_lines)
            .flat_map(|own| global_houses(own, grid.shape()));
        Self { grid, drawn: Vec::new(), links: houses.flat_map(|house| links(&house)).collect() }
    }

    /// Takes the room for `constraint`, and says whether there is any.
    pub(super) fn take(&mut self, constraint: &'a Constraint) -> bool {
        let fits = self.fits(constraint);
        if fits {
            self.links.extend(links(&self.path(constraint)));
            self.drawn.push(constraint);
        }
        fits
    }

    fn fits(&self, constraint: &Constraint) -> bool {
        use ConstraintKind::*;
        let (cells, kind) = (constraint.cells(), constraint.kind());
        let is_free_of =
            |kinds: &[ConstraintKind]| cells.iter().all(|&cell| self.count(kinds, cell) == 0);
        let (first, last) = (cells.iter().copied().min(), cells.iter().copied().max());
        // The legend gives one value for all the dots of a colour, and one for all whispers.
        let has_same_value = kind == Arrow
            || self.all(&[kind]).all(|other| self.value(other) == self.value(constraint));
        let is_unmarked = || {
            let is_same = |other: &Constraint| {
                other.cells().len() == cells.len()
                    && cells.iter().all(|cell| other.cells().contains(cell))
            };
            !self.all(&[WhiteDot, BlackDot, SumX, SumV, Greater, Quadruple]).any(is_same)
        };
        let has_sum = |cell| {
            self.all(&[Cage])
                .any(|cage| cage.sum().is_some() && cage.cells().iter().copied().min() == cell)
        };
        has_same_value
            && match constraint {
                Constraint::Cage { sum, .. } => {
                    pieces(cells).len() == 1
                        && is_free_of(&[Cage])
                        && (sum.is_some() || cells.len() > 1)
                }
                Constraint::Region { .. } => {
                    self.all(&[Region]).count() < MAX_REGIONS
                        && cells.len() < self.grid.shape().area()
                        && cells.iter().all(|&cell| {
                            self.count(&[Region], cell) + usize::from(self.grid.get(cell) != 0)
                                < MAX_CAPITALS
                        })
                }
                Constraint::Odd { .. } => is_free_of(&LINES) && is_free_of(&[Even]),
                Constraint::Even { .. } => is_free_of(&LINES) && is_free_of(&[Odd]),
                Constraint::Candidates { digits, .. } => {
                    let most = if is_free_of(&[Cage, Region, Odd, Even]) {
                        MAX_CANDIDATES
                    } else {
                        MAX_CAGED_CANDIDATES
                    };
                    digits.len() <= most
                        && is_free_of(&LINES)
                        && is_free_of(&[Candidates])
                        && cells.iter().all(|&cell| self.grid.get(cell) == 0)
                }
                Constraint::Quadruple { .. } => {
                    let mut pairs = cells.iter().flat_map(|&a| cells.iter().map(move |&b| [a, b]));
                    let is_clear = |[a, b]: [Cell; 2]| {
                        a == b
                            || touches(a, b) && (shares_edge(a, b) || !self.links.contains(&[a, b]))
                    };
                    // Capitals stand in the lower left corner of a cell.
                    let is_lettered = first.zip(last).is_some_and(|(first, last)| {
                        self.count(&[Region], Cell::new(first.row, last.column)) > 0
                    });
                    cells.len() == 4
                        && pairs.all(is_clear)
                        && is_unmarked()
                        && !has_sum(last)
                        && !is_lettered
                }
                _ if LINES.contains(&kind) => self.fits_line(constraint),
                _ if matches!(kind, WhiteDot | BlackDot | SumX | SumV | Greater) => {
                    let is_under_text = || {
                        has_sum(last) || first.is_some_and(|above| self.count(&[Region], above) > 1)
                    };
                    shares_edge(cells[0], cells[1])
                        && is_unmarked()
                        && (cells[0].row == cells[1].row || !is_under_text())
                }
                _ => true,
            }
    }

    fn fits_line(&self, line: &Constraint) -> bool {
        use ConstraintKind::*;
        let (kind, path, ends) = (line.kind(), self.path(line), self.ends(line));
        let is_loop =
            matches!(kind, Whisper | Renban) && path.len() > 3 && path.first() == path.last();
        let open = &path[usize::from(is_loop)..];
        let is_straight = |way| ends.windows(2).all(|pair| step(pair[0], pair[1]) == way);
        let is_drawable = path.len() > 1 + usize::from(kind == Between)
            && path.windows(2).all(|pair| touches(pair[0], pair[1]))
            && open.iter().collect::<HashSet<_>>().len() == open.len()
            && (kind != Renban || !crosses_itself(&path))
            && (kind != Arrow || is_straight((0, 1)) || is_straight((1, 0)));
        // Thermometers and arrows may branch from one bulb.
        let trunk = |other: &Constraint| match kind {
            Thermo | Arrow if other.kind() == kind && self.ends(other) == ends => {
                path.iter().zip(self.path(other)).take_while(|(own, other)| *own == other).count()
            }
            _ => 0,
        };
        let stays_apart = |other: &Constraint| {
            let (trunk, others) = (trunk(other), self.ends(other));
            let is_thin = |kind| matches!(kind, Arrow | Between);
            let are_alike = other.kind() == kind || is_thin(kind) && is_thin(other.kind());
            let may_share = |cell: &Cell| match (ends.contains(cell), others.contains(cell)) {
                _ if path[..trunk].contains(cell) => true,
                (true, true) => {
                    kind != Thermo
                        && are_alike
                        && (ends == others || self.circles(line) && self.circles(other))
                }
                (false, false) => {
                    let ends_there = |own: &Constraint| {
                        [own.cells().first(), own.cells().last()].contains(&Some(cell))
                    };
                    // A head would be lost on another line, and two ends would make one line of both.
                    let has_head = |own: &Constraint| own.kind() == Arrow && ends_there(own);
                    !(are_alike
                        || has_head(line)
                        || has_head(other)
                        || ends_there(line) && ends_there(other))
                }
                _ => false,
            };
            trunk < path.len().min(self.path(other).len())
                && line.cells().iter().filter(|cell| other.cells().contains(cell)).all(may_share)
        };
        is_drawable && self.all(&LINES).all(stays_apart) && {
            let shared = self.all(&LINES).map(trunk).max().unwrap_or(0).saturating_sub(1);
            links(&path[shared..]).iter().all(|link| !self.links.contains(link))
        }
    }

    /// The cells through whose middles a line runs. That of an arrow starts in its bulb.
    fn path(&self, constraint: &Constraint) -> Vec<Cell> {
        match constraint.kind() {
            ConstraintKind::Arrow => {
                let (bulb, shaft) = constraint.cells().split_at(self.value(constraint).into());
                [&[root(bulb, shaft)], shaft].concat()
            }
            kind if LINES.contains(&kind) => constraint.cells().into(),
            _ => Vec::new(),
        }
    }

    /// The cells of a line that have a bulb or a circle.
    fn ends(&self, line: &Constraint) -> Vec<Cell> {
        let cells = line.cells();
        match line.kind() {
            ConstraintKind::Thermo => cells[..1].into(),
            ConstraintKind::Arrow => cells[..self.value(line).into()].into(),
            ConstraintKind::Between => vec![cells[0], cells[cells.len() - 1]],
            _ => Vec::new(),
        }
    }

    /// Whether the ends of an arrow or a between line are circles, and no pill.
    fn circles(&self, line: &Constraint) -> bool {
        self.value(line) <= 1
    }

    fn value(&self, constraint: &Constraint) -> u8 {
        constraint.value(self.grid.shape().side()).unwrap_or_default()
    }

    fn all(&self, kinds: &[ConstraintKind]) -> impl Iterator<Item = &'a Constraint> {
        self.drawn.iter().copied().filter(|constraint| kinds.contains(&constraint.kind()))
    }

    /// How many marks of these `kinds` have `cell`.
    fn count(&self, kinds: &[ConstraintKind], cell: Cell) -> usize {
        self.all(kinds).filter(|constraint| constraint.cells().contains(&cell)).count()
    }
}

const LINES: [ConstraintKind; 6] = {
    use ConstraintKind::*;
    [Thermo, Arrow, Between, Palindrome, Renban, Whisper]
};

fn links(path: &[Cell]) -> Vec<[Cell; 2]> {
    path.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]).collect()
}

/// A band that crosses itself would fill the square of cells round the crossing.
fn crosses_itself(path: &[Cell]) -> bool {
    let links = links(path);
    links.iter().any(|&[a, b]| {
        !shares_edge(a, b)
            && links.contains(&[Cell::new(a.row, b.column), Cell::new(b.row, a.column)])
    })
}

/// The cell of the `bulb` of an arrow that is nearest to its `shaft`.
pub(super) fn root(bulb: &[Cell], shaft: &[Cell]) -> Cell {
    let distance =
        |cell: &Cell| cell.row.abs_diff(shaft[0].row) + cell.column.abs_diff(shaft[0].column);
    bulb.iter().copied().min_by_key(distance).unwrap_or(shaft[0])
}

pub(super) fn step(from: Cell, to: Cell) -> Step {
    (to.row as i8 - from.row as i8, to.column as i8 - from.column as i8)
}

fn shares_edge(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
}

/// Whether two cells share an edge or a corner.
fn touches(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}
