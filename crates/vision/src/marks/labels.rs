//! Small type in a corner of a cell: the sum of a cage, and the capitals of regions.
//!
//! Some publishers set a sum inside the line of its cage, and others break the line for it. In pixels
//! the sums of the whole grid show which, and so whether the ink on that line can be a digit's.

use givens_core::grid::Cell;
use givens_core::printed::PrintedMark;
use kurbo::{Point, Rect};

use super::cages::{Cages, LEFT, TOP};
use super::sheet::{PIXEL, Plane, Sheet, within};
use super::writing::{Letter, bounds_of};
use crate::cells::DECIMAL;
use crate::geometry::{Axis, chains, quantile};

/// The part of its cell that a sum lies in, and the heights of its digits.
const CORNER: Rect = Rect::new(0.02, 0.02, 0.8, 0.5);
const HEIGHTS: std::ops::Range<f64> = 0.115..0.38;
/// A plane, and the share of its strongest ink at which digits are told from their ground.
type Look = (Plane, f32);
/// They are tried in turn. Lifting a diagonal off a sum may take some of its ink too.
const LOOKS: [Look; 5] = [
    (Plane::Ruleless, 0.42),
    (Plane::Ruleless, 0.28),
    (Plane::Ruleless, 0.62),
    (Plane::Ink, 0.42),
    (Plane::Ink, 0.28),
];
/// The ink beside a sum is below the first share of its own, or below the second if it is a grey line's.
const CLEAR: [f32; 2] = [0.3, 0.7];
const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A cell with a line inside its left and its top, and where those run on the sheet.
#[derive(Clone, Copy)]
struct Head {
    cell: Cell,
    left: f64,
    top: f64,
}

impl Head {
    /// The strongest ink in `rect` that lies on neither line.
    fn ink_off_lines(&self, sheet: &Sheet, rect: Rect) -> f32 {
        let is_off =
            |at: Point| (at.x - self.left).abs().min((at.y - self.top).abs()) > 0.012 + sheet.blur;
        let off = sheet.each(rect).filter(|&(_, at)| is_off(at));
        off.map(|(index, _)| sheet.pixel(Plane::Ink, index)).fold(0.0, f32::max)
    }
}

/// How the sums of one grid are set.
struct Setting {
    height: f64,
    /// How far below the line of their cages they start.
    drop: f64,
    /// How far right of the line on their left they start at least, if they stand clear of it.
    indent: Option<f64>,
}

/// Gives each cage its sum. Fails with a cell whose sum is in doubt, or is the second of its cage.
pub(super) fn sums(
    sheet: &mut Sheet,
    cages: &Cages,
    marks: &mut Vec<PrintedMark>,
) -> Result<Vec<Sum>, Cell> {
    let mut all = Vec::new();
    let head = |&cell: &Cell| {
        let (insets, corner) = (cages.insets[sheet.index(cell)], within(cell, Rect::ZERO));
        Some(Head { cell, left: corner.x0 + insets[LEFT]?, top: corner.y0 + insets[TOP]? })
    };
    let heads =
        Vec::from_iter(cages.all.iter().map(|cells| Vec::from_iter(cells.iter().filter_map(head))));
    let setting = Setting::of(sheet, heads.as_slice().concat());
    let is_killer = cages.all.iter().map(Vec::len).sum::<usize>() == sheet.grounds.len();
    for (cells, heads) in cages.all.iter().zip(heads) {
        let (mut sum, mut doubt) = (None, None);
        for (at, head) in heads.into_iter().enumerate() {
            // A second sum that is in doubt is left as ink that nothing explains.
            let read = self::sum(sheet, head, setting.as_ref(), is_killer && at == 0)
                .inspect_err(|&cell| doubt = Some(cell));
            let Ok(Some((found, letters))) = read else { continue };
            sheet.take(&letters);
            sum.replace(found.number).map_or(Ok(()), |_| Err(head.cell))?;
            all.push(found);
        }
        doubt.filter(|_| sum.is_none()).map_or(Ok(()), Err)?;
        // One cell in a frame is more likely the cursor of a screenshot.
        (sum.is_some() || cells.len() > 1).then_some(()).ok_or(cells[0])?;
        marks.push(PrintedMark::Cage { cells: cells.clone(), sum });
    }
    Ok(all)
}

