"""How a set, a game or a drill went."""

from textual.app import ComposeResult

from tutor.menus.steps import UNSEEN_SECONDS, Ending
from tutor.ui.art.illustrations import draw_illustration
from tutor.ui.screens.frame import Frame, Key
from tutor.ui.widgets.art import Art

_UNREAD_SECONDS = 2.5


class EndingScreen(Frame[Ending]):
    """Whoever was still typing as it came up does not throw it away."""

    keys_act_once = True

    def __init__(self, step: Ending) -> None:
        super().__init__(step)
        self._shown_at = self.household.clock.monotonic()
        self._is_unread = step.is_kept_from_a_late_enter

    def body(self) -> ComposeResult:
        self._art = Art(lambda width, height: draw_illustration(self.step.picture, width, height))
        yield self._art

    def on_mount(self) -> None:
        self.tutor.later(_UNREAD_SECONDS, self._offer_enter)

    def _offer_enter(self) -> None:
        self._is_unread = False
        if self.is_attached:
            self.bind_keys()

    def keys(self) -> list[Key]:
        keys = super().keys()
        return [key for key in keys if not (key.name == "enter" and self._is_unread)]

    def show(self) -> None:
        self._art.redraw()

    def takes(self, key: str, char: str, at: float) -> bool:
        """At first only Esc works, which no answer has in it."""
        is_unseen = at < self._shown_at + UNSEEN_SECONDS
        return super().takes(key, char, at) and (key == "escape" or not is_unseen)
