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
)
from tutor.store.upgrade.prizes import rows_for_stops
from tutor.store.values import decoder, packed, stamp_after

Old = Mapping[str, Any]
"""A row as it was stored."""
_STOPS = TypeAdapter(set[str])
_NEVER = datetime.min.replace(year=2000, tzinfo=UTC)


def convert(session: Session, tables: Mapping[str, TableClause]) -> None:
    """Fill today's tables from the old ones. The attempts have been copied already."""

    def rows(name: str, *, is_optional: bool = False) -> list[Old]:
        if is_optional and name not in tables:
            return []
        return list(map(dict, session.connection().execute(tables[name].select()).mappings()))

    for old in rows("revision", is_optional=True)[:1]:
        session.add(RevisionRow(number=old["number"], at=old["at"]))
    new: list[Row] = [LearnerRow(**old) for old in rows("learner")]
    # Format 2 did not tell a merge from a link, so an import must ask about either.
    new += [
        LearnerRow(id=old["id"], same_as=old["learner_id"], merged_with=old["id"])
        for old in rows("alias", is_optional=True)
    ]
    for old in rows("setting") + rows("family"):
        new += setting_rows(old)
    new += _corrections(session, sorted(rows("correction"), key=lambda old: old["seq"]))
    new += [CorrectionRow(**old) for old in rows("moved_away", is_optional=True)]
    _keep_all(session, new)
    moved = queries.moved_sittings(session)
    games = {old["id"]: old for old in rows("game")}
    new = [
        game_row(games[seat["game_id"]], seat) for seat in rows("seat") if seat["game_id"] in games
    ]
    new += map(run_row, rows("run"))
    _keep_all(session, [_as_recorded(session, row, moved) for row in new])


def _keep_all(session: Session, rows: list[Row]) -> None:
    """Those with values of the wrong type could never be read, and stay in the backup alone."""
    distinct = {(type(row), row.identity): row for row in reversed(rows) if row.is_well_typed}
    session.add_all(reversed(distinct.values()))
    session.flush()


def _corrections(session: Session, olds: list[Old]) -> Iterator[CorrectionRow]:
    """They held by their order. Now they hold by their stamps, and say whose the attempt was."""
    latest: dict[str, CorrectionRow] = {}
    for old in olds:
        before = latest.get(old["attempt_id"])
        recorded_for = select(AttemptRow.learner_id).where(AttemptRow.id == old["attempt_id"])
        owner = (before and before.counts_for) or session.exec(recorded_for).first() or EVERYONE
        row = CorrectionRow(**old, learner_id=owner)
        if before and str(row.at) <= str(before.at):
            row.at = stamp_after(_NEVER, before.at)
        latest[row.attempt_id] = row
        yield row


def _as_recorded(session: Session, row: Any, moved: queries.MovedSittings) -> Any:
    """A move used to give a seat or a run to its new owner. Now the row follows its answers."""
    answered = select(AttemptRow.id).where(
        col(AttemptRow.sitting) == row.sitting, AttemptRow.owned_by([row.learner_id])
    )
    for (sitting, recorded_for), move in moved.items():
        was_given = (sitting, move.counts_for) == (row.sitting, row.learner_id)
        if was_given and not session.exec(answered).first():
            return row.but(learner_id=recorded_for)
    return row


def game_row(game: Old, seat: Old) -> GameRow:
    """Each seat gets a copy of its game."""
    moves = decoder(lambda: len(json.loads(game["actions"])))() or 0
    values = {**game, **seat, "won": bool(seat["won"])}
    return GameRow(**values, sitting=game["id"], moves=moves)


def run_row(run: Old) -> RunRow:
    flags = {name: bool(run[name]) for name in ("finished", "paused", "replayed", "checked")}
    return RunRow(**{**run, **flags}, sitting=run["id"])


def setting_rows(old: Old) -> list[Row]:
    """Assignments, earnings and bests were settings. One that is spoiled stays so."""
    setting = SettingRow(**{"learner_id": EVERYONE, **old})
    rows = _typed_rows(setting)
    return rows if rows is not None and all(row.is_well_typed for row in rows) else [setting]


@decoder
def _typed_rows(setting: SettingRow) -> list[Row]:
    theirs: dict[str, Any] = {"learner_id": setting.learner_id, "at": setting.at}
    # The same setting must become the same row in every file that holds it.
    row_id = f"{crc32(f'{setting.key} {setting.at} {setting.value}'.encode()):08x}"
    match setting.key.split(":"), json.loads(setting.value):
        case ["assignment"], None:
            return [AssignmentRow(**theirs, id=row_id, given_at=setting.at or "")]
        case ["assignment"], task:
            work: dict[str, Any] = {name: packed(task[name]) for name in ("tables", "skills")}
            work |= {"code": task["code"], "given_at": task["given"], "last_day": task["until"]}
            return [AssignmentRow(**theirs, **work, id=row_id)]
        case ["earned"], earned:
            owner = setting.learner_id
            passed = _STOPS.validate_python(earned["passed"])
            gold = _STOPS.validate_python(earned["gold"])
            # It has no stamp, so that of two counts the larger stays.
            stars = EarningRow(learner_id=owner, kind=EarningKind.STARS, amount=earned["stars"])
            return [*rows_for_stops(owner, passed, gold), stars]
        case ["set"], _:  # The place in a set. The day's practice now goes on from the log.
            return []
        case ["alone" | "together" as kind, top, *scoring, size], score:
            contest: dict[str, Any] = {
                "top": int(top),
                "size": int(size),
                "by_sum": scoring == ["sum"],
            }
            contest |= {"together": kind == "together", "score": score}
            return [BestRow(**theirs, **contest, sitting=row_id)]
    return [setting]
