"""Take learners in from exports and backups: on a copy first, to say what would change."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, col, delete, select

from exercises.errors import Illegal, Refused
from exercises.phrases import listed
from tutor.learner.names import Learner, find_learner, loose_key, new_name
from tutor.store import learners, queries
from tutor.store.copies import checked_copy, scratch_file, upgraded_copy
from tutor.store.database import copy, reading, writing
from tutor.store.exporting import copy_work
from tutor.store.format import StoreError
from tutor.store.log import AttemptLog
from tutor.store.progress_file import ProgressFile
from tutor.store.records import Records
from tutor.store.store import Store
from tutor.store.tables import LOST, AttemptRow, CorrectionRow, ErasedRow, LearnerRow


@dataclass(frozen=True)
class Incoming:
    """One learner in a file."""

    file: Path
    records: Records
    learner: Learner
    answers: int
    days: tuple[date, date] | None
    """Of their first and last answers."""
    spoiled: int
    """How many answers cannot be read. They are left out, or they would keep out good copies."""

    @property
    def rows(self) -> list[LearnerRow]:
        """Their own first, and then those of their other ids."""
        return [
            self.records.learner_rows[learner_id]
            for learner_id in self.records.ids_of(self.learner)
        ]


@dataclass(frozen=True)
class Decision:
    """Whose an incoming record is here."""

    incoming: Incoming
    same_as: Learner | None = None
    """As they were when it was decided. With None, they are added."""
    merging: Sequence[Learner] = ()
    """Learners here who were merged into them elsewhere, and shall be here too."""


@contextmanager
def learners_in(files: Sequence[Path], names: Sequence[str] = ()) -> Iterator[list[Incoming]]:
    """Every file is checked first. With `names`, just those learners, even if they were removed."""
    with ExitStack() as cleanup:
        opened = {
            file: Records.of_file(cleanup.enter_context(checked_copy(file))) for file in files
        }
        here: list[tuple[Path, Learner]] = []
        removed: list[tuple[Path, Learner]] = []
        for file, records in opened.items():
            here += ((file, learner) for learner in records.learners)
            removed += ((file, learner) for learner in records.removed_learners)
        wanted = [found for name in names for found in _named(name, here, removed)] or here
        if not wanted:
            raise Illegal(f"There are no learners in {listed(files)}.")
        distinct = {(file, learner.id): learner for file, learner in wanted}
        yield [_incoming(file, opened[file], learner) for (file, _), learner in distinct.items()]


def _named(name: str, *groups: list[tuple[Path, Learner]]) -> list[tuple[Path, Learner]]:
    for group in groups:
        with suppress(Refused):
            key = loose_key(find_learner(name, [learner for _, learner in group]).name)
            if found := [(path, who) for path, who in group if loose_key(who.name) == key]:
                return found
    held = listed(dict.fromkeys(learner.name for _, learner in groups[0])) or "nobody"
    raise Illegal(f'There is no learner named "{name}" to import. There is {held}.')


def _incoming(file: Path, records: Records, learner: Learner) -> Incoming:
    path = records.cache.path
    with reading(path) as session:
        log = AttemptLog(session, path, queries.is_in_record_of(records.ids_of(learner)))
    days = {attempt.day for attempt in log}
    with writing(path) as session:
        for place in log.spoiled_places:
            session.exec(delete(AttemptRow).where(col(AttemptRow.seq) == place))
    spoiled = len(log.spoiled_places)
    span = (min(days), max(days)) if days else None
    return Incoming(file, records, learner, len(log) - spoiled, span, spoiled)


class Import:
    """Decisions are added one at a time, each to a copy that has had the earlier ones."""

    def __init__(self, store: Store, before: Path, trial: Path) -> None:
        self._store, self._trial_file = store, ProgressFile(trial, store.now)
        self._decisions: list[Decision] = []
        self.before, self.trial = Records.of_file(before), Records.of_file(trial)

    def known_as(self, incoming: Incoming) -> Learner | None:
        """Who they are here by id, if anyone. A merge made elsewhere is no such proof."""
        found = _known_row(self.trial.learner_rows, incoming)
        return self.trial.learner(found.id) if found else None

    def alike(self, incoming: Incoming) -> list[Learner]:
        """Those who may be the same child: a namesake first, then "Ada Lovelace" for "Ada"."""
        name = loose_key(incoming.learner.name)
        keys = {learner.id: loose_key(learner.name) for learner in self.trial.learners}
        words = set(name.split())
        ids = [
            it for it, key in keys.items() if words <= set(key.split()) or words >= set(key.split())
        ]
        return list(map(self.trial.learner, sorted(ids, key=lambda it: keys[it] != name)))

    def merged_elsewhere(self, incoming: Incoming, into: Learner | None) -> list[Learner]:
        """Those who are learners of their own here, but part of this one in the file."""
        here = (self.trial.learner(row.id) for row in incoming.rows)
        others = {it.id: it for it in here if not it.is_guest and it.id != (into and into.id)}
        return list(others.values())

    def add(self, decision: Decision) -> None:
        with self._trial_file.big_change() as (session, _):
            _join(session, decision, self._store.now())
        self._decisions.append(decision)
        self.trial.cache.look()

    def carry_out(self, *, changes_nothing: bool = False) -> Path | None:
        """Returns the backup that was made first, unless there is nothing that it could undo."""
        backup_name = "" if changes_nothing else "import"
        with self._store.big_change(backup_name, keeps_undo=changes_nothing) as (session, backup):
            for decision in self._decisions:
                _join(session, decision, self._store.now())
        return backup


@contextmanager
def trying(store: Store) -> Iterator[Import]:
    store.check_is_saved()
    with upgraded_copy(store.path) as before, scratch_file() as trial:
        copy(before, trial)
        yield Import(store, before, trial)


def _known_row(here: dict[str, LearnerRow], incoming: Incoming) -> LearnerRow | None:
    found = (here[row.id] for row in incoming.rows if row.id in here and not row.merged_with)
    return next((here.get(row.same_as or row.id) for row in found), None)


def _join(session: Session, decision: Decision, now: datetime) -> None:
    incoming, here = decision.incoming, {it.id: it for it in queries.rows_of(session, LearnerRow)}
    own, *other_ids = incoming.rows
    own = own.but(name=_usable_name(str(own.name)), removed_at=None)
    into = _known_row(here, incoming)
    if decision.same_as and not decision.same_as.is_removed:
        into = learners.present_row(session, decision.same_as)  # They may have gone meanwhile.
    if not into or into.id == own.id:
        queries.keep(session, own)
        into = session.get_one(LearnerRow, own.id)
    elif not (own.id in here and here[own.id].merged_with):
        queries.keep(session, LearnerRow(id=into.id, grade=own.grade, grade_at=own.grade_at))
    learners.put_back(session, into)
    for learner in decision.merging:
        if (source := here.get(learner.id)) and not source.same_as:
            learners.merge_rows(session, source, into, now)
    known = {row.id: here[row.id].same_as or row.id for row in incoming.rows if row.id in here}
    declined = {it for it, learner_id in known.items() if learner_id != into.id}
    kept_apart = {row.merged_with for row in other_ids if row.id in declined} - {None}
    for row in (own, *other_ids):
        if row.id not in here and row.id != into.id:
            if row.merged_with in kept_apart:
                declined.add(row.id)
            else:
                session.add(LearnerRow(id=row.id, same_as=into.id, merged_with=row.merged_with))
    session.exec(delete(ErasedRow).where(col(ErasedRow.id).in_([row.id for row in incoming.rows])))
    copy_work(incoming.records, incoming.learner, session, leaving_out=declined)


def _usable_name(name: str) -> str:
    try:
        return new_name(name, ())
    except Refused:
        return "Learner"


def removed_learners(store: Store) -> list[tuple[Learner, Path | None]]:
    """The latest first. One whom the file has lost, as to a restore, comes with their backup."""
    rows = store.learner_rows
    found: dict[str, tuple[Learner, Path | None]] = {
        learner.id: (learner, None) for learner in store.removed_learners
    }
    seen = {row.id for row in rows.values() if row.removed_at != LOST}
    for backup in store.file.backups.newest_first():
        with suppress(StoreError), reading(backup) as session:
            names = dict(session.exec(select(LearnerRow.id, LearnerRow.name)).all())
            with suppress(DBAPIError):  # An older format has no such learners.
                are_lost = select(LearnerRow.id).where(LearnerRow.removed_at == LOST)
                for learner_id in session.exec(are_lost):
                    del names[learner_id]
            for learner_id, name in names.items():
                if name and learner_id not in seen:
                    found[learner_id] = Learner(learner_id, str(name), is_removed=True), backup
                    seen.add(learner_id)
    return list(found.values())


def bring_back(store: Store, learner: Learner, backup: Path | None) -> Learner:
    """If their name has been taken meanwhile, it gets a number."""
    with ExitStack() as cleanup:
        incoming = None
        if backup:
            checked = cleanup.enter_context(checked_copy(backup))
            _forget_moves_of_answers_here(checked, store)
            records = Records.of_file(checked)
            incoming = _incoming(backup, records, records.learner(learner.id))
        with store.big_change() as (session, _):
            row = session.get(LearnerRow, learner.id)
            if row and row.same_as:
                raise Illegal(f"{learner.name} was just merged with another learner.")
            if incoming and incoming.learner.id == learner.id:
                _join(session, Decision(incoming), store.now())
            elif row:
                learners.put_back(session, row)
            else:
                raise Illegal(f"{learner.name} can no longer be brought back.")
    return store.learner(learner.id)


def _forget_moves_of_answers_here(checked: Path, store: Store) -> None:
    """So that bringing one learner back takes nothing from another, and gives them nothing."""
    with writing(checked) as theirs, reading(store.cache.path) as ours:
        for correction in theirs.exec(select(CorrectionRow)).all():
            if ours.get(AttemptRow, correction.attempt_id):
                theirs.delete(correction)
