"""All that a prompt shows, in sentences: enough to answer it with eyes shut."""

from collections.abc import Iterator, Sequence

from exercises.dice import named
from exercises.phrases import listed
from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.device import Device
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Choice, Prompt
from tutor.activities.core.taps import needs_a_pad
from tutor.voice.script import AtFirst, Once, OnRequest

_STILL_OPEN = (None, Standing.OPEN, Standing.FALSE, Standing.MARKED)
_MOST_WAYS = 4


def is_silent(activity: Activity) -> bool:
    """Whether it is a drill or a turn against a clock. Speaking would stop their clocks."""
    return bool(activity.again or activity.countdown)


def remarks_in(activity: Activity, notes: Sequence[Note]) -> list[str]:
    """The texts of the notes that should be said.

    A note that is drawn is left out, since it is said as part of its prompt. But a scoreboard is
    no part of a prompt, so an activity that has one says all of its notes.
    """
    has_scoreboard = activity.scoreboard is not None
    return [note.text for note in notes if has_scoreboard or not note.drawn]


def words_of(prompt: Prompt, device: Device, remarks: Sequence[str] = ()) -> Iterator[str]:
    """What is shown, and then how to answer it."""
    yield from shown_in_words(prompt, device, remarks)
    if prompt.ask not in (Ask.CHEER, Ask.WATCH):
        yield from _what_to_do(prompt, device)


def shown_in_words(prompt: Prompt, device: Device, remarks: Sequence[str]) -> Iterator[str]:
    """What is shown, without how to answer. That suits a screen reader, which finds the buttons."""
    yield from remarks
    if prompt.ask is Ask.WATCH:
        return
    if prompt.ask is Ask.CHEER:
        yield prompt.arithmetic
        return
    text = device.worded(prompt.text)
    if prompt.arithmetic:
        text = _once_if_routine(prompt, text)
    yield text
    yield from _on_the_table(prompt, remarks)
    yield prompt.picture.in_words if prompt.picture else ""
    yield from prompt.steps
    is_tapping_faces = prompt.faces and device is Device.TOUCH
    if not is_tapping_faces:
        tip = device.worded(prompt.tip)
        yield _once_if_routine(prompt, tip)


def _once_if_routine(prompt: Prompt, text: str) -> str:
    """Mark the text to be said only once, unless it is a hint, is in a lesson or has a number."""
    has_a_number = any(map(str.isdigit, text))
    if prompt.tone is Tone.HINT or prompt.in_lesson or has_a_number:
        return text
    return Once(text)


def _on_the_table(prompt: Prompt, remarks: Sequence[str]) -> Iterator[str]:
    """The arithmetic or else the dice, then the board, and then any ways that were missed."""
    dice_in_words = prompt.dice_in_words or named(prompt.dice)
    if prompt.arithmetic:
        yield prompt.arithmetic
    elif dice_in_words and not prompt.unrolled:
        sentence = f"The dice show {dice_in_words}"
        is_asking = prompt.ask in (Ask.LINE, Ask.MARKS, Ask.CHOICE)
        is_in_a_remark = any(dice_in_words in remark for remark in remarks)
        if is_asking and not is_in_a_remark:
            yield AtFirst(sentence)
        else:
            yield OnRequest(sentence)
    if prompt.ask is Ask.MARKS:
        yield from _board(prompt)
    yield from _missed_ways(prompt)


def _missed_ways(prompt: Prompt) -> Iterator[str]:
    """The ways that a review shows as missed. Only the first few are said without asking."""
    lines = (line for column in prompt.ways for line in column.lines)
    missed = [line.text for line in lines if line.standing is Standing.MISSED]
    for place, way in enumerate(missed):
        sentence = f"And {way}" if place else f"This was hiding: {way}"
        yield sentence if place < _MOST_WAYS else OnRequest(sentence)


def _board(prompt: Prompt) -> Iterator[str]:
    """What is crossed off or what is open, whichever is quicker to say, and then each mark."""
    marked = []
    still_open = []
    crossed = []
    for number in range(prompt.first, prompt.top + 1):
        standing = prompt.cells.get(number)
        if standing is Standing.MARKED:
            marked.append(number)
        if standing in _STILL_OPEN:
            still_open.append(number)
        else:
            crossed.append(number)
    yield Once(f"The board goes up to {prompt.top}") if prompt.first == 1 else ""
    if len(crossed) > len(still_open):
        yield AtFirst(f"Still open: {listed(still_open) or 'nothing'}")
    elif crossed:
        yield AtFirst(f"Crossed off: {listed(crossed)}")
    for number in marked:
        yield f"{number} is marked"


def _what_to_do(prompt: Prompt, device: Device) -> Iterator[str]:
    """How to take each choice and give an answer, and how to type signs, get a hint or erase."""
    for choice in prompt.choices:
        yield _how_to_choose(choice, prompt, device)
    yield _how_to_answer(prompt, device)
    if prompt.ask is Ask.LINE:
        yield Once(device.symbols_by_ear(prompt))
    if prompt.can_hint:
        yield Once(device.hint_by_ear)
    if needs_a_pad(prompt) and not prompt.faces:
        yield OnRequest(device.erase_by_ear)


def _how_to_choose(choice: Choice, prompt: Prompt, device: Device) -> str:
    if prompt.ask in (Ask.CHOICE, Ask.WAIT):
        return device.choose_by_ear(choice.key, choice.label, choice.detail)
    if choice.dice and device is Device.TOUCH:
        return f"To {choice.label}, tap that die."
    sentence = device.choose_by_ear(choice.key, choice.label)
    return sentence if choice.dice else OnRequest(sentence)


def _how_to_answer(prompt: Prompt, device: Device) -> str:
    """The instruction, which is said only once for an ordinary question."""
    instruction = device.answer_by_ear(prompt)
    if prompt.ask in (Ask.READ, Ask.READY) or prompt.optional:
        return instruction
    shows_the_answer = "=" in prompt.arithmetic and "?" not in prompt.arithmetic
    is_to_copy = prompt.ask is Ask.LINE and shows_the_answer
    if is_to_copy and device is Device.TOUCH:
        return instruction
    return Once(instruction)
