//! The members of an object, and what their names say that they hold.

use givens_core::vocabulary;
use givens_core::vocabulary::{Column, Cue, Meaning};

use super::raw::{Kind, Raw};
use crate::draft::excerpt;
use crate::variant;

/// The members whose array is a list of cases, whatever is in it.
const LISTS: [&str; 5] = ["grids", "results", "puzzles", "cases", "sudokus"];

/// Names that say too little in a table, and so count only here, and after all others.
const VAGUE: [(Column, &[&str]); 3] = [
    (Column::Grid, &["value", "flat", "data", "values", "cells", "rows"]),
    (Column::Id, &["uniqueid", "_id", "pk", "index"]),
    (Column::Variant, &["kind"]),
];

/// The rank of the first of those.
const VAGUE_RANK: u16 = 100;

/// What a rank loses for each level that its member stands further out.
const OUTER_RANK: u16 = 256;

/// The most members that are taken from one level down.
const MAX_LIFTED: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Column(Column),
    List,
    /// It declares an extra rule, if it is set.
    Constraint,
    /// Our own `as_read`, in which nothing is a puzzle.
    AsRead,
    Other,
}

/// What the keys of a run of puzzles have in common.
#[derive(PartialEq)]
enum Series {
    Days,
    Levels,
    /// The key without its digits.
    Numbered(String),
}

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub(super) key: Raw<'a>,
    pub(super) value: Raw<'a>,
    pub(super) role: Role,
    /// Among members of one role, the lowest counts.
    pub(super) rank: u16,
}

impl<'a> Member<'a> {
    pub(super) fn new((key, value): (Raw<'a>, Raw<'a>)) -> Self {
        let name = key.label().unwrap_or_default();
        let vague = || {
            VAGUE.iter().find_map(|(column, names)| {
                let index = names.iter().position(|name| key.is(name))?;
                Some((*column, VAGUE_RANK + index as u16))
            })
        };
        let named = vocabulary::column(&name).map(|(column, rank)| (column, rank.into()));
        let (role, rank) = match named.or_else(vague) {
            _ if value.kind() == Kind::List && LISTS.iter().any(|list| key.is(list)) => {
                (Role::List, 0)
            }
            None if key.is("as_read") => (Role::AsRead, 0),
            Some((column, rank)) => (Role::Column(column), rank),
            None if is_rule(&name, value) => (Role::Constraint, 0),
            None if vocabulary::is_answer_name(&name) => (Role::Column(Column::Answer), VAGUE_RANK),
            None => (Role::Other, 0),
        };
        Self { key, value, role, rank }
    }

    /// The key of a member, standing for what it says of the cases under it: `"Monday": …`.
    pub(super) fn of_key(key: Raw<'a>, column: Column) -> Self {
        Self { key, value: key, role: Role::Column(column), rank: OUTER_RANK + 2 * VAGUE_RANK }
    }

    /// What a key such as `easy` or `killer` says of the cases under it.
    pub(super) fn meant_by(key: Raw<'a>) -> Option<Self> {
        let name = key.text().filter(|name| name.len() > 2 && !key.is_numeral())?;
        let level = vocabulary::level_rank(&name).is_some().then_some(Column::Level);
        let variant = variant::names_variant(&name).then_some(Column::Variant);
        variant.or(level).map(|column| Self::of_key(key, column))
    }

    /// This member as the values inside its object see it. Its grid is not theirs.
    pub(super) fn outer(self) -> Self {
        let has_grids = self.is(Column::Grid) || self.role == Role::List;
        let role = if has_grids { Role::Other } else { self.role };
        Self { role, ..self.yielding() }
    }

    /// This member, behind any that an object has of its own.
    fn yielding(self) -> Self {
        Self { rank: self.rank.saturating_add(OUTER_RANK), ..self }
    }

    pub(super) fn is(&self, column: Column) -> bool {
        self.role == Role::Column(column)
    }

    /// Whether it stands in the object of its case, and not further out or further in.
    pub(super) fn is_own(&self) -> bool {
        self.rank < OUTER_RANK
    }

    pub(super) fn is_vague(&self) -> bool {
        self.rank % OUTER_RANK >= VAGUE_RANK
    }

    /// Adds what an object keeps one level down: under `meta`, or under the merge key of YAML.
    pub(super) fn lift_details(members: &mut Vec<Self>) {
        for index in 0..members.len() {
            let Self { key, value, role, .. } = members[index];
            let inner = |object: Raw<'a>| object.members().map(|pair| Self::new(pair).yielding());
            if role != Role::Other || !value.is_container() {
                continue;
            } else if key.is("<<") {
                members.extend(value.elements().chain([value]).flat_map(inner).take(MAX_LIFTED));
                members[index].value = key;
            } else if ["meta", "metadata", "info"].iter().any(|name| key.is(name)) {
                let is_label = |member: &Self| {
                    [Column::Id, Column::Level, Column::Variant].iter().any(|&c| member.is(c))
                        && !member.value.is_container()
                };
                members.extend(inner(value).take(MAX_LIFTED).filter(is_label));
            }
        }
    }

    /// Whether it stands for a puzzle that is missing beside that under `key`: `"tue": ""` beside
    /// `"mon"`, `"hard": null` beside `"easy"`, or `"p2": "to do"` beside `"p1"`.
    pub(super) fn is_gap_beside(&self, key: Raw) -> bool {
        let series = |key: Raw| {
            let name = key.text()?;
            match vocabulary::word(&name).map(|word| word.meaning) {
                Some(Meaning::Level(_)) => Some(Series::Levels),
                Some(Meaning::Cue(Cue::Day)) => Some(Series::Days),
                _ => (name.contains(|found: char| found.is_ascii_digit()))
                    .then(|| Series::Numbered(name.replace(char::is_numeric, ""))),
            }
        };
        self.role == Role::Other
            && matches!(self.value.kind(), Kind::Text | Kind::Null)
            && self.key.json() != key.json()
            && series(key).is_some_and(|own| Some(own) == series(self.key))
    }

    /// The name, to quote in a message.
    pub(super) fn name(&self) -> String {
        excerpt(&self.key.label().unwrap_or_default())
    }
}

fn is_rule(name: &str, value: Raw) -> bool {
    let may_describe_one = value.is_container() || value.kind() == Kind::Bool;
    ["constraints", "regions", "overlap", "zones"].iter().any(|own| name.eq_ignore_ascii_case(own))
        || (may_describe_one || vocabulary::word(name).is_some())
            && variant::rule_named(name).is_some()
}

/// The value of the first member `name`, in any case, that is not null.
pub(super) fn get<'a>(members: &[Member<'a>], name: &str) -> Option<Raw<'a>> {
    let mut named = members.iter().filter(|member| member.key.is(name));
    named.find(|member| member.value.kind() != Kind::Null).map(|member| member.value)
}

/// The member that counts for `column`, among those that are not null and that `fits` accepts.
pub(super) fn best<'a>(
    members: &[Member<'a>],
    column: Column,
    mut fits: impl FnMut(&Member<'a>) -> bool,
) -> Option<Member<'a>> {
    let mut best: Option<Member> = None;
    for member in members.iter().filter(|member| member.is(column)) {
        let is_better = best.is_none_or(|best| member.rank < best.rank);
        if is_better && member.value.kind() != Kind::Null && fits(member) {
            best = Some(*member);
        }
    }
    best
}
