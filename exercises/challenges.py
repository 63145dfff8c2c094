"""Challenge codes: a drill's settings and a word, which together fix its rolls forever.

Codes are shared between machines and kept for years, so nothing here may ever change the dice
that a code gives.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from exercises.coded_dice import CodedDice
from exercises.dice import HANDS, STANDARD_DICE, Color, Die
from exercises.errors import Illegal
from exercises.questions import CrossOff, Total
from exercises.rolling import dice_total
from exercises.skills import fact_of
from exercises.skills.divide import quotient
from exercises.thirteen_up.boards import BOARDS

LIMIT_SECONDS = range(5, 601)
ROLL_COUNTS = range(1, 21)
LONGEST_WORD = 40
MATCH = "match"
TABLES_CHECK = "check"
CHECK_QUESTIONS = 25
CHECK_SECONDS = 6
NO_ENTER = "fast"
"""Before a sprint's mode: a right answer moves on by itself."""
DIVIDE = "divide"
_COLORS = {"black": (Color.BLACK,), "green": (Color.GREEN,), "mixed": (Color.BLACK, Color.GREEN)}
SPRINTS = (*_COLORS, DIVIDE)
READING = "reading"
FOCUSES = {
    "one-black": "one",
    "lone-red": "red",
    "two-added": "add",
    "two-subtracted": "take",
    "three-dice": "three",
    "many-dice": "many",
    READING: "read",
}
"""What speed rolls can be aimed at, each with its name in a code. All but one are kinds of way."""
_MATCH_BOARD = 13
_MANY_DICE = 4
MOST_AIMED_FACTS = 5
LETTERS = "bcdfghjkmnpqrstvwxz"
WORD_LENGTH = 5
_TABLE = "(?:1[0-2]|[2-9])"
_FACT = "([pq])([2-9abc])([2-9abc])"
"""A product or a quotient, by its table and its other factor, each one hexadecimal digit."""
_FACTS = f"(?:[pq][2-9abc]{{2}}){{2,{MOST_AIMED_FACTS}}}"
_SPRINT = f"(?:{NO_ENTER})?(?:{'|'.join(SPRINTS)}|(?:x{_TABLE})+|(?:d{_TABLE})+|{_FACTS})"
BOARD_MODE = f"(?:{'|'.join(map(str, BOARDS))})(?:{'|'.join(FOCUSES.values())})?"
OTHER_MODE = f"{MATCH}|{TABLES_CHECK}|{_SPRINT}"
_CHECK_COUNTS = {
    **dict.fromkeys((6, 7, 8, 9, 12), range(2, 5)),
    **dict.fromkeys((3, 4, 5, 11), range(1, 4)),
    **dict.fromkeys((2, 10), range(3)),
}
_EASY_TABLES = (2, 5, 10)
_EASY_COUNT = range(3, 8)
"""How many questions England's check takes from each table, and from these together."""
CHECK_PRACTICE = 3


