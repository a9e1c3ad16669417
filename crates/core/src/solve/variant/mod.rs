//! The engine for variants.
//!
//! A puzzle's geometry becomes a [`network`] of rules. Each rule narrows the [`marks`] of its cells,
//! and [`propagate`] runs it again whenever one of them changes. Where no rule can narrow any
//! further, the [`search`] makes a [`guess`]. If the puzzle proves hard, the sums that it only
//! implies are added ([`implied`]).
//!
//! | Rule | Takes |
//! |---|---|
//! | [`distinct`] | Houses, and cells that differ and hold one of a few [`combinations`]: cages, renbans |
//! | [`sum`] | Sums in which digits may repeat or be subtracted: arrows, little killers, innies and outies |
//! | [`pairs`] | Dots, thermometers, whispers and whatever else joins two cells |
//! | [`lines`] | Sandwiches, between lines and quadruples |

mod combinations;
mod distinct;
mod guess;
mod implied;
mod lines;
mod marks;
mod network;
mod pairs;
mod propagate;
#[cfg(test)]
mod reference;
mod search;
mod sum;
#[cfg(test)]
mod tests;

pub(super) use search::solve;
