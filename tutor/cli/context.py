"""What the commands share: the data folder, and the store and household built on it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import interrupts, paths
from tutor.cli.waits import LongRead, say_why_we_wait, saying

if TYPE_CHECKING:
    from tutor.household.household import Household
    from tutor.store.patience import Patience
    from tutor.store.store import Store
    from tutor.timing.clock import Clock


def is_interactive() -> bool:
    """Whether input and output are a terminal.

    On a pipe, another program may be counting on one line for each question.
    """
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


@dataclass
class Context:
    """The options given before the command, and what is built from them."""

    chosen_folder: str | None = None
    has_opened: bool = False
    """Whether the command got as far as opening the store."""

    @property
    def folder(self) -> Path:
        return paths.data_folder(self.chosen_folder)

    @cached_property
    def clock(self) -> "Clock":
        from tutor.timing.clock import Clock

        return Clock()

    @cached_property
    def patience(self) -> "Patience":
        """How to wait when the store is held up. On a pipe, the wait has a limit."""
        from tutor.store.patience import PIPE_SECONDS, Patience

        patience = Patience(self.clock, say_why_we_wait)
        if not is_interactive():
            patience.limit_seconds = PIPE_SECONDS
        return patience

    @contextmanager
    def store(self) -> Iterator["Store"]:
        """Open the store. On the way out, close it and print any notices that it has."""
        from content.check import check_tables

        # Check the content first, since importing the store already reads it.
        check_tables()
        from tutor.store.opening import open_store

        if self.folder.is_file():
            raise click.UsageError(f"{self.folder} is a file. --data-dir needs a folder.")
        with saying("Opening your progress…"):
            store = open_store(paths.database(self.folder), self.clock, self.patience)
        self.has_opened = True
        try:
            yield store
        finally:
            try:
                # All is saved by now, so an interrupt only cuts the backup short.
                with suppress(KeyboardInterrupt), saying("Making today's backup…"):
                    interrupts.respond_with(interrupts.stop)
                    store.close()
            finally:
                for sentence in store.database.take_notices():
                    click.echo(sentence, err=True)

    @contextmanager
    def household(self, seed: int | None = None) -> Iterator["Household"]:
        """Open the household. Afterwards, refresh the saved reports that have become stale."""
        from random import Random, getrandbits

        from tutor.household.household import Household

        with self.store() as store:
            track = LongRead().track
            is_seeded = seed is not None
            rng = Random(seed if is_seeded else getrandbits(64))
            household = Household(store, self.clock, rng, is_seeded, paths.documents, track)
            household.is_piped = not is_interactive()
            yield household
            for learner in household.stale_reports():
                from tutor.reports.formats import refresh_report

                interrupts.respond_with(interrupts.stop)
                with saying(f"Bringing {learner.name}'s saved report up to date…"):
                    today = household.clock.today()
                    refresh_report(store, learner, today, household.documents())


pass_context = click.make_pass_decorator(Context)
