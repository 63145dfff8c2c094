"""Rows that the windows of one program read once between them, as a class's browser tabs do."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import Session, select

from tutor.store import queries
from tutor.store.tables import Row, TouchedRow

ByIdentity = dict[tuple[Any, ...], Any]


def read_rows(session: Session, table: type[Row], owners: Sequence[str]) -> dict[str, ByIdentity]:
    """Each owner's rows of the table, straight from the file."""
    by_owner: dict[str, ByIdentity] = {owner: {} for owner in owners}
    for row in queries.rows_of(session, table, owners):
        by_owner[row.owner][row.identity] = row
    return by_owner


class SharedRows:
    """An owner's rows are handed out again for as long as the file says that they are untouched."""

    def __init__(self) -> None:
        self._cached: dict[tuple[object, str], tuple[object, ByIdentity]] = {}
        """By table and owner: when the rows were last touched, and the rows."""

    def read(
        self, session: Session, table: type[Row], owners: Sequence[str]
    ) -> dict[str, ByIdentity]:
        """Like `read_rows`, but it reads only the rows that have been touched since last time."""
        name = table.__tablename__
        era = queries.revision_of(session).era
        marks = select(TouchedRow.owner, TouchedRow.revision).where(TouchedRow.table == name)
        touched_at = dict(session.exec(marks).all())
        found = {}
        for owner in owners:
            stamp, rows = self._cached.get((name, owner), (None, {}))
            if stamp == (era, touched_at.get(owner)):
                found[owner] = rows
        unread = [owner for owner in owners if owner not in found]
        if unread:
            for owner, rows in read_rows(session, table, unread).items():
                stamp = era, touched_at.get(owner)
                self._cached[name, owner] = stamp, rows
                found[owner] = rows
        return found
