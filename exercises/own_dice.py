"""Read a roll of real dice, as a family types it."""

import re
from collections.abc import Sequence
from itertools import permutations
from math import isqrt

from exercises.answers import in_digits
from exercises.dice import Color, DiceSet, Die, unrolled
from exercises.errors import Illegal, Unreadable
from exercises.phrases import counted

_OPERATORS = {
    **dict.fromkeys(("+", "add"), "+"),
    **dict.fromkeys(("-", "subtract"), "−"),
    **dict.fromkeys(("x", "×", "*", "times", "multiply"), "×"),
}
_COLOR_WORDS = {color.value: color for color in Color}
_COLOR_WORDS |= {"b": Color.BLACK, "r": Color.RED, "g": Color.GREEN, "s": Color.SQUARE}
_FILLER = r"\b(and|basic|advanced|purple|sqrt|roots?|squared?)\b|\^ ?2|[√²,./:]"


def read_operator(text: str, dice: DiceSet) -> str:
    """The face of the white die: "+", "−" or "×"."""
    operator = _OPERATORS.get(in_digits(text).strip())
    if operator is None:
        raise Unreadable("Type what the white die shows: +, - or x.")
    if operator not in dice.operators:
        raise Illegal(f"The white die has no {operator}.")
    return operator


def read_faces(text: str, kinds: Sequence[str], dice: DiceSet) -> tuple[int, ...]:
    """A face for each kind of die: "5 10 3", or "red 3, black 10, 5".

    Dice of one color may come in any order. A root is typed as it is printed: 49 for √49.
    """
    colors = [die.color for die in unrolled(kinds)]
    typed = _by_color(text, colors)
    faces: list[int] = []
    for color in dict.fromkeys(colors):
        hand = [kind for kind, its_color in zip(kinds, colors, strict=True) if its_color is color]
        shown = [number for its_color, number in typed if its_color is color]
        if len(shown) != len(hand):
            needed = counted(len(hand), f"{color} number")
            raise Illegal(f"That roll needs {needed}.")
        if color is Color.ROOTS:
            shown = [_root(number, hand[0], dice) for number in shown]
        faces += _fitted(hand, shown, dice)
    return tuple(faces)


def read_any_faces(text: str, kind: str, worth: range) -> list[int]:
    """The faces of a family's own root or square die, typed as they are printed.

    `worth` is the values that a face may have, where √49 and 7² both have the value 7.
    """
    printed = {Die(kind, value).face.strip("√²"): value for value in worth}
    words = _without_filler(text).split()
    for word in words:
        if word not in printed:
            first = Die(kind, worth[0]).face
            last = Die(kind, worth[-1]).face
            what = "perfect squares " if kind == "root" else ""
            raise Illegal(f"{word[:20]} can't be a face. Use {what}from {first} to {last}.")
    return [printed[word] for word in words]


def _without_filler(text: str) -> str:
    return re.sub(_FILLER, " ", in_digits(text))


def _by_color(text: str, colors: Sequence[Color]) -> list[tuple[Color, int]]:
    """Each typed number with its color: the last one named before it, or else its die's own."""
    typed: list[tuple[Color | None, int]] = []
    named_color = None
    for word in re.findall(r"\d+|[^\d\s]+", _without_filler(text)):
        if word.isdecimal():
            typed.append((named_color, int(word)))
        elif _COLOR_WORDS.get(word) in colors:
            named_color = _COLOR_WORDS[word]
        else:
            raise Unreadable("Type the numbers on the dice, with spaces between them.")
    _check_count(len(typed), len(colors))
    is_named_late = named_color and typed[0][0] is None
    if is_named_late and len(set(colors)) > 1:
        raise Unreadable("Put each color before its numbers, like this: black 5 10 red 3.")
    return [(color or usual, number) for (color, number), usual in zip(typed, colors, strict=True)]


def _check_count(typed: int, needed: int) -> None:
    """Refuse a roll that has too few numbers or too many."""
    if typed == needed:
        return
    message = f"That roll needs {counted(needed, 'number')}, not {typed}."
    if typed < needed:
        message += " Put a space between them."
    raise Illegal(message)


def _root(square: int, kind: str, dice: DiceSet) -> int:
    """The value of a root die that is typed as it is printed: 7 for 49."""
    root = isqrt(square)
    if root**2 != square:
        raise Illegal(f"The root die has no √{square}. It has {dice.faces_in_words(kind)}.")
    return root


def _fitted(hand: Sequence[str], shown: Sequence[int], dice: DiceSet) -> Sequence[int]:
    """The faces as typed if they fit their dice, else in an order that does."""
    orders = [shown] if len(set(hand)) == 1 else list(permutations(shown))

    def misfits(faces: Sequence[int]) -> int:
        return sum(face not in dice.faces[kind] for kind, face in zip(hand, faces, strict=True))

    best_order = min(orders, key=misfits)
    landed = dice.landed(hand, best_order)  # This refuses a face that still does not fit.
    return [die.value for die in landed]
