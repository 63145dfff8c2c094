"""The rows that a window has read, and the one place where it notices that they have changed."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from itertools import product
from typing import TypeVar

from sqlmodel import Session, select

from tutor.learner.names import GUEST
from tutor.store import queries
from tutor.store.shared_rows import ByIdentity, read_rows
from tutor.store.tables import (
    EVERYONE,
    AttemptRow,
    CorrectionKind,
    ErasedRow,
    LearnerRow,
    RevisionRow,
    Row,
    SittingRow,
    TouchedRow,
)

Reading = Callable[[], AbstractContextManager[Session]]
"""Opens a session to read from."""
Topic = tuple[object, str]
"""A table's name and an owner's id. The rows of one topic are read and forgotten together."""
ReadRows = Callable[[Session, type[Row], Sequence[str]], dict[str, ByIdentity]]
OfASitting = TypeVar("OfASitting", bound=SittingRow)


class Cache:
    """Rows that are in the file, and also the guest's rows, which are never written to it."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.read_rows: ReadRows = read_rows
        self._rows: dict[Topic, ByIdentity] = {}
        self._moved_sittings: queries.MovedSittings | None = None
        self._revision = -1
        self._era = "not seen yet"
        self._era_count = 0
        """How many big changes have been seen. After each, everything is read again."""
        self._erased: set[str] = set()
        self._changes = Counter[Topic]()
        """How often each topic has changed, not counting this window's own answers."""
        self.version = 0
        """It is raised by every change, other than this window's own answers."""

    def rows(self, table: type[queries.AnyRow], owners: Sequence[str]) -> list[queries.AnyRow]:
        """These owners' rows of a table. Any that are not cached are read from the file."""
        name = table.__tablename__
        # The guest's rows are never in the file, so they always count as read.
        self._rows.setdefault((name, GUEST.id), {})
        by_owner = {owner: self._rows.get((name, owner)) for owner in owners}
        unread = [owner for owner, rows in by_owner.items() if rows is None]
        if unread:
            # Nobody can commit while we read, so no other thread's save falls in between.
            with self._reading() as session:
                fresh = self.read_rows(session, table, unread)
                self._rows.update({(name, owner): rows for owner, rows in fresh.items()})
            by_owner.update(fresh)
        found: list[queries.AnyRow] = []
        for rows in by_owner.values():
            if rows:
                found += rows.values()
        return found

    def needs_saving(self, row: Row) -> bool:
        """False if its learner was erased, or if it is insert-only and is stored already."""
        if row.subject_id in self._erased:
            return False
        known = self._rows.get((row.__tablename__, row.owner), {})
        return not (row.is_insert_only and row.identity in known)

    def put(self, rows: Sequence[Row], revision: int = 0) -> None:
        """Cache the rows that this window has just saved, so they need not be read back."""
        self._revision = revision or self._revision
        self._moved_sittings = None
        for row in rows:
            topic = row.__tablename__, row.owner
            if row.subject_id == GUEST.id:
                topic = row.__tablename__, GUEST.id
                self._rows.setdefault(topic, {})
            known = self._rows.get(topic)
            if known is not None:
                # Make a new mapping, since other windows may share the old one.
                self._rows[topic] = known | {row.identity: row}
            if not isinstance(row, AttemptRow):
                self._changes[topic] += 1
                self.version += 1

    def catch_up(self, session: Session, revision: RevisionRow) -> None:
        """Forget whatever other windows have changed. It is read again when it is next wanted."""
        if revision.era != self._era or revision.number < self._revision:
            # There was a big change, or an earlier copy took the file's place.
            stale = [(name, owner) for name, owner in list(self._rows) if owner != GUEST.id]
            self._erased = set(session.exec(select(ErasedRow.id)))
            self._era_count += 1
        elif revision.number > self._revision:
            marks = select(TouchedRow).where(TouchedRow.revision > self._revision)
            stale = [(mark.table, mark.owner) for mark in session.exec(marks)]
        else:
            return
        for topic in stale:
            self._rows.pop(topic, None)
        self._moved_sittings = None
        self._revision = revision.number
        self._era = revision.era
        self._changes.update(stale)
        self.version += 1

    # Whose rows are whose

    @property
    def learner_rows(self) -> dict[str, LearnerRow]:
        return {row.id: row for row in self.rows(LearnerRow, [EVERYONE, GUEST.id])}

    def ids_of(self, learner_id: str) -> list[str]:
        """Every id of the learner who has this id now, their own first.

        An unknown id gives the guest's.
        """
        rows = self.learner_rows
        if learner_id in rows:
            learner_id = rows[learner_id].same_as or learner_id
        if learner_id not in rows:
            learner_id = GUEST.id
        return queries.ids_of(rows.values(), learner_id)

    def rows_of_learner(self, learner_id: str) -> list[LearnerRow]:
        """A learner's own row of the table `learner`, and then the rows of their other ids."""
        return [self.learner_rows[row_id] for row_id in self.ids_of(learner_id)]

    def version_of(self, learner_id: str, tables: Sequence[type[Row]]) -> object:
        """A value that changes whenever a change to the learner's rows of these tables is seen."""
        ids = self.ids_of(learner_id)
        names = [table.__tablename__ for table in tables]
        change_count = sum(self._changes[topic] for topic in product(names, ids))
        return self._era_count, change_count

    def sitting_rows(
        self, table: type[OfASitting], learner_id: str, *, with_left_out: bool = False
    ) -> list[OfASitting]:
        """A learner's games, runs or bests. Each is with whoever has its sitting's last answer."""
        moved = self._moved_sittings
        if moved is None:
            with self._reading() as session:
                moved = self._moved_sittings = queries.moved_sittings(session)
        ids = self.ids_of(learner_id)
        # A row stays under the id that it was recorded for, so those ids must be read too.
        givers = {giver for (_, giver), move in moved.items() if move.counts_for in ids}

        def is_theirs(row: SittingRow) -> bool:
            move = moved.get((row.sitting, row.learner_id))
            if not move:
                return row.learner_id in ids
            if move.counts_for not in ids:
                return False
            return with_left_out or move.kind == CorrectionKind.MOVED

        owners = [*ids, *sorted(givers.difference(ids))]
        return list(filter(is_theirs, self.rows(table, owners)))
