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
_Found = tuple[Path, Learner]
"""A learner, and the file that holds them."""


@dataclass(frozen=True)
class Incoming:
    """One learner in a file."""

    file: Path
    source: Store
    """A checked copy of that file."""
    learner: Learner
    answers: int
    days: tuple[date, date] | None
    """The days of their first and last answers."""
    spoiled: int
    """How many answers cannot be read. These are dropped, so good copies can come later."""

    @property
    def rows(self) -> list[LearnerRow]:
        """Their own row of the table `learner`, and then the rows of their other ids."""
        return self.source.database.cache.rows_of_learner(self.learner.id)


@dataclass(frozen=True)
class Pairing:
    """Which learner here an incoming record belongs to."""

    incoming: Incoming
    same_as: Learner | None = None
    """That learner, as they were when it was decided. With None, a new learner is added."""
    merging: Sequence[Learner] = ()
    """Learners here who were merged into them elsewhere, and shall be here too."""


def learners_in(files: Sequence[Path], names: Sequence[str] = ()) -> list[Incoming]:
    """The learners in some files, all of which are checked first.

    With `names`, it gives just those learners, even if they were removed.
    """
    sources = {file: _opened(file) for file in files}
    here: list[_Found] = []
    removed: list[_Found] = []
    for file, source in sources.items():
        here += ((file, learner) for learner in source.learners)
        removed += ((file, learner) for learner in source.removed_learners)
    wanted = here
    if names:
        wanted = [found for name in names for found in _named(name, here, removed)]
    if not wanted:
        raise Illegal(f"There are no learners in {listed(files)}.")
    distinct = {(file, learner.id): learner for file, learner in wanted}
    return [incoming_from(sources[file], learner) for (file, _), learner in distinct.items()]


def _opened(file: Path) -> Store:
    """A store on a checked copy of a file, unless that is too large to import."""
    if file.is_file() and file.stat().st_size > _LARGEST_MEGABYTES * 10**6:
        raise StoreError(
            f"{file} is too large: the limit is {_LARGEST_MEGABYTES} MB. "
            'A backup of any size can be put back with "dicetutor restore".'
        )
    source = view_of(checked_copy(file))
    rows = source.database.cache.learner_rows.values()
    present = [row for row in rows if queries.is_here(row)]
    if len(present) > MOST_LEARNERS:
        raise StoreError(f"{file} is too large: the limit is {MOST_LEARNERS} learners.")
    return source


def _named(name: str, here: list[_Found], removed: list[_Found]) -> list[_Found]:
    """The learner of this name in each file. Removed learners are tried only if there is none."""
    for group in (here, removed):
        with suppress(Refused):
            match = find_learner(name, [learner for _, learner in group])
            key = loose_key(match.name)
            found = [(file, learner) for file, learner in group if loose_key(learner.name) == key]
            if found:
                return found
    distinct_names = dict.fromkeys(learner.name for _, learner in here)
    available = listed(distinct_names) or "nobody"
    raise Illegal(f'There is no learner named "{name}" to import. There is {available}.')


def incoming_from(source: Store, learner: Learner) -> Incoming:
    """Sum up a learner in a checked copy, and delete their unreadable answers from that copy."""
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
    readable = len(log) - spoiled
    return Incoming(source.path, source, learner, readable, span, spoiled)


class Import:
    """An import that is being planned.

    Each decision is tried on a copy of the progress file, after the earlier ones. `before` and
    `trial` show that copy without them and with them. Only `carry_out` changes the real file.
    """

    def __init__(self, store: Store) -> None:
        self._database = store.database
        self._decisions: list[Pairing] = []
        copy = store.database.keep_trying(store.database.file.scratch_copy)
        self._trial_copy = copy.scratch_copy()
        self.before = view_of(copy)
        self.trial = view_of(self._trial_copy)

    def known_as(self, incoming: Incoming) -> Learner | None:
        """The learner here who shares an id with them, other than by a merge made elsewhere."""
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
        # False sorts first, which puts a namesake in front.
        return sorted(found, key=lambda learner: loose_key(learner.name) != name)

    def merged_elsewhere(self, incoming: Incoming, into: Learner | None) -> list[Learner]:
        """Those who are learners of their own here, but part of this one in the file."""
        others = {}
        for row in incoming.rows:
            learner = self.trial.learner(row.id)
            is_unknown_here = learner.is_guest
            is_the_target = into and into.id == learner.id
            if not (is_unknown_here or is_the_target):
                others[learner.id] = learner
        return list(others.values())

    def add(self, decision: Pairing) -> None:
        """Add a decision to the plan, and try it on the copy."""
        with self._trial_copy.writing() as session:
            join(session, decision, self._database.now())
        self._decisions.append(decision)
        self.trial = view_of(self._trial_copy)

    def carry_out(self, *, changes_nothing: bool = False) -> Path | None:
        """Import for real. Returns the backup made first, which `changes_nothing` skips."""
        database = self._database
        backup_name = "" if changes_nothing else "import"
        with database.big_change(backup_name, keeps_undo=changes_nothing) as (session, backup):
            for decision in self._decisions:
                join(session, decision, database.now())
        return backup


