//! Reads a page as it prints. A grid that someone may see otherwise is an error that says why.

use givens_core::aside::Aside;
use givens_core::printed::{
    Bounds, Damage, Difference, Expected, Fault, Item, NoGrid, PrintedGrid, PrintedPage,
};
use kurbo::Rect;

use super::geometry::{from_bounds, overlap, shrunk, to_bounds};
use super::scene::{Form, Mark, Scene, Views};
use super::{captions, page};

/// No grid is smaller, in points.
const LEAST_SIDE: f64 = 36.0;

pub(crate) fn read(views: Views, expected: &Expected) -> PrintedPage {
    let mut page = compared(&views, expected);
    let trim = views.paper.page;
    if may_have_grid_outside(&views.paper, views.sheet) {
        // A screen also shows what is trimmed off.
        let untrimmed = page::read(&Scene { page: views.sheet, ..views.paper }, expected);
        for grid in untrimmed.grids() {
            let bounds = to_bounds(from_bounds(grid.bounds) - trim.origin().to_vec2());
            add(&mut page, PrintedGrid { bounds, is_cut: true, ..grid.clone() });
        }
    }
    page
}

/// Crop marks and the lines of a slug are too short and too few for a grid.
fn may_have_grid_outside(scene: &Scene, sheet: Rect) -> bool {
    let is_outside =
        |bounds: Rect| sheet.contains(bounds.center()) && !scene.page.contains(bounds.center());
    let is_picture = |mark: &Mark| {
        matches!(mark.form, Form::Picture(..))
            && mark.bounds.size().min_side() >= LEAST_SIDE
            && is_outside(mark.bounds)
    };
    let lines = scene.ruled_lines.iter().filter(|line| is_outside(line.bounds));
    scene.page != sheet
        && (lines.map(|line| line.bounds.size().max_side()).sum::<f64>() >= 20.0 * LEAST_SIDE
            || scene.tiles.iter().filter(|tile| is_outside(tile.bounds)).count() >= 16
            || scene.marks.iter().any(is_picture))
}

/// Reads the page on paper, and makes an error of each grid that differs on a screen.
fn compared(views: &Views, expected: &Expected) -> PrintedPage {
    let origin = views.paper.page.origin().to_vec2();
    let mut paper = disputed(&views.paper, expected);
    let Some(screen) = &views.screen else { return paper };
    let screen = disputed(screen, expected);
    let cause = |bounds: Bounds| {
        let mut suspects = views.suspects.iter();
        let near = suspects.clone().find(|(area, _)| area.overlaps(from_bounds(bounds) + origin));
        near.or(suspects.next_back()).map_or(Difference::Layer, |&(_, cause)| cause)
    };
    for item in &mut paper.items {
        if let Item::Grid(grid) = item {
            let is_same = |other: &PrintedGrid| {
                is_at(other.bounds, grid.bounds)
                    && (&other.cells, other.is_cut) == (&grid.cells, grid.is_cut)
            };
            if !screen.grids().any(is_same) {
                grid.cells = Err(fault(cause(grid.bounds)));
            }
        }
    }
    for grid in screen.grids() {
        add(&mut paper, PrintedGrid { cells: Err(fault(cause(grid.bounds))), ..grid.clone() });
    }
    let is_typed = |line: &&str| captions::may_be_cells(line);
    if !paper.lines().filter(is_typed).eq(screen.lines().filter(is_typed)) {
        let whole = [0.0, 0.0, paper.size[0], paper.size[1]];
        paper.items.push(Item::Grid(PrintedGrid::faulty(fault(cause(whole)))));
    }
    paper
}

/// Reads a scene, and makes an error of each grid that one of its disputes touches.
fn disputed(scene: &Scene, expected: &Expected) -> PrintedPage {
    let (mut page, origin) = (page::read(scene, expected), scene.page.origin().to_vec2());
    let cause = |bounds: Bounds| {
        // What only touches the frame changes no cell.
        let inside = shrunk(from_bounds(bounds) + origin, 0.02);
        scene.disputes.iter().find(|dispute| dispute.bounds.overlaps(inside)).map(|own| own.cause)
    };
    for item in &mut page.items {
        match item {
            Item::Grid(grid) => {
                cause(grid.bounds).into_iter().for_each(|own| grid.cells = Err(fault(own)))
            }
            Item::NoGrid { what: NoGrid::Aside(Aside::BlankGrid), bounds, caption } => {
                let Some(cause) = cause(*bounds) else { continue };
                let caption = Vec::from_iter((!caption.is_empty()).then(|| caption.clone()));
                *item = Item::Grid(PrintedGrid {
                    caption,
                    bounds: *bounds,
                    ..PrintedGrid::faulty(fault(cause))
                });
            }
            _ => {}
        }
    }
    for dispute in scene.disputes.iter().filter(|dispute| dispute.may_be_grid) {
        let bounds = to_bounds(dispute.bounds - origin);
        add(&mut page, PrintedGrid { bounds, ..PrintedGrid::faulty(fault(dispute.cause)) });
    }
    page
}

/// Adds a grid in reading order and instead of what was set aside there, unless one is there already.
fn add(page: &mut PrintedPage, grid: PrintedGrid) {
    if page.grids().any(|other| is_at(other.bounds, grid.bounds)) {
        return;
    }
    page.items
        .retain(|item| !matches!(item, Item::NoGrid { bounds, .. } if is_at(*bounds, grid.bounds)));
    let is_later = |item: &Item| {
        matches!(item, Item::Grid(PrintedGrid { bounds: [left, _, _, bottom], .. })
            if *bottom > grid.bounds[1] && (*left > grid.bounds[2] || *bottom > 1.5 * grid.bounds[3] - 0.5 * grid.bounds[1]))
    };
    let at = page.items.iter().position(is_later).unwrap_or(page.items.len());
    page.items.insert(at, Item::Grid(grid));
}

fn fault(cause: Difference) -> Fault {
    Fault::Damaged(Damage::Unsure { cause })
}

fn is_at(a: Bounds, b: Bounds) -> bool {
    overlap(from_bounds(a), from_bounds(b)) > 0.5
}
