//! A step as data: what it does to the board, and the pattern that justifies it.
//!
//! Cells are positions in reading order, and digits count from 0.

use givens_core::budget::Timeout;
use givens_core::grid::{Equation, House};

use super::sets::Mask;
use super::{Rating, Technique};

/// What a search that may run out of time gives.
pub(super) type Found = Result<Option<Deduction>, Timeout>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deduction {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) effect: Effect,
    pub(super) reason: Reason,
}

impl Deduction {
    /// A step at its technique's lowest value.
    #[inline]
    pub(super) fn new(technique: Technique, effect: Effect, reason: Reason) -> Self {
        Self { technique, rating: technique.lowest(), effect, reason }
    }

    /// This step, rated so many tenths higher.
    #[inline]
    pub(super) fn harder_by(mut self, tenths: u32) -> Self {
        self.rating = self.rating.plus(tenths);
        self
    }
}

/// Keeps the step with the lowest key, and the first of those that tie.
pub(super) struct Best<K>(Option<(K, Deduction)>);

impl<K: PartialOrd> Best<K> {
    pub(super) const fn new() -> Self {
        Self(None)
    }

    pub(super) fn key(&self) -> Option<&K> {
        self.0.as_ref().map(|(key, _)| key)
    }

    /// Builds the step only if its key is the lowest so far, and says whether it was kept: it may
    /// yet turn out to do nothing.
    pub(super) fn offer(&mut self, key: K, step: impl FnOnce() -> Option<Deduction>) -> bool {
        let step = self.key().is_none_or(|best| key < *best).then(step).flatten();
        step.map(|step| self.0 = Some((key, step))).is_some()
    }

    pub(super) fn take(self) -> Option<Deduction> {
        self.0.map(|(_, step)| step)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// Writes a digit, which also leaves the cell's peers.
    Place { cell: usize, digit: u8 },
    /// Takes digits from cells. Each cell comes once, in reading order.
    Remove(Vec<(usize, Mask)>),
}

impl Effect {
    /// The removal of these digits from these different cells, unless that is nothing at all.
    pub(super) fn removal(removals: impl IntoIterator<Item = (usize, Mask)>) -> Option<Self> {
        let mut removals: Vec<_> = removals.into_iter().filter(|&(_, mask)| mask != 0).collect();
        removals.sort_unstable();
        (!removals.is_empty()).then_some(Self::Remove(removals))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    FullHouse(House),
    HiddenSingle(House),
    NakedSingle,
    Lock(Lock),
    /// The lock would leave a hidden single in the house.
    Direct(Lock, House),
    /// Strong links of one digit, each of whose ends shares a house with the next link's start.
    StrongLinks {
        digit: u8,
        links: Vec<StrongLink>,
    },
    /// Whatever the pivot holds, the digit is in a pincer or in the pivot itself.
    Wing {
        pivot: usize,
        pincers: [usize; 2],
        digit: u8,
    },
    /// Cells of a house with one digit to spare, and a two-candidate cell that can take it away.
    SetWing {
        house: House,
        cells: Vec<usize>,
        wing: usize,
        linked: Mask,
    },
    /// Cells that would have two solutions if they held nothing but the pair.
    UniqueLoop {
        cells: Vec<usize>,
        pair: Mask,
        guardians: Guardians,
    },
    /// A grid that would have two solutions, or none, without its extra candidates.
    Bug(Guardians),
    /// Cells whose joint values must leave a candidate to each of their common peers.
    Exclusion {
        cells: Vec<usize>,
        peers: Vec<usize>,
    },
    Chain(Proof),
    /// In the house, the digit lies only in these cells, which have common peers outside it.
    Confined {
        house: House,
        digit: u8,
    },
    Sum(Box<SumReason>),
}

/// Empty cells of a killer with a known total, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SumReason {
    pub(super) source: SumSource,
    pub(super) equation: Equation<4>,
    pub(super) grounds: SumGrounds,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SumSource {
    /// The cage with this first cell and this total.
    Cage { first: usize, total: i32 },
    /// The innies or outies of these houses.
    Houses(Vec<House>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SumGrounds {
    LastCell,
    /// Only these sets of digits make the total.
    Arithmetic(Vec<Mask>),
    /// The candidates allow only these.
    Candidates(Vec<Mask>),
    /// The same, and all of them have these digits.
    Pointing(Vec<Mask>, Mask),
    /// Of the sets that the candidates allow, some are ruled out from outside and the others left.
    /// If `digits` are given, all that are left have them.
    Overlap {
        ruled_out: Vec<(Mask, Objection)>,
        left: Vec<Mask>,
        digits: Mask,
    },
    /// Digits may repeat or be subtracted, and some are in no way to make the total.
    Loose,
}

/// Why the cells of a sum cannot hold some set of digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Objection {
    /// The house can only have the digit in those cells.
    Lacks { house: House, digit: u8 },
    /// These cells, which see them all, could not be filled.
    Starves(Vec<usize>),
}

/// A locked set: digits that are confined to some cells, and so can be removed from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lock {
    /// In `base`, the digit lies only where `cover` crosses it.
    Intersection { digit: u8, base: House, cover: House },
    /// The cells at `positions` hold only `digits`.
    Naked { house: House, positions: Mask, digits: Mask },
    /// The digits lie only at `positions`.
    Hidden { house: House, positions: Mask, digits: Mask },
    /// In the rows or columns `bases`, the digit lies only on the crossing lines `covers`.
    Fish { digit: u8, in_rows: bool, bases: Mask, covers: Mask },
}

/// A house in which a digit lies in one of two groups of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StrongLink {
    pub(super) house: House,
    pub(super) ends: [Vec<usize>; 2],
}

/// The extra candidates of a deadly pattern, which solvers call its guardians. One of them must be
/// true, or the puzzle would not have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Guardians {
    pub(super) extras: Vec<(usize, Mask)>,
    pub(super) rule: GuardianKind,
}

/// How [`Guardians`] lead to a removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GuardianKind {
    /// The extras lie in one cell, or are all one digit.
    Plain,
    /// The extras act as one cell beside those at `positions`, and all hold only `digits`.
    Naked { house: House, positions: Mask, digits: Mask },
    /// The cells with extras take at most one of `digits`, so those at `positions` take the rest.
    Hidden { house: House, positions: Mask, digits: Mask },
    /// The digit must be in one of the two cells with extras.
    Confined { house: House, digit: u8 },
}

/// The statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) cell: usize,
    pub(super) digit: u8,
    pub(super) holds: bool,
}

/// Why a claim follows from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Assumed,
    /// A cell holds exactly one digit.
    Cell,
    /// A house holds each digit exactly once.
    House(House),
    /// Two cells of a variant must differ, though they share no house.
    Peers,
    Lock(Lock),
}

/// One link of a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Inference {
    pub(super) claim: Claim,
    pub(super) cause: Cause,
    /// The positions in the chain of the inferences that this one rests on.
    pub(super) premises: Vec<usize>,
}

/// Chains, each of which starts with an assumption and lists premises before what they imply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Proof {
    pub(super) form: ProofForm,
    pub(super) chains: Vec<Vec<Inference>>,
}

/// How the chains of a [`Proof`] lead to its conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProofForm {
    /// One chain, which ends in its own assumption.
    Cycle,
    /// One chain, which ends in the opposite of an earlier claim.
    Contradiction,
    /// A chain from a candidate being true, and one from its being false, end alike.
    EitherWay,
    /// The chains from all candidates of a cell end alike.
    Cell,
    /// The chains from all places of a digit in the house end alike.
    House(House),
}
