"""Every write, through SQLModel."""

import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path

from sqlalchemy import Connection, NullPool, Table, text
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import SQLModel, col, create_engine, delete, select, update

from tutor.learner.names import name_key
from tutor.store.corrections import CORRECTED, COUNTS_FOR_LEARNER, LATEST_CORRECTIONS, LEFT_OUT
from tutor.store.format import APPLICATION_ID, FORMAT_VERSION, begin_privately, is_set_up
from tutor.store.rows import Row
from tutor.store.tables import AttemptRow, GameRow, LearnerRow, RunRow, SeatRow
from tutor.store.writer import Change

_TRY_SECONDS = 0.5
"""How long one try waits for a lock. The writer keeps trying."""


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    def _connect(self) -> sqlite3.Connection:
        # With the driver's own transactions off and BEGIN explicit, creating the tables is atomic.
        # The default journal stays: WAL does not work in the network folders that schools use.
        connection = sqlite3.connect(self._path, timeout=_TRY_SECONDS, isolation_level=None)
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _is_set_up(self, connection: Connection) -> bool:
        driver = connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return is_set_up(driver, self._path)

    def apply(self, changes: Iterable[Change]) -> None:
        """Make all of the changes or none. Making one twice does no harm."""
        if not self._path.exists():
            begin_privately(self._path)
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            if not self._is_set_up(connection):
                SQLModel.metadata.create_all(connection)
                connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
            for change in changes:
                _ACTIONS[change.action](
                    connection, SQLModel.metadata.tables[change.table], change.row
                )
            connection.commit()


def _has_parents(connection: Connection, table: Table, row: Row) -> bool:
    """False when the row's learner has been removed, as another copy of the app may do."""
    return all(
        connection.execute(select(key.column).where(key.column == row[key.parent.name])).first()
        for key in table.foreign_keys
    )


def _append(connection: Connection, table: Table, row: Row) -> None:
    if _has_parents(connection, table, row):
        connection.execute(insert(table).on_conflict_do_nothing(), row)


def _put(connection: Connection, table: Table, row: Row) -> None:
    if _has_parents(connection, table, row):
        keys = list(table.primary_key)
        connection.execute(insert(table).values(row).on_conflict_do_update(keys, set_=row))


def _unique_name(connection: Connection, row: Row) -> Row:
    """Two copies of the app can take one name at once. Both learners are kept, told apart."""
    others = connection.scalars(select(LearnerRow.name).where(LearnerRow.id != row["id"]))
    taken, name, number = {name_key(other) for other in others}, row["name"], 1
    while name_key(name) in taken:
        number += 1
        name = f"{row['name']} {number}"
    return row | {"name": name}


def _add_learner(connection: Connection, table: Table, row: Row) -> None:
    if not connection.execute(select(table.c.id).where(table.c.id == row["id"])).first():
        _append(connection, table, _unique_name(connection, row))


def _edit_learner(connection: Connection, table: Table, row: Row) -> None:
    row = _unique_name(connection, row) if "name" in row else row
    connection.execute(update(table).where(table.c.id == row["id"]).values(row))


def _remove_learner(connection: Connection, table: Table, row: Row) -> None:
    connection.exec_driver_sql("PRAGMA secure_delete = ON")
    # A sitting that was moved stays with the learner it was moved to, and goes when they do.
    connection.execute(
        text(f"DELETE FROM attempt WHERE id IN ({CORRECTED})"), {"learner": row["id"]}
    )
    moved = f"SELECT counts_for FROM ({LATEST_CORRECTIONS}) WHERE attempt_id = attempt.id"
    rehome = (
        f"UPDATE attempt SET learner_id = coalesce(({moved}), :learner) WHERE learner_id = :learner"
    )
    connection.execute(text(rehome), {"learner": row["id"]})
    connection.execute(delete(table).where(table.c.id == row["id"]))
    connection.execute(delete(GameRow).where(col(GameRow.id).not_in(select(SeatRow.game_id))))


def _reassign(connection: Connection, table: Table, row: Row) -> None:
    """Correct every attempt that a learner has in a sitting, and take its run or game along."""
    owner, kind = row["to"] or row["from"], "moved" if row["to"] else "left-out"
    if connection.execute(select(LearnerRow).where(LearnerRow.id == owner)).first() is None:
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
    "append": _append,
    "put": _put,
    "reassign": _reassign,
    "add-learner": _add_learner,
    "edit-learner": _edit_learner,
    "remove-learner": _remove_learner,
}
