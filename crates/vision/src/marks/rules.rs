//! Takes the rules out of a sheet, and weighs them. What lies close beside them stays.

use givens_core::grid::Cell;

use super::sheet::{PIXEL, PIXELS, Plane, Sheet};

/// A rule reaches at most so many pixels from the edge of its cell.
const REACH: usize = 10;
/// Where a rule is darker than this, nothing can be seen through it.
const OPAQUE: f32 = 0.4;

/// The ink across a rule.
type Profile = [f32; 2 * REACH];

/// The edge before a cell on one axis. The cell may lie just beyond the grid.
#[derive(Clone, Copy)]
struct Edge {
    /// The index of the first pixel of the strip that covers it, and the steps across and along.
    first: usize,
    across: usize,
    along: usize,
}

/// For each axis, the ink between each cell and the one before it, as a width in cells.
pub(super) fn erase(sheet: &mut Sheet) -> [Vec<f64>; 2] {
    let (width, cells) = (sheet.ink.width, sheet.cells());
    let weights = [(1, width, [0, 1]), (width, 1, [1, 0])].map(|(across, along, step)| {
        let mut weights = vec![0.0; sheet.grounds.len()];
        for &cell @ Cell { row, column } in &cells {
            let corner =
                (usize::from(row) + 1) * PIXELS * width + (usize::from(column) + 1) * PIXELS;
            let before = Edge { first: corner - REACH * across, across, along };
            weights[sheet.index(cell)] = erase_one(sheet, before);
            if sheet.beside(cell, step).is_none() {
                erase_one(sheet, Edge { first: before.first + PIXELS * across, ..before });
            }
        }
        weights
    });
    sheet.ruleless.pixels.copy_from_slice(&sheet.ink.pixels);
    weights
}

fn erase_one(sheet: &mut Sheet, edge: Edge) -> f64 {
    let weight = |profile: &Profile| f64::from(profile.iter().sum::<f32>()) * PIXEL;
    let thirds = [5..22, 24..40, 42..59].map(|part| profile(sheet, edge, part));
    let agreed = shared(thirds);
    // A rule that slants a little reaches a pixel further at one of its ends.
    let rule: Profile = std::array::from_fn(|offset| {
        let beside = agreed[offset.saturating_sub(1)].max(agreed[(offset + 1).min(2 * REACH - 1)]);
        agreed[offset].max(thirds[0][offset].max(thirds[2][offset]).min(beside))
    });
    let overshoot = rule.iter().filter(|&&ink| ink > 0.0).count().div_ceil(2);
    // A dotted rule has no profile.
    let least = if weight(&rule) > 0.001 { 1 } else { 2 };
    for (offset, &floor) in rule.iter().enumerate() {
        let is_core = floor > OPAQUE || (REACH - least..REACH + least).contains(&offset);
        if !is_core && floor == 0.0 {
            continue;
        }
        let (start, floor) =
            (edge.first + offset * edge.across - overshoot * edge.along, 1.15 * floor + 0.02);
        for index in (0..PIXELS + 2 * overshoot).map(|at| start + at * edge.along) {
            let rest = if is_core {
                0.0
            } else {
                (sheet.pixel(Plane::Printed, index) - floor) / (1.0 - floor)
            };
            sheet.ink.pixels[index] = sheet.ink.pixels[index].min((255.0 * rest) as u8);
            sheet.hidden[index] |= is_core;
        }
    }
    weight(&agreed)
}

/// The rule that the `thirds` of an edge agree on. A white circle may cover it in some, and a line or
/// a dot add to it in others.
fn shared(thirds: [Profile; 3]) -> Profile {
    let peak = |profile: &Profile| profile.iter().copied().fold(0.0, f32::max);
    let [first, middle, last] = thirds.each_ref().map(peak);
    // A black dot on a pale rule is no measure of it.
    let least = 0.5 * if first.max(last) > 0.0 { first.max(last) } else { middle };
    let shown = Vec::from_iter(thirds.iter().filter(|own| peak(own) >= least));
    std::array::from_fn(|offset| {
        let mut inks = shown.iter().map(|own| own[offset]);
        let lowest = inks.clone().fold(1.0, f32::min);
        let is_black = inks.clone().filter(|&ink| ink > 0.6).count() >= 2;
        if is_black { inks.find(|&ink| ink > 0.6).unwrap_or(lowest) } else { lowest }
    })
}

/// The ink that runs all along a `part` of the edge, for as far as it falls from the rule's middle.
fn profile(sheet: &Sheet, edge: Edge, part: std::ops::Range<usize>) -> Profile {
    let floor: Profile = std::array::from_fn(|offset| {
        let pixel =
            |at: usize| sheet.printed.pixels[edge.first + offset * edge.across + at * edge.along];
        let mut least = [u8::MAX; 3];
        for ink in part.clone().map(pixel) {
            least = [
                least[0].min(ink),
                least[1].min(ink.max(least[0])),
                least[2].min(ink.max(least[1])),
            ];
        }
        f32::from(least[2]) / 255.0
    });
    // A band that crosses the rule lies on both hands of it.
    let beside = floor[0].min(floor[2 * REACH - 1]).min(0.9);
    let floor = floor.map(|ink| (ink - beside) / (1.0 - beside));
    let peak =
        (REACH - 3..REACH + 3).max_by(|&a, &b| floor[a].total_cmp(&floor[b])).unwrap_or(REACH);
    let mut rule = [0.0; 2 * REACH];
    for way in [-1, 1] {
        let (mut at, mut last) = (peak, floor[peak]);
        while let Some(&own) = floor.get(at).filter(|&&own| own > 0.025 && own <= last + 0.04) {
            (rule[at], last, at) = (own, own.min(last), at.wrapping_add_signed(way));
        }
    }
    rule
}
