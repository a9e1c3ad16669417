//! A case as a link that opens it in f-puzzles.

use givens_core::case::Case;
use givens_core::grid::{Cell, Constraint, Grid, Shape, global_houses};
use serde_json::{Map, Value, json};

use super::constraints::{DIRECTIONS, FLAGS};
use crate::messages::Unwritable;
use crate::variant::groups::{are_neighbours, moved, ray};
use crate::variant::lz_string::pack;

/// The link, or what f-puzzles lacks for the puzzle.
pub(crate) fn write(grid: &Grid, case: &Case) -> Result<String, Unwritable> {
    let (shape, side) = (grid.shape(), grid.shape().side());
    if shape.is_overlap() {
        return Err(Unwritable::Overlap);
    }
    if !(3..=16).contains(&side) {
        return Err(Unwritable::Size { side });
    }
    let mut writer = Writer { shape, document: Map::new(), cells: cells_of(grid) };
    writer.document.insert("size".into(), side.into());
    let texts = [("title", case.id.as_deref()), ("ruleset", case.details().prose.as_deref())];
    writer
        .document
        .extend(texts.into_iter().filter_map(|(key, text)| Some((key.into(), text?.into()))));
    for constraint in grid.constraints() {
        writer
            .constraint(constraint)
            .ok_or_else(|| Unwritable::Constraint { constraint: constraint.clone() })?;
    }
    let Writer { mut document, cells, .. } = writer;
    document.insert("grid".into(), cells.chunks(side.into()).collect());
    if let Some(answer) = case.answer.as_ref().filter(|answer| answer.is_full()) {
        document.insert("solution".into(), answer.digits().into());
    }
    Ok(format!("https://f-puzzles.com/?load={}", pack(&Value::Object(document).to_string())))
}

/// The clues, and the region of each cell that is not in its usual box.
fn cells_of(grid: &Grid) -> Vec<Value> {
    let shape = grid.shape();
    let usual = Shape::with_side(shape.side()).unwrap_or(shape.without_boxes());
    let cell = |place: Cell| {
        let mut cell = match grid.get(place) {
            0 => json!({}),
            clue => json!({"value": clue, "given": true}),
        };
        let region = match grid.jigsaw() {
            Some(regions) => Some(regions.numbers()[shape.index(place)]),
            None => shape.boxes().map(|_| shape.box_of(place)),
        };
        if region != Some(usual.box_of(place)) {
            cell["region"] = region.into();
        }
        cell
    };
    shape.cells().map(cell).collect()
}

fn address(cell: Cell) -> Value {
    cell.to_string().to_uppercase().into()
}

fn addresses(cells: &[Cell]) -> Value {
    cells.iter().copied().map(address).collect()
}

struct Writer {
    shape: Shape,
    document: Map<String, Value>,
    cells: Vec<Value>,
}

impl Writer {
    fn add(&mut self, key: &str, entry: Value) {
        if let Value::Array(entries) = self.document.entry(key).or_insert(json!([])) {
            entries.push(entry);
        }
    }

