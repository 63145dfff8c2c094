"""What a window is waiting for. Its own thread writes this, and the server reads it meanwhile."""

from collections.abc import Iterator

from exercises.errors import Refused
from tutor.learner.attempt import Attempt
from tutor.menus.steps import SlowWork
from tutor.store.errors import StoreError
from tutor.store.log import Attempts

_ANSWERS_A_STEP = 200


class _GivenUp(Exception):
    pass


class Waiting:
    """Slow work, such as reading a long history, or a save that is held up."""

    def __init__(self) -> None:
        self.work: SlowWork | None = None
        self.share_done = 0.0
        self.obstacle = ""
        """Why nothing can be saved just now."""
        self._is_given_up = False

    def say_why(self, obstacle: str) -> None:
        self.obstacle = obstacle

    def give_up(self) -> None:
        """Stop the work under way, unless it is work that must be finished."""
        work = self.work
        self._is_given_up = bool(work and work.can_be_left)

    def do(self, work: SlowWork) -> object:
        """Returns the result, or the refusal, or None if it was given up."""
        self._is_given_up = False
        self.share_done = 0.0
        self.work = work
        try:
            return work.work(self._track)
        except (Refused, StoreError) as refusal:
            return refusal
        except _GivenUp:
            return None
        finally:
            self.work = None

    def _track(self, answers: Attempts) -> Iterator[Attempt]:
        """Pass the answers on. Now and then, note the progress, or stop if it was given up."""
        for done, answer in enumerate(answers):
            if done % _ANSWERS_A_STEP == 0:
                if self._is_given_up:
                    raise _GivenUp
                self.share_done = done / len(answers)
            yield answer
