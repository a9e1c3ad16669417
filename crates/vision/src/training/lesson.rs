//! Sheets whose cells hold all that the network must tell apart.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _, Vec2};
use rand_chacha::ChaCha8Rng;

use super::camera::{Camera, Device};
use super::dice::Dice;
use super::fonts::{Font, Fonts};
use super::sheet::{Sheet, polyline};
use super::trims;
use crate::pixels::classes::{Other, SYMBOLS, TENS, Trim};

pub(super) const SIDE: usize = 6;
const DIGITS: &str = "123456789";

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) content: u8,
    pub(super) tens: u8,
    pub(super) trim: Trim,
    /// That of its symbol, in cells, or 0.
    pub(super) height: f64,
}

impl Label {
    fn other(other: Other) -> Self {
        Self { content: other as u8, tens: TENS as u8 - 1, trim: Trim::None, height: 0.0 }
    }
}

pub(super) struct Lesson<'a> {
    pub(super) sheet: Sheet,
    pub(super) camera: &'a Camera,
    pub(super) fonts: &'a Fonts,
    pub(super) own: Option<&'a [Font; 2]>,
    pub(super) rng: &'a mut ChaCha8Rng,
}

impl<'a> Lesson<'a> {
    pub(super) fn draw(&mut self) -> Vec<Label> {
        let middles = Vec::from_iter(self.sheet.middles());
        let shaded = self.rng.pick(&[0.0, 0.0, 0.15, 0.5]);
        let grounds = Vec::from_iter(middles.iter().map(|&middle| self.shade(middle, shaded)));
        if self.rng.chance(0.93) {
            self.sheet.rule(self.rng);
        }
        let has_trims = self.shows_detail() && self.rng.chance(0.3);
        let mut trims = vec![Trim::None; middles.len()];
        for (index, &middle) in middles.iter().enumerate() {
            if has_trims && self.rng.chance(0.5) {
                let font = self.font();
                trims::draw(
                    &mut self.sheet,
                    font,
                    self.camera.device,
                    middle,
                    &mut trims,
                    self.rng,
                );
            } else if self.camera.device == Device::Screen && self.rng.chance(0.03) {
                self.wedge(middle);
                trims[index] = if trims[index] == Trim::None { Trim::Wedge } else { trims[index] };
            }
        }
        let cells = middles.iter().zip(grounds).zip(trims);
        cells
            .map(|((&middle, ground), trim)| Label { trim, ..self.content(middle, ground, trim) })
            .collect()
    }

    fn shows_detail(&self) -> bool {
        self.camera.pitch > 19.0 && self.camera.blur < 0.032
    }

