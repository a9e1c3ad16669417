//! The marks of a variant as they are drawn. What they mean is for the words round the grid to say.

use serde::{Deserialize, Serialize};

use crate::grid::Cell;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PrintedMark {
    Cage {
        cells: Vec<Cell>,
        sum: Option<u16>,
    },
    /// From its bulb to one of its tips.
    Thermo {
        cells: Vec<Cell>,
    },
    /// The `bulb` cells of its circle or its pill, and then its shaft.
    Arrow {
        cells: Vec<Cell>,
        bulb: u8,
    },
    /// A line with a circle at each end.
    Between {
        cells: Vec<Cell>,
    },
    /// A loop ends with its first cell. Lines that look alike have the same `look`.
    Line {
        cells: Vec<Cell>,
        style: LineStyle,
        look: u8,
    },
    /// A grey circle or square behind the digit.
    Disc {
        cell: Cell,
    },
    Square {
        cell: Cell,
    },
    /// All the darker cells of a grid that has two shades.
    Shaded {
        cells: Vec<Cell>,
    },
    /// Small capitals in the lower left corner.
    Capitals {
        cell: Cell,
        text: String,
    },
    /// Small symbols in the middle.
    SmallDigits {
        cell: Cell,
        text: String,
    },
    /// A circle with symbols, on the top left corner of `cell`.
    Quadruple {
        cell: Cell,
        text: String,
    },
    Edge {
        cells: [Cell; 2],
        sign: Sign,
    },
    /// A number outside the grid, next to the `first` cell. It leads so many rows down and columns
    /// to the right: straight across the grid, or the way of its arrow.
    Outside {
        first: Cell,
        step: [i8; 2],
        number: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineStyle {
    Plain,
    Broad,
    Dotted,
}

/// What stands on the edge between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    WhiteDot,
    BlackDot,
    X,
    V,
    /// It points to the second cell.
    Greater,
}
