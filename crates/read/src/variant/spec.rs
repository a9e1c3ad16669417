//! Rules as a reader collects them, and the case that has them.

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, Grid, Shape, global_houses};
use givens_core::message::Message;
use givens_core::solve::solve;

use crate::alphabet::Mark;
use crate::draft::{Cells, Draft, Labelled};
use crate::messages::Note;
use crate::{Boxes, ReadOptions};

/// The work that a reader may spend on learning whether a puzzle is unique as it stands. It is a
/// count and not a time, so that both passes over a file come to the same answer.
const SOLVING_STEPS: i64 = 20_000;

#[derive(Clone, Default)]
pub(crate) struct VariantSpec {
    /// One symbol for each cell.
    pub regions: Option<String>,
    pub constraints: Vec<Constraint>,
    /// The overlap that its file names, with which its cells are read.
    pub overlap: Option<Shape>,
    /// The rules as the author words them for people.
    pub prose: Option<String>,
    /// What may be a rule and was not read. The puzzle is refused unless it is unique without it.
    pub unread: Option<Message>,
    pub note: Option<Note>,
}

impl VariantSpec {
    pub(crate) fn of(constraints: Vec<Constraint>) -> Self {
        Self { constraints, ..Self::default() }
    }

    /// Limits `cell` to `digits`.
    pub(super) fn limit(&mut self, cell: Cell, mut digits: Vec<u8>, side: u8) {
        digits.sort_unstable();
        digits.dedup();
        let are_every_other = |first: u8| digits.iter().copied().eq((first..=side).step_by(2));
        let cells = vec![cell];
        let new = match digits.len() {
            _ if are_every_other(1) => Constraint::Odd { cells },
            _ if are_every_other(2) => Constraint::Even { cells },
            _ => Constraint::Candidates { cells, digits },
        };
        for known in &mut self.constraints {
            if let (Constraint::Odd { cells }, Constraint::Odd { .. })
            | (Constraint::Even { cells }, Constraint::Even { .. }) = (known, &new)
            {
                return cells.push(cell);
            }
        }
        self.constraints.push(new);
    }

    /// Gives diagonals and windows their own names, where a notation can only list their cells.
    pub(crate) fn name_houses(&mut self, shape: Shape) {
        use Constraint::*;
        let is_square = shape.side() >= 4 && shape.side().isqrt().pow(2) == shape.side();
        for named in [Diagonal, Antidiagonal].into_iter().chain(is_square.then_some(Windoku)) {
            if !self.constraints.iter().any(|own| matches!(own, Region { .. })) {
                break;
            }
            let houses = global_houses(&named, shape);
            let is = |house: &Vec<Cell>, own: &Constraint| {
                matches!(own, Region { cells } if cells.len() == house.len()
                    && house.iter().all(|cell| cells.contains(cell)))
            };
            if houses.iter().all(|house| self.constraints.iter().any(|own| is(house, own))) {
                self.constraints.retain(|own| !houses.iter().any(|house| is(house, own)));
                self.constraints.insert(0, named);
            }
        }
        if self.constraints.contains(&Diagonal) && self.constraints.contains(&Antidiagonal) {
            self.constraints.retain(|own| !matches!(own, Diagonal | Antidiagonal));
            self.constraints.insert(0, X);
        }
    }

    /// The boxes with which the clues are to be read: a jigsaw may have a side that no box divides.
    pub(crate) fn boxes(&self, otherwise: Option<Boxes>) -> Option<Boxes> {
        let of_jigsaw = self.regions.as_ref().map(|_| Boxes::None);
        self.overlap.map(Boxes::Of).or(of_jigsaw).or(otherwise)
    }
}

/// A case that is given regions or constraints.
pub(crate) trait WithVariant {
    /// This case with `spec` beside any that it has.
    fn under(self, spec: VariantSpec) -> Self;

    /// This unreadable case, with `spec` kept for a grid of `shape` that is typed in its place.
    fn under_unreadable(self, shape: Shape, spec: VariantSpec) -> Self;

    /// This case with `error` in place of its grid, unless it has one already.
    fn refused(self, error: CaseError) -> Self;
}

impl WithVariant for Case {
    fn under(mut self, spec: VariantSpec) -> Self {
        let VariantSpec { regions, mut constraints, prose, unread, note, .. } = spec;
        let has_constraints = regions.is_some() || !constraints.is_empty();
        // Its cells alone would be read again as a classic.
        if has_constraints && self.grid.is_err() && self.details().as_read.is_some() {
            self.as_read_mut().text = None;
        }
        if let Ok(grid) = &self.grid
            && has_constraints
        {
            constraints.splice(..0, grid.constraints().iter().cloned());
            match grid.clone().with_variant(regions.as_deref(), constraints) {
                Ok(grid) => {
                    let answer = self.answer.take();
                    self.answer = answer
                        .and_then(|answer| Grid::from_digits(grid.shape(), answer.digits()))
                        .map(Box::new);
                    self.grid = Ok(grid);
                }
                Err(error) => return self.refused(error),
            }
        }
        self.keep_prose(prose.as_deref().unwrap_or_default());
        if let Some(note) = note {
            self.details_mut().notes.push(note.into());
        }
        if let Some(unread) = unread {
            self.details_mut().unread.get_or_insert(unread);
        }
        self
    }

    fn under_unreadable(mut self, shape: Shape, spec: VariantSpec) -> Self {
        let empty = Self::new(Grid::empty(shape)).under(spec);
        self.details_mut().prose = empty.details().prose.clone();
        match empty.grid {
            Ok(grid) => self.as_read_mut().blank_grid = Some(grid),
            Err(_) => self.as_read_mut().text = None,
        }
        self
    }

    fn refused(self, error: CaseError) -> Self {
        if self.grid.is_err() {
            return self;
        }
        let grid = Draft { line: self.line, ..Draft::default() }.fail(error).grid;
        Self { grid, answer: None, ..self }
    }
}

/// Whether `grid` has exactly one solution, unless that takes long to find out.
pub(crate) fn is_unique(grid: &Grid) -> Option<bool> {
    solve(grid, 2, &Budget::of_steps(SOLVING_STEPS)).ok().map(|found| found.unique().is_some())
}

/// A puzzle in a notation that settles its size and its digits by itself.
pub(crate) struct Decoded {
    pub(super) shape: Shape,
    /// In reading order, 0 for a blank. They are yet to be counted and checked.
    pub(super) digits: Vec<u32>,
    pub(super) answer: Option<Vec<u32>>,
    pub(super) title: Option<String>,
    pub(super) spec: VariantSpec,
}

impl Decoded {
    pub(super) fn without_clues(shape: Shape, spec: VariantSpec) -> Self {
        Self { shape, digits: vec![0; shape.area()], answer: None, title: None, spec }
    }

    /// The case, of which the file has said `draft`.
    pub(crate) fn case(self, draft: Draft, options: &ReadOptions) -> Case {
        let marks = |digits: Vec<u32>| Cells::Marks(digits.into_iter().map(Mark::Number).collect());
        let boxes = if self.shape.boxes().is_some() { Boxes::Of(self.shape) } else { Boxes::None };
        let draft = Draft {
            id: draft.id.filter(|id| !id.is_empty()).or(self.title.as_deref()),
            boxes: Some(boxes),
            answer: draft.answer.or(self.answer.map(marks)),
            ..draft
        };
        draft.finish(marks(self.digits), options).under(self.spec)
    }
}
