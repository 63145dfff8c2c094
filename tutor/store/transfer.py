"""One record on many computers: export it, say what an import would add, and merge."""

import sqlite3
from collections import Counter, defaultdict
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
from tutor.store.merging import ONLY_GROW, Joining, merge
from tutor.store.record import Record
from tutor.store.store import Store
from tutor.store.view import LOCK_SECONDS, viewing

_COUNTED = {
    "attempt": "answer",
    "correction": "moved or left-out answer",
    "game": "game",
    "run": "drill run",
}


def _own_record(store: Store, learner: Learner) -> Record:
    store.check_is_learner(learner)
    store.check_is_saved()
    with viewing(store.path) as view:
        return record.read(view, learner.id)


def _merge_into(
    backups: Backups, now: datetime, joinings: Sequence[Joining], removing: Iterable[str] = ()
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
    own = _own_record(store, learner)
    if target.exists() and target.stat().st_size and not _is_export_of(target, own, store):
        raise Illegal(f"{target} holds something else, so it was left alone. Choose another name.")
    with TemporaryDirectory() as folder:
        draft = Path(folder) / "export.db"
        _merge_into(Backups(draft), now, [Joining(own, learner.id, learner.name)])
        copy(draft, target.resolve())
    return len(own.attempts)


def _is_export_of(target: Path, own: Record, store: Store) -> bool:
    """And one with nothing that is not here too, so that replacing it loses nothing."""
    try:
        with record.opened(target) as view:
            is_theirs = [it.id in own.ids for it in reading.learners(view)] == [True]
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
    ids = {it.id for it in found if not names or loose_key(it.name) in wanted}
    records = []
    for file, learners in everyone.items():
        with viewing(file) as view:
            records += [
                record.readable(record.read(view, it.id)) for it in learners if it.id in ids
            ]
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
            query = "SELECT * FROM setting WHERE key = 'assignment'"
            self._assignments = {it["learner_id"]: dict(it) for it in view.rows(query)}
        self._joinings: list[Joining] = []
        self._remarks: list[str] = []
        self._adds: dict[str, Counter[str]] = defaultdict(Counter)
        self._merged: list[tuple[Learner, str]] = []
        """Each learner who was merged into another on some other computer, and into whom."""

    def namesake(self, incoming: Record) -> Learner | None:
        """Someone who may be the same child, if no id settles it."""
        alike = (it for it in self._here.values() if loose_key(it.name) == loose_key(incoming.name))
        namesake, known = next(alike, None), {self._ids.get(it) for it in incoming.ids}
        is_settled = incoming.learner["id"] in self._ids or (namesake and namesake.id in known)
        return None if is_settled else namesake

    def add(self, incoming: Record, same_as: Learner | None = None) -> None:
        ids = (incoming.learner["id"], same_as and same_as.id, *sorted(incoming.ids))
        known = [self._ids[it] for it in ids if it in self._ids]
        learner_id = next(iter(known), incoming.learner["id"])
        if learner_id not in self._here:
            if len(self._here) >= MOST_LEARNERS:
                raise Illegal(f"That would make more than {MOST_LEARNERS} learners.")
            self._here[learner_id] = Learner(learner_id, self._free_name(incoming.name))
        for other in sorted(incoming.ids & self._here.keys() - {learner_id}):
            self._carry_merge_over(other, learner_id)
        self._ids = dict.fromkeys((learner_id, *incoming.ids), learner_id) | self._ids
        if new_name_or_none(incoming.name) != incoming.name:
            incoming = replace(
                incoming, learner=incoming.learner | {"name": self._here[learner_id].name}
            )
        self._joinings.append(Joining(incoming, learner_id, self._here[learner_id].name))
        self._remarks += self._remarks_on(incoming, self._here[learner_id])
        own = {it["id"] for it in incoming.attempts} | self._seen["attempt"]
        corrections = [it for it in incoming.corrections if it["attempt_id"] in own]
        parts = incoming.attempts, corrections, [it for it, _ in incoming.games], incoming.runs
        adds = self._adds[learner_id]
        for table, rows in zip(_COUNTED, parts, strict=True):
            new = {it["id"] for it in rows} - self._seen[table]
            adds[table] += len(new)
            self._seen[table] |= new

    def _remarks_on(self, incoming: Record, learner: Learner) -> Iterator[str]:
        if incoming.spoiled:
            count = counted(incoming.spoiled, "answer")
            yield f"{learner.name}: {count} in the file cannot be read, and will be left out."
        ours = self._assignments.get(learner.id)
        for it in incoming.settings:
            is_later = ours and it["key"] == ours["key"] and str(it.get("at")) > str(ours["at"])
            if ours and is_later and it["value"] != ours["value"]:
                yield f"{learner.name}: the file's assignment is later, and replaces the one here."

    def _carry_merge_over(self, source_id: str, into_id: str) -> None:
        def now(learner_id: str) -> str:
            return into_id if learner_id == source_id else learner_id

        self._merged = [(it, now(into)) for it, into in self._merged]
        self._merged.append((self._here.pop(source_id), into_id))
        self._ids = {it: now(owner) for it, owner in self._ids.items()}
        self._adds[into_id].update(self._adds.pop(source_id, {}))
        self._joinings = [
            _as_part_of(it.record, self._here[into_id]) if it.learner_id == source_id else it
            for it in self._joinings
        ]

    def _free_name(self, name: str) -> str:
        stem = (new_name_or_none(name) or "Learner")[: LONGEST_NAME - 4]
        names = (name if number == 1 else f"{stem} {number}" for number in count(1))
        return next(filter(None, (new_name_or_none(it, self._here.values()) for it in names)))

    @property
    def lines(self) -> Iterator[str]:
        old = {it.id for it in self._store.learners}
        for learner_id, adds in self._adds.items():
            parts = [counted(count, _COUNTED[table]) for table, count in adds.items() if count]
            who = self._here[learner_id].name + " (not here yet)" * (learner_id not in old)
            yield f"{who}: {listed(parts) or 'no new answers'}."
        yield from self._remarks
        for source, into in self._merged:
            yield f"{source.name} is merged into {self._here[into].name}, as on the other computer."

    def carry_out(self, now: datetime) -> Path | None:
        """Returns the backup that was made first."""
        store = self._store

        def join() -> None:
            old = {it.id for it in store.learners}
            gone = [(it, self._here[into]) for it, into in self._merged if it.id in old]
            parts = [_as_part_of(_own_record(store, it), into) for it, into in gone]
            _merge_into(store.backups, now, [*self._joinings, *parts], [it.id for it, _ in gone])

        return store.rewrite("import", join)


def new_name_or_none(name: str, others: Iterable[Learner] = ()) -> str | None:
    try:
        return new_name(name, others)
    except Refused:
        return None


def _as_part_of(own: Record, into: Learner) -> Joining:
    """`into` keeps their name, grade and settings."""
    details = own.learner | {"name": into.name, "name_at": None, "grade_at": None}
    details["grade"] = own.learner["grade"] if into.grade is None else None
    settings = [
        it | {"at": None}
        for it in own.settings
        if it["key"] not in into.settings or str(it["key"]).startswith(ONLY_GROW)
    ]
    return Joining(replace(own, learner=details, settings=settings), into.id, into.name)


def merge_learners(store: Store, source: Learner, into: Learner, now: datetime) -> Path | None:
    """Returns the backup that was made first."""

    def join() -> None:
        part = _as_part_of(_own_record(store, source), into)
        _merge_into(store.backups, now, [part], removing=[source.id])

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
