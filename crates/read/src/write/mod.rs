//! Writing cases in each format, one at a time.

mod escape;
mod layout;

use std::io::Write;

use givens_core::message::{Message, Phrase, Voice, Words};

use crate::messages::{Shapes, Unwritable, WriteFault};

pub use self::escape::{BYTE_ORDER_MARK, CsvGuard};
pub(super) use self::escape::{needs_guard, out_of_formula};
use self::escape::{one_line, xml_text};
use self::layout::Pen;
use super::answer::Fill;
use super::variant::{fpuzzles, solo};
use super::{Format, ReadOptions, latex, text};
use givens_core::case::Case;
use givens_core::grid::{Grid, Shape};
use givens_core::symbols::Symbols;
use givens_core::title;

/// Appends formatted text to a `Vec<u8>`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => { _ = write!($out, $($format)*) };
}

/// Writes a file: [`Self::begin`], then [`Self::case`] for each case, then [`Self::end`].
pub struct Writer {
    format: Format,
    count: usize,
    written: usize,
    guard: CsvGuard,
    pen: Pen,
    /// Whether the format fixes its digits, so that symbols describe only the input.
    has_fixed_digits: bool,
}

impl Writer {
    /// A writer of `count` cases, or why `format` cannot hold that many or use these symbols.
    pub fn new(
        format: Format,
        count: usize,
        symbols: Option<Symbols>,
        guard: CsvGuard,
    ) -> Result<Self, WriteFault> {
        if matches!(format, Format::Ipuz | Format::Sdk) && count != 1 {
            return Err(WriteFault::OnlyOne { format, count });
        }
        let fixed = matches!(
            format,
            Format::Judge | Format::Sdk | Format::OpenSudoku | Format::Ipuz | Format::Latex
        );
        Ok(Self {
            format,
            count,
            written: 0,
            guard,
            pen: Pen { symbols: symbols.filter(|_| !fixed), gap: None },
            has_fixed_digits: fixed,
        })
    }

    /// What the format has no place for in `case`, and leaves out.
    pub fn losses(&self, case: &Case) -> impl Iterator<Item = Loss> {
        use Format::{Fpuzzles, Json, Judge, Latex, OpenSudoku, Sdk, Solo};
        let (format, details) = (self.format, case.details());
        let losses = [
            (Loss::Ids, case.id.is_some() && matches!(format, Judge | Solo)),
            (
                Loss::Levels,
                details.level.is_some() && matches!(format, Judge | Solo)
                    || format == Fpuzzles && level_beside_id(case).is_some(),
            ),
            (
                Loss::Answers,
                case.answer.is_some() && matches!(format, Judge | Solo | Sdk | OpenSudoku | Latex),
            ),
            (Loss::Prose, details.prose.is_some() && !matches!(format, Json | Fpuzzles)),
        ];
        losses.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss))
    }

    /// Says why the format cannot hold `case`, if it cannot.
    pub fn check(&self, case: &Case, budget: &givens_core::budget::Budget) -> Result<(), Message> {
        let grid = case.whole_grid()?;
        // Without its prose, a puzzle that lacks a rule would be read back as a faulty classic.
        if case.details().prose.is_none() || !matches!(self.format, Format::Json | Format::Fpuzzles)
        {
            case.check_unread(None, budget)?;
        }
        let is_unfinished = |answer: &Grid| Fill::of(answer) != Fill::Full;
        if self.format == Format::Line && case.answer.as_deref().is_some_and(is_unfinished) {
            return Err(WriteFault::UnfinishedAnswer.into());
        }
        if self.format == Format::Latex {
            latex::check_title(&one_line(case.id.as_deref().unwrap_or_default()))?;
        }
        let lacks = |what: Unwritable| WriteFault::Variant { format: self.format, what }.into();
        match (self.format, grid.variant()) {
            (Format::Fpuzzles, _) => return fpuzzles::check(grid).map_err(lacks),
            (Format::Solo, _) => return solo::write(grid).map(drop).map_err(lacks),
            (Format::Json, _) | (_, None) => {}
            (_, Some(variant)) => {
                return Err(lacks(Unwritable::Rules { names: variant.names() }));
            }
        }
        let shape = grid.shape();
        let (holds, what) = match self.format {
            Format::Line | Format::Grid | Format::Json | Format::Csv => return Ok(()),
            Format::Ipuz => (shape.boxes().is_none() || shape.is_default(), Shapes::DefaultBoxes),
            _ => (shape == Shape::CLASSIC, Shapes::Classic),
        };
        let (format, side) = (self.format, shape.side());
        holds.then_some(()).ok_or_else(|| WriteFault::Shape { format, what, side, shape }.into())
    }

    pub fn begin(&mut self, out: &mut Vec<u8>) {
        if self.format == Format::Csv && self.guard == CsvGuard::Formula {
            out.extend(BYTE_ORDER_MARK);
        }
        match self.format {
            Format::Judge => put!(out, "{}\n", self.count),
            Format::Json => put!(out, "{{\"grids\": ["),
            Format::Csv => put!(out, "id,puzzle,solution,box,level\n"),
            Format::OpenSudoku => put!(
                out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>Givens</name>\n"
            ),
            Format::Latex => put!(
                out,
                "\\documentclass{{article}}\n\\usepackage[T1]{{fontenc}}\n\\usepackage{{sudoku}}\n\\begin{{document}}\n"
            ),
            Format::Line
            | Format::Grid
            | Format::Sdk
            | Format::Ipuz
            | Format::Fpuzzles
            | Format::Solo => {}
        }
    }

    /// Writes a case that has passed [`Self::check`].
    pub fn case(&mut self, case: &Case, out: &mut Vec<u8>) {
        let Ok(grid) = &case.grid else { return };
        let own = case.details().symbols().filter(|_| !self.has_fixed_digits);
        let in_numbers = case.details().as_read.as_ref().is_some_and(|own| own.numbers);
        // On a line, a space parts the puzzle from its answer.
        let gap = if self.format == Format::Line { "," } else { " " };
        let gap = (in_numbers && !self.has_fixed_digits).then_some(gap);
        let own = (own.is_some() || gap.is_some()).then(|| Pen { symbols: own.cloned(), gap });
        let pen = own.as_ref().unwrap_or(&self.pen);
        let level = match self.format {
            Format::Line | Format::Grid | Format::Latex | Format::Sdk => level_beside_id(case),
            _ => case.details().level.as_deref(),
        };
        let entry = WrittenCase {
            grid,
            id: case.id.as_deref(),
            level,
            answer: case.answer.as_deref(),
            pen,
        };
        let is_first = self.written == 0;
        match self.format {
            Format::Judge => entry.judge(out),
            Format::Line => entry.line(self.count, out),
            Format::Grid => entry.drawn(is_first, out),
            Format::Csv => entry.csv(self.guard, out),
            Format::Json => entry.json(is_first, case.details().prose.as_deref(), out),
            Format::Fpuzzles => put!(out, "{}\n", fpuzzles::write(grid, case).unwrap_or_default()),
            Format::Solo => put!(out, "{}\n", solo::write(grid).unwrap_or_default()),
            Format::Sdk => entry.sdk(out),
            Format::OpenSudoku => entry.opensudoku(out),
            Format::Ipuz => entry.ipuz(out),
            Format::Latex => entry.latex(out),
        }
        self.written += 1;
    }

    pub fn end(&mut self, out: &mut Vec<u8>) {
        match self.format {
            Format::Json => put!(out, "\n]}}\n"),
            Format::OpenSudoku => put!(out, "</opensudoku>\n"),
            Format::Latex => put!(out, "\n\\end{{document}}\n"),
            _ => {}
        }
    }
}

