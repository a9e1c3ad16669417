//! Reads the grids that a PDF, an SVG or a picture shows.
//!
//! `input` turns each page into a `scene` of marks. `lattice` finds the cells among them,
//! `cells` reads each as a reader would see it, and `grid` decides what kind of puzzle that is.
//! Both turn to `pixels` for what is a picture or has to be painted, and `marks` reads a variant's.
//! `captions` gives each grid the text beside it. All this runs in a `child` process, since
//! the parsers cannot poll a budget and may overflow their stack. So does the `proof` of what was
//! found: crops of the pages, and comments on a PDF.

mod bitmap;
mod canvas;
mod captions;
mod cells;
mod child;
mod crew;
mod file;
mod geometry;
mod grid;
mod input;
mod lattice;
mod letter_shapes;
mod letters;
mod limits;
mod loose;
mod marks;
mod mask;
mod outline;
mod outlined_words;
mod page;
mod parent;
mod picture;
mod pixels;
mod printing;
mod proof;
mod recorder;
mod scene;
mod survey;
mod text;
#[cfg(feature = "training")]
pub mod training;

pub use child::run_as_child;
pub use parent::{allow_children, annotate, isolate, read, show};
pub use proof::{Comment, Crop, Shot};
