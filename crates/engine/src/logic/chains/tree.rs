//! The shortest plain chains from one node.

use super::graph::{Graph, Group, Id, Node};
use crate::logic::Technique;
use crate::logic::deduction::{Cause, Inference, Proof, ProofForm};
use crate::logic::sets::Mask;

/// The links that a plain chain may use.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Links {
    /// Those within one digit.
    X,
    /// Any that make a candidate false, but only two-candidate cells make one true.
    Y,
    Mixed,
}

impl Links {
    /// Those groups of a candidate whose last member becomes true.
    #[inline]
    fn strong(self, graph: &Graph, id: Id) -> impl Iterator<Item = &Group> {
        let (kinds, extras) = match self {
            Self::X => (1..4, graph.extra_groups(id)),
            Self::Y => (0..1, &[][..]),
            Self::Mixed => (0..4, graph.extra_groups(id)),
        };
        graph.vertex(id).groups[kinds].iter().chain(extras).map(|&number| graph.group(number))
    }

    pub(super) const fn cycle(self) -> Technique {
        match self {
            Self::X => Technique::XCycle,
            Self::Y => Technique::YCycle,
            Self::Mixed => Technique::MixedCycle,
        }
    }

    pub(super) const fn chain(self) -> Option<Technique> {
        match self {
            Self::X => Some(Technique::XChain),
            Self::Y => None,
            Self::Mixed => Some(Technique::ForcingChain),
        }
    }
}

/// A true candidate in the tree, reached from its parent through a false one.
#[derive(Clone, Copy, Default)]
struct TreeEntry {
    id: Id,
    through: Id,
    parent: u16,
    /// The number of nodes from the root to this one.
    nodes: u16,
}

/// Stands for a candidate that is not in the tree, and for the root's parent.
const NONE: u16 = u16::MAX;

/// A breadth-first search in which a node keeps the parent that first reached it.
pub(super) struct Tree<'a> {
    graph: &'a Graph,
    links: Links,
    /// For each candidate, those that become true when it is false.
    partners: Lists<Id>,
    /// For each candidate, each rival with each of its partners: the ways on from it being true.
    hops: Lists<[Id; 2]>,
    /// The entries in the order found, and by candidate its position among them.
    entries: Vec<TreeEntry>,
    positions: Vec<u16>,
}

impl<'a> Tree<'a> {
    /// Prepares to search among the candidates of `digits`.
    pub(super) fn new(graph: &'a Graph, links: Links, digits: Mask) -> Self {
        let is_wanted = |id| digits >> graph.vertex(id).digit & 1 != 0;
        let partners = Lists::new(graph, |id, list: &mut Vec<Id>| {
            let start = list.len();
            links.strong(graph, id).for_each(|group| {
                if let &[a, b] = group.members()
                    && !list[start..].contains(&(a + b - id))
                {
                    list.push(a + b - id);
                }
            });
        });
        let hops = Lists::new(graph, |id, list| {
            if is_wanted(id) && (links != Links::Y || !partners.of(id).is_empty()) {
                for &rival in graph.rivals(id, links == Links::X) {
                    let onward = partners.of(rival).iter().filter(|&&partner| partner != id);
                    list.extend(onward.map(|&partner| [rival, partner]));
                }
            }
        });
        let len = usize::from(graph.len());
        let (entries, positions) = (vec![TreeEntry::default(); len + 1], vec![NONE; len]);
        Self { graph, links, partners, hops, entries, positions }
    }

    pub(super) fn partners(&self, id: Id) -> &[Id] {
        self.partners.of(id)
    }

    /// Whether a true candidate makes any other true.
    pub(super) fn leads_on(&self, id: Id) -> bool {
        !self.hops.of(id).is_empty()
    }

