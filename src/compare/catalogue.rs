//! What was published before. It is only looked in.

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;
use givens_core::message::Message;
use givens_core::solve::solve_all;
use givens_engine::check::Part;
use givens_engine::structure::Signature;
use givens_read::{InputFile, Manuscript, ReadError};

use super::parts::{PartReader, Unread, notes_on};
use super::register::{BYTES_PER_PUZZLE, Register, find_copy};
use crate::workers::Workers;

/// Cases that one thread solves together, and chunks that are read before any is solved.
const CHUNK: usize = 512;
const CHUNKS_PER_THREAD: usize = 8;

pub(crate) struct Catalogue {
    register: Register,
    /// The number of entries.
    pub(crate) len: usize,
    notes: Vec<Message>,
}

impl Catalogue {
    pub(crate) fn read(files: &[InputFile], reader: &PartReader) -> Result<Self, ReadError> {
        let manuscript = reader.open(Part::Catalogue, files)?;
        reader.reserve(manuscript.len() * BYTES_PER_PUZZLE)?;
        let threads = reader.threads.min(manuscript.len().div_ceil(CHUNK));
        let workers = Workers::new(threads);
        let register = Register::new(Part::Catalogue, manuscript.len());
        let notes = notes_on(Part::Catalogue, &manuscript);
        let (mut catalogue, mut unread) =
            (Self { register, len: manuscript.len(), notes }, Unread::default());
        let mut wave = Vec::new();
        manuscript.try_for_each(|number, case| {
            unread.inspect(number, &case, &manuscript);
            wave.push((number, case));
            if wave.len() == threads * CHUNKS_PER_THREAD * CHUNK
                || number as usize == manuscript.len()
            {
                catalogue.add_wave(&wave, &manuscript, &workers, reader)?;
                wave.clear();
            }
            Ok::<_, ReadError>(())
        })?;
        unread.refuse_any(Part::Catalogue)?;
        Ok(catalogue)
    }

    fn add_wave(
        &mut self,
        wave: &[(u32, Case)],
        manuscript: &Manuscript,
        workers: &Workers,
        reader: &PartReader,
    ) -> Result<(), ReadError> {
        reader
            .reserve(wave.iter().filter_map(|(_, case)| case.id.as_deref()).map(str::len).sum())?;
        let signatures = workers
            .map_chunks(wave, CHUNK, &reader.budget, |_, cases, budget| signatures(cases, budget));
        let signatures = signatures.into_iter().collect::<Result<Vec<_>, _>>()?;
        for ((number, case), signature) in wave.iter().zip(signatures.into_iter().flatten()) {
            let file = manuscript.file_names().of_case(*number);
            signature.inspect(|signature| self.register.insert(signature, *number, case, file));
        }
        Ok(())
    }
}

/// The signature of each case that has a grid.
fn signatures(cases: &[(u32, Case)], budget: &Budget) -> Result<Vec<Option<Signature>>, Timeout> {
    let grids = cases.iter().filter_map(|(_, case)| case.grid.as_ref().ok());
    let mut solved = solve_all(grids, 2, budget).into_iter();
    let signature = |(_, case): &(u32, Case)| match &case.grid {
        Ok(grid) => Signature::new(grid, solved.next().ok_or(Timeout)??.unique(), budget).map(Some),
        Err(_) => Ok(None),
    };
    cases.iter().map(signature).collect()
}

/// The catalogue that the server read at its start, and the one that came with a request.
#[derive(Default)]
pub(crate) struct Catalogues<'a> {
    loaded: Option<&'a Catalogue>,
    sent: Option<Catalogue>,
}

impl<'a> Catalogues<'a> {
    pub(crate) fn new(
        loaded: Option<&'a Catalogue>,
        sent: &[InputFile],
        reader: &PartReader,
    ) -> Result<Self, ReadError> {
        // A new publisher's catalogue is an empty file, or an empty list.
        let is_empty = |file: &InputFile| matches!(file.bytes.trim_ascii(), b"" | b"[]");
        let sent: Vec<_> = sent.iter().filter(|file| !is_empty(file)).cloned().collect();
        Ok(Self {
            loaded,
            sent: (!sent.is_empty()).then(|| Catalogue::read(&sent, reader)).transpose()?,
        })
    }

    fn iter(&self) -> impl Iterator<Item = &Catalogue> + Clone {
        self.loaded.into_iter().chain(&self.sent)
    }

    pub(super) fn registers(&self) -> impl Iterator<Item = &Register> + Clone {
        self.iter().map(|catalogue| &catalogue.register)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub(crate) fn notes(&self) -> Vec<Message> {
        self.iter().flat_map(|catalogue| catalogue.notes.clone()).collect()
    }

    /// Whether a puzzle is in a catalogue or, if `near` is set, is a near copy of one that is.
    pub(crate) fn hold(
        &self,
        grid: &Grid,
        solution: &Grid,
        near: bool,
        budget: &Budget,
    ) -> Result<bool, Timeout> {
        if self.is_empty() {
            return Ok(false);
        }
        let signature = Signature::new(grid, Some(solution), budget)?;
        Ok(find_copy(self.registers(), &signature, near, budget)?.is_some())
    }
}
