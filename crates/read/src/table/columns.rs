//! What the columns of a table hold, and the case in one of its rows.

use csv::StringRecord;
use givens_core::as_read::SourceColumn;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::vocabulary::Column;
use givens_core::{title, vocabulary};

use crate::assemble::{Assembler, Item};
use crate::draft::{Cells, Draft, earlier_error, unknown_constraint, unreadable};
use crate::messages::{DocumentFault, TableFault};
use crate::pass::Halt;
use crate::record::other_puzzle;
use crate::variant::{Field, VariantSpec, WithVariant};
use crate::write::{needs_guard, out_of_formula};
use crate::{answer, cells, link, overlap, spreadsheet, variant};

/// How many lines of titles may stand above the header, and how many rows are tried below it.
pub(super) const LOOKAHEAD: usize = 24;

pub(super) struct Columns {
    /// The clues or, in a table of answers alone, those.
    grid: usize,
    holds_answers: bool,
    /// A second column with the name of `grid`.
    twin: Option<usize>,
    answer: Option<usize>,
    id: Option<usize>,
    /// The number of the puzzle, where its id is a title.
    number: Option<usize>,
    level: Option<usize>,
    boxes: Option<usize>,
    status: Option<usize>,
    error: Option<usize>,
    variant: Option<usize>,
    /// Whether that is a `type`, which counts only as a title does.
    variant_is_type: bool,
    rules: Option<usize>,
    /// The columns that may hold a rule, by their names or by what the first rows have in them.
    unread: Vec<usize>,
    /// Other columns that hold grids.
    others: Vec<usize>,
    header: StringRecord,
}

/// Whether a header with this name in it may head puzzles or answers.
pub(super) fn may_head_grids(name: &str) -> bool {
    name.len() < 40
        && (matches!(vocabulary::column(name), Some((Column::Grid, _)))
            || vocabulary::is_answer_name(name.trim()))
}

impl Columns {
    /// The columns that `header` names, if grids follow in one of them in the rows of `sample`.
    pub(super) fn under(header: &StringRecord, sample: &[StringRecord]) -> Option<Self> {
        // `...5.92.7…,Solution 2` is a labelled puzzle.
        if header.iter().any(|name| !name.contains(char::is_alphabetic) && looks_like_grid(name)) {
            return None;
        }
        let roles: Vec<_> = header.iter().map(vocabulary::column).collect();
        let find = |wanted: Column, fits: &dyn Fn(usize) -> bool| {
            let ranked = (0..roles.len())
                .filter_map(|at| Some((roles[at].filter(|role| role.0 == wanted)?.1, at)));
            ranked.filter(|&(_, at)| fits(at)).min().map(|(_, at)| at)
        };
        let any = |wanted| find(wanted, &|_| true);
        // In any language, by the English name that opens its row of the vocabulary.
        let is_called = |at: usize, names: &[&str]| {
            vocabulary::word(&header[at]).is_some_and(|word| names.contains(&word.english))
        };
        let holds_grids = |at| sample.iter().filter_map(|row| row.get(at)).any(looks_like_grid);
        // `Sudoku, easy` is a title, unless the rows below it have a second field too.
        let has_fields = header.iter().skip(1).all(str::is_empty)
            || sample.iter().any(|row| row.len() > 1 && row.iter().any(looks_like_grid));
        let puzzles = find(Column::Grid, &holds_grids).filter(|_| has_fields);
        let answers = || {
            (0..header.len()).find(|&at| {
                vocabulary::is_answer_name(header[at].trim()) && has_fields && holds_grids(at)
            })
        };
        // With a second known name it is a header, even if its first rows are all bad. But
        // `Puzzle,,,,,,,,,,Solution` stands over two drawn grids.
        let is_drawn =
            |row: &StringRecord| row.len() > 4 && row.iter().all(|field| field.trim().len() <= 2);
        let has_second_name =
            (0..header.len()).any(|at| is_called(at, &["solution", "id", "box", "error"]));
        let declared = any(Column::Grid).filter(|_| {
            has_second_name && !sample.iter().any(|row| is_drawn(row) && !row.as_slice().is_empty())
        });
        // In `Puzzle,Solution` above `7,481569237…` the first column only numbers the answers.
        let is_numbering = |&at: &usize| {
            sample.iter().filter_map(|row| field(row, Some(at))).any(|field| {
                field.len() < 15
                    && title::number(field).is_some()
                    && spreadsheet::loss(field).is_none()
            })
        };
        let declared = declared.filter(|at| !is_numbering(at) || answers().is_none());
        let grid = puzzles.or(declared).or_else(answers)?;
        let holds_answers = puzzles.or(declared).is_none();

        let number = (0..header.len())
            .find(|&at| is_called(at, &["number"]) || header[at].trim().eq_ignore_ascii_case("n"));
        let named = find(Column::Id, &|at| Some(at) != number && !is_called(at, &["date"]));
        // `Puzzle 7` may head a title, while `Clues` heads a count.
        let is_title = |at: usize| {
            is_called(at, &["puzzle"])
                && !["clue", "given", "pista", "vorgabe"]
                    .iter()
                    .any(|count| vocabulary::fold(&header[at]).starts_with(count.as_bytes()))
        };
        let puzzle = (0..header.len()).find(|&at| at != grid && is_title(at) && !holds_grids(at));
        let id = named.or(puzzle).or_else(|| any(Column::Id));
        let answer = answer_column(header, sample, grid).filter(|_| !holds_answers);
        let rest = (0..header.len()).filter(|&at| ![Some(grid), answer, id].contains(&Some(at)));
        let is_ours = header.iter().any(|name| name == "case");
        let may_be_rule = |&at: &usize| {
            let is_nested = |row| {
                field(row, Some(at)).is_some_and(|text| Field::of_text(text) == Field::Nested)
            };
            matches!(&vocabulary::fold(&header[at])[..], b"regions" | b"constraints" | b"overlap")
                || roles[at].is_none() && variant::rule_named(&header[at]).is_some()
                || !is_ours && !holds_grids(at) && sample.iter().any(is_nested)
        };
        let unread: Vec<_> = rest.clone().filter(may_be_rule).collect();
        let is_free = |at: usize| {
            roles[at].is_none_or(|(role, _)| matches!(role, Column::Grid | Column::Answer))
        };
        let others =
            rest.filter(|&at| !is_ours && is_free(at) && !unread.contains(&at) && holds_grids(at));
        let others = others.filter(|&at| roles[at] != roles[grid]).collect();
        Some(Self {
            header: header.clone(),
            grid,
            holds_answers,
            twin: (grid + 1..header.len()).find(|&at| !holds_answers && roles[at] == roles[grid]),
            answer,
            id,
            number: number.filter(|&number| Some(number) != id),
            level: any(Column::Level),
            boxes: any(Column::Box),
            status: any(Column::Status),
            error: any(Column::Error),
            variant: any(Column::Variant),
            variant_is_type: any(Column::Variant).is_some_and(|at| is_called(at, &["type"])),
            rules: any(Column::Rules),
            unread,
            others,
        })
    }

