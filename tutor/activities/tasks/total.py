"""Working out a total, or who wins."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from exercises import wording
from exercises.answers import read_number, read_result
from exercises.hints import WORKED, Hint, total_hint
from exercises.mistakes import Mistake, total_mistake
from exercises.phrases import signed
from exercises.questions import Compare, Result, Total
from exercises.thirteen_up.review import Standing
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.task import Task, hint_notes
from tutor.family.clock import Clock
from tutor.learner.attempt import Outcome, Response


class TotalTask(Task):
    """A question with one answer, and the tries at it so far."""

    def __init__(self, question: Total | Compare, clock: Clock) -> None:
        super().__init__(clock)
        self.question = question
        self.given: list[int | Result] = []

    def _read(self, text: str) -> int | Result:
        if isinstance(self.question, Compare):
            return read_result(text, with_margin=bool(self.question.blacks))
        return read_number(text)

    def check(self, text: str) -> bool:
        """Take a try, and say whether it is right."""
        self.given.append(self._read(text))
        self.typed.append(text)
        return self.correct

    @property
    def correct(self) -> bool:
        return self.given[-1:] == [self.question.answer]

    def _mistake(self, given: int | Result) -> Mistake | None:
        if isinstance(self.question, Total) and isinstance(given, int):
            return total_mistake(self.question, given)
        return None

    @property
    def mistake(self) -> Mistake | None:
        """The likely one behind the last try."""
        return self._mistake(self.given[-1])

    def slip(self) -> Note:
        """A kind word about the last try, naming the likely mistake if one fits."""
        given, mistake = self.given[-1], self.mistake
        shown = signed(given) if isinstance(given, int) else given
        says = mistake.says if mistake else "Not quite."
        return Note(
            says if f"You typed {shown}" in says else f"You said {shown}. {says}", Tone.OOPS
        )

    def show_working(self) -> list[Note]:
        """The whole working. Unlike a hint, it comes after the answer and so is not recorded."""
        self.shown_hint = total_hint(self.question, WORKED)
        return hint_notes(self.shown_hint)

    def _next_hint(self) -> Hint:
        self.hint_level = min(self.hint_level + 1, WORKED)
        return total_hint(self.question, self.hint_level)

    def prompt(self) -> Prompt:
        question = self.question
        prompt = Prompt(
            ask=Ask.LINE,
            text=wording.sentence(question),
            line=wording.line(question),
            arithmetic=wording.arithmetic(question),
            tip=wording.tip(question),
            enter="check",
            can_hint=True,
            can_skip=True,
            dice=question.dice,
            steps=self.shown_hint.steps,
            picture=self.shown_hint.picture,
        )
        if isinstance(question, Compare):
            return prompt
        cells = dict.fromkeys(question.crossed, Standing.CROSSED) if question.top else {}
        return replace(prompt, operator=question.operator, top=question.top, cells=cells)

    def response(self, outcome: Outcome = Outcome.ANSWERED) -> Response:
        mistakes = [mistake.kind for given in self.given if (mistake := self._mistake(given))]
        return Response(
            question=self.question,
            outcome=outcome,
            correct=self.correct,
            typed=tuple(self.typed),
            mistakes=tuple(dict.fromkeys(mistakes)),
            tries=len(self.typed),
            hint_level=self.hint_level,
            seconds=self.watch.seconds,
        )

    def restore(self, draft: Mapping[str, Any]) -> None:
        super().restore(draft)
        self.given = [self._read(text) for text in self.typed]
        if self.hint_level:
            self.shown_hint = total_hint(self.question, self.hint_level)
