//! What stands below or above a drawn grid to give its regions or its cages.
//!
//! ```text
//! AABB
//! CDDB      A = 3, B = 9, C = 7 …      or      Cages: 3=r1c1,r1c2; 9=r1c3,r1c4,r2c4 …
//! CEEF
//! GGHF
//! ```

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, Shape};
use givens_core::vocabulary::{Cue, Term, terms};

use super::groups::{by_label, connected, labelled};
use super::spec::{Decoded, VariantSpec, WithVariant};
use crate::ReadOptions;
use crate::draft::{Cells, Draft, excerpt, unreadable};
use crate::messages::VariantFault;
use crate::page::Cursor;

const SIDES: std::ops::RangeInclusive<usize> = 4..=16;

/// No row of a map is longer, however it is framed.
const MAX_ROW_BYTES: usize = 128;

/// The most lines of rules, space and headings that may stand between two rows, or above the sums.
const MAX_GAP: usize = 3;

/// The most lines of sums or of listed cages.
const MAX_LINES: usize = 256;

/// The labels of a cell that is in no cage.
const UNCAGED: [&str; 2] = [".", "-"];

/// Regions or cages that are drawn or listed.
#[derive(Clone)]
pub(crate) struct Map {
    /// That of the grid that it maps. Listed cages have none.
    side: Option<u8>,
    spec: Result<VariantSpec, CaseError>,
    /// Its cells, if they are single digits. With no grid above it, it is a full grid with faults.
    pub digits: Option<String>,
}

impl Map {
    /// The map that starts on the line `first`, and the lines after it.
    pub(crate) fn find<'a>(first: &'a str, rest: &Cursor<'a>) -> Option<(Self, Cursor<'a>)> {
        let mut rest = rest.clone();
        let map = listed_cages(first, &mut rest).or_else(|| drawn(first, &mut rest))?;
        Some((map, rest))
    }

    pub(crate) fn has_regions(&self) -> bool {
        self.spec.as_ref().is_ok_and(|spec| spec.regions.is_some())
    }

    /// Whether it can belong to `case`: one of its side that lacks such rules, or an unreadable one.
    pub(crate) fn fits(&self, case: &Case) -> bool {
        let Ok(grid) = &case.grid else { return true };

        let has_cages = grid.constraints().iter().any(|own| matches!(own, Constraint::Cage { .. }));
        let has_such = if self.has_regions() { grid.regions().is_some() } else { has_cages };
        // Below a full grid, one of digits is likelier another that is wrong.
        let is_grid = grid.is_full() && self.digits.is_some();
        self.side.is_none_or(|side| side == grid.shape().side() && !has_such && !is_grid)
    }

    /// `case` with the rules of this map, which starts on `line`.
    pub(crate) fn applied(&self, case: Case, line: u32) -> Case {
        match self.spec.clone() {
            Ok(spec) => case.under(spec),
            Err(error) if case.grid.is_ok() => {
                Case { grid: Draft::at(line).fail(error).grid, answer: None, ..case }
            }
            Err(_) => case,
        }
    }

    /// The case of a map with no grid above it.
    pub(crate) fn alone(&self, line: u32, options: &ReadOptions) -> Case {
        let (draft, shape) = (Draft::at(line), self.side.and_then(Shape::with_side));
        match (&self.digits, self.spec.clone(), shape) {
            (Some(digits), ..) => draft.finish(Cells::Text(digits), options),
            (_, Err(error), _) => draft.fail(error),
            (_, Ok(spec), Some(shape)) if spec.regions.is_none() => {
                Decoded::without_clues(shape, spec).case(draft, options)
            }
            _ => draft.fail(unreadable(VariantFault::MapWithoutGrid)),
        }
    }
}

/// Whether `text` is no more than a heading for a map or its sums: `Regions:`.
pub(crate) fn is_heading(text: &str) -> bool {
    let is_known = |term: Term| {
        let is_of_cages = matches!(term.word.map(|word| word.english), Some("cage" | "sum"));
        term.is(Cue::Map) || term.is(Cue::Filler) || is_of_cages
    };
    text.len() < 32 && terms(text).all(is_known)
}

/// Takes the next line that says something, if `parse` knows it.
fn take<'a, T>(lines: &mut Cursor<'a>, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
    let mut ahead = lines.clone();
    let is_filled =
        |text: &&str| text.contains(|found: char| found.is_alphanumeric() || found == '.');
    let texts = ahead.by_ref().take(MAX_GAP + 1).map(|(content, _)| content.text());
    let parsed =
        parse(texts.filter(is_filled).find(|text| !is_heading(text) || is_row_of_dots(text))?)?;
    *lines = ahead;
    Some(parsed)
}

