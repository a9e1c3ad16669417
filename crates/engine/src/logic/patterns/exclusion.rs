//! Aligned pair and triple exclusion.
//!
//! Two or three cells cannot take values that would leave a common peer without candidates. A
//! candidate that appears in no other joint value goes.

use givens_core::grid::{Set, bits};
use smallvec::SmallVec;

use crate::logic::Technique;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Deduction, Effect, Reason};
use crate::logic::sets::{Mask, has_several};

pub(in crate::logic) fn find_pair<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    pairs(board, board.pair_cells()).find_map(|(first, second, peers)| {
        exclude(board, changes, Technique::AlignedPairExclusion, &[first, second], peers)
    })
}

pub(in crate::logic) fn find_triple<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let geometry = board.geometry;
    let [blank, _, _, over_three] = board.cells_with_over();
    let small = blank - over_three;
    pairs(board, small).find_map(|(first, second, peers)| {
        // A third cell must see two of the common peers.
        let thirds = (small & seeing_two(board, peers)) - Set::of(first) - Set::of(second);
        let by_first = thirds & geometry.peers(first);
        let by_second = (thirds - by_first) & geometry.peers(second);
        by_first.iter().chain(by_second.iter()).find_map(|third| {
            let (cells, peers) = ([first, second, third], peers & geometry.peers(third));
            exclude(board, changes, Technique::AlignedTripleExclusion, &cells, peers)
        })
    })
}

/// Each two empty cells that see two or more of the same `small` cells, with those.
fn pairs<const W: usize>(
    board: &Board<W>,
    small: Set<W>,
) -> impl Iterator<Item = (usize, usize, Set<W>)> {
    let geometry = board.geometry;
    let [blank] = board.cells_with_over();
    let mut earlier = Set::EMPTY;
    blank.iter().flat_map(move |second| {
        let around = small & geometry.peers(second);
        let firsts = earlier & seeing_two(board, around);
        earlier.insert(second);
        firsts.iter().map(move |first| (first, second, around & geometry.peers(first)))
    })
}

/// The cells that see at least two of `cells`.
#[inline]
fn seeing_two<const W: usize>(board: &Board<W>, cells: Set<W>) -> Set<W> {
    let peers = cells.iter().map(|cell| board.geometry.peers(cell));
    peers
        .fold((Set::EMPTY, Set::EMPTY), |(once, twice), peers| (once | peers, twice | once & peers))
        .1
}

/// The step that `cells` make with their common `peers`, if any.
fn exclude<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
    technique: Technique,
    cells: &[usize],
    peers: Set<W>,
) -> Option<Deduction> {
    let base: Set<W> = cells.iter().copied().collect();
    if !(base | peers).meets(changes.cells) {
        return None;
    }
    let digits = cells.iter().fold(0, |digits, &cell| digits | board.candidates(cell));
    let at_risk: Set<W> =
        peers.iter().filter(|&peer| board.candidates(peer) & !digits == 0).collect();
    if at_risk.is_empty() {
        return None;
    }
    let needs = at_risk.iter().map(|peer| board.candidates(peer)).collect();
    let mut joint = JointValues { board, cells, needs, values: [0; 3], possible: [0; 3] };
    joint.fill(0);
    let removals =
        cells.iter().zip(joint.possible).map(|(&c, kept)| (c, board.candidates(c) & !kept));
    let effect = Effect::removal(removals)?;
    let reason = Reason::Exclusion { cells: base.to_vec(), peers: at_risk.to_vec() };
    Some(Deduction::new(technique, effect, reason))
}

/// Goes through the joint values of some cells.
struct JointValues<'a, const W: usize> {
    board: &'a Board<'a, W>,
    cells: &'a [usize],
    /// The candidates of each common peer, of which it must keep one.
    needs: SmallVec<[Mask; 16]>,
    /// The value of each cell so far, and those that it has had in a possible joint value.
    values: [Mask; 3],
    possible: [Mask; 3],
}

impl<const W: usize> JointValues<'_, W> {
    /// Whether the cells from `index` on can be filled.
    fn fill(&mut self, index: usize) -> bool {
        let cell = self.cells[index];
        let mut digits = self.board.candidates(cell);
        let mut used = 0;
        for (&other, value) in self.cells[..index].iter().zip(self.values) {
            used |= value;
            digits &= if self.board.geometry.peers(cell).contains(other) { !value } else { !0 };
        }
        for left in self.needs.iter().map(|needs| needs & !used) {
            digits &= if has_several(left) { !0 } else { !left };
        }
        if index + 1 < self.cells.len() {
            digits = bits(digits).fold(0, |possible, digit| {
                self.values[index] = 1 << digit;
                possible | Mask::from(self.fill(index + 1)) << digit
            });
        }
        self.possible[index] |= digits;
        digits != 0
    }
}
