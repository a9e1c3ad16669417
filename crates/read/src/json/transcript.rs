//! Another notation written out as JSON, so that one reader finds the cases of all.
//!
//! Each value is put on the line that it has in the original, so that cases keep their lines.

use std::ops::Range;

use crate::ReadErrorKind::TooLarge;
use crate::messages::FileFault;
use crate::{Halt, Pass};

/// What a transcript may take beyond twice the size of its original.
const SLACK_BYTES: usize = 4 << 20;

/// Memory is accounted for in steps of this size.
const STEP_BYTES: usize = 1 << 16;

pub(crate) struct Transcript {
    json: String,
    line: usize,
    /// The name of the original's notation, for messages.
    notation: &'static str,
    limit: usize,
    accounted: usize,
}

impl Transcript {
    pub(crate) fn new(notation: &'static str, original: &str) -> Self {
        let limit = 2 * original.len() + SLACK_BYTES;
        Self { json: String::new(), line: 1, notation, limit, accounted: 0 }
    }

    pub(crate) fn json(&self) -> &str {
        &self.json
    }

    pub(crate) fn len(&self) -> usize {
        self.json.len()
    }

    pub(crate) fn move_to_line(&mut self, line: usize) {
        self.json.extend(std::iter::repeat_n('\n', line.saturating_sub(self.line)));
        self.line = self.line.max(line);
    }

    /// Accounts for what has been written, and for `ahead` more bytes.
    pub(crate) fn reserve(&mut self, ahead: usize, pass: &Pass) -> Result<(), Halt> {
        let size = self.json.len() + ahead;
        if size > self.limit {
            let Self { notation, limit, line, .. } = *self;
            let message = FileFault::ExpandsTooFar { notation, limit };
            return Err(Halt::refuse_at(TooLarge, line as u32, message));
        }
        let due = size.saturating_sub(self.accounted);
        if due >= STEP_BYTES {
            pass.keep(due)?;
            self.accounted = size;
        }
        Ok(pass.spend(ahead)?)
    }

    /// Writes punctuation, a number or a keyword.
    pub(crate) fn push(&mut self, json: &str) {
        self.json.push_str(json);
    }

    pub(crate) fn push_string(&mut self, text: &str) {
        self.json.push_str(&serde_json::Value::from(text).to_string());
    }

    /// Writes again what stands at `range`, on one line.
    pub(crate) fn repeat(&mut self, range: Range<usize>) {
        let copy = self.json[range].replace('\n', "");
        self.json.push_str(&copy);
    }

    /// Replaces what stands at `range`, which holds no line end.
    pub(crate) fn replace(&mut self, range: Range<usize>, json: &str) {
        self.json.replace_range(range, json);
    }
}
