//! A case as a link that opens it in f-puzzles.

use givens_core::case::Case;
use givens_core::grid::{Cell, Constraint, Grid, Shape, global_houses};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::constraints::{DIRECTIONS, FLAGS};
use crate::messages::Unwritable;
use crate::variant::groups::{are_neighbours, moved, ray};
use crate::variant::lz_string::pack;

/// Says what f-puzzles lacks for the puzzle, if anything.
pub(crate) fn check(grid: &Grid) -> Result<(), Unwritable> {
    Writer::of(grid, Map::new()).map(drop)
}

/// The link, or what f-puzzles lacks for the puzzle.
pub(crate) fn write(grid: &Grid, case: &Case) -> Result<String, Unwritable> {
    #[derive(Serialize)]
    struct Document<'a> {
        #[serde(flatten)]
        rules: Map<String, Value>,
        grid: Vec<&'a [WrittenCell]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<&'a [u8]>,
    }
    let side = grid.shape().side();
    let texts = [("title", case.id.as_deref()), ("ruleset", case.details().prose.as_deref())];
    let texts = texts.into_iter().filter_map(|(key, text)| Some((key.into(), text?.into())));
    let head = [("size".into(), side.into())].into_iter().chain(texts).collect();
    let Writer { document: rules, cells, .. } = Writer::of(grid, head)?;
    let solution = case.answer.as_deref().filter(|answer| answer.is_full()).map(Grid::digits);
    let document = Document { rules, grid: cells.chunks(side.into()).collect(), solution };
    let json = serde_json::to_string(&document).expect("its keys are strings");
    Ok(format!("https://f-puzzles.com/?load={}", pack(&json)))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WrittenCell {
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    given: bool,
    /// Left out for a cell in its usual box, and null for one that is in none.
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<Option<u8>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    given_pencil_marks: Vec<u8>,
}

fn cells_of(grid: &Grid) -> Vec<WrittenCell> {
    let shape = grid.shape();
    let usual = Shape::with_side(shape.side()).unwrap_or(shape.without_boxes());
    let is_usual = shape == usual && shape.boxes().is_some() && grid.jigsaw().is_none();
    let unusual_region = |place: Cell| {
        let region = match grid.jigsaw() {
            Some(regions) => Some(regions.numbers()[shape.index(place)]),
            None => shape.boxes().map(|_| shape.box_of(place)),
        };
        (region != Some(usual.box_of(place))).then_some(region)
    };
    let cell = |(place, &digit): (Cell, &u8)| WrittenCell {
        value: (digit != 0).then_some(digit),
        given: digit != 0,
        region: if is_usual { None } else { unusual_region(place) },
        given_pencil_marks: Vec::new(),
    };
    shape.cells().zip(grid.digits()).map(cell).collect()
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
    cells: Vec<WrittenCell>,
}

impl Writer {
    /// Adds the rules of `grid` to `document`.
    fn of(grid: &Grid, document: Map<String, Value>) -> Result<Self, Unwritable> {
        let (shape, side) = (grid.shape(), grid.shape().side());
        if shape.is_overlap() {
            return Err(Unwritable::Overlap);
        }
        if !(3..=16).contains(&side) {
            return Err(Unwritable::Size { side });
        }
        let mut writer = Self { shape, document, cells: cells_of(grid) };
        for constraint in grid.constraints() {
            writer
                .constraint(constraint)
                .ok_or_else(|| Unwritable::Constraint { constraint: constraint.clone() })?;
        }
        Ok(writer)
    }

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
            Disjoint if !shape.is_default() => return None,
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
        let allowed = |&digit: &u8| match (cell.value, &cell.given_pencil_marks[..]) {
            (Some(clue), _) => clue == digit,
            (None, marks) => marks.is_empty() || marks.contains(&digit),
        };
        let marks: Vec<u8> = digits.iter().copied().filter(allowed).collect();
        (!marks.is_empty()).then(|| cell.given_pencil_marks = marks)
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
