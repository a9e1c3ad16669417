//! The two weights of the bundled font, and text turned into their glyphs.

use std::ops::Range;
use std::sync::LazyLock;

use rustybuzz::{Direction, Face, ShapePlan, UnicodeBuffer, script};

/// The height of Inter's digits and capitals, in ems.
pub(crate) const CAP_HEIGHT: f32 = 2048.0 / 2816.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

struct Shaper {
    face: Face<'static>,
    /// Building a shaping plan costs more than shaping a label, so it is done once.
    plan: ShapePlan,
}

impl Weight {
    pub(crate) const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    /// The OpenType file.
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => givens_core::fonts::REGULAR,
            Self::Bold => givens_core::fonts::BOLD,
        }
    }

    pub(crate) fn face(self) -> &'static Face<'static> {
        &self.shaper().face
    }

    fn shaper(self) -> &'static Shaper {
        static SHAPERS: LazyLock<[Shaper; 2]> = LazyLock::new(|| {
            Weight::ALL.map(|weight| {
                let face = Face::from_slice(weight.file(), 0).expect("the bundled font is sound");
                // Greek and Cyrillic are set by the same rules as Latin.
                let plan =
                    ShapePlan::new(&face, Direction::LeftToRight, Some(script::LATIN), None, &[]);
                Shaper { face, plan }
            })
        });
        &SHAPERS[self as usize]
    }
}

/// A glyph of a [`GlyphRun`]. Lengths are in ems.
#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub(crate) id: u16,
    pub(crate) advance: f32,
    /// How far right and up an accent moves to sit on its letter.
    pub(crate) offset: (f32, f32),
    /// The bytes of the text that it stands for. A letter and its accents share them.
    pub(crate) source: Range<usize>,
}

/// A line of text with its glyphs, kerned.
#[derive(Clone, Debug)]
pub struct GlyphRun {
    pub(crate) weight: Weight,
    pub text: String,
    pub(crate) glyphs: Vec<Glyph>,
}

impl GlyphRun {
    pub(crate) fn empty(weight: Weight) -> Self {
        Self { weight, text: String::new(), glyphs: Vec::new() }
    }

    /// Shapes `text` with each stretch of white space as one space, or gives the first character
    /// that the font lacks.
    pub fn new(text: &str, weight: Weight) -> Result<Self, char> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let Shaper { face, plan } = weight.shaper();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_script(script::LATIN);
        let shaped = rustybuzz::shape_with_plan(face, plan, buffer);

        let infos = shaped.glyph_infos();
        let ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let mut glyphs = Vec::with_capacity(infos.len());
        for (info, position) in infos.iter().zip(shaped.glyph_positions()) {
            let next = infos.partition_point(|other| other.cluster <= info.cluster);
            let end = infos.get(next).map_or(text.len(), |next| next.cluster as usize);
            let source = info.cluster as usize..end;
            if info.glyph_id == 0 {
                let lacking = text[source].chars().find(|&c| face.glyph_index(c).is_none());
                return Err(lacking.unwrap_or(char::REPLACEMENT_CHARACTER));
            }
            let offset = (ems(position.x_offset), ems(position.y_offset));
            let (id, advance) = (info.glyph_id as u16, ems(position.x_advance));
            glyphs.push(Glyph { id, advance, offset, source });
        }
        Ok(Self { weight, text, glyphs })
    }

    /// Shapes a number or built-in words, which the font is known to cover.
    pub(crate) fn builtin(text: impl ToString, weight: Weight) -> Self {
        Self::new(&text.to_string(), weight).expect("the font covers English and Spanish")
    }

    /// The width in ems.
    pub(crate) fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum()
    }

    /// Adds some glyphs of `other`, with their text.
    pub fn append(&mut self, other: &Self, glyphs: Range<usize>) {
        let glyphs = &other.glyphs[glyphs];
        let (Some(first), Some(last)) = (glyphs.first(), glyphs.last()) else { return };
        let base = self.text.len();
        let moved = |byte: usize| byte - first.source.start + base;
        self.text.push_str(&other.text[first.source.start..last.source.end]);
        self.glyphs.extend(glyphs.iter().map(|glyph| Glyph {
            source: moved(glyph.source.start)..moved(glyph.source.end),
            ..glyph.clone()
        }));
    }
}