    fn font(&mut self) -> &'a Font {
        match self.own {
            Some(own) => &own[self.rng.pick(&[0, 1])],
            None => self.fonts.any(self.rng),
        }
    }

    /// Highlights a cell with this chance, and gives the strength of its ground.
    fn shade(&mut self, middle: Point, chance: f64) -> f64 {
        if !self.rng.chance(chance) {
            return 0.0;
        }
        let is_screen = self.camera.device == Device::Screen;
        // Pale print leaves no room for shades between it and its paper.
        if (self.sheet.paper - self.sheet.ink).abs() < 125.0 {
            return 0.0;
        }
        let strength = match is_screen && self.rng.chance(0.25) {
            true => self.rng.between(0.3, 1.0),
            false => {
                self.rng.between(0.03, if self.camera.device == Device::Scan { 0.2 } else { 0.35 })
            }
        };
        let (cell, tone) = (Rect::from_center_size(middle, (1.0, 1.0)), self.sheet.tone(strength));
        match is_screen && self.rng.chance(0.3) {
            true => self.sheet.fill(
                &cell
                    .inset(-self.rng.between(0.0, 0.07))
                    .to_rounded_rect(self.rng.between(0.0, 0.2)),
                tone,
            ),
            false => self.sheet.fill(&cell, tone),
        }
        if is_screen && self.rng.chance(0.15) {
            let width = self.rng.between(0.04, 0.1);
            let cursor = cell.inset(-self.rng.between(0.0, 0.5) * width);
            self.sheet.stroke(&cursor, width, 0.0, self.sheet.tone(self.rng.between(0.3, 1.0)));
        }
        strength
    }

    fn wedge(&mut self, middle: Point) {
        let (way, inset) = (self.rng.pick(&[1.0, 1.0, -1.0]), self.rng.between(0.44, 0.49));
        let corner = middle - Vec2::new(inset, inset) * way;
        let legs = [Vec2::ZERO, Vec2::new(0.28, 0.0), Vec2::new(0.0, 0.28)];
        self.sheet.glaze(&Rect::from_center_size(middle, (1.0, 1.0)), self.sheet.ink, 0.15);
        self.sheet.fill(&polyline(legs.map(|leg| corner + leg * way)), self.sheet.ink);
    }

    fn content(&mut self, middle: Point, ground: f64, trim: Trim) -> Label {
        let is_screen = self.camera.device == Device::Screen;
        let strength = match self.camera.device {
            _ if ground > 0.5 && (ground > 0.85 || self.rng.chance(0.6)) => 0.0,
            _ if ground > 0.2 || trim != Trim::None || self.rng.chance(0.7) => 1.0,
            Device::Screen if ground == 0.0 => {
                self.rng.scale(18.0 / (self.sheet.paper - self.sheet.ink).abs(), 1.0)
            }
            Device::Scan => 1.0,
            _ => self.rng.between(0.5 + ground, 1.0),
        };
        let tone = self.sheet.tone(strength);
        let least = self.camera.least_height().max(if trim == Trim::None { 0.17 } else { 0.35 });
        let height = match self.rng.chance(0.8) {
            true => self.rng.between(least.max(0.4), 0.7_f64.max(least)),
            false => self.rng.between(least, if trim == Trim::None { 0.9 } else { 0.7 }),
        };
        if trim == Trim::Drawing && self.rng.chance(0.3) {
            self.sum(middle, tone);
            return if self.rng.chance(0.7) {
                Label::other(Other::Pencil)
            } else {
                self.symbol(DIGITS, middle, height.min(0.5), tone)
            };
        }
        let roll = self.rng.between(0.0, 100.0);
        let letters = if is_screen { 20.0 } else { 7.0 };
        match roll {
            ..19.0 => self.blank(middle, tone),
            ..25.0 if self.shows_detail() => self.pencil(middle, ground),
            25.0..31.0 if trim == Trim::None => self.unclear(middle, height.max(0.4), tone),
            31.0..35.0 => self.turned(middle, height.max(0.4), tone),
            35.0..42.0 if least < 0.5 => self.number(middle, height.clamp(least, 0.56), tone),
            42.0..43.0 => self.symbol("0", middle, height, tone),
            _ if roll > 100.0 - letters => {
                self.symbol(&SYMBOLS[10..], middle, height.min(0.72), tone)
            }
            _ => self.symbol(DIGITS, middle, height, tone),
        }
    }

    /// Prints `shape`, which is one unit high, as some printer in some table would.
    fn print(&mut self, shape: BezPath, middle: Point, height: f64, tone: f64) {
        let rng = &mut *self.rng;
        let is_plain = self.own.is_some() || rng.chance(0.3);
        let squeeze = match height * self.camera.pitch > 14.0 && rng.chance(0.12) {
            true => rng.scale(0.45, 1.5),
            false if is_plain => 1.0,
            false => 1.0 + rng.near(0.25),
        };
        let width = (shape.bounding_box().width() * height).max(0.01);
        let squeeze = squeeze.min(0.86 / width);
        let reach = if height > 0.4 && rng.chance(0.15) { 0.4 } else { 0.1 };
        let mut shift = |size: f64| rng.near(reach).clamp(-0.46 + size / 2.0, 0.46 - size / 2.0);
        let shift = Vec2::new(shift(width * squeeze), shift(height.min(0.9)));
        let lean = if is_plain { 0.0 } else { 0.12 };
        let placed = Affine::translate(middle.to_vec2() + shift)
            * Affine::rotate(rng.near(lean / 2.0))
            * Affine::skew(rng.near(lean), 0.0)
            * Affine::scale_non_uniform(height * squeeze, height);
        let shape = placed * shape;
        if height * self.camera.pitch > 22.0 && self.camera.blur < 0.015 && rng.chance(0.03) {
            self.sheet.stroke(&shape, 0.04 * height, 0.0, tone);
        } else {
            let spread = if !is_plain && rng.chance(0.15) { rng.between(0.0, 0.06) } else { 0.0 };
            self.sheet.print(&shape, spread * height, tone);
        }
    }

    fn symbol(&mut self, among: &str, middle: Point, height: f64, tone: f64) -> Label {
        let symbol = self.rng.letter(among);
        let shape = self.font().set(&symbol.to_string());
        self.print(shape, middle, height, tone);
        self.speck(middle, tone);
        Label {
            content: symbol.to_digit(36).unwrap_or_default() as u8,
            height,
            ..Label::other(Other::Blank)
        }
    }

    fn number(&mut self, middle: Point, height: f64, tone: f64) -> Label {
        let most = self.rng.pick(&[17.0, 17.0, 26.0, 26.0, 110.0]);
        let number = self.rng.between(10.0, most) as u8 % 100;
        let shape = self.font().set(&format!("{number:02}"));
        self.print(shape, middle, height, tone);
        Label { content: number % 10, tens: number / 10, trim: Trim::None, height }
    }

    fn blank(&mut self, middle: Point, tone: f64) -> Label {
        self.speck(middle, tone);
        Label::other(Other::Blank)
    }

    /// Dust, which only paper has.
    fn speck(&mut self, middle: Point, tone: f64) {
        if self.camera.device != Device::Screen && self.rng.chance(0.15) {
            let at =
                middle + Vec2::new(self.rng.between(-0.45, 0.45), self.rng.between(-0.45, 0.45));
            self.sheet.glaze(
                &Circle::new(at, self.rng.between(0.01, 0.045)),
                tone,
                self.rng.between(0.3, 1.0),
            );
        }
    }

    fn sum(&mut self, middle: Point, tone: f64) {
        let (font, sum) = (self.font(), self.rng.between(3.0, 40.0) as u8);
        let at = middle - Vec2::new(self.rng.between(0.22, 0.33), self.rng.between(0.28, 0.35));
        self.sheet.write(font, &sum.to_string(), at, self.rng.between(0.13, 0.22), tone);
    }

    fn pencil(&mut self, middle: Point, ground: f64) -> Label {
        let tone =
            self.sheet.tone(if ground > 0.5 { 0.0 } else { self.rng.between(0.4 + ground, 1.0) });
        let (font, height, step) =
            (self.font(), self.rng.between(0.13, 0.28), self.rng.between(0.25, 0.33));
        let step = step.max(1.1 * height);
        let share = self.rng.scale(0.05, 0.8);
        // One alone in the middle would be a small digit.
        let first = self.rng.pick(&[0, 1, 2, 3, 5, 6, 7, 8]);
        let marked = Vec::from_iter((0..9_u8).filter(|&at| at == first || self.rng.chance(share)));
        if marked.len() > 2 && self.rng.chance(0.3) {
            let text: String = marked.iter().take(4).map(|&at| char::from(b'1' + at)).collect();
            let at = middle + Vec2::new(0.0, self.rng.pick(&[0.0, -0.3]));
            self.sheet.write(font, &text, at, height.min(0.22), tone);
        } else {
            for at in marked {
                let shift = Vec2::new(f64::from(at % 3) - 1.0, f64::from(at / 3) - 1.0) * step;
                self.sheet.write(font, &(at + 1).to_string(), middle + shift, height, tone);
            }
        }
        Label::other(Other::Pencil)
    }

    fn turned(&mut self, middle: Point, height: f64, tone: f64) -> Label {
        // A 6 on its head is a 9, and a 1 or an 8 stays what it is.
        let (among, turn) = self.rng.pick(&[
            (DIGITS, Affine::rotate(FRAC_PI_2)),
            (DIGITS, Affine::rotate(-FRAC_PI_2)),
            ("23457", Affine::rotate(PI)),
            ("2345679", Affine::FLIP_X),
        ]);
        let shape = self.font().set(&self.rng.letter(among).to_string());
        self.print(turn * shape, middle, height, tone);
        Label::other(Other::Turned)
    }

    fn unclear(&mut self, middle: Point, height: f64, tone: f64) -> Label {
        let somewhere = |rng: &mut ChaCha8Rng, reach: f64| {
            middle + Vec2::new(rng.between(-reach, reach), rng.between(-reach, reach))
        };
        let kinds =
            if self.shows_detail() { &[0, 1, 2, 2, 3, 4, 4, 5, 6, 7][..] } else { &[0, 3, 5] };
        match self.rng.pick(kinds) {
            0 => {
                let least = if self.camera.device == Device::Screen { 0.08 } else { 0.16 };
                let size = self.rng.scale(least, 0.6);
                let blot = Rect::from_center_size(
                    somewhere(self.rng, 0.2),
                    (size, size * self.rng.between(0.7, 1.3)),
                );
                self.sheet.fill(&blot.to_rounded_rect(self.rng.pick(&[0.0, size])), tone);
            }
            1 => {
                let pair: [&str; 2] = self.rng.pick(&[
                    ["1", "2"],
                    ["3", "4"],
                    ["5", "7"],
                    ["6", "1"],
                    ["9", "4"],
                    ["8", "7"],
                    ["2", "5"],
                    ["4", "6"],
                    ["3", "7"],
                    ["2", "9"],
                ]);
                let font = self.font();
                for digit in pair {
                    self.sheet.write(font, digit, somewhere(self.rng, 0.06), height, tone);
                }
            }
            2 => {
                let mut scribble = polyline([somewhere(self.rng, 0.35)]);
                for _ in 0..self.rng.pick(&[2, 3, 4, 6]) {
                    scribble.quad_to(somewhere(self.rng, 0.45), somewhere(self.rng, 0.35));
                }
                let tone = if self.camera.device == Device::Photo {
                    self.sheet.tone(self.rng.between(0.45, 1.0))
                } else {
                    tone
                };
                self.sheet.stroke(&scribble, self.rng.between(0.03, 0.06), 0.0, tone);
            }
            3 => {
                self.symbol(DIGITS, middle, height, tone);
                let (at, radius) = (somewhere(self.rng, 0.1), height * self.rng.between(0.55, 0.8));
                let opacity = self.rng.between(0.14, 0.5);
                (2..10).for_each(|ring| {
                    self.sheet.glaze(
                        &Circle::new(at, radius.min(0.45) * f64::from(ring) / 9.0),
                        tone,
                        opacity,
                    )
                });
            }
            4 => {
                let shape =
                    self.font().set(&self.rng.letter("abbdefgghikmnqqrty?#%&@*+=<>$").to_string());
                self.print(shape, middle, height.min(0.65), tone);
            }
            5 => {
                let text: String =
                    (0..3).map(|_| self.rng.letter("123456789123456789aenrstABC")).collect();
                let shape = self.font().set(&text);
                self.print(shape, middle, height.min(0.45), tone);
            }
            6 => {
                // The box that stands for a glyph which a font lacks.
                let tofu = Rect::from_center_size(
                    somewhere(self.rng, 0.05),
                    (self.rng.between(0.55, 0.9) * height, height),
                );
                self.sheet.stroke(&tofu, self.rng.between(0.03, 0.06), 0.0, tone);
            }
            _ => {
                // Half of a digit is covered.
                let (font, digit) = (self.font(), self.rng.letter("2345689").to_string());
                self.sheet.write(font, &digit, middle, height.min(0.7), tone);
                let top = self.rng.pick(&[-0.4, 0.0]) + self.rng.near(0.04);
                self.sheet.fill(
                    &Rect::from_origin_size(middle + Vec2::new(-0.4, top), (0.8, 0.4)),
                    self.sheet.paper,
                );
            }
        }
        Label::other(Other::Unclear)
    }
}
