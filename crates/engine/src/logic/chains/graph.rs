//! The candidates of a board, numbered, and the links between them.

use givens_core::grid::{House, Set, bits};
use smallvec::SmallVec;

use crate::logic::board::Board;
use crate::logic::deduction::{Cause, Claim};
use crate::logic::houses::{HouseKind, split};
use crate::logic::sets::{Mask, lowest};
use crate::logic::technique::MAX_CHAIN_SIDE;

const SIDE: usize = MAX_CHAIN_SIDE as usize;

/// A candidate, numbered by cell and then by digit.
pub(super) type Id = u16;

/// A claim about a candidate: twice its number, plus one if it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node(pub(super) u16);

impl Node {
    #[inline]
    pub(super) const fn on(id: Id) -> Self {
        Self(id * 2 + 1)
    }

    #[inline]
    pub(super) const fn off(id: Id) -> Self {
        Self(id * 2)
    }

    #[inline]
    pub(super) const fn id(self) -> Id {
        self.0 / 2
    }

    #[inline]
    pub(super) const fn holds(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) const fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Candidates of which exactly one is true: those of a cell, or of a digit in a house.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) house: Option<House>,
    len: u8,
    members: [Id; SIDE],
}

impl Group {
    #[inline]
    pub(super) fn members(&self) -> &[Id] {
        &self.members[..usize::from(self.len)]
    }

    #[inline]
    fn push(&mut self, id: Id) {
        self.members[usize::from(self.len)] = id;
        self.len += 1;
    }

    pub(super) fn cause(&self) -> Cause {
        self.house.map_or(Cause::Cell, Cause::House)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) cell: u8,
    pub(super) digit: u8,
    /// Its groups: that of its cell, then those of its box, row and column.
    pub(super) groups: [u16; 4],
    /// Where its rivals start in the graph's list, where those in other cells start, and the end.
    rivals: [u16; 3],
}

#[derive(Default)]
pub(super) struct Graph {
    /// The board's candidates when the graph was built.
    marks: Vec<Mask>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) groups: Vec<Group>,
    /// The number of each cell's first candidate.
    firsts: Vec<Id>,
    rivals: Vec<Id>,
    /// For each candidate, the groups of its extra houses. Empty unless the puzzle has such houses.
    extra_groups: Vec<SmallVec<[u16; 4]>>,
}

impl Graph {
    /// The graph of `board`, rebuilt only if that has changed.
    pub(super) fn update<const W: usize>(&mut self, board: &Board<W>) -> &Self {
        if self.marks != board.marks() {
            board.marks().clone_into(&mut self.marks);
            self.number(board);
            self.number_extra_houses(board);
            self.list_rivals(board);
        }
        self
    }

    fn number<const W: usize>(&mut self, board: &Board<W>) {
        self.vertices.clear();
        self.groups.clear();
        self.firsts.clear();
        // The group of each kind, house and digit. Its first spot opens it.
        let mut numbers = [[[0; SIDE]; SIDE]; 3];
        for (cell, &digits) in board.marks().iter().enumerate() {
            self.firsts.push(self.len());
            let of_cell = if digits == 0 { 0 } else { self.open(None) };
            for digit in bits(digits) {
                let mut groups = [of_cell; 4];
                if !board.geometry.has_boxes() {
                    // A group of one in place of the box, from which nothing follows.
                    groups[1] = self.open(None);
                }
                for (house, position) in board.geometry.main_houses_of(cell) {
                    let (kind, number) = split(house);
                    let group =
                        &mut numbers[kind as usize][usize::from(number)][usize::from(digit)];
                    if lowest(board.spots(house, digit)) == position {
                        *group = self.open(Some(house));
                    }
                    groups[if kind == HouseKind::Box { 1 } else { 2 + kind as usize }] = *group;
                }
                self.add(Vertex { cell: cell as u8, digit, groups, rivals: [0; 3] });
            }
        }
    }

