"""What a tap or a click on a die or on the board means."""

from exercises.dice import Color, Die
from exercises.target.solver import worth
from exercises.thirteen_up.review import Standing
from tutor.activities.core.activity import Activity
from tutor.activities.core.prompt import Ask, Prompt


def takes_numbers(prompt: Prompt) -> bool:
    return prompt.ask is Ask.MARKS or (prompt.ask is Ask.LINE and prompt.in_lesson)


def needs_a_pad(prompt: Prompt) -> bool:
    """A lesson that asks for a number of its board needs none: the board is the pad."""
    is_on_the_board = prompt.in_lesson and prompt.top and not prompt.arithmetic
    return prompt.ask is Ask.LINE and not is_on_the_board


def takes_die(prompt: Prompt, place: int) -> bool:
    if prompt.unrolled and prompt.ask in (Ask.READ, Ask.READY):
        return True
    is_a_choice = any(place in choice.dice for choice in prompt.choices)
    return is_a_choice or prompt.ask is Ask.MARKS or (prompt.ask is Ask.LINE and prompt.takes_dice)


def tap_number(activity: Activity, number: int) -> None:
    prompt = activity.prompt
    if prompt.ask is Ask.LINE:
        activity.answer(str(number))
    elif prompt.cells.get(number) in (Standing.MARKED, Standing.FOUND) and not prompt.optional:
        activity.unmark(number)
    else:
        activity.mark(str(number))


def tap_die(activity: Activity, place: int, typed: str) -> str:
    """It rolls, picks, marks or answers. Returns what to add to the working `typed` so far."""
    prompt = activity.prompt
    die = prompt.dice[place]
    if choices := [choice for choice in prompt.choices if place in choice.dice]:
        activity.answer(choices[0].key)
    elif prompt.unrolled:
        activity.go_on()
    elif prompt.ask is Ask.MARKS and not typed:
        tap_number(activity, die.value)
    elif prompt.ask is Ask.LINE and not prompt.symbols:
        activity.answer(str(die.value))
    else:
        return in_working(die, has_a_sign=typed[-1:].isdecimal() or typed.endswith(")"))
    return ""


def in_working(die: Die, *, has_a_sign: bool) -> str:
    """A die as it is written in working. After a number, it brings its own sign."""
    sign = {Color.RED: "-", Color.GREEN: "×"}.get(die.color, "+") if has_a_sign else ""
    return f"{sign}{worth(die)}"
