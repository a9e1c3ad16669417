//! The words of "How to play", for the sizes and the variants that a book has.

use givens_core::grid::{Shape, spell};
use givens_core::language::Language;
use givens_core::worded;

use super::book::Book;
use super::entry::ListedPuzzle;

pub(crate) enum Block {
    Subheading(String),
    Paragraph(String),
    Item(String),
}

pub(crate) fn instructions(entries: &[ListedPuzzle], book: &Book) -> Vec<Block> {
    let language = book.language;
    let mut blocks = vec![Block::Paragraph(worded!(
        language,
        "Fill every empty cell. The digits that are printed stay as they are.",
        "Rellene todas las casillas vacías. Los números impresos no se cambian.",
    ))];
    let boxed = entries.iter().filter(|entry| has_usual_houses(entry));
    let shapes = distinct(boxed.map(|entry| {
        (entry.figure.grid.shape(), entry.figure.symbols.as_deref().or(book.symbols.as_deref()))
    }));
    for &(shape, symbols) in &shapes {
        if shapes.len() > 1 {
            blocks.push(Block::Subheading(shape_name(shape, language)));
        }
        blocks.extend(house_rules(shape, symbols, language).into_iter().map(Block::Item));
    }
    blocks.extend(variants(entries, language));
    blocks.push(Block::Subheading(worded!(language, "Getting started", "Para empezar")));
    blocks.push(Block::Paragraph(worded!(
        language,
        "Choose a digit that is printed often, and look for a row or a column in which only one \
         cell can take it. Or choose a cell, and rule out the digits that it cannot be. When you \
         are stuck, pencil in the digits that are still possible, and strike them out as you go.",
        "Elija un número que aparezca mucho y busque una fila o una columna en la que solo quepa en \
         una casilla. O elija una casilla y descarte los números que no puede llevar. Si se atasca, \
         anote a lápiz los números que aún son posibles y vaya tachándolos.",
    )));
    // A marked copy may hold a puzzle without exactly one solution, which has no answer.
    if entries.iter().all(|entry| entry.figure.solution.is_some()) {
        blocks.push(Block::Paragraph(worded!(
            language,
            "Each puzzle has exactly one solution. Under its grid is the page on which to find it.",
            "Cada sudoku tiene una sola solución. Bajo su cuadrícula se indica en qué página está.",
        )));
    }
    blocks
}

/// Each rule of a variant, with the puzzles that have it.
fn variants(entries: &[ListedPuzzle], language: Language) -> Vec<Block> {
    if entries.iter().all(|entry| entry.figure.legend.is_none()) {
        return Vec::new();
    }
    let heading = Block::Subheading(worded!(language, "Variants", "Variantes"));
    let opening = Block::Paragraph(worded!(
        language,
        "A puzzle with rules of its own states them under its grid.",
        "El sudoku que tiene reglas propias las lleva bajo su cuadrícula.",
    ));
    let rules = distinct(entries.iter().flat_map(own_rules)).into_iter().map(|rule| {
        let holders = entries.iter().filter(|entry| own_rules(entry).contains(rule));
        let numbers: Vec<usize> = holders.map(|entry| entry.number).collect();
        let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}–{last}"),
            _ => run[0].to_string(),
        });
        let runs = runs.collect::<Vec<_>>().join(", ");
        Block::Item(match numbers.len() {
            count if count == entries.len() => rule.clone(),
            1 => worded!(language, "{rule} (Puzzle {runs})", "{rule} (Sudoku {runs})"),
            _ => worded!(language, "{rule} (Puzzles {runs})", "{rule} (Sudokus {runs})"),
        })
    });
    [heading, opening].into_iter().chain(rules).collect()
}

fn has_usual_houses(entry: &ListedPuzzle) -> bool {
    entry.figure.grid.jigsaw().is_none() && !entry.figure.grid.shape().is_overlap()
}

/// The rules of a puzzle that the usual ones do not cover.
fn own_rules<'a>(entry: &ListedPuzzle<'a>) -> &'a [String] {
    let usual = usize::from(has_usual_houses(entry));
    entry.figure.legend.as_ref().map_or(&[], |legend| &legend.general[usual..])
}

/// Each item once, in the order in which they first come.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

fn shape_name(shape: Shape, language: Language) -> String {
    let side = shape.side();
    match shape.boxes() {
        Some(_) => worded!(language, "{side}×{side} grids", "Cuadrículas de {side}×{side}"),
        None => worded!(
            language,
            "{side}×{side} grids without boxes",
            "Cuadrículas de {side}×{side} sin cajas",
        ),
    }
}

fn house_rules(shape: Shape, symbols: Option<&[char]>, language: Language) -> Vec<String> {
    let side = shape.side();
    let last = spell(side, &[]);
    let digits = match (symbols, side) {
        (Some(symbols), _) => {
            // A book names the symbols of its largest grid.
            let own = symbols.iter().take(side.into()).map(char::to_string);
            let list = own.collect::<Vec<_>>().join(", ");
            worded!(language, "the symbols {list}", "los símbolos {list}")
        }
        (None, ..=9) => worded!(language, "the digits 1 to {last}", "los números del 1 al {last}"),
        (None, 10) => {
            worded!(language, "the digits 1 to 9 and the letter A", "los números del 1 al 9 y la A")
        }
        (None, _) => worded!(
            language,
            "the digits 1 to 9 and the letters A to {last}",
            "los números del 1 al 9 y las letras de la A a la {last}",
        ),
    };
    let mut rules = vec![
        worded!(
            language,
            "Each row holds {digits}, once each.",
            "Cada fila lleva {digits}, sin repetir."
        ),
        worded!(language, "So does each column.", "Cada columna, también."),
    ];
    rules.extend(shape.boxes().map(|(width, height)| {
        worded!(
            language,
            "So does each box of {width}×{height} cells, which has a heavy outline.",
            "Y también cada caja de {width}×{height} casillas, marcada con línea gruesa.",
        )
    }));
    rules
}
