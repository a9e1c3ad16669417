//! Grows a table from one cell, by looking for each next cell where its neighbours say it should be.
//!
//! Every cell is fitted to its own lines, so the table follows perspective and the bend of a page.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use kurbo::{Affine, Point, Vec2};

use super::cell::{placed, sides};
use super::pyramid::Pyramid;
use super::seeds::seeds;
use super::sides::{Fit, Lines, fit};

/// Seeds are looked for in no larger half of a picture, unless the smaller ones show no table.
const SEARCHED_PIXELS: usize = 1_400_000;
/// The cells that may be tried in one picture. Twelve grids take about 3,000.
const MAX_FITS: usize = 40_000;
/// The contrast of the faintest line, by itself and as a share of the faintest one nearby.
const LEAST_CONTRAST: f32 = 1.5;
const LEAST_SHARE: f32 = 0.15;
/// The gaps, in cells, by which some designs set their boxes apart.
const GAPS: [f64; 3] = [0.0, 0.22, 0.44];

/// A column and a row, counted from the seed.
type Slot = [i16; 2];

/// Cells in rows and columns. It may hold several grids, and have holes.
pub(crate) struct Mesh {
    pub(crate) columns: usize,
    /// Row by row, each places the square round the origin in the picture.
    pub(crate) cells: Vec<Affine>,
    /// Whether the lines of each cell were found.
    pub(crate) has_cell: Vec<bool>,
    /// Whether only the boxes were found, and parted into cells.
    pub(crate) is_inferred: bool,
}

impl Mesh {
    /// The 9x9 grid of which this may be the boxes. Its thin lines are the first to fade in a copy.
    fn parted(&self) -> Option<Self> {
        (self.columns == 3 && self.has_cell == [true; 9]).then_some(())?;
        // Parabolas through the middles of the boxes follow perspective and a bend.
        let shares = |at: f64| [at * (at - 1.0) / 2.0, 1.0 - at * at, at * (at + 1.0) / 2.0];
        let point = |x: f64, y: f64| {
            let [across, down] = [x, y].map(|line| shares((line - 4.0) / 3.0));
            (0..9)
                .map(|at| self.cells[at].translation() * across[at % 3] * down[at / 3])
                .sum::<Vec2>()
        };
        let cell = |index: u8| {
            let (x, y) = (f64::from(index % 9), f64::from(index / 9));
            placed(
                point(x, y).to_point(),
                [point(x + 0.5, y) - point(x - 0.5, y), point(x, y + 0.5) - point(x, y - 0.5)],
            )
        };
        Some(Self {
            columns: 9,
            cells: (0..81).map(cell).collect(),
            has_cell: vec![true; 81],
            is_inferred: true,
        })
    }
}

/// The meshes of `picture` with at least `least_side` cells a side. Their rows are those that are
/// most nearly level after `to_page`.
pub(crate) fn meshes(
    picture: &Pyramid,
    to_page: Affine,
    least_side: usize,
    lines: Lines,
) -> Vec<Mesh> {
    let mut finder = MeshFinder { picture, lines, fits_left: MAX_FITS, grown: Vec::new() };
    let mut found = Vec::new();
    let size = picture.level(0).bounds().size();
    let coarsest = (size.min_side() / 48.0).log2() as usize;
    for level in (0..=coarsest).rev() {
        let pixels = size.area() as usize >> (2 * level);
        if pixels
            > SEARCHED_PIXELS * if found.iter().all(|mesh: &Mesh| mesh.is_inferred) { 4 } else { 1 }
        {
            break;
        }
        for seed in seeds(picture.level(level)) {
            let mesh = finder.mesh(upright(Affine::scale(f64::from(1 << level)) * seed, to_page));
            let parted = mesh.as_ref().and_then(Mesh::parted);
            found.extend(
                mesh.into_iter()
                    .chain(parted)
                    .filter(|mesh| mesh.columns.max(mesh.cells.len() / mesh.columns) >= least_side),
            );
        }
    }
    found
}

/// The same cell, with its sides running right and down on the page.
fn upright(cell: Affine, to_page: Affine) -> Affine {
    let on_page = |side: Vec2| (to_page * side.to_point() - to_page * Point::ZERO).normalize();
    let mut own = sides(cell);
    if on_page(own[0]).x.abs() < on_page(own[1]).x.abs() {
        own.reverse();
    }
    placed(
        cell * Point::ZERO,
        [own[0] * on_page(own[0]).x.signum(), own[1] * on_page(own[1]).y.signum()],
    )
}

#[derive(Clone, Copy)]
struct Found {
    cell: Affine,
    /// The contrast of the fainter lines round about.
    faint: f32,
}

type Cells = BTreeMap<Slot, Found>;

struct MeshFinder<'a> {
    picture: &'a Pyramid,
    lines: Lines,
    fits_left: usize,
    /// The middle and the area of every cell so far.
    grown: Vec<(Point, f64)>,
}

