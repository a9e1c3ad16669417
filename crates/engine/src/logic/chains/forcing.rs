//! Nishio, multiple and dynamic chains: follow every assumption, and compare the branches.

use givens_core::budget::{Budget, Timeout};
use smallvec::SmallVec;

use super::branch::{ABSENT, Branch, GroupTally, LinkKinds};
use super::buffers::ChainBuffers;
use super::graph::{Graph, Group, Id, Node};
use super::locks::Hypothesis;
use super::step::step;
use crate::logic::Technique;
use crate::logic::board::{Board, Changes};
use crate::logic::deduction::{Best, Found, Inference, Proof, ProofForm};

/// The fewest nodes, then the form. Each form is searched in the scale's order.
type Key = (usize, u8);

/// The four rungs of the ladder that this search serves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum ForcingKind {
    /// Dynamic links within one digit, and contradictions only.
    Nishio,
    /// The links of the unchanged board, from every candidate of a cell or a house.
    Multiple,
    Dynamic,
    /// Dynamic links and, where none is left, intersections, pairs and X-wings.
    Plus,
}

pub(in crate::logic) fn find<const W: usize>(
    forcing: ForcingKind,
    board: &Board<W>,
    changes: Changes<W>,
    chains: &mut ChainBuffers,
    budget: &Budget,
) -> Found {
    let digits = if forcing == ForcingKind::Nishio { changes.digits } else { board.geometry.all() };
    let graph = chains.graph.update(board);
    let mut search = ForcingSearch::new(forcing, board, graph, budget);
    // A branch for each candidate being true, and one that serves for each being false in turn.
    let kept = if forcing == ForcingKind::Nishio { 1 } else { usize::from(graph.len()) };
    if chains.branches.len() <= kept {
        chains.branches.resize_with(kept + 1, Branch::default);
    }
    let (if_false, if_true) = chains.branches.split_first_mut().expect("there is a spare branch");
    for id in graph.ids().filter(|&id| digits >> graph.vertex(id).digit & 1 != 0) {
        search.try_both_ways(id, &mut if_true[usize::from(id) % kept], if_false)?;
    }
    if forcing != ForcingKind::Nishio {
        graph.groups.iter().try_for_each(|group| search.try_group(group, if_true))?;
    }
    Ok(search.best.take())
}

struct ForcingSearch<'a, const W: usize> {
    forcing: ForcingKind,
    board: &'a Board<'a, W>,
    graph: &'a Graph,
    budget: &'a Budget,
    best: Best<Key>,
    full_tallies: Vec<GroupTally>,
    tallies: Vec<GroupTally>,
    /// By node, a lower bound on the size of a proof by the branches being compared.
    depths: Vec<i16>,
    ancestors: Vec<Node>,
}

impl<'a, const W: usize> ForcingSearch<'a, W> {
    fn new(
        forcing: ForcingKind,
        board: &'a Board<'a, W>,
        graph: &'a Graph,
        budget: &'a Budget,
    ) -> Self {
        let full_tallies = GroupTally::of_groups(graph);
        let (best, tallies, depths, ancestors) =
            (Best::new(), full_tallies.clone(), vec![], vec![]);
        Self { forcing, board, graph, budget, best, full_tallies, tallies, depths, ancestors }
    }

    fn try_both_ways(
        &mut self,
        id: Id,
        if_true: &mut Branch,
        if_false: &mut Branch,
    ) -> Result<(), Timeout> {
        self.explore(Node::on(id), if_true)?;
        if self.forcing == ForcingKind::Multiple {
            return Ok(());
        }
        let sizes =
            self.graph.vertex(id).groups.map(|group| self.graph.group(group).members().len());
        let linked = &sizes[usize::from(self.forcing == ForcingKind::Nishio)..];
        let mut extras = self.graph.extra_groups(id).iter().map(|&group| self.graph.group(group));
        let is_linked = linked.contains(&2) || extras.any(|group| group.members().len() == 2);
        if self.forcing == ForcingKind::Plus || is_linked {
            self.explore(Node::off(id), if_false)?;
            if self.forcing != ForcingKind::Nishio && sizes[0] > 2 {
                self.compare(ProofForm::EitherWay, &[if_true, if_false])?;
            }
        }
        Ok(())
    }

