//! What a book says beside its puzzles: pointers, promises, and the headings of examples.

use super::number::{Number, numerals};
use super::reading::Title;
use super::sentence::is_sentence;
use crate::book::Pointer;
use crate::vocabulary::{Column, Cue, Meaning, Term, fold, terms};

/// The most terms of a line that are looked at.
const MAX_TERMS: usize = 60;

/// Words that can head a column of grids, but do not mean puzzles after a number: `28 clues`.
const NOT_PUZZLES: [&[u8]; 5] = [b"clue", b"given", b"pista", b"vorgabe", b"in"];

pub fn has_cue(text: &str, cue: Cue) -> bool {
    terms(text).take(MAX_TERMS).any(|term| term.is(cue))
}

/// Whether `text` only points to a page: `Answer on page 25`, `Solución: p. 25`.
pub fn is_pointer(text: &str) -> bool {
    let mut terms = terms(text).take(12).peekable();
    let last_word = std::iter::from_fn(|| terms.next_if(|term| !term.is_number())).last();
    // `p25` is an id.
    last_word.is_some_and(|word| word.is(Cue::Page) && text[word.end()..].starts_with([' ', '.']))
        && terms.count() == 1
}

/// Where `text` says that an answer stands: `Sudoku 7 (solution on page 25)`.
pub fn pointer(text: &str) -> Option<Pointer> {
    let terms = Vec::from_iter(terms(text).take(4 * MAX_TERMS));
    terms.windows(2).enumerate().find_map(|(at, pair)| {
        let folio = pair[1].text.parse().ok().filter(|_| pair[0].is(Cue::Page))?;
        let mut before = terms[at.saturating_sub(4)..at].iter();
        let answer = before.rfind(|term| term.column() == Some(Column::Answer))?;
        // `Answers on pages 25-30`
        let is_range = terms.get(at + 2).is_some_and(Term::is_number);
        let is_loose = is_range || !super::is_answer_word(answer.text);
        (!has_cue(text, Cue::Earlier)).then_some(Pointer { folio, is_loose })
    })
}

/// Whether a grid's own `title` says that it is none of the book's puzzles: `Example 2`, `Figure 3`,
/// `Try this sample`. `Puzzle 7: an example to us all` does not.
pub fn calls_it_example(title: &str) -> bool {
    let number = Number::of(title).filter(|number| number.is_sure);
    let lead = number.map_or(title, |number| number.lead);
    has_cue(lead, Cue::Example)
        || number.is_some() && terms(lead).last().is_some_and(|last| last.is(Cue::Figure))
        || has_cue(lead, Cue::Advert) && has_cue(title, Cue::Example)
}

/// Whether a line opens a tutorial or an advertisement: `How to play`, `Also from Sunday Press`.
pub fn heads_examples(text: &str) -> bool {
    let reach = if is_sentence(text) { 1 } else { MAX_TERMS };
    let is_rules = |term: &Term| term.column() == Some(Column::Rules) && terms(text).count() <= 2;
    terms(text).take(reach).any(|term| {
        term.is(Cue::Tutorial) || term.is(Cue::Advert) || term.is(Cue::Example) || is_rules(&term)
    })
}

/// The puzzles that a title page or a section's first page announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// `60 puzzles in three levels`, `Book 2: 100 Hard Sudoku`.
    Count(u64),
    /// `Puzzles 21 to 40`.
    Range(u64, u64),
}

pub fn promise(text: &str) -> Option<Promise> {
    if !text.contains(|found: char| found.is_ascii_digit()) || has_cue(text, Cue::Page) {
        return None;
    }
    let numbers = Vec::from_iter(numerals(text).take(MAX_TERMS).filter(|own| !own.is_size()));
    let range = |(at, first)| range(first, numbers.get(at + 1));
    let range = numbers.iter().enumerate().find_map(range);
    let count = || numbers.iter().find_map(|number| count(number, &text[number.end()..]));
    range.or_else(count).filter(|_| !Title::of(text).names_answers || range.is_none())
}

fn is_puzzle_word(term: &Term) -> bool {
    let is_other = NOT_PUZZLES.iter().any(|stem| fold(term.text).starts_with(stem));
    term.column() == Some(Column::Grid) && !is_other
}

