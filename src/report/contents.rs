//! All that a report tells.

use givens_core::aside::SetAside;
use givens_core::message::Place;
use givens_core::printable::printable;
use givens_engine::check::{Part, Rule, Rules};
use givens_read::InputFile;

use super::fault::Fault;
use super::unchecked::Coverage;
use crate::reply::Tally;

pub(crate) struct Report<'a> {
    pub(crate) files: Vec<(Part, &'a InputFile)>,
    pub(crate) rules: &'a Rules,
    /// Those of the request that bear on its verdicts.
    pub(crate) options: &'a [(String, String)],
    /// What an editor has changed, and the files do not have.
    pub(crate) changes: &'a [String],
    pub(crate) sections: Vec<SectionCount>,
    pub(crate) accepted: Vec<AcceptedFinding>,
    pub(crate) set_aside: &'a [SetAside],
    pub(crate) coverage: Coverage,
    pub(crate) tally: Tally,
    /// How many cases break each rule.
    pub(crate) by_rule: Vec<(Rule, u32)>,
    pub(crate) notes: &'a [String],
    pub(crate) faults: &'a [Fault],
}

/// The most rows of one list. The rest are counted.
pub(super) const MAX_ROWS: usize = 500;

/// What was checked in one section.
#[derive(Default)]
pub(crate) struct SectionCount {
    pub(crate) name: Option<Box<str>>,
    pub(crate) puzzles: u32,
    pub(crate) answers: u32,
    pub(crate) levels: u32,
    pub(crate) faulty: u32,
}

impl SectionCount {
    /// Adds these counts to those of the same name in `all`. Past the limit, the last row takes them.
    pub(crate) fn add_to(self, all: &mut Vec<Self>) {
        let at = all.iter().rposition(|own| own.name == self.name);
        let Some(own) =
            at.or((all.len() == MAX_ROWS).then_some(MAX_ROWS - 1)).map(|at| &mut all[at])
        else {
            return all.push(self);
        };
        if at.is_none() {
            own.name = Some("…".into());
        }
        own.puzzles += self.puzzles;
        own.answers += self.answers;
        own.levels += self.levels;
        own.faulty += self.faulty;
    }
}

/// A finding that fails nothing.
pub(crate) struct AcceptedFinding {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) message: String,
    pub(crate) key: String,
}

/// A user's `words` as HTML.
pub(super) fn text(words: &str) -> String {
    quick_xml::escape::escape(printable(words)).into_owned()
}
