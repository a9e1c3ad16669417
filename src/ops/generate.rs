//! `generate`: puzzles to order.

use std::hash::{BuildHasher, RandomState};

use givens_core::budget::Budget;
use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::{Constraint, Grid, Shape, Subject, VariantKind, not_covered};
use givens_core::language::Language;
use givens_core::message::{Voice, in_words};
use givens_engine::check::{Part, Profile, Rules};
use givens_engine::compose::{Generated, Order, Refusal, Shortfall, generate_with_progress};
use givens_engine::logic::{Grade, Rating, Technique};
use givens_read::{Boxes, FileNames, ReadOptions};
use serde::Serialize;

use super::messages::OperationFault;
use super::operation::{About, Operation, Takes, parse};
use super::rules::RuleOptions;
use crate::compare::Catalogues;
use crate::options::{Number, Options, options};
use crate::pipeline::{
    CaseTimeOptions, InputOptions, PreparedOperation, Rejection, ReplyOptions, ReplyStyle,
    ReplyWriter, RequestFault, ResultBuffer, RunContext, TimeOptions,
};
use crate::reply::{GridStyle, Shown, Tally};
use crate::workers::Workers;

pub(super) const OPERATION: Operation = Operation {
    about: About {
        name: "generate",
        summary: "Make puzzles to order",
        description: "Makes inequivalent puzzles that pass the rules, by default those of `publish`. \
                      A grid as input is a pattern: the puzzles have clues exactly in its filled cells. \
                      `variant` makes X, jigsaw, windoku, killer and odd-even puzzles. \
                      The seed is reported, and gives the same puzzles again.",
        example: &[("count", "2"), ("grade", "medium"), ("seed", "7")],
        takes: Takes::Pattern,
        is_quick: false,
    },
    options: AllOptions::specs,
    prepare: |pairs, voice| Ok(Box::new(Generate::new(parse(pairs)?, voice)?)),
    parts: &[Part::Catalogue],
    answers_cases: false,
    #[cfg(feature = "openapi")]
    returns: super::returns::Returns::Results(super::returns::schema::<Made>),
};

/// The largest whole number that every JSON reader holds exactly.
const MAX_SEED: u64 = (1 << 53) - 1;
const COLUMNS: &[&str] = &["solution", "clues", "rating", "at_least", "grade"];

options! {
    struct GenerateOptions {
        /// How many puzzles to make. The default is 1.
        count: Number<1, 10_000>,
        /// The same seed and options give the same puzzles. By default one is drawn.
        seed: Number<0, MAX_SEED>,
        /// A technique that solving the puzzle must need.
        technique: Technique,
        /// The level that the puzzles are to be printed with: one of `levels`, or else a usual word
        /// such as `Tough`. It sets the difficulty.
        level: String,
        /// The language of the messages. The default is `en`.
        lang: Language,
    }
}

type AllOptions = (GenerateOptions, (RuleOptions, (InputOptions, (ReplyOptions, TimeOptions))));

struct Generate {
    voice: Voice,
    own: GenerateOptions,
    variants: Vec<VariantKind>,
    /// What every result says, if `variant=` names a rule that puzzles cannot be made for.
    unsupported: Option<CaseError>,
    rules: Rules,
    input: ReadOptions,
    reply: ReplyOptions,
    time: TimeOptions,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Made<'a> {
    solution: Shown<'a>,
    /// The number of filled cells.
    clues: usize,
    /// The rating, if a difficulty was asked for and the scale reaches it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    rating: Option<Rating>,
    /// What the rating is known to reach, if the puzzle is beyond the scale.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    at_least: Option<Rating>,
    /// The grade, if a difficulty was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    grade: Option<Grade>,
}

impl Generate {
    fn new(
        (own, (rules, (mut input, (reply, time)))): AllOptions,
        voice: Voice,
    ) -> Result<Self, Rejection> {
        let names = input.variant.take().unwrap_or_default();
        let mut variants = names.with_cells;
        let mut uncovered = Vec::new();
        for constraint in names.constraints {
            match constraint {
                Constraint::X => variants.push(VariantKind::X),
                Constraint::Windoku => variants.push(VariantKind::Windoku),
                _ => uncovered.push(constraint.kind().to_string()),
            }
        }
        // A jigsaw needs no boxes, so its side may be one that has none.
        let lacks_boxes = input.size.is_some_and(|size| Shape::with_side(size.0 as u8).is_none());
        if lacks_boxes && variants.contains(&VariantKind::Jigsaw) {
            input.r#box.get_or_insert(Boxes::None);
        }
        let mut rules = rules.resolve(Profile::Publish)?.rules;
        if let Some(level) = own.level.clone() {
            let unknown =
                || Rejection::malformed(RequestFault::UnknownLevel { level: level.clone() });
            rules = rules.at_level(&level).ok_or_else(unknown)?;
        }
        Ok(Self {
            own,
            voice,
            variants,
            unsupported: (!uncovered.is_empty())
                .then(|| not_covered(Subject::Generating, &uncovered.join(", "))),
            rules,
            input: input.resolve::<AllOptions>()?,
            reply,
            time,
        })
    }

