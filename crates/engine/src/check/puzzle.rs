//! A readable case, as an operation sees it.

use std::collections::BTreeSet;
use std::ops::Range;

use givens_core::book::{BookFault, BookRule};
use givens_core::case::Details;
use givens_core::grid::{Grid, Subject};
use givens_core::solve::Solutions;

use super::level;
use super::relations::{CopyOf, Relations};
use super::rules::{Rule, Rules};
use crate::logic::{Rating, require_ratable};
use crate::structure::Canonical;

/// A readable case, with all that its batch has found out about it.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    /// Its number in the request, from 1.
    pub number: u32,
    pub id: Option<&'a str>,
    pub grid: &'a Grid,
    /// The solution that came with it, right or wrong.
    pub answer: Option<&'a Grid>,
    /// A count to at least two. The rules on solutions are checked only if this is given.
    pub solutions: Option<&'a Solutions>,
    pub details: &'a Details,
    /// Given if the operation holds cases against each other.
    pub relations: Option<&'a Relations>,
    pub canonical: Option<&'a Canonical>,
}

impl<'a> Puzzle<'a> {
    /// A grid that stands alone.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            number: 1,
            id: None,
            grid,
            answer: None,
            solutions: None,
            details: Details::NONE,
            relations: None,
            canonical: None,
        }
    }

    pub fn copy_of(&self) -> Option<&'a CopyOf> {
        self.relations?.copy_of.as_ref()
    }

    /// The faults in where and how it is printed, as far as `rules` check them. Of two that break one
    /// rule, the more telling comes first. A fault may come twice.
    pub(super) fn book_faults(&self, rules: &Rules) -> impl Iterator<Item = &'a BookFault> {
        let read = self.details.in_book().faults.iter();
        let surveyed = self.relations.into_iter().flat_map(|relations| &relations.faults);
        let knows_absent = self.relations.is_some_and(|relations| relations.knows_absent);
        let all = read.clone().filter(|fault| fault.is_absence).chain(surveyed).chain(read);
        all.filter(move |fault| match fault.rule {
            _ if fault.is_absence => rules.is_for_book() && !knows_absent,
            // These say that an answer is not where its label puts it.
            BookRule::Answer | BookRule::Number => rules.is_sound(),
            _ => rules.is_for_book(),
        })
    }

    /// Those of its [`Self::book_faults`] that break `rule`, each once.
    pub(super) fn book_faults_of(&self, rule: Rule, rules: &Rules) -> Vec<&'a BookFault> {
        let mut seen = BTreeSet::new();
        let faults = self.book_faults(rules).filter(|fault| Rule::from(fault.rule) == rule);
        faults.filter(|fault| seen.insert(fault.message.gist())).collect()
    }

    /// The level that is printed with it. A house's own name may also stand in its title.
    pub fn printed_level<'r>(&self, rules: &'r Rules) -> Option<&'r str>
    where
        'a: 'r,
    {
        let in_title = || rules.levels.as_ref()?.named_in(self.id?);
        self.details.level.as_deref().or_else(in_title).filter(|_| !self.details.is_spare_answer)
    }

    /// The ratings that its printed level allows, if it has one that is known and it can be rated.
    pub fn promised_ratings(&self, rules: &Rules) -> Option<Range<Rating>> {
        let printed = self.printed_level(rules)?;
        require_ratable(self.grid, Subject::Rating).ok()?;
        match &rules.levels {
            Some(levels) => Some(levels.ratings(printed)),
            None => level::usual_grade(printed).map(level::ratings_near),
        }
    }

    /// Whether `rules` hold it to its answer, and to its printed level.
    pub fn coverage(&self, rules: &Rules) -> (bool, bool) {
        let is_unique = self.solutions.is_some_and(|solutions| solutions.unique().is_some());
        (
            self.answer.is_some() && rules.is_sound(),
            is_unique && rules.checks_labels() && self.promised_ratings(rules).is_some(),
        )
    }

    /// The solutions, for an operation that has asked for them.
    #[inline]
    pub fn solutions(&self) -> &'a Solutions {
        self.solutions.expect("the operation asks for solutions")
    }

    /// The canonical form, for an operation that has asked for it.
    pub fn canonical(&self) -> &'a Canonical {
        self.canonical.expect("the operation asks for the canonical form")
    }
}
