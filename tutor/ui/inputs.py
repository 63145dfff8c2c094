"""Keys and clicks on their way to a screen: kept in order, and rid of their echoes."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

_MOMENT_SECONDS = 0.7
_REPEAT_SECONDS = 0.15
_POLL_SECONDS = 0.005

Call = Callable[[], object]
Input = str | tuple[int, int]
"""A key's name, or the column and row of a click."""


class Press(NamedTuple):
    """A key that was pressed, and when."""

    key: str
    """A character in lower case, or Textual's name for a key that types none."""
    char: str
    at: float


@dataclass(frozen=True)
class Repeatable:
    """An action that a held key or a run of clicks may go on doing, such as moving down a list."""

    action: Call

    def __call__(self) -> object:
        return self.action()


class Echoes:
    """Once an input has done its job, it does nothing more until it is made afresh.

    A held key repeats after up to 0.66 s, and then many times a second.
    """

    def __init__(self) -> None:
        self._last: Input = ""
        self._last_at = 0.0
        self._spent_at: float | None = None

    def is_echo(self, made: Input, at: float) -> bool:
        echo = (
            self._spent_at is not None
            and _is_same(made, self._last)
            and (at - self._spent_at < _MOMENT_SECONDS or at - self._last_at < _REPEAT_SECONDS)
        )
        self._last, self._last_at = made, at
        if not echo:
            self._spent_at = None
        return echo

    def spend(self) -> None:
        """The latest input has done its job."""
        self._spent_at = self._last_at


def _is_same(one: Input, other: Input) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return one[1] == other[1] and abs(one[0] - other[0]) <= 1


class InputQueue:
    """Input can be held back, as while an answer is saved. Any new input looks again at once."""

    def __init__(self, later: Callable[[float, Call], None]) -> None:
        self._later = later
        self._waiting: deque[Call] = deque()
        self._hold: tuple[Callable[[], bool], Call] | None = None
        self._polling = False

    @property
    def is_held(self) -> bool:
        return self._hold is not None

    def add(self, deliver: Call) -> None:
        self._waiting.append(deliver)
        self._run()

    def add_first(self, deliver: Call) -> None:
        """From inside a delivery, for an input that has more to do."""
        self._waiting.appendleft(deliver)

    def hold(self, until: Callable[[], bool], then: Call) -> None:
        self._hold = until, then
        self._poll_soon()

    def _run(self) -> None:
        while self._hold or self._waiting:
            if not self._hold:
                self._waiting.popleft()()
            elif self._hold[0]():
                then, self._hold = self._hold[1], None
                then()
            else:
                self._poll_soon()
                return

    def _poll_soon(self) -> None:
        if not self._polling:
            self._polling = True
            self._later(_POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._polling = False
        self._run()
