//! Clues that break a rule by themselves.
//!
//! Each constraint is tested as it is written, without its compiled geometry. On a full grid that
//! decides whether the grid is a solution, which makes these tests the reference for the solvers.

use super::bits::bits;
use super::cell::Cell;
use super::clues::Grid;
use super::house::House;
use super::messages::{ClashFault, OfGrid};
use super::variant::{Constraint, global_houses, global_pairs};
use crate::message::And;

/// Clues that no solution can have together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash<'a> {
    pub cause: Cause<'a>,
    pub cells: Vec<Cell>,
}

/// The rule that a [`Clash`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause<'a> {
    House(House, OfGrid),
    /// The region of a jigsaw, by its symbol.
    Region(char),
    /// A constraint under which the cells must differ.
    Repeat(&'a Constraint),
    /// A constraint on the values of the digits.
    Values(&'a Constraint),
}

impl Clash<'_> {
    /// This clash as a message.
    pub fn fault(self) -> ClashFault {
        let cells = And(self.cells);
        match (self.cause, &cells.0[..]) {
            (Cause::House(house, of_grid), _) => ClashFault::InHouse { cells, house, of_grid },
            (Cause::Region(symbol), _) => ClashFault::InRegion { cells, symbol },
            (Cause::Repeat(constraint), _) => {
                ClashFault::Repeat { cells, constraint: constraint.name() }
            }
            (Cause::Values(constraint), &[cell]) => {
                ClashFault::Value { cell, constraint: constraint.name() }
            }
            (Cause::Values(constraint), _) => {
                ClashFault::Values { cells, constraint: constraint.name() }
            }
        }
    }
}

impl<'a> Clash<'a> {
    /// The constraint that is broken, unless it is a house or a region.
    pub fn constraint(&self) -> Option<&'a Constraint> {
        match self.cause {
            Cause::Repeat(constraint) | Cause::Values(constraint) => Some(constraint),
            Cause::House(..) | Cause::Region(_) => None,
        }
    }

    /// The most of its cells that can keep their digits.
    pub fn most_kept(&self) -> usize {
        if matches!(self.cause, Cause::Values(_)) { self.cells.len() - 1 } else { 1 }
    }
}

impl Grid {
    /// Whether `answer` is a full grid that keeps this grid's rules. Its own rules are ignored.
    #[doc(hidden)]
    pub fn allows_answer(&self, answer: &Self) -> bool {
        answer.shape().is_like(self.shape())
            && answer.is_full()
            && answer.clone().under_variant_of(self).clashes().next().is_none()
    }

    /// Whether `answer` keeps these rules and these clues.
    #[doc(hidden)]
    pub fn is_solved_by(&self, answer: &Self) -> bool {
        self.allows_answer(answer) && self.clues().all(|(cell, clue)| answer.get(cell) == clue)
    }

    /// Every digit that stands more than once in a house, and then every broken constraint.
    #[doc(hidden)]
    pub fn clashes(&self) -> impl Iterator<Item = Clash<'_>> {
        let shape = self.shape();
        let in_houses = shape.grids().flat_map(move |corner| {
            let of_grid = OfGrid(shape.is_overlap().then_some(corner));
            let cells = move |house| shape.cells_of(house).map(move |cell| cell.in_grid_at(corner));
            let is_in_earlier_grid = move |clash: &Clash| {
                let holds =
                    |other| clash.cells.iter().all(|cell| cell.within_grid_at(other).is_some());
                shape.grids().take_while(|&other| other != corner).any(holds)
            };
            let clashes = shape
                .houses()
                .flat_map(move |house| self.repeats(cells(house), Cause::House(house, of_grid)));
            clashes.filter(move |clash| !is_in_earlier_grid(clash))
        });
        let in_regions = self.jigsaw().into_iter().flat_map(move |regions| {
            (0..shape.side()).flat_map(move |number| {
                let cells = shape.cells().zip(regions.numbers());
                let cells = cells.filter(move |&(_, &n)| n == number).map(|(cell, _)| cell);
                self.repeats(cells, Cause::Region(regions.symbol(number)))
            })
        });
        let broken = self.constraints().iter().flat_map(|constraint| self.breaches(constraint));
        in_houses.chain(in_regions).chain(broken)
    }

    fn repeats<'a>(
        &'a self,
        cells: impl Iterator<Item = Cell> + Clone,
        cause: Cause<'a>,
    ) -> impl Iterator<Item = Clash<'a>> {
        let (_, repeated) = cells.clone().fold((0u32, 0u32), |(seen, repeated), cell| {
            let bit = 1 << self.get(cell);
            (seen | bit, repeated | seen & bit)
        });
        bits(repeated & !1).map(move |digit| {
            let cells = cells.clone().filter(|&cell| self.get(cell) == digit).collect();
            Clash { cause, cells }
        })
    }

    fn breaches<'a>(&'a self, constraint: &'a Constraint) -> Vec<Clash<'a>> {
        use Constraint::*;
        let (shape, cells) = (self.shape(), constraint.cells());
        let pairs = global_pairs(constraint, self.constraints(), shape);
        let distinct: Vec<Vec<Cell>> = match constraint {
            AntiKnight | AntiKing => pairs.iter().map(Vec::from).collect(),
            Region { .. } | Cage { .. } | Renban { .. } => vec![without_revisits(cells)],
            _ => global_houses(constraint, shape),
        };
        let tested: Vec<Vec<Cell>> = match constraint {
            NonConsecutive | AllBlackDots | AllXv => pairs.iter().map(Vec::from).collect(),
            Odd { .. } | Even { .. } | Candidates { .. } => {
                cells.chunks(1).map(Vec::from).collect()
            }
            Whisper { .. } => cells.windows(2).filter(|s| s[0] != s[1]).map(Vec::from).collect(),
            Palindrome { .. } => {
                let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                mirrored.map(|(&a, &b)| vec![a, b]).collect()
            }
            Renban { .. } => distinct.clone(),
            _ => vec![cells.to_vec()],
        };
        let repeats = distinct
            .iter()
            .flat_map(|cells| self.repeats(cells.iter().copied(), Cause::Repeat(constraint)));
        let wrong = tested.into_iter().filter_map(|mut cells| {
            let digits: Vec<u32> = cells.iter().map(|&cell| self.get(cell).into()).collect();
            cells.retain(|&cell| self.get(cell) != 0);
            let is_broken = !cells.is_empty() && !allows(constraint, &digits, shape.side());
            is_broken.then_some(Clash { cause: Cause::Values(constraint), cells })
        });
        repeats.chain(wrong).collect()
    }
}

