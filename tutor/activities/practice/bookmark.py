"""The place in a set that was left half done, kept from one run to the next."""

from contextlib import suppress
from typing import Any, NamedTuple

from tutor.family.household import Household
from tutor.learner.attempt import Response
from tutor.learner.names import Learner
from tutor.store.format import StoreError

_KEY = "set"


class Bookmark(NamedTuple):
    """A set's sitting and size, and its answers so far."""

    sitting: str
    size: int
    responses: list[Response]


def keep(household: Household, learner: Learner, sitting: str, size: int) -> None:
    """Only which set it is: the log says how far it got."""
    begun = {"sitting": sitting, "size": size}
    if household.store.learner(learner.id).settings.get(_KEY) != begun:
        household.store.set_setting(learner, _KEY, begun)


def find(household: Household, learner: Learner) -> Bookmark | None:
    stored: Any = household.store.learner(learner.id).settings.get(_KEY)
    responses = []
    with suppress(LookupError, TypeError, ValueError, StoreError):
        sitting, size = str(stored["sitting"]), int(stored["size"])
        attempts = household.store.log(learner, sitting=sitting)
        responses = [it.response for it in attempts if it.response.finished]
    return Bookmark(sitting, size, responses) if responses and len(responses) < size else None


def drop(household: Household, learner: Learner) -> None:
    household.store.set_setting(learner, _KEY, None)
