//! The game ids of Simon Tatham's Solo: `2x2:a1d2b3d3a`, alone or in the address of its web page.
//!
//! After the clues come the walls of a jigsaw, and then the walls and the sums of a killer:
//! `2x2k:p,a_______aaa_aac_,3a6_6_5_7d8a5c`.

use std::fmt::Write;

use givens_core::error::CaseError;
use givens_core::grid::{Cell, Constraint, Grid, Shape};

use super::groups::{connected, map_of};
use super::spec::{Decoded, VariantSpec};
use crate::draft::{MAX_CELLS, excerpt, unreadable};
use crate::messages::{LinkFault, Unwritable, VariantFault};

const PAGE: &str = "solo.html#";

/// The longest run that one letter stands for.
const LONGEST_RUN: usize = 26;

/// Whether `word` is a game id or a random seed.
pub(crate) fn is_id(word: &str) -> bool {
    let after_size = word.trim_start_matches(|found: char| found.is_ascii_digit());
    if after_size.len() == word.len() {
        return word.contains(PAGE);
    }
    let Some((parameters, cells)) = word.split_once([':', '#']) else { return false };
    let is_box = after_size
        .strip_prefix('x')
        .is_some_and(|rest| rest.starts_with(|found: char| found.is_ascii_digit()));
    let fits = (is_box || after_size.starts_with('j')) && parameters.len() <= 12;
    if word[parameters.len()..].starts_with('#') {
        return fits && cells.len() > 5;
    }
    // `9x9:` may also be a label before a grid of plain cells.
    let is_encoded = cells
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase() || b"_,".contains(&byte));
    let is_variant = parameters.contains(['j', 'k']) && cells.contains(',');
    fits && (is_variant || is_encoded && !cells.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(crate) fn read(word: &str) -> Result<Decoded, CaseError> {
    let id = word.split_once('#').filter(|_| word.contains(PAGE)).map_or(word, |(_, id)| id);
    let (parameters, description) =
        id.split_once(':').ok_or_else(|| unreadable(LinkFault::SoloSeed))?;
    let (shape, flags) = shape_and_flags(parameters)
        .ok_or_else(|| unreadable(LinkFault::SoloSize { size: excerpt(parameters) }))?;
    let parts: Vec<&str> = description.trim_end_matches(',').splitn(6, ',').collect();
    let [is_jigsaw, is_killer] = ['j', 'k'].map(|flag| flags.contains(flag));
    let due = 1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer);
    if parts.len() != due {
        let found = parts.len();
        return Err(unreadable(LinkFault::SoloParts { parameters: parameters.into(), due, found }));
    }
    let mut spec =
        VariantSpec::of(flags.contains('x').then_some(Constraint::X).into_iter().collect());
    if is_jigsaw {
        spec.regions = Some(map_of(&groups(parts[1], shape)?, shape));
    }
    if is_killer {
        let sums = numbers(parts[due - 1])?;
        if sums.len() != shape.area() {
            return Err(unreadable(LinkFault::SoloSums));
        }
        let cages = groups(parts[due - 2], shape)?;
        spec.constraints.reserve(cages.len());
        for cells in cages {
            spec.constraints.push(cage(cells, &sums, shape)?);
        }
    }
    Ok(Decoded { shape, digits: numbers(parts[0])?, answer: None, title: None, spec })
}

/// `2x3` has two boxes across and three down, so each is three wide and two high. `7j` is a jigsaw.
fn shape_and_flags(parameters: &str) -> Option<(Shape, &str)> {
    fn number(text: &str) -> Option<(u8, &str)> {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Some((digits.parse().ok()?, rest))
    }
    let (across, rest) = number(parameters)?;
    let (down, flags) = rest.strip_prefix('x').and_then(number).unwrap_or((1, rest));
    let shape = match flags.contains('j') {
        true => Shape::latin(across.checked_mul(down)?),
        false => Shape::with_boxes(down, across),
    };
    Some((shape?, flags))
}

/// A number fills a cell, and a letter leaves 1 to 26 of them at 0.
fn numbers(text: &str) -> Result<Vec<u32>, CaseError> {
    let (mut numbers, mut is_in_number) = (Vec::<u32>::with_capacity(81), false);
    for found in text.chars() {
        match (found, found.to_digit(10), numbers.last_mut()) {
            (_, Some(digit), Some(last)) if is_in_number => {
                *last = last.saturating_mul(10).saturating_add(digit);
            }
            (_, Some(digit), _) => numbers.push(digit),
            ('a'..='z', ..) => numbers.extend(('a'..=found).map(|_| 0)),
            ('_', ..) => {}
            _ => return Err(unreadable(LinkFault::SoloCharacter { found })),
        }
        is_in_number = found.is_ascii_digit();
        if numbers.len() > MAX_CELLS {
            break;
        }
    }
    Ok(numbers)
}

/// The cage on `cells`, one of which has a number in `sums`.
pub(super) fn cage(cells: Vec<Cell>, sums: &[u32], shape: Shape) -> Result<Constraint, CaseError> {
    let mut own = cells.iter().map(|&cell| sums[shape.index(cell)]).filter(|&sum| sum > 0);
    match (own.next().and_then(|sum| sum.try_into().ok()), own.next()) {
        (Some(sum), None) => Ok(Constraint::Cage { cells, sum: Some(sum) }),
        (None, _) => Err(unreadable(VariantFault::NoSum { cell: cells[0] })),
        _ => Err(unreadable(VariantFault::SeveralSums { cell: cells[0] })),
    }
}

