//! Takes the drawing operations of a PDF or an SVG, and makes a [`Scene`] of them.

use std::rc::Rc;

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _};

use super::bitmap::{Picture, blend};
use super::geometry::{Axis, sort_by};
use super::scene::{Area, Clip, Form, Glyph, Ink, Mark, RuledLine, Scene, Tile};

/// A line of no width is printed as thinly as the press can.
const HAIRLINE: f64 = 0.1;
/// A filled shape is a rule if it is at most so thick, and at least so many times as long.
const RULES: [(f64, f64); 3] = [(4.5, 2.5), (12.0, 8.0), (40.0, 19.0)];
/// A path with more contours than this stays one mark, since parting it takes quadratic time.
const MAX_CONTOURS: usize = 4000;

pub(crate) struct Recorder {
    pub(crate) scene: Scene,
    clips: Vec<Rc<Clip>>,
    /// The opacity and blending of each open group, with those of the groups around it.
    groups: Vec<Ink>,
}

/// How a path is stroked.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) width: f64,
    pub(crate) is_dashed: bool,
}

impl Recorder {
    pub(crate) fn new(page: Rect) -> Self {
        let scene = Scene { page, marks: Vec::new(), ruled_lines: Vec::new(), tiles: Vec::new() };
        Self { scene, clips: vec![Rc::new(Clip::NONE)], groups: vec![Ink::BLACK] }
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

    /// Opens a group whose marks take on the opacity and the blending of `ink`.
    pub(crate) fn push_group(&mut self, ink: Ink) {
        self.groups.push(self.in_group(ink));
    }

    pub(crate) fn pop_group(&mut self) {
        self.groups.truncate((self.groups.len() - 1).max(1));
    }

    fn in_group(&self, ink: Ink) -> Ink {
        let group = self.groups[self.groups.len() - 1];
        Ink {
            tone: ink.tone,
            opacity: blend(0, ink.opacity, group.opacity),
            overprints: ink.overprints || group.overprints,
            is_masked: ink.is_masked || group.is_masked,
        }
    }

    /// Gives the index of the mark, unless it leaves no trace.
    fn push(&mut self, bounds: Rect, form: Form, ink: Ink) -> Option<usize> {
        let (ink, clip) = (self.in_group(ink), Rc::clone(self.clip()));
        (ink.opacity > 0 && bounds.is_finite() && bounds.area() > 0.0).then(|| {
            self.scene.marks.push(Mark { bounds, form, ink, clip });
            self.scene.marks.len() - 1
        })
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
