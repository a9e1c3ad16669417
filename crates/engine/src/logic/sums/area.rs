//! Areas of whole houses, whose total is known: the rule of 45.

use givens_core::grid::{Equation, House, Set};
use smallvec::SmallVec;

use super::terms::{Cage, Cells};

/// An area is one house, two or three, or more.
pub(super) const TIERS: usize = 3;

/// Which of the cages that cross the edge of an area are counted with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// None, which leaves the cells that stick in.
    Innies,
    /// All, which leaves the cells that stick out.
    Outies,
    /// Those that lie mostly inside, which leaves a difference of the two.
    Both,
}

impl Form {
    pub(super) const ALL: [Self; 3] = [Self::Innies, Self::Outies, Self::Both];
}

/// Houses that do not overlap.
pub(super) struct Area {
    pub(super) houses: Vec<House>,
    /// The innies, before any digit is written.
    innies: Equation<4>,
    /// The cages that cross its edge. They overlap neither each other nor those inside.
    crossing: SmallVec<[u16; 16]>,
    /// The innies and the outies.
    pub(super) reach: Cells,
}

impl Area {
    /// Each house; or each run of rows or of columns, and each two boxes that a cage joins.
    pub(super) fn of_tier(
        tier: usize,
        side: usize,
        houses: &[(House, Cells)],
        cages: &[Cage],
    ) -> Vec<Self> {
        let counts = [1..=1, 2..=3, 4..=side - 1][tier].clone();
        let groups: Vec<&[(House, Cells)]> =
            if tier == 0 { vec![houses] } else { houses.chunks(side).take(2).collect() };
        let runs = counts.flat_map(|count| groups.iter().flat_map(move |all| all.windows(count)));
        let mut areas: Vec<Self> = runs.map(|run| Self::new(run, cages, side)).collect();
        let is_box = |house: &&(House, Cells)| tier == 1 && matches!(house.0, House::Box(_));
        let boxes: Vec<(House, Cells)> = houses.iter().filter(is_box).copied().collect();
        for (index, &first) in boxes.iter().enumerate() {
            let joined = cages.iter().filter(|cage| cage.cells.meets(first.1));
            let near = joined.fold(Set::EMPTY, |near, cage| near | cage.cells);
            let seconds = boxes[index + 1..].iter().filter(|second| second.1.meets(near));
            areas.extend(seconds.map(|&second| Self::new(&[first, second], cages, side)));
        }
        areas
    }

    fn new(houses: &[(House, Cells)], cages: &[Cage], side: usize) -> Self {
        let cells = houses.iter().fold(Set::EMPTY, |cells, house| cells | house.1);
        let total = (houses.len() * side * (side + 1) / 2) as i32;
        let mut innies = Equation { added: cells, subtracted: Set::EMPTY, total };
        let (mut used, mut crossing) = (Set::EMPTY, SmallVec::new());
        for (number, cage) in (0..).zip(cages) {
            if cage.cells.meets(cells) && !cage.cells.meets(used) {
                used |= cage.cells;
                if cells.includes(cage.cells) {
                    innies.take_away((cage.cells, cage.total));
                } else {
                    crossing.push(number);
                }
            }
        }
        let houses = houses.iter().map(|house| house.0).collect();
        Self { houses, innies, crossing, reach: innies.added | (used - cells) }
    }

    /// The sum in one of its forms. Only `blanks` count when a cage is weighed, so one whose cells
    /// are all written on one side of the edge no longer crosses it.
    pub(super) fn equation(&self, form: Form, cages: &[Cage], blanks: Cells) -> Equation<4> {
        let mut equation = self.innies;
        for cage in self.crossing.iter().map(|&number| &cages[usize::from(number)]) {
            let open = cage.cells & blanks;
            let (inside, outside) = (open & self.innies.added, open - self.innies.added);
            let is_counted = match form {
                Form::Innies => outside.is_empty(),
                Form::Outies => !inside.is_empty(),
                Form::Both => outside.len() < inside.len(),
            };
            if is_counted {
                equation.take_away((cage.cells, cage.total));
            }
        }
        equation
    }
}
