"""The number pad. A tap on it is a key like any other, and waits its turn among them."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events

from tutor.ui.controls.canvas import Canvas
from tutor.ui.drawing.buttons import draw_buttons
from tutor.ui.drawing.text import Block, Span

DIGITS = "1234567890"
_NAMED = {"backspace": "Erase", "enter": "Enter"}
_LABELS = {"-": "−", "x": "×", " ": "Space", **_NAMED}


class Pad(Canvas):
    """Shows the digits, signs and words that `offered` gives, then Backspace and Enter."""

    def __init__(self, offered: Callable[[], Sequence[str]]) -> None:
        super().__init__(self._draw_keys, lambda click, _: click(), "bar", "pad")
        self._offered = offered

    def _draw_keys(self, width: int, _: int) -> Block:
        def label(key: str) -> list[Span]:
            return [Span(_LABELS.get(key, key), "bold" if key.isdecimal() else "bold hint")]

        keys = [*self._offered(), *_NAMED]
        return draw_buttons([(label(it), partial(self._press, it)) for it in keys], width)

    def _press(self, key: str) -> None:
        if len(key) == 1 or key in _NAMED:
            self.app.post_message(events.Key(key, None if key in _NAMED else key))
        else:
            self.app.post_message(events.Paste(key))
