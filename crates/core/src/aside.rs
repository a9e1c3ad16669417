//! Parts of a file that look like puzzles but are not checked, such as examples and hidden sheets.

use serde::{Deserialize, Serialize};

use crate::message::{Phrase, Place, Voice, Words};

/// Something that could be taken for a puzzle, and was not checked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SetAside {
    #[cfg_attr(feature = "openapi", schema(inline))]
    pub what: Aside,
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(inline))]
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Aside {
    Example,
    /// Its cells hold candidates, or numbers that lead to hints.
    Hints,
    BlankGrid,
    OtherPuzzle,
    /// It shows no lattice.
    Picture,
    /// A hidden sheet, row, column or text, or a puzzle that is commented out.
    Hidden,
    /// The answer to a puzzle that is neither in the request nor in the catalogue.
    EarlierAnswer,
    /// A page of `skip_pages`, or the answer to a puzzle on one.
    Skipped,
}

impl Words for Aside {
    fn say(&self, voice: Voice, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let noun = match self {
            Self::Example => Phrase("example(s)", "ejemplo(s)"),
            Self::Hints => {
                Phrase("grid(s) of hints or candidates", "cuadrícula(s) de pistas o candidatos")
            }
            Self::BlankGrid => Phrase("empty grid(s)", "cuadrícula(s) vacía(s)"),
            Self::OtherPuzzle => Phrase(
                "grid(s) of another kind of puzzle",
                "cuadrícula(s) de otro tipo de pasatiempo",
            ),
            Self::Picture => Phrase("picture(s) without a grid", "imagen(es) sin cuadrícula"),
            Self::Hidden => Phrase("hidden part(s)", "parte(s) oculta(s)"),
            Self::EarlierAnswer => Phrase(
                "answer(s) to puzzles that are not here",
                "solución(es) de sudokus que no están aquí",
            ),
            Self::Skipped => {
                Phrase("skipped page(s) or answer(s)", "página(s) o solución(es) omitida(s)")
            }
        };
        noun.say(voice, f)
    }
}
