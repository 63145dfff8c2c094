"""Give answers to the learner who really made them, or leave them out."""

from collections.abc import Sequence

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
    """Just these attempts, and only if they are all still the learner's."""
    store.check_is_here(learner, to or learner)
    with store.database.big_change() as (session, _):
        everyone = queries.rows_of(session, LearnerRow)
        ids = queries.ids_of(everyone, present_row(session, learner).id)
        to_ids = queries.ids_of(everyone, present_row(session, to or learner).id)
        stars_lost = stars_gained = 0
        for attempt in attempts:
            found = select(AttemptRow.id).where(AttemptRow.id == attempt.id)
            counted = session.exec(found.where(queries.unindexed(queries.counts_for(ids)))).first()
            if not (counted or session.exec(found.where(queries.is_left_out_of(ids))).first()):
                raise Illegal("Those answers were just moved in another window. Look again.")
            earlier = select(CorrectionRow.at).where(CorrectionRow.attempt_id == attempt.id)
            correction = CorrectionRow(
                id=new_id(),
                learner_id=learner.id,
                attempt_id=attempt.id,
                kind=CorrectionKind.MOVED if to else CorrectionKind.LEFT_OUT,
                counts_for=(to or learner).id,
                at=stamp_after(store.database.now(), *session.exec(earlier)),
            )
            session.add(correction)
            stars = stars_of(attempt.response) if attempt.response.finished else 0
            stars_lost += stars if counted else 0
            stars_gained += stars if to else 0
        _add_to_kept_stars(store, session, ids, -stars_lost)
        _add_to_kept_stars(store, session, to_ids, stars_gained)


def _add_to_kept_stars(store: Store, session: Session, ids: queries.Ids, stars: int) -> None:
    for row in queries.rows_of(session, EarningRow, ids):
        if row.kind == EarningKind.STARS:
            row.amount += stars
            row.at = stamp_after(store.database.now(), row.at)
