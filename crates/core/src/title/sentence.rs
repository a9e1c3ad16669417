//! The rules that sentences state.
//!
//! A rule is applied only from a sentence that says just that rule. Any other sentence with a word of
//! some rule in it is kept as one that was not read.

use std::cell::LazyCell;
use std::sync::Arc;

use super::gloss::Gloss;
use crate::grid::{Cell, ConstraintKind};
use crate::vocabulary::{Column, Cue, Kinds, Meaning, Term, Variant, terms};

/// A heading has no more words than this.
const MAX_HEADING_WORDS: usize = 6;
/// The bare word `diagonal`, which does not say which diagonal, or how many.
const DIAGONAL: Meaning = Meaning::LooseName(Variant::Global(ConstraintKind::X));

/// A rule that some words name or state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stated {
    pub variant: Variant,
    pub force: Force,
    /// The title or the sentence.
    pub source: Arc<str>,
}

/// What follows for a puzzle that lacks a stated rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Force {
    /// It gets the rule.
    Applies,
    /// A title gives it this name, but the file has not given the cells of the rule.
    Named(&'static str),
    /// The sentence is worded as a rule that a classic lacks, but is not clear enough to apply.
    Likely,
    /// The sentence may state a rule, but was not understood.
    Unread,
}

/// Whether a line is running text, and no heading.
pub fn is_sentence(text: &str) -> bool {
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let count = words.take(MAX_HEADING_WORDS + 1).count();
    count > MAX_HEADING_WORDS || count >= 4 && text.trim_end().ends_with('.')
}

/// Whether `text` opens as `Rules: …` does, so that all its sentences are rules.
pub fn opens_rules(text: &str) -> bool {
    terms(text).next().is_some_and(|first| {
        first.column() == Some(Column::Rules) && text[first.end()..].trim_start().starts_with(':')
    })
}

/// Whether `text` is a sentence with a word of some rule in it.
pub fn may_state_rule(text: &str) -> bool {
    is_sentence(text) && !stated_in(text, opens_rules(text)).is_empty()
}

/// Whether `text` speaks of numbers that stand outside a grid.
pub fn speaks_of_outside(text: &str) -> bool {
    let is_outside =
        |term: Term| term.word.is_some_and(|word| ["outside", "sandwich"].contains(&word.english));
    terms(text).any(is_outside)
        || sentences(text)
            .filter_map(Gloss::read)
            .any(|gloss| gloss.kind == ConstraintKind::LittleKiller)
}

pub fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    prose.split_inclusive(['.', '!', '?', ';', '\n']).map(str::trim)
}

/// What the sentences of `prose` state. If the file `calls_it_rules`, every sentence but the usual ones does.
pub fn stated_in(prose: &str, calls_it_rules: bool) -> Vec<Stated> {
    let mut stated = Vec::new();
    for sentence in sentences(prose) {
        let mut rules = Sentence::of(sentence).rules(calls_it_rules);
        // A legend that Givens printed is about one kind of mark, even if its words suggest others.
        if rules.iter().any(|rule| rule.1 != Force::Applies)
            && let Some(gloss) = Gloss::read(sentence).filter(|gloss| gloss.cells.is_empty())
        {
            let force = if gloss.kind.global().is_some() { Force::Likely } else { Force::Unread };
            rules = vec![(Variant::Drawn(Kinds::of([gloss.kind])), force)];
        }
        let source = LazyCell::new(|| Arc::<str>::from(sentence));
        stated.extend(rules.into_iter().map(|(variant, force)| Stated {
            variant,
            force,
            source: Arc::clone(&source),
        }));
    }
    stated
}

fn is(term: &Term, cue: Cue) -> bool {
    // `No` is also short for a number.
    term.is(cue) || cue == Cue::Not && term.text.eq_ignore_ascii_case("no")
}

struct Sentence<'a> {
    text: &'a str,
    terms: Vec<Term<'a>>,
}

impl<'a> Sentence<'a> {
    fn of(text: &'a str) -> Self {
        Self { text, terms: terms(text).collect() }
    }

    fn has(&self, cue: Cue) -> bool {
        self.terms.iter().any(|term| is(term, cue))
    }

    fn means(&self, meaning: Meaning) -> bool {
        self.terms.iter().any(|term| term.meaning() == Some(meaning))
    }

    /// What its words mean, each meaning once. So a sentence of any length states only a few rules.
    fn meanings(&self) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        for meaning in self.terms.iter().filter_map(Term::meaning) {
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
        meanings
    }

    /// `Each row, column and box holds 1 to 9 once`, `Normal sudoku rules apply`.
    fn is_usual(&self) -> bool {
        let is_normal = self.has(Cue::Classic) || self.means(Meaning::Level(1));
        self.has(Cue::Row) && self.has(Cue::Column)
            || is_normal && self.means(Meaning::Column(Column::Rules))
    }

