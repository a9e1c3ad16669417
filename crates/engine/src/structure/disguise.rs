//! Undoing the disguises that need no search: turning, mirroring and relabelling.

use givens_core::grid::{Grid, Shape, Symmetry};

/// The least way to read `grid`, turned or mirrored and then relabelled. `visit` gets each order of
/// the cells that gives it.
pub(super) fn least_reading(grid: &Grid, visit: &mut dyn FnMut(&[u16])) -> Vec<u8> {
    let (orders, digits) = (turns_and_mirrors(grid.shape()), grid.digits());
    let read = |order: &Vec<u16>| {
        let mut reading = Vec::from_iter(order.iter().map(|&cell| digits[usize::from(cell)]));
        relabel(&mut reading, false);
        reading
    };
    let readings = Vec::from_iter(orders.iter().map(read));
    let least = readings.iter().min().expect("a grid can be read as it stands");
    let best = orders.iter().zip(&readings).filter(|&(_, reading)| reading == least);
    best.for_each(|(order, _)| visit(order));
    least.clone()
}

/// The order in which each rotation and reflection that keeps `shape` reads its cells.
fn turns_and_mirrors(shape: Shape) -> Vec<Vec<u16>> {
    // A quarter turn or a transposition would turn 4x3 boxes into 3x4, which is another shape.
    let symmetries: &[Symmetry] = match shape.boxes() {
        Some((width, height)) if width != height => {
            &[Symmetry::Rotate180, Symmetry::MirrorHorizontal, Symmetry::MirrorVertical]
        }
        _ => &[Symmetry::Dihedral],
    };
    let images = |cell| symmetries.iter().flat_map(move |symmetry| symmetry.images(shape, cell));
    let moves = images(shape.cell(0)).count();
    let moved: Vec<u16> =
        shape.cells().flat_map(images).map(|cell| shape.index(cell) as u16).collect();
    let orders = (0..moves).map(|n| moved[n..].iter().step_by(moves).copied().collect());
    orders.chain([(0..shape.area() as u16).collect()]).collect()
}

/// Renames the digits 1, 2, 3… in the order in which they first appear. With `keeps_parity`, the odd
/// ones become 1, 3, 5… and the even ones 2, 4, 6…
#[inline]
pub(super) fn relabel(digits: &mut [u8], keeps_parity: bool) {
    let (mut labels, mut next) = ([0; Shape::MAX_SIDE as usize + 1], [1, 2]);
    for digit in digits {
        let label = &mut labels[usize::from(*digit)];
        if *digit != 0 && *label == 0 {
            let next = &mut next[usize::from(keeps_parity && digit.is_multiple_of(2))];
            (*label, *next) = (*next, *next + 1 + u8::from(keeps_parity));
        }
        *digit = *label;
    }
}
