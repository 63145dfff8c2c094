"""What a worked answer is made of: steps built from the question's own numbers, and a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import content
from exercises.phrases import counted, signed, sum_text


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

    @property
    def in_words(self) -> str:
        start, *landings = self.stops
        if not self.hide_end:
            return f"The hops go from {signed(start)} to {', then '.join(map(signed, landings))}."
        *known, last = (signed(stop) for stop in self.stops[:-1])
        change = self.stops[-1] - self.stops[-2]
        so_far = f"The hops go from {', to '.join([*known, last])}. Then hop" if known else ""
        way = f"{'on' if change > 0 else 'back'} {abs(change)}"
        return f"{so_far} {way} more." if known else f"From {last}, hop {way}."


class Array(NamedTuple):
    """Groups of `size` dots. The first `known` groups are the easy part."""

    groups: int
    size: int
    known: int
    spare: int = 0
    """Groups that are made on the way, and then taken off."""
    unknown: str = ""
    """Which of "groups" and "size" is the answer, and so is not to be told."""

    @property
    def in_words(self) -> str:
        if self.unknown == "groups":
            return f"The picture has {self.groups * self.size} dots, in rows of {self.size}."
        if self.unknown == "size":
            rows = counted(self.groups, "equal row")
            return f"The picture has {self.groups * self.size} dots, in {rows}."
        taken = f" {counted(self.spare, 'row is', 'rows are')} crossed out." if self.spare else ""
        rows = counted(self.groups + self.spare, "row")
        return f"The picture has {rows} of {counted(self.size, 'dot')}.{taken}"


class TenFrames(NamedTuple):
    """Dots in frames of ten: `first` of them, and then `more`, or that many taken away."""

    first: int
    more: int
    unknown: str = ""
    """It is "more" if that is the answer, and so is not to be told."""

    @property
    def crossed_places(self) -> range:
        """A number under ten is taken from the full ten, as the hints say to."""
        end = 10 if 0 < -self.more < 10 < self.first else self.first
        return range(end + min(self.more, 0), end)

    @property
    def in_words(self) -> str:
        if self.unknown:
            until = f"{'up' if self.more > 0 else 'crossed out, down'} to {self.first + self.more}"
            return f"The picture has {counted(self.first, 'dot')}, and then some {until}."
        change = f"and {self.more} more" if self.more > 0 else f"with {-self.more} crossed out"
        dots = counted(self.first, "dot")
        return f"The picture has {dots}, {change}." if self.more else f"The picture has {dots}."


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
    shown = {
        name: signed(value) if isinstance(value, int) else value for name, value in numbers.items()
    }
    nudge, plan = (
        content.words("hints", "totals", key, part, **shown) for part in ("nudge", "plan")
    )
    return Strategy(nudge, plan, tuple(steps), picture)


def sum_step(*terms: int) -> Step:
    return Step(sum_text(terms), sum(terms))


def times_step(groups: int, size: int) -> Step:
    return Step(f"{groups} × {size}", groups * size)


def hops(start: int, *lengths: int) -> tuple[list[Step], NumberLine]:
    stops = tuple(accumulate(lengths, initial=start))
    return [sum_step(*hop) for hop in zip(stops, lengths, strict=False)], NumberLine(stops)
