//! A soft mask: how much of what is painted shows at each place of a page.

use std::rc::Rc;

use kurbo::{Affine, Point, Rect};

use super::bitmap::{Bitmap, PAPER, blend};
use super::canvas::Canvas;
use super::geometry::from_unit;
use super::picture::Picture;
use super::scene::{Form, Scene};

/// The pixels to a point. That tells the cells of the smallest grid apart.
const DENSITY: f64 = 1.0;

pub(crate) struct Mask {
    canvas: Canvas,
    /// The opacity for each tone of the canvas.
    opacities: [u8; 256],
    /// The tone beyond the canvas.
    backdrop: u8,
}

impl Mask {
    /// The mask that `scene` draws: by its lightness on a backdrop, or without one by its opacity.
    pub(crate) fn new(scene: Scene, backdrop: Option<u8>, opacities: [u8; 256]) -> Self {
        let seen = scene.marks.iter().map(|mark| mark.bounds.intersect(mark.clip.bounds));
        let area = seen.reduce(|a, b| a.union(b)).unwrap_or_default().intersect(scene.page);
        let mut canvas = Canvas::new(area.expand(), [DENSITY; 2]);
        canvas.bitmap.pixels.fill(backdrop.unwrap_or(0));
        for mut mark in scene.marks {
            if backdrop.is_none() {
                mark.ink.tone = PAPER;
                if let Form::Picture(picture, _) = &mut mark.form {
                    let white = Bitmap::filled(1, 1, PAPER);
                    *picture = Rc::new(Picture::new(white, picture.opacity.clone()));
                }
            }
            canvas.paint(&mark, scene.page);
        }
        Self { canvas, opacities, backdrop: backdrop.unwrap_or(0) }
    }

    pub(crate) fn pixel_count(&self) -> usize {
        self.canvas.bitmap.pixels.len()
    }

    pub(crate) fn opacity_at(&self, point: Point) -> u8 {
        let (Point { x, y }, bitmap) = (self.canvas.transform * point, &self.canvas.bitmap);
        let is_inside = x >= 0.0 && y >= 0.0 && x < bitmap.width as f64 && y < bitmap.height as f64;
        let tone = if is_inside { bitmap.row(y as usize)[x as usize] } else { self.backdrop };
        self.opacities[usize::from(tone)]
    }

    /// Its opacity at so many points across and down the unit square that `placed` places.
    fn sampled(
        &self,
        placed: Affine,
        [columns, rows]: [usize; 2],
    ) -> impl Iterator<Item = (Point, u8)> {
        (0..columns * rows).map(move |index| {
            let middle = |at: usize, count: usize| (at as f64 + 0.5) / count as f64;
            let point = Point::new(middle(index % columns, columns), middle(index / columns, rows));
            (point, self.opacity_at(placed * point))
        })
    }

    /// The least and the greatest opacity within `rect`.
    pub(crate) fn range(&self, rect: Rect) -> [u8; 2] {
        let counts = [rect.width(), rect.height()].map(|length| (length as usize).clamp(1, 32));
        let widen = |[least, most]: [u8; 2], (_, own): (Point, u8)| [least.min(own), most.max(own)];
        self.sampled(from_unit(rect), counts).fold([255, 0], widen)
    }

    /// What shows of a picture.
    pub(crate) fn over(&self, picture: &Picture, placed: Affine) -> Picture {
        let [a, b, c, d, ..] = placed.as_coeffs();
        let wanted =
            [a.hypot(b), c.hypot(d)].map(|length| ((length * DENSITY) as usize).clamp(1, 1024));
        let own = picture.opacity.as_ref();
        let size = own.map_or(wanted, |own| [wanted[0].max(own.width), wanted[1].max(own.height)]);
        let both = |(at, opacity): (Point, u8)| {
            own.map_or(opacity, |own| blend(0, own.sample(at.x, at.y), opacity))
        };
        let opacity = Bitmap::new(size[0], size[1], self.sampled(placed, size).map(both).collect());
        Picture::new(picture.tones.level(0).clone(), opacity)
    }
}
