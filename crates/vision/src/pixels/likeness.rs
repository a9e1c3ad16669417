//! How like each symbol a cell or a glyph is, and whether that leaves no doubt.

use kurbo::{Affine, BezPath, Shape as _};
use tiny_skia::{FillRule, Mask, Transform};

use super::classes::{CONTENTS, Other, SYMBOLS, TENS, TRIMS, Trim};
use super::network::outputs;
use super::patch::{Patch, SIDE};
use crate::outline::skia_path;

/// A reading that is less likely is in doubt.
const SURE: f32 = 0.97;
/// Odd cells are far more common in training than in print, so their chances are scaled by these.
const UNUSUAL: f32 = 0.3;
const RARE: f32 = 0.05;
/// Many fonts draw these alike.
const TWINS: [[char; 2]; 2] = [['1', 'I'], ['0', 'O']];

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sight {
    Blank,
    Pencil,
    Symbol(char),
    Number(u8),
    /// This letter or the digit that is its twin, where the alphabet has both.
    Twin(char),
}

/// The chance of each class of the network.
#[derive(Clone)]
pub(crate) struct Likeness {
    content: [f32; CONTENTS],
    tens: [f32; TENS],
    trims: [f32; TRIMS.len()],
    /// That of its symbol, as a share of the patch's.
    pub(crate) height: f32,
}

impl Likeness {
    /// Of one cell, in a grid of this `contrast`, from one or more looks at it.
    pub(crate) fn of(looks: &[Patch], contrast: f32) -> Self {
        let all = Vec::from_iter(looks.iter().map(|patch| outputs(patch, contrast)));
        let mut mean =
            (0..).map(|at| all.iter().map(|one| one[at]).sum::<f32>() / all.len() as f32);
        let (content, tens, trims) = (chances(&mut mean), chances(&mut mean), chances(&mut mean));
        Self { content, tens, trims, height: mean.next().unwrap_or_default() }
    }

    /// Of a glyph whose `y` grows upwards.
    pub(crate) fn of_outline(outline: &BezPath) -> Self {
        let (bounds, side) = (outline.bounding_box(), SIDE as f64);
        let scale = side * (0.6 / bounds.height()).min(0.8 / bounds.width());
        let centred = Affine::translate((side / 2.0, side / 2.0))
            * Affine::scale_non_uniform(scale, -scale)
            * Affine::translate(-bounds.center().to_vec2());
        let mut mask = Mask::new(SIDE as u32, SIDE as u32).expect("the side is not 0");
        if let Some(path) = skia_path(outline, centred) {
            mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        }
        let tones =
            std::array::from_fn(|y| std::array::from_fn(|x| mask.data()[y * SIDE + x].into()));
        Self::of(&[Patch::of_tones(&tones)], 255.0)
    }

    /// The likeliest content, and its chance in a grid that is written in `alphabet`.
    pub(crate) fn likeliest(&self, alphabet: &str) -> (Sight, f32) {
        let other = |class: Other| self.content[class as usize];
        let (mut sights, foreign) = self.symbols(alphabet);
        let (tens, unit) = (most(&self.tens[..TENS - 1]), most(&self.content[..10]));
        let number = self.tens[tens] * self.content[unit];
        let any_number =
            (1.0 - self.tens[TENS - 1]) * self.content[..SYMBOLS.len()].iter().sum::<f32>();
        sights.push((Sight::Number((10 * tens + unit) as u8), UNUSUAL * number));
        let is_pencil = other(Other::Pencil) > 9.0 * other(Other::Blank);
        let empty = other(Other::Blank) + other(Other::Pencil);
        sights.push((if is_pencil { Sight::Pencil } else { Sight::Blank }, empty));

        let chances = Vec::from_iter(sights.iter().map(|&(_, chance)| chance));
        let (best, chance) = sights[most(&chances)];
        // A blot on a digit leaves that digit, but one that passes for a blank may hide any.
        let blot = if matches!(best, Sight::Blank | Sight::Pencil) { UNUSUAL } else { RARE };
        let total = chances.iter().sum::<f32>()
            + UNUSUAL * (any_number - number)
            + RARE * (foreign + other(Other::Turned))
            + blot * other(Other::Unclear);
        let of = |symbol| Some(sights.iter().find(|own| own.0 == Sight::Symbol(symbol))?.1 / total);
        let twin = TWINS.iter().find_map(|&[digit, letter]| {
            let (as_digit, as_letter) = (of(digit)?, of(letter)?);
            let is_either = as_digit + as_letter >= SURE && as_digit.max(as_letter) < SURE;
            is_either.then_some((Sight::Twin(letter), as_digit + as_letter))
        });
        twin.unwrap_or((best, chance / total))
    }

