//! The sections and the headers of a SadMan file: `[Puzzle]`, `#Deasy one`.

use super::state::{Reader, SadMan};
use crate::layout::titles::Title;
use crate::pass::Halt;
use crate::text::{Kind, Line};

impl<'a> Reader<'a, '_, '_, '_> {
    pub(super) fn enter(&mut self, name: &'a str) -> Result<(), Halt> {
        self.sadman = SadMan::Read;
        match name.to_ascii_lowercase().as_str() {
            "puzzle" | "code" | "/code" | "quote" | "/quote" => {}
            "solution" => self.title = Some(Title::plain(name)),
            "state" | "pencilmarks" | "colours" | "colors" => self.sadman = SadMan::Opened,
            _ => self.set_title(Some(Title::plain(name)))?,
        }
        Ok(())
    }

    /// Whether `line` belongs to a section that holds no clues, such as `[State]`. That ends with
    /// its block of lines, so that the puzzles below it are read.
    #[inline]
    pub(super) fn skips(&mut self, line: &Line) -> bool {
        self.sadman = match (self.sadman, &line.kind) {
            (SadMan::Read, _) => return false,
            (_, Kind::Section(_) | Kind::Comment(..) | Kind::Header(..)) => SadMan::Read,
            (_, Kind::Prose(text)) if text.contains(char::is_alphabetic) => SadMan::Read,
            (SadMan::Opened, Kind::Blank) => SadMan::Opened,
            (SadMan::Opened, _) => SadMan::Skipped,
            (SadMan::Skipped, Kind::Blank | Kind::Puzzle(_) | Kind::Link(_)) => SadMan::Read,
            (SadMan::Skipped, _) => SadMan::Skipped,
        };
        self.sadman != SadMan::Read
    }

    /// Whether `line` is a SadMan header that only the lines near it tell from a comment: `#Deasy one`
    /// below `#Aruud`. Alone, it is a comment such as `#Diabolical`.
    pub(super) fn sadman_header(&mut self, line: &Line<'a>) -> bool {
        let header =
            line.content.text().strip_prefix('#').and_then(|text| text.split_at_checked(1));
        let Some((letter, text)) = header.filter(|(letter, _)| "ADCBSLUNH".contains(letter)) else {
            return false;
        };
        self.headers
            .retain(|&(number, own, _)| own != letter && line.number <= number.saturating_add(8));
        self.headers.push((line.number, letter, text.trim()));
        let text_of =
            |wanted| self.headers.iter().find(|header| header.1 == wanted).map(|header| header.2);
        let Some(description) =
            text_of("D").filter(|_| self.headers.len() > 2 || text_of("A").is_some())
        else {
            return false;
        };
        text_of("L").into_iter().for_each(|level| self.assembler.level_of_next(level));
        self.title = Some(Title::plain(description));
        true
    }
}
