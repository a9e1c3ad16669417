//! A difficulty that is not the one asked for, or printed.

use givens_core::language::Language;
use givens_core::worded;

use super::phrases::Fault;
use crate::check::findings::{Findings, known};
use crate::check::puzzle::Puzzle;
use crate::check::rules::{Rule, Rules};
use crate::logic::{Difficulty, Grade};

pub(super) fn misrated<'a>(
    rule: Rule,
    findings: &Findings,
    puzzle: &Puzzle,
    rules: &Rules,
    language: Language,
) -> Fault<'a> {
    let Some(difficulty) = findings.difficulty() else { return Fault::default() };
    let (rating, or_more) = (
        known(difficulty),
        if difficulty.rating.is_some() { "" } else { language.pick(" or more", " o más") },
    );
    let rated =
        worded!(language, "the rating is {rating}{or_more}", "la dificultad es {rating}{or_more}");
    let or_harder = if difficulty.grade.is_some() {
        ""
    } else {
        language.pick(" or harder", " o más difícil")
    };
    let grade = grade_name(rating.grade(), language);
    Fault::whole(match (rule, rules.grade, rules.min_rating, rules.max_rating) {
        (Rule::Grade, Some(asked), ..) => {
            let asked = grade_name(asked, language);
            worded!(
                language,
                "{rated}, which is {grade}{or_harder}, not {asked}",
                "{rated}, es decir {grade}{or_harder}, no {asked}"
            )
        }
        (Rule::MinRating, _, Some(least), _) => worded!(
            language,
            "{rated}, below the limit of {least}",
            "{rated}, por debajo del límite de {least}"
        ),
        (Rule::MaxRating, .., Some(most)) => worded!(
            language,
            "{rated}, above the limit of {most}",
            "{rated}, por encima del límite de {most}"
        ),
        _ => {
            let printed = puzzle.printed_level(rules).unwrap_or_default();
            let is_foreign =
                rules.levels.as_ref().is_some_and(|levels| levels.ratings(printed).is_empty());
            let foreign = if is_foreign {
                language.pick(
                    ", which is not among the levels given",
                    ", que no está entre los niveles dados",
                )
            } else {
                ""
            };
            let own = level_of(difficulty, rules, language)
                .unwrap_or(language.pick("below every level", "inferior a todos los niveles"));
            worded!(
                language,
                "the printed level is {printed}{foreign}, but {rated}, which is {own}",
                "el nivel impreso es {printed}{foreign}, pero {rated}, es decir {own}"
            )
        }
    })
}

/// The level to print for a difficulty: the house's own, if it has named any, or else the grade.
pub fn level_of<'r>(
    difficulty: &Difficulty,
    rules: &'r Rules,
    language: Language,
) -> Option<&'r str> {
    match &rules.levels {
        Some(levels) => levels.name_of(known(difficulty)),
        None => Some(grade_name(known(difficulty).grade(), language)),
    }
}

fn grade_name(grade: Grade, language: Language) -> &'static str {
    match grade {
        Grade::Easy => language.pick("easy", "fácil"),
        Grade::Medium => language.pick("medium", "medio"),
        Grade::Hard => language.pick("hard", "difícil"),
        Grade::Diabolical => language.pick("diabolical", "diabólico"),
    }
}
