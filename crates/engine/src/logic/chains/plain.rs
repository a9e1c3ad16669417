//! Plain chains and cycles, in which each node follows from the one before.

use givens_core::budget::{Budget, Timeout};
use givens_core::grid::Set;
use smallvec::SmallVec;

use super::buffers::ChainBuffers;
use super::graph::{Graph, Id, Node};
use super::step::{length_bonus, step};
use super::tree::{Links, Tree};
use crate::logic::Technique;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Best, Effect, Found, ProofForm};
use crate::logic::sets::Mask;
use crate::logic::technique::MAX_CHAIN_SIDE;

/// The lowest value, the fewest nodes, the simplest links, and then the first start.
type Key = (f64, usize, Links, Id);

pub(in crate::logic) fn find<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
    chains: &mut ChainBuffers,
    budget: &Budget,
) -> Found {
    let graph = chains.graph.update(board);
    let mut best = Best::new();
    for links in [Links::X, Links::Y, Links::Mixed] {
        let digits = if links == Links::X { changes.digits } else { board.geometry.all() };
        let limit = limit(links, &best);
        if limit > 0 {
            let tree = Tree::new(graph, links, digits);
            ChainSearch { board, graph, links, best: &mut best, limit, tree }
                .run(digits, budget)?;
        }
    }
    Ok(best.take())
}

/// The rating of a step, summed in floating point as Sudoku Explainer does, since its rounding
/// errors break some ties.
fn value(technique: Technique, nodes: usize) -> f64 {
    technique.lowest().as_f64() + (0..length_bonus(nodes)).fold(0.0, |sum, _| sum + 0.1)
}

/// The most nodes with which a step by these links could still be the best.
fn limit(links: Links, best: &Best<Key>) -> usize {
    let Some(&(lowest, fewest, ..)) = best.key() else { return usize::MAX };
    // A cycle is never worth more than a chain of its length.
    let could_win = |&nodes: &usize| (value(links.cycle(), nodes), nodes) <= (lowest, fewest);
    (4..).step_by(2).take_while(could_win).last().unwrap_or(0)
}

struct ChainSearch<'a, const W: usize> {
    board: &'a Board<'a, W>,
    graph: &'a Graph,
    links: Links,
    best: &'a mut Best<Key>,
    limit: usize,
    tree: Tree<'a>,
}

impl<const W: usize> ChainSearch<'_, W> {
    fn run(&mut self, digits: Mask, budget: &Budget) -> Result<(), Timeout> {
        let graph = self.graph;
        let mut refuted = Vec::new();
        for start in graph.ids().filter(|&id| digits >> graph.vertex(id).digit & 1 != 0) {
            if self.tree.leads_on(start) {
                budget.spend(1)?;
                self.tree.grow(Node::on(start), self.limit);
                self.offer_cycles(start);
                if let Some(end) = self.tree.refuters(start).min() {
                    refuted.push((start, self.offer_chain(Node::off(start), end)));
                }
            }
        }
        // A chain that proves a candidate also refutes one of its partners in as many nodes, so
        // only those are worth a search. They win the tie if they come first.
        refuted.retain(|&(_, nodes)| nodes <= self.limit);
        let partners = refuted.iter().flat_map(|&(id, _)| self.tree.partners(id));
        for start in Vec::from_iter(partners.copied()) {
            budget.spend(1)?;
            self.tree.grow(Node::off(start), self.limit);
            if let Some(end) = self.tree.position(start) {
                self.offer_chain(Node::on(start), end);
            }
        }
        Ok(())
    }

    /// Offers the chain to `goal`, which is the true node at `end` or follows from it. Gives the
    /// number of its nodes.
    fn offer_chain(&mut self, goal: Node, end: u16) -> usize {
        let rest = if goal.holds() { &[][..] } else { &[goal] };
        let nodes = self.tree.nodes(end) + rest.len();
        if let Some(technique) = self.links.chain() {
            let key = (value(technique, nodes), nodes, self.links, goal.id());
            let proof = || self.tree.proof(ProofForm::Contradiction, end, rest);
            let effect = || self.graph.claim(goal).effect();
            if self.best.offer(key, || Some(step(technique, nodes, effect(), proof()))) {
                self.limit = limit(self.links, self.best);
            }
        }
        nodes
    }

    /// Offers each cycle that returns to `start` by making one of its partners false.
    fn offer_cycles(&mut self, start: Id) {
        let mut closings = SmallVec::<[_; 32]>::new();
        for &partner in self.tree.partners(start) {
            let ends = self.tree.refuters(partner).filter(|&end| end > 0);
            closings.extend(ends.map(|end| (end, Node::off(partner))));
        }
        // In the order in which a search that went node by node would meet them.
        let turn = |(end, last): (u16, Node)| self.tree.turn(end, last.id());
        closings.sort_by(|&a, &b| a.0.cmp(&b.0).then_with(|| turn(a).cmp(&turn(b))));
        for (end, last) in closings {
            let (technique, nodes) = (self.links.cycle(), self.tree.nodes(end) + 1);
            if nodes > self.limit || self.tree.ancestry(end).any(|node| node == last) {
                continue;
            }
            let Some(effect) = self.removals(self.tree.ancestry(end).chain([last])) else {
                continue;
            };
            let key = (value(technique, nodes), nodes, self.links, start);
            let proof = || self.tree.proof(ProofForm::Cycle, end, &[last, Node::on(start)]);
            if self.best.offer(key, || Some(step(technique, nodes, effect, proof()))) {
                self.limit = limit(self.links, self.best);
            }
        }
    }

    /// A digit leaves the cells off a cycle that see both a true and a false node of it.
    fn removals(&self, cycle: impl Iterator<Item = Node>) -> Option<Effect> {
        let mut seen = [[Set::EMPTY; 2]; MAX_CHAIN_SIDE as usize];
        let (mut cells, mut digits) = (Set::EMPTY, 0);
        cycle.map(|node| self.graph.claim(node)).for_each(|claim| {
            let peers = self.board.geometry.peers(claim.cell);
            seen[usize::from(claim.digit)][usize::from(claim.holds)] |= peers;
            cells.insert(claim.cell);
            digits |= 1 << claim.digit;
        });
        let victims = |digit: u8| {
            let [by_false, by_true] = seen[usize::from(digit)];
            (self.board.places(digit) & by_false & by_true) - cells
        };
        self.board.removal_by_digit(digits, victims)
    }
}
