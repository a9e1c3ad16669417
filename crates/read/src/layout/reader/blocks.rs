//! From a block of rows to the cases of its grids.

use givens_core::budget::Timeout;
use givens_core::case::Case;
use smallvec::SmallVec;

use super::state::{Reader, Setting};
use crate::answer::Fill;
use crate::assemble::Stands;
use crate::draft::{Cells, Draft, Labelled, note_hidden_grid, unreadable};
use crate::layout::gather::{Extent, WINDOW};
use crate::layout::lattice::OVERLAP;
use crate::layout::net::LEAST_CLUES;
use crate::layout::overlap::FoundOverlap;
use crate::layout::reading::{Block, Candidate, Reading, Way};
use crate::layout::titles::Title;
use crate::layout::{decide, looks};
use crate::options::Boxes;
use crate::page::Content;
use crate::pass::Halt;
use crate::text::{Kind, Line, Row, Scanner, Style};
use crate::variant::WithVariant;

pub(super) fn is_empty(line: &Line) -> bool {
    matches!(line.content, Content::Text(text) if text.trim().is_empty())
}

/// Whether `row` is cells of a sheet that each hold a digit of some grid, as a year does not.
fn may_be_clues(row: &Row) -> bool {
    row.style == Style::Cells && row.filled().all(|(_, mark)| (1..=25).contains(&mark.value()))
}

/// Whether a map comes at `index`, or after a gap and a heading.
fn map_follows(scanner: &mut Scanner, index: usize) -> bool {
    (index..index + 3)
        .any(|at| scanner.peek(at).is_some_and(|line| matches!(line.kind, Kind::Map(_))))
}

impl<'a> Reader<'a, '_, '_, '_> {
    /// Reads the block that starts with the next line, in parts if it is long.
    pub(super) fn block(&mut self, scanner: &mut Scanner<'a>) -> Result<(), Halt> {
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
            // Only a block that is read in one piece shows where the grids of the next one lie.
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

    pub(super) fn overlap(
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
            Err((row, fault)) => (
                Fill::Puzzle,
                Draft { row_lines: &row_lines[row..], ..draft }.fail(unreadable(fault)),
            ),
        };
        note_hidden_grid(&mut case);
        let fill = case.grid.as_ref().map_or(fill, Fill::of);
        self.hand_on(case, fill, Stands::Drawn)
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
