//! The notes of the reader.

use givens_core::aside::Aside;
use givens_core::grid::Cell;
use givens_core::message::{Commas, Setting};
use givens_core::messages;

messages! {
    /// What was set aside or assumed.
    pub enum Note {
        AnswerDropped =>
            "a spreadsheet has destroyed the answer, so it is worked out anew",
            "una hoja de cálculo ha destruido la solución, así que se calcula de nuevo";

        OtherGrid { name: String } =>
            "{name} holds a grid too, and was set aside",
            "{name} también contiene una cuadrícula, que se ha dejado aparte";
        OtherGrids { names: Commas<String> } =>
            "{names} hold grids too, and were set aside",
            "{names} también contienen cuadrículas, que se han dejado aparte";
        FullColumn { number: usize } =>
            "column {number} holds a full grid, which was not checked; if it is the answer, call \
             the column \"solution\"",
            "la columna {number} contiene una cuadrícula completa, que no se ha comprobado; si es \
             la solución, llame \"solución\" a la columna";
        ReadAsGame { name: String } =>
            "the element \"{name}\" was read as a game",
            "el elemento \"{name}\" se ha leído como game";
        TakenFromCorner =>
            "a row or column at the grid's edge is empty, so it was taken to start in the corner \
             of the sheet",
            "una fila o columna del borde está vacía, así que se ha supuesto que la cuadrícula \
             empieza en la esquina de la hoja";
        TakenByBoxes =>
            "a row or column at the grid's edge is empty, so it was taken to lie where no box \
             has a digit twice",
            "una fila o columna del borde está vacía, así que se ha situado la cuadrícula donde \
             ninguna caja repite un dígito";
        HiddenGrid { corner: Cell } =>
            "every nine boxes that make a square were taken for a grid, also those at {corner}; \
             `overlap` in JSON names the grids",
            "cada nueve cajas que forman un cuadrado se han tomado por una cuadrícula, también \
             las de {corner}; `overlap` en JSON indica las cuadrículas";
        PlayedAsClues =>
            "the killer is not unique without the digits that the string gives as a player's, so \
             they were read as clues",
            "el killer no tiene solución única sin los dígitos que la cadena da como del \
             jugador, así que se han leído como pistas";

        TitledVariant { source: String, names: String }
        with (names = Setting("variant", names), variant_none = Setting("variant", "none")) =>
            "\"{source}\" was taken to mean {names}; {variant_none} overrides that",
            "\"{source}\" se ha entendido como {names}; {variant_none} lo anula";
        UnappliedRule { sentence: String } with (variant = Setting("variant", "")) =>
            "\"{sentence:.120}\" may state a rule, which was not checked; {variant} names the rules",
            "\"{sentence:.120}\" puede expresar una regla, que no se ha comprobado; {variant} \
             indica las reglas";
        Cut =>
            "the edge of the page cuts the grid, and the cells beyond it are read as blank",
            "el borde de la página corta la cuadrícula, y las casillas que quedan fuera se leen \
             como vacías";
        NoBoxes with (box_setting = Setting("box", "")) =>
            "no boxes are drawn, so the usual ones are assumed; {box_setting} names others",
            "no hay cajas dibujadas, así que se suponen las habituales; {box_setting} indica \
             otras";
        LeftOut { count: usize, kind: Aside } =>
            "left out: {count} {kind}",
            "se omite: {count} {kind}";
        LeftOutOnPages { count: usize, kind: Aside, pages: String } =>
            "left out: {count} {kind}, on page(s) {pages}",
            "se omite: {count} {kind}, en la(s) página(s) {pages}";
    }
}
