//! The clue counts and ratings that the rules allow, and the refusal if there are none.

use std::ops::RangeInclusive;

use givens_core::grid::{Shape, Symmetry};
use givens_core::message::Message;

use super::messages::OrderFault;
use crate::check::Rules;
use crate::logic::{Grade, Rating, highest_rating, is_reached};

/// Why no puzzle can meet a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(#[doc(hidden)] pub Message);

/// Returns a [`Refusal`] with the message that follows, if the condition holds.
macro_rules! refuse_if {
    ($condition:expr, $message:expr $(,)?) => {
        if $condition {
            return Err($crate::compose::Refusal($message.into()));
        }
    };
}
pub(super) use refuse_if;

/// No puzzle of this shape with fewer clues has exactly one solution.
pub(super) fn fewest_clues(shape: Shape) -> usize {
    match (shape.side(), shape.boxes()) {
        (4, Some(_)) => 4,
        (6, Some(_)) => 8,
        (9, Some(_)) => 17,
        // Two digits that are both missing could swap places.
        (side, _) => usize::from(side) - 1,
    }
}

/// The clue counts that the rules allow, from the first that the symmetry can make to the last.
/// With `unique`, those too low for one solution are left out.
pub(super) fn clue_counts(
    rules: &Rules,
    shape: Shape,
    unique: bool,
) -> Result<RangeInclusive<usize>, Refusal> {
    let (low, high) = rules.clue_range(shape).into_inner();
    let (side, area) = (shape.side(), shape.area());
    // The rules count for each grid of an overlap. All its clues can be no more than so many.
    let high = high * shape.grids().count();
    let fewest = if unique { fewest_clues(shape) } else { 0 };
    refuse_if!(low > area, OrderFault::MoreCluesThanCells { low, side, area });
    refuse_if!(low > high, OrderFault::NoClueCount { low, high });
    refuse_if!(high < fewest, OrderFault::TooFewClues { high, side, fewest });
    let (low, symmetry) = (low.max(fewest), rules.required_symmetry());
    let possible = symmetric_counts(symmetry, shape);
    let mut counts = (low..=high.min(area)).filter(|&count| possible[count]);
    let Some(first) = counts.next() else {
        refuse_if!(low == high, OrderFault::OddCount { symmetry, count: low });
        return Err(Refusal(OrderFault::OddCounts { symmetry, low, high }.into()));
    };
    Ok(first..=counts.next_back().unwrap_or(first))
}

/// For each number of cells, whether whole orbits add up to it.
fn symmetric_counts(symmetry: Symmetry, shape: Shape) -> Vec<bool> {
    let mut possible = vec![false; shape.area() + 1];
    possible[0] = true;
    for orbit in symmetry.orbits(shape) {
        for count in (orbit.len()..possible.len()).rev() {
            possible[count] |= possible[count - orbit.len()];
        }
    }
    possible
}

/// The lowest rating that the rules allow, and the highest if there is one. The ratings that no
/// `classic` puzzle of a shape has are refused.
pub(super) fn ratings(
    rules: &Rules,
    classic: Option<Shape>,
) -> Result<(Rating, Option<Rating>), Refusal> {
    let by_grade = rules.grade.unwrap_or(Grade::Easy).lowest();
    let floor = rules.min_rating.map_or(by_grade, |rating| rating.max(by_grade));
    let ceiling = rules.max_rating.into_iter().chain(rules.grade.and_then(Grade::highest)).min();
    if let Some(ceiling) = ceiling {
        refuse_if!(floor > ceiling, OrderFault::NoRating { floor, ceiling });
    }
    let Some(shape) = classic else { return Ok((floor, ceiling)) };
    let (side, top) = (shape.side(), highest_rating(shape));
    refuse_if!(floor > top, OrderFault::AboveScale { side, top, floor });
    // A full grid takes no step, and is rated 0.
    if let Some(ceiling) = ceiling.filter(|_| floor.tenths() > 0) {
        refuse_if!(!is_reached(floor, ceiling), OrderFault::NoStep { floor, ceiling });
    }
    Ok((floor, ceiling))
}
