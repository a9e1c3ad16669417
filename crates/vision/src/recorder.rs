//! Takes the drawing operations of a PDF or an SVG, and makes a [`Scene`] of them.

use std::rc::Rc;

use givens_core::printed::Difference;
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};

use super::bitmap::blend;
use super::cells::{Content, read_mark};
use super::geometry::{Axis, share_in, shrunk, sort_by};
use super::mask::Mask;
use super::picture::Picture;
use super::scene::{Area, Clip, Dispute, Form, Glyph, Ink, Mark, RuledLine, Scene, Tile};

/// A line of no width is printed as thinly as the press can.
const HAIRLINE: f64 = 0.1;
/// A filled shape is a rule if it is at most so thick, and at least so many times as long.
const RULES: [(f64, f64); 3] = [(4.5, 2.5), (12.0, 8.0), (40.0, 19.0)];
/// A path with more contours than this stays one mark, since parting it takes quadratic time.
const MAX_CONTOURS: usize = 4000;

/// Paint of this opacity hides a digit.
pub(crate) const HIDING: u8 = 200;
/// An ink of this tone that overprints is lost on a darker ground.
const LIGHT: u8 = 128;
/// No digit of a grid is larger, in points.
const LARGEST_DIGIT: f64 = 80.0;

pub(crate) struct Recorder {
    pub(crate) scene: Scene,
    clips: Vec<Rc<Clip>>,
    /// The opacity and blending of each open group, with those of the groups around it, and its own mask.
    groups: Vec<(Ink, Option<Rc<Mask>>)>,
    overprinted: Vec<Rect>,
    has_overprinted: bool,
    /// The parts of pictures that a veil covers, each with the number of ruled lines before that.
    veiled_pictures: Vec<(Rect, usize)>,
}

/// How a path is stroked.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) width: f64,
    pub(crate) is_dashed: bool,
}

impl Recorder {
    pub(crate) fn new(page: Rect) -> Self {
        let (marks, ruled_lines, tiles, disputes, description) = Default::default();
        Self {
            scene: Scene { page, marks, ruled_lines, tiles, disputes, description },
            clips: vec![Rc::new(Clip::NONE)],
            groups: vec![(Ink::BLACK, None)],
            overprinted: Vec::new(),
            has_overprinted: false,
            veiled_pictures: Vec::new(),
        }
    }

    pub(crate) fn finish(mut self) -> Scene {
        // Where a grid was drawn on the veil, the picture beneath it is only a backdrop.
        for (area, before) in self.veiled_pictures {
            let later = &self.scene.ruled_lines[before..];
            if later.iter().filter(|line| line.bounds.overlaps(area)).count() < 8 {
                self.scene.disputes.push(Dispute::new(area, Difference::Cover));
            }
        }
        self.scene
    }

    pub(crate) fn page(&self) -> Rect {
        self.scene.page
    }

    /// The part of `bounds` that the page and the clips leave.
    pub(crate) fn visible(&self, bounds: Rect) -> Rect {
        bounds.intersect(self.clip().bounds).intersect(self.scene.page)
    }

    /// From now on a light mark within one of `areas` only darkens what lies beneath it.
    pub(crate) fn overprint_within(&mut self, areas: &[Rect]) {
        self.overprinted = areas.to_vec();
    }

    pub(crate) fn has_overprinted(&self) -> bool {
        self.has_overprinted
    }

    fn clip(&self) -> &Rc<Clip> {
        &self.clips[self.clips.len() - 1]
    }

    pub(crate) fn push_clip(&mut self, area: Area) {
        let mut clip = Clip::clone(self.clip());
        clip.bounds = clip.bounds.intersect(bounds_of(area.path.elements()));
        if !is_rectangle(area.path.elements()) {
            let path = contours(&area.path).flat_map(closed).collect();
            clip.areas.push(Rc::new(Area { path, ..area }));
        }
        self.clips.push(Rc::new(clip));
    }

