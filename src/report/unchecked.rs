//! What a report did not check, so that "no fault was found" promises no more than it should.

use givens_core::grid::Symmetry;
use givens_core::language::Language;
use givens_core::worded;
use givens_engine::check::Rules;

use crate::reply::Tally;

/// What the request gave the rules to work on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Coverage {
    pub(crate) puzzles: u32,
    pub(crate) tally: Tally,
    pub(crate) has_catalogue: bool,
    pub(crate) has_original: bool,
}

/// A sentence for each thing that was not checked.
pub(super) fn unchecked(rules: &Rules, coverage: Coverage, language: Language) -> Vec<String> {
    let Coverage { puzzles, tally, has_catalogue, has_original } = coverage;
    let (answers, levels) = (tally.answers.min(puzzles), tally.levels.min(puzzles));
    let mut gaps = Vec::new();
    let mut add = |is_gap: bool, english: &str, spanish: &str| {
        gaps.extend(is_gap.then(|| language.pick(english, spanish).to_owned()));
    };
    add(
        !rules.needs_solution(),
        "The digits: whether they clash, and whether each puzzle has exactly one solution.",
        "Los dígitos: si chocan, y si cada sudoku tiene una sola solución.",
    );
    add(!rules.is_sound(), "The answers.", "Las soluciones.");
    add(!rules.checks_labels(), "The printed levels.", "Los niveles impresos.");
    add(
        !rules.is_sound() && !has_catalogue,
        "Whether a puzzle repeats another.",
        "Si un sudoku repite otro.",
    );
    add(
        !rules.is_for_book(),
        "Near copies, missing or spare answers, and the book's numbers, pointers and counts.",
        "Las casi copias, las soluciones que faltan o sobran, y los números, remisiones y cantidades del libro.",
    );
    add(
        rules.required_symmetry() == Symmetry::None,
        "The symmetry of the clues.",
        "La simetría de las pistas.",
    );
    add(
        !rules.rules_the_pattern() && rules.max_clues.or(rules.min_clues).is_none(),
        "The number of clues.",
        "El número de pistas.",
    );
    add(
        !has_catalogue,
        "Whether a puzzle was published before: no catalogue was given.",
        "Si un sudoku ya se ha publicado: no se ha dado un catálogo.",
    );
    add(
        !has_original,
        "Whether the book is as approved: no original was given.",
        "Si el libro es el aprobado: no se ha dado un original.",
    );
    if let (lacking @ 1.., true) = (puzzles - answers, rules.is_sound()) {
        gaps.push(worded!(
            language,
            "The answers of {lacking} of {puzzles}, since none was found for them.",
            "Las soluciones de {lacking} de {puzzles}, porque no se han encontrado."
        ));
    }
    if let (lacking @ 1.., true) = (puzzles - levels, rules.checks_labels()) {
        gaps.push(worded!(
            language,
            "The levels of {lacking} of {puzzles}, since they have none that is known, or cannot be rated.",
            "Los niveles de {lacking} de {puzzles}, porque no llevan ninguno conocido o no se pueden puntuar."
        ));
    }
    gaps
}
