//! Finding the cases of a JSON value, wherever an application has put them.
//!
//! An object with a member that is named as a grid is one case. Any other object is searched for
//! members that hold grids. What stands further out is handed inwards, as `outer` members.

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Grid;
use givens_core::vocabulary::Column;

use super::columns::Columns;
use super::member::{Member, Role, best};
use super::objects::Objects;
use super::probe::Reach;
use super::raw::{Kind, Raw, Values};
use super::survey::Survey;
use super::{as_read, case, constraints, others, probe, request, rows, usual};
use crate::ReadErrorKind::Unusable;
use crate::assemble::{Assembler, Item};
use crate::draft::{MAX_CELLS, unreadable};
use crate::messages::JsonFault;
use crate::text::Rows;
use crate::{Halt, Pass, ReadError, text};

/// An object with more members is no case, but a dictionary of them.
const MAX_MEMBERS: usize = MAX_CELLS;

/// Where a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Body,
    /// Inside the body, but in no list of cases.
    Wrapped,
    /// In a list or a dictionary of cases, where a fault must cost no other case.
    Listed,
}

pub(super) struct Walk<'w, 'c, 's, 'a> {
    pub(super) assembler: &'w mut Assembler<'c, 's>,
    pub(super) pass: Pass<'s>,
    /// Gives the line of a value, if the text has lines.
    line_of: &'w mut dyn FnMut(Raw) -> Option<u32>,
    objects: Objects<'a>,
    /// That of the text that is being read.
    survey: Survey<'a>,
}

impl<'w, 'c, 's, 'a> Walk<'w, 'c, 's, 'a> {
    pub(super) fn new(
        assembler: &'w mut Assembler<'c, 's>,
        line_of: &'w mut dyn FnMut(Raw) -> Option<u32>,
    ) -> Self {
        Self {
            pass: assembler.pass,
            assembler,
            line_of,
            objects: Objects::default(),
            survey: Survey::default(),
        }
    }

    /// Reads every value of a text that is known to be valid.
    pub(super) fn read(&mut self, checked: &'a str, survey: Survey<'a>) -> Result<(), Halt> {
        let mut values = Values::of_checked(checked);
        self.survey = survey;
        loop {
            if let Some((object, own)) = self.next_object(&mut values) {
                self.object(object, own, &[], Depth::Body)?;
            } else if let Some(value) = values.next_of(|json| self.survey.length(json)) {
                self.value(value, &[], Depth::Body)?;
            } else {
                break;
            }
        }
        // A search for grids may have been cut short.
        Ok(self.pass.spend(0)?)
    }

