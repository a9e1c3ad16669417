//! Joins the strokes between cells into thermometers, arrows and other lines.

use givens_core::grid::Cell;
use givens_core::printed::{LineStyle, PrintedMark};

use super::rounds::{Fill, Ring};
use super::sheet::Sheet;
use super::strokes::{Stroke, lift};
use crate::geometry::linked_sets;

/// A line of this width is a band.
const BROAD: f64 = 0.36;

#[derive(Clone, Copy)]
pub(super) struct Link {
    cells: [Cell; 2],
    stroke: Stroke,
}

/// Finds the strokes between cells that touch, and lifts them and `fills` off the sheet.
pub(super) fn links(sheet: &mut Sheet, rings: &[Ring], fills: &[Fill]) -> Vec<Link> {
    let beside = |cell| {
        [[0, 1], [1, -1], [1, 0], [1, 1]].map(|step| Some([cell, sheet.beside(cell, step)?]))
    };
    let pairs = Vec::from_iter(sheet.cells().into_iter().flat_map(beside).flatten());
    let solid = |&cells: &[Cell; 2]| {
        let rings = rings.iter().filter(|ring| cells.iter().any(|cell| ring.cells.contains(cell)));
        let fills = fills.iter().filter(|fill| cells.contains(&fill.cell));
        let shapes =
            Vec::from_iter(rings.map(|ring| ring.outline).chain(fills.map(|fill| fill.outline)));
        Some(Link { cells, stroke: Stroke::link(sheet, cells, &shapes)? })
    };
    let strokes = |links: &[Link]| Vec::from_iter(links.iter().map(|link| link.stroke));
    let links = Vec::from_iter(pairs.iter().filter_map(solid));

    lift(sheet, &strokes(&links), fills);
    let dotted =
        |&cells: &[Cell; 2]| Some(Link { cells, stroke: Stroke::dotted_link(sheet, cells)? });
    let dotted = Vec::from_iter(pairs.iter().filter_map(dotted));
    lift(sheet, &strokes(&dotted), &[]);
    [links, dotted].concat()
}

/// The links that make one line, which may branch.
struct Line(Vec<Link>);

impl Line {
    fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.0.iter().flat_map(|link| link.cells));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn next(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let own = self.0.iter().filter(move |link| link.cells.contains(&cell));
        own.map(move |link| link.cells[usize::from(link.cells[0] == cell)])
    }

    /// The way from `root` to each of its other ends, unless it has a loop.
    fn branches(&self, root: Cell) -> Option<Vec<Vec<Cell>>> {
        (self.0.len() + 1 == self.cells().len()).then_some(())?;
        let (mut growing, mut grown) = (vec![vec![root]], Vec::new());
        while let Some(path) = growing.pop() {
            let before = growing.len();
            let onward = self.next(*path.last()?).filter(|next| !path.contains(next));
            growing.extend(onward.map(|next| [&path[..], &[next]].concat()));
            grown.extend((growing.len() == before).then_some(path));
        }
        grown.sort_unstable();
        Some(grown)
    }

    /// Its cells in order, unless it branches. A loop ends with its first cell.
    fn path(&self) -> Option<Vec<Cell>> {
        let cells = self.cells();
        cells.iter().all(|&cell| self.next(cell).count() <= 2).then_some(())?;
        match cells.iter().find(|&&cell| self.next(cell).count() == 1) {
            Some(&end) => self.branches(end)?.pop(),
            None => {
                let first = self.0[0].cells[0];
                Some([Self(self.0[1..].into()).branches(first)?.pop()?, vec![first]].concat())
            }
        }
    }
}

