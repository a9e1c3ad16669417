//! The techniques of a killer: cage combinations, and innies and outies.
//!
//! A *sum* is some empty cells and their total: what a cage lacks, or what the cages leave of an
//! [`area`] of whole houses. What a step is worth depends on its sum, so these techniques have no
//! fixed rung. The ladder asks for the easiest step below the value of the rung that it is about to
//! try.

mod area;
mod narrow;
mod overlap;
mod terms;
mod value;

use self::area::{Area, Form, TIERS};
use self::narrow::Sum;

pub(super) use self::terms::Position;
use self::terms::{Cage, Cells, Test};
use super::Rating;
use super::deduction::{Deduction, SumSource};
use super::sets::Mask;
use givens_core::grid::{Constraint, Equation, Grid, House, Set};

/// Every sum of a puzzle, and how far each is known to have no step.
pub(super) struct Sums<'a> {
    rules: &'a Grid,
    houses: Vec<(House, Cells)>,
    cages: Vec<Cage>,
    /// The areas of the first `tiers` tiers. Easy puzzles never need the others.
    areas: Vec<Area>,
    tiers: usize,
    /// One for each cage, then one for each form of each area.
    slots: Vec<Slot>,
    /// For each slot, the value of its next test.
    values: Vec<Rating>,
    /// The candidates and the empty cells at the last search.
    marks: Vec<Mask>,
    blanks: Cells,
}

struct Slot {
    /// The cells in which a new digit changes the sum.
    reach: Cells,
    /// `None` while it is out of date.
    sum: Option<Sum>,
    /// The easiest test that may have a step.
    test: Test,
    /// The tier of its area, or `None` for a cage.
    tier: Option<usize>,
}

impl<'a> Sums<'a> {
    /// The sums of a puzzle with these rules, if it has any.
    pub(super) fn new(rules: &'a Grid) -> Option<Box<Self>> {
        let shape = rules.shape();
        let cage = |constraint: &Constraint| match *constraint {
            Constraint::Cage { ref cells, sum: Some(sum) } => {
                let cells = cells.iter().map(|&cell| shape.index(cell)).collect();
                Some(Cage { cells, total: sum.into() })
            }
            _ => None,
        };
        let cages: Vec<Cage> = rules.constraints().iter().filter_map(cage).collect();
        (!cages.is_empty()).then(|| {
            let set = |cells: &[u16]| cells.iter().map(|&cell| usize::from(cell)).collect();
            Box::new(Self {
                rules,
                houses: rules.houses().zip(rules.geometry().houses().map(set)).collect(),
                slots: cages.iter().map(|cage| Slot::new(cage.cells, None)).collect(),
                values: vec![value::least(None); cages.len()],
                cages,
                areas: Vec::new(),
                tiers: 0,
                marks: vec![Mask::MAX; shape.area()],
                blanks: (0..shape.area()).collect(),
            })
        })
    }

    /// The easiest step that is worth less than `limit`.
    pub(super) fn find_below(&mut self, limit: Rating, position: Position) -> Option<Deduction> {
        if limit <= value::least(None) {
            return None;
        }
        self.catch_up(position.marks);
        loop {
            let value = self.values.iter().copied().fold(limit, Rating::min);
            if self.tiers < TIERS && value::least(Some(self.tiers)) < value {
                self.add_tier();
                continue;
            }
            if value == limit {
                return None;
            }
            for index in 0..self.slots.len() {
                while self.values[index] == value {
                    if let Some(step) = self.advance(index, position) {
                        return Some(step);
                    }
                }
            }
        }
    }

    /// Brings a sum up to date, or makes its next test.
    fn advance(&mut self, index: usize, position: Position) -> Option<Deduction> {
        let Slot { sum: Some(sum), test, tier, .. } = &self.slots[index] else {
            let sum = Sum::new(self.equation(index, position.digits), self.rules);
            let slot = &mut self.slots[index];
            slot.test = Test::first(slot.tier);
            self.values[index] = slot.test.value(slot.sum.insert(sum), slot.tier);
            return None;
        };
        let source = || match self.cages.get(index) {
            Some(cage) => SumSource::Cage {
                first: cage.cells.iter().next().unwrap_or_default(),
                total: cage.total,
            },
            None => SumSource::Houses(self.area(index).0.houses.clone()),
        };
        let taken = self.cages.get(index).map_or(Set::EMPTY, |cage| cage.cells - self.blanks);
        let found = if *test == Test::Overlap {
            let cages = self.slots[..self.cages.len()].iter().filter_map(|slot| slot.sum.as_ref());
            overlap::test(sum, cages, &self.houses, position.marks, self.rules)
        } else {
            sum.test(*test, taken, position, self.rules.geometry())
        };
        if let Some(found) = found {
            return Some(sum.step(source(), found, self.values[index]));
        }
        let next = test.next();
        self.values[index] = next.value(sum, *tier);
        self.slots[index].test = next;
        None
    }

    fn area(&self, index: usize) -> (&Area, Form) {
        let index = index - self.cages.len();
        (&self.areas[index / Form::ALL.len()], Form::ALL[index % Form::ALL.len()])
    }

    /// The sum of a slot, over the cells that are still empty.
    fn equation(&self, index: usize, digits: &[u8]) -> Equation<4> {
        let whole = match self.cages.get(index) {
            Some(cage) => Equation { added: cage.cells, subtracted: Set::EMPTY, total: cage.total },
            None => {
                let (area, form) = self.area(index);
                area.equation(form, &self.cages, self.blanks)
            }
        };
        let written = |cells: Cells| -> i32 {
            (cells - self.blanks).iter().map(|cell| i32::from(digits[cell])).sum()
        };
        let total = whole.total - written(whole.added) + written(whole.subtracted);
        let (added, subtracted) = (whole.added & self.blanks, whole.subtracted & self.blanks);
        Equation { added, subtracted, total }.with_some_added()
    }

    fn add_tier(&mut self) {
        let tier = Some(self.tiers);
        for area in
            Area::of_tier(self.tiers, self.rules.shape().side().into(), &self.houses, &self.cages)
        {
            self.slots.extend(Form::ALL.map(|_| Slot::new(area.reach, tier)));
            self.areas.push(area);
        }
        self.values.resize(self.slots.len(), value::least(tier));
        self.tiers += 1;
    }

    /// Lets each sum whose cells have changed be tested again.
    fn catch_up(&mut self, marks: &[Mask]) {
        if self.marks == marks {
            return;
        }
        let (mut narrowed, mut filled) = (Cells::EMPTY, Cells::EMPTY);
        for (cell, (before, &now)) in self.marks.iter_mut().zip(marks).enumerate() {
            if std::mem::replace(before, now) != now {
                if now == 0 { &mut filled } else { &mut narrowed }.insert(cell);
            }
        }
        self.blanks = self.blanks - filled;
        for (slot, value) in self.slots.iter_mut().zip(&mut self.values) {
            if slot.reach.meets(filled) {
                (slot.sum, *value) = (None, value::least(slot.tier));
            } else if let Some(sum) = &slot.sum {
                // The last test also looks at cells outside the sum.
                let again =
                    if sum.cells.meets(narrowed) { Test::Candidates } else { Test::Overlap };
                if slot.test > again {
                    (slot.test, *value) = (again, again.value(sum, slot.tier));
                }
            }
        }
    }
}

impl Slot {
    fn new(reach: Cells, tier: Option<usize>) -> Self {
        Self { reach, sum: None, test: Test::first(tier), tier }
    }
}
