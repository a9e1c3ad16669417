//! Tables of which cells and houses meet, built once for each shape, and anew for each variant.

use std::sync::{LazyLock, OnceLock};

use givens_core::error::CaseError;
use givens_core::grid::{ConstraintKind, Grid, House, Set, Shape, Subject, bits};

use super::Technique;
use super::houses::{HouseKind, SEARCH_ORDER, SLOTS, slot, split};
use super::sets::{CellTable, Mask};

/// The words in a set of cells of a 9x9 grid with 27 houses. Every technique is written once, over `W`
/// words, and compiled twice: at this width the side is a constant.
pub(super) const USUAL: usize = 2;

/// The words in a set of cells of any other shape.
pub(super) const ANY: usize = 10;

pub(super) const MAX_SIDE: usize = Shape::MAX_SIDE as usize;

/// Refuses a variant with a rule that no technique knows, on behalf of `subject`.
pub fn require_ratable(grid: &Grid, subject: Subject) -> Result<(), CaseError> {
    use ConstraintKind::*;
    if !grid.is_variant() {
        return Ok(());
    }
    grid.refuse_constraints(subject, |kind| {
        matches!(kind, X | Diagonal | Antidiagonal | Windoku | Disjoint | Region | Cage)
            || matches!(kind, AntiKnight | AntiKing | Odd | Even | Candidates)
    })
}

/// Evaluates `$body` with the geometry of `$grid`, at the width that suits it.
macro_rules! with_geometry {
    ($grid:expr, |$geometry:ident| $body:expr) => {{
        use $crate::logic::geometry::Geometry;
        if Geometry::is_usual($grid) {
            let own = Geometry::usual().for_variant($grid);
            let $geometry = own.as_deref().unwrap_or(Geometry::usual());
            $body
        } else {
            let own = Geometry::of($grid.shape()).for_variant($grid);
            let $geometry = own.as_deref().unwrap_or(Geometry::of($grid.shape()));
            $body
        }
    }};
}
pub(super) use with_geometry;

/// Where a cell lies in its house of one kind.
#[derive(Clone, Copy, Default)]
struct HousePosition {
    number: u8,
    position: u8,
}

#[derive(Clone)]
pub(super) struct Geometry<const W: usize> {
    pub(super) shape: Shape,
    /// A grid without clues that has these rules.
    pub(super) rules: Grid,
    has_boxes: bool,
    /// Whether cells see each other only in houses, and no sum binds them.
    allows_swaps: bool,
    extra_count: u8,
    /// For each cell, its extra houses. Empty for a classic puzzle.
    extras: Vec<Vec<HousePosition>>,
    cell_positions: CellTable<[HousePosition; 3], W>,
    /// For a cell and two kinds, the positions in its first house that also lie in its second.
    overlaps: CellTable<[[Mask; 3]; 3], W>,
    peers: CellTable<Set<W>, W>,
    members: [[u16; MAX_SIDE]; SLOTS],
    areas: [Set<W>; SLOTS],
}

impl Geometry<USUAL> {
    pub(super) fn usual() -> &'static Self {
        static GEOMETRY: LazyLock<Geometry<USUAL>> =
            LazyLock::new(|| Geometry::new(&Grid::empty(Shape::CLASSIC)));
        &GEOMETRY
    }

    /// Whether the houses of `grid` fit this width.
    #[inline]
    pub(super) fn is_usual(grid: &Grid) -> bool {
        grid.as_classic().is_some()
            || grid.shape().side() == 9 && grid.has_boxes() && grid.extra_house_count() == 0
    }
}

impl Geometry<ANY> {
    pub(super) fn of(shape: Shape) -> &'static Self {
        // By side and box height. No box is more than 12 high, and 0 stands for none.
        static GEOMETRIES: [[OnceLock<Box<Geometry<ANY>>>; 13]; MAX_SIDE + 1] =
            [const { [const { OnceLock::new() }; 13] }; MAX_SIDE + 1];
        let height = shape.boxes().map_or(0, |(_, height)| height);
        let geometry = &GEOMETRIES[usize::from(shape.side())][usize::from(height)];
        geometry.get_or_init(|| Box::new(Self::new(&Grid::empty(shape))))
    }
}

