//! What stands beside a list of cases, and how much of it belongs to each.
//!
//! In `{"level": "easy", "puzzles": [a, b], "solutions": [x, y]}` the level is shared and the
//! solutions are a column. pandas writes its columns as objects: `{"0": x, "1": y}`.

use givens_core::error::CaseError;
use givens_core::vocabulary::Column;

use super::member::{Member, Role};
use super::probe::Reach;
use super::raw::{Kind, Raw, Values};
use super::{others, probe};
use crate::Boxes;
use crate::assemble::{Assembler, Item};
use crate::draft::unreadable;
use crate::messages::JsonFault;

pub(super) struct Columns<'a> {
    /// The members that hold for every case.
    pub(super) shared: Vec<Member<'a>>,
    /// Each column, with the entries that no case has taken yet.
    columns: Vec<(Member<'a>, Values<'a>)>,
    /// A list of answers that is longer or shorter than the list of cases.
    uneven: Option<Member<'a>>,
    /// What becomes of the puzzles beside the cases.
    pub(super) others: Vec<Item<'static>>,
}

impl<'a> Columns<'a> {
    /// Sorts out the members `beside` a list or an object of cases. Grids that have no place
    /// get a note.
    pub(super) fn new(cases: Raw<'a>, beside: &[Member<'a>], assembler: &mut Assembler) -> Self {
        let pass = &assembler.pass.clone();
        let mut sorted =
            Self { shared: Vec::new(), columns: Vec::new(), uneven: None, others: Vec::new() };
        let mut unused = Vec::new();
        for &member in beside {
            let is_alike = member.value.kind() == cases.kind();
            let has_answers = is_alike
                && member.is(Column::Answer)
                && probe::holds_grid(member.value, Reach::WHOLE, pass);
            let is_column = has_answers && cases.kind() == Kind::Object
                || is_alike && is_parallel(&member, cases);
            if is_column {
                sorted.columns.push((member, member.value.parts()));
            } else if has_answers {
                sorted.uneven = Some(member);
            } else if is_shared(&member) {
                sorted.shared.push(member);
            } else {
                unused.push(member);
            }
        }
        let is_no_answer = |member: &&Member| !member.is(Column::Answer);
        let others = unused
            .iter()
            .filter(is_no_answer)
            .filter_map(|member| others::item(member, None, None, pass));
        sorted.others = others.collect();
        if let Some(note) = others::note(unused.iter(), pass) {
            assembler.remarks.note(note);
        }
        sorted
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shared.is_empty() && self.columns.is_empty()
    }

    /// The members of the next case. In an object that case has a `key`.
    pub(super) fn next_case(&mut self, key: Option<Raw>) -> Vec<Member<'a>> {
        let mut members = self.shared.clone();
        for (column, entries) in &mut self.columns {
            let mut ahead = entries.clone();
            if key.is_none_or(|key| ahead.next().is_some_and(|own| own.json() == key.json())) {
                members.extend(ahead.next().map(|value| Member { value, ..*column }));
                *entries = ahead;
            }
        }
        members
    }

    /// Fails if a column of answers or rules has entries that no case has taken.
    pub(super) fn finish(self) -> Result<(), CaseError> {
        let left = self.columns.into_iter().find_map(|(column, mut entries)| {
            let matters = column.is(Column::Answer) || column.role == Role::Constraint;
            entries.next().filter(|_| matters).map(|_| column)
        });
        self.uneven.or(left).map_or(Ok(()), |column| {
            Err(unreadable(JsonFault::UnevenColumn { name: column.name() }))
        })
    }
}

/// Whether a list or an object has an entry for each of `cases`.
fn is_parallel(member: &Member, cases: Raw) -> bool {
    let first_key = |value: Raw| value.parts().next().map(|key| key.json().to_owned());
    match (member.role, cases.kind()) {
        (Role::Column(_) | Role::Constraint, Kind::Object) => {
            first_key(member.value) == first_key(cases)
        }
        (Role::Column(_), _) => member.value.elements().count() == cases.elements().count(),
        _ => false,
    }
}

fn is_shared(member: &Member) -> bool {
    match member.role {
        Role::Constraint | Role::Column(Column::Variant | Column::Rules) => member.value.is_set(),
        Role::Column(Column::Level) => !member.value.is_container(),
        Role::Column(Column::Box) => {
            member.value.text().is_some_and(|text| text.parse::<Boxes>().is_ok())
        }
        _ => false,
    }
}
