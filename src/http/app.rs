//! What all requests share.

use std::sync::Arc;

use tokio::sync::watch;

use super::capacity::Capacity;
use super::metrics::Metrics;
use super::settings::Settings;
use crate::compare::Catalogue;

/// Where the server is in its life.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Serving,
    /// It was told to stop, and finishes what it has.
    Draining,
    /// The time for that is up, so jobs report their remaining cases as timed out.
    Cancelling,
}

pub(super) struct App {
    pub(super) settings: Settings,
    /// The catalogue of `--catalogue`.
    pub(super) catalogue: Option<Catalogue>,
    pub(super) capacity: Capacity,
    pub(super) metrics: Metrics,
    pub(super) phase: watch::Sender<Phase>,
}

impl App {
    pub(super) fn new(settings: Settings, catalogue: Option<Catalogue>) -> Arc<Self> {
        Arc::new(Self {
            capacity: Capacity::new(&settings),
            metrics: Metrics::new(settings.threads()),
            phase: watch::Sender::new(Phase::Serving),
            settings,
            catalogue,
        })
    }

    pub(super) fn phase(&self) -> Phase {
        *self.phase.borrow()
    }
}
