//! The sets of different digits that make a sum, listed once for each side.

use std::sync::OnceLock;

use crate::grid::bits::bits;

/// The sets of `count` digits up to `side`, which is at most 16, that add up to `total`. Bit 0
/// stands for 1.
pub fn combinations(side: u8, count: usize, total: i32) -> &'static [u16] {
    /// By the number of digits and their sum.
    type Table = Vec<Vec<Vec<u16>>>;
    static TABLES: [OnceLock<Table>; 17] = [const { OnceLock::new() }; 17];
    let side = usize::from(side);
    let table = TABLES[side].get_or_init(|| {
        let mut table = vec![vec![Vec::new(); side * (side + 1) / 2 + 1]; side + 1];
        for set in 1..1u32 << side {
            let total: usize = bits(set).map(|bit| usize::from(bit) + 1).sum();
            table[set.count_ones() as usize][total].push(set as u16);
        }
        table
    });
    let sets = usize::try_from(total).ok().and_then(|total| table.get(count)?.get(total));
    sets.map_or(&[], Vec::as_slice)
}
