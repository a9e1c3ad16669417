//! The techniques that look for a fixed pattern, one family a file.

pub(super) mod bug;
pub(super) mod exclusion;
pub(super) mod fish;
pub(super) mod intersections;
pub(super) mod lock;
pub(super) mod set_wings;
pub(super) mod singles;
pub(super) mod strong_links;
pub(super) mod subsets;
pub(super) mod unique_loops;
pub(super) mod wings;
