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
from tutor.menus.steps import FieldChange, Form
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.buttons import QuickButton

_ANOTHER_NUMBER = -1


def _takes_several(field: Field) -> bool:
    """Whether several of its choices can be on at once, as the times tables can."""
    return isinstance(field.value, frozenset)


class _Picker(Select[int], inherit_bindings=False):
    """A list that Up and Down do not open, since the form uses them to go from row to row."""

    BINDINGS = [Binding("enter,space", "show_overlay", "list")]


class _Rows(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The rows scroll to follow the focus, and leave the arrow keys to the form."""


class _Row(Horizontal):
    """One field: its name, and then a button for each of several values, a switch or a list."""

    def __init__(self, field: Field) -> None:
        super().__init__(classes="-many" if _takes_several(field) else "")
        self.field = field

    @property
    def _place(self) -> int:
        """The place of the value among the choices, which is what a picker holds."""
        return list(self.field.choices).index(self.field.value)

    def _choices(self) -> list[tuple[Text, int]]:
        choices = [(Text(text), place) for place, text in enumerate(self.field.choices.values())]
        if self.field.typed:
            choices.append((Text("another number…"), _ANOTHER_NUMBER))
        return choices

    def compose(self) -> ComposeResult:
        yield Label(classes="name")
        if _takes_several(self.field):
            yield from (QuickButton(name=str(value)) for value in self.field.choices)
        elif self.field.choices == YES_NO:
            yield from (Switch(self.field.value, animate=False), Label(classes="word"))
        else:
            yield _Picker(self._choices(), value=self._place, allow_blank=False)

    def show_name(self) -> None:
        """Put a pointer on the name if it has the focus, which must show without color too."""
        pointer = "▶" if self.has_focus_within else " "
        for name in self.query(".name").results(Label):
            name.update(Content(f"{pointer} {self.field.label}"))

    def show(self, field: Field) -> None:
        """Put the field's value into whichever kind of control this row has."""
        self.show_name()
        has_new_choices = field.choices != self.field.choices
        self.field = field
        for button, (value, text) in zip(self.query(Button), field.choices.items(), strict=False):
            is_on = value in field.value
            button.label = Content(f"✓{text}" if is_on else text)
            button.set_class(is_on, "-on")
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
        """Give each row three lines if there is room, or else two if there is room for that."""
        height = self.tutor.size.height
        is_roomy = 3 * len(self._rows) + 6 <= height
        has_room_for_gaps = 2 * len(self._rows) + 8 <= height
        self.set_class(is_roomy, "-roomy")
        self.set_class(has_room_for_gaps and not is_roomy, "-apart")

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self.is_built and self.focused is self._done:
            keys.insert(0, Key("enter", self.step.done.lower(), partial(self.reply, True)))
        return keys

    def on_descendant_focus(self) -> None:
        for row in self._rows:
            row.show_name()
        self.bind_keys()

    def show(self) -> None:
        self.on_resize()
        shown_labels = [row.field.label for row in self._rows]
        if shown_labels != [field.label for field in self.step.fields]:
            self.call_later(self._replace_rows)
            return
        for row, field in zip(self._rows, self.step.fields, strict=True):
            row.show(field)
        if not self.focused:
            self._focus_in(self._starting_row())

    def _starting_row(self) -> Widget:
        """The row that was changed last, if the user is coming back to this form."""
        for row in self._rows:
            if row.field.label == self.step.place.label:
                return row
        return self._done if self.step.starts_at_done else self._rows[0]

    async def _replace_rows(self) -> None:
        self.set_focus(None)
        await self._list.remove_children()
        await self._list.mount_all(self._new_rows())
        self.show()

    def _focus_in(self, row: Widget) -> None:
        """Focus a row's first control. The Done button counts as a row, and is its own control."""
        controls = [widget for widget in (row, *row.children) if widget.focusable]
        self.set_focus(controls[0])

    def _row_of(self, control: Widget | None) -> _Row | None:
        for row in self._rows:
            if control and row in control.ancestors:
                return row
        return None

    def action_move(self, by: int) -> None:
        stops: list[Widget] = [*self._rows, self._done]
        if abs(by) == 1:
            here = self._row_of(self.focused) or self._done
            place = stops.index(here) + by
            self._focus_in(stops[place % len(stops)])
        else:  # A bigger move goes all the way to one end.
            self._focus_in(stops[0] if by < 0 else stops[-1])

    def action_step(self, by: int) -> None:
        """Go to the next value or the one before. In a row of buttons, only move the focus."""
        row = self._row_of(self.focused)
        if not row:
            return
        if not _takes_several(row.field):
            values = list(row.field.choices)
            place = values.index(row.field.value) + by
            self._change(row, values[place % len(values)])
        elif by > 0:
            self.focus_next(".-many Button")
        else:
            self.focus_previous(".-many Button")

    def _change(self, row: _Row | None, value: object) -> None:
        if row and value != row.field.value:
            self.step.place.label = row.field.label
            self.act(partial(self.reply, FieldChange(row.field, value)))

    def on_select_changed(self, event: Select.Changed) -> None:
        row = self._row_of(event.select)
        place = event.select.value
        if not (row and isinstance(place, int)):
            return
        if place == _ANOTHER_NUMBER:
            self._change(row, None)
        else:
            self._change(row, list(row.field.choices)[place])

    def on_switch_changed(self, event: Switch.Changed) -> None:
        self._change(self._row_of(event.switch), event.switch.value)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if row := self._row_of(event.button):
            toggled = int(event.button.name or 0)
            self._change(row, row.field.value_after_choosing(toggled))
        else:
            self.act(partial(self.reply, True))

    def back(self) -> None:
        """If a list is open, Esc only closes that."""
        for picker in self.query(_Picker):
            if picker.expanded:
                picker.expanded = False
                self.set_focus(picker)
                return
        super().back()