    /// `… must contain the digits 1 to 9`, `… hold 1-6`.
    fn asks_for_every_digit(&self) -> bool {
        let opens_range = |at: usize| self.terms[at + 1..].iter().take(2).any(Term::is_number);
        self.terms.iter().enumerate().any(|(at, term)| term.text == "1" && opens_range(at))
            && !self.has(Cue::Not)
            && !self.has(Cue::Same)
    }

    /// `Every row, column, box and diagonal holds 1 to 9.` After `the`, it may be just one diagonal.
    fn lists_diagonals(&self) -> bool {
        let is_listed =
            |pair: &[Term]| !pair[0].is(Cue::Filler) && pair[1].meaning() == Some(DIAGONAL);
        self.is_usual() && self.asks_for_every_digit() && self.terms.windows(2).any(is_listed)
    }

    /// `The diagonals`, `le diagonali`. Beside rows they may be the exception: `but not the diagonals`.
    fn has_plural_diagonal(&self) -> bool {
        let is_plural = |term: &Term| term.text.ends_with(['s', 'i', 'S', 'I']);
        self.terms.iter().any(|term| term.meaning() == Some(DIAGONAL) && is_plural(term))
            && (!self.has(Cue::Row) || self.asks_for_every_digit())
    }

    /// Whether it speaks of digits or cells, as `No two days are the same, said the king` does not.
    fn speaks_of_content(&self) -> bool {
        let is_number = |term: &Term| {
            term.word.is_some_and(|word| word.english == "number") && !is(term, Cue::Not)
        };
        self.has(Cue::Content)
            || self.has(Cue::Square)
            || self.terms.iter().any(is_number)
            || self.asks_for_every_digit()
    }

    /// `Neighbours need not be consecutive.`
    fn is_waiver(&self) -> bool {
        let has_both = |near: &[Term]| {
            [Cue::Need, Cue::Not].into_iter().all(|cue| near.iter().any(|term| is(term, cue)))
        };
        self.terms.windows(3).any(has_both)
    }

