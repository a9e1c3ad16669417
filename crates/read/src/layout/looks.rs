//! What the borders and the shading of a table's cells say of the grid in them.

use givens_core::error::CaseError;
use givens_core::grid::Shape;
use givens_core::printed::{DrawnConstraints, Shading};

use super::reading::Candidate;
use crate::alphabet::Mark;
use crate::draft::unreadable;
use crate::messages::{DocumentFault, VariantFault};
use crate::options::Boxes;
use crate::page::{Content, Flaw, Look};
use crate::printed::spec_of;
use crate::text::Line;
use crate::variant::{VariantSpec, regions_within};

/// The boxes and the rules that the cells of `grid` show, if they show any.
pub(super) fn read(
    grid: &Candidate,
    lines: &[Line],
) -> Result<(Option<Boxes>, VariantSpec), CaseError> {
    let (side, left) = (grid.side, grid.columns.start);
    let rows = grid.rows.iter().map(|&index| match lines[index].content {
        Content::Cells(row) => row.looks.get(left..).unwrap_or_default(),
        _ => &[],
    });
    if rows.clone().all(<[_]>::is_empty) {
        return Ok(Default::default());
    }
    let width = side.max(grid.columns.len());
    match rows.clone().flat_map(|row| row.iter().take(width)).find_map(|look| look.flaw) {
        Some(Flaw::Merged) => return Err(unreadable(DocumentFault::Merged)),
        Some(Flaw::Touched) => return Err(unreadable(DocumentFault::Touched)),
        None => {}
    }
    let is_whole = width == side && grid.rows.len() == side && grid.marks.len() == side * side;
    let Some(latin) = u8::try_from(side).ok().and_then(Shape::latin).filter(|_| is_whole) else {
        return Ok(Default::default());
    };
    let cell = |row: &[Look], column| row.get(column).copied().unwrap_or_default();
    let looks: Vec<Look> =
        rows.flat_map(|row| (0..side).map(move |column| cell(row, column))).collect();

    let (walled, are_walls_known) = walls(&looks, latin);
    let shape = walled.as_deref().and_then(|regions| boxes_of(regions, latin));
    let regions = walled.filter(|_| shape.is_none());
    let shading =
        Shading::of(looks.iter().map(|look| look.ground.or(Some(u8::MAX))).collect(), side);
    let labels = regions.as_ref().map(|regions| regions.bytes().map(|label| label % 48).collect());
    let mut drawn = DrawnConstraints { regions: labels, ..DrawnConstraints::default() };
    let blanks: Vec<_> = grid.marks.iter().map(|mark: &Mark| mark.value() == 0).collect();
    let usual = shape.or(Shape::with_side(latin.side())).and_then(Shape::boxes);
    let is_shading_known = shading.explain(usual, &blanks, &mut drawn).is_some();
    let unread = (!are_walls_known || !is_shading_known).then(|| VariantFault::UnreadLook.into());
    let boxes = if regions.is_some() { Some(Boxes::None) } else { shape.map(Boxes::Of) };
    Ok((boxes, VariantSpec { regions, unread, ..spec_of(&drawn) }))
}

/// The regions that the heavy borders enclose, and whether all of those borders are accounted for.
fn walls(looks: &[Look], latin: Shape) -> (Option<String>, bool) {
    let side = usize::from(latin.side());
    let weight = |a: usize, b: usize| match b - a {
        1 => looks[a].walls[1].max(looks[b].walls[3]),
        _ => looks[a].walls[2].max(looks[b].walls[0]),
    };
    let across = (0..looks.len()).filter(|at| at % side > 0).map(|at| (at - 1, at));
    let edges = across.chain((side..looks.len()).map(|at| (at - side, at)));
    let weights = edges.clone().map(|(a, b)| u16::from(weight(a, b)));
    let (lightest, heaviest) = (weights.clone().min().unwrap_or(0), weights.max().unwrap_or(0));
    let is_wall = |a, b| 2 * u16::from(weight(a, b)) > lightest + heaviest;
    let regions = regions_within(latin, is_wall);
    // Some of the lines round the usual boxes are often left out.
    let is_round_box =
        |shape: Shape, a, b| shape.box_of(shape.cell(a)) != shape.box_of(shape.cell(b));
    let usual = Shape::with_side(latin.side());
    let mut heavy = edges.filter(|&(a, b)| is_wall(a, b));
    let are_known = regions.is_some()
        || heavy.all(|(a, b)| usual.is_some_and(|shape| is_round_box(shape, a, b)));
    // Heavy lines between all the rows enclose no regions.
    let is_line = |regions: &String| {
        let labels = regions.as_bytes();
        labels[..side].iter().all(|&own| own == labels[0])
            && labels[side..].chunks(side).all(|row| row.iter().all(|&own| own == row[0]))
            || labels.chunks(side).all(|row| row == &labels[..side])
    };
    (regions.filter(|regions| !is_line(regions)), are_known)
}

/// The shape whose boxes are these regions.
fn boxes_of(regions: &str, latin: Shape) -> Option<Shape> {
    let labels = regions.as_bytes();
    let width = labels.iter().take_while(|&&label| label == labels[0]).count() as u8;
    let shape =
        Shape::with_boxes(width, latin.side() / width).filter(|own| own.side() == latin.side())?;
    let corner = |index: usize| {
        let (side, width) = (usize::from(latin.side()), usize::from(width));
        let height = side / width;
        index / side / height * height * side + index % side / width * width
    };
    (0..labels.len()).all(|index| labels[index] == labels[corner(index)]).then_some(shape)
}
