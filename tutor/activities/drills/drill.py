"""What speed rolls and the sprint share: the count-in, pausing, and the results."""

from abc import abstractmethod
from collections.abc import Sequence

from exercises.challenges import Challenge
from exercises.errors import Illegal
from exercises.questions import Question
from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.prompt import PAUSED, Ask, Prompt
from tutor.activities.drills.recorder import RunRecorder
from tutor.activities.drills.results import Results
from tutor.household.household import Household
from tutor.learner.attempt import Response
from tutor.learner.names import Learner
from tutor.learner.records import describe, standing

_COUNT_IN = 3


class Drill(Activity):
    """A timed run by one learner."""

    def __init__(self, household: Household, learner: Learner, challenge: Challenge) -> None:
        super().__init__(household)
        household.mastery(learner)  # Read it now, so that no answer waits for a long history.
        self.learner = learner
        self.challenge = challenge
        self.hide_clock = False
        self.learners = [learner]
        self.recorder = RunRecorder(household, learner, challenge, self.sitting)
        self.responses: list[Response] = []
        self._count_in = _COUNT_IN
        """The number that the count-in shows. 0 once the run has begun."""
        self._on_hold = False
        self._over = False

    @property
    @abstractmethod
    def results(self) -> Results: ...

    @abstractmethod
    def _running(self) -> Prompt:
        """Return the prompt for a run that has begun, and is neither paused nor over."""

    @abstractmethod
    def _next(self) -> None:
        """Show the next thing to answer, or end."""

    @property
    def title(self) -> str:
        return f"Drill · {describe(self.challenge)}"

    @property
    def corner(self) -> Corner:
        best = self.recorder.best
        if not best:
            return Corner(self.learner.name)
        name = self.household.store.short_name(self.learner)
        return Corner(f"{name}   best {standing(best)}")

    @property
    def help_page(self) -> str:
        return "help/drills"

    @property
    def prompt(self) -> Prompt:
        if self._over:
            return Prompt(ask=Ask.OVER, line=self.farewell)
        if self._count_in:
            return self._counting_in()
        return PAUSED if self._on_hold else self._running()

    def _counting_in(self) -> Prompt:
        """Show the next number of the count-in. Line mode is told to get ready just once."""
        line = f"{describe(self.challenge)}. Get ready!" if self._count_in == _COUNT_IN else ""
        text = f"Get ready, {self.learner.name}!"
        return Prompt(ask=Ask.WATCH, text=text, line=line, banner=str(self._count_in))

    @property
    def is_finished(self) -> bool:
        return self._over and self.recorder.run.finished

    @property
    def farewell(self) -> str:
        if self.recorder.run.finished:
            return "\n".join(self.results.lines)
        return f"The drill was stopped. Its challenge code: {self.challenge.code}"

    def go_on(self) -> None:
        """End a pause, or count down, or show the next thing to answer."""
        if self._on_hold:
            self._on_hold = False
            self.resume()
        elif self._count_in > 1:
            self._count_in -= 1
        else:
            self._count_in = 0
            self._next()
            self.recorder.update()
        self.moves += 1

    def hint(self) -> None:
        raise Illegal("A drill has no hints. You will see the ways afterward.")

    def interrupt(self) -> None:
        if self.countdown and not self.recorder.run.paused:
            self.recorder.update(paused=True)
        super().interrupt()

    def pause_and_hide(self) -> None:
        if self.countdown:
            self.interrupt()
            self._on_hold = True

    def resume(self) -> None:
        if not self._on_hold:
            super().resume()

    def leave(self) -> None:
        self.task = None
        self._over = True

    def _results(self, to_practice: Sequence[Question], notes: Sequence[str] = ()) -> Results:
        return Results.of(self.household.store, self.recorder.run, to_practice, notes)

    def _record(self, response: Response) -> None:
        self.responses.append(response)
        attempt = self.household.attempt(self.learner, self.sitting, "drill", response)
        self.household.store.answers.record(attempt)
