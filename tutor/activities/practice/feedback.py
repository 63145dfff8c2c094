"""What practice shows once a question is over."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from exercises import wording
from exercises.phrases import listed
from exercises.puzzles.base import Puzzle
from exercises.questions import CrossOff
from exercises.thirteen_up.review import Standing, lay_out, standings
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Choice, Prompt
from tutor.activities.practice.praise import InARow
from tutor.activities.tasks.cross_off import false_notes, verdict
from tutor.activities.tasks.put_right import SecondTry
from tutor.activities.tasks.total import TotalTask
from tutor.learner.attempt import Response
from tutor.learner.claim import words_of
from tutor.learner.model.mastery import stars_of

SHOW_WAYS = Choice("w", "show the ways")
_CHEERS = ("Yes!", "Right!", "You got it!", "Nice work!", "That's it!", "Spot on!", "Well done!")
_MOST_NAMED = 4


def review(first: Response, spotted: Sequence[int], *, brief: bool) -> tuple[Prompt, list[Note]]:
    """A roll as it went at the first try, with the numbers `spotted` at a second look."""
    question = first.question
    judged = first.judged
    assert isinstance(question, CrossOff)
    headline = verdict(question, judged, first.correct, spotted)
    if spotted and len(spotted) == len(judged.missed):
        rest = listed(spotted) if len(spotted) <= _MOST_NAMED else "the rest"
        headline = Note(f"You looked again, and found {rest}!", Tone.GOOD)
    cells = standings(question, judged) | dict.fromkeys(spotted, Standing.HELPED)
    prompt = Prompt(
        ask=Ask.READ,
        text=headline.text,
        tone=headline.tone,
        enter="next",
        choices=(SHOW_WAYS,) if brief else (),
        dice=question.dice,
        first=question.first,
        top=question.top,
        cells=cells,
        ways=() if brief else tuple(lay_out(question, judged, cells)),
    )
    return prompt, [replace(headline, drawn=True), *false_notes(question, judged)]


def run_to_cheer(responses: Sequence[Response]) -> InARow | None:
    """Every fifth right answer in a row."""
    run = len(list(takewhile(lambda response: response.unaided, reversed(responses))))
    return InARow(run) if run and run % 5 == 0 else None


def solution(task: TotalTask, responses: Sequence[Response]) -> tuple[Prompt, list[Note]]:
    """A total with its answer. One that was missed and is not tried again gets its working."""
    if isinstance(task.question, Puzzle):
        return _explained(task, responses[-1])
    solved = wording.answer(task.question)
    if isinstance(task, SecondTry):
        notes = [Note("That's it." if task.is_shown else "You put it right!", Tone.GOOD)]
    elif task.correct:
        cheer = _CHEERS[len(responses) % len(_CHEERS)]
        notes = [Note(" ".join([cheer, *words_of([run_to_cheer(responses)])]), Tone.GOOD)]
    else:
        opening = task.slip() if task.given else Note("That's OK. Here is a way to do it.")
        notes = [opening, *task.show_working()]
        if solved not in task.shown_hint.steps:
            notes.append(Note(f"So {solved}.", drawn=True))
    prompt = replace(
        TotalTask.prompt(task),
        ask=Ask.CHEER if task.correct else Ask.READ,
        line="",
        tone=Tone.GOOD if task.correct else Tone.PLAIN,
        arithmetic=solved,
        tip="",
        enter="" if task.correct else "next",
        choices=(),
        can_hint=False,
        can_skip=False,
    )
    return (replace(prompt, steps=()) if task.correct else prompt), notes


def _explained(task: TotalTask, first: Response) -> tuple[Prompt, list[Note]]:
    """A puzzle is explained however it went, and waits to be read."""
    if isinstance(task, SecondTry) and task.correct:
        verdict = Note("That's it." if task.is_shown else "You put it right!", Tone.GOOD)
    elif task.correct:
        stars = f" {'★' * stars_of(first)}".rstrip()
        verdict = Note(f"Yes! You solved it!{stars}", Tone.GOOD)
    else:
        verdict = task.slip() if task.given else Note("That's OK. Here is how it goes.")
    working = task.show_working()
    prompt = replace(
        TotalTask.prompt(task),
        ask=Ask.READ,
        text=verdict.text,
        tone=verdict.tone,
        line="",
        tip="",
        enter="next",
        can_hint=False,
        can_skip=False,
        hidden=None,
    )
    return prompt, [replace(verdict, drawn=True), *working]
