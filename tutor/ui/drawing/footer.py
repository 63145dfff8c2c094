"""The keys that work now: on one line, or as buttons for a finger."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tutor.ui.drawing.buttons import draw_buttons
from tutor.ui.drawing.text import Block, Click, Line, Span, gap, padded, shortened, width_of

_SHOWN = {
    "escape": "Esc",
    "enter": "Enter",
    "tab": "Tab",
    " ": "Space",
    "down": "↑↓",
    "right": "←→",
}
_AROUND_A_LABEL = 5


class Key(NamedTuple):
    """A key that works now, with its label in the footer."""

    name: str
    label: str
    action: Click


def draw_key_line(keys: Sequence[Key], width: int) -> Block:
    longest = max((cell_len(key.label) for key in keys), default=0)
    # First the gaps close up, and then the longest labels are cut.
    squeezes = [(3, longest), (2, longest), *((1, it) for it in range(longest, 0, -1))]
    for between, room in squeezes:
        line = [gap(1)]
        for key in keys:
            name = Span(_SHOWN.get(key.name, key.name), "bold hint", key.action)
            line += [name, Span(f" {shortened(key.label, room)}", "", key.action), gap(between)]
        if width_of(line) - between <= width:
            break
    return [padded(line[:-1], width)]


def draw_key_buttons(keys: Sequence[Key], width: int) -> Block:
    """With room, a button shows its letter too, since the screens say things like "press a"."""
    has_room = sum(cell_len(key.label) + _AROUND_A_LABEL for key in keys) <= width

    def label(key: Key) -> Line:
        letter = [Span(f"{key.name} ", "bold hint")] if has_room and len(key.name) == 1 else []
        return [*letter, Span(key.label, "bold")]

    return draw_buttons([(label(it), it.action) for it in keys], width)
