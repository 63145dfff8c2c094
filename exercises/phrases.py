"""Numbers and lists, written the way a child reads them."""

from collections.abc import Iterable, Sequence

MINUS = "−"


def signed(number: int) -> str:
    """The number with a real minus sign: −7."""
    return str(number).replace("-", MINUS)


def sum_text(terms: Sequence[int]) -> str:
    """(10, 5, -3) as "10 + 5 − 3"."""
    first, *rest = terms
    text = signed(first)
    for term in rest:
        sign = MINUS if term < 0 else "+"
        text += f" {sign} {abs(term)}"
    return text


def listed(items: Iterable[object], last: str = "and") -> str:
    """(2, 3, 5) as "2, 3 and 5"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    all_but_last = ", ".join(words[:-1])
    return f"{all_but_last} {last} {words[-1]}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 point" or "3 points". Give the `plural` if it is not the noun with an s."""
    if count != 1:
        noun = plural or noun + "s"
    return f"{signed(count)} {noun}"


def some(things: Sequence[str], most_named: int = 3) -> str:
    """A few by name, and a count of the rest: "a, b, c and 2 more". It never says "1 more"."""
    rest = len(things) - most_named
    if rest <= 1:
        return listed(things)
    return listed([*things[:most_named], f"{rest} more"])
