//! A number that no disguise changes, at a tenth of the cost of a canonical form.

use givens_core::grid::Grid;

/// For each cell, the shifts of its row, column and box in words of nine four-bit counts.
const SHIFTS: [[u8; 3]; 81] = {
    let (mut shifts, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        let (row, column) = (cell as u8 / 9, cell as u8 % 9);
        shifts[cell] = [4 * row, 4 * column, 4 * (row / 3 * 3 + column / 3)];
        cell += 1;
    }
    shifts
};

/// The same for a classic 9x9 grid and all its disguises, and seldom for two other puzzles.
///
/// A clue is described by how many clues its row, its column and its box have, and a digit by its
/// clues. Sums forget the order of both, and so do not see shuffling or relabelling.
pub fn invariant(grid: &Grid) -> Option<u32> {
    let digits = grid.as_classic()?;
    let (mut clues, mut count) = ([0_u8; 82], 0);
    for (cell, &digit) in (0..).zip(digits) {
        clues[count] = cell;
        count += usize::from(digit != 0);
    }
    let shifts = |cell: u8| SHIFTS[usize::from(cell)];
    let mut counts = [0_u64; 3];
    for &cell in &clues[..count] {
        counts = [0, 1, 2].map(|house| counts[house] + (1 << shifts(cell)[house]));
    }
    let mut of_digit = [0_u64; 16];
    for &cell in &clues[..count] {
        let [row, column, in_box] =
            [0, 1, 2].map(|house| counts[house] >> shifts(cell)[house] & 15);
        // A transposition swaps the row and the column.
        let clue = mix((1 << (2 * row)) + (1 << (2 * column)) + (in_box << 24));
        let digit = &mut of_digit[usize::from(digits[usize::from(cell)] & 15)];
        *digit = digit.wrapping_add(clue);
    }
    let sum = of_digit[1..10].iter().fold(0_u64, |sum, &digit| sum.wrapping_add(mix(digit)));
    Some((sum >> 32) as u32)
}

/// Scatters `value`, so that different sums of such values seldom meet.
fn mix(value: u64) -> u64 {
    let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use givens_core::grid::Shape;
    use givens_core::testing::{disguise, random_clues, rng};

    #[test]
    fn disguises_share_it_and_other_puzzles_do_not() {
        let (rng, mut seen) = (&mut rng(1), HashSet::new());
        for clues in (0..=81).chain([28; 200]) {
            let grid = random_clues(Shape::CLASSIC, clues, rng);
            assert_eq!(invariant(&disguise(&grid, rng)), invariant(&grid), "{grid}");
            assert!(seen.insert(invariant(&grid)), "{grid}");
        }
    }
}