    /// The grid of the input, if there is any input, and whether it came as JSON.
    fn pattern(&self, context: &RunContext) -> Result<(Option<Grid>, bool), Rejection> {
        match &context.files.manuscript[..] {
            [input] if input.bytes.trim_ascii() == b"{}" => return Ok((None, true)),
            inputs if inputs.iter().all(|input| input.bytes.trim_ascii().is_empty()) => {
                return Ok((None, false));
            }
            _ => {}
        }
        let manuscript = context.open_manuscript(&self.input, &context.quota(&self.time))?;
        if manuscript.len() > 1 {
            return Err(Rejection::unusable(OperationFault::SeveralPatterns {
                count: manuscript.len(),
            }));
        }
        let mut pattern = None;
        manuscript.try_for_each(|number, case| {
            let name = manuscript.file_names().of_case(number);
            let grid = case.grid.clone();
            pattern = Some(grid.map_err(|error| Rejection::of_case(number, &case, name, error))?);
            Ok::<_, Rejection>(())
        })?;
        Ok((pattern, manuscript.is_json()))
    }

    fn order(&self, pattern: Option<Grid>) -> Result<Order, Rejection> {
        let asked = self.input.shape().map_err(Rejection::malformed)?;
        let latin = Shape::latin(9).filter(|_| self.input.boxes == Some(Boxes::None));
        let shape = pattern.as_ref().map(Grid::shape).or(asked).or(latin).unwrap_or(Shape::CLASSIC);
        let seed =
            self.own.seed.map_or_else(|| RandomState::new().hash_one(()) & MAX_SEED, |seed| seed.0);
        let (rules, variants) = (self.rules.clone(), self.variants.clone());
        Ok(Order { shape, rules, technique: self.own.technique, pattern, seed, variants })
    }
}

impl PreparedOperation for Generate {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        let budget = context.timed_budget(&self.time, &CaseTimeOptions::default());
        let (pattern, is_json) = self.pattern(context)?;
        let order = self.order(pattern)?;
        let refuse = |refusal: Refusal| match order.pattern {
            Some(_) => Rejection::unusable(refusal.0),
            None => Rejection::malformed(refusal.0),
        };
        let count = self.own.count.map_or(1, |count| count.0 as usize);
        let quota = context.quota(&self.time);
        let reader = context.part_reader(&self.input, &quota);
        let catalogues =
            Catalogues::new(context.loaded_catalogue, &context.files.catalogue, &reader)?;
        let near = self.rules.is_for_book();
        let is_taken = &|puzzle: &Generated, budget: &Budget| {
            catalogues.hold(&puzzle.grid, &puzzle.solution, near, budget).unwrap_or(true)
        };
        let (order, progress) = (&order, context.progress);
        let wanted = if self.unsupported.is_some() { 0 } else { count };
        let work = move || {
            generate_with_progress(order, wanted, &budget, is_taken, &|done| progress(done, count))
        };
        let made = Workers::install(context.limits.threads, work).map_err(refuse)?;
        let shortfall = self
            .unsupported
            .clone()
            .unwrap_or_else(|| made.shortfall.unwrap_or(Shortfall::Timeout).into());

        let style = ReplyStyle::new(context, &self.reply, &self.input, is_json)
            .with_fields(COLUMNS, false)
            .under_profile(Some(self.rules.profile))
            .in_voice(self.voice);
        let (files, case) = (FileNames::default(), Case::failed(shortfall.clone(), None));
        let mut results = ResultBuffer::new(&style, &files);
        let mut notes = catalogues.notes();
        if !context.files.original.is_empty() {
            notes.push(RequestFault::UnusedPart { part: Part::Original }.into());
        }
        let notes = in_words(&notes, self.voice);
        results.bytes = style.begin(Some(order.seed), &notes, writer);
        for number in 1..=count as u32 {
            results.tally.cases += 1;
            match made.puzzles.get(number as usize - 1) {
                Some(puzzle) if style.is_text() => {
                    _ = results.text().puzzle(&puzzle.grid).say("\n")
                }
                Some(puzzle) => {
                    results.record(number, &case, Some(&puzzle.grid), fields(puzzle, &style.grids))
                }
                None => results.error(number, &case, &shortfall),
            }
            if writer.write_if_full(&mut results.bytes).is_break() {
                let errors = (count - made.puzzles.len()) as u32;
                return Ok(Tally { cases: count as u32, errors, ..results.tally });
            }
        }
        style.encoder.end(results.tally, &notes, &[], &mut results.bytes);
        _ = writer.write(results.bytes);
        Ok(results.tally)
    }
}

fn fields<'a>(
    Generated { grid, solution, difficulty, .. }: &'a Generated,
    style: &'a GridStyle,
) -> Made<'a> {
    let difficulty = difficulty.as_ref();
    Made {
        solution: style.show(solution),
        clues: grid.clue_count(),
        rating: difficulty.and_then(|difficulty| difficulty.rating),
        at_least: difficulty.and_then(|difficulty| difficulty.at_least),
        grade: difficulty.and_then(|difficulty| difficulty.grade),
    }
}
