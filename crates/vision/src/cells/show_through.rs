//! Tells pale print from what shows through the paper. In a book the next puzzle lies right behind
//! this one, so its digits show in the middles of the blank cells.

use super::content::{Content, Doubt, Reading, is_symbol};
use crate::geometry::quantile;
use crate::pixels::Patch;

/// What shows through is weaker than this share of the print.
const FAINT: f64 = 0.22;

/// Makes blanks of the cells whose only ink is on another page, or a stain.
pub(super) fn erase(readings: &mut [Reading], patches: &[Patch]) {
    let print = quantile(patches.iter().map(Patch::darkness), 0.9);
    let is_faint = |(reading, patch): &(&mut Reading, &Patch)| {
        reading.content != Content::Blank && patch.darkness() < FAINT * print
    };
    let faint = Vec::from_iter(readings.iter_mut().zip(patches).filter(is_faint));
    // Most of it is mirrored or doubled, and so not read. Pale print reads clearly.
    let unread =
        faint.iter().filter(|(own, _)| matches!(own.content, Content::Doubtful(_))).count();
    let is_paper = is_unevenly_lit(patches);
    let content = match is_paper {
        true if 5 * unread > faint.len() => Content::Blank,
        false if unread >= 3 && 2 * unread > faint.len() => Content::Blank,
        // A mirrored 8 is still an 8.
        true if faint.len() < 5 => Content::Doubtful(Doubt::Faint),
        _ => return,
    };
    for (reading, _) in faint {
        if content == Content::Blank || is_symbol(reading.content) {
            *reading = Reading { content, ground: reading.ground, ..Reading::BLANK };
        }
    }
}

/// A screen has a few shades, each of them even.
fn is_unevenly_lit(patches: &[Patch]) -> bool {
    let mut is_shade = [false; 256];
    patches.iter().for_each(|patch| is_shade[usize::from(patch.ground)] = true);
    is_shade.iter().filter(|&&is| is).count() > 8
}
