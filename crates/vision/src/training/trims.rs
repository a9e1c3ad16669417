//! The rings, cages, lines and signs that are drawn in cells beside their digits.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Circle, Line, Point, Rect, Vec2};
use rand_chacha::ChaCha8Rng;

use super::camera::Device;
use super::dice::Dice;
use super::fonts::Font;
use super::sheet::{Sheet, polyline};
use crate::pixels::classes::Trim;

/// Draws an ornament or a variant's mark, and notes it for each cell that shows it.
pub(super) fn draw(
    sheet: &mut Sheet,
    font: &Font,
    device: Device,
    middle: Point,
    trims: &mut [Trim],
    rng: &mut ChaCha8Rng,
) {
    let index = middle.y as usize * sheet.side + middle.x as usize;
    let is_bilevel = device == Device::Scan;
    let dark = sheet.tone(if is_bilevel { 1.0 } else { rng.between(0.5, 1.0) });
    let grey = sheet.tone(rng.between(0.15, 0.4));
    let (thin, dash) = (rng.between(0.015, 0.04).max(sheet.pixel), rng.between(0.06, 0.14));
    let ways = [0.0, 1.0, 2.0, 3.0].map(|quarters| Vec2::from_angle(quarters * FRAC_PI_2));
    let slant = Vec2::new(0.5, rng.pick(&[0.5, -0.5]));
    let mut trim = Trim::Drawing;
    match rng.pick(&[0, 0, 1, 2, 2, 2, 3, 4, 5, 6][..]) {
        1 | 4 if is_bilevel => return,
        0 => {
            sheet.stroke(&Circle::new(middle, rng.between(0.38, 0.48)), thin, 0.0, dark);
            trim = Trim::Ornament;
        }
        1 => {
            match rng.chance(0.7) {
                true => sheet.fill(&Circle::new(middle, rng.between(0.36, 0.48)), grey),
                false => sheet.fill(
                    &Rect::from_center_size(middle, (0.0, 0.0)).inset(rng.between(0.34, 0.4)),
                    grey,
                ),
            }
            trim = Trim::Ornament;
        }
        2 => {
            let (reach, first) = (rng.between(0.35, 0.42), rng.pick(&[0, 1, 2, 3]));
            let lined = [0, 1, 2, 3].map(|way| way == first || rng.chance(0.55));
            for way in (0..4).filter(|&way| lined[way]) {
                let end = |by: usize| {
                    ways[(way + by) % 4] * if lined[(way + by) % 4] { reach } else { 0.5 }
                };
                let at = middle + ways[way] * reach;
                sheet.stroke(&Line::new(at + end(1), at + end(3)), thin, dash, dark);
            }
        }
        3 => sheet.stroke(
            &Line::new(middle - slant, middle + slant),
            thin,
            rng.pick(&[0.0, dash]),
            if is_bilevel { dark } else { sheet.tone(rng.between(0.3, 0.8)) },
        ),
        kind @ (4 | 5) => {
            let (width, tone) =
                if kind == 4 { (rng.between(0.08, 0.3), grey) } else { (thin, dark) };
            let [from, to] = [0, 1].map(|_| {
                rng.pick(&[ways[0], ways[1], ways[2], ways[3], 2.0 * slant, -2.0 * slant]) * 0.46
            });
            let (bulb, has_bulb) = (Circle::new(middle, rng.between(0.34, 0.42)), rng.chance(0.3));
            sheet.stroke(
                &polyline([middle + from, middle, middle + to]),
                width,
                0.0,
                if kind == 5 && !is_bilevel { sheet.tone(0.4) } else { tone },
            );
            if has_bulb {
                sheet.fill(&bulb, if kind == 4 { tone } else { sheet.paper });
                sheet.stroke(&bulb, thin, 0.0, tone);
            }
        }
        _ => {
            let is_down = rng.chance(0.5);
            let (at, next) = (
                middle + ways[usize::from(is_down)] * 0.5,
                index + if is_down { sheet.side } else { 1 },
            );
            let dot = Circle::new(at, rng.between(0.1, 0.15));
            sheet.fill(&dot, if rng.chance(0.3) { sheet.ink } else { sheet.paper });
            match rng.chance(0.6) {
                true => sheet.stroke(&dot, thin, 0.0, sheet.ink),
                false => sheet.write(
                    font,
                    &rng.letter("XV<>").to_string(),
                    at,
                    rng.between(0.22, 0.32),
                    sheet.ink,
                ),
            }
            if next < trims.len() && (is_down || next % sheet.side > 0) {
                trims[next] = trim;
            }
        }
    }
    if trims[index] != Trim::Drawing {
        trims[index] = trim;
    }
}
