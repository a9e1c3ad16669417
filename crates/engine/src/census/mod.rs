//! The published counts of Latin squares and sudoku grids, each derived from nothing but the rules.

mod bands;
mod burnside;
mod columns;
mod group;
mod latin;
mod permutation;
#[cfg(test)]
mod tests;

pub use latin::{latin_square, reduce_latin_square};

use burnside::ProgressFn;
use columns::ColumnContents;
use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Grid, House, Shape};
use givens_core::solve::solve;
use permutation::factorial;

/// The highest orders of Latin square that are counted, and that are sorted into classes.
const LAST_COUNTED_ORDER: u8 = 7;
const LAST_CLASSED_ORDER: u8 = 6;

/// A group of numbers that are computed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Count {
    LatinSquares,
    IsotopyClasses,
    #[strum(to_string = "grids_4x4")]
    Grids4x4,
    #[strum(to_string = "grids_6x6")]
    Grids6x6,
    Bands,
    #[strum(to_string = "grids_9x9")]
    Grids9x9,
    InequivalentGrids,
}

/// One number of a [`Count`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Total {
    pub name: String,
    /// Decimal digits, since some exceed what JSON readers hold exactly; or an estimate, as `1.2345e6`.
    pub value: String,
    pub method: &'static str,
}

impl Total {
    fn new(name: impl Into<String>, value: impl ToString, method: &'static str) -> Self {
        Self { name: name.into(), value: value.to_string(), method }
    }
}

impl Count {
    pub fn title(self) -> &'static str {
        match self {
            Self::LatinSquares => "Latin squares of orders 1 to 7",
            Self::IsotopyClasses => "Isotopy classes of orders 1 to 6",
            Self::Grids4x4 => "4x4 grids",
            Self::Grids6x6 => "6x6 grids",
            Self::Bands => "Top bands of a 9x9 grid",
            Self::Grids9x9 => "9x9 grids",
            Self::InequivalentGrids => "Inequivalent grids",
        }
    }

    /// The main method, in a few words. Each [`Total`] names its own.
    pub fn method(self) -> &'static str {
        match self {
            Self::LatinSquares => "solver, by cycle type of the second row",
            Self::IsotopyClasses => "orbits of the reduced squares",
            Self::Grids4x4 | Self::Grids6x6 => "solver, with the first box in order",
            Self::Bands => "enumeration",
            Self::Grids9x9 => "Felgenhauer and Jarvis: completions of each class of band",
            Self::InequivalentGrids => "Burnside's lemma over the conjugacy classes",
        }
    }

    /// Computes the numbers, in part on rayon's current pool. `progress` is called with values that
    /// rise to 1.
    pub fn compute(self, budget: &Budget, progress: ProgressFn) -> Result<Vec<Total>, Timeout> {
        let single = |value: u128| vec![Total::new(self.title(), value, self.method())];
        let totals = match self {
            Self::LatinSquares => latin_squares(budget, progress)?,
            Self::IsotopyClasses => isotopy_classes(budget)?,
            Self::Grids4x4 => single(small_grids(shape(4), budget)?),
            Self::Grids6x6 => single(small_grids(shape(6), budget)?),
            Self::Bands => top_bands(budget)?,
            Self::Grids9x9 => {
                single(ColumnContents::new(&bands::sorted(budget)?, budget)?.grids(budget)?)
            }
            Self::InequivalentGrids => inequivalent_grids(budget, progress)?,
        };
        progress(1.0);
        Ok(totals)
    }
}

fn shape(side: u8) -> Shape {
    Shape::with_side(side).expect("the census counts only sides that have boxes")
}

fn latin_squares(budget: &Budget, progress: ProgressFn) -> Result<Vec<Total>, Timeout> {
    let mut totals = Vec::new();
    for order in 1..=LAST_COUNTED_ORDER {
        let reduced = latin::count_reduced(order, budget)?;
        let all = reduced * factorial(order) * factorial(order - 1);
        totals.extend([
            Total::new(
                format!("Reduced Latin squares of order {order}"),
                reduced,
                Count::LatinSquares.method(),
            ),
            Total::new(format!("Latin squares of order {order}"), all, "reduced × n! × (n − 1)!"),
        ]);
        progress(f64::from(order) / f64::from(LAST_COUNTED_ORDER));
    }
    Ok(totals)
}

fn isotopy_classes(budget: &Budget) -> Result<Vec<Total>, Timeout> {
    let total = |order| {
        let classes = latin::count_isotopy_classes(order, budget)?;
        Ok(Total::new(
            format!("Isotopy classes of order {order}"),
            classes,
            Count::IsotopyClasses.method(),
        ))
    };
    (1..=LAST_CLASSED_ORDER).map(total).collect()
}

/// Every grid is a relabelling of just one whose first box is in order.
fn small_grids(shape: Shape, budget: &Budget) -> Result<u128, Timeout> {
    let mut grid = Grid::empty(shape);
    shape.cells_of(House::Box(0)).zip(1..).for_each(|(cell, digit)| grid.set(cell, digit));
    Ok(u128::from(solve(&grid, u64::MAX, budget)?.count) * factorial(shape.side()))
}

fn top_bands(budget: &Budget) -> Result<Vec<Total>, Timeout> {
    let sorted = bands::sorted(budget)?;
    let all = sorted.len() as u128 * bands::PER_SORTED;
    // Of the 9!^9 ways to fill the boxes, a share of bands^3 / 9!^9 has good rows, and a like share
    // good columns. The estimate takes the two as independent.
    let estimate = (all as f64).powi(6) / (factorial(9) as f64).powi(9);
    Ok(vec![
        Total::new("Top bands", all, "sorted bands × 72 × 9!"),
        Total::new("Sorted bands", sorted.len(), Count::Bands.method()),
        Total::new(
            "Classes of bands",
            bands::count_classes(&sorted, budget)?,
            "orbits of the sorted bands",
        ),
        Total::new(
            "Classes of column contents",
            ColumnContents::new(&sorted, budget)?.class_count(),
            "orbits of the column contents",
        ),
        Total::new("Estimate of 9x9 grids", format!("{estimate:.4e}"), "bands^6 ÷ 9!^9"),
    ])
}

fn inequivalent_grids(budget: &Budget, progress: ProgressFn) -> Result<Vec<Total>, Timeout> {
    let total = |side, progress| {
        let count = burnside::count_inequivalent(shape(side), budget, progress)?;
        Ok(Total::new(
            format!("Inequivalent {side}x{side} grids"),
            count,
            Count::InequivalentGrids.method(),
        ))
    };
    let silent: ProgressFn = &|_| ();
    Ok(vec![total(4, silent)?, total(6, silent)?, total(9, progress)?])
}
