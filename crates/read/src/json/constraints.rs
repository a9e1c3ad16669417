//! The rules among the members of a case: our own `regions`, `constraints` and `overlap`, or those
//! of f-puzzles or ipuz.

use givens_core::case::Case;
use givens_core::error::{CaseError, ErrorCode};
use givens_core::vocabulary;
use givens_core::vocabulary::Column;
use serde_json::{Map, Value};

use super::ipuz::Ipuz;
use super::member::{Member, Role, best, get};
use super::others;
use super::raw::{Kind, Raw};
use crate::draft::{unknown_constraint, unreadable};
use crate::messages::{LinkFault, VariantFault};
use crate::variant::{VariantSpec, fpuzzles};
use crate::{Boxes, overlap, variant};

/// The most bytes of JSON that the rules of one puzzle may take.
const MAX_BYTES: usize = 1 << 20;

/// What the members of a case say about its rules.
#[derive(Default)]
pub(super) struct Declared {
    pub(super) spec: VariantSpec,
    /// Given if the format settles the boxes, and has rules inside its cells too.
    pub(super) boxes: Option<Boxes>,
    /// An answer that the format keeps among its rules.
    pub(super) answer: Option<Vec<u32>>,
}

impl Declared {
    /// Outside f-puzzles and ipuz, any member that `may_be_rule` counts too.
    pub(super) fn of(
        puzzle: Raw,
        members: &[Member],
        may_be_rule: impl Fn(&Member) -> bool,
    ) -> Result<Self, CaseError> {
        if is_sudokupad(puzzle, members) {
            let fault = LinkFault::OtherProgram { program: "SudokuPad" };
            return Err(CaseError::new(ErrorCode::Unsupported, fault));
        }
        let mut declared = Self::default();
        let ipuz = Ipuz::of(members).filter(|ipuz| ipuz.is_declared());
        let mut is_read: fn(&Member) -> bool = is_ours;
        if is_fpuzzles(puzzle, members) {
            let document = document(members)?;
            let (shape, spec) = fpuzzles::spec_of(&document)?;
            let boxes = shape.boxes().map_or(Boxes::None, |_| Boxes::Of(shape));
            declared =
                Self { spec, boxes: Some(boxes), answer: fpuzzles::answer_in_cage(&document) };
            is_read = |member| member.is_own();
        } else if let Some(ipuz) = ipuz {
            ipuz.check_kind()?;
            if ipuz.may_have_rules(puzzle) {
                let (boxes, spec) = variant::ipuz::spec_of(&document(members)?)?;
                declared = Self { spec, boxes: Some(boxes), answer: None };
            }
            is_read = |member| member.key.is("zones") || member.key.is("cages");
        }
        let is_open = declared.boxes.is_none() && ipuz.is_none();
        for member in members.iter().filter(|member| member.value.is_set()) {
            match member.role {
                Role::Constraint if is_ours(member) => declared.take(member)?,
                Role::Constraint if is_read(member) => {}
                Role::Constraint if is_of_cages(member) => {
                    check_length(member.value.json().len())?;
                    declared
                        .spec
                        .constraints
                        .extend(variant::own::cages(&member.name(), member.value.json())?);
                }
                Role::Constraint if member.key.is("zones") => {
                    return Err(unknown_constraint("zones"));
                }
                Role::Constraint => others::read_rule(member, &mut declared.spec)?,
                _ if is_open && may_be_rule(member) => {
                    others::read_rule(member, &mut declared.spec)?
                }
                _ => {}
            }
        }
        let prose = best(members, Column::Rules, |member| member.value.kind() == Kind::Text);
        let prose = prose.and_then(|member| member.value.text());
        declared.spec.prose = declared.spec.prose.or(prose.map(Into::into));
        Ok(declared)
    }

    fn take(&mut self, member: &Member) -> Result<(), CaseError> {
        check_length(member.value.json().len())?;
        if member.key.is("constraints") {
            self.spec.constraints.extend(variant::own::constraints(member.value.json())?);
        } else if member.key.is("overlap") {
            self.spec.overlap = self
                .spec
                .overlap
                .or(Some(overlap::named(member.value.json()).map_err(unreadable)?));
        } else if self.spec.regions.is_none() {
            self.spec.regions = Some(variant::own::regions(member.value.json())?);
        }
        Ok(())
    }
}

fn is_ours(member: &Member) -> bool {
    ["constraints", "regions", "overlap"].iter().any(|name| member.key.is(name))
}

fn is_of_cages(member: &Member) -> bool {
    member.key.text().is_some_and(|name| variant::names_cages(&name))
        && member.value.kind() == Kind::List
}

/// `{"cells": [[{}, {"value": 4}, …], …], "cages": […], "metadata": {…}}`, whose rules are only drawn.
fn is_sudokupad(grid: Raw, members: &[Member]) -> bool {
    let is_blank = |cell: Raw| cell.kind() == Kind::Object && !cell.is_set();
    get(members, "cells").is_some_and(|cells| cells.is_same(grid))
        && ["cages", "regions", "metadata"].iter().any(|name| get(members, name).is_some())
        && grid.elements().flat_map(Raw::elements).any(is_blank)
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
        let value =
            value.map_err(|_| unreadable(VariantFault::Malformed { name: member.name() }))?;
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
    let spec = &mut VariantSpec::default();
    members.iter().filter(is_foreign).try_for_each(|member| others::read_rule(member, spec))?;
    Ipuz::of(members).map_or(Ok(()), Ipuz::check_kind)
}

/// `case` as the variant that a member names: `"variant": "x"`, `"type": ["killer"]`.
pub(super) fn as_named(case: Case, members: &[Member]) -> Case {
    members.iter().filter(|member| member.is(Column::Variant)).fold(case, |case, member| {
        let names = member.value.elements().chain([member.value]).filter_map(Raw::text);
        let name = member.key.label().unwrap_or_default();
        let is_type = vocabulary::word(&name).is_none_or(|word| word.english != "variant");
        names.filter(|name| !name.contains("ipuz.org")).fold(case, |case, name| {
            let is_sure = !is_type || variant::names_variant(&name);
            variant::declared(case, &name, is_sure)
        })
    })
}
