//! What is wrong with a book as a whole, and what to change.

use givens_core::message::{Place, Setting};
use givens_core::messages;

messages! {
    pub(crate) enum BookSlip {
        NoGrid =>
            "its caption is printed, and no puzzle stands with it",
            "su título está impreso, y no lo acompaña ningún sudoku";
        EmptyFrame =>
            "its caption is printed, and the grid is empty",
            "su título está impreso, y la cuadrícula está vacía";
        NoBoxes =>
            "no boxes can be seen in the grid",
            "no se ven las cajas de la cuadrícula";
        OneAbsent { number: u64 } =>
            "puzzle {number} is absent before it, though its answer is printed",
            "antes de él falta el sudoku {number}, aunque su solución está impresa";
        Absent { first: u64, last: u64 } =>
            "puzzles {first} to {last} are absent before it, though their answers are printed",
            "antes de él faltan los sudokus del {first} al {last}, aunque sus soluciones están \
             impresas";
        AnswerMisnumbered { at: Place, number: u64 } =>
            "its answer ({at}) bears the number {number}",
            "su solución ({at}) lleva el número {number}";
        LabelsAstray { at: Place } =>
            "from its answer on ({at}), the answers are in order and their labels do not stand \
             with them",
            "a partir de su solución ({at}), las soluciones van en orden y sus rótulos no las \
             acompañan";
        AnswerOutOfOrder { at: Place, due: u64 } =>
            "its answer ({at}) stands where that of {due} is due",
            "su solución ({at}) está donde corresponde la del {due}";
        TodaysAnswer { at: Place } =>
            "the answer that is given as that of an earlier puzzle ({at}) is this one's",
            "la solución que se da como la de un sudoku anterior ({at}) es la de este";
        Pointer { said: u32, found: u32 } =>
            "its answer is said to be on page {said}, and is on page {found}",
            "se dice que su solución está en la página {said}, y está en la {found}";
        Contents { said: u32, found: u32 } =>
            "the contents give page {said}, and it starts on page {found}",
            "el índice indica la página {said}, y empieza en la {found}";
        Count { promised: u64, found: usize } =>
            "{promised} puzzles are promised, and there are {found}",
            "se anuncian {promised} sudokus, y hay {found}";
        Range { first: u64, last: u64, lowest: u64, highest: u64 } =>
            "puzzles {first} to {last} are promised, and there are {lowest} to {highest}",
            "se anuncian los sudokus del {first} al {last}, y están del {lowest} al {highest}";
        AllSkipped with (skip = Setting("skip_pages", "")) =>
            "{skip} leaves no puzzle to check",
            "{skip} no deja ningún sudoku que comprobar";
        BadPages =>
            "give pages and ranges of pages, such as 2,30-32; 2:5 is page 5 of the second file",
            "indique páginas e intervalos de páginas, como 2,30-32; 2:5 es la página 5 del \
             segundo archivo";
    }
}

messages! {
    pub(crate) enum Remedy {
        DrawBoxes =>
            "draw the lines round the boxes thicker",
            "dibuje más gruesas las líneas de las cajas";
        PutBack =>
            "put back what is absent",
            "reponga lo que falta";
        NumberAnswer { number: u64 } =>
            "give the answer the number {number}",
            "dé a la solución el número {number}";
        KeepLabels =>
            "keep each label with its answer",
            "mantenga cada rótulo junto a su solución";
        OrderAnswers =>
            "put the answers in order",
            "ponga las soluciones en orden";
        PrintEarlier =>
            "print the answer to the earlier puzzle",
            "imprima la solución del sudoku anterior";
        Page { said: u32, found: u32 } =>
            "change page {said} to page {found}",
            "cambie la página {said} por la página {found}";
        Count { promised: u64, found: usize } =>
            "change {promised} to {found}, or print {promised} puzzles",
            "cambie {promised} por {found}, o imprima {promised} sudokus";
        Range { lowest: u64, highest: u64 } =>
            "change the numbers to {lowest} and {highest}",
            "cambie los números por {lowest} y {highest}";
    }
}
