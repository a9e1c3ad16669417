//! A cell in pixels is the transform that places the square of side 1 round the origin.

use kurbo::{Affine, Point, Rect, Vec2};

/// The cell with this middle, whose top and left side run so.
pub(crate) fn placed(middle: Point, [across, down]: [Vec2; 2]) -> Affine {
    Affine::new([across.x, across.y, down.x, down.y, middle.x, middle.y])
}

/// The upright cell that fills `rect`.
pub(crate) fn filling(rect: Rect) -> Affine {
    placed(rect.center(), [Vec2::new(rect.width(), 0.0), Vec2::new(0.0, rect.height())])
}

/// The top and the left side of a cell.
pub(crate) fn sides(cell: Affine) -> [Vec2; 2] {
    let [a, b, c, d, ..] = cell.as_coeffs();
    [Vec2::new(a, b), Vec2::new(c, d)]
}
