//! Our own `regions` and `constraints`, as a member of an object or a column of a table holds them.

use givens_core::error::CaseError;
use givens_core::grid::{Constraint, ConstraintJson, ConstraintKind};
use serde_json::Value;

use super::groups::labelled;
use crate::draft::{extra_constraint, unknown_constraint, unreadable};
use crate::messages::{ExtraConstraint, VariantFault};

/// The constraints in a JSON list. One that needs no cells may be just its name: `["x"]`.
pub(crate) fn constraints(json: &str) -> Result<Vec<Constraint>, CaseError> {
    let entries: Vec<Value> =
        serde_json::from_str(json).map_err(|_| match json.starts_with('[') {
            true => unreadable(VariantFault::Malformed { name: "constraints".into() }),
            false => extra_constraint(ExtraConstraint::NoList),
        })?;
    (1..).zip(entries).map(|(number, entry)| constraint(number, entry)).collect()
}

/// The cages under `name`, which are our own without their type: `[{"sum": 3, "cells": ["r1c1", "r1c2"]}]`.
pub(crate) fn cages(name: &str, json: &str) -> Result<Vec<Constraint>, CaseError> {
    let foreign = || unknown_constraint(name);
    let entries: Vec<serde_json::Map<_, _>> = serde_json::from_str(json).map_err(|_| foreign())?;
    let cage = |(number, mut entry): (usize, serde_json::Map<_, _>)| {
        // Pairs of numbers may count from 0 or from 1, and across or down first.
        let are_named = entry.get("cells").is_some_and(|cells| cells[0].is_string());
        entry.entry("type").or_insert("cage".into());
        constraint(number, entry.into()).ok().filter(|_| are_named).ok_or_else(foreign)
    };
    (1..).zip(entries).map(cage).collect()
}

fn constraint(number: usize, entry: Value) -> Result<Constraint, CaseError> {
    let entry = if entry.is_string() { serde_json::json!({"type": entry}) } else { entry };
    let Some(kind) = entry["type"].as_str() else {
        return Err(extra_constraint(ExtraConstraint::NoType { number }));
    };
    if kind.parse::<ConstraintKind>().is_err() {
        return Err(unknown_constraint(kind));
    }
    let mut keys = entry.as_object().into_iter().flat_map(|members| members.keys());
    if let Some(key) = keys.find(|key| !ConstraintJson::MEMBERS.contains(&key.as_str())) {
        return Err(extra_constraint(ExtraConstraint::Member {
            key: key.clone(),
            kind: kind.into(),
        }));
    }
    let json = serde_json::from_value::<ConstraintJson>(entry);
    json.map_err(|error| {
        unreadable(VariantFault::MalformedConstraint { number, detail: error.to_string() })
    })?
    .try_into()
}

/// The map of regions in a JSON string, in rows of them, or in a label for each cell, flat or in rows.
pub(crate) fn regions(json: &str) -> Result<String, CaseError> {
    let foreign = || unknown_constraint("regions");
    let rows = match serde_json::from_str(json).map_err(|_| foreign())? {
        Value::String(map) => return Ok(map),
        Value::Array(rows) => rows,
        _ => return Err(foreign()),
    };
    if let Some(map) = rows.iter().map(|row| row.as_str().filter(|row| row.len() > 2)).collect() {
        return Ok(map);
    }
    let cells =
        rows.iter().flat_map(|row| row.as_array().map_or(std::slice::from_ref(row), Vec::as_slice));
    let is_label =
        |cell: &Value| cell.is_number() || cell.as_str().is_some_and(|label| label.len() <= 2);
    cells.clone().all(is_label).then(|| labelled(cells)).flatten().ok_or_else(foreign)
}
