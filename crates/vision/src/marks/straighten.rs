//! Makes the sheet of a lattice.

use givens_core::grid::Cell;
use kurbo::{Affine, Point, Rect};

use super::corners::{Corners, tones};
use super::sheet::{PIXEL, PIXELS, Sheet};
use crate::bitmap::{Bitmap, PAPER};
use crate::canvas::{Canvas, density};
use crate::cells::is_watermark;
use crate::geometry::{Turn, quantile, shrunk};
use crate::lattice::Lattice;
use crate::pixels::View;
use crate::scene::{Form, Glyph, Mark, Scene, may_cross};

/// A grid whose grounds are darker than this has light print.
const DARK_THEME: f64 = 100.0;
/// A glyph that is lighter than this is painted, since it may or may not be seen.
const PALEST_TEXT: u8 = 170;

/// A shaded cell is darker than paper by so many tones, and a line by more.
const SHADES: std::ops::Range<f32> = 14.0..36.0;

type Tones = [[f32; PIXELS]; PIXELS];

/// The sheet of `lattice`, set upright by `turn`, and the transform from there to the page.
pub(super) fn straighten<'a>(
    scene: &'a Scene,
    lattice: &Lattice,
    turn: Turn,
) -> (Sheet<'a>, Affine) {
    let (bounds, pitch) = (lattice.bounds(), lattice.pitch());
    let area = bounds.inset(1.2 * pitch).intersect(scene.page);
    let (text, painted) = sort_marks(scene, lattice, area, turn);
    let canvas = || Canvas::new(area, [PIXELS as f64 / pitch; 2]);
    let view = View::of_marks(&painted, bounds.inset(-0.3 * pitch), scene.page, canvas);
    let tone = |index: usize| {
        let at = view.from_page * lattice.placed(index) * Point::new(0.3, 0.3);
        view.picture.level(0).between(at.x as f32, at.y as f32).into()
    };
    let is_dark = quantile((0..lattice.cell_count()).map(tone), 0.5) < DARK_THEME;
    let corners = match lattice.is_pictured() {
        true => Corners::of_mesh(lattice, &view, is_dark),
        false => Corners::of_rules(lattice, &view, is_dark),
    };
    let corners = corners.upright(turn);
    let [columns, rows] = corners.size();
    let [origin, right, foot] =
        [[0, 0], [columns, 0], [0, rows]].map(|at| corners.at(at.map(|at| at as isize)));
    let (across, down) = ((right - origin) / columns as f64, (foot - origin) / rows as f64);
    let to_page = Affine::new([across.x, across.y, down.x, down.y, origin.x, origin.y]);

    let has_cell = turn.upright(
        &Vec::from_iter((0..lattice.cell_count()).map(|at| lattice.walls.has_cell(at))),
        lattice.columns(),
    );
    let shown = view
        .from_page
        .transform_rect_bbox(lattice.window)
        .intersect(view.picture.level(0).bounds());
    let mut sheet = sample(&view, shown, &corners, &has_cell, is_dark);
    let finest = painted.iter().filter(|_| lattice.is_pictured()).filter_map(|mark| density(mark));
    let finest = finest.map(|[across, down]| across.min(down)).reduce(f64::max);
    sheet.blur = finest.map_or(PIXEL, |density| (1.0 / (density * across.length())).max(PIXEL));
    let on_sheet =
        |(mark, glyph): (&Mark, _)| (to_page.inverse().transform_rect_bbox(mark.bounds), glyph);
    sheet.typed = text.into_iter().map(on_sheet).collect();
    (sheet, to_page)
}

/// Parts the marks in `area` into the glyphs that are plainly seen, and those that must be painted.
fn sort_marks<'a>(
    scene: &'a Scene,
    lattice: &Lattice,
    area: Rect,
    turn: Turn,
) -> (Vec<(&'a Mark, &'a Glyph)>, Vec<&'a Mark>) {
    let pitch = lattice.pitch();
    let is_shown =
        |mark: &&Mark| mark.bounds.intersect(mark.clip.bounds).intersect(area).area() > 0.0;
    let marks = Vec::from_iter(scene.marks.iter().filter(is_shown));
    let (mut text, mut painted) = (Vec::new(), Vec::new());
    for (index, &mark) in marks.iter().enumerate() {
        let Form::Glyph(glyph, placed) = &mark.form else {
            painted.push(mark);
            continue;
        };
        let core = shrunk(mark.bounds, 0.15);
        let may_cover = |later: &&Mark| {
            later.bounds.overlaps(core)
                && match &later.form {
                    Form::Block => later.bounds.size().min_side() > 0.06 * pitch,
                    Form::Stroke(path, width) => {
                        *width > 0.06 * pitch && may_cross(path, core.inset(width / 2.0))
                    }
                    Form::Fill(area) => {
                        later.bounds.area() > 0.01 * pitch * pitch
                            && area.holds(core) != Some(false)
                    }
                    Form::Glyph(..) => {
                        later.ink.on(PAPER) > PALEST_TEXT && later.bounds.size().max_side() < pitch
                    }
                    Form::Picture(..) => true,
                }
        };
        // An X or a V on an edge is told by its shape, as the signs are.
        let is_on_edge = lattice
            .cell_at(mark.bounds.center())
            .is_none_or(|at| !shrunk(lattice.cell(at), 0.05).contains(mark.bounds.center()))
            && lattice.bounds().contains(mark.bounds.center());
        let is_plain = Turn::of_glyph(*placed) == Some(turn)
            && glyph
                .text
                .chars()
                .all(|own| own.is_alphanumeric() && !(is_on_edge && "XVxv".contains(own)))
            && mark.bounds.size().max_side() < pitch
            && mark.ink.on(PAPER) <= PALEST_TEXT
            && !mark.ink.is_masked
            && mark.clip.shows(shrunk(mark.bounds, 0.04))
            && !marks[index + 1..].iter().any(may_cover);
        // Bold is faked by printing twice.
        let is_repeat = |&(other, same): &(&Mark, &Glyph)| {
            std::ptr::eq(same, &**glyph) && other.bounds.contains_rect(core)
        };
        if !is_plain {
            painted.extend((!is_watermark(mark, pitch, !text.is_empty())).then_some(mark));
        } else if !text.iter().any(is_repeat) {
            text.push((mark, &**glyph));
        }
    }
    (text, painted)
}

