"""Learners, and the rules for their names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from anyascii import anyascii

from exercises.errors import Illegal
from exercises.phrases import listed
from tutor.learner.assignment import Assignment
from tutor.learner.earned import Earned

LONGEST_NAME = 40
MOST_LEARNERS = 500
_JOINERS = "\u200c\u200d"
"""These are invisible, but some scripts need them to spell a name."""
_BLANKS = "\u3164\u2800\uffa0\u115f\u1160"
"""These look like spaces, but Unicode does not count them as spaces."""


@dataclass(frozen=True)
class Learner:
    """One person whose progress is kept, or the guest."""

    id: str
    name: str
    grade: int | None = None
    """Only a starting point: 0 is kindergarten."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    assignment: Assignment | None = None
    """The latest work that they were given, even if it has ended."""
    earned: Earned = field(default_factory=Earned)
    """The earnings that have been saved. Their log may show more."""
    is_removed: bool = False
    focus: Assignment | None = None
    """The latest work that a parent took from a report's advice, even if it has ended."""

    @property
    def thinking(self) -> str:
        """How long a parent allows for a quick answer: "usual", "longer" or "off"."""
        chosen = self.settings.get("thinking")
        return chosen if chosen in ("longer", "off") else "usual"

    @property
    def is_guest(self) -> bool:
        return self.id == GUEST.id


GUEST = Learner("guest", "Guest")


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf"


def name_key(name: str) -> str:
    """Names that differ only in case, spacing or how an accent was typed are one name."""
    visible = "".join(char for char in name if not _is_invisible(char))
    folded = unicodedata.normalize("NFKC", visible).casefold().replace("’", "'")
    return " ".join(folded.split())


def loose_key(name: str) -> str:
    """Like `name_key`, but without the accents of Latin letters, which people often leave out."""
    letters = unicodedata.normalize("NFD", name_key(name))
    return re.sub("(?<=[a-z])[\u0300-\u036f]+", "", letters)


def register_order(name: str) -> tuple[str, str]:
    """A key that sorts as a class register does: Øyvind among the Os, Pupil 2 before Pupil 10."""
    plain = anyascii(name).casefold()
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(LONGEST_NAME), plain)
    return padded, name


def by_name(learners: Iterable[Learner]) -> list[Learner]:
    return sorted(learners, key=lambda learner: register_order(learner.name))


def width_in_cells(text: str) -> int:
    """The columns that text takes in a terminal: two for a wide letter, and none for an accent."""
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    accents = sum(unicodedata.combining(char) != 0 for char in text)
    return len(text) + wide - accents


def told_apart(name: str, names: Sequence[str], room: int) -> str:
    """A form of the name that shows, within `room` letters, where it differs from the others.

    The name stays whole if that form could be taken for somebody else.
    """
    short = _shortened(name, names, room)
    if short == name:
        return name
    for other in names:
        if other != name and short in (other, _shortened(other, names, room)):
            return name
    return short


def _shortened(name: str, others: Sequence[str], room: int) -> str:
    """If another name begins in the same way, give a first name and the word where they part.

    So Ana María López, beside Ana María Pérez, is "Ana L". Other names are left alone.
    """
    if len(name) <= room:
        return name
    shared = max((_letters_in_common(name, other) for other in others if other != name), default=0)
    is_clear_when_cut = shared < room - 1  # A name that is cut gives its last place to an ellipsis.
    if is_clear_when_cut:
        return name
    word_start = name.rfind(" ", 0, shared + 1) + 1
    word_end = max(shared, word_start) + 1
    difference = name[word_start:word_end]
    room_for_first_name = room - len(difference) - 1
    if word_start == 0 or room_for_first_name < 2:
        return name
    first_name = name.split()[0]
    if len(first_name) > room_for_first_name:
        first_name = first_name[: room_for_first_name - 1] + "…"
    return f"{first_name} {difference}"


def _letters_in_common(name: str, other: str) -> int:
    """How many letters the two names share, counting from their starts."""
    count = 0
    for letter, other_letter in zip(name, other, strict=False):
        if letter != other_letter:
            break
        count += 1
    return count


def new_name(typed: str, others: Iterable[Learner]) -> str:
    """Tidy a typed name. It is refused if it is unfit, or too like that of one of `others`."""
    kept = "".join(char for char in typed if char in _JOINERS or not _is_invisible(char))
    name = " ".join(kept.split())
    if not name_key(name).strip(_BLANKS):
        raise Illegal("A name is needed. Type at least one letter.")
    if len(name) > LONGEST_NAME:
        raise Illegal(f"That name is too long. Use {LONGEST_NAME} letters or fewer.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise Illegal("That name has a character that can't be shown. Type it again.")
    if name_key(name) == name_key(GUEST.name):
        raise Illegal("Guest is for playing without saving. Pick another name.")
    for other in others:
        if name_key(other.name) == name_key(name):
            raise Illegal(f"{other.name} already exists. Pick another name.")
        if loose_key(other.name) == loose_key(name):
            raise Illegal(f'Did you mean "{other.name}"? If this is another child, add an initial.')
    return name


def find_learner(name: str, learners: Iterable[Learner]) -> Learner:
    """The learner of this name. A near miss is refused, so that a typo never splits a history."""
    known = {name_key(learner.name): learner for learner in (*learners, GUEST)}
    if found := known.get(name_key(name)):
        return found
    shown = "".join(char if char.isprintable() else "?" for char in name[: LONGEST_NAME * 2])
    raise Illegal(f'There is no learner named "{shown}". {_suggestion(shown, known)}')


def _suggestion(typed: str, known: Mapping[str, Learner]) -> str:
    """What to try in place of a name that nobody has. `known` has the learners by `name_key`."""
    from difflib import get_close_matches

    names = [learner.name for learner in known.values()]
    alike = [f'"{name}"' for name in names if _has_every_word(name, typed)]
    if alike:
        return f"Did you mean {listed(alike, 'or')}?"
    near_keys = get_close_matches(name_key(typed), known, n=1, cutoff=0.5)
    if near_keys:
        nearest = known[near_keys[0]]
        return f'Did you mean "{nearest.name}"?'
    choices = listed(names, "or")
    return f'Choose {choices}, or add one with "dicetutor learners add NAME".'


def _has_every_word(name: str, typed: str) -> bool:
    """Whether some words were typed, and the name has them all, as "Ada Lovelace" has "ada"."""
    typed_words = set(loose_key(typed).split())
    return bool(typed_words) and typed_words.issubset(loose_key(name).split())
