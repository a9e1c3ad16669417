//! The rules of a variant in words, in English or Spanish.

use givens_core::grid::{Cell, Constraint, ConstraintKind, spell};
use givens_core::language::Language;
use givens_core::worded;

use super::notation::{Notation, pieces};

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
        let (notation, language) = (self.notation, self.language);
        let has_dots =
            notation.grid.constraints().iter().any(|c| matches!(c.kind(), WhiteDot | BlackDot));
        let (english, spanish) = match kind {
            X => (
                "No digit repeats on either long diagonal.",
                "No se repiten cifras en ninguna de las dos diagonales.",
            ),
            Diagonal => (
                "No digit repeats on the diagonal from the top left.",
                "No se repiten cifras en la diagonal que baja desde la izquierda.",
            ),
            Antidiagonal => (
                "No digit repeats on the diagonal from the top right.",
                "No se repiten cifras en la diagonal que baja desde la derecha.",
            ),
            Windoku => (
                "No digit repeats in a shaded window.",
                "No se repiten cifras en una ventana sombreada.",
            ),
            Disjoint => (
                "No digit takes the same place in two boxes.",
                "Ninguna cifra ocupa el mismo lugar en dos cajas.",
            ),
            AntiKnight => (
                "Cells a knight’s move apart differ.",
                "Las casillas a un salto de caballo son distintas.",
            ),
            AntiKing => (
                "Cells that touch, even at a corner, differ.",
                "Las casillas que se tocan, aun por una esquina, son distintas.",
            ),
            NonConsecutive if has_dots => (
                "Neighbours without a dot are not consecutive.",
                "Las vecinas sin punto no son consecutivas.",
            ),
            NonConsecutive => (
                "Cells that share an edge are not consecutive.",
                "Las casillas con un lado común no son consecutivas.",
            ),
            AllBlackDots => (
                "Of neighbours without a dot, neither is twice the other.",
                "Entre vecinas sin punto, ninguna es el doble de la otra.",
            ),
            AllXv => (
                "Neighbours without an X or a V add up to neither 10 nor 5.",
                "Las vecinas sin X ni V no suman 10 ni 5.",
            ),
            Region if notation.letters_regions() => (
                "Shaded cells with the same capital differ.",
                "Las casillas sombreadas con igual mayúscula son distintas.",
            ),
            Region if notation.all(Region).count() == 1 => (
                "No digit repeats in the shaded cells.",
                "No se repiten cifras en las casillas sombreadas.",
            ),
            Region => (
                "No digit repeats in a shaded area.",
                "No se repiten cifras en una zona sombreada.",
            ),
            Odd => ("Grey circles are odd.", "Los círculos grises son impares."),
            Even => ("Grey squares are even.", "Los cuadrados grises son pares."),
            Candidates => (
                "A cell with small digits holds one of them.",
                "Una casilla con cifras pequeñas lleva una de ellas.",
            ),
            Cage => return self.cages(),
            LittleKiller => (
                "A number with an arrow is the sum of its diagonal, where digits may repeat.",
                "Un número con flecha es la suma de su diagonal, que puede repetir cifras.",
            ),
            Sandwich => {
                let (low, high) = (self.digit(1), self.digit(notation.grid.shape().side()));
                return worded!(
                    language,
                    "A number beside a row or column is the sum of the digits between its {low} and its {high}.",
                    "El número junto a una fila o columna es la suma de las cifras entre su {low} y su {high}."
                );
            }
            Quadruple => (
                "The digits in a circle on a corner stand in the four cells round it.",
                "Las cifras de un círculo en un cruce van en las cuatro casillas que lo rodean.",
            ),
            WhiteDot | BlackDot | Whisper => return self.valued(kind),
            SumX => ("An X joins digits that add up to 10.", "Una X une cifras que suman 10."),
            SumV => ("A V joins digits that add up to 5.", "Una V une cifras que suman 5."),
            Greater => {
                ("Each sign points to the smaller digit.", "Cada signo apunta a la cifra menor.")
            }
            Thermo => (
                "Digits rise along a thermometer from its bulb.",
                "Las cifras crecen por cada termómetro desde el bulbo.",
            ),
            Arrow if notation.shared_value(Arrow) == Some(1) => (
                "The digits on an arrow add up to the one in its circle.",
                "Las cifras de una flecha suman la de su círculo.",
            ),
            Arrow => (
                "The digits on an arrow add up to the number in its bulb, read across or down.",
                "Las cifras de una flecha suman el número de su base, leído hacia la derecha o hacia abajo.",
            ),
            Palindrome => (
                "A plain grey line reads the same from both ends.",
                "Una línea gris lisa se lee igual desde ambos extremos.",
            ),
            Renban => (
                "A broad pale band holds consecutive digits, in any order.",
                "Una banda ancha y clara lleva cifras consecutivas, en cualquier orden.",
            ),
            Between => (
                "The digits on a line between two circles lie strictly between those in them.",
                "Las cifras de una línea entre dos círculos son mayores que una de las de ellos y menores que la otra.",
            ),
        };
        language.pick(english, spanish).to_owned()
    }

    fn cages(&self) -> String {
        let (mut cages, language) = (self.notation.all(ConstraintKind::Cage), self.language);
        let rule = match cages.clone().filter(|cage| cage.sum().is_some()).count() {
            0 => language.pick(
                "No digit repeats in a dashed cage.",
                "No se repiten cifras en una jaula punteada.",
            ),
            _ => language.pick(
                "The digits in a dashed cage differ, and add up to its small number.",
                "Las cifras de una jaula punteada son distintas y suman su número pequeño.",
            ),
        };
        let parts = language.pick(
            " Pieces with the same letter are one cage.",
            " Los trozos con igual letra son una sola jaula.",
        );
        [rule, if cages.any(|cage| pieces(cage.cells()).len() > 1) { parts } else { "" }].concat()
    }

    /// The meaning of dots and whispers, which depends on their values.
    fn valued(&self, kind: ConstraintKind) -> String {
        use ConstraintKind::*;
        let language = self.language;
        match (kind, self.notation.shared_value(kind)) {
            (WhiteDot, Some(1)) => worded!(
                language,
                "A white dot joins consecutive digits.",
                "Un punto blanco une cifras consecutivas."
            ),
            (WhiteDot, Some(value)) => worded!(
                language,
                "A white dot joins digits that differ by {value}.",
                "Un punto blanco une cifras que difieren en {value}."
            ),
            (WhiteDot, None) => worded!(
                language,
                "A white dot joins digits that differ by its number, or else by 1.",
                "Un punto blanco une cifras que difieren en su número o, si no lo tiene, en 1."
            ),
            (BlackDot, Some(2)) => worded!(
                language,
                "A black dot joins a digit and its double.",
                "Un punto negro une una cifra y su doble."
            ),
            (BlackDot, Some(value)) => worded!(
                language,
                "A black dot joins digits in the ratio 1:{value}.",
                "Un punto negro une cifras en razón 1:{value}."
            ),
            (BlackDot, None) => worded!(
                language,
                "At a black dot one digit is the other times its number, or else times 2.",
                "En un punto negro una cifra es la otra por su número o, si no lo tiene, por 2."
            ),
            (_, Some(value)) => worded!(
                language,
                "Along a dotted line, each digit differs from the next by at least {value}.",
                "En una línea de puntos, cada cifra difiere de la siguiente en {value} o más."
            ),
            (_, None) => worded!(
                language,
                "Along a dotted line, each digit differs from the next by at least its number.",
                "En una línea de puntos, cada cifra difiere de la siguiente al menos en su número."
            ),
        }
    }

    /// One constraint with its cells.
    fn spelled(&self, constraint: &Constraint) -> String {
        use Constraint::*;
        let language = self.language;
        let name = |cell: &Cell| {
            let (row, column) = (cell.row + 1, cell.column + 1);
            worded!(language, "r{row}c{column}", "f{row}c{column}")
        };
        let list = |cells: &[Cell]| cells.iter().map(name).collect::<Vec<_>>().join(", ");
        let value = self.notation.value(constraint);
        let rule = match constraint {
            LittleKiller { sum, .. } => worded!(language, "add up to {sum}", "suman {sum}"),
            SumX { .. } => worded!(language, "add up to 10", "suman 10"),
            SumV { .. } => worded!(language, "add up to 5", "suman 5"),
            Sandwich { sum, .. } => worded!(
                language,
                "have a sum of {sum} between the lowest and the highest",
                "suman {sum} entre la menor y la mayor"
            ),
            Quadruple { digits, .. } => {
                let digits: Vec<String> = digits.iter().map(|&d| self.digit(d).into()).collect();
                let digits = digits.join(", ");
                worded!(language, "include {digits}", "incluyen {digits}")
            }
            WhiteDot { .. } => worded!(language, "differ by {value}", "difieren en {value}"),
            BlackDot { .. } => worded!(
                language,
                "are in the ratio 1:{value}, either way round",
                "están en razón 1:{value}, en cualquier orden"
            ),
            Greater { .. } => worded!(language, "fall in this order", "decrecen en este orden"),
            Thermo { .. } => worded!(language, "rise in this order", "crecen en este orden"),
            Palindrome { .. } => {
                worded!(language, "read the same backwards", "se leen igual al revés")
            }
            Renban { .. } => worded!(
                language,
                "are consecutive, in any order",
                "son consecutivas, en cualquier orden"
            ),
            Whisper { .. } => worded!(
                language,
                "each differ from the next by at least {value}",
                "difieren cada una de la siguiente en {value} o más"
            ),
            Between { .. } => worded!(
                language,
                "lie strictly between the first and the last",
                "quedan estrictamente entre la primera y la última"
            ),
            Arrow { cells, .. } => {
                let (bulb, shaft) = cells.split_at(value.into());
                let (bulb, shaft) = (list(bulb), list(shaft));
                return worded!(
                    language,
                    "Cells {shaft} add up to the number in {bulb}.",
                    "Las casillas {shaft} suman el número de {bulb}."
                );
            }
            _ => unreachable!("{constraint} can always be drawn"),
        };
        let cells = list(constraint.cells());
        worded!(language, "Cells {cells} {rule}.", "Las casillas {cells} {rule}.")
    }
}
