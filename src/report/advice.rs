//! What the report tells the editor to do.

use givens_core::error::ErrorCode;
use givens_core::grid::spell;
use givens_core::language::Language;
use givens_core::message::Words;
use givens_core::worded;
use givens_engine::check::{Rule, Violation};
use givens_engine::compose::{Edit, SumEdit};
use givens_engine::logic::SentenceStyle;

use super::fault::Fault;

pub(super) fn error_name(code: ErrorCode, language: Language) -> &'static str {
    match code {
        ErrorCode::Missing => language.pick("Missing puzzle", "Falta un sudoku"),
        _ => language.pick("Could not be checked", "No se ha podido comprobar"),
    }
}

/// A message as a sentence. A cell's name keeps its small `r`.
pub(super) fn sentence(message: &str) -> String {
    let mut rest = message.chars();
    let first = rest.next().unwrap_or_default();
    let is_cell = rest.as_str().starts_with(|found: char| found.is_ascii_digit());
    let first = if is_cell { first.to_string() } else { first.to_uppercase().to_string() };
    format!("{first}{}.", rest.as_str())
}

/// The things to do about a fault, each a sentence.
pub(super) fn remedies(fault: &Fault, style: SentenceStyle) -> Vec<String> {
    let language = style.language;
    let mut remedies: Vec<String> = match &fault.proposal {
        Some(proposal) => {
            let sums = proposal.sums.iter().filter_map(|SumEdit { cells, from, to, .. }| {
                let cell = cells.first()?;
                Some(worded!(
                    language,
                    "Change the sum of the cage at {cell} from {from} to {to}.",
                    "Cambie la suma de la jaula de {cell} de {from} a {to}."
                ))
            });
            proposal.edits.iter().map(|edit| edit_in_words(edit, style)).chain(sums).collect()
        }
        None if fault.names_its_mark() => {
            vec![worded!(language, "Correct that mark.", "Corrija esa marca.")]
        }
        None if fault.needs_edits() && fault.was_searched => {
            vec![worded!(
                language,
                "No short repair was found. Replace the puzzle.",
                "No se ha encontrado una corrección breve. Cambie el sudoku."
            )]
        }
        None => Vec::new(),
    };
    remedies.extend(fault.proposal.iter().filter(|proposal| proposal.is_guess).map(|_| {
        worded!(
            language,
            "This is a guess: other repairs are as short, so ask the author.",
            "Es una conjetura: hay otras correcciones igual de cortas, así que consulte al autor."
        )
    }));
    remedies
        .extend(fault.violations.iter().filter_map(|violation| remedy(violation, fault, language)));
    remedies.extend(fault.error.iter().filter_map(|error| match error.error.code {
        ErrorCode::Unreadable => Some(worded!(
            language,
            "Correct the file at this place, and check it again.",
            "Corrija el archivo en este lugar y vuelva a comprobarlo."
        )),
        ErrorCode::Missing => Some(worded!(language, "Put the puzzle back.", "Reponga el sudoku.")),
        _ => None,
    }));
    remedies
}

/// The remedy for a violation that edits to the clues do not mend.
fn remedy(violation: &Violation, fault: &Fault, language: Language) -> Option<String> {
    if let Some(of_book) = &violation.in_book {
        return Some(sentence(&of_book.remedy.in_words(language)));
    }
    let (english, spanish) = match violation.rule {
        Rule::Repeat | Rule::NearCopy => {
            ("Replace the puzzle with a new one.", "Cambie el sudoku por uno nuevo.")
        }
        Rule::Answer if violation.other.is_some() => (
            "Print each answer under its own puzzle's number.",
            "Imprima cada solución con el número de su sudoku.",
        ),
        Rule::Answer if violation.is_in_answer => {
            ("Print the right answer.", "Imprima la solución correcta.")
        }
        Rule::MissingAnswer => ("Add its answer.", "Añada su solución."),
        Rule::SpareAnswer => (
            "Remove this answer, or put its puzzle back.",
            "Quite esta solución o reponga su sudoku.",
        ),
        Rule::OffPage => {
            ("Move the grid inside the page.", "Coloque la cuadrícula dentro de la página.")
        }
        Rule::Differs => (
            "Restore it as approved, or have the change approved.",
            "Restaure lo aprobado o haga aprobar el cambio.",
        ),
        Rule::Label => {
            let level = fault.level.as_ref()?;
            return Some(worded!(
                language,
                "Print the level as “{level}”.",
                "Imprima el nivel como «{level}»."
            ));
        }
        _ => return None,
    };
    Some(language.pick(english, spanish).to_owned())
}

fn edit_in_words(
    &Edit { cell, from, to, .. }: &Edit,
    SentenceStyle { language, alphabet, .. }: SentenceStyle,
) -> String {
    match (from, to, spell(from, alphabet), spell(to, alphabet)) {
        (0, _, _, to) => {
            worded!(language, "Add the clue {to} in {cell}.", "Añada la pista {to} en {cell}.")
        }
        (_, 0, from, _) => worded!(
            language,
            "Remove the clue {from} from {cell}.",
            "Quite la pista {from} de {cell}."
        ),
        (_, _, from, to) => worded!(
            language,
            "Change {cell} from {from} to {to}.",
            "Cambie {cell} de {from} a {to}."
        ),
    }
}