impl<const W: usize> Geometry<W> {
    /// The houses of `rules`, and the peers that they give.
    fn new(rules: &Grid) -> Self {
        let (shape, extra_count) = (rules.shape(), rules.extra_house_count() as u8);
        let mut geometry = Self {
            shape,
            rules: rules.without_clues(),
            has_boxes: rules.has_boxes(),
            allows_swaps: true,
            extra_count,
            extras: vec![Vec::new(); if extra_count > 0 { shape.area() } else { 0 }],
            cell_positions: CellTable::filled(Default::default()),
            overlaps: CellTable::filled(Default::default()),
            peers: CellTable::filled(Set::EMPTY),
            members: [[0; MAX_SIDE]; SLOTS],
            areas: [Set::EMPTY; SLOTS],
        };
        for house in rules.houses() {
            let (kind, number) = split(house);
            for (position, cell) in (0..).zip(rules.cells_of(house)) {
                let (cell, place) = (shape.index(cell), HousePosition { number, position });
                match kind {
                    HouseKind::Extra => geometry.extras[cell].push(place),
                    _ => geometry.cell_positions[cell][kind as usize] = place,
                }
                geometry.members[slot(house)][usize::from(position)] = cell as u16;
                geometry.areas[slot(house)].insert(cell);
            }
        }
        for house in rules.houses() {
            let area = geometry.area(house);
            for cell in area.iter() {
                geometry.peers[cell] |= area - Set::of(cell);
                for (other, _) in geometry.main_houses_of(cell) {
                    if HouseKind::of(house) != HouseKind::Extra {
                        geometry.overlaps[cell][HouseKind::of(house) as usize]
                            [HouseKind::of(other) as usize] =
                            geometry.positions(house, geometry.area(other));
                    }
                }
            }
        }
        geometry
    }

    /// The geometry of `grid` if that is a variant, given the classic one of its side.
    #[inline]
    pub(super) fn for_variant(&self, grid: &Grid) -> Option<Box<Self>> {
        grid.is_variant().then(|| self.with_variant_of(grid))
    }

    fn with_variant_of(&self, grid: &Grid) -> Box<Self> {
        let has_own_houses = grid.regions().is_some() || grid.extra_house_count() > 0;
        let mut geometry = Box::new(if has_own_houses { Self::new(grid) } else { self.clone() });
        geometry.rules = grid.without_clues();
        geometry.allows_swaps = grid.geometry().relations().is_empty();
        for cell in 0..self.cell_count() {
            let peers = grid.geometry().peers(cell);
            geometry.allows_swaps &= std::mem::replace(&mut geometry.peers[cell], peers) == peers;
        }
        geometry
    }

    /// This geometry without the techniques that swap digits. In an overlap, another grid may forbid the
    /// swap.
    pub(super) fn without_swaps(&self) -> Box<Self> {
        let mut geometry = Box::new(self.clone());
        geometry.allows_swaps = false;
        geometry
    }

    /// Whether a puzzle with these rules can come to need a technique, and may use it.
    #[inline]
    pub(super) fn fits(&self, technique: Technique) -> bool {
        (self.allows_swaps || !technique.needs_swaps())
            && (self.rules.is_variant() || technique.fits(self.shape))
    }

    #[inline]
    pub(super) fn side(&self) -> u8 {
        if W == USUAL { 9 } else { self.shape.side() }
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        usize::from(self.side()).pow(2)
    }

    /// Every digit, or every position of a house.
    #[inline]
    pub(super) fn all(&self) -> Mask {
        (1 << self.side()) - 1
    }

    #[inline]
    pub(super) fn has_boxes(&self) -> bool {
        W == USUAL || self.has_boxes
    }

