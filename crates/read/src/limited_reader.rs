//! A limit on how much a parser reads for one item, and so on the buffers that it grows.

use std::cell::Cell;
use std::io::{self, Read};

/// The most bytes in one row of a table or a sheet.
pub(crate) const MAX_ITEM_BYTES: usize = 1 << 20;

/// Counts the bytes read since the last item ended. It stands apart from its [`LimitedReader`],
/// because the parser owns that.
#[derive(Default)]
pub(crate) struct ItemLimit(Cell<usize>);

impl ItemLimit {
    pub(crate) fn around<R: Read>(&self, reader: R) -> LimitedReader<'_, R> {
        LimitedReader { limit: self, reader }
    }

    pub(crate) fn next_item(&self) {
        self.0.set(0);
    }

    pub(crate) fn is_exceeded(&self) -> bool {
        self.0.get() > MAX_ITEM_BYTES
    }
}

/// A reader that fails once an item is longer than [`MAX_ITEM_BYTES`].
pub(crate) struct LimitedReader<'a, R> {
    limit: &'a ItemLimit,
    reader: R,
}

impl<R: Read> Read for LimitedReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.limit.is_exceeded() {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = self.reader.read(buffer)?;
        self.limit.0.update(|read| read + count);
        Ok(count)
    }
}
