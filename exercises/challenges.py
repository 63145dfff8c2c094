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
from exercises.dice import HANDS, STANDARD_DICE, Color
from exercises.errors import Illegal
from exercises.questions import CrossOff, Total
from exercises.rolling import dice_total
from exercises.skills import fact_of
from exercises.skills.divide import quotient
from exercises.skills.multiply import green_product
from exercises.thirteen_up.boards import BOARDS

LIMIT_SECONDS = range(5, 601)
ROLL_COUNTS = range(1, 21)
LONGEST_WORD = 40
MATCH = "match"
TABLES_CHECK = "check"
CHECK_QUESTIONS = 25
CHECK_SECONDS = 6
NO_ENTER = "fast"
"""A prefix to a sprint's mode. With it, a right answer moves on without Enter."""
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
"""What speed rolls can be aimed at, each with its name in a code: a kind of way, or reading."""
_MATCH_BOARD = 13
_MANY_DICE = 4
MOST_AIMED_FACTS = 5
LETTERS = "bcdfghjkmnpqrstvwxz"
WORD_LENGTH = 5
_TABLE = "(?:1[0-2]|[2-9])"
_FACT = "([pq])([2-9abc])([2-9abc])"
"""A product or a quotient, by its table and its other factor, each one hexadecimal digit."""
_FACTS = f"(?:[pq][2-9abc]{{2}}){{2,{MOST_AIMED_FACTS}}}"
_NAMED_SPRINT = "|".join(SPRINTS)
_SPRINT = f"(?:{NO_ENTER})?(?:{_NAMED_SPRINT}|(?:x{_TABLE})+|(?:d{_TABLE})+|{_FACTS})"
_BOARD = "|".join(map(str, BOARDS))
_FOCUS = "|".join(FOCUSES.values())
BOARD_MODE = f"(?:{_BOARD})(?:{_FOCUS})?"
OTHER_MODE = f"{MATCH}|{TABLES_CHECK}|{_SPRINT}"
_CHECK_COUNTS = {
    **dict.fromkeys((6, 7, 8, 9, 12), range(2, 5)),
    **dict.fromkeys((3, 4, 5, 11), range(1, 4)),
    **dict.fromkeys((2, 10), range(3)),
}
"""How many questions England's multiplication tables check takes from each table."""
_EASY_TABLES = (2, 5, 10)
_EASY_COUNT = range(3, 8)
"""How many it takes from the easy tables together."""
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
        different_facts = {frozenset(question.terms) for question in self.aimed_at}
        if len(different_facts) == 1:
            raise Illegal("A sprint needs at least two different facts.")
        if self.focus == "many-dice" and len(BOARDS[self.top].dice) < _MANY_DICE:
            raise Illegal(f"{self.top} Up has too few dice for that. Choose a bigger board.")
        is_untimed_rolls = self.top and not self.seconds
        if not is_untimed_rolls:
            check_limit(self.seconds)
        if self.top and self.rolls not in ROLL_COUNTS:
            raise Illegal(f"A drill can have from {ROLL_COUNTS[0]} to {ROLL_COUNTS[-1]} rolls.")

    @property
    def top(self) -> int:
        """The top number of the board for speed rolls. It is 0 in the other modes."""
        start = self.mode[:2]
        return int(start) if start.isdecimal() else 0

    @property
    def board(self) -> int:
        """The top number of the board for speed rolls or a match. It is 0 for a drill of totals."""
        return _MATCH_BOARD if self.mode == MATCH else self.top

    @property
    def is_aimed(self) -> bool:
        return bool(self.focus or self.aimed_at)

    @property
    def focus(self) -> str:
        """The key of `FOCUSES` that speed rolls are aimed at, or ""."""
        for focus, name in FOCUSES.items():
            if self.mode == f"{self.top}{name}":
                return focus
        return ""

    @property
    def aimed_at(self) -> list[Total]:
        """The questions of a sprint that is aimed at some facts. Other drills have none."""
        if not re.fullmatch(_FACTS, self.totals_asked):
            return []
        questions = []
        for letter, table_digit, other_digit in re.findall(_FACT, self.mode):
            table = int(table_digit, 16)
            other = int(other_digit, 16)
            if letter == "p":
                questions.append(green_product(table, other))
            else:
                questions.append(quotient(table, other))
        return questions

    @property
    def facts(self) -> list[str]:
        """The names of the facts that a sprint is aimed at, if any."""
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
        """A sprint's mode without the `NO_ENTER` prefix, which leaves what it asks."""
        return self.mode.removeprefix(NO_ENTER)

    @property
    def tables(self) -> list[int]:
        """The times tables that a sprint keeps to, if any."""
        return [int(table) for table in re.findall(f"[xd]({_TABLE})", self.mode)]

    @property
    def setting(self) -> tuple[str, int, int]:
        """Runs with the same setting compete for a best."""
        return self.mode, self.seconds, self.rolls

    @property
    def code(self) -> str:
        """The code that players share, such as 13-40S3R-KQMTB."""
        rolls = f"{self.rolls}r" if self.top else ""
        settings = f"{self.mode}-{self.seconds}s{rolls}".upper()
        word = self.word.upper() if self.word.isascii() else self.word
        return f"{settings}-{word}"

    def same_dice(self, other: "Challenge") -> bool:
        return (self.mode, self.word) == (other.mode, other.word)

    def dice_for(self, moment: object) -> Random:
        """The generator for one roll, which no other roll can disturb."""
        return CodedDice(f"{self.mode}/{self.word}/{moment}")

    def roll(self, place: int) -> CrossOff:
        """The speed roll at this place in the drill.

        With a focus, the dice are rolled until some number is made by only that kind of way.
        """
        rng = self.dice_for(place)
        board = BOARDS[self.top]
        while True:
            dice = STANDARD_DICE.roll(board.dice, rng)
            roll = CrossOff(f"{self.top}-up", dice, self.top)
            if self.focus in ("", READING) or _needs_kind(roll, self.focus):
                return roll

    def totals(self) -> Iterator[Total]:
        """A sprint's questions, without end, and never the same numbers twice running."""
        last_terms: list[int] = []
        for place in count():
            question = self._sprint_question(self.dice_for(place))
            terms = sorted(question.terms)
            if terms != last_terms:
                last_terms = terms
                yield question

    def _sprint_question(self, rng: Random) -> Total:
        if aimed_at := self.aimed_at:
            return rng.choice(aimed_at)
        if self.tables or self.divides:
            table = rng.choice(self.tables or range(2, 10))
            highest_factor = max(table, 9)
            other = rng.choice(range(2, highest_factor + 1))
            if self.divides:
                return quotient(table, other)
            first, second = rng.choice(((table, other), (other, table)))
            return green_product(first, second)
        color = rng.choice(_COLORS[self.totals_asked])
        return dice_total(STANDARD_DICE.roll(HANDS[color], rng))

    def tables_check_questions(self) -> list[Total]:
        """The tables check's practice questions, and then its real ones. No fact comes twice."""
        rng = self.dice_for("products")
        tables = [*_EASY_TABLES[:CHECK_PRACTICE], *_check_tables(rng)]
        chosen: dict[frozenset[int], Total] = {}
        for table in tables:
            unused = [other for other in range(2, 13) if frozenset((table, other)) not in chosen]
            if not unused:
                # This table has run out of facts, so start again with other dice.
                return replace(self, word=f"{self.word}.").tables_check_questions()
            other = rng.choice(unused)
            chosen[frozenset((table, other))] = green_product(table, other)
        return list(chosen.values())

    def with_new_word(self, rng: Random) -> "Challenge":
        """The same drill with new dice.

        A code's questions can never be changed, so a word that gives a poor check is passed over.
        """
        while True:
            dealt = replace(self, word=new_word(rng))
            if self.mode != TABLES_CHECK or _has_balanced_factors(dealt.tables_check_questions()):
                return dealt


