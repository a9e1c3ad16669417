//! Cells that hang together.

use super::cell::Cell;

/// The groups of `cells` that hang together by their edges, each in reading order.
pub fn pieces(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let shares_edge = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    for &cell in cells {
        let is_beside = |piece: &mut Vec<Cell>| piece.iter().any(|&own| shares_edge(own, cell));
        let mut joined: Vec<Cell> = pieces.extract_if(.., is_beside).flatten().collect();
        joined.push(cell);
        joined.sort_unstable();
        pieces.push(joined);
    }
    pieces
}
