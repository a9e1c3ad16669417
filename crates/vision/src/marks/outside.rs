//! The numbers in the margin of a sheet, each in line with a row or a column, or with an arrow.

use givens_core::grid::Cell;
use givens_core::printed::PrintedMark;
use kurbo::{Point, Rect, Vec2};

use super::sheet::{PIXEL, Plane, Sheet, steps};
use super::writing::{Letter, bounds_of};
use crate::cells::DECIMAL;
use crate::geometry::{Axis, linked_sets};

/// A margin with more shapes than this holds running text or a picture.
const MAX_LETTERS: usize = 300;
/// Smaller type is that of a legend.
const LEAST_HEIGHT: f64 = 0.2;

/// A column and a row, of which one or both lie just beyond the grid.
type Slot = [isize; 2];

/// Whether the number of a puzzle or of a page may stand so far along a margin of `count` cells,
/// which is `is_level` above or below the grid.
pub(crate) fn may_hold_caption(is_level: bool, at: isize, count: usize) -> bool {
    at <= 0 || is_level && (at + 1 >= count as isize || (2 * at + 1).abs_diff(count as isize) <= 1)
}

struct Clue {
    slot: Slot,
    bounds: Rect,
    /// Nothing, if it is in doubt.
    number: Option<u16>,
    /// The way of its arrow, in columns and rows.
    arrow: Option<Slot>,
}

fn centre(slot: Slot) -> Point {
    Point::new(slot[0] as f64 + 0.5, slot[1] as f64 + 0.5)
}

fn slot_of(at: Point) -> Slot {
    [at.x, at.y].map(|at| at.floor() as isize)
}

/// Adds the numbers outside the grid, and gives their bounds. One that may be a caption counts only
/// beside others, or if they are `expected`. Fails with the cell next to one that is in doubt.
pub(super) fn find(
    sheet: &Sheet,
    expected: bool,
    marks: &mut Vec<PrintedMark>,
) -> Result<Vec<Rect>, Cell> {
    let size = [sheet.columns as isize, sheet.rows as isize];
    let [right, foot] = size.map(|count| count as f64);
    let margins = [
        Rect::new(-1.0, -1.0, right + 1.0, -0.07),
        Rect::new(-1.0, foot + 0.07, right + 1.0, foot + 1.0),
        Rect::new(-1.0, -0.07, -0.07, foot + 0.07),
        Rect::new(right + 0.07, -0.07, right + 1.0, foot + 0.07),
    ];
    let clues = Vec::from_iter(margins.into_iter().flat_map(|margin| clues(sheet, margin)));
    let read = || clues.iter().filter(|clue| clue.number.is_some());
    if !expected
        && read().count() < 3
        && read().all(|clue| clue.arrow.is_none() && is_by_caption(sheet, clue.slot))
    {
        return Ok(Vec::new());
    }
    let mut doubt = None;
    for &Clue { slot, number, arrow, .. } in &clues {
        let inward =
            [0, 1].map(|axis| isize::from(slot[axis] < 0) - isize::from(slot[axis] >= size[axis]));
        let step = arrow.unwrap_or(inward);
        let [column, row] =
            [0, 1].map(|axis| (slot[axis] + step[axis]).clamp(0, size[axis] - 1) as u8);
        let (first, is_in_line) =
            (Cell::new(row, column), arrow.is_some() || inward[0] * inward[1] == 0);
        match number.filter(|_| is_in_line) {
            Some(number) => marks.push(PrintedMark::Outside {
                first,
                step: [step[1] as i8, step[0] as i8],
                number,
            }),
            None => doubt = doubt.or(Some(first)),
        }
    }
    doubt.map_or(Ok(clues.iter().map(|clue| clue.bounds).collect()), Err)
}

fn is_by_caption(sheet: &Sheet, [column, row]: Slot) -> bool {
    match (0..sheet.rows as isize).contains(&row) {
        true => may_hold_caption(false, row, sheet.rows),
        false => may_hold_caption(true, column, sheet.columns),
    }
}

