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

_STANDING_WORDS = {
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
        self._hint_levels: dict[int, int] = {}
        """How far the hints have gone toward each number. The key 0 is for "none are left"."""
        self._asked_if_none = False
        self._working: list[Entry] = []
        """The working typed so far, even if it was refused, since later steps may build on it."""

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(self._marks)

    @property
    def judged(self) -> Judged:
        return judge(self.question, self._marks)

    @property
    def found_alone(self) -> list[int]:
        """The right marks that the learner made with no hint toward them.

        When marks are checked, none counts after a second false one, since the learner may then
        just be trying every number.
        """
        found = []
        false_marks = 0
        answer = self.question.answer
        for mark in self._marks.values():
            is_trying_everything = self._checked and false_marks > 1
            if mark.number not in answer:
                false_marks += 1
            elif not mark.hinted and not is_trying_everything:
                found.append(mark.number)
        return found

    def numbers_in(self, text: str) -> list[int]:
        """Return the numbers that the text names, and remember its working.

        Raises `Refused` unless all of the text can be read and its working is legal.
        """
        entries = read_entries(text)
        earlier = self._working
        new_steps = [entry for entry in entries if entry.working and entry not in earlier]
        self._working = earlier + new_steps
        return numbers_worked(self.question.dice, entries, earlier)

    def _is_in_the_window(self, number: int) -> bool:
        """Whether the number is in the part of the board that the question asks about."""
        return self.question.first <= number <= self.question.top

    def is_all_outside_the_window(self, text: str) -> bool:
        """Whether the text names numbers of the whole board, but none that were asked about."""
        numbers = self.numbers_in(text)
        board_top = SKILLS[self.question.skill].board or 0
        on_board = [number for number in numbers if 1 <= number <= board_top]
        return bool(on_board) and not any(map(self._is_in_the_window, on_board))

    def mark(self, text: str) -> tuple[list[int], list[Note]]:
        """Mark what the text names. Return the new marks, and notes on any that went amiss."""
        numbers = self.numbers_in(text)
        refusals = self._refusals(numbers)
        if numbers and not any(map(self._is_in_the_window, numbers)):
            raise refusals[numbers[0]]
        reasons = list(refusals.values())[:_MOST_REASONS]
        notes = [Note(str(reason), Tone.HINT) for reason in reasons]
        open_numbers = [number for number in dict.fromkeys(numbers) if number not in refusals]
        notes += self._notes_on_marking(open_numbers)
        new_marks = [number for number in open_numbers if number not in self._marks]
        for number in new_marks:
            is_hinted = number in self._hint_levels
            self._marks[number] = Mark(number, self.watch.seconds, is_hinted)
        if numbers:
            self.typed.append(text)
        self.shown_hint = Hint("")
        if new_marks:
            self._asked_if_none = False
        return new_marks, notes

    def _refusals(self, numbers: list[int]) -> dict[int, Illegal]:
        """Return the reason against each of these numbers that is not open to be marked."""
        refusals = {}
        for number in numbers:
            try:
                check_open(self.question, number)
            except Illegal as refusal:
                refusals[number] = refusal
        return refusals

    def _notes_on_marking(self, numbers: list[int]) -> list[Note]:
        """Say which numbers are marked already, and, if marks are checked, which are false."""
        notes = []
        for number in numbers:
            if self._checked and number not in self.question.answer:
                reason = explain_false(self.question, number)
                notes.append(Note(reason, Tone.OOPS))
            elif number in self._marks:
                state = "found" if self._checked else "marked"
                notes.append(Note(f"{number} is already {state}."))
        return notes

    def unmark(self, number: int | None = None) -> None:
        """Take back a mark. A checked false mark stays, since the learner has been told of it."""
        removable = list(self._marks)
        if self._checked:
            removable = [marked for marked in removable if marked in self.question.answer]
        if number is None and removable:
            number = removable[-1]
        if number in removable:
            del self._marks[number]

    def withdraw(self, numbers: list[int]) -> None:
        del self.typed[-1:]
        for number in numbers:
            self._marks.pop(number, None)

    def mark_if_right(self, text: str) -> None:
        """Mark what was in the box when time ran out, if it is right. A miss costs nothing."""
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
        level = min(self._hint_levels.get(number, 0) + 1, WORKED)
        self._hint_levels[number] = level
        self.hint_level = max(self.hint_level, level)
        return cross_off_hint(self.question, self._marks, level)

    def prompt(self) -> Prompt:
        question = self.question
        cells = dict.fromkeys(question.crossed, Standing.CROSSED)
        for number in self._marks:
            if not self._checked:
                cells[number] = Standing.MARKED
            elif number in question.answer:
                cells[number] = Standing.FOUND
            else:
                cells[number] = Standing.FALSE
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
        is_handed_in = outcome is Outcome.ANSWERED
        # An empty board is right only if the learner handed it in, and not if they skipped it.
        is_correct = judged.perfect and (is_handed_in or bool(judged.found))
        mistakes = roll_mistakes(self.question, judged, finished=is_handed_in)
        return Response(
            question=self.question,
            outcome=outcome,
            correct=is_correct,
            typed=tuple(self.typed),
            marks=tuple(self._marks.values()),
            mistakes=mistakes,
            hint_level=self.hint_level,
            seconds=self.watch.seconds,
            doubtful_seconds=self.watch.doubtful_seconds,
        )

    def draft(self) -> dict[str, Any]:
        marks = list(self._marks.values())
        hint_levels = list(self._hint_levels.items())
        return super().draft() | {"marks": marks, "rungs": hint_levels}

    def restore(self, draft: Mapping[str, Any]) -> None:
        super().restore(draft)
        self._marks = {mark[0]: Mark(*mark) for mark in draft["marks"]}
        self._hint_levels = dict(draft["rungs"])


def verdict(
    question: CrossOff, judged: Judged, correct: bool, spotted: Collection[int] = ()
) -> Note:
    """Say what was found, and give advice on what is still missing.

    `spotted` are the missed numbers that the learner found at a second look.
    """
    still_missed = [number for number in judged.missed if number not in spotted]
    next_time = advice(question, still_missed)
    found = len(judged.found)
    possible = judged.possible
    if not possible:
        text = "Right, there were none to find!" if correct else "There were none to find."
    elif not judged.missed:
        all_of_them = {1: "it", 2: "both"}.get(possible, f"all {possible}")
        text = f"You found {all_of_them}!"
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
    """Explain the false marks.

    If there are only a few, each gets its likely mistake. One sentence covers the rest.
    """
    has_few = len(judged.false) <= _MOST_REASONS
    notes = []
    unexplained = []
    for number in judged.false:
        mistake = mark_mistake(question, number) if has_few else None
        if mistake:
            notes.append(Note(mistake.says, Tone.OOPS))
        else:
            unexplained.append(number)
    if unexplained:
        text = f"These dice can't make {listed(unexplained, 'or')}."
        notes.append(Note(text, Tone.OOPS))
    return notes


def ways_in_words(question: CrossOff, judged: Judged) -> list[Note]:
    """Return a note for each column of a roll's review, since line mode cannot draw them."""
    notes = []
    for column in lay_out(question, judged):
        ways = []
        for line in column.lines:
            if column.title != "Missed" and line.standing in _STANDING_WORDS:
                ways.append(f"{line.text} ({_STANDING_WORDS[line.standing]})")
            else:
                ways.append(line.text)
        text = f"{column.title}: {'; '.join(ways)}."
        notes.append(Note(text, drawn=True))
    return notes
