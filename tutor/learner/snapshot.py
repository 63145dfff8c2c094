"""A mastery as JSON, so that a long history need not be replayed at every start.

A snapshot is only a cache. One made by another model or for another grade is ignored.
"""

import json
from dataclasses import astuple
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import content
import exercises
from exercises.skills.base import Fact
from tutor.learner.mastery import Mastery, Tally
from tutor.learner.schedule import Review


@cache
def _model() -> int:
    """Of all the code and content that learning rests on, so that no change can be overlooked."""
    folders = Path(__file__).parent, Path(exercises.__file__).parent
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    return crc32(b"".join(file.read_bytes() for file in files), content.fingerprint())


def stamp(grade: int | None) -> str:
    return f"{grade}:{_model():08x}"


def dump(mastery: Mastery) -> str:
    def rows(table: dict[str, Any]) -> dict[str, Any]:
        return {key: astuple(row) for key, row in table.items()}

    text = json.dumps(
        {
            "ability": mastery.ability.filter.terms,
            "pace": mastery.pace.filter.terms,
            "missed": rows(mastery.missed.reviews),
            "slow": rows(mastery.slow.reviews),
            "total": astuple(mastery.total),
            "skills": rows(mastery.skills),
            "facts": [(it.skill, it, astuple(tally)) for it, tally in mastery.facts.items()],
            "open": mastery.open_skills,
            "recent": mastery.recent,
            "last": mastery.last_topic,
            "mistakes": mastery.mistakes,
            "success": [mastery.success, mastery.fresh_success],
            "days": list(mastery.seconds_by_day.items()),
        }
    )
    return f"[{crc32(text.encode())}, {text}]"


def load(grade: int | None, text: str) -> Mastery | None:
    """None for a snapshot that cannot be read."""
    try:
        return _load(grade, text)
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _load(grade: int | None, text: str) -> Mastery:
    (checksum, saved), mastery = json.loads(text), Mastery.of(grade)
    if checksum != crc32(text.partition(", ")[2][:-1].encode()):
        raise ValueError("The snapshot has been changed.")
    mastery.ability.filter.terms = {key: tuple(it) for key, it in saved["ability"].items()}
    mastery.pace.filter.terms = {key: tuple(it) for key, it in saved["pace"].items()}
    mastery.missed.reviews = {key: Review(*it) for key, it in saved["missed"].items()}
    mastery.slow.reviews = {key: Review(*it) for key, it in saved["slow"].items()}
    mastery.total = Tally(*saved["total"])
    mastery.skills = {key: Tally(*it) for key, it in saved["skills"].items()}
    mastery.facts = {Fact.of(skill, name): Tally(*it) for skill, name, it in saved["facts"]}
    mastery.open_skills = saved["open"]
    mastery.recent = saved["recent"]
    mastery.last_topic = saved["last"]
    mastery.mistakes = saved["mistakes"]
    mastery.success, mastery.fresh_success = saved["success"]
    mastery.seconds_by_day = dict(saved["days"])
    return mastery
