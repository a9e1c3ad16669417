//! How much edge a symbol has in each direction and each zone. That changes little with the weight
//! of a font, and much from one digit to another.

use kurbo::{Affine, BezPath, PathEl, Shape as _};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

/// Ink is scaled to a square with this side.
const SIDE: usize = 28;
const ZONES: usize = 6;
const DIRECTIONS: usize = 8;
pub(super) const LENGTH: usize = ZONES * ZONES * DIRECTIONS;
/// The Euclidean length of every [`Features`].
const NORM: f32 = 800.0;

type Square = [[f32; SIDE]; SIDE];

#[derive(Clone, PartialEq)]
pub(crate) struct Features(pub(super) [u8; LENGTH]);

impl Features {
    /// The features of rows of ink, in which 0 is none.
    pub(crate) fn of_ink(ink: &[u8], width: usize) -> Self {
        let square = blurred(&blurred(&normalised(ink, width)));
        let mut sums = [0.0_f32; LENGTH];
        for y in 1..SIDE - 1 {
            for x in 1..SIDE - 1 {
                let slope =
                    (square[y][x + 1] - square[y][x - 1], square[y + 1][x] - square[y - 1][x]);
                if slope == (0.0, 0.0) {
                    continue;
                }
                for (row, row_share) in zones(y) {
                    for (column, column_share) in zones(x) {
                        for (direction, amount) in directions(slope) {
                            sums[(row * ZONES + column) * DIRECTIONS + direction] +=
                                amount * row_share * column_share;
                        }
                    }
                }
            }
        }
        // The root keeps a short stroke, such as the one that closes an 8, from being outweighed.
        let total: f32 = sums.iter().sum();
        Self(sums.map(|sum| ((sum / total).sqrt() * NORM).round() as u8))
    }

    /// The features of a glyph whose `y` grows upwards.
    pub(crate) fn of_outline(outline: &BezPath) -> Self {
        let (ink, width) = rasterised(outline, 48.0, 0.0);
        Self::of_ink(&ink, width)
    }

    /// The cosine between the two: 1 for the same shape, and about 0.7 for two different digits.
    pub(crate) fn similarity(&self, other: &Self) -> f32 {
        self.similarity_to(&other.0)
    }

    pub(super) fn similarity_to(&self, other: &[u8; LENGTH]) -> f32 {
        let products = self.0.iter().zip(other).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add) as f32 / (NORM * NORM)
    }
}

/// The ink and the width of a glyph that is `size` pixels large, and `offset` pixels off the raster.
pub(super) fn rasterised(outline: &BezPath, size: f64, offset: f64) -> (Vec<u8>, usize) {
    let (transform, side) = (to_raster(outline, size, offset), size as u32 + 4);
    let mut mask = Mask::new(side, side).expect("the side is not 0");
    if let Some(path) = skia_path(outline, transform) {
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
    }
    (mask.data().to_vec(), side as usize)
}

/// From a glyph's own space to the pixels of [`rasterised`].
pub(super) fn to_raster(outline: &BezPath, size: f64, offset: f64) -> Affine {
    let bounds = outline.bounding_box();
    let scale = size / bounds.size().max_side();
    Affine::translate((1.0 + offset, 1.0 + offset))
        * Affine::scale_non_uniform(scale, -scale)
        * Affine::translate((-bounds.x0, -bounds.y1))
}

pub(crate) fn skia_path(path: &BezPath, transform: Affine) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path {
        match transform * element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => {
                builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::CurveTo(a, b, to) => {
                let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, to.x, to.y].map(|at| at as f32);
                builder.cubic_to(ax, ay, bx, by, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

/// Centres the ink and scales it by its spread, which a blurred edge or a serif hardly moves.
fn normalised(ink: &[u8], width: usize) -> Square {
    let height = ink.len() / width;
    let (mut by_column, mut by_row) = (vec![0.0; width], vec![0.0; height]);
    for (row, sum) in ink.chunks(width).zip(&mut by_row) {
        for (&amount, column) in row.iter().zip(&mut by_column) {
            *column += f32::from(amount);
            *sum += f32::from(amount);
        }
    }
    let ((centre_x, spread_x), (centre_y, spread_y)) = (moments(&by_column), moments(&by_row));
    // A narrow font is widened, but not so far that a 1 becomes a block.
    let spread_x = (spread_x * spread_x * spread_y).cbrt().max(0.3 * spread_y);
    let (columns, rows) = (weights(centre_x, spread_x, width), weights(centre_y, spread_y, height));
    let narrowed: Vec<[f32; SIDE]> = ink
        .chunks(width)
        .map(|row| {
            columns.each_ref().map(|taps| taps.iter().map(|&(x, w)| f32::from(row[x]) * w).sum())
        })
        .collect();
    rows.map(|taps| std::array::from_fn(|x| taps.iter().map(|&(y, w)| narrowed[y][x] * w).sum()))
}

/// The mean position and its standard deviation.
fn moments(amounts: &[f32]) -> (f32, f32) {
    let total = amounts.iter().sum::<f32>().max(1.0);
    let mean_of = |value: &dyn Fn(f32) -> f32| {
        amounts.iter().zip(0_u16..).map(|(amount, at)| amount * value(at.into())).sum::<f32>()
            / total
    };
    let mean = mean_of(&|at| at);
    (mean, (mean_of(&|at| (at - mean) * (at - mean)) + 1.0 / 12.0).sqrt())
}

/// For each position of the square, the pixels that it is interpolated from, with their weights.
fn weights(centre: f32, spread: f32, count: usize) -> [Vec<(usize, f32)>; SIDE] {
    let step = 4.7 * spread / SIDE as f32;
    let reach = step.max(1.0);
    std::array::from_fn(|index| {
        let at = centre + (index as f32 - (SIDE - 1) as f32 / 2.0) * step;
        let near = (at - reach).ceil() as i32..=(at + reach) as i32;
        let weight = |pixel: i32| (1.0 - (pixel as f32 - at).abs() / reach).max(0.0);
        let total: f32 = near.clone().map(weight).sum();
        let inside = near.filter(|pixel| (0..count as i32).contains(pixel));
        inside.map(|pixel| (pixel as usize, weight(pixel) / total.max(1e-3))).collect()
    })
}

/// Blurs along the rows and transposes, so that two calls blur both ways.
fn blurred(square: &Square) -> Square {
    std::array::from_fn(|x| {
        square
            .each_ref()
            .map(|row| row[x.saturating_sub(1)] + 2.0 * row[x] + row[(x + 1).min(SIDE - 1)])
    })
}

/// The two zones that share a position, with the share of each.
fn zones(at: usize) -> [(usize, f32); 2] {
    let zone = ((at as f32 - 3.5) * (ZONES - 1) as f32 / (SIDE - 8) as f32)
        .clamp(0.0, ZONES as f32 - 1.001);
    [(zone as usize, 1.0 - zone.fract()), (zone as usize + 1, zone.fract())]
}

/// A slope as the sum of one along an axis and one along a diagonal.
fn directions((x, y): (f32, f32)) -> [(usize, f32); 2] {
    let (left, up) = (usize::from(x < 0.0), usize::from(y < 0.0));
    let axis = if x.abs() > y.abs() { left } else { 2 + up };
    let diagonal = std::f32::consts::SQRT_2 * x.abs().min(y.abs());
    [(axis, (x.abs() - y.abs()).abs()), (4 + 2 * up + left, diagonal)]
}
