"""The child's own facts, in a row or a grid. Each state has a mark as well as a color."""

from collections.abc import Mapping, Sequence

from exercises.skills.base import Fact
from tutor.activities.practice.overview import FactState, Overview
from tutor.ui.art.text import Block, Line, Look, Span, aligned, gap, meter, separated

_LOOKS = {
    FactState.LEARNED_TODAY: Look("★", "bold on-color", "hint"),
    FactState.KNOWN: Look("✓", "on-color", "good"),
    FactState.TO_CHECK: Look("?", "on-color", "accent"),
    FactState.LEARNING: Look("●", "on-color", "accent"),
    FactState.MISSED: Look("!", "on-color", "oops"),
    FactState.NEW: Look("·", "muted", "cell"),
}
_NAMES = {
    FactState.LEARNED_TODAY: "new",
    FactState.KNOWN: "by heart",
    FactState.TO_CHECK: "to check",
    FactState.LEARNING: "right",
    FactState.MISSED: "tricky",
    FactState.NEW: "to come",
}
_ROW_NAME_WIDTH = 3


def draw_chips(overview: Overview, facts: Sequence[Fact], width: int) -> Block:
    """Draw one row of facts. If they do not all fit, it ends just past the first that is new."""
    states = [overview.fact_state(fact) for fact in facts]
    chips = list(map(_chip, facts, states))
    widest_chip = max((len(chip.text) for chip in chips), default=1)
    count = width // (widest_chip + 1)
    first_new = states.index(FactState.NEW) if FactState.NEW in states else len(states)
    end = min(first_new + 2, len(chips))
    start = max(end - count, 0)
    return [separated(chips[start : start + count], gap(1))]


def _chip(fact: Fact, state: FactState) -> Span:
    look = _LOOKS[state]
    text = fact.replace(" ", "")
    return Span(f" {text} {look.mark} ", look.style)


def draw_grid(overview: Overview, skill: str, widest: int, scale: int = 1) -> Block:
    """Draw a skill's facts as a grid, over a count of those that are known by heart."""
    grid = overview.grid(skill)
    facts = [fact for row in grid.rows.values() for fact in row if fact]
    states = {fact: overview.fact_state(fact) for fact in facts}
    most_digits = max(len(str(overview.answer(fact))) for fact in states)
    even_share = (widest - _ROW_NAME_WIDTH) // len(grid.columns)
    cell_width = min(max(even_share, most_digits + 1, 3), 2 + 3 * scale)

    headings = "".join(column.center(cell_width - 1) + " " for column in grid.columns)
    lines = [[gap(_ROW_NAME_WIDTH), Span(headings, "muted")]]
    for name, row in grid.rows.items():
        line = [Span(f"{name:>2} ", "muted")]
        for fact in row:
            if fact is None:
                line.append(gap(cell_width))
            else:
                line += _cell(overview, fact, states[fact], cell_width)
        lines.append(line)
    known, _ = overview.known_in(grid)
    tally = _tally(known, states, cell_width * len(grid.columns))
    lines.append([gap(_ROW_NAME_WIDTH), *tally])
    if scale > 1:
        lines = separated(lines, [])
    return aligned(lines)


def _cell(overview: Overview, fact: Fact, state: FactState, width: int) -> Line:
    """A known fact shows its answer, and any other shows its mark."""
    look = _LOOKS[state]
    if state is FactState.KNOWN:
        text = str(overview.answer(fact))
    elif state is FactState.LEARNED_TODAY:
        text = f"{overview.answer(fact)}{look.mark}"
    else:
        text = look.mark
    inside = width - 1
    return [Span(text[:inside].center(inside), look.style), gap(1)]


def _tally(known: int, states: Mapping[Fact, FactState], width: int) -> Line:
    """Say how many facts are known by heart, and fill the rest of the width with a meter."""
    words = f"{known} of {len(states)} by heart"
    if to_check := list(states.values()).count(FactState.TO_CHECK):
        words += f", {to_check} to check"
    label = Span(f"{words}  ", "bold good" if known else "muted")
    meter_width = width - len(label.text) - 1
    return [label, *meter(known / len(states), meter_width, "good")]


def draw_fact_key() -> Block:
    """Say what each mark means."""
    line = []
    for state, look in _LOOKS.items():
        line.append(Span(f" {look.mark} ", look.style))
        line.append(Span(f" {_NAMES[state]} ", "muted"))
    return [line]
