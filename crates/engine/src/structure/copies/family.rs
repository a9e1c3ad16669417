//! The patterns of the puzzles that share one solution, and the search for a near one.
//!
//! Some generators disguise a single solution for all their puzzles. Near patterns may differ in a
//! fifth of their bits, which no exact index narrows down, so every pattern is looked at. A large
//! family is therefore also kept bit-sliced: one vector holds one cell of 256 patterns, and adding
//! the vectors of a puzzle's clues counts its overlap with all 256 at once.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use givens_core::budget::{Budget, Timeout};
use givens_core::grid::bits;

use super::signature::{Pattern, Signature, are_near};

/// A bit for each pattern of a block.
type Lanes = [u64; 4];
const LANES: usize = 256;
/// A smaller family is not worth the memory of a block.
const LEAST_SLICED: usize = 64;

#[derive(Default)]
pub(super) struct Family {
    /// The entries of the index, in order.
    members: Vec<u32>,
    blocks: Vec<Block>,
}

/// Up to 256 patterns, bit-sliced.
struct Block {
    /// For each cell, the patterns that have it. One more, which none has, pads a list of cells.
    cells: Vec<Lanes>,
    fewest_clues: u32,
}

impl Family {
    pub(super) fn push<'p>(&mut self, entry: u32, pattern_of: impl Fn(u32) -> &'p Pattern) {
        self.members.push(entry);
        let unsliced = match self.members.len() {
            ..LEAST_SLICED => return,
            LEAST_SLICED => 0,
            len => len - 1,
        };
        for (index, &member) in self.members.iter().enumerate().skip(unsliced) {
            let (pattern, lane) = (pattern_of(member), index % LANES);
            if lane == 0 {
                self.blocks.push(Block {
                    cells: vec![[0; 4]; 64 * pattern.len() + 1],
                    fewest_clues: u32::MAX,
                });
            }
            let block = &mut self.blocks[index / LANES];
            block.fewest_clues = block.fewest_clues.min(ones(pattern).count() as u32);
            ones(pattern).for_each(|cell| block.cells[cell][lane / 64] |= 1 << (lane % 64));
        }
    }

    /// An early member that is near `signature` under one of its alignments.
    pub(super) fn find_near<'p>(
        &self,
        signature: &Signature,
        pattern_of: impl Fn(u32) -> &'p Pattern,
        budget: &Budget,
    ) -> Result<Option<u32>, Timeout> {
        let alignments = signature.patterns().len() as u32;
        if self.blocks.is_empty() {
            budget.spend(alignments / 4)?;
            let is_near =
                |&member: &u32| signature.patterns().any(|own| are_near(own, pattern_of(member)));
            return Ok(self.members.iter().copied().find(is_near));
        }
        let clues = ones(signature.least_pattern()).count();
        let (stride, padding) = (clues.next_multiple_of(4).max(4), 64 * signature.width);
        let padded = |pattern| ones(pattern).chain(std::iter::repeat(padding)).take(stride);
        let cells: Vec<u16> =
            signature.patterns().flat_map(padded).map(|cell| cell as u16).collect();
        dispatch!(Level::new(), _ => {
            for (block, members) in self.blocks.iter().zip(self.members.chunks(LANES)) {
                budget.spend(1 + alignments / 32)?;
                // From 3 × shared ≥ 2 × (a + b − shared), and from b ≥ shared.
                let least = (2 * (clues as u32 + block.fewest_clues)).div_ceil(5).max(2 * clues as u32 / 3);
                for (own, cells) in signature.patterns().zip(cells.chunks(stride)) {
                    let likely = match signature.width {
                        ..=2 => block.sharing::<7>(cells, least),
                        _ => block.sharing::<10>(cells, least),
                    };
                    if likely == [0; 4] {
                        continue;
                    }
                    let mut likely = ones(&likely).filter_map(|lane| members.get(lane).copied());
                    if let Some(member) = likely.find(|&member| are_near(own, pattern_of(member))) {
                        return Ok(Some(member));
                    }
                }
            }
            Ok(None)
        })
    }
}

impl Block {
    /// The patterns that have at least `least` of `cells`, and perhaps others if that is above
    /// what `BITS` bits count. The counters start so high that their top bit says so.
    #[inline(always)]
    fn sharing<const BITS: usize>(&self, cells: &[u16], least: u32) -> Lanes {
        let start = (1u32 << (BITS - 1)).saturating_sub(least.max(1)).max(1);
        let mut counter: [Lanes; BITS] =
            from_fn(|bit| [if start >> bit & 1 == 0 { 0 } else { !0 }; 4]);
        for four in cells.as_chunks::<4>().0 {
            let cell = |n: usize| self.cells[usize::from(four[n])];
            let twos =
                [add(&mut counter[0], cell(0), cell(1)), add(&mut counter[0], cell(2), cell(3))];
            let mut carry = add(&mut counter[1], twos[0], twos[1]);
            for bit in &mut counter[2..BITS - 1] {
                carry = add(bit, carry, [0; 4]);
            }
            counter[BITS - 1] = from_fn(|n| counter[BITS - 1][n] | carry[n]);
        }
        counter[BITS - 1]
    }
}

/// A full adder in each lane: adds `a` and `b` to `sum`, and gives the carry.
#[inline(always)]
fn add(sum: &mut Lanes, a: Lanes, b: Lanes) -> Lanes {
    let carry = from_fn(|n| a[n] & b[n] | sum[n] & (a[n] ^ b[n]));
    *sum = from_fn(|n| sum[n] ^ a[n] ^ b[n]);
    carry
}

/// The places of the set bits, in order.
#[inline(always)]
fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let halves = words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
    halves.enumerate().flat_map(|(n, half)| bits(half).map(move |bit| 32 * n + usize::from(bit)))
}
