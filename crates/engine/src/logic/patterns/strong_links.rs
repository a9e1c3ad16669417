//! Two or three strong links of one digit, joined end to end.
//!
//! Joined ends share a house, so at most one of them holds the digit. Then one of the two free ends
//! must, and the digit leaves every cell that sees both.

use std::cmp::Reverse;

use givens_core::grid::{House, Set, bits};

use crate::logic::Technique;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Best, Deduction, Reason, StrongLink};
use crate::logic::geometry::Geometry;
use crate::logic::houses::{HouseKind, slot};
use crate::logic::sets::{Mask, has_several, has_two, lowest};

/// The lowest value, then the most removals.
type Key = (u16, Reverse<u32>);

/// A strong link, taken in one direction.
#[derive(Clone, Copy)]
struct DirectedLink<const W: usize> {
    house: House,
    is_grouped: bool,
    start: LinkEnd<W>,
    end: LinkEnd<W>,
}

#[derive(Clone, Copy)]
struct LinkEnd<const W: usize> {
    cells: Set<W>,
    /// The slots of the houses that hold all these cells.
    houses: u128,
    /// The digit's places that see all these cells, outside the link's house.
    seen_by: Set<W>,
}

impl<const W: usize> DirectedLink<W> {
    fn cells(&self) -> Set<W> {
        self.start.cells | self.end.cells
    }

    fn leads_to(&self, next: &Self) -> bool {
        self.end.houses & next.start.houses != 0 && !self.cells().meets(next.cells())
    }

    /// The cells of the house in which this link meets the next.
    fn joint(&self, next: &Self, geometry: &Geometry<W>) -> Set<W> {
        let around = geometry.houses_around(self.end.cells | next.start.cells);
        around.last().map_or(Set::EMPTY, |house| geometry.area(house))
    }
}

pub(in crate::logic) fn find_two<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let (mut best, mut links) = (Best::new(), Vec::new());
    for digit in bits(changes.digits) {
        gather(board, digit, false, &mut links);
        for (index, first) in links.iter().enumerate() {
            for last in links[index + 1..].iter().filter(|last| first.leads_to(last)) {
                let victims = first.start.seen_by & last.end.seen_by;
                let technique = match (HouseKind::of(first.house), HouseKind::of(last.house)) {
                    _ if victims.is_empty() => continue,
                    (HouseKind::Box, HouseKind::Box) => continue,
                    _ if first.is_grouped || last.is_grouped => Technique::GroupedStrongLinks,
                    (HouseKind::Box | HouseKind::Extra, _)
                    | (_, HouseKind::Box | HouseKind::Extra) => Technique::TurbotFish,
                    (a, b) if a == b => Technique::Skyscraper,
                    _ => Technique::TwoStringKite,
                };
                offer(&mut best, board, (technique, 0), digit, &[first, last], victims);
            }
        }
    }
    best.take()
}

pub(in crate::logic) fn find_three<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
) -> Option<Deduction> {
    let geometry = board.geometry;
    let (mut best, mut links, mut lasts) = (Best::new(), Vec::new(), Vec::new());
    for digit in bits(changes.digits) {
        gather(board, digit, true, &mut links);
        // One direction of the middle link gives every pattern once.
        for middle in links.iter().step_by(2) {
            lasts.clear();
            lasts.extend(links.iter().filter(|last| middle.leads_to(last)).copied());
            for first in links.iter().filter(|first| first.leads_to(middle)) {
                for last in &lasts {
                    let victims = first.start.seen_by & last.end.seen_by;
                    if victims.is_empty() || first.cells().meets(last.cells()) {
                        continue;
                    }
                    let joints = first.joint(middle, geometry) | middle.joint(last, geometry);
                    let victims = victims - geometry.area(middle.house) - joints;
                    let chain = [first, middle, last];
                    let value = (Technique::ThreeStrongLinks, extra_for_three(chain));
                    offer(&mut best, board, value, digit, &chain, victims);
                }
            }
        }
    }
    best.take()
}

