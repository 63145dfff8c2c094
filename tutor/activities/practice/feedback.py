"""What practice shows once a question is over."""

from collections.abc import Sequence
from dataclasses import replace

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
from tutor.learner.model.mastery import stars_of

SHOW_WAYS = Choice("w", "show the ways")
_CHEERS = ("Yes!", "Right!", "You got it!", "Nice work!", "That's it!", "Spot on!", "Well done!")
_MOST_NAMED = 4
_RUN_TO_CHEER = 5


def review(
    first_try: Response, spotted: Sequence[int], *, brief: bool
) -> tuple[Prompt, list[Note]]:
    """Show a roll as it went at the first try, with the numbers `spotted` at a second look.

    A brief review offers the ways, and does not lay them out.
    """
    question = first_try.question
    judged = first_try.judged
    assert isinstance(question, CrossOff)
    headline = verdict(question, judged, first_try.correct, spotted)
    if spotted and len(spotted) == len(judged.missed):
        rest = listed(spotted) if len(spotted) <= _MOST_NAMED else "the rest"
        headline = Note(f"You looked again, and found {rest}!", Tone.GOOD)
    cells = standings(question, judged) | dict.fromkeys(spotted, Standing.HELPED)
    prompt = Prompt(
        ask=Ask.READ,
        text=headline.text,
        tone=headline.tone,
        enter="next",
        dice=question.dice,
        first=question.first,
        top=question.top,
        cells=cells,
    )
    if brief:
        prompt = replace(prompt, choices=(SHOW_WAYS,))
    else:
        prompt = replace(prompt, ways=tuple(lay_out(question, judged, cells)))
    return prompt, [replace(headline, drawn=True), *false_notes(question, judged)]


def run_to_cheer(responses: Sequence[Response]) -> InARow | None:
    """Return the run of unaided answers at the end, if its length is a multiple of five."""
    run = 0
    for response in reversed(responses):
        if not response.unaided:
            break
        run += 1
    if run and run % _RUN_TO_CHEER == 0:
        return InARow(run)
    return None


def solution(task: TotalTask, responses: Sequence[Response]) -> tuple[Prompt, list[Note]]:
    """Show a total with its answer. One that was missed and is not tried again gets its working."""
    if isinstance(task.question, Puzzle):
        return _puzzle_solution(task, responses[-1])
    solved = wording.answer(task.question)
    if isinstance(task, SecondTry):
        notes = [_put_right(task)]
    elif task.correct:
        notes = [_cheer(responses)]
    else:
        opening = task.slip() if task.given else Note("That's OK. Here is a way to do it.")
        notes = [opening, *task.show_working()]
        if solved not in task.shown_hint.steps:
            notes.append(Note(f"So {solved}.", drawn=True))
    prompt = replace(_no_longer_asking(task), arithmetic=solved, choices=())
    if task.correct:
        prompt = replace(prompt, ask=Ask.CHEER, tone=Tone.GOOD, enter="", steps=())
    return prompt, notes


def _puzzle_solution(task: TotalTask, first_try: Response) -> tuple[Prompt, list[Note]]:
    """Explain a puzzle, however it went. The explanation waits to be read."""
    if isinstance(task, SecondTry) and task.correct:
        headline = _put_right(task)
    elif task.correct:
        stars = "★" * stars_of(first_try)
        headline = Note(f"Yes! You solved it! {stars}".rstrip(), Tone.GOOD)
    elif task.given:
        headline = task.slip()
    else:
        headline = Note("That's OK. Here is how it goes.")
    working = task.show_working()
    prompt = replace(_no_longer_asking(task), text=headline.text, tone=headline.tone, hidden=None)
    return prompt, [replace(headline, drawn=True), *working]


def _no_longer_asking(task: TotalTask) -> Prompt:
    """Return the question as something to read, without the words that a second try adds."""
    prompt = TotalTask.prompt(task)
    return replace(
        prompt, ask=Ask.READ, line="", tip="", enter="next", can_hint=False, can_skip=False
    )


def _put_right(task: SecondTry) -> Note:
    text = "That's it." if task.is_shown else "You put it right!"
    return Note(text, Tone.GOOD)


def _cheer(responses: Sequence[Response]) -> Note:
    """Praise a right answer, in different words from one question to the next."""
    text = _CHEERS[len(responses) % len(_CHEERS)]
    if run := run_to_cheer(responses):
        text = f"{text} {run.words}"
    return Note(text, Tone.GOOD)
