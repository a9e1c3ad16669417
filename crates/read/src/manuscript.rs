//! The files of a request, read as one run of cases that are numbered from 1.

use std::ops::ControlFlow;
use std::sync::Arc;

use givens_core::aside::SetAside;
use givens_core::case::Case;
use givens_core::grid::Constraint;
use givens_core::message::{Message, Place};
use givens_core::title;

use super::assemble::{MAX_NOTES, Pairing, PairingIndex};
use super::document::{Counts, Document, Visit};
use super::error::{ReadError, ReadErrorKind};
use super::options::{ReadOptions, is_misplaced};
use super::quota::Quota;
use super::variant_names::NamedConstraints;
use crate::messages::FileFault;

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
    /// Only where answers stand apart, and there are puzzles that they may belong to.
    pairing: Option<Pairing>,
    /// What `variant=` adds to every case.
    constraints: Vec<Constraint>,
}

/// The name of each file, beside the number of its last case.
#[derive(Default)]
pub struct FileNames<'a>(Vec<(u32, Option<&'a str>)>);

impl<'a> FileNames<'a> {
    /// For cases that are all in the file `name`, which is not one of the book's.
    pub fn of_other_part(name: Option<&'a str>) -> Self {
        Self(vec![(0, None), (u32::MAX, name)])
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
            constraints: options.variant.clone().unwrap_or_default().constraints,
        };
        let (mut failures, mut first_failure) = (0, None);
        let count = files.len();
        for (name, bytes) in files {
            let is_of_answers = count > 1 && name.is_some_and(is_name_of_answers);
            let pair_answers = options.pair_answers.or(is_of_answers.then_some(true));
            let document =
                Document::open(bytes, &ReadOptions { pair_answers, ..options.clone() }, quota);
            let document = document.or_else(|error| {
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
        if manuscript.count(|counts| counts.answers) > 0
            && manuscript.count(|counts| counts.puzzles) > 0
        {
            manuscript.pair_answers(quota)?;
        }
        Ok(manuscript)
    }

    fn count(&self, of: impl Fn(Counts) -> usize) -> usize {
        self.documents.iter().map(|document| of(document.counts)).sum()
    }

    /// Joins the answers that stand apart to their puzzles, after which they are no longer cases.
    fn pair_answers(&mut self, quota: &Quota) -> Result<(), ReadError> {
        let (mut index, mut start) = (PairingIndex::default(), 0);
        for (document, &(end, name)) in self.documents.iter().zip(&self.files.0) {
            let (name, mut outcome) = (name.map(Arc::from), Ok(()));
            let mut positions = std::mem::replace(&mut start, end)..;
            if document.counts.puzzles + document.counts.answers > 0 {
                _ = document.for_each::<Visit>(&mut |case| {
                    outcome =
                        index.add(positions.next().unwrap_or_default(), case, name.as_ref(), quota);
                    if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            }
            outcome?;
        }
        let pairing = index.pair(quota)?;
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
        let files = self.documents.iter().zip(&self.files.0);
        let all = files.flat_map(|(document, &(_, name))| {
            let file = name.map(Arc::from);
            document.remarks.set_aside.iter().map(move |aside| {
                let place = Place { file: file.clone(), ..aside.place.clone() };
                SetAside { place, ..aside.clone() }
            })
        });
        all.collect()
    }

    /// [`Self::set_aside`] summed up, for a reply that has no place for the list.
    pub fn set_aside_notes(&self) -> Vec<Message> {
        self.named(|document| document.remarks.set_aside_notes()).collect()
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
