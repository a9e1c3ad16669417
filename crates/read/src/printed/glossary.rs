//! What the words round a printed grid say of its marks.
//!
//! A sentence of our own legends is known to the letter. Any other gives a meaning only by the name
//! of a variant, or by setting a mark beside a word for its rule.

use givens_core::grid::ConstraintKind::{self, *};
use givens_core::printed::LineStyle;
use givens_core::title::{self, Form, Gloss};
use givens_core::vocabulary::{Cue, Meaning, Term, Variant, terms};

/// What may stand for odd or for even.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Disc,
    Square,
    Shade,
}

pub(super) struct Glossary<'a> {
    /// The sentences of ours, those of the grid before those of its section.
    glosses: Vec<Gloss>,
    /// The terms of each other sentence or title: those of the grid, and those of its section.
    others: [Vec<Vec<Term<'a>>>; 2],
}

fn english(term: &Term) -> &'static str {
    term.word.map_or("", |word| word.english)
}

fn has(terms: &[Term], cue: Cue) -> bool {
    terms.iter().any(|term| term.is(cue) || cue == Cue::Not && term.text.eq_ignore_ascii_case("no"))
}

/// Whether `term` is the name of a variant that has constraints of `kind`.
fn is_name(term: &Term, kind: ConstraintKind) -> bool {
    matches!(term.meaning(), Some(Meaning::Name(Variant::Drawn(kinds))) if kinds.has(kind))
        || kind == Palindrome && english(term) == "palindrome"
}

impl<'a> Glossary<'a> {
    pub(super) fn of(own: &[&'a str], of_section: &[&'a str]) -> Self {
        let mut glosses = Vec::new();
        let others = [own, of_section].map(|texts| {
            let sentences = texts.iter().flat_map(|text| title::sentences(text));
            let foreign = sentences
                .filter(|sentence| Gloss::read(sentence).map(|own| glosses.push(own)).is_none());
            foreign.map(|sentence| terms(sentence).collect()).collect()
        });
        glosses.retain(|gloss| gloss.cells.is_empty());
        Self { glosses, others }
    }

    /// Our sentence on the drawings of `kind`.
    pub(super) fn gloss(&self, kind: ConstraintKind) -> Option<&Gloss> {
        self.glosses.iter().find(|gloss| gloss.kind == kind)
    }

    /// The sentences that deny or narrow nothing.
    fn plain(&self) -> impl Iterator<Item = &[Term<'a>]> {
        let all = self.others.iter().flatten().map(Vec::as_slice);
        all.filter(|terms| !has(terms, Cue::Not) && !has(terms, Cue::Unless))
    }

    pub(super) fn names(&self, kind: ConstraintKind) -> bool {
        self.gloss(kind).is_some() || self.plain().flatten().any(|term| is_name(term, kind))
    }

    /// What a sentence says of `subject`, where it lists as many rules as marks: `Circles are odd
    /// and squares are even`.
    fn said_of<S: PartialEq>(
        &self,
        subject: &S,
        subjects: impl Fn(&[Term]) -> Vec<S>,
        rule: impl Fn(&Term) -> Option<ConstraintKind>,
    ) -> Option<ConstraintKind> {
        self.plain().find_map(|terms| {
            let (mut subjects, mut rules) =
                (subjects(terms), Vec::from_iter(terms.iter().filter_map(&rule)));
            subjects.dedup();
            rules.dedup();
            let at = subjects.iter().position(|own| own == subject)?;
            (subjects.len() == rules.len()).then(|| rules[at])
        })
    }

