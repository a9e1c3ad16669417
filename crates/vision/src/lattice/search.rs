//! Looks for lattices in each way, and keeps the best of those that overlap.

use kurbo::Rect;
use rustc_hash::FxHashMap;

use super::layout::{Lattice, Walls};
use super::table::{Table, tables};
use super::{ruled, walls};
use crate::bitmap::PAPER;
use crate::canvas::{Canvas, density};
use crate::geometry::{overlap, share_in, sort_by};
use crate::pixels::{self, Lines, View};
use crate::scene::{Form, Mark, RuledLine, Scene};

/// A smaller patch cannot hide a grid, and what it hides of a cell is found when that is read.
const LEAST_COVER: f64 = 60.0;
/// The pixels to a point at which marks are painted to look for cells.
const DENSITY: f64 = 3.0;

/// The lattices with at least `least_side` cells a side.
pub(crate) fn find(scene: &Scene, least_side: usize) -> Vec<Lattice> {
    let mut found = best(among_rules(scene, least_side));
    let is_in_square = |found: &[Lattice], rect: Rect| {
        found.iter().any(|lattice| {
            lattice.columns() == lattice.rows() && lattice.bounds().contains(rect.center())
        })
    };
    let tiles = scene.tiles.iter().filter(|tile| {
        scene.marks[tile.mark].clip.bounds.contains(tile.bounds.center())
            && !is_in_square(&found, tile.bounds)
    });
    for table in tables(tiles.map(|tile| tile.bounds).collect(), least_side) {
        let (view, columns) = (painted(scene, table.bounds()), table.spans[0].len());
        let cells =
            Vec::from_iter(table.cells().map(|cell| view.from_page * pixels::filling(cell)));
        // In points, as those of rules are.
        let width = table.spans[0][0].len();
        let weights = pixels::weights(&view.picture, &cells, columns)
            .map(|all| all.iter().map(|weight| weight * width).collect());
        found.extend(walls::lattices(&table, &weights, scene.page));
    }
    found.extend(scene.pictures().iter().flat_map(|parts| in_picture(scene, parts, least_side)));
    best(found)
}

/// The lattices that appear when `area` is painted. It finds those whose lines are no plain rules.
pub(crate) fn find_by_painting(scene: &Scene, area: Rect) -> Vec<Lattice> {
    best(in_view(&painted(scene, area), scene.page, 4, Lines::Whole))
}

fn painted(scene: &Scene, area: Rect) -> View<'static> {
    let mut canvas = Canvas::new(area, [DENSITY; 2]);
    scene
        .marks
        .iter()
        .filter(|mark| mark.bounds.overlaps(area))
        .for_each(|mark| canvas.paint(mark, area));
    canvas.into()
}

fn best(mut lattices: Vec<Lattice>) -> Vec<Lattice> {
    // What a crop leaves of the grid next door is no grid.
    lattices.retain(|lattice| lattice.visible().size().min_side() >= 0.7 * lattice.pitch());
    // Of two single cells the larger comes first, since the smaller may be the inside of a digit.
    sort_by(
        &mut lattices,
        |lattice| if lattice.cell_count() == 1 { -lattice.bounds().area() } else { 0.0 },
    );
    sort_by(&mut lattices, |lattice| {
        let is_whole =
            matches!(lattice.walls, Walls::Boxes(..) | Walls::Regions(_) | Walls::Overlapping(_));
        let has_boxes = matches!(lattice.walls, Walls::Part(..));
        let is_square = lattice.columns() == lattice.rows();
        // In pixels, the boxes of a whole grid can pass for the cells of one that is cut.
        let is_shown = !lattice.is_pictured() || !lattice.is_cut();
        let is_ruled = lattice.is_pictured() && is_square && lattice.columns() == 9;
        let virtues = [
            (is_whole || is_ruled) && is_shown && !lattice.is_inferred,
            is_whole && is_shown,
            is_whole,
            has_boxes,
            is_square,
        ];
        let rank = virtues.into_iter().fold(0, |rank, has| 2 * rank + usize::from(has));
        -(((rank << 24) + lattice.cell_count()) as f64)
    });
    let mut kept: Vec<Lattice> = Vec::new();
    for lattice in lattices {
        let own = lattice.visible();
        let clashes = |other: &Lattice| overlap(own, other.visible()) > 0.3;
        if !kept.iter().any(clashes) {
            kept.push(lattice);
        }
    }
    kept
}

