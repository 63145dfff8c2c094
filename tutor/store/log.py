"""A learner's attempts, read a page at a time, so that no history has to fit in memory."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Protocol

from tutor.learner.attempt import Attempt
from tutor.store.rows import attempt_from
from tutor.store.view import View, viewing

_PAGE = 500


class Attempts(Protocol):
    """A list of them, or an `AttemptLog`."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Attempt]: ...


Track = Callable[[Attempts], Iterable[Attempt]]
"""Goes through a long history, and may show how far it has got. `iter` shows nothing."""


class AttemptLog:
    """The attempts that passed a test when it was made, by time. No lock is held between pages."""

    def __init__(self, view: View, test: str, passed_over: set[int], **values: object) -> None:
        """The place of each row that turns out to be spoiled is added to `passed_over`."""
        self._path: Path = view.path
        self._passed_over = passed_over
        found = view.each(
            f"SELECT seq FROM attempt WHERE {test} ORDER BY at, sitting, seq", **values
        )
        self.places = array("q", (seq for (seq,) in found))

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[Attempt]:
        for start in range(0, len(self), _PAGE):
            places = ",".join(map(str, self.places[start : start + _PAGE]))
            with viewing(self._path) as view:
                rows = view.rows(
                    f"SELECT * FROM attempt WHERE seq IN ({places}) ORDER BY at, sitting, seq"
                )
            for row in rows:
                if attempt := attempt_from(row):
                    yield attempt
                else:
                    self._passed_over.add(row["seq"])
