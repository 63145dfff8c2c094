"""The answer box and the notes under it, and other small parts of a screen."""

from collections.abc import Callable, Sequence
from functools import partial

from tutor.activities.core.note import Note, Tone
from tutor.family.goal import Goal
from tutor.ui.drawing.text import (
    Block,
    Click,
    Line,
    Span,
    clickable,
    fitted,
    meter,
    padded,
    paragraph,
    shortened,
    width_of,
)

INKS = {Tone.PLAIN: "ink", Tone.GOOD: "good", Tone.HINT: "hint", Tone.OOPS: "oops"}
_MARKS = {Tone.GOOD: "✓ "}


def draw_box(draw_text: Callable[[int], Line], width: int = 32) -> Block:
    """`draw_text` is given the width inside the box."""
    typed = padded(draw_text(width - 4), width - 4)
    return [
        [Span(f"╭{'─' * (width - 2)}╮", "accent")],
        [Span("│ ", "accent"), *typed, Span(" │", "accent")],
        [Span(f"╰{'─' * (width - 2)}╯", "accent")],
    ]


def draw_notes(notes: Sequence[Note], tip: str, width: int, rows: int) -> Block:
    """Always `rows` lines, so that nothing above them jumps. The newest notes win."""
    block: Block = []
    for note in notes:
        block += paragraph(_MARKS.get(note.tone, "") + note.text, width, INKS[note.tone])
    block = block[-rows:] or paragraph(tip, width, "muted")[:rows]
    return block + [[]] * (rows - len(block))


def draw_goal(goal: Goal) -> Block:
    said = Span(f"  ✓ {goal.text}", "bold good") if goal.met else Span(f"  {goal.text}", "muted")
    return [
        [Span("Today  ", "muted"), *meter(goal.minutes / goal.wanted_minutes, 20, "good"), said]
    ]


def draw_button(label: str, detail: str, width: int, click: Click, *, lit: bool) -> Block:
    paper = "accent" if lit else "cell"
    ink = "on-color" if lit else "ink"
    room = width - len(label) - 7
    words = [
        Span(f"  {label}   ", f"bold {ink} on {paper}"),
        Span(f"{fitted(detail, room)}  ", f"{ink} on {paper}"),
    ]
    return clickable([[Span("▄" * width, paper)], words, [Span("▀" * width, paper)]], click)


def draw_band(text: str, width: int) -> Block:
    words = Span(shortened(text, width), "bold hint on cell")
    left = (width - width_of([words])) // 2
    sides = (Span(" " * it, "on cell") for it in (left, width - left - width_of([words])))
    return [
        [Span("▄" * width, "cell")],
        [next(sides), words, next(sides)],
        [Span("▀" * width, "cell")],
    ]


def draw_tabs(names: Sequence[str], chosen: str, show: Callable[[str], object]) -> Line:
    def tab(name: str) -> Span:
        if name == chosen:
            return Span(f"[{name}]", "bold on-color on accent", partial(show, name))
        return Span(f" {name} ", "muted", partial(show, name))

    return [span for name in names for span in (tab(name), Span(" "))]
