"""What the commands share: the data folder, the household built on it, and the front end."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tutor.cli import paths
from tutor.cli.rescue import rescue

if TYPE_CHECKING:
    from tutor.activities.activity import Activity
    from tutor.activities.household import Household
    from tutor.learner.names import Learner
    from tutor.store.store import Store
    from tutor.ui.app import Opening


@dataclass
class Context:
    chosen_folder: str | None = None

    @property
    def folder(self) -> Path:
        return paths.data_folder(self.chosen_folder)

    @contextmanager
    def store(self) -> Iterator["Store"]:
        from tutor.store.format import Damaged
        from tutor.store.store import Store

        if self.folder.is_file():
            raise click.UsageError(f"{self.folder} is a file. --data-dir needs a folder.")
        database = paths.database(self.folder)
        try:
            store = Store(database)
        except Damaged:
            if not rescue(database):
                raise click.exceptions.Exit(1) from None
            store = Store(database)
        try:
            yield store
        finally:
            if warning := store.close():
                click.echo(warning, err=True)

    @contextmanager
    def household(self, seed: int | None = None) -> Iterator["Household"]:
        from random import Random

        from tutor.activities.clock import Clock
        from tutor.activities.household import Household

        with self.store() as store:
            household = Household(store, Clock(), Random(seed), seed is not None, paths.documents)
            yield household
            for learner in household.stale_reports():
                from tutor.reports.formats import refresh_report

                refresh_report(store, learner, household.clock.today(), paths.documents())


pass_context = click.make_pass_decorator(Context)
learner_option = click.option("--learner", metavar="NAME", help='Whose progress, or "guest".')
seed_option = click.option("--seed", type=int, metavar="N", help="Get the same dice again.")
plain_option = click.option("--plain", is_flag=True, help="Use plain lines instead of screens.")


class Between(click.ParamType):  # type: ignore[type-arg]
    """A whole number in a range, refused with a sentence that gives the range."""

    name = "number"

    def __init__(self, lowest: int, highest: int) -> None:
        self._lowest, self._highest = lowest, highest

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            if self._lowest <= (number := int(value)) <= self._highest:
                return number
        except ValueError:
            pass
        name = param.opts[0] if param else "This"
        raise click.UsageError(
            f"{name} needs a whole number from {self._lowest} to {self._highest}, "
            f"not {value!r:.40}."
        )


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
