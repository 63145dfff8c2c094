"""Saving and reading the rows of the progress file.

A save is one transaction, and it returns only once that is on the disk. While a lock, a full disk
or a read-only folder is in the way, it says why and keeps trying. That ends when it succeeds, when
someone quits, or on a pipe after a minute. If it fails, the program ends. So the app never moves
past an answer that is not saved.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path

from sqlmodel import Session

from tutor.learner.names import GUEST
from tutor.store import queries
from tutor.store.backups import Backups
from tutor.store.cache import Cache
from tutor.store.daily import DailyBackup
from tutor.store.errors import Blocked, CannotGoOn, Damaged, NotOurs, StoreError
from tutor.store.file import FORMAT_VERSION, File, make_tables, wait_for_locks
from tutor.store.patience import Patience, Result
from tutor.store.tables import AttemptRow, Row, TouchedRow
from tutor.store.values import new_id, utc_text

_COMMIT_SECONDS = 60.0
"""A big change cannot be tried again, so its commit waits this long for others to stop reading."""


class Database:
    """The progress file, as one window uses it."""

    try_seconds = 0.2
    """How long one try waits for a lock. It is short, so that the window can soon say why."""
    glance_seconds = 0.02
    """How long to wait for a lock when the cached rows would do instead."""

    def __init__(self, file: File, patience: Patience) -> None:
        self.file = file
        self.patience = patience
        self.now = patience.clock.now
        self.cache = Cache(self.reading)
        self.backups = Backups(file)
        self.daily_backup = DailyBackup(self.backups, patience.clock.today)
        self._has_saved = False
        self._failure: CannotGoOn | None = None
        self._notices: dict[str, bool] = {}
        """Sentences for the user, and whether each has been handed out."""

    # Saving

    def save(self, *rows: Row) -> None:
        """Save all of the rows, or none. The guest's are kept in memory alone."""
        self.cache.put([row for row in rows if row.subject_id == GUEST.id])
        to_write = [row for row in rows if row.subject_id != GUEST.id]
        if not to_write:
            return
        has_an_answer = any(isinstance(row, AttemptRow) for row in to_write)
        noun = "answer" if has_an_answer else "change"
        loss = f"The last {noun} was not kept."
        self.keep_trying(partial(self._write, to_write), "Not saved yet", loss)
        self._has_saved = True

    def _write(self, rows: Sequence[Row]) -> None:
        """One try at a save. A row that is there already is joined to its copy, by its own rule."""
        # New work means that a plain `restore` can no longer just undo the last big change.
        with self._transaction(undo=None) as (session, revision):
            changed = []
            for row in filter(self.cache.needs_saving, rows):
                if kept := queries.add_or_join(session, row):
                    changed.append(kept)
            _mark_as_touched(session, changed, revision)
        self.cache.put(changed, revision)
        self.daily_backup.note_write(revision)

    @contextmanager
    def _transaction(self, **changes: object) -> Iterator[tuple[Session, int]]:
        """Take the lock, and raise the file's revision. Gives the session and the new number.

        The `changes` are to the other columns of the revision's row.
        """
        least_revision = self._highest_backup_revision
        with self.file.writing(self.try_seconds) as session:
            version = self.file.format_in(session)
            if not version:
                make_tables(session)
            elif version < FORMAT_VERSION:
                raise StoreError(f"An older file was put at {self.file.path}. Start again.")
            last = queries.revision_of(session)
            is_this_folders_own = last.file_id and not last.backup_of
            if is_this_folders_own:
                self.cache.catch_up(session, last)
            else:
                # The file is new, or was someone's backup. From now on it is this folder's own.
                changes = {"file_id": new_id(), "era": new_id(), "backup_of": None} | changes
            number = max(last.number, least_revision) + 1
            queries.update_revision(
                session, last, number=number, at=utc_text(self.now()), **changes
            )
            yield session, number

    @cached_property
    def _highest_backup_revision(self) -> int:
        """Backups are ordered by revision, so even a new file must count on from the highest."""
        return self.backups.highest_revision()

    def keep_trying(
        self, work: Callable[[], Result], heading: str = "Waiting", loss: str = ""
    ) -> Result:
        """Do the work, waiting out any obstacle. After one failure, every later call fails too.

        `heading` begins the message that explains a wait. `loss` is the notice for a failure.
        """
        try:
            self.check_can_go_on()
            return self.patience.keep_trying(work, heading)
        except StoreError as error:
            if not self._failure:
                is_damage = isinstance(error, Damaged | NotOurs)
                failure_type = Damaged if is_damage else CannotGoOn
                self._failure = failure_type(str(error))
                if loss:
                    self.notice(loss)
                elif self._has_saved:
                    self.notice("If you had just answered, that may not have been kept.")
            raise self._failure from error

    @contextmanager
    def _waiting_for(self, lock: Callable[[], AbstractContextManager[Result]]) -> Iterator[Result]:
        """Keep trying to take a lock, and then hold it."""
        with ExitStack() as held:
            yield self.keep_trying(lambda: held.enter_context(lock()))

    def check_can_go_on(self) -> None:
        """Raise any earlier failure again, or any damage that the daily backup has found."""
        if failure := self._failure or self.daily_backup.damage:
            raise failure

    @contextmanager
    def big_change(
        self, backup_name: str = "", *, keeps_undo: bool = False
    ) -> Iterator[tuple[Session, Path | None]]:
        """One transaction for a grown-up's act, which may touch anything.

        With a `backup_name`, a backup is made first, and its path is given with the session. That
        backup, or None, becomes what a plain `restore` goes back to, unless `keeps_undo` is set.
        """
        transaction = partial(self._transaction, era=new_id())
        try:
            with self._waiting_for(transaction) as (session, _):
                wait_for_locks(session, _COMMIT_SECONDS)
                backup = None
                if backup_name and self.file.format():
                    backup = self.backups.make_before(backup_name, self.now())
                if not keeps_undo:
                    undo = backup.name if backup else None
                    queries.update_revision(session, queries.revision_of(session), undo=undo)
                yield session, backup
        except Blocked as obstacle:
            reason = obstacle.reason
            raise Blocked(f"Nothing was changed, since {reason}.", reason) from obstacle
        self.daily_backup.note_write()
        self.reload(must_see=True)

    # Reading

    def reading(self) -> AbstractContextManager[Session]:
        """A read transaction, which waits for as long as another window keeps readers out."""
        return self._waiting_for(partial(self.file.reading, self.try_seconds))

    def reload(self, *, must_see: bool = False) -> None:
        """Notice what other windows have changed. Without `must_see`, it never waits or fails."""
        if must_see:
            with self.reading() as session:
                self.cache.catch_up(session, queries.revision_of(session))
            return
        with suppress(StoreError), self.file.reading(self.glance_seconds) as session:
            self.cache.catch_up(session, queries.revision_of(session))

    # Telling the user

    def notice(self, sentence: str) -> None:
        """Queue a sentence for the user, unless it has been queued before."""
        self._notices.setdefault(sentence, False)

    def take_notices(self) -> list[str]:
        """What has been lost, passed over or set aside. Each sentence is handed out once."""
        notices = list(self._notices.items())
        new = [sentence for sentence, is_handed_out in notices if not is_handed_out]
        self._notices.update(dict.fromkeys(new, True))
        return new


def _mark_as_touched(session: Session, changed: Sequence[Row], revision: int) -> None:
    """Other windows read these marks to learn which rows they must read again."""
    statement = queries.insert_statement(TouchedRow, "OR REPLACE")
    topics = {(row.__tablename__, row.owner) for row in changed}
    for table, owner in topics:
        mark = {"table": table, "owner": owner, "revision": revision}
        session.connection().execute(statement, mark)
