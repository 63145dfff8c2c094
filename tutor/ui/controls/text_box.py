"""The one text box: a line of text with a cursor, edited as in any text field."""

import re

from rich.cells import cell_len, split_graphemes

from tutor.ui.drawing.text import Line, Span


class TextBox:
    """The text being typed, and the cursor in it."""

    is_secret = False

    def __init__(self, longest: int, text: str = "") -> None:
        self._longest = longest
        self.before, self.after = text, ""
        """The text on each side of the cursor."""

    @property
    def text(self) -> str:
        return self.before + self.after

    def set(self, text: str = "") -> None:
        self.before, self.after = text, ""

    def insert(self, text: str) -> None:
        self.before += text[: self._longest - len(self.text)]

    def edit(self, key: str) -> bool:
        """Move or delete, and say whether this is a key that does either."""
        before, after = self.before, self.after
        last, following = "".join(_letters(before)[-1:]), "".join(_letters(after)[:1])
        last_word, next_word = re.findall(r"\S*\s*$", before)[0], re.findall(r"\s*\S*", after)[0]
        edits = {
            "left": (before.removesuffix(last), last + after),
            "right": (before + following, after.removeprefix(following)),
            "ctrl+left": (before.removesuffix(last_word), last_word + after),
            "ctrl+right": (before + next_word, after.removeprefix(next_word)),
            **dict.fromkeys(("home", "ctrl+a"), ("", before + after)),
            **dict.fromkeys(("end", "ctrl+e"), (before + after, "")),
            "backspace": (before.removesuffix(last), after),
            "delete": (before, after.removeprefix(following)),
            "ctrl+w": (before.removesuffix(last_word), after),
            "ctrl+k": (before, ""),
            "ctrl+u": ("", ""),
        }
        self.before, self.after = edits.get(key, (before, after))
        return key in edits

    def draw(self, width: int, ink: str = "bold", cursor_ink: str = "accent") -> Line:
        """As much as fits around the cursor."""
        before, after = _letters(self.before)[-width:], _letters(self.after)[:width]
        if self.is_secret:
            before, after = ["●"] * len(before), ["●"] * len(after)
        cursor = Span(after.pop(0), f"reverse {ink}") if after else Span("▏", cursor_ink)
        while cell_len("".join((*before, cursor.text, *after))) > width:
            if len(after) > min(len(before), width // 4):
                after.pop()
            else:
                before.pop(0)
        return [Span("".join(before), ink), cursor, Span("".join(after), ink)]


def _letters(text: str) -> list[str]:
    """As a reader counts them: a letter with its accents is one."""
    return [text[start:end] for start, end, _ in split_graphemes(text)[0]]
