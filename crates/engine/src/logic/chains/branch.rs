//! Everything that follows from one assumption, in the order in which the scale finds it.

use std::hint::select_unpredictable;

use givens_core::grid::Set;

use super::graph::{Graph, Id, Node};
use crate::logic::deduction::{Cause, Inference, Lock};
use crate::logic::technique::MAX_CHAIN_SIDE;

/// The depth of a node that does not follow.
pub(super) const ABSENT: i16 = i16::MAX;

/// The words in a set of nodes.
const NODE_WORDS: usize = (2 * (MAX_CHAIN_SIDE as usize).pow(3)).div_ceil(64);

/// What a branch may infer.
#[derive(Clone, Copy)]
pub(super) struct LinkKinds {
    /// No link runs through a cell.
    pub(super) one_digit: bool,
    /// False candidates are struck out, so that groups of more than two can come down to one.
    pub(super) dynamic: bool,
}

/// The candidates that a group has left: their count in the low four bits, and the sum of their ids
/// above that. When the count is one, the sum is the id of the last candidate.
#[derive(Clone, Copy)]
pub(super) struct GroupTally(u16);

impl GroupTally {
    /// For a group with a true candidate. Its count wraps below zero, and so never comes to one.
    const SETTLED: Self = Self(0);

    pub(super) fn of_groups(graph: &Graph) -> Vec<Self> {
        let tally =
            |members: &[Id]| members.iter().fold(0, |sum: u16, id| sum.wrapping_add(id << 4 | 1));
        graph.groups.iter().map(|group| Self(tally(group.members()))).collect()
    }

    #[inline]
    const fn without(self, id: Id) -> Self {
        Self(self.0.wrapping_sub(id << 4 | 1))
    }

    #[inline]
    fn last(self) -> Option<Id> {
        (self.0 & 15 == 1).then_some(self.0 >> 4)
    }
}

/// Where a node comes from. A true node names the group of which it is the last, and a false one
/// the true candidate that rules it out, or a lock.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Origin(u16);

impl Origin {
    const ASSUMED: Self = Self(u16::MAX);
    const FIRST_LOCK: u16 = 1 << 15;
}

#[derive(Default)]
pub(super) struct Branch {
    /// By node, the length of some chain that leads to it. It has at least as many ancestors.
    pub(super) depths: Vec<i16>,
    origins: Vec<Origin>,
    /// The false and the true candidates, each in the order found.
    found: [Queue; 2],
    /// The locks that were used, each with the false candidates that it rests on.
    locks: Vec<(Lock, std::ops::Range<usize>)>,
    lock_premises: Vec<Id>,
    /// The node that ended the branch, because its opposite had been found.
    pub(super) contradiction: Option<Node>,
}

/// A FIFO queue that keeps what it has popped. A spare slot lets a push be branchless.
#[derive(Default)]
struct Queue {
    ids: Vec<Id>,
    head: usize,
    tail: usize,
}

impl Queue {
    #[inline]
    fn push(&mut self, id: Id) {
        self.ids[self.tail] = id;
        self.tail += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<Id> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.ids[self.head - 1]
        })
    }
}

impl Branch {
    /// Forgets everything but `assumption`.
    pub(super) fn assume(&mut self, graph: &Graph, assumption: Node) {
        let len = usize::from(graph.len());
        self.depths.clear();
        self.depths.resize(2 * len, ABSENT);
        self.origins.resize(2 * len, Origin::ASSUMED);
        for queue in &mut self.found {
            queue.ids.resize(len + 1, 0);
            (queue.head, queue.tail) = (0, 0);
        }
        self.locks.clear();
        self.lock_premises.clear();
        self.contradiction = None;
        self.add(assumption, Origin::ASSUMED, 1);
    }

    #[inline]
    fn add(&mut self, node: Node, origin: Origin, depth: i16) {
        self.depths[node.index()] = depth;
        self.origins[node.index()] = origin;
        self.found[usize::from(node.holds())].push(node.id());
    }

    #[inline]
    pub(super) fn has(&self, node: Node) -> bool {
        self.depths[node.index()] != ABSENT
    }

    /// The false or the true candidates, in the order found.
    pub(super) fn found(&self, holds: bool) -> &[Id] {
        let queue = &self.found[usize::from(holds)];
        &queue.ids[..queue.tail]
    }

    /// Follows links, true nodes before false ones, until none is left, two contradict each other,
    /// or the chains pass `max_depth`.
    pub(super) fn follow(
        &mut self,
        graph: &Graph,
        rules: LinkKinds,
        tallies: &mut [GroupTally],
        max_depth: i16,
    ) {
        self.contradiction =
            self.spread(graph, rules, tallies, max_depth).err().map(|(node, origin)| {
                self.origins[node.index()] = origin;
                node
            });
    }

    #[inline]
    fn spread(
        &mut self,
        graph: &Graph,
        rules: LinkKinds,
        tallies: &mut [GroupTally],
        max_depth: i16,
    ) -> Result<(), (Node, Origin)> {
        loop {
            while let Some(id) = self.found[1].pop() {
                for group in graph.vertex(id).groups {
                    tallies[usize::from(group)] = GroupTally::SETTLED;
                }
                for &group in graph.extra_groups(id) {
                    tallies[usize::from(group)] = GroupTally::SETTLED;
                }
                self.rule_out(id, graph.rivals(id, rules.one_digit))?;
            }
            while self.found[1].head == self.found[1].tail {
                let Some(id) = self.found[0].pop() else { return Ok(()) };
                if self.depths[Node::off(id).index()] >= max_depth {
                    return Ok(());
                }
                self.strike(id, graph, rules, tallies)?;
            }
        }
    }

