"""What typing in the answer box means to an activity."""

from typing import Protocol

from exercises.answers import LONGEST_ANSWER, goes_on, says_none, tidy
from exercises.errors import Refused, Unreadable
from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask

_SEPARATORS = (" ", ",", "")


class Box(Protocol):
    """A line of text with a cursor."""

    @property
    def value(self) -> str: ...
    def clear(self) -> None: ...
    def insert_text_at_cursor(self, text: str) -> None: ...


class Typing:
    """On a board, Space or a comma marks the number just typed."""

    def __init__(self, activity: Activity, box: Box) -> None:
        self._activity = activity
        self._box = box
        self._closed: tuple[str, list[int]] | None = None
        """What the last Space closed and newly marked, in case the typing goes on from it."""

    def take_text(self) -> str:
        text = self._box.value
        self._closed = None
        self._box.clear()
        return text

    def add(self, text: str) -> None:
        """Just as it is, which sets off nothing."""
        if len(self._box.value + text) > LONGEST_ANSWER:
            raise Unreadable("That is too long for me to read.")
        if text and self._activity.prompt.ask in (Ask.LINE, Ask.MARKS):
            self._closed = None
            if len(text) > 1 and text in self._activity.prompt.symbols:
                self._box.clear()  # A pad's word, such as "green", starts the answer.
            self._box.insert_text_at_cursor(text)

    def type(self, char: str) -> None:
        prompt = self._activity.prompt
        text = self._box.value
        if prompt.ask is not Ask.MARKS or not prompt.quick_marks:
            self.add(char if text else char.strip())
            if self._box.value and self._activity.typing(self._box.value):
                self.take_text()
        elif tidy(char) in _SEPARATORS and _is_whole(text):
            self._close()
        elif goes_on(char) and not text and self._closed:
            closed, marked = self._closed
            if marked:
                self._activity.withdraw(marked)
            self.add(f"{closed} {char}")
        elif text or tidy(char) not in _SEPARATORS:
            self.add(char)

    def erase_in_an_empty_box(self) -> None:
        """That takes back the last mark."""
        self._closed = None
        if self._activity.prompt.ask is Ask.MARKS:
            self._activity.unmark()

    def enter(self) -> None:
        text = self.take_text()
        if self._activity.prompt.ask is not Ask.MARKS or says_none(text):
            self._answer(text)
        elif text:
            self._activity.mark(text)
        else:
            self._activity.done()

    def _answer(self, text: str) -> None:
        """Working that gets a prompt stays in the box, to be mended."""
        try:
            self._activity.answer(text)
        except Refused:
            if self._activity.prompt.takes_working:
                self.add(text)
            raise

    def _close(self) -> None:
        text = self.take_text()
        try:
            self._closed = text, self._activity.mark(text)
        except Refused:
            # 10 + 5 is off the board, but it may be on its way to 10 + 5 − 3.
            self._closed = text, []
            raise


def _is_whole(text: str) -> bool:
    """Whether the text ends a number, and has no bracket open."""
    return (text[-1:].isdecimal() or text.endswith(")")) and text.count("(") <= text.count(")")