/// Straightens each cell of the grid and of its margin, as far as it lies in the part that is `shown`.
fn sample<'a>(
    view: &View,
    shown: Rect,
    corners: &Corners,
    has_cell: &[bool],
    is_dark: bool,
) -> Sheet<'a> {
    let [columns, rows] = corners.size();
    let mut printed = Bitmap::filled((columns + 2) * PIXELS, (rows + 2) * PIXELS, 0);
    let (mut grounds, mut pale, mut grain) = (Vec::new(), Vec::new(), Vec::new());
    let mut counts = [0_usize; 256];
    for (column, row) in
        (0..rows + 2).flat_map(|row| (0..columns + 2).map(move |column| (column, row)))
    {
        let cell = view.from_page * corners.cell([column as isize - 1, row as isize - 1]);
        let tones: Tones = tones(view, cell, shown, is_dark);
        let [usual, ground] = ground(&tones);
        let gain = 255.0 / ground.max(40.0);
        for (y, line) in tones.iter().enumerate() {
            let pixels =
                &mut printed.pixels[(row * PIXELS + y) * printed.width + column * PIXELS..];
            pixels
                .iter_mut()
                .zip(line)
                .for_each(|(pixel, tone)| *pixel = ((ground - tone) * gain) as u8);
        }
        if !(1..=columns).contains(&column) || !(1..=rows).contains(&row) {
            continue;
        }
        let is_cell = has_cell[grounds.len()];
        grounds
            .push(is_cell.then_some(if is_dark { 255.0 - ground } else { ground }.round() as u8));
        let inner = || tones[16..48].iter().flat_map(|line| &line[16..48]);
        if is_cell && inner().filter(|&&tone| tone > ground + 24.0).count() > 30 {
            pale.push(Cell::new(row as u8 - 1, column as u8 - 1));
        }
        grain.push(f64::from((ground - usual) * gain) / 255.0);
        tones
            .as_flattened()
            .iter()
            .step_by(3)
            .for_each(|tone| counts[usize::from(((ground - tone) * gain) as u8)] += 1);
    }
    // The darkest print, which may be grey in a photograph, becomes 1.
    let (total, mut darker) = (counts.iter().sum::<usize>(), 0);
    let print = counts.iter().rposition(|count| {
        darker += count;
        300 * darker >= total
    });
    let gain = 255.0 / print.unwrap_or(255).max(90) as f32;
    if gain > 1.02 {
        printed.pixels.iter_mut().for_each(|pixel| *pixel = (f32::from(*pixel) * gain) as u8);
    }
    Sheet {
        columns,
        rows,
        grounds,
        pale,
        blur: PIXEL,
        faint: (6.0 * gain * quantile(grain, 0.3) as f32).clamp(0.06, 0.2),
        typed: Vec::new(),
        hidden: vec![false; printed.pixels.len()],
        ruleless: printed.clone(),
        ink: printed.clone(),
        printed,
    }
}

/// Two tones of a cell close to its rules, where no digit or circle reaches: a usual one, and a
/// slightly lighter one that is taken for its ground.
fn ground(tones: &Tones) -> [f32; 2] {
    let from_middle = |line: usize| (2 * line + 1).abs_diff(PIXELS);
    let is_by_rule = |&(x, y): &(usize, usize)| {
        let [x, y] = [x, y].map(from_middle);
        (49..60).contains(&x.max(y)) && x * x + y * y > 55 * 55
    };
    let mut counts = [0_usize; 256];
    let places = (0..PIXELS).flat_map(|y| (y % 2..PIXELS).step_by(2).map(move |x| (x, y)));
    places
        .filter(is_by_rule)
        .for_each(|(x, y)| counts[usize::from((tones[y][x] + 0.5) as u8)] += 1);
    let total: usize = counts.iter().sum();
    let [dark, dull, usual, light] = [0.3, 0.42, 0.55, 0.7].map(|share| {
        let mut darker = 0;
        let reaches = |count: &usize| {
            darker += count;
            darker as f64 >= share * total as f64
        };
        counts.iter().position(reaches).unwrap_or_default() as f32
    });
    // White marks may take much of the rim of a shaded cell.
    let is_inside_too = || {
        tones[16..48]
            .iter()
            .flat_map(|line| &line[16..48])
            .filter(|&&tone| tone <= dull + 2.0)
            .count()
            > 512
    };
    if dull - dark <= 2.0 && SHADES.contains(&(light - dull)) && is_inside_too() {
        [dull; 2]
    } else {
        [usual, light]
    }
}
