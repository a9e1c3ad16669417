//! How much the server takes on at once. Past that it refuses, and never queues.

use std::sync::Arc;
use std::time::Duration;

use givens_core::budget::Budget;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::messages::Overload;
use super::problem::Problem;
use super::settings::Settings;

/// A body up to this size may use the reserve of memory, and makes a small job.
pub(super) const SMALL_BODY: usize = 4 << 10;

/// Small jobs have permits of their own, which large batches cannot take.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum JobSize {
    Small,
    Large,
}

/// A semaphore that knows how much of it is taken.
pub(super) struct Pool {
    semaphore: Arc<Semaphore>,
    size: usize,
}

impl Pool {
    fn new(size: usize) -> Self {
        let size = size.min(Semaphore::MAX_PERMITS);
        Self { semaphore: Arc::new(Semaphore::new(size)), size }
    }

    pub(super) fn try_take(&self, amount: usize) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.semaphore).try_acquire_many_owned(amount.try_into().ok()?).ok()
    }

    /// Waits until there is room for one more, and takes nothing.
    pub(super) async fn vacancy(&self) {
        _ = self.semaphore.acquire().await;
    }

    pub(super) fn taken(&self) -> usize {
        self.size - self.semaphore.available_permits()
    }
}

pub(super) struct Capacity {
    /// A permit for each byte.
    memory: Pool,
    /// More bytes, for small bodies alone.
    reserve: Pool,
    small_jobs: Pool,
    large_jobs: Pool,
    trials: Pool,
    /// The requests whose PDFs and pictures are being read, each by one child process at a time.
    children: Pool,
    pub(super) connections: Pool,
}

/// The bytes that one request holds. A length that a client only declares holds nothing, so idle
/// uploads cannot keep others out.
#[derive(Default)]
pub(super) struct MemoryPermit {
    memory: Option<OwnedSemaphorePermit>,
    reserve: Option<OwnedSemaphorePermit>,
}

impl MemoryPermit {
    pub(super) fn bytes(&self) -> usize {
        self.memory.iter().chain(&self.reserve).map(OwnedSemaphorePermit::num_permits).sum()
    }
}

impl Capacity {
    pub(super) fn new(settings: &Settings) -> Self {
        let (reserve, jobs) = (settings.max_held / 16, settings.max_jobs());
        Self {
            memory: Pool::new(settings.max_held - reserve),
            reserve: Pool::new(reserve),
            small_jobs: Pool::new(4 * jobs),
            large_jobs: Pool::new(jobs),
            trials: Pool::new(4 * jobs),
            // With two, one slow file cannot hold up all others.
            children: Pool::new(settings.threads().max(2)),
            connections: Pool::new(settings.max_connections.get() as usize),
        }
    }

    /// The most bytes that an idle server has room for in one request.
    pub(super) fn largest_request(&self) -> usize {
        self.memory.size
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.memory.taken() + self.reserve.taken()
    }

    /// Adds `more` bytes to `permit`.
    pub(super) fn grow(&self, permit: &mut MemoryPermit, more: usize) -> Result<(), Problem> {
        let is_small = permit.bytes() + more <= SMALL_BODY;
        let (held, taken) = match self.memory.try_take(more) {
            None if is_small => (&mut permit.reserve, self.reserve.try_take(more)),
            taken => (&mut permit.memory, taken),
        };
        let taken = taken.ok_or_else(Problem::out_of_memory)?;
        match held {
            Some(held) => held.merge(taken),
            None => *held = Some(taken),
        }
        Ok(())
    }

    pub(super) fn jobs(&self, size: JobSize) -> &Pool {
        match size {
            JobSize::Small => &self.small_jobs,
            JobSize::Large => &self.large_jobs,
        }
    }

    pub(super) fn try_job(&self, size: JobSize) -> Option<OwnedSemaphorePermit> {
        self.jobs(size).try_take(1)
    }

    /// Waits for the right to start children, until `budget` runs out.
    pub(super) fn await_child(&self, budget: &Budget) -> Result<OwnedSemaphorePermit, Problem> {
        loop {
            if let Some(permit) = self.children.try_take(1) {
                return Ok(permit);
            }
            let full = |_| Problem::busy(Overload::Children);
            budget.poll().map_err(full)?;
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// A permit for a short trial of a small request.
    pub(super) fn try_trial(&self) -> Option<OwnedSemaphorePermit> {
        self.trials.try_take(1)
    }
}