    fn rules(&self, calls_it_rules: bool) -> Vec<(Variant, Force)> {
        use ConstraintKind::{AntiKing, AntiKnight, Disjoint, NonConsecutive, X};
        let unknown = (Variant::Drawn(Kinds::default()), Force::Unread);
        let (mut rules, mut names) = (Vec::new(), Vec::new());
        let has_bare_diagonals = self.lists_diagonals() || self.has_plural_diagonal();
        let names_diagonals = has_bare_diagonals || self.has(Cue::Diagonals);
        for meaning in self.meanings() {
            match meaning {
                DIAGONAL if has_bare_diagonals => {}
                Meaning::Name(variant @ Variant::Global(_)) => names.push(variant),
                Meaning::Name(variant)
                | Meaning::LooseName(variant)
                | Meaning::Mark(variant)
                | Meaning::Hint(variant) => rules.push((variant, Force::Unread)),
                _ => {}
            }
        }
        let words = self.text.split(|found: char| !found.is_alphanumeric());
        rules.extend(words.clone().any(|word| Cell::parse(word).is_some()).then_some(unknown));

        // `Odd digits a knight's move apart differ` is not the anti-knight rule.
        let is_plain = rules.is_empty() && !self.has(Cue::Unless);
        // `Every line, row and column holds 1 to 9.`
        rules.retain(|rule| *rule != unknown || !self.is_usual());
        let differ = self.has(Cue::Differ) || self.has(Cue::Same) && self.has(Cue::Not);
        let has_number = self.terms.iter().any(Term::is_number);
        let has_others = self.has(Cue::Consecutive) || has_number;
        let is_chess = self.has(Cue::Knight) || self.has(Cue::King);
        let is_strict = differ || self.has(Cue::Once) || self.asks_for_every_digit();
        let is_house = is_strict || self.is_usual() && !self.has(Cue::Same);
        let are_apart = self.has(Cue::Not) && self.has(Cue::Beside) && !is_chess;
        let is_on_grid = calls_it_rules || self.speaks_of_content() || differ && names_diagonals;
        let is_binding = !self.is_waiver();
        let is_disjoint = (self.has(Cue::Not) || is_strict) && !self.has(Cue::Consecutive);
        for (is_named, kind, applies) in [
            (self.has(Cue::Knight), AntiKnight, differ && !has_others),
            (self.has(Cue::King), AntiKing, differ && !has_others),
            (names_diagonals, X, is_house && !self.has(Cue::Consecutive)),
            (self.has(Cue::SamePlace), Disjoint, is_disjoint),
            (self.has(Cue::Consecutive), NonConsecutive, are_apart && !names_diagonals),
        ] {
            // `Digits may repeat on the diagonals` asks for nothing.
            let may_bind = is_strict || self.has(Cue::Not) || kind == X && !self.has(Cue::Same);
            let force = match is_binding {
                true if applies && is_plain && is_on_grid => Force::Applies,
                true if applies || may_bind && is_on_grid => Force::Likely,
                _ => Force::Unread,
            };
            rules.extend(is_named.then_some((Variant::Global(kind), force)));
        }
        if is_binding && is_on_grid && is_strict {
            // `The four shaded areas hold 1 to 9` does not say where they lie.
            for (variant, force) in rules.iter_mut().filter(|rule| rule.1 == Force::Unread) {
                if matches!(*variant, Variant::Drawn(kinds) if kinds.has(X))
                    || *variant == Variant::Global(X)
                {
                    *force = Force::Likely;
                }
            }
            // `Neighbours may not differ by 1.`
            if rules.is_empty() && self.has(Cue::Beside) && self.has(Cue::Differ) && has_number {
                rules.push((Variant::Global(NonConsecutive), Force::Likely));
            }
        }
        // `Try our windoku book too` says nothing of this puzzle.
        let is_on_rules = calls_it_rules || self.means(Meaning::Column(Column::Rules));
        let applies = is_on_rules && is_plain && !self.has(Cue::Not);
        let force = if applies { Force::Applies } else { Force::Unread };
        rules.extend(names.into_iter().map(|variant| (variant, force)));
        if rules.is_empty() && calls_it_rules && !self.is_usual() && self.terms.len() > 2 {
            rules.push(unknown);
        }
        rules
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_applies_just_the_rule_that_it_states() {
        use ConstraintKind::*;
        for (sentence, kinds) in [
            ("Cells a knight’s move apart differ.", &[AntiKnight][..]),
            ("Equal numbers may never meet at a corner.", &[AntiKing]),
            ("Cells a knight's or a king's move apart can't be the same.", &[AntiKnight, AntiKing]),
            ("Jede Ziffer steht in beiden Diagonalen genau einmal.", &[X]),
            ("Deux cases à un saut de cavalier sont différentes.", &[AntiKnight]),
            ("Le celle adiacenti non contengono numeri consecutivi.", &[NonConsecutive]),
            ("Both diagonals also contain the digits 1 to 9.", &[X]),
            ("Each diagonal must contain the digits 1-9.", &[X]),
            ("Every row, column, box and diagonal holds 1 through 9.", &[X]),
            ("Cada diagonal debe contener los números del 1 al 9.", &[X]),
            ("Chaque diagonale contient les chiffres de 1 à 9.", &[X]),
            ("Jede Zeile, Spalte und Diagonale enthält die Ziffern 1 bis 9.", &[X]),
            ("Each row and column and the diagonal from the top left hold 1 to 9.", &[]),
            ("The main diagonals need not hold 1 to 9.", &[]),
            ("The digits 1 to 9 may repeat on each diagonal.", &[]),
            ("The diagonals must also contain the digits 1 to 9.", &[X]),
            ("No number can appear more than once on either diagonal.", &[X]),
            ("No repeats on the main diagonals.", &[X]),
            ("I numeri non possono ripetersi sulle diagonali.", &[X]),
            ("Dos números iguales no pueden tocarse, ni siquiera en diagonal.", &[AntiKing]),
            ("Digits in the same place in their boxes must all be different.", &[Disjoint]),
            ("Consecutive digits may not be placed next to each other.", &[NonConsecutive]),
            ("A digit may appear more than once on the main diagonals.", &[]),
            ("Sudoku is the king of puzzles, and no two are the same.", &[]),
            ("Each digit appears once in each row, but the diagonals do not matter.", &[]),
            ("Each digit is once in a row, but may repeat on the diagonals.", &[]),
            ("Adjacent numbers need not be consecutive.", &[]),
            ("Die beiden Diagonalen müssen nicht jede Zahl einmal enthalten.", &[]),
            ("Cells in the same position in their boxes cannot be consecutive.", &[]),
            ("Anti-knight rules apply.", &[AntiKnight]),
            ("Digits a knight's move apart cannot be consecutive.", &[]),
            ("Odd digits a knight's move apart differ.", &[]),
            ("Digits may repeat along the main diagonals.", &[]),
            ("Try our windoku book too.", &[]),
        ] {
            let stated = stated_in(sentence, false);
            let applied = stated.iter().filter(|stated| stated.force == Force::Applies);
            let expected = kinds.iter().map(|&kind| Variant::Global(kind));
            assert!(
                !stated.is_empty() && applied.map(|own| own.variant).eq(expected),
                "{sentence}"
            );
        }
    }

    #[test]
    fn a_repeated_word_states_its_rule_once() {
        let stated = stated_in(&"cage line windoku ".repeat(1000), false);
        assert_eq!(stated.len(), 3);
        assert!(stated.iter().all(|rule| Arc::ptr_eq(&rule.source, &stated[0].source)));
    }

    #[test]
    fn the_usual_rules_state_nothing_and_unknown_ones_are_kept() {
        let usual = "Normal sudoku rules apply. Each row, column and box holds 1 to 9 once. Enjoy!";
        assert_eq!(stated_in(usual, true), []);
        let unknown = "Digits alternate in parity.";
        assert_eq!((stated_in(unknown, true).len(), stated_in(unknown, false).len()), (1, 0));
    }
}
