"""Any wait over a second says what it is doing, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tutor.learner.attempt import Attempt
    from tutor.store.log import Attempts

_SLOW_SECONDS = 0.8
_ANSWERS_A_STEP = 500


@contextmanager
def saying(what: str) -> Iterator[None]:
    """Say `what` if the work inside proves slow."""
    from threading import Timer

    def say() -> None:
        with suppress(OSError, ValueError):  # The terminal may be gone.
            click.echo(what, err=True)

    timer = Timer(_SLOW_SECONDS, say)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def say_why_we_wait(reason: str) -> None:
    """Say why the store is held up. An empty reason means that the wait is over."""
    message = f"{reason} I will keep trying." if reason else "It works again now."
    with suppress(OSError, ValueError):  # The terminal may be gone.
        click.echo(message, err=True)
    if not reason:
        _drop_typed_keys()


def _drop_typed_keys() -> None:
    """Drop what was typed during a wait, since it was not meant for the next question."""
    if sys.platform != "win32" and sys.stdin and sys.stdin.isatty():
        import termios

        with suppress(termios.error, OSError):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


class LongRead:
    """Times the reading of several histories together, since many short ones make a long wait."""

    def __init__(self) -> None:
        self._spent_seconds = 0.0

    def track(self, answers: "Attempts") -> "Iterator[Attempt]":
        """Go through a history. Once the reading has proved slow, show a bar."""
        rest = iter(answers)
        start = monotonic() - self._spent_seconds
        for done, answer in enumerate(rest, 1):
            yield answer
            is_time_to_check = done % _ANSWERS_A_STEP == 0
            if is_time_to_check and monotonic() - start > _SLOW_SECONDS:
                # This uses up `rest`, and so ends the loop.
                yield from _with_a_bar(rest, done, len(answers))
        self._spent_seconds = monotonic() - start


def _with_a_bar(rest: "Iterator[Attempt]", done: int, total: int) -> "Iterator[Attempt]":
    """Yield the rest of a history, with a progress bar on standard error."""
    label = f"Reading {total:,} answers"
    with click.progressbar(
        rest, total - done, label, file=sys.stderr, update_min_steps=_ANSWERS_A_STEP
    ) as bar:
        yield from bar
