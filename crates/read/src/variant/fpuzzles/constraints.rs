//! The typed rules of a document: `"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]`.

use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, Shape};
use serde_json::Value;

use crate::draft::{extra_constraint, unknown_constraint, unreadable};
use crate::messages::{ExtraConstraint, VariantFault};
use crate::variant::groups::{moved, ray};
use crate::variant::spec::VariantSpec;

/// The rules that a flag switches on.
pub(super) const FLAGS: [(&str, Constraint); 6] = [
    ("diagonal-", Constraint::Diagonal),
    ("diagonal+", Constraint::Antidiagonal),
    ("antiknight", Constraint::AntiKnight),
    ("antiking", Constraint::AntiKing),
    ("disjointgroups", Constraint::Disjoint),
    ("nonconsecutive", Constraint::NonConsecutive),
];

/// The directions of a little killer, as rows down and columns to the right.
pub(super) const DIRECTIONS: [(&str, (i8, i8)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// Whether a value says that something is there.
pub(super) fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_u64() != Some(0),
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(list) => !list.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}

/// A number, which is as often written as a string, and by data frames as `4.0`.
pub(super) fn number(value: &Value) -> Option<u16> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(number as u16).filter(|&whole| f64::from(whole) == number)
}

pub(super) fn cell(address: &Value) -> Option<Cell> {
    Cell::parse(address.as_str()?)
}

pub(super) fn cells(addresses: &Value) -> Option<Vec<Cell>> {
    addresses.as_array()?.iter().map(cell).collect()
}

pub(super) fn lines(entry: &Value) -> Option<Vec<Vec<Cell>>> {
    entry["lines"].as_array()?.iter().map(cells).collect()
}

pub(super) struct Reader {
    pub(super) shape: Shape,
    pub(super) spec: VariantSpec,
}

