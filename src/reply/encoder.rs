//! The formats of a reply, and the frame that each puts round its results.

use std::io::Write;

use givens_core::aside::SetAside;
use givens_engine::check::Profile;
use givens_read::CsvGuard;
use serde::Serialize;

use super::case_head::CaseHead;
use super::csv;
use super::json::json;
use super::tally::{Summary, Tally};

/// How results are written. Of those that a wildcard in `Accept` allows, the first is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ReplyFormat {
    Json,
    Ndjson,
    Text,
    Csv,
}

impl ReplyFormat {
    pub(crate) const fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Ndjson => "application/x-ndjson",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Text => "text/plain; charset=utf-8",
        }
    }
}

/// The frame around results, and the form of each.
#[derive(Clone, Copy)]
pub(crate) struct Encoder {
    pub(crate) format: ReplyFormat,
    /// The operation's own fields, for the header of a CSV reply.
    pub(crate) columns: &'static [&'static str],
    pub(crate) has_verdicts: bool,
    /// The profile that the operation applies, if it has rules.
    pub(crate) profile: Option<Profile>,
    pub(crate) guard: CsvGuard,
}

impl Encoder {
    pub(crate) fn begin(self, seed: Option<u64>, out: &mut Vec<u8>) {
        match (self.format, seed) {
            (ReplyFormat::Json, Some(seed)) => _ = write!(out, r#"{{"seed":{seed},"results":["#),
            (ReplyFormat::Json, None) => out.extend_from_slice(br#"{"results":["#),
            (ReplyFormat::Csv, _) => csv::header(self.columns, self.guard, out),
            (ReplyFormat::Ndjson | ReplyFormat::Text, _) => {}
        }
    }

    /// Writes one result in any format but text, which each operation words for itself.
    pub(crate) fn result(self, head: &CaseHead, fields: impl Serialize, out: &mut Vec<u8>) {
        #[derive(Serialize)]
        struct Record<'a, F> {
            #[serde(flatten)]
            head: &'a CaseHead<'a>,
            #[serde(flatten)]
            fields: F,
        }
        let record = Record { head, fields };
        match self.format {
            ReplyFormat::Csv => csv::row(self.columns, &record, self.guard, out),
            ReplyFormat::Json => {
                out.extend_from_slice(if head.case == 1 { b"\n" } else { b",\n" });
                json(&record, out);
            }
            ReplyFormat::Ndjson | ReplyFormat::Text => {
                json(&record, out);
                out.push(b'\n');
            }
        }
    }

    /// Takes the comma off results that turn out to be the first of a list.
    pub(crate) fn make_first(self, results: &mut Vec<u8>) {
        if self.format == ReplyFormat::Json && results.starts_with(b",") {
            results.remove(0);
        }
    }

    pub(crate) fn end(
        self,
        tally: Tally,
        notes: &[String],
        set_aside: &[SetAside],
        out: &mut Vec<u8>,
    ) {
        let Tally { cases, valid, errors, answers, levels, .. } = tally;
        if self.format == ReplyFormat::Json {
            let of_verdicts = |count| self.has_verdicts.then_some(count);
            let (valid, invalid) = (of_verdicts(valid), of_verdicts(cases - valid - errors));
            let (answers, levels) = (of_verdicts(answers), of_verdicts(levels));
            out.extend_from_slice(b"\n],\"summary\":");
            json(&Summary { cases, valid, invalid, errors, answers, levels }, out);
            if let Some(profile) = self.profile {
                _ = write!(out, r#","profile":"{profile}""#);
            }
            if !set_aside.is_empty() {
                out.extend_from_slice(b",\"set_aside\":");
                json(&set_aside, out);
            }
            if !notes.is_empty() {
                out.extend_from_slice(b",\"notes\":");
                json(&notes, out);
            }
            out.extend_from_slice(b"}\n");
        }
    }
}
