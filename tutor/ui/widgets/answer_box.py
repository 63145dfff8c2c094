"""The box that an answer is typed in."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.widgets import Input

from exercises.answers import LONGEST_ANSWER
from tutor.activities.core.activity import Activity
from tutor.activities.core.typing import Typing

_NARROWEST = 20


def printable(text: str) -> str:
    """Put a space in place of each character that a text box cannot show, such as a newline."""
    return "".join(char if char.isprintable() else " " for char in text)


class AnswerBox(Input):
    """A text box that tells its `typing` of each character."""

    def __init__(
        self,
        activity: Activity,
        run_edit: Callable[[Callable[[], object]], None],
        on_emptied: Callable[[], None],
    ) -> None:
        """Each edit goes through `run_edit`, since the activity may refuse it.

        `on_emptied` is called after a Backspace that leaves the box empty.
        """
        super().__init__(select_on_focus=False)
        self.cursor_blink = False
        self.typing = Typing(activity, self)
        self._run_edit = run_edit
        self._on_emptied = on_emptied

    @property
    def content_width(self) -> int:
        """Keep this steady, since each change lays the whole screen out again, which is slow."""
        return max(super().content_width, _NARROWEST)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """A letter is a command, unless it goes on with an answer such as "1 hundred"."""
        if not (character and character.isalpha()):
            return False
        before = self.value[: self.cursor_position]
        is_in_words = before.endswith(" ") or any(map(str.isalpha, before))
        return is_in_words or not self.cursor_at_end

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            event.stop()
            event.prevent_default()
            self._run_edit(partial(self._type, event.character))

    def _type(self, char: str) -> None:
        if not self.selection.is_empty:
            self.delete_selection()
        self.typing.type(char)

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text is only ever typing: it sets off no command, and enters nothing."""
        event.stop()
        event.prevent_default()
        # One character past the limit is kept, so that the answer is refused as too long.
        text = printable(event.text[: LONGEST_ANSWER + 1]).strip()
        self._run_edit(partial(self.typing.add, text))

    def action_delete_left(self) -> None:
        if self.value:
            self._run_edit(super().action_delete_left)
        else:
            self._run_edit(self.typing.erase_in_an_empty_box)
        if not self.value:
            self._on_emptied()
