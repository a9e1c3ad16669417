//! What the index knows of a puzzle.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Grid};
use siphasher::sip128::SipHasher13;
use smallvec::SmallVec;

use super::variants::VariantClues;
use crate::structure::alignment::align;
use crate::structure::fingerprint::{Fingerprint, fingerprint};

/// Smaller grids have so few solutions that unrelated puzzles share them.
const LEAST_SIDE_FOR_NEAR_COPIES: u8 = 9;

/// A bit for each cell of a canonical solution, set where the puzzle has a clue.
pub(super) type Pattern = [u64];

/// A puzzle, up to disguise.
pub struct Signature {
    /// A hash of the canonical solution, or of the fingerprint of a puzzle that has no pattern. At
    /// 128 bits, two of a billion puzzles share one by chance less than once in 10²⁰ requests.
    pub(super) class: [u64; 2],
    /// A hash of the solution as it stands.
    pub(super) solution: u64,
    /// The words of one pattern.
    pub(super) width: usize,
    /// The pattern under each alignment, the least first. A solution with symmetries has several.
    patterns: SmallVec<[u64; 2]>,
    /// A variant has no pattern. If it may have near copies, it has its clues, and the class that its
    /// solution would give a classic.
    pub(super) variant: Option<Box<(VariantClues, [u64; 2])>>,
}

impl Signature {
    /// The signature of `grid`, whose only `solution` is given if it has one.
    pub fn new(grid: &Grid, solution: Option<&Grid>, budget: &Budget) -> Result<Self, Timeout> {
        let has_pattern = grid.shape().side() >= LEAST_SIDE_FOR_NEAR_COPIES;
        let Some(solution) = solution.filter(|_| has_pattern) else {
            return Ok(Self::of_fingerprint(&fingerprint(grid, budget)?));
        };
        if grid.is_variant() {
            let bare =
                Grid::from_digits(grid.shape(), solution.digits()).expect("it has that shape");
            let class = hash(SOLUTION, align(&bare, budget, |_| {})?.as_bytes());
            return Ok(Self {
                solution: hash(AS_PRINTED, solution.digits())[0],
                variant: Some(Box::new((VariantClues::new(grid, solution), class))),
                ..Self::of_fingerprint(&fingerprint(grid, budget)?)
            });
        }
        let width = grid.digits().len().div_ceil(64);
        let mut patterns = SmallVec::<[u64; 2]>::new();
        let form = align(solution, budget, |cells| patterns.extend(pattern_words(grid, cells)))?;
        if patterns.len() > width {
            let mut distinct: Vec<&Pattern> = patterns.chunks(width).collect();
            distinct.sort_unstable();
            distinct.dedup();
            patterns = distinct.concat().into();
        }
        Ok(Self {
            class: hash(SOLUTION, form.as_bytes()),
            solution: hash(AS_PRINTED, solution.digits())[0],
            width,
            patterns,
            variant: None,
        })
    }

    /// The signature of a puzzle that can only be repeated exactly.
    pub fn of_fingerprint(fingerprint: &Fingerprint) -> Self {
        Self {
            class: hash(PUZZLE, fingerprint.as_bytes()),
            solution: 0,
            width: 0,
            patterns: SmallVec::new(),
            variant: None,
        }
    }

    /// The pattern that all disguises of the puzzle share.
    pub(super) fn least_pattern(&self) -> &Pattern {
        &self.patterns[..self.width]
    }

    pub(super) fn patterns(&self) -> impl ExactSizeIterator<Item = &Pattern> {
        self.patterns.chunks(self.width.max(1))
    }
}

/// Keys that keep apart the hashes of a puzzle and of a solution that are the same full grid.
const PUZZLE: u64 = 0;
const SOLUTION: u64 = 1;
const AS_PRINTED: u64 = 2;

fn hash(key: u64, bytes: &[u8]) -> [u64; 2] {
    SipHasher13::new_with_keys(key, 0).hash(bytes).as_u64().into()
}

/// The pattern of `grid` when it is read in the order of `cells`.
fn pattern_words(grid: &Grid, cells: &[u16]) -> impl Iterator<Item = u64> {
    let digits = grid.digits();
    cells.chunks(64).map(|cells| {
        cells
            .iter()
            .rev()
            .fold(0, |word, &cell| word << 1 | u64::from(digits[usize::from(cell)] != 0))
    })
}

/// Whether two patterns share at least two thirds of all their clues.
#[inline(always)]
pub(super) fn are_near(a: &Pattern, b: &Pattern) -> bool {
    let count = |join: fn(u64, u64) -> u64| -> u32 {
        a.iter().zip(b).map(|(&a, &b)| join(a, b).count_ones()).sum()
    };
    3 * count(|a, b| a & b) >= 2 * count(|a, b| a | b)
}

/// What was done to an earlier puzzle to make a near copy, in the cells of the copy.
#[derive(Clone, Default)]
pub struct ClueChanges {
    pub(crate) added: Vec<Cell>,
    pub(crate) removed: Vec<Cell>,
}

/// How `grid` differs from the `earlier` pattern, under the alignment that brings them closest.
pub(super) fn clue_changes(
    grid: &Grid,
    solution: &Grid,
    earlier: &[u64],
    budget: &Budget,
) -> Result<ClueChanges, Timeout> {
    let mut closest = (u32::MAX, Vec::new());
    align(solution, budget, |cells| {
        let distance =
            pattern_words(grid, cells).zip(earlier).map(|(a, b)| (a ^ b).count_ones()).sum();
        if distance < closest.0 {
            closest = (distance, cells.to_vec());
        }
    })?;
    let mut changes = ClueChanges::default();
    for (place, &index) in closest.1.iter().enumerate() {
        let cell = grid.shape().cell(index.into());
        match (grid.get(cell) != 0, earlier[place / 64] >> (place % 64) & 1 != 0) {
            (true, false) => changes.added.push(cell),
            (false, true) => changes.removed.push(cell),
            _ => {}
        }
    }
    changes.added.sort_unstable();
    changes.removed.sort_unstable();
    Ok(changes)
}
