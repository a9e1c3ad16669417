//! The rules of a variant in words, in English or Spanish.

use givens_core::grid::{Constraint, ConstraintKind, spell};
use givens_core::language::Language;
use givens_core::title::{Form, Gloss};
use givens_core::worded;

use super::notation::Notation;

pub(super) struct Wording<'a> {
    pub(super) notation: &'a Notation<'a>,
    pub(super) language: Language,
    pub(super) symbols: &'a [char],
}

impl Wording<'_> {
    /// The sentences that hold for any puzzle of its kind: on its houses, then on each kind of drawing.
    pub(super) fn general(&self) -> Vec<String> {
        let mut kinds: Vec<_> = self.notation.drawn.iter().map(|drawn| drawn.kind()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        [self.houses()].into_iter().chain(kinds.into_iter().map(|kind| self.drawn(kind))).collect()
    }

    pub(super) fn rules(&self) -> String {
        let mut sentences = self.general();
        sentences.extend(self.notation.spelled.iter().map(|constraint| self.spelled(constraint)));
        sentences.join(" ")
    }

    fn digit(&self, digit: u8) -> char {
        spell(digit, self.symbols)
    }

    fn houses(&self) -> String {
        let (grid, language) = (self.notation.grid, self.language);
        let houses = match grid.shape().boxes() {
            _ if grid.jigsaw().is_some() => {
                language.pick("row, column and outlined region", "fila, columna y región")
            }
            _ if grid.shape().is_overlap() => language.pick(
                "row, column and box of each 9×9 grid",
                "fila, columna y caja de cada cuadrícula de 9×9",
            ),
            Some(_) => language.pick("row, column and box", "fila, columna y caja"),
            None => language.pick("row and column", "fila y columna"),
        };
        let side = grid.shape().side();
        let (first, last) = (self.digit(1), self.digit(side));
        let has_sums = grid.constraints().iter().any(|constraint| !constraint.cells().is_empty());
        let worth = match last.to_digit(10) == Some(side.into()) || !has_sums {
            true => String::new(),
            false => worded!(language, " (worth 1 to {side})", " (que valen de 1 a {side})"),
        };
        worded!(
            language,
            "Each {houses} holds {first} to {last}{worth} once.",
            "Cada {houses} contiene de {first} a {last}{worth} sin repetir."
        )
    }

    /// What the drawings of one kind mean.
    fn drawn(&self, kind: ConstraintKind) -> String {
        use ConstraintKind::*;
        let (notation, mut all) = (self.notation, self.notation.all(kind));
        let value = all.clone().map(|constraint| notation.value(constraint)).max();
        let mut kinds = notation.grid.constraints().iter().map(Constraint::kind);
        let form = match (kind, value) {
            (NonConsecutive, _) if kinds.any(|own| matches!(own, WhiteDot | BlackDot)) => {
                Form::WithDots
            }
            (Region, _) if notation.letters_regions() => Form::Lettered,
            (Region, _) if all.nth(1).is_some() => Form::Islands,
            (Cage, _) if all.all(|cage| cage.sum().is_none()) => Form::WithoutSum,
            (Arrow, Some(2..)) => Form::WithPill,
            (WhiteDot, Some(2..)) | (BlackDot, Some(3..)) | (Whisper, _) => Form::WithValue,
            _ => Form::Usual,
        };
        let symbols = [1, notation.grid.shape().side()].map(|digit| self.digit(digit)).into();
        Gloss { number: value.map(u16::from), symbols, ..Gloss::new(kind, form) }
            .word(self.language)
    }

    /// One constraint with its cells.
    fn spelled(&self, constraint: &Constraint) -> String {
        let value = self.notation.value(constraint);
        let mut gloss = Gloss {
            cells: constraint.cells().into(),
            number: constraint.sum().or(Some(value.into())),
            ..Gloss::new(constraint.kind(), Form::Spelled)
        };
        match constraint {
            Constraint::Cage { sum: None, .. } => gloss.form = Form::SpelledWithoutSum,
            Constraint::Arrow { .. } => {
                gloss.bulb = gloss.cells.drain(..usize::from(value)).collect()
            }
            Constraint::Quadruple { digits, .. } | Constraint::Candidates { digits, .. } => {
                gloss.symbols = digits.iter().map(|&digit| self.digit(digit)).collect();
            }
            _ => {}
        }
        gloss.word(self.language)
    }
}
