//! The errors of this module.

use givens_core::grid::{Cell, ClashFault};
use givens_core::message::Phrase;
use givens_core::messages;

messages! {
    /// Why the structure of a grid is not worked out.
    pub(crate) enum StructureFault {
        LargeSets { max_size: u8, limit: u8 } =>
            "max_size is {max_size}, but at most {limit} is allowed",
            "max_size es {max_size}, pero se admite {limit} como máximo";
        NoForm { side: u8, kind: Phrase } =>
            "{side}x{side} {kind} have no canonical form; 4x4, 6x6 and 9x9 sudokus and Latin \
             squares up to 7x7 have one",
            "los {kind} de {side}x{side} no tienen forma canónica; la tienen los sudokus de 4x4, \
             6x6 y 9x9 y los cuadrados latinos de hasta 7x7";
        NotFull { cell: Cell } =>
            "the search needs a full grid, but {cell} is blank",
            "la búsqueda necesita una cuadrícula completa, pero {cell} está vacía";
        NotSolved { clash: ClashFault } =>
            "the search needs a solved grid, but {clash}",
            "la búsqueda necesita una cuadrícula resuelta, pero {clash}";
        TooLarge { side: u8 } =>
            "the search covers grids up to 9x9, but this one is {side}x{side}",
            "la búsqueda admite cuadrículas de hasta 9x9, pero esta es de {side}x{side}";
        TooManyClues { area: usize, clues: u8 } =>
            "a grid of {area} cells cannot hold {clues} clues",
            "en una cuadrícula de {area} casillas no caben {clues} pistas";
        TooManySets { limit: usize, size: usize } =>
            "the solution has over {limit} unavoidable sets of up to {size} cells; ask for a \
             lower max_size",
            "la solución tiene más de {limit} conjuntos inevitables de hasta {size} casillas; \
             pida un max_size menor";
    }
}
