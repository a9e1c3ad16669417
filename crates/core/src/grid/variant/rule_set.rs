//! All the rules that make a puzzle a variant.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::constraint::Constraint;
use super::geometry::Geometry;
use super::regions::Regions;
use super::validity;
use crate::error::CaseError;
use crate::grid::shape::Shape;

/// Regions, constraints or an overlap, which are known to make sense together.
#[derive(Debug)]
pub struct Variant {
    regions: Option<Regions>,
    constraints: Vec<Constraint>,
    shape: Shape,
    /// Compiled when it is first needed. A samurai is solved without it.
    geometry: OnceLock<Geometry>,
}

impl Variant {
    pub fn of_overlap(shape: Shape) -> Self {
        Self { regions: None, constraints: Vec::new(), shape, geometry: OnceLock::new() }
    }

    /// The shape that these rules give a grid, and the variant unless they amount to a classic.
    /// A jigsaw has the shape of a Latin square.
    pub fn new(
        mut shape: Shape,
        mut regions: Option<Regions>,
        mut constraints: Vec<Constraint>,
    ) -> Result<(Shape, Option<Self>), CaseError> {
        if let Some(boxes) = regions.as_ref().and_then(|regions| regions.as_boxes(shape.side())) {
            (shape, regions) = (boxes, None);
        } else if regions.is_some() {
            shape = shape.without_boxes();
        }
        let mut globals = 0u32;
        constraints.retain(|constraint| {
            let bit = u32::from(constraint.cells().is_empty()) << constraint.kind() as u32;
            let is_repeated = globals & bit != 0;
            globals |= bit;
            !is_repeated
        });
        if regions.is_none() && constraints.is_empty() && !shape.is_overlap() {
            return Ok((shape, None));
        }
        validity::check(&constraints, shape)?;
        Ok((shape, Some(Self { regions, constraints, shape, geometry: OnceLock::new() })))
    }

    pub fn regions(&self) -> Option<&Regions> {
        self.regions.as_ref()
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    pub fn geometry(&self) -> &Geometry {
        self.geometry
            .get_or_init(|| Geometry::compile(self.shape, self.regions(), &self.constraints))
    }

    /// The names of its rules, each once: `jigsaw, x, cage`.
    pub fn names(&self) -> String {
        let mut kinds: Vec<_> = self.constraints.iter().map(Constraint::kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let jigsaw = self.regions.as_ref().map(|_| "jigsaw");
        let overlap = if self.shape == Shape::SAMURAI { "samurai" } else { "overlap" };
        let frame = jigsaw.or(self.shape.is_overlap().then_some(overlap));
        frame
            .map(str::to_owned)
            .into_iter()
            .chain(kinds.iter().map(ToString::to_string))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Roughly the bytes of memory that it takes.
    pub fn footprint(&self) -> usize {
        let area = self.shape.area();
        let of_constraint = |constraint: &Constraint| match constraint.cells().len() {
            0 => 80 * area,
            cells => size_of::<Constraint>() + 48 * cells,
        };
        let tables = area * (area / 8 + 32);
        size_of::<Self>() + tables + self.constraints.iter().map(of_constraint).sum::<usize>()
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        (&self.regions, &self.constraints) == (&other.regions, &other.constraints)
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.regions, &self.constraints).hash(state);
    }
}
