"""After a miss, the child puts it right. The first try has been scored, and none of this is."""

from dataclasses import replace

from exercises import wording
from exercises.hints import PLAN, WORKED
from exercises.phrases import counted, signed
from exercises.puzzles.base import Puzzle
from exercises.questions import CrossOff, Total
from exercises.thirteen_up.marking import Judged
from exercises.thirteen_up.review import Standing, standings
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Prompt
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.activities.tasks.total import TotalTask
from tutor.timing.clock import Clock


class SecondTry(TotalTask):
    """A missed total again: first with a picture to count, and then with its answer to type."""

    def __init__(self, missed: TotalTask, clock: Clock) -> None:
        """A skipped question goes straight to its answer."""
        super().__init__(missed.question, clock, missed.unmet)
        self._says = ""
        self._said = ""
        self.is_shown = False
        self.habit = missed.habit
        if not missed.given:
            self.show_answer()
            return
        given = missed.given[-1]
        mistake = missed.mistake
        self._said = signed(given) if isinstance(given, int) else str(given)
        self._says = missed.what_went_wrong or "Not quite. Let's look at it."
        if self.habit or not (mistake and mistake.kind == "finger-slip"):
            self.shown_hint = self.help_at(PLAN)

    @property
    def _answer(self) -> str:
        answer = self.question.answer
        return signed(answer) if isinstance(answer, int) else str(answer)

    def show_answer(self) -> None:
        self.is_shown = True
        self.shown_hint = self.help_at(WORKED)

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        hint = self.shown_hint
        help_in_words = "".join(f"{line}\n" for line in (hint.text, *hint.steps) if line)
        if self.is_shown:
            text = f"It is {self._answer}. Type {self._answer}."
            if isinstance(self.question.answer, str):
                why = self.what_went_wrong if self.given else ""
                give = "Choose" if prompt.choices else "Type"
                text = f"{why} Here is one way. {give} {self._answer}.".strip()
            solved = wording.answer(self.question) if isinstance(self.question, Total) else ""
            prompt = replace(prompt, arithmetic=solved or prompt.arithmetic, tip=hint.text)
            return replace(
                prompt, text=text, line=help_in_words + text, can_hint=False, hidden=None
            )
        is_puzzle = isinstance(self.question, Puzzle)
        return replace(
            prompt,
            text=f"{self._says} {prompt.text}" if is_puzzle else self._says,
            tone=Tone.HINT,
            line=f"{self._says}\n{help_in_words}Try again: {prompt.line}",
            tip=f"{hint.text} Try again.".strip(),
            said=self._said,
            can_hint=False,
            skip="show me",
        )


class SecondLook(CrossOffTask):
    """A roll again, for the numbers that were missed. Each mark is judged as it is made."""

    def __init__(self, question: CrossOff, first: Judged, clock: Clock) -> None:
        crossed = question.crossed.union(first.found)
        super().__init__(replace(question, crossed=crossed), clock, checked=True)
        self._cells = standings(question, replace(first, missed=()))
        self._found = bool(first.found)

    def confirm_done(self) -> None:
        """They have been asked once already."""

    def mark(self, text: str) -> tuple[list[int], list[Note]]:
        new, notes = super().mark(text)
        spotted = [
            Note(f"Good eye! {number} works.", Tone.GOOD)
            for number in new
            if number in self.judged.found
        ]
        return new, [*spotted, *notes]

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        judged = self.judged
        hiding = f"{counted(len(judged.missed), 'number is', 'numbers are')} still hiding."
        text = f"Good start! {hiding}" if self._found else hiding
        cells = {**prompt.cells, **self._cells, **dict.fromkeys(judged.found, Standing.HELPED)}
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
