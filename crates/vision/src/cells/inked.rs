//! Reads a cell from its pixels.

use std::ops::Range;

use super::content::{Content, Doubt, Reading};
use super::patch::{Patch, cropped};
use super::typed::{DECIMAL, number, read_glyph};
use crate::bitmap::{Bitmap, PAPER};
use crate::canvas::Pixels;
use crate::scene::Glyph;
use crate::shapes::{Features, Likeness, own_font};

/// A digit of fewer rows of pixels cannot be told from another.
const LEAST_ROWS: usize = 4;

/// Reads the painted cells of one lattice.
pub(super) struct InkReader<'a> {
    pub(super) alphabet: &'a str,
    /// Weaker ink is noise.
    pub(super) floor: u8,
    /// The shapes that were met so far. Most come again, and comparing with templates is slow.
    pub(super) known: Vec<(Features, Likeness)>,
    /// Until one cell has shown otherwise. Fitting that font is slow.
    pub(super) may_be_own_font: bool,
}

impl InkReader<'_> {
    /// `glyphs` are those that were painted into the cell, whether or not they can be seen.
    pub(super) fn read(
        &mut self,
        mut patch: Patch,
        is_frame_corner: bool,
        glyphs: &[&Glyph],
    ) -> Reading {
        let is_marked_faulty = self.clear_corners(&mut patch, is_frame_corner);
        let ground = Some(patch.ground).filter(|_| !is_marked_faulty);
        let blurred_peak = peak(&patch.blurred);
        if blurred_peak < self.floor {
            return Reading { content: Content::Blank, height: 0.0, ground };
        }
        let ink_peak = peak(&patch.ink);
        let body = extent(&patch.ink, ink_peak / 3).unwrap_or_default();
        let faint = extent(&patch.blurred, self.floor.max(ink_peak / 7)).unwrap_or_default();
        let size = [patch.ink.width, patch.ink.height];
        let grown = |margin: &dyn Fn(usize) -> usize| {
            [0, 1].map(|at| {
                body[at].start.saturating_sub(margin(size[at]))
                    ..(body[at].end + margin(size[at])).min(size[at])
            })
        };
        let halo = grown(&|count| 2 + count / 12);
        let has_more = (0..2).any(|at| {
            !faint[at].is_empty()
                && (faint[at].start < halo[at].start || faint[at].end > halo[at].end)
        });
        let share = |at: usize| body[at].len() as f32 / size[at] as f32;
        let is_central =
            (0..2).all(|at| (body[at].start + body[at].end).abs_diff(size[at]) < size[at] / 2);

        let content = match cropped(&patch.ink, &grown(&|_| 1)) {
            _ if has_more => Content::Drawing,
            Some(ink) if body[1].len() >= LEAST_ROWS && share(1) >= 0.1 => {
                // A 1 may be a plain bar, but nothing else that is solid is a digit.
                let strong = ink.pixels.iter().filter(|&&pixel| pixel > ink_peak / 2).count();
                let (wide, high) = (body[0].len(), body[1].len());
                let mut sharp = ink.clone();
                sharp
                    .pixels
                    .iter_mut()
                    .for_each(|pixel| *pixel = pixel.saturating_sub(ink_peak / 12));
                let by_edges = match 2 * wide > high && 10 * strong > 9 * wide * high {
                    true => Content::Doubtful(Doubt::Shape),
                    false => self.symbols(&sharp, glyphs),
                };
                match by_edges {
                    Content::Doubtful(_) if self.may_be_own_font => {
                        let own =
                            own_font::symbol(&ink.pixels, ink.width, patch.ground, self.alphabet);
                        self.may_be_own_font = own.is_some();
                        own.map_or(by_edges, Content::Symbol)
                    }
                    _ => by_edges,
                }
            }
            _ => Content::Doubtful(Doubt::Tiny),
        };
        let is_drawing = !is_central || share(0).min(share(1)) > 0.8 || share(0) > 0.95;
        let content = match content {
            Content::Doubtful(_) if is_drawing => Content::Drawing,
            _ => content,
        };
        Reading { content, height: share(1), ground }
    }

    /// Wipes out round corners, and the wedge with which our own pictures mark a tinted cell as
    /// faulty. Tells whether there was such a wedge.
    fn clear_corners(&self, patch: &mut Patch, is_frame_corner: bool) -> bool {
        let Bitmap { width, height, .. } = patch.ink;
        let mut is_marked = false;
        for (is_right, is_low) in [(false, false), (true, false), (false, true), (true, true)] {
            let index = |(x, y): (usize, usize)| {
                (if is_low { height - 1 - y } else { y }) * width
                    + if is_right { width - 1 - x } else { x }
            };
            let diagonal = |distance: usize| (0..=distance).map(move |x| index((x, distance - x)));
            let is_wedge =
                !is_right && !is_low && patch.ground < PAPER - 20 && patch.ink.pixels[0] > 100;
            let most = (width.min(height) as f32
                * if is_wedge || is_frame_corner { 0.42 } else { 0.2 })
                as usize;
            let strongest =
                |distance| diagonal(distance).map(|at| patch.ink.pixels[at]).max().unwrap_or(0);
            // It ends at the first diagonal that is clear.
            let first = (0..most).find(|&distance| strongest(distance) >= self.floor);
            let Some(end) = first.and_then(|first| {
                (first..=most).find(|&at| strongest(at) < self.floor.max(strongest(first) / 6))
            }) else {
                continue;
            };
            is_marked |= is_wedge;
            (0..=end).flat_map(diagonal).for_each(|at| patch.ink.pixels[at] = 0);
            (0..(end + 3).min(width).min(height))
                .flat_map(diagonal)
                .for_each(|at| patch.blurred.pixels[at] = 0);
        }
        is_marked
    }

    fn symbols(&mut self, ink: &Bitmap, glyphs: &[&Glyph]) -> Content {
        if let [tens, units] = &column_runs(ink)[..] {
            let middle = tens.end.midpoint(units.start);
            let halves = [0..middle, middle..ink.width]
                .map(|columns| cropped(ink, &[columns, 0..ink.height]));
            let is_tall = |half: &Bitmap| {
                extent(half, peak(ink) / 3)
                    .is_some_and(|[_, rows]| 10 * rows.len() >= 6 * ink.height)
            };
            if let [Some(tens), Some(units)] = halves
                && is_tall(&tens)
                && is_tall(&units)
                && let pair @ Content::Number(_) =
                    number([tens, units].map(|half| self.symbol(&half, DECIMAL, glyphs)))
            {
                return pair;
            }
        }
        self.symbol(ink, self.alphabet, glyphs)
    }

    fn symbol(&mut self, ink: &Bitmap, alphabet: &str, glyphs: &[&Glyph]) -> Content {
        let features = Features::of_ink(&ink.pixels, ink.width);
        if let Some(glyph) =
            glyphs.iter().rev().find(|glyph| glyph.shape().0.similarity(&features) > 0.97)
        {
            return read_glyph(glyph, alphabet);
        }
        let known = self.known.iter().position(|(other, _)| other.similarity(&features) > 0.997);
        let index = known.unwrap_or_else(|| {
            let likeness = Likeness::of(&features);
            self.known.push((features, likeness));
            self.known.len() - 1
        });
        self.known[index]
            .1
            .symbol(alphabet)
            .map_or(Content::Doubtful(Doubt::Shape), Content::Symbol)
    }
}

