//! Every way to bring a full grid into the form that its disguises share.

use fearless_simd::Level;
use givens_core::budget::{Budget, Timeout};
use givens_core::grid::Grid;

use super::canonical::each_transform;
use super::disguise::least_reading;
use super::fingerprint::Fingerprint;

/// Gives `visit` each order in which the cells of `solution` read as its form, once relabelled,
/// and then gives that form. Above 9x9 the orders are the turns and mirrors.
pub(super) fn align(
    solution: &Grid,
    budget: &Budget,
    mut visit: impl FnMut(&[u16]),
) -> Result<Fingerprint, Timeout> {
    if let Some(digits) = solution.as_classic()
        && let Some(form) = each_transform(Level::new(), digits, budget, &mut |cells| visit(cells))?
    {
        return Ok(Fingerprint::of_canonical(&form));
    }
    let (shape, digits) = (solution.shape(), solution.digits());
    if shape.is_overlap() {
        // No classic has its solution, and `variant_form` finds its own disguises.
        visit(&Vec::from_iter(0..digits.len() as u16));
        return Ok(Fingerprint::pack(shape, digits));
    }
    budget.spend(shape.area() as u32 / 16)?;
    Ok(Fingerprint::pack(shape, &least_reading(solution, &mut visit)))
}
