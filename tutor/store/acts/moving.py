"""Give answers to the learner who really made them, or leave them out."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement
from sqlmodel import Session, select

from exercises.errors import Illegal
from tutor.learner.attempt import Attempt
from tutor.learner.model.mastery import stars_of
from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.acts.removing import present_row
from tutor.store.store import Store
from tutor.store.tables import (
    AttemptRow,
    CorrectionKind,
    CorrectionRow,
    EarningKind,
    EarningRow,
    LearnerRow,
)
from tutor.store.values import new_id, stamp_after


def move(store: Store, attempts: Sequence[Attempt], learner: Learner, to: Learner | None) -> None:
    """Move attempts `to` another learner, or with None leave them out.

    Nothing is moved unless all of them are still the learner's.
    """
    new_owner = to or learner
    kind = CorrectionKind.MOVED if to else CorrectionKind.LEFT_OUT
    store.check_is_here(learner, new_owner)
    with store.database.big_change() as (session, _):
        everyone = queries.rows_of(session, LearnerRow)
        ids = queries.ids_of(everyone, present_row(session, learner).id)
        to_ids = queries.ids_of(everyone, present_row(session, new_owner).id)
        stars_lost = 0
        stars_gained = 0
        for attempt in attempts:
            was_counted = _meets(session, attempt, queries.unindexed(queries.counts_for(ids)))
            is_theirs = was_counted or _meets(session, attempt, queries.is_left_out_of(ids))
            if not is_theirs:
                raise Illegal("Those answers were just moved in another window. Look again.")
            earlier_stamps = select(CorrectionRow.at).where(CorrectionRow.attempt_id == attempt.id)
            at = stamp_after(store.database.now(), *session.exec(earlier_stamps))
            correction = CorrectionRow(
                id=new_id(),
                learner_id=learner.id,
                attempt_id=attempt.id,
                kind=kind,
                counts_for=new_owner.id,
                at=at,
            )
            session.add(correction)
            stars = stars_of(attempt.response) if attempt.response.finished else 0
            if was_counted:
                stars_lost += stars
            if to:
                stars_gained += stars
        _add_to_stored_stars(store, session, ids, -stars_lost)
        _add_to_stored_stars(store, session, to_ids, stars_gained)


def _meets(session: Session, attempt: Attempt, condition: ColumnElement[bool]) -> bool:
    """Whether an attempt is in the file and meets the condition."""
    query = select(AttemptRow.id).where(AttemptRow.id == attempt.id, condition)
    return bool(session.exec(query).first())


def _add_to_stored_stars(store: Store, session: Session, ids: queries.Ids, stars: int) -> None:
    """Adjust the count of stars that format 2 kept, for a learner who has one."""
    for row in queries.rows_of(session, EarningRow, ids):
        if row.kind == EarningKind.STARS:
            row.amount += stars
            row.at = stamp_after(store.database.now(), row.at)
