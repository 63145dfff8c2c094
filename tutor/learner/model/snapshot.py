"""A mastery as JSON, so that a long history need not be replayed at every start.

A snapshot is only a cache. One made by another model or with other settings is ignored.
"""

from functools import cache
from pathlib import Path
from zlib import crc32

from pydantic import BaseModel

import content
import exercises
from exercises.skills.base import Fact
from tutor.learner.effort import Efforts
from tutor.learner.model.diary import Diary
from tutor.learner.model.fluency import FactRecord
from tutor.learner.model.gaps import GapRecord
from tutor.learner.model.habits import Habit
from tutor.learner.model.journey import StopRecord
from tutor.learner.model.mastery import Mastery, Stars, Tally
from tutor.learner.model.nights import Nights
from tutor.learner.model.rating import Rating
from tutor.learner.model.rests import Streak
from tutor.learner.model.rounds import Rounds


@cache
def _model() -> int:
    """A checksum of all the code and content that learning rests on, so no change is missed."""
    learner_folder = Path(__file__).parents[1]
    exercises_folder = Path(exercises.__file__).parent
    files = [*learner_folder.rglob("*.py"), *exercises_folder.rglob("*.py")]
    code = b"".join(file.read_bytes() for file in sorted(files, key=str))
    return crc32(code, content.fingerprint())


def stamp(mastery: Mastery) -> str:
    """What a mastery was made with. A snapshot is used only if its stamp is the same."""
    return f"{mastery.grade}:{mastery.thinking}:{_model():08x}"


class _Saved(BaseModel):
    """All that a mastery has learned. What it was made with, such as the grade, is in its stamp."""

    ability_terms: dict[str, tuple[float, float]]
    fluency_terms: dict[str, tuple[float, float]]
    facts: list[tuple[str, str, FactRecord]]
    """Each fact's skill, name and record."""
    fastest_seconds: list[float]
    held_days: int
    stops: dict[str, StopRecord]
    gaps: dict[str, GapRecord]
    habits: list[Habit]
    streaks: dict[str, Streak]
    diary: Diary
    rating: Rating
    nights: Nights
    total: Tally
    rolls: Tally
    skills: dict[str, Tally]
    stars: Stars
    rounds: Rounds
    recent: list[bool]
    efforts: Efforts
    last_topics: list[str]
    seconds_by_day: dict[int, float]


_OWN_FIELDS = (
    "diary",
    "rating",
    "nights",
    "total",
    "rolls",
    "skills",
    "stars",
    "rounds",
    "recent",
    "efforts",
    "last_topics",
    "seconds_by_day",
)
"""The fields of `_Saved` that are attributes of the mastery itself, under the same names."""


def dump(mastery: Mastery) -> str:
    """A JSON list of two: a checksum, and all that the mastery has learned."""
    fluency = mastery.fluency
    facts = [(fact.skill, str(fact), record) for fact, record in fluency.facts.items()]
    own_fields = {name: getattr(mastery, name) for name in _OWN_FIELDS}
    saved = _Saved(
        ability_terms=mastery.ability.filter.terms,
        fluency_terms=fluency.filter.terms,
        facts=facts,
        fastest_seconds=fluency.fastest_seconds,
        held_days=fluency.held_days,
        stops=mastery.journey.records,
        gaps=mastery.gaps.records,
        habits=mastery.habits.records,
        streaks=mastery.rests.streaks,
        **own_fields,
    )
    text = saved.model_dump_json()
    return f"[{crc32(text.encode())}, {text}]"


def load_into(mastery: Mastery, text: object) -> bool:
    """Fill a new mastery. False, with nothing changed, for a snapshot that has been spoiled."""
    inside_brackets = str(text)[1:-1]
    checksum, _, saved_json = inside_brackets.partition(", ")
    if checksum != str(crc32(saved_json.encode(errors="replace"))):
        return False
    saved = _Saved.model_validate_json(saved_json)
    fluency = mastery.fluency
    mastery.ability.filter.terms = saved.ability_terms
    fluency.filter.terms = saved.fluency_terms
    fluency.facts = {Fact.of(skill, name): record for skill, name, record in saved.facts}
    fluency.fastest_seconds = saved.fastest_seconds
    fluency.held_days = saved.held_days
    mastery.journey.records = saved.stops
    mastery.gaps.records = saved.gaps
    mastery.habits.records = saved.habits
    mastery.rests.streaks = saved.streaks
    for name in _OWN_FIELDS:
        setattr(mastery, name, getattr(saved, name))
    return True


def copy(mastery: Mastery) -> Mastery:
    twin = Mastery(mastery.grade, mastery.thinking, mastery.constants)
    load_into(twin, dump(mastery))
    return twin
