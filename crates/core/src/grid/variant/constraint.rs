//! One rule of a variant.

use crate::grid::cell::Cell;

/// A rule that a puzzle has beside its rows, columns and boxes.
///
/// In JSON it is an object whose `type` is the name in snake case, beside the fields:
/// `{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}`. *Neighbours* share an edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash, strum::EnumDiscriminants)]
#[strum_discriminants(
    name(ConstraintKind),
    doc = "The `type` of a constraint.",
    vis(pub),
    derive(Hash, PartialOrd, Ord, serde::Serialize),
    derive(strum::Display, strum::EnumString, strum::VariantArray),
    serde(rename_all = "snake_case"),
    strum(serialize_all = "snake_case")
)]
#[cfg_attr(feature = "openapi", strum_discriminants(derive(utoipa::ToSchema)))]
#[non_exhaustive]
pub enum Constraint {
    /// Both diagonals hold each digit once.
    X,
    /// The diagonal from the top left holds each digit once.
    Diagonal,
    /// The diagonal from the top right holds each digit once.
    Antidiagonal,
    /// The windows hold each digit once: box-sized squares, one cell from the edge and each other.
    Windoku,
    /// The cells at the same position in their boxes hold each digit once.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Neighbours without a dot of either colour are not consecutive.
    NonConsecutive,
    /// Of neighbours without a dot of either colour, neither is twice the other.
    AllBlackDots,
    /// Neighbours without an X or a V add up to neither 10 nor 5.
    AllXv,
    /// The cells differ.
    Region {
        /// At most as many as there are digits.
        cells: Vec<Cell>,
    },
    /// The cells hold odd digits.
    Odd {
        /// Any cells.
        cells: Vec<Cell>,
    },
    /// The cells hold even digits.
    Even {
        /// Any cells.
        cells: Vec<Cell>,
    },
    /// Each cell holds one of the digits.
    Candidates {
        /// Any cells.
        cells: Vec<Cell>,
        /// The digits that they may hold.
        digits: Vec<u8>,
    },
    /// A killer's cage: the cells differ, and add up to the sum if there is one.
    Cage {
        /// At most as many as there are digits. They need not touch.
        cells: Vec<Cell>,
        /// Their total.
        sum: Option<u16>,
    },
    /// The cells add up to the sum. Digits may repeat.
    LittleKiller {
        /// Usually a diagonal, from the edge at which the sum is printed.
        cells: Vec<Cell>,
        /// Their total.
        sum: u16,
    },
    /// The digits between the lowest and the highest add up to the sum.
    Sandwich {
        /// A whole row or column, from the edge at which the sum is printed.
        cells: Vec<Cell>,
        /// The total of the filling, which is 0 if there is none.
        sum: u16,
    },
    /// Each of the digits stands in the cells, as often as it is listed.
    Quadruple {
        /// Usually the four round a corner.
        cells: Vec<Cell>,
        /// At most as many as there are cells.
        digits: Vec<u8>,
    },
    /// The two digits differ by a value.
    WhiteDot {
        /// Usually neighbours.
        cells: [Cell; 2],
        /// The difference, by default 1.
        value: Option<u8>,
    },
    /// One of the two digits is a multiple of the other.
    BlackDot {
        /// Usually neighbours.
        cells: [Cell; 2],
        /// The factor, by default 2.
        value: Option<u8>,
    },
    /// The two digits add up to 10.
    SumX {
        /// Usually neighbours.
        cells: [Cell; 2],
    },
    /// The two digits add up to 5.
    SumV {
        /// Usually neighbours.
        cells: [Cell; 2],
    },
    /// The first digit is greater than the second.
    Greater {
        /// Usually neighbours.
        cells: [Cell; 2],
    },
    /// The digits rise along the line.
    Thermo {
        /// The line, from its bulb.
        cells: Vec<Cell>,
    },
    /// The digits on the shaft add up to the number in the bulb.
    Arrow {
        /// The bulb, highest place first, and then the shaft.
        cells: Vec<Cell>,
        /// How many of the cells are the bulb, by default 1.
        bulb: Option<u8>,
    },
    /// The line reads the same from both ends.
    Palindrome {
        /// The line.
        cells: Vec<Cell>,
    },
    /// The line holds consecutive digits, each once, in any order.
    Renban {
        /// The line.
        cells: Vec<Cell>,
    },
    /// Each digit on the line differs from the next by at least a value.
    Whisper {
        /// The line. A loop ends with its first cell.
        cells: Vec<Cell>,
        /// The least difference, by default half the side, rounded up.
        value: Option<u8>,
    },
    /// The digits on the line lie strictly between those at its ends.
    Between {
        /// The line, with its ends.
        cells: Vec<Cell>,
    },
}

