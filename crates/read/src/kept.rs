//! The cases of a file, kept from its first pass, so that it need not be read again.

use std::ops::ControlFlow;

use givens_core::case::{Case, Details};
use givens_core::grid::Grid;

/// So many cases are kept whatever room they take.
const ALWAYS_KEPT: usize = 256;

/// The cases of one file, packed. Many are kept only while they take less memory than the file.
pub(crate) struct KeptCases {
    entries: Vec<KeptCase>,
    /// The ids and the levels of the plain cases, end to end.
    labels: String,
    /// The memory that they take.
    pub bytes: usize,
    room: usize,
}

enum KeptCase {
    /// A classic grid with at most an id, a level and a line. Each byte has two digits.
    Plain {
        digits: [u8; 41],
        line: Option<u32>,
        /// Of its id and its level.
        lengths: [u16; 2],
    },
    Other(Box<Case>),
}

impl KeptCases {
    pub(crate) fn new(file_bytes: usize) -> Self {
        Self { entries: Vec::new(), labels: String::new(), bytes: 0, room: file_bytes }
    }

    /// Adds `case`, and says whether all are still worth keeping.
    #[inline]
    pub(crate) fn push(&mut self, case: Case) -> bool {
        let (entry, bytes) = match plain_parts(&case) {
            Some((digits, labels)) => {
                self.labels.extend(labels);
                let lengths = labels.map(|label| label.len() as u16);
                let entry = KeptCase::Plain { digits: pack(digits), line: case.line, lengths };
                (entry, labels[0].len() + labels[1].len())
            }
            None => {
                let bytes = case.footprint();
                (KeptCase::Other(Box::new(case)), bytes)
            }
        };
        self.entries.push(entry);
        self.bytes += size_of::<KeptCase>() + bytes;
        self.entries.len() <= ALWAYS_KEPT || self.bytes <= self.room
    }

    #[inline]
    pub(crate) fn try_for_each<B>(
        &self,
        mut visit: impl FnMut(Case) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut labels = self.labels.as_str();
        self.entries.iter().try_for_each(|entry| {
            visit(match entry {
                KeptCase::Other(case) => Case::clone(case),
                KeptCase::Plain { digits, line, lengths } => {
                    let [id, level] = lengths.map(|length| {
                        let label;
                        (label, labels) = labels.split_at(length.into());
                        (!label.is_empty()).then(|| label.into())
                    });
                    let details =
                        level.is_some().then(|| Box::new(Details { level, ..Details::default() }));
                    Case { line: *line, id, details, ..Case::new(Grid::classic(unpack(digits))) }
                }
            })
        })
    }
}

/// The digits, the id and the level of a case that has nothing else but a line.
#[inline]
fn plain_parts(case: &Case) -> Option<(&[u8; 81], [&str; 2])> {
    let digits = case.grid.as_ref().ok()?.as_classic()?;
    let labels = [case.id.as_deref(), case.details().level.as_deref()];
    let fits = |label: &&str| (1..=u16::MAX.into()).contains(&label.len());
    let is_only_level = |details: &Details| {
        details.level.is_some()
            && *details == Details { level: details.level.clone(), ..Details::default() }
    };
    let is_plain = case.answer.is_none()
        && case.details.as_deref().is_none_or(is_only_level)
        && labels.iter().flatten().all(fits);
    is_plain.then(|| (digits, labels.map(Option::unwrap_or_default)))
}

/// The first 41 digits in the low halves, and the last 41 in the high ones. The centre is in both.
#[inline]
fn pack(digits: &[u8; 81]) -> [u8; 41] {
    std::array::from_fn(|at| digits[at] | digits[at + 40] << 4)
}

#[inline]
fn unpack(packed: &[u8; 41]) -> [u8; 81] {
    let mut digits = [0; 81];
    digits[40..].copy_from_slice(&packed.map(|two| two >> 4));
    digits[..41].copy_from_slice(&packed.map(|two| two & 15));
    digits
}
