"""A consistent look into a progress file or a backup, and whether it can be trusted."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tutor.store.format import Damaged, read_error, stored_version

LOCK_SECONDS = 5.0
_FORMAT_1_COLUMNS = {
    "learner": "id name grade",
    "setting": "learner_id key value",
    "family": "key value",
    "attempt": "seq id learner_id sitting activity skill dice question marks typed correct "
    "mistakes tries hint_level helped outcome seconds at day",
    "correction": "seq id attempt_id kind counts_for at",
    "game": "id key setup actions draft progress status at day",
    "seat": "game_id learner_id place won left_out",
    "run": "id learner_id mode seconds rolls word laps finished paused replayed checked "
    "left_out at day",
    "snapshot": "learner_id stamp attempt_seq correction_seq mastery",
}


def connect(path: Path, lock_seconds: float = LOCK_SECONDS) -> sqlite3.Connection:
    """By plain path, since SQLite refuses the URI of a Windows network folder.

    The driver's own transactions are off, so that BEGIN covers changes to the tables too.
    The default journal stays: WAL does not work in the network folders that schools use.
    """
    connection = sqlite3.connect(path, timeout=lock_seconds, isolation_level=None)
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    return connection


class View:
    """While there is no database, its version is 0 and every query finds nothing."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection, self.path = connection, path
        connection.row_factory = sqlite3.Row
        self.version = stored_version(connection, path)

    def each(self, query: str, **values: object) -> Iterator[Any]:
        return self.connection.execute(query, values) if self.version else iter(())

    def rows(self, query: str, **values: object) -> list[Any]:
        return list(self.each(query, **values))

    def value(self, query: str, **values: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.rows(query, **values)), None)

    def columns(self, table: str) -> list[str]:
        return [row["name"] for row in self.rows(f"PRAGMA table_info({table})")]

    def check(self) -> None:
        """Read every page. What a row holds is no matter here: a spoiled one is passed over."""
        whole = all(
            set(columns.split()) <= set(self.columns(table))
            for table, columns in _FORMAT_1_COLUMNS.items()
        )
        if self.version and not (whole and self.value("PRAGMA integrity_check(1)") == "ok"):
            raise Damaged(f"{self.path} is damaged.")


@contextmanager
def viewing(path: Path, lock_seconds: float = LOCK_SECONDS) -> Iterator[View]:
    """It holds off every write until it ends, so slow work belongs outside it."""
    try:
        with closing(connect(path if path.exists() else Path(":memory:"), lock_seconds)) as opened:
            opened.execute("BEGIN")
            yield View(opened, path)
    except (sqlite3.Error, OSError) as error:
        raise read_error(error, path) from error
