"""Read a roll of real dice, as a family types it."""

import re
from collections.abc import Sequence
from itertools import permutations
from math import isqrt

from exercises.answers import in_digits
from exercises.dice import Color, DiceSet, Die, unrolled
from exercises.errors import Illegal, Unreadable
from exercises.phrases import counted, listed

_OPERATORS = {"+": "+", "add": "+", "-": "−", "subtract": "−"} | dict.fromkeys(
    ("x", "×", "*", "times", "multiply"), "×"
)
_FILLER = r"\b(and|basic|advanced|purple|sqrt|roots?|squared?)\b|\^ ?2|[√²,./:]"


def read_operator(text: str, dice: DiceSet) -> str:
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
            raise Illegal(f"That roll needs {counted(len(hand), f'{color} number')}.")
        if color is Color.ROOTS:
            shown = [_root(number, hand[0], dice) for number in shown]
        faces += _fitted(hand, shown, dice)
    return tuple(faces)


def read_any_faces(text: str, kind: str, worth: range) -> list[int]:
    """The faces of a family's own root or square die, typed as they are printed."""
    printed = {Die(kind, value).face.strip("√²"): value for value in worth}
    words = re.sub(_FILLER, " ", in_digits(text)).split()
    for word in words:
        if word not in printed:
            first = Die(kind, worth[0]).face
            last = Die(kind, worth[-1]).face
            what = "perfect squares " if kind == "root" else ""
            raise Illegal(f"{word[:20]} can't be a face. Use {what}from {first} to {last}.")
    return [printed[word] for word in words]


def _by_color(text: str, colors: Sequence[Color]) -> list[tuple[Color, int]]:
    named = {word: color for color in Color for word in (color.value, color.value[0])}
    named["r"] = Color.RED
    typed: list[tuple[Color | None, int]] = []
    color = None
    for word in re.findall(r"\d+|[^\d\s]+", re.sub(_FILLER, " ", in_digits(text))):
        if word.isdecimal():
            typed.append((color, int(word)))
        elif named.get(word) in colors:
            color = named[word]
        else:
            raise Unreadable("Type the numbers on the dice, with spaces between them.")
    if len(typed) != len(colors):
        needs = f"That roll needs {counted(len(colors), 'number')}, not {len(typed)}."
        raise Illegal(f"{needs} Put a space between them." if len(typed) < len(colors) else needs)
    if color and typed[0][0] is None and len(set(colors)) > 1:
        raise Unreadable("Put each color before its numbers, like this: black 5 10 red 3.")
    return [(color or usual, number) for (color, number), usual in zip(typed, colors, strict=True)]


def _root(square: int, kind: str, dice: DiceSet) -> int:
    if isqrt(square) ** 2 != square:
        shown = listed(Die(kind, face).face for face in sorted(set(dice.faces[kind])))
        raise Illegal(f"The root die has no √{square}. It has {shown}.")
    return isqrt(square)


def _fitted(hand: Sequence[str], shown: Sequence[int], dice: DiceSet) -> Sequence[int]:
    """The faces as typed if they fit their dice, else in an order that does."""
    orders = [shown] if len(set(hand)) == 1 else list(permutations(shown))

    def misfits(faces: Sequence[int]) -> int:
        return sum(face not in dice.faces[kind] for kind, face in zip(hand, faces, strict=True))

    return [die.value for die in dice.landed(hand, min(orders, key=misfits))]
