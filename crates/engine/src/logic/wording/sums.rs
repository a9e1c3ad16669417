//! The sentences of a killer's techniques.

use givens_core::grid::{Equation, bits};

use super::Narrator;
use crate::logic::deduction::{Objection, SumGrounds, SumReason, SumSource};
use crate::logic::sets::Mask;
use crate::sort::sort_by_rank;

/// More combinations than any 9x9 cage has are counted, not listed.
const MAX_LISTED: usize = 12;

impl Narrator<'_> {
    pub(super) fn sum(&self, SumReason { source, equation, grounds }: &SumReason) -> String {
        let Equation { added, subtracted, total } = *equation;
        let name = |cell| self.cell(cell).to_string();
        let mut terms = Vec::from_iter(added.iter().map(name)).join(" + ");
        terms.extend(subtracted.iter().map(|cell| format!(" - {}", name(cell))));
        let opening = match source {
            &SumSource::Cage { first, total: whole } => {
                let first = self.cell(first);
                say!(
                    self,
                    "In the cage of {whole} at {first}, {terms} = {total}.",
                    "En la jaula de {whole} en {first}, {terms} = {total}.",
                )
            }
            SumSource::Houses(houses) => {
                let side = usize::from(self.rules.shape().side());
                let whole = houses.len() * side * (side + 1) / 2;
                let houses = self.all_of(houses.iter().map(|&house| self.house(house)));
                say!(
                    self,
                    "The digits of {houses} add up to {whole}. Taking away the cages and the \
                     digits that are known leaves {terms} = {total}.",
                    "Los números de {houses} suman {whole}. Al restar las jaulas y los números ya \
                     conocidos queda {terms} = {total}.",
                )
            }
        };
        let rest = match grounds {
            SumGrounds::LastCell => return opening,
            SumGrounds::Loose => say!(
                self,
                "List the ways to make that from their candidates. Some digits appear in none.",
                "Enumera las formas de lograrlo con sus candidatos. Hay números que no aparecen \
                 en ninguna.",
            ),
            SumGrounds::Arithmetic(sets) => {
                let sets = self.combinations(sets);
                say!(
                    self,
                    "With no digit twice in the cage, that is {sets}.",
                    "Sin repetir número en la jaula, eso es {sets}.",
                )
            }
            SumGrounds::Candidates(sets) => self.fitting(sets),
            SumGrounds::Pointing(sets, digits) => self.fitting(sets) + &self.certain(*digits),
            SumGrounds::Overlap { ruled_out, left, digits } => {
                let all = Vec::from_iter(ruled_out.iter().map(|set| set.0).chain(left.clone()));
                let objections = ruled_out.iter().map(|(set, why)| self.objection(*set, why));
                self.fitting(&all) + &String::from_iter(objections) + &self.certain(*digits)
            }
        };
        format!("{opening} {rest}")
    }

    /// A sentence, after a space, on the digits that the cells are sure to hold, if there are any.
    fn certain(&self, digits: Mask) -> String {
        if digits == 0 {
            return String::new();
        }
        let digits = self.all_digits(digits);
        say!(
            self,
            " In any case these cells hold {digits}.",
            " En todo caso, estas casillas llevan {digits}.",
        )
    }

    fn objection(&self, set: Mask, why: &Objection) -> String {
        let set = self.combinations(&[set]);
        match why {
            &Objection::Lacks { house, digit } => {
                let (house, digit) = (self.house(house), self.name(digit));
                say!(
                    self,
                    " {set} lacks the {digit}, which {house} can only have here.",
                    " A {set} le falta el {digit}, que {house} solo puede tener aquí.",
                )
            }
            Objection::Starves(cells) => {
                let cells = self.all_cells(cells);
                say!(
                    self,
                    " {set} would leave no way to fill {cells}.",
                    " {set} impediría rellenar {cells}.",
                )
            }
        }
    }

    fn fitting(&self, sets: &[Mask]) -> String {
        let sets = self.combinations(sets);
        say!(
            self,
            "Their candidates can only make that as {sets}.",
            "Con sus candidatos, eso solo puede ser {sets}.",
        )
    }

    /// `6+9 or 7+8`.
    fn combinations(&self, sets: &[Mask]) -> String {
        let count = sets.len();
        if count > MAX_LISTED {
            return say!(self, "one of {count} combinations", "una de {count} combinaciones");
        }
        let mut sets = sets.to_vec();
        // Those with the lowest digits first.
        sort_by_rank(&mut sets, |set| !set.reverse_bits() as usize);
        let terms = |&set: &Mask| Vec::from_iter(bits(set).map(|d| self.name(d).to_string()));
        self.any_of(sets.iter().map(|set| terms(set).join("+")))
    }
}
