"""Before format 4, work for everyone was one row, and a clearing took away whatever was there."""

from datetime import timedelta

from sqlmodel import Session

from tutor.store import queries
from tutor.store.tables import EVERYONE, AssignmentRow, LearnerRow
from tutor.store.values import decoder, moment_of, utc_text

_AT_ONCE = timedelta(seconds=0.1)


def give_each_their_own(session: Session) -> None:
    learners = queries.rows_of(session, LearnerRow)
    for learner in (row for row in learners if not row.same_as):
        owners = [*queries.ids_of(learners, learner.id), EVERYONE]
        rows = sorted(
            queries.rows_of(session, AssignmentRow, owners), key=lambda row: row.precedence
        )
        held = None
        for row, following in zip(rows, [*rows[1:], None], strict=False):
            if _never_reached_them(row, following):
                continue
            own = row.but(learner_id=learner.id) if row.learner_id == EVERYONE else row
            if own.code or own.tables != "[]" or own.skills != "[]":
                given = decoder(moment_of)(own.given_at)
                held = utc_text(given) if given else None
            else:
                own.changes = held
            session.merge(own)


def _never_reached_them(row: AssignmentRow, following: AssignmentRow | None) -> bool:
    """One act could set everyone's work, and then at once a pupil's own in its place."""
    if not following or row.learner_id != EVERYONE or following.learner_id == EVERYONE:
        return False
    first, second = (decoder(moment_of)(each.at or "") for each in (row, following))
    return bool(first and second and second - first < _AT_ONCE)
