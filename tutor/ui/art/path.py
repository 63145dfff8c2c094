"""The child's own view: stops, facts and the week. Each has a mark as well as a color."""

from collections.abc import Sequence

from exercises.path import Stop
from exercises.skills.base import Fact
from tutor.activities.practice.overview import FactState, Overview, StopState
from tutor.ui.art.companion import draw_companion
from tutor.ui.art.text import (
    Block,
    Line,
    Span,
    aligned,
    centered,
    fitted,
    gap,
    meter,
    side_by_side,
    spaced,
    wrapped,
)

STOP_LOOKS = {
    StopState.GOLD: ("★", "on-color", "hint"),
    StopState.PASSED: ("✓", "on-color", "good"),
    StopState.HERE: ("●", "on-color", "accent"),
    StopState.OPEN: ("○", "ink", "cell"),
    StopState.LATER: ("·", "muted", "cell"),
}
_FACT_LOOKS = {
    FactState.LEARNED_TODAY: ("★", "bold on-color on hint"),
    FactState.KNOWN: ("✓", "on-color on good"),
    FactState.TO_CHECK: ("?", "on-color on accent"),
    FactState.LEARNING: ("●", "on-color on accent"),
    FactState.MISSED: ("!", "on-color on oops"),
    FactState.NEW: ("·", "muted on cell"),
}
_WALKED = (StopState.GOLD, StopState.PASSED, StopState.HERE)
_STOP_WIDTH = 15
_LARGE = (110, 33)


def scale_for(width: int, height: int) -> int:
    """2 in a large window, and otherwise 1."""
    return 2 if width >= _LARGE[0] and height >= _LARGE[1] else 1


def stop_look(overview: Overview, stop: Stop) -> tuple[str, str, str]:
    """Its mark, and the mark's ink and paper. A game still to play has a mark of its own."""
    state = overview.stop_state(stop)
    mark, ink, paper = STOP_LOOKS[state]
    return "◆" if stop.game and state not in _WALKED else mark, ink, paper


def draw_trail(overview: Overview, width: int, scale: int) -> Block:
    """The stops around the current one, as beads on a line."""
    room = _STOP_WIDTH + 6 * (scale - 1)
    beads = []
    size = 7 * scale + (scale - 1)
    for stop in overview.neighbors(min(width // room, 5)):
        mark, ink, paper = stop_look(overview, stop)
        state = overview.stop_state(stop)
        side = (room - size) // 2
        walked = Span("━" * side, "hint")
        ahead = Span("┄" * side, "muted")
        middle = [
            walked if state in _WALKED else ahead,
            Span(mark.center(size), f"bold {ink} on {paper}"),
            walked if state in _WALKED[:2] else ahead,
        ]
        body = [centered([Span(" " * size, f"on {paper}")], room)] * (scale - 1)
        top, bottom = (centered([Span(block * (size - 2), paper)], room) for block in "▄▀")
        name = Span(stop.title, "bold" if stop is overview.stop else "muted")
        bead = [top, *body, middle, *body, bottom, centered([name], room)]
        beads.append(bead)
    return side_by_side(beads, 0)


def draw_chips(overview: Overview, facts: Sequence[Fact], width: int) -> Block:
    """One row of facts. If they do not all fit, it starts near the first that is new."""
    states = [overview.fact_state(fact) for fact in facts]
    chips = [
        Span(f" {fact.replace(' ', '')} {_FACT_LOOKS[state][0]} ", _FACT_LOOKS[state][1])
        for fact, state in zip(facts, states, strict=True)
    ]
    count = width // (max((len(chip.text) for chip in chips), default=1) + 1)
    newest = [*states, FactState.NEW].index(FactState.NEW)
    first = max(min(newest - count + 2, len(chips) - count), 0)
    return [[span for chip in chips[first : first + count] for span in (chip, gap(1))][:-1]]


def draw_grid(overview: Overview, skill: str, widest: int, scale: int = 1) -> Block:
    """A known fact shows its answer, and under the grid they are counted."""
    grid = overview.grid(skill)
    states = {fact: overview.fact_state(fact) for row in grid.rows.values() for fact in row if fact}
    digits = max(len(str(overview.answer(fact))) for fact in states)
    size = min(max((widest - 3) // len(grid.columns), digits + 1, 3), 2 + 3 * scale)
    known = [
        fact
        for fact, state in states.items()
        if state in (FactState.KNOWN, FactState.LEARNED_TODAY)
    ]

    def cell(fact: Fact | None) -> Line:
        if fact is None:
            return [gap(size)]
        mark, ink = _FACT_LOOKS[states[fact]]
        if fact in known:
            star = mark if states[fact] is FactState.LEARNED_TODAY else ""
            mark = f"{overview.answer(fact)}{star}"
        return [Span(mark[: size - 1].center(size - 1), ink), gap(1)]

    names = "".join(column.center(size - 1) + " " for column in grid.columns)
    rows = [
        [Span(f"{name:>2} ", "muted"), *(span for fact in facts for span in cell(fact))]
        for name, facts in grid.rows.items()
    ]
    to_check = list(states.values()).count(FactState.TO_CHECK)
    said = f"{len(known)} of {len(states)} by heart" + (
        f", {to_check} to check" if to_check else ""
    )
    count = Span(f"{said}  ", "bold good" if known else "muted")
    bar = meter(len(known) / len(states), size * len(grid.columns) - len(count.text) - 1, "good")
    lines = [[gap(3), Span(names, "muted")], *rows, [gap(3), count, *bar]]
    return aligned(spaced(([line] for line in lines), apart=scale > 1))


def draw_fact_key() -> Block:
    names = ("new", "by heart", "to check", "right", "tricky", "to come")
    looks = zip(_FACT_LOOKS.values(), names, strict=True)
    pairs = ((Span(f" {mark} ", ink), Span(f" {name} ", "muted")) for (mark, ink), name in looks)
    return [[span for pair in pairs for span in pair]]


def draw_week(overview: Overview) -> Block:
    def mark(is_today: bool, practiced: bool) -> Span:
        if practiced:
            return Span("✓ ", "good")
        return Span("○ ", "accent") if is_today else Span("· ", "muted")

    week = overview.week
    names = [
        Span(f"{day:%a}"[0] + " ", "bold" if day == overview.today else "muted") for day, _ in week
    ]
    return [names, [mark(day == overview.today, practiced) for day, practiced in week]]


def draw_pip(overview: Overview, scale: int) -> Block:
    return draw_companion(overview.earned.worn(overview.learner.settings, "hat"), scale)


def draw_bubble(text: str, width: int) -> Block:
    rows = [[Span(fitted(row, width - 6), "bold")] for row in wrapped(text, width - 6)]
    sides = [
        [Span("◀ " if not at else "  ", "muted"), Span("│ ", "muted"), *row, Span(" │", "muted")]
        for at, row in enumerate(rows)
    ]
    top, bottom = (
        [Span(f"  {corners[0]}{'─' * (width - 4)}{corners[1]}", "muted")]
        for corners in ("╭╮", "╰╯")
    )
    return [top, *sides, bottom]
