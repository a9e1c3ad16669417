//! The readings of cells by their position, where an empty one may be a blank or lie outside a grid.

use super::axis::Slot;
use super::reading::{
    Block, Candidate, Digits, Precedent, Reading, Way, has_repeats_in_lines, usual_box,
};
use super::sheet::Sheet;
use crate::alphabet::Mark;
use crate::draft::unreadable;
use crate::messages::LayoutFault;
use crate::options::ReadOptions;
use crate::page::Content;
use crate::text::{Row, Style};

const USUAL_SIDES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];

/// No grid starts in the last rows of a block that goes on, so that each is seen whole.
pub(super) const OVERLAP: usize = 64;

pub(super) fn readings(block: &Block, options: &ReadOptions) -> Vec<Reading> {
    let sheet = Sheet::of(*block, block.rows().collect());
    if is_number_or_clue(&sheet) {
        let fault = LayoutFault::TitleOrClue;
        return vec![Reading::failed(block, unreadable(fault))];
    }
    let mut readings = of_each_side(&sheet, options);
    if !readings.iter().any(Reading::is_faultless) && !block.goes_on() {
        readings
            .extend(under_numbers(&sheet, options).or_else(|| of_several_sizes(&sheet, options)));
    }
    readings
}

/// Whether the rows are one too many for a grid, the first has one number and the last is empty.
fn is_number_or_clue(sheet: &Sheet) -> bool {
    let rows = sheet.rows.len();
    sheet.width == Some(rows - 1)
        && sheet.filled(0).map(|(column, _)| column).eq([0])
        && sheet.rows[rows - 1].1.marks.is_empty()
}

fn of_each_side(sheet: &Sheet, options: &ReadOptions) -> Vec<Reading> {
    if let Some(side) = options.side() {
        return of_side(sheet, side);
    }
    let digits = sheet.digits();
    let mut sides: Vec<usize> = USUAL_SIDES.into_iter().filter(|&side| digits.suit(side)).collect();
    let span = sheet.column_axis().span().len();
    if sides.is_empty() {
        let mut fitting = sheet.width.into_iter().chain([span]);
        sides.push(fitting.find(|side| USUAL_SIDES.contains(side)).unwrap_or(9));
    }
    let mut readings: Vec<Reading> = sides.iter().flat_map(|&side| of_side(sheet, side)).collect();
    if sides.contains(&8) && sides.contains(&9) {
        doubt_eight_or_nine(&mut readings, sheet, digits);
    }
    // Letters, a grid that lacks its high digits and an unusual side show only by their edges.
    let is_lettered = (0..sheet.rows.len())
        .flat_map(|at| sheet.filled(at))
        .all(|(_, mark)| !(1..=9).contains(&mark.value()));
    let is_side = |side| {
        (3..=25).contains(&side)
            && (usual_box(side).is_some() || options.boxes.is_some() || Some(side) == sheet.width)
    };
    let mut others = vec![span, 9, sheet.width.unwrap_or(9)];
    others.sort_unstable();
    others.dedup();
    for side in others.into_iter().filter(|side| is_side(*side) && !sides.contains(side)) {
        let is_whole =
            sheet.width == Some(side) && sheet.rows.len().is_multiple_of(side) && span == side;
        if (USUAL_SIDES.contains(&side) || digits.highest == side || is_whole)
            && (digits.second <= side || is_lettered)
        {
            let is_plausible = |grid: &Candidate| {
                digits.highest >= side || !has_repeats_in_lines(&grid.marks, side)
            };
            let fits = |reading: &Reading| {
                reading.is_faultless()
                    && reading.shows_edges
                    && reading.grids.iter().all(is_plausible)
            };
            readings.extend(of_side(sheet, side).into_iter().filter(fits));
        }
    }
    readings
}

/// With at most one 9, a 9x9 grid with empty edges may as well be an 8x8 grid with a slip.
fn doubt_eight_or_nine(readings: &mut [Reading], sheet: &Sheet, digits: Digits) {
    let side_of = |reading: &Reading| reading.grids.first().map(|grid| grid.side);
    let fits_eight =
        readings.iter().any(|reading| side_of(reading) == Some(8) && reading.is_faultless());
    let follows_nine = sheet.block.precedent.is_some_and(|precedent| precedent.side == 9);
    for reading in readings {
        let is_doubtful = match side_of(reading) {
            Some(8) => digits.highest == 9 || follows_nine,
            Some(9) => !reading.shows_edges && !follows_nine && (digits.highest == 8 || fits_eight),
            _ => false,
        };
        if is_doubtful {
            reading.grids.iter_mut().for_each(|grid| {
                grid.spoil(grid.rows[0], LayoutFault::MarginOrEdges { small: 8, large: 9 })
            });
        }
    }
}

