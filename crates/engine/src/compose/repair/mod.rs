//! The fewest edits that make a puzzle pass.
//!
//! Two searches alternate, with more effort each round. [`exact`] tries every repair of one length
//! after another, in the order of preference, and so proves a lower bound. [`local`] finds long
//! repairs that the first would never reach. A repair is optimal if its length is the lower bound.

mod context;
mod exact;
mod local;
mod patterns;
mod result;
mod sums;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod variant_tests;

pub use result::{Edit, Repair, RepairStatus, SumEdit};

use givens_core::budget::{Budget, Timeout};
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Grid, SumFault};
use givens_core::solve::solve;

use self::context::{EFFORT_BY_ROUND, Interrupt, RepairContext, SHORTLIST, solve_if_easy};
use self::exact::ExactSearch;
use self::local::LocalSearch;
use super::limits::{clue_counts, ratings};
use crate::check::{CheckFault, Rules, check, misprinted_clues};
use crate::compose::messages::RepairReason;

/// Finds the fewest edits, at most `max_edits`, that make `grid` pass `rules`.
///
/// Among repairs of one length it prefers those that keep `answer`, then those that keep the
/// puzzle's own solution, then fewer changed clues, then fewer removed ones. If `answer` is a
/// valid grid that disagrees with one or two clues, and the rules check answers, those clues are
/// taken for misprints and set right first. No other answer costs an edit: a puzzle that passes
/// stays unchanged, and the result has the right solution and says so in `reason`.
///
/// A variant keeps its rules, except that a killer without a solution may have one sum changed.
///
/// The search ends by itself within seconds on a 9x9 grid. If it ends, or the budget does, before
/// a repair is proved to be the shortest, the best one found is given and is not `optimal`.
///
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*}; pub use givens_engine::{check::*, compose::*}; }
/// use givens::{Budget, Grid, Profile, Rules, repair};
///
/// let misprint: Grid =
///     "..5..47.23..1.........8.36....75.6...9.....7...7.62....46.3.........1...9.38..5.."
///         .parse()?;
/// let mended = repair(&misprint, None, &Rules::new(Profile::Publish), 10, &Budget::unlimited())?;
/// let [edit] = mended.edits[..] else { panic!("one edit is enough") };
/// assert_eq!((edit.cell.to_string(), edit.to), ("r8c9".to_owned(), 3));
/// # Ok::<(), givens::CaseError>(())
/// ```
///
/// # Errors
/// `timeout` if the search ends with neither a repair nor a proof that there is none, and
/// `unsupported` if the checker cannot tell whether `grid`, or the only repairs, pass.
pub fn repair(
    grid: &Grid,
    answer: Option<&Grid>,
    rules: &Rules,
    max_edits: u16,
    budget: &Budget,
) -> Result<Repair, CaseError> {
    let max_edits = max_edits.into();
    let mend = if grid.is_variant() { mend_variant } else { search };
    let shortest = || mend(grid, answer, rules, max_edits, budget);
    let overrules_answer = |repair: &Repair| {
        let both = answer.zip(repair.solution.as_ref());
        both.is_some_and(|(answer, solution)| answer.digits() != solution.digits())
    };
    let mut repair = match correct_misprints(grid, answer, rules, max_edits, budget)? {
        Some(corrected) if corrected.optimal => corrected,
        // A wrong clue may be one too many, and then taking it out is shorter than setting it right.
        Some(corrected) => {
            let is_as_good = |other: &Repair| {
                other.status == RepairStatus::Repaired
                    && other.edits.len() + other.sums.len() <= corrected.edits.len()
                    && !overrules_answer(other)
            };
            shortest().ok().filter(is_as_good).unwrap_or(corrected)
        }
        None => shortest()?,
    };
    if overrules_answer(&repair) {
        repair = repair.because(RepairReason::OverruledAnswer.into());
    }
    repair.guess = is_guess(&repair, grid, answer);
    Ok(repair)
}

/// Whether another repair is as short. If this one keeps the answer, the other must keep it too.
fn is_guess(repair: &Repair, given: &Grid, answer: Option<&Grid>) -> bool {
    let answer = answer.filter(|answer| repair.grid.is_solved_by(answer));
    let has_other_clues = repair.alternatives.iter().any(|edits| {
        let other = Edit::apply(edits, given).under_variant_of(&repair.grid);
        answer.is_none_or(|answer| other.is_solved_by(answer))
    });
    has_other_clues || answer.is_none() && !repair.alternative_sums.is_empty()
}

/// The repair that starts by setting right the clues which the answer shows to be misprinted.
fn correct_misprints(
    grid: &Grid,
    answer: Option<&Grid>,
    rules: &Rules,
    max_edits: usize,
    budget: &Budget,
) -> Result<Option<Repair>, CaseError> {
    let misprints =
        answer.filter(|_| rules.is_sound()).and_then(|answer| misprinted_clues(grid, answer));
    let Some(misprints) = misprints.filter(|misprints| misprints.len() <= max_edits) else {
        return Ok(None);
    };
    let mut corrected = grid.clone();
    misprints.iter().for_each(|misprint| corrected.set(misprint.cell, misprint.right));
    let rest = search(&corrected, answer, rules, max_edits - misprints.len(), budget)?;
    let from_given = |edits: &Vec<Edit>| Edit::between(grid, &Edit::apply(edits, &corrected));
    let edits = from_given(&rest.edits);
    let mut alternatives: Vec<_> = rest.alternatives.iter().map(from_given).collect();
    alternatives.retain(|other| other.len() == edits.len());
    Ok((rest.status != RepairStatus::Impossible).then(|| Repair {
        status: RepairStatus::Repaired,
        edits,
        optimal: rest.edits.is_empty(),
        alternatives,
        ..rest
    }))
}

