"""The tables. docs/data.md describes every column.

A format only adds: a new table, or a column that may be null. The upgrade needs nothing more.
Times are ISO 8601 text in UTC, and lists are JSON text, so any SQLite tool can read them.
"""

from typing import Any

from sqlmodel import Field, Index, SQLModel


def _owned_by(parent: str, *, primary_key: bool = False) -> Any:
    return Field(
        foreign_key=f"{parent}.id", ondelete="CASCADE", index=True, primary_key=primary_key
    )


class LearnerRow(SQLModel, table=True):
    """A learner. Removing one takes all their rows along."""

    __tablename__ = "learner"

    id: str = Field(primary_key=True)
    name: str
    grade: int | None
    name_at: str | None
    grade_at: str | None
    """When each was last changed."""


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"

    learner_id: str = _owned_by("learner", primary_key=True)
    key: str = Field(primary_key=True)
    value: str
    at: str | None


class FamilyRow(SQLModel, table=True):
    __tablename__ = "family"

    key: str = Field(primary_key=True)
    value: str
    at: str | None


class AttemptRow(SQLModel, table=True):
    """Append-only. `seq` is never reused, so a snapshot can say how far it has read."""

    __tablename__ = "attempt"
    __table_args__ = (
        Index("ix_attempt_by_time", "learner_id", "at"),
        {"sqlite_autoincrement": True},
    )

    seq: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True)
    learner_id: str = _owned_by("learner")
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
    at: str
    day: str


class CorrectionRow(SQLModel, table=True):
    """Something that changes how an attempt counts, kept beside the log."""

    __tablename__ = "correction"
    __table_args__ = ({"sqlite_autoincrement": True},)

    seq: int | None = Field(default=None, primary_key=True)
    id: str = Field(unique=True)
    attempt_id: str = _owned_by("attempt")
    kind: str
    counts_for: str | None
    """The learner it was moved to, or left out of. The latest correction holds."""
    at: str


class AliasRow(SQLModel, table=True):
    """Another id that a learner has had: on another computer, or before a merge."""

    __tablename__ = "alias"

    id: str = Field(primary_key=True)
    learner_id: str = _owned_by("learner")


class MovedAwayRow(SQLModel, table=True):
    """An imported correction of an answer that was once this learner's, and may not be here yet."""

    __tablename__ = "moved_away"

    id: str = Field(primary_key=True)
    learner_id: str = _owned_by("learner", primary_key=True)
    attempt_id: str
    kind: str
    counts_for: str | None
    at: str


class GameRow(SQLModel, table=True):
    """A game: its set-up, and every action since."""

    __tablename__ = "game"

    id: str = Field(primary_key=True)
    key: str
    setup: str
    actions: str
    draft: str
    progress: str
    status: str = Field(index=True)
    at: str
    day: str


class SeatRow(SQLModel, table=True):
    """A learner's place in a game. Guests and computers have no row."""

    __tablename__ = "seat"

    game_id: str = _owned_by("game", primary_key=True)
    learner_id: str = _owned_by("learner", primary_key=True)
    place: int
    won: bool
    left_out: bool = False


class RunRow(SQLModel, table=True):
    """A drill run. Its id is the sitting of its attempts."""

    __tablename__ = "run"

    id: str = Field(primary_key=True)
    learner_id: str = _owned_by("learner")
    mode: str
    seconds: int
    rolls: int
    word: str
    laps: str
    finished: bool
    paused: bool
    replayed: bool
    checked: bool
    left_out: bool = False
    at: str
    day: str


class SnapshotRow(SQLModel, table=True):
    """A cache of a learner's mastery. It can be deleted at any time."""

    __tablename__ = "snapshot"

    learner_id: str = _owned_by("learner", primary_key=True)
    stamp: str
    attempt_seq: int
    correction_seq: int
    mastery: str
    attempt_id: str | None
    correction_id: str | None
    """The ids at those two places, since a restore can give the places to other rows."""
    attempt_at: str | None
    """The latest time that it has read."""


class RevisionRow(SQLModel, table=True):
    """One row, raised by every write. It puts backups in order with no help from a clock."""

    __tablename__ = "revision"

    id: int = Field(primary_key=True)
    number: int
    at: str
