"""The rows that a window has read, and the one place where it notices that they have changed."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from sqlmodel import Session, select

from tutor.store.database import LOCK_SECONDS, reading, revision_of
from tutor.store.queries import AnyRow, MovedSittings, is_same, moved_sittings, rows_of
from tutor.store.tables import (
    LEARNER_TABLES,
    TABLES,
    AttemptRow,
    CorrectionRow,
    ErasedRow,
    LearnerRow,
    RevisionRow,
    Row,
    TouchedRow,
)

Topic = tuple[type[Row], str]
"""A table, and whose rows of it."""
CACHED_TABLES = [table for table in LEARNER_TABLES if table not in (AttemptRow, CorrectionRow)]


class Cache:
    """Reads come from here, so that they need no lock and include what is still to be saved."""

    def __init__(self, path: Path, unwritten: Callable[[], Sequence[Row]] = list) -> None:
        self.path, self._unwritten = path, unwritten
        self._lock = threading.RLock()
        self._rows: dict[Topic, dict[tuple[Any, ...], Any]] = {}
        self._own_revisions: dict[Topic, int] = {}
        self._revision = RevisionRow(number=-1, era="not seen yet")
        self.moved_sittings: MovedSittings = {}
        self.erased: set[str] = set()
        self.changes = Counter[Topic]()
        """How often each has been seen to change. This window's own attempts are no news."""
        self.eras = 0
        """How many big changes have been seen, after each of which everything is read again."""
        self.version = 0
        """Raised by any change at all."""

    def rows(self, table: type[AnyRow], owners: Sequence[str]) -> list[AnyRow]:
        with self._lock:
            self.read_ahead([table], owners)
            return [row for owner in owners for row in self._rows[table, owner].values()]

    def read_ahead(self, tables: Sequence[type[Row]], owners: Sequence[str]) -> None:
        """So that a lock which is taken later holds nothing up."""
        with self._lock:
            if unread := [topic for topic in product(tables, owners) if topic not in self._rows]:
                unwritten = self._unwritten()
                with reading(self.path) as session:
                    self._read(session, unread, unwritten)

    def add_owner(self, owner: str) -> None:
        """One who is known to have no rows yet, so that nothing need be read for them."""
        with self._lock:
            self._rows |= {(table, owner): {} for table in CACHED_TABLES}

    def put(self, rows: Iterable[Row]) -> None:
        with self._lock:
            for row in rows:
                topic = type(row), row.owner
                has_changed = topic not in self._rows or join_into(self._rows[topic], row)
                if has_changed and not isinstance(row, AttemptRow):
                    self.changes[topic] += 1
                    self.version += 1

    def note_own_write(self, topic: Topic, revision_before: int, revision: int) -> None:
        """It needs no reading again, unless another window's write came unseen before it."""
        is_seen = revision_before <= self._revision.number
        was_ours = revision_before == self._own_revisions.get(topic)
        # The file may give a learner another name than the one asked for.
        if (is_seen or was_ours) and topic[0] is not LearnerRow:
            self._own_revisions[topic] = revision

    def look(self, lock_seconds: float = LOCK_SECONDS) -> None:
        """Read again whatever has changed in the file."""
        with self._lock:
            unwritten = self._unwritten()
            with reading(self.path, lock_seconds) as session:
                seen, revision = self._revision, revision_of(session)
                is_new_era = revision.era != seen.era or revision.number < seen.number
                if revision.number == seen.number and not is_new_era:
                    return
                touched = session.exec(select(TouchedRow).where(TouchedRow.revision > seen.number))
                news = [
                    topic
                    for row in touched
                    if row.table in TABLES
                    and self._own_revisions.get(topic := (TABLES[row.table], row.owner))
                    != row.revision
                ]
                stale = [topic for topic in self._rows if is_new_era or topic in news]
                self._read(session, stale, unwritten)
                if is_new_era:
                    self.erased = set(session.exec(select(ErasedRow.id)))
                if is_new_era or self.moved_sittings:
                    self.moved_sittings = moved_sittings(session)
            self._revision = revision
            self.changes.update(news)
            self.eras += is_new_era
            self.version += bool(news or is_new_era)

    def _read(self, session: Session, topics: Sequence[Topic], unwritten: Sequence[Row]) -> None:
        """`unwritten` is from before the session began, so that no row falls between the two."""
        fresh: dict[Topic, dict[tuple[Any, ...], Any]] = {topic: {} for topic in topics}
        for table in {table for table, _ in topics}:
            for row in rows_of(session, table, [owner for of, owner in topics if of is table]):
                fresh[table, row.owner][table, row.identity] = row
        for row in unwritten:
            if (type(row), row.owner) in fresh:
                join_into(fresh[type(row), row.owner], row)
        self._rows.update(fresh)


def join_into(rows: dict[tuple[Any, ...], Any], row: Row) -> bool:
    """`rows` go by their table and identity. Returns whether that changed them."""
    stored = rows.get(key := (type(row), row.identity))
    rows[key] = kept = row.joined_with(stored) if stored else row
    return not (stored and is_same(kept, stored))
