//! A SAT solver, for grids on which backtracking takes exponential time. Clause learning keeps it
//! from meeting the same contradiction again and again.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Solutions;
use super::plain::HouseTable;
use crate::budget::{Budget, Timeout};
use crate::grid::{Grid, bits};

/// The longest list of literals whose pairs are each forbidden by a clause.
const MAX_PAIRWISE: usize = 12;

struct StopWhenSpent<'a>(&'a Budget);

impl Callbacks for StopWhenSpent<'_> {
    fn stop(&self) -> bool {
        self.0.spend(8).is_err()
    }
}

/// [`solve`] for a variant that has no relations.
pub(super) fn solve_variant(
    grid: &Grid,
    limit: u64,
    budget: &Budget,
) -> Result<Solutions, Timeout> {
    let geometry = grid.geometry();
    let table = HouseTable::new(geometry);
    let Some(mut candidates) = table.candidates(grid) else { return Ok(Solutions::none()) };
    candidates.iter_mut().zip(geometry.domains()).for_each(|(digits, domain)| *digits &= domain);
    let peers_of = |a: usize| geometry.peers_of(a).filter(move |&b| a < b).map(move |b| [a, b]);
    let pairs = (0..candidates.len()).flat_map(peers_of).filter(|&pair| !table.share_house(pair));
    Ok(solve(&table, &candidates, &Vec::from_iter(pairs), limit, budget)?.under_variant_of(grid))
}

/// Counts solutions up to `limit` by forbidding each one found, so `limit` should be small. The
/// cells of each of `pairs` must differ too.
pub(super) fn solve(
    table: &HouseTable,
    candidates: &[u32],
    pairs: &[[usize; 2]],
    limit: u64,
    budget: &Budget,
) -> Result<Solutions, Timeout> {
    let mut solver = Solver::new(SolverOpts::default(), StopWhenSpent(budget));
    // For each cell, a literal for each candidate, beside the candidate's bit.
    let literals: Vec<Vec<(u32, Lit)>> = candidates
        .iter()
        .map(|&digits| {
            bits(digits).map(|bit| (1 << bit, Lit::new(solver.new_var_default(), true))).collect()
        })
        .collect();

    for cell in &literals {
        exactly_one(&mut solver, cell.iter().map(|&(_, literal)| literal).collect(), budget)?;
    }
    for house in &table.houses {
        for digit in (0..table.shape.side()).map(|bit| 1 << bit) {
            let places = house.iter().flat_map(|&cell| &literals[cell]).filter(|l| l.0 == digit);
            exactly_one(&mut solver, places.map(|&(_, literal)| literal).collect(), budget)?;
        }
    }
    for &[a, b] in pairs {
        for &(digit, first) in &literals[a] {
            if let Some(&(_, second)) = literals[b].iter().find(|l| l.0 == digit) {
                add_pair(&mut solver, &mut Vec::new(), [!first, !second]);
            }
        }
        budget.spend(1)?;
    }

    let mut found = Solutions::none();
    while found.exhaustive {
        match solver.solve_limited(&[]) {
            outcome if outcome == lbool::FALSE => break,
            outcome if outcome == lbool::UNDEF => return Err(Timeout),
            _ => {}
        }
        let chosen = literals.iter().flatten().filter(|l| solver.value_lit(l.1) == lbool::TRUE);
        let (digits, mut another): (Vec<u32>, Vec<Lit>) =
            chosen.map(|&(digit, literal)| (digit, !literal)).unzip();
        if let Some(slot) = found.next_slot(limit) {
            *slot = Some(table.grid(&digits));
        }
        solver.add_clause_reuse(&mut another);
    }
    Ok(found)
}

fn exactly_one(
    solver: &mut impl SolverInterface,
    mut literals: Vec<Lit>,
    budget: &Budget,
) -> Result<(), Timeout> {
    at_most_one(solver, &literals);
    let steps = 1 + literals.len() as u32;
    solver.add_clause_reuse(&mut literals);
    budget.spend(steps)
}

/// Forbids each pair of a short list. A long one gets the product encoding: its literals are laid
/// out in a table, of which at most one row and one column may be chosen. For an empty 25x25 grid
/// that takes a quarter of the clauses.
fn at_most_one(solver: &mut impl SolverInterface, literals: &[Lit]) {
    let mut clause = Vec::with_capacity(2);
    if literals.len() <= MAX_PAIRWISE {
        for (i, &a) in literals.iter().enumerate() {
            for &b in &literals[..i] {
                add_pair(solver, &mut clause, [!a, !b]);
            }
        }
        return;
    }
    let width = literals.len().isqrt();
    let [rows, columns] = [literals.len().div_ceil(width), width].map(|count| {
        (0..count).map(|_| Lit::new(solver.new_var_default(), true)).collect::<Vec<_>>()
    });
    for (i, &literal) in literals.iter().enumerate() {
        add_pair(solver, &mut clause, [!literal, rows[i / width]]);
        add_pair(solver, &mut clause, [!literal, columns[i % width]]);
    }
    at_most_one(solver, &rows);
    at_most_one(solver, &columns);
}

fn add_pair(solver: &mut impl SolverInterface, scratch: &mut Vec<Lit>, pair: [Lit; 2]) {
    scratch.clear();
    scratch.extend(pair);
    solver.add_clause_reuse(scratch);
}
