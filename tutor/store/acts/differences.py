"""How two files differ, learner by learner, so that a grown-up hears all that would change."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import groupby, repeat
from operator import itemgetter

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from tutor.learner.names import Learner
from tutor.store import queries
from tutor.store.log import PAGE_ROWS
from tutor.store.store import Store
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


def differences(before: Store, after: Store) -> Iterator[Difference]:
    """Removed learners are among them. One who is merged away is compared with nobody."""
    old = _everyone(before)
    new = _everyone(after)
    for learner_id in old | new:
        was = old.get(learner_id)
        would_be = new.get(learner_id)
        answers = _compare_ids(_answers(before, was), _answers(after, would_be))
        games, runs, bests = (
            _compare_rows(_states(before, was, table), _states(after, would_be, table))
            for table in (GameRow, RunRow, BestRow)
        )
        yield Difference(was, would_be, answers, games, runs, bests)


def _everyone(store: Store) -> dict[str, Learner]:
    return {learner.id: learner for learner in store.learners + store.removed_learners}


def _answers(store: Store, learner: Learner | None) -> Iterator[str]:
    if learner:
        ids = store.database.cache.ids_of(learner.id)
        yield from _attempt_ids(store, queries.counts_for(ids))


def _states(store: Store, learner: Learner | None, table: type[SittingRow]) -> dict[str, object]:
    rows = store.database.cache.sitting_rows(table, learner.id) if learner else []
    return {row.sitting: row.model_dump(exclude={"learner_id", "setup", "at"}) for row in rows}


def answers_only_in(one: Store, other: Store) -> int:
    return _compare_ids(_attempt_ids(one), _attempt_ids(other)).gone


def _attempt_ids(store: Store, *tests: ColumnElement[bool]) -> Iterator[str]:
    """In order, and never all in memory."""
    ids = select(AttemptRow.id).where(*tests).order_by(col(AttemptRow.id))
    with store.database.reading() as session:
        found = session.exec(ids.execution_options(yield_per=PAGE_ROWS))
        yield from (attempt_id for attempt_id in found if isinstance(attempt_id, str))


def _compare_ids(before: Iterator[str], after: Iterator[str]) -> Counts:
    """Both come in order, so an id that both have comes twice running when they are merged."""
    both = merge(zip(before, repeat("gone")), zip(after, repeat("added")))
    counts = Counter[str]()
    for _, sightings in groupby(both, key=itemgetter(0)):
        (_, side), *others = sightings
        if not others:
            counts[side] += 1
    return Counts(**counts)


def _compare_rows(before: dict[str, object], after: dict[str, object]) -> Counts:
    changed = sum(before[key] != after[key] for key in before.keys() & after.keys())
    return Counts(len(after.keys() - before.keys()), len(before.keys() - after.keys()), changed)
