"""Bringing back a learner who was removed, or whom only a backup still holds."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy.exc import OperationalError
from sqlmodel import Session, select

from exercises.errors import Illegal
from tutor.learner.names import Learner
from tutor.store.acts import importing, removing
from tutor.store.errors import StoreError
from tutor.store.file import File, Scratch
from tutor.store.opening import checked_copy, view_of
from tutor.store.store import Store
from tutor.store.tables import LOST, AttemptRow, CorrectionRow, LearnerRow


def removed_learners(store: Store) -> list[tuple[Learner, Path | None]]:
    """Everyone who can be brought back, the latest first.

    A learner who is no longer in the progress file comes with the backup that holds them. Format 2
    removed a learner by deleting them, and a restore can lose one too.
    """
    found: dict[str, tuple[Learner, Path | None]] = {
        learner.id: (learner, None) for learner in store.removed_learners
    }
    rows = store.database.cache.learner_rows.values()
    seen = {row.id for row in rows if row.removed_at != LOST}
    for backup in store.database.backups.newest_first():
        with suppress(StoreError), File(backup).reading() as session:
            for learner_id, name in _names_by_id(session).items():
                if name and learner_id not in seen:
                    learner = Learner(learner_id, str(name), is_removed=True)
                    found[learner_id] = learner, backup
                    seen.add(learner_id)
    return list(found.values())


def _names_by_id(session: Session) -> dict[str, str]:
    """The learners in a backup, except any whom it has only a stand-in for."""
    names = dict(session.exec(select(LearnerRow.id, LearnerRow.name)).all())
    with suppress(OperationalError):  # An older format has no such column.
        stand_ins = select(LearnerRow.id).where(LearnerRow.removed_at == LOST)
        for learner_id in session.exec(stand_ins):
            del names[learner_id]
    return names


def bring_back(store: Store, learner: Learner, backup: Path | None) -> Learner:
    """Returns the learner as they now are. If their name was taken meanwhile, it gets a number."""
    incoming = None
    if backup:
        checked = checked_copy(backup)
        _forget_moves_of_answers_here(checked, store)
        source = view_of(checked)
        incoming = importing.incoming_from(source, source.learner(learner.id))
    with store.database.big_change() as (session, _):
        row = session.get(LearnerRow, learner.id)
        if row and row.same_as:
            raise Illegal(f"{learner.name} was just merged with another learner.")
        if incoming and incoming.learner.id == learner.id:
            importing.join(session, importing.Pairing(incoming), store.database.now())
        elif row:
            removing.put_back(session, row)
            removing.give_open_work(session, row.id, store.database.now())
        else:
            raise Illegal(f"{learner.name} can no longer be brought back.")
    return store.learner(learner.id)


def _forget_moves_of_answers_here(checked: Scratch, store: Store) -> None:
    """Drop the backup's corrections of any answer that the progress file still has.

    Then bringing one learner back can neither take answers from another nor give them any.
    """
    with checked.writing() as theirs, store.database.reading() as ours:
        for correction in theirs.exec(select(CorrectionRow)).all():
            if ours.get(AttemptRow, correction.attempt_id):
                theirs.delete(correction)
