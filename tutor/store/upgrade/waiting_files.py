"""Taking in the waiting files, where formats 1 to 3 left work while the database was locked.

A file of format 3 holds rows. An older one holds commands, which are carried out on today's tables.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, or_, select

from tutor.store import queries
from tutor.store.database import Database
from tutor.store.tables import (
    LEARNER_TABLES,
    AssignmentRow,
    AttemptRow,
    CorrectionKind,
    CorrectionRow,
    ErasedRow,
    GameRow,
    GameStatus,
    LearnerRow,
    Row,
)
from tutor.store.upgrade import first_formats
from tutor.store.upgrade.assignments import convert_assignments
from tutor.store.values import SPOILED_VALUE_ERRORS, stamp_after, utc_text

_TABLES: dict[object, type[Row]] = {table.__tablename__: table for table in LEARNER_TABLES}
_TABLES[LearnerRow.__tablename__] = LearnerRow


def take_in_waiting_files(database: Database) -> None:
    """Save each file's work, oldest first. One that has gone was taken in by another window."""
    folder = database.file.path.parent
    for file in sorted(folder.glob("waiting-*.json")):
        with suppress(FileNotFoundError):
            take_in = partial(_take_in, database, file, file.read_bytes())
            database.patience.keep_trying(take_in, "Not saved yet")


def _take_in(database: Database, file: Path, text: bytes) -> None:
    """Save one file's work, and only then delete it. A file that cannot be read is set aside."""
    try:
        with database.big_change(keeps_undo=True) as (session, _):
            assignment_ids = set()
            for row in _rows_in(session, file, json.loads(text)):
                if isinstance(row, AssignmentRow):
                    assignment_ids.add(row.id)
                if not session.get(ErasedRow, row.subject_id):
                    validated = type(row).model_validate(row.as_values())
                    queries.add_or_join(session, validated)
            convert_assignments(session, assignment_ids)
    except (*SPOILED_VALUE_ERRORS, IntegrityError):
        new_name = file.name.replace("waiting", "set-aside")
        file.replace(file.with_name(new_name))
        database.notice(f"Some saved work could not be read. It is set aside as {new_name}.")
    else:
        file.unlink()


def _rows_in(session: Session, file: Path, contents: Any) -> Iterator[Row]:
    """Each row must be saved before the next is asked for, since a command may depend on it."""
    if isinstance(contents, dict):  # Format 3.
        for table, values in contents["rows"]:
            yield _TABLES[table](**values)
        return
    written_nanoseconds = int(file.name.split("-")[1])
    written = datetime.fromtimestamp(written_nanoseconds / 1e9, UTC)
    game: first_formats.OldRow = {}
    for action, table, values in contents:
        if (action, table) == ("put", "game"):
            game = values  # Its seats follow.
        else:
            yield from _rows_for(session, (action, table), values, game, utc_text(written))


def _rows_for(
    session: Session,
    command: tuple[str, str],
    values: Any,
    game: first_formats.OldRow,
    written: str,
) -> list[Row]:
    """The rows that carry out one command. `game` is the game that a seat belongs to.

    Format 1 did not say when a change was made, so the time that the file was `written` stands in.
    """
    match command:
        case "add-learner", "learner":
            return [LearnerRow(**values)]
        case "edit-learner", "learner" if session.get(LearnerRow, values["id"]):
            return [LearnerRow(**{"name_at": written, "grade_at": written, **values})]
        case "remove-learner", "learner" if learner := session.get(LearnerRow, values["id"]):
            learner.removed_at = written
        case "append", "attempt":
            return [AttemptRow(**values)]
        case "append", "correction" if attempt := session.get(AttemptRow, values["attempt_id"]):
            return [CorrectionRow(**values, learner_id=attempt.learner_id)]
        case "reassign", "correction":
            return _corrections_for_move(session, values)
        case "put", "setting" | "family":
            return first_formats.setting_rows({"at": written, **values})
        case "put" | "save-run", "run":
            return [first_formats.run_row(values)]
        case "put", "seat":
            return [first_formats.game_row(game, values)]
        case "save-game", "game":
            return [first_formats.game_row(values["game"], seat) for seat in values["seats"]]
        case "put-away", "game":
            copies = session.exec(select(GameRow).where(GameRow.sitting == values["id"]))
            return [row.copy_with(status=GameStatus.PUT_AWAY) for row in copies]
        case "edit-learner" | "remove-learner" | "append" | "put" | "cache" | "touch", _:
            pass  # The command is about something that has gone, or only about a cache.
        case _:
            raise ValueError(f"There never was a command {command}.")
    return []


def _corrections_for_move(session: Session, move: first_formats.OldRow) -> list[Row]:
    """A correction for each of a learner's attempts in a sitting that was moved or left out."""
    ids = queries.ids_of(queries.rows_of(session, LearnerRow), move["from"])
    rows: list[Row] = []
    theirs = or_(queries.counts_for(ids), queries.is_left_out_of(ids))
    in_sitting = select(AttemptRow.id).where(col(AttemptRow.sitting) == move["sitting"], theirs)
    for attempt_id in session.exec(in_sitting).all():
        earlier = select(CorrectionRow.at).where(CorrectionRow.attempt_id == attempt_id)
        at = stamp_after(datetime.fromisoformat(move["at"]), *session.exec(earlier))
        kind = CorrectionKind.MOVED if move["to"] else CorrectionKind.LEFT_OUT
        correction = CorrectionRow(
            id=f"{move['id']}:{attempt_id}",
            learner_id=move["from"],
            attempt_id=attempt_id,
            kind=kind,
            counts_for=move["to"] or move["from"],
            at=at,
        )
        rows.append(correction)
    return rows
