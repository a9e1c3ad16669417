//! Overlapping grids that are typed as text, or laid out in a sheet.
//!
//! Their gaps may be `#`, spaces, empty cells or, in a samurai, any blank or nothing at all.

use givens_core::grid::{Cell, OUTSIDE, Shape};
use givens_core::message::Message;

use crate::alphabet::Mark;
use crate::cells;
use crate::encoding::plain_chars;
use crate::messages::{LayoutFault, OverlapFault};
use crate::overlap::{GAP, MAX_EXTENT, covering, hidden_grid, of_samurai_rows};
use crate::page::Content;
use crate::text::{Kind, Line, Scanner, Style};

/// Within so many lines, an overlap has a row that is wider than one grid.
const TELLING_LINES: usize = 14;
/// The fewest cells of that row.
const WIDE_ROW: usize = 12;
/// The most lines of an overlap, with a divider between each two rows.
const MAX_LINES: usize = 2 * MAX_EXTENT + 2;

pub(super) struct FoundOverlap {
    /// How many lines of the scanner it takes.
    pub(super) lines: usize,
    pub(super) row_lines: Vec<u32>,
    pub(super) shape: Shape,
    pub(super) marks: Marks,
}

/// The cells of an overlap, or else the index of the row at fault and the cause.
type Marks = Result<Vec<Mark>, (usize, Message)>;

/// A row, and where its cells stand: in which columns of a sheet, or at which characters of a text.
struct TypedRow {
    number: u32,
    /// How many lines of the scanner end with it.
    lines: usize,
    cells: Vec<(usize, Mark)>,
    /// Whether an overlap may end above it: it is empty, follows an empty line, or has a letter and
    /// so may be a title, as `A 2027-01-04` is.
    is_apart: bool,
}

/// The overlap that starts with the next line, if one does.
#[inline]
pub(super) fn find(scanner: &mut Scanner) -> Option<FoundOverlap> {
    may_start(scanner).then(|| read(scanner)).flatten()
}

#[inline]
fn may_start(scanner: &mut Scanner) -> bool {
    for at in 0..TELLING_LINES {
        let Some(line) = scanner.peek(at) else { break };
        let has_gaps = || line.content.text().matches(OUTSIDE).nth(2).is_some();
        match &line.kind {
            Kind::Row(row) if row.width >= WIDE_ROW => return true,
            Kind::Row(row) if row.text.len() == line.content.text().len() => {}
            Kind::Divider if at > 0 => {}
            Kind::Blank | Kind::Divider => break,
            _ => return has_gaps(),
        }
    }
    false
}

#[cold]
fn read(scanner: &mut Scanner) -> Option<FoundOverlap> {
    let (rows, is_sheet) = rows(scanner);
    let marks = |row: &TypedRow| row.cells.iter().map(|&(_, mark)| mark).collect();
    let of_height = |height: usize| {
        let rows = rows.get(..height)?;
        let has_blanks = rows.iter().flat_map(|row| &row.cells).any(|(_, mark)| mark.value() == 0);
        let (shape, marks) = by_columns(rows, is_sheet, has_blanks).or_else(|| {
            let cells =
                of_samurai_rows(&Vec::from_iter(rows.iter().map(marks))).filter(|_| has_blanks)?;
            Some((Shape::SAMURAI, Ok(cells)))
        })?;
        Some(FoundOverlap::new(rows, shape, marks))
    };
    // The next puzzle may follow a samurai at once. The first rows of another overlap may be one too, so
    // that ends only where its rows do.
    let ends = || {
        (WIDE_ROW..=rows.len()).filter(|&height| rows.get(height).is_none_or(|next| next.is_apart))
    };
    let samurai =
        of_height(Shape::SAMURAI.height().into()).filter(|found| found.shape == Shape::SAMURAI);
    let samurai = samurai.or_else(|| samurai_in_sheet(&rows).filter(|_| is_sheet));
    let whole = samurai.or_else(|| ends().rev().find_map(of_height));
    if whole.as_ref().is_some_and(|found| found.marks.is_ok()) {
        return whole;
    }
    // A cell too many may spill into a gap, and give a samurai the outline of another overlap.
    samurai_with_misfit(&rows).or(whole).or_else(|| {
        // Rows that open with a gap would otherwise pass for comments.
        let rows = &rows[..ends().next()?];
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let fault = OverlapFault::NoGrids { count: cells().count() };
        let has_gaps = cells().filter(|cell| cell.1 == GAP).count() >= 9
            && cells().any(|cell| (1..=9).contains(&cell.1.value()));
        has_gaps.then(|| FoundOverlap::new(rows, Shape::SAMURAI, Err((0, fault.into()))))
    })
}

