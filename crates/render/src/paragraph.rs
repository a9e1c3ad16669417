//! Making a title or a label fit its space: first shrink it, then break it, then cut it short.

use super::font::GlyphRun;

/// The distance between baselines, in ems.
pub(crate) const LEADING: f32 = 1.2;

/// The space that some text may take.
pub(crate) struct TextBox {
    pub(crate) width: f32,
    /// From the top of the first line to the foot of the last. It holds one line of any size.
    pub(crate) height: f32,
    pub(crate) largest: f32,
    pub(crate) smallest: f32,
}

/// Lines of text and the size at which they fit.
pub(crate) struct Paragraph {
    pub(crate) size: f32,
    pub(crate) lines: Vec<GlyphRun>,
}

impl TextBox {
    /// Sets `run` as large as it fits whole, or else at the smallest size with an ellipsis.
    pub(crate) fn fit(&self, run: &GlyphRun) -> Paragraph {
        let steps = (0..).map(|step| self.largest - 0.5 * step as f32);
        let mut sizes = steps.take_while(|&size| size > self.smallest);
        let whole = sizes.find_map(|size| self.break_lines(run, size, false));
        whole.unwrap_or_else(|| {
            let cut = self.break_lines(run, self.smallest, true);
            cut.unwrap_or(Paragraph { size: self.smallest, lines: Vec::new() })
        })
    }

    /// Fills lines in turn. Only as a `last_resort` may a word be split or the end be dropped.
    fn break_lines(&self, run: &GlyphRun, size: f32, last_resort: bool) -> Option<Paragraph> {
        let (width, count) = (self.width / size, run.glyphs.len());
        let most_lines = ((self.height / (size * LEADING)) as usize).max(1);
        let is_space = |index: usize| &run.text[run.glyphs[index].source.clone()] == " ";
        let (mut lines, mut start) = (Vec::new(), 0);
        while start < count {
            let mut line = GlyphRun::empty(run.weight);
            let limit = fitting_end(run, start, width);
            let space = (start + 1..=limit).rev().find(|&end| end == count || is_space(end));
            if limit == start || (limit < count && lines.len() + 1 == most_lines) {
                let ellipsis = last_resort.then(|| GlyphRun::builtin('…', run.weight))?;
                let room = Some(width - ellipsis.width()).filter(|&room| room >= 0.0)?;
                let end = fitting_end(run, start, room);
                line.append(run, start..end - usize::from(end > start && is_space(end - 1)));
                line.append(&ellipsis, 0..ellipsis.glyphs.len());
                start = count;
            } else {
                let end = space.or(last_resort.then_some(limit))?;
                line.append(run, start..end);
                start = end + usize::from(space.is_some());
            }
            lines.push(line);
        }
        Some(Paragraph { size, lines })
    }
}

/// The end of the glyphs from `start` that fit in `width` ems. An accent stays with its letter.
fn fitting_end(run: &GlyphRun, start: usize, mut width: f32) -> usize {
    let letters = run.glyphs[start..].chunk_by(|a, b| a.source == b.source);
    let fitting = letters.take_while(|letter| {
        width -= letter.iter().map(|glyph| glyph.advance).sum::<f32>();
        width >= 0.0
    });
    start + fitting.map(<[_]>::len).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::font::Weight;

    const ROOM: TextBox = TextBox { width: 100.0, height: 17.0, largest: 10.0, smallest: 7.0 };

    fn fitted(text: &str) -> (f32, Vec<String>) {
        let Paragraph { size, lines } = ROOM.fit(&GlyphRun::builtin(text, Weight::Regular));
        assert!(lines.iter().all(|line| line.width() * size <= ROOM.width));
        (size, lines.into_iter().map(|line| line.text).collect())
    }

    #[test]
    fn text_shrinks_then_breaks_then_is_cut() {
        assert_eq!(fitted(" Sunday\t\n5 May "), (10.0, vec!["Sunday 5 May".into()]));
        let (size, lines) = fitted("The Sunday supplement");
        assert!(size < 10.0 && size > 7.0 && lines.len() == 1, "{size}");
        let long = "The Sunday supplement for the fifth of May";
        let (size, lines) = fitted(long);
        assert_eq!((size, lines.len(), lines.join(" ")), (7.0, 2, long.to_owned()));
        for endless in ["W".repeat(1000), "word ".repeat(200), "q\u{301}".repeat(500)] {
            let (_, lines) = fitted(&endless);
            assert!(lines.len() == 2 && lines[1].ends_with('…'), "{lines:?}");
            assert!(!lines[1].starts_with('\u{301}') && !lines[1].ends_with(" …"), "{lines:?}");
        }
    }

    #[test]
    fn no_room_gives_no_lines() {
        let room = TextBox { width: -3.0, ..ROOM };
        assert!(room.fit(&GlyphRun::builtin("Sunday", Weight::Regular)).lines.is_empty());
    }
}
