//! From a printed grid to a case.

use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::{Cell, Constraint, Grid, Shape};
use givens_core::message::{Clauses, Place};
use givens_core::printed::{DrawnConstraints, ExtraMarks, Fault, PrintedCells, PrintedGrid};
use givens_core::title::{self, Force, Gloss};

use super::glossary::Glossary;
use super::meaning::{Interpreted, Interpreter, no_meaning};

use crate::alphabet::{Mark, text_of};
use crate::answer::{Fill, MAX_BLANKS};
use crate::assemble::{Assembler, FoundGrid, Item, Stands};
use crate::draft::{Cells, Draft, Labelled, extra_constraint, note_hidden_grid, unreadable};
use crate::messages::{Note, PrintFault, VariantFault};
use crate::options::{Boxes, ReadOptions, shape_of};
use crate::overlap::{self, GAP};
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

    let mut legend = legend.join(" ");
    let mut case = match &printed.cells {
        Ok(cells) => {
            let of_section = Vec::from_iter(assembler.section_sources());
            case(cells, &title, &mut legend, &of_section, assembler.options())
        }
        Err(fault) => Case::failed(error(fault), None),
    };
    case.line = place.line;
    case.grid = case.grid.map_err(|error| error.at(place));
    if printed.is_cut {
        case.details_mut().is_off_page = true;
        case.details_mut().notes.push(Note::Cut.into());
    }
    let fill = case.grid.as_ref().map_or(Fill::of_printed(printed), Fill::of);
    let case = case.labelled(Some(&title)).at_level(level);
    let grid = FoundGrid::new(case, fill, Stands::Drawn, !title.is_empty());
    assembler.take(Item::Grid(grid.with_legend(&legend)))
}

/// Takes out of `legend` the sentences whose rules the case is given.
fn case(
    cells: &PrintedCells,
    title: &str,
    legend: &mut String,
    of_section: &[&str],
    options: &ReadOptions,
) -> Case {
    let marks = cells.text.split(',').map(|cell| Mark::of_field(cell).unwrap_or(Mark::Text));
    let marks: Vec<_> = marks.collect();
    let boxes = match boxes(cells, &marks, options) {
        Ok(boxes) => boxes,
        Err(error) => return Case::failed(error, None),
    };
    let mut case = Draft { boxes, ..Draft::default() }.finish(Cells::Marks(marks.clone()), options);
    case.grid = match &cells.doubts[..] {
        doubts @ [_, ..] => {
            Err(unreadable(PrintFault::Doubts { doubts: Clauses(doubts.to_vec()) }))
        }
        [] => case.grid.and_then(|grid| no_ink_lost(grid, cells)),
    };

    let mut interpret = |shape, grid: Option<&Grid>| {
        let glossary = Glossary::of(&[title, legend], of_section);
        let digit = |symbol| digit_of(symbol, cells, grid, options);
        let is_pencilled = matches!(cells.decoration, Some(ExtraMarks::SmallNumbers { .. }));
        let found = Interpreted::default();
        let mut interpreter =
            Interpreter { glossary: &glossary, shape, digit: &digit, is_pencilled, found };
        interpreter.add_marks(&cells.constraints.marks);
        let rest = unspent(legend, &mut interpreter, options);
        let found = interpreter.found;
        if grid.is_some() && found.unknown.is_none() {
            *legend = rest;
        }
        found
    };
    let mut spec = spec_of(&cells.constraints);
    let Ok(grid) = &case.grid else {
        let shape = shape_of(cells.rows.into(), boxes).ok().filter(|_| options.as_read);
        let Some((shape, found)) = shape.map(|shape| (shape, interpret(shape, None))) else {
            return case;
        };
        if found.unknown.is_some() {
            return case;
        }
        case.keep_text(options, || text_of(&marks));
        spec.constraints.extend(found.constraints);
        return case.under_unreadable(shape, spec);
    };
    let found = interpret(grid.shape(), Some(grid));
    // An answer may repeat the marks of its puzzle without the words on them.
    if let Some(marks) =
        found.unknown.filter(|marks| !grid.is_full() || *marks == ExtraMarks::NumbersOutside)
    {
        return Case::failed(no_meaning(marks), None);
    }
    let decoration = cells.decoration.clone().filter(|marks| match marks {
        ExtraMarks::Shading => !found.explains_shading,
        ExtraMarks::SmallNumbers { .. } => {
            !found.constraints.iter().any(|own| matches!(own, Constraint::Candidates { .. }))
        }
        _ => true,
    });
    let decoration = decoration.map(|marks| VariantFault::NotCovered { rule: marks.into() }.into());
    spec.constraints.extend(found.constraints);
    note_hidden_grid(&mut case);
    let note = boxes.is_none().then_some(Note::NoBoxes);
    case.under(VariantSpec { note, unread: decoration.or(found.doubt), ..spec })
}