    /// Hands the case in `row` to the book, unless the row is empty, a comment or a heading.
    pub(super) fn read(
        &mut self,
        row: &StringRecord,
        (line, is_delimited): (u32, bool),
        assembler: &mut Assembler,
    ) -> Result<(), Halt> {
        let grid = field(row, Some(self.grid));
        let is_comment = |first: &str| first.starts_with('#') && spreadsheet::loss(first).is_none();
        if row.get(0).is_some_and(is_comment) && (grid.is_none() || self.grid == 0)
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
        let other = |&at: &usize| {
            let cells = Cells::Text(field(row, Some(at))?);
            let other = Draft::default().finish(cells, assembler.options()).grid.ok()?;
            other_puzzle(Some(case.grid.as_ref().ok()?), case.line, &self.header[at], &other)
        };
        let others: Vec<_> = self.others.iter().filter_map(other).collect();
        assembler.take(Item::Record { case, is_answer: self.holds_answers })?;
        others.into_iter().try_for_each(|item| assembler.take(item))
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

    /// Whether a row without a grid is empty, heads a section, or is a header: the same one again, or
    /// that of the answers below the puzzles.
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
                let example: StringRecord = (0..row.len())
                    .map(|own| if own == at { "1..434...14.4..1" } else { "" })
                    .collect();
                Self::under(row, &[example])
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
        // One solution among several is no answer key, and a short field is a remark such as `-`.
        let is_key = !matches!(field(row, self.status), Some("multiple" | "none" | "clash"));
        let answer = field(row, self.answer).filter(|answer| {
            is_key
                && (answer.len() * 2 > grid.len().min(160) || spreadsheet::loss(answer).is_some())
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

/// Whether a field is a grid, or what a spreadsheet makes of 81 digits: `4.3E+80`.
fn looks_like_grid(field: &str) -> bool {
    let is_cells = field.len() >= 15
        && field.chars().filter(|found| !found.is_alphabetic()).count() * 4 > field.len();
    // Not the rule of a frame, nor a row that it has spaced out.
    is_cells && cells::marks(field).len() >= 15 && !field.contains("-+-")
        || spreadsheet::loss(field).is_some_and(|_| !field.starts_with('#'))
        || link::in_field(field.trim()).is_some_and(|link| link.holds_puzzle())
}

/// The column of answers: one that shows them in `sample`, or else one that may further down.
fn answer_column(header: &StringRecord, sample: &[StringRecord], grid: usize) -> Option<usize> {
    let fields = |column| {
        sample.iter().filter_map(move |row| field(row, Some(column)).zip(field(row, Some(grid))))
    };
    let fits = |(key, puzzle)| {
        spreadsheet::loss(key).is_some()
            || answer::fit(cells::marks(key).len(), cells::marks(puzzle).len())
    };
    let ranked = header.iter().enumerate().filter(|&(column, _)| column != grid).filter_map(
        |(column, name)| {
            let rank = vocabulary::column(name)
                .filter(|(role, _)| *role == Column::Answer)
                .map(|(_, rank)| rank);
            let is_named = rank.is_some() || vocabulary::is_answer_name(name.trim());
            let has_answers = is_named && fields(column).any(fits);
            let may_have =
                has_answers || rank.is_some() || is_named && fields(column).next().is_none();
            may_have.then_some((!has_answers, rank.unwrap_or(u8::MAX), column))
        },
    );
    ranked.min().map(|(.., column)| column)
}

/// A field without its padding and the apostrophe or formula that keeps it text in a spreadsheet.
fn field(row: &StringRecord, column: Option<usize>) -> Option<&str> {
    let text = row.get(column?)?;
    let text = out_of_formula(text).unwrap_or(text);
    let text = text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text).trim();
    Some(text).filter(|text| !text.is_empty())
}

/// The cells in a field, which may be quoted after a space or written as the formula `="…"`.
fn cells_of(text: &str) -> Result<Cells<'_>, CaseError> {
    spreadsheet::loss(text).map_or(Ok(Cells::Text(text.trim_matches(['=', '"', '\'']))), Err)
}
