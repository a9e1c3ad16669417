//! The case in one row of a table.

use csv::StringRecord;
use givens_core::as_read::SourceColumn;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::vocabulary::Column;
use givens_core::{title, vocabulary};

use super::columns::{Columns, field, looks_like_grid};
use crate::answer::Fill;
use crate::assemble::{Assembler, Item};
use crate::draft::{Cells, Draft, earlier_error, unknown_constraint, unreadable};
use crate::messages::{DocumentFault, Note, TableFault};
use crate::options::ReadOptions;
use crate::pass::Halt;
use crate::record::other_puzzle;
use crate::variant::{Field, VariantSpec, WithVariant};
use crate::{cells, link, overlap, spreadsheet, variant};

impl Columns {
    /// Hands the case in `row` to the assembler, unless the row is empty, a comment or a heading.
    pub(super) fn read(
        &mut self,
        row: &StringRecord,
        (line, is_delimited): (u32, bool),
        assembler: &mut Assembler,
    ) -> Result<(), Halt> {
        let grid = field(row, Some(self.grid));
        if self.is_comment(row) && (grid.is_none() || self.grid == 0)
            || row.as_slice().starts_with("```")
            || grid.is_none_or(|grid| grid.len() < 15) && self.takes_heading(row, assembler)?
        {
            return Ok(());
        }
        let mut draft =
            Draft { id: field(row, self.id), level: field(row, self.level), ..Draft::at(line) };
        let spec = self.spec_in(row);
        let mut clues = self.clues(row, &mut draft);
        if is_delimited && self.is_shifted(row) {
            let (count, due) = (row.len(), self.header.len());
            (draft.level, clues) = (None, Err(unreadable(DocumentFault::ShortRow { count, due })));
        }
        match &spec {
            Ok(Some(spec)) => draft.boxes = spec.boxes(draft.boxes),
            Ok(None) => {}
            Err(error) => clues = Err(error.clone()),
        }
        let mut case = match clues {
            Ok(Cells::Text(text)) if let Some(link) = link::in_field(text) => {
                link.finish(draft, assembler.options())
            }
            Ok(cells) => draft.finish(cells, assembler.options()),
            Err(error) => draft.fail(error),
        };
        if let Ok(Some(spec)) = spec {
            case = case.under(spec);
        }
        if let Some(name) = field(row, self.variant) {
            case = variant::declared(case, name, !self.variant_is_type);
        }
        if let Some(number) = field(row, self.number).and_then(title::number) {
            case.details_mut().number = Some(number);
        }
        let is_progress =
            |name: &str| matches!(&vocabulary::fold(name)[..], b"entries" | b"candidates");
        if assembler.options().reads_progress && self.header.iter().any(is_progress) {
            case.grid = Err(unreadable(TableFault::Progress));
        }
        if assembler.options().as_read {
            self.keep(row, &mut case);
        }
        let others = self.other_puzzles(row, &mut case, assembler.options());
        assembler.take(Item::Record { case, is_answer: self.holds_answers })?;
        others.into_iter().try_for_each(|item| assembler.take(item))
    }

    /// Whether `row` opens as a comment does. `#12` in the column of ids is an id.
    fn is_comment(&self, row: &StringRecord) -> bool {
        let Some(first) = row.get(0).filter(|first| first.starts_with('#')) else { return false };
        let is_id = self.id == Some(0) && first[1..].trim_end().parse::<u64>().is_ok();
        !is_id && spreadsheet::loss(first).is_none()
    }

