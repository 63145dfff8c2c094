"""The path of content/path.toml: its stops, and what each asks."""

from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any

import content
from exercises.questions import Question, Total
from exercises.skills import SKILLS, fact_of
from exercises.skills.base import Fact

_TABLE = content.table("path")
LANDS: dict[str, str] = _TABLE["lands"]


@dataclass(frozen=True, eq=False)
class Stop:
    """One idea on the path. content/path.toml explains the fields."""

    key: str
    land: str
    title: str
    needs: tuple[str, ...]
    lesson: str
    facts: tuple[Fact, ...]
    skill: str = ""
    kind: str = ""
    game: str = ""
    rival: str = ""
    behind: int | None = None
    rests_on: tuple[str, ...] = ()
    table: int = 0
    is_endless: bool = False
    is_long: bool = False
    in_plain_words: str = ""
    example: str = ""
    together: str = ""

    def is_behind(self, grade: int) -> bool:
        return self.behind is not None and self.behind <= grade

    @property
    def is_basic(self) -> bool:
        """Whether some starting point takes it for granted."""
        return self.behind is not None

    @cached_property
    def own_facts(self) -> tuple[Fact, ...]:
        """Those that no earlier stop has."""
        return tuple(fact for fact in self.facts if HOMES[fact] is self)

    @cached_property
    def foundations(self) -> frozenset["Stop"]:
        """All that it rests on, at any remove."""
        nearest = [STOPS[key] for key in self.rests_on]
        return frozenset(nearest).union(*(stop.foundations for stop in nearest))

    @cached_property
    def depth(self) -> int:
        """How many stops come before it, by the longest way."""
        return max((STOPS[key].depth + 1 for key in self.needs), default=0)

    @property
    def name(self) -> str:
        """Its title, fit to stand inside a sentence."""
        return self.title.rstrip("?")

    @property
    def uses_board(self) -> bool:
        return bool(self.skill) and SKILLS[self.skill].uses_board


def _stops() -> dict[str, Stop]:
    stops: dict[str, Stop] = {}
    for key, row in _TABLE["stops"].items():
        before = [stop.key for stop in stops.values() if stop.land == row["land"]][-1:]
        filled: dict[str, Any] = {"lesson": key} | row
        if skill := SKILLS.get(row.get("skill", "")):
            filled = {"example": skill.example, "together": skill.together} | filled
        filled["rests_on"] = tuple(row.get("rests_on", ()))
        filled["needs"] = tuple(row.get("needs", before))
        filled["facts"] = tuple(
            Fact.of(row.get("skill", ""), text) for text in row.get("facts", ())
        )
        if ("skill" in row) == ("game" in row):
            raise content.ContentError("path", ["stops", key], "needs a skill or a game, not both")
        stops[key] = Stop(key, **filled)
    try:
        TopologicalSorter(
            {key: stop.needs + stop.rests_on for key, stop in stops.items()}
        ).prepare()
    except CycleError as error:
        raise content.ContentError("path", ["stops", error.args[1][0]], "needs itself") from None
    return stops


STOPS = _stops()
HOMES = {fact: stop for stop in reversed(STOPS.values()) for fact in stop.facts}
"""Each fact that is learned by heart, and the first stop that has it."""


@cache
def whole_skill(skill: str) -> Stop:
    """A stop in no land, which stands for any question of the skill."""
    return Stop(skill, "", SKILLS[skill].title, (), skill, (), skill)


def questions_for(fact: Fact) -> tuple[Total, ...]:
    """The ways to ask a fact, such as 7 × 8 and 8 × 7."""
    if fact not in (facts := SKILLS[fact.skill].all_facts()):
        raise content.ContentError("path", [fact], f"is not a fact of {fact.skill}")
    return tuple(facts[fact])


def facts_by_heart(skill: str) -> list[Fact]:
    """Those that it takes to master a skill: its usual facts, less those to be worked out."""
    usual = SKILLS[skill].facts()
    return [fact for fact in usual if fact in HOMES] or list(usual)


@cache
def stops_with(fact: Fact | None) -> list[Stop]:
    """7 × 8 is in two."""
    return [stop for stop in STOPS.values() if fact in stop.facts]


def stops_for(question: Question) -> list[Stop]:
    """The stops that a question is practice for, in order."""
    if (fact := fact_of(question)) in HOMES:
        return [HOMES[fact]]
    skill = SKILLS[question.skill]
    kinds = ("", *skill.kinds_of(question))
    return [
        stop
        for stop in STOPS.values()
        if stop.skill == skill.key and not stop.facts
        if stop.kind in kinds
    ]
