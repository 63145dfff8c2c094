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
class RowCounts:
    """How many things of one kind would come, go or change."""

    added: int = 0
    gone: int = 0
    changed: int = 0


@dataclass(frozen=True)
class Difference:
    """One learner before and after. Either is None where the file does not have them."""

    before: Learner | None
    after: Learner | None
    answers: RowCounts
    games: RowCounts
    runs: RowCounts
    bests: RowCounts


def differences(before: Store, after: Store) -> Iterator[Difference]:
    """One for each learner, even a removed one. One who is merged away is compared with nobody."""
    old = _everyone(before)
    new = _everyone(after)
    for learner_id in old | new:
        was = old.get(learner_id)
        would_be = new.get(learner_id)
        answers = _compare_ids(_answer_ids(before, was), _answer_ids(after, would_be))
        sitting_counts = []
        for table in (GameRow, RunRow, BestRow):
            old_states = _states(before, was, table)
            new_states = _states(after, would_be, table)
            sitting_counts.append(_compare_states(old_states, new_states))
        games, runs, bests = sitting_counts
        yield Difference(was, would_be, answers, games, runs, bests)


def _everyone(store: Store) -> dict[str, Learner]:
    return {learner.id: learner for learner in store.learners + store.removed_learners}


def _answer_ids(store: Store, learner: Learner | None) -> Iterator[str]:
    if learner:
        ids = store.database.cache.ids_of(learner.id)
        yield from _attempt_ids(store, queries.counts_for(ids))


def _states(store: Store, learner: Learner | None, table: type[SittingRow]) -> dict[str, object]:
    """How each of a learner's games, runs or bests stands, by sitting."""
    if not learner:
        return {}
    rows = store.database.cache.sitting_rows(table, learner.id)
    return {row.sitting: row.model_dump(exclude={"learner_id", "setup", "at"}) for row in rows}


def answers_only_in(store: Store, other: Store) -> int:
    """How many answers a store has that the other lacks."""
    return _compare_ids(_attempt_ids(store), _attempt_ids(other)).gone


def _attempt_ids(store: Store, *conditions: ColumnElement[bool]) -> Iterator[str]:
    """The ids of the attempts that meet the conditions, sorted and never all in memory."""
    ids = select(AttemptRow.id).where(*conditions).order_by(col(AttemptRow.id))
    with store.database.reading() as session:
        found = session.exec(ids.execution_options(yield_per=PAGE_ROWS))
        yield from (attempt_id for attempt_id in found if isinstance(attempt_id, str))


def _compare_ids(before: Iterator[str], after: Iterator[str]) -> RowCounts:
    """Count the ids that only one side has.

    Both sides are sorted, so once they are merged an id that both have comes twice in a row.
    """
    tagged_before = zip(before, repeat("gone"))
    tagged_after = zip(after, repeat("added"))
    both = merge(tagged_before, tagged_after)
    counts = Counter[str]()
    for _, sightings in groupby(both, key=itemgetter(0)):
        tags = [tag for _, tag in sightings]
        if len(tags) == 1:
            counts[tags[0]] += 1
    return RowCounts(**counts)


def _compare_states(before: dict[str, object], after: dict[str, object]) -> RowCounts:
    added = after.keys() - before.keys()
    gone = before.keys() - after.keys()
    in_both = before.keys() & after.keys()
    changed = [sitting for sitting in in_both if before[sitting] != after[sitting]]
    return RowCounts(len(added), len(gone), len(changed))
