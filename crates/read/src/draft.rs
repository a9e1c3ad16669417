//! A case as a reader finds it, and the checks that make it a [`Case`].

use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Grid, Shape};
use givens_core::message::{Message, Place};

use super::alphabet::{Alphabet, Mark};
use super::encoding::plain_chars;
use super::options::shape_of;
use super::variant::parity;
use super::{Boxes, ReadOptions, alphabet, cells, overlap};
use crate::messages::{AnswerFault, CellFault, ExtraConstraint, GridPart, Note, VariantFault};

const MAX_ID_CHARS: usize = 1000;
const MAX_LEVEL_CHARS: usize = 100;
const MAX_PROSE_CHARS: usize = 4000;

/// The cells of the largest grid.
pub(crate) const MAX_CELLS: usize = 625;

/// A string longer than this is no grid, however it is spaced and framed.
pub(crate) const MAX_GRID_BYTES: usize = 1 << 16;

/// The cells of one grid in reading order, not yet counted or checked.
pub(crate) enum Cells<'a> {
    /// All in one string, perhaps spaced or parted by commas.
    Text(&'a str),
    Marks(Vec<Mark>),
}

impl Cells<'_> {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.chars().take(MAX_GRID_BYTES).collect(),
            Self::Marks(marks) => alphabet::text_of(marks),
        }
    }

    fn marks(&self) -> Vec<Mark> {
        match self {
            Self::Text(_) => cells::marks(&self.text()),
            Self::Marks(marks) => marks.clone(),
        }
    }

    pub(crate) fn into_marks(self, what: GridPart) -> Result<Vec<Mark>, CaseError> {
        match self {
            Self::Marks(marks) => Ok(marks),
            Self::Text(text) if text.len() <= MAX_GRID_BYTES => Ok(cells::marks(text)),
            Self::Text(text) => {
                Err(unreadable(CellFault::TooLong { what, bytes: text.len(), limit: MAX_CELLS }))
            }
        }
    }
}

/// What a file says about a case besides its clues.
#[derive(Default)]
pub(crate) struct Draft<'a> {
    pub line: Option<u32>,
    /// The line of each row, if the grid is drawn over several.
    pub(crate) row_lines: &'a [u32],
    pub id: Option<&'a str>,
    /// The printed level, such as `Easy`.
    pub level: Option<&'a str>,
    /// The file's own word on the boxes, which counts before the option.
    pub boxes: Option<Boxes>,
    pub answer: Option<Cells<'a>>,
    /// What a spreadsheet has done to the answer, if it has destroyed it.
    pub(crate) lost_answer: Option<CaseError>,
}

