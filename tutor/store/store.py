"""The store that the rest of the app sees: the learners, and the way to each other subject."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from operator import is_
from typing import Any

from exercises.errors import Illegal
from tutor.learner.names import (
    GUEST,
    MOST_LEARNERS,
    Learner,
    find_learner,
    name_key,
    new_name,
    told_apart,
)
from tutor.store import queries
from tutor.store.answers import Answers
from tutor.store.assignments import Assignments
from tutor.store.database import Database
from tutor.store.earnings import Earnings
from tutor.store.errors import StoreError
from tutor.store.games import Games
from tutor.store.locker import Locker
from tutor.store.runs import Runs
from tutor.store.tables import (
    EVERYONE,
    LEARNER_TABLES,
    AssignmentRow,
    EarningRow,
    LearnerRow,
    Row,
    SettingRow,
)
from tutor.store.values import new_id, packed, stamp_after

_GUEST_ROW = LearnerRow(id=GUEST.id, name=GUEST.name)
_PARTS_OF_A_LEARNER: tuple[type[Row], ...] = (SettingRow, AssignmentRow, EarningRow)


class Store:
    """Everyone in one file. A learner is read with all the ids that they have had."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.path = database.file.path
        self.answers = Answers(database)
        self.games = Games(database, self.answers)
        self.runs = Runs(database)
        self.assignments = Assignments(database)
        self.earnings = Earnings(database)
        self.locker = Locker(self.path)
        self.may_show: Callable[[Learner], bool] = lambda _: True
        """Whether a learner's scores may be shown to whoever is at this window."""
        self._cache = database.cache
        self._looked_up: dict[str, Learner] = {}
        """What `learner` has returned for each id, since the cache last changed."""
        self._looked_up_version = -1
        self._built: dict[str, tuple[list[Row], Learner]] = {}
        """Each learner who has been built, with the row objects that they were built from."""

    def close(self) -> None:
        """Refresh the snapshots and finish the day's backup. All work is saved already."""
        database = self.database
        database.check_can_go_on()
        database.patience.limit_seconds = 0
        self.refresh_snapshots()
        if trouble := database.daily_backup.finish():
            database.notice(trouble)
        if database.daily_backup.damage:
            raise database.daily_backup.damage

    def refresh_snapshots(self) -> None:
        """Refresh the snapshot of each learner who has answered here, for a quick next start."""
        with suppress(StoreError):
            for learner_id in self.answers.behind_snapshot:
                self.answers.refresh_snapshot(self.learner(learner_id))

    # Who is here

    def learner(self, learner_id: str) -> Learner:
        """The learner as they are now, even if they are removed.

        After a merge this gives whoever they were merged into. An unknown id gives the guest.
        """
        if self._looked_up_version != self._cache.version:
            self._looked_up_version = self._cache.version
            self._looked_up = {}
        looked_up = self._looked_up
        if learner_id not in looked_up:
            ids = self._cache.ids_of(learner_id)
            looked_up[learner_id] = self._build_learner(ids)
        return looked_up[learner_id]

    def _build_learner(self, ids: Sequence[str]) -> Learner:
        """Build a learner from their rows, or reuse the last one if none of those has changed."""
        row = self._cache.learner_rows.get(ids[0], _GUEST_ROW)
        rows: list[Row] = [row]
        for table in _PARTS_OF_A_LEARNER:
            rows += self._cache.rows(table, ids)
        earlier_rows, learner = self._built.get(row.id, ([], GUEST))
        if _are_the_same_objects(rows, earlier_rows):
            return learner
        learner = Learner(
            row.id,
            str(row.name),
            row.usable_grade,
            self._settings(ids),
            self.assignments.held(ids),
            self.earnings.of(ids),
            is_removed=bool(row.removed_at),
            focus=self.assignments.held(ids, is_focus=True),
        )
        self._built[row.id] = rows, learner
        return learner

    def share_learners_with(self, other: "Store") -> None:
        """Reuse the learners that another store builds. A class's tabs share rows, and do this."""
        self._built = other._built

    @property
    def learners(self) -> list[Learner]:
        """In the order that they were added, leaving out those who are removed."""
        rows = self._cache.learner_rows.values()
        return self._learners_for(filter(queries.is_here, rows))

    @property
    def removed_learners(self) -> list[Learner]:
        """The one who was removed last comes first."""
        rows = self._cache.learner_rows.values()
        removed = [row for row in rows if row.removed_at and not row.same_as]
        removed.sort(key=lambda row: str(row.removed_at), reverse=True)
        return self._learners_for(removed)

    def _learners_for(self, rows: Iterable[LearnerRow]) -> list[Learner]:
        ids = [row.id for row in rows if row.id != GUEST.id]
        for table in _PARTS_OF_A_LEARNER:
            self._cache.rows(table, ids)  # One read for a whole class is quicker than one each.
        return list(map(self.learner, ids))

    @property
    def guest(self) -> Learner:
        return self.learner(GUEST.id)

    @property
    def compared(self) -> list[Learner]:
        """Those whose scores are set side by side, with the guest."""
        return [*filter(self.may_show, self.learners), self.guest]

    def player(self, learner_id: str) -> Learner:
        """Who takes a learner's seat in a game. The guest stands in for one who is removed."""
        learner = self.learner(learner_id)
        return self.guest if learner.is_removed else learner

    def find(self, name: str) -> Learner:
        """The learner with this name. If they are removed, the refusal says how to undo that."""
        try:
            return self.learner(find_learner(name, self.learners).id)
        except Illegal:
            for learner in self.removed_learners:
                if name_key(learner.name) == name_key(name):
                    how = '"dicetutor learners bring-back" undoes that'
                    raise Illegal(f"{learner.name} has been removed. {how}.") from None
            raise

    def short_name(self, learner: Learner, room: int = 20) -> str:
        """Their name in at most `room` letters, told apart from any that begins in the same way."""
        rows = self._cache.learner_rows.values()
        names = [str(row.name) for row in rows if queries.is_here(row)]
        return told_apart(learner.name, names, room)[:room]

    def what_became_of(self, learner: Learner) -> str:
        """A sentence if the learner is no longer here, and otherwise an empty string."""
        current = self.learner(learner.id)
        if current.is_removed:
            return f"{current.name} has been removed. A grown-up can bring them back."
        if current.id == learner.id:
            return ""
        if current.is_guest:
            return f"{learner.name} is not on this computer any more."
        return f"{learner.name}'s work is with {current.name} now."

    def check_is_here(self, *learners: Learner) -> None:
        """Refuse the guest, and any learner whom the file now shows to have gone."""
        self.database.reload()
        for learner in learners:
            if learner.is_guest:
                raise Illegal(
                    "The guest is always here, and keeps nothing. Choose a learner instead."
                )
            if news := self.what_became_of(learner):
                raise Illegal(f"{news} So nothing was changed.")

    def record_version(self, learner: Learner) -> object:
        """A value that changes with a learner's record, except by this window's own answers."""
        return self.learner(learner.id), self._cache.version_of(learner.id, LEARNER_TABLES)

    # Changing a learner

    def add_learner(self, name: str, grade: int | None = None) -> Learner:
        return self.add_learners([(name, grade)])[0]

    def add_learners(self, names_and_grades: Iterable[tuple[str, int | None]]) -> list[Learner]:
        """Add all of them or none, each with any work that is open for everyone."""
        self.database.reload()
        here = self.learners
        new: list[Learner] = []
        for name, grade in names_and_grades:
            learner = Learner(new_id(), new_name(name, here + new), grade)
            new.append(learner)
        if len(here + new) > MOST_LEARNERS:
            raise Illegal(f"There is room for only {MOST_LEARNERS} learners. Remove one first.")
        rows = []
        work = []
        for learner in new:
            rows.append(LearnerRow(id=learner.id, name=learner.name, grade=learner.grade))
            work += self.assignments.rows_on_joining(learner.id)
        self.database.save(*rows, *work)
        return self._learners_for(rows)

    def rename(self, learner: Learner, name: str) -> Learner:
        self.check_is_here(learner)
        others = [other for other in self.learners if other.id != learner.id]
        name = new_name(name, others)
        row = self._cache.learner_rows[learner.id]
        at = stamp_after(self.database.now(), row.name_at)
        self.database.save(row.copy_with(name=name, name_at=at))
        return self.learner(learner.id)

    def set_grade(self, learner: Learner, grade: int) -> Learner:
        rows = self._cache.learner_rows
        row = rows.get(self.learner(learner.id).id, _GUEST_ROW)
        at = stamp_after(self.database.now(), row.grade_at)
        self.database.save(row.copy_with(grade=grade, grade_at=at))
        return self.learner(learner.id)

    # Settings

    @property
    def family(self) -> dict[str, Any]:
        """The settings that are for everyone."""
        return self._settings([EVERYONE])

    def _settings(self, ids: Sequence[str]) -> dict[str, Any]:
        return queries.settings_in(self._cache.rows(SettingRow, ids))

    def set_setting(self, learner: Learner, key: str, value: object) -> Learner:
        self._set(self._cache.ids_of(learner.id), key, value)
        return self.learner(learner.id)

    def set_family(self, key: str, value: object) -> None:
        self._set([EVERYONE], key, value)

    def _set(self, ids: Sequence[str], key: str, value: object) -> None:
        """Save a setting under the first id, stamped later than it is under any of the ids."""
        stored = self._cache.rows(SettingRow, ids)
        earlier_stamps = [row.at for row in stored if row.key == key]
        at = stamp_after(self.database.now(), *earlier_stamps)
        setting = SettingRow(learner_id=ids[0], key=key, value=packed(value), at=at)
        self.database.save(setting)


def _are_the_same_objects(rows: Sequence[Row], others: Sequence[Row]) -> bool:
    return len(rows) == len(others) and all(map(is_, rows, others))
