//! The rules that a column or a member gives by its name, its value or its shape.

use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::grid::Cell;
use givens_core::message::Message;
use givens_core::title;
use givens_core::title::{Force, Stated, Title};
use givens_core::vocabulary::{Cue, Meaning, Variant, terms};

use super::spec::{VariantSpec, WithVariant};
use crate::draft::{excerpt, unknown_constraint};
use crate::messages::VariantFault;

/// A value that is set, and that the case is not made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    /// `true`, `yes`.
    Flag,
    /// A word or a number.
    Plain,
    /// Lists within lists, objects, or the names of cells.
    Nested,
}

impl Field {
    /// The shape of the text of a column or a string: `[{"type": "lines", …}]`, `r1c1 r1c2`.
    pub(crate) fn of_text(text: &str) -> Self {
        const FLAGS: [&str; 9] = ["true", "yes", "1", "x", "sí", "si", "oui", "ja", "sim"];
        let words = text.split(|found: char| !found.is_alphanumeric()).take(64);
        if FLAGS.iter().any(|flag| text.eq_ignore_ascii_case(flag)) {
            Self::Flag
        } else if text.starts_with(['[', '{']) && text[1..].contains(['[', '{', ':'])
            || words.filter_map(Cell::parse).nth(1).is_some()
        {
            Self::Nested
        } else {
            Self::Plain
        }
    }

    /// Adds to `spec` what this value means under `name`, or fails if that is a rule that is not read.
    pub(crate) fn read(self, name: &str, spec: &mut VariantSpec) -> Result<(), CaseError> {
        match (rule_named(name), self) {
            (Some(Meaning::Name(Variant::Global(kind))), Self::Flag) if is_just_rule(name) => {
                spec.constraints
                    .extend(kind.global().filter(|own| !spec.constraints.contains(own)));
            }
            // `Punkte: 20` is a score, and no dot.
            (Some(Meaning::Mark(_)), Self::Plain) | (None, Self::Nested) => {
                spec.unread.get_or_insert(VariantFault::UnreadField { name: excerpt(name) }.into());
            }
            (Some(_), _) => return Err(unknown_constraint(name)),
            (None, _) => {}
        }
        Ok(())
    }
}

/// Whether `name` is no more than a rule's, as `isAntiKnight` is. `diagonal+` is only a part of one.
fn is_just_rule(name: &str) -> bool {
    let is_verb =
        |text: &str| ["is", "has", "use"].iter().any(|verb| text.eq_ignore_ascii_case(verb));
    name.ends_with(char::is_alphabetic)
        && terms(name).filter(|term| !is_verb(term.text)).count() == 1
}

/// The variant or the mark that the name of a column or a member has in it: `antiKnight`, `cages`.
pub(crate) fn rule_named(name: &str) -> Option<Meaning> {
    terms(name).take(8).find_map(|term| match term.meaning()? {
        Meaning::Name(variant) | Meaning::LooseName(variant) => Some(Meaning::Name(variant)),
        mark @ Meaning::Mark(_) => Some(mark),
        Meaning::Cue(Cue::Knight | Cue::King | Cue::Diagonals | Cue::Consecutive) => {
            Some(Meaning::Mark(Variant::Other))
        }
        _ => None,
    })
}

pub(crate) fn names_cages(name: &str) -> bool {
    givens_core::vocabulary::word(name).is_some_and(|word| word.english == "cage")
}

/// Whether a key or the page of an address names a variant: `killer`, `SudokuX.aspx`.
pub(crate) fn names_variant(name: &str) -> bool {
    !Title::of(&name[..name.floor_char_boundary(64)]).variants.is_empty()
}

/// Why a puzzle that lacks a stated rule may not be what was meant.
pub(crate) fn lack_of(rule: &Stated) -> Message {
    let source = excerpt(&rule.source);
    Message::from(match (rule.force, rule.variant) {
        (Force::Named(_), Variant::Jigsaw) => VariantFault::NoRegions { source },
        (Force::Named(_), Variant::Overlap) => VariantFault::NoOverlap { source },
        (Force::Named(name), Variant::Other) => VariantFault::OtherPuzzle { source, name },
        (Force::Named(name), _) => VariantFault::NoMarks { source, name },
        _ => VariantFault::UnreadProse { sentence: rule.source.to_string() },
    })
}

/// `case` as the variant `name`. The file `is_sure` of that with `"variant": "killer"`, while a
/// `type` may as well be a level.
pub(crate) fn declared(case: Case, name: &str, is_sure: bool) -> Case {
    let (Ok(grid), title) = (&case.grid, Title::of(name)) else { return case };
    let mut spec = VariantSpec::default();
    for rule in title.stated().filter(|rule| !rule.variant.is_met_by(grid)) {
        match rule.variant {
            Variant::Global(kind) => spec.constraints.extend(kind.global()),
            _ if is_sure => {
                return case.refused(CaseError::new(ErrorCode::Unsupported, lack_of(&rule)));
            }
            _ => spec.unread = Some(lack_of(&rule)),
        }
    }
    if is_sure && title.variants.is_empty() && !grid.is_variant() && !title::is_section(name) {
        spec.unread = Some(unknown_constraint(name).cause);
    }
    case.under(spec)
}
