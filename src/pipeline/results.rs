//! Results, written in the format of the reply.

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Grid;
use givens_core::message::{CaseNumber, Place, Voice, Words};
use givens_engine::check::Profile;
use givens_read::{CsvGuard, FileNames, ReadOptions};
use serde::Serialize;

use super::context::RunContext;
use super::shared_options::ReplyOptions;
use super::writer::{ReplyHead, ReplyWriter};
use crate::reply::{
    CaseHead, Encoder, Failure, GridForm, GridStyle, KeyedError, ReplyFormat, Tally, Text,
};

/// All that is settled about a reply before its first result.
pub(crate) struct ReplyStyle {
    pub(crate) encoder: Encoder,
    pub(crate) grids: GridStyle,
    /// That of errors and notes.
    pub(super) voice: Voice,
}

impl ReplyStyle {
    pub(crate) fn new(
        context: &RunContext,
        reply: &ReplyOptions,
        input: &ReadOptions,
        input_is_json: bool,
    ) -> Self {
        let usual = if input_is_json { ReplyFormat::Json } else { ReplyFormat::Text };
        let is_for_spreadsheet = reply.spreadsheet == Some(true);
        let format = reply.format.or(is_for_spreadsheet.then_some(ReplyFormat::Csv));
        let format = format.unwrap_or_else(|| context.preferred(usual, ReplyFormat::media_type));
        let form = reply.grids.filter(|_| format != ReplyFormat::Csv).unwrap_or(GridForm::String);
        Self {
            encoder: Encoder {
                format,
                columns: &[],
                has_verdicts: false,
                profile: None,
                guard: CsvGuard::of_option(reply.spreadsheet),
            },
            grids: GridStyle { form, symbols: input.symbols.clone() },
            voice: Voice::default(),
        }
    }

    /// This style, for an operation with these CSV columns, and with or without verdicts.
    pub(crate) fn with_fields(self, columns: &'static [&'static str], has_verdicts: bool) -> Self {
        Self { encoder: Encoder { columns, has_verdicts, ..self.encoder }, ..self }
    }

    pub(crate) fn under_profile(self, profile: Option<Profile>) -> Self {
        Self { encoder: Encoder { profile, ..self.encoder }, ..self }
    }

    pub(crate) fn in_voice(self, voice: Voice) -> Self {
        Self { voice, ..self }
    }

    pub(crate) fn is_text(&self) -> bool {
        self.encoder.format == ReplyFormat::Text
    }

    /// Begins the reply with `notes`, and gives the bytes that go before its first result.
    pub(crate) fn begin(
        &self,
        seed: Option<u64>,
        notes: &[String],
        writer: &mut dyn ReplyWriter,
    ) -> Vec<u8> {
        let media_type = self.encoder.format.media_type();
        writer.begin(ReplyHead { media_type, extension: None, seed, notes: notes.to_vec() });
        let mut opening = Vec::new();
        self.encoder.begin(seed, &mut opening);
        opening
    }
}

/// Results on their way out, and their counts.
pub(crate) struct ResultBuffer<'a> {
    style: &'a ReplyStyle,
    files: &'a FileNames<'a>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) tally: Tally,
}

impl<'a> ResultBuffer<'a> {
    pub(crate) fn new(style: &'a ReplyStyle, files: &'a FileNames<'a>) -> Self {
        Self { style, files, bytes: Vec::with_capacity(256), tally: Tally::default() }
    }

    /// Makes room for `count` more results like the first, so that they are not moved as they grow.
    pub(super) fn expect_alike(&mut self, count: usize) {
        self.bytes.reserve((count * self.bytes.len() * 5 / 4).min(1 << 20));
    }

    pub(super) fn into_parts(self) -> (Tally, Vec<u8>) {
        (self.tally, self.bytes)
    }

    #[inline]
    pub(crate) fn text(&mut self) -> Text<'_> {
        Text { out: &mut self.bytes, style: &self.style.grids, is_located: false }
    }

    /// Starts a line as compilers do, with `file:line: `.
    pub(super) fn located_text(&mut self, number: u32, case: &Case) -> Text<'_> {
        let file = self.files.of_case(number).unwrap_or("-");
        let mut text = self.text();
        text.quote(file);
        let place = Place { sheet: None, ..case.place(None) };
        match (case.line.filter(|_| !place.is_in_document()), place.in_words(Voice::default())) {
            (Some(line), _) => text.say(":").value(line).say(": "),
            (None, place) if place.is_empty() => text.say(": case ").value(number).say(": "),
            (None, place) => text.say(": ").quote(&place).say(": "),
        };
        if let Some(sheet) = &case.details().sheet {
            text.say("sheet ").quote(sheet).say(": ");
        }
        Text { is_located: true, ..text }
    }

    /// Ends a line with ` (case 9)`, and the name of its file if there are several.
    #[cold]
    pub(super) fn name_case(&mut self, number: u32) {
        let file = self.files.of_case(number).filter(|_| self.files.are_several());
        let case = CaseNumber(number as usize).in_words(self.style.voice);
        let mut text = self.text();
        text.say(" (").say(&case);
        file.inspect(|file| _ = text.say(", ").quote(file));
        text.say(")");
    }

    /// Writes the result of a case in any format but text.
    pub(crate) fn record(
        &mut self,
        number: u32,
        case: &Case,
        grid: Option<&Grid>,
        fields: impl Serialize,
    ) {
        let file = self.files.of_case(number).filter(|_| self.files.are_several());
        let grid = grid.map(|grid| self.style.grids.show(grid));
        let head = CaseHead::new(number, file, case, grid, self.style.voice);
        self.style.encoder.result(&head, fields, &mut self.bytes);
    }

    /// [`Self::error`] in a text reply that has the ids, and the places if it `locates` faults. The
    /// caller ends the line.
    pub(super) fn detailed_error(
        &mut self,
        number: u32,
        case: &Case,
        error: &CaseError,
        locates: bool,
    ) {
        let (mut cause, voice) = (error.cause.clone(), self.style.voice);
        if locates {
            self.located_text(number, case);
            cause = cause.after(&case.place(None));
        }
        self.tally.errors += 1;
        let mut text = self.text();
        text.say("ERROR ");
        case.id.iter().for_each(|id| _ = text.quote(id).say(": "));
        text.quote(&cause.in_words(voice));
    }

    /// Writes and counts a case that got no answer.
    pub(crate) fn error(&mut self, number: u32, case: &Case, error: &CaseError) {
        let voice = self.style.voice;
        self.tally.errors += 1;
        if self.style.is_text() {
            self.text().say("ERROR ").quote(&error.in_voice(voice).message).say("\n");
        } else {
            let error = KeyedError::new(case, error, voice);
            self.record(number, case, case.grid.as_ref().ok(), Failure { error });
        }
    }
}
