//! Walking down a page: each block and each line is read, given its title and handed to the assembler.

use std::borrow::Cow;

use givens_core::aside::Aside;
use givens_core::budget::Timeout;
use givens_core::case::Case;
use givens_core::message::Place;
use givens_core::title;
use smallvec::SmallVec;

use super::gather::{Extent, WINDOW};
use super::lattice::OVERLAP;
use super::net::{Catch, LEAST_CLUES, Net};
use super::overlap::{self, FoundOverlap};
use super::reading::{Block, Candidate, Precedent, Reading, Way};
use super::titles::{MAX_TITLE_BYTES, Title};
use super::{decide, looks};
use crate::answer::Fill;
use crate::assemble::{Assembler, FoundGrid, Item, Stands};
use crate::draft::{Cells, Draft, Labelled, note_hidden_grid, unreadable};
use crate::messages::{DocumentFault, PrintFault};
use crate::object::Object;
use crate::options::{Boxes, ReadOptions};
use crate::page::{Content, Cursor};
use crate::pass::Halt;
use crate::text::{Kind, Line, Row, Scanner, Style};
use crate::variant::map::Map;
use crate::variant::{WithVariant, map};
use crate::{latex, link};

const MAX_LEGEND_BYTES: usize = 1 << 13;

/// How the lines start that programs print above or below a grid. They are no title.
const REPORTS: [&str; 8] = [
    "sep=",
    "Number of ",
    "Difficulty:",
    "The solution ",
    "There are ",
    "There is ",
    "Puzzle has ",
    "Time:",
];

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
        sadman: SadMan::None,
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
        let mut is_block = line.row().is_some() && reader.sadman != SadMan::Other;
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

fn is_empty(line: &Line) -> bool {
    matches!(line.content, Content::Text(text) if text.trim().is_empty())
}

/// Whether `row` is cells of a sheet that each hold a digit of some grid, as a year does not.
fn may_be_clues(row: &Row) -> bool {
    row.style == Style::Cells && row.filled().all(|(_, mark)| (1..=25).contains(&mark.value()))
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

/// Whether a map comes at `index`, or after a gap and a heading.
fn map_follows(scanner: &mut Scanner, index: usize) -> bool {
    (index..index + 3)
        .any(|at| scanner.peek(at).is_some_and(|line| matches!(line.kind, Kind::Map(_))))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Typed,
    /// Most numbers on a printed page are no part of any grid, and a link there repeats a drawn one.
    Printed {
        has_drawn_grids: bool,
    },
}

/// Where in a SadMan file a line is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SadMan {
    None,
    Clues,
    /// The state of play, pencil marks or colours.
    Other,
}

struct Reader<'a, 'r, 'c, 's> {
    assembler: &'r mut Assembler<'c, 's>,
    options: &'a ReadOptions,
    /// The title of the next grid.
    title: Option<Title<'a>>,
    /// What a `box=` line says about the next grid.
    boxes: Option<Boxes>,
    /// A map that stands above its grid, and its line.
    map: Option<(Map, u32)>,
    setting: Setting,
    /// The sentences since that title or, without one, since the last grid.
    legend: String,
    net: Net,
    /// The grids so far.
    count: usize,
    sadman: SadMan,
    /// The line, letter and text of what may be SadMan headers, since the last grid.
    headers: Vec<(u32, &'a str, &'a str)>,
    precedent: Option<Precedent>,
    /// A few numbers that were taken for a title, where the first row of a grid could stand.
    loose_row: Option<Cow<'a, str>>,
    is_at_top: bool,
    is_below_rows: bool,
}

