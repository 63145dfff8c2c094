"""Buttons for a mouse: the number pad, and an answer's signs."""

from collections.abc import Sequence

from textual import events, getters
from textual.app import ComposeResult
from textual.containers import Grid, Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Button

from tutor.ui.host import Host

_LABELS = {"-": "−", "x": "×", " ": "space", "backspace": "erase"}
_MOST_SIGNS = 5


class QuickButton(Button):
    """A stock button ignores a second tap while it shows the first."""

    def __init__(
        self, label: Content | str = "", name: str | None = None, id: str | None = None
    ) -> None:
        super().__init__(Content(label) if isinstance(label, str) else label, name=name, id=id)
        self.active_effect_duration = self.styles.line_pad = 0

    def get_content_width(self, container: Size, viewport: Size) -> int:
        """Any room around the label is left to the styles."""
        return super().get_content_width(container, viewport) - 2


class KeyButton(QuickButton, can_focus=False):
    """A tap on it is a key, or some text, and waits its turn among them."""

    tutor = getters.app(Host)

    def __init__(self, key: str = "") -> None:
        super().__init__()
        self.stand_for(key)

    def stand_for(self, key: str) -> None:
        """With no key it is not seen."""
        self.key = key
        self.visible = bool(key)
        self.set_class(not key, "-unused")
        self.label = Content(_LABELS.get(key, key))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if len(self.key) > 1 and self.key not in _LABELS:
            self.tutor.post_message(events.Paste(self.key))
        else:
            self.tutor.press(self.key)


class Pad(Grid):
    """The digits, in a row or in a block."""

    def compose(self) -> ComposeResult:
        yield from map(KeyButton, (*"1234567890", "backspace"))


class Signs(Horizontal):
    """What an answer needs besides digits."""

    def compose(self) -> ComposeResult:
        yield from (KeyButton() for _ in range(_MOST_SIGNS))

    def offer(self, signs: Sequence[str]) -> None:
        for place, button in enumerate(self.query(KeyButton)):
            button.stand_for("".join(signs[place : place + 1]))
