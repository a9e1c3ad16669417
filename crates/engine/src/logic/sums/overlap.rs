//! Combinations that the houses and cages around a sum rule out.

use givens_core::grid::{Grid, House, Set, bits};

use super::narrow::Sum;
use super::terms::Cells;
use crate::logic::deduction::{Effect, Objection, SumGrounds};
use crate::logic::sets::{Mask, lowest};

/// What follows once the combinations of `sum` that meet an objection are left out.
pub(super) fn test<'a>(
    sum: &Sum,
    cages: impl Iterator<Item = &'a Sum>,
    houses: &[(House, Cells)],
    marks: &[Mask],
    rules: &Grid,
) -> Option<(Effect, SumGrounds)> {
    let mut left = Some(sum.fitting(marks)).filter(|sets| sets.len() > 1)?;
    let (around, mut ruled_out) = (Surroundings::of(sum, cages, houses, marks, rules), Vec::new());
    left.retain(|&set| around.objection(set).map(|why| ruled_out.push((set, why))).is_none());
    if ruled_out.is_empty() {
        return None;
    }
    let (effect, digits) = sum.follow(&left, marks, rules.geometry())?;
    Some((effect, SumGrounds::Overlap { ruled_out, left, digits }))
}

/// What stands around the cells of a sum.
struct Surroundings {
    /// Houses, each with the digits that it can only have in those cells.
    needs: Vec<(House, Mask)>,
    /// Cells that see them all, and the sets of digits that those may hold.
    rivals: Vec<(Cells, Vec<Mask>)>,
}

impl Surroundings {
    /// Those of `sum`, given what is left of each cage.
    fn of<'a>(
        sum: &Sum,
        cages: impl Iterator<Item = &'a Sum>,
        houses: &[(House, Cells)],
        marks: &[Mask],
        rules: &Grid,
    ) -> Self {
        let digits_in = |cells: Cells| cells.iter().fold(0, |digits, cell| digits | marks[cell]);
        let crossed = houses.iter().filter(|house| (house.1 & sum.cells).has_several());
        let confined = |&(house, cells): &(House, Cells)| {
            (house, digits_in(cells & sum.cells) & !digits_in(cells - sum.cells))
        };
        let needs = crossed.map(confined).filter(|need| need.1 != 0).collect();

        let peers = sum.cells.iter().map(|cell| rules.geometry().peers(cell));
        let seen = peers.fold(Set::FULL, |all: Cells, peers| all & peers);
        let is_small = |&cell: &usize| (1..=sum.len as u32).contains(&marks[cell].count_ones());
        let alone = |cell: usize| {
            let digits = bits(marks[cell]).map(|digit| 1 << digit);
            (Set::of(cell), digits.collect())
        };
        let cages = cages.filter(|cage| cage.len > 1 && seen.includes(cage.cells));
        let cages = cages.map(|cage| (cage.cells, cage.fitting(marks)));
        Self { needs, rivals: seen.iter().filter(is_small).map(alone).chain(cages).collect() }
    }

    /// Why the cells cannot hold the digits of `set`, if they cannot.
    fn objection(&self, set: Mask) -> Option<Objection> {
        if let Some(&(house, digits)) = self.needs.iter().find(|need| need.1 & !set != 0) {
            return Some(Objection::Lacks { house, digit: lowest(digits & !set) });
        }
        let starved = self.rivals.iter().find(|rival| rival.1.iter().all(|own| own & set != 0));
        starved.map(|rival| Objection::Starves(rival.0.to_vec()))
    }
}
