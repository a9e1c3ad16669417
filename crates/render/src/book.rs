//! What a publisher chooses about a book.

use givens_core::language::Language;
use givens_core::same_in_every_language;

use super::isbn::Isbn;
use super::trim::PageSize;

/// The options of a book.
#[derive(Clone, Debug, Default)]
pub struct Book {
    pub page: PageSize,
    /// Without it, each page holds as many puzzles as leave room to write in the cells.
    pub per_page: Option<PerPage>,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub author: Option<String>,
    pub imprint: Option<String>,
    /// The notice, in place of one that names the author or else the imprint.
    pub copyright: Option<String>,
    pub isbn: Option<Isbn>,
    /// Whether the title page and the copyright page behind it are left out.
    pub omits_title: bool,
    pub has_contents: bool,
    pub has_rules: bool,
    /// The pages of the publisher's own that go before ours.
    pub pages_before: usize,
    /// Every figure once, in the order of printing. Without sections they keep their order.
    pub sections: Vec<Section>,
    pub large_print: bool,
    pub language: Language,
    /// The digits in order, in place of `1`-`9` and `A`-`P`.
    pub symbols: Option<Vec<char>>,
}

/// The puzzles of one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub name: String,
    /// The indices of its figures.
    pub figures: Vec<usize>,
}

/// The number of puzzles on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum PerPage {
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
pub(crate) const LEAST_TEXT_SIZE: f32 = 7.0;

pub(crate) fn least_digit_size(large_print: bool) -> f32 {
    if large_print { 18.0 } else { LEAST_TEXT_SIZE }
}

impl Book {
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or("Sudoku")
    }
}

same_in_every_language!(PerPage);
