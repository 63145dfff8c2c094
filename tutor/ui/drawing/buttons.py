"""Rows of buttons three lines tall, for a finger or a mouse."""

from collections.abc import Sequence

from tutor.ui.drawing.text import Block, Click, Line, Span, centered, clickable, gap, width_of

BUTTON_ROWS = 3
_MOST_PADDING = 6


def draw_buttons(buttons: Sequence[tuple[Line, Click]], width: int) -> Block:
    """They share out the spare width."""
    spare = width - sum(width_of(label) + 1 for label, _ in buttons) + 1
    padding = min(max(spare // max(len(buttons), 1), 0), _MOST_PADDING)
    rows: Block = [[] for _ in range(BUTTON_ROWS)]
    for place, (label, click) in enumerate(buttons):
        wide = width_of(label) + padding
        face = [Span(it.text, f"{it.ink} on cell") for it in centered(label, wide)]
        button = clickable([[Span("▄" * wide, "cell")], face, [Span("▀" * wide, "cell")]], click)
        for row, line in zip(rows, button, strict=True):
            row += [gap(bool(place)), *line]
    return rows
