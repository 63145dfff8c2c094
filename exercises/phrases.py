"""Numbers and lists, written the way a child reads them."""

from collections.abc import Iterable, Sequence

MINUS = "−"


def signed(number: int) -> str:
    """The number with a real minus sign: −7."""
    return str(number).replace("-", MINUS)


def sum_text(terms: Sequence[int]) -> str:
    """(10, 5, -3) as "10 + 5 − 3"."""
    first, *rest = terms
    return signed(first) + "".join(f" {MINUS if term < 0 else '+'} {abs(term)}" for term in rest)


def listed(items: Iterable[object], last: str = "and") -> str:
    """(2, 3, 5) as "2, 3 and 5"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """ "1 point" or "3 points"."""
    return f"{signed(count)} {noun if count == 1 else plural or noun + 's'}"


def some(things: Sequence[str], most_named: int = 3) -> str:
    """A few by name, and a count of the rest."""
    rest = len(things) - most_named
    return listed([*things[:most_named], f"{rest} more"] if rest > 1 else things)
