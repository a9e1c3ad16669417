//! The puzzles of a book in the order of printing, each with the number that it bears there.

use givens_core::title::NumberedTitle;

use super::book::Book;
use super::error::BookNote;
use super::figure::Figure;

/// A puzzle as the book lists it.
#[derive(Clone, Copy)]
pub(crate) struct ListedPuzzle<'a> {
    /// Its place in the request, from 1.
    pub(crate) case: usize,
    pub(crate) figure: &'a Figure,
    /// What its label has before the number: `Sudoku ` in `Sudoku 9`.
    pub(crate) prefix: &'a str,
    pub(crate) number: usize,
    /// The rest of its label.
    pub(crate) label: &'a str,
}

/// The entries of a book, and a note if a label's own number had to give way.
///
/// Labels that are all numbered, in rising order, keep their numbers, as a second volume's do from
/// 101. Otherwise the puzzles are numbered from 1. A puzzle without a label, such as one that has
/// replaced a repeat, goes on from the one before it.
pub(crate) fn entries<'a>(
    figures: &'a [Figure],
    book: &Book,
) -> (Vec<ListedPuzzle<'a>>, Option<BookNote>) {
    let mut order: Vec<usize> = book.sections.iter().flat_map(|s| &s.figures).copied().collect();
    if order.is_empty() {
        order.extend(0..figures.len());
    }
    let label = |index: usize| figures[index].label.as_deref().unwrap_or_default();
    let mut titles: Vec<_> = order.iter().map(|&index| NumberedTitle::of(label(index))).collect();
    for at in (1..order.len()).filter(|&at| label(order[at]).is_empty()) {
        titles[at] = titles[at - 1].as_ref().map(|&NumberedTitle { prefix, number, .. }| {
            NumberedTitle { prefix, number: number + 1, rest: "" }
        });
    }
    let numbers: Option<Vec<usize>> =
        titles.iter().map(|title| Some(title.as_ref()?.number)).collect();
    // A gap beside a puzzle without a label is where that one was meant to go.
    let may_skip = order.iter().all(|&index| !label(index).is_empty());
    let follows = |a: &usize, b: &usize| a + 1 == *b || may_skip && a < b;
    let keeps_numbers = numbers.is_some_and(|numbers| numbers.is_sorted_by(follows));

    let (mut entries, mut note) = (Vec::new(), None);
    for ((position, &index), title) in (1..).zip(&order).zip(titles) {
        let (case, figure) = (index + 1, &figures[index]);
        let mut entry =
            ListedPuzzle { case, figure, prefix: "", number: position, label: label(index) };
        if let Some(NumberedTitle { prefix, number, rest }) = title {
            if !keeps_numbers && number != position && note.is_none() && !entry.label.is_empty() {
                note = Some(BookNote::Renumbered { label: entry.label.into(), position });
            }
            let number = if keeps_numbers { number } else { position };
            entry = ListedPuzzle { prefix, number, label: rest, ..entry };
        }
        entries.push(entry);
    }
    (entries, note)
}
