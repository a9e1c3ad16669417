//! Allocations that outlive one search.

use super::branch::Branch;
use super::graph::Graph;

/// The storage that chain searches reuse from step to step.
#[derive(Default)]
pub(in crate::logic) struct ChainBuffers {
    pub(super) graph: Graph,
    pub(super) branches: Vec<Branch>,
}