    /// Gives `None` if f-puzzles has no way to show `constraint`.
    fn constraint(&mut self, constraint: &Constraint) -> Option<()> {
        use Constraint::*;
        let (shape, cells) = (self.shape, constraint.cells());
        let (listed, line) =
            (json!({"cells": addresses(cells)}), json!({"lines": [addresses(cells)]}));
        let with = |mut entry: Value, value: Option<u16>| {
            value.inspect(|value| entry["value"] = value.to_string().into());
            entry
        };
        let on_edge = |entry: Value| are_neighbours(cells[0], cells[1]).then_some(entry);
        let (key, entry) = match constraint {
            X => return self.constraint(&Diagonal).and(self.constraint(&Antidiagonal)),
            Windoku => {
                let mut windows = global_houses(constraint, shape).into_iter();
                return windows.try_for_each(|cells| self.constraint(&Region { cells }));
            }
            // There, groups follow the usual boxes.
            Disjoint if Shape::with_side(shape.side()) != Some(shape) => return None,
            AllBlackDots => ("negative", "ratio".into()),
            AllXv => ("negative", "xv".into()),
            Odd { .. } | Even { .. } => {
                let key = constraint.kind().to_string();
                cells.iter().for_each(|&cell| self.add(&key, json!({"cell": address(cell)})));
                return Some(());
            }
            Candidates { digits, .. } => {
                return cells.iter().try_for_each(|&cell| self.mark(cell, digits));
            }
            Region { .. } => ("extraregion", listed),
            Cage { sum: Some(0), .. } => return None,
            &Cage { sum, .. } => ("killercage", with(listed, sum)),
            &LittleKiller { sum, .. } => {
                let (direction, step) =
                    DIRECTIONS.into_iter().find(|&(_, step)| self.crosses(cells, step))?;
                let entry = json!({"cell": outside(cells[0], step), "direction": direction, "cells": listed["cells"]});
                ("littlekillersum", with(entry, Some(sum)))
            }
            &Sandwich { sum, .. } => {
                let first = cells[0].min(cells[cells.len() - 1]);
                let step = if cells[0].row == cells[1].row { (0, 1) } else { (1, 0) };
                ("sandwichsum", with(json!({"cell": outside(first, step)}), Some(sum)))
            }
            Quadruple { digits, .. } => {
                let corner = cells.iter().copied().min()?;
                let square =
                    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| moved(corner, step, shape));
                let is_square =
                    cells.len() == 4 && cells.iter().all(|&cell| square.contains(&Some(cell)));
                (
                    "quadruple",
                    is_square.then(|| json!({"cells": listed["cells"], "values": digits}))?,
                )
            }
            WhiteDot { value, .. } => ("difference", on_edge(with(listed, value.map(u16::from)))?),
            BlackDot { value, .. } => ("ratio", on_edge(with(listed, value.map(u16::from)))?),
            SumX { .. } => ("xv", on_edge(json!({"cells": listed["cells"], "value": "X"}))?),
            SumV { .. } => ("xv", on_edge(json!({"cells": listed["cells"], "value": "V"}))?),
            // It has no such sign, but a thermometer of two cells is the same rule.
            &Greater { cells: [high, low] } => {
                return self.constraint(&Thermo { cells: vec![low, high] });
            }
            Thermo { .. } => ("thermometer", line),
            Palindrome { .. } => ("palindrome", line),
            Between { .. } => ("betweenline", line),
            Renban { .. } => {
                self.draw(&line, "#F067F0", "Renban");
                ("renban", line)
            }
            Whisper { .. } => {
                self.draw(&line, "#67F067", "Whispers");
                ("whispers", with(line, constraint.value(shape.side()).map(u16::from)))
            }
            Arrow { bulb, .. } => {
                let (bulb, shaft) = cells.split_at(bulb.unwrap_or(1).into());
                let distance = |cell: &Cell| {
                    cell.row.abs_diff(shaft[0].row) + cell.column.abs_diff(shaft[0].column)
                };
                let root =
                    bulb.iter().copied().min_by_key(distance).filter(|_| bulb.is_sorted())?;
                let line = addresses(&[&[root], shaft].concat());
                ("arrow", json!({"cells": addresses(bulb), "lines": [line]}))
            }
            _ => {
                let (flag, _) = FLAGS.into_iter().find(|(_, own)| own == constraint)?;
                self.document.insert(flag.into(), true.into());
                return Some(());
            }
        };
        self.add(key, entry);
        Some(())
    }

    /// Whether `cells` run by `step` from one edge of the grid to another.
    fn crosses(&self, cells: &[Cell], step: (i8, i8)) -> bool {
        moved(cells[0], (-step.0, -step.1), self.shape).is_none()
            && ray(cells[0], step, self.shape) == cells
    }

    /// Limits a cell to those of `digits` that it may still hold.
    fn mark(&mut self, cell: Cell, digits: &[u8]) -> Option<()> {
        let cell = &mut self.cells[self.shape.index(cell)];
        let allowed = |digit: &&u8| match (&cell["value"], &cell["givenPencilMarks"]) {
            (Value::Number(clue), _) => clue.as_u64() == Some(u64::from(**digit)),
            (_, Value::Array(marks)) => marks.contains(&Value::from(**digit)),
            _ => true,
        };
        let marks: Vec<u8> = digits.iter().filter(allowed).copied().collect();
        (!marks.is_empty()).then(|| cell["givenPencilMarks"] = marks.into())
    }

    /// Only an extension of the site knows these lines, so they are drawn as well as typed.
    fn draw(&mut self, line: &Value, colour: &str, name: &str) {
        let drawing = json!({"lines": line["lines"], "outlineC": colour, "width": 0.3, "fromConstraint": name});
        self.add("line", drawing);
    }
}

/// The address one step before `first`, where rows and columns 0 lie outside the grid.
fn outside(first: Cell, (down, right): (i8, i8)) -> String {
    format!("R{}C{}", first.row as i8 + 1 - down, first.column as i8 + 1 - right)
}