/// Adds the lines that `links` make, and the fills that are the bulb of none. Gives the cells of the
/// rings that no line starts from. Fails with a cell of a line that can be followed in several ways.
pub(super) fn join(
    sheet: &mut Sheet,
    links: &[Link],
    rings: &[Ring],
    fills: &[Fill],
    marks: &mut Vec<PrintedMark>,
) -> Result<Vec<Cell>, Cell> {
    let ring_of = |cell: &Cell| rings.iter().find(|ring| ring.cells.contains(cell));
    let meet = |&(a, b): &(usize, usize)| {
        let is_shared = |cell: &Cell| links[b].cells.contains(cell) && ring_of(cell).is_none();
        links[a].cells.iter().any(is_shared) && links[a].stroke.is_like(&links[b].stroke)
    };
    let pairs = (0..links.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(meet);
    let (mut bulbs, mut ends, mut looks) = (Vec::new(), Vec::new(), Vec::<Stroke>::new());
    for set in linked_sets(links.len(), pairs) {
        let line = Line(set.iter().map(|&at| links[at]).collect());
        let (cells, stroke) = (line.cells(), line.0[0].stroke);
        let is_bulb = |fill: &&Fill| {
            cells.contains(&fill.cell)
                && !fill.outline.is_square
                && !stroke.is_dotted
                && (fill.ink - stroke.ink).abs() < 0.16
        };
        let discs = Vec::from_iter(fills.iter().filter(is_bulb).map(|fill| fill.cell));
        let ringed = Vec::from_iter(cells.iter().filter_map(|cell| Some((*cell, ring_of(cell)?))));
        // Two lines that end in one cell may be one line, of which a part looks different.
        for cell in
            cells.iter().filter(|&cell| line.next(*cell).count() == 1 && ring_of(cell).is_none())
        {
            (!ends.contains(cell)).then(|| ends.push(*cell)).ok_or(*cell)?;
        }
        let found = match (&discs[..], &ringed[..]) {
            (&[bulb], []) => line
                .branches(bulb)
                .map(|all| all.into_iter().map(|cells| PrintedMark::Thermo { cells }).collect()),
            ([], &[(root, ring)]) => arrows(sheet, &line, root, ring),
            ([], [(_, first), (_, last)]) if first.cells.len() + last.cells.len() == 2 => {
                line.path().map(|cells| vec![PrintedMark::Between { cells }])
            }
            ([], []) => line.path().map(|cells| {
                let look =
                    looks.iter().position(|other| other.is_like(&stroke)).unwrap_or(looks.len());
                looks.extend((look == looks.len()).then_some(stroke));
                let solid = if stroke.width < BROAD { LineStyle::Plain } else { LineStyle::Broad };
                let style = if stroke.is_dotted { LineStyle::Dotted } else { solid };
                vec![PrintedMark::Line { cells, style, look: look as u8 }]
            }),
            _ => None,
        };
        marks.extend(found.ok_or(cells[0])?);
        bulbs.extend(
            discs.into_iter().chain(ringed.iter().flat_map(|(_, ring)| ring.cells.clone())),
        );
    }
    for &Fill { cell, outline, .. } in fills.iter().filter(|fill| !bulbs.contains(&fill.cell)) {
        marks.push(if outline.is_square {
            PrintedMark::Square { cell }
        } else {
            PrintedMark::Disc { cell }
        });
    }
    Ok(rings
        .iter()
        .flat_map(|ring| ring.cells.clone())
        .filter(|cell| !bulbs.contains(cell))
        .collect())
}

/// An arrow for each end of `line`, if every one has a head. The heads are lifted off the sheet.
fn arrows(sheet: &mut Sheet, line: &Line, root: Cell, ring: &Ring) -> Option<Vec<PrintedMark>> {
    let arrow = |path: Vec<Cell>| {
        let &[.., before, tip] = &path[..] else { return None };
        let last = line.0.iter().find(|link| link.cells.contains(&tip))?;
        let head = last.stroke.head(sheet, before, tip)?;
        lift(sheet, &head, &[]);
        Some(PrintedMark::Arrow {
            cells: [&ring.cells[..], &path[1..]].concat(),
            bulb: ring.cells.len() as u8,
        })
    };
    line.branches(root)?.into_iter().map(arrow).collect()
}
