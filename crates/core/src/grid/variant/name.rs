//! How a message points to one constraint.

use std::fmt::{self, Formatter};

use super::constraint::{Constraint, ConstraintKind};
use crate::grid::cell::Cell;
use crate::language::Language;
use crate::message::{Voice, Words};

/// `the cage of 12 at r1c1`, or `the windoku rule`.
#[derive(Clone, Copy, PartialEq)]
pub struct ConstraintName {
    pub(super) kind: ConstraintKind,
    pub(super) sum: Option<u16>,
    pub(super) first: Option<Cell>,
}

impl Constraint {
    #[doc(hidden)]
    pub fn name(&self) -> ConstraintName {
        ConstraintName { kind: self.kind(), sum: self.sum(), first: self.cells().first().copied() }
    }
}

impl ConstraintName {
    /// `the cage at r1c1`.
    pub fn without_sum(self) -> Self {
        Self { sum: None, ..self }
    }
}

impl Words for ConstraintName {
    fn say(&self, Voice { language, .. }: Voice, f: &mut Formatter) -> fmt::Result {
        let Self { kind, sum, first } = *self;
        match (language, first.and(spanish_noun(kind))) {
            (Language::English, Some(_)) => write!(f, "the {kind}")?,
            (Language::Spanish, Some(noun)) => f.write_str(noun)?,
            (Language::English, None) => return write!(f, "the {kind} rule"),
            (Language::Spanish, None) => return write!(f, "la regla {kind}"),
        }
        sum.iter().try_for_each(|sum| write!(f, " {} {sum}", language.pick("of", "de")))?;
        first.iter().try_for_each(|cell| write!(f, " {} {cell}", language.pick("at", "en")))
    }
}

/// The noun for a kind that has cells. English uses the name of the kind.
fn spanish_noun(kind: ConstraintKind) -> Option<&'static str> {
    use ConstraintKind::*;
    Some(match kind {
        Region => "la región",
        Odd => "la marca de impar",
        Even => "la marca de par",
        Candidates => "la lista de candidatos",
        Cage => "la jaula",
        LittleKiller => "la suma diagonal",
        Sandwich => "el sándwich",
        Quadruple => "el cuádruple",
        WhiteDot => "el punto blanco",
        BlackDot => "el punto negro",
        SumX => "la X",
        SumV => "la V",
        Greater => "el signo de mayor",
        Thermo => "el termómetro",
        Arrow => "la flecha",
        Palindrome => "el palíndromo",
        Renban => "la línea renban",
        Whisper => "la línea de susurros",
        Between => "la línea intermedia",
        X | Diagonal | Antidiagonal | Windoku | Disjoint | AntiKnight | AntiKing
        | NonConsecutive | AllBlackDots | AllXv => return None,
    })
}

impl Words for Constraint {
    fn say(&self, voice: Voice, f: &mut Formatter) -> fmt::Result {
        self.name().say(voice, f)
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.say(Voice::default(), f)
    }
}
