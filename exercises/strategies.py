"""What a worked answer is made of: steps built from the question's own numbers, and a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import content
from exercises.phrases import signed, sum_text


class Step(NamedTuple):
    """One line of working, such as 8 + 2 = 10."""

    arithmetic: str
    value: int

    def __str__(self) -> str:
        return f"{self.arithmetic} = {signed(self.value)}"


@dataclass(frozen=True, slots=True)
class NumberLine:
    """Hops from each stop to the next."""

    stops: tuple[int, ...]
    hide_end: bool = False
    counts_hops: bool = False
    """Whether the answer is the number of hops, and not where they end."""


class Array(NamedTuple):
    """Groups of `size` dots. The first `known` groups are the easy part."""

    groups: int
    size: int
    known: int
    spare: int = 0
    """Groups that are made on the way, and then taken off."""


class TenFrames(NamedTuple):
    """Dots in frames of ten: `first` of them, and then `more`, or that many taken away."""

    first: int
    more: int


Picture = NumberLine | Array | TenFrames


class Strategy(NamedTuple):
    """A way to work a total: a nudge, a plan, and the steps that follow it."""

    nudge: str
    plan: str
    steps: tuple[Step, ...]
    picture: Picture | None = None


def worded(
    key: str, steps: Sequence[Step], picture: Picture | None = None, /, **numbers: int | str
) -> Strategy:
    """A strategy whose nudge and plan are in content/hints.toml, with these numbers filled in."""
    shown = {name: signed(it) if isinstance(it, int) else it for name, it in numbers.items()}
    nudge, plan = (content.words("hints", "totals", key, it, **shown) for it in ("nudge", "plan"))
    return Strategy(nudge, plan, tuple(steps), picture)


def sum_step(*terms: int) -> Step:
    return Step(sum_text(terms), sum(terms))


def times_step(groups: int, size: int) -> Step:
    return Step(f"{groups} × {size}", groups * size)


def hops(start: int, *lengths: int) -> tuple[list[Step], NumberLine]:
    stops = tuple(accumulate(lengths, initial=start))
    return [sum_step(*hop) for hop in zip(stops, lengths, strict=False)], NumberLine(stops)