impl Constraint {
    /// The cells that the constraint lists. One that holds all over the grid lists none.
    pub fn cells(&self) -> &[Cell] {
        use Constraint::*;
        match self {
            X | Diagonal | Antidiagonal | Windoku | Disjoint | AntiKnight | AntiKing
            | NonConsecutive | AllBlackDots | AllXv => &[],
            WhiteDot { cells, .. }
            | BlackDot { cells, .. }
            | SumX { cells }
            | SumV { cells }
            | Greater { cells } => cells,
            Region { cells }
            | Odd { cells }
            | Even { cells }
            | Candidates { cells, .. }
            | Cage { cells, .. }
            | LittleKiller { cells, .. }
            | Sandwich { cells, .. }
            | Quadruple { cells, .. }
            | Thermo { cells }
            | Arrow { cells, .. }
            | Palindrome { cells }
            | Renban { cells }
            | Whisper { cells, .. }
            | Between { cells } => cells,
        }
    }

    #[doc(hidden)]
    pub fn kind(&self) -> ConstraintKind {
        self.into()
    }

    /// The total that is printed with a cage, a little killer or a sandwich.
    #[doc(hidden)]
    pub fn sum(&self) -> Option<u16> {
        match *self {
            Self::Cage { sum, .. } => sum,
            Self::LittleKiller { sum, .. } | Self::Sandwich { sum, .. } => Some(sum),
            _ => None,
        }
    }

    /// The digits that an `odd`, `even` or `candidates` mark leaves each of its cells. Bit 0 stands
    /// for 1.
    #[doc(hidden)]
    pub fn allowed_digits(&self) -> Option<u32> {
        const ODD: u32 = 0x5555_5555;
        match self {
            Self::Odd { .. } => Some(ODD),
            Self::Even { .. } => Some(!ODD),
            Self::Candidates { digits, .. } => {
                Some(digits.iter().fold(0, |mask, digit| mask | 1 << (digit - 1)))
            }
            _ => None,
        }
    }

    /// The number that the constraint is about, with defaults filled in: a dot's difference or
    /// factor, a whisper's least difference, or the length of an arrow's bulb.
    #[doc(hidden)]
    pub fn value(&self, side: u8) -> Option<u8> {
        match *self {
            Self::WhiteDot { value, .. } => value.or(Some(1)),
            Self::BlackDot { value, .. } => value.or(Some(2)),
            Self::Whisper { value, .. } => value.or(Some(side.div_ceil(2))),
            Self::Arrow { bulb, .. } => bulb.or(Some(1)),
            _ => None,
        }
    }
}

impl ConstraintKind {
    /// The constraint of this kind, if it is one that needs no cells.
    pub fn global(self) -> Option<Constraint> {
        use Constraint::*;
        let globals = [X, Diagonal, Antidiagonal, Windoku, Disjoint, AntiKnight, AntiKing];
        let negatives = [NonConsecutive, AllBlackDots, AllXv];
        globals.into_iter().chain(negatives).find(|constraint| constraint.kind() == self)
    }
}
