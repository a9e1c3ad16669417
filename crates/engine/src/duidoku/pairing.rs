//! Winning by copying the opponent.
//!
//! Take a symmetry of the grid that is its own inverse, and a way of swapping digits in pairs. If
//! together they send each legal move to another that does not conflict with it, the position is
//! *paired*: whatever is played, its partner is a legal reply and leaves the position paired, so
//! the side to move loses. The pairs of digits are read off the position, not fixed in advance.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::{Cell, Shape, Symmetry, bits};

use super::position::{Places, Position};
use crate::logic::Candidate;
use crate::sort::sort_by_rank;

/// These keep houses whole whatever the form of the boxes.
pub(super) const SYMMETRIES: [Symmetry; 3] =
    [Symmetry::Rotate180, Symmetry::MirrorHorizontal, Symmetry::MirrorVertical];

/// Whether the side to move loses to a copying opponent.
pub(super) fn is_paired(position: &Position) -> bool {
    SYMMETRIES.into_iter().any(|symmetry| is_paired_by(position, symmetry))
}

/// A move that leaves the position paired, and so wins. The textbook's move is preferred.
pub(super) fn reply(position: &Position, budget: &Budget) -> Result<Option<Candidate>, Timeout> {
    let shape = position.shape();
    for symmetry in SYMMETRIES {
        budget.spend(shape.area() as u32 / 16)?;
        let mut replies = Vec::new();
        for cell in shape.cells() {
            // A move uses up its cell, so it must leave nothing to play in the opposite one.
            let opposite = opposite(shape, symmetry, cell);
            if opposite == cell || position.moves_in(opposite).nth(1).is_none() {
                replies.extend(position.moves_in(cell));
            }
        }
        sort_by_rank(&mut replies, |&reply| usize::from(!is_textbook(position, reply)));
        for reply in replies {
            budget.spend(u32::from(shape.side()) / 8 + 1)?;
            if is_paired_by(&position.after(reply), symmetry) {
                return Ok(Some(reply));
            }
        }
    }
    Ok(None)
}

/// On an even side, the digit that stands opposite. On an odd one, its complement to `side + 1`,
/// and in the centre the digit that is its own complement.
fn is_textbook(position: &Position, Candidate { cell, digit }: Candidate) -> bool {
    let shape = position.shape();
    let opposite = opposite(shape, Symmetry::Rotate180, cell);
    let copied = if opposite == cell { digit } else { position.grid.get(opposite) };
    digit == if shape.side().is_multiple_of(2) { copied } else { shape.side() + 1 - copied }
}

fn is_paired_by(position: &Position, symmetry: Symmetry) -> bool {
    let shape = position.shape();
    let digits_with =
        |places: &Places| position.places.iter().filter(|&other| other == places).count();
    position.places.iter().all(|places| {
        let image = image(shape, symmetry, places);
        let alike = digits_with(places);
        // Digits with the same places can stand in for each other. If these are their own image,
        // they pair off among themselves, and an odd one out must be its own partner.
        let has_own_partner = image == *places && alike % 2 == 1;
        let is_clear = |cell| {
            let opposite = opposite(shape, symmetry, cell);
            opposite != cell && !(has_own_partner && shape.are_peers(cell, opposite))
        };
        alike == digits_with(&image) && cells(places).all(is_clear)
    })
}

fn opposite(shape: Shape, symmetry: Symmetry, cell: Cell) -> Cell {
    symmetry.images(shape, cell).next().unwrap_or(cell)
}

fn cells(places: &Places) -> impl Iterator<Item = Cell> {
    (0..)
        .zip(places)
        .flat_map(|(row, &columns)| bits(columns).map(move |column| Cell::new(row, column)))
}

fn image(shape: Shape, symmetry: Symmetry, places: &Places) -> Places {
    let mut image = Places::default();
    for cell in cells(places).map(|cell| opposite(shape, symmetry, cell)) {
        image[usize::from(cell.row)] |= 1 << cell.column;
    }
    image
}
