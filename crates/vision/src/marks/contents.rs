//! What is left in the cells once the marks are put aside. It must be symbols, and nothing else.

use givens_core::grid::Cell;
use givens_core::printed::PrintedMark;
use kurbo::Rect;

use super::sheet::{PIXEL, Plane, Sheet, middle, within};
use super::writing::{Letter, bounds_of};
use crate::cells::{Content, Doubt, Reading};

const CELL: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
/// A clue is at least so tall, where the grid has small digits too.
const LEAST_CLUE: f64 = 0.27;
/// So many pixels of pale ink together are a mark.
const LEAST_TINT: usize = 20;

/// The reading of every cell of the sheet. Fails with a cell that has ink which is no symbol's.
pub(super) fn read(
    sheet: &Sheet,
    alphabet: &str,
    marks: &mut Vec<PrintedMark>,
) -> Result<Vec<Reading>, Cell> {
    let cells = sheet.cells();
    let written = cells
        .iter()
        .map(|&cell| letters(sheet, cell).ok_or(cell))
        .collect::<Result<Vec<_>, _>>()?;
    let is_tall =
        |letters: &Vec<Letter>| letters.iter().any(|letter| letter.bounds.height() >= LEAST_CLUE);
    // An answer may set its own digits small, and some puzzles all theirs.
    let are_all_clues = written.iter().all(|letters| !letters.is_empty())
        || !written.iter().any(is_tall)
            && written.iter().filter(|letters| letters.len() == 1).count() > 2 * sheet.columns;
    let mut readings =
        Vec::from_iter(sheet.grounds.iter().map(|&ground| Reading { ground, ..Reading::BLANK }));
    for (cell, mut letters) in cells.into_iter().zip(written) {
        let Some(bounds) = bounds_of(&letters) else { continue };
        let (offset, reading) = (bounds.center() - middle(cell), &mut readings[sheet.index(cell)]);
        // A black line that was lifted may have taken the middle of a digit.
        let is_cut = bounds.height() > 0.35
            && sheet.at(Plane::Ruleless, middle(cell)) > 0.65
            && sheet.at(Plane::Ink, middle(cell)) < 0.65;
        if is_tall(&letters) || is_cut || are_all_clues && letters.len() == 1 {
            (offset.x.abs().max(offset.y.abs()) < 0.2).then_some(()).ok_or(cell)?;
            (reading.content, reading.height) =
                (clue(sheet, &letters, bounds, alphabet).ok_or(cell)?, bounds.height() as f32);
        } else {
            let text =
                (offset.length() < 0.1).then(|| sheet.read_rows(&mut letters, alphabet)).flatten();
            marks.push(PrintedMark::SmallDigits { cell, text: text.ok_or(cell)? });
        }
    }
    Ok(readings)
}

/// The clue that `letters` make, unless something stands beside it.
fn clue(sheet: &Sheet, letters: &[Letter], bounds: Rect, alphabet: &str) -> Option<Content> {
    let tall = Vec::from_iter(
        letters.iter().copied().filter(|own| own.bounds.height() > 0.6 * bounds.height()),
    );
    let text = match letters.iter().filter(|letter| letter.glyph.is_some()).count() {
        // A line that was lifted may have cut a digit in pieces.
        0 if bounds_of(&tall).is_some_and(|own| !own.inset(0.1).contains_rect(bounds)) => {
            return None;
        }
        0 => {
            let whole = Letter { bounds, ..letters[0] };
            sheet.read(&[whole], alphabet).or_else(|| sheet.read_crossed(whole, alphabet))
        }
        typed if typed == letters.len() && tall.len() == typed => sheet.read(letters, alphabet),
        _ => return None,
    };
    let text = text.unwrap_or_default();
    Some(match (text.parse::<char>(), text.parse::<u8>()) {
        (Ok(symbol), _) => Content::Symbol(symbol),
        (_, Ok(number)) if text.len() == 2 => Content::Number(number),
        _ => Content::Doubtful(Doubt::Shape),
    })
}

/// All that is written in `cell`, unless it also has a tint that no mark explains.
fn letters<'a>(sheet: &Sheet<'a>, cell: Cell) -> Option<Vec<Letter<'a>>> {
    let zone = within(cell, CELL);
    let mut letters = sheet.glyphs(zone);
    let peak = sheet.peak(Plane::Open, zone);
    if peak < sheet.faint {
        return Some(letters);
    }
    let is_by_rule = |bounds: Rect| {
        let inner = zone.inset(-0.05 - sheet.blur);
        bounds.size().min_side() <= 1.6 * sheet.blur && bounds.intersect(inner).area() <= 0.0
    };
    let mut blots = sheet.blots(Plane::Open, zone, (2.0 * sheet.faint).max(0.2).max(0.35 * peak));
    blots.retain(|blot| !sheet.is_speck(blot) && !is_by_rule(blot.bounds));
    let written = bounds_of(&blots).unwrap_or(Rect::ZERO).inset(2.0 * PIXEL + sheet.blur);
    let width = sheet.ink.width;
    let is_tinted = |index: usize| {
        let is_inked = |index: usize| sheet.pixel(Plane::Open, index) > sheet.faint + 0.02;
        is_inked(index)
            && [1, width].iter().all(|step| is_inked(index - step) && is_inked(index + step))
    };
    let tinted = sheet
        .each(zone.inset(-0.06))
        .filter(|&(index, at)| is_tinted(index) && !written.contains(at));
    letters.extend(blots);
    (tinted.count() < LEAST_TINT).then_some(letters)
}
