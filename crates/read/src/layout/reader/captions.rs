//! Handing a grid to the assembler, with the title, the legend and the map that stand with it.

use givens_core::aside::Aside;
use givens_core::case::Case;
use givens_core::title;

use super::state::Reader;
use crate::answer::Fill;
use crate::assemble::{FoundGrid, Item, Stands};
use crate::draft::{Draft, Labelled, unreadable};
use crate::layout::net::{self, Catch, Net};
use crate::layout::titles::{MAX_TITLE_BYTES, Title};
use crate::messages::{DocumentFault, LayoutFault, PrintFault};
use crate::object::Object;
use crate::options::Boxes;
use crate::pass::Halt;
use crate::text::{Kind, Line};
use crate::variant::map;
use crate::variant::map::Map;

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

impl<'a> Reader<'a, '_, '_, '_> {
    /// Gives the assembler a grid, with its title and the sentences below that.
    #[inline]
    pub(super) fn hand_on(
        &mut self,
        mut case: Case,
        fill: Fill,
        stands: Stands,
    ) -> Result<(), Halt> {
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

    /// Takes a case that stands on one line.
    pub(super) fn listed(&mut self, case: Case, fill: Fill) -> Result<(), Halt> {
        self.headers.clear();
        if case.id.is_some() {
            self.set_title(None)?;
        }
        self.hand_on(case, fill, Stands::OnOneLine)
    }

    pub(super) fn object(&mut self, object: &Object, line: u32) -> Result<(), Halt> {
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

    /// Accounts for a `line` that has given no grid, and says whether it may be part of one.
    pub(super) fn catch(&mut self, line: &Line) -> Result<bool, Halt> {
        let text = line.content.text();
        if text.trim().is_empty() {
            return Ok(false);
        }
        let is_comment =
            matches!(line.kind, Kind::Comment(..)) && net::with_other_blank(text).is_none();
        if let Some(cells) = net::cut_puzzle(text).filter(|_| !is_comment) {
            let error = unreadable(LayoutFault::ShortLine { count: cells.len() });
            let mut case = Draft::at(line.number).fail(error);
            case.keep_text(self.options, || text.into());
            return self.listed(case, Fill::Puzzle).map(|()| true);
        }
        match self.net.take(text, line.number) {
            Catch::Text => return Ok(false),
            Catch::Row => {}
            Catch::Grid(first) if is_comment => {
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

    /// Gives a map to the grid above it, or else to that below. Cages need none, as most killers
    /// have no clues.
    pub(super) fn map(&mut self, map: &Map, line: u32, is_above_rows: bool) -> Result<(), Halt> {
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

    pub(super) fn lone_map(&mut self, map: &Map, line: u32) -> Result<(), Halt> {
        let case = map.alone(line, self.options);
        let fill = case.grid.as_ref().map_or(Fill::Puzzle, Fill::of);
        self.hand_on(case, fill, Stands::Drawn)
    }

    pub(super) fn prose(&mut self, title: Title<'a>, ends_paragraph: bool) -> Result<(), Halt> {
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
    pub(super) fn takes_sentence(&mut self, text: &str) -> bool {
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

    #[inline]
    fn take_title(&mut self) -> Result<Option<Title<'a>>, Halt> {
        let Some(title) = self.title.take() else { return Ok(None) };
        title.level.iter().for_each(|level| self.assembler.level_of_next(level));
        title.picture.map_or(Ok(()), |line| Object::Ornament.read(line, None, self.assembler))?;
        Ok(Some(title))
    }

    /// A title that no grid has taken heads a section, unless it is the caption of a picture.
    pub(super) fn set_title(&mut self, title: Option<Title<'a>>) -> Result<(), Halt> {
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
}
