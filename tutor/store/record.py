"""One learner's whole record as rows, read from a progress file, a backup or an export."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import Any

from exercises.errors import Illegal
from tutor.learner.names import GUEST, MOST_LEARNERS, Learner
from tutor.store import reading
from tutor.store.corrections import CORRECTED, LATEST_CORRECTIONS
from tutor.store.format import Damaged, NotOurs, StoreError
from tutor.store.rows import Row, attempt_from, moment_of, packed, utc_text
from tutor.store.view import View, viewing

LARGEST_MEGABYTES = 500
_OWN = f"""
    learner_id = :learner AND id NOT IN (
        SELECT attempt_id FROM ({LATEST_CORRECTIONS}) WHERE counts_for IS NOT NULL)
    OR id IN ({CORRECTED})
"""
_EVER_THEIRS = """
    attempt_id IN (SELECT id FROM attempt WHERE learner_id = :learner)
    OR attempt_id IN (SELECT attempt_id FROM correction WHERE counts_for = :learner)
"""


@dataclass
class Record:
    """It holds nobody else's name or answers."""

    learner: Row
    ids: set[str]
    """Theirs, and those they have had on other computers or before a merge."""
    settings: list[Row]
    attempts: list[Row]
    corrections: list[Row]
    """Also of answers since moved to someone else, so that no old copy brings them back."""
    games: list[tuple[Row, Row]]
    """Each with their seat."""
    runs: list[Row]
    spoiled: int = 0
    """How many answers were left out, since they could not be read."""

    @property
    def name(self) -> str:
        return str(self.learner["name"])


@contextmanager
def opened(path: Path) -> Iterator[View]:
    """A file from outside, once it has been checked."""
    if not path.is_file():
        raise Illegal(f"There is no file named {path}.")
    if path.stat().st_size > LARGEST_MEGABYTES * 10**6:
        raise StoreError(f"{path} is too large: the limit is {LARGEST_MEGABYTES} MB.")
    try:
        with viewing(path) as view:
            has_more = view.value("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')")
            if has_more or not view.version:
                raise NotOurs
            view.check()
            if view.value("SELECT count(*) FROM learner") > MOST_LEARNERS:
                raise StoreError(f"{path} is too large: the limit is {MOST_LEARNERS} learners.")
            yield view
    except NotOurs:
        raise StoreError(f"{path} is not a Dice Tutor export or backup.") from None
    except Damaged:
        # Not as damage to our own file, which would be set aside.
        raise StoreError(f"{path} is damaged, so nothing was taken from it.") from None


def learners_in(path: Path) -> list[Learner]:
    with opened(path) as view:
        return reading.learners(view)


def aliases(view: View) -> dict[str, str]:
    """Each other id, and the learner it stands for."""
    return (
        dict(map(tuple, view.rows("SELECT id, learner_id FROM alias"))) if view.version > 1 else {}
    )


def read(view: View, learner_id: str) -> Record:
    def rows(query: str) -> list[Row]:
        return list(map(dict, view.each(query, learner=learner_id)))

    corrections = _in_order(rows(f"SELECT * FROM correction WHERE {_EVER_THEIRS} ORDER BY seq"))
    if view.version > 1:
        corrections += rows("SELECT * FROM moved_away WHERE learner_id = :learner")
    seats = {it["game_id"]: it for it in rows("SELECT * FROM seat WHERE learner_id = :learner")}
    games = rows("SELECT game.* FROM game JOIN seat ON game_id = id WHERE learner_id = :learner")
    return Record(
        learner=rows("SELECT * FROM learner WHERE id = :learner")[0],
        ids={learner_id, *(it for it, owner in aliases(view).items() if owner == learner_id)},
        # A remembered set-up names the other players.
        settings=rows(
            "SELECT * FROM setting WHERE learner_id = :learner AND key NOT LIKE 'setup:%'"
        ),
        attempts=rows(f"SELECT * FROM attempt WHERE {_OWN} ORDER BY seq"),
        corrections=corrections,
        games=[(it | {"setup": with_seats(it["setup"], {})}, seats[it["id"]]) for it in games],
        runs=rows("SELECT * FROM run WHERE learner_id = :learner ORDER BY rowid"),
    )


def readable(record: Record) -> Record:
    """A spoiled copy of an answer would keep out a good one that came later."""
    good = list(filter(attempt_from, record.attempts))
    return replace(record, attempts=good, spoiled=len(record.attempts) - len(good))


def with_seats(setup: Any, learner_ids: dict[int, str]) -> Any:
    """A game's stored set-up with these learners in these seats, and guests in the others."""
    with suppress(ValueError, TypeError, LookupError):
        data = json.loads(setup)
        seats = enumerate(data["seats"])
        data["seats"] = [it | {"learner": learner_ids.get(at, GUEST.id)} for at, it in seats]
        return packed(data)
    return setup


def _in_order(corrections: list[Row]) -> list[Row]:
    """Each is dated after the one before, even if the clock went back, so times give the order."""
    latest: dict[str, str] = {}
    for row in corrections:
        if str(row["at"]) <= (before := latest.get(row["attempt_id"], "")):
            with suppress(ValueError):
                row["at"] = utc_text(moment_of(before) + timedelta(milliseconds=1))
        latest[row["attempt_id"]] = str(row["at"])
    return corrections
