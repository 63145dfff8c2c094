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
    """For the store's patience. With no reason, the wait is over."""
    with suppress(OSError, ValueError):  # The terminal may be gone.
        click.echo(f"{reason} I will keep trying." if reason else "It works again now.", err=True)
    if not reason and sys.platform != "win32" and sys.stdin and sys.stdin.isatty():
        import termios

        # What was typed meanwhile was not meant for the next question.
        with suppress(termios.error, OSError):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


class LongRead:
    """Histories read one after another. Many short ones make a long wait too."""

    def __init__(self) -> None:
        self._spent_seconds = 0.0

    def track(self, answers: "Attempts") -> "Iterator[Attempt]":
        """Go through a history. Once the reading has proved slow, show a bar."""
        rest = iter(answers)
        start = monotonic() - self._spent_seconds
        for done, answer in enumerate(rest, 1):
            yield answer
            if not done % _ANSWERS_A_STEP and monotonic() - start > _SLOW_SECONDS:
                label = f"Reading {len(answers):,} answers"
                with click.progressbar(
                    rest,
                    len(answers) - done,
                    label,
                    file=sys.stderr,
                    update_min_steps=_ANSWERS_A_STEP,
                ) as bar:
                    yield from bar
        self._spent_seconds = monotonic() - start
