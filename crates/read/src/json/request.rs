//! The members that belong to our own requests and replies, rather than to a puzzle.

use super::member::{Member, Role, get};
use super::raw::Kind;
use crate::messages::JsonFault;
use crate::options::misplaced;
use crate::{ReadError, ReadErrorKind, ReadOptions};

/// The options that no result or foreign format has as a member.
const RULE_OPTIONS: [&str; 6] =
    ["profile", "max_clues", "min_clues", "symmetry", "min_rating", "max_rating"];

/// Options of a book by whose names a file may also describe itself: `{"author": …, "grids": …}`.
const DESCRIPTIONS: [&str; 9] = [
    "subtitle",
    "author",
    "imprint",
    "isbn",
    "copyright",
    "contents",
    "sections",
    "labels",
    "pack",
];

/// Refuses a body with `grids` that is not as our API has it.
pub(super) fn check_body(members: &[Member], options: &ReadOptions) -> Result<(), ReadError> {
    let Some(grids) = get(members, "grids") else { return Ok(()) };
    let given = members.iter().filter(|member| member.value.kind() != Kind::Null);
    let mut names = given.filter_map(|member| member.key.text()).filter(|name| name != "grids");
    if let Some(option) =
        names.find(|name| options.is_option(name) && !DESCRIPTIONS.contains(&&**name))
    {
        return Err(misplaced(&option));
    }
    if grids.kind() != Kind::List {
        let message = JsonFault::GridsNoList;
        return Err(ReadError::new(ReadErrorKind::Syntax, message));
    }
    Ok(())
}

/// Refuses a rule of `/validate` in any object, where it would have no effect.
pub(super) fn refuse_rule_options(members: &[Member]) -> Result<(), ReadError> {
    let is_given =
        |member: &&Member| member.role == Role::Other && member.value.kind() != Kind::Null;
    // One of our replies names the profile that it applied.
    let is_reply = || get(members, "results").is_some() && get(members, "summary").is_some();
    let as_option = |member: &Member| {
        let option = RULE_OPTIONS.into_iter().find(|name| member.key.is(name))?;
        (option != "profile" || !is_reply()).then_some(option)
    };
    members
        .iter()
        .filter(is_given)
        .find_map(as_option)
        .map_or(Ok(()), |option| Err(misplaced(option)))
}

/// Whether these are the members of one of our results, all of whose lists and objects are findings.
pub(super) fn is_result(members: &[Member]) -> bool {
    get(members, "case").is_some_and(|number| number.kind() == Kind::Number)
        || get(members, "as_read").is_some()
}

/// Whether these are the members of the line that ends an NDJSON reply.
pub(super) fn is_summary(members: &[Member]) -> bool {
    let is_tally = |member: &Member| {
        ["summary", "seed", "notes", "set_aside"].iter().any(|name| member.key.is(name))
    };
    get(members, "summary").is_some() && members.iter().all(is_tally)
}
