"""What it takes to know a learner's mastery: their snapshot, and the attempts since."""

from sqlalchemy import ColumnElement, union
from sqlmodel import Session, col, func, or_, select

from tutor.learner.model import snapshot
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.store.cache import Reading
from tutor.store.log import AttemptLog, Track
from tutor.store.queries import Ids, concerns, corrected_to, counts_for, unindexed
from tutor.store.tables import AttemptRow, CorrectionKind, CorrectionRow, SnapshotRow

_SEQ = col(AttemptRow.seq)
_AT = col(AttemptRow.at)
_ANY_TIME = _AT.concat("")
"""The same as `at`, but SQLite will not go through a whole history by its index."""


class Replay:
    """Attempts are learned from in the order of their times.

    Any that a wrong clock dated in the future are left out of snapshots, or each new answer
    would come too early to add to one.
    """

    def __init__(
        self, session: Session, reading: Reading, learner: Learner, ids: Ids, now: str
    ) -> None:
        self.mastery = Mastery.new_for(learner)
        self._ids = ids
        stamp = ":".join([snapshot.stamp(self.mastery), *ids])
        tests = [counts_for(ids)]
        stored = session.get(SnapshotRow, learner.id)
        is_usable = stored and stored.stamp == stamp and self._still_holds(session, stored)
        if stored and is_usable and snapshot.load_into(self.mastery, stored.mastery):
            tests = [self._was_not_read_by(stored), unindexed(counts_for(ids))]
            now = max(now, stored.attempt_at)
        self._past = AttemptLog(session, reading, *tests, now >= _ANY_TIME)
        self._future = AttemptLog(session, reading, *tests, now < _ANY_TIME)
        self._newer: SnapshotRow | None = None
        if self._past:
            last = session.exec(select(AttemptRow).order_by(_SEQ.desc()).limit(1)).one()
            latest = session.exec(select(AttemptRow.at).where(self._past.places[-1] == _SEQ))
            self._newer = SnapshotRow(
                learner_id=learner.id,
                stamp=stamp,
                attempt_seq=last.seq or 0,
                attempt_id=last.id,
                attempt_at=latest.one(),
                corrections=self._corrections_up_to(session, last.seq or 0),
                mastery="",
            )

    def _corrections_up_to(self, session: Session, seq: int) -> int:
        place = select(AttemptRow.seq).where(AttemptRow.id == CorrectionRow.attempt_id)
        counting = select(func.count()).select_from(CorrectionRow).where(concerns(self._ids))
        return session.exec(counting.where(place.scalar_subquery() <= seq)).one()

    def _still_holds(self, session: Session, stored: SnapshotRow) -> bool:
        """Whether it was made from this log, and no answer in it has changed or come before."""
        at_its_place = select(AttemptRow.id).where(stored.attempt_seq == _SEQ)
        too_early = select(AttemptRow.id).where(
            self._was_not_read_by(stored),
            stored.attempt_at >= _ANY_TIME,
            unindexed(counts_for(self._ids)),
        )
        return (
            isinstance(stored.attempt_at, str)
            and session.exec(at_its_place).first() == stored.attempt_id
            and self._corrections_up_to(session, stored.attempt_seq) == stored.corrections
            and not session.exec(too_early.limit(1)).first()
        )

    def _was_not_read_by(self, stored: SnapshotRow) -> ColumnElement[bool]:
        """Each part has an index, so that the cost grows with neither the history nor the class."""
        added = stored.attempt_seq < _SEQ
        later = stored.attempt_at < _AT
        own = select(AttemptRow.seq).where(AttemptRow.owned_by(self._ids)).correlate(None)
        moved_here = col(AttemptRow.id).in_(corrected_to(self._ids, CorrectionKind.MOVED))
        moved = select(AttemptRow.seq).where(moved_here, or_(added, later)).correlate(None)
        return _SEQ.in_(union(own.where(added), own.where(later), moved))

    def __len__(self) -> int:
        return len(self._past) + len(self._future)

    def run(self, track: Track = iter) -> SnapshotRow | None:
        """Bring `mastery` up to date. Returns a newer snapshot, if the stored one is behind."""
        for attempt in track(self._past):
            self.mastery.learn(attempt)
        if self._newer:
            self._newer.mastery = snapshot.dump(self.mastery)
        latest_days = dict(self.mastery.rounds.days)
        for attempt in track(self._future):
            self.mastery.learn(attempt)
        # Days that a wrong clock put in the future must not push out today's rounds.
        self.mastery.rounds.days |= latest_days
        return self._newer
