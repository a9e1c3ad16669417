//! Telling by its look alone whether a value is a grid, a list of them, or holds any.

use givens_core::vocabulary::Column;

use super::grid::{Notation, is_cell};
use super::member::{Member, Role};
use super::raw::{Kind, Raw};
use super::{classic, placed};
use crate::alphabet::{Mark, is_blank};
use crate::cells::MAX_ROW;
use crate::draft::MAX_CELLS;
use crate::likeness::{are_like_grid, is_cut_grid, is_like_grid};
use crate::text::Rows;
use crate::{Boxes, Pass, ReadOptions, cells, link, variant};

/// How far a search for grids goes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    levels: u8,
    /// How many elements of each list are looked at.
    elements: usize,
}

impl Reach {
    /// For the puzzles of a file.
    pub(super) const WHOLE: Self = Self { levels: 16, elements: usize::MAX };
    /// For a note on what stands beside each puzzle, which may be long lists of other things.
    pub(super) const NEAR: Self = Self { levels: 3, elements: 1 };
}

/// Whether `value` is like a grid, or has one somewhere inside.
///
/// The search ends when the budget does, which the caller learns when it next spends.
pub(super) fn holds_grid(value: Raw, reach: Reach, pass: &Pass) -> bool {
    if is_grid(value) {
        return true;
    }
    // No shorter text has room for sixteen cells.
    let is_roomy = value.is_container() && value.json().len() >= 20;
    if !is_roomy || reach.levels == 0 || pass.spend(value.json().len()).is_err() {
        return false;
    }
    let inner = Reach { levels: reach.levels - 1, ..reach };
    // `{"title": "Tuesday", "puzzle": ""}` has lost its grid, which must be said.
    let is_left_empty = |(key, value): (Raw, Raw)| {
        key.is("puzzle") && !value.is_set() && !matches!(value.kind(), Kind::Bool | Kind::Number)
    };
    let has_grid = |pair: (Raw, Raw)| {
        pair.1.json().len() > 6 && member_holds_grid(&Member::new(pair), inner, pass)
    };
    value.elements().take(reach.elements).any(|element| holds_grid(element, inner, pass))
        || value.members().any(|pair| is_left_empty(pair) || has_grid(pair))
}

/// [`holds_grid`], with the evidence of a name: a map of regions or an id may look like a grid.
pub(super) fn member_holds_grid(member: &Member, reach: Reach, pass: &Pass) -> bool {
    match member.role {
        Role::Constraint | Role::AsRead => false,
        Role::Column(Column::Id) if !member.value.is_container() => false,
        Role::Column(Column::Grid) if !member.is_vague() && is_attempt(member.value) => true,
        _ => holds_grid(member.value, reach, pass),
    }
}

/// Whether a member holds puzzles, in an object that names none.
pub(super) fn is_holder(member: &Member, pass: &Pass) -> bool {
    // `result` is the answer beside a puzzle, but alone it wraps the reply of an API.
    let is_reply = || {
        let first = member.value.elements().next().unwrap_or(member.value);
        member.key.is("result") && first.kind() == Kind::Object
    };
    match member.role {
        Role::Column(Column::Answer) if !is_reply() => false,
        // With no puzzle beside it, a grid is no title.
        Role::Column(Column::Id) => holds_grid(member.value, Reach::WHOLE, pass),
        // `{"Monday": "<grid>", "Tuesday": "53..7....6..195"}`
        Role::Other if member.value.text().is_some_and(|text| is_cut_grid(&text)) => true,
        _ => member_holds_grid(member, Reach::WHOLE, pass),
    }
}

pub(super) fn has_grid_elements(list: Raw, pass: &Pass) -> bool {
    list.elements().any(|element| holds_grid(element, Reach::WHOLE, pass))
}

/// In `{"classic": […], "killer": […]}` the second key heads puzzles, and is no rule for the first.
pub(super) fn settle_role(member: &mut Member, pass: &Pass) {
    let heads_puzzles = |first| holds_grid(first, Reach::NEAR, pass);
    if member.role == Role::Constraint
        && member.key.text().is_some_and(|name| variant::names_variant(&name))
        && member.value.elements().next().is_some_and(heads_puzzles)
    {
        member.role = Role::Other;
    }
}

/// Whether a value under the name of a grid is meant as one, rather than as a title or a count.
fn is_attempt(value: Raw) -> bool {
    let is_cells = |text: &str, least| {
        let start = text.chars().take(81);
        let cells =
            start.clone().filter(|&found| found.is_ascii_digit() || is_blank(found)).count();
        text.len() >= least && 3 * cells >= start.count()
    };
    let is_row_or_cell = |first: Raw| match first.text() {
        Some(text) => is_cell(first) || is_cells(&text, 4),
        // Not a mask of the clues: `"givens": [[true, false, …], …]`.
        None => {
            !matches!(first.elements().next().unwrap_or(first).kind(), Kind::Bool)
                && first.kind() != Kind::Object
        }
    };
    match value.text() {
        Some(_) if classic::digits(value.json()).is_some() => true,
        Some(text) if link::in_field(&text).is_some() => true,
        Some(text) => match text.contains(':') {
            true => is_like_grid(&text),
            false => is_cells(&text, 15),
        },
        None => value.elements().next().is_some_and(is_row_or_cell),
    }
}