    /// The chance of each symbol of `alphabet` alone in its cell, and that of all the others.
    fn symbols(&self, alphabet: &str) -> (Vec<(Sight, f32)>, f32) {
        let alone = self.tens[TENS - 1];
        let mut chances: [f32; SYMBOLS.len()] = std::array::from_fn(|at| alone * self.content[at]);

        // Where an alphabet has only one of two twins, both shapes are that one.
        for twins in TWINS {
            let [digit, letter] = twins.map(|twin| SYMBOLS.find(twin).unwrap_or_default());
            match twins.map(|twin| alphabet.contains(twin)) {
                [false, true] => chances[letter] += std::mem::take(&mut chances[digit]),
                [true, false] => chances[digit] += std::mem::take(&mut chances[letter]),
                _ => {}
            }
        }
        chances[0] *= UNUSUAL;
        let (own, foreign): (Vec<_>, Vec<_>) =
            SYMBOLS.chars().zip(chances).partition(|&(symbol, _)| alphabet.contains(symbol));
        let sights = own.into_iter().map(|(symbol, chance)| (Sight::Symbol(symbol), chance));
        (sights.collect(), foreign.iter().map(|(_, chance)| chance).sum())
    }

    /// What it is, if that is beyond doubt.
    pub(crate) fn sight(&self, alphabet: &str) -> Option<Sight> {
        let (sight, chance) = self.likeliest(alphabet);
        (chance >= SURE).then_some(sight)
    }

    /// The symbol of `alphabet` that it is, if that is beyond doubt.
    pub(crate) fn symbol(&self, alphabet: &str) -> Option<char> {
        if let Sight::Symbol(symbol) = self.sight(alphabet)? { Some(symbol) } else { None }
    }

    /// Whether it is so like one of `alphabet` that it is no letter that merely resembles one.
    pub(crate) fn is_plainly_one_of(&self, alphabet: &str) -> bool {
        alphabet.chars().any(|symbol| self.is_plainly(symbol))
    }

    pub(crate) fn is_plainly(&self, symbol: char) -> bool {
        self.chance(symbol).is_some_and(|chance| chance * self.tens[TENS - 1] > 0.995)
    }

    /// Whether the shape may be that of `claim`. Nothing, for a symbol that the network does not know.
    pub(crate) fn allows(&self, claim: char, alphabet: &str) -> Option<bool> {
        let twins = TWINS.iter().filter(|twins| twins.contains(&claim)).flatten();
        let own = twins.filter_map(|&twin| self.chance(twin)).fold(self.chance(claim)?, f32::max);
        // Display fonts vary widely, so a claim fails only against another symbol or with no likeness.
        let is_other = self.symbol(alphabet).is_some_and(|shown| shown != claim);
        Some(own > if is_other { 0.01 } else { 1e-6 })
    }

    fn chance(&self, symbol: char) -> Option<f32> {
        SYMBOLS.find(symbol).map(|index| self.content[index])
    }

    /// What is drawn beside its content. What is only perhaps a drawing counts as an ornament.
    pub(crate) fn trim(&self) -> Trim {
        match TRIMS[most(&self.trims)] {
            Trim::Drawing if self.trims[Trim::Drawing as usize] < 0.95 => Trim::Ornament,
            trim => trim,
        }
    }
}

/// The softmax of the next `N` outputs.
fn chances<const N: usize>(outputs: &mut impl Iterator<Item = f32>) -> [f32; N] {
    let logits = [(); N].map(|()| outputs.next().unwrap_or_default());
    let odds = logits.map(|logit| (logit - logits[most(&logits)]).exp());
    odds.map(|own| own / odds.iter().sum::<f32>())
}

/// The index of the greatest.
fn most(values: &[f32]) -> usize {
    (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])).unwrap_or_default()
}
