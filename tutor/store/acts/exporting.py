"""One learner's whole record, on its way into another file. It holds nobody else's name or work."""

from collections.abc import Collection, Iterator
from pathlib import Path

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, select

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.acts.differences import answers_only_in
from tutor.store.errors import StoreError
from tutor.store.file import Scratch, make_tables
from tutor.store.games import among_guests
from tutor.store.log import AttemptLog
from tutor.store.opening import checked_copy, view_of
from tutor.store.store import Store
from tutor.store.tables import (
    SITTING_TABLES,
    AssignmentRow,
    AttemptRow,
    CorrectionRow,
    EarningRow,
    GameRow,
    OwnedRow,
    RevisionRow,
    SettingRow,
)
from tutor.store.values import utc_text


def export(store: Store, learner: Learner, target: Path) -> int:
    """An export is a progress file with one learner in it. Returns how many answers it has."""
    store.database.look(must_see=True)
    store.check_is_here(learner)
    if target.is_dir():
        raise Illegal(f"{target} is a folder. Name a file, such as {target / 'record.db'}.")
    if target.exists() and target.stat().st_size and not _is_export_of(learner, target, store):
        raise Illegal(f"{target} holds something else, so it was left alone. Choose another name.")
    draft = Scratch(target)
    with draft.writing() as session:
        make_tables(session)
        session.add(RevisionRow(at=utc_text(store.database.now())))
        own, *others = store.database.cache.rows_of_learner(learner.id)
        session.add(own.but())
        session.add_all(row.but(name="", grade=None) for row in others)
        count = copy_work(store, learner, session)
        for game in session.exec(select(GameRow)).all():
            game.setup = (among_guests(game) or game).setup
    draft.copy_to(target.resolve())
    return count


def _is_export_of(learner: Learner, target: Path, store: Store) -> bool:
    """And one with no answer that is not here too, so that replacing it loses nothing."""
    real = target.resolve()
    if real.name == store.path.name or real.is_relative_to(store.path.resolve().parent):
        return False
    try:
        old = view_of(checked_copy(target))
    except StoreError:
        return False
    with old.database.reading() as session:
        backup_of = queries.revision_of(session).backup_of
    if backup_of or old.family or old.removed_learners or len(old.learners) != 1:
        return False
    is_theirs = old.learners[0].id in store.database.cache.ids_of(learner.id)
    return is_theirs and not answers_only_in(old, store)


def copy_work(
    source: Store, learner: Learner, target: Session, leaving_out: Collection[str] = ()
) -> int:
    """Copy a learner's rows of every table but `learner`, except those recorded under some ids.

    Returns how many answers there are.
    """
    for row in _rows(source, learner):
        if row.learner_id not in leaving_out:
            queries.keep(target, row)
    theirs = queries.is_in_record_of(source.database.cache.ids_of(learner.id))
    reading = source.database.reading
    with reading() as session:
        log = AttemptLog(session, reading, theirs, ~AttemptRow.owned_by(leaving_out))
    for page in log.pages():
        values = [row._asdict() | {"seq": None} for row in page]
        target.connection().execute(insert(AttemptRow).on_conflict_do_nothing(), values)
    return len(log)


def _rows(source: Store, learner: Learner) -> Iterator[OwnedRow]:
    cache = source.database.cache
    ids = cache.ids_of(learner.id)
    # A remembered set-up names the other players.
    yield from (row for row in cache.rows(SettingRow, ids) if not row.key.startswith("setup:"))
    yield from cache.rows(EarningRow, ids)
    yield from cache.rows(AssignmentRow, ids)
    for table in SITTING_TABLES:
        yield from cache.sitting_rows(table, learner.id, with_left_out=True)
    # Also of answers since moved to someone else, so that no older copy brings those back.
    with source.database.reading() as session:
        corrections = session.exec(select(CorrectionRow).where(queries.concerns(ids))).all()
    for row in corrections:
        if row.is_well_typed and (row.counts_for or row.learner_id in ids):
            yield row