    /// The rule of a dot that is drawn as `colour`, with its value if that is not the usual one.
    pub(super) fn dot(&self, colour: ConstraintKind) -> Option<(ConstraintKind, Option<u16>)> {
        if let Some(gloss) = self.gloss(colour) {
            return Some((colour, gloss.number));
        }
        let colours = |terms: &[Term]| {
            let is_odd_number = |term: &Term| term.is_number() && !["1", "2"].contains(&term.text);
            let of = |term: &Term| match english(term) {
                "white dot" => Some(WhiteDot),
                "black dot" => Some(BlackDot),
                _ => None,
            };
            if terms.iter().any(is_odd_number) {
                Vec::new()
            } else {
                terms.iter().filter_map(of).collect()
            }
        };
        let rule = |term: &Term| match term.meaning()? {
            Meaning::Cue(Cue::Consecutive) => Some(WhiteDot),
            Meaning::Cue(Cue::Double) => Some(BlackDot),
            _ => term.text.eq_ignore_ascii_case("twice").then_some(BlackDot),
        };
        let kind = self.said_of(&colour, colours, rule).or(self.names(colour).then_some(colour))?;
        Some((kind, None))
    }

    /// Whether every possible dot, X or V is given, if that is said.
    pub(super) fn are_all_given(&self) -> Option<bool> {
        let mut sentences = self.others.iter().flatten();
        sentences.find(|terms| has(terms, Cue::AllGiven)).map(|terms| !has(terms, Cue::Not))
    }

    /// `Odd` or `Even`. A cell may be called a square too.
    pub(super) fn parity(&self, shape: Shape) -> Option<ConstraintKind> {
        let usual =
            [(Shape::Disc, Odd), (Shape::Square, Even)].into_iter().find(|own| own.0 == shape);
        let usual = usual.map(|(_, kind)| kind);
        let shapes = |terms: &[Term]| {
            let drawn = |term: &Term| match english(term) {
                "circle" => Some(Shape::Disc),
                _ => (term.is(Cue::Square) && shape != Shape::Shade).then_some(Shape::Square),
            };
            let drawn = Vec::from_iter(terms.iter().filter_map(drawn));
            let is_shaded = drawn.is_empty() && terms.iter().any(|term| english(term) == "shaded");
            if is_shaded { vec![Shape::Shade] } else { drawn }
        };
        let rule = |term: &Term| match english(term) {
            "odd" => Some(Odd),
            "even digit" => Some(Even),
            _ => None,
        };
        (usual.filter(|&kind| self.gloss(kind).is_some()))
            .or_else(|| self.said_of(&shape, shapes, rule))
            .or(usual.filter(|&kind| self.names(kind)))
    }

    /// The rule of a line of this `style`, with its value. A name tells it only if all lines look alike.
    pub(super) fn line(
        &self,
        style: LineStyle,
        are_alike: bool,
    ) -> Option<(ConstraintKind, Option<u16>)> {
        let usual = match style {
            LineStyle::Plain => Palindrome,
            LineStyle::Broad => Renban,
            LineStyle::Dotted => Whisper,
        };
        if let Some(gloss) = self.gloss(usual) {
            return Some((usual, gloss.number));
        }
        let named = |sentences: &Vec<Vec<Term>>| {
            let is_named =
                |&kind: &ConstraintKind| sentences.iter().flatten().any(|term| is_name(term, kind));
            Vec::from_iter([Palindrome, Renban, Whisper].into_iter().filter(is_named))
        };
        let [kind] = self.others.iter().map(named).find(|kinds| !kinds.is_empty())?[..] else {
            return None;
        };
        let on_whispers = self.others.iter().flatten().filter(|terms| {
            kind == Whisper
                && terms.iter().any(|term| term.is(Cue::Differ) || term.text.starts_with("differ"))
        });
        let value = on_whispers
            .flatten()
            .find(|term| term.is_number())
            .and_then(|term| term.text.parse().ok());
        are_alike.then_some((kind, value))
    }

    /// Whether the shaded cells are said to differ: in which form of ours, or else in other words.
    pub(super) fn regions(&self) -> Option<Option<Form>> {
        let is_on_regions = |terms: &Vec<Term>| {
            terms.iter().any(|term| english(term) == "shaded")
                && !has(terms, Cue::Unless)
                && (has(terms, Cue::Once) || has(terms, Cue::Same) && has(terms, Cue::Not))
        };
        let own = self.gloss(Region).map(|gloss| Some(gloss.form));
        own.or(self.others.iter().flatten().any(is_on_regions).then_some(None))
    }
}
