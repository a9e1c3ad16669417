//! Messages on the catalogue and the original.

use givens_core::message::{Message, Setting};
use givens_core::messages;
use givens_engine::check::Part;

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