impl FoundOverlap {
    fn new(rows: &[TypedRow], shape: Shape, marks: Marks) -> Self {
        let row_lines = rows.iter().map(|row| row.number).collect();
        Self { lines: rows.last().map_or(0, |last| last.lines), row_lines, shape, marks }
    }
}

/// The rows from the next line on, and whether they are those of a sheet.
fn rows(scanner: &mut Scanner) -> (Vec<TypedRow>, bool) {
    let (mut rows, mut is_sheet, mut has_dots) = (Vec::<TypedRow>::new(), false, false);
    let mut is_apart = false;
    for at in 0..MAX_LINES {
        let Some(Line { number, content, kind }) = scanner.peek(at) else { break };
        let is_divider = matches!(kind, Kind::Row(row) if row.style == Style::Strokes && has_dots);
        is_apart |= matches!(kind, Kind::Blank);
        if is_divider || matches!(kind, Kind::Divider | Kind::Blank) {
            continue;
        }
        let Some((cells, has_fields)) = cells_of(*content, kind) else { break };
        is_sheet |= has_fields && rows.is_empty();
        has_dots |= cells.iter().any(|(_, mark)| matches!(mark, Mark::Symbol('.' | '0')));
        // A workbook stores no row that is empty.
        while let (Content::Cells(_), Some(last)) = (content, rows.last())
            && last.number + 1 < *number
            && rows.len() <= MAX_EXTENT
        {
            rows.push(TypedRow {
                number: last.number + 1,
                lines: at,
                cells: Vec::new(),
                is_apart: true,
            });
        }
        if !rows.is_empty() || !cells.is_empty() {
            let is_apart =
                std::mem::take(&mut is_apart) || cells.is_empty() || slip_count(&cells) > 0;
            rows.push(TypedRow { number: *number, lines: at + 1, cells, is_apart });
        }
    }
    (rows, is_sheet)
}

/// The cells of a line that holds nothing else, and whether they are fields.
///
/// A row may have a slip or two, as in `4,,l,,7` or `4,,lo,,7`, which its case will name. If the row
/// were left out, the others could pass for a 21x21 grid in which `l` is a digit.
fn cells_of(content: Content, kind: &Kind) -> Option<(Vec<(usize, Mark)>, bool)> {
    if matches!(kind, Kind::Map(_) | Kind::Border) {
        return None;
    }
    let mark = |field: &str| {
        let is_slip = || cells::is_slip(field) && !matches!(kind, Kind::Prose(_));
        cells::of_field(field).or_else(|| is_slip().then_some(Mark::Text))
    };
    let of_fields = |fields: &mut dyn Iterator<Item = (usize, &str)>| {
        let marks = fields.map(|(column, field)| Some((column, mark(field)?)));
        let marks = marks.filter(|cell| cell.is_none_or(|(_, mark)| mark != Mark::EMPTY));
        Some((marks.take(2 * MAX_EXTENT).collect::<Option<_>>()?, true))
    };
    let text = content.text();
    let (cells, are_fields): (Vec<_>, _) = match (content, cells::delimiter(text)) {
        (Content::Cells(row), _) => of_fields(&mut row.cells())?,
        (_, Some(delimiter)) if !text.contains(['[', '{']) => {
            of_fields(&mut text.split(delimiter).enumerate())?
        }
        _ => {
            let symbols =
                plain_chars(text).enumerate().filter(|&(_, found)| !cells::is_decoration(found));
            let marks = symbols.map(|(at, found)| (at, Mark::Symbol(found)));
            (marks.take(2 * MAX_EXTENT).collect(), false)
        }
    };
    let most_slips = match cells.len() {
        9.. => 2,
        2.. if are_fields => 1,
        _ => 0,
    };
    // `### 1` and `##########` are headings.
    let is_heading = !are_fields
        && matches!(kind, Kind::Comment(..))
        && cells.iter().filter(|&&(_, mark)| mark != GAP).count() < 6;
    (slip_count(&cells) <= most_slips && !is_heading).then_some((cells, are_fields))
}

