//! The JSON forms of a grid: a string, row strings, rows of cells, or a flat list of cells.

use std::borrow::Cow;

use givens_core::error::CaseError;

use super::raw::{Kind, Raw};
use super::{classic, placed};
use crate::alphabet::Mark;
use crate::draft::{Cells, MAX_CELLS, MAX_GRID_BYTES, excerpt, extra_constraint, unreadable};
use crate::messages::{ExtraConstraint, GridPart, JsonFault, Rows};
use crate::variant::ipuz::RELATIONS;
use crate::{ReadOptions, cells, overlap};

/// The flags by which applications tell a clue from a digit of the player's.
const CLUE_FLAGS: [&str; 9] = [
    "given",
    "isGiven",
    "is_given",
    "fixed",
    "isFixed",
    "is_fixed",
    "isInitial",
    "readonly",
    "locked",
];

/// How a file writes its cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Notation<'a> {
    /// Whether a `value` counts without the flag of a clue, as in an answer.
    pub(super) takes_every_value: bool,
    pub(super) is_ipuz: bool,
    /// Whether the case names an overlap, whose rows need not make a square.
    pub(super) is_overlap: bool,
    /// Whether the rules inside its cells have been read, as those of f-puzzles and ipuz are.
    pub(super) has_known_rules: bool,
    /// The value of a blank, if the file names one.
    pub(super) empty: Option<Raw<'a>>,
    /// Whether a number is a character of the file's own digits: `8` in the charset `2468`.
    pub(super) numbers_are_symbols: bool,
}

impl Notation<'_> {
    /// The cells of the grid or the answer in `value`.
    pub(super) fn cells<'a>(
        self,
        value: Raw<'a>,
        options: &ReadOptions,
    ) -> Result<Cells<'a>, CaseError> {
        let is_usual =
            value.kind() == Kind::List && self.empty.is_none() && options.allow_classic();
        match is_usual.then(|| classic::digits(value.json())).flatten() {
            Some((digits, _)) => Ok(Cells::Marks(digits.map(|d| Mark::Number(d.into())).into())),
            None => self.general_cells(value, options),
        }
    }

    /// [`Self::cells`] without the fast path.
    pub(super) fn general_cells<'a>(
        self,
        value: Raw<'a>,
        options: &ReadOptions,
    ) -> Result<Cells<'a>, CaseError> {
        match (value.kind(), value.text()) {
            (_, Some(Cow::Borrowed(text))) => Ok(Cells::Text(text)),
            (_, Some(Cow::Owned(text))) => {
                Cells::Text(&text).into_marks(GridPart::Puzzle).map(Cells::Marks)
            }
            (Kind::List, _) => self.list(value, options).map(Cells::Marks),
            (Kind::Number, _) => Err(unreadable(JsonFault::NumberAsGrid)),
            _ => Err(unreadable(JsonFault::NoGridValue)),
        }
    }

    fn list(self, list: Raw, options: &ReadOptions) -> Result<Vec<Mark>, CaseError> {
        let items = elements(list)?;
        if items.first().is_some_and(|&first| placed::place(first).is_some()) {
            return self.placed(&items, options);
        }
        if items.iter().all(|&item| is_cell(item)) {
            self.check_flags(items.iter().copied())?;
            return items.iter().map(|&item| self.mark(item)).collect();
        }
        let side = items.len();
        let rows = items.iter().map(|&item| self.row(item, side)).collect::<Result<Vec<_>, _>>()?;
        if items.iter().all(|item| item.kind() == Kind::List) {
            self.check_flags(items.iter().flat_map(|row| row.elements()))?;
        }
        let has_gaps =
            || rows.iter().flatten().filter(|&&mark| mark == overlap::GAP).nth(8).is_some();
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        if is_even && (self.is_overlap || has_gaps()) {
            return Ok(rows.concat());
        }
        if let Some(cells) = overlap::of_samurai_rows(&rows).filter(|_| !is_even) {
            return Ok(cells);
        }
        if let Some(index) = rows.iter().position(|row| row.len() != side) {
            let width = rows[index].len();
            return Err(unreadable(if rows.iter().all(|row| row.len() == width) {
                JsonFault::NotSquare { rows: Rows(side), width }
            } else {
                JsonFault::RowWidth { row: index + 1, width, side }
            }));
        }
        if let Some(size) = options.side().filter(|&size| size != side) {
            return Err(unreadable(JsonFault::OtherSize { side, size }));
        }
        Ok(rows.concat())
    }

    /// Cells with their places. Where none is flagged as a clue, all are clues.
    fn placed(self, cells: &[Raw], options: &ReadOptions) -> Result<Vec<Mark>, CaseError> {
        let objects = || cells.iter().map(|&cell| CellObject::of(cell));
        let has_flags = objects().any(|cell| cell.flag.is_some());
        if !has_flags && objects().all(|cell| cell.value.is_none()) {
            return Err(unreadable(JsonFault::NoValues));
        }
        let notation = Self { takes_every_value: self.takes_every_value || !has_flags, ..self };
        let read = |&cell: &Raw| {
            let place = placed::place(cell).ok_or_else(|| unreadable(JsonFault::NoPosition))?;
            Ok((place, notation.mark(cell)?))
        };
        placed::marks(
            &cells.iter().map(read).collect::<Result<Vec<_>, CaseError>>()?,
            options.side(),
        )
    }

    /// Refuses cells that are objects of which some hold something, yet none says if it is a clue.
    fn check_flags<'a>(
        self,
        mut cells: impl Iterator<Item = Raw<'a>> + Clone,
    ) -> Result<(), CaseError> {
        let is_unflagged =
            |cell: Raw| cell.kind() == Kind::Object && CellObject::of(cell).flag.is_none();
        if self.takes_every_value
            || self.is_ipuz
            || !cells.clone().all(is_unflagged)
            || !cells.any(|cell| {
                cell.is_set() && (!self.has_known_rules || CellObject::of(cell).value.is_some())
            })
        {
            return Ok(());
        }
        Err(unreadable(JsonFault::NoGivenFlag))
    }

    /// The cells of one of `side` rows.
    pub(super) fn row(self, row: Raw, side: usize) -> Result<Vec<Mark>, CaseError> {
        match row.text() {
            // A space is a blank where the row has no room for spacing.
            Some(text) if text.len() == side && text.contains(' ') => {
                Ok(text.chars().map(Mark::Symbol).collect())
            }
            Some(text) if text.len() <= MAX_GRID_BYTES / 64 => Ok(cells::row_marks(&text)),
            None if row.kind() == Kind::List => {
                let mut marks = Vec::with_capacity(side);
                for cell in row.elements() {
                    if marks.len() == MAX_CELLS {
                        return Err(too_large(row));
                    }
                    marks.push(self.mark(cell)?);
                }
                Ok(marks)
            }
            _ => Err(unreadable(JsonFault::NoRowValue)),
        }
    }

    #[inline]
    pub(super) fn mark(self, cell: Raw) -> Result<Mark, CaseError> {
        if cell.kind() != Kind::Object {
            return self.plain_mark(cell);
        }
        if cell.json() == "{}" {
            return Ok(Mark::BLANK);
        }
        let CellObject { flag, value, rule } = CellObject::of(cell);
        if let Some(rule) = rule.filter(|_| !self.has_known_rules) {
            return Err(extra_constraint(rule));
        }
        let clue = match flag {
            // ipuz puts the clue itself under `given`.
            Some(given) if given.kind() != Kind::Bool && (self.is_ipuz || value.is_none()) => flag,
            _ => value.filter(|_| self.takes_every_value || flag.is_some_and(Raw::is_set)),
        };
        clue.map_or(Ok(Mark::BLANK), |clue| self.plain_mark(clue))
    }

    #[inline]
    fn plain_mark(self, cell: Raw) -> Result<Mark, CaseError> {
        let no_cell = |found: &str| unreadable(JsonFault::NoCell { found: found.into() });
        if self.empty.is_some_and(|empty| empty.json() == cell.json()) {
            return Ok(Mark::BLANK);
        }
        match cell.kind() {
            Kind::Null => Ok(Mark::BLANK),
            Kind::Number | Kind::Bool => match cell.whole() {
                Some(-1) => Ok(Mark::BLANK),
                Some(0) if self.empty.is_none() => Ok(Mark::BLANK),
                Some(digit @ 0..=9) if self.numbers_are_symbols => {
                    Ok(Mark::Symbol((b'0' + digit as u8).into()))
                }
                Some(number) if let Ok(number) = number.try_into() => Ok(Mark::Number(number)),
                _ => Err(no_cell(&excerpt(cell.json()))),
            },
            Kind::Text => {
                let text = cell.text().unwrap_or_default();
                Mark::of_field(&text).ok_or_else(|| no_cell(&format!("{:?}", excerpt(&text))))
            }
            Kind::List => Err(unreadable(JsonFault::ArrayAsCell)),
            Kind::Object => Err(unreadable(JsonFault::ObjectAsCell)),
        }
    }
}

