"""Formats 1 and 2 had other tables than today's. This turns their rows into ours."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any
from zlib import crc32

from pydantic import TypeAdapter
from sqlalchemy import TableClause
from sqlmodel import Session, col, select

from tutor.store import queries
from tutor.store.tables import (
    EVERYONE,
    AssignmentRow,
    AttemptRow,
    BestRow,
    CorrectionRow,
    EarningKind,
    EarningRow,
    GameRow,
    LearnerRow,
    RevisionRow,
    Row,
    RunRow,
    SettingRow,
    SittingRow,
)
from tutor.store.upgrade.prizes import rows_for_stops
from tutor.store.values import none_if_spoiled, packed, stamp_after

OldRow = Mapping[str, Any]
"""A row as it was stored."""
_STOPS = TypeAdapter(set[str])
_LONG_AGO = datetime.min.replace(year=2000, tzinfo=UTC)


def convert(session: Session, tables: Mapping[str, TableClause]) -> None:
    """Fill today's tables from the old ones. The attempts have been copied already."""

    def old_rows(name: str, *, is_optional: bool = False) -> list[OldRow]:
        if is_optional and name not in tables:
            return []
        result = session.connection().execute(tables[name].select())
        return [dict(row) for row in result.mappings()]

    if revisions := old_rows("revision", is_optional=True):
        revision = revisions[0]
        session.add(RevisionRow(number=revision["number"], at=revision["at"]))
    new: list[Row] = [LearnerRow(**old) for old in old_rows("learner")]
    new += map(_alias_row, old_rows("alias", is_optional=True))
    for old in old_rows("setting") + old_rows("family"):
        new += setting_rows(old)
    old_corrections = sorted(old_rows("correction"), key=lambda old: old["seq"])
    new += _corrections(session, old_corrections)
    new += [CorrectionRow(**old) for old in old_rows("moved_away", is_optional=True)]
    _add_readable(session, new)

    # Games and runs come last, since they need the corrections to tell whose they were.
    moved = queries.moved_sittings(session)
    games = {old["id"]: old for old in old_rows("game")}
    sittings: list[SittingRow] = []
    for seat in old_rows("seat"):
        if seat["game_id"] in games:
            sittings.append(game_row(games[seat["game_id"]], seat))
    sittings += map(run_row, old_rows("run"))
    _add_readable(session, [_as_recorded(session, row, moved) for row in sittings])


def _alias_row(old: OldRow) -> LearnerRow:
    """Format 2 did not tell a merge from a link, so each counts as a merge and an import asks."""
    return LearnerRow(id=old["id"], same_as=old["learner_id"], merged_with=old["id"])


def _add_readable(session: Session, rows: list[Row]) -> None:
    """Add the first copy of each row.

    A row with a value of the wrong type could never be read, so it stays only in the backup.
    """
    distinct = {}
    for row in reversed(rows):
        if row.is_well_typed:
            distinct[type(row), row.identity] = row
    session.add_all(reversed(distinct.values()))
    session.flush()


def _corrections(session: Session, old_corrections: list[OldRow]) -> Iterator[CorrectionRow]:
    """Give each correction an owner, and a stamp that is later than the attempt's previous one.

    In the old formats the last correction in the table held. Today the latest stamp does.
    """
    latest: dict[str, CorrectionRow] = {}
    for old in old_corrections:
        previous = latest.get(old["attempt_id"])
        if previous and previous.counts_for:
            owner = previous.counts_for
        else:
            recorded_for = select(AttemptRow.learner_id).where(AttemptRow.id == old["attempt_id"])
            owner = session.exec(recorded_for).first() or EVERYONE
        row = CorrectionRow(**old, learner_id=owner)
        if previous and str(row.at) <= str(previous.at):
            row.at = stamp_after(_LONG_AGO, previous.at)
        latest[row.attempt_id] = row
        yield row


def _as_recorded(session: Session, row: SittingRow, moved: queries.MovedSittings) -> SittingRow:
    """A game or a run, under the id of the learner whom it was first recorded for.

    In the old formats a move gave the row to its new owner. Today it follows its answers.
    """
    own_answers = select(AttemptRow.id).where(
        col(AttemptRow.sitting) == row.sitting, AttemptRow.owned_by([row.learner_id])
    )
    for (sitting, recorded_for), move in moved.items():
        was_given = sitting == row.sitting and move.counts_for == row.learner_id
        if was_given and not session.exec(own_answers).first():
            return row.copy_with(learner_id=recorded_for)
    return row


def game_row(game: OldRow, seat: OldRow) -> GameRow:
    """Each seat gets a copy of its game."""
    moves = _count_moves(game) or 0
    values = {**game, **seat, "won": bool(seat["won"])}
    return GameRow(**values, sitting=game["id"], moves=moves)


@none_if_spoiled
def _count_moves(game: OldRow) -> int:
    return len(json.loads(game["actions"]))


def run_row(run: OldRow) -> RunRow:
    flags = {name: bool(run[name]) for name in ("finished", "paused", "replayed", "checked")}
    return RunRow(**{**run, **flags}, sitting=run["id"])


def setting_rows(old: OldRow) -> list[Row]:
    """The rows for an old setting, which may have held an assignment, earnings or a best.

    A setting that is spoiled stays a setting.
    """
    setting = SettingRow(**{"learner_id": EVERYONE, **old})
    rows = _rows_by_key(setting)
    if rows is not None and all(row.is_well_typed for row in rows):
        return rows
    return [setting]


@none_if_spoiled
def _rows_by_key(setting: SettingRow) -> list[Row]:
    # The same setting must become the same row in every file that holds it.
    fingerprint = f"{setting.key} {setting.at} {setting.value}"
    row_id = f"{crc32(fingerprint.encode()):08x}"
    value = json.loads(setting.value)
    match setting.key.split(":"):
        case ["assignment"]:
            return [_assignment_row(setting, row_id, value)]
        case ["earned"]:
            return _earning_rows(setting.learner_id, value)
        case ["set"]:  # This held the place in a set. Today's practice goes on from the log.
            return []
        case ["alone" | "together" as kind, top, *scoring, size]:
            best = BestRow(
                learner_id=setting.learner_id,
                at=setting.at,
                sitting=row_id,
                together=kind == "together",
                top=int(top),
                size=int(size),
                by_sum=scoring == ["sum"],
                score=value,
            )
            return [best]
    return [setting]


def _assignment_row(setting: SettingRow, row_id: str, task: OldRow | None) -> AssignmentRow:
    """A `task` of None was a clearing."""
    common: dict[str, Any] = {"learner_id": setting.learner_id, "at": setting.at, "id": row_id}
    if task is None:
        return AssignmentRow(**common, given_at=setting.at or "")
    return AssignmentRow(
        **common,
        tables=packed(task["tables"]),
        skills=packed(task["skills"]),
        code=task["code"],
        given_at=task["given"],
        last_day=task["until"],
    )


def _earning_rows(learner_id: str, earned: OldRow) -> list[Row]:
    passed = _STOPS.validate_python(earned["passed"])
    gold = _STOPS.validate_python(earned["gold"])
    # This row has no stamp, so that of two counts the larger stays.
    stars = EarningRow(learner_id=learner_id, kind=EarningKind.STARS, amount=earned["stars"])
    return [*rows_for_stops(learner_id, passed, gold), stars]
