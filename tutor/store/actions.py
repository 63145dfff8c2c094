"""What each kind of change does to the tables. Making one twice, or late, does no harm."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Table, text
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import SQLModel, col, delete, select, update

from tutor.learner.names import name_key
from tutor.store.changes import Change
from tutor.store.corrections import CORRECTED, COUNTS_FOR_LEARNER, LATEST_CORRECTIONS, LEFT_OUT
from tutor.store.games import Status, game_from, may_replace_game
from tutor.store.rows import Row
from tutor.store.runs import may_replace_run, run_from
from tutor.store.tables import AttemptRow, GameRow, LearnerRow, RunRow, SeatRow


def make(connection: Connection, change: Change) -> None:
    _ACTIONS[change.action](connection, SQLModel.metadata.tables[change.table], change.row)


def _stored(connection: Connection, table: Table, row: Row) -> Any:
    """The row that has this one's key, or None."""
    same_key = [key == row[key.name] for key in table.primary_key]
    return connection.execute(table.select().where(*same_key)).mappings().first()


def _has_parents(connection: Connection, table: Table, row: Row) -> bool:
    """False when the row's learner has been removed, as another copy of the app may do."""
    return all(
        connection.execute(select(key.column).where(key.column == row[key.parent.name])).first()
        for key in table.foreign_keys
    )


def _append(connection: Connection, table: Table, row: Row) -> None:
    connection.execute(insert(table).on_conflict_do_nothing(), row)


def _replace(connection: Connection, table: Table, row: Row) -> None:
    if _has_parents(connection, table, row):
        keys = list(table.primary_key)
        connection.execute(insert(table).values(row).on_conflict_do_update(keys, set_=row))


def _put(connection: Connection, table: Table, row: Row) -> None:
    if not _is_outdated(connection, table, row):
        _replace(connection, table, row)


def _is_outdated(connection: Connection, table: Table, row: Row) -> bool:
    """Whether the stored row is later. One dated in the future, by a wrong clock, is not."""
    stored, now = _stored(connection, table, row), connection.info["now"]
    times = (name for name in row if name.rpartition("_")[2] == "at" and row[name])
    return bool(stored) and any(row[name] < str(stored[name] or "") <= now for name in times)


def _save_game(connection: Connection, table: Table, row: Row) -> None:
    found = _stored(connection, table, row["game"])
    stored, new = found and game_from(found), game_from(row["game"])
    if new is None:
        raise ValueError("This is no game.")
    if not stored or may_replace_game(stored, new, row["replacing"]):
        _replace(connection, table, row["game"])
        for seat in row["seats"]:
            _replace(connection, SQLModel.metadata.tables["seat"], seat)


def _put_away(connection: Connection, table: Table, row: Row) -> None:
    unfinished = update(table).where(table.c.id == row["id"], table.c.status == Status.PLAYING)
    connection.execute(unfinished.values(status=Status.PUT_AWAY))


def _save_run(connection: Connection, table: Table, row: Row) -> None:
    """A run that has been moved or left out since stays so."""
    if not (stored := _stored(connection, table, row)):
        _replace(connection, table, row)
    elif may_replace_run(run_from(stored), run_from(row)):
        _replace(connection, table, row | {it: stored[it] for it in ("learner_id", "left_out")})


def _cache(connection: Connection, table: Table, row: Row) -> None:
    """Only if it was made from this log, and no other window's has read further."""
    is_wanted = """
        SELECT 1 FROM attempt WHERE seq = :attempt_seq AND id = :attempt_id AND NOT EXISTS (
            SELECT 1 FROM snapshot JOIN attempt ON seq = attempt_seq AND id = attempt_id
            WHERE snapshot.learner_id = :learner_id AND stamp = :stamp
            AND (correction_seq, attempt_seq) > (:correction_seq, :attempt_seq))
    """
    if connection.execute(text(is_wanted), row).first():
        _replace(connection, table, row)


def _unique_name(connection: Connection, row: Row) -> Row:
    """Two copies of the app can take one name at once. Both learners are kept, told apart."""
    others = connection.scalars(select(LearnerRow.name).where(LearnerRow.id != row["id"]))
    taken, name, number = {name_key(str(other)) for other in others}, row["name"], 1
    while name_key(name) in taken:
        number += 1
        name = f"{row['name']} {number}"
    return row | {"name": name}


def _add_learner(connection: Connection, table: Table, row: Row) -> None:
    if not _stored(connection, table, row):
        _append(connection, table, _unique_name(connection, row))


def _edit_learner(connection: Connection, table: Table, row: Row) -> None:
    row = _unique_name(connection, row) if "name" in row else row
    if not _is_outdated(connection, table, row):
        connection.execute(update(table).where(table.c.id == row["id"]).values(row))


def _remove_learner(connection: Connection, table: Table, row: Row) -> None:
    connection.exec_driver_sql("PRAGMA secure_delete = ON")
    # A sitting that was moved stays with the learner it was moved to, and goes when they do.
    connection.execute(
        text(f"DELETE FROM attempt WHERE id IN ({CORRECTED})"), {"learner": row["id"]}
    )
    moved = f"""
        SELECT counts_for FROM ({LATEST_CORRECTIONS})
        WHERE attempt_id = attempt.id AND counts_for IN (SELECT id FROM learner)
    """
    rehome = (
        f"UPDATE attempt SET learner_id = coalesce(({moved}), :learner) WHERE learner_id = :learner"
    )
    connection.execute(text(rehome), {"learner": row["id"]})
    connection.execute(delete(table).where(table.c.id == row["id"]))
    connection.execute(delete(GameRow).where(col(GameRow.id).not_in(select(SeatRow.game_id))))


def _reassign(connection: Connection, table: Table, row: Row) -> None:
    """Correct every attempt that a learner has in a sitting, and take its run or game along."""
    owner, kind = row["to"] or row["from"], "moved" if row["to"] else "left-out"
    made_before = table.select().where(table.c.id.startswith(f"{row['id']}:"))
    has_owner = connection.execute(select(LearnerRow).where(LearnerRow.id == owner)).first()
    if connection.execute(made_before).first() or not has_owner:
        return
    theirs = text(f"({COUNTS_FOR_LEARNER} OR {LEFT_OUT})").bindparams(learner=row["from"])
    for it in connection.scalars(
        select(AttemptRow.id).where(AttemptRow.sitting == row["sitting"], theirs)
    ).all():
        correction = {
            "id": f"{row['id']}:{it}",
            "attempt_id": it,
            "kind": kind,
            "counts_for": owner,
        }
        _append(connection, table, correction | {"at": row["at"]})
    run = update(RunRow).where(col(RunRow.id) == row["sitting"])
    connection.execute(run.values(learner_id=owner, left_out=not row["to"]))
    finished = select(GameRow.id).where(GameRow.id == row["sitting"], GameRow.status == "finished")
    seat = update(SeatRow).where(
        col(SeatRow.game_id).in_(finished), col(SeatRow.learner_id) == row["from"]
    )
    # If the other learner has a seat of their own in that game, this one is just left out.
    connection.execute(seat.values(left_out=True))
    connection.execute(
        seat.prefix_with("OR IGNORE").values(learner_id=owner, left_out=not row["to"])
    )


_ACTIONS: dict[str, Callable[[Connection, Table, Row], None]] = {
    "touch": lambda *_: None,
    "append": _append,
    "put": _put,
    "save-game": _save_game,
    "put-away": _put_away,
    "save-run": _save_run,
    "cache": _cache,
    "reassign": _reassign,
    "add-learner": _add_learner,
    "edit-learner": _edit_learner,
    "remove-learner": _remove_learner,
}
