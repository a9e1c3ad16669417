//! Cells that belong together, as notations tell by labels, colours or walls.

use givens_core::grid::{Cell, Shape};

/// The symbols of a map of regions.
const SYMBOLS: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The cells of each label, in the order in which the labels first appear.
pub(super) fn by_label<T: PartialEq>(
    labels: impl IntoIterator<Item = T>,
    shape: Shape,
) -> Vec<(T, Vec<Cell>)> {
    let mut groups: Vec<(T, Vec<Cell>)> = Vec::new();
    for (label, cell) in labels.into_iter().zip(shape.cells()) {
        match groups.iter_mut().rfind(|(own, _)| *own == label) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups
}

/// The groups of cells that hang together, each in reading order. `joins` is asked about a cell and
/// its neighbour to the right or below, by their positions.
pub(super) fn connected(shape: Shape, joins: impl Fn(usize, usize) -> bool) -> Vec<Vec<Cell>> {
    let side = usize::from(shape.side());
    // Each cell points to an earlier one of its group, and the first to itself.
    let mut earlier: Vec<usize> = (0..shape.area()).collect();
    for (index, cell) in shape.cells().enumerate() {
        for (has_one, step) in [(cell.column > 0, 1), (cell.row > 0, side)] {
            if has_one && joins(index - step, index) {
                let [a, b] = [index - step, index].map(|mut at| {
                    while earlier[at] != at {
                        at = earlier[at];
                    }
                    at
                });
                earlier[a.max(b)] = a.min(b);
            }
        }
    }
    let mut groups: Vec<Vec<Cell>> = Vec::with_capacity(shape.area() / 2);
    for (index, cell) in shape.cells().enumerate() {
        // From here on, the cells that are passed hold the number of their group.
        earlier[index] = match earlier[index] {
            first if first == index => groups.len(),
            before => earlier[before],
        };
        groups.resize_with(groups.len().max(earlier[index] + 1), Vec::new);
        groups[earlier[index]].push(cell);
    }
    groups
}

/// The map of the regions that walls enclose, if they are as many and as large as the side of
/// `shape`. `is_wall` is asked as `joins` is in [`connected`].
pub(crate) fn regions_within(
    shape: Shape,
    is_wall: impl Fn(usize, usize) -> bool,
) -> Option<String> {
    let regions = connected(shape, |a, b| !is_wall(a, b));
    regions
        .iter()
        .all(|cells| cells.len() == usize::from(shape.side()))
        .then(|| map_of(&regions, shape))
}

/// One symbol for each cell. Cells in none of the `regions` share one.
pub(super) fn map_of(regions: &[Vec<Cell>], shape: Shape) -> String {
    let mut map = vec![b'?'; shape.area()];
    for (cells, &symbol) in regions.iter().zip(SYMBOLS) {
        let inside = cells.iter().filter(|&&cell| shape.contains(cell));
        inside.for_each(|&cell| map[shape.index(cell)] = symbol);
    }
    map.into_iter().map(char::from).collect()
}

/// The same from a label for each cell, unless there are more labels than symbols.
pub(super) fn labelled<T: PartialEq>(labels: impl IntoIterator<Item = T>) -> Option<String> {
    let mut known = Vec::new();
    let symbol = |label| {
        let number = known.iter().position(|own| *own == label).unwrap_or(known.len());
        known.extend((number == known.len()).then_some(label));
        SYMBOLS.get(number).map(|&symbol| char::from(symbol))
    };
    labels.into_iter().map(symbol).collect()
}

/// The cell so many rows down and columns to the right, if the grid has it.
pub(super) fn moved(cell: Cell, (down, right): (i8, i8), shape: Shape) -> Option<Cell> {
    let to = Cell::new(cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
    shape.contains(to).then_some(to)
}

/// The cells from `first` to the edge of the grid.
pub(crate) fn ray(first: Cell, step: (i8, i8), shape: Shape) -> Vec<Cell> {
    std::iter::successors(Some(first), |&cell| moved(cell, step, shape))
        .take(Shape::MAX_SIDE.into())
        .collect()
}

pub(super) fn are_neighbours(a: Cell, b: Cell) -> bool {
    u16::from(a.row.abs_diff(b.row)) + u16::from(a.column.abs_diff(b.column)) == 1
}
