//! An exact key for finding repeats in a batch.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Grid, Shape};
use smallvec::SmallVec;

use super::canonical;
use super::disguise::least_reading;
use super::variant_form::variant_form;

/// Equal for two grids if and only if one is a repeat of the other. It holds all the digits, not a
/// hash, so there are no false repeats. Each rule of a variant is there as a hash of 64 bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    /// The side and the box height, then the digits: two to a byte where they fit. Inline up to
    /// 9x9.
    bytes: SmallVec<[u8; 48]>,
}

impl Fingerprint {
    /// The fingerprint of every grid whose canonical form is `form`.
    pub fn of_canonical(form: &Grid) -> Self {
        Self::pack(form.shape(), form.digits())
    }

    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn pack(shape: Shape, digits: &[u8]) -> Self {
        let height = shape.boxes().map_or(0, |(_, height)| height);
        let mut bytes = SmallVec::from_slice(&[shape.side(), height]);
        if shape.side() < 16 {
            let (pairs, last) = digits.as_chunks::<2>();
            bytes.extend(pairs.iter().map(|[a, b]| a << 4 | b));
            bytes.extend_from_slice(last);
        } else {
            bytes.extend_from_slice(digits);
        }
        Self { bytes }
    }
}

/// The canonical form where the shape has one. Otherwise the least of the grid's rotations and
/// reflections, each relabelled, which finds all copies but those with shuffled rows or columns.
pub(crate) fn fingerprint(grid: &Grid, budget: &Budget) -> Result<Fingerprint, Timeout> {
    if grid.is_variant() {
        budget.spend(1 + grid.constraints().len() as u32 / 4)?;
        // No classic has a side of 0.
        return Ok(Fingerprint { bytes: [0].into_iter().chain(variant_form(grid)).collect() });
    }
    if let Some(canonical) = canonical::form(grid, budget)? {
        return Ok(Fingerprint::of_canonical(&canonical.grid));
    }
    let shape = grid.shape();
    budget.spend(shape.area() as u32 / 16)?;
    Ok(Fingerprint::pack(shape, &least_reading(grid, &mut |_| {})))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::structure::canonicalize;
    use givens_core::grid::{Cell, Symmetry};
    use givens_core::testing::{SAMPLE, disguise, grid, random_clues, rng, shapes};

    fn of(grid: &Grid) -> Fingerprint {
        fingerprint(grid, &Budget::unlimited()).unwrap()
    }

    #[test]
    fn a_disguise_is_a_repeat_and_an_edit_is_not() {
        let mut puzzle = grid(SAMPLE);
        let form = canonicalize(&puzzle, &Budget::unlimited()).unwrap().grid;
        assert_eq!(of(&disguise(&puzzle, &mut rng(1))), Fingerprint::of_canonical(&form));
        puzzle.set(Cell::new(8, 8), 6);
        assert_ne!(of(&puzzle), Fingerprint::of_canonical(&form));
    }

    #[test]
    fn large_grids_repeat_when_relabelled_turned_or_mirrored() {
        for (shape, copies) in
            [(Shape::with_side(8), 3), (Shape::with_side(16), 7), (Shape::latin(9), 7)]
        {
            let shape = shape.unwrap();
            let puzzle = random_clues(shape, shape.area() / 2, &mut rng(2));
            let repeats = (0..7).filter(|&n| {
                let mut copy = Grid::empty(shape);
                for (cell, digit) in puzzle.clues() {
                    let image = Symmetry::Dihedral.images(shape, cell).nth(n).unwrap();
                    copy.set(image, digit % shape.side() + 1);
                }
                of(&copy) == of(&puzzle)
            });
            assert_eq!(repeats.count(), copies, "{shape}");
        }
    }

    #[test]
    fn shapes_never_repeat_each_other() {
        let shapes: Vec<Shape> =
            shapes().chain([4, 6, 9].map(|n| Shape::latin(n).unwrap())).collect();
        let keys: HashSet<_> = shapes.iter().map(|&shape| of(&Grid::empty(shape))).collect();
        assert_eq!(keys.len(), shapes.len());
    }
}
