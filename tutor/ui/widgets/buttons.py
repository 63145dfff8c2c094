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
    """A button with no pressed effect, during which a stock button would ignore a second tap."""

    def __init__(
        self, label: Content | str = "", name: str | None = None, id: str | None = None
    ) -> None:
        if isinstance(label, str):
            label = Content(label)  # A plain string would be read as markup.
        super().__init__(label, name=name, id=id)
        self.active_effect_duration = 0
        self.styles.line_pad = 0

    def get_content_width(self, container: Size, viewport: Size) -> int:
        """Take off the two cells that a stock button adds, and leave padding to the styles."""
        return super().get_content_width(container, viewport) - 2


class KeyButton(QuickButton, can_focus=False):
    """A tap on this button presses a key or pastes a word, in turn with other input."""

    tutor = getters.app(Host)

    def __init__(self, key: str = "") -> None:
        super().__init__()
        self.stand_for(key)

    def stand_for(self, key: str) -> None:
        """Give the button its key or word. An empty one hides the button."""
        self.key = key
        self.visible = bool(key)
        self.set_class(not key, "-unused")
        self.label = Content(_LABELS.get(key, key))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        is_a_word = len(self.key) > 1 and self.key not in _LABELS
        if is_a_word:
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
            button.stand_for(signs[place] if place < len(signs) else "")