    /// An item for each puzzle that `row` holds beside that of `case`, which gets a note if it
    /// has no answer and a full grid is passed over.
    fn other_puzzles(
        &self,
        row: &StringRecord,
        case: &mut Case,
        options: &ReadOptions,
    ) -> Vec<Item<'static>> {
        let Ok(own) = &case.grid else { return Vec::new() };
        let mut full = None;
        let item = |at: usize| {
            let text = match self.others.contains(&at) {
                true => field(row, Some(at))?,
                false if row[at].len() < own.digits().len() => return None,
                false => self.stray_grid(row, at)?,
            };
            let other = Draft::default().finish(Cells::Text(text), options).grid.ok()?;
            if case.answer.is_none() && Fill::of(&other) == Fill::Full {
                full.get_or_insert(Note::FullColumn { number: at + 1 });
            }
            other_puzzle(Some(own), case.line, self.header.get(at).unwrap_or_default(), &other)
        };
        let others = (0..row.len()).filter(|&at| at != self.grid && Some(at) != self.answer);
        let items = others.filter_map(item).collect();
        if let Some(note) = full {
            case.details_mut().notes.push(note.into());
        }
        items
    }

    /// What is as long as the grid, in a column that is not known to hold grids. Where a line end
    /// is lost, it stands past the header or ends the last field: `<grid>,Monday<grid>,Tuesday`.
    fn stray_grid<'r>(&self, row: &'r StringRecord, at: usize) -> Option<&'r str> {
        let is_long = row.len() > self.header.len();
        let is_read = self.is_ours || self.unread.contains(&at) || self.id == Some(at) && !is_long;
        let text = field(row, Some(at).filter(|_| !is_read))?;
        let length = field(row, Some(self.grid))?.len();
        let is_joined = is_long && at + 1 == self.header.len();
        let start = if is_joined { text.len().checked_sub(length)? } else { 0 };
        text.get(start..).filter(|grid| grid.len() == length)
    }

    /// Whether `row` has lost a field before its grid, so that its answer would pass for its puzzle.
    /// Many programs leave out the empty fields at the end of a row.
    fn is_shifted(&self, row: &StringRecord) -> bool {
        let has_grid = |at: usize| row.get(at).is_some_and(looks_like_grid);
        row.len() < self.header.len()
            && (0..self.grid)
                .any(|at| has_grid(at) && Some(at) != self.answer && !self.others.contains(&at))
    }

    /// Keeps the whole of `row` with its case.
    fn keep(&self, row: &StringRecord, case: &mut Case) {
        let roles = [
            (Some(self.grid), "grid"),
            (self.answer, "solution"),
            (self.id, "id"),
            (self.level, "level"),
            (self.boxes, "box"),
        ];
        let text = |column| field(row, column).map(str::to_owned);
        let column = |at| SourceColumn {
            name: self.header.get(at).unwrap_or_default().trim().into(),
            value: text(Some(at)).unwrap_or_default().into(),
            holds: roles.iter().find(|role| role.0 == Some(at)).map(|role| role.1),
        };
        case.as_read_mut().columns = (0..self.header.len().max(row.len())).map(column).collect();
        if case.grid.is_err() {
            let as_read = case.as_read_mut();
            (as_read.text, as_read.answer_text) = (text(Some(self.grid)), text(self.answer));
        }
    }

    /// Whether a row without a grid is empty, heads a section, or is a header: the same one
    /// again, one with other columns, or that of the answers below the puzzles.
    fn takes_heading(
        &mut self,
        row: &StringRecord,
        assembler: &mut Assembler,
    ) -> Result<bool, Halt> {
        let mut texts = row
            .iter()
            .map(|text| text.trim_matches([' ', '\t', '\x1a']))
            .filter(|text| !text.is_empty());
        let role_at = |wanted| {
            row.iter()
                .position(|name| vocabulary::column(name).is_some_and(|(role, _)| role == wanted))
        };
        Ok(match (texts.next(), texts.next()) {
            (None, _) => true,
            _ if !self.holds_answers
                && row
                    .get(self.grid)
                    .and_then(vocabulary::column)
                    .is_some_and(|(role, _)| role == Column::Grid) =>
            {
                // `id,puzzle,solution` below `id,puzzle`.
                let names = row.iter().filter_map(vocabulary::column).count();
                if names > 1
                    && *row != self.header
                    && let Some(columns) = Self::named_by(row, self.grid)
                {
                    *self = columns;
                }
                true
            }
            (Some(text), None) if is_heading(text) => {
                assembler.take(Item::Heading(text))?;
                true
            }
            (_, Some(_))
                if !row.iter().any(looks_like_grid)
                    && let Some(at) = role_at(Column::Grid).or(role_at(Column::Answer)) =>
            {
                Self::named_by(row, at)
                    .filter(|columns| columns.id.is_some())
                    .map(|columns| *self = columns)
                    .is_some()
            }
            _ => false,
        })
    }

    /// The rules in the columns of a row.
    fn spec_in(&self, row: &StringRecord) -> Result<Option<VariantSpec>, CaseError> {
        let mut spec: Option<VariantSpec> = None;
        let is_set =
            |value: &&str| !["0", "false", "no", "[]"].contains(&value.to_lowercase().as_str());
        for &column in &self.unread {
            let Some(value) = field(row, Some(column)).filter(is_set) else { continue };
            let (spec, name) = (spec.get_or_insert_default(), self.header[column].trim());
            match &vocabulary::fold(name)[..] {
                b"regions" if value.len() >= 16 => spec.regions = Some(value.into()),
                b"regions" => return Err(unknown_constraint(name)),
                b"overlap" => spec.overlap = Some(overlap::named(value).map_err(unreadable)?),
                b"constraints" => spec.constraints.extend(variant::own::constraints(value)?),
                _ if variant::names_cages(name) => {
                    spec.constraints.extend(variant::own::cages(name, value)?)
                }
                _ => Field::of_text(value).read(name, spec)?,
            }
        }
        if let Some(prose) = field(row, self.rules) {
            spec.get_or_insert_default().prose = Some(prose.into());
        }
        Ok(spec)
    }

    /// The clues of a row. Its boxes and its answer go into `draft`.
    fn clues<'a>(
        &self,
        row: &'a StringRecord,
        draft: &mut Draft<'a>,
    ) -> Result<Cells<'a>, CaseError> {
        if field(row, self.twin).is_some_and(looks_like_grid) {
            draft.id = draft.id.filter(|_| self.id != self.twin);
            return Err(unreadable(TableFault::CrowdedRow));
        }
        let has_rows = |id: &mut &str| {
            id.rsplit_once('\n').is_some_and(|(above, _)| {
                above
                    .split([',', ';', '\t', '\n'])
                    .any(|field| cells::classic(field.trim()).is_some())
            })
        };
        if draft.id.take_if(has_rows).is_some() {
            return Err(unreadable(TableFault::RunOnId));
        }
        let grid = field(row, Some(self.grid)).ok_or_else(|| {
            let is_empty = || {
                unreadable(if self.holds_answers {
                    TableFault::NoAnswer
                } else {
                    TableFault::NoPuzzle
                })
            };
            field(row, self.error).map_or_else(is_empty, earlier_error)
        })?;
        draft.boxes = field(row, self.boxes).map(str::parse).transpose().map_err(unreadable)?;
        // One solution among several is no answer key, and a short field is a remark such as `-`,
        // unless it is a row or more of digits.
        let is_key = !matches!(field(row, self.status), Some("multiple" | "none" | "clash"));
        let answer = field(row, self.answer).filter(|answer| {
            let is_cut = || answer.len() >= 9 && answer.bytes().all(|byte| byte.is_ascii_digit());
            let is_long = answer.len() * 2 > grid.len().min(160);
            is_key && (is_long || is_cut() || spreadsheet::loss(answer).is_some())
        });
        match answer.map(cells_of).transpose() {
            Ok(cells) => draft.answer = cells,
            Err(loss) => draft.lost_answer = Some(loss),
        }
        cells_of(grid)
    }
}

/// Whether the only text of a row heads a section: `Easy puzzles`. `Puzzle 9` has lost its grid.
fn is_heading(text: &str) -> bool {
    let title = title::Title::of(text);
    let opens_part = vocabulary::terms(text).any(|term| term.is(vocabulary::Cue::Part));
    title::lone_level(text).is_some()
        || opens_part
        || (!title.is_mute() || title.is_classic)
            && title::is_section(text)
            && title::number(text).is_none()
}

/// The cells in a field, which may be quoted after a space or written as the formula `="…"`.
fn cells_of(text: &str) -> Result<Cells<'_>, CaseError> {
    spreadsheet::loss(text).map_or(Ok(Cells::Text(text.trim_matches(['=', '"', '\'']))), Err)
}
