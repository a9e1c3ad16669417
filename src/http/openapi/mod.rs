//! Writes `openapi.yaml` from the operations' own options and result types. It is test code: the
//! binary serves the committed file.
//!
//! Its examples are real replies: each operation is run on its sample.

mod components;
mod headers;
mod requests;

use givens_core::budget::Budget;

use givens_engine::check::Profile;
use givens_read::ReadLimits;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use self::components::{Components, SchemaFn, merge, reference};
use self::requests::{body, parameter, request_schemas};
use super::problem::{Problem, ProblemDocument};
use crate::compare::RequestFiles;
use crate::ops::{OPERATIONS, Operation, Returns, Takes, schema};
use crate::options::language;
use crate::pipeline::{BufferedReply, Limits, RunContext};
use crate::reply::{BareVerdict, CaseHead, KeyedError, ReplyFormat, Summary};

const DESCRIPTION: &str = "Checks sudoku puzzles before they are published.\n\n\
    The body of an operation is data, and the query string holds its options. The format of a body is told \
    from its bytes, whatever `Content-Type` says, and gzip and multipart uploads work. A JSON body gets JSON \
    and any other gets text, unless `Accept` or `format` asks otherwise.\n\n\
    A case that gets no answer has an `error` in place of the operation's fields. The other cases are still \
    answered, and the status is 200.";

const REFUSALS: [(&str, &str); 7] = [
    ("400", "An option, or the syntax of the body, is wrong."),
    ("401", "The server wants a bearer token."),
    ("408", "The body did not arrive in time."),
    ("413", "The body, or its number of cases, is past the limit."),
    ("415", "The `Content-Encoding` is not gzip."),
    ("422", "The input cannot be used: no case is readable, say, or a judge count is wrong."),
    ("503", "The server is at capacity. `Retry-After` says when to try again."),
];

/// The document, as YAML.
fn yaml() -> String {
    quote_booleans(&yaml_serde::to_string(&document()).expect("JSON is YAML"))
}

fn document() -> Value {
    let mut components = Components::default();
    let mut paths: Map<String, Value> = OPERATIONS
        .iter()
        .map(|operation| {
            (
                format!("/{}", operation.about.name),
                json!({"post": path(operation, &mut components)}),
            )
        })
        .collect();
    paths.extend(probes());
    components.add("Problem", schema::<ProblemDocument>);
    components.add("Summary", schema::<Summary>);
    components.add("SetAside", schema::<givens_core::aside::SetAside>);
    let mut bare = components.object(schema::<CaseHead>);
    merge(&mut bare, components.object(schema::<BareVerdict>));
    bare["description"] =
        "Words that the book does not bear out, or a case whose error was accepted.".into();
    bare["additionalProperties"] = false.into();
    components.0.insert("BareVerdict".into(), bare);
    components.add("CaseError", schema::<KeyedError>);
    let mut failed = components.object(schema::<CaseHead>);
    merge(
        &mut failed,
        json!({"required": ["error"], "properties": {"error": reference("CaseError")}}),
    );
    failed["description"] = "A case that got no answer.".into();
    components.0.insert("FailedCase".into(), failed);
    components.0.extend(request_schemas());

    let refusal = |&(status, description): &(&str, &str)| {
        let advice = match status {
            "401" => Some("WWW-Authenticate"),
            "503" => Some("Retry-After"),
            _ => None,
        };
        let content = json!({Problem::MEDIA_TYPE: {"schema": reference("Problem")}});
        let headers = headers::of_reply(advice);
        (
            format!("Status{status}"),
            json!({"description": description, "headers": headers, "content": content}),
        )
    };
    let responses: Map<_, _> = REFUSALS.iter().map(refusal).collect();
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Givens",
            "version": env!("CARGO_PKG_VERSION"),
            "description": DESCRIPTION,
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
        },
        "paths": paths,
        "components": {
            "schemas": components.0,
            "responses": responses,
            "headers": headers::definitions(),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "Needed only if the server has a token."}},
        },
    })
}

