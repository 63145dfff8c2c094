"""What each key does to the answer being typed."""

from exercises.answers import LONGEST_ANSWER, says_none, tidy
from exercises.errors import Refused, Unreadable
from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask
from tutor.ui.controls.text_box import TextBox

_SEPARATORS = (" ", ",", "")
_OPERATORS = ("+", "-", "=")


class AnswerBox(TextBox):
    """The text in the answer box. On a board, Space or a comma marks the number just typed."""

    def __init__(self, activity: Activity) -> None:
        super().__init__(LONGEST_ANSWER)
        self._activity = activity
        self._closed: tuple[str, list[int]] | None = None
        """What the last Space closed and newly marked, in case an operator reopens it."""

    def clear(self) -> None:
        self.set()
        self._closed = None

    @property
    def is_in_words(self) -> bool:
        """Whether a letter goes on with the answer, as in "green" or "1 hundred"."""
        return bool(self.after) or self.before.endswith(" ") or any(map(str.isalpha, self.before))

    def type(self, char: str) -> None:
        if len(self.text) >= LONGEST_ANSWER:
            raise Unreadable("That is too long for me to read. Press Enter, or Backspace.")
        prompt = self._activity.prompt
        if prompt.ask is not Ask.MARKS or not prompt.quick_marks:
            self.before = (self.before + char).lstrip()
            if self._activity.typing(self.text):
                self.clear()
        elif tidy(char) in _SEPARATORS and self._is_whole:
            self._close()
        elif tidy(char) in _OPERATORS and not self.text and self._closed:
            self._reopen(char)
        elif self.before or tidy(char) not in _SEPARATORS:
            self.before, self._closed = self.before + char, None

    def paste(self, text: str) -> None:
        if len(self.text + text) > LONGEST_ANSWER:
            raise Unreadable("That is too long for me to read.")
        self.before, self._closed = (self.before + text).strip(), None

    def edit(self, key: str) -> bool:
        """In an empty box, Backspace takes back the last mark."""
        if key == "backspace" and not self.text and self._activity.prompt.ask is Ask.MARKS:
            self._activity.unmark()
        if edited := super().edit(key):
            self._closed = None
        return edited

    def enter(self) -> None:
        text = self.text
        self.clear()
        if self._activity.prompt.ask is not Ask.MARKS or says_none(text):
            self._activity.answer(text)
        elif text:
            self._activity.mark(text)
        else:
            self._activity.done()

    @property
    def _is_whole(self) -> bool:
        """Whether the text ends a number, and has no bracket open."""
        ends = self.text[-1:].isdecimal() or self.text.endswith(")")
        return ends and self.text.count("(") <= self.text.count(")")

    def _close(self) -> None:
        text = self.text
        self.set()
        try:
            self._closed = text, self._activity.mark(text)
        except Refused:
            # 10 + 5 is off the board, but it may be on its way to 10 + 5 − 3.
            self._closed = text, []
            raise

    def _reopen(self, operator: str) -> None:
        assert self._closed
        text, marked = self._closed
        for number in marked:
            self._activity.unmark(number)
        self.before, self._closed = f"{text} {operator}", None
