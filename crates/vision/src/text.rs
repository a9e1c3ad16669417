//! The glyphs outside the grids, put together as words and phrases.

use givens_core::vocabulary::terms;
use kurbo::{Point, Rect};

use super::bitmap::PAPER;
use super::cells::{Content, DECIMAL, read_glyph};
use super::geometry::{Span, Turn, chains, shrunk, sort_by};
use super::scene::{Form, Glyph, Mark, Scene};
use super::{letters, outlined_words};

/// Glyphs that follow each other on one line. Its bounds are upright.
#[derive(Clone)]
pub(crate) struct Phrase {
    pub(crate) text: String,
    pub(crate) bounds: Rect,
    pub(crate) turn: Turn,
    baseline: f64,
    /// Where the next glyph would start.
    pen: f64,
}

impl Phrase {
    pub(crate) fn on_page(&self) -> Rect {
        self.turn.undo().inverse().transform_rect_bbox(self.bounds)
    }

    /// The distance to `next`, in heights of a capital, if the two share a line.
    fn gap_to(&self, next: &Self) -> Option<f64> {
        let height = self.bounds.height().max(next.bounds.height());
        (self.turn == next.turn && (self.baseline - next.baseline).abs() < 0.4 * height)
            .then(|| (next.bounds.x0 - self.pen) / height)
    }

    fn append(&mut self, separator: &str, next: &Self) {
        self.text.extend([separator, &next.text]);
        self.bounds = self.bounds.union(next.bounds);
        self.pen = next.pen;
    }
}

/// The words that a reader sees outside what is `taken`. Those in outlines count only beside `grids`.
pub(crate) fn words(scene: &Scene, grids: &[(Rect, Turn)], taken: &[Rect]) -> Vec<Phrase> {
    // Each with the index of its first mark.
    let mut words: Vec<(usize, Phrase)> = Vec::new();
    // The glyphs at the end of the last word for which the file gives no text.
    let mut unnamed: Vec<&Glyph> = Vec::new();
    for (index, mark) in scene.marks.iter().enumerate() {
        let Form::Glyph(glyph, _) = &mark.form else { continue };
        let centre = mark.bounds.center();
        if taken.iter().any(|grid| grid.contains(centre))
            || !mark.clip.bounds.intersect(scene.page).contains(centre)
        {
            continue;
        }
        let Some(next) = letter(mark, glyph) else { continue };
        let gap = words.last().and_then(|(_, word)| word.gap_to(&next));
        let (is_joined, is_unnamed) =
            (gap.is_some_and(|gap| (-0.35..0.23).contains(&gap)), next.text.is_empty());
        if !is_joined || !is_unnamed {
            spell(&mut unnamed, &mut words);
        }
        unnamed.extend(is_unnamed.then_some(&**glyph));
        match words.last_mut() {
            Some((_, word)) if is_joined => word.append("", &next),
            _ => words.push((index, next)),
        }
    }
    spell(&mut unnamed, &mut words);
    words.extend(outlined_words::words(scene, grids, taken).into_iter().map(|word| {
        let outlined_words::Word { mark, text, bounds, turn } = word;
        (mark, Phrase { text, bounds, turn, baseline: bounds.y1, pen: bounds.x1 })
    }));
    let is_ground = |(_, mark): &(usize, &Mark)| {
        !matches!(mark.form, Form::Glyph(..)) && mark.bounds.size().min_side() > 4.0
    };
    let is_outside =
        |(_, mark): &(usize, &Mark)| !taken.iter().any(|grid| grid.contains_rect(mark.bounds));
    let grounds: Vec<_> =
        scene.marks.iter().enumerate().filter(is_ground).filter(is_outside).collect();
    words
        .into_iter()
        .filter(|(index, _)| is_seen(*index, &scene.marks[*index], &grounds))
        .map(|(_, word)| word)
        .collect()
}

/// Adds what the `unnamed` glyphs look like to the last word.
fn spell(unnamed: &mut Vec<&Glyph>, words: &mut [(usize, Phrase)]) {
    if let Some((_, word)) = words.last_mut().filter(|_| !unnamed.is_empty()) {
        word.text += &letters::spell(unnamed);
        unnamed.clear();
    }
}

fn letter(mark: &Mark, glyph: &Glyph) -> Option<Phrase> {
    let Form::Glyph(_, placed) = mark.form else { return None };
    let turn = Turn::of_glyph(placed)?;
    let upright = turn.undo() * placed;
    let (origin, pen) = (upright * Point::ZERO, upright * Point::new(glyph.advance, 0.0));
    let ink = upright.transform_rect_bbox(glyph.bounds);
    // A full stop is given some height, by which the gaps beside it can be measured.
    let top = ink.y0.min(origin.y - (pen.x - origin.x).min(4.0 * ink.height()));
    Some(Phrase {
        text: shown(glyph),
        bounds: Rect::new(origin.x, top, pen.x.max(ink.x1), origin.y.max(top + 0.01)),
        turn,
        baseline: origin.y,
        pen: pen.x,
    })
}

