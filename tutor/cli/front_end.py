"""Hand an activity to line mode or to the screens, and show a long wait."""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from tutor.activities.activity import Activity
    from tutor.activities.household import Household
    from tutor.learner.names import Learner
    from tutor.ui.app import Opening

_SLOW_SECONDS, _ANSWERS_A_STEP = 0.8, 500


def with_progress(answers: Sequence[Any]) -> Iterator[Any]:
    """Go through a history. Once that has proved slow, show a bar on standard error."""
    from time import monotonic

    rest, slow_at = iter(answers), monotonic() + _SLOW_SECONDS
    for done, answer in enumerate(rest, 1):
        yield answer
        if not done % _ANSWERS_A_STEP and monotonic() > slow_at:
            label = f"Reading {len(answers):,} answers"
            with click.progressbar(
                rest, len(answers) - done, label, file=sys.stderr, update_min_steps=_ANSWERS_A_STEP
            ) as bar:
                yield from bar


def wants_lines(plain: bool) -> bool:
    """Whether to use line mode: when asked, or when the terminal cannot show the screens."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return (
        plain
        or not all(stream and stream.isatty() for stream in streams)
        or os.environ.get("TERM") in ("dumb", "unknown")
        or not sys.stdout.encoding.lower().startswith("utf")
    )


def line_mode_learner(household: "Household", name: str | None) -> "Learner":
    if name is not None:
        return household.store.find(name)
    if learner := household.only_learner():
        return learner
    how = "name a learner" if household.store.learners else 'run "dicetutor learners add NAME"'
    click.echo(f"Playing as the guest, so nothing is saved. To keep your progress, {how}.")
    return household.store.guest


def run_lines(activity: "Activity") -> None:
    import io
    import signal

    from tutor.plain.lines import LineMode

    for name in ("SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)
    if sys.platform != "win32":

        def suspend(*_: object) -> None:
            activity.interrupt()
            os.kill(os.getpid(), signal.SIGSTOP)
            activity.resume()

        signal.signal(signal.SIGTSTP, suspend)
    gc.enable()
    LineMode(activity, sys.stdin or io.StringIO(), sys.stdout).run()


def run_screens(household: "Household", learner: "Learner | None", opening: "Opening") -> None:
    from tutor.ui.app import DiceTutor

    DiceTutor(household, learner, opening).launch()
