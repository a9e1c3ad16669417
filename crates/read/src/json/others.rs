//! The members that a case is not made of: other grids, and whatever may be a rule.

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Grid};
use givens_core::message::Commas;
use givens_core::vocabulary::Column;

use super::grid::Notation;
use super::member::{Member, Role, get};
use super::probe::Reach;
use super::raw::{Kind, Raw};
use super::{probe, progress, request};
use crate::Pass;
use crate::assemble::Item;
use crate::draft::Draft;
use crate::messages::Note;
use crate::record::other_puzzle;
use crate::variant::{Field, VariantSpec};

/// The most members that a note names.
const MAX_NAMED: usize = 4;

/// The most keys and values of one list or object among which a grid is looked for.
const MAX_PARTS: usize = 64;

/// The note on those of `members` that hold a grid, if any does.
pub(super) fn note<'m, 'a: 'm>(
    members: impl Iterator<Item = &'m Member<'a>>,
    pass: &Pass,
) -> Option<Note> {
    let holders = members.filter(|member| holds_grid(member, pass));
    let names: Vec<_> =
        holders.take(MAX_NAMED).map(|member| format!("\"{}\"", member.name())).collect();
    match &names[..] {
        [] => None,
        [name] => Some(Note::OtherGrid { name: name.clone() }),
        _ => Some(Note::OtherGrids { names: Commas(names) }),
    }
}

fn holds_grid(member: &Member, pass: &Pass) -> bool {
    member.value.json().len() > 16 && probe::member_holds_grid(member, Reach::NEAR, pass)
}

/// An item for each member beside `puzzle` that is a puzzle of its own.
pub(super) fn puzzles(
    case: &Case,
    puzzle: Raw,
    members: &[Member],
    pass: &Pass,
) -> Vec<Item<'static>> {
    let is_other = |member: &&Member| {
        member.is_own()
            && matches!(member.role, Role::Other | Role::Column(Column::Grid))
            && !member.value.is_same(puzzle)
            && !progress::is_part(member)
            && holds_grid(member, pass)
            && !request::is_result(members)
    };
    let Ok(own) = &case.grid else { return Vec::new() };
    members
        .iter()
        .filter(is_other)
        .filter_map(|member| item(member, Some(own), case.line, pass))
        .collect()
}

/// What becomes of an unused member, if the first grid in it is another puzzle than `own`.
pub(super) fn item(
    member: &Member,
    own: Option<&Grid>,
    line: Option<u32>,
    pass: &Pass,
) -> Option<Item<'static>> {
    let holds = |part: &Raw| probe::holds_grid(*part, Reach::NEAR, pass);
    let mut value = Some(member.value).filter(|_| holds_grid(member, pass))?;
    while !probe::is_grid(value) {
        value = value.parts().take(MAX_PARTS).find(holds)?;
    }
    let cells = Notation::default().cells(value, pass.options).ok()?;
    let other = Draft::default().finish(cells, pass.options).grid.ok()?;
    other_puzzle(own, line, &member.name(), &other)
}

/// Adds to `spec` what the value of `member` may mean.
pub(super) fn read_rule(member: &Member, spec: &mut VariantSpec) -> Result<(), CaseError> {
    let value = member.value;
    let is_flat = value.kind() == Kind::Object
        && value.members().all(|(_, inner)| !inner.is_container())
        && value.members().nth(16).is_none();
    // `"options": {"antiKnight": true}`, `"rating": {"se": 1.2}`
    if is_flat && member.role == Role::Other {
        let mut set = value.members().filter(|(_, inner)| inner.is_set());
        return set.try_for_each(|(key, inner)| match field_of(inner) {
            Field::Plain => Ok(()),
            field => field.read(&key.label().unwrap_or_default(), spec),
        });
    }
    field_of(value).read(&member.key.label().unwrap_or_default(), spec)
}

fn field_of(value: Raw) -> Field {
    // `"tags": ["daily", "easy"]`
    let is_word = |element: Raw| {
        let is_of_cells =
            |text: &str| Cell::parse(text).is_some() || Field::of_text(text) == Field::Nested;
        element.text().is_some_and(|text| !is_of_cells(&text))
    };
    match value.kind() {
        Kind::Bool => Field::Flag,
        Kind::List if value.elements().all(is_word) => Field::Plain,
        Kind::List | Kind::Object => Field::Nested,
        _ => Field::of_text(&value.label().unwrap_or_default()),
    }
}

/// Whether an unused member may be a rule by its shape alone.
pub(super) fn may_be_rule(member: &Member, members: &[Member], pass: &Pass) -> bool {
    let is_in_prose = member.is(Column::Rules) && member.value.kind() == Kind::Text;
    // `"killer_rating": 3.5` says nothing of the rules.
    matches!(member.role, Role::Other | Role::Column(Column::Rules))
        && (member.value.is_container() || field_of(member.value) != Field::Plain)
        && !is_in_prose
        && member.value.is_set()
        && !progress::is_part(member)
        && !holds_grid(member, pass)
        && !request::is_result(members)
        && get(members, "columns").is_none_or(|header| !header.is_same(member.value))
}
