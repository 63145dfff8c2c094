"""Learners, and the rules for their names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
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
_BLANKS = "\u3164\u2800\uffa0\u115f\u1160"


@dataclass(frozen=True)
class Learner:
    """One person whose progress is kept, or the guest."""

    id: str
    name: str
    grade: int | None = None
    """Only a starting point: 0 is kindergarten."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    assignment: Assignment | None = None
    """The latest that they were given, even if it has ended."""
    earned: Earned = field(default_factory=Earned)
    """As far as it has been written down. Their log may show more."""
    is_removed: bool = False
    focus: Assignment | None = None
    """Likewise, the latest that a parent took from a report's advice."""

    @property
    def thinking(self) -> str:
        """How long a parent allows for a quick answer: "usual", "longer" or "off"."""
        chosen = self.settings.get("thinking")
        return chosen if chosen in ("longer", "off") else "usual"

    @property
    def is_guest(self) -> bool:
        return self.id == GUEST.id


GUEST = Learner("guest", "Guest")


def name_key(name: str) -> str:
    """Names that differ only in case, spacing or how an accent was typed are one name."""
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    folded = unicodedata.normalize("NFKC", visible).casefold().replace("’", "'")
    return " ".join(folded.split())


def loose_key(name: str) -> str:
    """Also without the accents of Latin letters, which people often leave out."""
    letters = unicodedata.normalize("NFD", name_key(name))
    return re.sub("(?<=[a-z])[\u0300-\u036f]+", "", letters)


def register_order(name: str) -> tuple[str, str]:
    """As a class register has it: Øyvind among the Os, and Pupil 2 before Pupil 10."""
    return re.sub(
        r"\d+", lambda digits: digits[0].zfill(LONGEST_NAME), anyascii(name).casefold()
    ), name


def by_name(learners: Iterable[Learner]) -> list[Learner]:
    return sorted(learners, key=lambda learner: register_order(learner.name))


def width_in_cells(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))


def new_name(typed: str, others: Iterable[Learner]) -> str:
    """The name tidied, if it may be given to a learner beside `others`."""
    name = " ".join(
        "".join(
            char for char in typed if char in _JOINERS or unicodedata.category(char) != "Cf"
        ).split()
    )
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
    from difflib import get_close_matches

    shown = "".join(char if char.isprintable() else "?" for char in name[: LONGEST_NAME * 2])
    cause = f'There is no learner named "{shown}".'
    typed = set(loose_key(shown).split())
    if alike := [
        f'"{learner.name}"'
        for learner in known.values()
        if typed and typed <= set(loose_key(learner.name).split())
    ]:
        raise Illegal(f"{cause} Did you mean {listed(alike, 'or')}?")
    if near := get_close_matches(name_key(shown), known, n=1, cutoff=0.5):
        raise Illegal(f'{cause} Did you mean "{known[near[0]].name}"?')
    names = listed((learner.name for learner in known.values()), "or")
    raise Illegal(f'{cause} Choose {names}, or add one with "dicetutor learners add NAME".')
