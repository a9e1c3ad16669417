//! The checker's rules as options, and its verdict as fields and text.

use std::borrow::Cow;
use std::ops::Deref;

use givens_core::grid::{Grid, Symmetry};
use givens_core::language::Language;
use givens_core::message::Voice;
use givens_core::symbols::Symbols;
#[cfg(feature = "openapi")]
use givens_engine::check::Violation;
use givens_engine::check::{
    Findings, HouseLevels, Keys, Minimal, Profile, Puzzle, Rule, Rules, level_of,
};
use givens_engine::logic::{Grade, Rating, Scale, SentenceStyle};
use givens_read::ReadOptions;
use serde::Serialize;
use strum::VariantArray;

use crate::options::{Number, OptionFault, options};
use crate::pipeline::Rejection;
use crate::reply::{ShownViolation, Verdict};

options! {
    pub(super) struct RuleOptions {
        /// The rules to start from. `nikoli`: at most 32 clues (9x9 only) and half-turn symmetry.
        /// `sound`: one solution, a right answer, no repeat. `publish`: both. `book`: `sound`, and
        /// no near copy, wrong level, missing or spare answer, or wrong number, pointer or count. The default is `book` for a PDF,
        /// a picture, a word processor's file or a report. Otherwise it is `nikoli` for checking, and
        /// `publish` for generating and repairing, though `sound` for repairing a variant.
        profile: Profile,
        /// The most clues.
        max_clues: Number<0, 625>,
        /// The fewest clues.
        min_clues: Number<0, 625>,
        /// The symmetry of the pattern of clues. `mirror_horizontal` swaps top and bottom.
        symmetry: Symmetry,
        /// `clues`: no single clue can go. `symmetric`: no set of partner clues can go.
        minimal: Minimal,
        /// The grade: `easy` is below 1.5, `medium` below 2.5 and `hard` below 5.0.
        grade: Grade,
        /// The lowest rating.
        min_rating: Rating,
        /// The highest rating.
        max_rating: Rating,
        /// The scale of grades and ratings. The default is `sukaku`.
        scale: Scale,
        /// The names of your own levels, each with its lowest rating, such as
        /// `Easy:1.0,Medium:1.6,Hard:2.6`. A printed level must then match.
        levels: HouseLevels,
    }
}

/// The rules of a request, which may leave the profile to the kind of its input.
#[derive(Clone)]
pub(super) struct ChosenRules {
    pub(super) rules: Rules,
    pub(super) is_profile_named: bool,
}

impl ChosenRules {
    /// The rules for a typeset book, unless the request names its profile.
    pub(super) fn for_book(&self) -> Option<Self> {
        let rules = Rules { profile: Profile::Book, ..self.rules.clone() };
        (!self.is_profile_named).then_some(Self { rules, is_profile_named: true })
    }

    /// The rules to mend `grid` to. A killer has no pattern of clues to keep, unless one is asked for.
    pub(super) fn for_mending(&self, grid: &Grid) -> Cow<'_, Rules> {
        if grid.is_variant() && !self.is_profile_named {
            Cow::Owned(self.rules.without_usual_pattern())
        } else {
            Cow::Borrowed(&self.rules)
        }
    }
}

impl Deref for ChosenRules {
    type Target = Rules;

    #[inline]
    fn deref(&self) -> &Rules {
        &self.rules
    }
}

impl RuleOptions {
    /// The rules, starting from `usual` unless a profile is named.
    pub(super) fn resolve(&self, usual: Profile) -> Result<ChosenRules, Rejection> {
        let rules = Rules {
            profile: self.profile.unwrap_or(usual),
            max_clues: self.max_clues.map(|clues| clues.0 as u16),
            min_clues: self.min_clues.map(|clues| clues.0 as u16),
            symmetry: self.symmetry,
            minimal: self.minimal,
            grade: self.grade,
            min_rating: self.min_rating,
            max_rating: self.max_rating,
            scale: self.scale.unwrap_or_default(),
            levels: self.levels.clone(),
        };
        in_order(["min_clues", "max_clues"], rules.min_clues, rules.max_clues)?;
        in_order(["min_rating", "max_rating"], rules.min_rating, rules.max_rating)?;
        Ok(ChosenRules { rules, is_profile_named: self.profile.is_some() })
    }
}

