//! The deadline and cancellation that every search polls.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::message::{Sentence, Voice, Words};

/// Steps between two looks at the clock. A step is about a microsecond of work.
const STEPS_PER_POLL: u32 = 128;

/// A search stopped because its [`Budget`] ran out. This says nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.said(Voice::default()))]
pub struct Timeout;

impl Words for Timeout {
    fn say(&self, voice: Voice, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(voice.language.pick(
            "the time limit was reached before an answer was found",
            "se agotó el tiempo antes de hallar una respuesta",
        ))
    }
}

impl Sentence for Timeout {}

/// How long a search may run, and a way to stop it sooner.
///
/// Each thread polls a clone of its own; all clones stop together.
#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    case_limit: Option<Duration>,
    /// Whether several cases share the deadline.
    shared: bool,
    /// Steps left to all clones. Cancelling takes them away.
    steps_left: Arc<AtomicI64>,
    /// Steps that this clone has taken since it last polled.
    unpolled: Cell<u32>,
}

impl Budget {
    /// A budget that runs out only when it is cancelled.
    pub fn unlimited() -> Self {
        Self::of_steps(i64::MAX)
    }

    /// A budget that runs out `limit` from now.
    pub fn with_timeout(limit: Duration) -> Self {
        Self::unlimited().within(Some(limit), None)
    }

    /// Stops every search that polls this budget or a clone of it.
    pub fn cancel(&self) {
        self.steps_left.store(0, Relaxed);
    }

    /// A budget that runs out after a fixed amount of work, however long that takes.
    #[doc(hidden)]
    pub fn of_steps(steps: i64) -> Self {
        Self {
            deadline: None,
            case_limit: None,
            shared: false,
            steps_left: Arc::new(AtomicI64::new(steps)),
            unpolled: Cell::new(STEPS_PER_POLL),
        }
    }

    /// This budget, narrowed to `total` from now and to `per_case` in each [`Self::for_case`].
    #[doc(hidden)]
    pub fn within(&self, total: Option<Duration>, per_case: Option<Duration>) -> Self {
        let end = total.and_then(|total| Instant::now().checked_add(total));
        Self {
            deadline: end.into_iter().chain(self.deadline).min(),
            case_limit: per_case,
            shared: false,
            steps_left: Arc::clone(&self.steps_left),
            unpolled: Cell::new(STEPS_PER_POLL),
        }
    }

    /// This budget, to be shared by so many cases.
    #[doc(hidden)]
    pub fn shared_by(self, cases: usize) -> Self {
        Self { shared: cases > 1, ..self }
    }

    /// Moves the deadline back by time that was not spent on work.
    #[doc(hidden)]
    pub fn postpone(&mut self, by: Duration) {
        self.deadline = self.deadline.and_then(|end| end.checked_add(by));
    }

    /// The share of one case, from now. One of several gets at most half of the time that is left,
    /// so that a hard case cannot starve those behind it.
    #[doc(hidden)]
    pub fn for_case(&self) -> Self {
        let shared_end = self.deadline.filter(|_| self.shared);
        let half = shared_end.map(|end| end.saturating_duration_since(Instant::now()) / 2);
        self.within(half.into_iter().chain(self.case_limit).min(), None)
    }

    /// Accounts for work done, at about a microsecond a step. Cheap enough for an inner loop.
    #[inline]
    #[doc(hidden)]
    pub fn spend(&self, steps: u32) -> Result<(), Timeout> {
        let unpolled = self.unpolled.get().saturating_add(steps);
        self.unpolled.set(unpolled);
        if unpolled < STEPS_PER_POLL { Ok(()) } else { self.poll() }
    }

    /// Looks at the clock and the steps left now. Once this fails, every later call fails.
    #[cold]
    #[doc(hidden)]
    pub fn poll(&self) -> Result<(), Timeout> {
        let steps = i64::from(self.unpolled.replace(0));
        let exhausted = self.steps_left.fetch_sub(steps, Relaxed) <= steps;
        if exhausted || self.deadline.is_some_and(|end| Instant::now() >= end) {
            self.unpolled.set(STEPS_PER_POLL);
            return Err(Timeout);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_stops_clones_and_cases() {
        let budget = Budget::unlimited();
        let (clone, case) = (budget.clone(), budget.for_case());
        assert_eq!(clone.poll(), Ok(()));
        budget.cancel();
        assert_eq!((clone.poll(), case.spend(1)), (Err(Timeout), Err(Timeout)));
    }

    #[test]
    fn steps_run_out_for_good() {
        let budget = Budget::of_steps(10_000);
        let taken = (0..20_000).take_while(|_| budget.spend(1).is_ok()).count();
        assert!((9_000..11_000).contains(&taken), "{taken}");
        assert_eq!(budget.spend(0), Err(Timeout));
    }

    #[test]
    fn a_case_runs_out_without_the_request() {
        let budget = Budget::unlimited().within(None, Some(Duration::ZERO));
        assert_eq!(budget.for_case().spend(1), Err(Timeout));
        assert_eq!(budget.poll(), Ok(()));
    }
}
