//! The order in which a book sets its grids on a page: by rows, by columns, or from the foot of a page
//! that stands on its head. Their numbers tell, over all pages of a kind, so that two grids which have
//! changed places on one page do not pass for a design.

use givens_core::printed::{Bounds, Item, PrintedPage};
use givens_core::title::{self, Number};

use crate::answer::Fill;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Rows,
    Columns,
    Backwards,
}

/// A numbered grid, or an empty frame, with its index among the items of its page.
#[derive(Clone, Copy)]
struct Frame {
    index: usize,
    number: u64,
    bounds: Bounds,
    is_turned: bool,
}

/// Puts the grids of `pages`, which come by rows, in the book's own order.
pub(super) fn follow_numbers(pages: &mut [PrintedPage]) {
    for of_answers in [false, true] {
        let numbered = pages.iter_mut().filter_map(|page| Some((frames(page, of_answers)?, page)));
        let numbered = Vec::from_iter(numbered);
        let slips = |&order: &Order| {
            numbered.iter().map(|(own, _)| slips(&sorted(own, order))).sum::<usize>()
        };
        let best = [Order::Rows, Order::Columns, Order::Backwards].into_iter().min_by_key(slips);
        let order = best.unwrap_or(Order::Rows);
        for (frames, page) in numbered {
            // The title of a typed grid must stay above its rows.
            let is_typed = |line: &str| !line.contains(char::is_alphabetic) && line.len() > 8;
            if order == Order::Rows && page.lines().any(is_typed) {
                continue;
            }
            let items = Vec::from_iter(
                sorted(&frames, order).iter().map(|own| page.items[own.index].clone()),
            );
            frames.iter().zip(items).for_each(|(slot, item)| page.items[slot.index] = item);
            // A caption that has lost its grid must come before the grid that follows it. A
            // last `Puzzle 5  Hard` stays, or its level would be that of the grids above it.
            let highest = frames.iter().map(|own| own.number).max();
            let is_followed = |text: &str| title::is_caption(text) && title::number(text) < highest;
            let is_caption = |item: &Item| matches!(item, Item::Text { line, .. } if line.split("  ").any(is_followed));
            let rest = &mut page.items[frames[0].index..];
            rest.sort_by_cached_key(|item| !is_caption(item));
        }
    }
}

/// The frames of a page of several puzzles, or of several answers, if each has a number.
fn frames(page: &PrintedPage, of_answers: bool) -> Option<Vec<Frame>> {
    let number = |caption: &str| Number::of(caption).filter(|own| own.is_sure).map(|own| own.value);
    let frame = |(index, item): (usize, &Item)| match item {
        Item::Grid(grid) => {
            let is_answer = Fill::of_printed(grid) == Fill::Full;
            let number = number(&grid.caption.join(" ")).filter(|_| is_answer == of_answers);
            Some(number.map(|number| Frame {
                index,
                number,
                bounds: grid.bounds,
                is_turned: grid.turn > 0,
            }))
        }
        Item::NoGrid { bounds, caption, .. } => number(caption)
            .map(|number| Some(Frame { index, number, bounds: *bounds, is_turned: false })),
        Item::Text { .. } => None,
    };
    let frames = page.items.iter().enumerate().filter_map(frame).collect::<Option<Vec<_>>>();
    frames.filter(|frames| frames.len() > 1)
}

fn sorted(frames: &[Frame], order: Order) -> Vec<Frame> {
    let mut sorted = frames.to_vec();
    match order {
        // A grid's column is told by how many grids lie wholly to its left.
        Order::Columns => sorted.sort_by_cached_key(|own| {
            frames.iter().filter(|other| other.bounds[2] <= own.bounds[0] + 1.0).count()
        }),
        Order::Backwards if frames[0].is_turned => sorted.reverse(),
        _ => {}
    }
    sorted
}

/// How often the numbers do not go on by one.
fn slips(frames: &[Frame]) -> usize {
    frames.windows(2).filter(|pair| pair[1].number.checked_sub(pair[0].number) != Some(1)).count()
}
