//! The rules of a variant, drawn in black and grey as publishers print them.
//!
//! [`notation`] decides how each constraint is shown. [`areas`], [`lines`] and [`marks`] draw it,
//! and [`legend`] says what it means. One that has no usual drawing, such as a dot between cells
//! that do not touch, or no [`room`] beside the others, is spelled out in the legend, so that no rule
//! is lost.

mod areas;
mod legend;
mod lines;
mod marks;
mod notation;
mod pen;
mod room;
mod wording;

pub use legend::Legend;
pub(super) use notation::Notation;
pub(super) use pen::{LARGEST_SMALL_TYPE, Pen};

impl Notation<'_> {
    /// Draws what an answer shows too: the walls of a jigsaw, and further houses.
    pub(super) fn draw_houses(&self, pen: &mut Pen) {
        areas::walls(self, pen);
        areas::houses(self, pen);
    }

    /// Draws the cages, lines and marks.
    pub(super) fn draw_clues(&self, pen: &mut Pen) {
        for constraint in &self.drawn {
            lines::draw(constraint, self, pen);
        }
        areas::cages(self, pen);
        marks::draw(self, pen);
    }
}
