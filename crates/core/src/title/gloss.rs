//! The sentences of the legends that we print. One table words them and reads them back.

use crate::grid::Cell;
use crate::grid::ConstraintKind::{self, *};
use crate::language::Language;

/// Which of the sentences on one kind of constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Usual,
    /// It gives the difference or the factor.
    WithValue,
    /// The rule on neighbours, in a grid that has dots.
    WithDots,
    /// No cage has a sum.
    WithoutSum,
    /// Some arrow has a bulb of several cells.
    WithPill,
    /// Regions bear capitals.
    Lettered,
    /// Each shaded area is a region.
    Islands,
    /// One constraint that is not drawn, with its cells.
    Spelled,
    SpelledWithoutSum,
}

/// A sentence, by what it says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gloss {
    pub kind: ConstraintKind,
    pub form: Form,
    pub cells: Vec<Cell>,
    pub bulb: Vec<Cell>,
    pub number: Option<u16>,
    pub symbols: Vec<char>,
}

use Form::*;

/// In English and in Spanish. A hole is named for the field of [`Gloss`] that fills it.
#[rustfmt::skip]
const SENTENCES: &[(ConstraintKind, Form, &str, &str)] = &[
    (X, Usual, "No digit repeats on either long diagonal.",
        "No se repiten cifras en ninguna de las dos diagonales."),
    (Diagonal, Usual, "No digit repeats on the diagonal from the top left.",
        "No se repiten cifras en la diagonal que baja desde la izquierda."),
    (Antidiagonal, Usual, "No digit repeats on the diagonal from the top right.",
        "No se repiten cifras en la diagonal que baja desde la derecha."),
    (Windoku, Usual, "No digit repeats in a shaded window.",
        "No se repiten cifras en una ventana sombreada."),
    (Disjoint, Usual, "No digit takes the same place in two boxes.",
        "Ninguna cifra ocupa el mismo lugar en dos cajas."),
    (AntiKnight, Usual, "Cells a knight’s move apart differ.",
        "Las casillas a un salto de caballo son distintas."),
    (AntiKing, Usual, "Cells that touch, even at a corner, differ.",
        "Las casillas que se tocan, aun por una esquina, son distintas."),
    (NonConsecutive, Usual, "Cells that share an edge are not consecutive.",
        "Las casillas con un lado común no son consecutivas."),
    (NonConsecutive, WithDots, "Neighbours without a dot are not consecutive.",
        "Las vecinas sin punto no son consecutivas."),
    (AllBlackDots, Usual, "Of neighbours without a dot, neither is twice the other.",
        "Entre vecinas sin punto, ninguna es el doble de la otra."),
    (AllXv, Usual, "Neighbours without an X or a V add up to neither 10 nor 5.",
        "Las vecinas sin X ni V no suman 10 ni 5."),
    (Region, Usual, "No digit repeats in the shaded cells.",
        "No se repiten cifras en las casillas sombreadas."),
    (Region, Islands, "No digit repeats in a shaded area.",
        "No se repiten cifras en una zona sombreada."),
    (Region, Lettered, "Shaded cells with the same capital differ.",
        "Las casillas sombreadas con igual mayúscula son distintas."),
    (Region, Spelled, "Cells {cells} differ.", "Las casillas {cells} son distintas."),
    (Odd, Usual, "Grey circles are odd.", "Los círculos grises son impares."),
    (Odd, Spelled, "Cells {cells} are odd.", "Las casillas {cells} son impares."),
    (Even, Usual, "Grey squares are even.", "Los cuadrados grises son pares."),
    (Even, Spelled, "Cells {cells} are even.", "Las casillas {cells} son pares."),
    (Candidates, Usual, "A cell with small digits holds one of them.",
        "Una casilla con cifras pequeñas lleva una de ellas."),
    (Candidates, Spelled, "Cells {cells} each hold one of {symbols}.",
        "Las casillas {cells} solo admiten {symbols}."),
    (Cage, Usual, "The digits in a dashed cage differ, and add up to its small number.",
        "Las cifras de una jaula punteada son distintas y suman su número pequeño."),
    (Cage, WithoutSum, "No digit repeats in a dashed cage.",
        "No se repiten cifras en una jaula punteada."),
    (Cage, Spelled, "Cells {cells} make a cage: they differ, and add up to {number}.",
        "Las casillas {cells} forman una jaula: son distintas y suman {number}."),
    (Cage, SpelledWithoutSum, "Cells {cells} make a cage: they differ.",
        "Las casillas {cells} forman una jaula: son distintas."),
    (LittleKiller, Usual, "A number with an arrow is the sum of its diagonal, where digits may repeat.",
        "Un número con flecha es la suma de su diagonal, que puede repetir cifras."),
    (LittleKiller, Spelled, "Cells {cells} add up to {number}.", "Las casillas {cells} suman {number}."),
    (Sandwich, Usual,
        "A number beside a row or column is the sum of the digits between its {symbol} and its {symbol}.",
        "El número junto a una fila o columna es la suma de las cifras entre su {symbol} y su {symbol}."),
    (Sandwich, Spelled, "Cells {cells} have a sum of {number} between the lowest and the highest.",
        "Las casillas {cells} suman {number} entre la menor y la mayor."),
    (Quadruple, Usual, "The digits in a circle on a corner stand in the four cells round it.",
        "Las cifras de un círculo en un cruce van en las cuatro casillas que lo rodean."),
    (Quadruple, Spelled, "Cells {cells} include {symbols}.", "Las casillas {cells} incluyen {symbols}."),
    (WhiteDot, Usual, "A white dot joins consecutive digits.", "Un punto blanco une cifras consecutivas."),
    (WhiteDot, WithValue, "A white dot joins digits that differ by {number}.",
        "Un punto blanco une cifras que difieren en {number}."),
    (WhiteDot, Spelled, "Cells {cells} differ by {number}.", "Las casillas {cells} difieren en {number}."),
    (BlackDot, Usual, "A black dot joins a digit and its double.", "Un punto negro une una cifra y su doble."),
    (BlackDot, WithValue, "A black dot joins digits in the ratio 1:{number}.",
        "Un punto negro une cifras en razón 1:{number}."),
    (BlackDot, Spelled, "Cells {cells} are in the ratio 1:{number}, either way round.",
        "Las casillas {cells} están en razón 1:{number}, en cualquier orden."),
    (SumX, Usual, "An X joins digits that add up to 10.", "Una X une cifras que suman 10."),
    (SumX, Spelled, "Cells {cells} add up to 10, as at an X.", "Las casillas {cells} suman 10, como con una X."),
    (SumV, Usual, "A V joins digits that add up to 5.", "Una V une cifras que suman 5."),
    (SumV, Spelled, "Cells {cells} add up to 5, as at a V.", "Las casillas {cells} suman 5, como con una V."),
    (Greater, Usual, "Each sign points to the smaller digit.", "Cada signo apunta a la cifra menor."),
    (Greater, Spelled, "Cells {cells} fall in this order.", "Las casillas {cells} decrecen en este orden."),
    (Thermo, Usual, "Digits rise along a thermometer from its bulb.",
        "Las cifras crecen por cada termómetro desde el bulbo."),
    (Thermo, Spelled, "Cells {cells} rise in this order.", "Las casillas {cells} crecen en este orden."),
    (Arrow, Usual, "The digits on an arrow add up to the one in its circle.",
        "Las cifras de una flecha suman la de su círculo."),
    (Arrow, WithPill, "The digits on an arrow add up to the number in its bulb, read across or down.",
        "Las cifras de una flecha suman el número de su base, leído hacia la derecha o hacia abajo."),
    (Arrow, Spelled, "Cells {cells} add up to the number in {bulb}.",
        "Las casillas {cells} suman el número de {bulb}."),
    (Palindrome, Usual, "A plain grey line reads the same from both ends.",
        "Una línea gris lisa se lee igual desde ambos extremos."),
    (Palindrome, Spelled, "Cells {cells} read the same backwards.",
        "Las casillas {cells} se leen igual al revés."),
    (Renban, Usual, "A broad pale band holds consecutive digits, in any order.",
        "Una banda ancha y clara lleva cifras consecutivas, en cualquier orden."),
    (Renban, Spelled, "Cells {cells} are consecutive, in any order.",
        "Las casillas {cells} son consecutivas, en cualquier orden."),
    (Whisper, WithValue, "Along a dotted line, each digit differs from the next by at least {number}.",
        "En una línea de puntos, cada cifra difiere de la siguiente en {number} o más."),
    (Whisper, Spelled, "Cells {cells} each differ from the next by at least {number}.",
        "Las casillas {cells} difieren cada una de la siguiente en {number} o más."),
    (Between, Usual, "The digits on a line between two circles lie strictly between those in them.",
        "Las cifras de una línea entre dos círculos son mayores que una de las de ellos y menores que la otra."),
    (Between, Spelled, "Cells {cells} lie strictly between the first and the last.",
        "Las casillas {cells} quedan estrictamente entre la primera y la última."),
];