fn peak(ink: &Bitmap) -> u8 {
    ink.pixels.iter().copied().max().unwrap_or(0)
}

/// For each column, whether it has ink of at least `least`.
fn inked_columns(ink: &Bitmap, least: u8) -> Vec<bool> {
    let mut peaks = vec![0; ink.width];
    for row in ink.pixels.chunks(ink.width) {
        peaks.iter_mut().zip(row).for_each(|(peak, &pixel)| *peak = pixel.max(*peak));
    }
    peaks.into_iter().map(|peak| peak >= least.max(1)).collect()
}

/// The bounds of all ink of at least `least`.
fn extent(ink: &Bitmap, least: u8) -> Option<Pixels> {
    let rows =
        ink.pixels.chunks(ink.width).map(|row| row.iter().copied().max() >= Some(least.max(1)));
    let span = |inked: Vec<bool>| {
        Some(inked.iter().position(|&is| is)?..inked.iter().rposition(|&is| is)? + 1)
    };
    Some([span(inked_columns(ink, least))?, span(rows.collect())?])
}

/// The stretches of columns that have ink.
fn column_runs(ink: &Bitmap) -> Vec<Range<usize>> {
    let mut end = 0;
    let columns = inked_columns(ink, peak(ink) / 3);
    let runs = columns.chunk_by(|a, b| a == b).filter_map(|run| {
        end += run.len();
        run[0].then(|| end - run.len()..end)
    });
    runs.collect()
}
