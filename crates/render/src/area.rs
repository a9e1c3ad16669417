//! The measures of a book's pages: margins, sizes of type, and the room for each grid.

use super::book::{Book, LEAST_TEXT_SIZE};
use super::figure::Figure;
use super::paragraph::LEADING;
use super::trim::INCH;

/// The margin at the head, the foot and the outer edge.
pub(crate) const MARGIN: f32 = 0.5 * INCH;
/// White space beyond the gutter, where the paper still curves too much to write on.
const CURVE: f32 = 0.25 * INCH;
/// The least space between two columns, in ems of a caption.
const COLUMN_GAP: f32 = 2.0;
/// The least space above a caption.
const ROW_GAP: f32 = 10.0;
/// A small grid alone on a page grows no further than this.
const LARGEST_CELL: f32 = INCH;

/// The two parts of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Puzzles,
    Answers,
}

/// The columns and rows of grids on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arrangement {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// The height that is kept free under each grid, to say where its answer is.
    pub(crate) foot: f32,
}

impl Arrangement {
    pub(crate) const fn of(columns: usize, rows: usize) -> Self {
        Self { columns, rows, foot: 0.0 }
    }

    pub(crate) fn count(self) -> usize {
        self.columns * self.rows
    }
}

/// The sizes of type on a page.
#[derive(Clone, Copy)]
pub(crate) struct FontSizes {
    pub(crate) heading: f32,
    /// For the front matter.
    pub(crate) prose: f32,
    /// For numbers, of puzzles and of pages, and for a label that has room.
    pub(crate) caption: f32,
    pub(crate) level: f32,
    /// For the line under a puzzle.
    pub(crate) foot: f32,
    /// The least that a long label shrinks to.
    pub(crate) small: f32,
}

impl FontSizes {
    const USUAL: Self = Self {
        heading: 13.0,
        prose: 11.0,
        caption: 10.0,
        level: 9.0,
        foot: 7.5,
        small: LEAST_TEXT_SIZE,
    };
    const LARGE: Self =
        Self { heading: 20.0, prose: 18.0, caption: 18.0, level: 16.0, foot: 18.0, small: 12.0 };

    /// These sizes, with the caption grown to match a grid that fills the page.
    pub(crate) fn above(self, extent: f32) -> Self {
        let caption = self.caption.max((extent / 36.0).round().min(20.0));
        Self { caption, level: self.level + caption - self.caption, ..self }
    }

    /// The height of a caption: two small lines.
    pub(crate) fn caption_height(self) -> f32 {
        (2.0 * LEADING * self.small).ceil()
    }

    /// The white space between a caption's baseline and its grid.
    pub(crate) fn caption_drop(self) -> f32 {
        0.5 * self.caption
    }
}

/// The part of the pages that is printed on. It is the same throughout a book.
#[derive(Clone, Copy)]
pub struct TypeArea {
    pub(crate) width: f32,
    /// The ends of the space for grids, between the running head and the page number.
    pub top: f32,
    pub bottom: f32,
    pub(crate) sizes: FontSizes,
    inner_margin: f32,
}

impl TypeArea {
    /// The area of a book whose binding hides `gutter` inches of each page.
    pub fn new(book: &Book, gutter: f32) -> Self {
        let sizes = if book.large_print { FontSizes::LARGE } else { FontSizes::USUAL };
        let (width, height) = book.page.points();
        let inner_margin = gutter * INCH + CURVE;
        Self {
            width: width - inner_margin - MARGIN,
            top: MARGIN + 1.2 * sizes.heading,
            bottom: height - MARGIN - sizes.caption - 10.0,
            sizes,
            inner_margin,
        }
    }

    /// The left edge on a page. Odd pages are right-hand pages, bound on their left.
    pub(crate) fn left(&self, page_number: usize) -> f32 {
        if page_number % 2 == 1 { self.inner_margin } else { MARGIN }
    }

    /// The width and height that one grid has, its caption and its foot aside.
    pub(crate) fn slot(&self, Arrangement { columns, rows, foot }: Arrangement) -> (f32, f32) {
        let gap = COLUMN_GAP * self.sizes.caption;
        let width = (self.width + gap) / columns as f32 - gap;
        let height = (self.bottom - self.top) / rows as f32 - foot;
        (width, height - ROW_GAP - self.sizes.caption_height() - self.sizes.caption_drop())
    }

    /// How large a figure comes out. An answer has no legend, and no clues outside its grid.
    pub(crate) fn fit(&self, arrangement: Arrangement, figure: &Figure, part: Part) -> Fit {
        let (width, height) = self.slot(arrangement);
        let (width, height) = (width.max(0.0), height.max(0.0));
        if part == Part::Answers {
            let side = figure.side();
            let extent = width.min(height).min(LARGEST_CELL * side);
            return Fit { extent, cell: extent / side, legend: 0.0, legend_width: extent };
        }
        let most = width.min(LARGEST_CELL * figure.span());
        let (extent, (legend_width, legend)) =
            figure.fit(most, height, self.legend_size(arrangement));
        Fit { extent, cell: extent / figure.span(), legend, legend_width }
    }

    pub(crate) fn legend_size(&self, arrangement: Arrangement) -> f32 {
        if arrangement.count() > 2 { self.sizes.small } else { self.sizes.level }
    }
}

/// The size of a figure on its page.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    /// The side of its square.
    pub(crate) extent: f32,
    pub(crate) cell: f32,
    /// The height of the legend below the square.
    pub(crate) legend: f32,
    pub(crate) legend_width: f32,
}