impl MeshFinder<'_> {
    fn fit(&mut self, guess: Affine, faint: f32) -> Option<Fit> {
        self.fits_left = self.fits_left.checked_sub(1)?;
        fit(self.picture, guess, LEAST_CONTRAST.max(LEAST_SHARE * faint), self.lines)
    }

    /// Whether no cell of its size was grown at its place, and there is time for more.
    fn is_new(&self, cell: Affine) -> bool {
        let (middle, area) = (cell * Point::ZERO, cell.determinant().abs());
        let is_same = |&(other, own): &(Point, f64)| {
            other.distance_squared(middle) < 0.5 * own && (0.5..2.0).contains(&(own / area))
        };
        self.fits_left > 0 && !self.grown.iter().any(is_same)
    }

    fn mesh(&mut self, seed: Affine) -> Option<Mesh> {
        let rough = self.is_new(seed).then(|| self.fit(seed, 0.0))??;
        let first = self
            .fit(rough.cell, 0.0)
            .filter(|fit| fit.count() == 4 && fit.faintest() >= 2.0 * LEAST_CONTRAST)?;
        self.is_new(first.cell).then_some(())?;
        let first = Found { cell: first.cell, faint: first.faintest().min(40.0) };
        let mut cells = self.grow(first, &GAPS[..1]);
        // One box is all that is found of a grid whose boxes stand apart.
        if (4..=25).contains(&cells.len()) {
            cells = Some(self.grow(first, &GAPS))
                .filter(|all| all.len() >= 4 * cells.len())
                .unwrap_or(cells);
        }
        let block = solid_block(&cells)?;
        let is_inside = |slot: &Slot| (0..2).all(|axis| block[axis].contains(&slot[axis]));
        cells.retain(|slot, _| is_inside(slot));
        self.grown.extend(
            cells.values().map(|found| (found.cell * Point::ZERO, found.cell.determinant().abs())),
        );
        self.completed(cells, &block)
    }

    fn grow(&mut self, first: Found, gaps: &[f64]) -> Cells {
        let mut cells = Cells::from([([0, 0], first)]);
        let (mut pending, mut open) = (VecDeque::from_iter(neighbours([0, 0])), VecDeque::new());
        let mut open_count = 0;
        // A cell that lacks a line waits until those that have all four are placed.
        while let Some((least, (slot, axis, way))) =
            pending.pop_front().map(|next| (4, next)).or_else(|| Some((3, open.pop_front()?)))
        {
            let Some(guess) = guess(&cells, slot).filter(|_| !cells.contains_key(&slot)) else {
                continue;
            };
            let mut beyond = |gap: f64, stretch: f64| {
                let mut own = sides(guess.cell);
                let middle =
                    guess.cell * Point::ZERO + own[axis] * (gap + (stretch - 1.0) / 2.0) * way;
                own[axis] *= stretch;
                let moved = placed(middle, own);
                let fit = self.fit(moved, guess.faint)?;
                // Where the lines on both hands go on, one that crosses them may have faded away.
                let is_cell = fit.lines[1 - axis].iter().all(Option::is_some)
                    && fit.count() >= if gaps.len() > 1 { 4 } else { 3 };
                let is_alike = |axis: usize| {
                    (0.8..1.25)
                        .contains(&(sides(fit.cell)[axis].length() / sides(moved)[axis].length()))
                };
                (is_cell && is_alike(0) && is_alike(1)).then_some(fit)
            };
            let mut found = gaps.iter().find_map(|&gap| beyond(gap, 1.0));
            if least == 3 {
                // Towards the spine of a book, each column is much narrower than the last.
                found = [0.75, 1.25]
                    .into_iter()
                    .filter_map(|stretch| beyond(0.0, stretch))
                    .find(|fit| fit.count() == 4)
                    .or(found);
            }
            match found {
                Some(fit) if fit.count() < least => open.push_back((slot, axis, way)),
                // Rows alone, as those of ruled paper, would let it grow for ever.
                Some(fit) if fit.count() == 4 || 3 * open_count < cells.len() => {
                    open_count += 4 - fit.count();
                    cells.insert(slot, settled(&cells, slot, &fit, guess));
                    pending.extend(neighbours(slot));
                }
                _ => {}
            }
        }
        cells
    }

    /// Puts a cell into each hole of `block`.
    fn completed(
        &mut self,
        mut cells: Cells,
        [columns, rows]: &[RangeInclusive<i16>; 2],
    ) -> Option<Mesh> {
        let slots = Vec::from_iter(
            rows.clone().flat_map(|row| columns.clone().map(move |column| [column, row])),
        );
        (3 * cells.len() >= slots.len()).then_some(())?;
        let mut has_cell = Vec::from_iter(slots.iter().map(|slot| cells.contains_key(slot)));
        // The holes with the most neighbours are the surest.
        for least in
            [3, 2].into_iter().chain([1].into_iter().cycle().take(columns.len() + rows.len()))
        {
            for (index, &slot) in slots.iter().enumerate() {
                let known =
                    || neighbours(slot).filter(|(next, ..)| cells.contains_key(next)).count();
                if !cells.contains_key(&slot) && known() >= least {
                    let guess = guess(&cells, slot)?;
                    let fit = self.fit(guess.cell, guess.faint).filter(|fit| fit.count() >= 3);
                    has_cell[index] = fit.is_some();
                    cells.insert(slot, fit.map_or(guess, |fit| settled(&cells, slot, &fit, guess)));
                }
            }
        }
        let cells = slots.iter().map(|slot| Some(cells.get(slot)?.cell)).collect::<Option<_>>()?;
        Some(Mesh { columns: columns.len(), cells, has_cell, is_inferred: false })
    }
}

