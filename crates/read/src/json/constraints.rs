//! The rules among the members of a case: our own `regions` and `constraints`, or those of f-puzzles
//! or ipuz.

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::vocabulary::Column;
use serde_json::{Map, Value};

use super::ipuz::Ipuz;
use super::member::{Member, Role, get};
use super::raw::{Kind, Raw};
use crate::draft::{unknown_constraint, unreadable};
use crate::messages::VariantFault;
use crate::variant::{NamedVariant, VariantSpec, fpuzzles};
use crate::{Boxes, variant};

/// The most bytes of JSON that the rules of one puzzle may take.
const MAX_BYTES: usize = 1 << 20;

/// What the members of a case say about its rules.
#[derive(Default)]
pub(super) struct Declared {
    pub(super) spec: VariantSpec,
    /// Given if the format settles the boxes, and has rules inside its cells too.
    pub(super) boxes: Option<Boxes>,
}

impl Declared {
    pub(super) fn of(puzzle: Raw, members: &[Member]) -> Result<Self, CaseError> {
        let mut declared = Self::default();
        let ipuz = Ipuz::of(members).filter(|ipuz| ipuz.is_declared());
        let mut is_read: fn(&Member) -> bool = is_ours;
        if is_fpuzzles(puzzle, members) {
            let (shape, spec) = fpuzzles::spec_of(&document(members)?)?;
            let boxes = shape.boxes().map_or(Boxes::None, |_| Boxes::Of(shape));
            declared = Self { spec, boxes: Some(boxes) };
            is_read = |member| member.is_own();
        } else if let Some(ipuz) = ipuz {
            ipuz.check_kind()?;
            if ipuz.may_have_rules(puzzle) {
                let (boxes, spec) = variant::ipuz::spec_of(&document(members)?)?;
                declared = Self { spec, boxes: Some(boxes) };
            }
            is_read = |member| member.key.is("zones") || member.key.is("cages");
        }
        for member in
            members.iter().filter(|member| member.role == Role::Constraint && member.value.is_set())
        {
            if is_ours(member) {
                declared.take(member)?;
            } else if !is_read(member) {
                return Err(unknown_constraint(&member.name()));
            }
        }
        let prose = || get(members, "ruleset").or(get(members, "rules"))?.text();
        declared.spec.prose = prose().map(Into::into);
        Ok(declared)
    }

    fn take(&mut self, member: &Member) -> Result<(), CaseError> {
        check_length(member.value.json().len())?;
        if member.key.is("constraints") {
            self.spec.constraints.extend(variant::own::constraints(member.value.json())?);
        } else if self.spec.regions.is_none() {
            self.spec.regions = Some(variant::own::regions(member.value.json())?);
        }
        Ok(())
    }
}

fn is_ours(member: &Member) -> bool {
    member.key.is("constraints") || member.key.is("regions")
}

fn check_length(bytes: usize) -> Result<(), CaseError> {
    let message = || VariantFault::TooLong { bytes, limit: MAX_BYTES };
    (bytes <= MAX_BYTES).then_some(()).ok_or_else(|| unreadable(message()))
}

/// The object's own members, other than those of our format.
fn document(members: &[Member]) -> Result<Map<String, Value>, CaseError> {
    let own = members.iter().filter(|member| member.is_own() && !is_ours(member));
    check_length(own.clone().map(|member| member.value.json().len()).sum())?;
    let parsed = |member: &Member| {
        let value = serde_json::from_str(member.value.json());
        let value = value
            .map_err(|_| unreadable(VariantFault::Malformed { name: member.name().into() }))?;
        Ok((member.key.label().unwrap_or_default().into(), value))
    };
    own.map(parsed).collect()
}

/// Whether `grid` is that of f-puzzles, beside its `size`. Other programs have cells that are objects
/// too, but give a blank its `value`.
pub(super) fn is_fpuzzles(grid: Raw, members: &[Member]) -> bool {
    let cells = || grid.elements().flat_map(Raw::elements);
    let is_blank = |cell: Raw| cell.members().all(|(key, _)| !key.is("value"));
    cells().next().is_some_and(|first| first.kind() == Kind::Object)
        && get(members, "grid").is_some_and(|named| named.is_same(grid))
        && get(members, "size")
            .and_then(Raw::label)
            .is_some_and(|size| size.parse() == Ok(grid.elements().count()))
        && cells().all(|cell| cell.kind() == Kind::Object)
        && (cells().any(is_blank)
            || members.iter().any(|member| member.role == Role::Constraint && !is_ours(member)))
}

/// Refuses a rule that is not read, where no grid says which format it belongs to.
pub(super) fn check_shared(members: &[Member]) -> Result<(), CaseError> {
    let is_foreign = |member: &&Member| {
        member.role == Role::Constraint && member.value.is_set() && !is_ours(member)
    };
    match members.iter().find(is_foreign) {
        Some(member) => Err(unknown_constraint(&member.name())),
        None => Ipuz::of(members).map_or(Ok(()), Ipuz::check_kind),
    }
}

/// `case` as the variant that a member names: `"variant": "x"`, `"type": ["killer"]`.
pub(super) fn as_named(case: Case, members: &[Member]) -> Case {
    let values = members.iter().filter(|member| member.is(Column::Variant)).map(|own| own.value);
    let names = values.flat_map(|value| value.elements().chain([value])).filter_map(Raw::text);
    names.filter(|name| !name.contains("ipuz.org")).fold(case, |case, name| case.declared(&name))
}
