"""One question being worked on: its typing, hints and time. Every activity uses these."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from exercises.errors import Illegal
from exercises.hints import Hint
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Prompt
from tutor.learner.attempt import AWAY_SECONDS, Outcome, Response
from tutor.timing.clock import Clock
from tutor.timing.stopwatch import Stopwatch


class Task(ABC):
    """One question under way."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.watch = Stopwatch(clock)
        self.typed: list[str] = []
        self.hint_level = 0
        self.shown_hint = Hint("")

    @abstractmethod
    def prompt(self) -> Prompt: ...

    @abstractmethod
    def response(self, outcome: Outcome = Outcome.ANSWERED) -> Response: ...

    @abstractmethod
    def _next_hint(self) -> Hint: ...

    def hint(self) -> list[Note]:
        """Show the next hint, which gives away more than the one before."""
        self.shown_hint = self._next_hint()
        return hint_notes(self.shown_hint)

    def mark(self, text: str) -> tuple[list[int], list[Note]]:
        raise Illegal("There is no board to mark just now.")

    def unmark(self, number: int | None = None) -> None:  # noqa: B027 - only a roll has marks
        """Take back a mark: by default, the last."""

    def withdraw(self, numbers: list[int]) -> None:  # noqa: B027
        """Undo the last call of `mark`. `numbers` are the new marks that it made."""

    def confirm_done(self) -> None:  # noqa: B027
        """Raise `Refused` if the learner should first be asked whether they are sure."""

    def draft(self) -> dict[str, Any]:
        """The work so far, as data for a saved game."""
        return {"typed": list(self.typed), "hint": self.hint_level, "seconds": self.watch.seconds}

    def restore(self, draft: Mapping[str, Any]) -> None:
        """Take up the work in a draft. The time since is in doubt: they had seen the question."""
        self.typed = list(draft["typed"])
        self.hint_level = draft["hint"]
        self.watch = Stopwatch(self._clock, draft["seconds"], doubtful_seconds=AWAY_SECONDS)


def hint_notes(hint: Hint) -> list[Note]:
    steps = [Note(step, Tone.HINT, drawn=True) for step in hint.steps]
    return [Note(hint.text, Tone.HINT), *steps]
