"""Slowing wrong tries at a secret, for one device's address and that one secret together.

So a guesser slows only themselves. Each wait is twice the last, which allows about 25 tries a year.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from pydantic import BaseModel

from exercises.errors import Illegal
from exercises.phrases import counted
from tutor.household.household import Household

_FREE_TRIES = 3
_FIRST_WAIT_SECONDS = 5
_counting = threading.Lock()
"""Tries are counted under this lock, so that many tabs get no more of them than one does."""


class Tries(BaseModel, frozen=True):
    """The wrong tries since the last right one. They outlast the server."""

    count: int = 0
    last_at: float = 0.0

    def seconds_to_wait(self, now: float) -> float:
        """How long it is until the next try is allowed. It is 0 or less if one is allowed now."""
        if self.count < _FREE_TRIES:
            return 0.0
        whole_wait: float = _FIRST_WAIT_SECONDS * 2 ** (self.count - _FREE_TRIES)
        # A clock that has been put back must not make the wait longer.
        return whole_wait - abs(now - self.last_at)


@contextmanager
def slowed(household: Household, secret_name: str) -> Iterator[None]:
    """Wrap one try at a secret. The body raises `Illegal` if the try is wrong.

    A try that comes too soon after wrong ones is refused, and the body does not run.
    At a terminal there is no address, and nothing is slowed: whoever is there has the files.
    """
    if not household.address:
        yield
        return
    locker = household.store.locker
    key = household.address, secret_name
    with _counting:
        now = household.clock.now().timestamp()
        earlier = locker.read(Tries, key) or Tries()
        wait_seconds = earlier.seconds_to_wait(now)
        if wait_seconds > 0:
            raise Illegal(f"That was a lot of tries. Wait {_in_words(wait_seconds)}.")
        # The try counts as wrong until it has proved right.
        so_far = Tries(count=earlier.count + 1, last_at=now)
        locker.write(so_far, key)
    try:
        yield
    except Illegal as refusal:
        wait_seconds = so_far.seconds_to_wait(now)
        advice = f"Wait {_in_words(wait_seconds)}." if wait_seconds > 0 else "Try again."
        raise Illegal(f"{refusal} {advice}") from None
    locker.delete(Tries, key)


def _in_words(seconds: float) -> str:
    if seconds <= 60:
        return counted(ceil(seconds), "second")
    return f"{counted(ceil(seconds / 60), 'minute')}, or ask a grown-up"
