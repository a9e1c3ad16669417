//! From a printed grid to a case.

use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Constraint, Grid, Shape};
use givens_core::message::{Clauses, Place};
use givens_core::printed::{DrawnConstraints, Fault, PrintedCage, PrintedCells, PrintedGrid};
use givens_core::title;

use crate::alphabet::{Mark, text_of};
use crate::answer::{Fill, MAX_BLANKS};
use crate::assemble::{Assembler, FoundGrid, Item, Stands};
use crate::draft::{Cells, Draft, Labelled, extra_constraint, unreadable};
use crate::messages::{Note, PrintFault, VariantFault};
use crate::options::{Boxes, ReadOptions, shape_of};
use crate::pass::Halt;
use crate::variant::{VariantSpec, WithVariant};

/// A phrase of more words is an instruction, and no part of a title.
const MAX_TITLE_WORDS: usize = 10;

/// Hands `assembler` a grid, which stands below `title` and on `line` if it is in a document. Its
/// errors open with `place`.
pub(super) fn push(
    printed: &PrintedGrid,
    title: Option<&str>,
    place: Place,
    assembler: &mut Assembler,
) -> Result<(), Halt> {
    // Of `12  Monday  Easy`, the last is a level and the rest a title.
    let own =
        printed.caption.iter().map(String::as_str).filter(|phrase| !title::is_pointer(phrase));
    let (mut legend, own): (Vec<_>, Vec<_>) = own.partition(|phrase| {
        phrase.split(' ').count() > MAX_TITLE_WORDS
            || phrase.ends_with('.') && title::may_state_rule(phrase)
    });
    legend.push(&printed.legend);
    let phrases = title.into_iter().chain(own);
    let (levels, words): (Vec<_>, Vec<_>) =
        phrases.partition(|phrase| title::lone_level(phrase).is_some());
    let title = words.join(" ");
    let level = levels.last().and_then(|phrase| title::lone_level(phrase));

    let mut case = match &printed.cells {
        Ok(cells) => case(cells, assembler.options()),
        Err(fault) => Case::failed(error(fault), None),
    };
    case.line = place.line;
    case.grid = case.grid.map_err(|error| error.at(place));
    if printed.is_cut {
        case.details_mut().is_off_page = true;
        case.details_mut().notes.push(Note::Cut.into());
    }
    let counted = Fill::of_counts(printed.fill.0.into(), printed.fill.1.into());
    let fill = case.grid.as_ref().map_or(counted, Fill::of);
    let case = case.labelled(Some(&title)).at_level(level);
    let grid = FoundGrid::new(case, fill, Stands::Drawn, !title.is_empty());
    assembler.take(Item::Grid(grid.with_legend(&legend.join(" "))))
}

fn case(cells: &PrintedCells, options: &ReadOptions) -> Case {
    if cells.columns != cells.rows {
        let fault = PrintFault::NotSquare { rows: cells.rows, columns: cells.columns };
        return Case::failed(unreadable(fault), None);
    }
    let drawn = cells.boxes.and_then(|(width, height)| Shape::with_boxes(width, height));
    let boxes = match cells.constraints.regions {
        Some(_) => Some(Boxes::None),
        None => options.boxes.or(drawn.map(Boxes::Of)),
    };
    let marks = cells.text.split(',').map(|cell| Mark::of_field(cell).unwrap_or(Mark::Text));
    let marks: Vec<_> = marks.collect();
    let mut case = Draft { boxes, ..Draft::default() }.finish(Cells::Marks(marks.clone()), options);
    case.grid = match &cells.doubts[..] {
        doubts @ [_, ..] => {
            Err(unreadable(PrintFault::Doubts { doubts: Clauses(doubts.to_vec()) }))
        }
        [] => case.grid.and_then(|grid| no_ink_lost(grid, cells)),
    };

    let Ok(shape) = case.grid.as_ref().map(Grid::shape) else {
        if let Some(shape) = shape_of(cells.rows.into(), boxes).ok().filter(|_| options.as_read) {
            case.keep_text(options, || text_of(&marks));
            return case.under_unreadable(shape, spec_of(&cells.constraints, shape));
        }
        return case;
    };
    let note = boxes.is_none().then_some(Note::NoBoxes);
    let unread = cells
        .decoration
        .clone()
        .map(|marks| VariantFault::NotCovered { rule: marks.into() }.into());
    case.under(VariantSpec { note, unread, ..spec_of(&cells.constraints, shape) })
}

/// In text `0` and `X` are blanks. In print they are only where all the blanks are written so.
fn no_ink_lost(grid: Grid, cells: &PrintedCells) -> Result<Grid, CaseError> {
    let texts = cells.text.split(',').zip(grid.shape().cells());
    let blanks: Vec<_> = texts.filter(|&(_, cell)| grid.get(cell) == 0).collect();
    let is_style = blanks.len() > MAX_BLANKS && blanks.iter().all(|(text, _)| *text == blanks[0].0);
    match blanks.iter().find(|(text, _)| !text.is_empty() && !is_style) {
        Some((text, cell)) => {
            Err(unreadable(PrintFault::NoDigit { cell: *cell, text: (*text).into() }))
        }
        None => Ok(grid),
    }
}

pub(crate) fn spec_of(drawn: &DrawnConstraints, shape: Shape) -> VariantSpec {
    let diagonals = match drawn.diagonals {
        [true, true] => Some(Constraint::X),
        [true, false] => Some(Constraint::Diagonal),
        [false, true] => Some(Constraint::Antidiagonal),
        [false, false] => None,
    };
    let cage = |PrintedCage { cells, sum }: &PrintedCage| Constraint::Cage {
        cells: cells.iter().map(|&index| shape.cell(index.into())).collect(),
        sum: *sum,
    };
    let houses = diagonals.into_iter().chain(drawn.has_windows.then_some(Constraint::Windoku));
    let letter = |&region: &u8| char::from(b'A' + region);
    let regions = drawn.regions.as_ref().map(|regions| regions.iter().map(letter).collect());
    VariantSpec { regions, ..VariantSpec::of(houses.chain(drawn.cages.iter().map(cage)).collect()) }
}

fn error(fault: &Fault) -> CaseError {
    match fault {
        Fault::Damaged(reason) => unreadable(reason.clone()),
        Fault::Timeout => CaseError::new(ErrorCode::Timeout, PrintFault::Late),
        Fault::ExtraConstraint(marks) => extra_constraint(marks.clone()),
        Fault::Part => unreadable(PrintFault::Part),
    }
}
