//! What a program needs to draw a step on the grid: its houses, and the links of its chains.

use givens_core::grid::{Cell, House, bits};
use serde::Serialize;

use super::board::Board;
use super::deduction::{
    Cause, Claim, Deduction, GuardianKind, Guardians, Lock, Proof, ProofForm, Reason, StrongLink,
    SumSource,
};
use super::houses::{HouseKind, split};
use super::patterns::lock::fish_kinds;

/// A house that a step reasons about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = House))]
pub(crate) struct StepHouse {
    /// `row`, `column` or `box`. In a variant also `region`, or `extra` for a diagonal, a window or
    /// any other house that a constraint adds.
    pub(super) kind: &'static str,
    /// Its number among those of its kind, from 1.
    pub(super) number: u8,
    /// Its cells, in reading order.
    pub(super) cells: Vec<Cell>,
}

/// One inference of a chain, to draw as an arrow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct Link {
    /// The premise. Where an inference needs several, each has a link to it.
    pub(super) from: LinkEnd,
    /// What follows.
    pub(super) to: LinkEnd,
    /// Whether `to` follows as true or as false.
    pub(super) kind: LinkKind,
    /// Which of the step's chains it is in, from 1.
    pub(super) chain: usize,
}

/// A digit in one cell, or somewhere in a group of cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub(crate) struct LinkEnd {
    /// The cell, or the cells of the group.
    pub(super) cells: Vec<Cell>,
    /// The digit, from 1.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 25))]
    pub(super) digit: u8,
}

/// A `strong` link makes the candidate at its end true, and a `weak` one makes it false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum LinkKind {
    Strong,
    Weak,
}

/// The houses of a deduction, each once.
pub(super) fn houses<const W: usize>(deduction: &Deduction, board: &Board<W>) -> Vec<StepHouse> {
    let named = houses_named(&deduction.reason);
    let firsts = named.iter().enumerate().filter(|&(n, house)| !named[..n].contains(house));
    let describe = |(_, &house): (usize, &House)| {
        let (kind, number) = split(house);
        let kind = match kind {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box if board.geometry.rules.regions().is_some() => "region",
            HouseKind::Box => "box",
            HouseKind::Extra => "extra",
        };
        let cells = board.geometry.area(house).iter().map(|cell| board.cell(cell));
        StepHouse { kind, number: number + 1, cells: cells.collect() }
    };
    firsts.map(describe).collect()
}

fn houses_named(reason: &Reason) -> Vec<House> {
    match reason {
        &(Reason::FullHouse(house) | Reason::HiddenSingle(house)) => vec![house],
        &(Reason::SetWing { house, .. } | Reason::Confined { house, .. }) => vec![house],
        Reason::Sum(sum) => match &sum.source {
            SumSource::Houses(houses) => houses.clone(),
            SumSource::Cage { .. } => Vec::new(),
        },
        &Reason::Lock(lock) => houses_of_lock(lock),
        &Reason::Direct(lock, house) => [houses_of_lock(lock), vec![house]].concat(),
        Reason::StrongLinks { links, .. } => links.iter().map(|link| link.house).collect(),
        Reason::UniqueLoop { guardians: Guardians { rule, .. }, .. }
        | Reason::Bug(Guardians { rule, .. }) => match *rule {
            GuardianKind::Naked { house, .. }
            | GuardianKind::Hidden { house, .. }
            | GuardianKind::Confined { house, .. } => vec![house],
            GuardianKind::Plain => Vec::new(),
        },
        Reason::Chain(Proof { form, chains }) => {
            let branching = if let ProofForm::House(house) = *form { Some(house) } else { None };
            let causes = chains.iter().flatten().flat_map(|inference| match inference.cause {
                Cause::House(house) => vec![house],
                Cause::Lock(lock) => houses_of_lock(lock),
                _ => Vec::new(),
            });
            branching.into_iter().chain(causes).collect()
        }
        _ => Vec::new(),
    }
}

/// The base houses, then those that cover them.
fn houses_of_lock(lock: Lock) -> Vec<House> {
    match lock {
        Lock::Intersection { base, cover, .. } => vec![base, cover],
        Lock::Naked { house, .. } | Lock::Hidden { house, .. } => vec![house],
        Lock::Fish { in_rows, bases, covers, .. } => {
            let (base, cover) = fish_kinds(in_rows);
            bits(bases).map(|n| base.house(n)).chain(bits(covers).map(|n| cover.house(n))).collect()
        }
    }
}

/// Names the cell at a position of the board.
type Name<'a> = &'a dyn Fn(usize) -> Cell;

/// The links of a deduction that is a chain.
pub(super) fn links(deduction: &Deduction, name: Name) -> Vec<Link> {
    match &deduction.reason {
        Reason::StrongLinks { digit, links } => alternating(*digit, links, name),
        Reason::Chain(proof) => inferences(proof, name),
        _ => Vec::new(),
    }
}

impl LinkEnd {
    fn new(cells: &[usize], digit: u8, name: Name) -> Self {
        Self { cells: cells.iter().map(|&cell| name(cell)).collect(), digit: digit + 1 }
    }
}

/// Each strong link, and a weak one from its end to the start of the next.
fn alternating(digit: u8, links: &[StrongLink], name: Name) -> Vec<Link> {
    let ends = links.iter().flat_map(|link| &link.ends);
    let ends: Vec<LinkEnd> = ends.map(|cells| LinkEnd::new(cells, digit, name)).collect();
    let kinds = [LinkKind::Strong, LinkKind::Weak].into_iter().cycle();
    let link = |(pair, kind): (&[LinkEnd], _)| Link {
        from: pair[0].clone(),
        to: pair[1].clone(),
        kind,
        chain: 1,
    };
    ends.windows(2).zip(kinds).map(link).collect()
}

fn inferences(proof: &Proof, name: Name) -> Vec<Link> {
    let end = |claim: Claim| LinkEnd::new(&[claim.cell], claim.digit, name);
    let mut links = Vec::new();
    for (number, chain) in (1..).zip(&proof.chains) {
        for inference in chain {
            links.extend(inference.premises.iter().map(|&premise| Link {
                from: end(chain[premise].claim),
                to: end(inference.claim),
                kind: if inference.claim.holds { LinkKind::Strong } else { LinkKind::Weak },
                chain: number,
            }));
        }
    }
    links
}
