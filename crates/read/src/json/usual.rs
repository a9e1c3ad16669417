//! The fast path for the usual object: a 9x9 grid with an id, a level or an answer.

use std::borrow::Cow;

use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::vocabulary::Column;

use super::member::{Member, Role};
use super::raw::Raw;
use super::survey::Survey;
use crate::draft::Labelled;
use crate::variant::{Field, rule_named};

/// The case with these members, unless one of them needs the general path.
pub(super) fn case(
    members: &[Member],
    survey: &mut Survey,
    line_of: impl FnOnce(Raw) -> Option<u32>,
) -> Option<Case> {
    let mut classic = |value: Raw| survey.digits(value.json()).map(|(digits, _)| digits);
    let (mut grid, mut answer, mut id, mut level) = (None, None, None, None);
    for &Member { key, value, role, .. } in members {
        let is_short = !value.is_container() && value.json().len() <= 16;
        let is_usual = match role {
            // The number of clues.
            Role::Column(Column::Grid) if key.is("clues") => value.whole().is_some_and(|n| n <= 81),
            Role::Column(Column::Grid) => grid.replace((classic(value)?, value)).is_none(),
            Role::Column(Column::Answer) => answer.replace(classic(value)?).is_none(),
            Role::Column(Column::Id) => id.replace(value.label()?).is_none(),
            Role::Column(Column::Level) => is_short && level.replace(value.label()?).is_none(),
            Role::Column(Column::Status) => value.is("unique"),
            // A flag may switch a rule on, and a text may name cells.
            Role::Other => {
                let is_plain = |text: Cow<str>| match Field::of_text(&text) {
                    Field::Plain => true,
                    Field::Flag => key.text().is_some_and(|name| rule_named(&name).is_none()),
                    Field::Nested => false,
                };
                is_short && !key.is("width") && value.label().is_none_or(is_plain)
            }
            _ => false,
        };
        if !is_usual {
            return None;
        }
    }
    let answer = answer.map(|digits| Box::new(Grid::classic(digits)));
    let (digits, place) = grid?;
    let case = Case { line: line_of(place), answer, ..Case::new(Grid::classic(digits)) };
    Some(case.labelled(id.as_deref()).at_level(level.as_deref()))
}