fn of_side(sheet: &Sheet, side: usize) -> Vec<Reading> {
    let (block, (width, height)) = (&sheet.block, usual_box(side).unzip());
    let end = if block.goes_on() { sheet.rows.len().saturating_sub(OVERLAP) } else { usize::MAX };
    let mut downs = sheet.row_axis().ways(side, height, end);
    downs.truncate(if block.follows_fault { 1 } else { usize::MAX });
    let acrosses = sheet.column_axis().ways(side, width, usize::MAX);
    let pairs = downs.iter().flat_map(|down| acrosses.iter().map(move |across| (down, across)));
    pairs.map(|(down, across)| of_slots(sheet, side, down, across)).collect()
}

fn of_slots(sheet: &Sheet, side: usize, down: &[Slot], across: &[Slot]) -> Reading {
    let precedent = sheet.block.precedent.filter(|precedent| precedent.side == side);
    let mut grids = Vec::new();
    for (rows, is_top) in down.iter().zip([true].into_iter().chain(std::iter::repeat(false))) {
        let row_start = grids.len();
        for (index, columns) in across.iter().enumerate() {
            let written = sheet.within(rows.filled.clone(), columns.filled.clone());
            let count = written.clone().filter(|&mark| mark != Mark::Text).take(2).count();
            // A single number away from any grid is a page number or a total.
            if count == 0 || count == 1 && (rows.is_faulty() || columns.is_faulty()) {
                continue;
            }
            let top = precedent.filter(|_| is_top).map(|precedent| precedent.top);
            let left = precedent.and_then(|precedent| precedent.lefts.get(index).copied());
            let mut grid = sheet.grid(side, rows, columns, [top, left]);
            grid.is_beside = grids.len() > row_start;
            grid.title = title_within(sheet, &grid, rows);
            check_row_widths(sheet, &mut grid, rows, across);
            let has_lost_row =
                precedent.is_some_and(|precedent| precedent.height == sheet.rows.len() + 1);
            if has_lost_row && !sheet.block.is_last && !rows.is_tight(side) {
                grid.spoil(grid.rows[0], LayoutFault::AmbiguousPosition);
            }
            if down.len() * across.len() > 1 && may_be_smaller(&grid, Digits::of(written)) {
                grid.spoil(grid.rows[0], LayoutFault::Smaller);
            }
            push_each(
                &mut grids,
                grid,
                [rows, columns].map(|slot| (slot.filled.len() + side / 2) / side),
            );
        }
    }
    if may_be_shifted(sheet, side, down, &grids) {
        grids.iter_mut().for_each(|grid| grid.spoil(grid.rows[0], LayoutFault::AmbiguousPosition));
    }
    let is_tight = down.iter().chain(across).all(|slot| slot.is_tight(side));
    let fills = sheet.width == Some(side * across.len()) && sheet.rows.len() == side * down.len();
    let starts = |slots: &[Slot]| {
        slots
            .iter()
            .map(|slot| (slot.starts.len() == 1).then_some(slot.starts.start))
            .collect::<Option<Vec<_>>>()
    };
    let precedent =
        starts(&down[..down.len().min(1)]).zip(starts(across)).and_then(|(tops, lefts)| {
            Some(Precedent { side, top: *tops.first()?, height: sheet.rows.len(), lefts })
        });
    Reading { way: Way::Lattice, grids, shows_edges: is_tight || fills, precedent }
}

/// Where grids touch, a lost or doubled row shifts all below it. An empty row at either end would
/// then make up the count, and the grids would repeat digits.
fn may_be_shifted(sheet: &Sheet, side: usize, down: &[Slot], grids: &[Candidate]) -> bool {
    let [first, .., last] = down else { return false };
    let (top, end) = (first.starts.start, last.starts.start + side);
    if first.is_faulty() || last.is_faulty() || end != top + side * down.len() {
        return false;
    }
    let clashing = grids.iter().filter(|grid| has_repeats_in_lines(&grid.marks, side)).count();
    let fills = top == 0 && (end == sheet.rows.len() || sheet.block.goes_on());
    match (fills, first.is_tight(side) && last.is_tight(side)) {
        (true, true) => false,
        (false, false) => !sheet.block.goes_on() || clashing > 0,
        _ => clashing > 0,
    }
}

/// Adds `grid`, as one case for each grid that its rows and columns would hold.
fn push_each(grids: &mut Vec<Candidate>, grid: Candidate, [down, across]: [usize; 2]) {
    let copies = if grid.fault.is_some() { down.max(1) * across.max(1) } else { 1 };
    let copy = |index: usize| Candidate {
        side: grid.side,
        rows: grid
            .rows
            .iter()
            .copied()
            .skip(index / across.max(1) * grid.side)
            .take(grid.side)
            .collect(),
        columns: grid.columns.clone(),
        fault: grid.fault.clone(),
        ..Candidate::default()
    };
    match copies {
        1 => grids.push(grid),
        _ => grids.extend((0..copies).map(copy).filter(|copy| !copy.rows.is_empty())),
    }
}