impl Reader {
    /// Takes a member that is set, and says whether it is a rule that is known.
    pub(super) fn member(&mut self, key: &str, value: &Value) -> Result<bool, CaseError> {
        if let Some((_, constraint)) = FLAGS.into_iter().find(|(flag, _)| *flag == key) {
            self.spec.constraints.push(constraint);
            return Ok(true);
        }
        let Some(entries) = value.as_array() else { return Ok(false) };
        for (number, entry) in (1..).zip(entries) {
            let has_word = is_set(&entry["value"]) && self::number(&entry["value"]).is_none();
            if has_word && key != "xv" {
                let word = entry["value"].as_str().unwrap_or("?");
                return Err(extra_constraint(ExtraConstraint::WithValue {
                    key: key.into(),
                    word: word.into(),
                }));
            }
            let malformed = || unreadable(VariantFault::MalformedEntry { number, key: key.into() });
            match key {
                "negative" => self.spec.constraints.push(match entry.as_str() {
                    Some("ratio") => Constraint::AllBlackDots,
                    Some("xv") => Constraint::AllXv,
                    Some("foglight") => continue,
                    rule => {
                        return Err(unknown_constraint(&format!(
                            "negative {}",
                            rule.unwrap_or("?")
                        )));
                    }
                }),
                _ if self.entry(key, entry, entries).ok_or_else(malformed)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Takes one of the `entries` under `key`, and says whether that is known. Gives `None` if the
    /// entry is malformed. A clue that is left without its value is no rule.
    fn entry(&mut self, key: &str, entry: &Value, entries: &[Value]) -> Option<bool> {
        use Constraint::*;
        let (shape, sum) = (self.shape, number(&entry["value"]));
        let value = sum.map(|value| value.min(u8::MAX.into()) as u8);
        let own = || cells(&entry["cells"]);
        let pair = || <[Cell; 2]>::try_from(own()?).ok();
        let each_line = |make: &dyn Fn(Vec<Cell>) -> Constraint| -> Option<Vec<Constraint>> {
            Some(lines(entry)?.into_iter().filter(|line| !line.is_empty()).map(make).collect())
        };
        let constraints = match key {
            "odd" | "even" => {
                let digits = (if key == "odd" { 1 } else { 2 }..=shape.side()).step_by(2).collect();
                self.spec.limit(cell(&entry["cell"])?, digits, shape.side());
                Vec::new()
            }
            "killercage" => vec![Cage { cells: own()?, sum: sum.filter(|&sum| sum > 0) }],
            "extraregion" => vec![Region { cells: own()? }],
            "difference" => vec![WhiteDot { cells: pair()?, value }],
            "ratio" => vec![BlackDot { cells: pair()?, value }],
            "xv" => match entry["value"].as_str().unwrap_or_default() {
                "X" | "x" => vec![SumX { cells: pair()? }],
                "V" | "v" => vec![SumV { cells: pair()? }],
                _ => (!is_set(&entry["value"])).then(Vec::new)?,
            },
            "minimum" | "maximum" => {
                let marked = cell(&entry["cell"]).filter(|_| entries.len() <= shape.area())?;
                let beside = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
                let beside = beside.filter_map(|step| moved(marked, step, shape));
                let is_unmarked =
                    |&other: &Cell| entries.iter().all(|e| cell(&e["cell"]) != Some(other));
                let order =
                    |other| if key == "maximum" { [marked, other] } else { [other, marked] };
                beside.filter(is_unmarked).map(|other| Greater { cells: order(other) }).collect()
            }
            "thermometer" => each_line(&|cells| Thermo { cells })?,
            "palindrome" => each_line(&|cells| Palindrome { cells })?,
            "betweenline" => each_line(&|cells| Between { cells })?,
            "renban" => each_line(&|cells| Renban { cells })?,
            "whispers" => each_line(&|cells| Whisper { cells, value })?,
            "arrow" => {
                // A bulb is read across or down, whichever way it was drawn.
                let mut bulb =
                    own().filter(|bulb| (1..=shape.side().into()).contains(&bulb.len()))?;
                bulb.sort_unstable();
                let length = Some(bulb.len() as u8).filter(|&length| length > 1);
                each_line(&|line| Arrow { cells: [&bulb, &line[1..]].concat(), bulb: length })?
            }
            "quadruple" if !is_set(&entry["values"]) => Vec::new(),
            "quadruple" => {
                let digits =
                    entry["values"].as_array()?.iter().map(|digit| number(digit)?.try_into().ok());
                vec![Quadruple { cells: own()?, digits: digits.collect::<Option<_>>()? }]
            }
            // Two cells that read the same both ways are equal.
            "clone" => {
                let (cells, clones) = (own()?, cells(&entry["cloneCells"])?);
                let pairs = (cells.len() == clones.len()).then(|| cells.into_iter().zip(clones))?;
                pairs
                    .filter(|(a, b)| a != b)
                    .map(|(a, b)| Palindrome { cells: vec![a, b] })
                    .collect()
            }
            "sandwichsum" | "littlekillersum" if sum.is_none() => Vec::new(),
            "sandwichsum" => {
                let inwards = [(1, 0), (0, 1), (-1, 0), (0, -1)];
                let cells =
                    inwards.into_iter().find_map(|step| self.seen_from(&entry["cell"], step))?;
                vec![Sandwich { cells, sum: sum? }]
            }
            "littlekillersum" => {
                let step = DIRECTIONS.iter().find(|(name, _)| entry["direction"] == *name);
                let listed = own().filter(|cells| !cells.is_empty());
                let cells = listed.or_else(|| self.seen_from(&entry["cell"], step?.1))?;
                vec![LittleKiller { cells, sum: sum? }]
            }
            _ => return Some(false),
        };
        self.spec.constraints.extend(constraints);
        Some(true)
    }

    /// The cells in line with an address outside the grid, such as `R0C3`.
    fn seen_from(&self, address: &Value, step: (i8, i8)) -> Option<Vec<Cell>> {
        let (row, column) = address.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        let from_zero =
            |line: &str, step: i8| line.parse::<u8>().ok()?.checked_add_signed(step - 1);
        let first = Cell::new(from_zero(row, step.0)?, from_zero(column, step.1)?);
        let is_at_edge = moved(first, (-step.0, -step.1), self.shape).is_none();
        (self.shape.contains(first) && is_at_edge).then(|| ray(first, step, self.shape))
    }
}