fn range(first: &Number, next: Option<&Number>) -> Option<Promise> {
    // `Rätsel Nr. 1 bis 20`, `Sudokus del 1 al 20`
    let is_link = |term: &Term| term.is(Cue::Filler) || term.is(Cue::Until) || term.text == "à";
    let named =
        terms(first.lead).filter(|term| !is_link(term) && term.column() != Some(Column::Id));
    named.last().filter(is_puzzle_word)?;
    let (start, end) = match first.parts {
        2 if first.text.contains('-') => first.split(),
        1 => {
            let next = next.filter(|next| next.parts == 1)?;
            let between = next.lead[first.end()..].trim();
            let is_dash = matches!(between, "-" | "–" | "—");
            let is_word = terms(between).count() == 1 && terms(between).all(|term| is_link(&term));
            (is_dash || is_word).then_some((first.value, next.value))?
        }
        _ => return None,
    };
    (start < end && !first.is_year()).then_some(Promise::Range(start, end))
}

fn count(number: &Number, rest: &str) -> Option<Promise> {
    // Not `Volume 2 Sudoku` or `Over 100 puzzles`.
    let lead = number.lead.trim_end();
    let opens = lead.is_empty()
        || lead.ends_with([':', '–', '—', '·', '•', '|', '(', ','])
        || terms(lead).last().is_some_and(|last| last.is(Cue::Holds) || is_level(&last));
    if !opens || number.parts != 1 || number.value < 2 || number.is_year() || !rest.starts_with(' ')
    {
        return None;
    }
    let mut words = terms(rest)
        .take(5)
        .take_while(|term| !term.is_number() && term.column() != Some(Column::Level));
    let noun = words.find(is_puzzle_word)?;
    let is_joined =
        rest[..noun.start].chars().all(|found| found.is_alphabetic() || " -".contains(found));
    // `4 puzzles a day`, `6 Rätsel pro Woche`
    let is_rate = |term: Term| ["a", "per", "each", "por", "par", "pro", "al"].contains(&term.text);
    let mut after = terms(&rest[noun.end()..]).skip_while(is_puzzle_word);
    // `2 Sudoku rules` is a numbered heading.
    let is_heading = number.value < 10
        && after.clone().next().is_some_and(|next| {
            next.start <= 1 && !next.is(Cue::Filler) && next.text.len() > 3 && !is_level(&next)
        });
    (is_joined && !is_heading && !after.next().is_some_and(is_rate))
        .then_some(Promise::Count(number.value))
}

fn is_level(term: &Term) -> bool {
    matches!(term.meaning(), Some(Meaning::Level(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pointer_gives_its_folio() {
        for (text, found) in [
            ("Answer on page 25", Some((25, false))),
            ("Sudoku 7 (solución en la pág. 9)", Some((9, false))),
            ("Lösungen ab Seite 40", Some((40, true))),
            ("Solution pages 40-42", Some((40, true))),
            ("Yesterday’s solution on page 3", None),
            ("Page 25", None),
        ] {
            assert_eq!(pointer(text).map(|own| (own.folio, own.is_loose)), found, "{text}");
        }
        assert_eq!(["Lösung auf Seite 9", "p9", "Puzzle 9"].map(is_pointer), [true, false, false]);
    }

    #[test]
    fn a_promise_is_a_count_or_a_range_of_puzzles() {
        for (text, count) in [
            ("60 puzzles in three levels", 60),
            ("Book 2: 1,000 Hard Sudoku", 1000),
            ("Mit 120 leichten Rätseln und Sudokus", 120),
            ("6 Sudoku Puzzles", 6),
            ("8 grilles faciles", 8),
        ] {
            assert_eq!(promise(text), Some(Promise::Count(count)), "{text}");
        }
        for text in ["Puzzles 21 to 40", "Sudokus del 21 al 40", "Grilles 21 à 40", "Rätsel 21-40"]
        {
            assert_eq!(promise(text), Some(Promise::Range(21, 40)), "{text}");
        }
        for text in [
            "Volume 2 Sudoku",
            "Over 100 puzzles",
            "100+ puzzles",
            "2027 Sudoku Calendar",
            "16x16 Sudoku",
            "16 x 16 Sudoku",
            "28 clues",
            "4 puzzles per page",
            "2 puzzles a day",
            "2 Sudoku rules",
            "Answers to puzzles 1 to 12",
            "holds the digits 1 to 9",
        ] {
            assert_eq!(promise(text), None, "{text}");
        }
    }

    #[test]
    fn a_title_may_call_its_grid_an_example() {
        let titles = ["Example 2", "Abb. 3", "Try this sample", "Un exemple"];
        assert_eq!(titles.map(calls_it_example), [true; 4]);
        let titles = ["Puzzle 7: an example to us all", "Figure it out", "Monday", "12"];
        assert_eq!(titles.map(calls_it_example), [false; 4]);
    }
}
