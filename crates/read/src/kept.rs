//! The cases of a file, kept from its first pass, so that it need not be read again.

use std::ops::ControlFlow;

use givens_core::case::Case;
use givens_core::grid::Grid;

/// So many cases are kept whatever room they take.
const ALWAYS_KEPT: usize = 256;

/// Cases in less room than their file takes, or a few in any.
pub(crate) struct KeptCases {
    entries: Vec<KeptCase>,
    /// The ids of the plain cases, end to end.
    ids: String,
    /// The memory that they take.
    pub bytes: usize,
    room: usize,
}

enum KeptCase {
    /// A classic grid with at most an id and a line. Each byte has two digits.
    Plain {
        digits: [u8; 41],
        line: Option<u32>,
        id_len: u16,
    },
    Other(Box<Case>),
}

impl KeptCases {
    pub(crate) fn new(file_bytes: usize) -> Self {
        Self { entries: Vec::new(), ids: String::new(), bytes: 0, room: file_bytes }
    }

    /// Adds `case`, and says whether all are still worth keeping.
    #[inline]
    pub(crate) fn push(&mut self, case: Case) -> bool {
        let id = case.id.as_deref().unwrap_or_default();
        let is_plain =
            case.answer.is_none() && case.details.is_none() && case.id.is_none() == id.is_empty();
        let digits = case.grid.as_ref().ok().and_then(Grid::as_classic).filter(|_| is_plain);
        let (entry, bytes) = match digits.zip(u16::try_from(id.len()).ok()) {
            Some((digits, id_len)) => {
                self.ids.push_str(id);
                (KeptCase::Plain { digits: pack(digits), line: case.line, id_len }, id.len())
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
        let mut ids = self.ids.as_str();
        self.entries.iter().try_for_each(|entry| {
            visit(match entry {
                KeptCase::Other(case) => Case::clone(case),
                KeptCase::Plain { digits, line, id_len } => {
                    let id;
                    (id, ids) = ids.split_at(usize::from(*id_len));
                    let id = (!id.is_empty()).then(|| id.into());
                    Case { line: *line, id, ..Case::new(Grid::classic(unpack(digits))) }
                }
            })
        })
    }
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
