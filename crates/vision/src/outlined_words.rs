//! The words above and below grids that were turned into outlines, as a printer often asks for.

use kurbo::{Affine, BezPath, Rect};

use super::geometry::{Axis, Turn, chains, quantile};
use super::letters::{self, UNKNOWN};
use super::scene::{Form, Glyph, Mark, Scene};

/// How far from a grid its caption is looked for, as a share of its height.
const REACH: f64 = 0.4;
/// More shapes than this beside one grid are a drawing or running text.
const MAX_SHAPES: usize = 300;

pub(crate) struct Word {
    /// The index of one of its marks.
    pub(crate) mark: usize,
    pub(crate) text: String,
    /// Upright, from its baseline to the top of a capital.
    pub(crate) bounds: Rect,
    pub(crate) turn: Turn,
}

/// The index of a mark, and its upright bounds.
type Part = (usize, Rect);

/// The words that stand with `grids` and outside all that is `taken`.
pub(crate) fn words(scene: &Scene, grids: &[(Rect, Turn)], taken: &[Rect]) -> Vec<Word> {
    let is_free = |(_, mark): &(usize, &Mark)| {
        let centre = mark.bounds.center();
        matches!(mark.form, Form::Fill(_) | Form::Block)
            && !taken.iter().any(|grid| grid.inset(3.0).contains(centre))
            && mark.clip.bounds.intersect(scene.page).contains(centre)
    };
    let mut free: Vec<_> = scene.marks.iter().enumerate().filter(is_free).collect();
    let mut words = Vec::new();
    for &(grid, turn) in grids {
        let upright = |rect| turn.undo().transform_rect_bbox(rect);
        let (grid, reach) = (upright(grid), REACH * upright(grid).height());
        let is_near = |(_, mark): &mut (usize, &Mark)| {
            let own = upright(mark.bounds);
            grid.inflate(0.03 * grid.width(), reach).contains(own.center())
                && !(grid.y0..grid.y1).contains(&own.center().y)
                && own.size().max_side() < 0.7 * reach
        };
        let near = free.extract_if(.., is_near).map(|(index, mark)| (index, upright(mark.bounds)));
        let mut parts: Vec<Part> = near.collect();
        if parts.len() <= MAX_SHAPES {
            for line in chains(&mut parts, 0.0, |(_, bounds)| Axis::Y.span(*bounds)) {
                words.extend(of_line(scene, line, turn));
            }
        }
    }
    words
}

fn of_line(scene: &Scene, parts: &mut [Part], turn: Turn) -> Vec<Word> {
    // A dot or an accent is one glyph with what stands below it.
    let stacks = chains(parts, 0.0, |(_, bounds)| Axis::X.span(*bounds).part(0.25, 0.75));
    let bounds_of = |stack: &[Part]| stack.iter().fold(stack[0].1, |all, part| all.union(part.1));
    let glyphs: Vec<(Rect, &[Part])> =
        stacks.iter().map(|stack| (bounds_of(stack), &**stack)).collect();
    let baseline = quantile(glyphs.iter().map(|(bounds, _)| bounds.y1), 0.4);
    let capital = quantile(glyphs.iter().map(|(bounds, _)| baseline - bounds.y0), 0.9);
    let gap = |a: &(Rect, &[Part]), b: &(Rect, &[Part])| b.0.x0 - a.0.x1;
    let usual_gap = quantile(glyphs.windows(2).map(|pair| gap(&pair[0], &pair[1])), 0.4);
    let space = (0.3 * capital).max(if glyphs.len() > 4 {
        1.7 * usual_gap.min(0.5 * capital)
    } else {
        0.0
    });

    let to_font = Affine::FLIP_Y * Affine::translate((0.0, -baseline)) * turn.undo();
    let glyph = |(_, stack): &(Rect, &[Part])| {
        let outline: BezPath =
            stack.iter().flat_map(|part| to_font * scene.marks[part.0].outline()).collect();
        Glyph::new(String::new(), outline, 0.0)
    };
    let word = |own: &[(Rect, &[Part])]| {
        let glyphs: Vec<Glyph> = own.iter().map(glyph).collect();
        let text = letters::spell(&Vec::from_iter(&glyphs));
        let bounds = Rect::new(own[0].0.x0, baseline - capital, own[own.len() - 1].0.x1, baseline);
        Word { mark: own[0].1[0].0, text, bounds, turn }
    };
    let is_curved = |part: &Part| matches!(scene.marks[part.0].form, Form::Fill(_));
    let phrases = glyphs.chunk_by(|a, b| gap(a, b) < 2.0 * capital);
    let phrases = phrases
        .filter(|own| capital > 2.0 && own.iter().any(|glyph| glyph.1.iter().any(is_curved)));
    let phrase = |own: &[(Rect, &[Part])]| {
        let mut words: Vec<Word> = own.chunk_by(|a, b| gap(a, b) < space).map(word).collect();
        words.dedup_by(|next, word| {
            let is_one_word = continues(word, next);
            if is_one_word {
                (word.text, word.bounds) =
                    (word.text.clone() + &next.text, word.bounds.union(next.bounds));
            }
            is_one_word
        });
        words.retain(|word| {
            let unknown = word.text.matches(UNKNOWN).count();
            unknown == 0
                || 4 * unknown <= word.text.chars().count() && !word.text.contains(char::is_numeric)
        });
        words.iter().any(|word| is_no_ornament(&word.text)).then_some(words)
    };
    phrases.filter_map(phrase).flatten().collect()
}

/// A slim character has room beside it that looks like a space: a 1 takes as much as any other digit.
fn continues(word: &Word, next: &Word) -> bool {
    let is_close = next.bounds.x0 - word.bounds.x1 < 0.7 * word.bounds.height();
    let ends =
        (word.text.chars().next_back().unwrap_or(' '), next.text.chars().next().unwrap_or(' '));
    is_close
        && matches!(
            ends,
            ('1', '0'..='9' | UNKNOWN)
                | ('0'..='9' | '#' | UNKNOWN, '1')
                | ('(', _)
                | (_, '.' | ',' | ':' | ')')
        )
}

/// Rings, dots and bars look like a few characters, but make neither a number nor a word.
fn is_no_ornament(text: &str) -> bool {
    let letters = text.bytes().filter(u8::is_ascii_alphabetic);
    let distinct = letters.fold(0_u32, |set, letter| set | 1 << (letter & 31));
    text.contains(|found| matches!(found, '1'..='9')) || distinct.count_ones() >= 3
}
