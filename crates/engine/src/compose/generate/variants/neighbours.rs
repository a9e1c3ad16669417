//! Which cells touch, for growing cages and regions.

/// The cells that share an edge with `cell`, on a grid of this side.
pub(super) fn neighbours(cell: usize, side: usize) -> impl Iterator<Item = usize> + Clone {
    let (row, column) = (cell / side, cell % side);
    let steps = [
        (row > 0, cell.wrapping_sub(side)),
        (column > 0, cell.wrapping_sub(1)),
        (column + 1 < side, cell + 1),
        (row + 1 < side, cell + side),
    ];
    steps.into_iter().filter_map(|(is_inside, cell)| is_inside.then_some(cell))
}
