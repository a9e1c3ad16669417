//! Whether the shading of a grid is an ornament, gives its boxes, or stands for a rule.

use super::marks::PrintedMark;
use super::page::DrawnConstraints;
use crate::grid::Cell;

/// How light a colour is, from 0 for black.
#[inline]
pub fn tone(red: u8, green: u8, blue: u8) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// Grounds that differ by no more than this are one shade.
const SAME_SHADE: u8 = 7;

/// The tone of each cell's ground, where it is known.
pub struct Shading {
    grounds: Vec<Option<u8>>,
    columns: usize,
}

impl Shading {
    pub fn of(grounds: Vec<Option<u8>>, columns: usize) -> Self {
        Self { grounds, columns }
    }

    /// The darkest and the lightest ground of each class. `class` numbers that of a row and a column.
    fn ranges(&self, class: impl Fn(usize, usize) -> usize) -> Vec<(u8, u8)> {
        let mut ranges = Vec::new();
        for (index, ground) in self.grounds.iter().enumerate() {
            let class = class(index / self.columns, index % self.columns);
            ranges.resize(ranges.len().max(class + 1), (u8::MAX, 0));
            let (darkest, lightest) = &mut ranges[class];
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

    /// Whether the cells of a `pattern` are shaded, and no others. In uneven light it is enough that
    /// each is darker than the plain cells beside it.
    fn shows(&self, pattern: impl Fn(usize, usize) -> bool) -> bool {
        let is_in = |index: usize| pattern(index / self.columns, index % self.columns);
        let beside = (0..self.grounds.len()).flat_map(|at| {
            [(at % self.columns > 0).then(|| at - 1), at.checked_sub(self.columns)]
                .into_iter()
                .flatten()
                .map(move |before| (before, at))
        });
        let mut borders = beside
            .filter(|&(a, b)| is_in(a) != is_in(b))
            .map(|(a, b)| if is_in(a) { (a, b) } else { (b, a) })
            .peekable();
        let is_darker = |(own, other): (usize, usize)| {
            self.grounds[own]
                .zip(self.grounds[other])
                .is_some_and(|(own, other)| other.saturating_sub(own) > SAME_SHADE / 2)
        };
        self.follows(|row, column| pattern(row, column).into())
            || borders.peek().is_some() && borders.all(is_darker)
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
        shades.sort_unstable();
        shades.dedup();
        across.chain(down).all(|step| step <= if shades.len() > 8 { 32 } else { SAME_SHADE })
    }

    /// The boxes of a grid that has no heavy lines, but shades every other box.
    pub fn boxes(&self) -> Option<(u8, u8)> {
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

    /// The darker cells, if there are just two shades.
    fn shaded(&self) -> Option<Vec<Cell>> {
        let lightest = self.grounds.iter().flatten().max()?;
        let is_shaded = |at: usize| self.grounds[at].is_some_and(|own| lightest - own > SAME_SHADE);
        let cell = |at: usize| Cell::new((at / self.columns) as u8, (at % self.columns) as u8);
        self.follows(|row, column| is_shaded(row * self.columns + column).into())
            .then(|| (0..self.grounds.len()).filter(|&at| is_shaded(at)).map(cell).collect())
    }

    /// [`Self::explain`] for the overlapping 9x9 grids with these `corners`.
    pub fn explain_overlap(
        &self,
        corners: &[Cell],
        blanks: &[bool],
        constraints: &mut DrawnConstraints,
    ) -> Option<()> {
        let within = |row: usize, column: usize| {
            let cell = Cell::new(row as u8, column as u8);
            let own = corners.iter().filter_map(move |&corner| cell.within_grid_at(corner));
            own.map(|Cell { row, column }| (usize::from(row), usize::from(column)))
        };
        let is_house = self.shows_houses(9, within, constraints);
        let by_box = |row: usize, column: usize| {
            2 * (row / 3 * self.columns + column / 3)
                + usize::from(blanks[row * self.columns + column])
        };
        (is_house || !blanks.contains(&true) || self.follows(by_box)).then_some(())
    }

    /// Whether it is all one shade, or gives the diagonals or the windows of the grids of this `side`.
    /// `within` has the row and the column of a cell in each grid that it is in.
    fn shows_houses<I: Iterator<Item = (usize, usize)>>(
        &self,
        side: usize,
        within: impl Fn(usize, usize) -> I,
        constraints: &mut DrawnConstraints,
    ) -> bool {
        let root = side.isqrt();
        let are_shaded = |&[falling, rising]: &[bool; 2]| {
            let is_on =
                |(row, column)| falling && row == column || rising && row + column + 1 == side;
            self.shows(|row, column| within(row, column).any(is_on))
        };
        let in_window = |(row, column): (usize, usize)| {
            !row.is_multiple_of(root + 1) && !column.is_multiple_of(root + 1)
        };
        if self.follows(|_, _| 0) {
            return true;
        }
        if let Some(diagonals) =
            [[true, true], [true, false], [false, true]].into_iter().find(are_shaded)
        {
            constraints.diagonals = [0, 1].map(|at| diagonals[at] || constraints.diagonals[at]);
            return true;
        }
        constraints.has_windows =
            root * root == side && self.shows(|row, column| within(row, column).any(in_window));
        constraints.has_windows
    }

    /// Adds the rules that the shading stands for to `constraints`. `None` if it is neither a rule nor
    /// an ornament.
    pub fn explain(
        &self,
        boxes: Option<(u8, u8)>,
        blanks: &[bool],
        constraints: &mut DrawnConstraints,
    ) -> Option<()> {
        let (side, root) = (self.columns, self.columns.isqrt());
        if self.shows_houses(side, |row, column| [(row, column)].into_iter(), constraints) {
            return Some(());
        }
        constraints.marks.extend(self.shaded().map(|cells| PrintedMark::Shaded { cells }));
        let (width, height) =
            boxes.map_or((root, root), |(width, height)| (width.into(), height.into()));
        let region = |row: usize, column: usize| match &constraints.regions {
            Some(regions) => usize::from(regions[row * side + column]),
            None => row / height * side / width + column / width,
        };
        let mut cage_of = vec![0; blanks.len()];
        for (mark, number) in constraints.marks.iter().zip(1..) {
            let PrintedMark::Cage { cells, .. } = mark else { continue };
            for cell in cells {
                cage_of[usize::from(cell.row) * side + usize::from(cell.column)] = number;
            }
        }
        let is_blank = |row: usize, column: usize| blanks[row * side + column];
        // An answer often shades the cells that were given.
        let is_ornament = !blanks.contains(&true)
            || self.is_smooth_within((width, height))
            || self.follows(|row, column| {
                2 * region(row, column) + usize::from(is_blank(row, column))
            })
            || self.follows(|row, column| 2 * (row % 2) + column % 2)
            || self.follows(|row, column| cage_of[row * side + column]);
        is_ornament.then_some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tinted_cage_is_an_ornament_among_any_number_of_marks() {
        let cells = vec![Cell::new(0, 1), Cell::new(0, 2)];
        let mut marks = vec![PrintedMark::Disc { cell: cells[0] }; 40];
        marks.push(PrintedMark::Cage { cells, sum: Some(3) });
        let grounds = (0..16).map(|at| Some(if matches!(at, 1 | 2) { 200 } else { 255 }));
        let mut constraints = DrawnConstraints { marks, ..DrawnConstraints::default() };
        let shading = Shading::of(grounds.collect(), 4);
        assert!(shading.explain(Some((2, 2)), &[true; 16], &mut constraints).is_some());
    }
}
