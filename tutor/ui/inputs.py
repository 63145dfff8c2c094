"""Keys, clicks and timers on their way to a screen: one at a time, and rid of their echoes."""

import asyncio
from collections import deque
from collections.abc import Callable
from inspect import isawaitable
from typing import NamedTuple

from textual.geometry import Offset, Region

_MOMENT_SECONDS = 0.7
_REPEAT_SECONDS = 0.15

Job = Callable[[], object]


class Click(NamedTuple):
    """A click or a tap, and what it was aimed at."""

    place: Offset
    target: Region
    """The whole button that it is on, since a finger wanders. Or else the cells beside it."""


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

    def is_echo(self, made: Input, at: float) -> bool:
        echo = (
            self._acted_at is not None
            and _is_same(made, self._last)
            and (at - self._acted_at < _MOMENT_SECONDS or at - self._last_at < _REPEAT_SECONDS)
        )
        self._last = made
        self._last_at = at
        if not echo:
            self._acted_at = None
        return echo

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
        """For more of what the job under way has begun."""
        self._jobs.appendleft(job)
        self._wake()

    def _wake(self) -> None:
        self.is_idle.clear()
        self._has_jobs.set()

    async def run(self) -> None:
        while await self._has_jobs.wait():
            while self._jobs:
                if isawaitable(result := self._jobs.popleft()()):
                    await result
            self._has_jobs.clear()
            self.is_idle.set()