/// A cell such as `{"value": 5, "given": true}`.
#[derive(Default)]
struct CellObject<'a> {
    flag: Option<Raw<'a>>,
    value: Option<Raw<'a>>,
    rule: Option<ExtraConstraint>,
}

impl<'a> CellObject<'a> {
    fn of(cell: Raw<'a>) -> Self {
        let mut found = Self::default();
        for (key, value) in cell.members().filter(|(_, value)| value.kind() != Kind::Null) {
            if key.is("value") {
                found.value = Some(value);
            } else if key.is("given")
                || found.flag.is_none() && CLUE_FLAGS.iter().any(|flag| key.is(flag))
            {
                found.flag = Some(value);
            } else if key.is("region") {
                found.rule = Some(ExtraConstraint::Regions);
            } else if key.is("givenPencilMarks") && value.is_set() {
                found.rule = Some(ExtraConstraint::Candidates);
            } else if key.is("style") {
                found.rule =
                    found
                        .rule
                        .or(relation_in(value)
                            .map(|name| ExtraConstraint::Named { name: name.into() }));
            }
        }
        found
    }
}

/// The rule that an ipuz style lays on its cell: `{"lessthan": "R"}`.
fn relation_in(style: Raw) -> Option<&'static str> {
    let mut set = style.members().filter(|(_, sides)| sides.is_set());
    set.find_map(|(key, _)| RELATIONS.into_iter().find(|relation| key.is(relation)))
}

/// Whether `value` can be a cell, rather than a row or a grid.
#[inline]
pub(super) fn is_cell(value: Raw) -> bool {
    match value.kind() {
        Kind::Text if value.json().len() > 16 => false,
        Kind::Text => value
            .text()
            .is_some_and(|text| text.chars().count() <= 2 && Mark::of_field(&text).is_some()),
        Kind::List => false,
        _ => true,
    }
}

fn elements(list: Raw) -> Result<Vec<Raw>, CaseError> {
    let items: Vec<_> = list.elements().take(MAX_CELLS + 1).collect();
    if items.len() > MAX_CELLS { Err(too_large(list)) } else { Ok(items) }
}

fn too_large(list: Raw) -> CaseError {
    unreadable(JsonFault::TooManyValues { count: list.elements().count(), limit: MAX_CELLS })
}
