"""A mastery as JSON, so that a long history need not be replayed at every start.

A snapshot is only a cache. One made by another model or with other settings is ignored.
"""

import json
from functools import cache
from pathlib import Path
from zlib import crc32

import content
import exercises
from exercises.skills.base import Fact
from tutor.learner.model.diary import Evidence
from tutor.learner.model.fluency import FactRecord
from tutor.learner.model.gaps import GapRecord
from tutor.learner.model.habits import Habit
from tutor.learner.model.journey import StopRecord
from tutor.learner.model.mastery import Mastery, Tally
from tutor.learner.model.rating import Rating


@cache
def _model() -> int:
    """Of all the code and content that learning rests on, so that no change can be overlooked."""
    folders = Path(__file__).parents[1], Path(exercises.__file__).parent
    files = sorted((file for folder in folders for file in folder.rglob("*.py")), key=str)
    return crc32(b"".join(file.read_bytes() for file in files), content.fingerprint())


def stamp(mastery: Mastery) -> str:
    return f"{mastery.grade}:{mastery.thinking}:{_model():08x}"


def _fields(
    record: FactRecord | StopRecord | GapRecord | Habit | Tally | Evidence | Rating,
) -> list[object]:
    """`astuple` copies deeply, which is slow enough to be felt in quitting."""
    return [getattr(record, name) for name in record.__slots__]


def dump(mastery: Mastery) -> str:
    fluency, diary = mastery.fluency, mastery.diary
    pages = [
        (day, {key: _fields(it) for key, it in page.items()}) for day, page in diary.pages.items()
    ]
    text = json.dumps(
        {
            "terms": [mastery.ability.filter.terms, fluency.filter.terms],
            "facts": [(fact.skill, fact, _fields(it)) for fact, it in fluency.facts.items()],
            "stops": {key: _fields(it) for key, it in mastery.journey.records.items()},
            "gaps": {key: _fields(it) for key, it in mastery.gaps.records.items()},
            "habits": list(map(_fields, mastery.habits.records)),
            "tallies": list(map(_fields, (mastery.total, mastery.rolls, mastery.longer_totals))),
            "skills": {key: _fields(it) for key, it in mastery.skills.items()},
            "lately": [mastery.recent, mastery.recent_facts, mastery.last_topics],
            "fastest": fluency.fastest_seconds,
            "diary": [pages, list(diary.questions.items()), list(diary.known.items())],
            "rating": _fields(mastery.rating),
            "held": fluency.held_days,
            "extra stars": mastery.extra_stars,
            "days": list(mastery.seconds_by_day.items()),
        }
    )
    return f"[{crc32(text.encode())}, {text}]"


def load_into(mastery: Mastery, text: object) -> bool:
    """Fill a new mastery. False, with nothing changed, for a snapshot that has been spoiled."""
    checksum, _, rest = str(text)[1:-1].partition(", ")
    if checksum != str(crc32(rest.encode(errors="replace"))):
        return False
    saved, fluency = json.loads(rest), mastery.fluency
    for estimates, terms in zip(
        (mastery.ability.filter, fluency.filter), saved["terms"], strict=True
    ):
        estimates.terms = {key: tuple(it) for key, it in terms.items()}
    fluency.facts = {Fact.of(skill, name): FactRecord(*it) for skill, name, it in saved["facts"]}
    mastery.journey.records = {key: StopRecord(*it) for key, it in saved["stops"].items()}
    mastery.total, mastery.rolls, mastery.longer_totals = (Tally(*it) for it in saved["tallies"])
    mastery.skills = {key: Tally(*it) for key, it in saved["skills"].items()}
    mastery.gaps.records = {key: GapRecord(*it) for key, it in saved["gaps"].items()}
    mastery.habits.records = [Habit(*it) for it in saved["habits"]]
    mastery.recent, mastery.recent_facts, mastery.last_topics = saved["lately"]
    fluency.fastest_seconds = saved["fastest"]
    mastery.seconds_by_day = dict(saved["days"])
    points, puzzles, by_day = saved["rating"]
    mastery.rating = Rating(points, puzzles, list(map(tuple, by_day)))
    fluency.held_days = saved["held"]
    mastery.extra_stars = saved["extra stars"]
    diary, (pages, questions, known) = mastery.diary, saved["diary"]
    diary.pages = {day: {key: Evidence(*it) for key, it in page.items()} for day, page in pages}
    diary.questions, diary.known = dict(questions), dict(known)
    return True


def copy(mastery: Mastery) -> Mastery:
    twin = Mastery(mastery.grade, mastery.thinking, mastery.constants)
    load_into(twin, dump(mastery))
    return twin
