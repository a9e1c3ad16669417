//! Walks all that a page of a PDF draws, before the parser does. It finds the damage that the
//! parser would forgive, and the layers and overprint that make paper differ from a screen.

use givens_core::printed::{Damage, Failure};
use hayro_interpret::hayro_syntax::object::dict::keys::{
    BBOX, CHAR_PROCS, FORM, G, HEIGHT, IMAGE, MATRIX, OC, RESOURCES, SMASK, SUBTYPE, WIDTH,
};
use hayro_interpret::hayro_syntax::object::{Dict, Name, ObjRef, Object, ObjectIdentifier, Stream};
use hayro_interpret::hayro_syntax::page::Resources;
use kurbo::{Affine, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layers::{Layers, is_named};
use super::overprint::{Colour, Pen, Press, Settings};
use super::streams::Unpacked;
use super::{fonts, operators};
use crate::limits::{MAX_OPERATIONS, give_up};

/// The parser leaves out what is nested more deeply.
const MAX_DEPTH: usize = 49;

/// What earlier pages have shown.
#[derive(Default)]
pub(super) struct Checked {
    /// Sound forms, patterns and glyphs that use neither layers nor overprint.
    plain: FxHashSet<ObjectIdentifier>,
    /// Whether each font is whole.
    fonts: FxHashMap<ObjRef, bool>,
}

pub(super) struct Preflight<'s, 'a> {
    /// On paper and on a screen.
    layers: &'a [Layers; 2],
    known: &'s mut Checked,
    depth: usize,
    drawings: usize,
    /// How often layers were used, and how often overprint was turned on.
    pub(super) layer_uses: usize,
    overprint_uses: usize,
    /// Where a light ink may overprint.
    pub(super) overprinted: Vec<Rect>,
}

#[derive(Clone, Copy)]
struct State {
    press: Press,
    has_font: bool,
}

/// What the names in one stream stand for. Some producers repeat them for every line that they draw.
struct Names<T>(FxHashMap<Vec<u8>, T>);

impl<T: Copy> Names<T> {
    fn get(&mut self, name: &[u8], find: impl FnOnce() -> Result<T, Damage>) -> Result<T, Damage> {
        if let Some(&known) = self.0.get(name) {
            return Ok(known);
        }
        find().inspect(|&found| _ = self.0.insert(name.into(), found))
    }
}

impl<'s, 'a> Preflight<'s, 'a> {
    pub(super) fn new(layers: &'a [Layers; 2], known: &'s mut Checked) -> Self {
        let overprinted = Vec::new();
        Self { layers, known, depth: 0, drawings: 0, layer_uses: 0, overprint_uses: 0, overprinted }
    }

    pub(super) fn contents(
        &mut self,
        contents: &mut Unpacked,
        resources: &Resources<'a>,
        transform: Affine,
    ) -> Result<(), Damage> {
        self.walk(contents, resources, State { press: Press::new(transform), has_font: false })
    }

    fn walk(
        &mut self,
        contents: &mut Unpacked,
        resources: &Resources<'a>,
        mut state: State,
    ) -> Result<(), Damage> {
        let (mut saved, mut pen) = (Vec::new(), Pen::default());
        let (mut fonts, mut colours, mut settings) =
            (Names(FxHashMap::default()), Names(FxHashMap::default()), Names(FxHashMap::default()));
        operators::each(contents, &mut |operator, operands| {
            match (operator, operands) {
                (b"q", _) => saved.push(state),
                (b"Q", _) => state = saved.pop().unwrap_or(state),
                (b"Tf", [Object::Name(name), _]) => {
                    state.has_font = fonts.get(name, || Ok(self.font(name, resources)))?;
                }
                // A font that is chosen and never used does no harm.
                (b"Tj", [Object::String(text)]) if text.is_empty() => {}
                (b"Tj" | b"TJ" | b"'" | b"\"", _) if !state.has_font => return Err(Damage::Font),
                (b"cs" | b"CS", [Object::Name(name)]) => {
                    let colour = colours
                        .get(name, || Colour::of(name, resources).ok_or(Damage::Contents))?;
                    state.press.choose(colour, operator == b"CS");
                }
                (b"gs", [Object::Name(name)]) => {
                    let (own, has_font) =
                        settings.get(name, || self.settings(name, resources, state))?;
                    state.press.set(own);
                    state.has_font |= has_font;
                    self.overprint_uses += usize::from(state.press.is_overprinting());
                }
                (b"Do", [Object::Name(name)]) => {
                    let object = resources.get_x_object(name).ok_or(Damage::Contents)?;
                    self.object(&object, resources, state)?;
                }
                (b"scn" | b"SCN", [.., Object::Name(name)]) => {
                    if let Object::Stream(tile) =
                        resources.get_pattern(name).ok_or(Damage::Contents)?
                    {
                        self.drawing(&tile, resources, state)?;
                    }
                }
                (b"sh", [Object::Name(name)]) => {
                    _ = resources.get_shading(name).ok_or(Damage::Contents)?
                }
                (b"BDC", [_, Object::Name(name)]) => {
                    let set = resources.properties.get::<Dict>(name).unwrap_or_default();
                    // What the parser shows can be hidden again, but not the other way round.
                    self.layer(&set, |by_expression, by_policy| by_policy || !by_expression)?;
                }
                (b"BDC", [_, Object::Dict(own)]) if own.contains_key(OC) => self.layer_uses += 1,
                _ => {}
            }
            self.overprinted.extend(state.press.follow(operator, operands, &mut pen));
            Ok(())
        })
    }

    /// What the graphics parameters of this name say of overprint, and whether they choose a font.
    fn settings(
        &mut self,
        name: &Name,
        resources: &Resources<'a>,
        state: State,
    ) -> Result<(Settings, bool), Damage> {
        let own = resources.get_ext_g_state(name).ok_or(Damage::Contents)?;
        if let Some(mask) = own.get::<Dict>(SMASK) {
            self.object(&mask.get(G).ok_or(Damage::Contents)?, resources, state)?;
        }
        Ok((Settings::of(&own), own.contains_key("Font")))
    }

    fn layer(&mut self, set: &Dict, can_follow: fn(bool, bool) -> bool) -> Result<(), Damage> {
        self.layer_uses += 1;
        let is_followed = |layers: &Layers| {
            !set.contains_key("VE")
                || layers.by_expression(set).is_some_and(|is| can_follow(is, layers.by_policy(set)))
        };
        self.layers.iter().all(is_followed).then_some(()).ok_or(Damage::LayerRule)
    }

    fn object(
        &mut self,
        object: &Stream<'a>,
        resources: &Resources<'a>,
        state: State,
    ) -> Result<(), Damage> {
        let dict = object.dict();
        if let Some(set) = dict.get::<Dict>(OC) {
            self.layer(&set, |by_expression, by_policy| by_expression == by_policy)?;
        }
        if is_named(dict, SUBTYPE, IMAGE) {
            let has = |key| dict.get::<u32>(key).is_some_and(|pixels| pixels > 0);
            (has(WIDTH) && has(HEIGHT)).then_some(()).ok_or(Damage::Picture)
        } else if is_named(dict, SUBTYPE, FORM) && dict.get::<[f32; 4]>(BBOX).is_some() {
            self.drawing(object, resources, state)
        } else {
            // No printer of today runs PostScript that is embedded.
            is_named(dict, SUBTYPE, b"PS").then_some(()).ok_or(Damage::Contents)
        }
    }

    /// Walks a form, the tile of a pattern or a glyph.
    fn drawing(
        &mut self,
        stream: &Stream<'a>,
        outer: &Resources<'a>,
        mut state: State,
    ) -> Result<(), Damage> {
        if self.known.plain.contains(&stream.obj_id()) && !state.press.is_overprinting() {
            return Ok(());
        }
        self.drawings += 1;
        if self.drawings > MAX_OPERATIONS {
            give_up(Failure::TooMuchDrawn { limit: MAX_OPERATIONS });
        } else if self.depth == MAX_DEPTH {
            give_up(Failure::TooDeep);
        }
        let (mut contents, uses) =
            (Unpacked::new("").and(stream)?, self.layer_uses + self.overprint_uses);
        let own = stream.dict().get(RESOURCES).map(Resources::new);
        state.press.transform *= stream.dict().get(MATRIX).map(Affine::new).unwrap_or_default();
        self.depth += 1;
        let walked = self.walk(&mut contents, own.as_ref().unwrap_or(outer), state);
        self.depth -= 1;
        if walked.is_ok() && uses == self.layer_uses + self.overprint_uses {
            self.known.plain.insert(stream.obj_id());
        }
        walked
    }

    /// Whether the font of this name is there and whole.
    fn font(&mut self, name: &Name, resources: &Resources<'a>) -> bool {
        let id = resources.fonts.get_ref(name);
        if let Some(&is_whole) = id.and_then(|id| self.known.fonts.get(&id)) {
            return is_whole;
        }
        let Some(font) = resources.get_font(name) else { return false };
        // A glyph may choose its own font.
        self.known.fonts.extend(id.zip(Some(true)));
        let own = font.get(RESOURCES).map(Resources::new);
        let glyphs = font.get::<Dict>(CHAR_PROCS).unwrap_or_default();
        let state = State { press: Press::default(), has_font: false };
        let is_drawn = |glyph: Name| {
            let glyph = glyphs.get::<Stream>(glyph);
            glyph.is_some_and(|glyph| {
                self.drawing(&glyph, own.as_ref().unwrap_or(resources), state).is_ok()
            })
        };
        let is_whole = glyphs.keys().all(is_drawn)
            && fonts::is_whole(&font, name, resources, self.layers[0].switches());
        self.known.fonts.extend(id.zip(Some(is_whole)));
        is_whole
    }
}
