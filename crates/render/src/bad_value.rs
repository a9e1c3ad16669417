//! Why the value of an option is refused.

use givens_core::messages;

messages! {
    /// Why a page size or an ISBN is refused.
    pub enum BadValue {
        IsbnLength =>
            "give the 13 digits of an ISBN, from 978 or 979, or the older 10",
            "indique las 13 cifras de un ISBN, que empieza por 978 o 979, o las 10 antiguas";
        CheckDigit { check: char } =>
            "its check digit should be {check}, so one digit is wrong",
            "su dígito de control debería ser {check}, así que hay una cifra equivocada";
        NoUnit { width: f32, height: f32 } =>
            "give the unit, as {width}x{height}cm, {width}x{height}mm or {width}x{height}in",
            "indique la unidad, como {width}x{height}cm, {width}x{height}mm o {width}x{height}in";
        PageSize =>
            "give a4, a5, letter, or a width and a height such as 6x9, 5.5x8.5in, 15x21cm or \
             170x240mm, each from 3 to 24 in (77 to 609 mm)",
            "indique a4, a5, letter, o un ancho y un alto como 6x9, 5.5x8.5in, 15x21cm o \
             170x240mm, cada uno de 3 a 24 pulgadas (77 a 609 mm)";
    }
}
