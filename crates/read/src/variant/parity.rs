//! A grid that has a letter in each cell whose digit must be odd or even: `8 O O E . . 6 O E`.

use givens_core::grid::{Constraint, Shape};

use crate::alphabet::Mark;

/// The letters for odd and even, in English and in Spanish.
const LETTERS: [[char; 2]; 2] = [['O', 'E'], ['I', 'P']];

/// Fewer letters for even may be slips of the keyboard. An `O` alone may be a zero.
const LEAST_EVEN: usize = 3;

/// Whether `marks` may be a row of such a grid.
pub(crate) fn is_row(marks: &[Mark]) -> bool {
    let fits = |letters: [char; 2]| {
        marks
            .iter()
            .all(|mark| mark.value() <= 9 || letter(mark).is_some_and(|own| letters.contains(&own)))
    };
    matches!(marks.len(), 4 | 6 | 8 | 9) && LETTERS.into_iter().any(fits)
}

fn letter(mark: &Mark) -> Option<char> {
    match mark {
        Mark::Symbol(symbol) if symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X') => {
            Some(symbol.to_ascii_uppercase())
        }
        _ => None,
    }
}

/// Blanks the letters of such a grid, and gives their rules.
pub(crate) fn take(marks: &mut [Mark], shape: Shape) -> Vec<Constraint> {
    let fits = |letters: &[char; 2]| {
        let mut found = marks.iter().filter_map(letter);
        found.clone().filter(|&found| found == letters[1]).count() >= LEAST_EVEN
            && found.all(|found| letters.contains(&found))
    };
    let Some(letters) = LETTERS.into_iter().filter(|_| shape.side() <= 9).find(fits) else {
        return Vec::new();
    };
    let [odd, even] = letters.map(|wanted| {
        let own =
            shape.cells().zip(marks.iter_mut()).filter(|(_, mark)| letter(mark) == Some(wanted));
        let cells = own.map(|(cell, mark)| {
            *mark = Mark::BLANK;
            cell
        });
        cells.collect::<Vec<_>>()
    });
    let odd = (!odd.is_empty()).then_some(Constraint::Odd { cells: odd });
    odd.into_iter().chain([Constraint::Even { cells: even }]).collect()
}
