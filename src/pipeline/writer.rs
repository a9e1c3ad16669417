//! Where a reply goes.

use std::ops::ControlFlow;
use std::time::Duration;

/// A piece of this size is worth the wake-up that sending it costs.
const FULL_PIECE: usize = 1 << 18;

/// What is known of a reply before its first byte.
#[derive(Default)]
pub(crate) struct ReplyHead {
    pub(crate) media_type: &'static str,
    /// The file name's ending, if the reply is a file.
    pub(crate) extension: Option<&'static str>,
    pub(crate) seed: Option<u64>,
    /// Sentences on what was set aside or assumed.
    pub(crate) notes: Vec<String>,
}

/// Takes a reply, piece by piece.
pub(crate) trait ReplyWriter {
    /// Called once, when the request can no longer be refused.
    fn begin(&mut self, head: ReplyHead);

    /// Takes the next piece, or breaks if nobody is listening any more.
    fn write(&mut self, bytes: Vec<u8>) -> ControlFlow<()>;

    /// How long [`Self::write`] has waited for the reader so far. That does not count as work.
    fn time_blocked(&self) -> Duration {
        Duration::ZERO
    }

    /// Takes `buffer` if it has grown to a piece worth sending.
    fn write_if_full(&mut self, buffer: &mut Vec<u8>) -> ControlFlow<()> {
        if buffer.len() < FULL_PIECE {
            ControlFlow::Continue(())
        } else {
            self.write(std::mem::take(buffer))
        }
    }
}

/// A whole reply, in memory.
#[derive(Default)]
pub(crate) struct BufferedReply {
    pub(crate) head: ReplyHead,
    pub(crate) bytes: Vec<u8>,
}

impl ReplyWriter for BufferedReply {
    fn begin(&mut self, head: ReplyHead) {
        self.head = head;
    }

    fn write(&mut self, bytes: Vec<u8>) -> ControlFlow<()> {
        if self.bytes.is_empty() {
            self.bytes = bytes;
        } else {
            self.bytes.extend_from_slice(&bytes);
        }
        ControlFlow::Continue(())
    }
}
