//! What is asked for, and whether it can be had.

use std::ops::RangeInclusive;

use givens_core::error::CaseError;
use givens_core::grid::{Constraint, Grid, House, Orbit, Shape, Subject, VariantKind};
use siphasher::sip::SipHasher13;
use strum::VariantArray;

use crate::check::{Minimal, Profile, Rules};
use crate::compose::Refusal;
use crate::compose::limits::{clue_counts, fewest_clues, ratings, refuse_if};
use crate::compose::messages::OrderFault;
use crate::logic::{Rating, Technique};

/// The puzzles to make. Start from [`Order::new`] and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// The side and the boxes.
    pub shape: Shape,
    /// The rules that each puzzle passes. It has exactly one solution even if they do not ask.
    pub rules: Rules,
    /// A technique that the solver must need, because nothing before it on the scale makes a step.
    /// Unless the rules speak of difficulty, no step is then worth more than this technique can be.
    pub technique: Option<Technique>,
    /// A grid whose filled cells are the places of the clues. Its digits play no part.
    pub pattern: Option<Grid>,
    /// Within one version of this library, equal orders give equal puzzles. Orders that differ in
    /// anything give unrelated ones.
    pub seed: u64,
    /// The kinds of variant that each puzzle is, all at once. None makes classic puzzles.
    pub variants: Vec<VariantKind>,
}

/// An order that was not refused, with what follows from it.
pub(super) struct Plan<'a> {
    pub(super) order: &'a Order,
    /// The order's seed, mixed with all else that it asks for.
    pub(super) seed: u64,
    /// A grid without clues, with those rules of the order that need no cells.
    pub(super) empty: Grid,
    /// The rules that are left to check once a puzzle's rating is known to lie within the bounds.
    pub(super) unrated_rules: Rules,
    pub(super) orbits: Vec<Orbit>,
    pub(super) clues: RangeInclusive<usize>,
    /// The lowest rating.
    pub(super) floor: Rating,
    /// The highest rating.
    pub(super) ceiling: Option<Rating>,
}

impl Order {
    /// An order for puzzles that pass the `publish` profile.
    pub fn new(shape: Shape, seed: u64) -> Self {
        let rules = Rules::new(Profile::Publish);
        Self { shape, rules, technique: None, pattern: None, seed, variants: Vec::new() }
    }

    pub(super) fn has(&self, kind: VariantKind) -> bool {
        self.variants.contains(&kind)
    }

    pub(super) fn is_classic(&self) -> bool {
        self.variants.is_empty() && !self.shape.is_overlap()
    }

    /// This order with the shape that its variants ask for.
    pub(super) fn shaped(&self) -> Result<Self, Refusal> {
        use VariantKind::{Samurai, Windoku, X};
        let mut order = self.clone();
        if self.has(Samurai) {
            refuse_if!(
                ![Shape::CLASSIC, Shape::SAMURAI].contains(&self.shape),
                OrderFault::OtherSamurai
            );
            order.shape = Shape::SAMURAI;
            order.variants.retain(|&kind| kind != Samurai);
        }
        let has_cells = order.variants.iter().any(|kind| !matches!(kind, X | Windoku));
        refuse_if!(order.shape.is_overlap() && has_cells, OrderFault::OtherSamurai);
        Ok(order)
    }

    pub(super) fn needs_rating(&self) -> bool {
        self.technique.is_some() || self.rules.needs_rating()
    }

