//! Whether the shading of a grid is an ornament, gives its boxes, or stands for a rule.

use givens_core::printed::DrawnConstraints;

use super::cells::{Content, Reading};
use super::geometry::sort_by;

/// Grounds that differ by no more than this are one shade.
const SAME_SHADE: u8 = 7;

/// The tone of each cell's ground, where it is known.
pub(crate) struct Shading {
    grounds: Vec<Option<u8>>,
    columns: usize,
}

impl Shading {
    pub(crate) fn of(cells: &[Reading], columns: usize) -> Self {
        Self { grounds: cells.iter().map(|cell| cell.ground).collect(), columns }
    }

    /// The lightest and the darkest ground of each of the classes into which `class` puts a row
    /// and a column.
    fn ranges(&self, class: impl Fn(usize, usize) -> usize) -> Vec<(u8, u8)> {
        let mut ranges = vec![(u8::MAX, 0); 2 * self.grounds.len() + 2];
        for (index, ground) in self.grounds.iter().enumerate() {
            let (darkest, lightest) =
                &mut ranges[class(index / self.columns, index % self.columns)];
            ground.inspect(|&ground| {
                (*darkest, *lightest) = (ground.min(*darkest), ground.max(*lightest))
            });
        }
        ranges
    }

    /// Whether the cells of each class have one shade.
    fn follows(&self, class: impl Fn(usize, usize) -> usize) -> bool {
        self.ranges(class)
            .iter()
            .all(|&(darkest, lightest)| lightest.saturating_sub(darkest) <= SAME_SHADE)
    }

    /// Whether the shade changes only a little from cell to cell within each box, as in a gradient.
    fn is_smooth_within(&self, (width, height): (usize, usize)) -> bool {
        let step = |a: usize, b: usize| {
            self.grounds[a].zip(self.grounds[b]).map_or(0, |(a, b)| a.abs_diff(b))
        };
        let across = (0..self.grounds.len())
            .filter(|at| !(at % self.columns).is_multiple_of(width))
            .map(|at| step(at, at - 1));
        let down = (0..self.grounds.len())
            .filter(|at| !(at / self.columns).is_multiple_of(height))
            .map(|at| step(at, at - self.columns));
        let mut shades: Vec<u8> = self.grounds.iter().flatten().copied().collect();
        sort_by(&mut shades, |&shade| shade.into());
        shades.dedup();
        across.chain(down).all(|step| step <= if shades.len() > 8 { 32 } else { SAME_SHADE })
    }

    /// The boxes of a grid that has no heavy lines, but shades every other box.
    pub(crate) fn boxes(&self) -> Option<(u8, u8)> {
        let side = self.columns;
        let mut sizes = (2..=side / 2)
            .filter(|width| side.is_multiple_of(*width))
            .map(|width| (width, side / width));
        let is_chequered = |&(width, height): &(usize, usize)| {
            self.follows(|row, column| (row / height + column / width) % 2)
        };
        let (width, height) = sizes.find(is_chequered).filter(|_| !self.follows(|_, _| 0))?;
        Some((width as u8, height as u8))
    }
}

/// Adds to `constraints` those that the shading stands for. Fails if it is neither one nor an ornament.
pub(crate) fn explain(
    shading: &Shading,
    boxes: Option<(u8, u8)>,
    cells: &[Reading],
    constraints: &mut DrawnConstraints,
) -> Option<()> {
    let side = shading.columns;
    let root = side.isqrt();
    let is_on = |[falling, rising]: [bool; 2], row: usize, column: usize| {
        falling && row == column || rising && row + column + 1 == side
    };
    let are_shaded = |&diagonals: &[bool; 2]| {
        shading.follows(|row, column| is_on(diagonals, row, column).into())
    };
    let in_window = |row: usize, column: usize| {
        !row.is_multiple_of(root + 1) && !column.is_multiple_of(root + 1)
    };
    if shading.follows(|_, _| 0) {
        return Some(());
    }
    if let Some(diagonals) =
        [[true, true], [true, false], [false, true]].into_iter().find(are_shaded)
    {
        constraints.diagonals = [0, 1].map(|at| diagonals[at] || constraints.diagonals[at]);
        return Some(());
    }
    if root * root == side && shading.follows(|row, column| in_window(row, column).into()) {
        constraints.has_windows = true;
        return Some(());
    }
    let (width, height) =
        boxes.map_or((root, root), |(width, height)| (width.into(), height.into()));
    let region = |row: usize, column: usize| match &constraints.regions {
        Some(regions) => usize::from(regions[row * side + column]),
        None => row / height * side / width + column / width,
    };
    let mut cage_of = vec![0; cells.len()];
    for (cage, number) in constraints.cages.iter().zip(1..) {
        cage.cells.iter().for_each(|&cell| cage_of[usize::from(cell)] = number);
    }
    let is_blank = |row: usize, column: usize| cells[row * side + column].content == Content::Blank;
    // An answer often shades the cells that were given.
    let is_ornament = cells.iter().all(|cell| cell.content != Content::Blank)
        || shading.is_smooth_within((width, height))
        || shading
            .follows(|row, column| 2 * region(row, column) + usize::from(is_blank(row, column)))
        || shading.follows(|row, column| 2 * (row % 2) + column % 2)
        || shading.follows(|row, column| cage_of[row * side + column]);
    is_ornament.then_some(())
}
