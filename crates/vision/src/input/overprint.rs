//! Finds where a page paints with overprint, which the parser ignores. Such ink leaves what lies
//! beneath it, so white that overprints shows on a screen and not on paper.

use hayro_interpret::hayro_syntax::object::{Dict, Name, Object};
use hayro_interpret::hayro_syntax::page::Resources;
use kurbo::{Affine, Point, Rect};

/// With more black than this, ink looks the same whether it overprints or not.
const MOST_BLACK: f64 = 0.6;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Colour {
    /// It is turned into process inks, and so covers what lies beneath.
    #[default]
    Converted,
    /// Process inks, and whether there is little black among them.
    Process(bool),
    Spot,
}

/// The part of the graphics state that tells where and how ink is put.
#[derive(Clone, Copy, Default)]
pub(super) struct Press {
    pub(super) transform: Affine,
    /// For filling and for stroking.
    colours: [Colour; 2],
    overprints: [bool; 2],
    /// Whether a process ink that is not used leaves that ink beneath it.
    keeps_unused_inks: bool,
    font_size: f64,
    leading: f64,
    spacing: [f64; 2],
}

/// What a set of graphics parameters says of overprint for filling and for stroking, and of its mode.
#[derive(Clone, Copy)]
pub(super) struct Settings([Option<bool>; 3]);

impl Settings {
    pub(super) fn of(state: &Dict) -> Self {
        let stroking = state.get::<bool>("OP");
        Self([state.get("op").or(stroking), stroking, state.get::<u8>("OPM").map(|mode| mode == 1)])
    }
}

/// The path or the text that is under way.
#[derive(Default)]
pub(super) struct Pen {
    path: Option<Rect>,
    line: Affine,
    /// At most how far the text has come on its line.
    reach: f64,
}

impl Press {
    pub(super) fn new(transform: Affine) -> Self {
        Self { transform, ..Self::default() }
    }

    pub(super) fn is_overprinting(&self) -> bool {
        self.overprints != [false; 2]
    }

    pub(super) fn set(&mut self, Settings([fill, stroke, mode]): Settings) {
        self.overprints =
            [fill.unwrap_or(self.overprints[0]), stroke.unwrap_or(self.overprints[1])];
        self.keeps_unused_inks = mode.unwrap_or(self.keeps_unused_inks);
    }

    pub(super) fn choose(&mut self, colour: Colour, is_stroke: bool) {
        self.colours[usize::from(is_stroke)] = colour;
    }

    fn lets_through(&self, is_stroke: bool) -> bool {
        self.overprints[usize::from(is_stroke)]
            && match self.colours[usize::from(is_stroke)] {
                Colour::Converted => false,
                Colour::Process(is_light) => is_light && self.keeps_unused_inks,
                Colour::Spot => true,
            }
    }

    /// Follows a well-formed operation. If it overprints with what may be a light ink, gives an
    /// area that holds all that it paints.
    pub(super) fn follow(
        &mut self,
        operator: &[u8],
        operands: &[&Object],
        pen: &mut Pen,
    ) -> Option<Rect> {
        let number = |index: usize| match operands.get(index) {
            Some(Object::Number(number)) => number.as_f64(),
            _ => 0.0,
        };
        let colour = &mut self.colours[usize::from(operator[0].is_ascii_uppercase())];
        match operator {
            b"g" | b"G" | b"rg" | b"RG" => *colour = Colour::Converted,
            b"k" | b"K" => *colour = Colour::Process(number(3) < MOST_BLACK),
            b"sc" | b"SC" | b"scn" | b"SCN" if matches!(colour, Colour::Process(_)) => {
                *colour = Colour::Process(number(3) < MOST_BLACK);
            }
            b"cm" => self.transform *= Affine::new(std::array::from_fn(number)),
            b"re" | b"m" | b"l" | b"c" | b"v" | b"y" if self.overprints == [false; 2] => {}
            b"re" => {
                pen.pass((number(0), number(1)).into());
                pen.pass((number(0) + number(2), number(1) + number(3)).into());
            }
            b"m" | b"l" | b"c" | b"v" | b"y" => {
                let points = (0..operands.len()).step_by(2);
                points.for_each(|at| pen.pass((number(at), number(at + 1)).into()));
            }
            b"f" | b"F" | b"f*" | b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*" | b"n" => {
                let is_through = self.lets_through(false) && b"fFbB".contains(&operator[0])
                    || self.lets_through(true) && b"sSbB".contains(&operator[0]);
                let path = pen.path.take().filter(|_| is_through)?;
                return Some(self.transform.transform_rect_bbox(path).inset(1.0));
            }
            b"Tf" => self.font_size = number(1),
            b"TL" => self.leading = number(0),
            b"Tc" | b"Tw" => self.spacing[usize::from(operator == b"Tw")] = number(0).abs(),
            b"BT" => pen.start(Affine::IDENTITY),
            b"Tm" => pen.start(Affine::new(std::array::from_fn(number))),
            b"Td" | b"TD" => {
                self.leading = if operator == b"TD" { -number(1) } else { self.leading };
                pen.start(pen.line.pre_translate((number(0), number(1)).into()));
            }
            b"T*" | b"'" | b"\"" => {
                pen.start(pen.line.pre_translate((0.0, -self.leading).into()));
                return self.show(operands.last()?, pen);
            }
            b"Tj" | b"TJ" => return self.show(operands[0], pen),
            _ => {}
        }
        None
    }

    /// The widths of the glyphs are not known here, so each is taken to be as wide as it is high.
    fn show(&self, text: &Object, pen: &mut Pen) -> Option<Rect> {
        if !self.is_overprinting() {
            return None;
        }
        let size = self.font_size.abs();
        let width = |part: &Object| match part {
            Object::String(text) => text.len() as f64 * (size + self.spacing[0] + self.spacing[1]),
            Object::Number(shift) => shift.as_f64().abs() * size / 1000.0,
            _ => 0.0,
        };
        pen.reach += match text {
            Object::Array(parts) => parts.iter::<Object>().map(|part| width(&part)).sum(),
            whole => width(whole),
        };
        let area = Rect::new(0.0, -size / 4.0, pen.reach, size);
        self.lets_through(false).then(|| (self.transform * pen.line).transform_rect_bbox(area))
    }
}

impl Pen {
    fn pass(&mut self, point: Point) {
        self.path = Some(self.path.unwrap_or(Rect::from_points(point, point)).union_pt(point));
    }

    fn start(&mut self, line: Affine) {
        (self.line, self.reach) = (line, 0.0);
    }
}

impl Colour {
    /// That of the colour space with this name, if there is one.
    pub(super) fn of(name: &Name, resources: &Resources) -> Option<Self> {
        let family = match resources.get_color_space(name) {
            Some(Object::Array(parts)) => parts.iter::<Name>().next(),
            Some(other) => other.into_name(),
            None if name.starts_with(b"Device") || &**name == b"Pattern" => None,
            None => return None,
        };
        Some(match family.as_deref().unwrap_or(name) {
            b"DeviceCMYK" => Self::Process(false),
            b"Separation" | b"DeviceN" => Self::Spot,
            _ => Self::Converted,
        })
    }
}