    /// Reads a value that is one case or holds several.
    fn value(&mut self, value: Raw<'a>, outer: &[Member<'a>], depth: Depth) -> Result<(), Halt> {
        if let Some((object, own)) = self.next_object(&mut Values::of_checked(value.json())) {
            return self.object(object, own, outer, depth);
        }
        let reading = match value.kind() {
            Kind::List if rows::header_among(outer).is_some() => Rows::Puzzles,
            Kind::List => probe::reading(value, self.pass.options),
            _ => Rows::OneGrid,
        };
        match reading {
            Rows::Puzzles => self.list(value, outer, depth),
            Rows::Either => {
                self.fail(text::rows_or_puzzles(value.elements().count()), value, outer)
            }
            Rows::OneGrid => {
                let case = self.case(value, outer);
                self.push(case, value, outer)
            }
        }
    }

    fn next_object(&mut self, values: &mut Values<'a>) -> Option<(Raw<'a>, Vec<Member<'a>>)> {
        self.objects.next(values, MAX_MEMBERS + 1, &mut self.survey)
    }

    fn object(
        &mut self,
        object: Raw<'a>,
        own: Vec<Member<'a>>,
        outer: &[Member<'a>],
        depth: Depth,
    ) -> Result<(), Halt> {
        self.pass.spend(object.json().len())?;

        if own.len() > MAX_MEMBERS {
            return self.dictionary(object, outer);
        }
        if depth == Depth::Body {
            request::check_body(&own, self.pass.options)
                .map_err(|error| self.refuse(error, object))?;
            if request::is_summary(&own) {
                return Ok(());
            }
        }
        self.record(object, own, outer, depth)
    }

    /// Reads the object or row `whole`, which has these members.
    fn record(
        &mut self,
        whole: Raw<'a>,
        mut members: Vec<Member<'a>>,
        outer: &[Member<'a>],
        depth: Depth,
    ) -> Result<(), Halt> {
        request::refuse_rule_options(&members).map_err(|error| self.refuse(error, whole))?;
        if outer.is_empty()
            && !self.pass.options.reads_progress
            && self.pass.options.allow_classic()
            && !self.pass.options.as_read
            && let Some(case) = usual::case(&members, &mut self.survey, &mut self.line_of)
        {
            return self.assembler.take(Item::record(case));
        }
        as_read::take_back_notes(&members, &mut self.assembler.remarks);
        Member::lift_details(&mut members);
        members.iter_mut().for_each(|member| probe::settle_role(member, &self.pass));
        let own = members.len();
        members.extend(outer);

        // Beside a `box`, a grid may be too small to show for one.
        let has_box = members.iter().any(|member| member.is(Column::Box));
        let holds = |member: &Member| {
            has_box && member.key.is("grid") && member.value.kind() == Kind::Text
                || probe::member_holds_grid(member, Reach::WHOLE, &self.pass)
                || constraints::is_fpuzzles(member.value, &members)
        };
        let grid = best(&members, Column::Grid, holds);
        let is_list = |member: &Member| member.role == Role::List;
        // The object round a list may hold a puzzle of its own.
        if (grid.is_none() || depth != Depth::Listed) && members.iter().any(is_list) {
            let is_of_grid = |member: &Member| member.is(Column::Grid) || member.is(Column::Answer);
            let beside =
                members.iter().filter(|m| !is_list(m) && (grid.is_none() || !is_of_grid(m)));
            let beside: Vec<_> = beside.map(|member| member.outer()).collect();
            for list in members.extract_if(.., |member| is_list(member)) {
                self.list(list.value, &beside, depth)?;
            }
            if grid.is_none() {
                return Ok(());
            }
        }
        match grid {
            Some(grid) => self.named_grid(grid, &members, depth),
            None => self.search(whole, &members, own, depth),
        }
    }

    /// Reads a member that is named as a grid. It may be a column of grids, or wrap a case.
    fn named_grid(
        &mut self,
        grid: Member<'a>,
        members: &[Member<'a>],
        depth: Depth,
    ) -> Result<(), Halt> {
        let is_twin = |other: &Member| {
            other.role == grid.role
                && other.rank == grid.rank
                && other.key.json() == grid.key.json()
                && !other.value.is_same(grid.value)
        };
        if members.iter().any(is_twin) {
            let message = JsonFault::NameTwice { name: grid.name() };
            return self.fail(unreadable(message), grid.value, members);
        }
        if grid.value.kind() == Kind::Object || grid.key.is("data") {
            return self.inside(grid, members, depth);
        }
        let case = self.case(grid.value, members);
        if case.grid.is_err()
            && probe::has_grid_elements(grid.value, &self.pass)
            && (rows::header_among(members).is_some()
                || probe::reading(grid.value, self.pass.options) == Rows::Puzzles)
        {
            return self.inside(grid, members, depth);
        }
        self.push(case, grid.value, members)
    }

    /// Reads an object in which no name points to a grid. The first `own` members are its own.
    fn search(
        &mut self,
        whole: Raw<'a>,
        members: &[Member<'a>],
        own: usize,
        depth: Depth,
    ) -> Result<(), Halt> {
        let (own, outer) = members.split_at(own);
        let named = best(own, Column::Grid, |_| true);
        // In `{"puzzle": "", "full": …}` the puzzle is missing, and the other grid is not it.
        // So it is in one of our results that has only an error.
        let is_missing = named.is_some_and(|grid| grid.value.json() == "\"\"")
            || case::earlier_message(own).is_some();
        let mut holders =
            own.iter().filter(|member| !is_missing && probe::is_holder(member, &self.pass));
        let is_entry = |member: &Member| {
            let is_title = member.value.kind() != Kind::Object
                || member.key.json().contains(|found: char| found.is_ascii_digit());
            let has_id =
                || outer.iter().any(|id| id.is(Column::Id)) && probe::is_grid(member.value);
            member.key.is_numeral()
                || own.len() == 1 && is_title && !has_id()
                || own.iter().any(|other| other.is_gap_beside(member.key))
        };
        // A grid in letters, or a very small one, is known only by its name.
        let is_wrapper = |grid: Member| match grid.value.kind() {
            Kind::Object => case::unwrapped(grid.value).kind() != Kind::Object,
            _ => grid.key.is("data"),
        };
        match (holders.next(), holders.next()) {
            (Some(only), None) if !is_entry(only) || whole.kind() != Kind::Object => {
                self.inside(*only, members, depth)
            }
            (Some(_), _) if whole.kind() == Kind::Object => self.dictionary(whole, outer),
            _ => match named {
                Some(grid) if is_wrapper(grid) => self.inside(grid, members, depth),
                Some(grid) => {
                    let case = self.case(grid.value, members);
                    self.push(case, grid.value, members)
                }
                None => self.fail(case::no_grid(members), whole, members),
            },
        }
    }

    /// Reads the value of `holder`, with the other `members` handed inwards.
    fn inside(
        &mut self,
        holder: Member<'a>,
        members: &[Member<'a>],
        depth: Depth,
    ) -> Result<(), Halt> {
        let others = members.iter().filter(|member| !member.value.is_same(holder.value));
        let outer: Vec<_> =
            others.map(|member| member.outer()).chain(Member::meant_by(holder.key)).collect();
        self.value(holder.value, &outer, if depth == Depth::Body { Depth::Wrapped } else { depth })
    }

    /// Reads an object whose keys are ids or levels: `{"Monday": …, "Tuesday": …}`.
    fn dictionary(&mut self, object: Raw<'a>, outer: &[Member<'a>]) -> Result<(), Halt> {
        let first_grid = object.members().take(8).find(|(_, value)| probe::is_grid(*value));
        let entry = |walk: &Self, pair: (Raw<'a>, Raw<'a>)| {
            // In `{"monday": "<grid>", "tuesday": ""}` the second has lost its grid.
            let is_lost = || {
                matches!(pair.1.json(), "null" | "\"\"")
                    && Member::new(pair).role == Role::Other
                    && object
                        .members()
                        .take(8)
                        .all(|(_, value)| !value.is_set() || probe::is_grid(value))
            };
            if pair.0.is_numeral() || is_lost() {
                return Ok(pair);
            }
            let mut member = Member::new(pair);
            probe::settle_role(&mut member, &walk.pass);
            let is_entry = probe::is_holder(&member, &walk.pass)
                || first_grid.is_some_and(|(key, _)| member.is_gap_beside(key));
            if is_entry { Ok(pair) } else { Err(member) }
        };
        let (mut beside, mut count) = (outer.to_vec(), 0);
        for pair in object.members() {
            self.pass.spend(pair.1.json().len())?;
            match entry(self, pair) {
                Ok(_) => count += 1,
                Err(member) if beside.len() < 2 * MAX_MEMBERS => beside.push(member.outer()),
                Err(_) => {}
            }
        }
        if count == 0 {
            return self.fail(case::no_grid(&[]), object, &[]);
        }
        let mut columns = Columns::new(object, &beside, self.assembler);
        for pair in object.members() {
            let mut members = columns.next_case(Some(pair.0));
            let Ok((key, value)) = entry(self, pair) else { continue };
            members.push(Member::of_key(key, Column::Id));
            members.extend(Member::meant_by(key));
            self.value(value, &members, Depth::Listed)?;
        }
        self.finish(columns, object)
    }

    /// Reads a list in which every element is a case, or holds several.
    fn list(&mut self, list: Raw<'a>, outer: &[Member<'a>], depth: Depth) -> Result<(), Halt> {
        let mut columns = Columns::new(list, outer, self.assembler);
        if depth != Depth::Listed
            && let Err(error) = constraints::check_shared(&columns.shared)
        {
            let refusal = ReadError::new(Unusable, error.cause);
            return Err(self.refuse(ReadError { code: Some(error.code), ..refusal }, list));
        }
        let mut elements = list.elements();
        let header = rows::header_among(outer).or_else(|| {
            let header = rows::header(elements.clone().next()?)?;
            elements.next().map(|_| header)
        });
        let are_bare = columns.is_empty() && self.pass.options.allow_classic();
        loop {
            if are_bare
                && let Some((digits, value)) = elements.next_as(|json| self.survey.digits(json))
            {
                let line = (self.line_of)(value);
                self.assembler
                    .take(Item::record(Case { line, ..Case::new(Grid::classic(digits)) }))?;
            } else if let Some((object, own)) = self.next_object(&mut elements) {
                self.object(object, own, &columns.next_case(None), Depth::Listed)?;
            } else if let Some(element) = elements.next() {
                self.element(element, header.as_deref(), &columns.next_case(None))?;
            } else {
                return self.finish(columns, list);
            }
        }
    }

    /// Accounts for what stood beside `cases` and was not used.
    fn finish(&mut self, mut columns: Columns, cases: Raw) -> Result<(), Halt> {
        columns.others.drain(..).try_for_each(|item| self.assembler.take(item))?;
        columns.finish().or_else(|error| self.fail(error, cases, &[]))
    }

    /// Reads an element of a list that is no object.
    fn element(
        &mut self,
        element: Raw<'a>,
        header: Option<&[Member<'a>]>,
        outer: &[Member<'a>],
    ) -> Result<(), Halt> {
        self.pass.spend(element.json().len())?;
        if let Some(header) = header.filter(|_| element.kind() == Kind::List) {
            return self.record(element, rows::named(element, header), outer, Depth::Listed);
        }
        let case = self.case(element, outer);
        if case.grid.is_ok()
            || probe::is_grid(element)
            || !probe::has_grid_elements(element, &self.pass)
        {
            return self.push(case, element, outer);
        }
        match rows::unnamed(element, &self.pass) {
            Some(fields) => self.record(element, fields, outer, Depth::Listed),
            None => self.list(element, outer, Depth::Listed),
        }
    }

    fn case(&mut self, puzzle: Raw, members: &[Member]) -> Case {
        case::read(puzzle, members, (self.line_of)(puzzle), &self.pass)
    }

    fn refuse(&mut self, error: ReadError, place: Raw) -> Halt {
        Halt::Refused(error.at((self.line_of)(place)))
    }

    fn fail(&mut self, error: CaseError, place: Raw, members: &[Member]) -> Result<(), Halt> {
        self.assembler.take(Item::record(case::fail(error, members, (self.line_of)(place))))
    }

    /// Hands on the case of `puzzle`, and then the other puzzles among its `members`.
    fn push(&mut self, case: Case, puzzle: Raw, members: &[Member]) -> Result<(), Halt> {
        let others = others::puzzles(&case, puzzle, members, &self.pass);
        self.assembler.take(Item::record(case))?;
        others.into_iter().try_for_each(|item| self.assembler.take(item))
    }
}
