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
"""A table's name, and whose rows of it. These are read, and forgotten, together."""
ReadRows = Callable[[Session, type[Row], Sequence[str]], dict[str, ByIdentity]]
OfASitting = TypeVar("OfASitting", bound=SittingRow)


class Cache:
    """It holds only what is in the file, and the rows of the guest, which never are."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.read_rows: ReadRows = read_rows
        self._rows: dict[Topic, ByIdentity] = {}
        self._moved_sittings: queries.MovedSittings | None = None
        self._revision = -1
        self._era = "not seen yet"
        self._eras = 0
        """How many big changes have been seen. After each, everything is read again."""
        self._erased: set[str] = set()
        self._changes = Counter[Topic]()
        """How often each topic has been seen to change. This window's own answers are no news."""
        self.version = 0
        """Raised by any change at all."""

    def rows(self, table: type[queries.AnyRow], owners: Sequence[str]) -> list[queries.AnyRow]:
        name = table.__tablename__
        self._rows.setdefault((name, GUEST.id), {})
        by_owner = {owner: self._rows.get((name, owner)) for owner in owners}
        if unread := [owner for owner, rows in by_owner.items() if rows is None]:
            # Nobody can commit while we read, so no other thread's save falls in between.
            with self._reading() as session:
                fresh = self.read_rows(session, table, unread)
                self._rows.update({(name, owner): rows for owner, rows in fresh.items()})
            by_owner.update(fresh)
        return [row for rows in by_owner.values() if rows for row in list(rows.values())]

    def is_wanted(self, row: Row) -> bool:
        """Not if its learner was erased, nor if it would give way to a copy that we know of."""
        known = self._rows.get((row.__tablename__, row.owner), {})
        return row.whose not in self._erased and not (row.gives_way and row.identity in known)

    def put(self, rows: Sequence[Row], revision: int = 0) -> None:
        """Take in what this window has just saved as that revision, which saves reading it."""
        self._revision = revision or self._revision
        self._moved_sittings = None
        for row in rows:
            topic = row.__tablename__, row.owner
            if row.whose == GUEST.id:
                topic = row.__tablename__, GUEST.id
                self._rows.setdefault(topic, {})
            if (known := self._rows.get(topic)) is not None:
                # A new mapping, since other windows may share the old one.
                self._rows[topic] = known | {row.identity: row}
            if not isinstance(row, AttemptRow):
                self._changes[topic] += 1
                self.version += 1

    def catch_up(self, session: Session, revision: RevisionRow) -> None:
        """Forget whatever other windows have changed. It is read again when it is next wanted."""
        if revision.era != self._era or revision.number < self._revision:
            stale = [topic for topic in list(self._rows) if topic[1] != GUEST.id]
            self._erased = set(session.exec(select(ErasedRow.id)))
            self._eras += 1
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
        """All the ids of whoever has this one now, their own first. Failing that, the guest's."""
        rows = self.learner_rows
        if learner_id in rows:
            learner_id = rows[learner_id].same_as or learner_id
        return queries.ids_of(rows.values(), learner_id if learner_id in rows else GUEST.id)

    def rows_of_learner(self, learner_id: str) -> list[LearnerRow]:
        """Their own first, and then those of their other ids."""
        return [self.learner_rows[each] for each in self.ids_of(learner_id)]

    def version_of(self, learner_id: str, tables: Sequence[type[Row]]) -> object:
        """It changes whenever the learner's rows of these tables are seen to."""
        ids = self.ids_of(learner_id)
        topics = product((table.__tablename__ for table in tables), ids)
        return self._eras, sum(self._changes[topic] for topic in topics)

    def sitting_rows(
        self, table: type[OfASitting], learner_id: str, *, with_left_out: bool = False
    ) -> list[OfASitting]:
        """A game, a run or a best belongs to whoever has the last answer of its sitting."""
        moved = self._moved_sittings
        if moved is None:
            with self._reading() as session:
                moved = self._moved_sittings = queries.moved_sittings(session)
        ids = self.ids_of(learner_id)
        givers = {giver for (_, giver), move in moved.items() if move.counts_for in ids}

        def is_theirs(row: SittingRow) -> bool:
            move = moved.get((row.sitting, row.learner_id))
            if not move:
                return row.learner_id in ids
            return move.counts_for in ids and (with_left_out or move.kind == CorrectionKind.MOVED)

        owners = [*ids, *sorted(givers.difference(ids))]
        return list(filter(is_theirs, self.rows(table, owners)))
