"""How much a few answers can show."""

from math import comb, sqrt


def at_least(count: float, of: float) -> float:
    """The lowest share that this many is likely to have come from (Wilson, two standard errors)."""
    if not of:
        return 0.0
    spread = sqrt(max(count * (of - count), 0) / of + 1)
    return (count + 2 - 2 * spread) / (of + 4)


def at_most(count: float, of: float) -> float:
    return 1 - at_least(of - count, of)


def chance_of(misses: int, asked: int, chance: float) -> float:
    """Of this many misses or more."""
    return sum(
        comb(asked, count) * chance**count * (1 - chance) ** (asked - count)
        for count in range(misses, asked + 1)
    )
