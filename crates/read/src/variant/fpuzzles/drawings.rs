//! What a document only draws. A drawing either repeats a typed rule, or stands for one that nothing
//! but the prose explains.

use std::collections::HashSet;

use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Cell, Constraint, Shape, global_houses};
use givens_core::title::{Force, Stated, stated_in};
use givens_core::vocabulary::{Meaning, Variant};
use serde_json::{Map, Value};

use super::constraints::{cells, is_set, lines, number};
use crate::draft::excerpt;
use crate::messages::{ExtraConstraint, VariantFault};
use crate::variant::named::rule_named;

pub(super) const KINDS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

fn unexplained(drawing: ExtraConstraint) -> CaseError {
    CaseError::new(ErrorCode::Unsupported, VariantFault::Drawing { drawing: drawing.into() })
}

fn as_set(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The sets of cells that the rules speak of.
fn typed(constraints: &[Constraint], shape: Shape) -> HashSet<Vec<Cell>> {
    let places = |constraint: &Constraint| match constraint {
        Constraint::Odd { cells } | Constraint::Even { cells } => {
            cells.iter().map(|&cell| vec![cell]).collect()
        }
        _ if constraint.cells().is_empty() => global_houses(constraint, shape),
        _ => vec![constraint.cells().to_vec()],
    };
    constraints.iter().flat_map(places).map(as_set).collect()
}

/// Refuses a drawing that does not lie on just the cells of a typed rule.
pub(super) fn check(
    document: &Map<String, Value>,
    constraints: &[Constraint],
    shape: Shape,
) -> Result<(), CaseError> {
    let mut known = None;
    for kind in KINDS {
        for entry in document.get(kind).and_then(Value::as_array).into_iter().flatten() {
            // SudokuPad keeps its settings in cages: `msgcorrect: Well done`, `FOW`.
            let text = entry["value"].as_str().unwrap_or_default();
            // Only SudokuPad shows the rules among them, so f-puzzles and it give different puzzles.
            let adds_rule = |rule: &Stated| {
                matches!((rule.force, rule.variant), (Force::Applies, Variant::Global(own))
                    if constraints.iter().all(|typed| typed.kind() != own))
            };
            if text
                .strip_prefix("rules:")
                .is_some_and(|rules| stated_in(rules, true).iter().any(adds_rule))
            {
                return Err(unexplained(ExtraConstraint::Named { name: excerpt(text) }));
            }
            if kind == "cage" && (text.contains(": ") || ["FOW", "FOGLIGHT"].contains(&text)) {
                continue;
            }
            let known = known.get_or_insert_with(|| typed(constraints, shape));
            let places = lines(entry).or_else(|| Some(vec![cells(&entry["cells"])?]));
            let places =
                places.ok_or_else(|| unexplained(ExtraConstraint::Named { name: kind.into() }))?;
            let is_stray =
                |place: &&Vec<Cell>| !place.is_empty() && !known.contains(&as_set(place.to_vec()));
            let says_more = |place: &&Vec<Cell>| says_more(kind, entry, place, constraints);
            if let Some(stray) = places.iter().find(|place| is_stray(place) || says_more(place)) {
                let name = kind.into();
                return Err(unexplained(match stray.first() {
                    Some(&cell) => ExtraConstraint::NamedAt { name, cell },
                    None => ExtraConstraint::Named { name },
                }));
            }
        }
    }
    Ok(())
}

/// Whether a drawing gives a sum or names a rule that no typed rule on its cells has.
fn says_more(kind: &str, entry: &Value, place: &[Cell], constraints: &[Constraint]) -> bool {
    let place = as_set(place.to_vec());
    let mut typed = constraints.iter().filter(|own| as_set(own.cells().to_vec()) == place);
    let named = entry["fromConstraint"].as_str().and_then(rule_named);
    match (number(&entry["value"]).filter(|_| kind == "cage"), named) {
        _ if place.is_empty() => false,
        (Some(drawn), _) => {
            !typed.any(|own| matches!(own, Constraint::Cage { sum, .. } if *sum == Some(drawn)))
        }
        (_, Some(Meaning::Name(Variant::Drawn(kinds)) | Meaning::Mark(Variant::Drawn(kinds)))) => {
            !typed.any(|own| kinds.has(own.kind()))
        }
        _ => false,
    }
}

/// The error for a coloured cell that no rule speaks of, should the colour matter.
pub(super) fn unexplained_colour(
    cells: &[&Value],
    constraints: &[Constraint],
    shape: Shape,
) -> Option<CaseError> {
    let is_coloured = |cell: &Value| {
        is_set(&cell["c"]) && !cell["c"].as_str().is_some_and(|c| c.eq_ignore_ascii_case("#FFFFFF"))
    };
    let mut coloured = shape.cells().zip(cells).filter(|(_, cell)| is_coloured(cell)).peekable();
    coloured.peek()?;
    let known: HashSet<Cell> = typed(constraints, shape).into_iter().flatten().collect();
    let (stray, _) = coloured.find(|(place, _)| !known.contains(place))?;
    Some(unexplained(ExtraConstraint::Colour { cell: stray }))
}