/// The way in which `blot` points into the grid, if it is an arrow in a corner of its slot.
fn arrow(sheet: &Sheet, blot: &Letter) -> Option<Slot> {
    let (bounds, slot) = (blot.bounds, slot_of(blot.bounds.center()));
    let Vec2 { x, y } = bounds.center() - centre(slot);
    let way = [x, y].map(|offset| offset.signum() as isize);
    let is_inward = (0..sheet.columns as isize).contains(&(slot[0] + way[0]))
        && (0..sheet.rows as isize).contains(&(slot[1] + way[1]));
    let half = Vec2::new(bounds.width() * x.signum(), bounds.height() * y.signum()) / 2.0;
    let has_shaft = || {
        steps(-0.6, 0.6, 0.2)
            .all(|share| sheet.at(Plane::Ink, bounds.center() + half * share) > 0.2)
    };
    let (short, long) = (bounds.size().min_side(), bounds.size().max_side());
    (blot.glyph.is_none()
        && x.abs().min(y.abs()) > 0.17
        && short > 0.1
        && long < 1.35 * short
        && is_inward
        && has_shaft())
    .then_some(way)
}

/// The short phrases in one margin that stand in the middles of their slots.
fn clues(sheet: &Sheet, margin: Rect) -> Vec<Clue> {
    let mut letters = sheet.blots(Plane::Open, margin, 0.35);
    letters.retain(|blot| !sheet.is_speck(blot));
    letters.extend(sheet.glyphs(margin));
    if letters.len() > MAX_LETTERS {
        return Vec::new();
    }
    crate::geometry::sort_by(&mut letters, |letter| letter.bounds.x0);
    let mut arrows = Vec::new();
    letters.retain(|blot| {
        arrow(sheet, blot).map(|way| arrows.push((slot_of(blot.bounds.center()), way))).is_none()
    });
    let follow = |&(a, b): &(usize, usize)| {
        let (a, b) = (letters[a].bounds, letters[b].bounds);
        let gap = |axis: Axis| axis.span(a).gap(axis.span(b));
        gap(Axis::Y) < 0.0 && gap(Axis::X) < (0.65 * a.height().max(b.height())).max(0.2)
    };
    let pairs = (0..letters.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(follow);
    let clue = |set: Vec<usize>| {
        let phrase = Vec::from_iter(set.into_iter().map(|at| letters[at]));
        let bounds = bounds_of(&phrase)?;
        let slot = slot_of(bounds.center());
        let arrow = arrows.iter().find(|own| own.0 == slot).map(|own| own.1);
        let offset = bounds.center() - centre(slot);
        let aside = if margin.width() > margin.height() { offset.x } else { offset.y };
        let leeway = if arrow.is_some() {
            0.35
        } else if is_by_caption(sheet, slot) {
            0.1
        } else {
            0.22
        };
        let is_word = phrase
            .iter()
            .filter_map(|letter| letter.glyph)
            .any(|glyph| glyph.text.contains(char::is_alphabetic));
        let is_whole = margin.inset(-PIXEL / 2.0).contains_rect(bounds);
        let is_short = phrase.len() <= 3 && bounds.width() < 1.0 && bounds.height() >= LEAST_HEIGHT;
        (is_short && is_whole && !is_word && aside.abs() < leeway).then_some(())?;
        Some(Clue {
            slot,
            bounds,
            number: sheet.read(&phrase, DECIMAL).and_then(|text| text.parse().ok()),
            arrow,
        })
    };
    let mut clues = Vec::from_iter(linked_sets(letters.len(), pairs).into_iter().filter_map(clue));
    clues.sort_unstable_by_key(|clue| clue.slot);
    // Rows and columns may be numbered, or lettered.
    let follows =
        |pair: &[Clue]| pair[0].number.zip(pair[1].number).is_some_and(|(a, b)| a.abs_diff(b) == 1);
    let is_lettered = 2 * clues.iter().filter(|clue| clue.number.is_none()).count() > clues.len();
    if clues.len() >= sheet.columns.min(sheet.rows)
        && (is_lettered || clues.windows(2).all(follows))
    {
        clues.clear();
    }
    clues
}