    /// Fills `branch` with what follows from `assumption`, and offers its contradiction.
    fn explore(&mut self, assumption: Node, branch: &mut Branch) -> Result<(), Timeout> {
        let rules = LinkKinds {
            one_digit: self.forcing == ForcingKind::Nishio,
            dynamic: self.forcing != ForcingKind::Multiple,
        };
        // A lock may rest on early nodes only, so with locks the depths do not rise in order.
        let max_depth = if self.forcing == ForcingKind::Plus {
            ABSENT
        } else {
            self.limit(ProofForm::EitherWay)
        };
        self.budget.spend(1)?;
        self.tallies.copy_from_slice(&self.full_tallies);
        branch.assume(self.graph, assumption);
        branch.follow(self.graph, rules, &mut self.tallies, max_depth);
        if self.forcing == ForcingKind::Plus && branch.contradiction.is_none() {
            let mut hypothesis = Hypothesis::new(self.board, self.graph);
            while branch.contradiction.is_none() && hypothesis.extend(branch) {
                self.budget.spend(4)?;
                branch.follow(self.graph, rules, &mut self.tallies, max_depth);
            }
        }
        if let Some(last) = branch.contradiction.filter(|_| rules.dynamic) {
            let sides = [last.opposite(), last];
            if let Some(nodes) =
                self.count(ProofForm::Contradiction, sides.map(|side| (&*branch, side)))
            {
                self.offer(ProofForm::Contradiction, nodes, assumption.opposite(), |graph| {
                    vec![branch.chain(graph, &sides)]
                });
            }
        }
        Ok(())
    }

    fn try_group(&mut self, group: &Group, if_true: &[Branch]) -> Result<(), Timeout> {
        let members = group.members();
        let first_cell = self.graph.group(self.graph.vertex(members[0]).groups[0]);
        // Sudoku Explainer reaches a house from the digit's first place in it, and without dynamic
        // links skips a first place with two candidates. The ratings agree only if this does too.
        if members.len() < 2
            || self.forcing == ForcingKind::Multiple && first_cell.members().len() == 2
        {
            return Ok(());
        }
        let branches: SmallVec<[_; 9]> =
            members.iter().map(|&id| &if_true[usize::from(id)]).collect();
        self.compare(group.house.map_or(ProofForm::Cell, ProofForm::House), &branches)
    }

    /// Offers the node with the smallest proof among those that all `branches` have.
    fn compare(&mut self, form: ProofForm, branches: &[&Branch]) -> Result<(), Timeout> {
        self.budget.spend(1)?;
        self.depths.clone_from(&branches[0].depths);
        for branch in &branches[1..] {
            let sums = self.depths.iter_mut().zip(&branch.depths);
            sums.for_each(|(sum, &depth)| *sum = sum.saturating_add(depth));
        }
        if self.depths.iter().fold(ABSENT, |least, &sum| least.min(sum)) > self.limit(form) {
            return Ok(());
        }
        let [on, off] = [true, false].map(|holds| branches[0].found(holds).iter().copied());
        for goal in on.map(Node::on).chain(off.map(Node::off)) {
            if self.depths[goal.index()] <= self.limit(form)
                && let Some(nodes) = self.count(form, branches.iter().map(|&branch| (branch, goal)))
            {
                self.offer(form, nodes, goal, |graph| {
                    branches.iter().map(|branch| branch.chain(graph, &[goal])).collect()
                });
            }
        }
        Ok(())
    }

    /// The most nodes with which a proof of this form would be the best so far.
    fn limit(&self, form: ProofForm) -> i16 {
        let limit = |&(nodes, best): &Key| nodes as i16 - i16::from(rank(form) >= best);
        self.best.key().map_or(ABSENT - 1, limit)
    }

    /// The size of a proof, if it would be the best so far. Nodes that its sides share count again.
    fn count<'b>(
        &mut self,
        form: ProofForm,
        sides: impl IntoIterator<Item = (&'b Branch, Node)>,
    ) -> Option<usize> {
        let limit = self.limit(form) as usize;
        sides.into_iter().try_fold(0, |nodes, (branch, goal)| {
            Some(nodes + branch.count(self.graph, goal, limit - nodes, &mut self.ancestors)?)
        })
    }

    fn offer(
        &mut self,
        form: ProofForm,
        nodes: usize,
        conclusion: Node,
        chains: impl FnOnce(&Graph) -> Vec<Vec<Inference>>,
    ) {
        let technique = match (self.forcing, form) {
            (ForcingKind::Nishio, _) => Technique::Nishio,
            (ForcingKind::Multiple, ProofForm::Cell) => Technique::CellForcingChains,
            (ForcingKind::Multiple, _) => Technique::HouseForcingChains,
            (ForcingKind::Dynamic, _) => Technique::DynamicChains,
            (ForcingKind::Plus, _) => Technique::DynamicChainsPlus,
        };
        self.best.offer((nodes, rank(form)), || {
            let proof = Proof { form, chains: chains(self.graph) };
            Some(step(technique, nodes, self.graph.claim(conclusion).effect(), proof))
        });
    }
}

/// Among proofs of one size, the scale prefers the lower rank.
const fn rank(form: ProofForm) -> u8 {
    match form {
        ProofForm::EitherWay => 0,
        ProofForm::Cell => 1,
        ProofForm::House(_) => 2,
        ProofForm::Cycle | ProofForm::Contradiction => 3,
    }
}
