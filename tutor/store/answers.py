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
        """A learner's stand-in is saved with each of their answers. It changes nothing, unless a
        restore in another window has taken them away. Then it keeps the answer under their name."""
        self.behind_snapshot: set[str] = set()
        """The ids of those who have answers that their snapshot has not learned from."""

    # Saving

    def record(self, attempt: Attempt) -> None:
        """Returns once the answer is on the disk."""
        self._database.save(*self.rows_for(attempt))

    def rows_for(self, attempt: Attempt) -> list[Row]:
        """The guest's answers are not kept. A game saves these rows together with its move."""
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
        corrections = [
            CorrectionRow(id=new_id(), learner_id=player, attempt_id=attempt, kind=kind, at=at)
            for attempt in attempt_ids
            for player in player_ids
        ]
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
        tests = [queries.is_left_out_of(ids) if left_out else queries.counts_for(ids)]
        if first:
            tests.append(col(AttemptRow.day) >= first.isoformat())
            # The same again by the time, which has an index. No time zone is a day from UTC.
            day_before = date.fromordinal(max(first.toordinal() - 1, 1))
            tests.append(col(AttemptRow.at) >= day_before.isoformat())
        if skill:
            tests.append(col(AttemptRow.skill) == skill)
        if last:
            tests.append(col(AttemptRow.day) <= last.isoformat())
        with self._database.reading() as session:
            return AttemptLog(session, self._database.reading, *tests)

    def version(self, learner: Learner) -> object:
        """It changes whenever their log does, other than by this window's own answers."""
        return self._cache.version_of(learner.id, (AttemptRow, CorrectionRow))

    def notice_spoiled(self, log: AttemptLog) -> None:
        """Say which rows have turned out to be unreadable, if any."""
        places = sorted(log.spoiled_places)
        if not places:
            return
        more = ["more"] if len(places) > _MOST_ROWS_NAMED else []
        named = listed([*places[:_MOST_ROWS_NAMED], *more])
        self._database.notice(
            f"{counted(len(places), 'saved answer')} could not be read, so the report leaves "
            f"out {'row' if len(places) == 1 else 'rows'} {named} of the log."
        )

    # Mastery

    def mastery(self, learner: Learner, track: Track = iter) -> Mastery:
        if learner.is_guest:
            return Mastery.new_for(learner)
        return self._run(learner, self._replay(learner), track)

    def quick_mastery(self, learner: Learner) -> Mastery | None:
        """None if it would take long to read."""
        if learner.is_guest:
            return Mastery.new_for(learner)
        replay = self._replay(learner)
        return self._run(learner, replay, iter) if len(replay) <= QUICK_TO_REPLAY else None

    def _run(self, learner: Learner, replay: Replay, track: Track) -> Mastery:
        # Whoever is about to answer has their mastery read first.
        self._stand_ins[learner.id] = LearnerRow(
            id=learner.id, name=learner.name, grade=learner.grade, removed_at=LOST
        )
        if snapshot := replay.run(track):
            self.behind_snapshot.add(learner.id)
            if len(replay) > QUICK_TO_REPLAY:  # So that it is never waited for twice.
                self._keep(snapshot)
        return replay.mastery

    def count_unread(self, learner: Learner) -> int:
        """How many attempts must be replayed before the learner's mastery is known."""
        return 0 if learner.is_guest else len(self._replay(learner))

    def refresh_snapshot(self, learner: Learner) -> None:
        """Only if that is quick, since it is done on the way out. A start can show a bar."""
        replay = self._replay(learner)
        if len(replay) <= 2 * QUICK_TO_REPLAY and (snapshot := replay.run()):
            self._keep(snapshot)

    def _replay(self, learner: Learner) -> Replay:
        database = self._database
        ids = self._cache.ids_of(learner.id)
        with database.reading() as session:
            return Replay(session, database.reading, learner, ids, utc_text(database.now()))

    def _keep(self, snapshot: SnapshotRow) -> None:
        """It is only a cache, so it raises no revision, and is not worth waiting for."""
        database = self._database
        with suppress(StoreError), database.file.writing(database.try_seconds) as session:
            if session.get(LearnerRow, snapshot.learner_id):
                session.merge(snapshot)
