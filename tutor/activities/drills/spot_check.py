"""Before a best on a big board, the learner types the working for three of their marks."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from exercises.answers import in_digits, read_number, says_none
from exercises.dice import named
from exercises.questions import CrossOff
from exercises.target.working import Working
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Countdown, Prompt
from tutor.learner.attempt import Response
from tutor.timing.clock import Clock
from tutor.timing.stopwatch import Stopwatch

_MARKS = 3
_SECONDS = 10


def _is_on_a_die(question: CrossOff, number: int) -> bool:
    return question.ways[number][0].size == 1


class SpotCheck:
    """Asks how some marks were made, since marking a big board blindly would score well."""

    def __init__(self, responses: Sequence[Response], clock: Clock, rng: Random) -> None:
        marks = []
        for response in responses:
            if isinstance(response.question, CrossOff):
                marks += [(response.question, number) for number in response.judged.found]
        rng.shuffle(marks)
        # A number that one die shows proves nothing, so it is asked only when there is no other.
        marks.sort(key=lambda mark: _is_on_a_die(*mark))
        self.left = marks[:_MARKS]
        """The roll and the number of each mark that is still to be asked about."""
        self._count = len(self.left)
        self._question, self._number = self.left[0]
        self._clock = clock
        self.watch = Stopwatch(clock)

    @property
    def invitation(self) -> Prompt:
        text = f"That could be a best! Show how you made {self._count} of your numbers."
        tip = f"You get {_SECONDS} seconds for each. Type it like this: 9+4-2."
        return Prompt(
            ask=Ask.READY, text=text, tone=Tone.GOOD, line=f"{text} {tip}", tip=tip, enter="start"
        )

    def start_next(self) -> None:
        self._question, self._number = self.left.pop(0)
        self.watch = Stopwatch(self._clock)

    @property
    def countdown(self) -> Countdown:
        return Countdown(self.watch.seconds, _SECONDS)

    @property
    def prompt(self) -> Prompt:
        text = f"How did you make {self._number}?"
        dice = self._question.dice
        asked_so_far = self._count - len(self.left)
        line = f"Spot check {asked_so_far}: {named(dice)}. {text}"
        tip = "Type it like this: 9+4-2."
        return Prompt(
            ask=Ask.LINE,
            text=text,
            line=line,
            tip=tip,
            enter="check",
            can_skip=True,
            dice=dice,
            symbols=("+", "-"),
            takes_dice=True,
        )

    def accepts(self, text: str) -> bool:
        """Whether the text shows how the dice make the number. Unreadable text raises `Refused`."""
        if says_none(text):
            return False
        if _is_on_a_die(self._question, self._number) and in_digits(text).isdecimal():
            return read_number(text) == self._number
        working = Working(text, self._question.dice, self._number)
        working.check_gets_a_verdict()
        return bool(working.dice_counts)

    def ending(self, *, passed: bool) -> Prompt:
        """End the check, and return its verdict to read."""
        self.left = []
        way = self._question.ways[self._number][0].equation
        text = "You showed them all!" if passed else f"One way is {way}. No best this time."
        tone = Tone.GOOD if passed else Tone.PLAIN
        return replace(
            self.prompt,
            ask=Ask.READ,
            text=text,
            tone=tone,
            line=text,
            tip="",
            enter="see results",
            can_skip=False,
        )
