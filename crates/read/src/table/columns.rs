//! What the columns of a table hold, as its header and its first rows show.

use csv::StringRecord;
use givens_core::vocabulary::Column;
use givens_core::{title, vocabulary};

use crate::variant::Field;
use crate::write::{needs_guard, out_of_formula};
use crate::{answer, cells, link, spreadsheet, variant};

/// How many lines of titles may stand above the header, and how many rows are tried below it.
pub(super) const LOOKAHEAD: usize = 24;

pub(super) struct Columns {
    /// The clues or, in a table of answers alone, those.
    pub(super) grid: usize,
    pub(super) holds_answers: bool,
    /// A second column with the name of `grid`.
    pub(super) twin: Option<usize>,
    pub(super) answer: Option<usize>,
    pub(super) id: Option<usize>,
    /// The number of the puzzle, where its id is a title.
    pub(super) number: Option<usize>,
    pub(super) level: Option<usize>,
    pub(super) boxes: Option<usize>,
    pub(super) status: Option<usize>,
    pub(super) error: Option<usize>,
    pub(super) variant: Option<usize>,
    /// Whether that is a `type`, which counts only as a title does.
    pub(super) variant_is_type: bool,
    pub(super) rules: Option<usize>,
    /// The columns that may hold a rule, by their names or by what the first rows have in them.
    pub(super) unread: Vec<usize>,
    /// Other columns that hold grids in the first rows.
    pub(super) others: Vec<usize>,
    /// Whether the table is one of our replies, whose other grids are findings.
    pub(super) is_ours: bool,
    pub(super) header: StringRecord,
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
            is_ours,
        })
    }

    /// The columns of a later `header`, whose rows have not been seen. Its grids are in column `grid`.
    pub(super) fn named_by(header: &StringRecord, grid: usize) -> Option<Self> {
        let example = (0..header.len()).map(|at| if at == grid { "1..434...14.4..1" } else { "" });
        Self::under(header, &[example.collect()])
    }
}

/// Whether a field is a grid, or what a spreadsheet makes of 81 digits: `4.3E+80`.
pub(super) fn looks_like_grid(field: &str) -> bool {
    let is_cells = field.len() >= 15
        && field.chars().filter(|found| !found.is_alphabetic()).count() * 4 > field.len();
    // Not `+---+---+---+---+`, nor a spaced row such as `1 . . 4 | . 2 . 3`.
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
    // `7,<puzzle>,<full grid>` below `id,puzzle` is read as it would be without the header.
    let is_nameless_key = |&column: &usize| {
        let is_full = |key| answer::Fill::of_marks(&cells::marks(key)) == answer::Fill::Full;
        field(header, Some(column)).is_none()
            && fields(column).any(|pair| fits(pair) && is_full(pair.0))
    };
    ranked.min().map(|(.., column)| column).or_else(|| Some(grid + 1).filter(is_nameless_key))
}

/// A field without its padding and the apostrophe or formula that keeps it text in a spreadsheet.
pub(super) fn field(row: &StringRecord, column: Option<usize>) -> Option<&str> {
    let text = row.get(column?)?;
    let text = out_of_formula(text).unwrap_or(text);
    let text = text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text).trim();
    Some(text).filter(|text| !text.is_empty())
}
