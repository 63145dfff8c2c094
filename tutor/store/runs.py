"""A drill run as a row, and back."""

import json
from dataclasses import asdict
from datetime import date
from typing import Any

from exercises.challenges import Challenge
from exercises.skills import SKILLS
from exercises.thirteen_up.solver import WayKind
from tutor.learner.records import Lap, Run
from tutor.store.tables import RunRow
from tutor.store.values import count_of, decoder, moment_of, packed, seconds_of, utc_text

_THINGS = {"", *WayKind, *SKILLS["multiply"].all_facts(), *SKILLS["divide"].all_facts()}
_FLAGS = ("finished", "paused", "replayed", "checked")


def run_row(run: Run) -> RunRow:
    flags: dict[str, Any] = {flag: bool(getattr(run, flag)) for flag in _FLAGS}
    return RunRow(
        sitting=run.id,
        learner_id=run.learner_id,
        **asdict(run.challenge),
        laps=packed([asdict(lap) for lap in run.laps]),
        **flags,
        at=utc_text(run.at),
        day=run.day.isoformat(),
    )


@decoder
def run_from(row: RunRow) -> Run:
    return Run(
        row.sitting,
        row.learner_id,
        Challenge(row.mode, count_of(row.seconds), count_of(row.rolls), row.word),
        moment_of(row.at),
        date.fromisoformat(row.day),
        tuple(map(_lap, json.loads(row.laps))),
        **{flag: getattr(row, flag) for flag in _FLAGS},
    )


def _lap(stored: dict[str, Any]) -> Lap:
    return Lap(
        found=count_of(stored["found"]),
        missed=count_of(stored["missed"]),
        false=count_of(stored["false"]),
        seconds=seconds_of(stored["seconds"]),
        timed_out=bool(stored["timed_out"]),
        moments=list(map(seconds_of, stored["moments"])),
        missed_kinds=[WayKind(it).value for it in stored["missed_kinds"]],
        kinds=[it for it in stored.get("kinds", ()) if it in _THINGS],
        missed_facts=[it for it in stored.get("missed_facts", ()) if it and it in _THINGS],
    )
