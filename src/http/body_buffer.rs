//! The memory in which a body is gathered.

use std::io;

use axum::body::Bytes;
use memmap2::MmapMut;

/// A body of this length gets huge pages. The kernel's faults on small ones take as long as all the
/// rest of `/validate`, and come before any second core can help.
const LEAST_MAPPED: usize = 4 << 20;
/// The most address space for each byte that has come, since a declared length may never be sent.
const MAX_RESERVE: usize = 4;

pub(super) struct BodyBuffer {
    /// The length that the request declares, or 0.
    declared: usize,
    memory: Memory,
}

enum Memory {
    Growing(Vec<u8>),
    /// Room for the declared length, and how much of it is filled.
    Mapped(MmapMut, usize),
}

impl BodyBuffer {
    pub(super) fn new(declared: usize) -> Self {
        Self { declared, memory: Memory::Growing(Vec::new()) }
    }

    pub(super) fn len(&self) -> usize {
        match &self.memory {
            Memory::Growing(bytes) => bytes.len(),
            Memory::Mapped(_, len) => *len,
        }
    }

    /// Fails if memory runs out.
    pub(super) fn push(&mut self, data: &[u8]) -> io::Result<()> {
        let (declared, end) = (self.declared, self.len() + data.len());
        match &mut self.memory {
            Memory::Mapped(map, len) => {
                let room = map.get_mut(*len..end).ok_or(io::ErrorKind::OutOfMemory)?;
                room.copy_from_slice(data);
                *len = end;
            }
            Memory::Growing(bytes) if (LEAST_MAPPED..=end * MAX_RESERVE).contains(&declared) => {
                let mut map = MmapMut::map_anon(declared.max(end))?;
                // It is only advice, which a kernel without huge pages refuses.
                #[cfg(target_os = "linux")]
                map.advise(memmap2::Advice::HugePage).ok();
                map[..bytes.len()].copy_from_slice(bytes);
                map[bytes.len()..end].copy_from_slice(data);
                self.memory = Memory::Mapped(map, end);
            }
            Memory::Growing(bytes) => {
                // It doubles with what has come. A declared length only keeps it from overshooting.
                if end > bytes.capacity() {
                    let capacity = if end <= declared { declared.min(2 * end) } else { 2 * end };
                    bytes.try_reserve_exact(capacity - bytes.len())?;
                }
                bytes.extend_from_slice(data);
            }
        }
        Ok(())
    }

    pub(super) fn into_bytes(self) -> Bytes {
        match self.memory {
            Memory::Growing(bytes) => bytes.into(),
            Memory::Mapped(map, len) => Bytes::from_owner(map).slice(..len),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_the_same_whatever_it_declares_and_however_it_is_cut() {
        let body = Vec::from_iter((0..LEAST_MAPPED + 1000).map(|at| (at % 251) as u8));
        for declared in [0, body.len(), 2 * body.len(), 100 * body.len()] {
            for piece in [4099, body.len()] {
                let mut buffer = BodyBuffer::new(declared);
                body.chunks(piece).for_each(|data| buffer.push(data).unwrap());
                let is_mapped = matches!(buffer.memory, Memory::Mapped(..));
                assert_eq!(is_mapped, (1..=2 * body.len()).contains(&declared));
                assert!(buffer.into_bytes() == body);
            }
        }
    }
}
