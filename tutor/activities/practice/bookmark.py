"""The place in a set that was left half done, kept from one run to the next."""

from contextlib import suppress
from typing import NamedTuple

from tutor.household.household import Household
from tutor.learner.attempt import Response
from tutor.learner.names import Learner
from tutor.store.format import StoreError


class Bookmark(NamedTuple):
    """A set's sitting and size, and its answers so far."""

    sitting: str
    size: int
    responses: list[Response]


def find(household: Household, learner: Learner) -> Bookmark | None:
    """The store keeps only which set it is. The log says how far it got."""
    with suppress(StoreError):
        if begun := household.store.bookmark(learner):
            sitting, size = begun
            attempts = household.store.log(learner, sitting=sitting) if size else ()
            responses = [it.response for it in attempts if it.response.finished]
            return Bookmark(sitting, size, responses) if 0 < len(responses) < size else None
    return None