def _known_row(here: dict[str, LearnerRow], incoming: Incoming) -> LearnerRow | None:
    """The own row of the learner here who has one of the incoming ids, if there is one.

    An id that the incoming learner got by a merge does not count, since that may be a mistake.
    """
    for row in incoming.rows:
        if row.id in here and not row.merged_with:
            local = here[row.id]
            return here.get(local.same_as or local.id)
    return None


def join(session: Session, decision: Pairing, now: datetime) -> None:
    """Add one learner and their work to the file, as has been decided."""
    incoming = decision.incoming
    here = {row.id: row for row in queries.rows_of(session, LearnerRow)}
    known = _known_row(here, incoming)
    if decision.same_as and not decision.same_as.is_removed:
        known = removing.present_row(session, decision.same_as)  # They may have gone meanwhile.
    is_newcomer = not known or bool(known.removed_at)
    into = _save_name_and_grade(session, incoming, known, here)
    removing.put_back(session, into)
    for learner in decision.merging:
        source = here.get(learner.id)
        if source and not source.same_as:
            removing.merge_rows(session, source, into, now)
    declined_ids = _link_ids(session, incoming, into, here)
    incoming_ids = [row.id for row in incoming.rows]
    session.exec(delete(ErasedRow).where(col(ErasedRow.id).in_(incoming_ids)))
    copy_work(incoming.source, incoming.learner, session, leaving_out=declined_ids)
    if is_newcomer:
        removing.give_open_work(session, into.id, now)


def _save_name_and_grade(
    session: Session, incoming: Incoming, known: LearnerRow | None, here: dict[str, LearnerRow]
) -> LearnerRow:
    """Join the incoming learner's own row to the file. Returns the row that gets their work.

    A learner who is `known` here under another id keeps their name, and may take the grade. They
    take nothing from a learner who was merged into them here.
    """
    own = incoming.rows[0]
    if not known or known.id == own.id:
        name = _usable_name(str(own.name))
        queries.add_or_join(session, own.copy_with(name=name, removed_at=None))
        return session.get_one(LearnerRow, own.id)
    was_merged_here = own.id in here and here[own.id].merged_with
    if not was_merged_here:
        queries.add_or_join(
            session, LearnerRow(id=known.id, grade=own.grade, grade_at=own.grade_at)
        )
    return known


def _link_ids(
    session: Session, incoming: Incoming, into: LearnerRow, here: dict[str, LearnerRow]
) -> set[str]:
    """Make each incoming id that is new here stand for `into`. Returns the ids that are declined.

    An id is declined if it is another learner's here, or came by the same merge as such an id.
    """
    rows = incoming.rows
    declined_ids = set()
    for row in rows:
        if row.id in here:
            learner_id = here[row.id].same_as or row.id
            if learner_id != into.id:
                declined_ids.add(row.id)
    alias_rows = rows[1:]
    declined_merges = {row.merged_with for row in alias_rows if row.id in declined_ids} - {None}
    for row in rows:
        if row.id in here or row.id == into.id:
            continue
        if row.merged_with in declined_merges:
            declined_ids.add(row.id)
        else:
            session.add(LearnerRow(id=row.id, same_as=into.id, merged_with=row.merged_with))
    return declined_ids


def _usable_name(name: str) -> str:
    """The name, or a plain one in its place if it is not allowed."""
    try:
        return new_name(name, ())
    except Refused:
        return "Learner"
