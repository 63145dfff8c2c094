"""What a parent has asked of a learner's practice."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from exercises.questions import Question, Total
from exercises.skills import SKILLS

TABLES = range(2, 10)
_SHIFTS = {"gentler": 0.06, "harder": -0.08}


@dataclass(frozen=True)
class Preferences:
    """The skills and tables to keep to, and how hard the questions should be."""

    on: frozenset[str] = frozenset()
    off: frozenset[str] = frozenset()
    tables: frozenset[int] = frozenset()
    """The times tables to keep to. With none, all of them."""
    tables_only: bool = False
    aim_shift: float = 0.0

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Preferences":
        on, off = (
            frozenset(it for it in SKILLS if settings.get(f"skill:{it}") == state)
            for state in ("on", "off")
        )
        tables = frozenset(it for it in TABLES if settings.get(f"table:{it}"))
        only = bool(tables and settings.get("tables-only"))
        return cls(on, off, tables, only, _SHIFTS.get(str(settings.get("pitch")), 0.0))

    def skills(self, open_skills: Iterable[str]) -> list[str]:
        """The skills of a default set. If every one is turned off, the open ones are used."""
        if self.tables_only:
            return ["multiply"]
        open_skills = list(open_skills)
        wanted = {*open_skills, *self.on, *(["multiply"] if self.tables else [])} - self.off
        return [key for key in SKILLS if key in wanted] or open_skills

    def allows(self, question: Question) -> bool:
        if self.tables and isinstance(question, Total) and question.skill == "multiply":
            return not self.tables.isdisjoint(question.terms)
        return True
