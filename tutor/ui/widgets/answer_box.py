"""The box that an answer is typed in."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.widgets import Input

from exercises.answers import LONGEST_ANSWER
from tutor.activities.core.activity import Activity
from tutor.activities.core.typing import Typing

_NARROWEST = 20


class AnswerBox(Input):
    """A text box that tells its `typing` of each character."""

    def __init__(
        self,
        activity: Activity,
        typed: Callable[[Callable[[], object]], None],
        emptied: Callable[[], None],
    ) -> None:
        """`typed` runs each edit, since it may be refused. `emptied` follows a last Backspace."""
        super().__init__(select_on_focus=False)
        self.cursor_blink = False
        self.typing = Typing(activity, self)
        self._typed = typed
        self._emptied = emptied

    @property
    def content_width(self) -> int:
        """Any change in this has the whole screen laid out again, which slows each key."""
        return max(super().content_width, _NARROWEST)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """A letter is a command, unless it goes on with an answer such as "1 hundred"."""
        if not (character and character.isalpha()):
            return False
        before = self.value[: self.cursor_position]
        return not self.cursor_at_end or before.endswith(" ") or any(map(str.isalpha, before))

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            event.prevent_default()
            self._typed(partial(self._type, event.character))

    def _type(self, char: str) -> None:
        if not self.selection.is_empty:
            self.delete_selection()
        self.typing.type(char)

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text is only ever typing: it sets off no command, and enters nothing."""
        event.stop()
        event.prevent_default()
        chars = (char if char.isprintable() else " " for char in event.text[: LONGEST_ANSWER + 1])
        self._typed(partial(self.typing.add, "".join(chars).strip()))

    def action_delete_left(self) -> None:
        self._typed(super().action_delete_left if self.value else self.typing.erase_in_an_empty_box)
        if not self.value:
            self._emptied()
