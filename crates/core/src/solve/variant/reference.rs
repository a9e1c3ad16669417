//! A solver that knows nothing but whether a grid breaks a rule. It is far too slow for real
//! puzzles, and short enough to be the reference for the engine.

use crate::grid::Grid;

/// Every solution of `grid`.
pub(super) fn solutions(grid: &Grid) -> Vec<Grid> {
    if grid.clashes().next().is_some() {
        return Vec::new();
    }
    let Some(blank) = grid.shape().cells().find(|&cell| grid.get(cell) == 0) else {
        return vec![grid.clone()];
    };
    let with_digit = |digit| {
        let mut fuller = grid.clone();
        fuller.set(blank, digit);
        solutions(&fuller)
    };
    (1..=grid.shape().side()).flat_map(with_digit).collect()
}
