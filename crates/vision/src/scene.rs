//! A page as a list of marks, in the order in which they are painted.
//!
//! Lengths are points in a PDF and pixels in a picture.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use givens_core::printed::Difference;
use kurbo::{Affine, BezPath, ParamCurveExtrema, Point, Rect, Shape as _, Stroke, StrokeOpts};

use super::bitmap::blend;
use super::geometry::{Axis, linked_sets, sort_by};
use super::letter_shapes::{self, Scores};
use super::picture::Picture;
use super::pixels::Likeness;

/// A page on paper and, where that may differ, on a screen.
pub(crate) struct Views {
    pub(crate) paper: Scene,
    /// The page before it is trimmed.
    pub(crate) sheet: Rect,
    pub(crate) screen: Option<Scene>,
    /// What makes the two differ, and where.
    pub(crate) suspects: Vec<(Rect, Difference)>,
}

impl From<Scene> for Views {
    fn from(paper: Scene) -> Self {
        Self { sheet: paper.page, paper, screen: None, suspects: Vec::new() }
    }
}

/// An area that may look different from what its marks say, as one under a gradient does.
pub(crate) struct Dispute {
    pub(crate) bounds: Rect,
    pub(crate) cause: Difference,
    /// Whether it may show a whole grid, of which the marks have nothing.
    pub(crate) may_be_grid: bool,
}

impl Dispute {
    pub(crate) fn new(bounds: Rect, cause: Difference) -> Self {
        Self { bounds, cause, may_be_grid: false }
    }
}

pub(crate) struct Scene {
    /// What is left of the page once it is trimmed.
    pub(crate) page: Rect,
    pub(crate) marks: Vec<Mark>,
    /// The level and upright lines among the marks.
    pub(crate) ruled_lines: Vec<RuledLine>,
    /// The rectangles among the marks that may each be a cell.
    pub(crate) tiles: Vec<Tile>,
    pub(crate) disputes: Vec<Dispute>,
    /// What a picture says of itself. Ours repeat their legend there, which pixels do not give.
    pub(crate) description: String,
}

impl Scene {
    /// The visible pictures of a page. One that a printer driver cut into strips is put together.
    pub(crate) fn pictures(&self) -> Vec<Vec<&Mark>> {
        let is_visible = |mark: &&Mark| {
            matches!(mark.form, Form::Picture(..))
                && mark.bounds.intersect(mark.clip.bounds).intersect(self.page).area() > 0.0
        };
        let parts: Vec<&Mark> = self.marks.iter().filter(is_visible).collect();
        let abut = |&(a, b): &(usize, usize)| {
            let (a, b) = (parts[a].bounds, parts[b].bounds);
            Axis::BOTH.into_iter().any(|axis| {
                axis.span(a).gap(axis.span(b)).abs() < 0.6
                    && axis.other().span(a).gap(axis.other().span(b)) < -1.0
            })
        };
        // From the top, each can abut only those that start before it ends.
        let mut order = Vec::from_iter(0..parts.len());
        sort_by(&mut order, |&index| parts[index].bounds.y0);
        let (order, parts) = (&order, &parts);
        let pairs = order.iter().enumerate().flat_map(|(at, &a)| {
            let is_near = move |&&b: &&usize| parts[b].bounds.y0 < parts[a].bounds.y1 + 0.6;
            order[at + 1..].iter().take_while(is_near).map(move |&b| (a, b))
        });
        let sets = linked_sets(parts.len(), pairs.filter(abut));
        sets.iter().map(|set| set.iter().map(|&index| parts[index]).collect()).collect()
    }
}

pub(crate) struct Mark {
    /// Before clipping.
    pub(crate) bounds: Rect,
    pub(crate) form: Form,
    pub(crate) ink: Ink,
    pub(crate) clip: Rc<Clip>,
}

pub(crate) enum Form {
    /// The whole of the bounds.
    Block,
    Fill(Area),
    /// A path, and the width of its line.
    Stroke(BezPath, f64),
    Glyph(Rc<Glyph>, Affine),
    /// The transform places the unit square, with the first pixel at its origin.
    Picture(Rc<Picture>, Affine),
}

#[derive(Clone, Copy)]
pub(crate) struct Ink {
    pub(crate) tone: u8,
    pub(crate) opacity: u8,
    /// Whether it only darkens what lies beneath, as under the blend mode `Multiply`.
    pub(crate) overprints: bool,
    /// Whether a mask lets more of it through in some places than in others.
    pub(crate) is_masked: bool,
}

impl Ink {
    pub(crate) const BLACK: Self =
        Self { tone: 0, opacity: 255, overprints: false, is_masked: false };
    /// Stands for a gradient or a pattern. Both black and white stand out on it.
    pub(crate) const TINT: Self = Self { tone: 190, overprints: true, ..Self::BLACK };

    pub(crate) fn is_opaque(self) -> bool {
        self.opacity == 255 && !self.overprints && !self.is_masked
    }

