"""A list of options, with rows that a finger can hit."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.widgets import OptionList

from tutor.ui.art.text import fitted

_WIDEST_LABEL = 44

Row = tuple[str, str, str]
"""A key, a label and a detail."""


class Options(OptionList):
    """Numbered, with a pointer that does not rest on color."""

    _rows: Sequence[Row] = ()
    _pointed_at: int | None = None
    _is_two_lines = False

    def offer(self, rows: Sequence[Row], pointed_at: int, room: int) -> None:
        """They spread out as far as `room`, in lines, allows."""
        self._rows = rows
        self._pointed_at = None
        self._is_two_lines = 3 * len(rows) <= room
        prompts = [self._prompt(place) for place in range(len(rows))]
        apart = [part for prompt in prompts for part in (prompt, None)][:-1]
        self.set_options(apart if self._is_two_lines or 2 * len(rows) <= room else prompts)
        self.highlighted = pointed_at if rows else None
        self._move_pointer()

    def on_option_list_option_highlighted(self) -> None:
        self._move_pointer()

    def _move_pointer(self) -> None:
        moved = {self._pointed_at, self.highlighted}
        self._pointed_at = self.highlighted
        for place in (place for place in moved if place is not None):
            self.replace_option_prompt_at_index(place, self._prompt(place))

    def _prompt(self, place: int) -> Content:
        key, label, detail = self._rows[place]
        is_here = place == self._pointed_at
        width = min(max(cell_len(row[1]) for row in self._rows) + 2, _WIDEST_LABEL)
        return Content.assemble(
            (f" {'▶' if is_here else ' '} {key:1}  ", "bold" if is_here else "bold $hint"),
            (f"{label}\n      " if self._is_two_lines else fitted(label, width), "bold"),
            (f"{detail} ", "" if is_here else "$muted"),
        )
