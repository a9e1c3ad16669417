//! Cells that hold only glyphs on a plain ground, which need not be painted.

use kurbo::{Affine, Rect};

use super::content::{Content, Doubt, Reading};
use crate::bitmap::PAPER;
use crate::geometry::{Turn, overlap, share_in, shrunk};
use crate::pixels::Sight;
use crate::scene::{Form, Glyph, Mark, may_cross};

/// Tones that differ by no more than this look the same.
const INVISIBLE: u8 = 2;
/// A digit that differs less from its ground may or may not survive the press.
const FAINT: u8 = 14;

/// The ground of a cell, and the glyphs that can be seen on it.
pub(super) struct Typed<'a> {
    ground: u8,
    glyphs: Vec<(&'a Mark, &'a Glyph)>,
}

impl<'a> Typed<'a> {
    /// Follows the marks of a cell in order, unless it takes paint to tell what they show.
    pub(super) fn of(
        cell: Rect,
        marks: &[&'a Mark],
        backdrop: Option<&Mark>,
        turn: Turn,
    ) -> Option<Self> {
        let inside = shrunk(cell, 0.04);
        let mut seen = Some(Self { ground: PAPER, glyphs: Vec::new() });
        for &mark in marks {
            let bare = seen.as_ref().filter(|seen| seen.glyphs.is_empty()).map(|seen| seen.ground);
            let plain = |ground| Some(Self { ground, glyphs: Vec::new() });
            match &mark.form {
                Form::Picture(picture, placed)
                    if backdrop.is_some_and(|own| std::ptr::eq(own, mark)) =>
                {
                    let at = placed.inverse() * cell.center();
                    seen = plain(
                        picture
                            .opacity
                            .as_ref()
                            .map_or(picture.tones.level(0).sample(at.x, at.y), |_| {
                                bare.unwrap_or(PAPER)
                            }),
                    );
                }
                Form::Picture(..) => seen = None,
                Form::Glyph(glyph, placed) => {
                    let is_whole = mark.clip.shows(shrunk(mark.bounds, 0.04))
                        && share_in(mark.bounds, cell) > 0.6;
                    seen = seen.filter(|_| is_whole && Turn::of_glyph(*placed) == Some(turn));
                    seen.iter_mut().for_each(|seen| seen.add(mark, glyph));
                }
                _ if mark.covers(inside) && mark.ink.is_opaque() => seen = plain(mark.ink.tone),
                _ if mark.covers(inside) => {
                    seen = bare.and_then(|ground| plain(mark.ink.on(ground)))
                }
                _ if bare
                    .is_some_and(|ground| mark.ink.on(ground).abs_diff(ground) <= INVISIBLE) => {}
                Form::Fill(area) if area.holds(inside) == Some(false) => {}
                Form::Stroke(path, width) if !may_cross(path, inside.inset(width / 2.0)) => {}
                _ => seen = None,
            }
        }
        // A glyph in the tone of its ground is not seen, but wipes out part of any beneath it.
        let mut seen = seen?;
        let is_seen = |(mark, _): &(&Mark, &Glyph)| {
            mark.ink.on(seen.ground).abs_diff(seen.ground) > INVISIBLE
        };
        let unseen = seen.glyphs.iter().take_while(|glyph| !is_seen(glyph)).count();
        seen.glyphs.drain(..unseen);
        seen.glyphs.iter().all(is_seen).then_some(seen)
    }

    fn add(&mut self, mark: &'a Mark, glyph: &'a Glyph) {
        // Bold is faked by printing twice, and an outline is printed round its fill.
        let is_repeat = |&(other, same): &(&Mark, &Glyph)| {
            std::ptr::eq(glyph, same) && share_in(mark.bounds, other.bounds) > 0.8
        };
        let is_outline = |other: &Mark| {
            other.ink.tone != mark.ink.tone
                && mark.ink.on(self.ground).abs_diff(self.ground) <= INVISIBLE
        };
        match self.glyphs.iter().position(is_repeat) {
            Some(index) if is_outline(self.glyphs[index].0) => self.glyphs.push((mark, glyph)),
            Some(index) => self.glyphs[index].0 = mark,
            None => self.glyphs.push((mark, glyph)),
        }
    }

    pub(super) fn read(&self, cell: Rect, turn: Turn, alphabet: &str) -> Reading {
        let upright = |rect| turn.undo().transform_rect_bbox(rect);
        let height =
            self.glyphs.iter().map(|(mark, _)| upright(mark.bounds).height()).fold(0.0, f64::max);
        let height = (height / upright(cell).height()) as f32;
        let is_faint = |(mark, _): &(&Mark, &Glyph)| {
            mark.ink.is_masked || mark.ink.on(self.ground).abs_diff(self.ground) < FAINT
        };
        let content = match self.glyphs[..] {
            [] => Content::Blank,
            _ if self.glyphs.iter().any(is_faint) => Content::Doubtful(Doubt::Faint),
            [(_, glyph)] => read_glyph(glyph, alphabet),
            [a, b] => {
                let [left, right] =
                    if upright(a.0.bounds).x0 <= upright(b.0.bounds).x0 { [a, b] } else { [b, a] };
                let (first, second) = (upright(left.0.bounds), upright(right.0.bounds));
                if overlap(first, second) > 0.4 {
                    Content::Doubtful(Doubt::Shape)
                } else if second.y0.max(first.y0) > first.center().y.min(second.center().y)
                    || second.x0 - first.x1 > first.height()
                {
                    Content::Text
                } else {
                    number([left, right].map(|(_, glyph)| read_glyph(glyph, DECIMAL)))
                }
            }
            _ => Content::Text,
        };
        Reading { content, height, ground: Some(self.ground), ..Reading::BLANK }
    }
}

pub(crate) const DECIMAL: &str = "0123456789";

/// What two symbols side by side make.
fn number(pair: [Content; 2]) -> Content {
    match pair {
        [Content::Symbol(tens @ '0'..='9'), Content::Symbol(units @ '0'..='9')] => {
            Content::Number((tens as u8 - b'0') * 10 + (units as u8 - b'0'))
        }
        [doubt @ Content::Doubtful(_), _] | [_, doubt @ Content::Doubtful(_)] => doubt,
        _ => Content::Text,
    }
}

/// The digit that a glyph is, or an upright outline.
pub(crate) fn read_mark(mark: &Mark) -> Content {
    match &mark.form {
        Form::Glyph(glyph, _) => read_glyph(glyph, DECIMAL),
        Form::Fill(area) => {
            read_glyph(&Glyph::new(String::new(), Affine::FLIP_Y * &area.path, 0.0), DECIMAL)
        }
        _ => Content::Drawing,
    }
}

/// Holds the character that a glyph claims to be against its outline.
pub(crate) fn read_glyph(glyph: &Glyph, alphabet: &str) -> Content {
    let likeness = glyph.shape();
    let mut chars = glyph.text.chars().map(|claim| match claim {
        '０'..='９' => char::from(b'0' + (claim as u32 - '０' as u32) as u8),
        _ => claim,
    });
    let claim = chars.next().filter(|claim| {
        chars.next().is_none()
            && (claim.is_alphanumeric() || claim.is_ascii_graphic() || "·•–—".contains(*claim))
    });
    // Nearly every glyph is plainly what it claims, and then no other symbol need be weighed.
    if let Some(claim) =
        claim.filter(|&claim| !glyph.has_arbitrary_code.get() && likeness.is_plainly(claim))
    {
        return Content::Symbol(claim);
    }
    let shown = || likeness.symbol(alphabet);
    // One glyph of a font that is made for puzzles may draw both digits of a number.
    if let Some(Sight::Number(number)) = likeness.sight(alphabet) {
        return Content::Number(number);
    }
    let Some(claim) = claim.filter(|_| !glyph.has_arbitrary_code.get()) else {
        return shown().map_or(Content::Doubtful(Doubt::Shape), Content::Symbol);
    };
    match likeness.allows(claim, alphabet) {
        Some(true) => Content::Symbol(claim),
        Some(false) if alphabet.contains(claim) => Content::Doubtful(Doubt::Claim(claim, shown())),
        // The codes of a subset font may be arbitrary, and then its 5 can claim to be a `"` or an A.
        Some(false) => {
            shown().map_or(Content::Doubtful(Doubt::Claim(claim, None)), Content::Symbol)
        }
        None if alphabet.contains(claim)
            || claim.is_alphabetic() && !likeness.is_plainly_one_of(alphabet) =>
        {
            Content::Symbol(claim)
        }
        None => match shown() {
            Some(symbol) => Content::Symbol(symbol),
            None if ".·•-–—_".contains(claim)
                && glyph.bounds.height() <= 1.2 * glyph.bounds.width() =>
            {
                Content::Blank
            }
            None => Content::Doubtful(Doubt::Shape),
        },
    }
}
