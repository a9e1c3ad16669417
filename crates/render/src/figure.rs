//! What is drawn of one puzzle.

use givens_core::grid::{Cell, Grid};

use super::variant::Legend;

/// One puzzle and all that is shown with it.
#[derive(Clone, Debug)]
pub struct Figure {
    pub grid: Grid,
    /// Follows the puzzle's number in a book, and is the accessible name of an SVG.
    pub label: Option<Box<str>>,
    /// Printed in a book only.
    pub level: Option<Box<str>>,
    /// Fills the blanks of a picture, and goes to the back of a book.
    pub solution: Option<Grid>,
    /// The cells to mark.
    pub faults: Vec<Cell>,
    /// Its own digits in order, which count before those of its book or picture.
    pub symbols: Option<Vec<char>>,
    /// The rules, if it is a variant.
    pub legend: Option<Legend>,
}

impl Figure {
    /// The side of the puzzle in cells, with the room for any clues outside its grid.
    pub(crate) fn span(&self) -> f32 {
        let margin = self.legend.as_ref().map_or(0.0, |legend| legend.margin);
        self.side() + 2.0 * margin
    }

    /// The side of the square round its grids, in cells.
    pub(crate) fn side(&self) -> f32 {
        let shape = self.grid.shape();
        shape.height().max(shape.width()).into()
    }

    /// The side of the largest square for the puzzle, up to `most`, and the width and the height of
    /// its legend in type of this `size`, if the two may be `height` high together.
    pub(crate) fn fit(&self, most: f32, height: f32, size: f32) -> (f32, (f32, f32)) {
        let mut extent = most.min(height);
        let Some(legend) = &self.legend else { return (extent, (extent, 0.0)) };
        // As wide as a shrinking grid, it takes ever more lines. A long one overhangs the grid.
        while extent >= 0.8 * most.min(height) {
            let below = legend.height(extent, size);
            if extent <= height - below {
                return (extent, (extent, below));
            }
            extent = height - below;
        }
        let below = legend.height(most, size);
        ((height - below).min(most).max(size), (most, below))
    }
}
