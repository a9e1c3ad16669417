//! Searching a position to the end of the game.
//!
//! Moves that conflict, directly or through others, form a *region*, and play in one region leaves
//! the rest alone. By the Sprague-Grundy theorem each region is worth a heap in Nim, its *nimber*,
//! and the side to move loses just when the nimbers' exclusive or is 0. Small regions are valued in
//! full. Of the largest we ask only whether it cancels the others, which one good move refutes.
//!
//! Two optimisations were tried and cost at least as much as they saved: merging moves with the
//! same conflicts, and looking every successor up in the table before searching any.

use std::collections::HashSet;

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::bits;
use smallvec::SmallVec;

use super::position::Position;
use crate::logic::Candidate;
use crate::sort::sort_by_rank;

/// A set of the moves of one region, by their index in it.
type Moves = u128;

/// The positions that one search may expand: about half a second.
const MAX_POSITIONS: u64 = 300_000;

/// Grids up to this side are searched to the end, whatever it takes.
const ALWAYS_SEARCHED_SIDE: u8 = 4;

/// A region's table has at most 2^16 entries, which take 2 MB.
const TABLE_BITS: usize = 16;

/// What is known of a position.
pub(super) enum Finding {
    Win(Candidate),
    Loss,
    /// The outcome is not proved, but these moves are known to lose.
    Open {
        losers: Vec<Candidate>,
    },
}

/// Why a search ended without a proof.
enum Stop {
    TooLarge,
    Timeout(Timeout),
}

pub(super) fn search(position: &Position, budget: &Budget) -> Result<Finding, Timeout> {
    let positions_left =
        if position.shape().side() <= ALWAYS_SEARCHED_SIDE { u64::MAX } else { MAX_POSITIONS };
    let (mut effort, mut losers) = (Effort { positions_left, budget }, Vec::new());
    match regions(position).and_then(|regions| winning_move(regions, &mut effort, &mut losers)) {
        Ok(winner) => Ok(winner.map_or(Finding::Loss, Finding::Win)),
        Err(Stop::TooLarge) => Ok(Finding::Open { losers }),
        Err(Stop::Timeout(timeout)) => Err(timeout),
    }
}

/// The regions, smallest first.
fn regions(position: &Position) -> Result<Vec<Region>, Stop> {
    let (mut regions, mut seen) = (Vec::new(), HashSet::new());
    for first in position.moves() {
        let mut moves = Vec::from_iter(seen.insert(first).then_some(first));
        let mut visited = 0;
        while let Some(&next) = moves.get(visited) {
            moves.extend(position.conflicts(next).filter(|&other| seen.insert(other)));
            if moves.len() > Moves::BITS as usize {
                return Err(Stop::TooLarge);
            }
            visited += 1;
        }
        if !moves.is_empty() {
            regions.push(Region::new(position, moves));
        }
    }
    sort_by_rank(&mut regions, |region| region.moves.len());
    Ok(regions)
}

fn winning_move(
    mut regions: Vec<Region>,
    effort: &mut Effort,
    losers: &mut Vec<Candidate>,
) -> Result<Option<Candidate>, Stop> {
    let Some(largest) = regions.pop() else { return Ok(None) };
    let mut nimbers = Vec::new();
    for region in &regions {
        nimbers.push(EndgameSearch::new(region, effort).nimber(region.all())?);
    }
    let heap = nimbers.iter().fold(0, |heap, nimber| heap ^ nimber);
    let mut search = EndgameSearch::new(&largest, effort);
    if let Some(winner) = search.move_to(heap, losers)? {
        return Ok(Some(winner));
    }
    // No move there reaches `heap`, so the largest region is worth at most that. If it is worth less,
    // the winning move is the one of Nim, in a region that the total can make smaller.
    let total = heap ^ search.nimber(largest.all())?;
    match regions.iter().zip(nimbers).find(|&(_, nimber)| nimber ^ total < nimber) {
        Some((region, nimber)) => {
            EndgameSearch::new(region, effort).move_to(nimber ^ total, losers)
        }
        None => Ok(None),
    }
}

struct Effort<'a> {
    positions_left: u64,
    budget: &'a Budget,
}

impl Effort<'_> {
    fn spend(&mut self) -> Result<(), Stop> {
        self.positions_left = self.positions_left.checked_sub(1).ok_or(Stop::TooLarge)?;
        self.budget.spend(1).map_err(Stop::Timeout)
    }
}

struct Region {
    moves: Vec<Candidate>,
    /// What each move takes away, itself too.
    conflicts: Vec<Moves>,
}