fn in_order<T: Ord + std::fmt::Display>(
    [low, high]: [&'static str; 2],
    min: Option<T>,
    max: Option<T>,
) -> Result<(), Rejection> {
    match min.zip(max).filter(|(min, max)| min > max) {
        Some((min, max)) => Err(Rejection::malformed(OptionFault::EmptyRange {
            low,
            high,
            min: min.to_string(),
            max: max.to_string(),
        })),
        None => Ok(()),
    }
}

options! {
    pub(super) struct DetailOptions {
        /// Add the id and the reasons to each line of a text reply.
        details: bool,
        /// Leave out the cases that pass. Those that are left have their details.
        faults_only: bool,
    }
}

options! {
    pub(super) struct SignOffOptions {
        /// The keys of findings that are to fail nothing, with commas between them. Those findings
        /// stay in their results, under `accepted`.
        accept: Keys,
    }
}

options! {
    pub(super) struct LanguageOptions {
        /// The language of the messages. The default is `en`.
        lang: Language,
    }
}

/// How much a reply says of each fault, and in which words.
#[derive(Clone)]
pub(super) struct Wording {
    pub(super) has_details: bool,
    pub(super) shows_only_faults: bool,
    pub(super) voice: Voice,
    symbols: Option<Symbols>,
}

impl Wording {
    pub(super) fn new(
        (detail, _): (DetailOptions, LanguageOptions),
        input: &ReadOptions,
        voice: Voice,
    ) -> Self {
        let shows_only_faults = detail.faults_only == Some(true);
        Self {
            has_details: shows_only_faults || detail.details == Some(true),
            shows_only_faults,
            voice,
            symbols: input.symbols.clone(),
        }
    }

    pub(super) fn style(&self) -> SentenceStyle<'_> {
        SentenceStyle {
            language: self.voice.language,
            is_for_page: self.voice.is_for_page,
            alphabet: self.symbols.as_ref().map_or(&[], Symbols::alphabet),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(super) struct Checked {
    verdict: Verdict,
    /// Whether the verdict is `SI`.
    valid: bool,
    /// The number of filled cells.
    clues: usize,
    /// Every symmetry that the pattern of clues has.
    symmetries: Vec<Symmetry>,
    /// One for each broken rule.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Violation>))]
    violations: Vec<ShownViolation>,
    /// Those that `accept` has named. They fail nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = false, value_type = Vec<Violation>))]
    accepted: Vec<ShownViolation>,
}

impl Checked {
    pub(super) fn new(
        puzzle: &Puzzle,
        findings: &Findings,
        rules: &Rules,
        wording: &Wording,
    ) -> Self {
        let grid = puzzle.grid;
        let shown = |rule| {
            let violation = findings.describe(rule, puzzle, rules, wording.style());
            let difficulty = findings
                .difficulty()
                .filter(|_| rule == Rule::Label && violation.in_book.is_none());
            let level = difficulty.and_then(|own| level_of(own, rules, wording.voice.language));
            ShownViolation::new(violation, level, wording.voice)
        };
        let holds = |&symmetry: &Symmetry| symmetry != Symmetry::None && symmetry.holds(grid);
        Self {
            verdict: Verdict::of(findings.is_valid()),
            valid: findings.is_valid(),
            clues: grid.clue_count(),
            symmetries: Symmetry::VARIANTS.iter().copied().filter(holds).collect(),
            violations: findings.broken().map(shown).collect(),
            accepted: findings.accepted().map(shown).collect(),
        }
    }
}
