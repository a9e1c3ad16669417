//! What every part of Givens stands on. The stable names are those of the crate `givens`.

pub mod as_read;
pub mod aside;
pub mod book;
pub mod budget;
pub mod case;
pub mod error;
pub mod fonts;
pub mod grid;
pub mod language;
pub mod memory;
pub mod message;
pub mod printable;
pub mod printed;
pub mod solve;
pub mod symbols;
pub mod testing;
pub mod title;
pub mod vocabulary;