    /// Makes the rivals of a true candidate false. Whether one is false already is unpredictable,
    /// so the loop is branchless.
    #[inline]
    fn rule_out(&mut self, id: Id, rivals: &[Id]) -> Result<(), (Node, Origin)> {
        let depth = self.depths[Node::on(id).index()] + 1;
        let queue = &mut self.found[0];
        for &rival in rivals {
            let node = Node::off(rival);
            if self.depths[node.opposite().index()] != ABSENT {
                return Err((node, Origin(id)));
            }
            let (known, origin) = (&mut self.depths[node.index()], &mut self.origins[node.index()]);
            let is_new = *known == ABSENT;
            *known = select_unpredictable(is_new, depth, *known);
            *origin = select_unpredictable(is_new, Origin(id), *origin);
            queue.ids[queue.tail] = rival;
            queue.tail += usize::from(is_new);
        }
        Ok(())
    }

    /// Makes true whatever a false candidate leaves alone in a group.
    #[inline]
    fn strike(
        &mut self,
        id: Id,
        graph: &Graph,
        rules: LinkKinds,
        tallies: &mut [GroupTally],
    ) -> Result<(), (Node, Origin)> {
        for (kind, group) in graph.vertex(id).groups.into_iter().enumerate() {
            if kind > 0 || !rules.one_digit {
                self.leave_group(id, group, rules, tallies)?;
            }
        }
        let mut extras = graph.extra_groups(id).iter();
        extras.try_for_each(|&group| self.leave_group(id, group, rules, tallies))
    }

    #[inline(always)]
    fn leave_group(
        &mut self,
        id: Id,
        group: u16,
        rules: LinkKinds,
        tallies: &mut [GroupTally],
    ) -> Result<(), (Node, Origin)> {
        let left = tallies[usize::from(group)].without(id);
        if rules.dynamic {
            tallies[usize::from(group)] = left;
        }
        if let Some(last) = left.last() {
            if self.has(Node::off(last)) {
                return Err((Node::on(last), Origin(group)));
            }
            if !self.has(Node::on(last)) {
                self.add(Node::on(last), Origin(group), self.depths[Node::off(id).index()] + 1);
            }
        }
        Ok(())
    }

    /// Makes `victims` false by a lock that rests on the false candidates `premises`. Says whether
    /// there are any: a lock that holds without the assumption does not count.
    pub(super) fn add_lock(
        &mut self,
        lock: Lock,
        premises: impl Iterator<Item = Id>,
        victims: impl Iterator<Item = Id>,
    ) -> bool {
        let start = self.lock_premises.len();
        self.lock_premises.extend(premises);
        let depths =
            self.lock_premises[start..].iter().map(|&id| self.depths[Node::off(id).index()]);
        let Some(depth) = depths.max() else { return false };
        let origin = Origin(Origin::FIRST_LOCK + self.locks.len() as u16);
        self.locks.push((lock, start..self.lock_premises.len()));
        for node in victims.map(Node::off) {
            if !self.has(node) {
                self.add(node, origin, depth + 1);
            }
        }
        true
    }

    /// Calls `visit` with each node that `node` follows from directly.
    #[inline]
    fn parents(&self, graph: &Graph, node: Node, mut visit: impl FnMut(Node)) {
        match self.origins[node.index()] {
            Origin::ASSUMED => {}
            Origin(group) if node.holds() => {
                let rivals = graph.group(group).members().iter().filter(|&&id| id != node.id());
                rivals.for_each(|&id| visit(Node::off(id)));
            }
            Origin(id) if id < Origin::FIRST_LOCK => visit(Node::on(id)),
            Origin(lock) => {
                let (_, premises) = &self.locks[usize::from(lock - Origin::FIRST_LOCK)];
                self.lock_premises[premises.clone()].iter().for_each(|&id| visit(Node::off(id)));
            }
        }
    }

    /// The number of nodes that `node` rests on, itself included, unless that exceeds `limit`.
    pub(super) fn count(
        &self,
        graph: &Graph,
        node: Node,
        limit: usize,
        list: &mut Vec<Node>,
    ) -> Option<usize> {
        let mut listed = Set::<NODE_WORDS>::of(node.index());
        list.clear();
        list.push(node);
        let mut done = 0;
        while let Some(&node) = list.get(done) {
            if list.len() > limit {
                return None;
            }
            done += 1;
            self.parents(graph, node, |parent| {
                if !listed.contains(parent.index()) {
                    listed.insert(parent.index());
                    list.push(parent);
                }
            });
        }
        Some(done)
    }

    /// The chain that leads to each of `goals` in turn.
    pub(super) fn chain(&self, graph: &Graph, goals: &[Node]) -> Vec<Inference> {
        let mut chain = Vec::new();
        goals.iter().for_each(|&goal| _ = self.derive(graph, goal, &mut chain));
        chain
    }

    /// Appends the inferences that `chain` lacks to reach `node`, and returns the position of that
    /// one. Going depth first keeps each argument in one piece for the reader.
    fn derive(&self, graph: &Graph, node: Node, chain: &mut Vec<Inference>) -> usize {
        let claim = graph.claim(node);
        if let Some(position) = chain.iter().position(|inference| inference.claim == claim) {
            return position;
        }
        let mut premises = Vec::new();
        self.parents(graph, node, |parent| premises.push(self.derive(graph, parent, chain)));
        let cause = match self.origins[node.index()] {
            Origin::ASSUMED => Cause::Assumed,
            Origin(group) if node.holds() => graph.group(group).cause(),
            Origin(id) if id < Origin::FIRST_LOCK => graph.rivalry(id, node.id()),
            Origin(lock) => Cause::Lock(self.locks[usize::from(lock - Origin::FIRST_LOCK)].0),
        };
        chain.push(Inference { claim, cause, premises });
        chain.len() - 1
    }
}