    pub(crate) fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    /// Opens a group whose marks take on the opacity and the blending of `ink`, and show through `mask`.
    pub(crate) fn push_group(&mut self, ink: Ink, mask: Option<Rc<Mask>>) {
        self.groups.push((self.in_group(ink), mask));
    }

    pub(crate) fn pop_group(&mut self) {
        self.groups.truncate((self.groups.len() - 1).max(1));
    }

    fn in_group(&self, ink: Ink) -> Ink {
        let group = self.groups[self.groups.len() - 1].0;
        Ink {
            tone: ink.tone,
            opacity: blend(0, ink.opacity, group.opacity),
            overprints: ink.overprints || group.overprints,
            is_masked: ink.is_masked || group.is_masked,
        }
    }

    fn masks(&self) -> impl Iterator<Item = &Mask> {
        self.groups.iter().filter_map(|(_, mask)| mask.as_deref())
    }

    /// Gives the index of the mark, unless it leaves no trace.
    fn push(&mut self, bounds: Rect, form: Form, ink: Ink) -> Option<usize> {
        let mut mark = Mark { bounds, form, ink: self.in_group(ink), clip: Rc::clone(self.clip()) };
        if !bounds.is_finite() || bounds.area() <= 0.0 {
            return None;
        }
        if ink.tone >= LIGHT && self.overprinted.iter().any(|&area| share_in(bounds, area) > 0.9) {
            self.has_overprinted |= !mark.ink.overprints;
            mark.ink.overprints = true;
        }
        if self.masks().next().is_some() {
            self.put_through_masks(&mut mark);
        }
        (mark.ink.opacity > 0).then(|| {
            self.scene.marks.push(mark);
            self.scene.marks.len() - 1
        })
    }

    fn put_through_masks(&mut self, mark: &mut Mark) {
        let (core, unmasked) = (shrunk(self.visible(mark.bounds), 0.05), mark.ink);
        for mask in self.masks() {
            match (mask.range(core), &mut mark.form) {
                ([least, most], _) if least >= HIDING || most - least < 32 => {
                    mark.ink.opacity = blend(0, mark.ink.opacity, least.midpoint(most));
                }
                (_, Form::Picture(picture, placed)) => {
                    *picture = Rc::new(mask.over(picture, *placed))
                }
                ([least, _], _) if least > 64 => mark.ink.overprints = true,
                _ => mark.ink.is_masked = true,
            }
        }
        if mark.ink.is_masked && is_digit(mark) {
            self.scene.disputes.push(Dispute::new(core, Difference::Mask));
        } else if let (Form::Block | Form::Fill(_), true) =
            (&mark.form, mark.ink.is_masked || mark.ink.overprints)
        {
            let is_painted = |point| match &mark.form {
                Form::Fill(area) => area.contains(point),
                _ => true,
            };
            self.veil(mark.bounds, unmasked, &is_painted);
        }
    }

    /// Notes the digits and pictures that are hidden by paint whose mark will only tint them, such as
    /// a gradient. It has the opacity and blending of `ink`, where it `is_painted` within `bounds`.
    pub(crate) fn veil(&mut self, bounds: Rect, ink: Ink, is_painted: &dyn Fn(Point) -> bool) {
        let (ink, bounds) = (self.in_group(ink), self.visible(bounds));
        if ink.opacity < HIDING || ink.overprints {
            return;
        }
        let is_hidden = |point: Point| {
            bounds.contains(point)
                && self.clip().areas.iter().all(|area| area.contains(point))
                && self.masks().all(|mask| mask.opacity_at(point) >= HIDING)
                && is_painted(point)
        };
        let (mut digits, mut pictures) = (Vec::new(), Vec::new());
        for mark in self.scene.marks.iter().filter(|mark| mark.bounds.overlaps(bounds)) {
            let (own, is_picture) =
                (mark.bounds.intersect(mark.clip.bounds), matches!(mark.form, Form::Picture(..)));
            if is_picture && is_hidden(own.intersect(bounds).center()) {
                pictures.push((own.intersect(bounds), self.scene.ruled_lines.len()));
            } else if own.area() > 0.0 && is_hidden(own.center()) && is_digit(mark) {
                digits.push(Dispute::new(shrunk(own, 0.4), Difference::Cover));
            }
        }
        self.scene.disputes.append(&mut digits);
        self.veiled_pictures.append(&mut pictures);
    }