/// The boxes or the overlap with which `marks` are read, if any are drawn or asked for.
fn boxes(
    cells: &PrintedCells,
    marks: &[Mark],
    options: &ReadOptions,
) -> Result<Option<Boxes>, CaseError> {
    let (rows, columns) = (usize::from(cells.rows), usize::from(cells.columns));
    if cells.is_overlap {
        let has_cell = |cell: Cell| {
            marks.get(usize::from(cell.row) * columns + usize::from(cell.column)) != Some(&GAP)
        };
        let shape = overlap::covering(rows, columns, has_cell);
        return shape
            .map(|shape| Some(Boxes::Of(shape)))
            .ok_or(extra_constraint(ExtraMarks::Overlap));
    }
    if columns != rows {
        return Err(unreadable(PrintFault::NotSquare { rows: cells.rows, columns: cells.columns }));
    }
    let drawn = cells.boxes.and_then(|(width, height)| Shape::with_boxes(width, height));
    Ok(match cells.constraints.regions {
        Some(_) => Some(Boxes::None),
        None => options.boxes.or(drawn.map(Boxes::Of)),
    })
}

/// Adds the rules that sentences of ours give without a drawing. What is left are the sentences
/// that are not ours, whose marks were not found, or that the assembler applies.
fn unspent(legend: &str, interpreter: &mut Interpreter, options: &ReadOptions) -> String {
    let is_left = |sentence: &&str| {
        let Some(gloss) = Gloss::read(sentence) else { return true };
        let is_applied =
            || title::stated_in(sentence, false).iter().any(|own| own.force == Force::Applies);
        if gloss.kind.global().is_some() && (options.variant.is_some() || is_applied()) {
            return true;
        }
        !interpreter.add_worded(&gloss)
            && !interpreter.found.constraints.iter().any(|own| own.kind() == gloss.kind)
    };
    Vec::from_iter(title::sentences(legend).filter(is_left)).join(" ")
}

/// The digit that a small `symbol` stands for. It is 0, which no constraint takes, if the clues
/// are written in an alphabet that is neither the usual one nor named.
fn digit_of(symbol: char, cells: &PrintedCells, grid: Option<&Grid>, options: &ReadOptions) -> u8 {
    let value = |symbol: char| match &options.symbols {
        Some(named) => {
            named.alphabet().iter().position(|&own| own == symbol).map(|at| at as u8 + 1)
        }
        None => symbol.to_digit(36).map(|value| value as u8),
    };
    let agrees = |(text, &digit): (&str, &u8)| {
        digit == 0 || text.parse().ok().and_then(value).is_none_or(|own| own == digit)
    };
    let is_alike = grid.is_none_or(|grid| cells.text.split(',').zip(grid.digits()).all(agrees));
    value(symbol).filter(|_| is_alike).unwrap_or(0)
}

/// In text `0` and `X` are blanks. In print they are only where all the blanks are written so.
fn no_ink_lost(grid: Grid, cells: &PrintedCells) -> Result<Grid, CaseError> {
    let texts = cells.text.split(',').filter(|&text| !cells.is_overlap || text != "#");
    let texts = texts.zip(grid.shape().cells());
    let blanks: Vec<_> = texts.filter(|&(_, cell)| grid.get(cell) == 0).collect();
    let is_style = blanks.len() > MAX_BLANKS && blanks.iter().all(|(text, _)| *text == blanks[0].0);
    match blanks.iter().find(|(text, _)| !text.is_empty() && !is_style) {
        Some((text, cell)) => {
            Err(unreadable(PrintFault::NoDigit { cell: *cell, text: (*text).into() }))
        }
        None => Ok(grid),
    }
}

/// The regions and the further houses, which need no words.
pub(crate) fn spec_of(drawn: &DrawnConstraints) -> VariantSpec {
    let diagonals = match drawn.diagonals {
        [true, true] => Some(Constraint::X),
        [true, false] => Some(Constraint::Diagonal),
        [false, true] => Some(Constraint::Antidiagonal),
        [false, false] => None,
    };

    let houses = diagonals.into_iter().chain(drawn.has_windows.then_some(Constraint::Windoku));
    let letter = |&region: &u8| char::from(b'A' + region);
    let regions = drawn.regions.as_ref().map(|regions| regions.iter().map(letter).collect());
    VariantSpec { regions, ..VariantSpec::of(houses.collect()) }
}

fn error(fault: &Fault) -> CaseError {
    match fault {
        Fault::Damaged(reason) => unreadable(reason.clone()),
        Fault::Timeout => CaseError::new(ErrorCode::Timeout, PrintFault::Late),
        Fault::ExtraConstraint(marks) => extra_constraint(marks.clone()),
        Fault::Part => unreadable(PrintFault::Part),
    }
}