impl<'a> Reader<'a, '_, '_, '_> {
    fn line(
        &mut self,
        line: &Line<'a>,
        ends_paragraph: bool,
        is_above_rows: bool,
    ) -> Result<(), Halt> {
        let (number, options) = (line.number, self.options);
        let is_untaken = match line.kind {
            // A longer one is no row, and a whole puzzle would be withdrawn.
            Kind::Comment(text, _) => text.len() < 60,
            Kind::Prose(_) | Kind::Blank => true,
            _ => false,
        };
        if is_untaken && self.sadman != SadMan::Other && self.catch(line)? {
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
                self.sadman = SadMan::None;
                self.sadman_header(line);
                if *letter == 'L' {
                    self.assembler.level_of_next(text);
                }
            }
            _ if self.sadman == SadMan::Other => {}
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

    /// Whether `line` is part of a block of digits that no reading has taken.
    fn catch(&mut self, line: &Line) -> Result<bool, Halt> {
        let text = line.content.text();
        if text.trim().is_empty() {
            return Ok(false);
        }
        match self.net.take(text, line.number) {
            Catch::Text => return Ok(false),
            Catch::Row => {}
            Catch::Grid(first) if matches!(line.kind, Kind::Comment(..)) => {
                self.assembler.take(Item::aside(Aside::Hidden, Some(first)))?;
            }
            Catch::Grid(first) => {
                let (case, net) = (
                    Draft::at(first).fail(unreadable(DocumentFault::Digits)),
                    std::mem::take(&mut self.net),
                );
                self.hand_on(case, Fill::Puzzle, Stands::Drawn)?;
                self.net = net;
            }
        }
        Ok(true)
    }

    fn object(&mut self, object: &Object, line: u32) -> Result<(), Halt> {
        match (object, &mut self.title) {
            (Object::Ornament, Some(title))
                if title.picture.is_none() && title::is_caption(&title.text) =>
            {
                title.picture = Some(line);
                return Ok(());
            }
            (Object::Ornament, _) => return object.read(line, None, self.assembler),
            // A caption may stand at the foot of one page, and its grid on the next.
            (Object::PageBreak, Some(title)) if title::is_caption(&title.text) => return Ok(()),
            (Object::PageBreak, _) => self.set_title(None)?,
            _ => {}
        }
        let title = self.take_title()?;
        self.flush_legend()?;
        object.read(line, title.as_ref().map(|title| &*title.text), self.assembler)
    }

    /// Gives a map to the grid above it, or else to that below. Cages need none, as most killers
    /// have no clues.
    fn map(&mut self, map: &Map, line: u32, is_above_rows: bool) -> Result<(), Halt> {
        self.title.take_if(|title| map::is_heading(&title.text));
        // Judge text has a case for each grid, however wrong.
        let is_case = self.title.is_some() || self.assembler.is_counted && map.digits.is_some();
        if !is_case && self.assembler.amend(|case| map.fits(case), |case| map.applied(case, line)) {
            return Ok(());
        }
        if is_above_rows && map.has_regions() && !self.assembler.is_counted && self.map.is_none() {
            (self.map, self.boxes) = (Some((map.clone(), line)), Some(Boxes::None));
            return Ok(());
        }
        self.lone_map(map, line)
    }

    fn lone_map(&mut self, map: &Map, line: u32) -> Result<(), Halt> {
        let case = map.alone(line, self.options);
        let fill = case.grid.as_ref().map_or(Fill::Puzzle, Fill::of);
        self.hand_on(case, fill, Stands::Drawn)
    }

    /// Takes a case that stands on one line.
    fn listed(&mut self, case: Case, fill: Fill) -> Result<(), Halt> {
        self.headers.clear();
        if case.id.is_some() {
            self.set_title(None)?;
        }
        self.hand_on(case, fill, Stands::OnOneLine)
    }

    /// Gives the assembler a grid, with its title and the sentences below that.
    #[inline]
    fn hand_on(&mut self, mut case: Case, fill: Fill, stands: Stands) -> Result<(), Halt> {
        match self.map.take() {
            Some((map, line)) if map.fits(&case) => case = map.applied(case, line),
            Some((map, line)) => self.lone_map(&map, line)?,
            None => {}
        }
        let title = self.take_title()?;
        let case = case.labelled(title.as_ref().map(|title| &*title.text));
        let mut grid = FoundGrid::new(case, fill, stands, title.is_some());
        if title.is_some() && !self.legend.is_empty() {
            grid = grid.with_legend(&std::mem::take(&mut self.legend));
        }
        self.flush_legend()?;
        (self.count, self.net, self.loose_row) = (self.count + 1, Net::default(), None);
        self.assembler.take(Item::Grid(grid))
    }

    #[inline]
    fn take_title(&mut self) -> Result<Option<Title<'a>>, Halt> {
        let Some(title) = self.title.take() else { return Ok(None) };
        title.level.iter().for_each(|level| self.assembler.level_of_next(level));
        title.picture.map_or(Ok(()), |line| Object::Ornament.read(line, None, self.assembler))?;
        Ok(Some(title))
    }

    /// A title that no grid has taken heads a section, unless it is the caption of a picture.
    fn set_title(&mut self, title: Option<Title<'a>>) -> Result<(), Halt> {
        match std::mem::replace(&mut self.title, title) {
            Some(Title { text, picture: Some(line), .. }) => {
                let error = unreadable(PrintFault::NoPuzzle { found: Aside::Picture });
                let case = Draft { id: Some(&text), ..Draft::at(line) }.fail(error);
                self.assembler.take(Item::Grid(FoundGrid::new(
                    case,
                    Fill::Puzzle,
                    Stands::Drawn,
                    true,
                )))?;
            }
            Some(Title { text, level, .. }) => {
                self.assembler.take(Item::Heading(&text))?;
                level.map_or(Ok(()), |level| self.assembler.take(Item::Heading(&level)))?;
            }
            None => {}
        }
        self.flush_legend()
    }

    #[inline]
    fn flush_legend(&mut self) -> Result<(), Halt> {
        if self.legend.is_empty() {
            return Ok(());
        }
        self.assembler.take(Item::Prose(&std::mem::take(&mut self.legend)))
    }

    fn enter(&mut self, name: &'a str) -> Result<(), Halt> {
        match name.to_ascii_lowercase().as_str() {
            "puzzle" => self.sadman = SadMan::Clues,
            "solution" => (self.sadman, self.title) = (SadMan::Clues, Some(Title::plain(name))),
            "state" | "pencilmarks" | "colours" | "colors" => self.sadman = SadMan::Other,
            "code" | "/code" | "quote" | "/quote" => {}
            _ if self.sadman != SadMan::None => self.sadman = SadMan::Other,
            _ => self.set_title(Some(Title::plain(name)))?,
        }
        Ok(())
    }

    fn comment(&mut self, line: &Line<'a>, text: &'a str, mark: char) -> Result<(), Halt> {
        self.sadman = SadMan::None;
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

    /// Whether `line` is a SadMan header that shows for one only by its company: `#Deasy one` below
    /// `#Aruud`. Alone it would be a comment such as `#Diabolical`.
    fn sadman_header(&mut self, line: &Line<'a>) -> bool {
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

    fn prose(&mut self, title: Title<'a>, ends_paragraph: bool) -> Result<(), Halt> {
        let text = &*title.text;
        if self.takes_sentence(text) || text.len() > MAX_TITLE_BYTES || title::is_pointer(text) {
            return Ok(());
        }
        let is_report = REPORTS.iter().any(|start| text.starts_with(start));
        if let Some(level) = title::lone_level(text) {
            // `Puzzle 3` and then `Easy` are one title.
            match &mut self.title {
                Some(above) if is_report || title::number(&above.text).is_some() => {
                    above.level = Some(level.into());
                    return Ok(());
                }
                None if is_report => {
                    self.assembler.level_of_last(level);
                    return Ok(());
                }
                _ => {}
            }
        }
        let is_caption = ends_paragraph && self.title.is_none();
        if is_report || is_caption && self.assembler.caption(text) {
            return Ok(());
        }
        self.set_title(Some(title))
    }

    /// Whether `text` is part of a legend, and so no title: `Cells a knight's move apart differ.`
    fn takes_sentence(&mut self, text: &str) -> bool {
        const ENDS: [char; 3] = ['.', '!', '?'];
        let goes_on = !self.legend.is_empty()
            && !self.legend.ends_with(ENDS)
            && (text.starts_with(char::is_lowercase) || title::is_sentence(text));
        let is_legend = || match &self.title {
            _ if text.len() < 12 => false,
            _ if title::opens_rules(text) => true,
            _ if !title::is_sentence(text) => false,
            Some(above) => title::is_caption(&above.text) || title::may_state_rule(text),
            None => {
                title::may_state_rule(text)
                    && title::number(text)
                        .is_none_or(|_| text.ends_with(ENDS) || !title::is_caption(text))
            }
        };
        let is_taken = goes_on || is_legend();
        if is_taken && self.legend.len() < MAX_LEGEND_BYTES {
            self.legend.extend([
                if goes_on { " " } else { "\n" },
                &text[..text.floor_char_boundary(MAX_LEGEND_BYTES)],
            ]);
        }
        is_taken
    }

    fn overlap(
        &mut self,
        FoundOverlap { row_lines, shape, marks, .. }: FoundOverlap,
    ) -> Result<(), Halt> {
        let draft = Draft {
            boxes: Some(Boxes::Of(shape)),
            row_lines: &row_lines,
            ..Draft::at(row_lines[0])
        };
        let (fill, mut case) = match marks {
            Ok(marks) => (Fill::of_marks(&marks), draft.finish(Cells::Marks(marks), self.options)),
            Err(fault) => (Fill::Puzzle, draft.fail(unreadable(fault))),
        };
        note_hidden_grid(&mut case);
        let fill = case.grid.as_ref().map_or(fill, Fill::of);
        self.hand_on(case, fill, Stands::Drawn)
    }

    /// Reads the block that starts with the next line, in parts if it is long.
    fn block(&mut self, scanner: &mut Scanner<'a>) -> Result<(), Halt> {
        let (mut rest, mut follows_fault) = (Extent::gather(scanner), false);
        while rest.lines > 0 {
            let wanted = rest.lines.min(WINDOW);
            let is_last = (wanted..wanted + 8).find_map(|at| {
                scanner.peek(at).map_or(Some(true), |line| (!is_empty(line)).then_some(false))
            });
            let is_last = is_last.unwrap_or(false);
            let has_regions = matches!(wanted, 5 | 7 | 11 | 13) && map_follows(scanner, wanted);
            let lines = scanner.ahead().get(..wanted).ok_or(Timeout)?;
            let precedent = self.precedent.take();
            let block = Block {
                lines,
                below: rest.after(lines).count,
                follows_fault,
                is_first: self.is_at_top,
                is_last,
                is_alone: is_last && self.assembler.is_empty(),
                precedent: precedent.as_ref(),
            };
            let mut taken = wanted;
            let mut reading = match block.rows().next().map(|_| decide::read(&block, scanner)) {
                Some(Ok(reading)) => reading,
                Some(Err(index)) => {
                    let content = lines[index].content;
                    if !self.catch(&lines[index])? {
                        let title = Title::of_line(content, content.text());
                        let is_loose = (self.title.is_some() || self.is_at_top)
                            && lines[index].row().is_some_and(may_be_clues);
                        self.loose_row = is_loose.then(|| title.text.clone());
                        self.set_title(Some(title))?;
                    }
                    Reading::new(Way::Rows, Vec::new())
                }
                None => Reading::new(Way::Rows, Vec::new()),
            };
            if wanted < rest.lines {
                reading.grids.retain(|grid| grid.rows[0] < wanted - OVERLAP);
                let end = reading.grids.iter().filter_map(|grid| grid.rows.last()).max();
                taken = end.map_or(wanted - OVERLAP, |last| last + 1);
                follows_fault = reading.grids.last().is_some_and(Candidate::is_faulty);
            }
            // A part that starts in the middle of its block sets no example, and follows none.
            let is_whole = wanted == rest.lines && !follows_fault;
            self.precedent = reading.precedent.take().or(precedent).filter(|_| is_whole);
            // A jigsaw may have a side that no box divides.
            if has_regions && reading.grids.len() == 1 {
                self.boxes = Some(Boxes::None);
            }
            self.grids(reading, lines)?;
            (rest, self.is_at_top) = (rest.after(&lines[..taken]), false);
            scanner.advance(taken);
        }
        Ok(())
    }

    fn grids(&mut self, reading: Reading, lines: &[Line]) -> Result<(), Halt> {
        let Reading { way, mut grids, .. } = reading;
        self.headers.clear();
        let in_top_row = 1 + grids.iter().skip(1).take_while(|grid| grid.is_beside).count();
        if way != Way::Listed && self.is_below_loose_row() {
            grids.iter_mut().take(in_top_row).for_each(Candidate::doubt_empty_edge);
        }
        let mut titles = Vec::new().into_iter();
        if in_top_row > 1
            && let Some(title) = self.title.take()
        {
            let columns: Vec<_> =
                grids[..in_top_row].iter().map(|grid| grid.columns.clone()).collect();
            titles = title.split(&columns, way == Way::Lattice).into_iter();
        }
        for mut grid in grids {
            if self.is_stray(&grid, lines) {
                continue;
            }
            let own = grid.title.take().or(titles.next()).filter(|title| !title.is_empty());
            if let Some(own) = own {
                self.set_title(Some(Title::plain(own)))?;
            }
            let (side, note) = (grid.side, grid.note.take());
            let stands = if grid.is_beside { Stands::Beside } else { Stands::Drawn };
            let (mut case, fill) = self.case(grid, lines);
            if way == Way::Listed {
                self.listed(case, fill)?;
                continue;
            }
            if let Some(note) = note.filter(|_| case.grid.is_ok()) {
                case.details_mut().notes.push(note.into());
            }
            self.assembler.last_side = side;
            self.hand_on(case, fill, stands)?;
        }
        Ok(())
    }

    /// Whether words have come between the loose row and the next grid, so that it titles none.
    fn is_below_loose_row(&self) -> bool {
        let title = self.title.as_ref().map(|title| &title.text);
        self.loose_row.is_some() && self.loose_row.as_ref() != title
    }

    /// Whether a few numbers on a printed page, such as a date or a price, were taken for a faulty grid.
    fn is_stray(&self, grid: &Candidate, lines: &[Line]) -> bool {
        let digits = |&row: &usize| {
            lines[row].content.text().matches(|found| matches!(found, '1'..='9')).count()
        };
        self.setting != Setting::Typed
            && (grid.is_faulty() || grid.side < 4)
            && (grid.rows.len() < 3 || grid.rows.iter().map(digits).sum::<usize>() < LEAST_CLUES)
            && grid.marks.len() < 60
    }

    fn case(&mut self, mut grid: Candidate, lines: &[Line]) -> (Case, Fill) {
        let row_lines: SmallVec<[u32; 9]> =
            grid.rows.iter().map(|&index| lines[index].number).collect();
        let (walled, spec) = looks::read(&grid, lines).unwrap_or_else(|error| {
            grid.fault = Some((grid.rows[0], error));
            Default::default()
        });
        let drawn = walled.or(grid.boxes).filter(|_| self.options.boxes.is_none());
        let boxes = spec.boxes(self.boxes.take().or(drawn));
        let draft = Draft { boxes, row_lines: &row_lines, ..Draft::at(row_lines[0]) };
        let fill = Fill::of_marks(&grid.marks);
        let case = match grid.fault {
            Some((index, error)) => {
                let mut case = Draft { row_lines: &[lines[index].number], ..draft }.fail(error);
                let row = |&index: &usize| lines[index].content.text_within(&grid.columns);
                case.keep_text(self.options, || {
                    Vec::from_iter(grid.rows.iter().map(row)).join("\n")
                });
                case
            }
            None => draft.finish(Cells::Marks(grid.marks), self.options).under(spec),
        };
        let fill = case.grid.as_ref().map_or(fill, Fill::of);
        (case, fill)
    }
}
