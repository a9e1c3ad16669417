//! Walking down a page: each block and each line is read, given its title and handed to the assembler.

mod blocks;
mod captions;
mod sadman;
mod state;

use givens_core::aside::Aside;
use givens_core::message::Place;

use self::blocks::is_empty;
use self::state::{Reader, SadMan, Setting};
use crate::answer::Fill;
use crate::assemble::{Assembler, Item};
use crate::draft::{Draft, Labelled};
use crate::layout::net::{self, Net};
use crate::layout::overlap;
use crate::layout::titles::Title;
use crate::object::Object;
use crate::page::{Content, Cursor};
use crate::pass::Halt;
use crate::text::{Kind, Line, Scanner};
use crate::{latex, link};

/// Reads a text, or a page some of whose lines stand for `objects`.
pub(crate) fn read(
    lines: Cursor,
    objects: &[Object],
    assembler: &mut Assembler,
) -> Result<(), Halt> {
    walk(lines, objects, Setting::Typed, assembler).map(drop)
}

/// Reads the text of a printed page, and counts the grids that are typed in it.
pub(crate) fn read_printed(
    lines: Cursor,
    has_drawn_grids: bool,
    assembler: &mut Assembler,
) -> Result<usize, Halt> {
    walk(lines, &[], Setting::Printed { has_drawn_grids }, assembler)
}

fn walk(
    lines: Cursor,
    objects: &[Object],
    setting: Setting,
    assembler: &mut Assembler,
) -> Result<usize, Halt> {
    let (options, budget) = (assembler.options(), assembler.budget());
    let mut scanner = Scanner::new(lines, options, budget);
    let mut reader = Reader {
        assembler,
        options,
        setting,
        title: None,
        legend: String::new(),
        boxes: None,
        map: None,
        sadman: SadMan::Read,
        headers: Vec::new(),
        precedent: None,
        loose_row: None,
        net: Net::default(),
        count: 0,
        is_at_top: true,
        is_below_rows: false,
    };
    while let Some(line) = scanner.peek(0) {
        if let Some(object) = line.content.object(objects) {
            reader.object(object, line.number)?;
            scanner.advance(1);
            (reader.is_at_top, reader.is_below_rows) = (false, true);
            continue;
        }
        if reader.skips(line) {
            scanner.advance(1);
            reader.is_below_rows = false;
            continue;
        }
        let mut is_block = line.row().is_some();
        let is_map = matches!(line.kind, Kind::Map(_));
        if let Some(found) = overlap::find(&mut scanner) {
            scanner.advance(found.lines);
            reader.overlap(found)?;
            is_block = true;
        } else if is_block {
            reader.block(&mut scanner)?;
        } else {
            // Only a caption needs to know, and it stands directly below rows.
            let ends_paragraph = reader.is_below_rows && scanner.peek(1).is_none_or(is_empty);
            let is_above_rows =
                is_map && (1..3).any(|at| scanner.peek(at).and_then(Line::row).is_some());
            reader.line(&scanner.ahead()[0], ends_paragraph, is_above_rows)?;
            scanner.advance(1);
        }
        (reader.is_at_top, reader.is_below_rows) = (false, is_block);
    }
    reader.map.take().map_or(Ok(()), |(map, line)| reader.lone_map(&map, line))?;
    reader.set_title(None)?;
    budget.map_or(Ok(()), |budget| budget.spend(0))?;
    Ok(reader.count)
}

/// What stands before the leader in a list of contents: `Answers . . . . . . . . . . . . 12`.
fn entry_of_contents(line: &str) -> Option<&str> {
    let leader = line.trim_end_matches(|last: char| last.is_alphanumeric()).trim_end();
    let entry = leader.trim_end_matches(['.', '·', '…', ' ']);
    (leader.len() - entry.len() >= 12
        && entry.contains(char::is_alphabetic)
        && !entry.contains(".."))
    .then_some(entry)
}

/// Whether a typed line is words, a leader and a page: `Hard ........ 27`. It is stricter than
/// [`entry_of_contents`], since typed dots are more often blanks.
fn leads_to_page(line: &str) -> bool {
    let leader = line.trim_end().trim_end_matches(|last: char| last.is_ascii_digit());
    (1..=3).contains(&(line.trim_end().len() - leader.len()))
        && leader.trim_end().strip_suffix(".....").is_some_and(|entry| {
            let entry = entry.trim_end_matches('.');
            let last_word = entry.split_whitespace().next_back().unwrap_or_default();
            entry.contains(char::is_alphabetic)
                && !entry.contains("..")
                && last_word.matches(|found: char| found.is_ascii_digit()).count() < 7
                && !last_word.contains('.')
        })
}

