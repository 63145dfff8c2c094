"""The calls that a front end can make on any activity.

A call that is turned down raises `Refused` with a sentence to show, and changes nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from exercises.coach import CoachAdvice
from exercises.errors import Illegal
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Countdown, Prompt
from tutor.activities.core.scores import Scoreboard
from tutor.activities.core.task import Task
from tutor.household.household import Household
from tutor.learner.names import Learner
from tutor.store.values import new_id


class Corner(NamedTuple):
    """What a screen shows in its corner."""

    words: str = ""
    stars: Sequence[bool] = ()
    """For a set: whether each answer so far earned a star."""
    length: int = 0
    """For a set: how many questions it has."""
    day: tuple[int, float] | None = None
    """For the day's practice: how many rounds are over, and the share done of this one."""
    to_spend: int = 0
    """For the day's practice: the stars that the child has to spend."""


class Activity(ABC):
    """Anything that a learner does one prompt at a time: a set, a lesson, a game or a drill."""

    def __init__(self, household: Household) -> None:
        self.household = household
        self.sitting = new_id()
        self.learners: Sequence[Learner] = ()
        """The learners who take part, as they were when the activity began."""
        self.task: Task | None = None
        """The question under way."""
        self.opening_lesson: Activity | None = None
        """A lesson for a front end to give before this begins."""
        self.again: Callable[[], Activity] | None = None
        """For a drill: a function that leaves it, and begins another like it."""
        self.rolls = 0
        """How many times dice have been thrown, so that a screen knows when to tumble them."""
        self.moves = 0
        """How often the activity has moved on, to tell a new prompt from a retry."""
        self._notes: list[Note] = []

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def help_page(self) -> str:
        """The name of the content page that explains what is going on."""

    @property
    @abstractmethod
    def prompt(self) -> Prompt: ...

    @property
    @abstractmethod
    def farewell(self) -> str:
        """What to say to a learner who leaves early."""

    @property
    def corner(self) -> Corner:
        return Corner()

    @property
    def scoreboard(self) -> Scoreboard | None:
        return None

    @property
    def is_finished(self) -> bool:
        """Whether it has come to its end, rather than been left."""
        return self.prompt.ask is Ask.OVER

    @property
    def is_asking(self) -> bool:
        """Whether a question is waiting for its answer. No news interrupts one."""
        return self.prompt.ask in (Ask.LINE, Ask.MARKS, Ask.CHOICE)

    @property
    def news_of_learners(self) -> str:
        """What became of the first of its learners who is no longer here. Empty if all are."""
        for learner in self.learners:
            if news := self.household.store.what_became_of(learner):
                return news
        return ""

    @property
    def marking(self) -> object:
        """A token that stays the same for as long as marks go to the same question."""
        return self.task

    @property
    def left_at(self) -> str:
        """Where it would go on from, such as "question 4 of 10". Empty if nothing is left."""
        return ""

    @abstractmethod
    def answer(self, text: str) -> None:
        """Take a whole answer: a total, a choice's key, or all of a roll's numbers."""

    @abstractmethod
    def go_on(self) -> None:
        """Move past a prompt that asks for nothing."""

    def mark(self, text: str) -> list[int]:
        """Mark some numbers, and return those that were not marked before."""
        new_marks, notes = self._task_to_mark.mark(text)
        self.tell(notes)
        return new_marks

    def typing(self, text: str) -> bool:
        """See the text typed so far. Return True if it is taken as the answer, with no Enter."""
        return False

    def unmark(self, number: int | None = None) -> None:
        """Take back a mark: by default, the last."""
        self._task_to_mark.unmark(number)

    def withdraw(self, numbers: list[int]) -> None:
        """Remove marks that turned out to be only the start of some working, as 5 is of 5 + 2."""
        self._task_to_mark.withdraw(numbers)

    def done(self) -> None:
        """Hand in the marks, since the learner has no more to make."""
        self._task_to_mark.confirm_done()
        self.answer("none")

    @property
    def _task_to_mark(self) -> Task:
        if self.prompt.ask is not Ask.MARKS or self.task is None:
            raise Illegal("There is no board to mark just now.")
        return self.task

    def hint(self) -> None:
        raise Illegal("There is no hint just now.")

    def skip(self) -> None:
        raise Illegal("There is nothing to skip just now.")

    @abstractmethod
    def leave(self) -> None:
        """Save whatever the learner has done, since they are leaving."""

    def coach(self) -> Callable[[], CoachAdvice]:
        """Return a function that works out advice. It can be slow, so a screen runs it aside."""
        raise Illegal("The coach can't help just now.")

    def take_back(self) -> None:
        raise Illegal("There is no typed roll to take back.")

    @property
    def countdown(self) -> Countdown | None:
        """The clock that is running, if one is."""
        return None

    @property
    def is_late(self) -> bool:
        """Whether the input being handled arrived after the time ran out."""
        countdown = self.countdown
        return countdown is not None and countdown.has_run_out

    def time_up(self, text: str = "") -> None:
        """End the timed turn. `text` is what was still in the answer box."""
        raise Illegal("No clock is running.")

    def data_changed(self) -> None:  # noqa: B027 - most have nothing that another window changes
        """Catch up with data that has changed, as when another window has saved.

        A question under way is left alone, unless another window has ended it.
        """

    def save_clock(self) -> None:  # noqa: B027 - only a saved game has a clock to save
        """Save the time used so far. A front end calls this often while a clock runs."""

    def interrupt(self) -> None:
        """Pause because the learner looked away, at help or another window. A run notes this."""
        self.doubt_time()

    def doubt_time(self) -> None:
        """Stop the clock, but note that the learner may go on thinking during the pause."""
        self.pause()
        if self.task:
            self.task.watch.doubt()

    def pause_and_hide(self) -> None:
        """Pause on purpose: hide the dice until the learner goes on."""
        self.interrupt()

    def pause(self) -> None:
        """Stop the clock while the learner cannot yet see or hear the question."""
        if self.task:
            self.task.watch.pause()

    def resume(self) -> None:
        """Start the clock again, since the learner can see the question."""
        if self.task:
            self.task.watch.resume()

    def say(self, text: str, tone: Tone = Tone.PLAIN, *, drawn: bool = False) -> None:
        """Add a note for the front end to show, unless the text is empty."""
        if text:
            self._notes.append(Note(text, tone, drawn))

    def tell(self, notes: list[Note]) -> None:
        """Add ready-made notes for the front end to show."""
        self._notes += notes

    def take_notes(self) -> list[Note]:
        """Return the notes added since the last call, and forget them."""
        notes = self._notes
        self._notes = []
        return notes
