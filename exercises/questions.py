"""The shapes of question. Each works out its own answer from the solver or the scoring."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import prod
from typing import NamedTuple

from exercises.color_up.scoring import color_score, settled_by_range
from exercises.dice import Color, Die, values
from exercises.phrases import sum_text
from exercises.puzzles.base import Puzzle
from exercises.thirteen_up.solver import Way, makeable, solve

Terms = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Operation:
    """A kind of arithmetic: its stored key, what it makes of some terms, and how it is written."""

    key: str
    value: Callable[[Terms], int]
    text: Callable[[Terms], str]
    sign: str = ""
    """What stands between its dice, if they can be read as the arithmetic itself."""
    is_equation: bool = False
    """Whether its text is a whole equation, with a ? in the answer's place."""
    tables_of: Callable[[Terms], Terms] | None = None
    """For multiplying or dividing: picks out the terms whose times tables a question is in."""


def _product_text(terms: Terms) -> str:
    return " × ".join(map(str, terms))


def _as_roots(terms: Terms) -> list[str]:
    """The terms as the root dice print them: 7 is √49."""
    return [f"√{root * root}" for root in terms]


SUM = Operation("sum", sum, sum_text, "+")
PRODUCT = Operation("product", prod, _product_text, "×", tables_of=tuple)
SQUARE = Operation("square", lambda terms: terms[0] ** 2, lambda terms: f"{terms[0]}²")
ROOT_SUM = Operation("root-sum", sum, lambda terms: " + ".join(_as_roots(terms)))
ROOT_PRODUCT = Operation("root-product", prod, lambda terms: " × ".join(_as_roots(terms)))


@dataclass(frozen=True, slots=True)
class Total:
    """A question whose answer is one number. A sum's negative terms are taken away."""

    skill: str
    operation: Operation
    terms: Terms
    dice: tuple[Die, ...] = ()
    operator: str = ""
    """The white die's face, where it was rolled."""
    top: int = 0
    """For a board total, the board's top number."""

    @property
    def answer(self) -> int:
        return self.operation.value(self.terms)

    @property
    def arithmetic(self) -> str:
        """Such as "7 × 8" or "√49 + √16"."""
        return self.operation.text(self.terms)

    def equation(self, answer: str = "?") -> str:
        """Such as "7 × 8 = ?" or "7 × ? = 56", with any `answer` in the place of the ?."""
        if self.operation.is_equation:
            return self.arithmetic.replace("?", answer)
        return f"{self.arithmetic} = {answer}"

    @property
    def crossed(self) -> frozenset[int]:
        """For a board total, the numbers that are crossed off."""
        if self.terms[-1] > 0:
            return frozenset(self.terms)
        # The terms are a full board's total, less each number that is still open.
        still_open = {-term for term in self.terms[1:]}
        return frozenset(range(1, self.top + 1)) - still_open


@dataclass(frozen=True, slots=True)
class CrossOff:
    """Find every open number from `first` to `top` that the dice make."""

    skill: str
    dice: tuple[Die, ...]
    top: int
    crossed: frozenset[int] = frozenset()
    """Numbers that are already crossed off, and so not asked for."""
    first: int = 1
    """Above 1, only this window of a big board is asked about."""

    @property
    def ways(self) -> Mapping[int, tuple[Way, ...]]:
        """The numbers to find, with their ways."""
        made = solve(self.dice, self.top)
        return {number: ways for number, ways in made.items() if self._is_open(number)}

    @property
    def answer(self) -> frozenset[int]:
        return frozenset(filter(self._is_open, makeable(self.dice, self.top)))

    @property
    def open(self) -> tuple[int, ...]:
        return tuple(filter(self._is_open, range(1, self.top + 1)))

    def _is_open(self, number: int) -> bool:
        return number >= self.first and number not in self.crossed


class Side(StrEnum):
    """Who wins a round of Color Up."""

    BLACK = "black"
    GREEN = "green"
    TIE = "tie"
    UNSURE = "can't tell"


class Result(NamedTuple):
    """An answer to a `Compare`."""

    side: Side
    margin: int | None = None

    def __str__(self) -> str:
        return f"{self.side} by {self.margin}" if self.margin else str(self.side)


@dataclass(frozen=True, slots=True)
class Compare:
    """Which color wins, and by how much? With only green dice: is the winner already certain?"""

    skill: str
    dice: tuple[Die, ...]

    @property
    def blacks(self) -> tuple[int, ...]:
        return values(self.dice, Color.BLACK)

    @property
    def greens(self) -> tuple[int, ...]:
        return values(self.dice, Color.GREEN)

    @property
    def arithmetic(self) -> str:
        green = f"green {PRODUCT.text(self.greens)}"
        if not self.blacks:
            return green
        return f"black {sum_text(self.blacks)} or {green}"

    @property
    def answer(self) -> Result:
        green = color_score(Color.GREEN, self.greens)
        if not self.blacks:
            winner = settled_by_range(green)
            side = Side(winner) if winner else Side.UNSURE
            return Result(side)
        lead = color_score(Color.BLACK, self.blacks) - green
        if lead == 0:
            return Result(Side.TIE)
        side = Side.BLACK if lead > 0 else Side.GREEN
        return Result(side, abs(lead))


OneAnswer = Total | Compare | Puzzle
"""A question that takes one typed answer, not marks on a board."""
Question = OneAnswer | CrossOff
