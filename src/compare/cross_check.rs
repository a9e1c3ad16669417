//! Holding each case against the others of its request, the catalogue and the original.
//!
//! A wave of cases passes three steps. [`CrossCheck::examine`] does the costly work on any thread,
//! [`CrossCheck::look_up`] sees the cases in order, and [`CrossCheck::relations`] again runs anywhere.

use givens_core::aside::SetAside;
use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Grid;
use givens_core::message::{Message, Place};
use givens_core::solve::{Solutions, solve_all};
use givens_engine::check::{Part, Reference, Relations, Rules};
use givens_engine::structure::{Canonical, Fingerprint, Match, Signature, canonicalize};
use givens_read::{FileNames, Manuscript, ReadError};

use super::catalogue::{Catalogue, Catalogues};
use super::earlier::Earlier;
use super::lookalikes::Lookalikes;
use super::original::Departures;
use super::parts::{PartReader, RequestFiles};
use super::register::{BYTES_PER_PUZZLE, Register, find_copy};
use super::survey::Survey;

/// Which copies are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Copies {
    None,
    Exact,
    Near,
    /// Exact ones, by the canonical form, which the operation is given too.
    ByForm,
}

pub(crate) struct CrossCheck<'a> {
    copies: Copies,
    files: &'a FileNames<'a>,
    pub(super) catalogues: Catalogues<'a>,
    earlier: Register,
    /// Present if only exact copies within the book are looked for.
    lookalikes: Option<Lookalikes>,
    survey: Survey,
    departures: Departures,
    /// The places of the earlier answers that belong to the catalogue.
    placed: Vec<Place>,
}

/// What is known of a case before its operation runs.
#[derive(Default)]
pub(crate) struct Examined {
    pub(crate) solutions: Option<Solutions>,
    pub(crate) canonical: Option<Box<Canonical>>,
    signature: Option<Signature>,
    /// The register that holds the puzzle which it copies, and that puzzle.
    copy: Option<(usize, Match)>,
}

