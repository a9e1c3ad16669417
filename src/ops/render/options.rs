//! The options of `render`, and what they make of a picture and of a book.

use givens_core::language::Language;
use givens_core::message::Message;
use givens_render::{Book, Isbn, MAX_PAGES, MAX_PIXELS, PageSize, PerPage, Picture};

use crate::ops::messages::PrintingFault;
use crate::options::{Allowed, Kind, Number, Value, choice, options};
use crate::pipeline::Rejection;

const PIXELS: u32 = 720;

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Medium {
    Svg,
    Png,
    Pdf,
}

impl Medium {
    pub(super) const fn media_type(self) -> &'static str {
        match self {
            Self::Svg => "image/svg+xml",
            Self::Png => "image/png",
            Self::Pdf => "application/pdf",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Pack {
    Zip,
}

choice!(Medium, Pack, PerPage);

/// The side of a printed picture.
#[derive(Clone, Copy)]
pub(super) struct Millimetres(f32);

impl Value for Millimetres {
    fn kind() -> Kind {
        Kind::Decimal { min: 10.0, max: 1000.0 }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        let length = text.parse().ok().filter(|length| (10.0..=1000.0).contains(length));
        length.map(Self).ok_or_else(|| Allowed::Length.into())
    }
}

impl Value for PageSize {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^(a4|a5|letter|[0-9.]{1,6}x[0-9.]{1,6}(in|mm|cm)?)$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        Ok(text.parse()?)
    }
}

impl Value for Isbn {
    fn kind() -> Kind {
        Kind::Text { pattern: Some("^[0-9][0-9 -]{8,15}[0-9Xx]$") }
    }

    fn parse(text: &str) -> Result<Self, Message> {
        Ok(String::parse(text)?.parse()?)
    }
}

options! {
    pub(super) struct PictureOptions {
        /// `svg` and `png` draw one case, and `pdf` a book. By default one case is SVG, unless an
        /// option of books is given.
        format: Medium,
        /// Give one file for each grid, in the `format` given or else as SVG. With `answers`, each
        /// answer has a file too.
        pack: Pack,
        /// Name the files of a pack by the labels of their puzzles, and not by their numbers.
        by_label: bool,
        /// Make a PDF of one grid, cropped to it, in place of a book.
        crop: bool,
        /// The width of a picture, in pixels. The default is 720. It is square, but for the rules
        /// under a variant.
        pixels: Number<10, { MAX_PIXELS as u64 }>,
        /// The width of a picture or a cropped PDF when it is printed.
        millimetres: Millimetres,
        /// The resolution of a picture, in pixels to the inch. The default is 300.
        dpi: Number<10, 2400>,
        /// Fill in the solution of a picture, or put the answers at the back of a book.
        answers: bool,
        /// Mark the cells that break the rules, by default those of `publish`. Only such a marked copy
        /// may hold a puzzle without exactly one solution.
        faults: bool,
        /// The language of a book's own words and of a variant's rules. The default is `en`.
        lang: Language,
    }
}

options! {
    pub(super) struct BookOptions {
        /// The trim size of a book: `a4` (the default), `a5`, `letter`, or any width and height, such
        /// as `6x9`, `5.5x8.5in`, `15x21cm` or `170x240mm`. A side over 12 needs its unit.
        page: PageSize,
        /// Puzzles on a page. The default suits the page and the grids.
        per_page: PerPage,
        /// The title of a book.
        title: String,
        /// The line under the title. By default it counts the puzzles.
        subtitle: String,
        /// The author, for the title and copyright pages.
        author: String,
        /// The publisher, for the title and copyright pages.
        imprint: String,
        /// The ISBN, for the copyright page. Its check digit must be right.
        isbn: Isbn,
        /// The copyright notice, such as `2027 Ana Ruiz. All rights reserved.` By default it names
        /// the author.
        copyright: String,
        /// `true` adds the contents and how to play to the title and copyright pages. `false` leaves
        /// out all four.
        front_matter: bool,
        /// Print how to play. A book with variants has that by default.
        rules_page: bool,
        /// Print the contents.
        contents: bool,
        /// The number of the first page, for a book that has front matter of its own. Ours is then
        /// left out, unless it is asked for.
        first_page: Number<1, { MAX_PAGES as u64 }>,
        /// Group the puzzles from easy to hard, by their printed levels or else by their grades.
        sections: bool,
        /// Print each puzzle's id and printed level. The default is `true`.
        labels: bool,
        /// Print each puzzle's grade, or its level among `levels`.
        grades: bool,
        /// Print digits of at least 18 pt.
        large_print: bool,
        /// Give only this page of the book, from 1 in the order of the file, as SVG.
        preview: Number<1, { MAX_PAGES as u64 }>,
    }
}

impl PictureOptions {
    /// The picture, of which any two of the pixels, the length and the resolution settle the third.
    pub(super) fn picture(&self, symbols: Option<Vec<char>>) -> Result<Picture, Rejection> {
        let pixels = self.pixels.map(|pixels| pixels.0 as u32);
        let (length, dpi) =
            (self.millimetres.map(|length| length.0), self.dpi.map(|dpi| dpi.0 as f32));
        let (pixels, resolution) = match (pixels, length, dpi) {
            (Some(_), Some(_), Some(_)) => {
                return Err(Rejection::malformed(PrintingFault::Overdetermined));
            }
            (Some(pixels), Some(length), None) => (pixels, pixels as f32 / length * 25.4),
            (None, Some(length), _) if self.format == Some(Medium::Png) || dpi.is_some() => {
                let dpi = dpi.unwrap_or(Picture::DPI);
                ((length / 25.4 * dpi).round() as u32, dpi)
            }
            _ => (pixels.unwrap_or(PIXELS), dpi.unwrap_or(Picture::DPI)),
        };
        let millimetres = length.or(dpi.map(|dpi| pixels as f32 / dpi * 25.4));
        Ok(Picture { pixels, dpi: resolution, millimetres, symbols })
    }
}

impl BookOptions {
    /// Whether any is given, so that even one case makes a book.
    pub(super) fn are_given(&self) -> bool {
        let texts = [&self.title, &self.subtitle, &self.author, &self.imprint, &self.copyright];
        let switches = [
            self.front_matter,
            self.rules_page,
            self.contents,
            self.sections,
            self.labels,
            self.grades,
            self.large_print,
        ];
        texts.iter().any(|text| text.is_some())
            || switches.iter().any(Option::is_some)
            || self.page.is_some()
            || self.per_page.is_some()
            || self.isbn.is_some()
            || self.first_page.or(self.preview).is_some()
    }

    /// The book, as yet without sections, a language or symbols.
    pub(super) fn book(&self, has_variants: bool) -> Book {
        let text = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let front_matter = self.front_matter.or(self.first_page.map(|_| false));
        Book {
            page: self.page.unwrap_or_default(),
            per_page: self.per_page,
            title: text(&self.title),
            subtitle: text(&self.subtitle),
            author: text(&self.author),
            imprint: text(&self.imprint),
            copyright: text(&self.copyright),
            isbn: self.isbn.clone(),
            omits_title: front_matter == Some(false),
            has_contents: self.contents.or(front_matter).unwrap_or(false),
            has_rules: self.rules_page.or(front_matter).unwrap_or(has_variants),
            pages_before: self.first_page.map_or(0, |first| first.0 as usize - 1),
            large_print: self.large_print == Some(true),
            ..Book::default()
        }
    }
}
