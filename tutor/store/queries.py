"""Whose rows are whose, and the one way that a row is added to a file."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

from sqlalchemy import ColumnElement, Insert, insert, literal_column, tuple_
from sqlalchemy.orm import aliased
from sqlmodel import Session, SQLModel, and_, col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from tutor.learner.names import LONGEST_NAME, loose_key
from tutor.store.tables import (
    AttemptRow,
    CorrectionKind,
    CorrectionRow,
    LearnerRow,
    RevisionRow,
    Row,
    SettingRow,
)
from tutor.store.values import SPOILED

AnyRow = TypeVar("AnyRow", bound=Row)
Ids = Collection[str]
"""All the ids that one learner has."""

_THE_REVISION = select(RevisionRow).where(RevisionRow.id == 1)
_later = aliased(CorrectionRow)
_IS_LATEST = ~(
    select(_later.id)
    .where(_later.attempt_id == CorrectionRow.attempt_id)
    .where(
        tuple_(col(_later.at), col(_later.id))
        > tuple_(col(CorrectionRow.at), col(CorrectionRow.id))
    )
    .exists()
)


def rows_of(session: Session, table: type[AnyRow], owners: Ids = ()) -> list[AnyRow]:
    """In the order they were added, leaving out any that hold the wrong types."""
    query = select(table).where(table.owned_by(owners)).order_by(literal_column("rowid"))
    return [row for row in session.exec(query) if row.is_well_typed]


def unindexed(test: ColumnElement[bool]) -> ColumnElement[bool]:
    """The same test, hidden from SQLite's planner, so that another one picks the index."""
    return test.self_group().is_(True)


def corrected_to(ids: Ids, *kinds: CorrectionKind) -> SelectOfScalar[str]:
    """The attempts that were moved to a learner, or left out of their history."""
    return select(CorrectionRow.attempt_id).where(
        col(CorrectionRow.counts_for).in_(ids), col(CorrectionRow.kind).in_(kinds), _IS_LATEST
    )


def counts_for(ids: Ids) -> ColumnElement[bool]:
    attempt_id = col(AttemptRow.id)
    return or_(
        and_(AttemptRow.owned_by(ids), attempt_id.not_in(select(CorrectionRow.attempt_id))),
        attempt_id.in_(corrected_to(ids, CorrectionKind.MOVED)),
    )


def is_left_out_of(ids: Ids) -> ColumnElement[bool]:
    return col(AttemptRow.id).in_(corrected_to(ids, CorrectionKind.LEFT_OUT))


def is_in_record_of(ids: Ids) -> ColumnElement[bool]:
    """Whether an attempt is a learner's, even if it is left out or taken back."""
    placed = select(CorrectionRow.attempt_id).where(col(CorrectionRow.counts_for).is_not(None))
    return or_(
        and_(AttemptRow.owned_by(ids), col(AttemptRow.id).not_in(placed.where(_IS_LATEST))),
        col(AttemptRow.id).in_(corrected_to(ids, CorrectionKind.MOVED, CorrectionKind.LEFT_OUT)),
    )


def concerns(ids: Ids) -> ColumnElement[bool]:
    """Whether a correction is of an attempt that was ever a learner's."""
    theirs = or_(CorrectionRow.owned_by(ids), col(CorrectionRow.counts_for).in_(ids))
    attempts = select(CorrectionRow.attempt_id).where(theirs).correlate(None)
    return col(CorrectionRow.attempt_id).in_(attempts)


MovedSittings = dict[tuple[str, str], CorrectionRow]
"""By a sitting and the learner it was recorded for: the correction of their last answer in it."""


def moved_sittings(session: Session) -> MovedSittings:
    corrected = col(AttemptRow.id).in_(select(CorrectionRow.attempt_id).correlate(None))
    sittings = select(AttemptRow.sitting).where(corrected).correlate(None)
    answers = (
        select(AttemptRow.sitting, AttemptRow.learner_id, CorrectionRow)
        .outerjoin(CorrectionRow, and_(CorrectionRow.attempt_id == AttemptRow.id, _IS_LATEST))
        .where(col(AttemptRow.sitting).in_(sittings))
        .order_by(col(AttemptRow.at), col(AttemptRow.id))
    )
    last = {
        (sitting, learner_id): correction
        for sitting, learner_id, correction in session.exec(answers)
        if not correction or correction.counts_for
    }
    return {key: correction for key, correction in last.items() if correction}


def ids_of(learners: Iterable[LearnerRow], learner_id: str) -> list[str]:
    return [learner_id, *sorted(row.id for row in learners if row.same_as == learner_id)]


def settings_in(rows: Iterable[SettingRow]) -> dict[str, Any]:
    """The latest value of each. One that is spoiled is left out, and so is as usual again."""
    settings = {}
    for row in sorted(rows, key=lambda row: row.precedence):
        with suppress(*SPOILED):
            settings[row.key] = json.loads(row.value)
    return settings


def is_here(row: LearnerRow) -> bool:
    return not (row.same_as or row.removed_at)


def with_free_name(session: Session, learner: LearnerRow) -> LearnerRow:
    """With a number after the name if another learner has it, as when two windows add it at once.

    That is no renaming, so it has no stamp, and never travels to another computer as one.
    """
    others = (row for row in rows_of(session, LearnerRow) if is_here(row) and row.id != learner.id)
    taken = {loose_key(str(row.name)) for row in others}
    name = str(learner.name)
    number = 1
    while loose_key(name) in taken:
        number += 1
        name = f"{str(learner.name)[: LONGEST_NAME - 4]} {number}"
    return learner.but(name=name, name_at=None) if number > 1 else learner


def keep(session: Session, row: Row) -> Row | None:
    """Join a row to the stored copy of it, if any. Returns the result, unless nothing changed."""
    if row.gives_way:
        return row if _add(session, row) else None
    stored = session.get(type(row), row.identity)
    kept = row.joined_with(stored) if stored and stored.is_well_typed else row
    if stored and kept.as_values() == stored.as_values():
        return None
    if isinstance(kept, LearnerRow) and is_here(kept):
        kept = with_free_name(session, kept)
    if stored:
        stored.sqlmodel_update(kept.as_values())
    else:
        _add(session, kept)
    return kept


def _add(session: Session, row: Row) -> bool:
    """False if it is there already."""
    adding = inserting(type(row), "OR IGNORE")
    return bool(session.connection().execute(adding, row.as_values()).rowcount)


@cache
def inserting(table: type[SQLModel], on_conflict: str) -> Insert:
    return insert(table).prefix_with(on_conflict)


def revision_of(session: Session) -> RevisionRow:
    """It is a bare row, for reading only. A file that has none yet gives the usual values."""
    stored = session.connection().execute(_THE_REVISION).first()
    return cast(RevisionRow, stored) if stored and isinstance(stored.number, int) else RevisionRow()


def revise(session: Session, revision: RevisionRow, **changes: object) -> None:
    values = {name: getattr(revision, name) for name in RevisionRow.model_fields} | changes
    session.connection().execute(inserting(RevisionRow, "OR REPLACE"), values)
