//! Steps in words. Each sentence stands beside its translation, so that they change together.

/// Formats the English or the Spanish sentence.
macro_rules! say {
    ($speaker:expr, $english:literal, $spanish:literal $(,)?) => {
        givens_core::worded!($speaker.language, $english, $spanish)
    };
}

mod chains;
mod patterns;
mod sums;

use givens_core::grid::{Cell, Grid, House, OfGrid, bits, spell};
use givens_core::language::Language;
use givens_core::message::{Voice, Words};

use super::deduction::Effect;
use super::sets::{Mask, has_several};

/// The language of the sentences, and the symbols in which they write digits.
#[derive(Clone, Copy, Default)]
pub struct SentenceStyle<'a> {
    pub language: Language,
    /// The symbols of the digits, or none for the usual ones.
    pub alphabet: &'a [char],
    /// Whether they go to the editor's page.
    pub is_for_page: bool,
}

impl<'a> SentenceStyle<'a> {
    pub fn new(Voice { language, is_for_page, .. }: Voice, alphabet: &'a [char]) -> Self {
        Self { language, alphabet, is_for_page }
    }

    pub fn voice(self) -> Voice {
        Voice { is_for_page: self.is_for_page, ..self.language.into() }
    }
}

/// Puts steps into words, given the candidates that the cells have before the step.
pub(super) struct Narrator<'a> {
    language: Language,
    alphabet: &'a [char],
    is_for_page: bool,
    rules: &'a Grid,
    /// Where the grid starts, in an overlap.
    corner: Option<Cell>,
    marks: &'a [Mask],
}

impl<'a> Narrator<'a> {
    pub(super) fn new(
        SentenceStyle { language, alphabet, is_for_page }: SentenceStyle<'a>,
        rules: &'a Grid,
        corner: Option<Cell>,
        marks: &'a [Mask],
    ) -> Self {
        Self { language, alphabet, is_for_page, rules, corner, marks }
    }

    /// A digit as the grid shows it.
    fn name(&self, digit: u8) -> char {
        spell(digit + 1, self.alphabet)
    }

    fn cell(&self, cell: usize) -> Cell {
        self.in_puzzle(self.rules.shape().cell(cell))
    }

    fn in_puzzle(&self, cell: Cell) -> Cell {
        self.corner.map_or(cell, |corner| cell.in_grid_at(corner))
    }

    fn of_grid(&self) -> String {
        OfGrid(self.corner).in_words(self.language)
    }

    fn house(&self, house: House) -> String {
        match house {
            House::Extra(_) => self.variant_house(house),
            House::Box(_) if self.rules.regions().is_some() => self.variant_house(house),
            _ => house.in_words(self.language) + &self.of_grid(),
        }
    }

    /// A house that no number would identify in print: `the window at r2c2`.
    fn variant_house(&self, house: House) -> String {
        let (cells, side) = (self.rules.cells_of(house), self.rules.shape().side());
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let is_diagonal = cells.iter().all(|cell| cell.row == cell.column)
            || cells.iter().all(|cell| cell.row + cell.column + 1 == side);
        let width = side.isqrt();
        let square =
            (0..side).map(move |n| Cell::new(first.row + n / width, first.column + n % width));
        let (first, last) = (self.in_puzzle(first), self.in_puzzle(last));
        match house {
            House::Box(_) => say!(self, "the region at {first}", "la región de {first}"),
            _ if is_diagonal => {
                say!(self, "the diagonal {first}-{last}", "la diagonal {first}-{last}")
            }
            _ if square.eq(cells) => say!(self, "the window at {first}", "la ventana de {first}"),
            _ => say!(self, "the group {first}-{last}", "el grupo {first}-{last}"),
        }
    }

    /// `rows 2 and 7`.
    fn lines(&self, are_rows: bool, numbers: Mask) -> String {
        let numbers = self.all_of(bits(numbers).map(|number| number + 1)) + &self.of_grid();
        if are_rows {
            say!(self, "rows {numbers}", "las filas {numbers}")
        } else {
            say!(self, "columns {numbers}", "las columnas {numbers}")
        }
    }

