//! The memory that a job holds beside its files: their text and sheets, and the index of repeats.

use std::sync::{Mutex, MutexGuard, PoisonError};

use givens_core::memory::{MemoryMeter, OutOfMemory};

use super::capacity::{Capacity, MemoryPermit};
use super::problem::Problem;

/// Memory is taken from the server in steps of this size. A job has the first without asking.
const STEP: usize = 1 << 20;
/// A job may hold this much beside its files, and twice their size.
const BASE_LIMIT: usize = 48 << 20;

/// Charges a job's memory to the server's [`Capacity`].
pub(super) struct JobMemory<'a> {
    capacity: &'a Capacity,
    limit: usize,
    account: Mutex<Account>,
}

struct Account {
    permit: MemoryPermit,
    used: usize,
    granted: usize,
    /// Whether memory was refused only because other requests hold it.
    found_server_full: bool,
}

impl<'a> JobMemory<'a> {
    /// The meter of a job whose files `permit` covers.
    pub(super) fn new(capacity: &'a Capacity, permit: MemoryPermit) -> Self {
        let room = capacity.largest_request().saturating_sub(permit.bytes());
        let limit = (BASE_LIMIT + 2 * permit.bytes()).min(STEP + room);
        let account = Account { permit, used: 0, granted: STEP, found_server_full: false };
        Self { capacity, limit, account: Mutex::new(account) }
    }

    /// The refusal to give in place of the operation's own, if the server was full.
    pub(super) fn server_fault(&self) -> Option<Problem> {
        self.account().found_server_full.then(Problem::out_of_memory)
    }

    fn account(&self) -> MutexGuard<'_, Account> {
        self.account.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MemoryMeter for JobMemory<'_> {
    fn reserve(&self, bytes: usize) -> Result<(), OutOfMemory> {
        let (mut account, refusal) = (self.account(), OutOfMemory::Past { limit: self.limit });
        let used =
            account.used.checked_add(bytes).filter(|&used| used <= self.limit).ok_or(refusal)?;
        if used > account.granted {
            let granted = used.next_multiple_of(STEP).min(self.limit);
            let more = granted - account.granted;
            if self.capacity.grow(&mut account.permit, more).is_err() {
                account.found_server_full = true;
                return Err(refusal);
            }
            account.granted = granted;
        }
        account.used = used;
        Ok(())
    }
}