fn is_row_of_dots(text: &str) -> bool {
    text.contains('.') && !text.contains(char::is_alphanumeric)
}

/// The label of each cell: `AAB`, `a a b` or `9,9,10`.
fn labels(row: &str) -> Option<Vec<&str>> {
    if row.len() > MAX_ROW_BYTES {
        return None;
    }
    let is_gap = |found: char| found.is_whitespace() || ",;|│┃║".contains(found);
    let words = row.split(is_gap).filter(|word| !word.is_empty());
    let is_label =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    if !words.clone().all(is_label) {
        return None;
    }
    let are_apart =
        words.clone().all(|word| word.len() <= 2) && words.clone().count() >= *SIDES.start();
    let each = |word: &'_ str| if are_apart { word.len() } else { 1 };
    let labels = words.flat_map(|word| {
        (0..word.len()).step_by(each(word)).map(move |at| &word[at..at + each(word)])
    });
    Some(labels.collect::<Vec<_>>()).filter(|labels| (3..=SIDES.end() + 1).contains(&labels.len()))
}

/// The cells that have the label of the cell to their left or above. No sudoku has any.
fn joined(rows: &[Vec<&str>]) -> usize {
    let is_joined = |row: usize, column: usize| {
        let label = rows[row][column];
        let beside = column.checked_sub(1).map(|left| &rows[row][left]);
        let above = row.checked_sub(1).and_then(|above| rows[above].get(column));
        !UNCAGED.contains(&label) && [beside, above].contains(&Some(&label))
    };
    (0..rows.len())
        .map(|row| (0..rows[row].len()).filter(|&column| is_joined(row, column)).count())
        .sum()
}

fn drawn<'a>(first: &'a str, lines: &mut Cursor<'a>) -> Option<Map> {
    // Most titles fail this at once: a row has single labels, or groups of one length.
    let lengths =
        first.split([' ', '|', ',', ';', '\t']).map(str::len).filter(|&length| length > 0);
    let (shortest, longest) = (lengths.clone().min()?, lengths.max()?);
    if longest > 2 && longest != shortest && first.is_ascii() {
        return None;
    }
    let mut rows = vec![labels(first)?];
    let width = rows[0].len();
    let next = |lines: &mut Cursor<'a>, width: usize| {
        take(lines, |text| labels(text).filter(|row| row.len().abs_diff(width) <= 1))
    };
    rows.push(next(lines, width)?);
    if joined(&rows) < 2 {
        return None;
    }
    rows.push(next(lines, width)?);
    let side = if rows[1].len() == rows[2].len() { rows[1].len() } else { width };
    while rows.len() < side
        && let Some(row) = next(lines, side)
    {
        rows.push(row);
    }
    // A title may be as long as a row: `Regiones`, `Killer 123`.
    let has_more = next(&mut lines.clone(), side).is_some();
    if width != side || has_more && joined(&rows[..2]) < 3 + joined(&rows[1..2]) {
        return None;
    }
    let shape =
        Shape::latin(side as u8).filter(|_| SIDES.contains(&side) && rows.len() + 1 >= side)?;
    let sums: Vec<_> = std::iter::from_fn(|| take(lines, sums)).take(MAX_LINES).flatten().collect();
    let cells = rows.concat();
    let groups = by_label(cells.iter().copied(), shape);
    let are_digits = cells.iter().all(|label| matches!(label.as_bytes(), [b'0'..=b'9']));
    // A puzzle's blanks touch too, be they `0` or `x`, and so do the `E` and `O` of an odd-even.
    let is_even =
        groups.iter().all(|(label, cells)| cells.len() <= side + 2 && !UNCAGED.contains(label));
    // A small grid with many faults has equal neighbours by chance, so its map must be flawless.
    let is_flawless = || {
        rows.len() == side
            && rows.iter().all(|row| row.len() == side)
            && connected(shape, |a, b| cells[a] == cells[b]).iter().all(|own| own.len() == side)
    };
    let is_map = match (sums.is_empty(), are_digits) {
        (true, true) if side < 6 => is_even && is_flawless(),
        (true, true) => is_even && 5 * joined(&rows) >= 3 * shape.area(),
        (true, false) => is_even && 3 * joined(&rows) >= shape.area(),
        (false, _) => joined(&rows) >= side,
    };
    let misfit = rows.iter().position(|row| row.len() != side);
    let spec = match misfit {
        _ if !is_map => return None,
        Some(row) => Err(unreadable(VariantFault::MapRowWidth {
            row: row + 1,
            width: rows[row].len(),
            side,
        })),
        None if rows.len() < side => {
            Err(unreadable(VariantFault::MapHeight { rows: rows.len(), side }))
        }
        None if sums.is_empty() && groups.len() <= side + 1 => {
            let regions = match cells.iter().all(|label| label.len() == 1) {
                true => cells.concat(),
                false => labelled(&cells)?,
            };
            Ok(VariantSpec { regions: Some(regions), ..VariantSpec::default() })
        }
        None => cages(groups, &sums).map(VariantSpec::of),
    };
    let digits = (are_digits && sums.is_empty()).then(|| cells.concat());
    Some(Map { side: Some(shape.side()), spec, digits })
}

