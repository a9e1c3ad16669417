//! `convert`: the same puzzles in another file format.

use std::collections::BTreeSet;

use givens_core::message::{Voice, in_words};
use givens_read::{CsvGuard, Format, ReadOptions, Writer};

use super::messages::OperationFault;
use super::operation::{About, Operation, PUZZLE, Takes, parse};
use super::rules::LanguageOptions;
use crate::options::{Options, options};
use crate::pipeline::{
    CaseTimeOptions, InputOptions, PreparedOperation, Rejection, ReplyHead, ReplyWriter,
    RunContext, TimeOptions,
};
use crate::reply::Tally;

pub(super) const OPERATION: Operation = Operation {
    about: About {
        name: "convert",
        summary: "Write the puzzles in another format",
        description: "Keeps labels, levels and answers where the format has a place for them, and a note says \
                      where it has none. It is refused if any case is unreadable, is cut by its page, or does \
                      not fit the format.",
        example: &[("to", "grid")],
        takes: Takes::Puzzles(PUZZLE),
        is_quick: true,
    },
    options: AllOptions::specs,
    prepare: |pairs, voice| {
        let (own, (input, (time, _))): AllOptions = parse(pairs)?;
        let is_for_spreadsheet = own.spreadsheet == Some(true);
        Ok(Box::new(Convert {
            voice,
            to: own.to.unwrap_or(if is_for_spreadsheet { Format::Csv } else { Format::Line }),
            guard: CsvGuard::of_option(own.spreadsheet),
            input: input.resolve::<AllOptions>()?,
            time,
        }))
    },
    parts: &[],
    answers_cases: false,
    #[cfg(feature = "openapi")]
    returns: super::returns::Returns::File(|| {
        use strum::VariantArray;
        Format::VARIANTS.iter().map(|format| format.media_type()).collect()
    }),
};

options! {
    struct ConvertOptions {
        /// The format to write. The default is `line`.
        to: Format,
        /// How CSV keeps a spreadsheet from rounding a long run of digits. By default an apostrophe
        /// stands before it. `true` writes `="…"` and a byte order mark, and `false` the bare digits.
        spreadsheet: bool,
    }
}

type AllOptions = (ConvertOptions, (InputOptions, (TimeOptions, LanguageOptions)));

struct Convert {
    voice: Voice,
    to: Format,
    guard: CsvGuard,
    input: ReadOptions,
    time: TimeOptions,
}

impl PreparedOperation for Convert {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        let budget = context.timed_budget(&self.time, &CaseTimeOptions::default());
        let manuscript = context.open_manuscript(&self.input, &context.quota(&self.time))?;
        let mut file =
            Writer::new(self.to, manuscript.len(), self.input.symbols.clone(), self.guard)
                .map_err(Rejection::unusable)?;
        let mut losses = BTreeSet::new();
        manuscript.try_for_each(|number, case| {
            budget.spend(1)?;
            let name = manuscript.file_names().of_case(number);
            losses.extend(file.losses(&case));
            file.check(&case, &budget)
                .map_err(|cause| Rejection::of_case(number, &case, name, cause))
        })?;

        let left_out = |loss| OperationFault::LeftOut { format: self.to, loss }.into();
        let losses = losses.into_iter().map(left_out).collect();
        writer.begin(ReplyHead {
            media_type: self.to.media_type(),
            extension: Some(self.to.extension()),
            seed: None,
            notes: in_words(
                &[
                    losses,
                    context.notes(&manuscript, &[]),
                    manuscript.set_aside_notes(),
                    manuscript.case_notes(),
                ]
                .concat(),
                self.voice,
            ),
        });
        let mut bytes = Vec::new();
        file.begin(&mut bytes);
        let flow = manuscript.for_each(&mut |_, case| {
            file.case(&case, &mut bytes);
            writer.write_if_full(&mut bytes)
        });
        if flow.is_continue() {
            file.end(&mut bytes);
            _ = writer.write(bytes);
        }
        Ok(Tally { cases: manuscript.len() as u32, ..Tally::default() })
    }
}
