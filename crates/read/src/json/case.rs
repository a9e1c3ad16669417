//! One case from a grid and the members beside it.

use std::borrow::Cow;

use givens_core::case::Case;
use givens_core::error::CaseError;
use givens_core::grid::Shape;
use givens_core::message::Commas;
use givens_core::vocabulary::Column;

use super::constraints::Declared;
use super::grid::Notation;
use super::ipuz::Ipuz;
use super::member::{Member, best, get};
use super::probe::Reach;
use super::raw::{Kind, Raw};
use super::{as_read, constraints, grid, probe, progress};
use crate::draft::{Cells, Draft, earlier_error, unreadable};
use crate::messages::{AnswerFault, GridPart, JsonFault, Note};
use crate::variant::WithVariant;
use crate::{Boxes, Sink, answer, link};

/// The names that can only stand for an answer. `solutions` may be a count, and `solved` a flag.
const SURE_ANSWERS: [&str; 5] = ["solution", "answer", "solución", "solucion", "respuesta"];

/// The most members that a note names.
const MAX_NAMED: usize = 4;

/// The case whose clues are in `puzzle`.
pub(super) fn read(puzzle: Raw, members: &[Member], line: Option<u32>, sink: &Sink) -> Case {
    let (id, level) = (id(members), label(members, Column::Level));
    let mut draft = Draft { line, id: id.as_deref(), level: level.as_deref(), ..Draft::default() };
    let answer = answer(puzzle, members, sink);
    let declared = Declared::of(puzzle, members);
    let mut case = match declared.and_then(|declared| Ok((declared, boxes(puzzle, members)?))) {
        Ok((Declared { spec, boxes: settled }, boxes)) => {
            // What ipuz and f-puzzles leave to their defaults, `box=` may still settle.
            let is_variant = spec.regions.is_some() || !spec.constraints.is_empty();
            draft.boxes =
                spec.boxes(settled.filter(|&own| is_variant || own == Boxes::None).or(boxes));
            let case = finish(draft, (puzzle, settled.is_some()), answer, members, sink);
            constraints::as_named(case.under(spec), members)
        }
        Err(error) => draft.fail(error),
    };
    let reads_progress = sink.options.reads_progress;
    if reads_progress {
        progress::add(&mut case, puzzle, members, sink.options);
    }
    let is_used = |member: &Member| {
        member.value.is_same(puzzle)
            || answer.is_some_and(|answer| answer.is_same(member.value))
            || reads_progress && progress::is_part(member)
    };
    if let Some(note) = set_aside(members.iter().filter(|member| !is_used(member)), sink) {
        case.details_mut().notes.push(note.into());
    }
    if sink.options.as_read {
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

/// The note on those of `members` that hold a grid, if any does.
pub(super) fn set_aside<'m, 'a: 'm>(
    members: impl Iterator<Item = &'m Member<'a>>,
    sink: &Sink,
) -> Option<Note> {
    let holders = members.filter(|member| {
        member.value.json().len() > 16 && probe::member_holds_grid(member, Reach::NEAR, sink)
    });
    let names: Vec<_> =
        holders.take(MAX_NAMED).map(|member| format!("\"{}\"", member.name())).collect();
    match &names[..] {
        [] => None,
        [name] => Some(Note::OtherGrid { name: name.clone() }),
        _ => Some(Note::OtherGrids { names: Commas(names) }),
    }
}

fn finish<'a>(
    mut draft: Draft<'a>,
    (puzzle, has_known_rules): (Raw, bool),
    answer: Option<Raw<'a>>,
    members: &[Member],
    sink: &Sink,
) -> Case {
    let usual = Ok((Notation::default(), Cow::Borrowed(sink.options)));
    let (notation, options) =
        match Ipuz::of(members).map_or(usual, |ipuz| ipuz.notation(sink.options)) {
            Ok(found) => found,
            Err(error) => return draft.fail(error),
        };
    let notation = Notation { has_known_rules, ..notation };
    let of_answer = Notation { takes_every_value: true, ..notation };
    match answer.map(|answer| of_answer.cells(unwrapped(answer), &options)).transpose() {
        Ok(cells) => draft.answer = cells,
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
fn answer<'a>(puzzle: Raw<'a>, members: &[Member<'a>], sink: &Sink) -> Option<Raw<'a>> {
    // One solution among several is no answer key.
    let status = label(members, Column::Status);
    if matches!(status.as_deref(), Some("multiple" | "none" | "clash" | "unsolvable" | "broken")) {
        return None;
    }
    let count = |value| {
        let cells =
            Notation { takes_every_value: true, ..Notation::default() }.cells(value, sink.options);
        Some(cells.and_then(|cells: Cells| cells.into_marks(GridPart::Puzzle)).ok()?.len())
    };
    let fits = |member: &Member<'a>| {
        if SURE_ANSWERS.iter().any(|name| member.key.is(name)) {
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
