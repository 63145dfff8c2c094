"""A form: a row for each field, with a list to pick from, a switch, or the tables side by side."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Label, Select, Switch

from tutor.household.field import Field
from tutor.household.settings import YES_NO
from tutor.menus.steps import Change, Form
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.buttons import QuickButton

_ANOTHER_NUMBER = -1


class _Picker(Select[int], inherit_bindings=False):
    """Up and Down are left to go from row to row."""

    BINDINGS = [Binding("enter,space", "show_overlay", "list")]


class _Rows(VerticalScroll, can_focus=False, inherit_bindings=False):
    """It follows the focus, and leaves the arrows to the form."""


class _Row(Horizontal):
    """One field. Its control holds the place of the value among the choices."""

    def __init__(self, field: Field) -> None:
        super().__init__(classes="-many" if isinstance(field.value, frozenset) else "")
        self.field = field

    @property
    def _place(self) -> int:
        return list(self.field.choices).index(self.field.value)

    def _choices(self) -> list[tuple[Text, int]]:
        choices = [(text, place) for place, text in enumerate(self.field.choices.values())]
        if self.field.typed:
            choices.append(("another number…", _ANOTHER_NUMBER))
        return [(Text(text), at) for text, at in choices]

    def compose(self) -> ComposeResult:
        yield Label(classes="name")
        if isinstance(self.field.value, frozenset):
            yield from (QuickButton(name=str(value)) for value in self.field.choices)
        elif self.field.choices == YES_NO:
            yield from (Switch(self.field.value, animate=False), Label(classes="word"))
        else:
            yield _Picker(self._choices(), value=self._place, allow_blank=False)

    def show_name(self) -> None:
        """With a pointer, since the focus must show without color too."""
        pointer = "▶" if self.has_focus_within else " "
        for name in self.query(".name").results(Label):
            name.update(Content(f"{pointer} {self.field.label}"))

    def show(self, field: Field) -> None:
        self.show_name()
        has_new_choices = field.choices != self.field.choices
        self.field = field
        for button, (value, text) in zip(self.query(Button), field.choices.items(), strict=False):
            button.label = Content(f"✓{text}" if value in field.value else text)
            button.set_class(value in field.value, "-on")
        for switch in self.query(Switch):
            switch.value = field.value
            self.query_one(".word", Label).update(field.text)
        for picker in self.query(_Picker):
            with picker.prevent(Select.Changed):
                if has_new_choices:
                    picker.set_options(self._choices())
                picker.value = self._place


class FormScreen(Frame[Form]):
    """Each change is sent at once, and the form is then shown as it stands."""

    CSS_PATH = "form.tcss"
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "move", key_display="↑↓"),
        Binding("home,pageup", "move(-99)", show=False),
        Binding("end,pagedown", "move(99)", show=False),
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", "change", key_display="←→"),
    ]

    def body(self) -> ComposeResult:
        self._list = _Rows(*self._new_rows())
        self._done = QuickButton(self.step.done, id="done")
        yield from (Center(self._list), Center(self._done))

    def _new_rows(self) -> list[_Row]:
        self._rows = [_Row(field) for field in self.step.fields]
        return self._rows

    def on_resize(self) -> None:
        is_roomy = 3 * len(self._rows) + 6 <= self.tutor.size.height
        self.set_class(is_roomy, "-roomy")
        self.set_class(not is_roomy and 2 * len(self._rows) + 8 <= self.tutor.size.height, "-apart")

    def keys(self) -> list[Key]:
        is_at_done = self.is_built and self.focused is self._done
        done = Key("enter", self.step.done.lower(), partial(self.reply, True))
        return [*([done] if is_at_done else []), *super().keys()]

    def on_descendant_focus(self) -> None:
        for row in self._rows:
            row.show_name()
        self.bind_keys()

    def show(self) -> None:
        self.on_resize()
        if [row.field.label for row in self._rows] != [field.label for field in self.step.fields]:
            self.call_later(self._replace_rows)
            return
        for row, field in zip(self._rows, self.step.fields, strict=True):
            row.show(field)
        if not self.focused:
            rows = [row for row in self._rows if row.field.label == self.step.place.label]
            first = self._done if self.step.starts_at_done else self._rows[0]
            self._focus_in(rows[0] if rows else first)

    async def _replace_rows(self) -> None:
        self.set_focus(None)
        await self._list.remove_children()
        await self._list.mount_all(self._new_rows())
        self.show()

    def _focus_in(self, row: Widget) -> None:
        self.set_focus(next(widget for widget in (row, *row.children) if widget.focusable))

    def _row_of(self, control: Widget | None) -> _Row | None:
        return next((row for row in self._rows if control and row in control.ancestors), None)

    def action_move(self, by: int) -> None:
        stops: list[Widget] = [*self._rows, self._done]
        if abs(by) == 1:
            place = stops.index(self._row_of(self.focused) or self._done) + by
            self._focus_in(stops[place % len(stops)])
        else:  # A bigger move goes all the way to one end.
            self._focus_in(stops[0] if by < 0 else stops[-1])

    def action_step(self, by: int) -> None:
        """To the next value, or the next of the tables."""
        if row := self._row_of(self.focused):
            if isinstance(row.field.value, frozenset):
                (self.focus_next if by > 0 else self.focus_previous)(".-many Button")
            else:
                values = list(row.field.choices)
                self._change(row, values[(values.index(row.field.value) + by) % len(values)])

    def _change(self, row: _Row | None, value: object) -> None:
        if row and value != row.field.value:
            self.step.place.label = row.field.label
            self.act(partial(self.reply, Change(row.field, value)))

    def on_select_changed(self, event: Select.Changed) -> None:
        row = self._row_of(event.select)
        place = event.select.value
        if row and isinstance(place, int):
            self._change(row, None if place == _ANOTHER_NUMBER else list(row.field.choices)[place])

    def on_switch_changed(self, event: Switch.Changed) -> None:
        self._change(self._row_of(event.switch), event.switch.value)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if row := self._row_of(event.button):
            self._change(row, row.field.value ^ {int(event.button.name or 0)})
        else:
            self.act(partial(self.reply, True))

    def back(self) -> None:
        if open_lists := [picker for picker in self.query(_Picker) if picker.expanded]:
            open_lists[0].expanded = False
            self.set_focus(open_lists[0])
        else:
            super().back()