impl<'a> CrossCheck<'a> {
    /// The check that `rules` and the request's `parts` call for, if they call for any.
    pub(crate) fn for_rules(
        rules: &Rules,
        manuscript: &'a Manuscript,
        (files, loaded): (&RequestFiles, Option<&'a Catalogue>),
        parts: &[Part],
        reader: &PartReader,
        budget: &Budget,
    ) -> Result<Option<Self>, ReadError> {
        let has_catalogue = loaded.is_some() || !files.catalogue.is_empty();
        let has_original = !files.original.is_empty() && parts.contains(&Part::Original);
        let copies = match rules.is_for_book() {
            true => Copies::Near,
            _ if has_catalogue || rules.is_sound() && manuscript.len() > 1 => Copies::Exact,
            _ if !has_original => return Ok(None),
            _ => Copies::None,
        };
        let mut check = Self::new(copies, manuscript, files, reader)?;
        if copies != Copies::None {
            check.catalogues = Catalogues::new(loaded, &files.catalogue, reader)?;
        }
        if copies == Copies::Exact && check.catalogues.is_empty() {
            check.lookalikes = Lookalikes::of(manuscript, &reader.budget)?;
        }
        if rules.is_for_book() {
            check.survey = Survey::of(manuscript, rules, reader, budget)?;
        }
        let earlier = Earlier::look_up(manuscript, &check.catalogues, &reader.budget)?;
        manuscript.blame(earlier.faults);
        check.placed = earlier.placed;
        if has_original {
            check.departures =
                Departures::find(manuscript, &files.original, rules.is_for_book(), reader)?;
        }
        Ok(Some(check))
    }

    /// The check of `/canonicalize`.
    pub(crate) fn by_form(
        manuscript: &'a Manuscript,
        files: &RequestFiles,
        reader: &PartReader,
    ) -> Result<Self, ReadError> {
        Self::new(Copies::ByForm, manuscript, files, reader)
    }

    fn new(
        copies: Copies,
        manuscript: &'a Manuscript,
        files: &RequestFiles,
        reader: &PartReader,
    ) -> Result<Self, ReadError> {
        // Repeats are not kept, and a distinct puzzle seldom takes over twice its bytes in the file.
        let size: usize = files.manuscript.iter().map(|file| file.bytes.len()).sum();
        reader.reserve((manuscript.len() * BYTES_PER_PUZZLE).min(2 * size))?;
        Ok(Self {
            copies,
            files: manuscript.file_names(),
            catalogues: Catalogues::default(),
            earlier: Register::new(Part::Manuscript, 0),
            lookalikes: None,
            survey: Survey::default(),
            departures: Departures::default(),
            placed: Vec::new(),
        })
    }

    pub(super) fn finds_near_copies(&self) -> bool {
        self.copies == Copies::Near
    }

    pub(crate) fn notes(&self) -> Vec<Message> {
        let mut notes = self.catalogues.notes();
        notes.extend(self.survey.note.iter().chain(&self.departures.notes).cloned());
        notes
    }

    /// Whether what the book has set aside is an answer that the catalogue has checked.
    pub(crate) fn has_checked(&self, aside: &SetAside) -> bool {
        self.placed.contains(&aside.place)
    }

    /// The puzzles of the original that the book lacks.
    pub(crate) fn dropped(&self) -> &[(Reference, Case)] {
        &self.departures.dropped
    }

    /// Solves `cases` together, up to the operation's `limit`, and finds their signatures. The
    /// first has the number `first`.
    pub(crate) fn examine(
        &self,
        first: u32,
        cases: &[Case],
        limit: Option<u64>,
        budget: &Budget,
    ) -> Vec<Result<Examined, CaseError>> {
        let limit = limit.or(matches!(self.copies, Copies::Exact | Copies::Near).then_some(2));
        let grids = cases.iter().filter_map(|case| case.grid.as_ref().ok());
        let mut solved =
            limit.map(|limit| solve_all(grids, limit, budget)).unwrap_or_default().into_iter();
        let examine = |(case, number): (&Case, u32)| {
            let Ok(grid) = &case.grid else { return Ok(Examined::default()) };
            let mut examined =
                Examined { solutions: solved.next().transpose()?, ..Examined::default() };
            match self.copies {
                Copies::None => {}
                _ if self.lookalikes.as_ref().is_some_and(|alike| !alike.may_repeat(number)) => {}
                // It would pass for a near copy of the puzzle that it once belonged to.
                Copies::Near if case.details().is_spare_answer => {}
                Copies::Exact | Copies::Near => {
                    let solution = examined.solutions.as_ref().and_then(Solutions::unique);
                    // Only the canonical form of a puzzle without one solution can take long.
                    let share = solution.is_none().then(|| budget.for_case());
                    examined.signature =
                        Some(Signature::new(grid, solution, share.as_ref().unwrap_or(budget))?);
                }
                Copies::ByForm => {
                    let canonical = canonicalize(grid, &budget.for_case())?;
                    examined.signature = Some(Signature::of_fingerprint(
                        &Fingerprint::of_canonical(&canonical.grid),
                    ));
                    examined.canonical = Some(Box::new(canonical));
                }
            }
            Ok(examined)
        };
        cases.iter().zip(first..).map(examine).collect()
    }

    fn registers(&self) -> impl Iterator<Item = &Register> + Clone {
        self.catalogues.registers().chain([&self.earlier])
    }

    /// Looks for a puzzle that case `number` copies, and registers the case for those that follow.
    pub(crate) fn look_up(
        &mut self,
        number: u32,
        case: &Case,
        examined: &mut Examined,
        budget: &Budget,
    ) -> Result<(), Timeout> {
        if let Some(signature) = &examined.signature {
            examined.copy =
                find_copy(self.registers(), signature, self.finds_near_copies(), budget)?;
            self.earlier.insert(signature, number, case, self.files.of_case(number));
        }
        Ok(())
    }

    /// How case `number` stands to the others.
    pub(crate) fn relations(
        &self,
        number: u32,
        grid: &Grid,
        examined: &Examined,
        budget: &Budget,
    ) -> Result<Relations, Timeout> {
        let solution = examined.solutions.as_ref().and_then(Solutions::unique);
        let copy = examined
            .copy
            .and_then(|(register, found)| Some((self.registers().nth(register)?, found)));
        Ok(Relations {
            copy_of: copy
                .map(|(register, found)| register.describe(found, grid, solution, budget))
                .transpose()?,
            answer_of: self.survey.answer_of.get(&number).cloned(),
            needs_answer: self.survey.has_answers || self.departures.answered.contains(&number),
            faults: self.survey.faults.get(&number).cloned().unwrap_or_default(),
            knows_absent: !self.departures.dropped.is_empty(),
            deviation: self.departures.deviations.get(&number).cloned(),
        })
    }
}
