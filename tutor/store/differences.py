"""How two files differ, learner by learner, so that a grown-up hears all that would change."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import groupby
from pathlib import Path

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.database import reading
from tutor.store.log import PAGE_ROWS
from tutor.store.records import Records
from tutor.store.tables import AttemptRow, BestRow, GameRow, RunRow, SittingRow


@dataclass(frozen=True)
class Counts:
    """How many things of one kind would come, go or change."""

    added: int = 0
    gone: int = 0
    changed: int = 0


@dataclass(frozen=True)
class Difference:
    """One learner before and after. Either is None where the file does not have them."""

    before: Learner | None
    after: Learner | None
    answers: Counts
    games: Counts
    runs: Counts
    bests: Counts


def differences(before: Records, after: Records) -> Iterator[Difference]:
    """Removed learners are among them. One who is merged away is compared with nobody."""
    old, new = (
        {it.id: it for it in (*records.learners, *records.removed_learners)}
        for records in (before, after)
    )
    for learner_id in {**old, **new}:
        was, would_be = old.get(learner_id), new.get(learner_id)
        answers = _compare_ids(_answers(before, was), _answers(after, would_be))
        games, runs, bests = (
            _compare_rows(_states(before, was, table), _states(after, would_be, table))
            for table in (GameRow, RunRow, BestRow)
        )
        yield Difference(was, would_be, answers, games, runs, bests)


def _answers(records: Records, learner: Learner | None) -> Iterator[str]:
    if learner:
        yield from _attempt_ids(records.cache.path, queries.counts_for(records.ids_of(learner)))


def _states(
    records: Records, learner: Learner | None, table: type[SittingRow]
) -> dict[str, object]:
    rows = records.sitting_rows(table, learner) if learner else []
    return {row.sitting: row.model_dump(exclude={"learner_id", "setup", "at"}) for row in rows}


def answers_only_in(one: Path, other: Path) -> int:
    return _compare_ids(_attempt_ids(one), _attempt_ids(other)).gone


def _attempt_ids(path: Path, *tests: ColumnElement[bool]) -> Iterator[str]:
    """In order, and never all in memory."""
    ids = select(AttemptRow.id).where(*tests).order_by(col(AttemptRow.id))
    with reading(path) as session:
        found = session.exec(ids.execution_options(yield_per=PAGE_ROWS))
        yield from (it for it in found if isinstance(it, str))


def _compare_ids(before: Iterator[str], after: Iterator[str]) -> Counts:
    both = merge(((it, -1) for it in before), ((it, 1) for it in after))
    added = gone = 0
    for _, sides in groupby(both, key=lambda side: side[0]):
        balance = sum(sign for _, sign in sides)
        added, gone = added + (balance > 0), gone + (balance < 0)
    return Counts(added, gone)


def _compare_rows(before: dict[str, object], after: dict[str, object]) -> Counts:
    changed = sum(before[key] != after[key] for key in before.keys() & after.keys())
    return Counts(len(after.keys() - before.keys()), len(before.keys() - after.keys()), changed)
