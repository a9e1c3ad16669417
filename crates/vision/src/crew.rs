//! Reads the pages of one file on several threads, and reports them in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// The pages that each thread may be ahead of the slowest. Those are lost if the process dies.
const LEAD: usize = 8;
/// Every thread must load the fonts for itself, which does not pay for a file that is read sooner.
const HEAD_START: Duration = Duration::from_millis(5);

/// Receives the pages in order. Only one thread calls it at a time.
pub(crate) trait Observer<T>: Send {
    fn take(&mut self, page: T);

    /// A page is done or begun, and now so many are under way.
    fn note_busy(&mut self, pages: usize);
}

struct Board<'f, T> {
    /// The pages that no thread has begun.
    open: Range<usize>,
    /// The first page that is not reported.
    due: usize,
    done: BTreeMap<usize, T>,
    observer: &'f mut dyn Observer<T>,
}

/// Each thread makes its own reader, since what that keeps from page to page cannot be shared.
pub(crate) fn read<T: Send, R: FnMut(usize) -> T>(
    pages: Range<usize>,
    threads: usize,
    new_reader: impl Fn() -> R + Sync,
    observer: &mut dyn Observer<T>,
) {
    let threads = threads.clamp(1, pages.len().max(1));
    let board =
        Mutex::new(Board { due: pages.start, open: pages, done: BTreeMap::new(), observer });
    let (moved, ended) = (Condvar::new(), Condvar::new());
    let lock = || board.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let (mut board, mut reader) = (lock(), None);
        loop {
            let is_far_ahead = |board: &mut Board<T>| {
                !board.open.is_empty() && board.open.start >= board.due + LEAD * threads
            };
            board.note_busy();
            board = moved.wait_while(board, is_far_ahead).unwrap_or_else(PoisonError::into_inner);
            let Some(index) = board.open.next() else { return ended.notify_all() };
            board.note_busy();
            drop(board);
            let page = reader.get_or_insert_with(&new_reader)(index);
            board = lock();
            board.finish(index, page);
            moved.notify_all();
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // Without more threads the pages only take longer.
            _ = thread::Builder::new().spawn_scoped(scope, || {
                drop(ended.wait_timeout_while(lock(), HEAD_START, |board| !board.open.is_empty()));
                work();
            });
        }
        work();
    });
}

impl<T> Board<'_, T> {
    fn finish(&mut self, index: usize, page: T) {
        self.done.insert(index, page);
        while let Some(page) = self.done.remove(&self.due) {
            self.observer.take(page);
            self.due += 1;
        }
    }

    fn note_busy(&mut self) {
        self.observer.note_busy(self.open.start - self.due - self.done.len());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    impl<T: Send> Observer<T> for Vec<T> {
        fn take(&mut self, page: T) {
            self.push(page);
        }

        fn note_busy(&mut self, pages: usize) {
            assert!(pages <= 3);
        }
    }

    #[test]
    fn pages_come_in_order_from_every_thread() {
        // The first page waits until the others are as far ahead as they may be.
        let (begun, mut pages) = (Mutex::new(HashSet::new()), Vec::new());
        let reader = |index: usize| {
            begun.lock().unwrap().insert(index);
            while index == 5 && begun.lock().unwrap().len() < 3 * LEAD {
                thread::yield_now();
            }
            assert!(index != 5 || !begun.lock().unwrap().contains(&(5 + 3 * LEAD)));
            (index, thread::current().id())
        };
        read(5..200, 3, || reader, &mut pages);
        assert!(pages.iter().map(|page| page.0).eq(5..200));
        assert_ne!(pages[0].1, pages[1].1);
    }
}
