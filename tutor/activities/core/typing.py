"""What typing in the answer box means to an activity."""

from typing import Protocol

from exercises.answers import LONGEST_ANSWER, says_none, starts_working, tidy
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
    """Turns keys into calls on an activity. On a board, Space or a comma marks the number typed."""

    def __init__(self, activity: Activity, box: Box) -> None:
        self._activity = activity
        self._box = box
        self._last_entry: tuple[str, list[int]] | None = None
        """The text that the last Space entered, and its new marks. A sign may yet continue it."""

    def take_text(self) -> str:
        """Empty the box, and return what it held."""
        text = self._box.value
        self._last_entry = None
        self._box.clear()
        return text

    def add(self, text: str) -> None:
        """Put text in the box as it is, without marking or answering anything."""
        if len(self._box.value + text) > LONGEST_ANSWER:
            raise Unreadable("That is too long for me to read.")
        if not text:
            return
        prompt = self._activity.prompt
        if prompt.ask in (Ask.LINE, Ask.MARKS):
            self._last_entry = None
            if len(text) > 1 and text in prompt.symbols:
                self._box.clear()  # A pad's word, such as "green", starts the answer.
            self._box.insert_text_at_cursor(text)

    def type(self, char: str) -> None:
        """Take one typed character."""
        prompt = self._activity.prompt
        if prompt.ask is Ask.MARKS and prompt.quick_marks:
            self._type_on_a_board(char)
        else:
            self._type_an_answer(char)

    def _type_an_answer(self, char: str) -> None:
        """Add the character, unless it is a leading space. A sprint may take the answer at once."""
        if not self._box.value:
            char = char.strip()
        self.add(char)
        if self._box.value and self._activity.typing(self._box.value):
            self.take_text()

    def _type_on_a_board(self, char: str) -> None:
        text = self._box.value
        is_separator = tidy(char) in _SEPARATORS
        if is_separator and _is_whole(text):
            self._mark_entry()
        elif starts_working(char) and not text and self._last_entry:
            # A sign after "5 " shows that the 5 was the start of some working, and not a mark.
            entry, new_marks = self._last_entry
            if new_marks:
                self._activity.withdraw(new_marks)
            self.add(f"{entry} {char}")
        elif text or not is_separator:
            self.add(char)

    def erase_in_an_empty_box(self) -> None:
        """Take back the last mark, since there is no text to erase."""
        self._last_entry = None
        if self._activity.prompt.ask is Ask.MARKS:
            self._activity.unmark()

    def enter(self) -> None:
        """Give the text as the answer. On a board, mark it, or hand in if it is empty."""
        text = self.take_text()
        if self._activity.prompt.ask is not Ask.MARKS or says_none(text):
            self._answer(text)
        elif text:
            self._activity.mark(text)
        else:
            self._activity.done()

    def _answer(self, text: str) -> None:
        """Give the answer. Working that is refused goes back in the box, so it can be corrected."""
        try:
            self._activity.answer(text)
        except Refused:
            if self._activity.prompt.takes_working:
                self.add(text)
            raise

    def _mark_entry(self) -> None:
        """Mark what is in the box, and remember it in case a sign comes next."""
        text = self.take_text()
        try:
            self._last_entry = text, self._activity.mark(text)
        except Refused:
            # 10 + 5 is off the board, but it may be on its way to 10 + 5 − 3.
            self._last_entry = text, []
            raise


def _is_whole(text: str) -> bool:
    """Whether the text ends a number, and has no bracket open."""
    ends_a_number = text[-1:].isdecimal() or text.endswith(")")
    has_open_bracket = text.count("(") > text.count(")")
    return ends_a_number and not has_open_bracket
