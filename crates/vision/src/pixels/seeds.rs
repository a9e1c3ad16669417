//! Areas of even tone with four corners, each of which may be a cell.

use kurbo::{Affine, Point, Vec2};
use memchr::memchr;

use super::cell::placed;
use crate::bitmap::Bitmap;
use crate::geometry::linked_sets;

/// The steps of tone that end an area: for faint lines, for usual ones, and for lines in grain.
const EDGES: [u8; 3] = [3, 9, 28];
/// A larger cell is found in the next half of the picture.
const LONGEST: usize = 56;
const SHORTEST: f64 = 4.5;

/// Even pixels side by side.
#[derive(Clone, Copy)]
struct Run {
    row: usize,
    start: usize,
    end: usize,
}

/// Each places the square round the origin.
pub(super) fn seeds(bitmap: &Bitmap) -> Vec<Affine> {
    let steps = steps(bitmap);
    let of_edge = |edge: u8| {
        let is_edge = Vec::from_iter(steps.iter().map(|&step| u8::from(step > edge)));
        let (runs, touching) = runs(&is_edge, bitmap.width);
        let areas = linked_sets(runs.len(), touching);
        let small = areas.iter().filter(|area| (5..3 * LONGEST).contains(&area.len()));
        Vec::from_iter(small.filter_map(|area| seed(area.iter().map(|&index| runs[index]))))
    };
    EDGES.into_iter().flat_map(of_edge).collect()
}

/// For each pixel, how far it and its neighbours to the right and below differ.
fn steps(bitmap: &Bitmap) -> Vec<u8> {
    let from = |start: usize| bitmap.pixels.get(start..).unwrap_or_default();
    let (upper, lower) =
        (from(0).iter().zip(from(1)), from(bitmap.width).iter().zip(from(bitmap.width + 1)));
    upper
        .zip(lower)
        .map(|((&a, &b), (&c, &d))| a.max(b).max(c.max(d)) - a.min(b).min(c.min(d)))
        .collect()
}

/// The runs between the edges, and the pairs of them that touch.
fn runs(is_edge: &[u8], width: usize) -> (Vec<Run>, Vec<(usize, usize)>) {
    let (mut runs, mut touching, mut above) = (Vec::<Run>::new(), Vec::new(), 0..0);
    for (row, pixels) in is_edge.chunks(width).enumerate() {
        let (first, mut end) = (runs.len(), 0);
        while let Some(start) = memchr(0, &pixels[end..]).map(|skipped| end + skipped) {
            end = memchr(1, &pixels[start..]).map_or(pixels.len(), |length| start + length);
            above.start += runs[above.clone()].iter().take_while(|run| run.end <= start).count();
            let over = above.clone().take_while(|&index| runs[index].start < end);
            touching.extend(over.map(|index| (index, runs.len())));
            runs.push(Run { row, start, end });
        }
        above = first..runs.len();
    }
    (runs, touching)
}

/// The cell whose inside is `area`, if that has the corners of one. A digit may take much of it.
fn seed(area: impl Iterator<Item = Run> + Clone) -> Option<Affine> {
    area.clone().all(|run| run.end - run.start <= LONGEST).then_some(())?;
    // A step is measured at the lower right corner of its pixel.
    let ends = area.clone().flat_map(|run| {
        [run.start + 1, run.end].map(|x| Point::new(x as f64, run.row as f64 + 1.0))
    });
    let furthest =
        |by: &dyn Fn(Point) -> f64| ends.clone().max_by(|&a, &b| by(a).total_cmp(&by(b)));
    let inner = ends.clone().next()?;
    let first = furthest(&|end| end.distance_squared(inner))?;
    let third = furthest(&|end| end.distance_squared(first))?;
    let second = furthest(&|end| (end - first).cross(third - first))?;
    let fourth = furthest(&|end| (third - first).cross(end - first))?;

    let (across, down) =
        ((second - first + (third - fourth)) / 2.0, (fourth - first + (third - second)) / 2.0);
    let (short, long) = (across.length().min(down.length()), across.length().max(down.length()));
    let askew = first.midpoint(third).distance(second.midpoint(fourth));
    let pixels = area.map(|run| run.end - run.start).sum::<usize>() as f64;
    let is_cell = short >= SHORTEST
        && long <= (3.5 * short).min(LONGEST as f64)
        && askew <= 0.1 * short + 0.5
        && across.cross(down) > 0.8 * short * long
        && (0.2..1.2).contains(&(pixels / ((short + 1.0) * (long + 1.0))));
    // The middle of its rules lies further out.
    let grown = |side: Vec2| side * (1.04 + 2.5 / side.length());
    let middle = first.midpoint(third).midpoint(second.midpoint(fourth));
    is_cell.then(|| placed(middle, [grown(across), grown(down)]))
}
