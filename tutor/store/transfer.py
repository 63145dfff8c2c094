"""One record on many computers: export it, say what an import would add, and merge."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DBAPIError

from exercises.errors import Illegal, Refused
from exercises.phrases import counted, listed
from tutor.learner.names import (
    LONGEST_NAME,
    MOST_LEARNERS,
    Learner,
    find_learner,
    loose_key,
    new_name,
)
from tutor.store import reading, record
from tutor.store.backups import Backups
from tutor.store.copies import answers_only_in, copy
from tutor.store.database import Database
from tutor.store.format import StoreError, cause
from tutor.store.merging import Joining, merge
from tutor.store.record import Record
from tutor.store.store import Store
from tutor.store.view import LOCK_SECONDS, viewing

_COUNTED = {"attempt": "answer", "correction": "correction", "game": "game", "run": "drill run"}


def _own_record(store: Store, learner: Learner) -> Record:
    store.check_is_learner(learner)
    store.check_is_saved()
    with viewing(store.path) as view:
        return record.read(view, learner.id)


def _merge_into(
    backups: Backups, now: datetime, joinings: Sequence[Joining], removing: str = ""
) -> None:
    try:
        with Database(backups, lambda: now, LOCK_SECONDS).transaction() as connection:
            merge(connection, joinings, removing)
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise StoreError(f"Nothing was changed, since {cause(error)}.") from error


def export(store: Store, learner: Learner, target: Path, now: datetime) -> int:
    """An export is a progress file with one learner in it. Returns how many answers it has."""
    if target.is_dir():
        raise Illegal(f"{target} is a folder. Name a file, such as {target / 'record.db'}.")
    if target.exists() and target.stat().st_size and not _is_export_of(target, learner, store):
        raise Illegal(f"{target} holds something else, so it was left alone. Choose another name.")
    own = _own_record(store, learner)
    with TemporaryDirectory() as folder:
        draft = Path(folder) / "export.db"
        _merge_into(Backups(draft), now, [Joining(own, learner.id, learner.name)])
        copy(draft, target.resolve())
    return len(own.attempts)


def _is_export_of(target: Path, learner: Learner, store: Store) -> bool:
    """And one with nothing that is not here too, so that replacing it loses nothing."""
    try:
        with record.opened(target) as view:
            is_theirs = [it.id for it in reading.learners(view)] == [learner.id]
    except StoreError:
        return False
    is_ours = target.resolve().is_relative_to(store.path.resolve().parent)
    return is_theirs and not is_ours and not answers_only_in(target, store.path)


def records_in(files: Sequence[Path], names: Sequence[str] = ()) -> list[Record]:
    """Every file is checked first. With `names`, just those learners are read."""
    everyone = {it: record.learners_in(it) for it in files}
    if not (found := [learner for some in everyone.values() for learner in some]):
        raise Illegal(f"There are no learners in {listed(files)}.")
    wanted = set()
    for name in names:
        try:
            wanted.add(loose_key(find_learner(name, found).name))
        except Refused:
            held = listed(dict.fromkeys(it.name for it in found))
            raise Illegal(
                f'There is no learner named "{name}" to import. There is {held}.'
            ) from None
    records = []
    for file, learners in everyone.items():
        with viewing(file) as view:
            chosen = (it for it in learners if not names or loose_key(it.name) in wanted)
            records += [record.read(view, it.id) for it in chosen]
    return records


class Import:
    """Works out whose each record is, one at a time, and what they would add."""

    def __init__(self, store: Store) -> None:
        store.check_is_saved()
        self._store, self._here = store, {it.id: it for it in store.learners}
        with viewing(store.path) as view:
            self._ids = record.aliases(view) | {it: it for it in self._here}
            self._seen = {
                it: {row[0] for row in view.each(f"SELECT id FROM {it}")} for it in _COUNTED
            }
        self._joinings: list[Joining] = []
        self._adds: dict[str, dict[str, int]] = {}

    def namesake(self, incoming: Record) -> Learner | None:
        """Someone who may be the same child, if no id settles it."""
        alike = (it for it in self._here.values() if loose_key(it.name) == loose_key(incoming.name))
        return None if incoming.ids & self._ids.keys() else next(alike, None)

    def add(self, incoming: Record, same_as: Learner | None = None) -> None:
        known = (
            self._ids[it]
            for it in (incoming.learner["id"], *sorted(incoming.ids))
            if it in self._ids
        )
        learner_id = next(known, same_as.id if same_as else incoming.learner["id"])
        if learner_id not in self._here:
            if len(self._here) >= MOST_LEARNERS:
                raise Illegal(f"That would make more than {MOST_LEARNERS} learners.")
            self._here[learner_id] = Learner(learner_id, self._free_name(incoming.name))
        self._ids = dict.fromkeys(incoming.ids, learner_id) | self._ids
        if new_name_or_none(incoming.name) != incoming.name:
            incoming = replace(
                incoming, learner=incoming.learner | {"name": self._here[learner_id].name}
            )
        self._joinings.append(Joining(incoming, learner_id, self._here[learner_id].name))
        own = {it["id"] for it in incoming.attempts} | self._seen["attempt"]
        corrections = [it for it in incoming.corrections if it["attempt_id"] in own]
        parts = incoming.attempts, corrections, [it for it, _ in incoming.games], incoming.runs
        adds = self._adds.setdefault(learner_id, dict.fromkeys(_COUNTED, 0))
        for table, rows in zip(_COUNTED, parts, strict=True):
            new = {it["id"] for it in rows} - self._seen[table]
            adds[table] += len(new)
            self._seen[table] |= new

    def _free_name(self, name: str) -> str:
        stem = (new_name_or_none(name) or "Learner")[: LONGEST_NAME - 4]
        names = (name if number == 1 else f"{stem} {number}" for number in count(1))
        return next(filter(None, (new_name_or_none(it, self._here.values()) for it in names)))

    @property
    def lines(self) -> Iterator[str]:
        old = {it.id for it in self._store.learners}
        for learner_id, adds in self._adds.items():
            parts = [counted(count, _COUNTED[table]) for table, count in adds.items() if count]
            who = self._here[learner_id].name + " (a new learner)" * (learner_id not in old)
            yield f"{who}: {listed(parts) or 'no new answers'}."

    def carry_out(self, now: datetime) -> Path | None:
        """Returns the backup that was made first."""
        return self._store.rewrite(
            "import", lambda: _merge_into(self._store.backups, now, self._joinings)
        )


def new_name_or_none(name: str, others: Iterable[Learner] = ()) -> str | None:
    try:
        return new_name(name, others)
    except Refused:
        return None


def merge_learners(store: Store, source: Learner, into: Learner, now: datetime) -> Path | None:
    """`into` keeps their name, grade and settings. Returns the backup that was made first."""

    def join() -> None:
        own = _own_record(store, source)
        details = own.learner | {"name": into.name, "name_at": None, "grade_at": None}
        details["grade"] = source.grade if into.grade is None else None
        settings = [it | {"at": None} for it in own.settings]
        joining = Joining(replace(own, learner=details, settings=settings), into.id, into.name)
        _merge_into(store.backups, now, [joining], removing=source.id)

    return store.rewrite("merge", join)


def check_can_merge(store: Store, source: Learner, into: Learner) -> None:
    store.check_is_learner(source)
    store.check_is_learner(into)
    if source.id == into.id:
        raise Illegal(f"Both of those are {into.name}. Name two different learners.")


def removed_learners(store: Store) -> list[tuple[Learner, Path]]:
    """Those that a backup holds and the progress file does not, each with their newest backup."""
    with viewing(store.path) as view:
        seen, found = {*record.aliases(view), *(it.id for it in store.learners)}, []
    for backup in store.backups.newest_first():
        with suppress(StoreError), viewing(backup) as view:
            found += [(it, backup) for it in reading.learners(view) if it.id not in seen]
        seen |= {it.id for it, _ in found}
    return found
