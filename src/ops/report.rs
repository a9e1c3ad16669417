//! `validate` with `format=html` or `format=pdf`: the faults of a book, in a report or on its own pages.

use std::ops::ControlFlow;

use givens_core::budget::Budget;
use givens_core::message::in_words;
use givens_core::printed::Medium;
use givens_engine::check::Rules;
use givens_engine::compose::{RepairStatus, repair};
use givens_read::{InputFile, ReadError, set_aside_notes};

use super::gathered::Gathered;
use super::operation::{Operation, parse};
use super::validate;
use super::validate::Validate;
use crate::pipeline::{
    Batch, Chunk, OpenBatch, PreparedOperation, Rejection, ReplyHead, ReplyWriter, RequestFault,
    RunContext,
};
use crate::reply::Tally;
use crate::report;
use crate::report::{Coverage, Fault, MAX_FAULTS, Proposal, Report};
use crate::workers::Workers;

/// The operation, whose `format` has two more values than that of the others.
pub(super) const VALIDATE: Operation = Operation {
    options: || {
        let mut specs = (validate::OPERATION.options)();
        for spec in specs.iter_mut().filter(|spec| spec.name == "format") {
            spec.help = "The format of the reply. By default JSON for JSON input and text for any other, unless `Accept` asks otherwise. `html` is a report to sign or send. `pdf` is the PDF that was sent, with each fault as a comment.";
            ["html", "pdf"].into_iter().for_each(|name| spec.kind.add_choice(name));
        }
        specs
    },
    prepare: |pairs, voice| {
        let is_own = |(name, value): &(String, String)| {
            name == "format" && (value == "html" || value == "pdf")
        };
        let Some(format) = pairs.iter().position(is_own) else {
            return (validate::OPERATION.prepare)(pairs, voice);
        };
        // Any other `format` is then one too many.
        let mut options = pairs.to_vec();
        let is_pdf = std::mem::replace(&mut options[format].1, "json".into()) == "pdf";
        // A report is read without the page, so it has no placeholders.
        let batch = Batch::<Validate>::new(parse(&options)?, voice.language.into())?.for_book();
        options.retain(|(name, _)| !UNLISTED.contains(&name.as_str()));
        Ok(Box::new(ValidateReport { batch, options, is_pdf }))
    },
    ..validate::OPERATION
};

/// The options that change no verdict, or that a report shows in another way.
const UNLISTED: [&str; 9] = [
    "format",
    "lang",
    "profile",
    "accept",
    "details",
    "faults_only",
    "as_read",
    "grids",
    "spreadsheet",
];

/// The most edits of a proposed repair, and the work that goes into finding one: half a second.
const MAX_EDITS: u16 = 6;
const REPAIR_STEPS: i64 = 500_000;
/// The most faults that get a comment, and the most of those that get a repair.
const MAX_COMMENTS: usize = 20_000;
const MAX_COMMENTED_REPAIRS: usize = 20;

struct ValidateReport {
    batch: Batch<Validate>,
    options: Vec<(String, String)>,
    is_pdf: bool,
}

impl PreparedOperation for ValidateReport {
    fn is_slow(&self) -> bool {
        true
    }

    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        let is_pdf = |file: &&InputFile| givens_read::medium(&file.bytes) == Some(Medium::Pdf);
        let pdf = self.is_pdf.then(|| context.files.manuscript.iter().find(is_pdf));
        let pdf = pdf
            .map(|pdf| pdf.ok_or_else(|| Rejection::unusable(RequestFault::NoPdf)))
            .transpose()?;
        self.batch.open(context, |mut batch| {
            let (room, repairs) = if self.is_pdf {
                (MAX_COMMENTS, MAX_COMMENTED_REPAIRS)
            } else {
                (MAX_FAULTS, MAX_FAULTS)
            };
            let mut all = gather(&mut batch, context, room);
            propose_repairs(&mut all.faults, repairs, &batch, context);
            let (tally, wording) = (all.tally, &batch.operation.wording);
            let mut notes = [&batch.notes[..], &batch.manuscript.case_notes()].concat();
            let shown = notes.len();
            notes.extend(set_aside_notes(
                &batch.set_aside,
                batch.manuscript.file_names().are_several(),
            ));
            let notes = in_words(&notes, wording.voice);
            // Its time is not the client's `timeout`, which may have run out.
            let budget = &batch.reader.budget;
            let (media_type, extension, bytes) = match pdf {
                Some(pdf) if all.faults.is_empty() => {
                    ("application/pdf", Some("pdf"), pdf.bytes.to_vec())
                }
                Some(pdf) => {
                    let comments =
                        report::comments(&all.faults, pdf.name.as_deref(), wording.style());
                    let marked = givens_vision::annotate(&pdf.bytes, comments, budget);
                    ("application/pdf", Some("pdf"), marked.map_err(ReadError::from)?)
                }
                None => {
                    report::add_crops(
                        &mut all.faults,
                        &context.files.manuscript,
                        wording.style(),
                        budget,
                    );
                    (
                        report::MEDIA_TYPE,
                        None,
                        self.html(all, &notes[..shown], &batch, context).into_bytes(),
                    )
                }
            };
            writer.begin(ReplyHead { media_type, extension, notes, seed: None });
            _ = writer.write(bytes);
            Ok(tally)
        })
    }
}

