"""After a miss, the child puts it right. Only the first try is scored, so nothing here is."""

from dataclasses import replace

from exercises import wording
from exercises.hints import PLAN, WORKED
from exercises.phrases import counted
from exercises.puzzles.base import Puzzle
from exercises.questions import CrossOff, Total
from exercises.thirteen_up.marking import Judged
from exercises.thirteen_up.review import Standing, standings
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Prompt
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.activities.tasks.total import TotalTask, as_shown
from tutor.timing.clock import Clock


class SecondTry(TotalTask):
    """A missed total again: first with a picture to count, and then with its answer to type."""

    def __init__(self, missed: TotalTask, clock: Clock) -> None:
        """A skipped question goes straight to its answer."""
        super().__init__(missed.question, clock, missed.unmet)
        self._explanation = ""
        self._wrong_answer = ""
        self.is_shown = False
        """Whether the answer is showing, so that the child has only to copy it."""
        self.habit = missed.habit
        if not missed.given:
            self.show_answer()
            return
        self._wrong_answer = as_shown(missed.given[-1])
        self._explanation = missed.what_went_wrong or "Not quite. Let's look at it."
        mistake = missed.mistake
        is_finger_slip = mistake is not None and mistake.kind == "finger-slip"
        if self.habit or not is_finger_slip:
            self.shown_hint = self.help_at(PLAN)

    def show_answer(self) -> None:
        self.is_shown = True
        self.shown_hint = self.help_at(WORKED)

    def prompt(self) -> Prompt:
        prompt = replace(super().prompt(), can_hint=False)
        if self.is_shown:
            return self._with_the_answer(prompt)
        return self._with_help(prompt)

    @property
    def _hint_lines(self) -> str:
        """The hint and its steps for line mode, each ending in a newline."""
        lines = (self.shown_hint.text, *self.shown_hint.steps)
        return "".join(f"{line}\n" for line in lines if line)

    def _with_help(self, prompt: Prompt) -> Prompt:
        """Say what went wrong, and ask the question again."""
        text = self._explanation
        if isinstance(self.question, Puzzle):
            text = f"{text} {prompt.text}"
        line = f"{self._explanation}\n{self._hint_lines}Try again: {prompt.line}"
        tip = f"{self.shown_hint.text} Try again.".strip()
        return replace(
            prompt,
            text=text,
            tone=Tone.HINT,
            line=line,
            tip=tip,
            said=self._wrong_answer,
            skip="show me",
        )

    def _with_the_answer(self, prompt: Prompt) -> Prompt:
        """Give the answer, and ask the child to copy it."""
        answer = as_shown(self.question.answer)
        if isinstance(self.question.answer, str):
            why = self.what_went_wrong if self.given else ""
            verb = "Choose" if prompt.choices else "Type"
            text = f"{why} Here is one way. {verb} {answer}.".strip()
        else:
            text = f"It is {answer}. Type {answer}."
        if isinstance(self.question, Total):
            prompt = replace(prompt, arithmetic=wording.answer(self.question))
        line = self._hint_lines + text
        return replace(prompt, text=text, line=line, tip=self.shown_hint.text, hidden=None)


class SecondLook(CrossOffTask):
    """A roll again, for the numbers that were missed. Each mark is judged as it is made."""

    def __init__(self, question: CrossOff, first_try: Judged, clock: Clock) -> None:
        crossed = question.crossed.union(first_try.found)
        super().__init__(replace(question, crossed=crossed), clock, checked=True)
        self._first_cells = standings(question, replace(first_try, missed=()))
        """The board as the first try left it, without giving away what was missed."""
        self._found_some_at_first = bool(first_try.found)

    def confirm_done(self) -> None:
        """Do not ask whether the learner is sure, since the first try has asked that."""

    def mark(self, text: str) -> tuple[list[int], list[Note]]:
        new_marks, notes = super().mark(text)
        spotted = [number for number in new_marks if number in self.judged.found]
        cheers = [Note(f"Good eye! {number} works.", Tone.GOOD) for number in spotted]
        return new_marks, cheers + notes

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        judged = self.judged
        hiding = f"{counted(len(judged.missed), 'number is', 'numbers are')} still hiding."
        text = f"Good start! {hiding}" if self._found_some_at_first else hiding
        spotted = dict.fromkeys(judged.found, Standing.HELPED)
        cells = {**prompt.cells, **self._first_cells, **spotted}
        line = f"{text} Type what you spot, or none."
        return replace(
            prompt,
            text=text,
            line=line,
            cells=cells,
            enter="see the answer",
            skip="",
            optional=True,
        )
