//! What every part of Givens stands on. The stable names are those of the crate `givens`.

pub mod as_read;
pub mod budget;
pub mod caption;
pub mod case;
pub mod error;
pub mod fonts;
pub mod grid;
pub mod heading;
pub mod language;
pub mod memory;
pub mod message;
pub mod printable;
pub mod printed;
pub mod solve;
pub mod symbols;
pub mod testing;
pub mod vocabulary;