/// Readers of YAML 1.1, PyYAML among them, take a bare `NO` and its like for a boolean.
fn quote_booleans(yaml: &str) -> String {
    let is_boolean =
        |word: &str| ["yes", "no", "on", "off"].iter().any(|b| word.eq_ignore_ascii_case(b));
    // The indent of the key whose block of text is open. Quotes in there would be text too.
    let mut block = None;
    let quote = |line: &str| {
        let indent = line.len() - line.trim_start().len();
        block = block.filter(|&outer| indent > outer || line.is_empty());
        match line
            .rsplit_once(' ')
            .filter(|(start, _)| block.is_none() && start.ends_with(['-', ':']))
        {
            Some((start, word)) if is_boolean(word) => return format!("{start} '{word}'\n"),
            Some((_, word)) if word.starts_with('|') => block = Some(indent),
            _ => {}
        }
        format!("{line}\n")
    };
    yaml.lines().map(quote).collect()
}

fn path(operation: &Operation, components: &mut Components) -> Value {
    let about = &operation.about;
    let (description, mut content, own_header) = match operation.returns {
        Returns::Results(fields) => (
            "The results. Text, CSV and NDJSON write out what the schema describes, with a line for each case.",
            results(operation, fields, components),
            (about.name == "generate").then_some("Givens-Seed"),
        ),
        Returns::File(media_types) => (
            "The file. Its `Content-Type` is that of its format, and any of them can be read as bytes.",
            // Generated clients read the first type that they know, and know no picture.
            ["application/octet-stream"].into_iter().chain(media_types()).map(file).collect(),
            Some("Content-Disposition"),
        ),
    };
    if about.name == "validate" {
        content["text/html"] = content["text/csv"].clone();
        content["application/pdf"] = json!({"schema": content["text/csv"]["schema"]});
    }
    let headers = headers::of_reply(own_header.into_iter().chain(["Givens-Note"]));
    let mut responses =
        json!({"200": {"description": description, "headers": headers, "content": content}});
    for (status, _) in REFUSALS {
        responses[status] = json!({"$ref": format!("#/components/responses/Status{status}")});
    }
    let options = (operation.options)().into_iter().map(|spec| parameter(operation, spec));
    json!({
        "operationId": about.name,
        "tags": ["operations"],
        "summary": about.summary,
        "description": about.description,
        "security": [{}, {"token": []}],
        "parameters": options.chain(headers::of_request()).collect::<Value>(),
        "requestBody": body(operation),
        "responses": responses,
    })
}

fn file(media_type: &str) -> (&str, Value) {
    let essence = media_type.split(';').next().unwrap_or_default();
    let schema = if essence == "application/json" {
        json!({"type": "object"})
    } else {
        json!({"type": "string", "format": "binary"})
    };
    (essence, json!({"schema": schema}))
}

