//! The fields that every result has.

use givens_core::as_read::AsRead;
use givens_core::book::SentInBook;
use givens_core::case::Case;

#[cfg(feature = "openapi")]
use givens_core::grid::ConstraintJson;
use givens_core::grid::{Constraint, Grid, Overlap, Shape};
use givens_core::message::{Message, Place, Voice, Words, in_words};
use givens_core::title;
use serde::Serialize;

use super::shown::Shown;

/// The most notes on the faults of one puzzle's sums.
const MAX_SUM_NOTES: usize = 6;

/// What identifies a case, in every result.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct CaseHead<'a> {
    /// The place of the case in the request, from 1.
    pub(super) case: u32,
    /// The name of its file, if several were uploaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    file: Option<&'a str>,
    /// The name of its sheet, in a workbook.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    sheet: Option<&'a str>,
    /// Its page in a PDF, from 1 in the order of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    page: Option<u32>,
    /// The line on which it starts, if the input has lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    line: Option<u32>,
    /// Its number as it is printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    number: Option<&'a str>,
    /// The page number that is printed on its page.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    folio: Option<&'a str>,
    /// Its left, top, right and bottom from the page's top left, in points, or in pixels of a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    bounds: Option<[f32; 4]>,
    /// By how many quarters it is turned clockwise on its page, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    turn: Option<u8>,
    /// The heading that it stands under, in a word processor's file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    heading: Option<&'a str>,
    /// The table that it stands in there, counted from the start of the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    table: Option<u32>,
    /// Its label, if the input gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    id: Option<&'a str>,
    /// The level that is printed with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    level: Option<&'a str>,
    /// Where its answer stands, if that is apart from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    answer_at: Option<&'a Place>,
    /// What was assumed. Notes change no verdict.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = false, value_type = Vec<String>))]
    notes: Vec<String>,
    /// Its grid, unless none could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    grid: Option<Shown<'a>>,
    /// The width and height of a box, or `none`. Left out for the usual 9x9 and for a jigsaw.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, example = "3x2"))]
    r#box: Option<String>,
    /// Where its grids lie, if it has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    overlap: Option<Overlap>,
    /// The regions of a jigsaw, which stand in place of boxes: one symbol for each cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    regions: Option<&'a str>,
    /// The rules of a variant, beside its rows, columns and boxes or regions.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = false, value_type = Vec<ConstraintJson>))]
    constraints: &'a [Constraint],
    /// The rules that its file gives in prose. Those that are understood are among its `constraints`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    ruleset: Option<&'a str>,
    /// What its file holds beside its grid, with `as_read=true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false, inline))]
    as_read: Option<ShownAsRead<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct ShownAsRead<'a> {
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(inline))]
    kept: &'a AsRead,
    /// The answer that came with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    answer: Option<Shown<'a>>,
    /// Whether it is an answer that belongs to no puzzle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    spare_answer: bool,
    /// Whether the edge of its page cuts it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    off_page: bool,
    /// What its book as a whole says of it. It is only to be sent back as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Object, required = false))]
    in_book: Option<SentInBook>,
    /// What its `id` has before and after its level, if the level stands there.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    round_level: Option<[&'a str; 2]>,
    /// What the key of its error rests on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    gist: Option<String>,
}

impl<'a> CaseHead<'a> {
    pub(crate) fn new(
        number: u32,
        file: Option<&'a str>,
        case: &'a Case,
        grid: Option<Shown<'a>>,
        voice: Voice,
    ) -> Self {
        let (details, place) = (case.details(), &case.details().in_book().place);
        let mut notes = in_words(&details.notes, voice);
        for fault in grid.iter().flat_map(|grid| grid.grid().sum_faults()).take(MAX_SUM_NOTES) {
            // A result that is sent back has them already.
            let note = fault.in_words(voice);
            notes.extend((!notes.contains(&note)).then_some(note));
        }
        let ruled = grid.map(Shown::grid).or_else(|| details.as_read.as_ref()?.blank_grid.as_ref());
        let (regions, shape) = (ruled.and_then(Grid::regions), ruled.map(Grid::shape));
        let overlap = shape.and_then(Shape::overlap);
        let shape = shape
            .filter(|&shape| shape != Shape::CLASSIC && regions.is_none() && overlap.is_none());
        Self {
            case: number,
            file: case.file(file),
            sheet: details.sheet.as_deref(),
            page: details.page,
            line: case.line,
            number: case.printed_number(),
            folio: place.folio.as_deref(),
            bounds: place.bounds,
            turn: place.turn,
            heading: place.heading.as_deref(),
            table: place.table,
            id: case.id.as_deref(),
            level: details.level.as_deref(),
            answer_at: details.answer_at.as_deref(),
            notes,
            grid,
            r#box: shape.map(|shape| shape.to_string()),
            overlap,
            regions,
            constraints: ruled.map_or(&[], Grid::constraints),
            ruleset: details.prose.as_deref(),
            as_read: details.as_read.as_deref().map(|kept| ShownAsRead {
                kept,
                answer: grid.zip(case.answer.as_deref()).map(|(grid, answer)| grid.beside(answer)),
                spare_answer: details.is_spare_answer,
                off_page: details.is_off_page,
                in_book: details.in_book.as_deref().map(|book| SentInBook::of(book, voice)),
                round_level: case
                    .id
                    .as_deref()
                    .zip(details.level.as_deref())
                    .and_then(|(id, level)| title::round_level(id, level)),
                gist: case
                    .grid
                    .as_ref()
                    .err()
                    .map(|error| &error.cause)
                    .or(details.unread.as_ref())
                    .map(Message::gist),
            }),
        }
    }
}
