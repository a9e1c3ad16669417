//! Numbers that are too small to be clues.

use super::content::{Content, Doubt, Reading, count, is_symbol};
use crate::geometry::quantile;

/// One cell with small digits may be a misprint.
const LEAST_PENCILLED: usize = 2;

pub(crate) const SMALL: Content = Content::Doubtful(Doubt::Small);

/// A number much smaller than the clues may be a sum or a pencil mark, or what is left of a digit.
/// An answer may well set its own digits small, though.
pub(crate) fn doubt_small_numbers(cells: &mut [Reading]) {
    let symbols = cells.iter().filter(|cell| is_symbol(cell.content));
    let usual_height = quantile(symbols.map(|cell| cell.height.into()), 0.9) as f32;
    let has = |content| cells.iter().any(|cell| cell.content == content);
    // Among pencil marks, a 5 by itself stands where a clue would.
    let least = if has(Content::Pencil) { 0.66 } else { 0.55 } * usual_height;
    if has(Content::Blank) || has(Content::Pencil) {
        for cell in cells.iter_mut().filter(|cell| cell.height < least) {
            if matches!(cell.content, Content::Symbol('0'..='9') | Content::Number(_)) {
                cell.content = SMALL;
            }
        }
    }
}

/// Makes blanks of the cells that a solver has pencilled candidates into, and gives the first.
pub(crate) fn erase_pencil_marks(cells: &mut [Reading]) -> Option<usize> {
    let first = cells.iter().position(|cell| cell.content == Content::Pencil)?;
    // Without clues they are more likely the sums of a killer, or the numbers of a crossword.
    let are_candidates = count(cells, |content| content == Content::Pencil) >= LEAST_PENCILLED
        && count(cells, is_symbol) >= cells.len().isqrt();
    for cell in cells.iter_mut().filter(|cell| [Content::Pencil, SMALL].contains(&cell.content)) {
        cell.content = if are_candidates { Content::Blank } else { SMALL };
    }
    are_candidates.then_some(first)
}
