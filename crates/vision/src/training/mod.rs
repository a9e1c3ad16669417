//! Draws and degrades the pictures on which the network is trained and measured.
//!
//! Every label is generated: it is what was drawn. The same seed gives the same pictures.

mod camera;
mod dice;
mod fonts;
mod lesson;
mod samples;
mod sheet;
mod trial;
mod trims;

pub use samples::write_samples;
pub use trial::{Tally, trial};