/// Whether the digits of `grid` and the rows that they take up would suit a smaller side. Small grids
/// may stand side by side in its place, so its columns tell only of the next size down.
fn may_be_smaller(grid: &Candidate, digits: Digits) -> bool {
    let extent = |line_of: fn(usize, usize) -> usize| {
        let filled = grid.marks.iter().enumerate().filter(|&(_, &mark)| mark != Mark::EMPTY);
        let lines = filled.map(|(index, _)| line_of(index, grid.side));
        lines.clone().min().zip(lines.max()).map_or(0, |(first, last)| last + 1 - first)
    };
    USUAL_SIDES.iter().any(|&side| {
        (digits.highest..grid.side).contains(&side)
            && extent(|index, side| index / side) <= side
            && (side + 1 < grid.side || extent(|index, side| index % side) <= side)
    })
}

/// Spoils `grid` if one of its rows has lost or gained a delimiter, so that its cells may be shifted.
fn check_row_widths(sheet: &Sheet, grid: &mut Candidate, rows: &Slot, across: &[Slot]) {
    let Some(width) = sheet.width else { return };
    for at in rows.filled.clone() {
        let (index, row) = sheet.rows[at];
        // Only a note explains a longer row: `,,3,,5,,,,1,checked`.
        let is_harmless = || {
            across.len() == 1
                && (row.width < width || row.marks.last() == Some(&Mark::Text))
                && row.style == Style::Cells
                && row.width >= grid.columns.end
                && sheet.filled(at).all(|(column, _)| grid.columns.contains(&column))
        };
        if row.width != width && !row.marks.is_empty() && !is_harmless() {
            let number = grid.rows.iter().position(|&own| own == index).unwrap_or(0) + 1;
            grid.fault = Some((
                index,
                unreadable(LayoutFault::RowWidth { number, width: row.width, due: width }),
            ));
            return;
        }
    }
}

/// The number above a grid, or the words to the left of its first row.
fn title_within(sheet: &Sheet, grid: &Candidate, rows: &Slot) -> Option<String> {
    let above = sheet.title_rows.partition_point(|&at| at < rows.filled.start).checked_sub(1);
    if let Some(above) = above {
        let mut numbers = sheet.rows[sheet.title_rows[above]].1.filled();
        let (_, number) = numbers.find(|&(column, _)| column + 1 >= grid.columns.start)?;
        return Some(number.value().to_string());
    }
    let line = &sheet.block.lines[grid.rows[0]];
    let row = line.row().filter(|row| {
        row.left < grid.columns.start && row.marks.first() == Some(&Mark::Text) && !grid.is_beside
    })?;
    match line.content {
        Content::Cells(cells) => cells.cells().next().map(|(_, text)| text.into()),
        _ => {
            row.text.split([',', ';', '\t']).nth(row.left).map(|text| text.trim_matches('"').into())
        }
    }
}

/// The reading in which rows such as `1,,,,,,,,` number the grids below them.
fn under_numbers(sheet: &Sheet, options: &ReadOptions) -> Option<Reading> {
    let first = sheet.row_axis().span().start;
    let left = sheet.column_axis().span().start;
    let (left, number) = sheet.filled(first).next().filter(|&(column, _)| column <= left)?;
    let (mut due, mut title_rows) = (number.value(), Vec::new());
    let least_side = sheet.column_axis().span().len().min(sheet.digits().second).clamp(4, 9);
    for at in first..sheet.rows.len() {
        let numbers = sheet.filled(at).map(|(_, mark)| mark.value());
        let count = numbers.clone().count() as u32;
        let is_title = sheet.filled(at).next().is_some_and(|(column, _)| column == left)
            && sheet.filled(at).zip(sheet.filled(at).skip(1)).all(|(a, b)| b.0 >= a.0 + 4)
            && numbers.eq(due..due.saturating_add(count))
            && title_rows.last().is_none_or(|&last| at > last + least_side);
        if is_title {
            title_rows.push(at);
            due += count;
        }
    }
    let count = (due - number.value()) as usize;
    let readings = of_each_side(&Sheet { title_rows, ..sheet.clone() }, options);
    let mut fitting = readings
        .into_iter()
        .filter(|reading| reading.is_faultless() && reading.grids.len() == count);
    let reading = fitting.next().filter(|_| fitting.next().is_none())?;
    Some(Reading { precedent: None, ..reading })
}

/// The reading in which each run of filled rows holds grids of a size of its own.
fn of_several_sizes(sheet: &Sheet, options: &ReadOptions) -> Option<Reading> {
    let is_filled = |(_, row): &(usize, &Row)| !row.marks.is_empty();
    let mut grids = Vec::new();
    for rows in sheet.rows.split(|row| !is_filled(row)).filter(|rows| !rows.is_empty()) {
        let part = Sheet::of(Block::of(sheet.block.lines), rows.to_vec());
        let is_sure = |reading: &Reading| {
            reading.is_faultless()
                && reading.shows_edges
                && reading
                    .grids
                    .iter()
                    .all(|grid| grid.side == rows.len() && part.digits().suit(grid.side))
        };
        grids.extend(of_each_side(&part, options).into_iter().find(is_sure)?.grids);
    }
    Some(Reading::new(Way::Lattice, grids))
}
