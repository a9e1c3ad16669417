//! The top band of a 9x9 grid: its first three rows.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::bits;

use super::permutation::{classes, permutations};

/// Three boxes of three columns of three digits, which are counted from 0 here.
pub(super) type Band = [[[u8; 3]; 3]; 3];

/// The first box in order, column by column. Any one order would give the same counts.
const FIRST_BOX: [[u8; 3]; 3] = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];

/// The bands that sort to the same one: 9! namings of the digits, 3! orders of the columns in each of
/// the other two boxes, and 2 orders of those boxes.
pub(super) const PER_SORTED: u128 = 362_880 * 6 * 6 * 2;

/// Every *sorted* band: the first box is in order, and so are the other boxes and their columns.
pub(super) fn sorted(budget: &Budget) -> Result<Vec<Band>, Timeout> {
    let rows =
        [0, 1, 2].map(|row| FIRST_BOX.iter().fold(0, |used, column| used | 1 << column[row]));
    let mut filler =
        Filler { band: [FIRST_BOX; 3], rows, boxes: [0; 3], found: Vec::new(), budget };
    filler.fill(0)?;
    Ok(filler.found)
}

/// Fills the second and third boxes, row by row.
struct Filler<'a> {
    band: Band,
    /// The digits used so far in each row and each box.
    rows: [u32; 3],
    boxes: [u32; 3],
    found: Vec<Band>,
    budget: &'a Budget,
}

impl Filler<'_> {
    fn fill(&mut self, done: usize) -> Result<(), Timeout> {
        let (row, stack, column) = (done / 6, 1 + done / 3 % 2, done % 3);
        let is_sorted =
            |band: &Band| band[1][0] < band[2][0] && band[1..].iter().all(|b| b.is_sorted());
        if done == 6 && !is_sorted(&self.band) {
            return Ok(());
        }
        if row == 3 {
            self.found.push(self.band);
            return self.budget.spend(1);
        }
        for digit in bits(0x1ff & !(self.rows[row] | self.boxes[stack])) {
            self.band[stack][column][row] = digit;
            self.rows[row] ^= 1 << digit;
            self.boxes[stack] ^= 1 << digit;
            self.fill(done + 1)?;
            self.rows[row] ^= 1 << digit;
            self.boxes[stack] ^= 1 << digit;
        }
        Ok(())
    }
}

/// Names the digits after their places in the first box, and sorts the rest.
fn sort(band: Band) -> Band {
    let mut names = [0; 9];
    band[0]
        .as_flattened()
        .iter()
        .zip(0..)
        .for_each(|(&digit, name)| names[usize::from(digit)] = name);
    let mut sorted =
        band.map(|stack| stack.map(|column| column.map(|digit| names[usize::from(digit)])));
    sorted.iter_mut().for_each(|stack| stack.sort_unstable());
    sorted[1..].sort_unstable();
    sorted
}

/// The number of inequivalent bands. Sorting undoes every move but the choice of the first box, the
/// order of its columns and the order of the rows.
pub(super) fn count_classes(sorted: &[Band], budget: &Budget) -> Result<usize, Timeout> {
    let orders: Vec<_> =
        permutations(3).iter().map(|p| [0, 1, 2].map(|i| usize::from(p[i]))).collect();
    let equivalents = |band: &Band| {
        budget.spend(20)?;
        let mut equivalents = Vec::new();
        for first in 0..3 {
            for (columns, rows) in orders.iter().flat_map(|a| orders.iter().map(move |b| (a, b))) {
                let mut moved =
                    band.map(|stack| columns.map(|column| rows.map(|row| stack[column][row])));
                moved.swap(0, first);
                equivalents.push(sort(moved));
            }
        }
        Ok(equivalents)
    };
    Ok(classes(sorted, equivalents)?.len())
}