    pub(crate) fn glyph(&mut self, glyph: &Rc<Glyph>, transform: Affine, ink: Ink) {
        let bounds = transform.transform_rect_bbox(glyph.bounds);
        self.push(bounds, Form::Glyph(Rc::clone(glyph), transform), ink);
    }

    pub(crate) fn picture(&mut self, picture: Rc<Picture>, transform: Affine, ink: Ink) {
        const UNIT: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
        match picture.solid_tone() {
            Some(tone) => {
                let path = transform * UNIT.to_path(0.0);
                self.fill(&Area { path, is_even_odd: false }, Ink { tone, ..ink });
            }
            None => {
                let bounds = transform.transform_rect_bbox(UNIT);
                self.push(bounds, Form::Picture(picture, transform), ink);
            }
        }
    }

    /// Makes a mark of each contour with those inside it, since one path may hold a whole grid.
    pub(crate) fn fill(&mut self, area: &Area, ink: Ink) {
        let contours: Vec<_> =
            contours(&area.path).map(|contour| (contour, bounds_of(contour))).collect();
        let outermost = |index: usize| {
            if contours.len() > MAX_CONTOURS {
                return 0;
            }
            let around = (0..contours.len())
                .filter(|&other| contours[other].1.contains_rect(contours[index].1));
            around
                .max_by(|&a, &b| contours[a].1.area().total_cmp(&contours[b].1.area()))
                .unwrap_or(index)
        };
        let mut nested: Vec<_> =
            (0..contours.len()).map(|index| (outermost(index), contours[index])).collect();
        sort_by(&mut nested, |&(outermost, _)| outermost as f64);
        for nest in nested.chunk_by(|a, b| a.0 == b.0) {
            let parts = || nest.iter().map(|&(_, part)| part);
            let form = match nest {
                [(_, (contour, _))] if is_rectangle(contour) => Form::Block,
                _ => Form::Fill(Area {
                    path: parts().flat_map(|(contour, _)| closed(contour)).collect(),
                    is_even_odd: area.is_even_odd,
                }),
            };
            let bounds = parts().fold(nest[0].1.1, |all, (_, bounds)| all.union(bounds));
            let Some(mark) = self.push(bounds, form, ink) else { continue };
            for (contour, bounds) in parts().filter(|(contour, _)| contour.len() <= 18) {
                let (short, long) = (bounds.size().min_side(), bounds.size().max_side());
                if RULES.iter().any(|&(thickest, ratio)| short <= thickest && long >= ratio * short)
                {
                    let axis = if bounds.width() == long { Axis::X } else { Axis::Y };
                    self.scene.ruled_lines.push(RuledLine { bounds, axis, is_dashed: false, mark });
                } else if is_tile(contour, bounds) {
                    self.scene.tiles.push(Tile { bounds, mark });
                }
            }
        }
    }

