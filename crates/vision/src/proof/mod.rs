//! Showing an editor the faults on the file's own pages.

mod comments;
mod crops;

pub use comments::Comment;
pub(crate) use comments::{Update, add as add_comments};
pub(crate) use crops::take as take_crops;
pub use crops::{Crop, Shot};
