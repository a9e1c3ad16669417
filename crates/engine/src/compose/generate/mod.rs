//! Making puzzles to order.
//!
//! The work is split into numbered units, each with its own stream of random numbers. Any thread
//! may run any unit, but the puzzles are collected in the order of the numbers. So the result
//! depends on neither the number of threads nor the count.

mod collector;
mod delivery;
mod order;
mod pattern;
mod stripping;
mod swaps;
#[cfg(test)]
mod tests;
mod variants;
mod walk;
mod work_unit;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub use delivery::{Delivery, Generated, Shortfall};
pub use order::Order;
use rayon::prelude::*;

use self::collector::Collector;
use self::work_unit::WorkUnit;
use super::Refusal;
use givens_core::budget::Budget;
use givens_core::grid::VariantKind;

/// Makes `count` puzzles, or as many as the budget and the order allow.
///
/// It works on rayon's current pool, except that one puzzle asked for outside any pool is made on
/// the calling thread. Unless the budget runs out, an order gives the same puzzles on any machine
/// and any number of threads, and a larger count only adds to them.
///
/// ```
/// # mod givens { pub use givens_core::{budget::*, error::*, grid::*}; pub use givens_engine::compose::*; }
/// use givens::{Budget, Order, Shape, generate};
///
/// let mut order = Order::new(Shape::CLASSIC, 7);
/// order.rules.max_clues = Some(24);
/// let batch = generate(&order, 3, &Budget::unlimited())?;
/// assert_eq!(batch.puzzles.len(), 3);
/// assert!(batch.puzzles.iter().all(|puzzle| puzzle.grid.clue_count() <= 24));
/// # Ok::<(), givens::Refusal>(())
/// ```
///
/// # Errors
/// At once, if no puzzle can meet the order.
pub fn generate(order: &Order, count: usize, budget: &Budget) -> Result<Delivery, Refusal> {
    generate_with_progress(order, count, budget, &|_, _| false, &|_| {})
}

/// [`generate`], which leaves out each puzzle that `is_taken`, and tells `progress` how many are
/// ready whenever that number rises.
pub fn generate_with_progress(
    order: &Order,
    count: usize,
    budget: &Budget,
    is_taken: &(dyn Fn(&Generated, &Budget) -> bool + Sync),
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Delivery, Refusal> {
    let order = &order.shaped()?;
    let plan = order.plan()?;
    let collector = Mutex::new(Collector::new(order.shape, count));
    let lock = || collector.lock().unwrap_or_else(PoisonError::into_inner);
    let finished = AtomicBool::new(false);
    let work = |budget: Budget| {
        while let Some(number) = { lock().next_unit() } {
            let mut unit = WorkUnit::new(&plan, number, &budget, &finished);
            let outcome = match &order.pattern {
                Some(pattern) => pattern::fill(&mut unit, pattern),
                None if order.has(VariantKind::Killer) => variants::make_killer(&mut unit),
                None => stripping::strip_grids(&mut unit, number),
            };
            unit.output.puzzles.retain(|(_, puzzle)| !is_taken(puzzle, &budget));
            let mut collector = lock();
            let before = collector.puzzles.len();
            collector.receive(number, unit.output);
            if collector.puzzles.len() > before {
                progress(collector.puzzles.len());
            }
            if outcome.is_err() || collector.is_finished() {
                collector.is_closed = true;
                finished.store(true, Relaxed);
            }
        }
    };
    // The limit for one case does not apply.
    let budget = budget.within(None, None);
    if count == 1 && rayon::current_thread_index().is_none() {
        work(budget);
    } else {
        vec![budget; rayon::current_num_threads()].into_par_iter().with_max_len(1).for_each(work);
    }
    Ok(collector.into_inner().unwrap_or_else(PoisonError::into_inner).into_delivery())
}
