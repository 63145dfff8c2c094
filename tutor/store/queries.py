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
from tutor.store.values import SPOILED_VALUE_ERRORS

AnyRow = TypeVar("AnyRow", bound=Row)
Ids = Collection[str]
"""All the ids that one learner has."""

_THE_REVISION = select(RevisionRow).where(RevisionRow.id == 1)


def _is_latest_correction() -> ColumnElement[bool]:
    """An SQL condition: no other correction of the same attempt is later than this one."""
    other = aliased(CorrectionRow)
    own_order = tuple_(col(CorrectionRow.at), col(CorrectionRow.id))
    other_order = tuple_(col(other.at), col(other.id))
    of_same_attempt = select(other.id).where(other.attempt_id == CorrectionRow.attempt_id)
    return ~of_same_attempt.where(other_order > own_order).exists()


_IS_LATEST = _is_latest_correction()


def rows_of(session: Session, table: type[AnyRow], owners: Ids = ()) -> list[AnyRow]:
    """These owners' rows in the order they were added, without any that hold the wrong types."""
    query = select(table).where(table.owned_by(owners)).order_by(literal_column("rowid"))
    return [row for row in session.exec(query) if row.is_well_typed]


def unindexed(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """The same condition, hidden from SQLite's planner so that it uses another one's index."""
    return condition.self_group().is_(True)


def corrected_to(ids: Ids, *kinds: CorrectionKind) -> SelectOfScalar[str]:
    """Select the attempts whose latest correction names this learner and is of these kinds."""
    names_learner = col(CorrectionRow.counts_for).in_(ids)
    is_of_kind = col(CorrectionRow.kind).in_(kinds)
    return select(CorrectionRow.attempt_id).where(names_learner, is_of_kind, _IS_LATEST)


def counts_for(ids: Ids) -> ColumnElement[bool]:
    """Whether an attempt counts for a learner: it is theirs and uncorrected, or moved to them."""
    attempt_id = col(AttemptRow.id)
    is_uncorrected = attempt_id.not_in(select(CorrectionRow.attempt_id))
    was_moved_to_them = attempt_id.in_(corrected_to(ids, CorrectionKind.MOVED))
    return or_(and_(AttemptRow.owned_by(ids), is_uncorrected), was_moved_to_them)


def is_left_out_of(ids: Ids) -> ColumnElement[bool]:
    return col(AttemptRow.id).in_(corrected_to(ids, CorrectionKind.LEFT_OUT))


def is_in_record_of(ids: Ids) -> ColumnElement[bool]:
    """Whether an attempt is a learner's, even if it is left out or taken back."""
    attempt_id = col(AttemptRow.id)
    names_a_learner = col(CorrectionRow.counts_for).is_not(None)
    reassigned = select(CorrectionRow.attempt_id).where(names_a_learner, _IS_LATEST)
    reassigned_to_them = corrected_to(ids, CorrectionKind.MOVED, CorrectionKind.LEFT_OUT)
    is_still_theirs = and_(AttemptRow.owned_by(ids), attempt_id.not_in(reassigned))
    return or_(is_still_theirs, attempt_id.in_(reassigned_to_them))


def concerns(ids: Ids) -> ColumnElement[bool]:
    """Whether a correction is of an attempt that was ever a learner's."""
    theirs = or_(CorrectionRow.owned_by(ids), col(CorrectionRow.counts_for).in_(ids))
    attempts = select(CorrectionRow.attempt_id).where(theirs).correlate(None)
    return col(CorrectionRow.attempt_id).in_(attempts)


MovedSittings = dict[tuple[str, str], CorrectionRow]
"""The correction of a learner's last answer in a sitting, by that sitting and learner's id."""


def moved_sittings(session: Session) -> MovedSittings:
    """The sittings in which a learner's last answer has been moved or left out."""
    corrected_ids = select(CorrectionRow.attempt_id).correlate(None)
    is_corrected = col(AttemptRow.id).in_(corrected_ids)
    corrected_sittings = select(AttemptRow.sitting).where(is_corrected).correlate(None)
    is_its_latest_correction = and_(CorrectionRow.attempt_id == AttemptRow.id, _IS_LATEST)
    answers = (
        select(AttemptRow.sitting, AttemptRow.learner_id, CorrectionRow)
        .outerjoin(CorrectionRow, is_its_latest_correction)
        .where(col(AttemptRow.sitting).in_(corrected_sittings))
        .order_by(col(AttemptRow.at), col(AttemptRow.id))
    )
    of_last_answer = {}
    for sitting, learner_id, correction in session.exec(answers):
        is_taken_back = correction and not correction.counts_for
        if not is_taken_back:
            of_last_answer[sitting, learner_id] = correction
    return {key: correction for key, correction in of_last_answer.items() if correction}


def ids_of(learners: Iterable[LearnerRow], learner_id: str) -> list[str]:
    """A learner's own id, and then every other id that stands for them."""
    other_ids = sorted(row.id for row in learners if row.same_as == learner_id)
    return [learner_id, *other_ids]


def settings_in(rows: Iterable[SettingRow]) -> dict[str, Any]:
    """The latest value of each setting. A spoiled one is left out, so the usual value holds."""
    settings = {}
    for row in sorted(rows, key=lambda row: row.precedence):
        with suppress(*SPOILED_VALUE_ERRORS):
            settings[row.key] = json.loads(row.value)
    return settings


def is_here(row: LearnerRow) -> bool:
    """Whether the row is a learner's own, and that learner is not removed."""
    return not (row.same_as or row.removed_at)


def with_free_name(session: Session, learner: LearnerRow) -> LearnerRow:
    """The row, with a number after its name if another learner has that name.

    This happens when two windows add the same name at once. The numbered name gets no stamp, so
    another computer never takes it for a renaming.
    """
    present = filter(is_here, rows_of(session, LearnerRow))
    taken = {loose_key(str(row.name)) for row in present if row.id != learner.id}
    name = str(learner.name)
    stem = name[: LONGEST_NAME - 4]  # This leaves room for the number.
    number = 1
    while loose_key(name) in taken:
        number += 1
        name = f"{stem} {number}"
    if number == 1:
        return learner
    return learner.copy_with(name=name, name_at=None)


def add_or_join(session: Session, row: Row) -> Row | None:
    """Add a row, or join it to its stored copy. Returns the result, or None if nothing changed."""
    if row.is_insert_only:
        return row if _insert(session, row) else None
    stored = session.get(type(row), row.identity)
    kept = row
    if stored and stored.is_well_typed:
        kept = row.joined_with(stored)
    if stored and kept.as_values() == stored.as_values():
        return None
    if isinstance(kept, LearnerRow) and is_here(kept):
        kept = with_free_name(session, kept)
    if stored:
        stored.sqlmodel_update(kept.as_values())
    else:
        _insert(session, kept)
    return kept


def _insert(session: Session, row: Row) -> bool:
    """Returns False if the row is there already."""
    statement = insert_statement(type(row), "OR IGNORE")
    result = session.connection().execute(statement, row.as_values())
    return bool(result.rowcount)


@cache
def insert_statement(table: type[SQLModel], on_conflict: str) -> Insert:
    return insert(table).prefix_with(on_conflict)


def revision_of(session: Session) -> RevisionRow:
    """The file's revision, for reading only. If it is missing or spoiled, this gives defaults."""
    stored = session.connection().execute(_THE_REVISION).first()
    if stored and isinstance(stored.number, int):
        return cast(RevisionRow, stored)  # It is a bare row with the same columns.
    return RevisionRow()


def update_revision(session: Session, revision: RevisionRow, **changes: object) -> None:
    """Write the revision's row again, with some columns changed."""
    values = {name: getattr(revision, name) for name in RevisionRow.model_fields} | changes
    session.connection().execute(insert_statement(RevisionRow, "OR REPLACE"), values)