/// The words of a sentence of the table up to each hole, with the name of that hole.
fn parts(template: &str) -> impl Iterator<Item = (&str, &str)> {
    template.split('}').map(|part| part.split_once('{').unwrap_or((part, "")))
}

impl Gloss {
    pub fn new(kind: ConstraintKind, form: Form) -> Self {
        Self { kind, form, cells: Vec::new(), bulb: Vec::new(), number: None, symbols: Vec::new() }
    }

    /// # Panics
    /// If there is no sentence of this form on its kind.
    pub fn word(&self, language: Language) -> String {
        let row = SENTENCES.iter().find(|row| (row.0, row.1) == (self.kind, self.form));
        let &(.., english, spanish) = row.expect("each way of showing a constraint has a sentence");
        let name = |cell: &Cell| {
            format!("{}{}c{}", language.pick('r', 'f'), cell.row + 1, cell.column + 1)
        };
        let mut symbols = self.symbols.iter().map(char::to_string);
        let fill = |(words, hole): (&str, &str)| {
            let items: Vec<String> = match hole {
                "cells" => self.cells.iter().map(name).collect(),
                "bulb" => self.bulb.iter().map(name).collect(),
                "number" => self.number.iter().map(u16::to_string).collect(),
                "symbol" => symbols.next().into_iter().collect(),
                "symbols" => symbols.by_ref().collect(),
                _ => Vec::new(),
            };
            words.to_owned() + &items.join(", ")
        };
        parts(language.pick(english, spanish)).map(fill).collect()
    }

