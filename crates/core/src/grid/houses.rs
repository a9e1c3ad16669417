//! The houses of a grid under its own rules.

use super::cell::Cell;
use super::clues::Grid;
use super::house::House;

/// The most extra houses that are named. The cells of any others are merely peers.
const MAX_EXTRA_HOUSES: usize = 32;

impl Grid {
    /// Every row, column and box or region, then the houses that constraints add: the order of the
    /// compiled geometry.
    #[doc(hidden)]
    pub fn houses(&self) -> impl Iterator<Item = House> + Clone + use<> {
        let regions = if self.jigsaw().is_some() { self.shape().side() } else { 0 };
        let extras = (0..self.extra_house_count() as u8).map(House::Extra);
        self.shape().houses().chain((0..regions).map(House::Box)).chain(extras)
    }

    #[doc(hidden)]
    pub fn extra_house_count(&self) -> usize {
        let extras = self.geometry().houses().len().saturating_sub(self.first_extra_house());
        extras.min(MAX_EXTRA_HOUSES)
    }

    /// Whether it has boxes, or regions in their place.
    #[doc(hidden)]
    pub fn has_boxes(&self) -> bool {
        self.shape().boxes().is_some() || self.jigsaw().is_some()
    }

    fn first_extra_house(&self) -> usize {
        (2 + usize::from(self.has_boxes())) * usize::from(self.shape().side())
    }

    /// The cells of one of its [`Self::houses`], in reading order.
    #[doc(hidden)]
    pub fn cells_of(&self, house: House) -> Vec<Cell> {
        let shape = self.shape();
        let number = match house {
            House::Box(n) if self.jigsaw().is_some() => usize::from(2 * shape.side() + n),
            House::Extra(n) => self.first_extra_house() + usize::from(n),
            _ => return shape.cells_of(house).collect(),
        };
        let cells = self.geometry().houses().nth(number).unwrap_or_default();
        cells.iter().map(|&cell| shape.cell(cell.into())).collect()
    }
}