/// Whether `value` is like one grid, be it with a slip.
pub(super) fn is_grid(value: Raw) -> bool {
    match value.kind() {
        Kind::Text if value.json().len() < 12 => false,
        Kind::Text => value.text().is_some_and(|text| {
            is_like_grid(&text) || link::in_field(&text).is_some_and(|link| link.holds_puzzle())
        }),
        // A data frame has taken the 81 digits for a number: `4.3e+78`.
        Kind::Number => value.json().len() > 4 && value.json().parse().is_ok_and(|n: f64| n > 1e60),
        Kind::List => classic::digits(value.json()).is_some() || are_rows_or_cells(value),
        _ => false,
    }
}

fn are_rows_or_cells(list: Raw) -> bool {
    let notation = Notation { takes_every_value: true, ..Notation::default() };
    let Some(first) = list.elements().next().filter(|first| first.json().len() < 1 << 14) else {
        return false;
    };
    if is_placed_cell(first) {
        return list.elements().take(4).filter(|&cell| is_placed_cell(cell)).count() == 4;
    }
    let value = |cell| notation.mark(cell).map_or(u32::MAX, Mark::value);
    if is_cell(first) {
        let is_cell_object = || first.members().any(|(key, _)| key.is("value"));
        let cells = || list.elements().take(MAX_CELLS + 2);
        // Not any long list of small numbers, such as scores.
        let is_near_square = |count: usize| count.abs_diff((count + 1).isqrt().pow(2)) <= 1;
        return (first.kind() != Kind::Object || is_cell_object() && cells().count() == 81)
            && is_near_square(cells().count())
            && are_like_grid(cells().map(value));
    }
    let rows = || list.elements().take(MAX_ROW + 1);
    let is_row_of = |side: usize, row: Raw| {
        notation.row(row, side).is_ok_and(|marks| {
            let strays = marks.iter().filter(|mark| mark.value() as usize > side + 1).count();
            marks.len().abs_diff(side) <= 1 && marks.len() >= 4 && strays <= 1
        })
    };
    let side = rows().count();
    side >= 3 && 2 * rows().filter(|&row| is_row_of(side, row)).count() > side
}

/// `{"row": 0, "col": 3, "value": 5}`
fn is_placed_cell(value: Raw) -> bool {
    let is_value = |(key, digit): (Raw, Raw)| key.is("value") && is_cell(digit);
    value.json().len() < 256 && value.members().any(is_value) && placed::place(value).is_some()
}

/// Whether a list has placed cells of several rows and columns, and so is no row itself.
fn spans_rows(list: Raw) -> bool {
    let mut places = list.elements().take(MAX_ROW).map_while(placed::place);
    places
        .next()
        .is_some_and(|first| places.any(|other| other[0] != first[0] && other[1] != first[1]))
}

/// Whether a list is the rows or cells of one grid, or a list of cases.
pub(super) fn reading(list: Raw, options: &ReadOptions) -> Rows {
    if options.allow_classic() && classic::digits(list.json()).is_some() {
        return Rows::OneGrid;
    }
    let mut items = Vec::new();
    for item in list.elements().take(MAX_CELLS + 1) {
        if is_whole_case(item) {
            return Rows::Puzzles;
        }
        items.push(item);
    }
    if items.is_empty() || items.len() > MAX_CELLS && !items.iter().all(|&item| is_cell(item)) {
        return Rows::Puzzles;
    }
    let width = |item: &Raw| (item.kind() == Kind::List).then(|| item.elements().count());
    let could_be_grid = |item: &Raw| width(item).is_none_or(|width| width >= 9) && !is_cell(*item);
    let are_nine_wide = || items.iter().all(|item| width(item) == Some(9));
    if !items.iter().any(could_be_grid) || options.size.is_none() && are_nine_wide() {
        return Rows::OneGrid;
    }
    // Sixteen cells are a row of a 16x16 grid or a whole 4x4 one.
    let row = |&item| Notation::default().row(item, 0).ok();
    let rows: Vec<_> = items.iter().filter_map(row).collect();
    let usual =
        |width: usize| 2 * rows.iter().filter(|row| row.len() == width).count() >= rows.len();
    let latin = options.boxes == Some(Boxes::None);
    let side = options
        .side()
        .or([4, 5].into_iter().find(|side| usual(side * side) && (*side == 4 || latin)));
    let Some(side) = side.filter(|side| usual(side * side)) else { return Rows::OneGrid };
    let small =
        rows.iter().filter(|row| row.iter().all(|mark| mark.value() as usize <= side)).count();
    Rows::of(side, items.len(), small, options)
}

/// Whether an element of a list can only be a case, not a row or a cell.
fn is_whole_case(item: Raw) -> bool {
    let is_one_word = |text: &str| text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'.');
    match (item.kind(), item.text()) {
        (_, Some(text)) => {
            text.len() > MAX_ROW
                && (text.len() > 256
                    || is_one_word(&text)
                    || cells::row_marks(&text).len() > MAX_ROW)
        }
        (Kind::List, _) => {
            let is_long = |part: Raw| part.kind() == Kind::Text && part.json().len() > 60;
            item.is_set() && !item.elements().any(is_cell)
                || spans_rows(item)
                || item.json().len() > 2 * MAX_ROW
                    && (item.elements().nth(MAX_ROW).is_some() || item.elements().any(is_long))
        }
        (kind, _) => kind == Kind::Object && !is_placed_cell(item),
    }
}
