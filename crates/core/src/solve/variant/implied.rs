//! Sums that a puzzle implies without stating them.

use std::collections::HashSet;

use super::marks::CellList;
use super::network::Network;
use crate::grid::{Equation, Relation, Set};

type Cells = Set<4>;

/// The most cells of an implied sum in which digits may repeat. Longer ones cost more time than
/// they save.
const MAX_MIXED_CELLS: u32 = 5;
/// The same for a sum of only innies or only outies.
const MAX_ONE_SIDED_CELLS: u32 = 4;
/// The most sums that are tried in unions, since that takes cubic time.
const MAX_UNITED: usize = 40;
/// A union whose total lies further than this from its bounds seldom narrows anything.
const MAX_SLACK: i32 = 20;

/// Adds the implied sums, and says whether there were any.
pub(super) fn add(network: &mut Network) -> bool {
    let stated = network.checks.len();
    let sum_of = |relation: &Relation| match relation {
        Relation::Sum { cells, total } => Some((set_of(cells), i32::from(*total))),
        _ => None,
    };
    let sums: Vec<(Cells, i32)> = network.geometry.relations().iter().filter_map(sum_of).collect();
    if !sums.is_empty() {
        let houses: Vec<Cells> = network.geometry.houses().map(set_of).collect();
        add_unions(network, &sums, &houses);
        add_innies_and_outies(network, &sums, &houses);
    }
    network.checks.len() > stated
}

fn set_of(cells: &[u16]) -> Cells {
    cells.iter().map(|&cell| usize::from(cell)).collect()
}

fn list_of(cells: Cells) -> CellList {
    cells.iter().map(|cell| cell as u8).collect()
}

fn add_innies_and_outies(network: &mut Network, sums: &[(Cells, i32)], houses: &[Cells]) {
    let mut known = HashSet::new();
    for area in Equation::areas(houses, network.side) {
        let [innies, outies, mixed] = Equation::of_area(area, sums, network.side);
        let limits = [MAX_ONE_SIDED_CELLS, MAX_ONE_SIDED_CELLS, MAX_MIXED_CELLS];
        for (equation, max_cells) in [innies, outies, mixed].into_iter().zip(limits) {
            let Equation { added, subtracted, total } = equation;
            if !(1..network.side as u32).contains(&equation.len()) {
                continue;
            }
            if subtracted.is_empty() && network.all_differ(&list_of(added)) {
                if known.insert(equation) {
                    network.add_total(list_of(added), total);
                }
            } else if equation.len() <= max_cells && known.insert(equation) {
                let signed = |cells: Cells, sign| cells.iter().map(move |cell| (cell as u8, sign));
                network.add_sum(
                    &Vec::from_iter(signed(added, 1).chain(signed(subtracted, -1))),
                    total,
                );
            }
        }
    }
}

/// Sums that lean the same way can crowd a house between them, as high little killers on
/// neighbouring diagonals do. From each sum that is no cage, this grows the union with least slack.
fn add_unions(network: &mut Network, sums: &[(Cells, i32)], houses: &[Cells]) {
    let side = network.side;
    let loose = sums.iter().copied().filter(|sum| !network.all_differ(&list_of(sum.0)));
    let loose: Vec<_> = loose.take(MAX_UNITED).collect();
    // Rows, columns and boxes each bound the total, since the digits in each of them differ.
    let partitions = 2 + usize::from(network.geometry.shape().boxes().is_some());
    let slack = |(cells, total): (Cells, i32)| {
        let least_in = |&house: &Cells| (1..=(house & cells).len() as i32).sum::<i32>();
        let least = houses.chunks_exact(side).take(partitions).map(|all| all.iter().map(least_in));
        let upside_down = cells.len() as i32 * (side as i32 + 1) - total;
        total.min(upside_down) - least.map(Iterator::sum).max().unwrap_or(0)
    };
    let mut known = HashSet::new();
    for &seed in &loose {
        let grow = |&(cells, total): &(Cells, i32)| {
            let apart = loose.iter().filter(|other| !other.0.meets(cells));
            apart.map(|other| (cells | other.0, total + other.1)).min_by_key(|&union| slack(union))
        };
        let best = std::iter::successors(grow(&seed), grow).min_by_key(|&union| slack(union));
        if let Some((cells, total)) = best.filter(|&best| slack(best) < MAX_SLACK)
            && known.insert(cells)
        {
            network.add_total(list_of(cells), total);
        }
    }
}
