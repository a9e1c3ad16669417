//! What a screen, a scanner or a phone makes of a sheet.

use kurbo::{Affine, Point, Vec2};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use zune_jpeg::zune_core::bytestream::ZCursor;

use super::dice::Dice;
use crate::bitmap::Bitmap;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Device {
    Screen,
    Scan,
    Photo,
}

pub(super) struct Camera {
    pub(super) device: Device,
    /// The pixels of a cell's side.
    pub(super) pitch: f64,
    /// The spread of its lens, in cells.
    pub(super) blur: f64,
}

/// Where each point of a picture lies on the sheet. Both are in pixels.
pub(super) struct View {
    sheet: Vec2,
    picture: Vec2,
    turn: Affine,
    perspective: Vec2,
    /// How far the page bulges, and where the bulge starts.
    bend: (f64, f64),
}

impl View {
    fn on_sheet(&self, at: Point) -> Point {
        let from_middle = self.turn * (at - self.picture / 2.0);
        let flat = from_middle.to_vec2() / (1.0 + self.perspective.dot(from_middle.to_vec2()));
        let bulge = self.bend.0 * (4.0 * flat.x / self.sheet.x + self.bend.1).sin();
        (flat + Vec2::new(0.0, bulge) + self.sheet / 2.0).to_point()
    }

    /// Where the picture shows a point of the sheet.
    pub(super) fn shows(&self, wanted: Point) -> Point {
        let closer = |at: Point, _| {
            at + (self.turn.inverse() * (wanted - self.on_sheet(at)).to_point()).to_vec2()
        };
        (0..12).fold((self.picture / 2.0).to_point(), closer)
    }
}

impl Camera {
    pub(super) fn new(rng: &mut ChaCha8Rng) -> Self {
        use Device::{Photo, Scan, Screen};
        let device = rng.pick(&[Screen, Screen, Screen, Scan, Photo, Photo, Photo, Photo]);
        let (pitch, blur) = match device {
            Screen if rng.chance(0.7) => (rng.scale(10.0, 64.0), 0.0),
            Screen => (rng.scale(16.0, 64.0), rng.scale(0.005, 0.03)),
            Scan => (rng.scale(24.0, 64.0), rng.scale(0.008, 0.025)),
            Photo if rng.chance(0.45) => (rng.scale(26.0, 56.0), rng.between(0.03, 0.072)),
            Photo => (rng.scale(16.0, 64.0), rng.scale(0.008, 0.035)),
        };
        Self { device, pitch, blur }
    }

    /// The height, in cells, of the smallest digit that it shows legibly.
    pub(super) fn least_height(&self) -> f64 {
        (if self.device == Device::Screen { 5.5 } else { 8.0 } / self.pitch).max(6.2 * self.blur)
    }

    /// A picture of `sheet` that is `room` times as large, and tilted by at most `tilt` radians.
    pub(super) fn take(
        &self,
        sheet: &Bitmap,
        room: f64,
        tilt: f64,
        rng: &mut ChaCha8Rng,
    ) -> (Bitmap, View) {
        let size = Vec2::new(sheet.width as f64, sheet.height as f64);
        let mut view = View {
            sheet: size,
            picture: size,
            turn: Affine::IDENTITY,
            perspective: Vec2::ZERO,
            bend: (0.0, 0.0),
        };
        let mut picture = sheet.clone();
        if self.device != Device::Screen {
            let is_photo = self.device == Device::Photo;
            view.picture = (size * room).round();
            view.turn = Affine::rotate(rng.near(if is_photo { tilt } else { tilt.min(0.06) }));
            if is_photo {
                view.perspective =
                    Vec2::new(rng.near(0.3), rng.near(0.3)) * (room - 0.9) * 2.0 / size.x;
                view.bend = (rng.near(0.3) * self.pitch, rng.between(0.0, 7.0));
            }
            picture = mapped(
                &Bitmap::filled(view.picture.x as usize, view.picture.y as usize, 0),
                |at, _| {
                    let at = view.on_sheet(at + Vec2::new(0.5, 0.5));
                    sheet.between(at.x as f32 - 0.5, at.y as f32 - 0.5).into()
                },
            );
        }
        if self.device == Device::Photo {
            picture = self.lit(&picture, rng);
            if rng.chance(0.2) {
                picture = self.shaken(&picture, rng);
            }
        }
        picture = blurred(&picture, self.blur * self.pitch);
        if self.device != Device::Screen {
            picture = self.sensed(&picture, rng);
        }
        if self.device == Device::Scan && rng.chance(0.5) {
            let (low, high) = picture
                .pixels
                .iter()
                .fold((255, 0), |(low, high), &tone| (tone.min(low), tone.max(high)));
            let cut = f64::from(low) + f64::from(high - low) * rng.between(0.42, 0.62);
            let dither = if self.pitch > 36.0 && rng.chance(0.4) {
                0.5 * f64::from(high - low)
            } else {
                0.0
            };
            picture =
                mapped(&picture, |_, tone| if tone + rng.near(dither) < cut { 0.0 } else { 255.0 });
        } else if rng.chance(if self.device == Device::Screen { 0.4 } else { 0.85 }) {
            picture = compressed(
                &picture,
                rng.between(if self.pitch < 22.0 { 70.0 } else { 30.0 }, 96.0) as u8,
            );
        }
        (picture, view)
    }