fn among_rules(scene: &Scene, least_side: usize) -> Vec<Lattice> {
    let is_cover = |(_, mark): &(usize, &Mark)| {
        mark.bounds.size().min_side() >= LEAST_COVER
            && matches!(mark.form, Form::Block | Form::Picture(..))
            && mark.ink.is_opaque()
    };
    let covers: Vec<_> = scene.marks.iter().enumerate().filter(is_cover).collect();
    let uncovered = scene.ruled_lines.iter().filter(|ruled| {
        !covers.iter().any(|&(index, cover)| index > ruled.mark && cover.covers(ruled.bounds))
    });
    let mut visible = Vec::with_capacity(scene.ruled_lines.len());
    // By crop, its rules as they are drawn and whether it cuts any.
    let mut cropped: FxHashMap<[u64; 4], (Rect, Vec<RuledLine>, bool)> = FxHashMap::default();
    for &ruled in uncovered {
        let clip = scene.marks[ruled.mark].clip.bounds;
        let bounds = ruled.bounds.intersect(clip);
        visible.extend((bounds.area() > 0.0).then_some(RuledLine { bounds, ..ruled }));
        if !clip.contains_rect(scene.page) {
            let key = [clip.x0, clip.y0, clip.x1, clip.y1].map(f64::to_bits);
            let (_, ruled_lines, is_cut) = cropped.entry(key).or_insert((clip, Vec::new(), false));
            ruled_lines.push(ruled);
            *is_cut |= !clip.inset(2.0).contains_rect(ruled.bounds) || bounds.area() == 0.0;
        }
    }
    let crops =
        cropped.into_values().filter(|(_, ruled_lines, is_cut)| *is_cut && ruled_lines.len() >= 8);
    let views = crops.map(|(clip, ruled_lines, _)| (clip.intersect(scene.page), ruled_lines));
    let mut found: Vec<Lattice> = Vec::new();
    for (window, ruled_lines) in [(scene.page, visible)].into_iter().chain(views) {
        for table in
            ruled::cells(&ruled_lines).into_iter().flat_map(|cells| tables(cells, least_side))
        {
            let area = table.bounds();
            let beneath = covers
                .iter()
                .rev()
                .find(|(_, cover)| matches!(cover.form, Form::Block) && cover.covers(area));
            let ground = beneath.map_or(PAPER, |(_, cover)| cover.ink.tone);
            let inside: Vec<RuledLine> =
                ruled_lines.iter().copied().filter(|ruled| ruled.bounds.overlaps(area)).collect();
            let contrast = |ruled: &RuledLine| {
                f64::from(scene.marks[ruled.mark].ink.on(ground).abs_diff(ground)) / 255.0
            };
            found.extend(walls::lattices(
                &table,
                &ruled::weights(&table, &inside, contrast),
                window,
            ));
        }
    }
    // What a crop leaves of a grid can pass for a whole one without a frame.
    let cut: Vec<Rect> =
        found.iter().filter(|lattice| lattice.is_cut()).map(Lattice::visible).collect();
    let is_remnant =
        |lattice: &Lattice| cut.iter().any(|seen| seen.inset(1.0).contains_rect(lattice.bounds()));
    found.retain(|lattice| lattice.is_cut() || !is_remnant(lattice));
    found
}

fn in_picture(scene: &Scene, parts: &[&Mark], least_side: usize) -> Vec<Lattice> {
    let alone = match parts {
        [Mark { form: Form::Picture(picture, _), .. }] => Some(picture),
        _ => None,
    };
    if alone.is_some_and(|picture| picture.lacks_lattice.get()) {
        return Vec::new();
    }
    let view = alone.and_then(|_| View::of_picture(parts[0])).unwrap_or_else(|| {
        let area = parts.iter().fold(parts[0].bounds, |all, part| all.union(part.bounds));
        let densities = parts.iter().filter_map(|part| density(part));
        let finest = densities.fold([0.0; 2], |a: [f64; 2], b| [a[0].max(b[0]), a[1].max(b[1])]);
        let mut canvas = Canvas::new(area, finest);
        parts.iter().for_each(|part| canvas.paint_unclipped(part));
        canvas.into()
    });
    let crop = parts.iter().fold(parts[0].clip.bounds, |all, part| all.union(part.clip.bounds));
    let look = |lines| in_view(&view, crop.intersect(scene.page), least_side, lines);
    let uncropped = look(Lines::Whole);
    // The same picture may come again with another crop, or less faint.
    if let Some(picture) = alone.filter(|_| parts[0].ink.is_opaque()) {
        picture.lacks_lattice.set(uncropped.is_empty());
    }
    let mut found = best(uncropped);
    // Marks on its rules can leave only a part of a grid.
    let is_part = |lattice: &Lattice| {
        lattice.cell_count() >= 16
            && lattice.columns() != lattice.rows()
            && !matches!(lattice.walls, Walls::Overlapping(_))
    };
    if found.iter().any(is_part) && !alone.is_some_and(|picture| picture.is_photograph()) {
        let completes = |whole: &Lattice| {
            let is_within =
                |part: &Lattice| is_part(part) && share_in(part.bounds(), whole.bounds()) > 0.8;
            whole.columns() == whole.rows() && !whole.is_inferred && found.iter().any(is_within)
        };
        let wholes = Vec::from_iter(best(look(Lines::Marked)).into_iter().filter(completes));
        found.retain(|part| {
            wholes.iter().all(|whole| share_in(part.bounds(), whole.bounds()) <= 0.8)
        });
        found.extend(wholes);
    }
    found
}

fn in_view(view: &View, window: Rect, least_side: usize, lines: Lines) -> Vec<Lattice> {
    let to_page = view.from_page.inverse();
    let meshes = pixels::meshes(&view.picture, to_page, least_side, lines).into_iter();
    let lattices = meshes.flat_map(|mesh| {
        let on_page = mesh.cells.iter().map(|&cell| to_page * cell).collect();
        let table = Table::of_mesh(on_page, mesh.columns, mesh.has_cell);
        if mesh.is_inferred {
            let Table { spans, mesh, .. } = table;
            return vec![Lattice {
                spans,
                walls: Walls::Boxes(3, 3),
                window,
                mesh,
                is_inferred: true,
            }];
        }
        walls::lattices(&table, &pixels::weights(&view.picture, &mesh.cells, mesh.columns), window)
    });
    lattices.collect()
}
