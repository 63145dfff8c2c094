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
_GENTLER_BY_PITCH = {"gentler": 1, "harder": -1}


@dataclass(frozen=True)
class Focus:
    """What a set keeps to. With no `skills` and no `stop`, it follows the path."""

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
    """The level of target puzzles. With 0, it follows the learner's rating."""

    @classmethod
    def of(
        cls,
        settings: Mapping[str, Any],
        skills: Sequence[str] = (),
        tables: Sequence[int] = (),
        stop: Stop | None = None,
    ) -> "Focus":
        """Join a learner's settings with any skills, tables or stop that were chosen by hand."""
        on = _skills_set_to("on", settings)
        off = _skills_set_to("off", settings)
        keeps_to_tables = bool(tables)
        if not tables:
            tables = [table for table in TABLES if settings.get(f"table:{table}")]
            if tables and not (skills or stop):
                keeps_to_tables = bool(settings.get("tables-only"))
        if keeps_to_tables and set(skills).isdisjoint(_BY_TABLES):
            skills = [*skills, "multiply"]
        if tables:
            on |= {"multiply"}
        pitch = str(settings.get("pitch"))
        gentler = _GENTLER_BY_PITCH.get(pitch, 0)
        unique_skills = tuple(dict.fromkeys(skills))
        return cls(unique_skills, stop, frozenset(tables), on - off, off, gentler)

    def without(self, skill: str) -> "Focus":
        """The same focus with a skill turned off. That has no effect if it was chosen by hand."""
        beside = self.beside.without(skill) if self.beside else None
        return replace(self, on=self.on - {skill}, off=self.off | {skill}, beside=beside)

    @property
    def is_by_hand(self) -> bool:
        return bool(self.skills or self.stop)

    def wants(self, skill: str) -> bool:
        """Whether somebody asked for this skill, so that it neither waits nor rests."""
        return self.is_by_hand or skill in self.on

    def allows(self, question: Question) -> bool:
        """Whether a question keeps to the chosen tables. One that is in no table always does.

        A table goes up to × 9, or up to its own square.
        """
        if self.stop or not isinstance(question, Total) or question.skill not in _BY_TABLES:
            return True
        if not question.operation.tables_of:
            return True
        tables = question.operation.tables_of(question.terms)
        larger = max(tables)
        smaller = min(tables)
        # A hidden die is a real one, so it can keep only to the tables that real dice show.
        if self.tables and (question.skill != "hidden-die" or min(self.tables) <= _DICE_TABLES):
            return larger in self.tables or (larger <= _DICE_TABLES and smaller in self.tables)
        return larger <= _DICE_TABLES or not self.skills


def _skills_set_to(value: str, settings: Mapping[str, Any]) -> frozenset[str]:
    return frozenset(skill for skill in SKILLS if settings.get(f"skill:{skill}") == value)
