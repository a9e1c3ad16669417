"""Teaches Schemathesis what a puzzle is. A random string only ever earns a refusal."""

import math
from typing import Any

import schemathesis
from hypothesis import strategies as st
from schemathesis import Case, CheckContext, HookContext, Response
from support import GOOD, MISPRINT, SOLUTION

GRIDS = [
    GOOD,
    MISPRINT,
    SOLUTION,
    # A clash; no solution; seven solutions; every solution.
    "11" + "." * 79,
    ".876543212........3........4........5........6........7........8........9........",
    "..3.....4..4..6.2..7.35.9.6..65.9...............1.82..2.5.43.9..4.9..8..3.....1..",
    "." * 81,
    # Other sides: 4 with one solution and with two, 6, 5 without boxes, and 16.
    "1..4.4....4.4..1",
    ".....1..1.43.31.",
    "123456" + "." * 30,
    "12345" + "." * 20,
    "123456789ABCDEFG" + "." * 240,
    # Unreadable.
    GOOD[:80],
]


def as_rows(grid: str) -> list[list[int]]:
    side = math.isqrt(len(grid))
    cells = [int(cell, 36) for cell in grid.replace(".", "0")]
    return [cells[start : start + side] for start in range(0, len(cells), side)]


strings = st.sampled_from(GRIDS)
grids = strings | strings.map(as_rows)
labelled = st.fixed_dictionaries(
    {"grid": grids}, optional={"id": st.text(max_size=20), "solution": grids}
)
BODIES: dict[str, st.SearchStrategy[Any]] = {
    "application/json": st.fixed_dictionaries(
        {"grids": st.lists(grids | labelled, min_size=1, max_size=3)}
    ),
    "text/plain": st.lists(strings, min_size=1, max_size=3).map("\n".join),
}
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>'


@st.composite
def with_puzzles(draw: st.DrawFn, case: Case) -> Case:
    """Gives most requests real puzzles, and few enough options that they seldom contradict."""
    if case.media_type in BODIES and draw(st.sampled_from([True, True, True, False])):
        case.body = DRAWING if case.path == "/show" else draw(BODIES[case.media_type])
        options = draw(st.permutations(sorted((case.query or {}).items())))
        case.query = dict(options[:3])
    return case


@schemathesis.hook
def flatmap_case(context: HookContext, case: Case) -> st.SearchStrategy[Case]:
    return with_puzzles(case)


def is_answer(response: Response) -> bool:
    """Whether a reply holds a file or a result that the schema describes field by field."""
    if response.status_code != 200:
        return False
    if response.headers["content-type"][0] != "application/json":
        return "content-disposition" in response.headers or response.request.method == "GET"
    return any("error" not in result for result in response.json().get("results", []))


@schemathesis.check
class EveryOperationAnswers:
    """Fails a run in which some operation only refused, since its replies went unchecked."""

    def __init__(self) -> None:
        self.asked: set[str] = set()
        self.answered: set[str] = set()

    def after_response(self, ctx: CheckContext, response: Response, case: Case) -> None:
        self.asked.add(case.operation.label)
        if is_answer(response):
            self.answered.add(case.operation.label)

    def after_run(self, ctx: CheckContext) -> None:
        if silent := self.asked - self.answered:
            raise AssertionError(f"no answer from {', '.join(sorted(silent))}")