@dataclass(frozen=True)
class Challenge:
    """A drill's settings, and the word that fixes its dice."""

    mode: str
    """A board such as "13" or "13red", "match", "check", or a sprint such as "fastx7x8"."""
    seconds: int
    """For each roll or turn, or for a whole sprint. With 0, a stopwatch counts up."""
    rolls: int
    """How many speed rolls. 0 in the other modes."""
    word: str

    def __post_init__(self) -> None:
        if not re.fullmatch(f"{BOARD_MODE}|{OTHER_MODE}", self.mode):
            raise Illegal(f"There is no drill {self.mode}.")
        if self.mode == TABLES_CHECK and self.seconds != CHECK_SECONDS:
            raise Illegal(f"The tables check always gives {CHECK_SECONDS} seconds a question.")
        if len({frozenset(question.terms) for question in self.aimed_at}) == 1:
            raise Illegal("A sprint needs at least two different facts.")
        if self.focus == "many-dice" and len(BOARDS[self.top].dice) < _MANY_DICE:
            raise Illegal(f"{self.top} Up has too few dice for that. Choose a bigger board.")
        if self.seconds or not self.top:
            check_limit(self.seconds)
        if self.top and self.rolls not in ROLL_COUNTS:
            raise Illegal(f"A drill can have from {ROLL_COUNTS[0]} to {ROLL_COUNTS[-1]} rolls.")

    @property
    def top(self) -> int:
        """The board, for speed rolls."""
        return int(self.mode[:2]) if self.mode[:2].isdecimal() else 0

    @property
    def board(self) -> int:
        """The board, for speed rolls or a match. 0 for a drill of totals."""
        return _MATCH_BOARD if self.mode == MATCH else self.top

    @property
    def is_aimed(self) -> bool:
        return bool(self.focus or self.aimed_at)

    @property
    def focus(self) -> str:
        """What speed rolls are aimed at, if anything."""
        return next(
            (focus for focus, name in FOCUSES.items() if self.mode == f"{self.top}{name}"), ""
        )

    @property
    def aimed_at(self) -> list[Total]:
        """The questions of a sprint that is aimed at some facts."""
        found = re.findall(_FACT, self.mode) if re.fullmatch(_FACTS, self.totals_asked) else ()
        pairs = ((kind, int(table, 16), int(other, 16)) for kind, table, other in found)
        return [_product(*pair) if kind == "p" else quotient(*pair) for kind, *pair in pairs]

    @property
    def facts(self) -> list[str]:
        """Those that a sprint is aimed at, if any."""
        return [str(fact_of(question)) for question in self.aimed_at]

    @property
    def divides(self) -> bool:
        return self.totals_asked.startswith("d")

    @property
    def is_sprint(self) -> bool:
        return not self.top and self.mode not in (MATCH, TABLES_CHECK)

    @property
    def has_rolls(self) -> bool:
        return self.board > 0

    @property
    def needs_enter(self) -> bool:
        return not self.mode.startswith(NO_ENTER)

    @property
    def totals_asked(self) -> str:
        """A sprint's mode, however it moves on."""
        return self.mode.removeprefix(NO_ENTER)

    @property
    def tables(self) -> list[int]:
        return [int(table) for table in re.findall(f"[xd]({_TABLE})", self.mode)]

    @property
    def setting(self) -> tuple[str, int, int]:
        """Runs with the same setting compete for a best."""
        return self.mode, self.seconds, self.rolls

    @property
    def code(self) -> str:
        rolls = f"{self.rolls}r" if self.top else ""
        word = self.word.upper() if self.word.isascii() else self.word
        return f"{self.mode}-{self.seconds}s{rolls}-".upper() + word

    def same_dice(self, other: "Challenge") -> bool:
        return (self.mode, self.word) == (other.mode, other.word)

    def dice_for(self, moment: object) -> Random:
        """The generator for one roll, which no other roll can disturb."""
        return CodedDice(f"{self.mode}/{self.word}/{moment}")

    def roll(self, place: int) -> CrossOff:
        """With a focus, the first fair roll with a number that only that kind of way makes."""
        rng = self.dice_for(place)
        while True:
            dice = STANDARD_DICE.roll(BOARDS[self.top].dice, rng)
            roll = CrossOff(f"{self.top}-up", dice, self.top)
            kinds = ({way.kind.value for way in ways} for ways in roll.ways.values())
            if self.focus in ("", READING) or {self.focus} in kinds:
                return roll

    def totals(self) -> Iterator[Total]:
        """A sprint's questions, never the same numbers twice running."""
        last: list[int] = []
        for place in count():
            rng = self.dice_for(place)
            if aimed := self.aimed_at:
                question = rng.choice(aimed)
            elif self.tables or self.divides:
                table = rng.choice(self.tables or range(2, 10))
                pair = table, rng.choice(range(2, max(table, 9) + 1))
                question = (
                    quotient(*pair) if self.divides else _product(*rng.choice((pair, pair[::-1])))
                )
            else:
                hand = HANDS[rng.choice(_COLORS[self.totals_asked])]
                question = dice_total(STANDARD_DICE.roll(hand, rng))
            if sorted(question.terms) != last:
                last = sorted(question.terms)
                yield question

    def check_products(self) -> list[Total]:
        """The practice questions, and then the check's. No two are one fact."""
        rng = self.dice_for("products")
        counts = dict.fromkeys(_CHECK_COUNTS, 0)
        while (
            sum(counts.values()) != CHECK_QUESTIONS
            or sum(counts[table] for table in _EASY_TABLES) not in _EASY_COUNT
        ):
            counts = {table: rng.choice(allowed) for table, allowed in _CHECK_COUNTS.items()}
        tables = [table for table, times in counts.items() for _ in range(times)]
        in_order = [tables.pop(rng.choice(range(len(tables)))) for _ in range(CHECK_QUESTIONS)]
        chosen: dict[frozenset[int], Total] = {}
        for table in (*_EASY_TABLES[:CHECK_PRACTICE], *in_order):
            others = [other for other in range(2, 13) if frozenset((table, other)) not in chosen]
            if not others:
                return replace(self, word=f"{self.word}.").check_products()
            other = rng.choice(others)
            chosen[frozenset((table, other))] = _product(table, other)
        return list(chosen.values())

    def with_new_word(self, rng: Random) -> "Challenge":
        """A code keeps its questions for good, so one that gives a poor check is not dealt."""
        while True:
            dealt = replace(self, word=new_word(rng))
            if self.mode != TABLES_CHECK or has_even_factors(dealt.check_products()):
                return dealt


def has_even_factors(products: Sequence[Total]) -> bool:
    """Whether each second factor comes as often as its own table may, give or take one."""
    counts = Counter(product.terms[1] for product in products[CHECK_PRACTICE:])
    return all(
        allowed[0] - 1 <= counts[factor] <= allowed[-1] + 1
        for factor, allowed in _CHECK_COUNTS.items()
    )


def _product(first: int, second: int) -> Total:
    return dice_total((Die("green", first), Die("green", second)))


def sprint_mode(totals: str, tables: Iterable[int] = (), *, needs_enter: bool = True) -> str:
    """With any `tables`, it asks their products, or divides by them."""
    letter = "d" if totals == DIVIDE else "x"
    asked = "".join(f"{letter}{table}" for table in sorted(set(tables))) or totals
    return asked if needs_enter else NO_ENTER + asked


def facts_mode(facts: Sequence[str], *, needs_enter: bool) -> str:
    """A sprint of these products and quotients."""
    parts = []
    for first, sign, second in map(str.split, facts):
        pair = (
            (int(first), int(second)) if sign == "×" else (int(second), int(first) // int(second))
        )
        parts.append("{}{:x}{:x}".format("p" if sign == "×" else "q", *pair))
    return sprint_mode("".join(sorted(parts)), needs_enter=needs_enter)


def aimed_mode(top: int, focus: str) -> str:
    return f"{top}{FOCUSES[focus]}" if focus else str(top)


def check_limit(seconds: float) -> None:
    if not LIMIT_SECONDS[0] <= seconds <= LIMIT_SECONDS[-1]:
        raise Illegal(
            f"A time limit can be from {LIMIT_SECONDS[0]} to {LIMIT_SECONDS[-1]} seconds."
        )


def new_word(rng: Random) -> str:
    """Five consonants, which spell nothing and are not mistaken for digits."""
    return "".join(rng.choice(LETTERS) for _ in range(WORD_LENGTH))
