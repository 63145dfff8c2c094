"""Working out a total, who wins, or a puzzle."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from exercises import wording
from exercises.errors import Refused
from exercises.hints import WORKED, Hint, total_hint
from exercises.mistakes import Mistake, total_mistake
from exercises.phrases import signed
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, OneAnswer, Total
from exercises.repairs import repair_strategy, repair_words
from exercises.skills import worked_skill
from exercises.skills.base import Given
from exercises.thirteen_up.review import Standing
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Choice, Prompt
from tutor.activities.core.task import Task, hint_notes
from tutor.household.household import Household
from tutor.learner.attempt import Outcome, Response
from tutor.learner.names import Learner
from tutor.timing.clock import Clock

_TYPING_SLIPS = ("finger-slip", "reversed-digits")
"""The words for these mistakes already repeat the answer that was typed."""


class TotalTask(Task):
    """A question with one answer, and the tries at it so far."""

    def __init__(self, question: OneAnswer, clock: Clock, unmet: Collection[str]) -> None:
        """`unmet` are the kinds of mistake not to name, since they use a sign not yet met."""
        super().__init__(clock)
        self.question = question
        self.unmet = unmet
        self.given: list[Given] = []
        self.habit = ""
        """The kind of mistake that the last try was, if the learner keeps making it."""
        self._skill = worked_skill(question)

    def check(self, text: str) -> bool:
        """Take a try, and say whether it is right."""
        words_by_key = {choice.key: choice.value for choice in self._choices}
        text = words_by_key.get(text, text)
        self.given.append(self._skill.read(self.question, text))
        self.typed.append(text)
        return self.correct

    @property
    def _choices(self) -> tuple[Choice, ...]:
        """The options for "who wins?" when no margin is asked. Other questions are typed."""
        if not isinstance(self.question, Compare) or self.question.blacks:
            return ()
        words = enumerate(self._skill.symbols(self.question), 1)
        return tuple(Choice(str(key), word.capitalize(), value=word) for key, word in words)

    def check_if_right(self, text: str) -> bool:
        """Take text that was typed but never entered as a try, but only if it is right."""
        with suppress(Refused):
            given = self._skill.read(self.question, text)
            if self._skill.stars(self.question, given):
                return self.check(text)
        return False

    def forget_tries(self) -> None:
        self.given = []
        self.typed = []

    @property
    def correct(self) -> bool:
        return self.stars > 0

    @property
    def stars(self) -> int:
        """What the last try earns. A wrong one earns none."""
        if not self.given:
            return 0
        return self._skill.stars(self.question, self.given[-1])

    @property
    def what_went_wrong(self) -> str:
        """A sentence on why the last try was wrong. It is often empty, since we cannot tell."""
        mistake = self.mistake
        given = self.given[-1]
        if self.habit and isinstance(self.question, Total) and isinstance(given, int):
            return repair_words(self.habit, self.question, given)
        return mistake.says if mistake else self._skill.fault(self.question, given)

    def help_at(self, level: int) -> Hint:
        """Return the hint of this level. A learner with a habit gets the method that repairs it."""
        if self.habit and isinstance(self.question, Total):
            strategy = repair_strategy(self.habit, self.question)
            return total_hint(self.question, level, strategy)
        return total_hint(self.question, level)

    def _mistake(self, given: Given) -> Mistake | None:
        if isinstance(self.question, Total) and isinstance(given, int):
            return total_mistake(self.question, given, self.unmet)
        return None

    @property
    def mistake(self) -> Mistake | None:
        """The likely mistake behind the last try."""
        return self._mistake(self.given[-1])

    def slip(self) -> Note:
        """A kind word about the last try, naming the likely mistake if one fits."""
        text = self.what_went_wrong or "Not quite."
        is_typing_slip = not self.habit and self.mistake and self.mistake.kind in _TYPING_SLIPS
        if not is_typing_slip:
            text = f"You said {as_shown(self.given[-1])}. {text}"
        return Note(text, Tone.OOPS)

    def show_working(self) -> list[Note]:
        """Show the whole working. Unlike a hint, it comes after the answer and is not recorded."""
        self.shown_hint = self.help_at(WORKED)
        return hint_notes(self.shown_hint)

    def _next_hint(self) -> Hint:
        self.hint_level = min(self.hint_level + 1, WORKED)
        return self.help_at(self.hint_level)

    def prompt(self) -> Prompt:
        question = self.question
        prompt = Prompt(
            ask=Ask.LINE,
            text=wording.sentence(question),
            line=wording.line(question),
            arithmetic=wording.arithmetic(question),
            tip=wording.tip(question),
            enter="check",
            symbols=self._skill.symbols(question),
            can_hint=True,
            can_skip=True,
            dice=question.dice,
            steps=self.shown_hint.steps,
            picture=self.shown_hint.picture,
        )
        if self._choices:
            return replace(prompt, ask=Ask.CHOICE, choices=self._choices, tip="", symbols=())
        if isinstance(question, Compare):
            return prompt
        if isinstance(question, Puzzle):
            return _with_clues(question, prompt)
        cells = dict.fromkeys(question.crossed, Standing.CROSSED) if question.top else {}
        return replace(prompt, operator=question.operator, top=question.top, cells=cells)

    def response(self, outcome: Outcome = Outcome.ANSWERED) -> Response:
        mistakes = map(self._mistake, self.given)
        kinds = [mistake.kind for mistake in mistakes if mistake]
        return Response(
            question=self.question,
            outcome=outcome,
            correct=self.correct,
            typed=tuple(self.typed),
            mistakes=tuple(dict.fromkeys(kinds)),
            tries=len(self.typed),
            hint_level=self.hint_level,
            seconds=self.watch.seconds,
            doubtful_seconds=self.watch.doubtful_seconds,
        )

    def restore(self, draft: Mapping[str, Any]) -> None:
        super().restore(draft)
        self.forget_tries()
        for text in draft["typed"]:
            # A saved try may now be refused, and not counted as a miss.
            with suppress(Refused):
                self.check(text)
        if self.hint_level:
            self.shown_hint = self.help_at(self.hint_level)


def as_shown(answer: object) -> str:
    """Write an answer for a child to read. A negative number gets a real minus sign."""
    return signed(answer) if isinstance(answer, int) else str(answer)


def _with_clues(puzzle: Puzzle, prompt: Prompt) -> Prompt:
    """Add what a puzzle shows. With a hidden die, that is a board of the numbers that are made."""
    prompt = replace(prompt, dice_in_words=puzzle.shown_dice)
    if puzzle.hidden is None:
        return replace(prompt, takes_dice=puzzle.is_answered_with_dice)
    made = dict.fromkeys(puzzle.numbers, Standing.MARKED)
    text = f"These dice make only the marked numbers. {prompt.text}"
    return replace(prompt, text=text, hidden=puzzle.hidden, top=puzzle.top, cells=made)


def task_for(household: Household, learner: Learner, question: OneAnswer) -> TotalTask:
    """Make a task whose words about a miss use only the signs that this learner has met."""
    unmet = household.mastery(learner).unmet_mistakes
    return TotalTask(question, household.clock, unmet)
