"""A learner's attempts, read a page at a time, so that no history has to fit in memory."""

from array import array
from collections import namedtuple
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Protocol

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from tutor.learner.attempt import Attempt
from tutor.store.attempt_rows import attempt_from
from tutor.store.cache import Reading
from tutor.store.queries import unindexed
from tutor.store.tables import AttemptRow

PAGE_ROWS = 500
IN_ORDER = col(AttemptRow.at), col(AttemptRow.sitting), col(AttemptRow.seq)
_BareRow = namedtuple("_BareRow", list(AttemptRow.model_fields))  # type: ignore[misc]


class Attempts(Protocol):
    """A list of attempts, or an `AttemptLog`."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Attempt]: ...


Track = Callable[[Attempts], Iterable[Attempt]]
"""Goes through a long history, and may show how far it has got. `iter` shows nothing."""


class AttemptLog:
    """The attempts that met some conditions when it was made. No lock is held between pages."""

    def __init__(
        self, session: Session, reading: Reading, *conditions: ColumnElement[bool]
    ) -> None:
        self._reading = reading
        self._conditions = conditions
        query = select(AttemptRow.seq).where(*conditions).order_by(*IN_ORDER)
        found = session.exec(query.execution_options(yield_per=1000))
        self.places = array("q", filter(None, found))
        """The `seq` of each attempt, in order."""
        self.spoiled_places: set[int] = set()
        """The `seq` of each row that has turned out to be unreadable."""

    def __len__(self) -> int:
        return len(self.places)

    def pages(self) -> Iterator[Sequence[Any]]:
        """Bare rows with the columns of an `AttemptRow`, which are far quicker to make and read."""
        for start in range(0, len(self), PAGE_ROWS):
            places = self.places[start : start + PAGE_ROWS].tolist()
            is_on_page = col(AttemptRow.seq).in_(places)
            # Check the conditions again, since a restore may have put other rows in those places.
            query = select(AttemptRow).where(is_on_page, *map(unindexed, self._conditions))
            with self._reading() as session:
                page = session.connection().execute(query.order_by(*IN_ORDER)).all()
            yield list(map(_BareRow._make, page))

    def __iter__(self) -> Iterator[Attempt]:
        for page in self.pages():
            for row in page:
                if attempt := attempt_from(row):
                    yield attempt
                else:
                    self.spoiled_places.add(row.seq)
