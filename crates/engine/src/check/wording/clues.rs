//! Faults of the clues themselves.

use std::fmt;

use givens_core::grid::{Cell, Clash, Grid, OfGrid, Orbit, SumFault, Symmetry};
use givens_core::language::Language;
use givens_core::message::Words;
use givens_core::solve::Solutions;
use givens_core::worded;

use super::phrases::{Fault, clauses, join, list, listed};
use super::variants::unmet_constraints;
use crate::check::answer::clashing_cells;
use crate::check::counts::clues_by_grid;
use crate::check::findings::Findings;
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
    Fault::whole(clauses(&Vec::from_iter(counts.iter().map(sentence)), language))
}

pub(super) fn asymmetry<'a>(grid: &Grid, symmetry: Symmetry, language: Language) -> Fault<'a> {
    let (cells, shape) = (symmetry.broken_cells(grid), grid.shape());
    let opens_orbit = |&&cell: &&Cell| symmetry.images(shape, cell).all(|image| image >= cell);
    let faults = cells.iter().filter(opens_orbit).map(|&cell| {
        fmt::from_fn(move |f| write_unpartnered(grid, &symmetry.orbit(shape, cell), language, f))
    });
    let message = clauses(&Vec::from_iter(faults), language);
    Fault::at(cells, message)
}

fn write_unpartnered(
    grid: &Grid,
    orbit: &[Cell],
    language: Language,
    f: &mut fmt::Formatter,
) -> fmt::Result {
    let (full, empty): (Orbit, Orbit) =
        orbit.iter().copied().partition(|&cell| grid.get(cell) != 0);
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
    write!(f, "{}{has}{partner}{}{is_empty}", listed(&full, language), listed(&empty, language))
}

pub(super) fn clashes<'a>(grid: &Grid, language: Language) -> Fault<'a> {
    let sentence = |clash: Clash| clash.fault().in_words(language);
    let message = clauses(&grid.clashes().map(sentence).collect::<Vec<_>>(), language);
    with_sum_faults(Fault::at(clashing_cells(grid), message), grid, language)
}

/// `fault`, and after it what is wrong with the sums of `grid`, which may be its cause.
fn with_sum_faults<'a>(mut fault: Fault<'a>, grid: &Grid, language: Language) -> Fault<'a> {
    let faults = grid.sum_faults();
    if !faults.is_empty() {
        let sentences = Vec::from_iter(faults.iter().map(|f| f.in_words(language)));
        fault.message = format!("{}; {}", fault.message, clauses(&sentences, language));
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
    let sets: Vec<String> = spare.iter().map(|orbit| list(orbit, language)).collect();
    let or_without = language.pick("; or without ", "; o sin ");
    let sets = join(&sets, or_without, or_without, language);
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
