//! Giving a case the rules that its title, its section and its sentences state.

use givens_core::case::Case;
use givens_core::grid::{Constraint, ConstraintKind};
use givens_core::title;
use givens_core::title::{Force, Stated, Title};
use givens_core::vocabulary::{Variant, terms};

use crate::draft::excerpt;
use crate::messages::Note;
use crate::variant::{VariantSpec, WithVariant, lack_of};

/// What the sentences of a page state. Those after `Rules:` are all rules.
pub(super) fn in_prose(prose: &str) -> Vec<Stated> {
    title::stated_in(prose, title::opens_rules(prose))
}

/// Whether `title` has the Roman numeral that comes before or after X: `Sudoku IX`.
pub(super) fn is_beside_ten(title: Option<&str>) -> bool {
    title.is_some_and(|title| {
        title.contains('X') && terms(title).any(|term| matches!(term.text, "IX" | "XI"))
    })
}

/// `case` under the rules of its title and its prose, and those `stated` round it.
#[inline]
pub(super) fn apply(case: Case, stated: Vec<Stated>, is_x_a_number: impl Fn() -> bool) -> Case {
    let title = case.id.as_deref().map(Title::of).unwrap_or_default();
    let prose = case.details().prose.as_deref();
    let is_plain = title.variants.is_empty() && stated.is_empty() && prose.is_none();
    let (Ok(grid), false, false) = (&case.grid, is_plain, case.details().is_spare_answer) else {
        return case;
    };
    // A setter who types the rules and words them too is free in the title.
    let is_title_free = grid.is_variant() && prose.is_some();
    let is_number = |rule: &Stated| {
        rule.variant == Variant::Global(ConstraintKind::X)
            && rule.source.split(|found: char| !found.is_alphanumeric()).any(|word| word == "X")
            && is_x_a_number()
    };
    let mut rules: Vec<_> =
        title.stated().filter(|own| !is_title_free && !is_number(own)).collect();
    rules.extend(prose.into_iter().flat_map(|prose| title::stated_in(prose, true)).chain(stated));
    rules.retain(|rule| !rule.variant.is_met_by(grid));
    under(case, rules)
}

fn under(mut case: Case, rules: Vec<Stated>) -> Case {
    let global = |rule: &Stated| match (rule.force, rule.variant) {
        (Force::Applies, Variant::Global(kind)) => kind.global(),
        _ => None,
    };
    let is_classic = case.grid.as_ref().is_ok_and(|grid| !grid.is_variant());
    let mut constraints = Vec::<Constraint>::new();
    for (rule, constraint) in rules.iter().filter_map(|rule| Some((rule, global(rule)?))) {
        if !constraints.contains(&constraint) {
            let (source, names) = (excerpt(&rule.source), constraint.kind().to_string());
            case.details_mut().notes.push(Note::TitledVariant { source, names }.into());
            constraints.push(constraint);
        }
    }
    case = case.under(VariantSpec::of(constraints));
    let unmet = |rule: &&Stated| case.grid.as_ref().is_ok_and(|grid| !rule.variant.is_met_by(grid));
    let unread = rules.iter().find(unmet).map(lack_of);
    // A puzzle that is unique as a classic would pass without a word, even if it breaks the rule.
    let likely = rules.iter().filter(unmet).find(|rule| is_classic && rule.force == Force::Likely);
    let note = likely.map(|rule| Note::UnappliedRule { sentence: rule.source.to_string() });
    case.under(VariantSpec { unread, note, ..VariantSpec::default() })
}
