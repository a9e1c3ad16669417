//! What one file may take. Each limit lies well above a real book's needs.

use givens_core::printed::{Damage, Failure};

/// A binding holds 828.
pub(crate) const MAX_PAGES: usize = 5000;
/// A Letter or A4 page at 600 dpi has 35 million.
pub(crate) const MAX_PIXELS: u64 = 40_000_000;
/// The drawing operations of one page, unpacked.
pub(crate) const MAX_PAGE_BYTES: usize = 64 << 20;
/// The paths, glyphs and pictures of one page. Twelve answers take up to 5,000.
pub(crate) const MAX_OPERATIONS: usize = 500_000;
/// The processor time for one page. A debug build decodes pictures some twenty times as slowly.
pub(crate) const PAGE_SECONDS: u64 = if cfg!(debug_assertions) { 30 } else { 5 };
/// The memory of the child process, beside the file.
pub(crate) const CHILD_BYTES: u64 = 384 << 20;
/// The threads that share that memory. Each needs about 20 MiB for a page of 300 dpi.
pub(crate) const MAX_THREADS: usize = 16;

pub(crate) fn check_pixels(width: u32, height: u32) -> Result<(), Damage> {
    if u64::from(width) * u64::from(height) <= MAX_PIXELS {
        return Ok(());
    }
    let limit = MAX_PIXELS / 1_000_000;
    Err(Damage::TooManyPixels { width, height, limit })
}

/// What a page does that is past a limit, such as `draws too much`.
pub(crate) struct PastLimit(pub(crate) Failure);

/// Leaves the parser, whose callbacks cannot return an error, by unwinding without a message.
pub(crate) fn give_up(reason: Failure) -> ! {
    std::panic::resume_unwind(Box::new(PastLimit(reason)))
}
