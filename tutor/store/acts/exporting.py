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
    """Write a progress file with one learner in it. Returns how many answers it has."""
    store.database.reload(must_see=True)
    store.check_is_here(learner)
    if target.is_dir():
        raise Illegal(f"{target} is a folder. Name a file, such as {target / 'record.db'}.")
    has_contents = target.exists() and target.stat().st_size
    if has_contents and not _is_safe_to_replace(target, learner, store):
        raise Illegal(f"{target} holds something else, so it was left alone. Choose another name.")
    draft = Scratch(target)
    with draft.writing() as session:
        make_tables(session)
        session.add(RevisionRow(at=utc_text(store.database.now())))
        own_row, *alias_rows = store.database.cache.rows_of_learner(learner.id)
        session.add(own_row.copy_with())
        session.add_all(row.copy_with(name="", grade=None) for row in alias_rows)
        answer_count = copy_work(store, learner, session)
        for game in session.exec(select(GameRow)).all():
            if nameless := among_guests(game):
                game.setup = nameless.setup
    draft.copy_to(target.resolve())
    return answer_count


def _is_safe_to_replace(target: Path, learner: Learner, store: Store) -> bool:
    """Whether the target is an earlier export of this learner, with no answer that we lack."""
    real_path = target.resolve()
    data_folder = store.path.resolve().parent
    if real_path.name == store.path.name or real_path.is_relative_to(data_folder):
        return False
    try:
        old = view_of(checked_copy(target))
    except StoreError:
        return False
    with old.database.reading() as session:
        backup_of = queries.revision_of(session).backup_of
    if backup_of or old.family or old.removed_learners or len(old.learners) != 1:
        return False  # An export has one learner and nothing else.
    is_theirs = old.learners[0].id in store.database.cache.ids_of(learner.id)
    return is_theirs and not answers_only_in(old, store)


def copy_work(
    source: Store, learner: Learner, target: Session, leaving_out: Collection[str] = ()
) -> int:
    """Copy a learner's rows of every table but `learner`. Returns how many answers there are.

    Rows that were recorded under the ids in `leaving_out` are not copied.
    """
    for row in _rows_besides_answers(source, learner):
        if row.learner_id not in leaving_out:
            queries.add_or_join(target, row)
    theirs = queries.is_in_record_of(source.database.cache.ids_of(learner.id))
    reading = source.database.reading
    with reading() as session:
        log = AttemptLog(session, reading, theirs, ~AttemptRow.owned_by(leaving_out))
    for page in log.pages():
        values = [row._asdict() | {"seq": None} for row in page]
        target.connection().execute(insert(AttemptRow).on_conflict_do_nothing(), values)
    return len(log)


def _rows_besides_answers(source: Store, learner: Learner) -> Iterator[OwnedRow]:
    cache = source.database.cache
    ids = cache.ids_of(learner.id)
    for setting in cache.rows(SettingRow, ids):
        # A remembered set-up is left out, since it names the other players.
        if not setting.key.startswith("setup:"):
            yield setting
    yield from cache.rows(EarningRow, ids)
    yield from cache.rows(AssignmentRow, ids)
    for table in SITTING_TABLES:
        yield from cache.sitting_rows(table, learner.id, with_left_out=True)
    # Include the corrections that moved answers away, so that no older copy brings those back.
    with source.database.reading() as session:
        corrections = session.exec(select(CorrectionRow).where(queries.concerns(ids))).all()
    for row in corrections:
        if row.is_well_typed and (row.counts_for or row.learner_id in ids):
            yield row
