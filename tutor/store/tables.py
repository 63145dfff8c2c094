"""The tables, and for each the rule that joins two copies of a row.

Every rule is a union or a maximum, so rows from another window or an import can arrive late, twice
or in any order. Times are ISO 8601 text in UTC, and lists are JSON text. The format is described
in docs/reference/data.md.
"""

from collections.abc import Collection
from enum import StrEnum
from functools import cache
from typing import Any, Self

from sqlalchemy import ColumnElement, inspect, true
from sqlmodel import Field, Index, SQLModel, col

from tutor.store.values import stamp_order

LOST = "lost"
"""The `removed_at` of a stand-in: a learner's row that is saved along with an answer, in case a
restore has taken that learner out of the file."""
EVERYONE = ""
"""The `learner_id` of a row that is for the whole family."""
_GRADES = range(13)


class Row(SQLModel):
    """A row that can be saved, cached and joined to another copy of itself.

    There are no foreign keys, since a row may name another that has not arrived yet.
    """

    @property
    def identity(self) -> tuple[Any, ...]:
        """The values of its primary key."""
        return tuple(getattr(self, name) for name in _key_columns(type(self)))

    @property
    def owner(self) -> str:
        """The id that it is cached under. Rows of one table and one owner are read together."""
        return EVERYONE

    @property
    def subject_id(self) -> str:
        """The id of the learner whom it is about. That is its owner, except in `LearnerRow`."""
        return self.owner

    @classmethod
    def owned_by(cls, owners: Collection[str]) -> ColumnElement[bool]:
        """An SQL condition that picks the rows of these owners. By default it picks every row."""
        return true()

    @property
    def is_well_typed(self) -> bool:
        """Whether each value has its column's type, which SQLite does not enforce."""
        column_types = _column_types(type(self))
        return all(isinstance(getattr(self, name), kind) for name, kind in column_types)

    def as_values(self) -> dict[str, Any]:
        """Its values by column. An attempt's `seq` is left out, since each file gives its own."""
        return self.model_dump(exclude={"seq"}, warnings=False)

    def copy_with(self, **changes: Any) -> Self:
        """A new row with some values changed, which belongs to no session."""
        values = self.as_values() | changes
        return type(self)(**values)

    @property
    def is_insert_only(self) -> bool:
        """Whether it never changes a stored copy, so it can be saved without reading that."""
        return False

    def joined_with(self, stored: Self) -> Self:
        """The row to keep, given the copy that is stored already."""
        return max(stored, self, key=lambda row: row.precedence)

    @property
    def precedence(self) -> tuple[Any, ...]:
        """Of two copies, the one with the higher precedence stays. A tie keeps the stored one."""
        return ()


@cache
def _column_types(table: type[Row]) -> list[tuple[str, Any]]:
    return [(name, field.annotation) for name, field in table.model_fields.items()]


@cache
def _key_columns(table: type[Row]) -> list[str]:
    mapper = inspect(table, raiseerr=True)
    return [column.name for column in mapper.primary_key]


class OwnedRow(Row):
    """A row of one learner's. It keeps the id that it was recorded under, even after a merge."""

    learner_id: str = Field(index=True)

    @property
    def owner(self) -> str:
        return self.learner_id

    @classmethod
    def owned_by(cls, owners: Collection[str]) -> ColumnElement[bool]:
        return col(cls.learner_id).in_(owners)


class SittingRow(OwnedRow):
    """A row that goes wherever its sitting's answers are moved."""

    sitting: str = Field(primary_key=True)


class ChangingRow(OwnedRow):
    """A row that can be changed. Of two copies, the one that was changed later stays."""

    learner_id: str = Field(primary_key=True)
    at: str | None = None

    @property
    def precedence(self) -> tuple[Any, ...]:
        tie_breaker = str(sorted(self.model_dump().items()))
        return stamp_order(self.at), tie_breaker


