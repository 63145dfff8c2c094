"""Keys, clicks and timers on their way to a screen: one at a time, and rid of their echoes."""

import asyncio
from collections import deque
from collections.abc import Callable
from inspect import isawaitable
from typing import NamedTuple

from textual.geometry import Offset, Region

_FIRST_REPEAT_SECONDS = 0.7
_NEXT_REPEAT_SECONDS = 0.15

Job = Callable[[], object]


class Click(NamedTuple):
    """A click or a tap, and what it was aimed at."""

    place: Offset
    target: Region
    """The whole button under it, since a finger wanders. Off a button, the cells beside it."""


Input = str | Click
"""A key's name, or a click."""


class Echoes:
    """Ignore a held key's repeats, or a double click's second half, once the first has acted.

    A held key repeats after up to 0.66 s, and then many times a second.
    """

    def __init__(self) -> None:
        self._last: Input = ""
        self._last_at = 0.0
        self._acted_at: float | None = None

    def is_echo(self, new: Input, arrived_at: float) -> bool:
        """Record an input, and say whether it only repeats one that has acted."""
        is_echo = _is_same(new, self._last) and self._is_too_soon(arrived_at)
        self._last = new
        self._last_at = arrived_at
        if not is_echo:
            self._acted_at = None
        return is_echo

    def _is_too_soon(self, arrived_at: float) -> bool:
        if self._acted_at is None:
            return False
        is_first_repeat = arrived_at - self._acted_at < _FIRST_REPEAT_SECONDS
        is_next_repeat = arrived_at - self._last_at < _NEXT_REPEAT_SECONDS
        return is_first_repeat or is_next_repeat

    def note_that_it_acted(self) -> None:
        self._acted_at = self._last_at


def _is_same(new: Input, last: Input) -> bool:
    if isinstance(new, str) or isinstance(last, str):
        return new == last
    return new.target.contains(*last.place)


class InputQueue:
    """Each job ends before the next begins, so a burst of keys stays in order across screens."""

    def __init__(self) -> None:
        self._jobs: deque[Job] = deque()
        self._has_jobs = asyncio.Event()
        self.is_idle = asyncio.Event()

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        self._wake()

    def add_first(self, job: Job) -> None:
        """Put a job ahead of the others, because it goes on with the one that is running."""
        self._jobs.appendleft(job)
        self._wake()

    def _wake(self) -> None:
        self.is_idle.clear()
        self._has_jobs.set()

    async def run(self) -> None:
        while await self._has_jobs.wait():
            while self._jobs:
                job = self._jobs.popleft()
                result = job()
                if isawaitable(result):
                    await result
            self._has_jobs.clear()
            self.is_idle.set()
