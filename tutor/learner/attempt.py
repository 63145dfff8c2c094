"""One row of the attempt log, and what can be read from it alone."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from exercises.errors import Refused
from exercises.questions import CrossOff, Question, Total
from exercises.skills import worked_skill
from exercises.thirteen_up.marking import Judged, Mark, judge

AWAY_SECONDS = 60.0
"""A longer silence than this is taken as time away, not time spent thinking."""

_HASTY_SECONDS = 1.2
"""Too little time to work anything out."""
_PROGRAM_SECONDS = 0.15
"""An answer sooner than this came from a program, and its time says nothing."""
_WILD_MARKS = 5
"""This many false marks in one roll are no slip."""

Count = Annotated[int, Field(ge=0, lt=10**6)]
Seconds = Annotated[float, Field(ge=0, lt=10**9)]
"""A stored count or time outside these bounds has been spoiled."""


class Outcome(StrEnum):
    """How a question ended."""

    ANSWERED = "answered"
    SKIPPED = "skipped"
    TIMED_OUT = "timed-out"
    LEFT = "left"
    """A roll that had marks when the learner quit, or a target puzzle that they gave up on after
    hints. It is kept, but is not a question."""


class Effort(StrEnum):
    """What went into an answer, as far as it shows."""

    TRIED = "tried"
    SKIPPED = "skipped"
    GUESSED = "guessed"


class Round(StrEnum):
    """The part of the day's practice that a question belongs to."""

    WARM_UP = "warm-up"
    LEARN = "learn"
    ROLLS = "rolls"
    EXTRA = "extra"
    """A set, a game or a drill."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Response:
    """What a learner did with one question."""

    question: Question
    outcome: Outcome = Outcome.ANSWERED
    correct: bool = False
    """The verdict on the last try."""
    typed: tuple[str, ...] = ()
    """Each try, or each entry of a roll, exactly as typed."""
    marks: tuple[Mark, ...] = ()
    mistakes: tuple[str, ...] = ()
    tries: int = 1
    hint_level: int = 0
    helped: bool = False
    """Whether other people could have supplied the answer."""
    seconds: float = 0.0
    doubtful_seconds: float = 0.0
    """Time that was not counted, as in a sleep, but in which they may have been thinking."""

    @property
    def longest_seconds(self) -> float:
        """The longest that the answer can have taken. It was quick only if this is short."""
        return self.seconds + self.doubtful_seconds

    @property
    def unaided(self) -> bool:
        """Wholly right at the first try, without a hint."""
        return self.correct and self.tries == 1 and not self.hint_level

    @property
    def finished(self) -> bool:
        """Whether the learner ended it themselves, so that what is missing was not known."""
        return self.outcome in (Outcome.ANSWERED, Outcome.SKIPPED)

    @property
    def is_hasty(self) -> bool:
        """Whether it came too soon to have been worked out. It may still have been recalled."""
        return self.took_under(_HASTY_SECONDS)

    def took_under(self, seconds: float) -> bool:
        """Whether the answer surely took less than this, and yet came from a person."""
        return _PROGRAM_SECONDS < self.longest_seconds < seconds

    @property
    def effort(self) -> Effort:
        if self.outcome is Outcome.SKIPPED and not self.typed:
            return Effort.SKIPPED
        is_wrong = self.finished and not self.correct
        if is_wrong and (self.is_hasty or self._is_marked_wildly):
            return Effort.GUESSED
        return Effort.TRIED

    @property
    def was_tried(self) -> bool:
        return self.effort is Effort.TRIED

    @property
    def _is_marked_wildly(self) -> bool:
        """Whether a roll has many false marks, on most of the numbers that the dice cannot make."""
        question = self.question
        if not isinstance(question, CrossOff):
            return False
        false_marks = len(self.judged.false)
        unmakeable = len(question.open) - len(question.answer)
        return false_marks >= _WILD_MARKS and 2 * false_marks > unmakeable

    @property
    def first_number(self) -> int | None:
        """The number given at the first try at a total. None if that try gave no number."""
        question = self.question
        if isinstance(question, Total) and self.typed:
            with suppress(Refused):
                given = worked_skill(question).read(question, self.typed[0])
                return given if isinstance(given, int) else None
        return None

    @property
    def judged(self) -> Judged:
        """A roll's numbers, sorted into those found, missed and falsely marked."""
        assert isinstance(self.question, CrossOff)
        return _judged(self.question, self.marks)

    @property
    def active_seconds(self) -> float:
        """The time spent, with each long silence cut short."""
        if self.seconds <= AWAY_SECONDS:
            return self.seconds
        marked_at = [mark.seconds for mark in self.marks]
        moments = sorted([0.0, *marked_at, self.seconds])
        silences = [later - earlier for earlier, later in pairwise(moments)]
        return sum(min(silence, AWAY_SECONDS) for silence in silences)


@lru_cache(maxsize=16)
def _judged(roll: CrossOff, marks: tuple[Mark, ...]) -> Judged:
    """Learning from one roll asks for this several times over, so the latest few are kept."""
    return judge(roll, (mark.number for mark in marks))


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """A response, with whose it was and when."""

    id: str
    learner_id: str
    sitting: str
    """The id of the set, drill or game that it was part of."""
    activity: str
    at: datetime
    day: date
    """The date where the learner was."""
    response: Response
    round: Round | None = None
    """None in a log that was written by a version without rounds."""
    ends_round: bool = False
