//! Taking objects apart one after another. Each is nearly always laid out like the last.

use givens_core::vocabulary::Column;

use super::member::Member;
use super::raw::{Kind, Raw, Values};
use super::survey::Survey;

#[derive(Default)]
pub(super) struct Objects<'a> {
    /// Those of the last object. A name in the same place is not looked up again.
    members: Vec<Member<'a>>,
}

impl<'a> Objects<'a> {
    /// Takes the next of `values` if it is an object, with up to `most` of its members.
    pub(super) fn next(
        &mut self,
        values: &mut Values<'a>,
        most: usize,
        survey: &mut Survey,
    ) -> Option<(Raw<'a>, Vec<Member<'a>>)> {
        let mut count = 0;
        let object = values.next_object(|key, inside| {
            let is_new = count == self.members.len();
            let known = self.members.get_mut(count).filter(|known| known.key.json() == key.json());
            let is_grid = known.as_ref().is_some_and(|known| known.is(Column::Grid));
            let value = inside.next_of(|json| survey.length(json))?;
            // The role of a list depends on its elements too.
            let kind = Some(value.kind()).filter(|&kind| is_grid || kind != Kind::List);
            match known.filter(|known| Some(known.value.kind()) == kind) {
                Some(known) => (known.key, known.value) = (key, value),
                None if count >= most => return Some(()),
                None if is_new => self.members.push(Member::new((key, value))),
                None => self.members[count] = Member::new((key, value)),
            }
            count += 1;
            Some(())
        })?;
        Some((object, self.members[..count].to_vec()))
    }
}
