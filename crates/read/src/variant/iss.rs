//! The strings of Interactive Sudoku Solver: `.Shape~4x4.~R1C1_1.Cage~3~R1C1~R1C2.Diagonal~-1`.
//!
//! Each item starts with a dot, and has a tilde before each of its arguments.

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, House, Shape};

use super::groups::{are_neighbours, by_label, moved, ray};
use super::spec::{Decoded, VariantSpec};
use crate::ReadOptions;
use crate::draft::{Draft, MAX_GRID_BYTES, excerpt, unknown_constraint, unreadable};
use crate::messages::LinkFault;

/// No item lists more cells than the largest grid has, a few times over.
const MAX_ARGUMENTS: usize = 1024;

/// Whether `word` starts as an item does: `.Cage~…`, `.AntiKing` or `.~R1C1_5`.
pub(super) fn starts_item(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'.', b'~', b'R' | b'r', ..] | [b'.', b'A'..=b'Z', b'A'..=b'z' | b'~', ..]
    )
}

/// Whether a whole text is one puzzle with an item on each line, rather than a puzzle on each.
pub(crate) fn is_file(text: &str) -> bool {
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    if text.len() > MAX_GRID_BYTES || !lines.clone().all(|line| line.starts_with(['.', '~'])) {
        return false;
    }
    // A line of clues alone may be a whole classic.
    let is_part = |line: &&str| {
        !line[1..].contains('.') && (!line.starts_with(".~") || line.matches('~').count() < 17)
    };
    let (parts, count) = (lines.clone().filter(is_part).count(), lines.clone().count());
    count > 1 && 2 * parts >= count && text.contains('~') && lines.next().is_some_and(starts_item)
}

pub(crate) fn file(text: &str, options: &ReadOptions) -> Case {
    match read(text) {
        Ok(puzzle) => puzzle.case(Draft::at(1), options),
        Err(error) => Draft::at(1).fail(error),
    }
}

pub(super) fn read(text: &str) -> Result<Decoded, CaseError> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let text: String = lines.flat_map(str::split_whitespace).collect();
    let items = text.split('.').filter(|item| !item.is_empty());
    let mut shapes = items.clone().filter_map(|item| item.strip_prefix("Shape~"));
    let size = shapes.next().unwrap_or("9x9");
    let side = size.split_once('x').filter(|(rows, columns)| rows == columns);
    let latin = side.and_then(|(side, _)| Shape::latin(side.parse().ok()?));
    let latin = latin.filter(|_| shapes.all(|other| other == size));
    let latin = latin.ok_or_else(|| unknown_constraint(&format!("Shape~{size}")))?;
    let boxed =
        Shape::with_side(latin.side()).filter(|_| items.clone().all(|item| item != "NoBoxes"));
    let mut reader = Reader(Decoded::without_clues(boxed.unwrap_or(latin), VariantSpec::default()));
    for item in items.clone() {
        let mut fields = item.split('~');
        let name = fields.next().unwrap_or_default();
        let arguments: Vec<&str> = fields.take(MAX_ARGUMENTS + 1).collect();
        let outcome = (arguments.len() <= MAX_ARGUMENTS).then(|| reader.item(name, &arguments));
        match outcome.flatten() {
            Some(true) => {}
            Some(false) => return Err(unknown_constraint(name)),
            None => return Err(unreadable(LinkFault::MalformedItem { item: excerpt(item) })),
        }
    }
    let Reader(mut puzzle) = reader;
    // Here a dot does not exempt its cells from being non-consecutive.
    if items.clone().any(|item| item == "AntiConsecutive") {
        let constraints = &mut puzzle.spec.constraints;
        let is_dot = |own: &&Constraint| {
            matches!(own, Constraint::WhiteDot { .. } | Constraint::BlackDot { .. })
        };
        let apart =
            |dot: &Constraint| Constraint::Whisper { cells: dot.cells().into(), value: Some(2) };
        constraints.extend(constraints.iter().filter(is_dot).map(apart).collect::<Vec<_>>());
    }
    puzzle.spec.name_houses(puzzle.shape);
    Ok(puzzle)
}

struct Reader(Decoded);

impl Reader {
    /// `R1C1` or `rac3`, with one character for each coordinate.
    fn cell(&self, text: &str) -> Option<Cell> {
        let &[b'R' | b'r', row, b'C' | b'c', column] = text.as_bytes() else { return None };
        Some(Cell::new(self.line(row)?, self.line(column)?))
    }

    fn line(&self, symbol: u8) -> Option<u8> {
        let number = char::from(symbol).to_digit(36)?.checked_sub(1)? as u8;
        (number < self.0.shape.side()).then_some(number)
    }

    fn cells(&self, texts: &[&str]) -> Option<Vec<Cell>> {
        texts.iter().map(|text| self.cell(text)).collect()
    }