/// A line without a heading that opens it: `Sums: A=3`.
fn without_heading(line: &str) -> &str {
    let parts = line.split_once(':').filter(|(start, _)| start.len() > 2 && is_heading(start));
    parts.map_or(line, |(_, rest)| rest)
}

/// The labels and sums on a line: `A = 22`, `a:3, b:9` or `A 22`.
fn sums(line: &str) -> Option<Vec<(&str, u16)>> {
    let line = without_heading(line);
    let is_gap = |found: char| found.is_whitespace() || "=:,;".contains(found);
    let words: Vec<&str> =
        line.split(is_gap).filter(|word| !word.is_empty()).take(4 * MAX_LINES).collect();
    let (pairs, rest) = words.as_chunks::<2>();
    // `12 7` may be anything, so a numbered cage needs its sign.
    let is_signed = line.matches(['=', ':']).count() == pairs.len();
    let pair = |&[label, sum]: &[&'_ str; 2]| {
        let is_label = label.len() <= 2
            && (is_signed
                || label.bytes().all(|byte| byte.is_ascii_alphabetic()) && label.len() == 1);
        sum.parse::<u16>().ok().filter(|_| is_label)
    };
    let sums: Option<Vec<_>> = pairs.iter().map(|own| Some((own[0], pair(own)?))).collect();
    sums.filter(|sums| !sums.is_empty() && rest.is_empty())
}

fn cages(
    groups: Vec<(&str, Vec<Cell>)>,
    sums: &[(&str, u16)],
) -> Result<Vec<Constraint>, CaseError> {
    if let Some((label, _)) =
        sums.iter().find(|(label, _)| groups.iter().all(|(own, _)| own != label))
    {
        return Err(unreadable(VariantFault::SumWithoutCage { label: (*label).into() }));
    }
    let cage = |(label, cells): (&str, Vec<Cell>)| {
        let mut own = sums.iter().filter(|(own, _)| *own == label);
        match (own.next(), own.next()) {
            (Some(&(_, sum)), None) => Ok(Constraint::Cage { cells, sum: Some(sum) }),
            (None, _) => {
                Err(unreadable(VariantFault::NoSumBelowMap { cell: cells[0], label: label.into() }))
            }
            _ => Err(unreadable(VariantFault::SeveralSums { cell: cells[0] })),
        }
    };
    groups.into_iter().filter(|(label, _)| !UNCAGED.contains(label)).map(cage).collect()
}

/// The cages on lines such as `Cages: 12=r1c1,r1c2; 7=r1c3,r2c3`.
fn listed_cages<'a>(first: &'a str, lines: &mut Cursor<'a>) -> Option<Map> {
    let starts_list = |line: &'a str| {
        let (sum, cells) = without_heading(line).split_once(['=', ':'])?;
        let first = cells.trim_start().split(|found: char| !found.is_alphanumeric()).next()?;
        (sum.trim().parse::<u16>().is_ok() && Cell::parse(first).is_some())
            .then_some(without_heading(line))
    };
    let first = starts_list(first)?;
    let lists = [first].into_iter().chain(std::iter::from_fn(|| take(lines, starts_list)));
    let mut cages = Vec::new();
    let words = lists.take(MAX_LINES).flat_map(|list| {
        list.split(|found: char| found.is_whitespace() || "=:,;+".contains(found))
    });
    let mut fault = None;
    for word in words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()) {
        match (word.parse(), Cell::parse(word), cages.last_mut()) {
            (Ok(sum), ..) => cages.push(Constraint::Cage { cells: Vec::new(), sum: Some(sum) }),
            (_, Some(cell), Some(Constraint::Cage { cells, .. })) => cells.push(cell),
            _ => _ = fault.get_or_insert(word),
        }
    }
    let fault = fault.map(|word| unreadable(VariantFault::NoSumOrCell { word: excerpt(word) }));
    Some(Map { side: None, spec: fault.map_or(Ok(VariantSpec::of(cages)), Err), digits: None })
}
