"""Waiting out a lock, a full disk or a read-only folder."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from tutor.store.errors import Blocked
from tutor.timing.clock import Clock

Result = TypeVar("Result")

PIPE_SECONDS = 60.0
"""The limit where nobody is there to read why we wait."""
_LEAVING_SECONDS = 2.0
_QUIET_SECONDS = 1.0
"""Windows often wait a moment for each other, and that is not worth a word."""
_REST_SECONDS = 0.05


@dataclass
class Patience:
    """How one window waits. Its front end decides how to `say` why."""

    clock: Clock
    say: Callable[[str], object] = lambda _: None
    """It is given the reason for a wait, and then an empty string if the wait ends well."""
    limit_seconds: float = inf

    def cut_short(self) -> None:
        """Someone wants to stop. It is safe to call this from a signal handler or a thread."""
        self.limit_seconds = _LEAVING_SECONDS

    def keep_trying(self, work: Callable[[], Result], heading: str = "Waiting") -> Result:
        """Do the work, again and again for as long as it is blocked. None of that time counts."""
        began = self.clock.elapsed()
        said = ""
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
                    if waited_seconds >= _QUIET_SECONDS and sentence != said:
                        said = sentence
                        self.say(sentence)
                self.clock.sleep(_REST_SECONDS)
        if said:
            self.say("")
        return result