impl Draft<'_> {
    pub(crate) fn at(line: u32) -> Self {
        Self { line: Some(line), ..Self::default() }
    }

    /// The case with these clues.
    #[inline]
    pub(crate) fn finish(self, cells: Cells, options: &ReadOptions) -> Case {
        if options.as_read { self.case_as_read(cells, options) } else { self.case(cells, options) }
    }

    /// The case, with its own symbols or, if it is unreadable, with its text.
    #[cold]
    fn case_as_read(self, cells: Cells, options: &ReadOptions) -> Case {
        let texts = (Some(cells.text()), self.answer.as_ref().map(Cells::text));
        let (puzzle, key) = (cells.marks(), self.answer.as_ref().map(Cells::marks));
        let mut case = self.case(cells, options);
        let side = case.grid.as_ref().ok().map(|grid| grid.shape().side());
        let as_read = case.as_read_mut();
        match side {
            Some(side) => {
                let named = options.symbols.as_ref();
                as_read.numbers = puzzle.iter().any(|mark| matches!(mark, Mark::Number(10..)));
                let alphabet = Alphabet::infer(&puzzle, &key.unwrap_or_default(), side, named);
                as_read.symbols = alphabet.ok().and_then(|alphabet| alphabet.symbols(side));
            }
            None => (as_read.text, as_read.answer_text) = texts,
        }
        case
    }

    fn case(mut self, cells: Cells, options: &ReadOptions) -> Case {
        let lost_answer = self.lost_answer.take();
        if let Some(loss) = lost_answer.as_ref().filter(|_| !options.drops_lost_answers) {
            return self.fail(unreadable(AnswerFault::Destroyed { loss: loss.clone().into() }));
        }
        let grids = match self.plainly_classic(&cells, options) {
            Some(grids) => Ok(grids),
            None => self.grids(cells, options),
        };
        match grids {
            Ok((grid, answer)) => {
                let mut case =
                    Case { line: self.line, answer: answer.map(Box::new), ..Case::new(grid) };
                if lost_answer.is_some() {
                    case.details_mut().notes.push(Note::AnswerDropped.into());
                }
                if !matches!(self.boxes, Some(Boxes::Of(shape)) if shape.is_overlap()) {
                    note_hidden_grid(&mut case);
                }
                case.labelled(self.id).at_level(self.level)
            }
            Err(error) => self.fail(error),
        }
    }

    /// The case that has `error` in place of a grid.
    pub(crate) fn fail(self, error: CaseError) -> Case {
        let place = self.row_lines.first().copied().or(self.line);
        Case::failed(located(error, place), self.line).labelled(self.id).at_level(self.level)
    }

    fn plainly_classic(
        &self,
        cells: &Cells,
        options: &ReadOptions,
    ) -> Option<(Grid, Option<Grid>)> {
        if !options.allow_classic()
            || self.boxes.is_some_and(|boxes| boxes != Boxes::Of(Shape::CLASSIC))
        {
            return None;
        }
        let classic = |cells: &Cells| match cells {
            Cells::Text(text) => cells::classic(text),
            Cells::Marks(marks) => alphabet::classic(marks),
        };
        let answer = match &self.answer {
            Some(answer) => Some(classic(answer)?),
            None => None,
        };
        Some((classic(cells)?, answer))
    }

    /// The puzzle and its answer. Narrows `row_lines` to the row of a fault.
    fn grids(
        &mut self,
        cells: Cells,
        options: &ReadOptions,
    ) -> Result<(Grid, Option<Grid>), CaseError> {
        let mut puzzle = cells.into_marks(GridPart::Puzzle)?;
        let mut answer =
            self.answer.take().map(|answer| answer.into_marks(GridPart::Answer)).transpose()?;
        let boxes = self.boxes.or(options.boxes);
        let overlap = match boxes {
            Some(Boxes::Of(shape)) if shape.is_overlap() => Some(shape),
            None | Some(Boxes::Of(Shape::CLASSIC))
                if options.side().is_none_or(|side| side == 9) =>
            {
                overlap::shape_of(&puzzle).map_err(unreadable)?
            }
            _ => None,
        };
        let shape = match overlap {
            Some(shape) => {
                puzzle = overlap::cells(puzzle, shape).map_err(unreadable)?;
                let key = answer.map(|answer| overlap::cells(answer, shape)).transpose();
                answer = key
                    .map_err(|fault| unreadable(AnswerFault::Unreadable { cause: fault.into() }))?;
                shape
            }
            None => shape_of(side_of(puzzle.len(), boxes, options).map_err(unreadable)?, boxes)
                .map_err(unreadable)?,
        };
        if let Some(count) = answer.as_ref().map(Vec::len).filter(|&count| count != puzzle.len()) {
            return Err(unreadable(AnswerFault::Count { count, due: puzzle.len() }));
        }
        let parities = if options.symbols.is_none() && overlap.is_none() {
            parity::take(&mut puzzle, shape)
        } else {
            Vec::new()
        };
        let key = answer.as_deref().unwrap_or_default();
        let alphabet = Alphabet::infer(&puzzle, key, shape.side(), options.symbols.as_ref())
            .map_err(unreadable)?;
        let grid = alphabet.grid(&puzzle, shape).map_err(|(index, fault)| {
            self.row_lines =
                self.row_lines.get(usize::from(shape.cell(index).row)..).unwrap_or_default();
            unreadable(fault)
        })?;
        let grid = if parities.is_empty() { grid } else { grid.with_constraints(parities)? };
        let answer = answer.map(|answer| alphabet.grid(&answer, shape)).transpose();
        Ok((
            grid,
            answer.map_err(|(_, fault)| {
                unreadable(AnswerFault::Unreadable { cause: fault.into() })
            })?,
        ))
    }
}

/// What a reader adds to a case once its grid is read.
pub(crate) trait Labelled {
    /// Keeps what stands in place of the grid, if this case is unreadable and that is asked for.
    fn keep_text(&mut self, options: &ReadOptions, text: impl FnOnce() -> String);

