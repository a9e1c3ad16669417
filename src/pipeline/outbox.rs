//! The results of a batch on their way to the reply, in pieces that are worth sending.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use givens_core::aside::SetAside;
use givens_core::budget::Budget;

use super::writer::ReplyWriter;
use crate::reply::{Encoder, Tally};

/// Results that come faster than this wait for more.
const MAX_RESULT_WAIT: Duration = Duration::from_millis(10);

pub(super) struct Outbox<'a> {
    encoder: &'a Encoder,
    writer: &'a mut dyn ReplyWriter,
    /// The cases so far that have a result.
    pub(super) tally: Tally,
    /// Whether results come so fast that they can always wait for a full piece.
    pub(super) waits_until_full: bool,
    /// Whether any result has been written.
    has_results: bool,
    unsent: Vec<u8>,
    /// When all results so far were last sent, however few.
    flushed_at: Option<Instant>,
}

impl<'a> Outbox<'a> {
    /// For a reply that starts with `opening`.
    pub(super) fn new(
        encoder: &'a Encoder,
        opening: Vec<u8>,
        writer: &'a mut dyn ReplyWriter,
    ) -> Self {
        Self {
            encoder,
            writer,
            tally: Tally::default(),
            waits_until_full: false,
            has_results: false,
            unsent: opening,
            flushed_at: None,
        }
    }

    /// Takes the next results. Time spent waiting for the client is given back to `budget`.
    pub(super) fn send(
        &mut self,
        (tally, mut bytes): (Tally, Vec<u8>),
        budget: &mut Budget,
    ) -> ControlFlow<()> {
        self.tally += tally;
        if !self.has_results && !bytes.is_empty() {
            self.has_results = true;
            self.encoder.make_first(&mut bytes);
        }
        if self.unsent.is_empty() {
            self.unsent = bytes;
        } else {
            self.unsent.append(&mut bytes);
        }
        let blocked_before = self.writer.time_blocked();
        let flow = self.write_if_due();
        budget.postpone(self.writer.time_blocked() - blocked_before);
        flow
    }

    /// Each piece wakes the runtime and the client, which costs as much as many easy puzzles.
    fn write_if_due(&mut self) -> ControlFlow<()> {
        if self.waits_until_full || self.flushed_at.is_some_and(|at| at.elapsed() < MAX_RESULT_WAIT)
        {
            return self.writer.write_if_full(&mut self.unsent);
        }
        self.flushed_at = Some(Instant::now());
        self.writer.write(std::mem::take(&mut self.unsent))
    }

    /// Ends the reply, and sends what is left of it.
    pub(super) fn close(&mut self, notes: &[String], set_aside: &[SetAside]) {
        self.encoder.end(self.tally, notes, set_aside, &mut self.unsent);
        _ = self.writer.write(std::mem::take(&mut self.unsent));
    }
}