    /// The kinds of house that this grid has, in [`SEARCH_ORDER`].
    #[inline]
    pub(super) fn kinds(&self) -> &'static [HouseKind] {
        let has_extras = W != USUAL && self.extra_count > 0;
        &SEARCH_ORDER[usize::from(!self.has_boxes())..3 + usize::from(has_extras)]
    }

    /// Every house, in that order.
    #[inline]
    pub(super) fn houses(&self) -> impl Iterator<Item = House> {
        self.kinds().iter().flat_map(|&kind| self.houses_by(kind))
    }

    #[inline]
    pub(super) fn houses_by(&self, kind: HouseKind) -> impl Iterator<Item = House> + use<W> {
        let count =
            if W != USUAL && kind == HouseKind::Extra { self.extra_count } else { self.side() };
        (0..count).map(move |number| kind.house(number))
    }

    /// The houses of `cell` with its position in each, in the order in which the scale looks
    /// around a cell.
    #[inline]
    pub(super) fn houses_of(&self, cell: usize) -> impl Iterator<Item = (House, u8)> {
        let (mut main, mut extras) = (self.main_houses_of(cell), self.extra_houses_of(cell));
        // With `chain`, the loops of the usual grid would not be unrolled.
        std::iter::from_fn(move || {
            if W == USUAL { main.next() } else { main.next().or_else(|| extras.next()) }
        })
    }

    #[inline]
    pub(super) fn extra_houses_of(&self, cell: usize) -> impl Iterator<Item = (House, u8)> {
        let extras = self.extras.get(cell).filter(|_| W != USUAL).map_or(&[][..], Vec::as_slice);
        extras.iter().map(|place| (House::Extra(place.number), place.position))
    }

    /// The box, row and column of `cell`, with its position in each.
    #[inline]
    pub(super) fn main_houses_of(&self, cell: usize) -> impl Iterator<Item = (House, u8)> + use<W> {
        let cell_positions = self.cell_positions[cell];
        let kinds =
            &[HouseKind::Box, HouseKind::Row, HouseKind::Column][usize::from(!self.has_boxes())..];
        kinds.iter().map(move |&kind| {
            let HousePosition { number, position } = cell_positions[kind as usize];
            (kind.house(number), position)
        })
    }

    #[inline]
    pub(super) fn house_of(&self, cell: usize, kind: HouseKind) -> House {
        kind.house(self.cell_positions[cell][kind as usize].number)
    }

    /// The houses that hold all of `cells`.
    pub(super) fn houses_around(&self, cells: Set<W>) -> impl Iterator<Item = House> {
        let houses = cells.iter().take(1).flat_map(|cell| self.houses_of(cell));
        houses.map(|(house, _)| house).filter(move |&house| (cells - self.area(house)).is_empty())
    }

    /// The positions in the `within` house of `cell` that also lie in its `other` house.
    #[inline]
    pub(super) fn overlap(&self, cell: usize, within: HouseKind, other: HouseKind) -> Mask {
        self.overlaps[cell][within as usize][other as usize]
    }

    #[inline]
    pub(super) fn cell_at(&self, house: House, position: u8) -> usize {
        usize::from(self.members[slot(house)][usize::from(position)])
    }

    #[inline]
    pub(super) fn cells_at(&self, house: House, positions: Mask) -> Set<W> {
        bits(positions).map(|position| self.cell_at(house, position)).collect()
    }

    /// The positions in `house` of those of `cells` that lie in it.
    pub(super) fn positions(&self, house: House, cells: Set<W>) -> Mask {
        if W != USUAL && HouseKind::of(house) == HouseKind::Extra {
            let is_in = |&position: &u8| cells.contains(self.cell_at(house, position));
            return (0..self.side()).filter(is_in).fold(0, |mask, position| mask | 1 << position);
        }
        let position =
            |cell: usize| self.cell_positions[cell][HouseKind::of(house) as usize].position;
        (cells & self.area(house)).iter().fold(0, |mask, cell| mask | 1 << position(cell))
    }

    /// The cells of `house`.
    #[inline]
    pub(super) fn area(&self, house: House) -> Set<W> {
        self.areas[slot(house)]
    }

    /// The cells of the houses of a kind with these `numbers`.
    pub(super) fn area_of_all(&self, kind: HouseKind, numbers: Mask) -> Set<W> {
        bits(numbers).fold(Set::EMPTY, |cells, number| cells | self.area(kind.house(number)))
    }

    /// The other cells that must differ from `cell`: those that it *sees*.
    #[inline]
    pub(super) fn peers(&self, cell: usize) -> Set<W> {
        self.peers[cell]
    }

    /// The cells that see all of `cells`.
    #[inline]
    pub(super) fn common_peers(&self, cells: Set<W>) -> Set<W> {
        cells.iter().fold(Set::FULL, |common, cell| common & self.peers(cell))
    }
}
