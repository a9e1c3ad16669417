//! PDFs and pictures, read by the real binary and so by its child processes.

mod bad_files;
mod flipped_bytes;
mod marks;
mod marks_back;
pub(crate) mod pdf;
mod pictures;
mod prints;
mod read_back;
mod samples;
mod svg;
mod time;
mod titles;
mod vector;

use serde_json::Value;

use crate::support::*;

/// Each case of a file as its grid, or else as the message of its error.
fn readings(server: &Server, query: &str, file: impl Into<Vec<u8>>) -> Vec<String> {
    let reading = |result: &Value| {
        result["error"]["message"].as_str().or(result["grid"].as_str()).unwrap().to_owned()
    };
    let reply = server.json(&format!("/validate?{query}"), file.into());
    reply["results"].as_array().unwrap().iter().map(reading).collect()
}

/// One field of every result.
fn column(reply: &Value, field: &str) -> Value {
    reply["results"].as_array().unwrap().iter().map(|result| result[field].clone()).collect()
}
