//! What a page says of a grid beside its cells and its title.

use givens_core::book::{InBook, Pointer};
use givens_core::grid::Cell;
use givens_core::message::Place;
use givens_core::printed::{Bounds, DOUBTFUL, Item, PrintedGrid, PrintedPage};
use givens_core::title;
use givens_core::vocabulary::Cue;

use crate::answer::Fill;

/// The side from which a grid without boxes whose symbols come in pairs is no sudoku.
const LEAST_NUMBERLINK_SIDE: u8 = 7;

/// The place of `grid` on the `page` that bears `folio`, its pointer, and a hash of what it shows.
pub(super) fn of(grid: &PrintedGrid, page: &PrintedPage, folio: Place) -> InBook {
    let bounds = Some(grid.bounds).filter(|&bounds| bounds != [0.0; 4]);
    let shown =
        grid.cells.as_ref().map_or_else(|_| format!("{:?}", grid.fill), |cells| cells.text.clone());
    // FNV-1a, since keys rest on it and so it may never change.
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x100_0193);
    let hash = shown.bytes().fold(0x811c_9dc5, mix);
    let place = Place { bounds, turn: Some(grid.turn).filter(|&turn| turn > 0), ..folio };
    let doubts = grid.cells.iter().flat_map(|cells| {
        let (size, width) = ((cells.columns, cells.rows), usize::from(cells.columns));
        let doubtful = cells.text.split(',').enumerate().filter(|&(_, text)| text == DOUBTFUL);
        doubtful.map(move |(at, _)| {
            (Cell { row: (at / width) as u8, column: (at % width) as u8 }, size)
        })
    });
    InBook {
        doubts: doubts.filter_map(|(cell, size)| place.bounds_of(cell, size)).collect(),
        place,
        pointer: pointer(grid, page),
        imprint: bounds.map(|_| hash),
        ..InBook::default()
    }
}

/// The pointer in its caption, or the nearest on its page if each puzzle has one. A page's only
/// pointer speaks loosely of them all.
fn pointer(grid: &PrintedGrid, page: &PrintedPage) -> Option<Pointer> {
    if let Some(own) =
        grid.caption.iter().chain([&grid.legend]).find_map(|text| title::pointer(text))
    {
        return Some(own);
    }
    let pointers = Vec::from_iter(page.items.iter().filter_map(|item| match item {
        Item::Text { line, bounds } => Some((title::pointer(line)?, *bounds)),
        _ => None,
    }));
    let is_puzzle = |grid: &&PrintedGrid| Fill::of_printed(grid) == Fill::Puzzle;
    let others = page.items.iter().filter_map(|item| match item {
        Item::NoGrid { bounds, .. } => Some(*bounds),
        _ => None,
    });
    let frames =
        Vec::from_iter(page.grids().filter(is_puzzle).map(|grid| grid.bounds).chain(others));
    if let ([(only, _)], [_, _, ..]) = (&pointers[..], &frames[..]) {
        let is_all_sudoku = page.grids().filter(is_puzzle).count() == frames.len();
        return is_all_sudoku.then_some(Pointer { is_loose: true, ..*only });
    }
    // Between two rows a pointer may be as near to either, so the top row shows the design.
    let top = frames.iter().map(|frame| frame[1]).fold(f32::MAX, f32::min);
    let are_above = pointers.iter().any(|(_, bounds)| bounds[1] < top);
    let gap = |&[left, top, right, bottom]: &Bounds| {
        let [own_left, own_top, own_right, own_bottom] = grid.bounds;
        let gap = if are_above { own_top - bottom } else { top - own_bottom };
        let is_near = gap < 0.4 * (own_bottom - own_top) || frames.len() == 1;
        (left < own_right && own_left < right && gap > -2.0 && is_near).then_some(gap)
    };
    let near = pointers.iter().filter_map(|(pointer, bounds)| Some((gap(bounds)?, *pointer)));
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pointer)| pointer)
}

/// Whether the grids of `page` stand in a tutorial: a line anywhere on it says so, or its prose goes
/// through an example.
pub(super) fn is_tutorial(page: &PrintedPage) -> bool {
    let captions = || page.grids().flat_map(|grid| grid.caption.iter().chain([&grid.legend]));
    let words =
        || page.lines().flat_map(|line| line.split("  ")).chain(captions().map(String::as_str));
    let prose = || words().filter(|text| title::is_sentence(text));
    words().any(|text| title::heads_examples(text) && title::has_cue(text, Cue::Tutorial))
        || prose().count() > 2 && prose().any(|text| title::has_cue(text, Cue::Example))
}

/// Whether a grid that shows no boxes is another kind of puzzle: its title says so, or its symbols
/// come in pairs, as the ends of a Numberlink's paths do.
pub(super) fn is_other_puzzle(grid: &PrintedGrid) -> bool {
    let cells = grid.cells.as_ref().ok();
    if cells.is_some_and(|cells| cells.boxes.is_some()) {
        return false;
    }
    let title = grid.caption.join(" ");
    let mut symbols = Vec::from_iter(
        cells.iter().flat_map(|cells| cells.text.split(',')).filter(|text| !text.is_empty()),
    );
    symbols.sort_unstable();
    let is_numberlink = cells.is_some_and(|cells| {
        cells.rows >= LEAST_NUMBERLINK_SIDE && cells.constraints == Default::default()
    }) && symbols.len() >= 6
        && symbols.chunk_by(PartialEq::eq).all(|same| same.len() == 2);
    (title::has_cue(&title, Cue::OtherPuzzle) || is_numberlink)
        && !title.to_lowercase().contains("sudoku")
}
