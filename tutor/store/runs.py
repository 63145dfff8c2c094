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
from tutor.store.values import Moment, Unpacked, none_if_spoiled, packed, utc_text

_KNOWN_KINDS = {*WayKind, *SKILLS["multiply"].all_facts(), *SKILLS["divide"].all_facts()}
"""What a lap can say was found or missed: a kind of way, or a fact."""


class _Stored(BaseModel, from_attributes=True):
    """What these columns must hold, for a row to be read."""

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
        """A learner's readable runs, oldest first.

        A run is marked as replayed if they had played its dice before, on any computer.
        """
        rows = self._database.cache.sitting_rows(RunRow, learner.id)
        readable = filter(None, map(_run_from, rows))
        runs = sorted(readable, key=lambda run: run.at)
        first_runs: dict[tuple[str, str], Run] = {}
        for place, run in enumerate(runs):
            dice = run.challenge.mode, run.challenge.word
            first = first_runs.setdefault(dice, run)
            if first.at < run.at:
                runs[place] = replace(run, replayed=True)
        return runs


def _row_for(run: Run) -> RunRow:
    laps = [asdict(lap) for lap in run.laps]
    return RunRow(
        sitting=run.id,
        learner_id=run.learner_id,
        **asdict(run.challenge),
        laps=packed(laps),
        finished=run.finished,
        paused=run.paused,
        replayed=run.replayed,
        checked=run.checked,
        at=utc_text(run.at),
        day=run.day.isoformat(),
    )


@none_if_spoiled
def _run_from(row: RunRow) -> Run:
    stored = _Stored.model_validate(row)
    challenge = Challenge(row.mode, stored.seconds, stored.rolls, row.word)
    laps = tuple(map(_with_known_kinds, stored.laps))
    return Run(
        row.sitting,
        row.learner_id,
        challenge,
        stored.at,
        stored.day,
        laps,
        finished=row.finished,
        paused=row.paused,
        replayed=row.replayed,
        checked=row.checked,
    )


def _with_known_kinds(lap: Lap) -> Lap:
    """The lap without any unknown kind or fact. An unknown missed kind spoils the whole run."""
    missed_kinds = [WayKind(kind).value for kind in lap.missed_kinds]
    kinds = [kind for kind in lap.kinds if not kind or kind in _KNOWN_KINDS]
    missed_facts = [fact for fact in lap.missed_facts if fact in _KNOWN_KINDS]
    return replace(lap, missed_kinds=missed_kinds, kinds=kinds, missed_facts=missed_facts)