    /// Dim and uneven light, with the edge of a shadow and a crease.
    fn lit(&self, picture: &Bitmap, rng: &mut ChaCha8Rng) -> Bitmap {
        let (size, light, haze) =
            (picture.width as f64, rng.between(0.35, 0.95), rng.between(0.0, 0.5));
        let slope = Vec2::new(rng.near(0.6), rng.near(0.6)) / size;
        let [shadow, crease, fold] =
            [(0.55, 0.6), (0.25, 0.7), (0.35, 0.15)].map(|(deepest, widest)| {
                // A paper is folded along its columns or across them.
                let angle = if rng.chance(0.6) {
                    rng.pick(&[0.0, 1.57]) + rng.near(0.1)
                } else {
                    rng.between(0.0, 7.0)
                };
                let normal = Vec2::from_angle(angle) * rng.pick(&[1.0, -1.0])
                    / (self.pitch * rng.scale(0.04, widest));
                let depth = if rng.chance(0.35) { rng.between(0.0, deepest) } else { 0.0 };
                (Point::new(rng.between(0.0, size), rng.between(0.0, size)), normal, depth)
            });
        mapped(picture, |at, tone| {
            let beyond = |(on, normal, _): (Point, Vec2, f64)| (at - on).dot(normal);
            let shade = (1.0 - shadow.2 * beyond(shadow).clamp(0.0, 1.0))
                * [crease, fold]
                    .map(|line| 1.0 - line.2 * (1.0 - beyond(line).abs()).max(0.0))
                    .iter()
                    .product::<f64>();
            let even = 1.0 + slope.dot(at - Point::new(size, size).midpoint(Point::ZERO));
            (tone + (250.0 - tone) * haze) * (light * even).min(1.0) * shade
        })
    }

    fn shaken(&self, picture: &Bitmap, rng: &mut ChaCha8Rng) -> Bitmap {
        let path = Vec2::from_angle(rng.between(0.0, 7.0))
            * self.pitch
            * rng.between(0.02, 0.1 - self.blur);
        let stops = [-0.5, rng.between(-0.5, 0.5), 0.5].map(|share| path * share);
        mapped(picture, |at, _| {
            stops
                .iter()
                .map(|&by| f64::from(picture.between((at + by).x as f32, (at + by).y as f32)))
                .sum::<f64>()
                / 3.0
        })
    }

    /// The width, in cells, of the thinnest stroke that it shows.
    pub(super) fn least_stroke(&self) -> f64 {
        (if self.device == Device::Screen { 0.6 } else { 1.2 } / self.pitch)
            .max(self.blur * if self.device == Device::Scan { 2.2 } else { 1.1 })
    }

    /// The grain of paper and sensor, and the halos of a phone's sharpening.
    fn sensed(&self, picture: &Bitmap, rng: &mut ChaCha8Rng) -> Bitmap {
        let mut grain = picture.clone();
        rng.fill(&mut grain.pixels[..]);
        let size = rng.scale(0.3, 2.0);
        let grain = blurred(&grain, size);
        let amount =
            rng.scale(0.6, if self.blur > 0.03 { 3.5 } else { 7.0 }) * (3.5 * size).max(1.0) / 74.0;
        let soft = blurred(picture, rng.between(0.8, 2.5));
        let halo = if rng.chance(0.4) { rng.between(0.0, 1.3) } else { 0.0 };
        mapped(picture, |at, tone| {
            let of = |bitmap: &Bitmap| f64::from(bitmap.row(at.y as usize)[at.x as usize]);
            tone + halo * (tone - of(&soft)) + amount * (of(&grain) - 127.5)
        })
    }
}

fn mapped(bitmap: &Bitmap, mut change: impl FnMut(Point, f64) -> f64) -> Bitmap {
    let mut changed = bitmap.clone();
    for (y, row) in changed.pixels.chunks_mut(bitmap.width).enumerate() {
        for (x, tone) in row.iter_mut().enumerate() {
            *tone = (change(Point::new(x as f64, y as f64), f64::from(*tone)) + 0.5) as u8;
        }
    }
    changed
}

/// A Gaussian blur. The rows are taken as one long line, as only a margin lies where they meet.
pub(super) fn blurred(bitmap: &Bitmap, spread: f64) -> Bitmap {
    if spread < 0.25 {
        return bitmap.clone();
    }
    let reach = (2.5 * spread).ceil() as usize;
    let bell = Vec::from_iter(
        (0..=2 * reach)
            .map(|at| (-0.5 * ((at as f64 - reach as f64) / spread).powi(2)).exp() as f32),
    );
    let (total, count) = (bell.iter().sum::<f32>(), bitmap.pixels.len());
    let mut tones = Vec::from_iter(bitmap.pixels.iter().map(|&tone| f32::from(tone)));
    for stride in [1, bitmap.width] {
        let padded = [&tones[..reach * stride], &tones, &tones[count - reach * stride..]].concat();
        tones.fill(0.0);
        for (at, share) in bell.iter().map(|share| share / total).enumerate() {
            tones
                .iter_mut()
                .zip(&padded[at * stride..])
                .for_each(|(sum, tone)| *sum += share * tone);
        }
    }
    Bitmap { pixels: tones.iter().map(|tone| (tone + 0.5) as u8).collect(), ..*bitmap }
}

fn compressed(bitmap: &Bitmap, quality: u8) -> Bitmap {
    let (mut file, width, height) = (Vec::new(), bitmap.width as u16, bitmap.height as u16);
    let encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    encoder.encode(&bitmap.pixels, width, height, jpeg_encoder::ColorType::Luma).expect("it fits");
    let grey = zune_jpeg::zune_core::colorspace::ColorSpace::Luma;
    let options =
        zune_jpeg::zune_core::options::DecoderOptions::default().jpeg_set_out_colorspace(grey);
    let pixels = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(file), options).decode();
    Bitmap { pixels: pixels.expect("it was just written"), ..*bitmap }
}
