//! The files of a request, read as one run of cases that are numbered from 1.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use givens_core::aside::SetAside;
use givens_core::book::{BookFault, Misstatement};
use givens_core::case::Case;
use givens_core::grid::Constraint;
use givens_core::message::{Message, Place};
use givens_core::title;

use super::assemble::{MAX_NOTES, Pairing, PairingIndex, set_aside_notes};
use super::book::{EarlierAnswer, Promised, Settled};
use super::document::{Counts, Document, Visit};
use super::error::{ReadError, ReadErrorKind};
use super::options::{ReadOptions, is_misplaced};
use super::quota::Quota;
use super::variant_names::NamedConstraints;
use crate::messages::{BookSlip, FileFault};

/// One file of a request.
#[derive(Clone)]
pub struct InputFile {
    pub name: Option<String>,
    pub bytes: bytes::Bytes,
}

/// Files that are known to be readable.
pub struct Manuscript<'a> {
    documents: Vec<Document<'a>>,
    files: FileNames<'a>,
    /// Set if answers stand apart from their puzzles, or a book has examples, pointers or promises.
    pairing: Option<Pairing>,
    settled: Settled,
    /// The faults that others have found since, each with the number of its case.
    blamed: OnceLock<Vec<(u32, BookFault)>>,
    /// What `variant=` adds to every case.
    constraints: Vec<Constraint>,
}

/// The name of each file, beside the number of its last case.
#[derive(Default)]
pub struct FileNames<'a>(Vec<(u32, Option<&'a str>)>);

impl<'a> FileNames<'a> {
    /// For cases that are all in the file `name`, in a request that may have `others`.
    pub fn of_one(name: Option<&'a str>, others: bool) -> Self {
        Self(others.then_some((0, None)).into_iter().chain([(u32::MAX, name)]).collect())
    }

    /// The name of the file that holds case `number`.
    pub fn of_case(&self, number: u32) -> Option<&'a str> {
        self.0.get(self.0.partition_point(|&(last, _)| last < number))?.1
    }

    /// Whether a place has to say which file it is in.
    pub fn are_several(&self) -> bool {
        self.0.len() > 1
    }
}

