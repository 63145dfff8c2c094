"""Buttons for a finger: the number pad, an answer's signs, and the bar in the footer's place."""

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

    def __init__(self, key: str = "", id: str | None = None, *, is_typed: bool = True) -> None:
        super().__init__(id=id)
        self._is_typed = is_typed
        self.stand_for(key)

    def stand_for(self, key: str, label: str = "") -> None:
        """With no key it is not seen."""
        self.key, self.visible = key, bool(key)
        self.set_class(not key, "-unused")
        self.label = Content(label or _LABELS.get(key, key))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if self._is_typed and len(self.key) > 1 and self.key not in _LABELS:
            self.tutor.post_message(events.Paste(self.key))
        else:
            self.tutor.press(self.key, as_button=not self._is_typed)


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


class ButtonBar(Horizontal):
    """The screen's bindings as buttons. Each keeps its place, with Enter's at one end."""

    def __init__(self, slots: int) -> None:
        super().__init__()
        self._slots = [KeyButton(is_typed=False) for _ in range(slots)]
        self._ends = {
            key: KeyButton(id=f"{name}-button", is_typed=False)
            for key, name in (("escape", "back"), ("question_mark", "help"), ("enter", "enter"))
        }
        self._slot_of: dict[str, int] = {}

    def compose(self) -> ComposeResult:
        back, explain, enter = self._ends.values()
        yield from (back, explain, *self._slots, enter)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(
            self, lambda _: self._follow(), immediate=True
        )
        self._follow()

    def _follow(self) -> None:
        active = self.screen.active_bindings.items()
        labels = {
            key: it.binding.description
            for key, it in active
            if it.binding.show and it.binding.priority
        }
        for key, button in self._ends.items():
            button.stand_for(key if key in labels else "", labels.pop(key, ""))
        for key in (key for key in labels if key not in self._slot_of):
            self._find_a_slot(key, list(labels))
        key_at = {slot: key for key, slot in self._slot_of.items() if key in labels}
        for slot, button in enumerate(self._slots):
            button.stand_for(key := key_at.get(slot, ""), labels.get(key, ""))

    def _find_a_slot(self, key: str, on_show: Sequence[str]) -> None:
        """One that no other button has had, if there is such a one."""
        owners = {slot: owner for owner, slot in self._slot_of.items()}
        free = [slot for slot in range(len(self._slots)) if owners.get(slot) not in on_show]
        if free:
            slot = min(free, key=owners.__contains__)
            self._slot_of.pop(owners.get(slot, ""), None)
            self._slot_of[key] = slot
