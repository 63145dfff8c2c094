"""Drill runs as the columns of a row, and back."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

from exercises.challenges import Challenge
from tutor.learner.records import Lap, Run
from tutor.store.rows import Row, decoder, packed, utc_text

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


@decoder
def run_from(row: Mapping[Any, Any]) -> Run:
    return Run(
        row["id"],
        row["learner_id"],
        Challenge(row["mode"], row["seconds"], row["rolls"], row["word"]),
        datetime.fromisoformat(row["at"]),
        date.fromisoformat(row["day"]),
        tuple(Lap(**lap) for lap in json.loads(row["laps"])),
        **{flag: bool(row[flag]) for flag in _FLAGS},
    )