/// The ink in `zone` that has the size of a small symbol, and ends within it.
fn small_blots<'a>(sheet: &Sheet<'a>, zone: Rect, (plane, threshold): Look) -> Vec<Letter<'a>> {
    let mut blots = sheet.blots(plane, zone, threshold * sheet.peak(plane, zone).max(0.5));
    blots.retain(|Letter { bounds, .. }| {
        HEIGHTS.contains(&bounds.height())
            && bounds.x1 < zone.x1 - PIXEL
            && bounds.y1 < zone.y1 - PIXEL
    });
    blots
}

impl Setting {
    fn of(sheet: &Sheet, heads: Vec<Head>) -> Option<Self> {
        let first_digit = |head: &Head| {
            let mut blots = small_blots(sheet, within(head.cell, CORNER), LOOKS[0]);
            let is_dash = |bounds: Rect| {
                bounds.width() < 0.03 + 1.5 * sheet.blur
                    && (bounds.center().x - head.left).abs() < 0.02
            };
            blots.retain(|blot| {
                !is_dash(blot.bounds)
                    && blot.bounds.y0 < head.top + 0.16
                    && blot.bounds.x0 < head.left + 0.25
            });
            let tallest = blots.iter().map(|blot| blot.bounds.height()).fold(0.0, f64::max);
            let Rect { x0, y0, y1, .. } =
                blots.iter().find(|blot| blot.bounds.height() > 0.85 * tallest)?.bounds;
            Some([y1 - y0, y0 - head.top, x0 - head.left])
        };
        let found = Vec::from_iter(heads.iter().filter_map(first_digit));
        let usual = |at: usize| quantile(found.iter().map(|own| own[at]), 0.5);
        let indent = Some(quantile(found.iter().map(|own| own[2]), 0.15))
            .filter(|_| usual(2) > 1.2 * PIXEL + 0.5 * sheet.blur);
        (!found.is_empty()).then(|| Self { height: usual(0), drop: usual(1), indent })
    }

    /// The digits of a sum in `head`.
    fn digits<'a>(
        &self,
        sheet: &Sheet<'a>,
        head: Head,
        (plane, threshold): Look,
    ) -> Vec<Letter<'a>> {
        let (mut zone, clear) = (within(head.cell, CORNER), 0.008 + 0.7 * sheet.blur);
        let (top, leeway) = (head.top + self.drop, 0.01 + sheet.blur);
        zone.y1 = top + self.height + leeway;
        if let Some(indent) = self.indent {
            zone.x0 = head.left + clear.min(indent - PIXEL / 2.0);
        }
        if self.drop > PIXEL {
            zone.y0 = head.top + clear.min(self.drop);
        }
        let mut blots = sheet.blots(plane, zone, threshold * sheet.peak(plane, zone).max(0.5));
        blots.retain(|blot| {
            blot.bounds.y0 > top - 2.0 * leeway
                && blot.bounds.x1 < zone.x1 - PIXEL
                && blot.bounds.y0 < zone.y1 - 2.0 * leeway
        });
        // The hairlines of a small digit may fade, and leave it in pieces.
        let stacks = chains(&mut blots, -PIXEL, |blot| Axis::X.span(blot.bounds));
        let digits = stacks
            .into_iter()
            .filter_map(|stack| Some(Letter { bounds: bounds_of(stack)?, ..stack[0] }));
        digits
            .filter(|digit| {
                (digit.bounds.height() - self.height).abs() < 0.12 * self.height + 1.5 * sheet.blur
            })
            .collect()
    }

    /// The pixels round and between `digits` in which a further digit would show, unless the digits
    /// lie too far apart for one sum.
    fn gaps(&self, sheet: &Sheet, head: Head, digits: &[Letter]) -> Option<Vec<usize>> {
        let bounds = bounds_of(digits)?;
        let [y0, y1] = [0.3, 0.85].map(|share| bounds.y0 + share * bounds.height());
        let first = if self.indent.is_some() {
            head.left + 0.018 + sheet.blur
        } else {
            within(head.cell, CORNER).x0 + 0.03
        };
        let starts = digits
            .iter()
            .map(|digit| digit.bounds.x0 - sheet.blur)
            .chain([bounds.x1 + self.height]);
        let ends =
            [first].into_iter().chain(digits.iter().map(|digit| digit.bounds.x1 + sheet.blur));
        let mut pixels = Vec::new();
        for (from, to) in ends.zip(starts) {
            (to - from < 1.2 * self.height).then_some(())?;
            let gap = sheet.each(Rect::new(from, y0, to, y1));
            // After the last digit the line of the cage goes on, and other marks may come close.
            pixels.extend(
                gap.filter(|&(index, _)| from < bounds.x1 || !sheet.hidden[index]).map(|own| own.0),
            );
        }
        Some(pixels)
    }
}