fn without_revisits(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Whether the `digits` of a constraint's cells, or of one of its pairs or single cells, might meet
/// it. A blank is 0. Where there is none the answer is exact.
fn allows(constraint: &Constraint, digits: &[u32], side: u8) -> bool {
    use Constraint::*;
    let value = u32::from(constraint.value(side).unwrap_or_default());
    let side = u32::from(side);
    let filled = || digits.iter().copied().filter(|&digit| digit != 0);
    let blanks = digits.len() - filled().count();
    let (low, high) = (filled().min().unwrap_or(0), filled().max().unwrap_or(0));
    // The least and the most that some of the cells can add up to.
    let totals = |digits: &[u32]| {
        let total =
            |blank| digits.iter().map(|&digit| if digit == 0 { blank } else { digit }).sum();
        total(1)..=total(side)
    };
    match constraint {
        Odd { .. } => low % 2 == 1,
        Even { .. } => low % 2 == 0,
        Candidates { digits, .. } => digits.contains(&(low as u8)),
        &Cage { sum: Some(sum), .. } | &LittleKiller { sum, .. } => {
            totals(digits).contains(&sum.into())
        }
        SumX { .. } => totals(digits).contains(&10),
        SumV { .. } => totals(digits).contains(&5),
        &Sandwich { sum, .. } => {
            let crusts = [1, side].map(|crust| digits.iter().position(|&digit| digit == crust));
            let [Some(a), Some(b)] = crusts else { return true };
            totals(digits.get(a.min(b) + 1..a.max(b)).unwrap_or_default()).contains(&sum.into())
        }
        Quadruple { digits: wanted, .. } => {
            let mut lacking = wanted.clone();
            for digit in filled() {
                let found = lacking.iter().position(|&wanted| digit == u32::from(wanted));
                found.map(|found| lacking.swap_remove(found));
            }
            lacking.len() <= blanks
        }
        Thermo { .. } => {
            // The digits can rise only if each digit less its place on the line never falls.
            let places = digits.iter().zip(1..).filter(|&(&digit, _)| digit != 0);
            let leads = places.map(|(&digit, place)| i64::from(digit) - place);
            let most = i64::from(side) - digits.len() as i64;
            [0].into_iter().chain(leads).chain([most]).is_sorted()
        }
        Arrow { .. } => {
            let (bulb, shaft) = digits.split_at(value as usize);
            let number =
                |blank| bulb.iter().fold(0, |n, &d| 10 * n + if d == 0 { blank } else { d });
            let shaft = totals(shaft);
            number(1) <= *shaft.end() && *shaft.start() <= number(side)
        }
        Renban { .. } => ((high - low) as usize) < digits.len(),
        Between { .. } => match *digits {
            [first, ref inner @ .., last] if first != 0 && last != 0 => {
                let between = first.min(last) + 1..first.max(last);
                inner.iter().all(|digit| *digit == 0 || between.contains(digit))
            }
            _ => true,
        },
        // The rest are about two cells, or only make cells differ.
        _ if blanks > 0 => true,
        NonConsecutive => high != low + 1,
        AllBlackDots => high != 2 * low,
        AllXv => low + high != 5 && low + high != 10,
        WhiteDot { .. } => high == low + value,
        BlackDot { .. } => high == low * value,
        Whisper { .. } => high >= low + value,
        Greater { .. } => digits[0] > digits[1],
        Palindrome { .. } => low == high,
        X | Diagonal | Antidiagonal | Windoku | Disjoint | AntiKnight | AntiKing => true,
        Region { .. } | Cage { sum: None, .. } => true,
    }
}
