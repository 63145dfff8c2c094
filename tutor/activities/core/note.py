"""What an activity has just said."""

from dataclasses import dataclass
from enum import Enum, auto

_MOST_ON_SHOW = 3


class Tone(Enum):
    """How words are meant, which decides their color."""

    PLAIN = auto()
    GOOD = auto()
    HINT = auto()
    OOPS = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """Something that the activity has just said."""

    text: str
    tone: Tone = Tone.PLAIN
    drawn: bool = False
    """Whether the screens show this some other way, so that only line mode needs the words."""
    is_personal: bool = False
    """Whether it tells of one player's own record, and so is not for another's device."""


def notes_to_show(
    on_show: list[Note], new: list[Note], *, are_stale: bool, adds_to_them: bool
) -> list[Note]:
    """The notes that a screen should show, once the activity has made some new ones.

    The new ones replace those on show, or with `adds_to_them` go after them. With no new ones,
    those on show stay, unless they `are_stale`. A note that is drawn in the picture is left out.
    """
    in_words = [note for note in new if not note.drawn]
    if adds_to_them:
        return [*on_show, *in_words][-_MOST_ON_SHOW:]
    if in_words or are_stale:
        return in_words
    return on_show