/// How many of `cells` are no digit, blank or gap.
fn slip_count(cells: &[(usize, Mark)]) -> usize {
    cells.iter().filter(|&&(_, mark)| mark != GAP && mark.value() > 9).count()
}

/// The overlap in `rows` whose cells stand below each other. If the file `has_blanks`, it writes every one.
fn by_columns(rows: &[TypedRow], is_sheet: bool, has_blanks: bool) -> Option<(Shape, Marks)> {
    let mut columns = Vec::from_iter(rows.iter().flat_map(|row| &row.cells).map(|&(at, _)| at));
    columns.sort_unstable();
    columns.dedup();
    if is_sheet {
        columns = (*columns.first()?..=*columns.last()?).take(MAX_EXTENT + 1).collect();
    }
    let at = |Cell { row, column }: Cell| {
        let cells = &rows[usize::from(row)].cells;
        let found = cells.binary_search_by_key(&columns[usize::from(column)], |&(at, _)| at);
        found.ok().map(|index| cells[index].1)
    };
    let has_cell = |cell| at(cell).is_some_and(|mark| mark != GAP);
    let shape = covering(rows.len(), columns.len(), has_cell)?;
    // Lone grids that touch have an outline that grids in between would fit too.
    let has_gap_marks = rows.iter().flat_map(|row| &row.cells).any(|&(_, mark)| mark == GAP);
    (has_gap_marks || hidden_grid(shape).is_none()).then_some(())?;
    let mark = |cell: Cell| {
        let unwritten = || (cell.row.into(), OverlapFault::Unwritten { cell }.into());
        at(cell).or((!has_blanks).then_some(Mark::BLANK)).ok_or_else(unwritten)
    };
    Some((shape, shape.cells().map(mark).collect()))
}

/// The samurai in which a row or two have gained or lost a cell or two. The first is its fault.
fn samurai_with_misfit(rows: &[TypedRow]) -> Option<FoundOverlap> {
    let (shape, full) = (Shape::SAMURAI, usize::from(Shape::SAMURAI.width()));
    let rows = rows.get(..shape.height().into())?;
    let writes_gaps = rows[9..12].iter().any(|row| row.cells.len() == full);
    let misfit = |(index, row): (usize, &TypedRow)| {
        let inside = shape.cells().filter(|cell| usize::from(cell.row) == index).count();
        let (width, due) = (row.cells.len(), if writes_gaps { full } else { inside });
        (width != due).then_some((index, width, due))
    };
    let misfits = Vec::from_iter(rows.iter().enumerate().filter_map(misfit));
    let &(index, width, due) = misfits.first()?;
    let is_near =
        misfits.len() <= 2 && misfits.iter().all(|&(_, width, due)| width.abs_diff(due) <= 2);
    let fault = LayoutFault::RowWidth { number: index + 1, width, due };
    is_near.then(|| FoundOverlap::new(rows, shape, Err((index, fault.into()))))
}

/// The samurai in a sheet that writes no blanks, where a box or an edge without a clue leaves a hole in its
/// outline. It must fit in one way alone.
fn samurai_in_sheet(rows: &[TypedRow]) -> Option<FoundOverlap> {
    let shape = Shape::SAMURAI;
    let at_offset = |(down, right): (usize, usize)| {
        let rows = &rows[..rows.len().min(usize::from(shape.height()) - down)];
        let left = rows.iter().filter_map(|row| Some(row.cells.first()?.0)).min()?;
        let (mut marks, mut in_middle) = (vec![Mark::BLANK; shape.area()], 0);
        for (number, row) in rows.iter().enumerate() {
            for &(column, mark) in row.cells.iter().filter(|cell| cell.1 != GAP) {
                let cell =
                    Cell::new((number + down) as u8, (column - left + right).try_into().ok()?);
                marks[(shape.contains(cell) && mark.value() > 0).then(|| shape.index(cell))?] =
                    mark;
                in_middle +=
                    usize::from((9..12).contains(&cell.row) || (9..12).contains(&cell.column));
            }
        }
        // Four lone grids have the outline of a samurai too, but nothing in its middle.
        (in_middle >= 4 && rows.len() >= 19).then(|| FoundOverlap::new(rows, shape, Ok(marks)))
    };
    let mut fits = (0..9).map(|n| (n / 3, n % 3)).filter_map(at_offset);
    fits.next().filter(|_| fits.next().is_none())
}
