"""What it takes to know a learner's mastery: their snapshot, and the attempts since."""

from typing import Any

from sqlalchemy import ColumnElement, CompoundSelect, union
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
_UNINDEXED_AT = _AT.concat("")
"""The same as `at`, but it keeps SQLite from going through a whole history by that index."""


class Replay:
    """The attempts that a learner's snapshot has not learned from, in the order of their times.

    Any that a wrong clock dated in the future are left out of snapshots. Otherwise each new answer
    would be earlier than the snapshot's last, and the whole history would have to be read again.
    """

    def __init__(
        self, session: Session, reading: Reading, learner: Learner, ids: Ids, now: str
    ) -> None:
        self.mastery = Mastery.new_for(learner)
        self._ids = ids
        stamp = ":".join([snapshot.stamp(self.mastery), *ids])
        conditions = [counts_for(ids)]
        if stored := self._load_snapshot(session, learner.id, stamp):
            conditions = [self._was_not_read_by(stored), unindexed(counts_for(ids))]
            now = max(now, stored.attempt_at)
        self._past = AttemptLog(session, reading, *conditions, now >= _UNINDEXED_AT)
        self._future = AttemptLog(session, reading, *conditions, now < _UNINDEXED_AT)
        self._next_snapshot: SnapshotRow | None = None
        if self._past:
            self._next_snapshot = self._begin_snapshot(session, learner.id, stamp)

    def _load_snapshot(self, session: Session, learner_id: str, stamp: str) -> SnapshotRow | None:
        """Load the stored snapshot into `mastery` and return it, if there is a usable one."""
        stored = session.get(SnapshotRow, learner_id)
        if not stored or stored.stamp != stamp:
            return None
        if not self._still_holds(session, stored):
            return None
        if not snapshot.load_into(self.mastery, stored.mastery):
            return None
        return stored

    def _begin_snapshot(self, session: Session, learner_id: str, stamp: str) -> SnapshotRow:
        """A snapshot that says how far this replay reads. `run` fills in its mastery."""
        newest_first = select(AttemptRow).order_by(_SEQ.desc())
        last_in_file = session.exec(newest_first.limit(1)).one()
        last_seq = last_in_file.seq or 0
        is_last_replayed = self._past.places[-1] == _SEQ
        last_replayed_at = session.exec(select(AttemptRow.at).where(is_last_replayed)).one()
        return SnapshotRow(
            learner_id=learner_id,
            stamp=stamp,
            attempt_seq=last_seq,
            attempt_id=last_in_file.id,
            attempt_at=last_replayed_at,
            corrections=self._corrections_up_to(session, last_seq),
            mastery="",
        )

    def _corrections_up_to(self, session: Session, seq: int) -> int:
        """How many corrections the learner's attempts have, as far as this place in the log."""
        place = select(AttemptRow.seq).where(AttemptRow.id == CorrectionRow.attempt_id)
        is_within = place.scalar_subquery() <= seq
        count = select(func.count()).select_from(CorrectionRow)
        return session.exec(count.where(concerns(self._ids), is_within)).one()

    def _still_holds(self, session: Session, stored: SnapshotRow) -> bool:
        """Whether the log still begins with just the attempts that the snapshot learned from."""
        if not isinstance(stored.attempt_at, str):
            return False
        id_at_its_place = select(AttemptRow.id).where(stored.attempt_seq == _SEQ)
        if session.exec(id_at_its_place).first() != stored.attempt_id:
            return False  # It was made from another log.
        if self._corrections_up_to(session, stored.attempt_seq) != stored.corrections:
            return False  # One of its attempts has been corrected since.
        unread_but_earlier = select(AttemptRow.id).where(
            self._was_not_read_by(stored),
            stored.attempt_at >= _UNINDEXED_AT,
            unindexed(counts_for(self._ids)),
        )
        return not session.exec(unread_but_earlier.limit(1)).first()

    def _was_not_read_by(self, stored: SnapshotRow) -> ColumnElement[bool]:
        """Whether an attempt was added after the snapshot, or is dated after its last attempt.

        Each part of the union has an index, so the cost grows with neither history nor class.
        """
        is_added_since = stored.attempt_seq < _SEQ
        is_dated_later = stored.attempt_at < _AT
        own = select(AttemptRow.seq).where(AttemptRow.owned_by(self._ids)).correlate(None)
        is_moved_here = col(AttemptRow.id).in_(corrected_to(self._ids, CorrectionKind.MOVED))
        moved = select(AttemptRow.seq).where(is_moved_here).correlate(None)
        unread: CompoundSelect[Any] = union(
            own.where(is_added_since),
            own.where(is_dated_later),
            moved.where(or_(is_added_since, is_dated_later)),
        )
        return _SEQ.in_(unread)

    def __len__(self) -> int:
        return len(self._past) + len(self._future)

    def run(self, track: Track = iter) -> SnapshotRow | None:
        """Bring `mastery` up to date. Returns a newer snapshot, if the stored one is behind."""
        for attempt in track(self._past):
            self.mastery.learn(attempt)
        if self._next_snapshot:
            self._next_snapshot.mastery = snapshot.dump(self.mastery)
        latest_days = dict(self.mastery.rounds.days)
        for attempt in track(self._future):
            self.mastery.learn(attempt)
        # Days that a wrong clock put in the future must not push out today's rounds.
        self.mastery.rounds.days |= latest_days
        return self._next_snapshot
