//! The grid of a document, and which of its members are rules.

use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, Shape};
use serde_json::{Map, Value};

use super::constraints::{Reader, is_set, number};
use super::drawings;
use crate::draft::{unknown_constraint, unreadable};
use crate::messages::LinkFault;
use crate::variant::groups::{by_label, map_of};
use crate::variant::named::rule_named;
use crate::variant::spec::{Decoded, VariantSpec};

/// The flags and lists that are no rules: the grid, the settings of solvers, and what only changes
/// how the puzzle is played.
const HARMLESS: [&str; 9] = [
    "grid",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
    "metadata",
    "tags",
];

/// The cells in reading order, and the shape that they have unless they name their regions.
fn cells_of(document: &Map<String, Value>) -> Result<(Vec<&Value>, Shape), CaseError> {
    let rows = document.get("grid").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let latin = u8::try_from(rows.len()).ok().and_then(Shape::latin);
    let is_square =
        rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == rows.len()))
            && document.get("size").is_none_or(|size| number(size) == Some(rows.len() as u16));
    let latin =
        latin.filter(|_| is_square).ok_or_else(|| unreadable(LinkFault::FpuzzlesNotSquare))?;
    let cells = rows.iter().filter_map(Value::as_array).flatten().collect();
    Ok((cells, Shape::with_side(latin.side()).unwrap_or(latin)))
}

/// The whole puzzle.
pub(super) fn puzzle_of(document: &Map<String, Value>) -> Result<Decoded, CaseError> {
    let (cells, _) = cells_of(document)?;
    let (shape, spec) = spec_of(document)?;
    let clue = |(cell, place): (&&Value, Cell)| match (&cell["value"], is_set(&cell["given"])) {
        (value, true) if is_set(value) => {
            number(value).map(u32::from).ok_or_else(|| unreadable(LinkFault::NoDigit { place }))
        }
        _ => Ok(0),
    };
    let digits = cells.iter().zip(shape.cells()).map(clue).collect::<Result<_, _>>()?;
    // Setters leave cells of it open, for a site to check only the others.
    let answer = match document.get("solution") {
        Some(Value::Array(digits)) if !digits.is_empty() => digits
            .iter()
            .map(|digit| number(digit).filter(|&digit| digit > 0).map(u32::from))
            .collect(),
        Some(Value::String(digits)) => whole_answer(digits),
        _ => answer_in_cage(document),
    };
    let title = document.get("title").and_then(Value::as_str).map(str::to_owned);
    Ok(Decoded { shape, digits, answer, title, spec })
}

fn whole_answer(text: &str) -> Option<Vec<u32>> {
    let digits = text.chars().filter(|found| !found.is_whitespace() && *found != ',');
    let digits: Option<Vec<_>> =
        digits.map(|found| found.to_digit(36).filter(|&digit| digit > 0)).collect();
    digits.filter(|digits| !digits.is_empty())
}

/// SudokuPad keeps its settings in cages that have no cells: `solution: 4815…`, `rules: …`.
fn setting<'d>(document: &'d Map<String, Value>, name: &str) -> Option<&'d str> {
    let mut texts =
        document.get("cage")?.as_array()?.iter().filter_map(|cage| cage["value"].as_str());
    texts.find_map(|text| text.strip_prefix(name)?.strip_prefix(':'))
}

pub(crate) fn answer_in_cage(document: &Map<String, Value>) -> Option<Vec<u32>> {
    whole_answer(setting(document, "solution")?)
}

/// The shape and the rules.
pub(crate) fn spec_of(document: &Map<String, Value>) -> Result<(Shape, VariantSpec), CaseError> {
    let (cells, mut shape) = cells_of(document)?;
    let mut reader = Reader { shape, spec: VariantSpec::default() };
    for (key, value) in document.iter().filter(|(_, value)| is_set(value)) {
        let may_be_rule = value.is_boolean() || value.is_array() || value.is_object();
        if HARMLESS.contains(&key.as_str()) || drawings::KINDS.contains(&key.as_str()) {
            continue;
        }
        if !reader.member(key, value)? && (may_be_rule || rule_named(key).is_some()) {
            return Err(unknown_constraint(key));
        }
    }
    let mut spec = reader.spec;
    // Its negative constraint then speaks of that ratio, and ours only of 2.
    let has_other_ratio = |own: &Constraint| matches!(own, Constraint::BlackDot { value: Some(value), .. } if *value != 2);
    if spec.constraints.contains(&Constraint::AllBlackDots)
        && spec.constraints.iter().any(has_other_ratio)
    {
        return Err(unknown_constraint("negative ratio"));
    }
    drawings::check(document, &spec.constraints, shape)?;
    for (cell, place) in cells.iter().zip(shape.cells()).filter(|(cell, _)| !is_set(&cell["given"]))
    {
        if let Some(marks) = cell["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty()) {
            let digit = |mark| number(mark).and_then(|digit| digit.try_into().ok()).unwrap_or(0);
            spec.limit(place, marks.iter().map(digit).collect(), shape.side());
        }
    }
    spec.unread =
        drawings::unexplained_colour(&cells, &spec.constraints, shape).map(|error| error.cause);

    let prose =
        document.get("ruleset").and_then(Value::as_str).filter(|text| !text.trim().is_empty());
    spec.prose = prose.or(setting(document, "rules")).map(str::to_owned);
    if cells.iter().any(|cell| cell.get("region").is_some()) {
        read_regions(&cells, shape, &mut spec);
        shape = shape.without_boxes();
    }
    spec.name_houses(shape);
    Ok((shape, spec))
}

/// A cell may name a region in place of its box, or with `null` have none.
fn read_regions(cells: &[&Value], shape: Shape, spec: &mut VariantSpec) {
    let region = |(cell, place): (&&Value, Cell)| {
        cell.get("region").map_or(Some(shape.box_of(place).into()), number)
    };
    let groups = by_label(cells.iter().zip(shape.cells()).map(region), shape);
    let is_jigsaw = groups.iter().all(|(region, _)| region.is_some());
    let regions = groups.into_iter().filter_map(|(region, cells)| region.map(|_| cells));
    if is_jigsaw {
        spec.regions = Some(map_of(&regions.collect::<Vec<_>>(), shape));
    } else {
        spec.constraints.extend(regions.map(|cells| Constraint::Region { cells }));
    }
}
