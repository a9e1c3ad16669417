//! Putting a broken rule into words and cells, in English or Spanish.

mod answers;
mod clues;
mod copies;
mod difficulty;
mod names;
mod phrases;
mod variants;

pub use copies::Dropped;
pub use difficulty::level_of;
pub(super) use phrases::Fault;

use super::findings::Findings;
use super::mark::wrong_mark;
use super::puzzle::Puzzle;
use super::rules::{Rule, Rules};
use crate::logic::SentenceStyle;

/// What is wrong with a puzzle that is known to break `rule`.
pub(super) fn fault<'a>(
    rule: Rule,
    findings: &Findings,
    puzzle: &Puzzle<'a>,
    rules: &Rules,
    style: SentenceStyle,
) -> Fault<'a> {
    let (grid, language) = (puzzle.grid, style.language);
    if matches!(rule, Rule::Clash | Rule::NoSolution | Rule::Answer)
        && let Some(wrong) = puzzle.answer.and_then(|answer| wrong_mark(grid, answer))
    {
        return variants::wrong_mark(wrong, language);
    }
    match rule {
        Rule::MaxClues | Rule::MinClues => {
            clues::count(grid, rules, rule == Rule::MaxClues, language)
        }
        Rule::Symmetry => clues::asymmetry(grid, rules.required_symmetry(), language),
        Rule::Clash => clues::clashes(grid, language),
        Rule::NoSolution => clues::no_solution(grid, language),
        Rule::NotUnique => clues::not_unique(puzzle, language),
        Rule::Minimal => clues::not_minimal(findings, language),
        Rule::OffPage => clues::off_page(language),
        Rule::Answer => answers::wrong(puzzle, style),
        Rule::MissingAnswer => answers::missing(language),
        Rule::SpareAnswer => answers::spare(language),
        Rule::Repeat | Rule::NearCopy => copies::copy(puzzle, style.voice()),
        Rule::Differs => copies::differs(puzzle, style),
        // Only a `BookFault` breaks these, and it has its own message.
        Rule::Number | Rule::Pointer | Rule::Count | Rule::Boxes => Fault::default(),
        Rule::Grade | Rule::MinRating | Rule::MaxRating | Rule::Label => {
            difficulty::misrated(rule, findings, puzzle, rules, language)
        }
    }
}
