//! The regions of a jigsaw.

use std::hash::{Hash, Hasher};

use crate::error::{CaseError, ErrorCode};
use crate::grid::cell::Cell;
use crate::grid::messages::ConstraintFault;
use crate::grid::shape::Shape;
use crate::message::Commas;

/// Regions in place of boxes, each with as many cells as there are digits. They need not be
/// connected. Two maps are equal if they differ only in their symbols.
#[derive(Clone, Debug)]
pub struct Regions {
    /// One symbol for each cell, in reading order.
    map: Box<str>,
    /// The region of each cell. Regions count from 0 in the order of their first cells.
    numbers: Box<[u8]>,
}

impl Regions {
    /// Reads one symbol for each cell, such as `AABB AABB CCCD CDDD`. White space is skipped.
    pub fn parse(map: &str, shape: Shape) -> Result<Self, CaseError> {
        let unreadable = |message| Err(CaseError::new(ErrorCode::Unreadable, message));
        let (side, area) = (usize::from(shape.side()), shape.area());
        let symbols = map.chars().filter(|symbol| !symbol.is_whitespace());
        let mut regions: Vec<(char, Cell, usize)> = Vec::with_capacity(side);
        let (mut kept, mut numbers) = (String::with_capacity(area), Vec::with_capacity(area));
        let count = symbols.clone().count();
        if count != area {
            return unreadable(ConstraintFault::RegionCount { count, area });
        }
        for (index, symbol) in symbols.enumerate() {
            let number =
                regions.iter().position(|region| region.0 == symbol).unwrap_or_else(|| {
                    regions.push((symbol, shape.cell(index), 0));
                    regions.len() - 1
                });
            regions[number].2 += 1;
            numbers.push(number as u8);
            kept.push(symbol);
        }
        let misfits = regions.iter().filter(|region| region.2 != side).take(4);
        let misfits: Vec<_> = misfits
            .map(|(symbol, first, size)| ConstraintFault::RegionSize {
                symbol: *symbol,
                first: *first,
                size: *size,
            })
            .collect();
        if !misfits.is_empty() {
            return unreadable(ConstraintFault::UnevenRegions { side, misfits: Commas(misfits) });
        }
        Ok(Self { map: kept.into(), numbers: numbers.into() })
    }

    pub fn map(&self) -> &str {
        &self.map
    }

    pub fn numbers(&self) -> &[u8] {
        &self.numbers
    }

    /// The symbol by which the map knows the region with this number.
    pub fn symbol(&self, number: u8) -> char {
        let mut labelled = self.map.chars().zip(&self.numbers);
        labelled.find(|&(_, &found)| found == number).map_or('?', |(symbol, _)| symbol)
    }

    /// The shape whose boxes these regions are, if they are boxes.
    pub(super) fn as_boxes(&self, side: u8) -> Option<Shape> {
        let width = self.numbers.iter().take_while(|&&number| number == 0).count() as u8;
        let shape = Shape::with_boxes(width, side / width).filter(|shape| shape.side() == side)?;
        shape.cells().zip(&self.numbers).all(|(cell, &n)| shape.box_of(cell) == n).then_some(shape)
    }
}

impl PartialEq for Regions {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

impl Eq for Regions {}

impl Hash for Regions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.numbers.hash(state);
    }
}
