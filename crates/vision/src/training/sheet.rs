//! A flat sheet with a grid on it. Lengths are in cells, and the grid starts at the origin.

use kurbo::{Affine, BezPath, Ellipse, Line, Point, Rect, Shape, Stroke, StrokeOpts, Vec2};
use rand_chacha::ChaCha8Rng;

use super::camera::{Camera, Device, blurred};
use super::dice::Dice;
use super::fonts::{Font, Fonts};
use crate::canvas::Canvas;
use crate::scene::{Area, Clip, Form, Ink, Mark};

pub(super) struct Sheet {
    pub(super) canvas: Canvas,
    pub(super) side: usize,
    pub(super) paper: f64,
    /// The tone of the strongest print.
    pub(super) ink: f64,
    /// The width of one pixel.
    pub(super) pixel: f64,
    least_stroke: f64,
}

impl Sheet {
    /// Blank paper, with `margin` round the grid. What is printed on its back may show through.
    pub(super) fn new(
        side: usize,
        margin: f64,
        camera: &Camera,
        fonts: &Fonts,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let (paper, ink) = match camera.device {
            Device::Photo => (250.0, rng.between(0.0, 110.0)),
            _ if rng.chance(0.15) => (rng.between(0.0, 80.0), rng.between(170.0, 255.0)),
            _ if rng.chance(0.6) => (255.0, 0.0),
            Device::Screen if rng.chance(0.15) => (255.0, rng.between(130.0, 220.0)),
            _ => (rng.between(190.0, 255.0), rng.between(0.0, 90.0)),
        };
        let area = Rect::new(0.0, 0.0, side as f64, side as f64).inset(margin);
        let mut canvas = Canvas::new(area, [camera.pitch; 2]);
        canvas.bitmap.pixels.fill(paper as u8);
        let mut sheet = Self {
            canvas,
            side,
            paper,
            ink,
            pixel: camera.pitch.recip(),
            least_stroke: camera.least_stroke(),
        };
        if camera.device == Device::Photo && rng.chance(0.6) {
            let (font, tone) = (fonts.any(rng), sheet.tone(rng.between(0.03, 0.2)));
            for _ in 0..2 * side {
                let text: String = (0..6).map(|_| rng.letter("123456789aeghnrstAEMRS")).collect();
                let at = Point::new(rng.between(0.0, side as f64), rng.between(0.0, side as f64));
                let placed = Affine::translate(at.to_vec2()) * Affine::scale(rng.scale(0.15, 1.0));
                sheet.fill(&(placed * Affine::FLIP_X * font.set(&text)), tone);
            }
            for _ in 0..rng.pick(&[0, 0, 3, 12]) {
                let at = Point::new(rng.between(0.0, side as f64), rng.between(0.0, side as f64));
                let stain = Ellipse::new(
                    at,
                    (rng.scale(0.04, 0.3), rng.scale(0.04, 0.3)),
                    rng.between(0.0, 4.0),
                );
                sheet.glaze(&stain, ink, rng.between(0.05, 0.25));
            }
            let spread = camera.pitch * rng.between(0.012, 0.04);
            sheet.canvas.bitmap = blurred(&sheet.canvas.bitmap, spread);
        }
        sheet
    }

    /// The tone of print that has this share of the strongest.
    pub(super) fn tone(&self, strength: f64) -> f64 {
        self.paper + (self.ink - self.paper) * strength
    }

    pub(super) fn fill(&mut self, shape: &impl Shape, tone: f64) {
        self.glaze(shape, tone, 1.0);
    }

    pub(super) fn glaze(&mut self, shape: &impl Shape, tone: f64, opacity: f64) {
        let form = match shape.as_rect() {
            Some(_) => Form::Block,
            None => Form::Fill(Area { path: shape.to_path(0.002), is_even_odd: false }),
        };
        let ink = Ink { tone: tone as u8, opacity: (255.0 * opacity) as u8, ..Ink::BLACK };
        let mark = Mark { bounds: shape.bounding_box(), form, ink, clip: Clip::NONE.into() };
        self.canvas.paint_unclipped(&mark);
    }

    /// A line of `width`, which is dashed if `dash` is above 0.
    pub(super) fn stroke(&mut self, shape: &impl Shape, width: f64, dash: f64, tone: f64) {
        let pen = Stroke::new(width.max(0.6 * self.pixel));
        let pen = match dash > 0.0 {
            true => pen.with_caps(kurbo::Cap::Butt).with_dashes(0.0, [dash, 0.7 * dash]),
            false => pen,
        };
        self.fill(
            &kurbo::stroke(shape.path_elements(0.002), &pen, &StrokeOpts::default(), 0.004),
            tone,
        );
    }

    /// Rules it as a sudoku whose boxes are three cells a side.
    pub(super) fn rule(&mut self, rng: &mut ChaCha8Rng) {
        let thin = rng.scale(0.012, 0.05).max(self.pixel * rng.between(0.6, 1.0));
        let heavy = (thin * rng.between(1.9, 4.0)).min(0.14).max(2.0 * self.pixel);
        let thin_tone = self.tone(if rng.chance(0.6) { 1.0 } else { rng.between(0.25, 1.0) });
        let dash = if rng.chance(0.06) { rng.between(0.04, 0.1) } else { 0.0 };
        let end = self.side as f64;
        for is_heavy in [false, true] {
            for line in (0..=self.side).filter(|line| (line % 3 == 0) == is_heavy) {
                let at = line as f64;
                for line in [Line::new((at, 0.0), (at, end)), Line::new((0.0, at), (end, at))] {
                    match is_heavy {
                        true => self.fill(&line.bounding_box().inset(heavy / 2.0), self.ink),
                        false if dash > 0.0 => self.stroke(&line, thin, dash, thin_tone),
                        false => self.fill(&line.bounding_box().inset(thin / 2.0), thin_tone),
                    }
                }
            }
        }
    }

    pub(super) fn write(&mut self, font: &Font, text: &str, middle: Point, height: f64, tone: f64) {
        self.print(
            &(Affine::translate(middle.to_vec2()) * Affine::scale(height) * font.set(text)),
            0.0,
            tone,
        );
    }

    /// Prints letters whose ink has `spread`, and further where their strokes would be too thin to see.
    pub(super) fn print(&mut self, letters: &BezPath, spread: f64, tone: f64) {
        let stroke = 2.0 * letters.area().abs() / letters.perimeter(0.05);
        let spread = spread.max(self.least_stroke - stroke);
        let ways: &[(f64, f64)] =
            if spread > 0.003 { &[(0.5, 0.2), (-0.4, 0.4), (-0.1, -0.5)] } else { &[(0.0, 0.0)] };
        for &way in ways {
            self.fill(&(Affine::translate(Vec2::from(way) * spread) * letters), tone);
        }
    }

    /// The middle of each cell, row by row.
    pub(super) fn middles(&self) -> impl Iterator<Item = Point> + use<> {
        let side = self.side;
        (0..side * side)
            .map(move |at| Point::new((at % side) as f64 + 0.5, (at / side) as f64 + 0.5))
    }
}

pub(super) fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path
}