    pub(crate) fn stroke(&mut self, path: &BezPath, pen: Pen, ink: Ink) {
        let half = pen.width.max(HAIRLINE) / 2.0;
        for contour in contours(path) {
            let lines = || straight_lines(contour).map(|line| rule_of(line, half));
            let outer = bounds_of(contour).inflate(half, half);
            let has_curves = contour.iter().any(is_curve);
            let whole = match has_curves || lines().any(|ruled| ruled.is_none()) {
                true => self.push(
                    outer,
                    Form::Stroke(contour.iter().copied().collect(), 2.0 * half),
                    ink,
                ),
                false => None,
            };
            for (bounds, axis) in lines().flatten() {
                if let Some(mark) = whole.or_else(|| self.push(bounds, Form::Block, ink)) {
                    self.scene.ruled_lines.push(RuledLine {
                        bounds,
                        axis,
                        is_dashed: pen.is_dashed,
                        mark,
                    });
                }
            }
            // The sides of a cell with round corners do not meet.
            if let Some(mark) = whole.filter(|_| is_tile(contour, bounds_of(contour))) {
                self.scene.tiles.push(Tile { bounds: outer.inset(-2.0 * half), mark });
            }
        }
    }
}

fn is_digit(mark: &Mark) -> bool {
    mark.bounds.size().max_side() < LARGEST_DIGIT
        && match mark.form {
            Form::Glyph(..) => true,
            Form::Fill(_) => matches!(read_mark(mark), Content::Symbol('1'..='9')),
            _ => false,
        }
}

fn contours(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    let all = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    all.filter(|contour| matches!(contour, [PathEl::MoveTo(_), _, ..]))
}

fn closed(contour: &[PathEl]) -> impl Iterator<Item = PathEl> {
    let is_open = contour.last() != Some(&PathEl::ClosePath);
    contour.iter().copied().chain(is_open.then_some(PathEl::ClosePath))
}

/// Most contours are straight, and for those this is many times as fast as the general way.
fn bounds_of(contour: &[PathEl]) -> Rect {
    let mut bounds = Rect::new(f64::MAX, f64::MAX, f64::MIN, f64::MIN);
    for element in contour {
        match *element {
            PathEl::MoveTo(Point { x, y }) | PathEl::LineTo(Point { x, y }) => {
                bounds = Rect::new(
                    bounds.x0.min(x),
                    bounds.y0.min(y),
                    bounds.x1.max(x),
                    bounds.y1.max(y),
                );
            }
            PathEl::ClosePath => {}
            _ => return contour.bounding_box(),
        }
    }
    bounds
}

fn is_curve(element: &PathEl) -> bool {
    matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..))
}

fn straight_lines(contour: &[PathEl]) -> impl Iterator<Item = (Point, Point)> {
    kurbo::segments(contour.iter().copied()).filter_map(|segment| match segment {
        kurbo::PathSeg::Line(line) if line.p0 != line.p1 => Some((line.p0, line.p1)),
        _ => None,
    })
}

/// The area and the axis of a line, if it is level or upright.
fn rule_of((from, to): (Point, Point), half_width: f64) -> Option<(Rect, Axis)> {
    let bounds = Rect::new(from.x.min(to.x), from.y.min(to.y), from.x.max(to.x), from.y.max(to.y));
    let is_square = bounds.size().min_side() <= 0.004 * bounds.size().max_side() + 0.01;
    is_square.then(|| match bounds.width() > bounds.height() {
        true => (bounds.inflate(0.0, half_width), Axis::X),
        false => (bounds.inflate(half_width, 0.0), Axis::Y),
    })
}

fn filled_share(contour: &[PathEl], bounds: Rect) -> f64 {
    kurbo::segments(closed(contour)).map(|segment| segment.area()).sum::<f64>().abs()
        / bounds.area()
}

fn is_rectangle(contour: &[PathEl]) -> bool {
    matches!(contour, [PathEl::MoveTo(_), ..])
        && contour.len() <= 7
        && !contour.iter().any(is_curve)
        && filled_share(contour, bounds_of(contour)) > 0.995
}

/// Whether it is a rectangle, perhaps with round corners. A circle fills 79% of its bounds.
fn is_tile(contour: &[PathEl], bounds: Rect) -> bool {
    bounds.size().min_side() > 4.5 && filled_share(contour, bounds) > 0.9
}
