//! Walking down a page: each block and each line is read, given its title and handed to the book.

use givens_core::budget::Timeout;
use givens_core::case::Case;
use givens_core::heading;
use smallvec::SmallVec;

use super::decide;
use super::gather::{Extent, WINDOW};
use super::lattice::OVERLAP;
use super::reading::{Block, Candidate, Precedent, Reading, Way};
use super::titles::{MAX_TITLE_BYTES, Title};
use crate::answer::Fill;
use crate::assemble::{Assembler, FoundGrid, Stands};
use crate::draft::{Cells, Draft, Labelled};
use crate::options::{Boxes, ReadOptions};
use crate::page::{Content, Cursor};
use crate::printed::PrintedFile;
use crate::sink::Halt;
use crate::text::{Kind, Line, Scanner};
use crate::variant::map;
use crate::variant::map::Map;
use crate::{latex, link};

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

pub(crate) fn read(lines: Cursor, assembler: &mut Assembler) -> Result<(), Halt> {
    read_with_pictures(lines, &[], assembler)
}

/// [`read`], for a document in which lines stand for `pictures`.
pub(crate) fn read_with_pictures(
    lines: Cursor,
    pictures: &[PrintedFile],
    assembler: &mut Assembler,
) -> Result<(), Halt> {
    let (options, budget) = (assembler.options(), assembler.budget());
    let mut scanner = Scanner::new(lines, options, budget);
    let mut reader = Reader {
        assembler,
        options,
        title: None,
        boxes: None,
        section: Section::None,
        headers: Vec::new(),
        precedent: None,
        is_at_top: true,
        is_below_rows: false,
    };
    while let Some(line) = scanner.peek(0) {
        if let Some(picture) = line.content.picture(pictures) {
            let title = reader.title.take();
            picture.read_inline(
                line.number,
                title.as_ref().map(|title| &*title.text),
                reader.assembler,
            )?;
            scanner.advance(1);
            (reader.is_at_top, reader.is_below_rows) = (false, true);
            continue;
        }
        let is_block = line.row().is_some() && reader.section != Section::Other;
        if is_block {
            reader.block(&mut scanner)?;
        } else {
            // Only a caption needs to know, and it stands directly below rows.
            let ends_paragraph = reader.is_below_rows && scanner.peek(1).is_none_or(is_empty);
            reader.line(&scanner.ahead()[0], ends_paragraph)?;
            scanner.advance(1);
        }
        (reader.is_at_top, reader.is_below_rows) = (false, is_block);
    }
    reader.set_title(None);
    Ok(budget.map_or(Ok(()), |budget| budget.spend(0))?)
}

fn is_empty(line: &Line) -> bool {
    matches!(line.content, Content::Text(text) if text.trim().is_empty())
}

/// Whether a map comes at `index`, or after a gap and a heading.
fn map_follows(scanner: &mut Scanner, index: usize) -> bool {
    (index..index + 3)
        .any(|at| scanner.peek(at).is_some_and(|line| matches!(line.kind, Kind::Map(_))))
}

/// Where in a SadMan file a line is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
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
    section: Section,
    /// The line, letter and text of what may be SadMan headers, since the last grid.
    headers: Vec<(u32, &'a str, &'a str)>,
    precedent: Option<Precedent>,
    is_at_top: bool,
    is_below_rows: bool,
}

