//! Messages on the catalogue, the original and the book as a whole.

use givens_core::message::{Message, Place, Setting};
use givens_core::messages;
use givens_engine::check::Part;
use givens_engine::logic::Rating;

messages! {
    /// What is wrong with a catalogue or an original, or worth noting of a manuscript beside them.
    pub(crate) enum PartFault {
        NoAnswers =>
            "the original has answers and the book has none, so only the puzzles were compared",
            "el original tiene soluciones y el libro no, así que solo se han comparado los \
             sudokus";
        In { part: Part, cause: Message } =>
            "the {part}: {cause}",
            "el {part}: {cause}";
        Unread { part: Part, count: usize, first: Message } =>
            "the {part} cannot be read whole (unreadable entries: {count}): {first}",
            "el {part} no se puede leer entero (entradas ilegibles: {count}): {first}";
        UnknownLevels { names: String } with (levels_setting = Setting("levels", "")) =>
            "these printed levels are not known, and were not checked: {names}; {levels_setting} \
             gives each its lowest rating",
            "estos niveles impresos no se conocen, y no se han comprobado: {names}; \
             {levels_setting} da a cada uno su puntuación mínima";
    }
}

messages! {
    pub(super) enum NumberSlip {
        Misprinted { number: u64, due: u64 } =>
            "it bears the number {number}, where {due} is due",
            "lleva el número {number}, donde corresponde el {due}";
        Repeated { number: u64 } =>
            "it bears the number {number}, as the puzzle before it does",
            "lleva el número {number}, igual que el sudoku anterior";
        OutOfOrder { number: u64, due: u64 } =>
            "number {number} is out of order: {due} is due here",
            "el número {number} está fuera de orden: aquí corresponde el {due}";
        Skipped { number: u64, last: u64 } =>
            "the numbers skip from {last} to {number}",
            "los números saltan del {last} al {number}";
        Lacking { due: u64 } =>
            "it bears no number, where {due} is due",
            "no lleva número, donde corresponde el {due}";
    }
}

messages! {
    pub(super) enum NumberRemedy {
        Change { number: u64, due: u64 } =>
            "change the number {number} to {due}",
            "cambie el número {number} por el {due}";
        Print { due: u64 } =>
            "print the number {due} with it",
            "imprima con él el número {due}";
        Renumber =>
            "number the puzzles anew from here",
            "vuelva a numerar los sudokus desde aquí";
        Order =>
            "put the puzzles in order",
            "ponga los sudokus en orden";
        PutBack =>
            "put back what is absent, or number the puzzles anew from here",
            "reponga lo que falta, o vuelva a numerar los sudokus desde aquí";
    }
}

messages! {
    pub(super) enum SectionSlip {
        Inverted { level: String, easier: String, own: Rating, other: Rating } =>
            "the section {level} that starts here is easier than the section {easier}: its median \
             rating is {own}, against {other}",
            "la sección {level} que empieza aquí es más fácil que la sección {easier}: la mediana \
             de su dificultad es {own}, frente a {other}";
        Swap { level: String, easier: String } =>
            "exchange the puzzles or the names of the sections {easier} and {level}",
            "intercambie los sudokus o los nombres de las secciones {easier} y {level}";
    }
}

messages! {
    pub(super) enum SerialSlip {
        Wrong { at: Place, due: String } =>
            "the earlier answer that is printed with it ({at}) does not solve {due} of the \
             catalogue",
            "la solución anterior que se imprime con él ({at}) no resuelve el {due} del catálogo";
        OfOther { at: Place, due: String, other: String } =>
            "the earlier answer that is printed with it ({at}) solves {other} of the catalogue, \
             where that of {due} is due",
            "la solución anterior que se imprime con él ({at}) resuelve el {other} del catálogo, \
             donde corresponde la del {due}";
        Print { due: String } =>
            "print the answer to {due}",
            "imprima la solución del {due}";
    }
}