    /// What the order asks for, or its refusal if no puzzle can meet it. This takes no search.
    pub(super) fn plan(&self) -> Result<Plan<'_>, Refusal> {
        let clues = clue_counts(&self.rules, self.shape, self.is_classic())?;
        let empty = self.empty_grid().map_err(|error| Refusal(error.cause))?;
        if let Some(pattern) = &self.pattern {
            refuse_if!(!self.is_classic(), OrderFault::PatternOfVariant);
            pattern.refuse_variant(Subject::Pattern).map_err(|error| Refusal(error.cause))?;
            self.check_pattern(pattern)?;
            check_lines(pattern)?;
        }
        let (floor, ceiling) = self.ratings()?;
        let orbits = self.rules.required_symmetry().orbits(self.shape).collect();
        let rules = self.rules.clone();
        let unrated_rules = Rules { grade: None, min_rating: None, max_rating: None, ..rules };
        let seed = self.mixed_seed();
        Ok(Plan { order: self, seed, empty, unrated_rules, orbits, clues, floor, ceiling })
    }

    fn empty_grid(&self) -> Result<Grid, CaseError> {
        let empty = Grid::empty(self.shape);
        if !self.variants.is_empty() {
            // Any constraint shows whether the shape can be a variant's.
            empty.clone().with_constraints([Constraint::X])?;
        }
        let globals =
            [(VariantKind::X, Constraint::X), (VariantKind::Windoku, Constraint::Windoku)];
        let asked = globals.into_iter().filter(|&(kind, _)| self.has(kind));
        empty.with_constraints(asked.map(|(_, constraint)| constraint))
    }

    /// A hash of the seed and of all that the order asks for. With the seed alone, an easy and a medium
    /// order would strip the same full grids, and so give near copies of each other.
    ///
    /// The hashed text must never change, or a seed would give other puzzles.
    fn mixed_seed(&self) -> u64 {
        let filled = self.pattern.iter().flat_map(Grid::clues).map(|(cell, _)| cell);
        let (Self { shape, rules, technique, seed, .. }, filled) = (self, Vec::from_iter(filled));
        let mut asked = format!(
            "(Order {{ shape: {shape:?}, rules: {rules:?}, technique: {technique:?}, pattern: None, \
             seed: {seed} }}, {filled:?})"
        );
        let kinds = VariantKind::VARIANTS.iter().filter(|&&kind| self.has(kind));
        asked.extend(kinds.map(ToString::to_string));
        SipHasher13::new().hash(asked.as_bytes())
    }

    fn ratings(&self) -> Result<(Rating, Option<Rating>), Refusal> {
        let (floor, ceiling) =
            ratings(&self.rules, Some(self.shape).filter(|_| self.is_classic()))?;
        let side = self.shape.side();
        let technique = self.technique.unwrap_or(Technique::FullHouse);
        let (scale, lowest) = (self.rules.scale, technique.lowest());
        let is_killer = self.has(VariantKind::Killer);
        let is_barred = if is_killer { technique.needs_swaps() } else { technique.needs_cages() };
        let is_barred = is_barred || self.shape.is_overlap() && technique.needs_swaps();
        refuse_if!(is_barred, OrderFault::BarredTechnique { technique });
        let is_used = match self.variants[..] {
            [] => technique.is_used(scale, self.shape),
            _ => technique.is_on(scale) && technique.is_searched(self.shape),
        };
        refuse_if!(
            !is_used,
            OrderFault::UnusedTechnique { technique, scale, side, shape: self.shape }
        );
        if let Some(ceiling) = ceiling {
            refuse_if!(lowest > ceiling, OrderFault::HardTechnique { ceiling, technique, lowest });
        }
        // Full houses alone solve only grids that are nearly full.
        let own = technique.highest().max(Technique::HiddenSingle.highest());
        Ok((floor, if self.rules.needs_rating() { ceiling } else { self.technique.map(|_| own) }))
    }

    fn check_pattern(&self, pattern: &Grid) -> Result<(), Refusal> {
        let (shape, side, clues) = (pattern.shape(), pattern.shape().side(), pattern.clue_count());
        refuse_if!(shape != self.shape, OrderFault::PatternShape { shape, ordered: self.shape });
        let (low, high) = self.rules.clue_range(shape).into_inner();
        refuse_if!(clues > high, OrderFault::DensePattern { clues, high });
        refuse_if!(clues < low, OrderFault::SparsePattern { clues, low });
        let fewest = fewest_clues(shape);
        refuse_if!(clues < fewest, OrderFault::HopelessPattern { clues, side, fewest });
        let symmetry = self.rules.required_symmetry();
        for (cell, _) in pattern.clues() {
            for partner in symmetry.images(shape, cell) {
                refuse_if!(
                    pattern.get(partner) == 0,
                    OrderFault::AsymmetricPattern { symmetry, cell, partner }
                );
            }
        }
        for house in shape.houses().filter(|_| self.rules.minimal == Some(Minimal::Clues)) {
            refuse_if!(
                shape.cells_of(house).all(|cell| pattern.get(cell) != 0),
                OrderFault::FullHouse { house }
            );
        }
        Ok(())
    }
}

/// Refuses a pattern with two empty lines that could swap their digits in any solution.
fn check_lines(pattern: &Grid) -> Result<(), Refusal> {
    let shape = pattern.shape();
    let (width, height) = shape.boxes().unwrap_or((shape.side(), shape.side()));
    for (line, group) in [(House::Row as fn(u8) -> House, height), (House::Column, width)] {
        let is_empty = |&n: &u8| shape.cells_of(line(n)).all(|cell| pattern.get(cell) == 0);
        let empty: Vec<u8> = (0..shape.side()).filter(is_empty).collect();
        for &[a, b] in empty.array_windows() {
            refuse_if!(
                a / group == b / group,
                OrderFault::EmptyLines { first: line(a), second: line(b) }
            );
        }
    }
    Ok(())
}