/// The place of the edge between two cells, in Solo's order: those within rows, row by row, and then
/// those within columns, column by column.
fn edge(first: usize, second: usize, side: usize) -> usize {
    let (row, column) = (first / side, first % side);
    if second == first + 1 { row * (side - 1) + column } else { (side + column) * (side - 1) + row }
}

/// The groups between the walls. `_` is a wall, and a letter 1 to 25 open edges and then a wall.
fn groups(walls: &str, shape: Shape) -> Result<Vec<Vec<Cell>>, CaseError> {
    let side = usize::from(shape.side());
    // One more wall ends the list.
    let due = 2 * side * (side - 1) + 1;
    // `z` is a run without a wall. Solo reads it as 26 edges, but has written it for 25.
    let edges = |longest_run: usize| {
        let mut is_open = Vec::with_capacity(due);
        for byte in walls.bytes().take(due + 1) {
            let run = match byte {
                b'_' => 0,
                b'a'..=b'y' => usize::from(byte - b'a') + 1,
                b'z' => longest_run,
                _ => return None,
            };
            is_open.resize(is_open.len() + run, true);
            is_open.extend((byte != b'z').then_some(false));
        }
        (is_open.len() == due).then_some(is_open)
    };
    let is_open = edges(LONGEST_RUN).or_else(|| edges(LONGEST_RUN - 1));
    let is_open = is_open.ok_or_else(|| unreadable(LinkFault::SoloWalls))?;
    Ok(connected(shape, |first, second| is_open[edge(first, second, side)]))
}

/// The game id of `grid`, or what Solo lacks for it.
pub(crate) fn write(grid: &Grid) -> Result<String, Unwritable> {
    let (shape, constraints) = (grid.shape(), grid.constraints());
    let mut id = match shape.boxes() {
        _ if shape.is_overlap() => return Err(Unwritable::Overlap),
        _ if grid.regions().is_some() => format!("{}j", shape.side()),
        Some((width, height)) => format!("{height}x{width}"),
        None => return Err(Unwritable::LatinSquare),
    };
    let has = |constraint| constraints.contains(&constraint);
    let is_x = has(Constraint::X) || has(Constraint::Diagonal) && has(Constraint::Antidiagonal);
    let (mut owners, mut sums, mut cages) = (vec![0; shape.area()], vec![0; shape.area()], 0);
    for constraint in constraints {
        match constraint {
            Constraint::X | Constraint::Diagonal | Constraint::Antidiagonal if is_x => {}
            Constraint::Cage { cells, sum: Some(sum @ 1..) } => {
                cages += 1;
                for &cell in cells {
                    if std::mem::replace(&mut owners[shape.index(cell)], cages) != 0 {
                        return Err(Unwritable::OverlappingCages);
                    }
                }
                sums[shape.index(cells.iter().copied().fold(cells[0], Cell::min))] = *sum;
            }
            _ => return Err(Unwritable::Constraint { constraint: constraint.clone() }),
        }
    }
    id.extend(is_x.then_some('x').into_iter().chain((cages > 0).then_some('k')).chain([':']));
    write_numbers(grid.digits().iter().map(|&digit| digit.into()), &mut id);
    if let Some(regions) = grid.jigsaw() {
        write_walls(regions.numbers(), shape.side().into(), shape, &mut id)?;
    }
    if cages > 0 {
        if owners.contains(&0) || shape.side() > 9 {
            return Err(Unwritable::Killer);
        }
        write_walls(&owners, cages, shape, &mut id)?;
        id.push(',');
        write_numbers(sums.into_iter(), &mut id);
    }
    Ok(id)
}

fn write_run(mut run: usize, id: &mut String) {
    while run > 0 {
        id.push(char::from(b'a' + run.min(LONGEST_RUN) as u8 - 1));
        run -= run.min(LONGEST_RUN);
    }
}

fn write_numbers(numbers: impl Iterator<Item = u16>, id: &mut String) {
    let mut blanks = 0;
    for (index, number) in numbers.enumerate() {
        if number == 0 {
            blanks += 1;
            continue;
        }
        id.extend((blanks == 0 && index > 0).then_some('_'));
        write_run(std::mem::take(&mut blanks), id);
        _ = write!(id, "{number}");
    }
    write_run(blanks, id);
}

/// Writes the walls between `count` groups, which `owners` gives for each cell.
fn write_walls<T: PartialEq>(
    owners: &[T],
    count: usize,
    shape: Shape,
    id: &mut String,
) -> Result<(), Unwritable> {
    if connected(shape, |first, second| owners[first] == owners[second]).len() != count {
        return Err(Unwritable::SplitGroup);
    }
    let side = usize::from(shape.side());
    let within = |stride: usize, step: usize| {
        let firsts =
            (0..side).flat_map(move |line| (0..side - 1).map(move |n| line * stride + n * step));
        firsts.map(move |first| owners[first] == owners[first + step])
    };
    id.push(',');
    let mut run = 0;
    for is_open in within(side, 1).chain(within(1, side)).chain([false]) {
        if is_open {
            run += 1;
            continue;
        }
        write_run(run, id);
        id.extend((std::mem::take(&mut run) % LONGEST_RUN == 0).then_some('_'));
    }
    Ok(())
}
