//! The strings of SudokuWiki: the packed one, `L9B0jdd…`, and those of its older links.

use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Constraint, Grid, Shape};

use super::groups::{connected, labelled};
use super::solo::cage;
use super::spec::{Decoded, VariantSpec, is_unique};
use crate::draft::{extra_constraint, unreadable};
use crate::messages::{ExtraConstraint, LayoutFault, LinkFault, Note};

const SHAPE: Shape = Shape::CLASSIC;

/// Whether `text` has the header of a packed string: its kind, its side and its version.
pub(super) fn is_packed(text: &str) -> bool {
    let is_cell = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'a'..=b'z');
    matches!(text.as_bytes(), [b'A'..=b'Z', b'4'..=b'9', b'B' | b'C', cells @ ..]
        if cells.iter().take(32).filter(is_cell).count() >= 28)
}

fn damaged() -> CaseError {
    unreadable(LinkFault::SudokuWikiDamaged)
}

/// Each cell is a number in base 36. From its lowest bit it has ten of content, then six of a sum and
/// three of a colour in a killer, and then four of a region in a jigsaw.
pub(super) fn read_packed(text: &str) -> Result<Decoded, CaseError> {
    let (header, cells) = text.split_at(3);
    let (width, is_killer, is_jigsaw, constraint) = match header {
        _ if header.starts_with('S') => (2, false, false, None),
        "X9B" => (2, false, false, Some(Constraint::X)),
        "W9B" => (2, false, false, Some(Constraint::Windoku)),
        "J9B" => (3, false, true, None),
        "L9B" => (4, true, false, None),
        "M9B" => (5, true, true, None),
        _ => return Err(extra_constraint(ExtraConstraint::SudokuWiki { header: header.into() })),
    };
    let shape = Shape::with_side(header.as_bytes()[1] - b'0').ok_or_else(damaged)?;
    let number = |field| u32::from_str_radix(str::from_utf8(field).ok()?, 36).ok();
    let numbers: Option<Vec<u32>> = cells.as_bytes().chunks(width).map(number).collect();
    let numbers = numbers.filter(|_| cells.len() == width * shape.area()).ok_or_else(damaged)?;
    let field = |low: u32, bits: u32| -> Vec<u32> {
        numbers.iter().map(|number| number >> low & ((1 << bits) - 1)).collect()
    };
    let mut spec = VariantSpec::of(constraint.into_iter().collect());
    if is_killer {
        spec.constraints = cages(&field(16, 3), &field(10, 6))?;
    }
    if is_jigsaw {
        spec.regions = labelled(field(if is_killer { 19 } else { 10 }, 4));
    }
    // Above the clues come the player's digits, and then sets of candidates.
    let (contents, side) = (field(0, if width == 2 { 11 } else { 10 }), u32::from(shape.side()));
    let digits_from = |first: u32| -> Vec<u32> {
        let digit = |content: &u32| content.checked_sub(first).filter(|&digit| digit <= side);
        contents.iter().map(|content| digit(content).unwrap_or(0)).collect()
    };
    let (mut digits, played) = (digits_from(0), digits_from(side));
    let is_blank = |digits: &[u32]| digits.iter().all(|&digit| digit == 0);
    if is_killer && is_blank(&digits) && !is_blank(&played) {
        let bare =
            Grid::empty(shape).with_variant(spec.regions.as_deref(), spec.constraints.clone());
        if is_unique(&bare?) == Some(false) {
            digits = played;
            spec.note = Some(Note::PlayedAsClues);
        }
    }
    Ok(Decoded { digits, ..Decoded::without_clues(shape, spec) })
}

/// Cells of one colour that touch are a cage.
fn cages(colours: &[u32], sums: &[u32]) -> Result<Vec<Constraint>, CaseError> {
    let cages = connected(SHAPE, |first, second| colours[first] == colours[second]);
    cages.into_iter().map(|cells| cage(cells, sums, SHAPE)).collect()
}

fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    link.split(['?', '&', '#']).find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

/// The colours and the sums of an older killer: `bd=111212111…,080000171222…`.
fn colours_and_sums(text: &str) -> Option<(&str, &str)> {
    let (colours, sums) = parameter(text, "bd").unwrap_or(text).split_once(',')?;
    let are_digits = [colours, sums].iter().all(|part| part.bytes().all(|b| b.is_ascii_digit()));
    (are_digits && (79..=83).contains(&colours.len()) && sums.len() > 100)
        .then_some((colours, sums))
}

/// Whether `word` is an older link to a killer or a jigsaw.
pub(super) fn is_older(word: &str) -> bool {
    let is_jigsaw = parameter(word, "jigmap").or(parameter(word, "shape")).is_some();
    colours_and_sums(word).is_some() || is_jigsaw && parameter(word, "bd").is_some()
}

pub(super) fn read_older(word: &str) -> Result<Decoded, CaseError> {
    let numbers = |text: &str, width: usize| {
        let number = |field: &[u8]| match field {
            b"." => Some(0),
            _ => str::from_utf8(field).ok()?.parse::<u32>().ok(),
        };
        let numbers: Option<Vec<u32>> = text.as_bytes().chunks(width).map(number).collect();
        numbers.filter(|_| text.len() == width * SHAPE.area()).ok_or_else(damaged)
    };
    let mut spec = VariantSpec::default();
    if let Some(map) = parameter(word, "jigmap") {
        spec.regions = labelled(numbers(map, 1)?);
    } else if parameter(word, "shape").is_some() {
        let message = LinkFault::StockShape;
        return Err(CaseError::new(ErrorCode::Unsupported, message));
    }
    if let Some((colours, sums)) = colours_and_sums(word) {
        spec.constraints = cages(&numbers(colours, 1)?, &numbers(sums, 2)?)?;
        return Ok(Decoded::without_clues(SHAPE, spec));
    }
    let clues = parameter(word, "bd").unwrap_or_default();
    if clues.len() == 2 * SHAPE.area() {
        return Err(unreadable(LayoutFault::Candidates));
    }
    Ok(Decoded { digits: numbers(clues, 1)?, ..Decoded::without_clues(SHAPE, spec) })
}
