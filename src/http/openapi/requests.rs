//! What the document says of requests: options and bodies.

use serde_json::{Value, json};

use super::components::reference;
use crate::ops::{Operation, Returns, Takes};
use crate::options::{Kind, Spec};

/// The pattern of a medium puzzle, for `/generate`.
const PATTERN: &str =
    "...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...";

/// For `/show`.
const DRAWING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle cx="45" cy="45" r="40"/></svg>"#;

/// The body of an operation. Each example is a request that succeeds with the examples of the options.
pub(super) fn body(Operation { about, .. }: &Operation) -> Value {
    let binary = json!({"schema": {"type": "string", "format": "binary"}});
    let puzzles = "Puzzles in any format that is read. JSON may also be an array of cases, or one case a line.";
    let mut schemas = vec![reference("Cases"), reference("Case")];
    let (description, text, example) = match about.takes {
        Takes::Puzzles(grid) => (puzzles, grid, json!({"grids": [grid]})),
        Takes::Game(grid) => {
            let entries = format!("48{}", ".".repeat(79));
            (
                puzzles,
                grid,
                json!({"grid": grid, "entries": entries, "candidates": {"r1c3": [1, 3]}}),
            )
        }
        Takes::Pattern => {
            schemas.push(reference("NoPattern"));
            (
                "Nothing, or `{}` for a JSON reply. A grid is a pattern for the clues.",
                PATTERN,
                json!({}),
            )
        }
        Takes::Pages => {
            return json!({
                "description": "One PDF or picture. An SVG may be sent as text.",
                "required": true,
                "content": {
                    "text/plain": {"schema": {"type": "string"}, "example": DRAWING},
                    "application/octet-stream": binary,
                },
            });
        }
    };
    json!({
        "description": description,
        "required": !matches!(about.takes, Takes::Pattern),
        "content": {
            "application/json": {"schema": {"anyOf": schemas}, "example": example},
            "text/plain": {"schema": {"type": "string"}, "example": text},
            "application/octet-stream": binary,
            "multipart/form-data": {"schema": reference("Upload")},
        },
    })
}

pub(super) fn parameter(operation: &Operation, Spec { name, help, kind }: Spec) -> Value {
    let example =
        operation.about.example.iter().find(|example| example.0 == name).map(|&(_, value)| {
            match kind {
                Kind::Choice(_) | Kind::Text { .. } => Value::from(value),
                _ => value.parse().expect("an example is a number or a switch"),
            }
        });
    let mut schema = match kind {
        Kind::Switch => json!({"type": "boolean"}),
        Kind::Whole { min, max } => {
            json!({"type": "integer", "format": "int64", "minimum": min, "maximum": max})
        }
        Kind::Decimal { min, max } => json!({"type": "number", "minimum": min, "maximum": max}),
        Kind::Choice(names) => json!({"type": "string", "enum": names}),
        Kind::Text { pattern: Some(pattern) } => json!({"type": "string", "pattern": pattern}),
        Kind::Text { pattern: None } => json!({"type": "string", "maxLength": 1_000}),
    };
    let mut help = help.to_owned();
    // A generated client can read only JSON, and does not say so in `Accept`.
    if name == "format" && matches!(operation.returns, Returns::Results(_)) {
        schema["default"] = "json".into();
        help += " The `default` of the schema is what a generated client should send.";
    }
    let mut parameter = json!({"name": name, "in": "query", "description": help, "schema": schema});
    if let Some(example) = example {
        parameter["example"] = example;
    }
    parameter
}

pub(super) fn request_schemas() -> [(String, Value); 4] {
    let case = json!({
        "type": "object",
        "description": "A grid and what is known of it. `puzzle`, `task` and `board` are other names for `grid`.",
        "required": ["grid"],
        "properties": {
            "grid": reference("Grid"),
            "id": {"type": "string", "maxLength": 1_000, "description": "A label, which the result repeats."},
            "level": {"type": "string", "description": "The level that is printed with it, such as `Easy`."},
            "solution": reference("Grid"),
            "entries": reference("Grid"),
            "candidates": {
                "type": "object",
                "description": "For `/hint`, beside `entries`: the player's pencil marks. A cell that is left out has every candidate that the digits allow.",
                "additionalProperties": {"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": 25}},
                "examples": [{"r2c3": [1, 5]}],
            },
            "regions": {"type": "string", "description": "The regions of a jigsaw, in place of boxes: one symbol for each cell."},
            "overlap": reference("Overlap"),
            "constraints": {"type": "array", "items": reference("Constraint"), "description": "The rules of a variant."},
            "box": {"type": "string", "description": "The width and height of a box, such as `3x2`, or `none`."},
        },
    });
    let list = |description| json!({"type": "array", "description": description, "items": {"oneOf": [reference("Grid"), reference("Case")]}});
    let cases = json!({
        "type": "object",
        "description": "Cases. A grid may also be an array of row strings, or a flat array of cells.",
        "required": ["grids"],
        "properties": {
            "grids": list("The puzzles to work on."),
            "catalogue": list("What was published before. It is looked in for copies, and gets no results."),
            "original": list("The approved manuscript, which the grids and their answers must match."),
        },
    });
    let no_pattern = json!({
        "type": "object",
        "description": "A request for puzzles of any pattern.",
        "properties": {"catalogue": list("What was published before, and is not to be made again.")},
    });
    let files = |description| json!({"type": "array", "description": description, "items": {"type": "string", "format": "binary"}});
    let upload = json!({
        "type": "object",
        "description": "Files in any format that is read, each with a file name.",
        "properties": {
            "file": files("The puzzles. Several files are one run of cases."),
            "catalogue": files("What was published before."),
            "original": files("The approved manuscript."),
        },
    });
    [("Case", case), ("Cases", cases), ("NoPattern", no_pattern), ("Upload", upload)]
        .map(|(name, schema)| (name.to_owned(), schema))
}
