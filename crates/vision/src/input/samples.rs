//! Turns rows of samples into tones, as they come out of a decoder.

use givens_core::printed::tone;

/// So many pixels are compared with those before them at once. Most of a page is one colour.
pub(super) const RUN: usize = 32;

/// What the samples of a pixel stand for.
pub(super) enum Samples {
    /// One sample of so many bits, with the tone of each value.
    Listed(usize, Box<[u8; 256]>),
    Grey,
    Rgb,
    /// Cyan, magenta, yellow and black, and whether 0 is full ink.
    Inks(bool),
}

impl Samples {
    /// Grey of so many `bits`, in which 0 is black unless it `is_inverted`.
    pub(super) fn grey(bits: usize, is_inverted: bool) -> Self {
        let tone = |value: usize| (value * 255 / ((1 << bits) - 1)) as u8;
        let tones = std::array::from_fn(|at| if is_inverted { !tone(at) } else { tone(at) });
        Self::Listed(bits, Box::new(tones))
    }

    pub(super) fn bits_a_pixel(&self) -> usize {
        match self {
            Self::Listed(bits, _) => *bits,
            Self::Grey => 8,
            Self::Rgb => 24,
            Self::Inks(_) => 32,
        }
    }

    /// Adds the tones of a row of `width` pixels.
    pub(super) fn push_row(&self, row: &[u8], width: usize, tones: &mut Vec<u8>) {
        match self {
            Self::Grey => tones.extend_from_slice(row),
            Self::Rgb => push_runs(row, tones, |[red, green, blue]| tone(red, green, blue)),
            Self::Inks(false) => push_runs(row, tones, |[c, m, y, k]| of_inks([!c, !m, !y, !k])),
            Self::Inks(true) => push_runs(row, tones, of_inks),
            Self::Listed(8, listed) => tones.extend(row.iter().map(|&at| listed[usize::from(at)])),
            Self::Listed(bits, listed) => {
                let (end, mask) = (tones.len() + width, (1 << bits) - 1);
                for run in row.chunk_by(|a, b| a == b && (*a == 0 || *a == 255)) {
                    let shifts = (0..8).step_by(*bits).rev();
                    let own = shifts.map(|shift| listed[usize::from(run[0]) >> shift & mask]);
                    tones.extend(own);
                    let last = tones[tones.len() - 1];
                    tones.resize(tones.len() + (run.len() - 1) * 8 / bits, last);
                }
                tones.truncate(end);
            }
        }
    }
}

/// The tone under cyan, magenta, yellow and black, each given as the light that it lets through.
/// A colour profile would be more exact, but reading needs only light and dark.
pub(super) fn of_inks([cyan, magenta, yellow, black]: [u8; 4]) -> u8 {
    under_black(tone(cyan, magenta, yellow), black)
}

pub(super) fn under_black(tone: u8, black: u8) -> u8 {
    ((u16::from(tone) * u16::from(black) + 255) >> 8) as u8
}

fn push_runs<const N: usize>(row: &[u8], tones: &mut Vec<u8>, tone: impl Fn([u8; N]) -> u8) {
    let mut before: &[u8] = &[];
    for run in row.chunks(N * RUN) {
        if run == before {
            tones.extend_from_within(tones.len() - RUN..);
        } else {
            tones.extend(run.as_chunks().0.iter().map(|&pixel| tone(pixel)));
        }
        before = run;
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn runs_give_the_tones_of_single_pixels() {
        let mut rng = givens_core::testing::rng(1);
        let listed = |bits| Samples::Listed(bits, Box::new(std::array::from_fn(|at| !(at as u8))));
        for samples in [Samples::Rgb, Samples::Inks(false), listed(1), listed(2), listed(4)] {
            let bits = samples.bits_a_pixel();
            for width in 1..300 {
                let mut row = vec![255; (width * bits).div_ceil(8)];
                let at = rng.random_range(0..row.len());
                row[at] = rng.random();
                let alone = |x: usize| match row[x * bits / 8..] {
                    [c, m, y, k, ..] if bits == 32 => of_inks([!c, !m, !y, !k]),
                    [red, green, blue, ..] if bits == 24 => tone(red, green, blue),
                    _ => !(row[x * bits / 8] << (x * bits % 8) >> (8 - bits)),
                };
                let mut tones = Vec::new();
                samples.push_row(&row, width, &mut tones);
                assert_eq!(tones, Vec::from_iter((0..width).map(alone)), "{bits} bits");
            }
        }
    }
}
