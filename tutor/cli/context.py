"""What the commands share: the data folder, and the store and household built on it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import interrupts, paths
from tutor.cli.waits import LongRead, saying

if TYPE_CHECKING:
    from tutor.household.household import Household
    from tutor.store.store import Store
    from tutor.timing.clock import Clock


def is_interactive() -> bool:
    """False on a pipe, where a program may count on one line for each question."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


@dataclass
class Context:
    """The options given before the command, and what is built from them."""

    chosen_folder: str | None = None
    has_opened: bool = False
    """Whether the command got as far as having the store."""

    @property
    def folder(self) -> Path:
        return paths.data_folder(self.chosen_folder)

    @cached_property
    def clock(self) -> "Clock":
        from tutor.timing.clock import Clock

        return Clock()

    @contextmanager
    def store(self) -> Iterator["Store"]:
        from content.check import check_tables

        check_tables()
        from tutor.store.format import Damaged
        from tutor.store.store import Store

        if self.folder.is_file():
            raise click.UsageError(f"{self.folder} is a file. --data-dir needs a folder.")
        with saying("Opening your progress…"):
            store = Store(paths.database(self.folder), self.clock.now)
        self.has_opened = True
        if not store.path.exists() and (backup := store.file.backups.newest_good()):
            store.notice(
                f'The progress file is gone. To bring it back, run: dicetutor restore "{backup}"'
            )
        try:
            yield store
        except Damaged:
            store.keep_for_restore()
            raise
        finally:
            interrupts.respond_with(store.stop_waiting)
            store.make_safe()
            with saying("Saving…"):
                warning = store.close()
            interrupts.respond_with(interrupts.stop)
            for sentence in filter(None, (*store.take_notices(), warning)):
                click.echo(sentence, err=True)

    @contextmanager
    def household(self, seed: int | None = None) -> Iterator["Household"]:
        from random import Random, getrandbits

        from tutor.household.household import Household

        with self.store() as store:
            track, rng = LongRead().track, Random(getrandbits(64) if seed is None else seed)
            household = Household(store, self.clock, rng, seed is not None, paths.documents, track)
            household.is_piped = not is_interactive()
            yield household
            for learner in household.stale_reports():
                from tutor.reports.formats import refresh_report

                store.make_safe()
                interrupts.respond_with(interrupts.stop)
                with saying(f"Bringing {learner.name}'s saved report up to date…"):
                    refresh_report(store, learner, household.clock.today(), household.documents())


pass_context = click.make_pass_decorator(Context)