/// Mends the clues of a variant, or first one of its sums if that takes fewer edits, if the answer
/// shows the sum to be wrong, or if no clues could make up for it.
fn mend_variant(
    grid: &Grid,
    answer: Option<&Grid>,
    rules: &Rules,
    max_edits: usize,
    budget: &Budget,
) -> Result<Repair, CaseError> {
    let is_solvable = |grid: &Grid| solve(grid, 1, budget).map(|found| found.count > 0);
    let has_wrong_total = grid.sum_faults().iter().any(|f| matches!(f, SumFault::Total { .. }));
    if !rules.needs_solution() || !has_wrong_total && is_solvable(grid)? {
        return search(grid, answer, rules, max_edits, budget);
    }
    let are_rules_sound = !has_wrong_total && is_solvable(&grid.without_clues())?;
    let mends = if max_edits > 0 { sums::mends(grid, answer, budget)? } else { Vec::new() };
    let Some((best, others)) = mends.split_first() else {
        if are_rules_sound {
            return search(grid, answer, rules, max_edits, budget);
        }

        return Ok(Repair::impossible(grid, RepairReason::NoSolution));
    };
    let by_sum = search(&best.grid, answer, rules, max_edits - 1, budget)?;
    let is_mended = by_sum.status != RepairStatus::Impossible;
    if are_rules_sound && !(is_mended && best.keeps_answer) {
        let as_short = if is_mended { by_sum.edits.len() + 1 } else { max_edits };
        match search(grid, answer, rules, as_short, budget) {
            Ok(by_clues) if by_clues.status == RepairStatus::Repaired => return Ok(by_clues),
            by_clues if !is_mended => return by_clues,
            _ => {}
        }
    }
    if !is_mended {
        return Ok(Repair { grid: grid.clone(), ..by_sum });
    }
    let is_only_edit = by_sum.edits.is_empty();
    let mut alternative_sums = Vec::new();
    for other in others.iter().filter(|other| is_only_edit && other.is_unique).take(SHORTLIST - 1) {
        if check(&other.grid, rules, budget)?.is_empty() {
            alternative_sums.push(other.edit.clone());
        }
    }
    let (status, sums) = (RepairStatus::Repaired, vec![best.edit.clone()]);
    Ok(Repair { status, optimal: is_only_edit, sums, alternative_sums, ..by_sum })
}

fn search(
    grid: &Grid,
    answer: Option<&Grid>,
    rules: &Rules,
    max_edits: usize,
    budget: &Budget,
) -> Result<Repair, CaseError> {
    if check(grid, rules, budget)?.is_empty() {
        let solution = solve_if_easy(grid, rules, budget)?.and_then(|s| s.unique().cloned());
        let unchanged = Repair::without_edits(RepairStatus::Unchanged, grid);
        return Ok(Repair { optimal: true, solution, ..unchanged });
    }
    let symmetry = rules.required_symmetry();
    if !symmetry.suits(grid.shape()) {
        let refusal = CheckFault::NotSquare { symmetry }.into();
        return Ok(Repair::impossible(grid, RepairReason::Refused { refusal }));
    }
    // What is known of a shape's fewest clues and highest rating holds for classics alone.
    let (shape, is_classic) = (grid.shape(), !grid.is_variant());
    let clues = ratings(rules, Some(shape).filter(|_| is_classic)).and(clue_counts(
        rules,
        shape,
        is_classic && rules.needs_solution(),
    ));
    let clues = match clues {
        Ok(clues) => clues,
        Err(refusal) => {
            return Ok(Repair::impossible(grid, RepairReason::Refused { refusal: refusal.0 }));
        }
    };
    let context = RepairContext::new(grid, answer, rules, clues, max_edits, budget)?;
    let mut exact = ExactSearch::new(&context);
    // The patterns that `ignore_digits` tries know only the clue count of the whole puzzle.
    let outcome = if rules.needs_solution() || shape.is_overlap() {
        take_turns(&context, &mut exact)
    } else {
        exact.ignore_digits()
    };
    if let Some(repair) = context.best_repair(exact.lower_bound()) {
        return Ok(repair);
    }
    if exact.lower_bound() > context.max_edits {
        return Ok(Repair::impossible(grid, exact.reason()));
    }
    outcome?;
    if exact.is_undecided() {
        let message = RepairReason::Unrated;
        return Err(CaseError::new(ErrorCode::Unsupported, message));
    }
    let message = RepairReason::Unfinished { max_edits };
    Err(CaseError::new(ErrorCode::Timeout, message))
}

fn take_turns(context: &RepairContext, exact: &mut ExactSearch) -> Result<(), Timeout> {
    let mut local = LocalSearch::new(context);
    for (round, effort) in EFFORT_BY_ROUND.into_iter().enumerate() {
        // The third round runs only if a shorter repair may exist, and the last only if none has
        // been found.
        match (round, context.shortest()) {
            (2, Some(edits)) if edits == exact.lower_bound() => break,
            (3, Some(_)) => break,
            _ => {}
        }
        context.set_effort(effort);
        match exact.run() {
            Err(Interrupt::Effort) => {}
            Err(Interrupt::Timeout) => return Err(Timeout),
            Ok(()) => break,
        }
        context.set_effort(effort);
        if local.run(exact.lower_bound()) == Err(Interrupt::Timeout) {
            return Err(Timeout);
        }
    }
    Ok(())
}