impl<'a> Reader<'a, '_, '_, '_> {
    fn line(
        &mut self,
        line: &Line<'a>,
        ends_paragraph: bool,
        is_above_rows: bool,
    ) -> Result<(), Halt> {
        let (number, options) = (line.number, self.options);
        if self.setting == Setting::Typed
            && leads_to_page(line.content.text())
            && match &line.kind {
                Kind::Puzzle(puzzle) => {
                    !puzzle.is_nearly_whole() && puzzle.case(number, options).grid.is_err()
                }
                kind => matches!(kind, Kind::Prose(_)),
            }
            && options.input.is_none()
        {
            return if self.assembler.matter.is_some() { self.words(line) } else { Ok(()) };
        }
        let is_untaken = match line.kind {
            // A longer one is no row, and a whole puzzle would be withdrawn.
            Kind::Comment(text, _) => {
                text.len() < 60 || net::with_other_blank(line.content.text()).is_some()
            }
            Kind::Prose(_) | Kind::Blank => true,
            _ => false,
        };
        if is_untaken && self.catch(line)? {
            return Ok(());
        }
        if self.setting == Setting::Typed && self.assembler.matter.is_some() {
            self.words(line)?;
        }
        match &line.kind {
            Kind::Section(name) => self.enter(name)?,
            Kind::Comment(text, mark) => self.comment(line, text, *mark)?,
            Kind::Withdrawn => {
                self.title = None;
                self.assembler.take(Item::aside(Aside::Hidden, Some(number)))?;
            }
            Kind::Header(letter, text) => {
                self.sadman_header(line);
                if *letter == 'L' {
                    self.assembler.level_of_next(text);
                }
            }
            Kind::Blank | Kind::Border | Kind::Divider | Kind::Row(_) => {}
            Kind::Heading(text) => self.set_title(Some(Title::plain(latex::unescape(text))))?,
            Kind::Boxes(boxes) => self.boxes = Some(*boxes),
            Kind::Prose(text) => self.prose(Title::of_line(line.content, text), ends_paragraph)?,
            Kind::Puzzle(_) | Kind::Failed(_)
                if self.setting != Setting::Typed
                    && let Some(entry) = entry_of_contents(line.content.text()) =>
            {
                self.set_title(None)?;
                self.assembler.take(Item::Heading(entry))?;
            }
            Kind::Puzzle(puzzle) => {
                let mut case = puzzle.case(number, options);
                case.keep_text(options, || line.content.text().into());
                let fill = case.grid.as_ref().map_or_else(|_| puzzle.fill(), Fill::of);
                self.listed(case, fill)?;
            }
            Kind::Link(_) if self.setting == (Setting::Printed { has_drawn_grids: true }) => {}
            Kind::Link(text)
                if self.setting != Setting::Typed
                    && link::find(text).is_some_and(|link| !link.holds_puzzle()) => {}
            Kind::Link(text) => {
                let case = link::find(text).map(|link| link.case(number, options));
                case.map_or(Ok(()), |case| self.listed(case, Fill::Puzzle))?;
            }
            Kind::Map(map) => self.map(map, number, is_above_rows)?,
            Kind::Failed(error) => {
                let mut case = Draft::at(number).fail(error.clone());
                case.keep_text(options, || line.content.text().into());
                self.listed(case, Fill::Puzzle)?
            }
        }
        Ok(())
    }

    /// Shows the assembler the words of `line`, if it has any.
    fn words(&mut self, line: &Line) -> Result<(), Halt> {
        let (Kind::Prose(text) | Kind::Heading(text) | Kind::Comment(text, _)) = line.kind else {
            return Ok(());
        };
        let place = &Place::of_line(Some(line.number));
        match line.content {
            Content::Cells(row) => row
                .cells()
                .try_for_each(|(_, text)| self.assembler.take(Item::Line { text, place })),
            _ => {
                self.assembler.take(Item::Line { text: text.trim_matches([',', ';', '"']), place })
            }
        }
    }

    fn comment(&mut self, line: &Line<'a>, text: &'a str, mark: char) -> Result<(), Halt> {
        if self.sadman_header(line) || self.takes_sentence(text) {
            return Ok(());
        }
        let is_label = mark == '/' && self.assembler.label_line_above(line.number, text);
        if !is_label && (!text.is_empty() || self.title.is_none()) {
            self.set_title(Some(Title {
                text: text.into(),
                line: Some(line.content),
                ..Title::default()
            }))?;
        }
        Ok(())
    }
}
