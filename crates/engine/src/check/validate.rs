//! Holding a puzzle to the rules.

use std::ops::Range;

use givens_core::budget::Budget;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Grid, Subject};
use givens_core::solve::{Solutions, solve};

use super::counts::fewest_and_most_clues;
use super::findings::{Findings, known};
use super::mark::wrong_mark;
use super::messages::CheckFault;
use super::puzzle::Puzzle;
use super::rules::{Rule, Rules};
use super::violation::Violation;
use super::{answer, level};
use crate::logic::{Grade, Rating, SentenceStyle, rate_unique, require_ratable};
use crate::structure::{Likeness, redundant};

/// Every rule that `grid` breaks. It passes if there is none.
///
/// The rules on answers, levels and copies need more than a grid, and are left to the service.
///
/// # Errors
/// If the budget runs out, or the puzzle is too hard for a rule on difficulty to be settled.
pub fn check(grid: &Grid, rules: &Rules, budget: &Budget) -> Result<Vec<Violation>, CaseError> {
    let solutions = rules.needs_solution().then(|| solve(grid, 2, budget)).transpose()?;
    let puzzle = Puzzle { solutions: solutions.as_ref(), ..Puzzle::new(grid) };
    Ok(validate(&puzzle, rules, budget)?.violations(&puzzle, rules, SentenceStyle::default()))
}

/// Holds `puzzle` to `rules`. Any search takes one case's share of `budget`.
#[inline(always)]
pub fn validate(puzzle: &Puzzle, rules: &Rules, budget: &Budget) -> Result<Findings, CaseError> {
    let grid = puzzle.grid;
    let mut findings = Findings::default();
    let ((fewest, most), allowed) = (fewest_and_most_clues(grid), rules.clue_range(grid.shape()));
    findings.note(Rule::MaxClues, most > *allowed.end());
    findings.note(Rule::MinClues, fewest < *allowed.start());
    findings.note(Rule::Symmetry, !rules.required_symmetry().holds(grid));
    if let Some(relations) = puzzle.relations {
        findings.note(Rule::Differs, relations.deviation.is_some());
        if let Some(copy) = &relations.copy_of {
            let is_exact = copy.likeness == Likeness::Repeat;
            findings.note(if is_exact { Rule::Repeat } else { Rule::NearCopy }, true);
        }
    }
    // A grid that its page cuts fails under every profile, since some of its cells are unknown.
    findings.note(Rule::OffPage, puzzle.details.is_off_page);
    if let Some(solutions) = puzzle.solutions.filter(|_| rules.needs_solution()) {
        check_digits(puzzle, solutions, rules, budget, &mut findings)?;
    }
    Ok(findings)
}

fn check_digits(
    puzzle: &Puzzle,
    solutions: &Solutions,
    rules: &Rules,
    budget: &Budget,
    findings: &mut Findings,
) -> Result<(), CaseError> {
    let grid = puzzle.grid;
    if rules.is_sound() {
        // A wrong mark that leaves no solution is named as the cause of that.
        let is_excused = |answer| solutions.count == 0 && wrong_mark(grid, answer).is_some();
        let is_wrong = |answer| !answer::is_right(grid, answer, solutions) && !is_excused(answer);
        findings.note(Rule::Answer, puzzle.answer.is_some_and(is_wrong));
    }
    if rules.is_for_book() {
        let (details, needs_answer) =
            (puzzle.details, puzzle.relations.is_some_and(|relations| relations.needs_answer));
        let is_excused = details.is_spare_answer || details.in_book().awaits_answer;
        findings.note(Rule::MissingAnswer, needs_answer && puzzle.answer.is_none() && !is_excused);
        findings.note(Rule::SpareAnswer, details.is_spare_answer);
    }
    let promised = if rules.checks_labels() { puzzle.promised_ratings(rules) } else { None };
    match solutions.count {
        0 if grid.clashes().next().is_some() => findings.note(Rule::Clash, true),
        0 => findings.note(Rule::NoSolution, true),
        1 if rules.minimal.is_none() && !rules.needs_rating() && promised.is_none() => {}
        1 => {
            let budget = budget.for_case();
            if let Some(symmetry) = rules.minimal_symmetry() {
                let spare = redundant(grid, symmetry, &budget)?;
                findings.note(Rule::Minimal, !spare.is_empty());
                findings.evidence.get_or_insert_default().spare = spare;
            }
            if rules.needs_rating() || promised.is_some() {
                check_difficulty(grid, rules, promised, &budget, findings)?;
            }
        }
        _ => findings.note(Rule::NotUnique, true),
    }
    if rules.is_sound() {
        puzzle.book_faults(rules).for_each(|fault| findings.note_in_book(fault.rule.into()));
    }
    Ok(())
}

fn check_difficulty(
    grid: &Grid,
    rules: &Rules,
    promised: Option<Range<Rating>>,
    budget: &Budget,
    findings: &mut Findings,
) -> Result<(), CaseError> {
    require_ratable(grid, Subject::Rating)?;
    // Rating stops once every rule and the grade are settled, which spares most of the chains.
    let below = |rating: Rating| Rating::from_tenths(rating.tenths().saturating_sub(1));
    let floors = [
        Some(Grade::Diabolical.lowest()),
        rules.min_rating,
        rules.levels.as_ref().map(level::HouseLevels::top),
    ];
    let ceiling = floors.into_iter().flatten().map(below).chain(rules.max_rating).max();
    let difficulty = rate_unique(grid, rules.scale, ceiling, budget)?;

    let (known, exact) = (known(&difficulty), difficulty.rating.is_some());
    let mut hold = |rule, too_easy: bool, too_hard: bool| {
        if !exact && !too_hard && (too_easy || rule == Rule::MaxRating) {
            let message = CheckFault::Unsettled { known, rule };
            return Err(CaseError::new(ErrorCode::Unsupported, message));
        }
        findings.note(rule, too_easy || too_hard);
        Ok(())
    };
    if let Some(grade) = rules.grade {
        let may_rise = !exact && grade != Grade::Diabolical;
        hold(Rule::Grade, known.grade() < grade || may_rise, known.grade() > grade)?;
    }
    if let Some(lowest) = rules.min_rating {
        hold(Rule::MinRating, known < lowest, false)?;
    }
    if let Some(highest) = rules.max_rating {
        hold(Rule::MaxRating, false, known > highest)?;
    }
    if let Some(promised) = promised {
        let may_rise = !exact && !level::is_open(&promised);
        hold(
            Rule::Label,
            known < promised.start || may_rise,
            known >= promised.end || promised.is_empty(),
        )?;
    }
    findings.evidence.get_or_insert_default().difficulty = Some(difficulty);
    Ok(())
}

/// The rating, capped where the hardest level starts. `None` if the puzzle is not unique or cannot be
/// rated, or the budget runs out.
pub fn rough_rating(grid: &Grid, rules: &Rules, budget: &Budget) -> Option<Rating> {
    require_ratable(grid, Subject::Rating).ok()?;
    solve(grid, 2, budget).ok()?.unique()?;
    let top = Grade::Diabolical
        .lowest()
        .max(rules.levels.as_ref().map_or(Grade::Easy.lowest(), level::HouseLevels::top));
    let difficulty = rate_unique(grid, rules.scale, Some(top), budget).ok()?;
    Some(known(&difficulty).min(top))
}
