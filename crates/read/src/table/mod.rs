//! Tables with a header and one puzzle a row. Without a header, such rows are read as lines.

mod columns;
pub(super) mod delimited;
pub(super) mod paged;
mod row;