class LearnerRow(Row, table=True):
    """A learner, or another id that a learner has."""

    __tablename__ = "learner"

    id: str = Field(primary_key=True)
    name: str = ""
    grade: int | None = None
    name_at: str | None = None
    grade_at: str | None = None
    removed_at: str | None = None
    same_as: str | None = None
    """The learner that this id stands for, if it is not a learner's own."""
    merged_with: str | None = None
    """The learner who was merged away, if a merge made this id stand for another. It is None if
    the id is only the same child's on another computer."""

    @property
    def is_well_typed(self) -> bool:
        """Only the id is checked, so that a spoiled name or grade does not hide all their work."""
        return isinstance(self.id, str)

    @property
    def usable_grade(self) -> int | None:
        return self.grade if self.grade in _GRADES else None

    @property
    def subject_id(self) -> str:
        return self.id

    @property
    def is_insert_only(self) -> bool:
        return self.removed_at == LOST

    def joined_with(self, stored: Self) -> Self:
        """Take the later name and the later grade. Only a grown-up's act changes the rest."""
        joined = stored
        if _change_order(self.name, self.name_at) > _change_order(stored.name, stored.name_at):
            joined = joined.copy_with(name=self.name, name_at=self.name_at)
        if _change_order(self.grade, self.grade_at) > _change_order(stored.grade, stored.grade_at):
            joined = joined.copy_with(grade=self.grade, grade_at=self.grade_at)
        return joined


def _change_order(value: object, changed_at: str | None) -> tuple[bool, str, str]:
    """A sort key for a name or a grade: any value beats none, and then the later change wins.

    The value itself settles a tie between equal stamps. Two values with no stamp stay tied.
    """
    has_value = value not in ("", None)
    stamp = stamp_order(changed_at)
    tie_breaker = str(value) if stamp else ""
    return has_value, stamp, tie_breaker


class SettingRow(ChangingRow, table=True):
    """One of a learner's settings, or the family's."""

    __tablename__ = "setting"

    key: str = Field(primary_key=True)
    value: str


class AssignmentRow(OwnedRow, table=True):
    """One change to a learner's work. A newcomer is given the latest row of `EVERYONE`."""

    __tablename__ = "assignment"

    learner_id: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    at: str | None = None
    given_at: str
    """Answers count from this time. A row that only moves the last day has the same value."""
    last_day: str | None = None
    tables: str = "[]"
    skills: str = "[]"
    code: str | None = None
    questions: int | None = None
    """How many questions finish the work, if it has such an end."""
    is_focus: bool | None = None
    """A parent's focus is kept beside a teacher's work, and never replaces it."""
    changes: str | None = None
    """The `given_at` of the earlier work that this row changes, if any. A row that holds no work
    of its own takes that work away."""

    @property
    def precedence(self) -> tuple[Any, ...]:
        return stamp_order(self.at), self.id


class EarningKind(StrEnum):
    """What was earned."""

    PASSED = "passed"
    GOLD = "gold"
    PRIZE = "prize"
    """Its `stop` is the prize's key and the milestone, and its `amount` the day's ordinal."""
    STARS = "stars"
    """Stars are counted from the log. These are the least to show, where format 2 kept a count."""


class EarningRow(ChangingRow, table=True):
    """Something earned, which no change to the model can take back."""

    __tablename__ = "earning"

    kind: str = Field(primary_key=True)
    stop: str = Field(default="", primary_key=True)
    amount: int = 1

    @property
    def precedence(self) -> tuple[Any, ...]:
        return stamp_order(self.at), self.amount


class BestRow(ChangingRow, SittingRow, table=True):
    """One game's score, which may be a best: the numbers found alone, or the score Together."""

    __tablename__ = "best"

    together: bool = Field(primary_key=True)
    top: int
    size: int
    """The number of players in a game Together, and otherwise the number of dice."""
    by_sum: bool = False
    score: int


class AttemptRow(OwnedRow, table=True):
    """An answer in the append-only log. `seq` is never reused, so a snapshot can refer to it."""

    __tablename__ = "attempt"
    __table_args__ = (
        Index("ix_attempt_by_time", "learner_id", "at"),
        {"sqlite_autoincrement": True},
    )
    __mapper_args__ = {"primary_key": ["id"]}

    seq: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True)
    sitting: str = Field(index=True)
    activity: str
    skill: str
    dice: str
    question: str
    marks: str
    typed: str
    correct: bool
    mistakes: str
    tries: int
    hint_level: int
    helped: bool
    outcome: str
    seconds: float
    doubtful_seconds: float = 0.0
    at: str
    day: str
    round: str | None = None
    ends_round: bool = Field(default=False, sa_column_kwargs={"server_default": "0"})

    @property
    def is_insert_only(self) -> bool:
        return True


