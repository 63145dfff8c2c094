"""What the commands share: the data folder, and the store and household built on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import paths
from tutor.cli.front_end import with_progress
from tutor.cli.rescue import rescue

if TYPE_CHECKING:
    from tutor.activities.clock import Clock
    from tutor.activities.household import Household
    from tutor.store.store import Store


@dataclass
class Context:
    chosen_folder: str | None = None

    @property
    def folder(self) -> Path:
        return paths.data_folder(self.chosen_folder)

    @cached_property
    def clock(self) -> "Clock":
        from tutor.activities.clock import Clock

        return Clock()

    @contextmanager
    def store(self) -> Iterator["Store"]:
        from tutor.store.format import Damaged
        from tutor.store.store import Store

        if self.folder.is_file():
            raise click.UsageError(f"{self.folder} is a file. --data-dir needs a folder.")
        database = paths.database(self.folder)
        try:
            store = Store(database, self.clock.now)
        except Damaged:
            if not rescue(database, self.clock.now()):
                raise click.exceptions.Exit(1) from None
            store = Store(database, self.clock.now)
        if not database.exists() and (backup := store.backups.newest_good()):
            click.echo(
                f'The progress file is gone. To bring it back, run: dicetutor restore "{backup}"',
                err=True,
            )
        try:
            yield store
        finally:
            if warning := store.close():
                click.echo(warning, err=True)

    @contextmanager
    def household(self, seed: int | None = None) -> Iterator["Household"]:
        from random import Random

        from tutor.activities.household import Household

        with self.store() as store:
            household = Household(
                store, self.clock, Random(seed), seed is not None, paths.documents, with_progress
            )
            yield household
            for learner in household.stale_reports():
                from tutor.reports.formats import refresh_report

                refresh_report(store, learner, household.clock.today(), paths.documents())


pass_context = click.make_pass_decorator(Context)
