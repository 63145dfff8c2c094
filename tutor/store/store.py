"""The store that the rest of the app sees: the learners, and the way to each other subject."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from operator import is_
from typing import Any

from exercises.errors import Illegal
from tutor.learner.names import GUEST, MOST_LEARNERS, Learner, find_learner, name_key, new_name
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
        self._known: dict[str, Learner] = {}
        self._known_version = -1
        """The learners who have been put together, and from which version of the cache."""
        self._put_together: dict[str, tuple[list[Row], Learner]] = {}
        """Each learner, with the very rows that they were made from."""

    def close(self) -> None:
        """Everything is saved already. This makes the next start quick, and the day's backup."""
        database = self.database
        database.check_can_go_on()
        database.patience.limit_seconds = 0
        self.refresh_snapshots()
        if trouble := database.daily_backup.finish():
            database.notice(trouble)
        if database.daily_backup.damage:
            raise database.daily_backup.damage

    def refresh_snapshots(self) -> None:
        """Of those who have answered in this window, so that their next start is quick."""
        with suppress(StoreError):
            for learner_id in self.answers.behind_snapshot:
                self.answers.refresh_snapshot(self.learner(learner_id))

    # Who is here

    def learner(self, learner_id: str) -> Learner:
        """As they are now, even if removed; or whoever they were merged into; or else the guest."""
        if self._known_version != self._cache.version:
            self._known_version = self._cache.version
            self._known = {}
        known = self._known
        if learner_id not in known:
            known[learner_id] = self._from_rows(self._cache.ids_of(learner_id))
        return known[learner_id]

    def _from_rows(self, ids: Sequence[str]) -> Learner:
        """They are put together again only if one of their rows has changed."""
        row = self._cache.learner_rows.get(ids[0], _GUEST_ROW)
        rows: list[Row] = [row]
        for table in _PARTS_OF_A_LEARNER:
            rows += self._cache.rows(table, ids)
        earlier_rows, learner = self._put_together.get(row.id, ([], GUEST))
        if len(rows) == len(earlier_rows) and all(map(is_, rows, earlier_rows)):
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
        self._put_together[row.id] = rows, learner
        return learner

    def share_learners_with(self, other: "Store") -> None:
        """For windows that share their rows, as a class's tabs do."""
        self._put_together = other._put_together

    @property
    def learners(self) -> list[Learner]:
        """In the order that they were added, leaving out those who are removed."""
        return self._several(filter(queries.is_here, self._cache.learner_rows.values()))

    @property
    def removed_learners(self) -> list[Learner]:
        """The latest first."""
        rows = self._cache.learner_rows.values()
        removed = [row for row in rows if row.removed_at and not row.same_as]
        return self._several(sorted(removed, key=lambda row: str(row.removed_at), reverse=True))

    def _several(self, rows: Iterable[LearnerRow]) -> list[Learner]:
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
        """For a seat in a game, where a guest stands in for a learner who is removed."""
        learner = self.learner(learner_id)
        return self.guest if learner.is_removed else learner

    def find(self, name: str) -> Learner:
        try:
            return self.learner(find_learner(name, self.learners).id)
        except Illegal:
            for learner in self.removed_learners:
                if name_key(learner.name) == name_key(name):
                    how = '"dicetutor learners bring-back" undoes that'
                    raise Illegal(f"{learner.name} has been removed. {how}.") from None
            raise

    def what_became_of(self, learner: Learner) -> str:
        """A sentence, if the learner is no longer here."""
        now = self.learner(learner.id)
        if now.is_removed:
            return f"{now.name} has been removed. A grown-up can bring them back."
        if now.id == learner.id:
            return ""
        if now.is_guest:
            return f"{learner.name} is not on this computer any more."
        return f"{learner.name}'s work is with {now.name} now."

    def check_is_here(self, *learners: Learner) -> None:
        """As the file now stands."""
        self.database.look()
        for learner in learners:
            if learner.is_guest:
                raise Illegal(
                    "The guest is always here, and keeps nothing. Choose a learner instead."
                )
            if news := self.what_became_of(learner):
                raise Illegal(f"{news} So nothing was changed.")

    def record_version(self, learner: Learner) -> object:
        """It changes with anything that is kept of them, other than this window's own answers."""
        return self.learner(learner.id), self._cache.version_of(learner.id, LEARNER_TABLES)

    # Changing a learner

    def add_learner(self, name: str, grade: int | None = None) -> Learner:
        return self.add_learners([(name, grade)])[0]

    def add_learners(self, names_and_grades: Iterable[tuple[str, int | None]]) -> list[Learner]:
        """All of them, or none."""
        self.database.look()
        here = self.learners
        new: list[Learner] = []
        for name, grade in names_and_grades:
            new.append(Learner(new_id(), new_name(name, here + new), grade))
        if len(here + new) > MOST_LEARNERS:
            raise Illegal(f"There is room for only {MOST_LEARNERS} learners. Remove one first.")
        rows = [LearnerRow(id=one.id, name=one.name, grade=one.grade) for one in new]
        work = [row for one in new for row in self.assignments.rows_on_joining(one.id)]
        self.database.save(*rows, *work)
        return self._several(rows)

    def rename(self, learner: Learner, name: str) -> Learner:
        self.check_is_here(learner)
        name = new_name(name, [other for other in self.learners if other.id != learner.id])
        row = self._cache.learner_rows[learner.id]
        at = stamp_after(self.database.now(), row.name_at)
        self.database.save(row.but(name=name, name_at=at))
        return self.learner(learner.id)

    def set_grade(self, learner: Learner, grade: int) -> Learner:
        row = self._cache.learner_rows.get(self.learner(learner.id).id, _GUEST_ROW)
        at = stamp_after(self.database.now(), row.grade_at)
        self.database.save(row.but(grade=grade, grade_at=at))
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
        earlier = (row.at for row in self._cache.rows(SettingRow, ids) if row.key == key)
        at = stamp_after(self.database.now(), *earlier)
        self.database.save(SettingRow(learner_id=ids[0], key=key, value=packed(value), at=at))
