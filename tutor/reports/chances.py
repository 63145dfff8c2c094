"""How much a few answers can show."""

from math import comb, sqrt


def lowest_likely_share(count: float, total: float) -> float:
    """The lowest true share that is likely to give `count` out of `total`.

    It is the lower end of Wilson's interval, at two standard errors.
    """
    if not total:
        return 0.0
    variance = max(count * (total - count), 0) / total
    spread = sqrt(variance + 1)
    return (count + 2 - 2 * spread) / (total + 4)


def highest_likely_share(count: float, total: float) -> float:
    """The highest true share that is likely to give `count` out of `total`."""
    return 1 - lowest_likely_share(total - count, total)


def chance_of_at_least(misses: int, asked: int, miss_chance: float) -> float:
    """The chance of this many misses or more, if each answer is a miss with `miss_chance`."""

    def chance_of_exactly(count: int) -> float:
        return comb(asked, count) * miss_chance**count * (1 - miss_chance) ** (asked - count)

    return sum(map(chance_of_exactly, range(misses, asked + 1)))
