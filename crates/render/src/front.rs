//! The front matter: the title page, the copyright page, the contents and how to play.

use std::ops::RangeInclusive;

use givens_core::worded;

use super::area::TypeArea;
use super::book::Book;
use super::drawing::Anchor;
use super::entry::ListedPuzzle;
use super::error::{RenderError, UserText};
use super::font::{GlyphRun, Weight};
use super::instructions::{Block, instructions};
use super::paragraph::{LEADING, Paragraph, TextBox};
use super::prose::{Flow, Line, ProsePage};

/// A section or the answers, as the contents list them.
pub(crate) struct ContentsRow<'a> {
    pub(crate) name: &'a str,
    /// The numbers of its puzzles.
    pub(crate) puzzles: Option<RangeInclusive<usize>>,
    /// How many pages lie between the first page of puzzles and its own.
    pub(crate) offset: usize,
}

pub(crate) struct FrontMatter<'a> {
    pub(crate) book: &'a Book,
    pub(crate) area: TypeArea,
    pub(crate) entries: &'a [ListedPuzzle<'a>],
}

impl FrontMatter<'_> {
    /// The title above a short rule. Below it are the subtitle and the author, and at the foot the imprint.
    pub(crate) fn title_page(&self) -> Result<ProsePage, RenderError> {
        let (book, TypeArea { width, top, bottom, sizes, .. }) = (self.book, self.area);
        let at = |share: f32| top + share * (bottom - top);
        let fit = |run: GlyphRun, share: f32, largest: f32, smallest: f32| {
            let height = share * (bottom - top);
            let largest = largest.min(height / LEADING).floor().max(smallest);
            TextBox { width, height, largest, smallest }.fit(&run)
        };
        let mut page = ProsePage { ornament: Some(at(0.38)), ..ProsePage::default() };
        let mut set = |paragraph: Paragraph, top: f32| {
            let (size, anchor) = (paragraph.size, Anchor::Centre(width / 2.0));
            for (row, run) in paragraph.lines.into_iter().enumerate() {
                let baseline = top + size * (1.0 + LEADING * row as f32);
                page.lines.push(Line { run, size, anchor, baseline });
            }
        };

        let title =
            fit(UserText::Title.shape(book.title(), Weight::Bold)?, 0.32, width / 10.0, 18.0);
        let height = title.lines.len() as f32 * LEADING * title.size;
        set(title, at(0.355) - height);
        let size = (width / 26.0).max(15.0).max(sizes.caption);
        let summary = self.summary();
        let edition = book.large_print.then(|| book.language.pick("Large print", "Letra grande"));
        let subtitle = book.subtitle.as_deref().or(Some(&summary));
        for (text, weight, whose, start, share, size) in [
            (subtitle, Weight::Regular, UserText::Subtitle, 0.41, 0.16, size),
            (edition, Weight::Regular, UserText::Subtitle, 0.58, 0.07, sizes.caption),
            (book.author.as_deref(), Weight::Bold, UserText::Author, 0.68, 0.16, size),
            (
                book.imprint.as_deref(),
                Weight::Regular,
                UserText::Imprint,
                0.94,
                0.1,
                sizes.prose + 1.0,
            ),
        ] {
            if let Some(text) = text {
                set(fit(whose.shape(text, weight)?, share, size, sizes.small), at(start));
            }
        }
        Ok(page)
    }

    /// What stands in place of a subtitle.
    fn summary(&self) -> String {
        let (language, count) = (self.book.language, self.entries.len());
        match (count, self.has_answers()) {
            (1, false) => worded!(language, "1 puzzle", "1 sudoku"),
            (1, true) => worded!(language, "1 puzzle with its answer", "1 sudoku con su solución"),
            (_, false) => worded!(language, "{count} puzzles", "{count} sudokus"),
            (_, true) => {
                worded!(language, "{count} puzzles with answers", "{count} sudokus con soluciones")
            }
        }
    }

    fn has_answers(&self) -> bool {
        self.entries.iter().any(|entry| entry.figure.solution.is_some())
    }

    /// The back of the title page, unless there is nothing to say on it.
    pub(crate) fn copyright_pages(&self) -> Result<Vec<ProsePage>, RenderError> {
        let (book, language) = (self.book, self.book.language);
        let holder = book.author.as_ref().or(book.imprint.as_ref());
        let notice = match &book.copyright {
            // The year and the holder alone: `2027 Ana Ruiz`.
            Some(text) if !text.contains('©') && !text.to_lowercase().contains("copyright") => {
                Some(format!("Copyright © {text}"))
            }
            Some(text) => Some(text.clone()),
            None => holder.map(|holder| format!("Copyright © {holder}")),
        };
        let rights = (book.copyright.is_none() && holder.is_some())
            .then(|| worded!(language, "All rights reserved.", "Todos los derechos reservados."));
        let publisher = book.imprint.as_ref();
        let publisher =
            publisher.map(|name| worded!(language, "Published by {name}", "Publicado por {name}"));
        let lines = [notice, rights, publisher, book.isbn.as_ref().map(ToString::to_string)];

        let mut flow = Flow::new(self.area, None);
        let size = if book.large_print { self.area.sizes.prose } else { self.area.sizes.level };
        if lines.iter().any(Option::is_some) {
            flow.paragraph(&UserText::Title.shape(book.title(), Weight::Bold)?, size);
        }
        for line in lines.iter().flatten() {
            flow.paragraph(&UserText::Copyright.shape(line, Weight::Regular)?, size);
        }
        Ok(flow.finish_at_foot())
    }

    /// The contents of a book whose puzzles start on page `body_start`.
    pub(crate) fn contents_pages(
        &self,
        rules_page: Option<usize>,
        rows: &[ContentsRow],
        body_start: usize,
    ) -> Vec<ProsePage> {
        let (language, size) = (self.book.language, self.area.sizes.prose);
        let mut flow = Flow::new(self.area, Some(language.pick("Contents", "Índice")));
        // A wide page would part a name too far from its number.
        let width = self.area.width.min(30.0 * size);
        let left = (self.area.width - width) / 2.0;
        let mut row = |name: &str, page: usize| {
            let page = GlyphRun::builtin(page, Weight::Regular);
            let room = width - (page.width() + 1.0) * size;
            let (height, smallest) = (0.0, self.area.sizes.small);
            let name = TextBox { width: room, height, largest: size, smallest }
                .fit(&GlyphRun::builtin(name, Weight::Regular));
            let baseline = flow.next_line(2.2 * size);
            for run in name.lines {
                let free = room - run.width() * name.size;
                flow.put(run, name.size, Anchor::Left(left), baseline);
                flow.put(
                    leader(free / size),
                    size,
                    Anchor::Right(left + width - 2.2 * size),
                    baseline,
                );
            }
            flow.put(page, size, Anchor::Right(left + width), baseline);
        };
        if let Some(page) = rules_page {
            row(self.how_to_play(), page);
        }
        for ContentsRow { name, puzzles, offset } in rows {
            let name = match puzzles.clone().map(RangeInclusive::into_inner) {
                Some((first, last)) if first < last => {
                    worded!(language, "{name}: nos. {first}–{last}", "{name}: n.º {first}–{last}")
                }
                Some((only, _)) => worded!(language, "{name}: no. {only}", "{name}: n.º {only}"),
                None => (*name).to_owned(),
            };
            row(&name, body_start + offset);
        }
        flow.finish()
    }

    fn how_to_play(&self) -> &'static str {
        self.book.language.pick("How to play", "Cómo jugar")
    }

    pub(crate) fn rules_pages(&self) -> Result<Vec<ProsePage>, RenderError> {
        let size = self.area.sizes.prose;
        let mut flow = Flow::new(self.area, Some(self.how_to_play()));
        let run = |text: &str, weight| UserText::Symbols.shape(text, weight);
        for block in instructions(self.entries, self.book) {
            match block {
                Block::Subheading(text) => flow.subheading(&run(&text, Weight::Bold)?, size),
                Block::Paragraph(text) => flow.paragraph(&run(&text, Weight::Regular)?, size),
                Block::Item(text) => flow.item(&run(&text, Weight::Regular)?, size),
            }
        }
        Ok(flow.finish())
    }
}

/// The dots that lead the eye across a gap of so many ems, with room to spare at each end.
fn leader(gap: f32) -> GlyphRun {
    const PITCH: f32 = 0.5;
    let count = ((gap - 2.0) / PITCH) as usize;
    let mut dots = GlyphRun::builtin(".".repeat(count), Weight::Regular);
    dots.glyphs.iter_mut().for_each(|dot| dot.advance = PITCH);
    dots
}
