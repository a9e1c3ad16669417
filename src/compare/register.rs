//! Puzzles that others can be looked up among, with the title and the place of each.

use std::sync::Arc;

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::message::Place;
use givens_core::title::Number;
use givens_engine::check::{CopyOf, Part, Reference};
use givens_engine::structure::{ClueChanges, Likeness, Match, PuzzleIndex, Signature};

/// The bytes that a 9x9 puzzle takes in a register, without its title.
pub(super) const BYTES_PER_PUZZLE: usize = 80;

pub(super) struct Register {
    part: Part,
    index: PuzzleIndex,
    /// One for each entry of the index.
    records: Vec<Record>,
    /// All titles, end to end.
    titles: String,
    /// The place that each run of records shares, but for their lines, by the first of the run.
    runs: Vec<(u32, Place)>,
}

#[derive(Clone, Copy)]
struct Record {
    number: u32,
    /// 0 if there is none.
    line: u32,
    title_end: usize,
}

impl Register {
    pub(super) fn new(part: Part, capacity: usize) -> Self {
        Self {
            part,
            index: PuzzleIndex::with_capacity(capacity),
            records: Vec::with_capacity(capacity),
            titles: String::new(),
            runs: Vec::new(),
        }
    }

    pub(super) fn insert(
        &mut self,
        signature: &Signature,
        number: u32,
        case: &Case,
        file: Option<&str>,
    ) {
        if !self.index.insert(signature) {
            return;
        }
        let (details, file) = (case.details(), case.file(file));
        let is_of_run = |(_, run): &(u32, Place)| {
            let own = &details.in_book().place;
            (run.file.as_deref(), &run.sheet, run.page) == (file, &details.sheet, details.page)
                && (run.bounds, run.table, &run.heading) == (own.bounds, own.table, &own.heading)
        };
        if !self.runs.last().is_some_and(is_of_run) {
            self.runs.push((self.records.len() as u32, case.place(file.map(Arc::from))));
        }
        self.titles.push_str(case.id.as_deref().unwrap_or_default());
        self.records.push(Record {
            number,
            line: case.line.unwrap_or(0),
            title_end: self.titles.len(),
        });
    }

    /// Says of which puzzle `grid` is a copy, and what was changed.
    pub(super) fn describe(
        &self,
        found: Match,
        grid: &Grid,
        solution: Option<&Grid>,
        budget: &Budget,
    ) -> Result<CopyOf, Timeout> {
        let changes = match solution.filter(|_| found.likeness != Likeness::Repeat) {
            Some(solution) => self.index.changes(found.entry, (grid, solution), budget)?,
            None => ClueChanges::default(),
        };
        Ok(CopyOf { earlier: self.reference(found.entry), likeness: found.likeness, changes })
    }

    pub(super) fn len(&self) -> u32 {
        self.records.len() as u32
    }

    pub(super) fn title(&self, entry: u32) -> &str {
        let end = |entry: u32| self.records[entry as usize].title_end;
        &self.titles[entry.checked_sub(1).map_or(0, end)..end(entry)]
    }

    pub(super) fn find_near_copy(
        &self,
        signature: &Signature,
        budget: &Budget,
    ) -> Result<Option<Match>, Timeout> {
        self.index.find_near_copy(signature, budget)
    }

    fn reference(&self, entry: u32) -> Reference {
        let (Record { number, line, .. }, title) =
            (self.records[entry as usize], self.title(entry));
        let run = &self.runs[self.runs.partition_point(|&(first, _)| first <= entry) - 1].1;
        let printed = Number::of(title).filter(|own| own.is_sure).map(|own| own.text.into());
        let place = Place { line: (line > 0).then_some(line), number: printed, ..run.clone() };
        Reference { id: (!title.is_empty()).then(|| title.into()), place, part: self.part, number }
    }
}

/// The first of `registers` to hold a puzzle that `signature` repeats, and that puzzle. If none
/// does and `near` is set, the first to hold one that it nearly repeats.
pub(super) fn find_copy<'r>(
    registers: impl Iterator<Item = &'r Register> + Clone,
    signature: &Signature,
    near: bool,
    budget: &Budget,
) -> Result<Option<(usize, Match)>, Timeout> {
    let mut indexes = registers.map(|register| &register.index).enumerate();
    let repeat = indexes.clone().find_map(|(n, index)| Some((n, index.find_repeat(signature)?)));
    if repeat.is_some() || !near {
        return Ok(repeat);
    }
    let near_copy = |(n, index): (usize, &PuzzleIndex)| {
        Some(index.find_near_copy(signature, budget).transpose()?.map(|found| (n, found)))
    };
    indexes.find_map(near_copy).transpose()
}

/// Points to a case that is at hand.
pub(super) fn reference_to(case: &Case, part: Part, number: u32, file: Option<&str>) -> Reference {
    Reference { id: case.id.clone(), place: case.place(file.map(Arc::from)), part, number }
}
