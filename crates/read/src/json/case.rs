//! One case from a grid and the members beside it.

use std::borrow::Cow;

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Shape;
use givens_core::vocabulary::Column;

use super::constraints::Declared;
use super::grid::Notation;
use super::ipuz::Ipuz;
use super::member::{Member, best, get};
use super::raw::{Kind, Raw};
use super::{as_read, constraints, grid, others, probe, progress};
use crate::alphabet::Mark;
use crate::draft::{Cells, Draft, earlier_error, unreadable};
use crate::messages::{AnswerFault, GridPart, JsonFault};
use crate::variant::WithVariant;
use crate::{Boxes, Pass, answer, link};

/// Whether its name can only stand for an answer. `solutions` may be a count, and `solved` a flag.
fn is_sure_answer(member: &Member) -> bool {
    let name = member.key.label().unwrap_or_default();
    givens_core::title::is_answer_word(&name)
        && !["solved", "resuelto"].iter().any(|flag| member.key.is(flag))
}

/// The case whose clues are in `puzzle`.
pub(super) fn read(puzzle: Raw, members: &[Member], line: Option<u32>, pass: &Pass) -> Case {
    let (id, level) = (id(members), label(members, Column::Level));
    let mut draft = Draft { line, id: id.as_deref(), level: level.as_deref(), ..Draft::default() };
    let answer = answer(puzzle, members, pass);
    let is_used = |member: &Member| {
        member.value.is_same(puzzle)
            || answer.is_some_and(|answer| answer.is_same(member.value))
            || pass.options.reads_progress && progress::is_part(member)
    };
    let may_be_rule =
        |member: &Member| !is_used(member) && others::may_be_rule(member, members, pass);
    let declared = Declared::of(puzzle, members, may_be_rule);
    let mut case = match declared.and_then(|declared| Ok((declared, boxes(puzzle, members)?))) {
        Ok((Declared { spec, boxes: settled, answer: own_answer }, boxes)) => {
            draft.answer = own_answer
                .map(|digits| Cells::Marks(digits.into_iter().map(Mark::Number).collect()));
            // What ipuz and f-puzzles leave to their defaults, `box=` may still settle.
            let is_variant = spec.regions.is_some() || !spec.constraints.is_empty();
            draft.boxes =
                spec.boxes(settled.filter(|&own| is_variant || own == Boxes::None).or(boxes));
            let case = finish(draft, (puzzle, settled.is_some()), answer, members, pass);
            constraints::as_named(case.under(spec), members)
        }
        Err(error) => draft.fail(error),
    };
    if pass.options.reads_progress {
        progress::add(&mut case, puzzle, members, pass.options);
    }
    if let Some(note) = others::note(members.iter().filter(|member| !is_used(member)), pass) {
        case.details_mut().notes.push(note.into());
    }
    if pass.options.as_read {
        as_read::keep(&mut case, (puzzle, answer), members);
    }
    as_read::take_back(&mut case, members);
    case
}

/// The case that has `error` in place of a grid.
pub(super) fn fail(error: CaseError, members: &[Member], line: Option<u32>) -> Case {
    let mut case = Draft { line, id: id(members).as_deref(), ..Draft::default() }.fail(error);
    as_read::take_back(&mut case, members);
    case
}

/// Why an object in which no grid was found is no case.
pub(super) fn no_grid(members: &[Member]) -> CaseError {
    constraints::check_shared(members).err().unwrap_or_else(|| match earlier_message(members) {
        Some(message) => earlier_error(&message),
        None => unreadable(JsonFault::NoGrid),
    })
}

/// The message of `{"error": {"message": …}}`.
pub(super) fn earlier_message<'a>(members: &[Member<'a>]) -> Option<Cow<'a, str>> {
    get(members, "error")?.members().find(|(key, _)| key.is("message"))?.1.text()
}

