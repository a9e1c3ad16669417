//! The rules on two cells, as tables from the candidates of one to those of the other.

use super::marks::{Digits, Marks};
use crate::grid::{Geometry, PairConstraint, Relation};

/// A rule as one of its cells sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct View {
    rule: PairConstraint,
    is_first: bool,
    are_peers: bool,
}

/// For the low and the high byte of a cell's candidates, the digits that they allow the other cell.
type Partners = [[Digits; 256]; 2];

#[derive(Default)]
pub(super) struct Pairs {
    tables: Vec<Partners>,
    /// A cell, the other cell and the table between them, ordered by the first.
    links: Vec<[u8; 3]>,
    /// Where the links of each cell start.
    starts: Vec<usize>,
}

impl Pairs {
    pub(super) fn new(geometry: &Geometry) -> Self {
        let mut pairs = Self::default();
        let mut views = Vec::new();
        for relation in geometry.relations() {
            let &Relation::Pair([a, b], rule) = relation else { continue };
            let are_peers = geometry.are_peers(a.into(), b.into());
            for (from, to) in [(a, b), (b, a)] {
                let view =
                    View { rule, is_first: from == a || rule != PairConstraint::Less, are_peers };
                let table = views.iter().position(|&known| known == view).unwrap_or_else(|| {
                    views.push(view);
                    pairs.tables.push(view.partners(geometry.shape().side()));
                    views.len() - 1
                });
                pairs.links.push([from as u8, to as u8, table as u8]);
            }
        }
        if !pairs.links.is_empty() {
            pairs.links.sort_unstable_by_key(|link| link[0]);
            let start = |cell| pairs.links.partition_point(|link| usize::from(link[0]) < cell);
            pairs.starts = (0..=geometry.shape().area()).map(start).collect();
        }
        pairs
    }

    pub(super) fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// Narrows the cells that share a rule with `cell`, perhaps to nothing.
    #[inline(always)]
    pub(super) fn narrow_beside(&self, cell: u8, marks: &mut Marks) {
        let [low, high] = marks[cell].to_le_bytes().map(usize::from);
        let cell = usize::from(cell);
        for &[_, other, table] in &self.links[self.starts[cell]..self.starts[cell + 1]] {
            let table = &self.tables[usize::from(table)];
            marks[other] &= table[0][low] | table[1][high];
        }
    }
}

impl View {
    fn partners(self, side: u8) -> Partners {
        let mut table = [[0; 256]; 2];
        for own in 1..=side {
            let fits = |&other: &u8| {
                let (first, second) = if self.is_first { (own, other) } else { (other, own) };
                self.rule.allows(first, second) && !(self.are_peers && own == other)
            };
            let partners = (1..=side).filter(fits).fold(0, |set, other| set | 1 << (other - 1));
            let (byte, bit) = (usize::from(own - 1) / 8, (own - 1) % 8);
            let (without, with) = table[byte].split_at_mut(1 << bit);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | partners);
        }
        table
    }
}
