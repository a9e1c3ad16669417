//! Innies and outies: the rule of 45.
//!
//! Houses that do not overlap have a known total. Less the cages that they hold, that leaves a sum
//! of the cells that stick in, or of those that stick out, or a difference of the two.

use crate::grid::set::Set;

/// The digits of the cells `added`, less those of the cells `subtracted`, make the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Equation<const W: usize> {
    pub added: Set<W>,
    pub subtracted: Set<W>,
    pub total: i32,
}

impl<const W: usize> Equation<W> {
    /// The areas worth a look: each of the `houses`, then each run of rows and of columns, which
    /// are the first houses.
    pub fn areas(houses: &[Set<W>], side: usize) -> Vec<Set<W>> {
        let mut areas = houses.to_vec();
        for count in 2..=side {
            let runs = houses.chunks_exact(side).take(2).flat_map(|lines| lines.windows(count));
            areas.extend(runs.map(|run| run.iter().fold(Set::EMPTY, |area, &line| area | line)));
        }
        areas
    }

    /// What an area of whole houses implies, given `sums` of cells: with none of the sums that cross
    /// its edge (the innies), with all of them (the outies), and with those that lie mostly inside.
    /// A sum that overlaps an earlier one is left out.
    pub(crate) fn of_area(area: Set<W>, sums: &[(Set<W>, i32)], side: usize) -> [Self; 3] {
        let total = area.len() as i32 * (side as i32 + 1) / 2;
        let mut innies = Self { added: area, subtracted: Set::EMPTY, total };
        for &sum in sums {
            if innies.added.includes(sum.0) {
                innies.take_away(sum);
            }
        }
        let (mut outies, mut mixed) = (innies, innies);
        let mut used = area - innies.added;
        for &sum in sums.iter().filter(|sum| sum.0.meets(innies.added)) {
            if !sum.0.meets(used) {
                used |= sum.0;
                outies.take_away(sum);
                if (sum.0 - area).len() < (sum.0 & area).len() {
                    mixed.take_away(sum);
                }
            }
        }
        [innies, outies, mixed].map(Self::with_some_added)
    }

    /// The same equation, negated if all its cells are subtracted.
    pub fn with_some_added(self) -> Self {
        let Self { added, subtracted, total } = self;
        if added.is_empty() {
            Self { added: subtracted, subtracted: added, total: -total }
        } else {
            self
        }
    }

    /// The number of cells.
    #[expect(clippy::len_without_is_empty, reason = "no caller asks")]
    pub fn len(&self) -> u32 {
        (self.added | self.subtracted).len()
    }

    /// Subtracts cells whose total is known.
    pub fn take_away(&mut self, (cells, total): (Set<W>, i32)) {
        self.subtracted |= cells - self.added;
        self.added = self.added - cells;
        self.total -= total;
    }
}
