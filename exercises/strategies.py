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
        """The picture for a listener. If its end is hidden, the last hop is told by its length."""
        stops = [signed(stop) for stop in self.stops]
        if not self.hide_end:
            landings = ", then ".join(stops[1:])
            return f"The hops go from {stops[0]} to {landings}."
        change = self.stops[-1] - self.stops[-2]
        direction = "on" if change > 0 else "back"
        last_hop = f"{direction} {abs(change)}"
        if len(stops) == 2:
            return f"From {stops[0]}, hop {last_hop}."
        known_stops = ", to ".join(stops[:-1])
        return f"The hops go from {known_stops}. Then hop {last_hop} more."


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
        """The picture for a listener, without its unknown part."""
        all_dots = self.groups * self.size
        if self.unknown == "groups":
            return f"The picture has {all_dots} dots, in rows of {self.size}."
        if self.unknown == "size":
            rows = counted(self.groups, "equal row")
            return f"The picture has {all_dots} dots, in {rows}."
        rows = counted(self.groups + self.spare, "row")
        dots = counted(self.size, "dot")
        words = f"The picture has {rows} of {dots}."
        if self.spare:
            spare_rows_are = counted(self.spare, "row is", "rows are")
            words += f" {spare_rows_are} crossed out."
        return words


class TenFrames(NamedTuple):
    """Dots in frames of ten: `first` of them, and then `more`, or that many taken away."""

    first: int
    more: int
    unknown: str = ""
    """It is "more" if that is the answer, and so is not to be told."""

    @property
    def crossed_places(self) -> range:
        """The places of the dots that are taken away, counted from 0.

        They are the last dots, except that a number under ten is taken from the full ten, as the
        hints say to.
        """
        taken = max(-self.more, 0)
        is_from_the_ten = 0 < taken < 10 < self.first
        end = 10 if is_from_the_ten else self.first
        return range(end - taken, end)

    @property
    def in_words(self) -> str:
        """The picture for a listener, without its unknown part."""
        dots = counted(self.first, "dot")
        if self.unknown:
            direction = "up" if self.more > 0 else "crossed out, down"
            total = self.first + self.more
            return f"The picture has {dots}, and then some {direction} to {total}."
        if self.more > 0:
            return f"The picture has {dots}, and {self.more} more."
        if self.more < 0:
            return f"The picture has {dots}, with {-self.more} crossed out."
        return f"The picture has {dots}."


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
    blanks = {}
    for name, value in numbers.items():
        blanks[name] = signed(value) if isinstance(value, int) else value
    nudge = content.words("hints", "totals", key, "nudge", **blanks)
    plan = content.words("hints", "totals", key, "plan", **blanks)
    return Strategy(nudge, plan, tuple(steps), picture)


def sum_step(*terms: int) -> Step:
    return Step(sum_text(terms), sum(terms))


def times_step(groups: int, size: int) -> Step:
    return Step(f"{groups} × {size}", groups * size)


def hops(start: int, *lengths: int) -> tuple[list[Step], NumberLine]:
    """The steps and the number line for hops of these lengths. A negative length hops back."""
    stops = tuple(accumulate(lengths, initial=start))
    steps = [sum_step(stop, length) for stop, length in zip(stops, lengths, strict=False)]
    return steps, NumberLine(stops)


def hops_of_one(start: int, change: int) -> NumberLine:
    """A number line that counts on by ones, or back for a negative `change`."""
    step = 1 if change > 0 else -1
    end = start + change
    return NumberLine(tuple(range(start, end + step, step)))


def equal_hops(length: int, count: int) -> NumberLine:
    """A number line of equal hops from 0, where the answer is how many there are."""
    stops = accumulate([length] * count, initial=0)
    return NumberLine(tuple(stops), counts_hops=True)