/// A sum as it was read.
pub(super) struct Sum {
    cell: Cell,
    number: u16,
    gaps: Vec<usize>,
    /// The ink of its digits.
    ink: f32,
}

impl Sum {
    /// Fails if ink of this `share` of its own lies beside it, which may be a digit that was missed.
    fn check(&self, sheet: &Sheet, plane: Plane, share: f32) -> Result<(), Cell> {
        let is_clear = self.gaps.iter().all(|&index| sheet.pixel(plane, index) < share * self.ink);
        is_clear.then_some(()).ok_or(self.cell)
    }

    /// The same, once the lines that may run beside it are lifted.
    pub(super) fn confirm(&self, sheet: &Sheet) -> Result<(), Cell> {
        self.check(sheet, Plane::Ink, CLEAR[0])
    }
}

fn sum<'a>(
    sheet: &Sheet<'a>,
    head: Head,
    setting: Option<&Setting>,
    is_expected: bool,
) -> Result<Option<(Sum, Vec<Letter<'a>>)>, Cell> {
    let cell = head.cell;
    let number = |letters: &[Letter]| {
        sheet.read(letters, DECIMAL).filter(|text| !text.starts_with('0'))?.parse().ok()
    };
    let mut typed = sheet.glyphs(within(cell, Rect::new(0.0, 0.0, 1.0, 0.36)));
    typed.retain(|glyph| glyph.bounds.height() < HEIGHTS.end);
    if !typed.is_empty() {
        return Ok(Some((
            Sum { cell, number: number(&typed).ok_or(cell)?, gaps: Vec::new(), ink: 1.0 },
            typed,
        )));
    }
    let Some(setting) = setting else { return Ok(None) };
    let mut is_inked =
        head.ink_off_lines(sheet, within(cell, Rect::new(0.05, 0.05, 0.2, 0.2))) > 0.75;
    for (share, look) in CLEAR.into_iter().flat_map(|share| LOOKS.map(|look| (share, look))) {
        let digits = setting.digits(sheet, head, look);
        let Some(bounds) = bounds_of(&digits).filter(|bounds| bounds.x0 < head.left + 0.3) else {
            continue;
        };
        // Dashes in the corner of a cage can stack up to the height of a digit.
        let is_sum =
            is_expected || head.ink_off_lines(sheet, bounds) >= 0.35 * sheet.peak(look.0, bounds);
        is_inked |= is_sum;
        let Some(gaps) = setting.gaps(sheet, head, &digits) else { continue };
        let sum = Sum { cell, number: 0, gaps, ink: sheet.peak(look.0, bounds) };
        if let Some(number) = sum.check(sheet, look.0, share).ok().and_then(|()| number(&digits)) {
            return is_sum.then_some(Some((Sum { number, ..sum }, digits))).ok_or(cell);
        }
    }
    if is_inked { Err(cell) } else { Ok(None) }
}

/// Reads the capitals in the lower left corners of shaded cells.
pub(super) fn capitals(sheet: &mut Sheet, marks: &mut Vec<PrintedMark>) {
    let lightest = sheet.grounds.iter().flatten().copied().max().unwrap_or_default();
    for cell in sheet.cells() {
        if lightest - sheet.ground(cell) < 8 {
            continue;
        }
        let zone = within(cell, Rect::new(0.02, 0.62, 0.62, 0.995));
        let mut letters = sheet.glyphs(zone);
        letters.extend(small_blots(sheet, zone, LOOKS[0]));
        letters.retain(|letter| {
            letter.bounds.y1 > zone.y1 - 0.13 && (0.16..0.28).contains(&letter.bounds.height())
        });
        let is_in_corner = letters.first().is_some_and(|first| first.bounds.x0 < zone.x0 + 0.15);
        if let Some(text) = is_in_corner.then(|| sheet.read(&letters, CAPITALS)).flatten() {
            sheet.take(&letters);
            marks.push(PrintedMark::Capitals { cell, text });
        }
    }
}
