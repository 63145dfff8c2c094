"""Choosing from a list, or from many names side by side."""

from math import ceil

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.widgets import OptionList, Static

from tutor.learner.names import loose_key
from tutor.menus.steps import Choose
from tutor.ui.art.illustrations import draw_illustration
from tutor.ui.art.text import Block, fitted
from tutor.ui.screens.options import OptionsScreen
from tutor.ui.widgets.art import Art
from tutor.ui.widgets.choices import Options
from tutor.ui.widgets.tables import OneTapTable

_TYPING_SECONDS = 2.0


class Choosing(OptionsScreen[Choose]):
    CSS_PATH = "choosing.tcss"
    _typed = ""
    _typed_at = 0.0

    def __init__(self, step: Choose) -> None:
        super().__init__(step)
        self.hear_key = "f2" if step.is_of_names else self.hear_key
        self._question = Static(classes="question")
        self._tip = Static(classes="tip")

    def show(self) -> None:
        self._question.update(Content(self.step.question))
        self._tip.update(Content(self.step.tip))
        self._tip.display = bool(self.step.tip)

    def on_resize(self) -> None:
        self.take(self.step)

    def on_key(self, event: events.Key) -> None:
        """Letters typed close together jump to the first name that starts with them."""
        now = self.household.clock.monotonic()
        char = event.character
        if self.step.is_of_names and char and event.is_printable:
            so_far = self._typed if now - self._typed_at < _TYPING_SECONDS else ""
            self._typed = so_far + char
            self._typed_at = now
            names = [loose_key(option.label) for option in self.step.options]
            for typed in map(loose_key, (self._typed, char)):
                if starts := [
                    at for at, name in enumerate(names) if typed and name.startswith(typed)
                ]:
                    self.point_at(starts[0])
                    self.show()
                    return


class ListScreen(Choosing):
    """A question over a list, under any picture."""

    def body(self) -> ComposeResult:
        self._art = Art(self._draw)
        self._list = Options()
        self._art.display = self.step.picture is not None
        yield from (self._art, self._question, Center(self._list), self._tip)

    def _draw(self, width: int, height: int) -> Block:
        picture = self.step.picture and self.step.picture(self.step.pointed_at)
        return draw_illustration(picture, width, height) if picture is not None else []

    def show(self) -> None:
        super().show()
        step = self.step
        rows = [
            (key, option.label, option.detail)
            for key, option in zip(step.keys, step.options, strict=True)
        ]
        room = self.tutor.size.height - (12 if step.picture else 6)
        self._list.offer(rows, step.pointed_at, room)
        self.set_focus(self._list)
        self._art.redraw()

    def on_option_list_option_highlighted(self) -> None:
        if self._list.highlighted is not None:
            self.point_at(self._list.highlighted)
            self._art.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)


class NamesScreen(Choosing):
    """Many names, in columns, so that a class can be seen at a glance."""

    _down = 1
    """How many names each column has."""

    def body(self) -> ComposeResult:
        self._names = OneTapTable(show_header=False, cell_padding=0)
        yield from (self._question, Center(self._names), self._tip)

    def show(self) -> None:
        super().show()
        self._tip.update("Type the start of a name.")
        self._tip.display = True
        options = self.step.options
        (width, height) = self.tutor.size
        labels = [
            f"{option.label} {option.detail}".strip() if not option.key else option.label
            for option in options
        ]
        size = min(max(map(cell_len, labels), default=0) + 4, width - 2)
        across = max(min((width - 2) // size, ceil(len(options) / 4)), 1)
        self._down = max(ceil(len(options) / across), 1)
        is_roomy = 2 * self._down <= height - 6
        self._names.clear(columns=True)
        for _ in range(ceil(len(options) / self._down)):
            self._names.add_column("", width=size)
        for row in range(self._down):
            cells = (
                Text(f"  {fitted(label, size - 3)}", "bold") for label in labels[row :: self._down]
            )
            self._names.add_row(*cells, height=2 if is_roomy else 1)
        column, row = divmod(self.step.pointed_at, self._down)
        self._names.move_cursor(row=row, column=column)
        self.set_focus(self._names)

    @property
    def _place(self) -> int:
        return self._names.cursor_column * self._down + self._names.cursor_row

    def on_data_table_cell_highlighted(self) -> None:
        if self.step.options:
            self.point_at(min(self._place, len(self.step.options) - 1))

    def on_data_table_cell_selected(self) -> None:
        if self._place < len(self.step.options):
            self.action_choose(self._place)
