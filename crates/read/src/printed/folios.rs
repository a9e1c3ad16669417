//! The page numbers that are printed on the pages.

use givens_core::printed::{Item, PrintedPage};
use givens_core::vocabulary::{Cue, terms};

/// The share of a page's height, at its head and at its foot, in which a folio stands.
const MARGIN: f32 = 0.14;
/// How many pages away the one may be that bears out a folio. An opener and its verso have none.
const REACH: usize = 3;

/// The folio of each page. A number in the margin is one if a page nearby counts the same way.
pub(super) fn of(pages: &[PrintedPage]) -> Vec<Option<u32>> {
    let found = Vec::from_iter(pages.iter().map(candidates));
    let folio = |index: usize| {
        let near = index.saturating_sub(REACH)..found.len().min(index + REACH + 1);
        let support = |number: u32| {
            let counts_alike = |&other: &usize| {
                found[other].iter().any(|&(own, _)| own as usize + index == number as usize + other)
            };
            near.clone().filter(counts_alike).count()
        };
        let own =
            found[index].iter().map(|&(number, is_alone)| (support(number), is_alone, number));
        let (support, is_alone, number) = own.max()?;
        (support > 1
            || is_alone && pages.len() == 1 && found[0].iter().filter(|own| own.1).count() == 1)
            .then_some(number)
    };
    (0..pages.len()).map(folio).collect()
}

/// The numbers at either end of the phrases in a page's margins, and whether each stands alone, as in
/// `12`, `– 12 –` and `Page 12 of 40`.
fn candidates(page: &PrintedPage) -> Vec<(u32, bool)> {
    let height = page.size[1];
    let lines = page.items.iter().filter_map(|item| match item {
        Item::Text { line, bounds: [_, top, _, bottom] } => {
            (*bottom < MARGIN * height || *top > (1.0 - MARGIN) * height).then_some(line)
        }
        _ => None,
    });
    let mut found = Vec::new();
    for phrase in lines.flat_map(|line| line.split("  ")).filter(|phrase| phrase.len() < 100) {
        let terms = Vec::from_iter(terms(phrase));
        let number = |at: usize| terms.get(at)?.text.parse::<u32>().ok().filter(|&own| own < 2000);
        match &terms[..] {
            [_] => found.extend(number(0).map(|own| (own, true))),
            [first, ..] if first.is(Cue::Page) => found.extend(number(1).map(|own| (own, true))),
            _ if givens_core::title::is_caption(phrase)
                || givens_core::title::is_pointer(phrase) => {}
            _ => found.extend(
                [0, terms.len().max(1) - 1].into_iter().filter_map(number).map(|own| (own, false)),
            ),
        }
    }
    found
}

/// The folio that the page at `index` has or, by those round it, would have.
pub(super) fn counted(folios: &[Option<u32>], index: usize) -> Option<u32> {
    let after = (index..folios.len())
        .take(REACH + 1)
        .find_map(|at| folios[at]?.checked_sub((at - index) as u32));
    after.or_else(|| {
        (0..index).rev().take(REACH).find_map(|at| Some(folios[at]? + (index - at) as u32))
    })
}
