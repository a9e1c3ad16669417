//! The threads of one request.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::available_parallelism;

use givens_core::budget::Budget;
use rayon::{ScopeFifo, ThreadPool, ThreadPoolBuilder};

/// The cores that the process may use, which follows a container's CPU limit.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// A pool that lives as long as its request.
///
/// In a pool shared by all requests, a worker finishes one's tasks before it looks at the next, so a
/// slow batch would hold up the others and their cancellation. Apart, the kernel shares the cores.
pub(crate) struct Workers(Option<ThreadPool>);

impl Workers {
    /// A pool of `threads`. With one, or where none can be started, the caller does the work.
    pub(crate) fn new(threads: usize) -> Self {
        Self(if threads > 1 { Self::pool(threads) } else { None })
    }

    fn pool(threads: usize) -> Option<ThreadPool> {
        ThreadPoolBuilder::new().num_threads(threads).build().ok()
    }

    /// Runs work that spreads itself over rayon's current pool, on `threads` threads.
    pub(crate) fn install<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
        match Self::pool(threads) {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Applies `work` to each run of `size` items and the index of its first, and keeps their order.
    pub(crate) fn map_chunks<I: Sync, T: Send>(
        &self,
        items: &[I],
        size: usize,
        budget: &Budget,
        work: impl Fn(usize, &[I], &Budget) -> T + Sync,
    ) -> Vec<T> {
        let (chunks, work) = ((0..).step_by(size).zip(items.chunks(size)), &work);
        // A request for one puzzle should not pay for a channel.
        if self.0.is_none() {
            return chunks.map(|(first, chunk)| work(first, chunk, budget)).collect();
        }
        self.in_order(|tasks| {
            for (first, chunk) in chunks {
                let budget = budget.clone();
                tasks.start(Box::new(move || work(first, chunk, &budget)));
            }
            tasks.collect()
        })
    }

    /// Lets `drive` start tasks and take their outputs. It ends when they all have.
    pub(crate) fn in_order<'a, T: Send + 'a, R>(
        &self,
        drive: impl FnOnce(&mut Tasks<'_, 'a, T>) -> R,
    ) -> R {
        let outputs = VecDeque::new();
        match &self.0 {
            Some(pool) => {
                pool.in_place_scope_fifo(|scope| drive(&mut Tasks { scope: Some(scope), outputs }))
            }
            None => drive(&mut Tasks { scope: None, outputs }),
        }
    }
}

/// Tasks under way. As an iterator, it waits for the output of each in the order of their starts.
pub(crate) struct Tasks<'s, 'a, T> {
    scope: Option<&'s ScopeFifo<'a>>,
    outputs: VecDeque<Receiver<T>>,
}

impl<'a, T: Send + 'a> Tasks<'_, 'a, T> {
    pub(crate) fn start(&mut self, task: Box<dyn FnOnce() -> T + Send + 'a>) {
        let (sender, output) = sync_channel(1);
        self.outputs.push_back(output);
        let run = move || _ = sender.send(task());
        match self.scope {
            Some(scope) => scope.spawn_fifo(|_| run()),
            None => run(),
        }
    }

    /// How many have been started whose output has not been taken.
    pub(crate) fn under_way(&self) -> usize {
        self.outputs.len()
    }
}

impl<T> Iterator for Tasks<'_, '_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        // To go on would leave a gap in the outputs.
        Some(self.outputs.pop_front()?.recv().expect("a task ends without a panic"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_keep_their_order_when_a_later_task_ends_first() {
        let (sender, signal) = sync_channel(1);
        let outputs: Vec<_> = Workers::new(2).in_order(|tasks| {
            tasks.start(Box::new(move || signal.recv().map(|()| "first").ok()));
            tasks.start(Box::new(move || sender.send(()).map(|()| "second").ok()));
            tasks.collect()
        });
        assert_eq!(outputs, [Some("first"), Some("second")]);
    }

    #[test]
    fn chunks_are_the_same_with_and_without_a_pool() {
        let items = Vec::from_iter(0..10);
        for threads in [1, 3] {
            let sum = |first, chunk: &[u32], _: &Budget| (first, chunk.iter().sum::<u32>());
            let sums = Workers::new(threads).map_chunks(&items, 4, &Budget::unlimited(), sum);
            assert_eq!(sums, [(0, 6), (4, 22), (8, 17)]);
        }
    }
}