/// The text of a glyph. A digit is held against its outline.
fn shown(glyph: &Glyph) -> String {
    let text: String = glyph.text.chars().filter(|found| !found.is_control()).collect();
    match text.as_bytes() {
        [b'0'..=b'9']
            if read_glyph(glyph, DECIMAL) != Content::Symbol(text.as_bytes()[0].into()) =>
        {
            letters::UNKNOWN.into()
        }
        _ => text,
    }
}

/// Whether a glyph is neither covered nor printed in the tone of its ground.
fn is_seen(index: usize, glyph: &Mark, grounds: &[(usize, &Mark)]) -> bool {
    let core = shrunk(glyph.bounds, 0.2);
    let mut over_it =
        grounds.iter().rev().filter(|(at, mark)| *at != index && mark.bounds.contains_rect(core));
    match over_it.find(|(at, mark)| *at < index || mark.ink.is_opaque() && mark.covers(core)) {
        Some((at, _)) if *at > index => false,
        Some((_, ground)) => {
            !matches!(ground.form, Form::Block) || ground.ink.on(PAPER) != glyph.ink.tone
        }
        None => glyph.ink.tone != PAPER,
    }
}

/// Joins the words of one turn into lines, from the top. A wide gap parts a line into phrases, and so
/// does the gutter between two of the upright `grids`.
pub(crate) fn lines(words: &[Phrase], turn: Turn, grids: &[Rect]) -> Vec<Vec<Phrase>> {
    let mut words: Vec<&Phrase> = words.iter().filter(|word| word.turn == turn).collect();
    let foot =
        |word: &&Phrase| Span::new(word.baseline - 0.3 * word.bounds.height(), word.baseline);
    let line = |words: &mut [&Phrase]| {
        sort_by(words, |word| word.bounds.x0);
        let mut rest = &*words;
        let close_up = |(phrase, count)| {
            let own;
            (own, rest) = rest.split_at(count);
            untracked(phrase, own)
        };
        let columns = words.chunk_by(|word, next| !is_gutter(word, next, grids));
        columns.flat_map(|words| phrases(words, 0.0)).map(close_up).collect()
    };
    chains(&mut words, 0.0, foot).into_iter().map(line).collect()
}

/// Whether `word` ends with one grid and `next` starts with another, as in `No. 3    Easy  No. 4    Hard`.
fn is_gutter(word: &Phrase, next: &Phrase, grids: &[Rect]) -> bool {
    let is_flush = |edge: f64, own: f64| (edge - own).abs() < 0.5 * word.bounds.height();
    word.gap_to(next).is_some_and(|gap| gap > 0.8)
        && grids.iter().any(|grid| is_flush(grid.x1, word.pen))
        && grids.iter().any(|grid| is_flush(grid.x0, next.bounds.x0))
}

/// The phrases of one line, each with the count of its words. `tracking` is the room that is added
/// after every letter.
fn phrases(words: &[&Phrase], tracking: f64) -> Vec<(Phrase, usize)> {
    let mut phrases: Vec<(Phrase, usize)> = Vec::new();
    for &word in words {
        let near = phrases.last_mut().and_then(|last| Some((last.0.gap_to(word)?, last)));
        let Some((gap @ ..2.0, (last, count))) = near else {
            phrases.push((word.clone(), 1));
            continue;
        };
        *count += 1;
        match gap - tracking / last.bounds.height().max(word.bounds.height()) {
            // Printed twice, for bold or for a shadow.
            _ if gap < -0.3 && last.text.ends_with(&word.text) => {}
            ..0.23 => last.append("", word),
            _ => last.append(" ", word),
        }
    }
    phrases
}

/// Closes up a `phrase` whose letters are set wide apart: `P U Z Z L E  1 2`. The row of a typed grid
/// looks the same, so a known word has to come of it.
fn untracked(phrase: Phrase, words: &[&Phrase]) -> Phrase {
    let is_letter = |word: &&str| word.chars().count() == 1 && word.contains(char::is_alphabetic);
    if phrase.text.split(' ').filter(is_letter).count() < 2 {
        return phrase;
    }
    let gaps = words.windows(2).map(|pair| pair[1].bounds.x0 - pair[0].pen);
    let mut gaps = Vec::from_iter(gaps.filter(|&gap| gap > 0.0));
    sort_by(&mut gaps, |&gap| gap);
    let Some(&tracking) = gaps.get(gaps.len() / 2) else { return phrase };
    let known = |own: &Phrase| {
        terms(&own.text).filter(|term| term.meaning().is_some() && term.text.len() >= 4).count()
    };
    let closed = phrases(words, tracking).pop().map(|(closed, _)| closed);
    closed.filter(|closed| known(closed) > known(&phrase)).unwrap_or(phrase)
}
