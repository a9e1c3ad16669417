//! What is wrong with a puzzle's sums, whatever its clues.

use std::fmt;

use super::constraint::Constraint;
use crate::grid::cell::Cell;
use crate::grid::shape::Shape;
use crate::message::{Commas, Voice, Words};
use crate::worded;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SumFault<'a> {
    /// Two cages share these cells. The puzzle may have one solution all the same.
    Overlap([&'a Constraint; 2], Vec<Cell>),
    /// The cells of the constraint add up to at least `least` and at most `most`, but never its sum.
    OutOfReach { constraint: &'a Constraint, least: u32, most: u32 },
    /// The cages fill the grid, but their sums make another total than its digits.
    Total { stated: u32, true_total: u32 },
}

impl<'a> SumFault<'a> {
    pub fn all(constraints: &'a [Constraint], shape: Shape) -> Vec<Self> {
        let mut faults: Vec<Self> = Vec::new();
        let mut owners: Vec<Option<&Constraint>> = vec![None; shape.area()];
        let cages = constraints.iter().filter(|cage| matches!(cage, Constraint::Cage { .. }));
        for cage in cages.clone() {
            let first_new = faults.len();
            for &cell in cage.cells() {
                let Some(owner) = owners[shape.index(cell)].replace(cage) else { continue };
                let known = faults[first_new..].iter_mut().find_map(|fault| match fault {
                    Self::Overlap([earlier, _], cells) if *earlier == owner => Some(cells),
                    _ => None,
                });
                match known {
                    Some(cells) => cells.push(cell),
                    None => faults.push(Self::Overlap([owner, cage], vec![cell])),
                }
            }
        }
        let side = u32::from(shape.side());
        let true_total = side * side * (side + 1) / 2;
        let stated = cages.map(|cage| cage.sum().map(u32::from)).sum::<Option<u32>>();
        let fills_grid = faults.is_empty() && owners.iter().all(Option::is_some);
        faults.extend(constraints.iter().filter_map(|sum| Self::out_of_reach(sum, side)));
        let stated = stated.filter(|&stated| fills_grid && stated != true_total);
        faults.extend(stated.map(|stated| Self::Total { stated, true_total }));
        faults
    }

    fn out_of_reach(constraint: &'a Constraint, side: u32) -> Option<Self> {
        let count = constraint.cells().len() as u32;
        let lowest = |count: u32| count * (count + 1) / 2;
        let (least, most) = match constraint {
            Constraint::Cage { .. } => (lowest(count), count * (side + 1) - lowest(count)),
            Constraint::Sandwich { .. } => (0, lowest(side - 1).saturating_sub(1)),
            _ => (count, count * side),
        };
        let is_reached = (least..=most).contains(&constraint.sum()?.into());
        (!is_reached).then_some(Self::OutOfReach { constraint, least, most })
    }

    /// The cells at fault. A wrong total has no place.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Overlap(_, cells) => cells,
            Self::OutOfReach { constraint, .. } => constraint.cells(),
            Self::Total { .. } => &[],
        }
    }
}

impl Words for SumFault<'_> {
    fn say(&self, voice: Voice, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::Overlap([first, second], cells) => {
                let (first, second, cells) =
                    (first.said(voice), second.said(voice), Commas(cells.clone()).in_words(voice));
                worded!(
                    voice.language,
                    "{first} and {second} overlap in {cells}",
                    "{first} y {second} se solapan en {cells}"
                )
            }
            Self::OutOfReach { constraint, least, most } => {
                let constraint = constraint.said(voice);
                worded!(
                    voice.language,
                    "{constraint} cannot reach its sum, which must be from {least} to {most}",
                    "{constraint} no alcanza su suma, que debe ir de {least} a {most}"
                )
            }
            Self::Total { stated, true_total } => worded!(
                voice.language,
                "the cages add up to {stated}, but the grid's total is {true_total}",
                "las jaulas suman {stated}, pero el total de la cuadrícula es {true_total}"
            ),
        })
    }
}
