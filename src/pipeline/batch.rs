//! A [`CaseOperation`] run over every case of a request.

use givens_core::aside::SetAside;

use givens_core::budget::Budget;
use givens_core::message::{Message, Voice, in_words};
use givens_engine::check::Rules;
use givens_read::{Manuscript, ReadOptions, set_aside_notes};

use super::case_operation::CaseOperation;
use super::chunk::Chunk;
use super::context::{PreparedOperation, RunContext};
use super::extra::Extra;
use super::outbox::Outbox;
use super::rejection::Rejection;
use super::results::ReplyStyle;
use super::schedule::{Schedule, Wave};
use super::shared_options::{CaseTimeOptions, InputOptions, ReplyOptions, TimeOptions};
use super::worker::{ChunkWorker, Written};
use super::writer::ReplyWriter;
use crate::compare::{CrossCheck, PartReader};
use crate::reply::{ReplyFormat, Tally};

/// A [`CaseOperation`] with its options.
pub(crate) struct Batch<O> {
    pub(crate) operation: O,
    input: ReadOptions,
    reply: ReplyOptions,
    time: (TimeOptions, CaseTimeOptions),
    voice: Voice,
}

/// The options of a [`Batch`]: its operation's, then those that all share.
pub(crate) type BatchOptions<O> =
    (<O as CaseOperation>::Options, (InputOptions, (ReplyOptions, (TimeOptions, CaseTimeOptions))));

impl<O: CaseOperation> Batch<O> {
    pub(crate) fn new(
        (own, (input, (reply, time))): BatchOptions<O>,
        voice: Voice,
    ) -> Result<Self, Rejection> {
        let mut input = input.resolve::<BatchOptions<O>>()?;
        let operation = O::new(own, &mut input, voice)?;
        input.is_book = operation.rules().is_some_and(Rules::is_for_book);
        Ok(Self { operation, input, reply, time, voice })
    }

    /// This batch, for files that are a book whatever their format.
    pub(crate) fn for_book(mut self) -> Self {
        if let Some(operation) = self.operation.for_typeset_book() {
            (self.operation, self.input.is_book) = (operation, true);
        }
        self
    }

    /// Makes the first pass over the files, which finds whatever refuses them, and then does `work`.
    pub(crate) fn open(
        &self,
        context: &RunContext,
        work: impl FnOnce(OpenBatch<O>) -> Result<Tally, Rejection>,
    ) -> Result<Tally, Rejection> {
        let budget = context.timed_budget(&self.time.0, &self.time.1);
        let quota = context.quota(&self.time.0);
        let reader = &context.part_reader(&self.input, &quota);
        let manuscript = &context.open_manuscript(&self.input, &quota)?;
        let for_book = manuscript.is_typeset().then(|| self.operation.for_typeset_book()).flatten();
        let operation = for_book.as_ref().unwrap_or(&self.operation);
        let cross_check = match operation.rules() {
            Some(rules) => {
                let others = (context.files, context.loaded_catalogue);
                CrossCheck::for_rules(rules, manuscript, others, O::PARTS, reader, &budget)?
            }
            None if O::NEEDS_CANONICAL_FORM => {
                Some(CrossCheck::by_form(manuscript, context.files, reader)?)
            }
            None => None,
        };
        let mut notes = context.notes(manuscript, O::PARTS);
        notes.extend(cross_check.iter().flat_map(CrossCheck::notes));
        let mut set_aside = manuscript.set_aside();
        set_aside.retain(|aside| cross_check.as_ref().is_none_or(|own| !own.has_checked(aside)));
        let is_signed_off = O::HAS_VERDICTS && operation.rules().is_some_and(Rules::is_for_book);
        let misstatements = if is_signed_off { manuscript.misstatements() } else { Vec::new() };
        let dropped = cross_check.iter().flat_map(CrossCheck::dropped).map(Extra::dropped);
        let misstated = misstatements.iter().map(|own| Extra::misstated(own, self.input.as_read));
        let extras = dropped.chain(misstated).collect();
        let pace = (O::CHUNK, operation.solution_limit());
        let schedule =
            Schedule::new(manuscript, cross_check, pace, budget.shared_by(manuscript.len()));
        work(OpenBatch {
            batch: self,
            context,
            operation,
            manuscript,
            reader,
            schedule,
            notes,
            set_aside,
            extras,
        })
    }
}

impl<O: CaseOperation> PreparedOperation for Batch<O> {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        self.open(context, |batch| Ok(batch.reply(writer, None)))
    }
}

/// A batch whose files can no longer be refused, and whose cases have not run yet.
pub(crate) struct OpenBatch<'a, O> {
    batch: &'a Batch<O>,
    context: &'a RunContext<'a>,
    /// The operation as it applies to these files.
    pub(crate) operation: &'a O,
    pub(crate) manuscript: &'a Manuscript<'a>,
    pub(crate) reader: &'a PartReader<'a>,
    pub(crate) schedule: Schedule<'a>,
    /// The notes on the files as a whole.
    pub(crate) notes: Vec<Message>,
    pub(crate) set_aside: Vec<SetAside>,
    pub(crate) extras: Vec<Extra>,
}

/// Gives the results of a whole wave, for an operation whose results depend on each other.
type AnswerWave<'f, O> = &'f mut dyn FnMut(&ChunkWorker<O>, &Wave, &Budget) -> Written;

impl<O: CaseOperation> OpenBatch<'_, O> {
    /// Writes a result for each case, unless the client leaves first.
    pub(crate) fn reply(
        self,
        writer: &mut dyn ReplyWriter,
        mut answer_wave: Option<AnswerWave<O>>,
    ) -> Tally {
        let Self {
            batch,
            context,
            operation,
            manuscript,
            mut schedule,
            mut notes,
            set_aside,
            extras,
            ..
        } = self;
        let style = ReplyStyle::new(context, &batch.reply, &batch.input, manuscript.is_json())
            .with_fields(O::COLUMNS, O::HAS_VERDICTS)
            .under_profile(operation.rules().map(|rules| rules.profile))
            .in_voice(batch.voice);
        // Only JSON has a place for the list.
        if style.encoder.format != ReplyFormat::Json {
            notes.extend(set_aside_notes(&set_aside, manuscript.file_names().are_several()));
        }
        // A line of text has no place for the notes on its case.
        if style.is_text() {
            notes.extend(manuscript.case_notes());
        }
        let notes = in_words(&notes, batch.voice);
        let opening = style.begin(None, &notes, writer);
        let mut outbox = Outbox::new(&style.encoder, opening, writer);

        let worker = ChunkWorker::new(operation, &style, manuscript, context);
        outbox.waits_until_full = worker.is_trivial();
        schedule.use_threads(if worker.is_trivial() { 1 } else { context.limits.threads });
        let run = |chunk: Chunk, budget: &Budget| worker.run_chunk(chunk, budget);
        let mut flow = match &mut answer_wave {
            None => schedule.send_chunks(&run, &mut outbox),
            Some(answer) => schedule.for_each_wave(&mut |wave, budget| {
                outbox.send(answer(&worker, wave, budget), budget)
            }),
        };

        outbox.waits_until_full = true;
        if flow.is_continue() {
            flow = extras.iter().try_for_each(|extra| {
                outbox.send(
                    worker.write_extra(outbox.tally.cases + 1, extra),
                    &mut Budget::unlimited(),
                )
            });
        }
        if flow.is_continue() {
            outbox.close(&notes, &set_aside);
        }
        let is_unfinished = (outbox.tally.cases as usize) < manuscript.len() + extras.len();
        Tally { is_unfinished, ..outbox.tally }
    }
}
