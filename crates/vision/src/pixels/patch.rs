//! One cell, straightened and made ready for the network.

use kurbo::Affine;

use super::pyramid::Pyramid;
use crate::geometry::quantile;

/// The pixels of a patch's side, which runs from the middle of one rule to that of the next.
pub(crate) const SIDE: usize = 32;
/// So many pixels at each edge may belong to a rule.
const RIM: usize = 4;
/// Weaker ink is not magnified further, or the grain of blank paper would look like print.
const LEAST_PEAK: f32 = 12.0;
/// A cell whose tones stay this close to its ground is blank, and the network is not asked. In a
/// grid of strong print it may be twice as far, which takes in the ripples of JPEG.
const INVISIBLE: f32 = 4.0;

/// The palest mark beside a rule differs by so many tones from its ground.
const LEAST_MARK: f32 = 40.0;

pub(crate) struct Patch {
    /// Ink is positive whether it is dark or light, and the strongest inside the rules is 64.
    pub(crate) ink: [[i8; SIDE]; SIDE],
    /// The tone of the paper.
    pub(crate) ground: u8,
    /// How far the strongest ink inside the rules lies from the ground.
    peak: f32,
    /// The same, up to the rules.
    outer_peak: f32,
    /// Whether the tone changes along a rule, just inside it. The blur of the rule itself is even.
    pub(crate) has_inked_rim: bool,
}

impl Patch {
    pub(crate) fn of(picture: &Pyramid, cell: Affine) -> Self {
        Self::of_tones(&picture.straighten(cell))
    }

    pub(crate) fn of_tones(tones: &[[f32; SIDE]; SIDE]) -> Self {
        let within =
            |rim: usize| tones[rim..SIDE - rim].iter().flat_map(move |row| &row[rim..SIDE - rim]);
        let mut counts = [0_usize; 256];
        within(RIM).for_each(|&tone| counts[usize::from((tone + 0.5) as u8)] += 1);
        let mut darker = 0;
        let median = counts.iter().position(|count| {
            darker += count;
            2 * darker >= (SIDE - 2 * RIM).pow(2)
        });
        let ground = median.unwrap_or_default() as f32;
        let strongest =
            |rim| within(rim).fold(0.0, |most: f32, tone| most.max((tone - ground).abs()));
        let lean: f32 = within(RIM + 2).map(|tone| (tone - ground).powi(3)).sum();
        let peak = strongest(RIM + 1).max(LEAST_PEAK);
        let gain = if lean > 0.0 { 64.0 } else { -64.0 } / peak;
        let mut ink = [[0; SIDE]; SIDE];
        for (ink, tone) in ink.as_flattened_mut().iter_mut().zip(tones.as_flattened()) {
            *ink = ((tone - ground) * gain) as i8;
        }
        let varies = |tone: &dyn Fn(usize, usize) -> f32| {
            // On the flank of a rule only the middle counts, since the rule may slant a little.
            let mean = |from: usize| (from..from + 4).map(|at| tone(1, at)).sum::<f32>() / 4.0;
            (mean(14) - mean(7).midpoint(mean(21))).abs() > 1.5 * LEAST_MARK
                || [(2, 9), (3, 4)].into_iter().any(|(inset, end)| {
                    let along = (end..SIDE - end).map(|at| tone(inset, at));
                    along.clone().fold(0.0, f32::max) - along.fold(255.0, f32::min) > LEAST_MARK
                })
        };
        // A grey square that fills most of the cell passes for its ground.
        let (near, middle, far) = (2, SIDE / 2, SIDE - 3);
        let rim =
            [tones[near][middle], tones[far][middle], tones[middle][near], tones[middle][far]];
        let has_inked_rim = rim.iter().filter(|&&tone| tone > ground + LEAST_MARK / 2.0).count()
            >= 3
            || varies(&|inset, at| tones[inset][at])
            || varies(&|inset, at| tones[at][inset])
            || varies(&|inset, at| tones[SIDE - 1 - inset][at])
            || varies(&|inset, at| tones[at][SIDE - 1 - inset]);
        Self { ink, ground: ground as u8, peak, outer_peak: strongest(RIM - 1), has_inked_rim }
    }

    /// Whether it shows nothing at all, in a grid of this `contrast`.
    pub(crate) fn is_bare(&self, contrast: f32) -> bool {
        self.outer_peak <= (contrast / 25.0).clamp(INVISIBLE, 2.0 * INVISIBLE)
    }

    /// Whether anything stands out well inside its rules.
    pub(crate) fn has_ink(&self) -> bool {
        self.peak > LEAST_PEAK
    }

    /// The strength of its ink against the light that falls on it.
    pub(crate) fn darkness(&self) -> f64 {
        f64::from(self.peak) / f64::from(self.ground.max(64))
    }

    /// The strength of the print in the cells of one grid.
    pub(crate) fn contrast<'a>(patches: impl IntoIterator<Item = &'a Self>) -> f32 {
        quantile(patches.into_iter().map(|patch| patch.peak.into()), 0.9).max(20.0) as f32
    }

    /// How strong its ink is, by itself and beside the `contrast` of its grid. That tells a pale
    /// digit from print that shows through from the back.
    pub(crate) fn strength(&self, contrast: f32) -> [i8; 2] {
        [64.0, contrast].map(|usual| (40.0 * (self.peak / usual).ln()) as i8)
    }
}
