//! Writing JSON. With serde_json, `/solve` would take a fifth longer.

use serde::Serialize;

/// Appends `value` as JSON.
pub(crate) fn json(value: &impl Serialize, out: &mut Vec<u8>) {
    sonic_rs::to_writer(out, value).expect("our keys are strings, and a Vec takes any write");
}
