//! The order in which marks are looked for: from those that are printed on top to those beneath.

use givens_core::grid::Cell;
use givens_core::printed::PrintedMark;
use kurbo::{Rect, Vec2};

use super::sheet::{Sheet, middle};
use super::straighten::straighten;
use super::strokes::{Stroke, lift};
use super::{cages, contents, edges, labels, lines, outside, rounds, rules};
use crate::cells::{Content, Reading, count};
use crate::geometry::Turn;
use crate::lattice::Lattice;
use crate::scene::Scene;

/// A grid all of whose ink is explained. Its cells are upright.
#[derive(Default)]
pub(crate) struct Marked {
    pub(crate) turn: Turn,
    pub(crate) cells: Vec<Reading>,
    pub(crate) marks: Vec<PrintedMark>,
    /// Whether a line runs down from the top left of each grid, and from its top right.
    pub(crate) diagonals: [bool; 2],
    /// For each axis, the ink of the rule between each cell and the one before it.
    pub(crate) weights: [Vec<f64>; 2],
    /// Where its frame and the numbers outside that stand on the page.
    pub(crate) outside: Vec<Rect>,
    /// Whether it surely has marks, even if they are not all read.
    has_marks: bool,
}

pub(crate) enum Outcome {
    Marked(Marked),
    /// Nothing but digits, rings and pencil marks, between rules of these weights.
    Plain([Vec<f64>; 2]),
    /// Ink that is no known mark, in a grid that has others or not.
    Unexplained {
        cell: Cell,
        has_marks: bool,
    },
}

pub(crate) struct MarkReader<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) lattice: &'a Lattice,
    pub(crate) alphabet: &'a str,
    /// Whether the page speaks of numbers outside a grid.
    pub(crate) expects_outside: bool,
}

impl MarkReader<'_> {
    /// Reads the grid in the first of `turns`, or in another if it has marks that are read only so.
    pub(crate) fn read(&self, turns: &[Turn]) -> Outcome {
        let first = self.read_turned(turns[0]);
        let Outcome::Unexplained { has_marks: true, .. } = first else { return first };
        let mut others = turns[1..].iter().map(|&turn| self.read_turned(turn));
        others
            .find(|other| matches!(other, Outcome::Marked(own) if own.is_clear()))
            .unwrap_or(first)
    }

    fn read_turned(&self, turn: Turn) -> Outcome {
        let (mut sheet, to_page) = straighten(self.scene, self.lattice, turn);
        let mut found = Marked { turn, weights: rules::erase(&mut sheet), ..Marked::default() };
        if let Err(cell) = self.explain(&mut sheet, &mut found) {
            let is_rule = |mark: &PrintedMark| {
                !matches!(
                    mark,
                    PrintedMark::SmallDigits { .. }
                        | PrintedMark::Disc { .. }
                        | PrintedMark::Square { .. }
                )
            };
            return Outcome::Unexplained {
                cell,
                has_marks: found.has_marks || found.marks.iter().any(is_rule),
            };
        }
        let pencilled = found
            .marks
            .iter()
            .filter(|mark| matches!(mark, PrintedMark::SmallDigits { .. }))
            .count();
        let blanks = count(&found.cells, |content| content == Content::Blank);
        // Candidates in most of the blank cells make a grid of hints.
        if found.diagonals == [false; 2]
            && pencilled == found.marks.len()
            && (pencilled == 0 || 2 * pencilled > blanks)
        {
            return Outcome::Plain(found.weights);
        }
        // A sum may stand between the frame and what was taken for the edge of its cell.
        found.outside.push(Rect::new(0.0, 0.0, sheet.columns as f64, sheet.rows as f64));
        found.outside.iter_mut().for_each(|bounds| *bounds = to_page.transform_rect_bbox(*bounds));
        Outcome::Marked(found)
    }

    /// Fails with the first cell whose ink is not explained.
    fn explain(&self, sheet: &mut Sheet, found: &mut Marked) -> Result<(), Cell> {
        let marks = &mut found.marks;
        found.outside = outside::find(sheet, self.expects_outside, marks)?;
        rounds::quadruples(sheet, self.alphabet, marks)?;
        labels::capitals(sheet, marks);
        // Beside an edge, the arc of a ring and the line from it would pass for a sign.
        let rings = rounds::rings(sheet);
        edges::find(sheet, marks)?;
        found.diagonals = diagonals(sheet, &self.lattice.grids(found.turn))
            .inspect_err(|_| found.has_marks = true)?;
        found.has_marks = found.diagonals != [false; 2];
        let cages = cages::find(sheet).inspect_err(|_| found.has_marks = true)?;
        found.has_marks |= cages.all.iter().any(|cells| cells.len() > 1);
        let sums = labels::sums(sheet, &cages, marks)?;

        let fills = rounds::fills(sheet)?;
        let links = lines::links(sheet, &rings, &fills);
        found.has_marks |= !links.is_empty();
        let circled = lines::join(sheet, &links, &rings, &fills, marks)?;
        sums.iter().try_for_each(|sum| sum.confirm(sheet))?;
        // A white digit on a dark cell leaves no ink.
        let is_hollow = |cell: &&Cell| rings.iter().any(|ring| ring.cells.contains(cell));
        sheet.pale.iter().find(|cell| !is_hollow(cell)).map_or(Ok(()), |&cell| Err(cell))?;
        found.cells = contents::read(sheet, self.alphabet, marks)?;
        circled.into_iter().for_each(|cell| found.cells[sheet.index(cell)].has_ornament = true);
        Ok(())
    }
}

impl Marked {
    /// Whether it shows symbols, and none is in doubt. Without any, no turn is better than another.
    fn is_clear(&self) -> bool {
        let has_sum = |mark: &PrintedMark| matches!(mark, PrintedMark::Cage { sum: Some(_), .. });
        count(&self.cells, |content| matches!(content, Content::Doubtful(_))) == 0
            && self.marks.iter().filter(|mark| has_sum(mark)).count()
                + count(&self.cells, |content| content != Content::Blank)
                >= 8
    }
}

/// Finds and lifts the lines on the diagonals of the grids with these `corners`. Fails with the corner
/// of one that has other lines than the first.
fn diagonals(sheet: &mut Sheet, corners: &[Cell]) -> Result<[bool; 2], Cell> {
    let side = if corners.len() > 1 { 9 } else { sheet.columns };
    let of_grid = |&corner: &Cell| {
        [(-0.5, 1.0), (side as f64 - 0.5, -1.0)].map(|(right, way)| {
            Stroke::diagonal(sheet, middle(corner) + (right, -0.5), Vec2::new(way, 1.0), side)
        })
    };
    let strokes = Vec::from_iter(corners.iter().map(of_grid));
    let drawn = |own: &[Option<Vec<Stroke>>; 2]| own.each_ref().map(Option::is_some);
    let first = strokes.first().map_or([false; 2], drawn);
    if let Some(other) = strokes.iter().position(|own| drawn(own) != first) {
        return Err(corners[other]);
    }
    lift(sheet, &Vec::from_iter(strokes.into_iter().flatten().flatten().flatten()), &[]);
    Ok(first)
}
