"""A list of options, with rows that a finger can hit."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.widgets import OptionList

from tutor.ui.art.text import fitted, separated

_WIDEST_LABEL = 44

Row = tuple[str, str, str]
"""A key, a label and a detail."""


class Options(OptionList):
    """Options with their keys, and a pointer that can be seen without color."""

    _rows: Sequence[Row] = ()
    _pointed_at: int | None = None
    _is_two_lines = False

    def offer(self, rows: Sequence[Row], pointed_at: int, room: int) -> None:
        """Show the rows. If `room` has enough lines, they get dividers, and then two lines each."""
        self._rows = rows
        self._pointed_at = None
        self._is_two_lines = 3 * len(rows) <= room
        options: list[Content | None] = [self._prompt(place) for place in range(len(rows))]
        if 2 * len(rows) <= room:
            options = separated(options, None)  # Textual draws None as a divider.
        self.set_options(options)
        self.highlighted = pointed_at if rows else None
        self._move_pointer()

    def on_option_list_option_highlighted(self) -> None:
        self._move_pointer()

    def _move_pointer(self) -> None:
        old_and_new = {self._pointed_at, self.highlighted}
        self._pointed_at = self.highlighted
        for place in old_and_new:
            if place is not None:
                self.replace_option_prompt_at_index(place, self._prompt(place))

    def _prompt(self, place: int) -> Content:
        """Draw one row: any pointer, and then its key, label and detail."""
        key, label, detail = self._rows[place]
        if self._is_two_lines:
            label += "\n      "
        else:
            label = fitted(label, self._label_width())
        if place == self._pointed_at:
            return Content.assemble((f" ▶ {key:1}  ", "bold"), (label, "bold"), (f"{detail} ", ""))
        return Content.assemble(
            (f"   {key:1}  ", "bold $hint"), (label, "bold"), (f"{detail} ", "$muted")
        )

    def _label_width(self) -> int:
        longest = max(cell_len(label) for _, label, _ in self._rows)
        return min(longest + 2, _WIDEST_LABEL)