def _needs_kind(roll: CrossOff, kind: str) -> bool:
    """Whether some number of the roll is made only by this kind of way."""
    return any(all(way.kind == kind for way in ways) for ways in roll.ways.values())


def _check_tables(rng: Random) -> list[int]:
    """The times table of each question of a tables check, in the order that they are asked."""
    tables = []
    for table, times in _check_counts(rng).items():
        tables += [table] * times
    # Shuffle with `choice` alone, which is all that coded dice can do.
    shuffled = []
    while tables:
        place = rng.choice(range(len(tables)))
        shuffled.append(tables.pop(place))
    return shuffled


def _check_counts(rng: Random) -> dict[int, int]:
    """How many questions of a tables check come from each table."""
    while True:
        counts = {table: rng.choice(allowed) for table, allowed in _CHECK_COUNTS.items()}
        easy_count = sum(counts[table] for table in _EASY_TABLES)
        if sum(counts.values()) == CHECK_QUESTIONS and easy_count in _EASY_COUNT:
            return counts


def _has_balanced_factors(products: Sequence[Total]) -> bool:
    """Whether each second factor comes as often as its own table may, give or take one."""
    counts = Counter(product.terms[1] for product in products[CHECK_PRACTICE:])
    for factor, allowed in _CHECK_COUNTS.items():
        fewest = allowed[0] - 1
        most = allowed[-1] + 1
        if not fewest <= counts[factor] <= most:
            return False
    return True


def sprint_mode(totals: str, tables: Iterable[int] = (), *, needs_enter: bool = True) -> str:
    """The mode of a sprint of `totals`. Given `tables`, it multiplies or divides by just those."""
    letter = "d" if totals == DIVIDE else "x"
    tables_asked = "".join(f"{letter}{table}" for table in sorted(set(tables)))
    asked = tables_asked or totals
    return asked if needs_enter else NO_ENTER + asked


def facts_mode(facts: Sequence[str], *, needs_enter: bool) -> str:
    """The mode of a sprint of these products and quotients."""
    codes = sorted(map(_fact_code, facts))
    return sprint_mode("".join(codes), needs_enter=needs_enter)


def _fact_code(fact: str) -> str:
    """A fact as `_FACT` reads it: "7 × 12" is "p7c", and "56 ÷ 7" is "q78"."""
    first, sign, second = fact.split()
    if sign == "×":
        return f"p{int(first):x}{int(second):x}"
    divisor = int(second)
    answer = int(first) // divisor
    return f"q{divisor:x}{answer:x}"


def aimed_mode(top: int, focus: str) -> str:
    """The mode of speed rolls on this board, aimed at the `focus` if there is one."""
    return f"{top}{FOCUSES[focus]}" if focus else str(top)


def check_limit(seconds: float) -> None:
    """Refuse a time limit that is too short or too long."""
    shortest = LIMIT_SECONDS[0]
    longest = LIMIT_SECONDS[-1]
    if not shortest <= seconds <= longest:
        raise Illegal(f"A time limit can be from {shortest} to {longest} seconds.")


def new_word(rng: Random) -> str:
    """Five consonants, which spell nothing and are not mistaken for digits."""
    return "".join(rng.choice(LETTERS) for _ in range(WORD_LENGTH))
