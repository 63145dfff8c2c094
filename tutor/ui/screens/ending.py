"""How a set, a game or a drill went."""

from textual.app import ComposeResult

from tutor.menus.steps import UNREAD_SECONDS, UNSEEN_SECONDS, Ending
from tutor.ui.art.illustrations import draw_illustration
from tutor.ui.art.text import Block
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.art import Art


class EndingScreen(Frame[Ending]):
    """It ignores keys at first, so that a child who was still typing does not dismiss it."""

    keys_act_once = True

    def __init__(self, step: Ending) -> None:
        super().__init__(step)
        self._shown_at = self.household.clock.monotonic()
        self._is_unread = step.ignores_late_enter

    def body(self) -> ComposeResult:
        self._art = Art(self._draw)
        yield self._art

    def _draw(self, width: int, height: int) -> Block:
        return draw_illustration(self.step.picture, width, height)

    def on_mount(self) -> None:
        self.tutor.later(UNREAD_SECONDS, self._offer_enter)

    def _offer_enter(self) -> None:
        self._is_unread = False
        if self.is_attached:
            self.bind_keys()

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self._is_unread:
            return [key for key in keys if key.name != "enter"]
        return keys

    def show(self) -> None:
        self._art.redraw()

    def accepts_input(self, key: str, char: str, arrived_at: float) -> bool:
        """At first only Esc works, since it cannot be part of an answer."""
        is_unseen = arrived_at < self._shown_at + UNSEEN_SECONDS
        return super().accepts_input(key, char, arrived_at) and (key == "escape" or not is_unseen)