    /// Finds the true nodes that follow from `root` in chains of up to `limit` nodes.
    pub(super) fn grow(&mut self, root: Node, limit: usize) {
        let (entries, positions) = (&mut self.entries[..], &mut self.positions[..]);
        positions.fill(NONE);
        let mut tail = 0;
        // Whether a candidate is new is unpredictable, so this is branchless.
        let mut add = |entries: &mut [TreeEntry], tail: &mut u16, entry: TreeEntry| {
            let position = &mut positions[usize::from(entry.id)];
            entries[usize::from(*tail)] = entry;
            let is_new = *position == NONE;
            *position = (*position).min(*tail);
            *tail += u16::from(is_new);
        };
        if root.holds() {
            add(
                entries,
                &mut tail,
                TreeEntry { id: root.id(), through: NONE, parent: NONE, nodes: 1 },
            );
        } else {
            for &id in self.partners.of(root.id()) {
                add(
                    entries,
                    &mut tail,
                    TreeEntry { id, through: root.id(), parent: NONE, nodes: 2 },
                );
            }
        }
        let mut parent = 0;
        while parent < tail && usize::from(entries[usize::from(parent)].nodes) + 2 <= limit {
            let from = entries[usize::from(parent)];
            for &[through, id] in self.hops.of(from.id) {
                add(entries, &mut tail, TreeEntry { id, through, parent, nodes: from.nodes + 2 });
            }
            parent += 1;
        }
    }

    /// The position of a true candidate in the order of the search, if it was reached.
    pub(super) fn position(&self, id: Id) -> Option<u16> {
        Some(self.positions[usize::from(id)]).filter(|&position| position != NONE)
    }

    /// The positions of the true candidates that make `id` false.
    pub(super) fn refuters(&self, id: Id) -> impl Iterator<Item = u16> {
        let rivals = self.graph.rivals(id, self.links == Links::X).iter();
        rivals.filter_map(|&rival| self.position(rival))
    }

    /// Where `rival` comes among those that the node at `position` makes false.
    pub(super) fn turn(&self, position: u16, rival: Id) -> Option<usize> {
        let id = self.entries[usize::from(position)].id;
        self.graph.rivals(id, false).iter().position(|&other| other == rival)
    }

    /// The number of nodes from the root to the one at `position`.
    pub(super) fn nodes(&self, position: u16) -> usize {
        usize::from(self.entries[usize::from(position)].nodes)
    }

    /// The node at `position` and its ancestors, back to the root.
    pub(super) fn ancestry(&self, position: u16) -> impl Iterator<Item = Node> + Clone {
        let entry = |position| (position != NONE).then(|| self.entries[usize::from(position)]);
        std::iter::successors(entry(position), move |child| entry(child.parent)).flat_map(|entry| {
            let through = (entry.through != NONE).then(|| Node::off(entry.through));
            [Node::on(entry.id)].into_iter().chain(through)
        })
    }

    /// The chain from the root to the node at `position`, and on through `rest`.
    pub(super) fn proof(&self, form: ProofForm, position: u16, rest: &[Node]) -> Proof {
        let mut path: Vec<Node> = self.ancestry(position).collect();
        path.reverse();
        path.extend(rest);
        let inferences = path.iter().enumerate().map(|(index, &node)| Inference {
            claim: self.graph.claim(node),
            cause: if index == 0 { Cause::Assumed } else { self.cause(path[index - 1], node) },
            premises: Vec::from_iter(index.checked_sub(1)),
        });
        Proof { form, chains: vec![inferences.collect()] }
    }

    fn cause(&self, from: Node, to: Node) -> Cause {
        if !to.holds() {
            return self.graph.rivalry(from.id(), to.id());
        }
        let pair = [from.id().min(to.id()), from.id().max(to.id())];
        let link = self.links.strong(self.graph, to.id()).find(|group| group.members() == pair);
        link.expect("a strong link is a group of two").cause()
    }
}

/// A list for each candidate, all in one allocation.
struct Lists<T> {
    items: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Lists<T> {
    fn new(graph: &Graph, mut append: impl FnMut(Id, &mut Vec<T>)) -> Self {
        let len = usize::from(graph.len());
        let (mut items, mut starts) = (Vec::with_capacity(8 * len), Vec::with_capacity(len + 1));
        starts.push(0);
        for id in graph.ids() {
            append(id, &mut items);
            starts.push(items.len());
        }
        Self { items, starts }
    }

    #[inline]
    fn of(&self, id: Id) -> &[T] {
        &self.items[self.starts[usize::from(id)]..self.starts[usize::from(id) + 1]]
    }
}