    /// The tone that it gives on `ground`.
    pub(crate) fn on(self, ground: u8) -> u8 {
        let darkens = self.overprints || self.is_masked;
        blend(ground, if darkens { blend(0, self.tone, ground) } else { self.tone }, self.opacity)
    }
}

/// The inside of a path.
#[derive(Clone)]
pub(crate) struct Area {
    pub(crate) path: BezPath,
    pub(crate) is_even_odd: bool,
}

impl Area {
    /// Whether `rect` is wholly inside or wholly outside, unless the path may cross it.
    pub(crate) fn holds(&self, rect: Rect) -> Option<bool> {
        (!may_cross(&self.path, rect)).then(|| self.contains(rect.center()))
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        let winding = self.path.winding(point);
        if self.is_even_odd { winding % 2 != 0 } else { winding != 0 }
    }
}

pub(crate) fn may_cross(path: &BezPath, rect: Rect) -> bool {
    path.segments().any(|segment| ParamCurveExtrema::bounding_box(&segment).overlaps(rect))
}

/// All the clips that hold for a mark, apart from the edge of the page.
#[derive(Clone)]
pub(crate) struct Clip {
    pub(crate) bounds: Rect,
    /// Those that are no rectangles.
    pub(crate) areas: Vec<Rc<Area>>,
}

impl Clip {
    pub(crate) const NONE: Self =
        Self { bounds: Rect::new(-1e9, -1e9, 1e9, 1e9), areas: Vec::new() };

    pub(crate) fn shows(&self, rect: Rect) -> bool {
        self.bounds.contains_rect(rect)
            && self.areas.iter().all(|area| area.holds(rect) == Some(true))
    }
}

impl Mark {
    /// The shape that it paints, before clipping.
    pub(crate) fn outline(&self) -> BezPath {
        match &self.form {
            Form::Block => self.bounds.to_path(0.0),
            Form::Fill(area) => area.path.clone(),
            Form::Stroke(path, width) => {
                kurbo::stroke(path, &Stroke::new(*width), &StrokeOpts::default(), width / 10.0)
            }
            Form::Glyph(glyph, placed) => *placed * &glyph.outline,
            Form::Picture(picture, placed) => {
                let mask = picture.opacity.as_ref().unwrap_or(picture.tones.level(0));
                let mut path = BezPath::new();
                for y in 0..mask.height {
                    let mut x = 0.0;
                    for run in mask.row(y).chunk_by(|a, b| (*a > 127) == (*b > 127)) {
                        let block = Rect::new(x, y as f64, x + run.len() as f64, y as f64 + 1.0);
                        path.extend(block.path_elements(0.0).filter(|_| run[0] > 127));
                        x = block.x1;
                    }
                }
                placed.pre_scale_non_uniform(1.0 / mask.width as f64, 1.0 / mask.height as f64)
                    * path
            }
        }
    }

    /// Whether it paints all of `rect`.
    pub(crate) fn covers(&self, rect: Rect) -> bool {
        self.bounds.contains_rect(rect)
            && match &self.form {
                Form::Block => true,
                Form::Fill(area) => area.holds(rect) == Some(true),
                Form::Picture(picture, _) => picture.opacity.is_none(),
                Form::Stroke(..) | Form::Glyph(..) => false,
            }
            && self.clip.shows(rect)
    }
}

/// One glyph of a font, with `y` growing upwards.
pub(crate) struct Glyph {
    /// The characters that the file says it stands for. Empty if it does not say.
    pub(crate) text: String,
    pub(crate) outline: BezPath,
    pub(crate) bounds: Rect,
    pub(crate) advance: f64,
    /// True once most glyphs of its grid have turned out to draw something other than their text.
    pub(crate) has_arbitrary_code: Cell<bool>,
    shape: OnceCell<Likeness>,
    letters: OnceCell<Box<Scores>>,
}

impl Glyph {
    pub(crate) fn new(text: String, outline: BezPath, advance: f64) -> Self {
        // A digit without an outline may be our failure to load it, so it must not pass for a blank.
        let is_missing = outline.is_empty() && text.starts_with(char::is_alphanumeric);
        let bounds =
            if is_missing { Rect::new(0.0, 0.0, 500.0, 700.0) } else { outline.bounding_box() };
        Self {
            text,
            outline,
            bounds,
            advance,
            has_arbitrary_code: Cell::new(false),
            shape: OnceCell::new(),
            letters: OnceCell::new(),
        }
    }

    /// How like each letter its outline is.
    pub(crate) fn letters(&self) -> &Scores {
        self.letters.get_or_init(|| Box::new(letter_shapes::scores(&self.outline, self.bounds)))
    }

    /// What its outline looks like, which is worked out once for a book.
    pub(crate) fn shape(&self) -> &Likeness {
        self.shape.get_or_init(|| Likeness::of_outline(&self.outline))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct RuledLine {
    pub(crate) bounds: Rect,
    /// The axis that it runs along.
    pub(crate) axis: Axis,
    pub(crate) is_dashed: bool,
    /// The index of its mark.
    pub(crate) mark: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub(crate) bounds: Rect,
    /// The index of its mark.
    pub(crate) mark: usize,
}