impl<'a> Manuscript<'a> {
    /// The first pass: counts the cases and finds whatever refuses them all.
    pub fn open(
        files: &'a [InputFile],
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Self, ReadError> {
        Self::of(files.iter().map(|file| (file.name.as_deref(), &file.bytes[..])), options, quota)
    }

    /// [`Self::open`], for files that are each a name and bytes.
    pub fn of(
        files: impl ExactSizeIterator<Item = (Option<&'a str>, &'a [u8])>,
        options: &ReadOptions,
        quota: &Quota,
    ) -> Result<Self, ReadError> {
        options.shape().map_err(|message| ReadError::new(ReadErrorKind::Syntax, message))?;
        let mut manuscript = Self {
            documents: Vec::new(),
            files: FileNames::default(),
            pairing: None,
            settled: Settled::default(),
            blamed: OnceLock::new(),
            constraints: options.variant.clone().unwrap_or_default().constraints,
        };
        let (mut failures, mut first_failure) = (0, None);
        let count = files.len();
        for (index, (name, bytes)) in files.enumerate() {
            let is_of_answers = count > 1 && name.is_some_and(is_name_of_answers);
            let pair_answers = options.pair_answers.or(is_of_answers.then_some(true));
            let skip_pages = options.skip_pages.of_file(index);
            let own = ReadOptions { pair_answers, skip_pages, ..options.clone() };
            let document = Document::open(bytes, &own, quota).or_else(|error| {
                let named = error.clone().map_cause(|cause| cause.at(Place::of_file(name)));
                failures += 1;
                // One bad file of several loses no other.
                match error.kind {
                    _ if options.strict => Err(named),
                    ReadErrorKind::Syntax | ReadErrorKind::Unusable if !is_misplaced(&error) => {
                        let first = first_failure.get_or_insert(named);
                        if failures < count {
                            Ok(Document::unusable(error, bytes))
                        } else {
                            Err(first.clone())
                        }
                    }
                    _ => Err(named),
                }
            })?;
            let (len, limit) = (manuscript.len() + document.counts.cases, quota.limits.cases);
            if len > limit {
                let message = FileFault::TooManyCasesInAll { limit };
                return Err(ReadError::new(ReadErrorKind::TooLarge, message));
            }
            manuscript.files.0.push((len as u32, name));
            manuscript.documents.push(document);
        }
        let has_promises = manuscript.documents.iter().any(|own| !own.remarks.promises.is_empty());
        let is_unsettled = manuscript.count(|counts| counts.answers + counts.unsettled) > 0;
        if (is_unsettled || has_promises) && manuscript.count(|counts| counts.puzzles) > 0 {
            manuscript.pair_answers(options.is_book || manuscript.is_typeset(), quota)?;
            if manuscript.is_empty() {
                return Err(ReadError::new(ReadErrorKind::Unusable, BookSlip::AllSkipped));
            }
        }
        Ok(manuscript)
    }

    fn count(&self, of: impl Fn(Counts) -> usize) -> usize {
        self.documents.iter().map(|document| of(document.counts)).sum()
    }

    /// Joins the answers that stand apart to their puzzles, after which they are no longer cases.
    /// Nor is what a book sets aside.
    fn pair_answers(&mut self, is_book: bool, quota: &Quota) -> Result<(), ReadError> {
        let (mut index, mut start, mut promised) = (PairingIndex::new(is_book), 0, Vec::new());
        for (file, (document, &(end, name))) in self.documents.iter().zip(&self.files.0).enumerate()
        {
            let (name, mut outcome) = (name.map(Arc::from), Ok(()));
            promised.extend(document.remarks.promises.iter().map(|own| {
                let place = Place { file: name.clone(), ..own.place.clone() };
                (file, Promised { position: start as usize + own.position, place, ..own.clone() })
            }));
            let mut positions = std::mem::replace(&mut start, end)..;
            if is_book || document.counts.puzzles + document.counts.answers > 0 {
                _ = document.for_each::<Visit>(&mut |case| {
                    let position = positions.next().unwrap_or_default();
                    outcome = index.add(position, case, (file, name.as_ref()), quota);
                    if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            }
            outcome?;
        }
        let pairing;
        (pairing, self.settled) = index.pair(&promised, quota)?;
        for (_, earlier) in &mut self.settled.earlier {
            earlier.host = earlier.host + 1 - pairing.joined_within(0..earlier.host) as u32;
        }
        let (mut start, mut joined) = (0, 0);
        for (last, _) in &mut self.files.0 {
            joined += pairing.joined_within(std::mem::replace(&mut start, *last)..*last) as u32;
            *last -= joined;
        }
        self.pairing = Some(pairing);
        Ok(())
    }

    /// The number of cases.
    pub fn len(&self) -> usize {
        self.files.0.last().map_or(0, |&(last, _)| last as usize)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn is_json(&self) -> bool {
        self.documents.iter().all(Document::is_json)
    }

    /// Whether any file is a PDF, a picture or a word processor's, and so most likely a book.
    pub fn is_typeset(&self) -> bool {
        self.documents.iter().any(|document| document.is_typeset)
    }

    pub fn file_names(&self) -> &FileNames<'a> {
        &self.files
    }

    /// Sentences on what was assumed, which belong to no one case.
    pub fn notes(&self) -> Vec<Message> {
        self.named(|document| document.remarks.notes.clone()).collect()
    }

    /// What could be taken for a puzzle, and is known to be none of the book.
    pub fn set_aside(&self) -> Vec<SetAside> {
        let files = self.documents.iter().zip(&self.files.0).enumerate();
        let read = files.flat_map(|(index, (document, &(_, name)))| {
            let file = name.map(Arc::from);
            document.remarks.set_aside.iter().map(move |aside| {
                let place = Place { file: file.clone(), ..aside.place.clone() };
                (index, SetAside { place, ..aside.clone() })
            })
        });
        let mut all = Vec::from_iter(read.chain(self.settled.set_aside.iter().cloned()));
        all.sort_by_key(|(file, aside)| (*file, aside.place.page));
        all.into_iter().map(|(_, aside)| aside).collect()
    }

    /// [`Self::set_aside`] summed up, for a reply that has no place for the list.
    pub fn set_aside_notes(&self) -> Vec<Message> {
        set_aside_notes(&self.set_aside(), self.files.are_several())
    }

    /// Those of the answers that are set aside whose puzzles came out before.
    pub fn earlier_answers(&self) -> impl Iterator<Item = &EarlierAnswer> {
        self.settled.earlier.iter().map(|(_, earlier)| earlier)
    }

    /// Takes the faults that the catalogue shows in [`Self::earlier_answers`], each with the number
    /// of the case that its answer is printed with.
    pub fn blame(&self, faults: Vec<(u32, BookFault)>) {
        _ = self.blamed.set(faults);
    }

    /// The promises and the lines of the contents that the book does not bear out.
    pub fn misstatements(&self) -> Vec<Misstatement> {
        let files = self.documents.iter().zip(&self.files.0);
        let of_contents = files.flat_map(|(document, &(_, name))| {
            document.remarks.misstatements.iter().map(move |own| {
                let place = Place { file: name.map(Arc::from), ..own.place.clone() };
                Misstatement { place, ..own.clone() }
            })
        });
        self.settled.misstatements.iter().cloned().chain(of_contents).collect()
    }

    /// The first notes on single cases, for a reply that has no place for them beside each.
    pub fn case_notes(&self) -> Vec<Message> {
        self.named(|document| document.case_notes.clone()).take(MAX_NOTES).collect()
    }

    fn named(&self, notes: fn(&Document) -> Vec<Message>) -> impl Iterator<Item = Message> {
        self.documents.iter().zip(&self.files.0).flat_map(move |(document, &(_, name))| {
            let name = name.filter(|_| self.files.are_several());
            notes(document).into_iter().map(move |note| note.at(Place::of_file(name)))
        })
    }

    /// The second pass: gives `visit` each case and its number, in order, until it breaks.
    pub fn for_each(&self, visit: &mut dyn FnMut(u32, Case) -> ControlFlow<()>) -> ControlFlow<()> {
        self.for_each_inlined(visit)
    }

    /// [`Self::for_each`], compiled anew for its caller, with the template's loops.
    #[inline]
    pub fn for_each_inlined(
        &self,
        mut visit: impl FnMut(u32, Case) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut position, mut number) = (0, 0);
        for (document, &(_, name)) in self.documents.iter().zip(&self.files.0) {
            let Counts { answered, answers, .. } = document.counts;
            if answered + answers == 0 && self.pairing.is_none() && self.constraints.is_empty() {
                document.for_each(
                    #[inline(always)]
                    |case| {
                        number += 1;
                        visit(number, case)
                    },
                )?;
                continue;
            }
            let (name, mut named) = (name.map(Arc::from), NamedConstraints::new(&self.constraints));
            document.for_each::<Visit>(&mut |case| {
                position += 1;
                let Some(mut case) = self.with_answer(position - 1, case, name.as_ref()) else {
                    return ControlFlow::Continue(());
                };
                case.grid = case.grid.and_then(|grid| named.apply(grid));
                number += 1;
                for (_, fault) in
                    self.blamed.get().into_iter().flatten().filter(|own| own.0 == number)
                {
                    case.in_book_mut().faults.push(fault.clone());
                }
                visit(number, case)
            })?;
        }
        ControlFlow::Continue(())
    }

    /// The case at `position` among all that the files hold, unless it is the answer to another.
    fn with_answer(&self, position: u32, mut case: Case, file: Option<&Arc<str>>) -> Option<Case> {
        if let Some(details) = &mut case.details {
            details.answer_at.iter_mut().for_each(|place| place.file = file.cloned());
            // Without any puzzle, answers are just grids to be checked.
            details.is_spare_answer &= self.pairing.is_some();
        }
        match &self.pairing {
            Some(pairing) => pairing.apply(position, case),
            None => Some(case),
        }
    }

    /// [`Self::for_each`], until `visit` fails.
    pub fn try_for_each<E>(
        &self,
        mut visit: impl FnMut(u32, Case) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        _ = self.for_each(&mut |number, case| {
            outcome = visit(number, case);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}

/// Whether a file is called `answers.txt`, `book-2_soluciones.csv` or the like.
fn is_name_of_answers(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    title::names_answers(name.split('.').next().unwrap_or(name)) || title::names_answers(name)
}
