"""Marking the numbers that a roll makes."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from exercises import wording
from exercises.answers import Entry, read_entries, tidy
from exercises.errors import Illegal, Refused
from exercises.hints import WORKED, Hint, cross_off_hint, next_number
from exercises.mistakes import explain_false, mark_mistake, roll_mistakes
from exercises.phrases import listed
from exercises.questions import CrossOff
from exercises.skills import SKILLS
from exercises.thirteen_up.marking import Judged, Mark, check_open, judge, numbers_worked
from exercises.thirteen_up.review import Standing, advice, lay_out
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.task import Task
from tutor.learner.attempt import Outcome, Response
from tutor.timing.clock import Clock

_SIGNS = {
    Standing.FOUND: "found",
    Standing.MISSED: "missed",
    Standing.CROSSED: "crossed off before",
}
_MOST_REASONS = 2


class CrossOffTask(Task):
    """A roll whose numbers are being marked."""

    def __init__(self, question: CrossOff, clock: Clock, *, checked: bool = False) -> None:
        """With `checked`, as in a helped game, each mark is judged as it is made."""
        super().__init__(clock)
        self.question = question
        self._checked = checked
        self._marks: dict[int, Mark] = {}
        self._rungs: dict[int, int] = {}
        """How far the hints have gone toward each number; under 0, when none is left."""
        self._asked_if_none = False
        self._steps: list[Entry] = []
        """The working typed so far, even if it was turned down. More may go on from it."""

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(self._marks)

    @property
    def judged(self) -> Judged:
        return judge(self.question, self._marks)

    @property
    def found_alone(self) -> list[int]:
        """With no hint toward them, and before the marks turned into trying everything."""
        found = []
        false = 0
        answer = self.question.answer
        for mark in self._marks.values():
            false += mark.number not in answer
            if mark.number in answer and not mark.hinted and not (self._checked and false > 1):
                found.append(mark.number)
        return found

    def numbers_in(self, text: str) -> list[int]:
        """The numbers that the text names, if all of it can be read and its working is legal."""
        entries = read_entries(text)
        earlier = self._steps
        self._steps = earlier + [step for step in entries if step.working and step not in earlier]
        return numbers_worked(self.question.dice, entries, earlier)

    def is_all_outside_the_window(self, text: str) -> bool:
        """Whether the text names numbers of the whole board, but none that were asked about."""
        question = self.question
        numbers = self.numbers_in(text)
        on_board = [
            number for number in numbers if 1 <= number <= (SKILLS[question.skill].board or 0)
        ]
        return bool(on_board) and not any(
            question.first <= number <= question.top for number in on_board
        )

    def mark(self, text: str) -> tuple[list[int], list[Note]]:
        """Mark what the text names. Returns the new marks, and a word about each of the rest."""
        numbers = self.numbers_in(text)
        refusals = {}
        for number in numbers:
            try:
                check_open(self.question, number)
            except Illegal as refusal:
                refusals[number] = refusal
        if numbers and not any(
            self.question.first <= number <= self.question.top for number in numbers
        ):
            raise refusals[numbers[0]]
        notes = [
            Note(str(refusal), Tone.HINT) for refusal in list(refusals.values())[:_MOST_REASONS]
        ]
        wanted = [number for number in dict.fromkeys(numbers) if number not in refusals]
        new = [number for number in wanted if number not in self._marks]
        for number in wanted:
            if self._checked and number not in self.question.answer:
                notes.append(Note(explain_false(self.question, number), Tone.OOPS))
            elif number not in new:
                notes.append(Note(f"{number} is already {'found' if self._checked else 'marked'}."))
        for number in new:
            self._marks[number] = Mark(number, self.watch.seconds, number in self._rungs)
        if numbers:
            self.typed.append(text)
        self.shown_hint = Hint("")
        self._asked_if_none = self._asked_if_none and not new
        return new, notes

    def unmark(self, number: int | None = None) -> None:
        """A false mark that has been checked stays: the learner has been told of it."""
        loose = [mark for mark in self._marks if not self._checked or mark in self.question.answer]
        for wanted in loose[-1:] if number is None else set(loose) & {number}:
            del self._marks[wanted]

    def withdraw(self, numbers: list[int]) -> None:
        del self.typed[-1:]
        for number in numbers:
            self._marks.pop(number, None)

    def mark_if_right(self, text: str) -> None:
        """A number still in the box when time ends counts if right, and else costs nothing."""
        with suppress(Refused):
            text = tidy(text).rstrip(" +-=")
            if text and set(self.numbers_in(text)) <= self.question.answer:
                self.mark(text)

    def confirm_done(self) -> None:
        """With nothing marked, the first "done" asks whether the learner is sure."""
        if not self._marks and not self._asked_if_none:
            self._asked_if_none = True
            raise Illegal("No numbers at all? If you are sure, do that again.")

    def _next_hint(self) -> Hint:
        number = next_number(self.question, self._marks) or 0
        rung = self._rungs[number] = min(self._rungs.get(number, 0) + 1, WORKED)
        self.hint_level = max(self.hint_level, rung)
        return cross_off_hint(self.question, self._marks, rung)

    def prompt(self) -> Prompt:
        question = self.question
        cells = dict.fromkeys(question.crossed, Standing.CROSSED)
        for number in self._marks:
            verdict = Standing.FOUND if number in question.answer else Standing.FALSE
            cells[number] = verdict if self._checked else Standing.MARKED
        return Prompt(
            ask=Ask.MARKS,
            text=wording.sentence(question),
            line=wording.line(question),
            tip=wording.tip(question),
            enter="done",
            can_hint=True,
            can_skip=True,
            dice=question.dice,
            lit=self.shown_hint.lit,
            first=question.first,
            top=question.top,
            cells=cells,
        )

    def response(self, outcome: Outcome = Outcome.ANSWERED) -> Response:
        judged = self.judged
        return Response(
            question=self.question,
            outcome=outcome,
            correct=judged.perfect and (outcome is Outcome.ANSWERED or bool(judged.found)),
            typed=tuple(self.typed),
            marks=tuple(self._marks.values()),
            mistakes=roll_mistakes(self.question, judged, finished=outcome is Outcome.ANSWERED),
            hint_level=self.hint_level,
            seconds=self.watch.seconds,
            doubtful_seconds=self.watch.doubtful_seconds,
        )

    def draft(self) -> dict[str, Any]:
        marks = list(self._marks.values())
        return super().draft() | {"marks": marks, "rungs": list(self._rungs.items())}

    def restore(self, draft: Mapping[str, Any]) -> None:
        super().restore(draft)
        self._marks = {mark[0]: Mark(*mark) for mark in draft["marks"]}
        self._rungs = dict(draft["rungs"])


def verdict(
    question: CrossOff, judged: Judged, correct: bool, spotted: Collection[int] = ()
) -> Note:
    """Say what was found, and advise on what was not even `spotted` at a second look."""
    next_time = advice(question, [number for number in judged.missed if number not in spotted])
    found = len(judged.found)
    possible = judged.possible
    if not possible:
        text = "Right, there were none to find!" if correct else "There were none to find."
    elif not judged.missed:
        text = {1: "You found it!", 2: "You found both!"}.get(
            possible, f"You found all {possible}!"
        )
        if judged.false:
            text += " But not every mark works."
    elif spotted:
        late = listed(sorted(spotted))
        text = f"You found {found + len(spotted)} of {possible}, with {late} at a second look."
        text += f" {next_time}"
    elif found:
        text = f"You found {found} of {possible}. {next_time}"
    else:
        count = "was 1" if possible == 1 else f"were {possible}"
        text = f"There {count} to find. {next_time}"
    return Note(text, Tone.GOOD if correct else Tone.PLAIN)


def false_notes(question: CrossOff, judged: Judged) -> list[Note]:
    """The likely mistake behind each of a few false marks, and one sentence for the rest."""
    explained = judged.false if len(judged.false) <= _MOST_REASONS else ()
    named = {
        number: mistake.says for number in explained if (mistake := mark_mistake(question, number))
    }
    texts = list(named.values())
    if rest := [number for number in judged.false if number not in named]:
        texts.append(f"These dice can't make {listed(rest, 'or')}.")
    return [Note(text, Tone.OOPS) for text in texts]


def ways_in_words(question: CrossOff, judged: Judged) -> list[Note]:
    """The review's columns as lines, for line mode."""
    notes = []
    for column in lay_out(question, judged):
        signs = {} if column.title == "Missed" else _SIGNS
        ways = [
            f"{line.text} ({signs[line.standing]})" if line.standing in signs else line.text
            for line in column.lines
        ]
        notes.append(Note(f"{column.title}: {'; '.join(ways)}.", drawn=True))
    return notes
