"""What a tap or a click on a die or on the board means."""

from exercises.dice import Color, Die
from exercises.target.solver import worth
from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask, Prompt

_SIGNS = {Color.RED: "-", Color.GREEN: "×"}


def takes_numbers(prompt: Prompt) -> bool:
    """Whether a tap on a number of the board does anything."""
    return prompt.ask is Ask.MARKS or (prompt.ask is Ask.LINE and prompt.in_lesson)


def needs_a_pad(prompt: Prompt) -> bool:
    """Whether to show the number pad. A lesson that asks for a number on its board needs none."""
    is_on_the_board = prompt.in_lesson and prompt.top and not prompt.arithmetic
    return prompt.ask is Ask.LINE and not is_on_the_board


def takes_die(prompt: Prompt, place: int) -> bool:
    """Whether a tap on the die in this position does anything."""
    if prompt.unrolled and prompt.ask in (Ask.READ, Ask.READY):
        return True
    if any(place in choice.dice for choice in prompt.choices):
        return True
    if prompt.ask is Ask.LINE:
        return prompt.takes_dice
    return prompt.ask is Ask.MARKS


def tap_number(activity: Activity, number: int) -> None:
    """Give a number of the board as the answer, or mark it, or take its mark back."""
    prompt = activity.prompt
    is_marked = prompt.cells.get(number) in (Standing.MARKED, Standing.FOUND)
    if prompt.ask is Ask.LINE:
        activity.answer(str(number))
    elif is_marked and not prompt.optional:
        activity.unmark(number)
    else:
        activity.mark(str(number))


def tap_die(activity: Activity, place: int, typed: str) -> str:
    """Roll, pick, mark or answer with a die. Return any text to add to the answer box.

    `typed` is the working that the box holds so far.
    """
    prompt = activity.prompt
    die = prompt.dice[place]
    choices = [choice for choice in prompt.choices if place in choice.dice]
    if choices:
        activity.answer(choices[0].key)
    elif prompt.unrolled:
        activity.go_on()
    elif prompt.ask is Ask.MARKS and not typed:
        tap_number(activity, die.value)
    elif prompt.ask is Ask.LINE and not prompt.symbols:
        activity.answer(str(die.value))
    else:
        follows_a_number = typed[-1:].isdecimal() or typed.endswith(")")
        return in_working(die, has_a_sign=follows_a_number)
    return ""


def in_working(die: Die, *, has_a_sign: bool) -> str:
    """Write a die as it appears in working. Its color decides its sign."""
    sign = _SIGNS.get(die.color, "+") if has_a_sign else ""
    return f"{sign}{worth(die)}"
