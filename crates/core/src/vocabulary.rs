//! The one vocabulary for the columns of a table and the members of an object, in English and
//! Spanish.

use std::collections::HashMap;
use std::sync::LazyLock;

use smallvec::SmallVec;

/// What a column or a member holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Grid,
    Answer,
    Id,
    Level,
    Variant,
    Box,
    Status,
    Error,
}

/// The names of each column, folded and in the singular. Where a file has several, the first wins.
const NAMES: [(Column, &str); 8] = [
    (
        Column::Grid,
        "puzzle quiz question task board grid sudoku problem given clue unsolved puzle tablero \
         cuadricula rejilla problema enunciado pista pasatiempo rompecabezas mission input \
         initial initialboard initialgrid",
    ),
    (Column::Answer, "solution answer solved solucion respuesta resuelto losung loesung"),
    (
        Column::Id,
        "id puzzleid title titulo name nombre label etiqueta number numero no num date fecha",
    ),
    (Column::Level, "level difficulty nivel dificultad grade"),
    (Column::Variant, "variant variante type tipo"),
    (Column::Box, "box"),
    (Column::Status, "status"),
    (Column::Error, "error"),
];

/// The levels that publishers print, folded, for each grade from easy to diabolical.
const LEVELS: [&[&str]; 4] = [
    &["veryeasy", "easy", "simple", "beginner", "gentle", "muyfacil", "facil", "principiante"],
    &["medium", "moderate", "intermediate", "normal", "medio", "media", "intermedio"],
    &["hard", "difficult", "tough", "advanced", "challenging", "dificil", "avanzado"],
    &[
        "veryhard",
        "expert",
        "evil",
        "extreme",
        "fiendish",
        "diabolical",
        "master",
        "insane",
        "muydificil",
        "experto",
        "extremo",
        "diabolico",
    ],
];

/// The column that `name` stands for, and the rank of that name, from 0.
///
/// Case, accents, spacing and a plural make no difference: `Título`, `puzzle_id`, `Soluciones`.
pub fn column(name: &str) -> Option<(Column, u8)> {
    static RANKED: LazyLock<HashMap<Folded, (Column, u8)>> = LazyLock::new(|| {
        let mut ranked = HashMap::new();
        for (column, names) in NAMES {
            for (name, rank) in names.split(' ').zip(0..) {
                // `boxes` is the flag of ipuz, not a shape.
                let plural = if column == Column::Box { "s" } else { "es" };
                for ending in ["", "s", plural, "zes", "string"] {
                    ranked.entry(fold(&[name, ending].concat())).or_insert((column, rank));
                }
            }
        }
        ranked
    });
    RANKED.get(&fold(name)).copied()
}

/// Whether `name` is a level and nothing else, as in `{"very_hard": […]}`.
pub fn is_level(name: &str) -> bool {
    level_rank(name).is_some()
}

/// The grade that the level `name` usually stands for, from 0 for easy.
pub fn level_rank(name: &str) -> Option<usize> {
    let name = fold(name);
    LEVELS.iter().position(|levels| levels.iter().any(|level| level.as_bytes() == &name[..]))
}

/// Headings, columns and members that hold an answer. Only ASCII letters match in either case.
const ANSWER_WORDS: [&str; 10] = [
    "solution",
    "answer",
    "solved",
    "solución",
    "soluciÓn",
    "solucion",
    "respuesta",
    "resuelto",
    "lösung",
    "loesung",
];

/// Words that make a name stand for something else, as in `other_solution`.
const NO_KEY: [&str; 3] = ["unsolved", "other", "canonical"];

/// Whether a name such as `Answer Key` may stand for the answer. What it holds has to fit too,
/// since `solutions` may be a count and `solved` a flag.
pub fn is_answer_name(name: &str) -> bool {
    let has = |word: &&str| {
        name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    ["key", "sol", "result"].iter().any(|word| name.eq_ignore_ascii_case(word))
        || ANSWER_WORDS.iter().any(has) && !NO_KEY.iter().any(has)
}

/// A name in lower-case ASCII letters and digits.
pub(crate) type Folded = SmallVec<[u8; 32]>;

/// The start of `name` without case, accents, spacing or punctuation.
pub fn fold(name: &str) -> Folded {
    let plain = |found: char| match found {
        _ if found.is_ascii() => {
            found.is_ascii_alphanumeric().then_some(found.to_ascii_lowercase() as u8)
        }
        'á' | 'Á' => Some(b'a'),
        'é' | 'É' => Some(b'e'),
        'í' | 'Í' => Some(b'i'),
        'ó' | 'Ó' | 'ö' | 'Ö' | 'º' | '°' => Some(b'o'),
        'ú' | 'Ú' | 'ü' | 'Ü' => Some(b'u'),
        'ñ' | 'Ñ' => Some(b'n'),
        _ => found.is_alphanumeric().then_some(b'?'),
    };
    name.chars().take(128).filter_map(plain).take(32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_however_it_is_spelt() {
        for (expected, names) in [
            (Some(Column::Grid), &["Quizzes", "puzzle_string", "Cuadrícula", " GIVENS "][..]),
            (Some(Column::Answer), &["Respuesta", "SOLUCIÓN", "soluciones", "Lösung"]),
            (Some(Column::Id), &["Nº", "N.°", "No.", "Título", "Ti\u{301}tulo", "Puzzle ID"]),
            (Some(Column::Level), &["Dificultad", "levels"]),
            (Some(Column::Variant), &["Tipo"]),
            (None, &["boxes", "notes", "puzzle 2", "other_solution", "数独", ""]),
        ] {
            for name in names {
                assert_eq!(column(name).map(|(column, _)| column), expected, "{name}");
            }
        }
        assert!(column("id").unwrap().1 < column("date").unwrap().1);
        assert!(is_level("Muy difícil") && is_level("very_hard") && !is_level("Monday"));
    }
}
