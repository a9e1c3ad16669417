//! How an operation describes itself to the routes, the subcommands and the OpenAPI document.

use givens_core::message::Voice;
use givens_engine::check::Part;

use crate::options::{Options, Pairs, Spec};
use crate::pipeline::{Batch, BatchOptions, CaseOperation, PreparedOperation, Rejection};

/// A symmetric puzzle with one solution, for examples.
pub(super) const PUZZLE: &str =
    "...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...";
/// The same without r7c4.
pub(super) const MISPRINT: &str =
    "...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...";

/// An operation, before it has options.
pub(crate) struct Operation {
    pub(crate) about: About,
    pub(crate) options: fn() -> Vec<Spec>,
    pub(crate) prepare: fn(&Pairs, Voice) -> Prepared,
    /// The parts that it takes beside the book.
    pub(crate) parts: &'static [Part],
    /// Whether it gives a result for each case of its input, so that stopping early leaves some unchecked.
    pub(crate) answers_cases: bool,
    #[cfg(feature = "openapi")]
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes the OpenAPI document"))]
    pub(crate) returns: super::returns::Returns,
}

/// An operation with its options, or the refusal of those.
pub(crate) type Prepared = Result<Box<dyn PreparedOperation>, Rejection>;

/// What an operation says of itself.
pub(crate) struct About {
    /// Its route and its subcommand.
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) description: &'static str,
    /// Options worth showing, for the help and the OpenAPI examples.
    pub(crate) example: &'static [(&'static str, &'static str)],
    pub(crate) takes: Takes,
    /// Whether a small request is usually done within the step budget of a handler.
    pub(crate) is_quick: bool,
}

/// What the body of an operation holds, with a grid for its examples.
#[derive(Clone, Copy)]
pub(crate) enum Takes {
    Puzzles(&'static str),
    /// Puzzles, with what a player has written in them.
    Game(&'static str),
    /// Nothing, or a pattern for the clues.
    Pattern,
    /// One PDF or picture.
    Pages,
}

impl Operation {
    pub(crate) fn has_option(&self, name: &str) -> bool {
        (self.options)().iter().any(|spec| spec.name == name)
    }

    /// An operation that answers each case by itself.
    pub(super) const fn per_case<O: CaseOperation>(about: About) -> Self {
        Self {
            about,
            options: BatchOptions::<O>::specs,
            prepare: |pairs, voice| Ok(Box::new(Batch::<O>::new(parse(pairs)?, voice)?)),
            parts: O::PARTS,
            answers_cases: true,
            #[cfg(feature = "openapi")]
            returns: super::returns::Returns::Results(super::returns::schema::<O::Fields<'static>>),
        }
    }
}

pub(super) fn parse<T: Options>(pairs: &Pairs) -> Result<T, Rejection> {
    T::parse(pairs).map_err(Rejection::malformed)
}