fn results(operation: &Operation, fields: SchemaFn, components: &mut Components) -> Value {
    let name = operation.about.name[..1].to_uppercase() + &operation.about.name[1..];
    let mut result = components.object(schema::<CaseHead>);
    merge(&mut result, components.object(fields));
    result["description"] = "A case and its answer.".into();
    components.0.insert(format!("{name}Result"), result);

    let mut kinds = vec![reference(&format!("{name}Result")), reference("FailedCase")];
    let gives_verdicts = operation.has_option("accept");
    kinds.extend(gives_verdicts.then(|| reference("BareVerdict")));
    let either = json!({"oneOf": kinds});
    let notes = json!({"type": "array", "items": {"type": "string"}, "description": "What was assumed. Notes change no verdict."});
    let set_aside = json!({"type": "array", "items": reference("SetAside"), "description": "What could be taken for a puzzle, and is known to be none of the book."});
    let mut reply = json!({
        "type": "object",
        "required": ["results", "summary"],
        "properties": {"results": {"type": "array", "items": either}, "summary": reference("Summary"), "set_aside": set_aside, "notes": notes},
    });
    let sample: Value =
        serde_json::from_str(&example(operation, ReplyFormat::Json)).expect("a reply is JSON");
    if sample.get("seed").is_some() {
        let seed = json!({"type": "integer", "format": "int64", "description": "Gives the same puzzles again. It is also in the header `Givens-Seed`."});
        merge(&mut reply, json!({"required": ["seed"], "properties": {"seed": seed}}));
    }
    if sample.get("profile").is_some() {
        let names: Vec<String> = Profile::VARIANTS.iter().map(Profile::to_string).collect();
        let description = "The rules that were applied, before any option adjusted them. Under `nikoli`, digits play no part in `valid`.";
        components.0.insert(
            "Profile".into(),
            json!({"type": "string", "description": description, "enum": names}),
        );
        merge(
            &mut reply,
            json!({"required": ["profile"], "properties": {"profile": reference("Profile")}}),
        );
    }
    components.0.insert(format!("{name}Reply"), reply);

    // With a schema of its own for text, the reply of a TypeScript client would be `Reply | string`.
    let content = |&format: &ReplyFormat| {
        let mut content = json!({"schema": reference(&format!("{name}Reply"))});
        match format {
            ReplyFormat::Json => content["example"] = sample.clone(),
            _ => content["example"] = example(operation, format).into(),
        }
        (file(format.media_type()).0, content)
    };
    ReplyFormat::VARIANTS.iter().map(content).collect()
}

fn example(Operation { about, prepare, .. }: &Operation, format: ReplyFormat) -> String {
    let mut pairs: Vec<_> =
        about.example.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    pairs.push(("format".to_owned(), format.to_string()));
    let body = match about.takes {
        Takes::Puzzles(grid) | Takes::Game(grid) => grid,
        Takes::Pattern | Takes::Pages => "",
    };
    let files = RequestFiles::of_body(body.into());
    let limits =
        Limits { input: ReadLimits::default(), request_time: None, case_time: None, threads: 1 };
    let context = RunContext::new(&files, limits, Budget::unlimited());
    let mut reply = BufferedReply::default();
    prepare(&pairs, language(&pairs).into())
        .and_then(|operation| operation.run(&context, &mut reply))
        .expect("an example is a good request");
    String::from_utf8_lossy(&reply.bytes).into_owned()
}

fn probes() -> impl Iterator<Item = (String, Value)> {
    let probes = [
        ("healthz", "Whether the process is alive", "text/plain"),
        ("readyz", "Whether the server takes new work. It fails from SIGTERM on", "text/plain"),
        ("metrics", "Prometheus metrics", "application/openmetrics-text"),
    ];
    probes.into_iter().map(|(name, summary, media_type)| {
        let mut responses = json!({"200": {"description": "The reply.", "headers": headers::of_reply([]), "content": {media_type: {"schema": {"type": "string"}}}}});
        if name == "readyz" {
            responses["503"] = json!({"$ref": "#/components/responses/Status503"});
        }
        (format!("/{name}"), json!({"get": {"operationId": name, "tags": ["probes"], "summary": summary, "responses": responses}}))
    })
}

#[test]
fn quoting_changes_no_value() {
    let yaml = yaml();
    assert!(yaml.contains("verdict: 'NO'"));
    assert!(yaml_serde::from_str::<Value>(&yaml).unwrap() == document());
}

#[test]
fn the_committed_document_is_current() {
    let (path, fresh) = (concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml"), yaml());
    if std::env::var_os("GIVENS_UPDATE").is_some() {
        std::fs::write(path, &fresh).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap().lines().eq(fresh.lines());
    assert!(
        is_current,
        "openapi.yaml is stale; run `GIVENS_UPDATE=1 cargo test -p givens --features openapi --lib openapi`"
    );
}