    /// Takes an item, and says whether it is known. Gives `None` if it is malformed.
    fn item(&mut self, name: &str, arguments: &[&str]) -> Option<bool> {
        use Constraint::*;
        let shape = self.0.shape;
        let first = arguments.first().copied().unwrap_or_default();
        let rest = arguments.get(1..).unwrap_or_default();
        let (number, small) = (first.parse::<u16>().ok(), first.parse::<u8>().ok());
        let constraint = match name {
            "Shape" | "NoBoxes" => return Some(true),
            "" | "Given" => {
                return arguments.iter().try_for_each(|given| self.given(given)).map(|()| true);
            }
            "Jigsaw" => return self.jigsaw(arguments.last()?).map(|()| true),
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => {
                return self.pairs(name, &self.cells(arguments)?).map(|()| true);
            }
            "Windoku" => Windoku,
            "DisjointSets" => Disjoint,
            "AntiKnight" => AntiKnight,
            "AntiKing" => AntiKing,
            "AntiConsecutive" => NonConsecutive,
            "StrictXV" => AllXv,
            "StrictKropki" => {
                self.0.spec.constraints.push(NonConsecutive);
                AllBlackDots
            }
            "Diagonal" if first == "1" => Antidiagonal,
            "Diagonal" => (first == "-1").then_some(Diagonal)?,
            "AllDifferent" => Region { cells: self.cells(arguments)? },
            "Cage" => Cage { cells: self.cells(rest)?, sum: Some(number?).filter(|&sum| sum > 0) },
            // With coefficients: `Sum~0_=_1_-1~…`.
            "Sum" if number.is_none() => return Some(false),
            "Sum" => LittleKiller { cells: self.cells(rest)?, sum: number? },
            "Thermo" => Thermo { cells: self.cells(arguments)? },
            "Arrow" => Arrow { cells: self.cells(arguments)?, bulb: None },
            "PillArrow" => {
                let mut cells = self.cells(rest)?;
                cells.get_mut(..small?.into())?.sort_unstable();
                Arrow { cells, bulb: small }
            }
            "Renban" => Renban { cells: self.cells(arguments)? },
            "Palindrome" => Palindrome { cells: self.cells(arguments)? },
            "Between" => Between { cells: self.cells(arguments)? },
            "Whisper" if small.is_none() => {
                Whisper { cells: self.cells(arguments)?, value: Some(5) }
            }
            "Whisper" => Whisper { cells: self.cells(rest)?, value: small },
            "Quad" => {
                let corner = self.cell(first)?;
                let cells = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| moved(corner, step, shape));
                let digits = rest.iter().map(|digit| digit.parse().ok()).collect::<Option<_>>()?;
                Quadruple { cells: cells.into_iter().collect::<Option<_>>()?, digits }
            }
            "Sandwich" => {
                let house = match *rest.first().filter(|_| rest.len() == 1)?.as_bytes() {
                    [b'R' | b'r', row] => House::Row(self.line(row)?),
                    [b'C' | b'c', column] => House::Column(self.line(column)?),
                    _ => return None,
                };
                Sandwich { cells: shape.cells_of(house).collect(), sum: number? }
            }
            "LittleKiller" => {
                let &[start] = &self.cells(rest)?[..] else { return None };
                LittleKiller { cells: ray(start, inwards(start, shape)?, shape), sum: number? }
            }
            _ => return Some(false),
        };
        self.0.spec.constraints.push(constraint);
        Some(true)
    }

    /// A clue, `R1C1_5`, or the digits that a cell may hold: `R2C2_2_4`.
    fn given(&mut self, text: &str) -> Option<()> {
        let (cell, digits) = text.split_once('_')?;
        let (cell, shape) = (self.cell(cell)?, self.0.shape);
        let digit = |digit: &str| digit.parse().ok().filter(|&digit| digit > 0);
        let digits: Vec<u8> = digits.split('_').map(digit).collect::<Option<_>>()?;
        match (&digits[..], &mut self.0.digits[shape.index(cell)]) {
            (&[digit], clue @ 0) => *clue = digit.into(),
            _ => self.0.spec.limit(cell, digits, shape.side()),
        }
        Some(())
    }

    /// Regions stand in place of the boxes only if those are taken away.
    fn jigsaw(&mut self, labels: &str) -> Option<()> {
        let (shape, spec) = (self.0.shape, &mut self.0.spec);
        if labels.chars().count() != shape.area() {
            return None;
        }
        let groups = by_label(labels.chars(), shape).into_iter().map(|(_, cells)| cells);
        // The cells of no region share a label too.
        let is_whole = groups.len() == usize::from(shape.side());
        if is_whole && shape.boxes().is_none() && spec.regions.is_none() {
            spec.regions = Some(labels.into());
        } else {
            let regions =
                groups.filter(|cells| is_whole || cells.len() == usize::from(shape.side()));
            spec.constraints.extend(regions.map(|cells| Constraint::Region { cells }));
        }
        Some(())
    }

    /// A mark between each two neighbours among `cells`, the earlier first.
    fn pairs(&mut self, name: &str, cells: &[Cell]) -> Option<()> {
        let mark = |cells: [Cell; 2]| match name {
            "WhiteDot" => Constraint::WhiteDot { cells, value: None },
            "BlackDot" => Constraint::BlackDot { cells, value: None },
            "X" => Constraint::SumX { cells },
            "V" => Constraint::SumV { cells },
            _ => Constraint::Greater { cells },
        };
        let mut earlier: Vec<Cell> = Vec::new();
        let constraints = &mut self.0.spec.constraints;
        let before = constraints.len();
        for &cell in cells {
            if !earlier.contains(&cell) {
                let beside = earlier.iter().filter(|&&other| are_neighbours(other, cell));
                constraints.extend(beside.map(|&other| mark([other, cell])));
                earlier.push(cell);
            }
        }
        (constraints.len() > before).then_some(())
    }
}

/// The way that a little killer runs from the edge at which it starts. A corner belongs to the edge
/// from which the long diagonal leaves it.
fn inwards(start: Cell, shape: Shape) -> Option<(i8, i8)> {
    let last = shape.side() - 1;
    match (start.row, start.column) {
        (row, 0) if row < last => Some((1, 1)),
        (0, _) => Some((1, -1)),
        (_, column) if column == last => Some((-1, -1)),
        (row, _) => (row == last).then_some((-1, 1)),
    }
}
