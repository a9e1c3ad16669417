//! All the rules that make a puzzle a variant.

use std::hash::{Hash, Hasher};

use super::constraint::Constraint;
use super::geometry::Geometry;
use super::regions::Regions;
use super::validity;
use crate::error::CaseError;
use crate::grid::shape::Shape;

/// Regions, constraints or both, which are known to make sense on their shape.
#[derive(Debug)]
pub struct Variant {
    regions: Option<Regions>,
    constraints: Vec<Constraint>,
    geometry: Geometry,
}

impl Variant {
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
        if regions.is_none() && constraints.is_empty() {
            return Ok((shape, None));
        }
        validity::check(&constraints, shape)?;
        let geometry = Geometry::compile(shape, regions.as_ref(), &constraints);
        Ok((shape, Some(Self { regions, constraints, geometry })))
    }

    pub fn regions(&self) -> Option<&Regions> {
        self.regions.as_ref()
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The names of its rules, each once: `jigsaw, x, cage`.
    pub fn names(&self) -> String {
        let mut kinds: Vec<_> = self.constraints.iter().map(Constraint::kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let jigsaw = self.regions.iter().map(|_| "jigsaw".to_owned());
        jigsaw.chain(kinds.iter().map(ToString::to_string)).collect::<Vec<_>>().join(", ")
    }

    /// Roughly the bytes of memory that it takes.
    pub fn footprint(&self) -> usize {
        let area = self.geometry.shape().area();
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
