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
from tutor.menus.steps import Choose, Option
from tutor.ui.art.illustrations import draw_illustration
from tutor.ui.art.text import Block, fitted
from tutor.ui.screens.options import OptionsScreen
from tutor.ui.widgets.art import Art
from tutor.ui.widgets.choices import Options
from tutor.ui.widgets.tables import OneTapTable

_TYPING_SECONDS = 2.0
"""Letters that are typed less than this far apart spell the start of one name."""
_NAMES_IN_A_SHORT_COLUMN = 4


class Choosing(OptionsScreen[Choose]):
    """What the list and the columns of names share: a question, a tip, and jumping to a name."""

    CSS_PATH = "choosing.tcss"
    _typed = ""
    _typed_at = 0.0

    def __init__(self, step: Choose) -> None:
        super().__init__(step)
        if step.is_of_names:  # Every letter is needed for typing a name.
            self.hear_key = "f2"
        self._question = Static(classes="question")
        self._tip = Static(classes="tip")

    def show(self) -> None:
        self._question.update(Content(self.step.question))
        self._tip.update(Content(self.step.tip))
        self._tip.display = bool(self.step.tip)

    def on_resize(self) -> None:
        self.show_step(self.step)

    def on_key(self, event: events.Key) -> None:
        """Letters typed close together jump to the first name that starts with them."""
        char = event.character
        if not (self.step.is_of_names and char and event.is_printable):
            return
        now = self.household.clock.monotonic()
        if now - self._typed_at >= _TYPING_SECONDS:
            self._typed = ""
        self._typed += char
        self._typed_at = now
        if not self._jump_to(self._typed):
            self._jump_to(char)

    def _jump_to(self, start: str) -> bool:
        """Point at the first name with this start. Returns False if there is none."""
        wanted = loose_key(start)
        for place, option in enumerate(self.step.options):
            if wanted and loose_key(option.label).startswith(wanted):
                self.point_at(place)
                self.show()
                return True
        return False


class ListScreen(Choosing):
    """A question over a list, under any picture."""

    def body(self) -> ComposeResult:
        self._art = Art(self._draw)
        self._list = Options()
        self._art.display = self.step.picture is not None
        yield from (self._art, self._question, Center(self._list), self._tip)

    def _draw(self, width: int, height: int) -> Block:
        if not self.step.picture:
            return []
        picture = self.step.picture(self.step.pointed_at)
        return draw_illustration(picture, width, height) if picture is not None else []

    def show(self) -> None:
        super().show()
        step = self.step
        keyed_options = zip(step.keys, step.options, strict=True)
        rows = [(key, option.label, option.detail) for key, option in keyed_options]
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

    _row_count = 1

    def body(self) -> ComposeResult:
        self._names = OneTapTable(show_header=False, cell_padding=0)
        yield from (self._question, Center(self._names), self._tip)

    def show(self) -> None:
        super().show()
        self._tip.update("Type the start of a name.")
        self._tip.display = True
        self._fill_columns([_name_of(option) for option in self.step.options])
        column, row = divmod(self.step.pointed_at, self._row_count)
        self._names.move_cursor(row=row, column=column)
        self.set_focus(self._names)

    def _fill_columns(self, names: list[str]) -> None:
        """The names run down each column in turn."""
        width, height = self.tutor.size
        room = width - 2
        longest_name = max(map(cell_len, names), default=0)
        column_width = min(longest_name + 4, room)
        columns_wanted = ceil(len(names) / _NAMES_IN_A_SHORT_COLUMN)
        most_columns = max(min(room // column_width, columns_wanted), 1)
        self._row_count = max(ceil(len(names) / most_columns), 1)
        row_height = 2 if 2 * self._row_count <= height - 6 else 1
        self._names.clear(columns=True)
        for _ in range(ceil(len(names) / self._row_count)):
            self._names.add_column("", width=column_width)
        cells = [Text(f"  {fitted(name, column_width - 3)}", "bold") for name in names]
        for row in range(self._row_count):
            self._names.add_row(*cells[row :: self._row_count], height=row_height)

    @property
    def _place(self) -> int:
        """The place of the option under the cursor. An empty cell is past the last option."""
        return self._names.cursor_column * self._row_count + self._names.cursor_row

    def on_data_table_cell_highlighted(self) -> None:
        if self.step.options:
            self.point_at(min(self._place, len(self.step.options) - 1))

    def on_data_table_cell_selected(self) -> None:
        if self._place < len(self.step.options):
            self.action_choose(self._place)


def _name_of(option: Option) -> str:
    """A name is followed by its detail. An option with a key of its own shows just its label."""
    if option.key:
        return option.label
    return f"{option.label} {option.detail}".strip()
