//! The shortcut for a list of grids that are written all alike: 9x9 ones as judge text, lines with or
//! without labels and the rows of JSON, and 4x4 ones as lines.
//!
//! The first record gives a [`Template`]. The first pass compares each other record with it, and the
//! second subtracts `'0'` from its cells. One byte out of place sends the whole body to the general
//! reader.

mod label;
mod openings;
mod template;
mod titles;

use std::ops::ControlFlow;

use givens_core::budget::{Budget, Timeout};
use givens_core::case::Case;
use givens_core::grid::Grid;

use self::openings::{Notation, Opening};
use self::template::{Record, Template, digits};
use self::titles::Titles;
use crate::answer::Fill;
use crate::draft::Labelled;
use crate::options::ReadOptions;

/// Records checked between two looks at the budget.
const BATCH: usize = 1024;

/// The lines in which the general reader looks for a header, and one more.
const SAMPLE_RECORDS: usize = 25;

/// The general reader, for a short text. It gives nothing if it refuses that, or has a remark on it.
pub(crate) type ReadSample<'a> = &'a dyn Fn(&[u8]) -> Option<Vec<Case>>;

/// A body of records that all match one template.
pub(crate) struct List<'a> {
    template: Template,
    /// The first record, behind a copy of what stands between two, and then all the others.
    first: Vec<u8>,
    others: &'a [u8],
    pub(crate) len: usize,
    pub(crate) is_json: bool,
    /// The line of the first grid, and the lines from each to the next.
    lines: Option<(u32, u32)>,
    has_levels: bool,
}

impl<'a> List<'a> {
    pub(crate) fn detect(
        body: &'a [u8],
        options: &ReadOptions,
        read: ReadSample,
        budget: &Budget,
    ) -> Result<Option<Self>, Timeout> {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let Some(opening) = Opening::of(body, options) else { return Ok(None) };
        let Opening { template, notation, record, between, lines } = opening;
        let mut list = Self {
            template,
            first: [between, &body[record.clone()]].concat(),
            others: &body[record.end..],
            len: 0,
            is_json: notation == Notation::Json,
            lines,
            has_levels: false,
        };
        let Some((closing, sampled)) = list.count(budget)? else { return Ok(None) };
        let is_end = |byte: &u8| byte.is_ascii_whitespace() || list.is_json && b"]}".contains(byte);
        let sample = || [&body[..record.end + sampled], closing].concat();
        let is_whole = closing.iter().all(is_end)
            && match notation {
                Notation::Judge { count } => count == list.len,
                Notation::Lines => true,
                // What the bytes round the cells mean is for the general reader to say.
                Notation::SmallLines | Notation::Labelled | Notation::Json => {
                    closing.len() < 64
                        && read(&sample()).is_some_and(|cases| list.opens_with(&cases))
                }
            };
        Ok(is_whole.then_some(list))
    }

    /// Counts the records. Gives what follows them, and the bytes that a sample of them takes.
    fn count(&mut self, budget: &Budget) -> Result<Option<(&'a [u8], usize)>, Timeout> {
        let mut labels = Labels { is_json: self.is_json, ..Labels::default() };
        let template = &self.template;
        if !template.split(&self.first, true).is_some_and(|first| labels.take(&first, template)) {
            return Ok(None);
        }
        let (mut rest, mut len, mut sampled) = (self.others, 1, 0);
        while let Some(record) = template.split(rest, true) {
            if template.has_labels() && !labels.take(&record, template) {
                return Ok(None);
            }
            (rest, len) = (record.rest, len + 1);
            if len <= SAMPLE_RECORDS {
                sampled = self.others.len() - rest.len();
            } else if len % BATCH == 0 {
                budget.spend(16)?;
            }
        }
        (self.len, self.has_levels) = (len, labels.has_levels);
        self.others = &self.others[..self.others.len() - rest.len()];
        Ok(Some((rest, sampled)))
    }

    /// Whether its first cases are those `expected`, whose lines it takes for its own.
    fn opens_with(&mut self, expected: &[Case]) -> bool {
        let [first, second, ..] = expected else { return false };
        self.lines = first.line.zip(second.line).map(|(first, second)| (first, second - first));
        let mut own = Vec::new();
        _ = self.try_for_each::<&mut dyn FnMut(_) -> _>(&mut |case| {
            own.push(case);
            if own.len() < SAMPLE_RECORDS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        own == expected
    }

    #[inline]
    pub(crate) fn try_for_each<V: FnMut(Case) -> ControlFlow<()>>(
        &self,
        mut visit: V,
    ) -> ControlFlow<()> {
        match self.template.row_stride().filter(|_| !self.template.has_labels()) {
            Some(9) => return self.visit_bare::<9>(visit),
            Some(10) => return self.visit_bare::<10>(visit),
            Some(11) => return self.visit_bare::<11>(visit),
            _ => {}
        }
        let (mut index, mut titles) = (0, Titles::default());
        for mut rest in [&self.first[..], self.others] {
            while let Some(record) = self.template.split(rest, false) {
                let mut case = self.case(index, self.template.grid(record.cells));
                let id = record.id();
                if let Some(id) = id.as_deref().filter(|_| self.has_levels) {
                    case = case.at_level(titles.read(id).level.as_deref());
                }
                case.id = id.map(Box::from);
                visit(case)?;
                (rest, index) = (record.rest, index + 1);
            }
        }
        ControlFlow::Continue(())
    }

    /// Records without labels have one length, and are copied row by row.
    #[inline]
    fn visit_bare<const ROW: usize>(
        &self,
        mut visit: impl FnMut(Case) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut index, start) = (0, self.template.first_cell());
        for records in [&self.first[..], self.others] {
            for record in records.chunks_exact(self.first.len()) {
                visit(self.case(index, Grid::classic(digits::<ROW>(&record[start..]))))?;
                index += 1;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn case(&self, index: u32, grid: Grid) -> Case {
        let line = self.lines.map(|(first, step)| first.wrapping_add(index.wrapping_mul(step)));
        Case { line, ..Case::new(grid) }
    }
}

/// What the labels so far have said.
#[derive(Default)]
struct Labels {
    is_json: bool,
    has_levels: bool,
    titles: Titles,
}

impl Labels {
    /// Whether `record` says no more than a level. One that names a variant or an answer needs the
    /// assembler.
    #[inline]
    fn take(&mut self, record: &Record, template: &Template) -> bool {
        let is_puzzle = || Fill::of(&template.grid(record.cells)) == Fill::Puzzle;
        let title = self.titles.read(&record.id().unwrap_or_default());
        self.has_levels |= title.level.is_some();
        !title.needs_assembler && (self.is_json || !template.has_labels() || is_puzzle())
    }
}
