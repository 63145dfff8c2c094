"""Waiting out a lock, a full disk or a read-only folder."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from tutor.store.errors import Blocked
from tutor.timing.clock import Clock

Result = TypeVar("Result")

PIPE_SECONDS = 60.0
"""How long to wait on a pipe, where nobody is there to read the reason."""
_LEAVING_SECONDS = 2.0
_QUIET_SECONDS = 1.0
"""A shorter wait is not reported, since windows often wait a moment for each other."""
_REST_SECONDS = 0.05


@dataclass
class Patience:
    """How one window waits. Its front end decides how to `say` why."""

    clock: Clock
    say: Callable[[str], object] = lambda _: None
    """It is given the reason for a wait, and then an empty string if the wait ends well."""
    limit_seconds: float = inf

    def cut_short(self) -> None:
        """Give up soon, since someone wants to stop. A signal handler or a thread may call this."""
        self.limit_seconds = _LEAVING_SECONDS

    def keep_trying(self, work: Callable[[], Result], heading: str = "Waiting") -> Result:
        """Retry the work for as long as it is blocked, with the learner's clock stopped."""
        began = self.clock.elapsed()
        last_sentence = ""
        with self.clock.stopped():
            while True:
                try:
                    result = work()
                    break
                except Blocked as obstacle:
                    waited_seconds = self.clock.elapsed() - began
                    if waited_seconds >= self.limit_seconds:
                        raise
                    sentence = f"{heading}: {obstacle.reason}."
                    if waited_seconds >= _QUIET_SECONDS and sentence != last_sentence:
                        last_sentence = sentence
                        self.say(sentence)
                self.clock.sleep(_REST_SECONDS)
        if last_sentence:
            self.say("")
        return result
