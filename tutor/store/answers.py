"""The log of answers: adding to it, reading it, and the mastery that is learned from it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from sqlmodel import col

from exercises.phrases import counted, listed
from tutor.learner.attempt import Attempt
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import GUEST, Learner
from tutor.store import queries
from tutor.store.attempt_rows import attempt_row
from tutor.store.database import Database
from tutor.store.errors import StoreError
from tutor.store.log import AttemptLog, Track
from tutor.store.replay import Replay
from tutor.store.tables import (
    LOST,
    AttemptRow,
    CorrectionKind,
    CorrectionRow,
    LearnerRow,
    Row,
    SnapshotRow,
)
from tutor.store.values import new_id, utc_text

QUICK_TO_REPLAY = 1000
"""How many attempts can be learned from without anyone having to wait."""
_MOST_ROWS_NAMED = 5


class Answers:
    """An answer is stored as an attempt, which is never changed afterward."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = database.cache
        self._stand_ins: dict[str, LearnerRow] = {}
        """A spare row for each learner, saved with each of their answers. It changes nothing unless
        a restore in another window has taken them away. Then it keeps a name for the answer."""
        self.behind_snapshot: set[str] = set()
        """The ids of those who have answers that their snapshot has not learned from."""

    # Saving

    def record(self, attempt: Attempt) -> None:
        """Returns once the answer is on the disk."""
        self._database.save(*self.rows_for(attempt))

    def rows_for(self, attempt: Attempt) -> list[Row]:
        """The rows to save for an attempt, or none for the guest. A game saves them with a move."""
        if attempt.learner_id == GUEST.id:
            return []
        self.behind_snapshot.add(attempt.learner_id)
        rows: list[Row] = [attempt_row(attempt)]
        if stand_in := self._stand_ins.get(attempt.learner_id):
            rows.append(stand_in)
        return rows

    def take_back(self, attempt_ids: Sequence[str], player_ids: Sequence[str]) -> None:
        """Stop counting attempts that some of these players made on a mistyped roll."""
        kind = CorrectionKind.TAKEN_BACK
        at = utc_text(self._database.now())
        corrections = []
        for attempt_id in attempt_ids:
            for player_id in player_ids:
                correction = CorrectionRow(
                    id=new_id(), learner_id=player_id, attempt_id=attempt_id, kind=kind, at=at
                )
                corrections.append(correction)
        self._database.save(*corrections)

    # Reading

    def log(
        self,
        learner: Learner,
        first: date | None = None,
        last: date | None = None,
        *,
        left_out: bool = False,
        skill: str = "",
    ) -> AttemptLog:
        """The learner's attempts between two days, in order. They are read as they are needed."""
        ids = self._cache.ids_of(learner.id)
        is_theirs = queries.is_left_out_of(ids) if left_out else queries.counts_for(ids)
        conditions = [is_theirs]
        if first:
            conditions.append(col(AttemptRow.day) >= first.isoformat())
            # Only `at` has an index, so limit that too. It is in UTC, and no time zone is a whole
            # day from UTC, so the day before is early enough.
            day_before = date.fromordinal(max(first.toordinal() - 1, 1))
            conditions.append(col(AttemptRow.at) >= day_before.isoformat())
        if skill:
            conditions.append(col(AttemptRow.skill) == skill)
        if last:
            conditions.append(col(AttemptRow.day) <= last.isoformat())
        with self._database.reading() as session:
            return AttemptLog(session, self._database.reading, *conditions)

    def version(self, learner: Learner) -> object:
        """A value that changes with a learner's log, except by this window's own answers."""
        return self._cache.version_of(learner.id, (AttemptRow, CorrectionRow))

    def notice_spoiled(self, log: AttemptLog) -> None:
        """Say which rows have turned out to be unreadable, if any."""
        places = sorted(log.spoiled_places)
        if not places:
            return
        named = [str(place) for place in places[:_MOST_ROWS_NAMED]]
        if len(places) > _MOST_ROWS_NAMED:
            named.append("more")
        answers = counted(len(places), "saved answer")
        noun = "row" if len(places) == 1 else "rows"
        self._database.notice(
            f"{answers} could not be read, so the report leaves "
            f"out {noun} {listed(named)} of the log."
        )

    # Mastery

    def mastery(self, learner: Learner, track: Track = iter) -> Mastery:
        if learner.is_guest:
            return Mastery.new_for(learner)
        return self._run_replay(learner, self._replay(learner), track)

    def quick_mastery(self, learner: Learner) -> Mastery | None:
        """The learner's mastery, or None if it would take long to read."""
        if learner.is_guest:
            return Mastery.new_for(learner)
        replay = self._replay(learner)
        if len(replay) > QUICK_TO_REPLAY:
            return None
        return self._run_replay(learner, replay, iter)

    def _run_replay(self, learner: Learner, replay: Replay, track: Track) -> Mastery:
        # A learner's mastery is always read before they answer, so their stand-in is made here.
        self._stand_ins[learner.id] = LearnerRow(
            id=learner.id, name=learner.name, grade=learner.grade, removed_at=LOST
        )
        if snapshot := replay.run(track):
            self.behind_snapshot.add(learner.id)
            if len(replay) > QUICK_TO_REPLAY:  # Nobody should wait for a long replay twice.
                self._save_snapshot(snapshot)
        return replay.mastery

    def count_unread(self, learner: Learner) -> int:
        """How many attempts must be replayed before the learner's mastery is known."""
        return 0 if learner.is_guest else len(self._replay(learner))

    def is_slow_to_replay(self, learner: Learner) -> bool:
        return self.count_unread(learner) > QUICK_TO_REPLAY

    def refresh_snapshot(self, learner: Learner) -> None:
        """Save a newer snapshot, but only if that is quick, since it is done on the way out.

        A long replay is left for the next start, which can show a progress bar.
        """
        replay = self._replay(learner)
        if len(replay) > 2 * QUICK_TO_REPLAY:
            return
        if snapshot := replay.run():
            self._save_snapshot(snapshot)

    def _replay(self, learner: Learner) -> Replay:
        database = self._database
        ids = self._cache.ids_of(learner.id)
        with database.reading() as session:
            return Replay(session, database.reading, learner, ids, utc_text(database.now()))

    def _save_snapshot(self, snapshot: SnapshotRow) -> None:
        """A snapshot is only a cache, so saving it raises no revision and is never retried."""
        database = self._database
        with suppress(StoreError), database.file.writing(database.try_seconds) as session:
            if session.get(LearnerRow, snapshot.learner_id):
                session.merge(snapshot)