impl Region {
    fn new(position: &Position, mut moves: Vec<Candidate>) -> Self {
        let key = |candidate: &Candidate| (candidate.cell, candidate.digit);
        moves.sort_by_key(key);
        let index = |other: Candidate| moves.binary_search_by_key(&key(&other), key).ok();
        let conflicts = moves.iter().map(|&played| {
            position.conflicts(played).filter_map(index).fold(0, |set, index| set | 1 << index)
        });
        Self { conflicts: conflicts.collect(), moves }
    }

    fn all(&self) -> Moves {
        Moves::MAX >> (Moves::BITS as usize - self.moves.len())
    }

    /// The moves of `set` that conflicts connect to its first.
    fn first_part(&self, set: Moves) -> Moves {
        let (mut part, mut visited) = (set & set.wrapping_neg(), 0);
        while part != visited && part != set {
            let next = (part & !visited).trailing_zeros() as usize;
            visited |= 1 << next;
            part |= self.conflicts[next] & set;
        }
        part
    }

    /// The moves of `set`. Those that remove the most moves come first, since their subtrees are
    /// the smallest.
    fn ordered(&self, set: Moves) -> impl Iterator<Item = u8> + use<> {
        let rank = |index| (self.after(set, index).count_ones() as u8, index);
        let mut ranked: SmallVec<[_; Moves::BITS as usize]> = bits(set).map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, index)| index)
    }

    fn after(&self, set: Moves, played: u8) -> Moves {
        set & !self.conflicts[usize::from(played)]
    }
}

/// An entry of the transposition table: what is known of the nimber of a connected set. It stores
/// the whole set, not a hash, so a hit is never false.
#[derive(Clone, Copy, Default)]
struct TableEntry {
    set: Moves,
    at_least: u8,
    exact: bool,
}

struct EndgameSearch<'a, 'b> {
    region: &'a Region,
    effort: &'a mut Effort<'b>,
    table: Vec<TableEntry>,
}

impl<'a, 'b> EndgameSearch<'a, 'b> {
    fn new(region: &'a Region, effort: &'a mut Effort<'b>) -> Self {
        let bits = (region.moves.len() / 2 + 1).min(TABLE_BITS);
        Self { region, effort, table: vec![TableEntry::default(); 1 << bits] }
    }

    /// A move that leaves the whole region worth `nimber`. Those that do not are added to `losers`.
    fn move_to(
        &mut self,
        nimber: u8,
        losers: &mut Vec<Candidate>,
    ) -> Result<Option<Candidate>, Stop> {
        let all = self.region.all();
        for played in self.region.ordered(all) {
            let candidate = self.region.moves[usize::from(played)];
            if self.is_worth(self.region.after(all, played), nimber)? {
                return Ok(Some(candidate));
            }
            losers.push(candidate);
        }
        Ok(None)
    }

    /// Whether any set is worth `nimber`.
    fn is_worth(&mut self, set: Moves, mut nimber: u8) -> Result<bool, Stop> {
        let (mut largest, mut rest): (Moves, Moves) = (0, set);
        while rest != 0 {
            let mut part = self.region.first_part(rest);
            rest &= !part;
            if part.count_ones() > largest.count_ones() {
                std::mem::swap(&mut part, &mut largest);
            }
            nimber ^= self.nimber(part)?;
        }
        Ok(self.nimber_up_to(largest, nimber)? == Some(nimber))
    }

    /// The nimber of a connected set.
    fn nimber(&mut self, set: Moves) -> Result<u8, Stop> {
        Ok(self.nimber_up_to(set, u8::MAX)?.expect("a nimber is at most the number of moves"))
    }

    /// The nimber of a connected set, or `None` as soon as it is seen to exceed `limit`. It is the
    /// least value that no move leaves.
    fn nimber_up_to(&mut self, set: Moves, limit: u8) -> Result<Option<u8>, Stop> {
        if set.count_ones() <= 2 {
            return Ok(Some(u8::from(set != 0)));
        }
        let slot = self.slot(set);
        let mut entry = Some(self.table[slot])
            .filter(|e| e.set == set)
            .unwrap_or(TableEntry { set, ..TableEntry::default() });
        while !entry.exact && entry.at_least <= limit {
            if self.can_leave(set, entry.at_least)? {
                entry.at_least += 1;
            } else {
                entry.exact = true;
            }
            self.table[slot] = entry;
        }
        Ok(entry.exact.then_some(entry.at_least))
    }

    fn can_leave(&mut self, set: Moves, nimber: u8) -> Result<bool, Stop> {
        self.effort.spend()?;
        for played in self.region.ordered(set) {
            if self.is_worth(self.region.after(set, played), nimber)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn slot(&self, set: Moves) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (((set >> 64) as u64).wrapping_mul(GOLDEN) ^ set as u64).wrapping_mul(GOLDEN);
        (hash >> (u64::BITS - self.table.len().ilog2())) as usize
    }
}