/// A part of a case that a format has no place for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Ids,
    Levels,
    Answers,
    Prose,
}

impl Words for Loss {
    fn say(&self, voice: Voice, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let noun = match self {
            Self::Ids => Phrase("ids", "los identificadores"),
            Self::Levels => Phrase("levels", "los niveles"),
            Self::Answers => Phrase("answers", "las soluciones"),
            Self::Prose => Phrase("rules in prose", "las reglas en prosa"),
        };
        noun.say(voice, f)
    }
}

/// The level of a case, unless its id says it already, as `Puzzle 3 (Easy)` does.
fn level_beside_id(case: &Case) -> Option<&str> {
    let in_id = case.id.as_deref().and_then(title::level);
    case.details().level.as_deref().filter(|&level| in_id != Some(level))
}

/// A readable case on its way out.
struct WrittenCase<'a> {
    grid: &'a Grid,
    id: Option<&'a str>,
    level: Option<&'a str>,
    answer: Option<&'a Grid>,
    pen: &'a Pen,
}

impl WrittenCase<'_> {
    /// The shape, if a reader could not tell it from `count` lines of cells alone: sixteen 4x4
    /// grids look like one 16x16, and one 18x18 like four 9x9.
    fn box_to_name(&self, count: usize) -> Option<Shape> {
        let shape = self.grid.shape();
        (!shape.is_default() || matches!((shape.side(), count), (4, 16) | (18, 1))).then_some(shape)
    }

    fn level_line(&self, start: &str, out: &mut Vec<u8>) {
        if let Some(level) = self.level {
            put!(out, "{start}{}\n", one_line(level));
        }
    }

    fn judge(&self, out: &mut Vec<u8>) {
        out.push(b'\n');
        self.pen.rows(self.grid, '-', out);
    }

    fn line(&self, count: usize, out: &mut Vec<u8>) {
        self.pen.cells(self.grid.digits(), '.', out);
        if let Some(answer) = self.answer {
            out.push(b' ');
            self.pen.cells(answer.digits(), '.', out);
        }
        if let Some(level) = self.level {
            let level = one_line(level).replace(['"', '#'], " ");
            let quote = if level.contains(char::is_whitespace) { "\"" } else { "" };
            put!(out, " level={quote}{level}{quote}");
        }
        if let Some(shape) = self.box_to_name(count) {
            put!(out, " box={shape}");
        }
        if let Some(id) = self.id {
            put!(out, " # {}", one_line(id));
        }
        out.push(b'\n');
    }

    fn drawn(&self, is_first: bool, out: &mut Vec<u8>) {
        if !is_first {
            out.push(b'\n');
        }
        self.level_line("level=", out);
        match self.id {
            // As a plain comment, it would be a puzzle that is commented out.
            Some(id) if text::is_puzzle(id, &ReadOptions::default()) => {
                put!(out, "#D {}\n", one_line(id));
            }
            Some(id) => put!(out, "% {}\n", one_line(id)),
            // Without a title, a full grid would be read as the answer to the one before.
            None if self.grid.is_full() && !is_first => put!(out, "%\n"),
            None => {}
        }
        for (grid, heading) in [(Some(self.grid), ""), (self.answer, "\nSolution\n")] {
            let Some(grid) = grid else { continue };
            put!(out, "{heading}");
            if grid.shape().boxes().is_none() {
                put!(out, "box=none\n");
            }
            self.pen.boxed(grid, out);
        }
    }

    fn json(&self, is_first: bool, prose: Option<&str>, out: &mut Vec<u8>) {
        put!(out, "{}\n  {{", if is_first { "" } else { "," });
        if let Some(id) = self.id {
            put!(out, "\"id\": {}, ", serde_json::Value::from(id));
        }
        if let Some(level) = self.level {
            put!(out, "\"level\": {}, ", serde_json::Value::from(level));
        }
        for (grid, start) in [(Some(self.grid), "\"grid\""), (self.answer, ", \"solution\"")] {
            let Some(grid) = grid else { continue };
            put!(out, "{start}: \"");
            self.pen.rectangle(grid, out);
            out.push(b'"');
        }
        if let Some(regions) = self.grid.regions() {
            put!(out, ", \"regions\": {}", serde_json::Value::from(regions));
        } else if let Some(overlap) = self.grid.shape().overlap() {
            put!(out, ", \"overlap\": {}", serde_json::json!(overlap));
        } else if self.grid.shape() != Shape::CLASSIC {
            put!(out, ", \"box\": \"{}\"", self.grid.shape());
        }
        if !self.grid.constraints().is_empty() {
            put!(out, ", \"constraints\": {}", serde_json::json!(self.grid.constraints()));
        }
        if let Some(prose) = prose {
            put!(out, ", \"ruleset\": {}", serde_json::Value::from(prose));
        }
        out.push(b'}');
    }

    fn csv(&self, guard: CsvGuard, out: &mut Vec<u8>) {
        put!(out, "{}", guard.field(self.id.unwrap_or_default()));
        for digits in [self.grid.digits(), self.answer.map_or(&[], Grid::digits)] {
            let mut cells = Vec::new();
            self.pen.cells(digits, '.', &mut cells);
            put!(out, ",{}", guard.field(&String::from_utf8_lossy(&cells)));
        }
        put!(out, ",{},{}\n", self.grid.shape(), guard.field(self.level.unwrap_or_default()));
    }

    fn sdk(&self, out: &mut Vec<u8>) {
        if let Some(id) = self.id {
            put!(out, "#D {}\n", one_line(id));
        }
        self.level_line("#L ", out);
        put!(out, "[Puzzle]\n");
        self.pen.rows(self.grid, '.', out);
    }

    fn opensudoku(&self, out: &mut Vec<u8>) {
        put!(out, "  <game data=\"");
        self.pen.cells(self.grid.digits(), '0', out);
        if let Some(id) = self.id {
            put!(out, "\" note=\"{}", xml_text(id));
        }
        if let Some(level) = self.level {
            put!(out, "\" level=\"{}", xml_text(level));
        }
        put!(out, "\"/>\n");
    }

    fn ipuz(&self, out: &mut Vec<u8>) {
        let shape = self.grid.shape();
        put!(
            out,
            "{{\n  \"version\": \"http://ipuz.org/v2\",\n  \"kind\": [\"http://ipuz.org/sudoku#1\"],\n"
        );
        if let Some(id) = self.id {
            put!(out, "  \"title\": {},\n", serde_json::Value::from(id));
        }
        let digits: Vec<u8> = (1..=shape.side()).collect();
        put!(out, "  \"charset\": \"");
        self.pen.cells(&digits, '.', out);
        put!(out, "\",\n  \"boxes\": {}", shape.boxes().is_some());
        for (grid, name) in [(Some(self.grid), "puzzle"), (self.answer, "solution")] {
            let Some(grid) = grid else { continue };
            put!(out, ",\n  \"{name}\": ");
            layout::json_rows(grid, out);
        }
        if let Some(level) = self.level {
            put!(out, ",\n  \"difficulty\": {}", serde_json::Value::from(level));
        }
        put!(out, "\n}}\n");
    }

    fn latex(&self, out: &mut Vec<u8>) {
        out.push(b'\n');
        self.level_line("% level=", out);
        if let Some(id) = self.id {
            put!(out, "\\section*{{{}}}\n", latex::escape(&one_line(id)));
        }
        put!(out, "\\begin{{sudoku}}\n");
        layout::latex_rows(self.grid, out);
        put!(out, "\\end{{sudoku}}\n");
    }
}
