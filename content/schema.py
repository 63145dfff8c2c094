"""The shape of each table, so that a bad edit gets a sentence and never a crash.

A shape is a type; a range, tuple or pattern of the values allowed; `[shape]` for a list; `KeyOf`;
or a dict of shapes, where "name?" may be left out and "*" stands for any key.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

Problem = tuple[list[str], str]
"""The keys that lead to a value, and what is wrong with it."""


class KeyOf(NamedTuple):
    """Must name a row of a table."""

    table: str
    section: str = ""


_COUNT, _WAYS = range(1, 10_001), "one-black lone-red two-added two-subtracted three-dice many-dice"
_DIE, _SKILL = KeyOf("dice", "kinds"), KeyOf("skills")
_STOP = KeyOf("path", "stops")
_BY_WAY = dict.fromkeys(_WAYS.split(), str)
_STRENGTH = {"thinks": float, "finds": dict.fromkeys(_BY_WAY, float)}
_SAYS = dict.fromkeys(("hello", "nice", "mine", "won", "lost", "tied"), str)
_COLORS = ("black", "red", "green", "roots", "square")
_RULES: dict[str, Any] = {"top?": KeyOf("boards"), "target?": _COUNT, "rounds?": _COUNT}
_RULES |= dict.fromkeys(("by_sum?", "unaided?", "by_rounds_won?", "advanced?"), bool)
_OPTIONS = ("together", "by_sum", "rerolls", "cancel", "two_dice", "target", "rounds")
_WORDS = {"say": str, "line?": str, "why?": str, "sum?": str, "answer?": int}
_SHOWN_DIE = re.compile(r"(black|red|green|root|square) (1[0-8]|[2-9])")
_HEX = re.compile("#[0-9a-f]{6}")
_MAY_BE_EMPTY = (_OPTIONS, str)
"""A list of anything else must have something in it."""
_DRAWN = {
    "dice?": [_SHOWN_DIE],
    "white?": str,
    "lit?": [range(7)],
    "top?": _COUNT,
    "crossed?": [_COUNT],
}
_CALL = {"within": int, "pays": int, "wipes?": bool, "costs?": int}
_SKILL_ROW: dict[str, Any] = {"title": str, "example": str, "codes": [str], "together?": str}
_SKILL_ROW |= {"asks?": str, "line?": str, "grade?": range(13), "board?": KeyOf("boards")}
_SKILL_ROW |= {"weights?": {"*": float}}
_RELEASED_SKILLS = """13-up 21-up 35-up steal board-total add subtract black-sum multiply compare
running-total square root red-penalty hidden-die bigger puzzle"""
"""Games ask these, and stored answers name them, so they cannot be taken out."""

SHAPES: dict[str, Any] = {
    "boards": {"*": {"dice": [_DIE], "turns": _COUNT, "seconds": range(5, 601)}},
    "calls": dict.fromkeys(("bingo", "bango", "bongo"), _CALL),
    "computers": {
        "names": [str],
        "says": _SAYS,
        "strengths": dict.fromkeys(("easy", "medium", "hard", "*"), _STRENGTH),
    },
    "dice": {
        "operator": [("+", "−", "×")],
        "kinds": {"*": {"color": _COLORS, "faces": [range(1, 21)], "advanced?": bool}},
        "hands": {color: [_DIE] for color in _COLORS},
    },
    "difficulty": {"cross-off": {"*": float}},
    "games": {
        "*": {"title": str, "blurb": str, "family": ("thirteen-up", "color-up"), "timed?": bool}
        | {"players": [range(1, 9)], "options": [_OPTIONS]}
        | {"rules": _RULES, "rules_by_players?": {"*": _RULES}}
    },
    "hints": {"totals": {"*": {"nudge": str, "plan?": str}}, "cross-off": {"*": str}}
    | {"puzzles": {"*": {"tip": str, "nudge": str, "plan": str}}}
    | dict.fromkeys(("nudges", "advice", "kinds", "short-kinds"), _BY_WAY),
    "lessons": {"*": [_WORDS | _DRAWN | {"hops?": [int], "dots?": [_COUNT], "frames?": [int]}]},
    "mistakes": {"*": {"name": str, "says?": str, "repair?": str, "together?": str}},
    "path": {
        "lands": {"*": str},
        "stops": {
            "*": {"land": KeyOf("path", "lands"), "title": str, "behind?": range(13)}
            | {"skill?": _SKILL, "facts?": [str], "kind?": str, "game?": KeyOf("games")}
            | {"needs?": [_STOP], "rests_on?": [_STOP], "lesson?": str, "rival?": str}
            | {"table?": range(2, 13), "example?": str, "together?": str}
        },
        "prizes": {"*": {"title": str, "stops": _COUNT, "hat?": str, "hue?": int, "tile?": _HEX}},
    },
    "ranks": {"*": range(1000)},
    "rivals": {
        "*": {"name": str, "plays": str, "game": KeyOf("games"), "says": _SAYS, "likes?": _COLORS}
        | _STRENGTH
    },
    "skills": dict.fromkeys((*_RELEASED_SKILLS.split(), "*"), _SKILL_ROW),
}
_NAMES = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


def problems(value: Any, shape: Any, read: Callable[[str], Any], *at: str) -> Iterator[Problem]:
    """`read` gives another table as it was written."""
    if isinstance(shape, dict) and isinstance(value, dict):
        for name in shape:
            if name[-1] not in "?*" and name not in value:
                yield [*at, name], "is missing"
        for key, inner in value.items():
            wanted = shape.get(key) or shape.get(f"{key}?") or shape.get("*")
            if wanted is None:
                yield [*at, key], "is not a key that belongs there"
            elif type(inner) is not wanted:
                yield from problems(inner, wanted, read, *at, key)
    elif (
        isinstance(shape, list) and isinstance(value, list) and (value or shape[0] in _MAY_BE_EMPTY)
    ):
        for place, inner in enumerate(value, 1):
            if type(inner) is not shape[0]:
                yield from problems(inner, shape[0], read, *at, str(place))
    elif wanted := _wanted(value, shape, read):
        yield list(at), f"must be {wanted}, not {value!r:.40}"


def _wanted(value: Any, shape: Any, read: Callable[[str], Any]) -> str:
    """What the value should have been. Empty if it is that."""
    if isinstance(shape, KeyOf):
        rows = read(shape.table).get(shape.section, {}) if shape.section else read(shape.table)
        return "" if str(value) in rows else f"named in {shape.table}.toml"
    if isinstance(shape, re.Pattern):
        return "" if shape.fullmatch(str(value)) else f"written as {shape.pattern}"
    if isinstance(shape, range):
        return "" if type(value) is int and value in shape else f"from {shape[0]} to {shape[-1]}"
    if isinstance(shape, tuple):
        return "" if value in shape else f"one of {', '.join(shape)}"
    if isinstance(shape, type):
        return "" if type(value) is shape or (type(value), shape) == (int, float) else _NAMES[shape]
    return "a list with something in it" if isinstance(shape, list) else "a table"
