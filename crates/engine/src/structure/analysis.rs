//! Which clues a puzzle needs, and why.

use givens_core::budget::Budget;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Cell, Grid, Shape, Subject, Symmetry};
use givens_core::solve::unique_solution;
use serde::Serialize;

use super::bound::disjoint_demands;
use super::cells::Cells;
use super::messages::StructureFault;
use super::redundant;
use super::unavoidable::unavoidable_sets;

/// Which clues a puzzle can do without, and what its solution demands of any puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// Whether every clue is needed.
    pub minimal: bool,
    /// The clues of which any one can go while the solution stays unique.
    pub redundant: Vec<Cell>,
    /// The pairs of clues, partners under a half turn, of which any one pair can go. The centre is
    /// its own partner and stands alone. A clue whose partner is blank is in no pair.
    pub redundant_pairs: Vec<Vec<Cell>>,
    /// Where the number of clues stands among setters. Null for any shape but the usual 9x9.
    #[cfg_attr(feature = "openapi", schema(required))]
    pub clue_band: Option<ClueBand>,
    /// Every minimal unavoidable set of the solution with at most `max_size` cells, smallest first.
    /// The digits of such a set can be rearranged into another solution, so it must hold a clue.
    pub unavoidable_sets: Vec<Vec<Cell>>,
    /// No puzzle with this solution has fewer clues. The true minimum is usually higher.
    pub lower_bound: usize,
    /// The proof of `lower_bound`: sets that share no cell, whose `clues` add up to it.
    pub disjoint_sets: Vec<DisjointSet>,
}

impl Analysis {
    /// The highest `max_size` that [`analyze`] takes.
    pub const MAX_SIZE: u8 = 14;
}

/// Cells among which every puzzle for a solution has some clues.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct DisjointSet {
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// The clues that they need at least: 1, or 2 if any one clue leaves the rest unavoidable.
    pub clues: usize,
}

/// Where the number of clues of a 9x9 puzzle stands among setters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[derive(strum::Display, strum::VariantArray)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum ClueBand {
    /// 17 clues, the fewest possible.
    Minimum,
    /// 18 or 19 clues.
    Exceptional,
    /// 20 to 24 clues.
    Sparse,
    /// 25 to 32 clues.
    Usual,
    /// More than 32 clues.
    Dense,
}

impl ClueBand {
    const fn of(clues: usize) -> Self {
        match clues {
            ..=17 => Self::Minimum,
            18..=19 => Self::Exceptional,
            20..=24 => Self::Sparse,
            25..=32 => Self::Usual,
            _ => Self::Dense,
        }
    }
}

