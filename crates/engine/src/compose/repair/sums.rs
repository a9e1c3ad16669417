//! A killer with one wrong sum.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Constraint, Grid, SumFault};
use givens_core::solve::solve;

use super::result::SumEdit;

/// A sum set right, and the puzzle with it.
pub(super) struct MendedSum {
    pub(super) edit: SumEdit,
    pub(super) grid: Grid,
    /// Whether the supplied answer solves the puzzle now.
    pub(super) keeps_answer: bool,
    pub(super) is_unique: bool,
}

/// Each change of one cage's sum that gives `grid`, which has no solution, some. Those that keep
/// `answer` come first, then those that leave one solution, then the smaller changes.
pub(super) fn mends(
    grid: &Grid,
    answer: Option<&Grid>,
    budget: &Budget,
) -> Result<Vec<MendedSum>, Timeout> {
    let shortfall = grid.sum_faults().into_iter().find_map(|fault| match fault {
        SumFault::Total { stated, true_total } => Some(i64::from(true_total) - i64::from(stated)),
        _ => None,
    });
    let mut mends = Vec::new();
    for (index, cage) in grid.constraints().iter().enumerate() {
        let &Constraint::Cage { ref cells, sum: Some(from) } = cage else { continue };
        let sums = match shortfall {
            Some(shortfall) => Vec::from_iter(u16::try_from(i64::from(from) + shortfall)),
            None if solve(&with_sum(grid, index, None), 1, budget)?.count == 0 => continue,
            None => Vec::from_iter(1..=cells.len() as u16 * u16::from(grid.shape().side())),
        };
        for to in sums {
            let mended = with_sum(grid, index, Some(to));
            let count = solve(&mended, 2, budget)?.count;
            if count > 0 {
                mends.push(MendedSum {
                    edit: SumEdit { cells: cells.clone(), from, to },
                    keeps_answer: answer.is_some_and(|answer| mended.is_solved_by(answer)),
                    is_unique: count == 1,
                    grid: mended,
                });
            }
        }
    }
    mends.sort_by_key(|m| (!m.keeps_answer, !m.is_unique, m.edit.from.abs_diff(m.edit.to)));
    Ok(mends)
}

/// `grid` with another sum for the cage at `index` among its constraints.
fn with_sum(grid: &Grid, index: usize, sum: Option<u16>) -> Grid {
    let mut constraints = grid.constraints().to_vec();
    constraints[index] = Constraint::Cage { cells: constraints[index].cells().to_vec(), sum };
    grid.clone().with_variant(None, constraints).expect("a cage may have any sum")
}
