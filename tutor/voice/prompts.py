"""All that a prompt shows, in sentences: enough to answer it with eyes shut."""

from collections.abc import Iterator, Sequence

from exercises.dice import named
from exercises.phrases import listed
from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.device import Device
from tutor.activities.core.note import Note, Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.taps import needs_a_pad
from tutor.voice.script import AtFirst, Once, OnRequest

_STILL_OPEN = (None, Standing.OPEN, Standing.FALSE)
_MOST_WAYS = 4


def is_silent(activity: Activity) -> bool:
    """A drill is, and any turn against a clock, since speaking would stop that clock."""
    return bool(activity.again or activity.countdown)


def remarks_in(activity: Activity, notes: Sequence[Note]) -> list[str]:
    """A note that is drawn is said from its prompt, unless it is a scoreboard that draws it."""
    has_scoreboard = activity.scoreboard is not None
    return [note.text for note in notes if has_scoreboard or not note.drawn]


def words_of(prompt: Prompt, device: Device, remarks: Sequence[str] = ()) -> Iterator[str]:
    """What is shown, and then how to answer it."""
    yield from shown_in_words(prompt, device, remarks)
    if prompt.ask not in (Ask.CHEER, Ask.WATCH):
        yield from _what_to_do(prompt, device)


def shown_in_words(prompt: Prompt, device: Device, remarks: Sequence[str]) -> Iterator[str]:
    """This much is for a screen reader too, which finds the buttons by itself."""
    yield from remarks
    if prompt.ask is Ask.CHEER:
        yield prompt.arithmetic
    elif prompt.ask is not Ask.WATCH:
        text = device.worded(prompt.text)
        yield _standing(prompt, text) if prompt.arithmetic else text
        yield from _on_the_table(prompt, remarks)
        yield prompt.picture.in_words if prompt.picture else ""
        yield from prompt.steps
        if not (prompt.faces and device is Device.TOUCH):
            yield _standing(prompt, device.worded(prompt.tip))


def _standing(prompt: Prompt, text: str) -> str:
    """Help after a miss is always said, and so is anything with a number in it."""
    is_particular = prompt.tone is Tone.HINT or prompt.in_lesson or any(map(str.isdigit, text))
    return text if is_particular else Once(text)


def _on_the_table(prompt: Prompt, remarks: Sequence[str]) -> Iterator[str]:
    shown = prompt.dice_in_words or named(prompt.dice)
    is_asking = prompt.ask in (Ask.LINE, Ask.MARKS, Ask.CHOICE)
    if prompt.arithmetic:
        yield prompt.arithmetic
    elif shown and not prompt.unrolled:
        dice = f"The dice show {shown}"
        is_news = is_asking and not any(shown in remark for remark in remarks)
        yield AtFirst(dice) if is_news else OnRequest(dice)
    if prompt.ask is Ask.MARKS:
        yield from _board(prompt)
    ways = (line for column in prompt.ways for line in column.lines)
    missed = [line.text for line in ways if line.standing is Standing.MISSED]
    for place, way in enumerate(missed):
        words = f"And {way}" if place else f"This was hiding: {way}"
        yield words if place < _MOST_WAYS else OnRequest(words)


def _board(prompt: Prompt) -> Iterator[str]:
    """What is crossed off, or what is open: whichever is quicker to say."""
    board = range(prompt.first, prompt.top + 1)
    marked = [number for number in board if prompt.cells.get(number) is Standing.MARKED]
    still_open = [
        number for number in board if prompt.cells.get(number) in _STILL_OPEN or number in marked
    ]
    crossed = [number for number in board if number not in still_open]
    yield Once(f"The board goes up to {prompt.top}") if prompt.first == 1 else ""
    if len(crossed) > len(still_open):
        yield AtFirst(f"Still open: {listed(still_open) or 'nothing'}")
    elif crossed:
        yield AtFirst(f"Crossed off: {listed(crossed)}")
    yield from (f"{number} is marked" for number in marked)


def _what_to_do(prompt: Prompt, device: Device) -> Iterator[str]:
    for choice in prompt.choices:
        if prompt.ask in (Ask.CHOICE, Ask.WAIT):
            yield device.choose_by_ear(choice.key, choice.label, choice.detail)
        elif choice.dice and device is Device.TOUCH:
            yield f"To {choice.label}, tap that die."
        else:
            words = device.choose_by_ear(choice.key, choice.label)
            yield words if choice.dice else OnRequest(words)
    how = device.answer_by_ear(prompt)
    is_to_copy = (
        prompt.ask is Ask.LINE and "=" in prompt.arithmetic and "?" not in prompt.arithmetic
    )
    is_always_said = prompt.ask in (Ask.READ, Ask.READY) or prompt.optional
    yield how if is_always_said or (is_to_copy and device is Device.TOUCH) else Once(how)
    yield Once(device.symbols_by_ear(prompt)) if prompt.ask is Ask.LINE else ""
    yield Once(device.hint_by_ear) if prompt.can_hint else ""
    yield OnRequest(device.erase_by_ear) if needs_a_pad(prompt) and not prompt.faces else ""
