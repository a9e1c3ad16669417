//! What users stored with a release opens, whole. `tests/stored/README.md` tells where the files are from.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

const KEPT: [&str; 7] = ["id", "level", "grid", "box", "regions", "constraints", "ruleset"];

fn opens_whole(version: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(version);
    let mut expected = BTreeMap::<String, Vec<Value>>::new();
    for line in fs::read_to_string(folder.join("expected.ndjson")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        expected.entry(case["file"].as_str().unwrap().into()).or_default().push(case);
    }
    let server = Server::start();
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if ["expected.ndjson", "page.json"].contains(&&*name) {
            continue;
        }
        let reply = server.json("/validate?as_read=true", fs::read(folder.join(&name)).unwrap());
        let case = |result: &Value| {
            let mut case = json!({"file": name});
            let others =
                [("answer", &result["as_read"]["answer"]), ("error", &result["error"]["code"])];
            for (field, value) in
                KEPT.map(|field| (field, &result[field])).into_iter().chain(others)
            {
                if !value.is_null() {
                    case[field] = value.clone();
                }
            }
            case
        };
        let found: Vec<_> = reply["results"].as_array().unwrap().iter().map(case).collect();
        assert_eq!(Some(found), expected.remove(&name));
    }
    assert_eq!(expected, BTreeMap::new());
}

#[test]
fn files_of_version_1() {
    opens_whole("1");
}

#[test]
fn files_of_version_2() {
    opens_whole("2");
}
