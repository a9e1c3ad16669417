//! Chains: follow what an assumption implies.
//!
//! A *node* claims that one candidate is true or that it is false. A true candidate makes its
//! *rivals* false, which are the others in its cell and those of its digit in its houses. A false
//! one may leave a cell or a house with one candidate, which is then true. Two candidates that are
//! alone in a cell or a house are *partners*.

mod branch;
mod buffers;
mod forcing;
mod graph;
mod locks;
mod plain;
mod step;
mod tree;

pub(super) use buffers::ChainBuffers;
pub(super) use forcing::{ForcingKind, find as find_forcing};
pub(super) use plain::find as find_plain;
#[cfg(test)]
pub(super) use step::length_bonus;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_length_bonus_rises_where_the_scale_says() {
        let rises = (1..100).filter(|&nodes| length_bonus(nodes) > length_bonus(nodes - 1));
        assert!(rises.eq([7, 9, 11, 15, 19, 27, 35, 51, 67, 99]));
    }
}
