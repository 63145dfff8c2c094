"""Drill runs."""

from dataclasses import asdict, replace
from datetime import date

from pydantic import BaseModel

from exercises.challenges import Challenge
from exercises.skills import SKILLS
from exercises.thirteen_up.solver import WayKind
from tutor.learner.attempt import Count
from tutor.learner.names import Learner
from tutor.learner.records import Lap, Run
from tutor.store.database import Database
from tutor.store.tables import RunRow
from tutor.store.values import Moment, Unpacked, decoder, packed, utc_text

_THINGS = {*WayKind, *SKILLS["multiply"].all_facts(), *SKILLS["divide"].all_facts()}
"""What a lap can say was found or missed: a kind of way, or a fact."""


class _Stored(BaseModel, from_attributes=True):
    seconds: Count
    rolls: Count
    laps: Unpacked[list[Lap]]
    at: Moment
    day: date


class Runs:
    """A run is saved again after each lap."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, run: Run) -> None:
        self._database.save(_row_for(run))

    def of(self, learner: Learner) -> list[Run]:
        """Oldest first. One whose dice they had played before, on any computer, is a replay."""
        rows = self._database.cache.sitting_rows(RunRow, learner.id)
        runs = sorted(filter(None, map(_run_from, rows)), key=lambda run: run.at)
        first_runs: dict[tuple[str, str], Run] = {}
        for place, run in enumerate(runs):
            first = first_runs.setdefault((run.challenge.mode, run.challenge.word), run)
            if first.at < run.at:
                runs[place] = replace(run, replayed=True)
        return runs


def _row_for(run: Run) -> RunRow:
    return RunRow(
        sitting=run.id,
        learner_id=run.learner_id,
        **asdict(run.challenge),
        laps=packed(list(map(asdict, run.laps))),
        finished=run.finished,
        paused=run.paused,
        replayed=run.replayed,
        checked=run.checked,
        at=utc_text(run.at),
        day=run.day.isoformat(),
    )


@decoder
def _run_from(row: RunRow) -> Run:
    stored = _Stored.model_validate(row)
    return Run(
        row.sitting,
        row.learner_id,
        Challenge(row.mode, stored.seconds, stored.rolls, row.word),
        stored.at,
        stored.day,
        tuple(map(_with_known_kinds, stored.laps)),
        finished=row.finished,
        paused=row.paused,
        replayed=row.replayed,
        checked=row.checked,
    )


def _with_known_kinds(lap: Lap) -> Lap:
    return replace(
        lap,
        missed_kinds=[WayKind(kind).value for kind in lap.missed_kinds],
        kinds=[kind for kind in lap.kinds if not kind or kind in _THINGS],
        missed_facts=[fact for fact in lap.missed_facts if fact in _THINGS],
    )