class CorrectionKind(StrEnum):
    """What became of an attempt."""

    MOVED = "moved"
    LEFT_OUT = "left-out"
    TAKEN_BACK = "taken-back"


class CorrectionRow(OwnedRow, table=True):
    """A change to how an attempt of this learner's counts. An attempt's latest one holds."""

    __tablename__ = "correction"

    id: str = Field(primary_key=True)
    attempt_id: str = Field(index=True)
    kind: str
    counts_for: str | None = Field(default=None, index=True)
    """The learner it was moved to, or left out of."""
    at: str


class GameStatus(StrEnum):
    """Whether a game can still be gone on with."""

    PLAYING = "playing"
    PUT_AWAY = "put-away"
    FINISHED = "finished"


class GameRow(SittingRow, table=True):
    """One learner's copy of a game, so that what they do at home changes nobody else's record."""

    __tablename__ = "game"

    learner_id: str = Field(primary_key=True)
    place: int
    won: bool
    key: str
    setup: str
    actions: str
    draft: str
    progress: str
    status: str
    moves: int
    take_backs: int = 0
    at: str
    day: str

    @property
    def precedence(self) -> tuple[Any, ...]:
        """A game only goes forward, and taking a roll back is a step forward too."""
        is_finished = self.status == GameStatus.FINISHED
        is_over = self.status != GameStatus.PLAYING
        how_far = self.take_backs, is_finished, self.moves, is_over, stamp_order(self.at)
        # If all else is equal, the longer set-up wins. It still names the other players, whom an
        # export leaves out.
        return *how_far, self.actions, self.draft, len(self.setup), self.setup


class RunRow(SittingRow, table=True):
    """A drill run."""

    __tablename__ = "run"

    mode: str
    seconds: int
    rolls: int
    word: str
    laps: str
    finished: bool
    paused: bool
    replayed: bool
    checked: bool
    at: str
    day: str

    @property
    def precedence(self) -> tuple[Any, ...]:
        """A run only goes forward."""
        lap_count = self.laps.count("{")  # Each lap is one JSON object.
        return self.finished, lap_count, self.checked, self.paused, self.laps


class SnapshotRow(SQLModel, table=True):
    """A cache of a learner's mastery, and how far it has read. It can be deleted at any time."""

    __tablename__ = "snapshot"

    learner_id: str = Field(primary_key=True)
    stamp: str
    attempt_seq: int
    attempt_id: str
    """The id of the attempt at `attempt_seq`. A restore can put another attempt in that place."""
    attempt_at: str
    corrections: int
    mastery: str


class ErasedRow(SQLModel, table=True):
    """The id of a learner who was erased, so that no late work brings them back."""

    __tablename__ = "erased"

    id: str = Field(primary_key=True)


class TouchedRow(SQLModel, table=True):
    """When a learner's rows of one table last changed, so that windows read only those again."""

    __tablename__ = "touched"

    table: str = Field(primary_key=True)
    owner: str = Field(primary_key=True)
    revision: int


class RevisionRow(SQLModel, table=True):
    """One row, about the file itself."""

    __tablename__ = "revision"

    id: int = Field(default=1, primary_key=True)
    number: int = 0
    """Every write raises it. It puts backups in order with no help from a clock."""
    at: str = ""
    file_id: str = ""
    era: str = ""
    """A random id that is renewed by each change that may touch anything, such as an import."""
    undo: str | None = None
    """The backup that was made just before the latest write, if one was."""
    backup_of: str | None = None
    """In a copy made by `dicetutor backup`, the progress file's path."""


SITTING_TABLES: tuple[type[SittingRow], ...] = (GameRow, RunRow, BestRow)
LEARNER_TABLES: tuple[type[OwnedRow], ...] = (
    SettingRow,
    AssignmentRow,
    EarningRow,
    *SITTING_TABLES,
    CorrectionRow,
    AttemptRow,
)
TABLE_SHAPES = SQLModel.metadata.tables
"""Every table with its columns, by name."""