    /// What `sentence` says, if it is one of ours to the letter. It may follow a bullet, and spaces
    /// may be lost in print.
    pub fn read(sentence: &str) -> Option<Self> {
        let text: String = sentence
            .trim_start_matches(|found: char| !found.is_alphanumeric())
            .split_whitespace()
            .collect();
        SENTENCES.iter().find_map(|&(kind, form, english, spanish)| {
            [english, spanish]
                .iter()
                .find_map(|template| Self::new(kind, form).filled(template, &text))
        })
    }

    fn filled(mut self, template: &str, mut text: &str) -> Option<Self> {
        for (words, hole) in parts(template) {
            text = words.split(' ').try_fold(text, |rest, word| rest.strip_prefix(word))?;
            match hole {
                "cells" => self.cells = list(&mut text, cell)?,
                "bulb" => self.bulb = list(&mut text, cell)?,
                "number" => self.number = Some(number(&mut text)?),
                "symbol" => self.symbols.push(symbol(&mut text)?),
                "symbols" => self.symbols = list(&mut text, symbol)?,
                _ => {}
            }
        }
        text.is_empty().then_some(self)
    }
}

/// Takes one or more items, with commas between them, from the start of `text`.
fn list<T>(text: &mut &str, item: fn(&mut &str) -> Option<T>) -> Option<Vec<T>> {
    let mut items = vec![item(text)?];
    while let Some(rest) = text.strip_prefix(',') {
        *text = rest;
        items.push(item(text)?);
    }
    Some(items)
}

fn symbol(text: &mut &str) -> Option<char> {
    let first = text.chars().next()?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

fn number(text: &mut &str) -> Option<u16> {
    let (digits, rest) = text.split_at(text.find(|found: char| !found.is_ascii_digit())?);
    *text = rest;
    digits.parse().ok()
}

fn cell(text: &mut &str) -> Option<Cell> {
    let mut line = |letters: &str| {
        symbol(text).filter(|&letter| letters.contains(letter))?;
        u8::try_from(number(text)?).ok()?.checked_sub(1)
    };
    Some(Cell::new(line("rf")?, line("c")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sentence_reads_back_as_itself_and_no_longer_one_does() {
        for &(kind, form, english, _) in SENTENCES {
            let mut gloss = Gloss::new(kind, form);
            for (_, hole) in parts(english) {
                match hole {
                    "cells" => gloss.cells = vec![Cell::new(0, 11), Cell::new(10, 1)],
                    "bulb" => gloss.bulb = vec![Cell::new(2, 2)],
                    "number" => gloss.number = Some(10),
                    "symbol" | "symbols" => gloss.symbols = vec!['1', 'G'],
                    _ => {}
                }
            }
            for sentence in [Language::English, Language::Spanish].map(|own| gloss.word(own)) {
                assert_eq!(Gloss::read(&sentence).as_ref(), Some(&gloss), "{sentence}");
                assert_eq!(Gloss::read(&sentence.replace('.', " or not.")), None, "{sentence}");
            }
        }
    }
}