    /// `a 7`, `an 8`.
    fn one(&self, digit: u8) -> String {
        let digit = self.name(digit);
        let article = if "8AEFHILMNO".contains(digit) { "an" } else { "a" };
        say!(self, "{article} {digit}", "un {digit}")
    }

    /// `1, 2 and 3`.
    fn all_of(&self, items: impl IntoIterator<Item = impl ToString>) -> String {
        self.list(items, |last| match self.language {
            Language::English => "and",
            Language::Spanish if last.starts_with('I') => "e",
            Language::Spanish => "y",
        })
    }

    /// `1, 2 or 3`.
    fn any_of(&self, items: impl IntoIterator<Item = impl ToString>) -> String {
        self.list(items, |last| match self.language {
            Language::English => "or",
            Language::Spanish if last.starts_with(['8', 'O']) => "u",
            Language::Spanish => "o",
        })
    }

    fn list(
        &self,
        items: impl IntoIterator<Item = impl ToString>,
        conjunction: impl Fn(&str) -> &'static str,
    ) -> String {
        let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() {
            return last;
        }
        format!("{} {} {last}", items.join(", "), conjunction(&last))
    }

    fn all_digits(&self, digits: Mask) -> String {
        self.all_of(bits(digits).map(|digit| self.name(digit)))
    }

    fn any_digit(&self, digits: Mask) -> String {
        self.any_of(bits(digits).map(|digit| self.name(digit)))
    }

    fn all_cells(&self, cells: &[usize]) -> String {
        self.all_of(cells.iter().map(|&cell| self.cell(cell)))
    }

    fn any_cell(&self, cells: &[usize]) -> String {
        self.any_of(cells.iter().map(|&cell| self.cell(cell)))
    }

    /// `r1c1 (2 or 5) and r1c4 (2 or 7)`.
    fn cells_with_candidates(&self, cells: &[usize]) -> String {
        let marked = |&cell: &usize| (self.cell(cell), self.any_digit(self.marks[cell]));
        self.all_of(cells.iter().map(marked).map(|(cell, digits)| format!("{cell} ({digits})")))
    }

    /// The cells at some positions of a house.
    fn cells_at(&self, house: House, positions: Mask) -> Vec<usize> {
        let cells = self.rules.cells_of(house).into_iter().enumerate();
        let chosen = cells.filter(|(position, _)| positions >> position & 1 != 0);
        chosen.map(|(_, cell)| self.rules.shape().index(cell)).collect()
    }

    /// The cells of a house that may hold `digit`.
    fn places(&self, house: House, digit: u8) -> Vec<usize> {
        let cells =
            self.rules.cells_of(house).into_iter().map(|cell| self.rules.shape().index(cell));
        cells.filter(|&cell| self.marks[cell] >> digit & 1 != 0).collect()
    }

    /// `r4c6 is 7`, or `r1c1 and r1c2 cannot be 5, and r3c3 cannot be 2 or 5`.
    fn outcome(&self, effect: &Effect) -> String {
        let removals = match effect {
            &Effect::Place { cell, digit } => {
                let (cell, digit) = (self.cell(cell), self.name(digit));
                return say!(self, "{cell} is {digit}", "{cell} es {digit}");
            }
            Effect::Remove(removals) => removals,
        };
        let mut groups: Vec<(Mask, Vec<usize>)> = Vec::new();
        for &(cell, digits) in removals {
            match groups.iter_mut().find(|(lost, _)| *lost == digits) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((digits, vec![cell])),
            }
        }
        let clauses: Vec<_> =
            groups.iter().map(|(lost, cells)| self.denial(cells, *lost)).collect();
        clauses.join("; ")
    }

    fn denial(&self, cells: &[usize], digits: Mask) -> String {
        let can = if cells.len() > 1 { "pueden" } else { "puede" };
        let digits = match self.language {
            Language::Spanish if has_several(digits) => {
                self.list(bits(digits).map(|digit| self.name(digit)), |_| "ni")
            }
            _ => self.any_digit(digits),
        };
        let cells = self.all_cells(cells);
        say!(self, "{cells} cannot be {digits}", "{cells} no {can} ser {digits}")
    }
}

fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
