//! `canonicalize`: the form that all disguises of a grid share.

use givens_core::budget::Budget;
use givens_core::error::CaseError;
use givens_core::message::Voice;
use givens_engine::check::Puzzle;
use givens_engine::structure::Transform;
use givens_read::ReadOptions;
use serde::Serialize;

use super::operation::{About, Operation, PUZZLE, Takes};
use super::rules::LanguageOptions;
use crate::pipeline::{CaseOperation, Rejection};
use crate::reply::{GridStyle, Shown, Text};

pub(super) const OPERATION: Operation = Operation::per_case::<Canonicalize>(About {
    name: "canonicalize",
    summary: "Give each grid's canonical form, and find repeats",
    description: "Two grids have the same row-minlex form just if one is the other relabelled, turned \
                  or shuffled. The form never changes, so it can be stored.",
    example: &[],
    takes: Takes::Puzzles(PUZZLE),
    is_quick: true,
});

struct Canonicalize;

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Canonicalized<'a> {
    /// The row-minlex form.
    canonical: Shown<'a>,
    /// The first earlier case with the same form, or null.
    #[cfg_attr(feature = "openapi", schema(required))]
    same_as: Option<u32>,
    /// The number of moves of cells that some relabelling turns back into the same grid.
    automorphisms: u64,
    transform: &'a Transform,
}

impl CaseOperation for Canonicalize {
    type Options = LanguageOptions;
    type Output = ();
    type Fields<'a> = Canonicalized<'a>;

    const COLUMNS: &[&str] = &["canonical", "same_as", "automorphisms", "transform"];
    const CHUNK: usize = 256;
    const NEEDS_CANONICAL_FORM: bool = true;

    fn new(_: LanguageOptions, _: &mut ReadOptions, _: Voice) -> Result<Self, Rejection> {
        Ok(Self)
    }

    fn apply(&self, _: &Puzzle, _: &Budget) -> Result<(), CaseError> {
        Ok(())
    }

    fn fields<'a>(
        &self,
        puzzle: &Puzzle<'a>,
        (): &'a (),
        style: &'a GridStyle,
    ) -> Canonicalized<'a> {
        let canonical = puzzle.canonical();
        Canonicalized {
            canonical: style.show(&canonical.grid),
            same_as: puzzle.copy_of().map(|copy| copy.earlier.number),
            automorphisms: canonical.automorphisms,
            transform: &canonical.transform,
        }
    }

    fn text(&self, puzzle: &Puzzle, (): &(), text: &mut Text) {
        text.grid(&puzzle.canonical().grid);
    }
}
