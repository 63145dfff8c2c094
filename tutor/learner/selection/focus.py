"""What a set should keep to: a parent's settings, and whatever was chosen by hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from exercises.path import Stop
from exercises.questions import Question, Total
from exercises.skills import SKILLS
from exercises.skills.multiply import TABLES

_DICE_TABLES = 9
"""The green dice go no higher."""
_BY_TABLES = ("multiply", "hidden-die", "divide")


@dataclass(frozen=True)
class Focus:
    """With no `skills` and no `stop`, a set follows the path."""

    skills: tuple[str, ...] = ()
    stop: Stop | None = None
    tables: frozenset[int] = frozenset()
    on: frozenset[str] = frozenset()
    off: frozenset[str] = frozenset()
    """The skills that join the path's sets whatever is open, and those that never do."""
    gentler: int = 0
    """1 for gentler questions, and -1 for harder ones."""
    beside: "Focus | None" = None
    """For an assignment, what the rounds other than Learn keep to."""
    level: int = 0
    """Of target puzzles, if it is not to follow the learner's rating."""

    @classmethod
    def of(
        cls,
        settings: Mapping[str, Any],
        skills: Sequence[str] = (),
        tables: Sequence[int] = (),
        stop: Stop | None = None,
    ) -> "Focus":
        on = frozenset(skill for skill in SKILLS if settings.get(f"skill:{skill}") == "on")
        off = frozenset(skill for skill in SKILLS if settings.get(f"skill:{skill}") == "off")
        wanted = frozenset(tables or (table for table in TABLES if settings.get(f"table:{table}")))
        only_tables = tables or (wanted and settings.get("tables-only") and not (skills or stop))
        if only_tables and set(skills).isdisjoint(_BY_TABLES):
            skills = [*skills, "multiply"]
        if wanted:
            on |= {"multiply"}
        gentler = {"gentler": 1, "harder": -1}.get(str(settings.get("pitch")), 0)
        return cls(tuple(dict.fromkeys(skills)), stop, wanted, on - off, off, gentler)

    def without(self, skill: str) -> "Focus":
        """Unless it was chosen by hand."""
        beside = self.beside.without(skill) if self.beside else None
        return replace(self, on=self.on - {skill}, off=self.off | {skill}, beside=beside)

    @property
    def is_by_hand(self) -> bool:
        return bool(self.skills or self.stop)

    def wants(self, skill: str) -> bool:
        """Whether somebody asked for this skill, so that it neither waits nor rests."""
        return self.is_by_hand or skill in self.on

    def allows(self, question: Question) -> bool:
        """A table goes up to × 9, or up to its own square."""
        if self.stop or not isinstance(question, Total) or question.skill not in _BY_TABLES:
            return True
        if not question.operation.tables_of:
            return True
        tables = question.operation.tables_of(question.terms)
        top = max(tables)
        # A hidden die is a real one, so it can keep only to the tables that real dice show.
        if self.tables and (question.skill != "hidden-die" or min(self.tables) <= _DICE_TABLES):
            return top in self.tables or (top <= _DICE_TABLES and min(tables) in self.tables)
        return top <= _DICE_TABLES or not self.skills
