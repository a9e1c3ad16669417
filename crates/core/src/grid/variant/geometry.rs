//! Every rule of a puzzle as one of four things: a house, a pair of peers, a domain or a relation.

use std::slice::ChunksExact;
use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use super::constraint::Constraint;
use super::places::{global_houses, global_pairs, hidden_windows};
use super::regions::Regions;
use super::relation::{Cells, PairConstraint, Relation};
use crate::grid::cell::Cell;
use crate::grid::set::Set;
use crate::grid::shape::Shape;

/// The rules of a puzzle, compiled. Cells are positions in reading order.
#[derive(Clone, Debug)]
pub struct Geometry {
    shape: Shape,
    /// The cells of each house in turn, in reading order: rows, columns, boxes or regions, and then
    /// those that constraints add.
    houses: Vec<u16>,
    /// Houses that follow from the others. They speed up a search, but are no rule to a person.
    implied_houses: Vec<u16>,
    /// For each cell, a set of the cells that must differ from it, in `words` words.
    peers: Vec<u64>,
    words: usize,
    domains: Vec<u32>,
    relations: Vec<Relation>,
}

impl Geometry {
    /// The geometry of a classic puzzle, built once for each shape.
    pub(crate) fn of_shape(shape: Shape) -> &'static Self {
        // By side and box height. No box is more than 12 high, and 0 stands for none.
        static GEOMETRIES: [[OnceLock<Box<Geometry>>; 13]; Shape::MAX_SIDE as usize + 1] =
            [const { [const { OnceLock::new() }; 13] }; _];
        let height = shape.boxes().map_or(0, |(_, height)| height);
        let geometry = &GEOMETRIES[usize::from(shape.side())][usize::from(height)];
        geometry.get_or_init(|| Box::new(Self::of_houses(shape)))
    }

    fn of_houses(shape: Shape) -> Self {
        let (area, words) = (shape.area(), shape.area().div_ceil(64));
        let mut geometry = Self {
            shape,
            houses: Vec::new(),
            implied_houses: Vec::new(),
            peers: vec![0; area * words],
            words,
            domains: vec![(1 << shape.side()) - 1; area],
            relations: Vec::new(),
        };
        for corner in shape.grids() {
            for house in shape.houses() {
                let cells = shape.cells_of(house).map(|cell| cell.in_grid_at(corner));
                geometry.add_distinct(&geometry.indices(&Vec::from_iter(cells)));
            }
        }
        geometry
    }

    pub(super) fn compile(
        shape: Shape,
        regions: Option<&Regions>,
        constraints: &[Constraint],
    ) -> Self {
        let mut geometry =
            if shape.is_overlap() { Self::of_houses(shape) } else { Self::of_shape(shape).clone() };
        if let Some(regions) = regions {
            let mut members = vec![Cells::new(); shape.side().into()];
            for (cell, &number) in (0..).zip(regions.numbers()) {
                members[usize::from(number)].push(cell);
            }
            members.iter().for_each(|cells| geometry.add_house(cells));
        }
        geometry.relations.reserve(constraints.len());
        constraints.iter().for_each(|constraint| geometry.add(constraint, constraints));
        geometry
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The sets of cells that hold each digit once.
    pub fn houses(&self) -> ChunksExact<'_, u16> {
        self.houses.chunks_exact(self.shape.side().into())
    }

    pub(crate) fn implied_houses(&self) -> ChunksExact<'_, u16> {
        self.implied_houses.chunks_exact(self.shape.side().into())
    }

    /// The cells that must differ from `cell`. `W` words must hold the grid.
    #[inline]
    pub fn peers<const W: usize>(&self, cell: usize) -> Set<W> {
        Set::from_words(&self.peers[cell * self.words..][..self.words])
    }

    /// [`Self::peers`], for a grid of any size.
    pub(crate) fn peers_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        let words = self.peers[cell * self.words..][..self.words].iter().enumerate();
        words.flat_map(|(n, &word)| {
            Set::<1>::from_words(&[word]).iter().map(move |bit| 64 * n + bit)
        })
    }

    pub fn are_peers(&self, a: usize, b: usize) -> bool {
        self.peers[a * self.words + b / 64] >> (b % 64) & 1 != 0
    }

    /// The digits that each cell may hold, whatever the others do: bit 0 stands for 1.
    pub fn domains(&self) -> &[u32] {
        &self.domains
    }

    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    fn add(&mut self, constraint: &Constraint, all: &[Constraint]) {
        use Constraint::*;
        let mut cells = self.indices(constraint.cells());
        let value = constraint.value(self.shape.side()).unwrap_or_default();
        match constraint {
            X | Diagonal | Antidiagonal | Windoku | Disjoint => {
                for house in global_houses(constraint, self.shape) {
                    self.add_distinct(&self.indices(&house));
                }
                if *constraint == Windoku && !self.shape.is_overlap() {
                    self.implied_houses = self.indices(&hidden_windows(self.shape)).into_vec();
                }
            }
            AntiKnight | AntiKing | NonConsecutive | AllBlackDots | AllXv => {
                for pair in global_pairs(constraint, all, self.shape) {
                    let pair = pair.map(|cell| self.shape.index(cell) as u16);
                    match constraint {
                        NonConsecutive => self.add_steps(&pair, PairConstraint::NotConsecutive),
                        AllBlackDots => self.add_steps(&pair, PairConstraint::NotDouble),
                        AllXv => self.add_steps(&pair, PairConstraint::NotXv),
                        _ => self.add_peers(&pair),
                    }
                }
            }
            Region { .. } | Cage { sum: None, .. } => self.add_distinct(&cells),
            Odd { .. } | Even { .. } | Candidates { .. } => {
                self.restrict(&cells, constraint.allowed_digits().unwrap_or_default());
            }
            &Cage { sum: Some(total), .. } => {
                self.add_distinct(&cells);
                self.relations.push(Relation::Sum { cells, total });
            }
            &LittleKiller { sum: total, .. } => self.relations.push(Relation::Sum { cells, total }),
            SumX { .. } => self.relations.push(Relation::Sum { cells, total: 10 }),
            SumV { .. } => self.relations.push(Relation::Sum { cells, total: 5 }),
            &Sandwich { sum: total, .. } => {
                self.relations.push(Relation::Sandwich { cells, total })
            }
            Quadruple { digits, .. } => {
                self.relations.push(Relation::Contains { cells, digits: digits.clone() });
            }
            WhiteDot { .. } => self.add_steps(&cells, PairConstraint::Difference(value)),
            BlackDot { .. } => self.add_steps(&cells, PairConstraint::Ratio(value)),
            Whisper { .. } => self.add_steps(&cells, PairConstraint::Apart(value)),
            Greater { .. } => self.add_steps(&[cells[1], cells[0]], PairConstraint::Less),
            Thermo { .. } => {
                self.add_distinct(&cells);
                self.add_steps(&cells, PairConstraint::Less);
            }
            Arrow { .. } => self.relations.push(Relation::Arrow { cells, bulb: value }),
            Palindrome { .. } => {
                for (&a, &b) in cells.iter().zip(cells.iter().rev()).take(cells.len() / 2) {
                    self.add_steps(&[a, b], PairConstraint::Equal);
                }
            }
            Renban { .. } => {
                cells.sort_unstable();
                cells.dedup();
                self.add_distinct(&cells);
                self.relations.push(Relation::Run(cells));
            }
            Between { .. } if cells.len() > 2 => self.relations.push(Relation::Between(cells)),
            Between { .. } => {}
        }
    }

    fn indices(&self, cells: &[Cell]) -> Cells {
        cells.iter().map(|&cell| self.shape.index(cell) as u16).collect()
    }

    /// Makes the cells differ. If there is one for each digit, they are a house.
    fn add_distinct(&mut self, cells: &[u16]) {
        if cells.len() != usize::from(self.shape.side()) {
            return self.add_peers(cells);
        }
        let mut house = Cells::from_slice(cells);
        house.sort_unstable();
        if self.houses().all(|known| *known != *house) {
            self.add_house(&house);
        }
    }

    fn add_house(&mut self, cells: &[u16]) {
        self.houses.extend_from_slice(cells);
        self.add_peers(cells);
    }

    fn add_peers(&mut self, cells: &[u16]) {
        let mut all: SmallVec<[u64; 10]> = smallvec![0; self.words];
        cells.iter().for_each(|&cell| all[usize::from(cell / 64)] |= 1 << (cell % 64));
        for cell in cells.iter().map(|&cell| usize::from(cell)) {
            let peers = &mut self.peers[cell * self.words..][..self.words];
            peers.iter_mut().zip(&all).for_each(|(word, more)| *word |= more);
            peers[cell / 64] &= !(1 << (cell % 64));
        }
    }

    fn restrict(&mut self, cells: &[u16], digits: u32) {
        cells.iter().for_each(|&cell| self.domains[usize::from(cell)] &= digits);
    }

    /// Holds each cell of a line and the next to `rule`. A line may stay in a cell for a step.
    fn add_steps(&mut self, line: &[u16], rule: PairConstraint) {
        for &[a, b] in line.array_windows().filter(|[a, b]| a != b) {
            self.relations.push(Relation::Pair([a, b], rule));
        }
    }
}