    fn number_extra_houses<const W: usize>(&mut self, board: &Board<W>) {
        self.extra_groups.clear();
        for house in board.geometry.houses().filter(|house| matches!(house, House::Extra(_))) {
            self.extra_groups.resize(self.vertices.len(), SmallVec::new());
            for digit in bits(board.missing(house)) {
                let group = self.open(Some(house));
                for cell in (board.places(digit) & board.geometry.area(house)).iter() {
                    let id = self.id(cell, digit);
                    self.groups[usize::from(group)].push(id);
                    self.extra_groups[usize::from(id)].push(group);
                }
            }
        }
    }

    fn open(&mut self, house: Option<House>) -> u16 {
        self.groups.push(Group { house, len: 0, members: [0; SIDE] });
        self.groups.len() as u16 - 1
    }

    fn add(&mut self, vertex: Vertex) {
        let id = self.len();
        for group in vertex.groups {
            self.groups[usize::from(group)].push(id);
        }
        self.vertices.push(vertex);
    }

    fn list_rivals<const W: usize>(&mut self, board: &Board<W>) {
        self.rivals.clear();
        for id in self.ids() {
            let Vertex { cell, digit, groups, .. } = *self.vertex(id);
            let start = self.rivals.len() as u16;
            for (kind, group) in groups.into_iter().enumerate() {
                for &rival in self.groups[usize::from(group)].members() {
                    let is_listed =
                        kind > 1 && self.vertices[usize::from(rival)].groups[1] == groups[1];
                    if rival != id && !is_listed {
                        self.rivals.push(rival);
                    }
                }
            }
            if board.geometry.rules.is_variant() {
                let (geometry, cell) = (board.geometry, usize::from(cell));
                let houses = geometry.main_houses_of(cell);
                let listed = houses.fold(Set::EMPTY, |all, (house, _)| all | geometry.area(house));
                for peer in (board.places(digit) & (geometry.peers(cell) - listed)).iter() {
                    self.rivals.push(self.id(peer, digit));
                }
            }
            let in_cell = u16::from(self.group(groups[0]).len) - 1;
            self.vertices[usize::from(id)].rivals =
                [start, start + in_cell, self.rivals.len() as u16];
        }
    }

    #[inline]
    pub(super) fn len(&self) -> Id {
        self.vertices.len() as Id
    }

    pub(super) fn ids(&self) -> std::ops::Range<Id> {
        0..self.len()
    }

    /// The number of a candidate that the board has.
    pub(super) fn id(&self, cell: usize, digit: u8) -> Id {
        self.firsts[cell] + (self.marks[cell] & ((1 << digit) - 1)).count_ones() as Id
    }

    #[inline]
    pub(super) fn vertex(&self, id: Id) -> &Vertex {
        &self.vertices[usize::from(id)]
    }

    #[inline]
    pub(super) fn group(&self, number: u16) -> &Group {
        &self.groups[usize::from(number)]
    }

    /// What a true candidate makes false, in the scale's order: in its cell, unless the chain keeps
    /// to `one_digit`, then in its box, row and column, and then in its other peers.
    #[inline]
    pub(super) fn rivals(&self, id: Id, one_digit: bool) -> &[Id] {
        let bounds = self.vertex(id).rivals.map(usize::from);
        &self.rivals[bounds[usize::from(one_digit)]..bounds[2]]
    }

    /// The groups of a candidate's extra houses.
    #[inline]
    pub(super) fn extra_groups(&self, id: Id) -> &[u16] {
        self.extra_groups.get(usize::from(id)).map_or(&[], |groups| groups)
    }

    /// Why two candidates are rivals: the first group that they share, if there is any.
    pub(super) fn rivalry(&self, a: Id, b: Id) -> Cause {
        let groups = self.vertex(a).groups.iter().chain(self.extra_groups(a));
        let shared = groups.map(|&n| self.group(n)).find(|group| group.members().contains(&b));
        shared.map_or(Cause::Peers, Group::cause)
    }

    pub(super) fn claim(&self, node: Node) -> Claim {
        let vertex = self.vertex(node.id());
        Claim { cell: usize::from(vertex.cell), digit: vertex.digit, holds: node.holds() }
    }
}
