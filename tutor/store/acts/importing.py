"""Take learners in from exports and backups: on a copy first, to say what would change."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from sqlmodel import Session, col, delete

from exercises.errors import Illegal, Refused
from exercises.phrases import listed
from tutor.learner.names import MOST_LEARNERS, Learner, find_learner, loose_key, new_name
from tutor.store import queries
from tutor.store.acts import removing
from tutor.store.acts.exporting import copy_work
from tutor.store.errors import StoreError
from tutor.store.log import AttemptLog
from tutor.store.opening import checked_copy, view_of
from tutor.store.store import Store
from tutor.store.tables import AttemptRow, ErasedRow, LearnerRow

_LARGEST_MEGABYTES = 500


@dataclass(frozen=True)
class Incoming:
    """One learner in a file."""

    file: Path
    source: Store
    """A checked copy of that file."""
    learner: Learner
    answers: int
    days: tuple[date, date] | None
    """Of their first and last answers."""
    spoiled: int
    """How many answers cannot be read. They are left out, or they would keep out good copies."""

    @property
    def rows(self) -> list[LearnerRow]:
        return self.source.database.cache.rows_of_learner(self.learner.id)


@dataclass(frozen=True)
class Decision:
    """Whose an incoming record is here."""

    incoming: Incoming
    same_as: Learner | None = None
    """As they were when it was decided. With None, they are added."""
    merging: Sequence[Learner] = ()
    """Learners here who were merged into them elsewhere, and shall be here too."""


def learners_in(files: Sequence[Path], names: Sequence[str] = ()) -> list[Incoming]:
    """Every file is checked first. With `names`, just those learners, even if they were removed."""
    sources = {file: _opened(file) for file in files}
    here: list[tuple[Path, Learner]] = []
    removed: list[tuple[Path, Learner]] = []
    for file, source in sources.items():
        here += ((file, learner) for learner in source.learners)
        removed += ((file, learner) for learner in source.removed_learners)
    wanted = [found for name in names for found in _named(name, here, removed)] or here
    if not wanted:
        raise Illegal(f"There are no learners in {listed(files)}.")
    distinct = {(file, learner.id): learner for file, learner in wanted}
    return [incoming_from(sources[file], learner) for (file, _), learner in distinct.items()]


def _opened(file: Path) -> Store:
    if file.is_file() and file.stat().st_size > _LARGEST_MEGABYTES * 10**6:
        raise StoreError(
            f"{file} is too large: the limit is {_LARGEST_MEGABYTES} MB. "
            'A backup of any size can be put back with "dicetutor restore".'
        )
    source = view_of(checked_copy(file))
    if sum(map(queries.is_here, source.database.cache.learner_rows.values())) > MOST_LEARNERS:
        raise StoreError(f"{file} is too large: the limit is {MOST_LEARNERS} learners.")
    return source


def _named(name: str, *groups: list[tuple[Path, Learner]]) -> list[tuple[Path, Learner]]:
    for group in groups:
        with suppress(Refused):
            key = loose_key(find_learner(name, [learner for _, learner in group]).name)
            if found := [(path, who) for path, who in group if loose_key(who.name) == key]:
                return found
    held = listed(dict.fromkeys(learner.name for _, learner in groups[0])) or "nobody"
    raise Illegal(f'There is no learner named "{name}" to import. There is {held}.')


def incoming_from(source: Store, learner: Learner) -> Incoming:
    database = source.database
    theirs = queries.is_in_record_of(database.cache.ids_of(learner.id))
    with database.reading() as session:
        log = AttemptLog(session, database.reading, theirs)
    days = {attempt.day for attempt in log}
    with database.file.writing() as session:
        for place in log.spoiled_places:
            session.exec(delete(AttemptRow).where(col(AttemptRow.seq) == place))
    spoiled = len(log.spoiled_places)
    span = (min(days), max(days)) if days else None
    return Incoming(source.path, source, learner, len(log) - spoiled, span, spoiled)


class Import:
    """Decisions are added one at a time, each to a copy that has had the earlier ones."""

    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._decisions: list[Decision] = []
        copy = store.database.keep_trying(store.database.file.scratch_copy)
        self._trial_copy = copy.scratch_copy()
        self.before = view_of(copy)
        self.trial = view_of(self._trial_copy)

    def known_as(self, incoming: Incoming) -> Learner | None:
        """Who they are here by id, if anyone. A merge made elsewhere is no such proof."""
        found = _known_row(self.trial.database.cache.learner_rows, incoming)
        return self.trial.learner(found.id) if found else None

    def alike(self, incoming: Incoming) -> list[Learner]:
        """Those who may be the same child: a namesake first, then "Ada Lovelace" for "Ada"."""
        name = loose_key(incoming.learner.name)
        words = set(name.split())
        found = []
        for learner in self.trial.learners:
            their_words = set(loose_key(learner.name).split())
            if words <= their_words or words >= their_words:
                found.append(learner)
        return sorted(found, key=lambda learner: loose_key(learner.name) != name)

    def merged_elsewhere(self, incoming: Incoming, into: Learner | None) -> list[Learner]:
        """Those who are learners of their own here, but part of this one in the file."""
        others = {}
        for row in incoming.rows:
            learner = self.trial.learner(row.id)
            if not (learner.is_guest or (into and into.id == learner.id)):
                others[learner.id] = learner
        return list(others.values())

    def add(self, decision: Decision) -> None:
        with self._trial_copy.writing() as session:
            join(session, decision, self._database.now())
        self._decisions.append(decision)
        self.trial = view_of(self._trial_copy)

    def carry_out(self, *, changes_nothing: bool = False) -> Path | None:
        """Returns the backup that was made first, unless there is nothing that it could undo."""
        database = self._database
        backup_name = "" if changes_nothing else "import"
        with database.big_change(backup_name, keeps_undo=changes_nothing) as (session, backup):
            for decision in self._decisions:
                join(session, decision, database.now())
        return backup


def _known_row(here: dict[str, LearnerRow], incoming: Incoming) -> LearnerRow | None:
    found = (here[row.id] for row in incoming.rows if row.id in here and not row.merged_with)
    return next((here.get(row.same_as or row.id) for row in found), None)


def join(session: Session, decision: Decision, now: datetime) -> None:
    """Add one learner and their work to the file, as has been decided."""
    incoming = decision.incoming
    here = {row.id: row for row in queries.rows_of(session, LearnerRow)}
    own, *other_ids = incoming.rows
    own = own.but(name=_usable_name(str(own.name)), removed_at=None)
    into = _known_row(here, incoming)
    if decision.same_as and not decision.same_as.is_removed:
        into = removing.present_row(session, decision.same_as)  # They may have gone meanwhile.
    is_joining = not into or bool(into.removed_at)
    if not into or into.id == own.id:
        queries.keep(session, own)
        into = session.get_one(LearnerRow, own.id)
    elif not (own.id in here and here[own.id].merged_with):
        queries.keep(session, LearnerRow(id=into.id, grade=own.grade, grade_at=own.grade_at))
    removing.put_back(session, into)
    for learner in decision.merging:
        if (source := here.get(learner.id)) and not source.same_as:
            removing.merge_rows(session, source, into, now)
    known = {row.id: here[row.id].same_as or row.id for row in incoming.rows if row.id in here}
    declined = {row_id for row_id, learner_id in known.items() if learner_id != into.id}
    kept_apart = {row.merged_with for row in other_ids if row.id in declined} - {None}
    for row in (own, *other_ids):
        if row.id not in here and row.id != into.id:
            if row.merged_with in kept_apart:
                declined.add(row.id)
            else:
                session.add(LearnerRow(id=row.id, same_as=into.id, merged_with=row.merged_with))
    session.exec(delete(ErasedRow).where(col(ErasedRow.id).in_([row.id for row in incoming.rows])))
    copy_work(incoming.source, incoming.learner, session, leaving_out=declined)
    if is_joining:
        removing.welcome(session, into.id, now)


def _usable_name(name: str) -> str:
    try:
        return new_name(name, ())
    except Refused:
        return "Learner"
