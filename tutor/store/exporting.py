"""One learner's whole record, on its way into another file. It holds nobody else's name or work."""

from collections.abc import Collection, Iterator
from pathlib import Path

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, select

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.copies import checked_copy, scratch_file
from tutor.store.database import copy, reading, revision_of
from tutor.store.differences import answers_only_in
from tutor.store.format import StoreError
from tutor.store.games import among_guests
from tutor.store.log import AttemptLog
from tutor.store.progress_file import ProgressFile
from tutor.store.records import Records
from tutor.store.store import Store
from tutor.store.tables import (
    EVERYONE,
    SITTING_TABLES,
    AssignmentRow,
    AttemptRow,
    CorrectionRow,
    EarningRow,
    GameRow,
    OwnedRow,
    SettingRow,
)


def copy_work(
    source: Records, learner: Learner, target: Session, leaving_out: Collection[str] = ()
) -> int:
    """Copy a learner's rows of every table but `learner`, except those recorded under some ids.

    Returns how many answers there are.
    """
    for row in _rows(source, learner):
        if row.learner_id not in leaving_out:
            queries.keep(target, row)
    target.flush()
    theirs = queries.is_in_record_of(source.ids_of(learner)), ~AttemptRow.owned_by(leaving_out)
    with reading(source.cache.path) as session:
        log = AttemptLog(session, source.cache.path, *theirs)
    for page in log.pages():
        values = [row.model_dump(exclude={"seq"}, warnings=False) for row in page]
        target.connection().execute(insert(AttemptRow).on_conflict_do_nothing(), values)
    return len(log)


def _rows(source: Records, learner: Learner) -> Iterator[OwnedRow]:
    ids, rows = source.ids_of(learner), source.cache.rows
    # A remembered set-up names the other players.
    yield from (row for row in rows(SettingRow, ids) if not row.key.startswith("setup:"))
    yield from (*rows(AssignmentRow, ids), *rows(EarningRow, ids))
    yield from (row.but(learner_id=learner.id) for row in rows(AssignmentRow, [EVERYONE]))
    for table in SITTING_TABLES:
        yield from source.sitting_rows(table, learner, with_left_out=True)
    # Also of answers since moved to someone else, so that no older copy brings those back.
    with reading(source.cache.path) as session:
        corrections = session.exec(select(CorrectionRow).where(queries.concerns(ids))).all()
    for row in corrections:
        if row.is_well_typed and (row.counts_for or row.learner_id in ids):
            yield row


def export(store: Store, learner: Learner, target: Path) -> int:
    """An export is a progress file with one learner in it. Returns how many answers it has."""
    store.check_is_saved()
    store.cache.look()
    store.check_is_here(learner)
    if target.is_dir():
        raise Illegal(f"{target} is a folder. Name a file, such as {target / 'record.db'}.")
    if target.exists() and target.stat().st_size and not _is_export_of(learner, target, store):
        raise Illegal(f"{target} holds something else, so it was left alone. Choose another name.")
    with scratch_file() as draft:
        with ProgressFile(draft, store.now).big_change() as (session, _):
            own, *others = (store.learner_rows[learner_id] for learner_id in store.ids_of(learner))
            session.add_all([own.but(), *(row.but(name="", grade=None) for row in others)])
            count = copy_work(store, learner, session)
            for game in session.exec(select(GameRow)).all():
                game.setup = (among_guests(game) or game).setup
        copy(draft, target.resolve())
    return count


def _is_export_of(learner: Learner, target: Path, store: Store) -> bool:
    """And one with no answer that is not here too, so that replacing it loses nothing."""
    real = target.resolve()
    if real.name == store.path.name or real.is_relative_to(store.path.resolve().parent):
        return False
    try:
        with checked_copy(target) as checked:
            old = Records.of_file(checked)
            with reading(checked) as session:
                is_backup = revision_of(session).backup_of or old.family or old.removed_learners
            is_theirs = [it.id in store.ids_of(learner) for it in old.learners] == [True]
            return is_theirs and not is_backup and not answers_only_in(checked, store.cache.path)
    except StoreError:
        return False
