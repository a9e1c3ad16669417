//! The largest picture and the thickest book.

/// The longest side of a picture.
pub const MAX_PIXELS: u32 = 4096;
/// The most pages that a binding holds.
pub const MAX_PAGES: usize = 828;
/// The most puzzles that any book holds: six to each page.
pub const MAX_PUZZLES: usize = 6 * MAX_PAGES;
