"""A day's sittings, and moving one that was someone else's."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from tutor.household.earned import save_earned
from tutor.household.household import Household
from tutor.learner.attempt import Attempt
from tutor.learner.names import Learner
from tutor.store.acts.moving import move


class Sitting(NamedTuple):
    """One set, drill or game, as far as it was played on one day."""

    attempts: Sequence[Attempt]
    is_left_out: bool = False

    @property
    def first(self) -> Attempt:
        return self.attempts[0]


def sittings_of(counted: Iterable[Attempt], left_out: Iterable[Attempt]) -> list[Sitting]:
    """Group the attempts that count, and those that were left out, into sittings in time order."""
    sittings = _grouped(counted, is_left_out=False) + _grouped(left_out, is_left_out=True)
    return sorted(sittings, key=lambda sitting: sitting.first.at)


def _grouped(attempts: Iterable[Attempt], *, is_left_out: bool) -> list[Sitting]:
    groups: dict[tuple[str, date], list[Attempt]] = {}
    for attempt in attempts:
        groups.setdefault((attempt.sitting, attempt.day), []).append(attempt)
    return [Sitting(group, is_left_out) for group in groups.values()]


def move_sitting(
    household: Household, sitting: Sitting, learner: Learner, to: Learner | None
) -> None:
    """Move a sitting to another learner, or with None, leave it out of everyone's history.

    Its stars go with it, but no stop that it passed is taken back.
    """
    household.store.check_is_here(learner)
    save_earned(household, learner)
    move(household.store, sitting.attempts, learner, to)
    household.changed.add(learner.id)
    if to:
        household.changed.add(to.id)
