//! Reads cells from their pixels.

use kurbo::Affine;

use super::content::{Content, Doubt, Reading};
use super::show_through;
use crate::pixels::classes::Trim;
use crate::pixels::{Likeness, Patch, Pyramid, Sight};

/// A reading whose chance lies between these gets more looks.
const HOPELESS: f32 = 0.3;
const CLEAR: f32 = 0.999;
/// A digit that takes less of its cell's height is looked at more closely, through this much of it.
const SMALL: f32 = 0.33;
const CLOSER: f64 = 0.68;
/// The shift and the scale of each further look.
const LOOKS: [(f64, f64, f64); 4] =
    [(0.03, 0.02, 1.0), (-0.03, -0.02, 1.0), (0.02, -0.03, 0.93), (-0.02, 0.03, 1.05)];

/// Reads `cells`, which are those of one grid. If they are painted from vectors, they are `exact`:
/// whatever shows in them was put there.
pub(super) fn read(
    picture: &Pyramid,
    cells: &[Affine],
    alphabet: &str,
    are_exact: bool,
) -> Vec<Reading> {
    let patches = Vec::from_iter(cells.iter().map(|&cell| Patch::of(picture, cell)));
    let contrast = Patch::contrast(&patches);
    let look = |(&cell, patch): (&Affine, &Patch)| {
        (!patch.is_bare(contrast)).then(|| likeness(picture, cell, patch, contrast, alphabet))
    };
    let seen = Vec::from_iter(cells.iter().zip(&patches).map(look));
    // A font has one shape for its 1, so where that is known a plain bar is an I.
    let has_one = || seen.iter().flatten().any(|own| own.symbol(alphabet) == Some('1'));
    let reading = |(likeness, patch): (&Option<Likeness>, &Patch)| {
        let bare = Reading { ground: Some(patch.ground), ..Reading::BLANK };
        let Some(likeness) = likeness else { return bare };
        let (trim, height) = (likeness.trim(), likeness.height);
        let content = match likeness.sight(alphabet) {
            _ if trim == Trim::Drawing => Content::Drawing,
            Some(Sight::Blank) if are_exact && trim == Trim::None && patch.has_ink() => {
                Content::Drawing
            }
            Some(Sight::Blank) => Content::Blank,
            Some(Sight::Pencil) => Content::Pencil,
            Some(Sight::Symbol(symbol)) => Content::Symbol(symbol),
            Some(Sight::Number(number)) => Content::Number(number),
            Some(Sight::Twin(letter)) if letter != 'I' || has_one() => Content::Symbol(letter),
            Some(Sight::Twin(_)) | None => Content::Doubtful(Doubt::Shape),
        };

        let ground = bare.ground.filter(|_| trim != Trim::Wedge);
        Reading { content, height, ground, has_ornament: trim == Trim::Ornament }
    };
    let mut readings = Vec::from_iter(seen.iter().zip(&patches).map(reading));
    if !are_exact {
        show_through::erase(&mut readings, &patches);
    }
    readings
}

fn likeness(
    picture: &Pyramid,
    cell: Affine,
    patch: &Patch,
    contrast: f32,
    alphabet: &str,
) -> Likeness {
    let first = Likeness::of(std::slice::from_ref(patch), contrast);
    let (sight, chance) = first.likeliest(alphabet);
    if !(HOPELESS..CLEAR).contains(&chance) {
        return first;
    }
    let is_small = matches!(sight, Sight::Symbol(_) | Sight::Number(_)) && first.height < SMALL;
    let zoom = if is_small { CLOSER } else { 1.0 };
    let looks = LOOKS.map(|(x, y, scale)| {
        Patch::of(picture, cell * Affine::translate((x, y)) * Affine::scale(zoom * scale))
    });
    let mut second = Likeness::of(&looks, contrast);
    second.height *= zoom as f32;
    second
}
