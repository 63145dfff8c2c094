"""A day's sittings, and moving one that was someone else's."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from tutor.household.earned import keep_earned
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
    """The earliest first."""
    found: dict[tuple[str, date, bool], list[Attempt]] = {}
    for is_left_out, attempts in ((False, counted), (True, left_out)):
        for attempt in attempts:
            found.setdefault((attempt.sitting, attempt.day, is_left_out), []).append(attempt)
    sittings = (Sitting(attempts, key[2]) for key, attempts in found.items())
    return sorted(sittings, key=lambda sitting: sitting.first.at)


def move_sitting(
    household: Household, sitting: Sitting, learner: Learner, to: Learner | None
) -> None:
    """Its stars go with it, but no stop is taken back. With None, it is left out."""
    household.store.check_is_here(learner)
    keep_earned(household, learner)
    move(household.store, sitting.attempts, learner, to)
    household.changed |= {learner.id, (to or learner).id}
