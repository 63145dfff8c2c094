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
        """Whether a learner who starts at this grade need not pass it first."""
        return self.behind is not None and self.behind <= grade

    @property
    def is_basic(self) -> bool:
        """Whether learners who start at some grade need not pass it first."""
        return self.behind is not None

    @cached_property
    def own_facts(self) -> tuple[Fact, ...]:
        """Its facts that no earlier stop has."""
        return tuple(fact for fact in self.facts if HOMES[fact] is self)

    @cached_property
    def foundations(self) -> frozenset["Stop"]:
        """The stops that it rests on, and those that they rest on, and so on."""
        nearest = [STOPS[key] for key in self.rests_on]
        return frozenset(nearest).union(*(stop.foundations for stop in nearest))

    @cached_property
    def depth(self) -> int:
        """The length of the longest chain of stops that must come before it."""
        return max((STOPS[key].depth + 1 for key in self.needs), default=0)

    @property
    def name(self) -> str:
        """Its title, fit to stand inside a sentence."""
        return self.title.rstrip("?")

    @property
    def uses_board(self) -> bool:
        return bool(self.skill) and SKILLS[self.skill].uses_board


def _stops() -> dict[str, Stop]:
    """Every stop of content/path.toml, in order."""
    stops: dict[str, Stop] = {}
    last_in_land: dict[str, str] = {}
    for key, row in _TABLE["stops"].items():
        land = row["land"]
        stops[key] = _stop(key, row, last_in_land.get(land))
        last_in_land[land] = key
    _check_for_a_circle(stops)
    return stops


def _stop(key: str, row: dict[str, Any], previous_key: str | None) -> Stop:
    """The stop in a row, with its defaults. `previous_key` is the stop before it in its land."""
    has_skill = "skill" in row
    has_game = "game" in row
    if has_skill == has_game:
        raise content.ContentError("path", ["stops", key], "needs a skill or a game, not both")
    fields: dict[str, Any] = {"lesson": key, "needs": (), "rests_on": (), "facts": ()}
    if previous_key is not None:
        fields["needs"] = (previous_key,)
    skill_key = row.get("skill", "")
    if skill := SKILLS.get(skill_key):
        fields["example"] = skill.example
        fields["together"] = skill.together
    fields.update(row)
    fields["needs"] = tuple(fields["needs"])
    fields["rests_on"] = tuple(fields["rests_on"])
    fields["facts"] = tuple(Fact.of(skill_key, name) for name in fields["facts"])
    return Stop(key, **fields)


def _check_for_a_circle(stops: dict[str, Stop]) -> None:
    """Refuse a path on which some stop must come before itself."""
    earlier_stops = {key: stop.needs + stop.rests_on for key, stop in stops.items()}
    try:
        TopologicalSorter(earlier_stops).prepare()
    except CycleError as error:
        circle = error.args[1]
        raise content.ContentError("path", ["stops", circle[0]], "needs itself") from None


STOPS = _stops()
HOMES = {fact: stop for stop in reversed(STOPS.values()) for fact in stop.facts}
"""Each fact that is learned by heart, and the first stop that has it."""


@cache
def whole_skill(skill: str) -> Stop:
    """A stop in no land, which stands for any question of the skill."""
    title = SKILLS[skill].title
    return Stop(key=skill, land="", title=title, needs=(), lesson=skill, facts=(), skill=skill)


def questions_for(fact: Fact) -> tuple[Total, ...]:
    """The ways to ask a fact, such as 7 × 8 and 8 × 7."""
    facts = SKILLS[fact.skill].all_facts()
    if fact not in facts:
        raise content.ContentError("path", [fact], f"is not a fact of {fact.skill}")
    return tuple(facts[fact])


def facts_by_heart(skill: str) -> list[Fact]:
    """The facts that it takes to master a skill: its usual ones that are on the path.

    The rest are to be worked out. If none is on the path, it takes them all.
    """
    usual = SKILLS[skill].facts()
    on_the_path = [fact for fact in usual if fact in HOMES]
    return on_the_path or list(usual)


@cache
def stops_with(fact: Fact | None) -> list[Stop]:
    """The stops that have this fact. 7 × 8 is in two: those of the 7s and the 8s."""
    return [stop for stop in STOPS.values() if fact in stop.facts]


def stops_for(question: Question) -> list[Stop]:
    """The stops that a question is practice for, in order."""
    fact = fact_of(question)
    if fact in HOMES:
        return [HOMES[fact]]
    skill = SKILLS[question.skill]
    kinds = ("", *skill.kinds_of(question))  # A stop with no kind takes any question.
    return [
        stop
        for stop in STOPS.values()
        if stop.skill == skill.key and not stop.facts and stop.kind in kinds
    ]
