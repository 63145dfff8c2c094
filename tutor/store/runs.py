"""Drill runs as the columns of a row, and back."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from datetime import date
from typing import Any

from exercises.challenges import Challenge
from exercises.thirteen_up.solver import WayKind
from tutor.learner.records import Lap, Run
from tutor.store.rows import (
    Row,
    count_of,
    decoder,
    moment_of,
    of_type,
    packed,
    seconds_of,
    utc_text,
)

_FLAGS = ("finished", "paused", "replayed", "checked")


def run_row(run: Run) -> Row:
    return {
        "id": run.id,
        "learner_id": run.learner_id,
        **asdict(run.challenge),
        "laps": packed([asdict(lap) for lap in run.laps]),
        **{flag: getattr(run, flag) for flag in _FLAGS},
        "left_out": False,
        "at": utc_text(run.at),
        "day": run.day.isoformat(),
    }


def _lap(stored: Row) -> Lap:
    return Lap(
        found=count_of(stored["found"]),
        missed=count_of(stored["missed"]),
        false=count_of(stored["false"]),
        seconds=seconds_of(stored["seconds"]),
        timed_out=bool(stored["timed_out"]),
        moments=list(map(seconds_of, stored["moments"])),
        missed_kinds=[WayKind(it).value for it in stored["missed_kinds"]],
    )


@decoder
def run_from(row: Mapping[Any, Any]) -> Run:
    seconds, rolls = count_of(row["seconds"]), count_of(row["rolls"])
    return Run(
        row["id"],
        row["learner_id"],
        Challenge(row["mode"], seconds, rolls, of_type(str, row["word"])),
        moment_of(row["at"]),
        date.fromisoformat(row["day"]),
        tuple(map(_lap, json.loads(row["laps"]))),
        **{flag: bool(row[flag]) for flag in _FLAGS},
    )


def may_replace_run(stored: Run | None, new: Run | None) -> bool:
    """A run only goes forward, so one that is further on came from a later save."""

    def progress(run: Run | None) -> tuple[int, ...]:
        return (len(run.laps), run.finished, run.checked, run.paused) if run else ()

    return progress(new) >= progress(stored)