    /// Keeps the start of its rules as their author words them.
    fn keep_prose(&mut self, prose: &str);

    /// This case with the start of its printed `level`.
    fn at_level(self, level: Option<&str>) -> Self;

    /// This case with `id`, or refused if that is too long.
    fn labelled(self, id: Option<&str>) -> Self;
}

impl Labelled for Case {
    fn keep_text(&mut self, options: &ReadOptions, text: impl FnOnce() -> String) {
        if options.as_read && self.grid.is_err() {
            self.as_read_mut().text.get_or_insert_with(text);
        }
    }

    fn keep_prose(&mut self, prose: &str) {
        if !prose.trim().is_empty() {
            self.details_mut().prose = Some(prose.trim().chars().take(MAX_PROSE_CHARS).collect());
        }
    }

    #[inline]
    fn at_level(mut self, level: Option<&str>) -> Self {
        if let Some(level) = level.map(str::trim).filter(|level| !level.is_empty()) {
            let end = level.char_indices().nth(MAX_LEVEL_CHARS).map_or(level.len(), |(at, _)| at);
            self.details_mut().level = Some(level[..end].into());
        }
        self
    }

    #[inline]
    fn labelled(self, id: Option<&str>) -> Self {
        match id.filter(|id| !id.is_empty()) {
            Some(id) if id.len() > MAX_ID_CHARS && id.chars().nth(MAX_ID_CHARS).is_some() => {
                let error = unreadable(CellFault::LongId);
                Self::failed(located(error, self.line), self.line)
            }
            Some(id) => Self { id: Some(id.into()), ..self },
            None => self,
        }
    }
}

fn side_of(count: usize, boxes: Option<Boxes>, options: &ReadOptions) -> Result<usize, CellFault> {
    let wrong = |side: usize| CellFault::Count { count, side };
    let of_boxes = match boxes {
        Some(Boxes::Of(shape)) => Some(usize::from(shape.side())),
        _ => None,
    };
    match options.side().or(of_boxes) {
        Some(side) if side * side == count => Ok(side),
        Some(side) => Err(wrong(side)),
        None if (1..=MAX_CELLS).contains(&count) && count.isqrt().pow(2) == count => {
            Ok(count.isqrt())
        }
        None => {
            let mut usual = [4, 6, 8, 12, 16, 25].into_iter();
            Err(wrong(usual.find(|side| count.abs_diff(side * side) <= side / 2).unwrap_or(9)))
        }
    }
}

/// Adds a note if an overlap was read from its outline, and that does not show one of its grids.
#[inline]
pub(crate) fn note_hidden_grid(case: &mut Case) {
    let shape = case.grid.as_ref().map(Grid::shape).ok().filter(|shape| shape.is_overlap());
    if let Some(corner) = shape.and_then(overlap::hidden_grid) {
        case.details_mut().notes.push(Note::HiddenGrid { corner }.into());
    }
}

pub(crate) fn located(error: CaseError, line: Option<u32>) -> CaseError {
    error.at(Place::of_line(line))
}

pub(crate) fn unreadable(message: impl Into<Message>) -> CaseError {
    CaseError::new(ErrorCode::Unreadable, message)
}

/// The error of a case that is one of our own results and holds only `message`.
pub(crate) fn earlier_error(message: &str) -> CaseError {
    unreadable(CellFault::EarlierError { message: start_of(message, 300) })
}

/// The error of a puzzle that declares the rule `name`. Judged as classic, it would wrongly look ambiguous.
pub(crate) fn unknown_constraint(name: &str) -> CaseError {
    extra_constraint(ExtraConstraint::Named { name: start_of(name, 60) })
}

/// The error of a puzzle with a kind of constraint that is not covered.
pub(crate) fn extra_constraint(rule: impl Into<Message>) -> CaseError {
    let message = VariantFault::NotCovered { rule: rule.into() };
    CaseError::new(ErrorCode::Unsupported, message)
}

/// The start of a user's text, on one line, to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    start_of(text, 40)
}

fn start_of(text: &str, length: usize) -> String {
    let mut chars = plain_chars(text).map(|found| if found.is_control() { ' ' } else { found });
    let start: String = chars.by_ref().take(length).collect();
    if chars.next().is_some() { start + "…" } else { start }
}