/// The tenths that three links are worth above the plainest three.
fn extra_for_three<const W: usize>(links: [&DirectedLink<W>; 3]) -> u32 {
    let kinds = links.map(|link| HouseKind::of(link.house));
    match () {
        _ if links.iter().any(|link| link.is_grouped) => 3,
        _ if kinds.contains(&HouseKind::Box) => 1,
        _ if kinds == [kinds[0]; 3] => 0,
        _ => 2,
    }
}

fn offer<const W: usize>(
    best: &mut Best<Key>,
    board: &Board<W>,
    (technique, extra): (Technique, u32),
    digit: u8,
    links: &[&DirectedLink<W>],
    victims: Set<W>,
) {
    best.offer((technique.lowest().plus(extra).tenths(), Reverse(victims.len())), || {
        let effect = board.removal(victims, 1 << digit)?;
        let links = links.iter().map(|link| StrongLink {
            house: link.house,
            ends: [link.start.cells.to_vec(), link.end.cells.to_vec()],
        });
        let reason = Reason::StrongLinks { digit, links: links.collect() };
        Some(Deduction::new(technique, effect, reason).harder_by(extra))
    });
}

/// Lists the strong links of `digit`, each in both directions.
fn gather<const W: usize>(
    board: &Board<W>,
    digit: u8,
    parallel: bool,
    links: &mut Vec<DirectedLink<W>>,
) {
    let geometry = board.geometry;
    links.clear();
    for house in geometry.kinds().iter().rev().flat_map(|&kind| geometry.houses_by(kind)) {
        let spots = board.spots(house, digit);
        let Some([first, second]) = split_into_ends(geometry, house, spots, parallel) else {
            continue;
        };
        let outside = board.places(digit) - geometry.area(house);
        let end = |positions| {
            let cells = geometry.cells_at(house, positions);
            let houses = geometry.houses_around(cells).fold(0, |all, house| all | 1 << slot(house));
            LinkEnd { cells, houses, seen_by: outside & geometry.common_peers(cells) }
        };
        let mut add = |half: Mask| {
            let (start, end) = (end(half), end(spots & !half));
            let link = DirectedLink { house, is_grouped: !has_two(spots), start, end };
            links.extend([link, DirectedLink { start: end, end: start, ..link }]);
        };
        add(first);
        // The cell where a row and a column cross may count for either.
        if first & second != 0 {
            add(second);
        }
    }
}

/// The two ends of the strong link that `spots` form in `house`, if they form one. In a box the
/// ends lie on a row and a column, which may share a cell, or if allowed on two `parallel` lines.
fn split_into_ends<const W: usize>(
    geometry: &Geometry<W>,
    house: House,
    spots: Mask,
    parallel: bool,
) -> Option<[Mask; 2]> {
    if has_two(spots) {
        return Some([1 << lowest(spots), spots & (spots - 1)]);
    }
    let kind = HouseKind::of(house);
    if !has_several(spots) || !geometry.has_boxes() || kind == HouseKind::Extra {
        return None;
    }
    let along = |other, some: Mask| {
        spots & geometry.overlap(geometry.cell_at(house, lowest(some)), kind, other)
    };
    let split = |first_kind, second_kind| {
        let first = along(first_kind, spots);
        let rest = Some(spots & !first).filter(|&rest| rest != 0)?;
        let second = along(second_kind, rest);
        (rest & !second == 0 && first & !second != 0).then_some([first, second])
    };
    if kind != HouseKind::Box {
        return split(HouseKind::Box, HouseKind::Box);
    }
    let cross = split(HouseKind::Row, HouseKind::Column)
        .or_else(|| split(HouseKind::Column, HouseKind::Row));
    if cross.is_some() || !parallel || spots.count_ones() < 4 {
        return cross;
    }
    split(HouseKind::Row, HouseKind::Row).or_else(|| split(HouseKind::Column, HouseKind::Column))
}
