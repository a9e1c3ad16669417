//! Chains, spelled out link by link.

use super::Narrator;
use crate::logic::deduction::{Cause, Claim, Inference, Proof, ProofForm};

impl Narrator<'_> {
    pub(super) fn proof(&self, proof: &Proof) -> String {
        let chains = Vec::from_iter(proof.chains.iter().map(|chain| self.chain(chain))).join(" ");
        let Some((first, last)) = proof.chains.iter().find_map(|c| c.first().zip(c.last())) else {
            return chains;
        };
        let (cell, digit) = (first.claim.cell, first.claim.digit);
        match proof.form {
            ProofForm::Cycle => say!(
                self,
                "{chains} The chain closes and also runs backwards, with each claim reversed. \
                 One of the two directions is right, and both rule out the same candidates.",
                "{chains} La cadena se cierra y vale también al revés, con cada afirmación \
                 invertida. Uno de los dos sentidos es cierto, y ambos descartan los mismos \
                 candidatos.",
            ),
            ProofForm::Contradiction => {
                let (cell, digit) = (self.cell(last.claim.cell), self.name(last.claim.digit));
                say!(
                    self,
                    "{chains} But {cell} cannot both be {digit} and not be {digit}.",
                    "{chains} Pero {cell} no puede ser {digit} y no serlo a la vez.",
                )
            }
            ProofForm::EitherWay => {
                say!(self, "{chains} Both cases end alike.", "{chains} Ambos casos acaban igual.",)
            }
            ProofForm::Cell => {
                let (digits, cell) = (self.any_digit(self.marks[cell]), self.cell(cell));
                say!(
                    self,
                    "{cell} is {digits}. {chains} Every case ends alike.",
                    "{cell} es {digits}. {chains} Todos los casos acaban igual.",
                )
            }
            ProofForm::House(house) => {
                let cells = self.any_cell(&self.places(house, digit));
                let (house, digit) = (self.house(house), self.name(digit));
                say!(
                    self,
                    "In {house}, the {digit} is in {cells}. {chains} Every case ends alike.",
                    "En {house}, el {digit} está en {cells}. {chains} \
                     Todos los casos acaban igual.",
                )
            }
        }
    }

    fn chain(&self, chain: &[Inference]) -> String {
        let links = Vec::from_iter((0..chain.len()).map(|index| self.link(chain, index)));
        // The page shows a chain as a list. It gets each on a line of its own, with a tab before each link.
        if self.is_for_page { format!("\n\t{}\n", links.join("\t")) } else { links.join(" ") }
    }

    /// One sentence. It names its premises, unless the only one is the sentence before.
    fn link(&self, chain: &[Inference], index: usize) -> String {
        let Inference { claim, cause, premises } = &chain[index];
        let (one, holds, claim) = (self.one(claim.digit), claim.holds, self.claim(*claim));
        let claim = match *cause {
            Cause::Assumed => return say!(self, "Suppose {claim}.", "Supongamos que {claim}."),
            Cause::Cell if holds => {
                say!(self, "{claim} (its last candidate)", "{claim} (su último candidato)")
            }
            Cause::Cell => claim,
            Cause::House(house) => {
                let house = self.house(house);
                match holds {
                    true => say!(
                        self,
                        "{claim} (the last place for {one} in {house})",
                        "{claim} (el último sitio para {one} en {house})",
                    ),
                    false => {
                        say!(self, "{claim} ({house} has one)", "{claim} ({house} ya lo tiene)")
                    }
                }
            }
            Cause::Peers => {
                say!(self, "{claim} (the two must differ)", "{claim} (las dos deben ser distintas)")
            }
            Cause::Lock(lock) => format!("{claim} ({})", self.lock(lock)),
        };
        if premises[..] == [index - 1] {
            return say!(self, "Then {claim}.", "Entonces {claim}.");
        }
        let premises =
            self.all_of(premises.iter().map(|&premise| self.claim(chain[premise].claim)));
        say!(self, "Since {premises}, {claim}.", "Como {premises}, {claim}.")
    }

    fn claim(&self, claim: Claim) -> String {
        let (cell, digit) = (self.cell(claim.cell), self.name(claim.digit));
        match claim.holds {
            true => say!(self, "{cell} is {digit}", "{cell} es {digit}"),
            false => say!(self, "{cell} is not {digit}", "{cell} no es {digit}"),
        }
    }
}
