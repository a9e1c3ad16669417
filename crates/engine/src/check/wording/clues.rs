//! Faults of the clues themselves.

use std::borrow::Cow;

use givens_core::grid::{Cell, Clash, Grid, OfGrid, Orbit, SumFault, Symmetry};
use givens_core::language::Language;
use givens_core::message::Words;
use givens_core::solve::Solutions;
use givens_core::worded;

use super::phrases::{Fault, clauses, clauses_by, join, list};
use super::variants::unmet_constraints;
use crate::check::answer::clashing_cells;
use crate::check::counts::clues_by_grid;
use crate::check::findings::Findings;
use crate::check::messages::CheckFault;
use crate::check::puzzle::Puzzle;
use crate::check::rules::Rules;

pub(super) fn count<'a>(
    grid: &Grid,
    rules: &Rules,
    is_too_many: bool,
    language: Language,
) -> Fault<'a> {
    let (least, most) = rules.clue_range(grid.shape()).into_inner();
    let mut counts = match grid.shape().is_overlap() {
        true => Vec::from_iter(clues_by_grid(grid).map(|(corner, clues)| (Some(corner), clues))),
        false => vec![(None, grid.clue_count())],
    };
    counts.retain(|&(_, clues)| if is_too_many { clues > most } else { clues < least });
    let sentence = |&(corner, clues): &(Option<Cell>, usize)| {
        let of_grid = OfGrid(corner).in_words(language);
        if is_too_many {
            worded!(
                language,
                "the clue count{of_grid} is {clues}, above the limit of {most}",
                "el número de pistas{of_grid} es {clues}, por encima del límite de {most}"
            )
        } else {
            worded!(
                language,
                "the clue count{of_grid} is {clues}, below the limit of {least}",
                "el número de pistas{of_grid} es {clues}, por debajo del límite de {least}"
            )
        }
    };
    Fault::whole(clauses(&counts, language, sentence))
}

pub(super) fn asymmetry<'a>(grid: &Grid, symmetry: Symmetry, language: Language) -> Fault<'a> {
    let (cells, shape) = (symmetry.broken_cells(grid), grid.shape());
    if !symmetry.suits(shape) {
        return Fault::whole(CheckFault::NotSquare { symmetry }.in_words(language));
    }
    let opens_orbit = |&cell: &Cell| symmetry.images(shape, cell).all(|image| image >= cell);
    let firsts: Cow<_> = match symmetry {
        // A half turn pairs the first cell with the last.
        Symmetry::Rotate180 => cells[..cells.len() / 2].into(),
        _ => cells.iter().copied().filter(opens_orbit).collect(),
    };
    // Every JSON result of a puzzle without symmetry has six of these, so they are not formatted.
    let message =
        clauses_by(&firsts, language, |&cell, text| match symmetry.partner(shape, cell) {
            Some(other) => {
                let pair = [[cell], [other]];
                let full = usize::from(grid.get(cell) == 0);
                write_unpartnered(&pair[full], &pair[1 - full], language, text);
            }
            None => {
                let (full, empty): (Orbit, Orbit) =
                    symmetry.orbit(shape, cell).into_iter().partition(|&cell| grid.get(cell) != 0);
                write_unpartnered(&full, &empty, language, text);
            }
        });
    Fault::at(cells, message)
}

#[inline(always)]
fn write_unpartnered(full: &[Cell], empty: &[Cell], language: Language, text: &mut String) {
    let has = match full.len() {
        1 => language.pick(" is filled but its ", " tiene pista pero "),
        _ => language.pick(" are filled but their ", " tienen pista pero "),
    };
    let (partner, is_empty) = match empty.len() {
        1 => (language.pick("partner ", "su pareja "), language.pick(" is empty", " está vacía")),
        _ => (
            language.pick("partners ", "sus parejas "),
            language.pick(" are empty", " están vacías"),
        ),
    };
    write_names(full, language, text);
    text.push_str(has);
    text.push_str(partner);
    write_names(empty, language, text);
    text.push_str(is_empty);
}

