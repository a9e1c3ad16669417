//! The step that a proof by chains makes, and what its length adds to the rating.

use crate::logic::Technique;
use crate::logic::deduction::{Claim, Deduction, Effect, Proof, Reason};

/// The tenths that a proof of so many nodes adds to its technique's lowest value: one for each of
/// 4, 6, 8, 12, 16, 24, … that the number of nodes less two exceeds.
pub(in crate::logic) fn length_bonus(nodes: usize) -> u32 {
    let thresholds = (0..).flat_map(|doublings| [4 << doublings, 6 << doublings]);
    thresholds.take_while(|threshold: &usize| nodes > threshold + 2).count() as u32
}

pub(super) fn step(technique: Technique, nodes: usize, effect: Effect, proof: Proof) -> Deduction {
    Deduction::new(technique, effect, Reason::Chain(proof)).harder_by(length_bonus(nodes))
}

impl Claim {
    /// What a proof of this claim does to the board.
    pub(super) fn effect(self) -> Effect {
        let Self { cell, digit, holds } = self;
        if holds { Effect::Place { cell, digit } } else { Effect::Remove(vec![(cell, 1 << digit)]) }
    }
}
