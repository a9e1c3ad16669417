//! What a program that is built on Givens relies on: the document's examples, codes and exports.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

/// What `/docs` fills in for "Try it out": each option's example or default, and each body's example.
#[test]
fn every_prefilled_example_succeeds() {
    let server = Server::start();
    let document: Value = yaml_serde::from_str(server.get("/openapi.yaml").text()).unwrap();
    let as_text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let paths = document["paths"].as_object().unwrap();
    for (path, item) in paths.iter().filter(|(_, item)| item.get("post").is_some()) {
        let filled = item["post"]["parameters"].as_array().unwrap().iter().filter_map(|option| {
            let value = option.get("example").or(option["schema"].get("default"))?;
            Some(format!("{}={}", as_text(&option["name"]), as_text(value)))
        });
        let address = format!("{path}?{}", filled.collect::<Vec<_>>().join("&"));
        let content = item["post"]["requestBody"]["content"].as_object().unwrap();
        assert!(content["text/plain"]["example"].is_string(), "{path}");
        for body in content.values().filter_map(|own| own.get("example")) {
            let reply = server.post(&address, as_text(body));
            let text = String::from_utf8_lossy(&reply.bytes);
            assert!(reply.status == 200 && !text.contains("\"error\""), "{address}: {text}");
        }
    }
}

#[test]
fn a_reply_names_its_profile_and_is_still_a_body() {
    let server = Server::start();
    let clash = server.json("/solve", with_cell(GOOD, 3, "9"));
    assert_eq!(
        (&clash["profile"], &clash["results"][0]["valid"]),
        (&json!("nikoli"), &json!(true))
    );
    assert_eq!(server.json("/validate?profile=book", clash.to_string())["profile"], "book");
    assert_eq!(server.json("/generate", "")["profile"], "publish");
    assert_eq!(server.json("/rate", GOOD).get("profile"), None);
    let misplaced = json!({"results": [GOOD], "profile": "sound"}).to_string();
    server.post("/validate", misplaced).assert_problem(400, &["profile"]);
}

#[test]
fn a_refusal_for_one_case_has_its_code() {
    let server = Server::start();
    for (path, body, code) in [
        ("/solve", &GOOD[1..], json!("unreadable")),
        ("/render?answers=true", EMPTY, json!("not_unique")),
        ("/convert?to=judge", "1..434...14.4..1", json!("unsupported")),
        ("/solve", "", Value::Null),
    ] {
        let refusal = server.post(path, body.to_owned()).json();
        assert_eq!((&refusal["status"], &refusal["code"]), (&json!(422), &code), "{path}");
    }
}

#[test]
fn a_mounted_secret_is_the_token() {
    let path = folder("mounted-secret").join("token");
    let variable = ("GIVENS_TOKEN_FILE", path.to_str().unwrap());
    fs::write(&path, "\u{feff}s3cret\r\n").unwrap();
    let server = Server::with(&[], &[variable]);
    server.post("/validate", GOOD).assert_problem(401, &[]);
    let sent = send(server.request("POST", "/validate").bearer_auth("s3cret").body(GOOD));
    assert_eq!(sent.text(), "SI\n");
    let asked = givens().envs([variable]).args(["generate", "--server", &server.url()]).output();
    assert!(asked.unwrap().status.success());

    let serve = || givens().envs([variable]).args(["serve", "--listen", "127.0.0.1:0"]).output();
    for (secret, cause) in [(Some("\n"), "empty"), (Some("a\nb"), "one line"), (None, "os error")] {
        secret.map_or_else(|| fs::remove_file(&path), |secret| fs::write(&path, secret)).unwrap();
        assert!(String::from_utf8(serve().unwrap().stderr).unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn the_help_states_the_bound_on_count() {
    let help = givens().args(["generate", "--help"]).output().unwrap().stdout;
    assert!(String::from_utf8(help).unwrap().contains("[from 1 to 10000]"));
}

#[test]
fn latex_is_refused_by_naming_the_character() {
    let server = Server::start();
    for (name, character) in [("stars", "'★' (U+2605)"), ("cyrillic", "'В' (U+0412)")] {
        let refusal = server.post("/convert?to=latex", input(&format!("latex-{name}.txt")));
        refusal.assert_problem(422, &["case 1", character, "pdflatex"]);
    }
    assert!(server.text("/convert?to=latex", format!("{GOOD} # Año — 1º")).contains("{Año — 1º}"));
}

#[test]
fn csv_for_a_spreadsheet_keeps_digits_text_and_reads_back() {
    let server = Server::start();
    let nearly = with_cell(SOLUTION, 7, ".");
    let book = json!([
        {"id": "007", "grid": nearly, "solution": SOLUTION},
        {"id": "=\"1\"&A1 ñ", "grid": GOOD, "solution": SOLUTION},
    ]);
    let plain = server.text("/convert?to=json", book.to_string());
    for route in ["/convert", "/solve"] {
        let csv = server.text(&format!("{route}?spreadsheet=true"), book.to_string());
        assert!(csv.starts_with('\u{feff}') && csv.contains("\"'=\"\"1"), "{csv}");
        for digits in ["007", &nearly, SOLUTION] {
            assert!(csv.contains(&format!("\"=\"\"{digits}\"\"\",")), "{csv}");
        }
        assert_eq!(server.text("/convert?to=json", csv), plain);
    }
}