/// Analyses the clues of a unique puzzle or a full grid of any shape, and lists the unavoidable
/// sets of its solution that have at most `max_size` cells.
///
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*}; pub use givens_engine::structure::*; }
/// use givens::{Budget, analyze};
///
/// let analysis = analyze(&"1234341221434321".parse()?, 12, &Budget::unlimited())?;
/// assert_eq!((analysis.minimal, analysis.lower_bound), (false, 4));
/// # Ok::<(), givens::CaseError>(())
/// ```
///
/// # Errors
/// `not_unique` unless there is exactly one solution. `unsupported` for a variant, if `max_size`
/// exceeds [`Analysis::MAX_SIZE`], or if a large grid has too many sets to list. A list is never cut
/// short.
pub fn analyze(puzzle: &Grid, max_size: u8, budget: &Budget) -> Result<Analysis, CaseError> {
    puzzle.refuse_variant(Subject::Analysis)?;
    if max_size > Analysis::MAX_SIZE {
        let message = StructureFault::LargeSets { max_size, limit: Analysis::MAX_SIZE };
        return Err(CaseError::new(ErrorCode::Unsupported, message));
    }
    let shape = puzzle.shape();
    let solution = unique_solution(puzzle, budget)?;
    let spare: Vec<Cell> =
        redundant(puzzle, Symmetry::None, budget)?.into_iter().flatten().collect();
    let mut pairs = redundant(puzzle, Symmetry::Rotate180, budget)?;
    pairs.retain(|pair| *pair == Symmetry::Rotate180.orbit(shape, pair[0]));
    let sets = unavoidable_sets(&solution, usize::from(max_size), budget)?;
    let demands = disjoint_demands(&sets, budget)?;
    let listed = |cells: Cells| cells.iter().map(|index| shape.cell(index)).collect();
    Ok(Analysis {
        minimal: spare.is_empty(),
        redundant: spare,
        redundant_pairs: pairs.iter().map(|pair| pair.to_vec()).collect(),
        clue_band: (shape == Shape::CLASSIC).then(|| ClueBand::of(puzzle.clue_count())),
        unavoidable_sets: sets.into_iter().map(listed).collect(),
        lower_bound: demands.iter().map(|demand| demand.clues as usize).sum(),
        disjoint_sets: demands
            .iter()
            .map(|demand| DisjointSet { cells: listed(demand.cells), clues: demand.clues as usize })
            .collect(),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::structure::known::{REGULAR, SHIDOKU};
    use givens_core::solve::solve;
    use givens_core::testing::{SAMPLE, disguise, grid, random_puzzle, rng, shapes};

    /// Analyses a puzzle, and has the solver check the proof of the bound.
    fn checked(puzzle: &Grid) -> Analysis {
        let budget = Budget::unlimited();
        let analysis = analyze(puzzle, 12, &budget).unwrap();
        let solution = unique_solution(puzzle, &budget).unwrap();
        let mut seen = HashSet::new();
        for DisjointSet { cells, clues } in &analysis.disjoint_sets {
            assert!(cells.iter().all(|&cell| seen.insert(cell)), "the sets overlap");
            for clue in cells {
                let mut rest = solution.clone();
                let blanks = cells.iter().filter(|&cell| *clues == 1 || cell != clue);
                blanks.for_each(|&cell| rest.set(cell, 0));
                assert_eq!(solve(&rest, 2, &budget).unwrap().count, 2, "{solution} {cells:?}");
            }
        }
        assert_eq!(
            analysis.lower_bound,
            analysis.disjoint_sets.iter().map(|set| set.clues).sum::<usize>()
        );
        analysis
    }

    #[test]
    fn sets_of_order_2_raise_the_bound() {
        let mut rng = rng(1);
        for _ in 0..3 {
            assert_eq!(checked(&disguise(&grid(REGULAR), &mut rng)).lower_bound, 18);
        }
        for text in SHIDOKU.into_iter().cycle().take(40) {
            assert_eq!(checked(&disguise(&grid(text), &mut rng)).lower_bound, 4);
        }
    }

    #[test]
    fn a_puzzle_of_any_shape_has_a_clue_in_every_set() {
        for shape in shapes() {
            let puzzle = random_puzzle(shape, &mut rng(2));
            let analysis = checked(&puzzle);
            assert!(analysis.minimal && analysis.redundant_pairs.is_empty());
            assert!((1..=puzzle.clue_count()).contains(&analysis.lower_bound));
            let is_hit = |set: &Vec<Cell>| set.iter().any(|&cell| puzzle.get(cell) != 0);
            assert!(analysis.unavoidable_sets.iter().all(is_hit));
            assert_eq!(analysis.clue_band.is_some(), shape == Shape::CLASSIC);
        }
    }

    #[test]
    fn a_pair_is_two_clues_or_the_centre() {
        let mut puzzle = grid(SAMPLE);
        let added = [(0, 0, 4), (8, 8, 6), (4, 4, 9), (0, 1, 8)];
        added
            .into_iter()
            .for_each(|(row, column, digit)| puzzle.set(Cell::new(row, column), digit));
        let Analysis { minimal, redundant, redundant_pairs: pairs, .. } = checked(&puzzle);
        assert!(!minimal && redundant.contains(&Cell::new(0, 1)));
        assert_eq!(pairs[0], [Cell::new(0, 0), Cell::new(8, 8)]);
        assert_eq!(pairs.last().unwrap()[..], [Cell::new(4, 4)]);
        assert!(!pairs.concat().contains(&Cell::new(0, 1)));
    }

    #[test]
    fn bands_change_at_the_documented_counts() {
        let bands = [17, 18, 19, 20, 24, 25, 32, 33].map(|clues| ClueBand::of(clues).to_string());
        assert_eq!(
            bands.join(" "),
            "minimum exceptional exceptional sparse sparse usual usual dense"
        );
    }

    #[test]
    fn any_size_up_to_the_limit_is_answered() {
        for side in 1..=2 {
            let puzzle = random_puzzle(Shape::latin(side).unwrap(), &mut rng(3));
            for max_size in 0..=Analysis::MAX_SIZE {
                let analysis = analyze(&puzzle, max_size, &Budget::unlimited()).unwrap();
                assert_eq!(analysis.lower_bound, usize::from(side == 2 && max_size >= 4));
            }
        }
    }

    #[test]
    fn what_cannot_be_answered_in_full_is_an_error() {
        let code = |text, size, steps| {
            analyze(&grid(text), size, &Budget::of_steps(steps)).unwrap_err().code
        };
        assert_eq!(code("1...............", 12, i64::MAX), ErrorCode::NotUnique);
        assert_eq!(code(SAMPLE, 15, i64::MAX), ErrorCode::Unsupported);
        assert_eq!(code(SAMPLE, 14, 5_000), ErrorCode::Timeout);
    }
}
