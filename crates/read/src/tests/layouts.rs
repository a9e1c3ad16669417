//! Random lists of puzzles in random layouts, and the slips that people make in them.

use givens_core::testing::disguise;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::files::{Markup, archive, open_document, worksheet};
use super::*;

/// The edge, the bar between boxes, the space between cells, and the line between bands.
const FRAMES: [[&str; 4]; 6] = [
    ["", "", "", ""],
    ["", " ", " ", ""],
    ["", "  ", " ", " "],
    ["", "|", "", "+"],
    ["", " | ", " ", "+"],
    ["|", " | ", " ", "+"],
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Medium {
    Lines,
    Drawn([&'static str; 4]),
    Delimited(&'static str),
    Xlsx,
    Ods,
    /// One table for each row of grids.
    Document(Markup),
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) medium: Medium,
    blank: &'static str,
    pub(super) has_titles: bool,
    /// Grids side by side, and the room between them.
    pub(super) across: usize,
    gutter: usize,
    /// Empty rows between grids, and empty rows and columns before the first.
    gap: usize,
    top: usize,
    left: usize,
}

/// Distinct puzzles of one size, a few of them with an empty row or column.
pub(super) fn puzzles(rng: &mut ChaCha8Rng) -> Vec<Grid> {
    let shape = Shape::with_side(*[9, 9, 9, 9, 9, 9, 4, 6, 12, 16].choose(rng).unwrap()).unwrap();
    let (side, (width, height)) = (shape.side(), shape.boxes().unwrap());
    let digits: Vec<u8> = shape
        .cells()
        .map(|cell| (cell.row % height * width + cell.row / height + cell.column) % side + 1)
        .collect();
    let full = Grid::from_digits(shape, &digits).unwrap();
    let count = *[1, 1, 2, 2, 3, 4, 5, 10, 11].choose(rng).unwrap();
    let mut puzzles = Vec::new();
    while puzzles.len() < count {
        let mut puzzle = disguise(&full, rng);
        let [row, column] = [(); 2].map(|()| rng.random_range(0..6 * side));
        let density = if side < 9 { 0.55 } else { 0.38 };
        for cell in shape
            .cells()
            .filter(|cell| cell.row == row || cell.column == column || !rng.random_bool(density))
        {
            puzzle.set(cell, 0);
        }
        // A proper puzzle lacks at most one digit, and no answer has many blanks.
        let missing = (1..=side).filter(|digit| !puzzle.digits().contains(digit)).count();
        if missing <= 1
            && (4..shape.area() - 4).contains(&puzzle.clue_count())
            && !puzzles.contains(&puzzle)
        {
            puzzles.push(puzzle);
        }
    }
    puzzles
}

pub(super) fn title(index: usize) -> String {
    format!("No {}", index + 1)
}

impl Layout {
    pub(super) fn random(rng: &mut ChaCha8Rng) -> Self {
        let markup = *[Markup::HTML, Markup::WORD, Markup::OPEN].choose(rng).unwrap();
        let (drawn, delimited) = (
            Medium::Drawn(*FRAMES.choose(rng).unwrap()),
            Medium::Delimited([",", ";", "\t"].choose(rng).unwrap()),
        );
        let media = [
            Medium::Lines,
            drawn,
            drawn,
            drawn,
            drawn,
            delimited,
            delimited,
            delimited,
            Medium::Xlsx,
            Medium::Xlsx,
            Medium::Ods,
            Medium::Document(markup),
        ];
        let medium = *media.choose(rng).unwrap();
        let blanks: &[&str] = match medium {
            Medium::Drawn(["|", ..]) => &[".", "0", " "],
            Medium::Lines | Medium::Drawn(_) => &[".", "0", "-", "_"],
            _ => &["", "", "", "0"],
        };
        let is_text = matches!(medium, Medium::Drawn(_));
        Self {
            medium,
            blank: blanks.choose(rng).unwrap(),
            has_titles: rng.random(),
            across: if matches!(medium, Medium::Lines) {
                1
            } else {
                *[1, 1, 1, 2, 3].choose(rng).unwrap()
            },
            gutter: rng.random_range(1..3) + if is_text { 3 } else { 0 },
            gap: *[0, 1, 1, 1, 2, 3].choose(rng).unwrap(),
            top: *[0, 0, 1, 2].choose(rng).unwrap(),
            left: *[0, 0, 1, 2].choose(rng).unwrap(),
        }
    }

    fn is_text(&self) -> bool {
        matches!(self.medium, Medium::Lines | Medium::Drawn(_))
    }

    /// The lines of the file. Those of a sheet or a table have commas between their cells.
    pub(super) fn lines(&self, puzzles: &[Grid]) -> Vec<String> {
        let (pad, between) = if self.is_text() { (" ", "") } else { (",", ",") };
        let length =
            |line: &str| if self.is_text() { line.len() } else { line.matches(',').count() + 1 };
        let drawings: Vec<_> =
            puzzles.iter().enumerate().map(|(index, puzzle)| self.drawing(index, puzzle)).collect();
        let (across, width) = (
            self.across.min(puzzles.len()),
            drawings.iter().flatten().map(|line| length(line)).max().unwrap(),
        );
        let line = |parts: Vec<&str>| {
            let part = |index| parts.get(index).map_or("", |part| *part);
            let padded = (0..across)
                .map(|index| part(index).to_owned() + &pad.repeat(width - length(part(index))));
            let line = pad.repeat(self.left)
                + &padded.collect::<Vec<_>>().join(&(pad.repeat(self.gutter) + between));
            if self.is_text() { line.trim_end().to_owned() } else { line }
        };
        let mut lines = Vec::new();
        for (index, row) in drawings.chunks(across).enumerate() {
            lines.extend(
                (0..if index == 0 { self.top } else { self.gap }).map(|_| line(Vec::new())),
            );
            lines.extend(
                (0..row[0].len()).map(|at| line(row.iter().map(|drawing| &*drawing[at]).collect())),
            );
        }
        lines
    }

    fn drawing(&self, index: usize, puzzle: &Grid) -> Vec<String> {
        let (side, (width, height)) =
            (puzzle.shape().side().into(), puzzle.shape().boxes().unwrap());
        let cell = |&digit: &u8| match digit {
            0 => self.blank.to_owned(),
            _ if self.is_text() => char::from(givens_core::grid::symbol(digit)).to_string(),
            _ => digit.to_string(),
        };
        let cells: Vec<String> = puzzle.digits().iter().map(cell).collect();
        let mut lines = Vec::from_iter(self.has_titles.then(|| title(index)));
        match self.medium {
            Medium::Lines => lines.push(cells.concat()),
            Medium::Drawn([edge, bar, space, rule]) => {
                for (row, number) in cells.chunks(side).zip(0..) {
                    let boxes: Vec<_> =
                        row.chunks(width.into()).map(|cells| cells.join(space)).collect();
                    let row = if edge.is_empty() {
                        boxes.join(bar)
                    } else {
                        format!("| {} |", boxes.join(bar))
                    };
                    let stroke = |found| {
                        if rule == " " {
                            ' '
                        } else if found == '|' {
                            '+'
                        } else {
                            '-'
                        }
                    };
                    let line: String = row.chars().map(stroke).collect();
                    let is_ruled = !rule.is_empty()
                        && number % height == 0
                        && (number > 0 || !edge.is_empty());
                    let is_closed = !edge.is_empty() && usize::from(number) + 1 == side;
                    lines.extend(
                        is_ruled
                            .then(|| line.clone())
                            .into_iter()
                            .chain([row])
                            .chain(is_closed.then_some(line)),
                    );
                }
            }
            _ => lines.extend(cells.chunks(side).map(|row| row.join(","))),
        }
        lines
    }

    pub(super) fn file(&self, lines: &[String]) -> Vec<u8> {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        match self.medium {
            Medium::Lines | Medium::Drawn(_) => text.into(),
            Medium::Delimited(delimiter) => text.replace(',', delimiter).into(),
            Medium::Xlsx => archive(&worksheet(&text), ""),
            Medium::Ods => open_document("spreadsheet", &Markup::OPEN.table(&text)),
            Medium::Document(markup) => markup.document(&markup.table(&text)),
        }
    }

    /// Deletes, doubles or changes one character, cell or line, and says which.
    pub(super) fn slip(&self, lines: &mut Vec<String>, rng: &mut ChaCha8Rng) -> String {
        let at = rng.random_range(0..lines.len());
        let mut parts: Vec<String> = match self.medium {
            Medium::Lines | Medium::Drawn(_) | Medium::Delimited(_) => {
                lines[at].chars().map(String::from).collect()
            }
            _ => lines[at].split(',').map(String::from).collect(),
        };
        let (part, kind) = (rng.random_range(0..parts.len().max(1)), rng.random_range(0..6));
        let is_in_cells = !self.is_text() && !matches!(self.medium, Medium::Delimited(_));
        match kind {
            // A puzzle on one line leaves nothing behind.
            0 if !matches!(self.medium, Medium::Lines) => _ = lines.remove(at),
            1 => lines.insert(at, lines[at].clone()),
            _ if parts.is_empty() => lines[at].push('7'),
            _ => {
                match kind {
                    2 if is_in_cells => parts[part].clear(),
                    2 => _ = parts.remove(part),
                    3 => parts[part] = parts[part].repeat(2),
                    _ => {
                        parts[part] = (*["1", "3", "7", "9", "o", "l", ".", " ", "#", "/"]
                            .choose(rng)
                            .unwrap())
                        .into()
                    }
                }
                lines[at] = parts.join(if is_in_cells { "," } else { "" });
            }
        }
        format!("slip {kind} at {part} of line {}", at + 1)
    }
}
