"""Everything that can happen in a game. A roll carries its faces, so a list of actions is a
whole game: saving, resuming and playing with real dice are one mechanism.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True, slots=True)
class Roll:
    """The dice land, in the order that they were thrown."""

    faces: tuple[int, ...]
    operator: str = ""


@dataclass(frozen=True, slots=True)
class Reroll:
    """One die of a matching pair is rolled again."""

    place: int
    face: int


@dataclass(frozen=True, slots=True)
class Keep:
    """No more rerolls."""


@dataclass(frozen=True, slots=True)
class Done:
    """The roller's marks, handed in."""

    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Spot:
    """A helper points out a number that the roller missed."""

    number: int


@dataclass(frozen=True, slots=True)
class Steal:
    """An opponent names a number that they think the roller missed."""

    number: int


@dataclass(frozen=True, slots=True)
class Take:
    """A stealer crosses off a number of their choice."""

    number: int


@dataclass(frozen=True, slots=True)
class Pass:
    """Stop helping or stealing."""


@dataclass(frozen=True, slots=True)
class Pick:
    """A player takes a color for the round."""

    color: str


@dataclass(frozen=True, slots=True)
class Call:
    """A caller says how close black and green will be."""

    call: str


@dataclass(frozen=True, slots=True)
class Worked:
    """The total that was waiting has been worked out."""


Action = Roll | Reroll | Keep | Done | Spot | Steal | Take | Pass | Pick | Call | Worked

_BY_KEY: dict[str, type[Action]] = {
    "roll": Roll,
    "reroll": Reroll,
    "keep": Keep,
    "done": Done,
    "spot": Spot,
    "steal": Steal,
    "take": Take,
    "pass": Pass,
    "pick": Pick,
    "call": Call,
    "worked": Worked,
}
_KEYS = {kind: key for key, kind in _BY_KEY.items()}


def as_data(action: Action) -> dict[str, Any]:
    """The action as a dict that can be saved as JSON. Its key "do" names the kind of action."""
    data: dict[str, Any] = {"do": _KEYS[type(action)]}
    for field in fields(action):
        data[field.name] = getattr(action, field.name)
    return data


def from_data(data: Mapping[str, Any]) -> Action:
    """The action that `as_data` described. Any other keys in `data` are ignored."""
    kind = _BY_KEY[data["do"]]
    arguments: list[Any] = []
    for field in fields(kind):
        value = data[field.name]
        if isinstance(value, list):  # JSON has no tuples.
            value = tuple(value)
        arguments.append(value)
    return kind(*arguments)
