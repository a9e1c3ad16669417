//! A [`CaseOperation`] run over every case of a request.

use super::case_operation::{CaseOperation, Observer};
use super::chunk::ChunkWorker;
use super::context::{PreparedOperation, RunContext};
use super::outbox::Outbox;
use super::rejection::Rejection;
use super::results::ReplyStyle;
use super::schedule::Schedule;
use super::shared_options::{CaseTimeOptions, InputOptions, ReplyOptions, TimeOptions};
use super::writer::ReplyWriter;
use crate::book::{CrossCheck, MendScreen};

use crate::format::ReadOptions;
use crate::reply::{ReplyFormat, Tally};

/// A [`CaseOperation`] with its options.
pub(crate) struct Batch<O> {
    pub(crate) operation: O,
    input: ReadOptions,
    reply: ReplyOptions,
    pub(crate) time: (TimeOptions, CaseTimeOptions),
}

/// The options of a [`Batch`]: its operation's, then those that all share.
pub(crate) type BatchOptions<O> =
    (<O as CaseOperation>::Options, (InputOptions, (ReplyOptions, (TimeOptions, CaseTimeOptions))));

impl<O: CaseOperation> Batch<O> {
    pub(crate) fn new((own, (input, (reply, time))): BatchOptions<O>) -> Result<Self, Rejection> {
        let mut input = input.resolve::<BatchOptions<O>>()?;
        input.reads_progress = O::READS_PROGRESS;
        input.drops_lost_answers = O::RESTORES_ANSWERS;
        Ok(Self { operation: O::new(own, &input)?, input, reply, time })
    }

    /// Runs the batch. If there is an `observer`, it gets the results in place of `writer`.
    pub(crate) fn run_with(
        &self,
        context: &RunContext,
        observer: Option<Observer<O>>,
        writer: &mut dyn ReplyWriter,
    ) -> Result<Tally, Rejection> {
        let budget = context.timed_budget(&self.time.0, &self.time.1);
        let quota = context.quota(&self.time.0);
        let reader = context.part_reader(&self.input, &quota);
        let manuscript = context.open_manuscript(&self.input, &quota)?;
        let for_book = manuscript.is_typeset().then(|| self.operation.for_typeset_book()).flatten();
        let operation = for_book.as_ref().unwrap_or(&self.operation);
        let cross_check = match operation.rules() {
            Some(rules) => {
                let others = (context.files, context.loaded_catalogue);
                CrossCheck::for_rules(rules, &manuscript, others, O::PARTS, &reader, &budget)?
            }
            None if O::NEEDS_CANONICAL_FORM => {
                Some(CrossCheck::by_form(&manuscript, context.files, &reader)?)
            }
            None => None,
        };
        let screens_mends = O::MENDS && cross_check.is_some();
        let screen = screens_mends.then(|| MendScreen::new(&manuscript, &reader)).transpose()?;

        let style = ReplyStyle::new(context, &self.reply, &self.input, manuscript.is_json())
            .with_fields(O::COLUMNS, O::HAS_VERDICTS)
            .under_profile(operation.rules().map(|rules| rules.profile))
            .in_language(operation.language());
        let mut notes = context.notes(&manuscript, O::PARTS);
        notes.extend(cross_check.iter().flat_map(CrossCheck::notes));

        if style.encoder.format == ReplyFormat::Text {
            notes.extend(manuscript.case_notes());
        }
        let opening = style.begin(None, &mut notes, writer);

        let total = manuscript.len();
        let worker =
            ChunkWorker::new(operation, &style, manuscript.file_names(), context, total, observer);
        let (threads, budget) = (context.limits.threads, budget.shared_by(total));
        let outbox = Outbox::new(&style.encoder, opening, writer);
        let mut schedule = Schedule::new(worker, (cross_check, screen), threads, budget, outbox);
        Ok(schedule.run(&manuscript, &notes))
    }
}

impl<O: CaseOperation> PreparedOperation for Batch<O> {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        self.run_with(context, None, writer)
    }
}
