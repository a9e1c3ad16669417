//! Holding the lines of the contents to the pages that they name.

use givens_core::book::{BookFault, BookRule, Misstatement};
use givens_core::message::Place;
use givens_core::printed::{Item, PrintedPage};
use givens_core::title::{self, Title};
use givens_core::vocabulary::{Cue, fold, level_rank, terms};

use super::folios;
use crate::messages::{BookSlip, Remedy};

/// The contents stand within so many pages of the start or the end, and have at most so many lines.
const REACH: usize = 12;
const MAX_ENTRIES: usize = 200;

/// The lines of the contents that name a wrong page. Without `folios` there is nothing to hold them to.
pub(super) fn check(pages: &[PrintedPage], folios: &[Option<u32>]) -> Vec<Misstatement> {
    let is_outer = |&index: &usize| index < REACH || index + REACH >= pages.len();
    let lists =
        Vec::from_iter((0..pages.len()).filter(is_outer).filter(|&at| is_contents(&pages[at])));
    if lists.is_empty() || folios.iter().all(Option::is_none) {
        return Vec::new();
    }
    let headings = pages
        .iter()
        .enumerate()
        .map(|(at, page)| if lists.contains(&at) { Vec::new() } else { headings(page) });
    let headings = Vec::from_iter(headings);
    let lines =
        lists.iter().flat_map(|&index| pages[index].items.iter().map(move |item| (index, item)));
    let misstated = |(index, item): (usize, &Item)| {
        let Item::Text { line, bounds } = item else { return None };
        let (name, said) = entry(line)?;
        let wanted = Heading::of(name);
        let holds = |at: usize| headings[at].iter().any(|own| own.is_like(&wanted));
        // A section starts at its opener, or at the first grid behind that.
        let starts =
            Vec::from_iter((0..pages.len()).filter(|&at| holds(at) && (at == 0 || !holds(at - 1))));
        let first_grid = |start: usize| {
            (start..pages.len()).take(3).find(|&at| pages[at].grids().next().is_some())
        };
        let mut fitting =
            starts.iter().flat_map(|&start| [Some(start), first_grid(start)]).flatten();
        if fitting.any(|at| folios::counted(folios, at).is_none_or(|own| own == said)) {
            return None;
        }
        let found = starts.iter().filter_map(|&at| folios::counted(folios, at));
        let found = found.min_by_key(|own| own.abs_diff(said))?;
        let folio = folios[index].map(|folio| folio.to_string().into());
        let place =
            Place { page: Some(index as u32 + 1), folio, bounds: Some(*bounds), ..Place::NONE };
        let (slip, remedy) = (BookSlip::Contents { said, found }, Remedy::Page { said, found });
        Some(Misstatement {
            words: name.into(),
            place,
            fault: BookFault::new(BookRule::Pointer, slip, remedy),
        })
    };
    lines.take(MAX_ENTRIES).filter_map(misstated).collect()
}

fn is_contents(page: &PrintedPage) -> bool {
    let is_heading = |line: &str| {
        line.split("  ").any(|phrase| terms(phrase).map(|term| term.is(Cue::Contents)).eq([true]))
    };
    let has_leader = |line: &&str| {
        ["....", ". . . .", "……"].iter().any(|dots| line.contains(dots)) && entry(line).is_some()
    };
    page.lines().any(is_heading) || page.lines().filter(has_leader).count() > 1
}

/// `Hard puzzles . . . . . 41`, as its name and its page.
fn entry(line: &str) -> Option<(&str, u32)> {
    let rest = line.trim_end_matches(|last: char| last.is_ascii_digit());
    let name = rest.trim_end_matches(['.', '·', '…', '_', ' ']);
    let is_apart = rest.len() - name.len() > 1 && name.contains(char::is_alphabetic);
    Some((name, line[rest.len()..].parse().ok().filter(|_| is_apart)?))
}

/// A heading, by its words and by what they mean: the contents may list `Easy` as `Easy puzzles`.
struct Heading {
    words: Vec<u8>,
    level: Option<usize>,
    names_answers: bool,
    /// Whether it says no more than that.
    is_plain: bool,
}

impl Heading {
    fn of(text: &str) -> Self {
        let title = Title::of(text);
        Self {
            words: fold(text).to_vec(),
            level: title.level.filter(|_| !title.has_several_levels).and_then(level_rank),
            names_answers: title.names_answers,
            is_plain: title::is_section(text)
                && title.variants.is_empty()
                && !title::is_caption(text),
        }
    }

    fn is_like(&self, entry: &Self) -> bool {
        let means_it = match (entry.level, entry.names_answers) {
            (None, true) => self.names_answers,
            (Some(_), false) => self.level == entry.level,
            _ => false,
        };
        self.words == entry.words || entry.is_plain && means_it
    }
}

fn headings(page: &PrintedPage) -> Vec<Heading> {
    let captions = page.grids().flat_map(|grid| &grid.caption).map(String::as_str);
    let phrases = page.lines().flat_map(|line| line.split("  ")).chain(captions);
    let is_heading = |text: &&str| !title::is_sentence(text) && title::pointer(text).is_none();
    phrases.filter(is_heading).take(MAX_ENTRIES).map(Heading::of).collect()
}