fn finish<'a>(
    mut draft: Draft<'a>,
    (puzzle, has_known_rules): (Raw, bool),
    answer: Option<Raw<'a>>,
    members: &[Member],
    pass: &Pass,
) -> Case {
    let usual = Ok((Notation::default(), Cow::Borrowed(pass.options)));
    let (notation, options) =
        match Ipuz::of(members).map_or(usual, |ipuz| ipuz.notation(pass.options)) {
            Ok(found) => found,
            Err(error) => return draft.fail(error),
        };
    let is_overlap = matches!(draft.boxes, Some(Boxes::Of(shape)) if shape.is_overlap());
    let notation = Notation { has_known_rules, is_overlap, ..notation };
    let of_answer = Notation { takes_every_value: true, ..notation };
    match answer.map(|answer| of_answer.cells(unwrapped(answer), &options)).transpose() {
        Ok(cells) => draft.answer = cells.or(draft.answer.take()),
        Err(error) => {
            return draft.fail(unreadable(AnswerFault::Unreadable { cause: error.into() }));
        }
    }
    if let Some(text) = puzzle.text()
        && let Some(link) = link::in_field(&text)
    {
        return link.finish(draft, &options);
    }
    match notation.cells(puzzle, &options) {
        Ok(cells) => draft.finish(cells, &options),
        Err(error) => draft.fail(error),
    }
}

fn label<'a>(members: &[Member<'a>], column: Column) -> Option<Cow<'a, str>> {
    let is_label = |member: &Member| matches!(member.value.kind(), Kind::Text | Kind::Number);
    best(members, column, is_label)?.value.label()
}

fn id<'a>(members: &[Member<'a>]) -> Option<Cow<'a, str>> {
    let id = label(members, Column::Id)?;
    Some(match Ipuz::of(members) {
        Some(ipuz) if id.contains(['<', '&']) => ipuz.plain_title(id),
        _ => id,
    })
}

fn boxes(puzzle: Raw, members: &[Member]) -> Result<Option<Boxes>, CaseError> {
    if let Some(named) = get(members, "box") {
        return named.text().unwrap_or_default().parse().map(Some).map_err(unreadable);
    }
    if Ipuz::of(members).is_some_and(Ipuz::is_latin_square) {
        return Ok(Some(Boxes::None));
    }
    // API Ninjas gives the box as `width` and `height`. Elsewhere those measure the grid.
    let length = |name| u8::try_from(get(members, name)?.whole()?).ok();
    let shape = length("width").and_then(|width| Shape::with_boxes(width, length("height")?));
    let fits = |shape: &Shape| {
        puzzle.elements().count() == usize::from(shape.side())
            && !puzzle.elements().any(grid::is_cell)
    };
    Ok(shape.filter(fits).map(Boxes::Of))
}

/// The member with the answer. One with a less sure name counts only if it fits the puzzle.
fn answer<'a>(puzzle: Raw<'a>, members: &[Member<'a>], pass: &Pass) -> Option<Raw<'a>> {
    // One solution among several is no answer key.
    let status = label(members, Column::Status);
    if matches!(status.as_deref(), Some("multiple" | "none" | "clash" | "unsolvable" | "broken")) {
        return None;
    }
    let count = |value| {
        let cells =
            Notation { takes_every_value: true, ..Notation::default() }.cells(value, pass.options);
        Some(cells.and_then(|cells: Cells| cells.into_marks(GridPart::Puzzle)).ok()?.len())
    };
    let fits = |member: &Member<'a>| {
        if is_sure_answer(member) {
            return member.value.is_set();
        }
        let key = unwrapped(member.value);
        probe::is_grid(key)
            || count(key)
                .is_some_and(|key| count(puzzle).is_some_and(|area| answer::fit(key, area)))
    };
    // Shadify calls the puzzle `task` and its answer `grid`.
    let beside_task = || {
        get(members, "task").filter(|task| task.is_same(puzzle))?;
        get(members, "grid").filter(|grid| grid.is_set())
    };
    best(members, Column::Answer, fits).map(|member| member.value).or_else(beside_task)
}

/// The grid in a value such as `{"grid": …, "html": …}` or `["…"]`.
pub(super) fn unwrapped(wrapper: Raw) -> Raw {
    if !wrapper.is_container() {
        return wrapper;
    }
    let inner = || {
        let members: Vec<_> = wrapper.members().take(64).map(Member::new).collect();
        let named = |column| best(&members, column, |_| true);
        named(Column::Answer).or_else(|| named(Column::Grid)).map(|member| member.value)
    };
    let only = || {
        let mut elements = wrapper.elements();
        elements.next().filter(|first| !grid::is_cell(*first) && elements.next().is_none())
    };
    inner().or_else(only).unwrap_or(wrapper)
}
