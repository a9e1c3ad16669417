//! Reads cells from their pixels.

use std::ops::Range;

use kurbo::Affine;

use super::content::{Content, Doubt, Reading};
use super::show_through;
use crate::geometry::quantile;
use crate::pixels::classes::Trim;
use crate::pixels::{Likeness, Patch, Pyramid, Sight};

/// A reading whose chance lies between these gets more looks.
const HOPELESS: f32 = 0.3;
const CLEAR: f32 = 0.999;
/// Digits that take less or more of their cells' height are scaled to what the network reads best.
const EASY_HEIGHTS: Range<f64> = 0.35..0.75;
const BEST_HEIGHT: f64 = 0.5;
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
    let look = |patch: &Patch| {
        (!patch.is_bare(contrast)).then(|| Likeness::of(std::slice::from_ref(patch), contrast))
    };
    let mut seen = Vec::from_iter(patches.iter().map(look));
    let height = usual_height(&seen, alphabet);
    for (own, &cell) in
        seen.iter_mut().zip(cells).filter_map(|(own, cell)| Some((own.as_mut()?, cell)))
    {
        let chance = own.likeliest(alphabet).1;
        if chance < CLEAR && height > 0.0 && !EASY_HEIGHTS.contains(&height) {
            // A close look misses what is off the middle, so it cannot show a cell to be blank.
            let scaled = look_again(picture, cell, (height / BEST_HEIGHT).min(1.2), contrast);
            if let Some(Sight::Symbol(_) | Sight::Number(_)) = scaled.sight(alphabet) {
                *own = scaled;
                continue;
            }
        }
        if (HOPELESS..CLEAR).contains(&chance) {
            *own = look_again(picture, cell, 1.0, contrast);
        }
    }
    // A font has one shape for its 1, so where that is known a plain bar is an I.
    let has_one = || seen.iter().flatten().any(|own| own.symbol(alphabet) == Some('1'));
    let reading = |(likeness, patch): (&Option<Likeness>, &Patch)| {
        let bare = Reading {
            ground: Some(patch.ground),
            has_inked_rim: patch.has_inked_rim,
            ..Reading::BLANK
        };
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
        Reading { content, height, ground, has_ornament: trim == Trim::Ornament, ..bare }
    };
    let mut readings = Vec::from_iter(seen.iter().zip(&patches).map(reading));
    if !are_exact {
        show_through::erase(&mut readings, &patches);
    }
    readings
}

/// The height of most digits, as a share of their cells'.
fn usual_height(seen: &[Option<Likeness>], alphabet: &str) -> f64 {
    let symbols = seen.iter().flatten().filter(|own| own.symbol(alphabet).is_some());
    quantile(symbols.map(|own| own.height.into()), 0.5)
}

/// What four more looks make of `cell`, each through `zoom` times as much of the picture.
fn look_again(picture: &Pyramid, cell: Affine, zoom: f64, contrast: f32) -> Likeness {
    let looks = LOOKS.map(|(x, y, scale)| {
        Patch::of(picture, cell * Affine::scale(zoom * scale) * Affine::translate((x, y)))
    });
    let mut likeness = Likeness::of(&looks, contrast);
    likeness.height *= zoom as f32;
    likeness
}
