//! What a publisher chooses about a book.

use super::isbn::Isbn;
use super::trim::PageSize;
use crate::language::Language;
use crate::same_in_every_language;

/// The options of a book.
#[derive(Clone, Debug, Default)]
pub(crate) struct Book {
    pub(crate) page: PageSize,
    /// Without it, each page holds as many puzzles as leave room to write in the cells.
    pub(crate) per_page: Option<PerPage>,
    pub(crate) title: Option<String>,
    pub(crate) subtitle: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) imprint: Option<String>,
    /// The notice, in place of one that names the author or else the imprint.
    pub(crate) copyright: Option<String>,
    pub(crate) isbn: Option<Isbn>,
    /// Whether the title page and the copyright page behind it are left out.
    pub(crate) omits_title: bool,
    pub(crate) has_contents: bool,
    pub(crate) has_rules: bool,
    /// The pages of the publisher's own that go before ours.
    pub(crate) pages_before: usize,
    /// Every figure once, in the order of printing. Without sections they keep their order.
    pub(crate) sections: Vec<Section>,
    pub(crate) large_print: bool,
    pub(crate) language: Language,
    /// The digits in order, in place of `1`-`9` and `A`-`P`.
    pub(crate) symbols: Option<Vec<char>>,
}

/// The puzzles of one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub(crate) name: String,
    /// The indices of its figures.
    pub(crate) figures: Vec<usize>,
}

/// The number of puzzles on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(crate) enum PerPage {
    #[strum(to_string = "1")]
    One = 1,
    #[strum(to_string = "2")]
    Two = 2,
    #[strum(to_string = "4")]
    Four = 4,
    #[strum(to_string = "6")]
    Six = 6,
}

/// The smallest type that a printer accepts.
pub(super) const LEAST_TEXT_SIZE: f32 = 7.0;

pub(super) fn least_digit_size(large_print: bool) -> f32 {
    if large_print { 18.0 } else { LEAST_TEXT_SIZE }
}

impl Book {
    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Sudoku")
    }
}

same_in_every_language!(PerPage);
