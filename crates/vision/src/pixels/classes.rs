//! What the network tells of a cell, in the order of its outputs.

pub(crate) const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// What a cell holds, if that is none of the [`SYMBOLS`], which come first.
#[derive(Clone, Copy)]
pub(crate) enum Other {
    Blank = SYMBOLS.len() as isize,
    /// Candidates, or the sum of a cage.
    Pencil,
    /// A blot, a scribble, or two symbols on top of each other.
    Unclear,
    /// A digit on its side, on its head or mirrored.
    Turned,
}

/// What is drawn in a cell beside its content.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trim {
    None,
    /// A ring, a disc or a square in its middle.
    Ornament,
    /// A cage, a line, or a sign on its edge.
    Drawing,
    /// The black corner with which `/render` marks a fault.
    Wedge,
}

pub(crate) const CONTENTS: usize = Other::Turned as usize + 1;
/// The first of two digits, and then the class for none.
pub(crate) const TENS: usize = 11;
pub(crate) const TRIMS: [Trim; 4] = [Trim::None, Trim::Ornament, Trim::Drawing, Trim::Wedge];