#[inline(always)]
fn write_names(cells: &[Cell], language: Language, text: &mut String) {
    match cells {
        [cell] => cell.with_name(|name| text.push_str(name)),
        _ => text.push_str(&list(cells, language)),
    }
}

pub(super) fn clashes<'a>(grid: &Grid, language: Language) -> Fault<'a> {
    let faults = Vec::from_iter(grid.clashes().map(Clash::fault));
    let message = clauses(&faults, language, |fault| fault.in_words(language));
    with_sum_faults(Fault::at(clashing_cells(grid), message), grid, language)
}

/// `fault`, and after it what is wrong with the sums of `grid`, which may be its cause.
fn with_sum_faults<'a>(mut fault: Fault<'a>, grid: &Grid, language: Language) -> Fault<'a> {
    let faults = grid.sum_faults();
    if !faults.is_empty() {
        let sentences = clauses(&faults, language, |fault| fault.in_words(language));
        fault.message = format!("{}; {sentences}", fault.message);
        fault.cells.extend(faults.iter().flat_map(SumFault::cells));
    }
    fault
}

/// Names the cells that the clues alone leave no digit for, or else the constraints that they leave
/// no way to meet, if there are any.
pub(super) fn no_solution<'a>(grid: &Grid, language: Language) -> Fault<'a> {
    let is_blocked = |&cell: &Cell| grid.get(cell) == 0 && grid.free_digits(cell).next().is_none();
    let mut cells: Vec<Cell> = grid.shape().cells().filter(is_blocked).collect();
    let blocked = list(&cells, language);
    let unmet = if cells.is_empty() { unmet_constraints(grid) } else { Vec::new() };
    let message = if !unmet.is_empty() {
        cells.extend(unmet.iter().flat_map(|constraint| constraint.cells()));
        let names = unmet.iter().map(|constraint| constraint.in_words(language));
        let names = list(&Vec::from_iter(names), language);
        worded!(
            language,
            "there is no solution: the clues leave no way to meet {names}",
            "no hay solución: con estas pistas no se puede cumplir {names}"
        )
    } else if cells.is_empty() && grid.is_variant() {
        worded!(language, "there is no solution", "no hay solución")
    } else if cells.is_empty() {
        worded!(
            language,
            "there is no solution, although no clues clash",
            "no hay solución, aunque ninguna pista choca con otra"
        )
    } else {
        worded!(
            language,
            "there is no solution: no digit fits in {blocked}",
            "no hay solución: ninguna cifra cabe en {blocked}"
        )
    };
    with_sum_faults(Fault::at(cells, message), grid, language)
}

pub(super) fn not_unique<'a>(puzzle: &Puzzle, language: Language) -> Fault<'a> {
    let cells = puzzle.solutions.map(Solutions::differences).unwrap_or_default();
    let open = list(&cells, language);
    let message = worded!(
        language,
        "there are several solutions, and two differ in {open}",
        "hay varias soluciones, y dos difieren en {open}"
    );
    with_sum_faults(Fault::at(cells, message), puzzle.grid, language)
}

pub(super) fn not_minimal<'a>(findings: &Findings, language: Language) -> Fault<'a> {
    let spare = findings.evidence.as_ref().map_or(&[][..], |evidence| &evidence.spare);
    let or_without = language.pick("; or without ", "; o sin ");
    let write = |orbit: &Orbit, text: &mut String| text.push_str(&list(orbit, language));
    let sets = join(spare, [or_without; 2], language, write);
    Fault::at(
        spare.concat(),
        worded!(
            language,
            "the solution stays unique without {sets}",
            "la solución sigue siendo única sin {sets}"
        ),
    )
}

pub(super) fn off_page<'a>(language: Language) -> Fault<'a> {
    Fault::whole(worded!(
        language,
        "the edge of the page, or a crop, cuts the grid or its answer",
        "el borde de la página, o un recorte, corta la cuadrícula o su solución"
    ))
}
