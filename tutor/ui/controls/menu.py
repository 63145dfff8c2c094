"""A numbered list to choose from, by arrows, by number or by click."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from tutor.learner.names import loose_key
from tutor.ui.controls.moving import Cursor
from tutor.ui.drawing.text import Block, Click, Span, clickable, fitted, spaced
from tutor.ui.inputs import Repeatable

_NUMBER_KEYS = "1234567890"
_TYPING_SECONDS = 2.0


class Item(NamedTuple):
    """One row of a menu."""

    label: str
    detail: str
    action: Click
    key: str = ""
    """By default, its place in the list."""


class Menu:
    """Items, and the cursor among them."""

    def __init__(self, items: Sequence[Item] = (), place: int = 0) -> None:
        self.items, self.cursor = list(items), Cursor(place)
        self._typed, self._typed_at = "", 0.0

    @property
    def place(self) -> int:
        return self.cursor.place

    def offer(self, items: Sequence[Item]) -> None:
        """Show these instead. The pointer stays on the item that it was on, if it can."""
        pointed_at = [item.label for item in self.items[self.place : self.place + 1]]
        places = [place for place, item in enumerate(items) if item.label in pointed_at]
        nearest = min(places or range(len(items)), key=lambda it: abs(it - self.place), default=0)
        self.items, self.cursor.place = list(items), nearest

    def key(self, place: int) -> str:
        return self.items[place].key or _NUMBER_KEYS[place : place + 1]

    def choose(self, place: int | None = None) -> None:
        self.cursor.place = self.place if place is None else place
        self.items[self.place].action()

    def press(self, key: str) -> None:
        keys = [self.key(place) for place in range(len(self.items))]
        if not self.cursor.press(key, len(keys)) and key in keys:
            self.choose(keys.index(key))

    def press_or_jump(self, key: str, char: str, at: float) -> None:
        """Letters typed close together jump to the first label that starts with them."""
        so_far = self._typed if at - self._typed_at < _TYPING_SECONDS else ""
        if not (char.isalpha() or (char and so_far and not char.isdecimal())):
            self.press(key)
            return
        self._typed, self._typed_at = so_far + char, at
        labels = [loose_key(item.label) for item in self.items]
        starts = (
            place
            for typed in (self._typed, char)
            for place, it in enumerate(labels)
            if it.startswith(loose_key(typed))
        )
        self.cursor.place = next(starts, self.place)

    def draw(self, width: int, height: int) -> Block:
        """Spaced out where there is room, and scrolled where there is not."""
        count = len(self.items)
        label_width = min(max(cell_len(it.label) for it in self.items) + 3, 44)
        detail_width = max(max(cell_len(it.detail) for it in self.items) + 2, 32 - label_width)
        detail_width = min(detail_width, width - label_width - 8)
        shown = count if count <= height else max(height - 1, 1)
        rows = []
        for place in self.cursor.window(count, shown):
            item, here = self.items[place], place == self.place
            paper = "on-color on accent" if here else "on cell"
            row = [
                Span(f" {'▶' if here else ' '} {self.key(place):1}  ", f"bold hint {paper}"),
                Span(fitted(item.label, label_width), f"bold {paper}"),
                Span(fitted(item.detail, detail_width), f"muted {paper}"),
            ]
            rows.append(clickable([row], partial(self.choose, place)))
        block = spaced(rows, apart=2 * count - 1 <= height)
        if shown < count:
            more = Repeatable(partial(self.press, "pagedown"))
            block.append([Span(f"↑↓ {count - shown} more", "muted", more)])
        return block
