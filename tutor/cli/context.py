"""What the commands share: the data folder, and the store and household built on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import front_end, interrupts, paths
from tutor.cli.rescue import rescue
from tutor.cli.waits import LongRead, saying

if TYPE_CHECKING:
    from tutor.family.clock import Clock
    from tutor.family.household import Household
    from tutor.store.store import Store


@dataclass
class Context:
    """The options given before the command, and what is built from them."""

    chosen_folder: str | None = None

    @property
    def folder(self) -> Path:
        return paths.data_folder(self.chosen_folder)

    @cached_property
    def clock(self) -> "Clock":
        from tutor.family.clock import Clock

        return Clock()

    @contextmanager
    def store(self) -> Iterator["Store"]:
        from tutor.store.format import Damaged
        from tutor.store.store import Store

        if self.folder.is_file():
            raise click.UsageError(f"{self.folder} is a file. --data-dir needs a folder.")
        database = paths.database(self.folder)

        def opened() -> Store:
            with saying("Opening your progress…"):
                return Store(database, self.clock.now)

        try:
            store = opened()
        except Damaged:
            if not rescue(database, self.clock.now()):
                raise click.exceptions.Exit(1) from None
            store = opened()
        if not database.exists() and (backup := store.backups.newest_good()):
            click.echo(
                f'The progress file is gone. To bring it back, run: dicetutor restore "{backup}"',
                err=True,
            )
        try:
            yield store
        except Damaged:
            store.keep_for_restore()
            raise
        finally:
            interrupts.respond_with(store.hurry)
            store.secure()
            with saying("Saving…"):
                warning = store.close()
            interrupts.respond_with(interrupts.stop)
            for sentence in filter(None, (*store.take_notices(), warning)):
                click.echo(sentence, err=True)

    @contextmanager
    def household(self, seed: int | None = None) -> Iterator["Household"]:
        from random import Random

        from tutor.family.household import Household

        with self.store() as store:
            track = LongRead().track
            household = Household(
                store, self.clock, Random(seed), seed is not None, paths.documents, track
            )
            household.is_piped = not front_end.is_interactive()
            yield household
            for learner in household.stale_reports():
                from tutor.reports.formats import refresh_report

                store.secure()
                interrupts.respond_with(interrupts.stop)
                with saying(f"Bringing {learner.name}'s saved report up to date…"):
                    refresh_report(store, learner, household.clock.today(), household.documents())


pass_context = click.make_pass_decorator(Context)