impl Fit {
    fn count(&self) -> usize {
        self.lines.as_flattened().iter().flatten().count()
    }

    fn faintest(&self) -> f32 {
        self.lines
            .as_flattened()
            .iter()
            .flatten()
            .fold(255.0, |least, &contrast| contrast.min(least))
    }
}

/// The four slots beside one, each with the axis and the way that lead to it.
fn neighbours(slot: Slot) -> impl Iterator<Item = (Slot, usize, f64)> {
    [(0, 1), (1, 1), (0, -1), (1, -1)].into_iter().map(move |(axis, way)| {
        let mut next = slot;
        next[axis] = next[axis].saturating_add(way);
        (next, axis, way.into())
    })
}

/// What the neighbours of `slot` say of it.
fn guess(cells: &Cells, slot: Slot) -> Option<Found> {
    let (mut middle, mut own, mut faint, mut count) = (Vec2::ZERO, [Vec2::ZERO; 2], 0.0, 0.0);
    for (next, axis, way) in neighbours(slot) {
        let Some(next) = cells.get(&next) else { continue };
        let theirs = sides(next.cell);
        middle += next.cell.translation() - theirs[axis] * way;
        own = [own[0] + theirs[0], own[1] + theirs[1]];
        (faint, count) = (faint + next.faint, count + 1.0);
    }
    // In a corner, it is as far from one neighbour as the other is from the cell between them.
    let in_corner = |[across, down]: [i16; 2]| {
        let at =
            |across: i16, down: i16| Some(cells.get(&[slot[0] + across, slot[1] + down])?.cell);
        let (beside, above, between) = (at(across, 0)?, at(0, down)?, at(across, down)?);
        let middle = beside.translation() + above.translation() - between.translation();
        Some(placed(middle.to_point(), [sides(above)[0], sides(beside)[1]]))
    };
    let cornered = [[1, 1], [1, -1], [-1, 1], [-1, -1]]
        .into_iter()
        .filter(|_| count == 2.0)
        .find_map(in_corner);
    let cell = cornered
        .unwrap_or_else(|| placed((middle / count).to_point(), own.map(|side| side / count)));
    (count > 0.0).then_some(Found { cell, faint: faint / count as f32 })
}

/// The fitted cell, with its sides turned towards its neighbours. Some of the guess is kept in
/// them, so that one crooked line does not lead the next cell astray.
fn settled(cells: &Cells, slot: Slot, fit: &Fit, guess: Found) -> Found {
    let (middle, mut own) = (fit.cell * Point::ZERO, sides(fit.cell));
    for (next, axis, way) in neighbours(slot) {
        if let Some(next) = cells.get(&next) {
            own[axis] = (next.cell * Point::ZERO - middle).normalize() * way * own[axis].length();
        }
    }
    let own = [0, 1].map(|axis| own[axis].lerp(sides(guess.cell)[axis], 0.3));
    Found {
        cell: placed(middle, own),
        faint: guess.faint.midpoint(fit.faintest().min(2.0 * guess.faint)),
    }
}

/// The columns and rows that are left when each outer one that is mostly holes is dropped. Text
/// beside a grid can pass for a cell here and there.
fn solid_block(cells: &Cells) -> Option<[RangeInclusive<i16>; 2]> {
    let reach = |axis: usize| {
        Some(
            cells.keys().map(|slot| slot[axis]).min()?
                ..=cells.keys().map(|slot| slot[axis]).max()?,
        )
    };
    let mut block = [reach(0)?, reach(1)?];
    while block.iter().all(|lines| lines.len() >= 2) {
        let share = |(axis, line): (usize, i16)| {
            let slots = block[1 - axis]
                .clone()
                .map(|other| if axis == 0 { [line, other] } else { [other, line] });
            slots.filter(|slot| cells.contains_key(slot)).count() as f64
                / block[1 - axis].len() as f64
        };
        let outer = [0, 1]
            .into_iter()
            .flat_map(|axis| [(axis, *block[axis].start()), (axis, *block[axis].end())]);
        let (axis, line) = outer.min_by(|&a, &b| share(a).total_cmp(&share(b)))?;
        if share((axis, line)) >= 0.5 {
            return Some(block);
        }
        let (first, last) = block[axis].clone().into_inner();
        block[axis] = if line == first { first + 1..=last } else { first..=last - 1 };
    }
    None
}
