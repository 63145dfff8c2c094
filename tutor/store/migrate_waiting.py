"""Waiting files of formats 1 and 2 held commands. Each is carried out on today's tables."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlmodel import Session, col, or_, select

from tutor.store import migrate, queries
from tutor.store.tables import (
    AttemptRow,
    CorrectionKind,
    CorrectionRow,
    ErasedRow,
    GameRow,
    GameStatus,
    LearnerRow,
    Row,
)
from tutor.store.values import decoder, stamp_after, utc_text


def is_old(text: bytes) -> bool:
    return text.lstrip().startswith(b"[")


@decoder
def carry_out(session: Session, file: Path) -> bool:
    """None if the file is spoiled."""
    written = datetime.fromtimestamp(int(file.name.split("-")[1]) / 1e9, UTC)
    game: migrate.Old = {}
    for action, table, values in json.loads(file.read_bytes()):
        if (action, table) == ("put", "game"):
            game = values  # Its seats follow.
            continue
        for row in _rows(session, (action, table), values, game, utc_text(written)):
            if not session.get(ErasedRow, row.whose):
                queries.keep(session, type(row).model_validate(row.model_dump(warnings=False)))
    return True


def _rows(
    session: Session, command: tuple[str, str], values: Any, game: migrate.Old, written: str
) -> list[Row]:
    """Format 1 did not say when a change was made, so the file's own time stands in."""
    match command:
        case "add-learner", "learner":
            return [LearnerRow(**values)]
        case "edit-learner", "learner" if session.get(LearnerRow, values["id"]):
            return [LearnerRow(**{"name_at": written, "grade_at": written, **values})]
        case "remove-learner", "learner" if learner := session.get(LearnerRow, values["id"]):
            learner.removed_at = written
        case "append", "attempt":
            return [AttemptRow.model_validate(values | {"seq": None})]
        case "append", "correction" if attempt := session.get(AttemptRow, values["attempt_id"]):
            return [CorrectionRow(**values, learner_id=attempt.learner_id)]
        case "reassign", "correction":
            return _moved(session, values)
        case "put", "setting" | "family":
            return migrate.setting_rows({"at": written, **values})
        case "put" | "save-run", "run":
            return [migrate.run_row(values)]
        case "put", "seat":
            return [migrate.game_row(game, values)]
        case "save-game", "game":
            return [migrate.game_row(values["game"], seat) for seat in values["seats"]]
        case "put-away", "game":
            copies = session.exec(select(GameRow).where(GameRow.sitting == values["id"]))
            return [row.but(status=GameStatus.PUT_AWAY) for row in copies]
        case "edit-learner" | "remove-learner" | "append" | "put" | "cache" | "touch", _:
            pass  # About something that has gone, or only a cache.
        case _:
            raise ValueError(f"There never was a command {command}.")
    return []


def _moved(session: Session, move: migrate.Old) -> list[Row]:
    ids, rows = queries.ids_of(queries.rows_of(session, LearnerRow), move["from"]), list[Row]()
    theirs = or_(queries.counts_for(ids), queries.is_left_out_of(ids))
    in_sitting = select(AttemptRow.id).where(col(AttemptRow.sitting) == move["sitting"], theirs)
    for attempt_id in session.exec(in_sitting).all():
        earlier = select(CorrectionRow.at).where(CorrectionRow.attempt_id == attempt_id)
        correction = CorrectionRow(
            id=f"{move['id']}:{attempt_id}",
            learner_id=move["from"],
            attempt_id=attempt_id,
            kind=CorrectionKind.MOVED if move["to"] else CorrectionKind.LEFT_OUT,
            counts_for=move["to"] or move["from"],
            at=stamp_after(datetime.fromisoformat(move["at"]), *session.exec(earlier)),
        )
        rows.append(correction)
    return rows
