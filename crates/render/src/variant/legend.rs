//! The line under a variant that states its rules.

use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::Grid;
use givens_core::language::Language;
use tiny_skia::Point;

use super::notation::Notation;
use super::wording::Wording;
use crate::drawing::{Anchor, Drawing};
use crate::error::RenderError;
use crate::font::{GlyphRun, Weight};
use crate::paragraph::{LEADING, Paragraph, TextBox};

/// The white space between the grid and its legend, in ems.
const SPACE_ABOVE: f32 = 0.5;
/// More words than this would outgrow the grid.
const MAX_CHARACTERS: usize = 2000;

/// The rules of a variant in words, and what their drawing needs.
#[derive(Clone, Debug)]
pub struct Legend {
    run: GlyphRun,
    /// Its sentences that name no cells, for a page of rules. The first is on the houses.
    pub(crate) general: Vec<String>,
    /// The room on each side of the grid, in cells.
    pub(crate) margin: f32,
    pub(crate) has_small_type: bool,
}

impl Legend {
    /// The legend of `grid`, unless it is a classic. `symbols` are its digits, if not the usual.
    pub fn of(
        grid: &Grid,
        language: Language,
        symbols: &[char],
    ) -> Result<Option<Self>, CaseError> {
        if !grid.is_variant() {
            return Ok(None);
        }
        let notation = Notation::of(grid);
        let wording = Wording { notation: &notation, language, symbols };
        let (text, general) = (wording.rules(), wording.general());
        if text.chars().count() > MAX_CHARACTERS {
            let message = RenderError::LongLegend { count: notation.spelled.len() };
            return Err(CaseError::new(ErrorCode::Unsupported, message));
        }
        // A symbol that the font lacks is refused when the digits are set.
        let run = GlyphRun::new(&text, Weight::Regular).unwrap_or(GlyphRun::empty(Weight::Regular));
        Ok(Some(Self {
            run,
            general,
            margin: notation.margin(),
            has_small_type: notation.has_small_type(),
        }))
    }

    pub fn text(&self) -> &str {
        &self.run.text
    }

    /// The room that it takes under a grid of this `width`, in type of this `size`.
    pub(crate) fn height(&self, width: f32, size: f32) -> f32 {
        size * (SPACE_ABOVE + LEADING * self.lines(width, size).lines.len() as f32)
    }

    /// Sets it under the grid whose bottom left corner is `foot`.
    pub fn draw(&self, foot: Point, width: f32, size: f32, drawing: &mut Drawing) {
        for (row, line) in self.lines(width, size).lines.into_iter().enumerate() {
            let baseline = foot.y + size * (SPACE_ABOVE + 0.9 + LEADING * row as f32);
            drawing.write(line, size, Anchor::Left(foot.x), baseline);
        }
    }

    fn lines(&self, width: f32, size: f32) -> Paragraph {
        TextBox { width, height: f32::MAX, largest: size, smallest: size }.fit(&self.run)
    }
}
