"""Challenge codes: a drill's settings and a word, which together fix its rolls forever.

Codes are shared between machines and kept for years, so nothing here may ever change the dice
that a code gives.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from exercises.answers import tidy
from exercises.coded_dice import CodedDice
from exercises.dice import HANDS, STANDARD_DICE, Color, Die
from exercises.errors import Illegal
from exercises.questions import CrossOff, Total
from exercises.rolling import dice_total
from exercises.thirteen_up.boards import BOARDS

LIMIT_SECONDS = range(5, 601)
ROLL_COUNTS = range(1, 21)
LONGEST_WORD = 40
MATCH, TABLES_CHECK = "match", "check"
CHECK_QUESTIONS, CHECK_SECONDS = 25, 6
NO_ENTER = "fast"
"""Before a sprint's mode: a right answer moves on by itself."""
SPRINTS = {"black": (Color.BLACK,), "green": (Color.GREEN,), "mixed": (Color.BLACK, Color.GREEN)}
_LETTERS = "bcdfghjkmnpqrstvwxz"
_TABLE = r"x(1[0-2]|[2-9])"
_SPRINT = rf"(?:{NO_ENTER})?(?:{'|'.join(SPRINTS)}|(?:x(?:1[0-2]|[2-9]))+)"
_NO_BOARD = f"{MATCH}|{TABLES_CHECK}|{_SPRINT}"
_CODE = re.compile(
    rf"({'|'.join(map(str, BOARDS))})(\d{{1,4}})s(\d{{1,3}})r(.+)|({_NO_BOARD})(\d{{1,4}})s(.+)"
)


@dataclass(frozen=True)
class Challenge:
    """A drill's settings, and the word that fixes its dice."""

    mode: str
    """A board's top number, "match", "check", or a sprint, such as "green" or "fastx7x8"."""
    seconds: int
    """For each roll or turn, or for a whole sprint. With 0, a stopwatch counts up."""
    rolls: int
    """How many speed rolls. 0 in the other modes."""
    word: str

    def __post_init__(self) -> None:
        if not (self.top in BOARDS or re.fullmatch(_NO_BOARD, self.mode)):
            raise Illegal(f"There is no drill {self.mode}.")
        if self.mode == TABLES_CHECK and self.seconds != CHECK_SECONDS:
            raise Illegal(f"The tables check always gives {CHECK_SECONDS} seconds a question.")
        if self.seconds or not self.top:
            check_limit(self.seconds)
        if self.top and self.rolls not in ROLL_COUNTS:
            raise Illegal(f"A drill can have from {ROLL_COUNTS[0]} to {ROLL_COUNTS[-1]} rolls.")

    @property
    def top(self) -> int:
        """The board, for speed rolls."""
        return int(self.mode) if self.mode.isdecimal() else 0

    @property
    def is_sprint(self) -> bool:
        return not self.top and self.mode not in (MATCH, TABLES_CHECK)

    @property
    def has_rolls(self) -> bool:
        return bool(self.top) or self.mode == MATCH

    @property
    def needs_enter(self) -> bool:
        return not self.mode.startswith(NO_ENTER)

    @property
    def totals_asked(self) -> str:
        """A sprint's mode, however it moves on."""
        return self.mode.removeprefix(NO_ENTER)

    @property
    def tables(self) -> list[int]:
        return [int(it) for it in re.findall(_TABLE, self.mode)]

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
        dice = STANDARD_DICE.roll(BOARDS[self.top].dice, self.dice_for(place))
        return CrossOff(f"{self.top}-up", dice, self.top)

    def totals(self) -> Iterator[Total]:
        """A sprint's questions, never the same numbers twice running."""
        last: list[int] = []
        for place in count():
            rng = self.dice_for(place)
            if self.tables:
                table = rng.choice(self.tables)
                question = _product(table, rng.choice(range(2, max(table, 9) + 1)), rng)
            else:
                hand = HANDS[rng.choice(SPRINTS[self.totals_asked])]
                question = dice_total(STANDARD_DICE.roll(hand, rng))
            if sorted(question.terms) != last:
                last = sorted(question.terms)
                yield question

    def check_products(self) -> list[Total]:
        """All different, 7 × 8 and 8 × 7 included. The harder tables are twice as likely."""
        rng, chosen = self.dice_for("products"), dict[frozenset[int], Total]()
        while len(chosen) < CHECK_QUESTIONS:
            pair = rng.choice((*range(2, 13), 6, 7, 8, 9, 12)), rng.choice(range(2, 13))
            chosen.setdefault(frozenset(pair), _product(*pair, rng))
        return list(chosen.values())


def _product(first: int, second: int, rng: Random) -> Total:
    dice = Die("green", first), Die("green", second)
    return dice_total(rng.choice((dice, dice[::-1])))


def sprint_mode(totals: str, tables: Iterable[int] = (), *, needs_enter: bool = True) -> str:
    """Any `tables` take the place of `totals`."""
    asked = "".join(f"x{it}" for it in sorted(set(tables))) or totals
    return asked if needs_enter else NO_ENTER + asked


def check_limit(seconds: float) -> None:
    if not LIMIT_SECONDS[0] <= seconds <= LIMIT_SECONDS[-1]:
        raise Illegal(
            f"A time limit can be from {LIMIT_SECONDS[0]} to {LIMIT_SECONDS[-1]} seconds."
        )


def new_word(rng: Random) -> str:
    """Five consonants, which spell nothing and are not mistaken for digits."""
    return "".join(rng.choice(_LETTERS) for _ in range(5))


def read_code(text: str) -> Challenge | str:
    """A whole code as its challenge, or else a word. Case, spaces and dashes do not matter."""
    squeezed = re.sub(r"[- ]", "", unicodedata.normalize("NFC", tidy(text)))
    found = _CODE.fullmatch(squeezed)
    if found and found[5] and not re.search("[- ]", tidy(text)) and set(found[7]) - set(_LETTERS):
        found = None  # Just a word, such as "black2sheep".
    is_later_mode = found and found[5] not in (None, MATCH, *SPRINTS)
    if found and is_later_mode and "-" not in tidy(text) and set(found[7]) - set(_LETTERS):
        found = None  # Such as "x2 10 sums", which has always been a word.
    if not found and re.fullmatch(
        rf"({'|'.join(map(str, BOARDS))})-((\w*r|\d+s\w*)-\w+|\d+s\d+r-)", tidy(text)
    ):
        raise Illegal("That looks like a mistyped code. They go like this: 13-40S3R-KQMTB.")
    if not found and re.fullmatch(rf"({_NO_BOARD})-\d+s-", tidy(text)):
        raise Illegal("That code has lost its end. They go like this: MATCH-40S-KQMTB.")
    word = (found[4] or found[7]) if found else squeezed
    if not 0 < len(word) <= LONGEST_WORD or not word.isprintable():
        raise Illegal(f"A code is a word of 1 to {LONGEST_WORD} letters, or one from a drill.")
    if not found:
        return word
    if found[1]:
        return Challenge(found[1], int(found[2]), int(found[3]), word)
    return Challenge(found[5], int(found[6]), 0, word)