impl ValidateReport {
    fn html(
        &self,
        all: Gathered,
        notes: &[String],
        batch: &OpenBatch<Validate>,
        context: &RunContext,
    ) -> String {
        let Gathered { faults, by_rule, sections, accepted, tally } = all;
        let coverage = Coverage {
            puzzles: sections.iter().map(|section| section.puzzles).sum(),
            tally,
            has_catalogue: context.loaded_catalogue.is_some()
                || !context.files.catalogue.is_empty(),
            has_original: !context.files.original.is_empty(),
        };
        let report = Report {
            files: context.files.iter().collect(),
            rules: &batch.operation.rules,
            options: &self.options,
            changes: &context.files.changes,
            sections,
            accepted,
            set_aside: &batch.set_aside,
            coverage,
            tally,
            by_rule: by_rule.into_values().collect(),
            notes,
            faults: &faults,
        };
        report::html(&report, batch.operation.wording.style())
    }
}

/// Checks every case, and describes up to `room` faults.
fn gather(batch: &mut OpenBatch<Validate>, context: &RunContext, room: usize) -> Gathered {
    let (operation, manuscript, mut all) = (batch.operation, batch.manuscript, Gathered::default());
    batch.schedule.use_threads(context.limits.threads);
    _ = batch.schedule.for_each_wave(&mut |wave, budget| {
        let left = room - all.faults.len();
        let gather = |chunk: Chunk, budget: &Budget| {
            Gathered::of(chunk, operation, manuscript.file_names(), left, budget)
        };
        wave.map(budget, gather).into_iter().for_each(|chunk| all.append(chunk, room));
        (context.progress)(all.tally.cases as usize, manuscript.len());
        ControlFlow::Continue(())
    });
    for extra in &batch.extras {
        let mut fault = Fault::new(all.tally.cases + 1, &extra.case, extra.file.as_deref());
        fault.is_of_book = extra.is_of_book;
        all.add_error(fault, &extra.error, operation, room);
    }
    all
}

/// Looks for a repair for each of the first so many `faults` that need one.
fn propose_repairs(
    faults: &mut [Fault],
    most: usize,
    batch: &OpenBatch<Validate>,
    context: &RunContext,
) {
    let mut wanting =
        Vec::from_iter(faults.iter_mut().filter(|fault| fault.needs_edits()).take(most));
    let workers = Workers::new(context.limits.threads.min(wanting.len() / 8));
    let proposals = workers.map_chunks(&wanting, 1, &batch.schedule.budget, |_, fault, budget| {
        budget.poll().map(|()| propose(fault[0], &batch.operation.rules))
    });
    for (fault, proposal) in wanting.iter_mut().zip(proposals) {
        (fault.was_searched, fault.proposal) = (proposal.is_ok(), proposal.ok().flatten());
    }
}

/// The edits that mend a fault, if edits to the clues or to a sum can.
fn propose(fault: &Fault, rules: &Rules) -> Option<Proposal> {
    let (grid, answer) = (fault.case.grid.as_ref().ok()?, fault.case.answer.as_deref());
    let repair = repair(grid, answer, rules, MAX_EDITS, &Budget::of_steps(REPAIR_STEPS)).ok()?;
    // No edit of the clues stands in for a mark that is known to be wrong.
    let fits = !fault.names_its_mark() || repair.edits.is_empty();
    (repair.status == RepairStatus::Repaired && fits).then_some(Proposal {
        is_guess: repair.guess,
        edits: repair.edits,
        sums: repair.sums,
        grid: repair.grid,
    })
}