impl<'a> Reader<'a, '_, '_, '_> {
    fn line(&mut self, line: &Line<'a>, ends_paragraph: bool) -> Result<(), Halt> {
        let (number, options) = (line.number, self.options);
        match &line.kind {
            Kind::Section(name) => self.enter(name),
            Kind::Comment(text, mark) => self.comment(line, text, *mark),
            Kind::Withdrawn => self.title = None,
            Kind::Header(letter, text) => {
                self.section = Section::None;
                self.sadman_header(line);
                if *letter == 'L' {
                    self.assembler.level_of_next(text);
                }
            }
            _ if self.section == Section::Other => {}
            Kind::Blank | Kind::Border | Kind::Divider | Kind::Row(_) => {}
            Kind::Heading(text) => self.set_title(Some(Title::plain(latex::unescape(text)))),
            Kind::Boxes(boxes) => self.boxes = Some(*boxes),
            Kind::Prose(text) => self.prose(Title::of_line(line.content, text), ends_paragraph),
            Kind::Puzzle(puzzle) => {
                let mut case = puzzle.case(number, options);
                case.keep_text(options, || line.content.text().into());
                let fill = case.grid.as_ref().map_or_else(|_| puzzle.fill(), Fill::of);
                self.listed(case, fill)?;
            }
            Kind::Link(text) => {
                let case = link::find(text).map(|link| link.case(number, options));
                case.map_or(Ok(()), |case| self.listed(case, Fill::Puzzle))?;
            }
            Kind::Map(map) => self.map(map, number)?,
            Kind::Failed(error) => {
                let mut case = Draft::at(number).fail(error.clone());
                case.keep_text(options, || line.content.text().into());
                self.listed(case, Fill::Puzzle)?
            }
        }
        Ok(())
    }

    /// Gives a map to the grid above it. Cages need none, as most killers have no clues.
    fn map(&mut self, map: &Map, line: u32) -> Result<(), Halt> {
        self.title.take_if(|title| map::is_heading(&title.text));
        // Judge text has a case for each grid, however wrong.
        let is_case = self.title.is_some() || self.assembler.is_counted && map.digits.is_some();
        if !is_case && self.assembler.amend(|case| map.fits(case), |case| map.applied(case, line)) {
            return Ok(());
        }
        let case = map.alone(line, self.options);
        let fill = case.grid.as_ref().map_or(Fill::Puzzle, Fill::of);
        let title = self.title.take();
        let case = case.labelled(title.as_ref().map(|title| &*title.text));
        self.assembler.push(FoundGrid::new(case, fill, Stands::Drawn, title.is_some()))
    }

    /// Takes a case that stands on one line.
    fn listed(&mut self, case: Case, fill: Fill) -> Result<(), Halt> {
        self.headers.clear();
        if case.id.is_some() {
            self.set_title(None);
        }
        let title = self.title.take();
        let case = case.labelled(title.as_ref().map(|title| &*title.text));
        self.assembler.push(FoundGrid::new(case, fill, Stands::OnOneLine, title.is_some()))
    }

    /// A title that no grid has taken heads a section.
    fn set_title(&mut self, title: Option<Title<'a>>) {
        if let Some(untaken) = std::mem::replace(&mut self.title, title) {
            self.assembler.heading(&untaken.text);
        }
    }

    fn enter(&mut self, name: &'a str) {
        match name.to_ascii_lowercase().as_str() {
            "puzzle" => self.section = Section::Clues,
            "solution" => (self.section, self.title) = (Section::Clues, Some(Title::plain(name))),
            "state" | "pencilmarks" | "colours" | "colors" => self.section = Section::Other,
            "code" | "/code" | "quote" | "/quote" => {}
            _ if self.section != Section::None => self.section = Section::Other,
            _ => self.set_title(Some(Title::plain(name))),
        }
    }

    fn comment(&mut self, line: &Line<'a>, text: &'a str, mark: char) {
        self.section = Section::None;
        if self.sadman_header(line) {
            return;
        }
        let is_label = mark == '/' && self.assembler.label_line_above(line.number, text);
        if !is_label && (!text.is_empty() || self.title.is_none()) {
            self.set_title(Some(Title { text: text.into(), line: Some(line.content) }));
        }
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

    fn prose(&mut self, title: Title<'a>, ends_paragraph: bool) {
        let text = &*title.text;
        if text.len() > MAX_TITLE_BYTES {
            return;
        }
        let is_report = REPORTS.iter().any(|start| text.starts_with(start));
        if let Some(level) = heading::lone_level(text) {
            // `Puzzle 3` and then `Easy` are one title.
            match &self.title {
                Some(above) if is_report || heading::number(&above.text).is_some() => {
                    return self.assembler.level_of_next(level);
                }
                None if is_report => return self.assembler.level_of_last(level),
                _ => {}
            }
        }
        let is_caption = ends_paragraph && self.title.is_none();
        if !(is_report || is_caption && self.assembler.caption(text)) {
            self.set_title(Some(title));
        }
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
                    self.set_title(Some(Title::of_line(
                        lines[index].content,
                        lines[index].content.text(),
                    )));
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
        let Reading { way, grids, .. } = reading;
        self.headers.clear();
        let in_top_row = 1 + grids.iter().skip(1).take_while(|grid| grid.is_beside).count();
        let mut titles = Vec::new().into_iter();
        if in_top_row > 1
            && let Some(title) = self.title.take()
        {
            let columns: Vec<_> =
                grids[..in_top_row].iter().map(|grid| grid.columns.clone()).collect();
            titles = title.split(&columns, way == Way::Lattice).into_iter();
        }
        for mut grid in grids {
            let own = grid.title.take().or(titles.next()).filter(|title| !title.is_empty());
            if let Some(own) = own {
                self.set_title(Some(Title::plain(own)));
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
            let title = self.title.take();
            let case = case.labelled(title.as_ref().map(|title| &*title.text));
            self.assembler.last_side = side;
            self.assembler.push(FoundGrid::new(case, fill, stands, title.is_some()))?;
        }
        Ok(())
    }

    fn case(&mut self, grid: Candidate, lines: &[Line]) -> (Case, Fill) {
        let row_lines: SmallVec<[u32; 9]> =
            grid.rows.iter().map(|&index| lines[index].number).collect();
        let boxes = self.boxes.take().or(grid.boxes.filter(|_| self.options.boxes.is_none()));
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
            None => draft.finish(Cells::Marks(grid.marks), self.options),
        };
        let fill = case.grid.as_ref().map_or(fill, Fill::of);
        (case, fill)
    }
}
