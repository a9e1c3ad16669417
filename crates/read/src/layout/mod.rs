//! Finding the grids among the lines of a page.
//!
//! Neighbouring rows make a block ([`gather`]). Each way to lay grids over it is a pure function
//! that gives a reading, with the faults that it had to accept: [`written`], [`frame`], [`lattice`],
//! [`strips`] and [`listed`]. [`decide`] alone chooses among them, and [`account`] says what may be
//! left without a case. [`reader`] walks the page and hands the grids, with the [`looks`] of their
//! cells, to the assembler. An [`overlap`] is looked for first, and digits that none of this has
//! taken end in the [`net`].

mod account;
mod axis;
mod decide;
mod frame;
mod gather;
mod lattice;
mod listed;
mod looks;
mod net;
mod overlap;
mod reader;
mod reading;
mod sheet;
mod stack;
mod strips;
mod titles;
mod written;

pub(super) use reader::{read, read_printed};
