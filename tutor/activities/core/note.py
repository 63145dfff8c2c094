"""What an activity has just said."""

from dataclasses import dataclass
from enum import Enum, auto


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
