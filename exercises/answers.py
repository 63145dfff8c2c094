"""The one answer parser. It reads what people type; it does not judge it."""

import re
import unicodedata
from functools import partial
from typing import NamedTuple

from exercises.errors import Unreadable
from exercises.phrases import signed, sum_text
from exercises.questions import Result, Side

LONGEST_ANSWER = 2000
"""In characters. Every number of 35 Up, with its working, takes under a thousand."""
_MOST_DIGITS = 9

_SIGNS = {
    **dict.fromkeys("−–—‐‑‒―﹣－➖˗ー", "-"),
    **dict.fromkeys("➕", "+"),
    **dict.fromkeys("、،;؛", ","),
    **dict.fromkeys("’‘`´", "'"),
    "。": ".",
}
_UNDER_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_UNDER_TWENTY.split())}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_TENS_WORD = "|".join(_TENS.split())
_ONES_WORD = "|".join(_UNDER_TWENTY.split()[1:10])
_ANY_WORD = "|".join(NUMBER_WORDS)
_SPELLED = re.compile(rf"\b(?:({_TENS_WORD})[ -]({_ONES_WORD})|({_ANY_WORD}))\b")
"""A number under 100 in words: two such as "forty-two", or else one."""
_SCALES = {
    100: re.compile(r"\b(?:(\d\d?) ?-?|a )?hundred\b(?:[ -](?:and )?(\d{1,2})\b)?"),
    1000: re.compile(r"\b(?:(\d\d?) ?-?|a )?thousand\b(?:[ -](?:and )?(\d{1,3})\b)?"),
}
"""Such as "3 hundred and 12", once the smaller numbers are in digits."""
_SIGNS_IN_WORDS = (
    (r"(?<![a-z])(is equal to|is|are|equals?|makes?|gives?)(?= ?([-(\d√]|sq|root))", "="),
    (r"times|multiplied by|(lots|groups) of", "×"),
    (r"(divided|shared) by", "÷"),
    (r"double (\d+)", r"(\1+\1)"),
)
_LEAD_IN = r"^(i think )?(it'?s|(it|that|[a-z?]|(the |my )?(answer|total|die))? ?=)"
_NONE = {"none", "no", "nothing", "nope", "no numbers"}
_SIDES = {
    Side.UNSURE: r"(i )?(can'?t|can ?not)( tell| say)?|c|either|depends|maybe|not sure",
    Side.TIE: r"(it'?s )?(a )?(tie|tied|draw|same|equal)|t",
    Side.BLACK: r"black|b",
    Side.GREEN: r"green|g",
}


class Entry(NamedTuple):
    """One cross-off as typed: a plain number, or the working that makes one."""

    number: int
    working: tuple[int, ...] = ()
    """The dice used, negative for those taken away. Empty for a plain number."""


def tidy(text: str) -> str:
    """The text in lower case, with ASCII digits and signs and single spaces."""
    if len(text) > LONGEST_ANSWER:
        raise Unreadable("That is too long for me to read. Try a shorter answer.")
    plain = "".join(map(_plain, text))
    return " ".join(plain.casefold().split())


def _plain(char: str) -> str:
    """A digit or a sign in its ASCII form, or "" for an invisible character."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if unicodedata.category(char) == "Cf" or char == "\ufe0f":
        return ""
    # Only wide forms are folded: folding everything would read ² as 2.
    if unicodedata.east_asian_width(char) == "F":
        char = unicodedata.normalize("NFKC", char)
    return _SIGNS.get(char, char)


def _spelled_in_digits(found: re.Match[str]) -> str:
    """A match of `_SPELLED` in digits."""
    words = filter(None, found.groups())
    return str(sum(NUMBER_WORDS[word] for word in words))


def _scaled_in_digits(scale: int, found: re.Match[str]) -> str:
    """A match of one of the `_SCALES` in digits."""
    count = int(found[1] or 1)
    rest = int(found[2] or 0)
    return str(scale * count + rest)


def in_digits(text: str) -> str:
    """The text tidied, with its number words as digits, and "plus" and "minus" as signs."""
    text = _SPELLED.sub(_spelled_in_digits, tidy(text))
    for scale, pattern in _SCALES.items():
        text = pattern.sub(partial(_scaled_in_digits, scale), text)
    text = re.sub(r"minus|negative|take ?away", "-", text)
    text = re.sub(r"plus|\badd\b", "+", text)
    if re.search(rf"\d{{{_MOST_DIGITS + 1}}}", text):
        raise Unreadable("That number is too big. Try again.")
    return text


def with_signs(text: str) -> str:
    """Like `in_digits`, and with signs for words such as "times" and "equals" too."""
    text = in_digits(text)
    for words, sign in _SIGNS_IN_WORDS:
        text = re.sub(words, sign, text)
    # "7 and 3 make 10" is a sum. Anywhere else, "and" only stands between two things.
    sum_with_and = r"\d+( and \d+)+(?= ?= ?\d+\b(?! ?[-+]))"
    text = re.sub(sum_with_and, lambda found: found[0].replace("and", "+"), text)
    # A closing "? = 2" gives a number, and fills each gap that came before it.
    if gap := re.fullmatch(r"(.*)\? ?= ?(-?\d+)[.!]?", text):
        before, number = gap.groups()
        filled = before.replace("?", number)
        return f"{filled} {number}".strip()
    return text


def as_arithmetic(text: str) -> str:
    """Like `with_signs`, and without the colors in a text such as "black 12 - red 3"."""
    without_colors = re.sub(r"\b(black|red|green|purple)\b ?", "", text, flags=re.IGNORECASE)
    return with_signs(without_colors)


def starts_working(char: str) -> bool:
    """Whether this character, typed after a number, shows that some working will follow."""
    return bool(re.fullmatch(r"[-+=*×/÷a-z]", tidy(char)))


def read_number(text: str) -> int:
    """One whole number, which may follow "? =" or "it is". `verdicts.py` reads whole statements."""
    text = re.sub(_LEAD_IN, "", with_signs(text))
    text = text.strip().rstrip(" .,!")
    text = re.sub(r"^\((.*)\)$", r"\1", text)  # Drop brackets around the whole.
    text = re.sub(r"(?<![\d,])(\d{1,3}),(\d{3})$", r"\1\2", text)  # Drop the comma of 1,000.
    if found := re.fullmatch(r"([+-]?) ?(\d+)(?:\.0+)?", text):
        sign, digits = found.groups()
        return int(sign + digits)
    if re.fullmatch(r"-?\d*\.\d+", text):
        raise Unreadable("The answer is a whole number. Try again.")
    if re.fullmatch(r"-?\d+([ ,]+\d+)+", text):
        raise Unreadable("Type just one number, with no spaces in it.")
    if re.search(r"\d ?[-+*x×/÷^²]", text):
        raise Unreadable("Work it out, then type the number you get.")
    if re.search(r"\d", text):
        raise Unreadable("Type just the number, with nothing else.")
    if text:
        raise Unreadable("Type a number, using the digits 0 to 9.")
    raise Unreadable("Give a number first.")


def read_result(text: str, *, with_margin: bool) -> Result:
    """A winner, such as "green", "black by 5", "g5" or "tie"."""
    text = in_digits(text)
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    side = _side_named(text)
    if not with_margin:
        if side is None:
            raise Unreadable("Type black, green or can't tell.")
        return Result(side)
    says_tie = side is Side.TIE and numbers in ([], [0])
    if says_tie or text == "0":
        return Result(Side.TIE)
    if side not in (Side.BLACK, Side.GREEN) or len(numbers) > 1:
        raise Unreadable("Type the color and how much it wins by, like green 5. Or type tie.")
    if not numbers:
        raise Unreadable(f"By how much? Type it like this: {side} 5.")
    return Result(side, numbers[0])


def _side_named(text: str) -> Side | None:
    """The side that is left once numbers and filler words are taken out of the text, if any."""
    words = re.sub(r"[\d.,!:+]", " ", text)
    words = re.sub(r"\b(by|wins?|won|points?|the|dice|more)\b", " ", words)
    words = " ".join(words.split())
    for side, pattern in _SIDES.items():
        if re.fullmatch(pattern, words):
            return side
    return None


def says_none(text: str) -> bool:
    """Whether the text says that there are no numbers to cross off."""
    return len(text) <= LONGEST_ANSWER and tidy(text).strip(" .!") in _NONE


def read_entries(text: str) -> list[Entry]:
    """The cross-offs in a line such as "2, 3 10+5-3=12". Empty for "none"."""
    if says_none(text):
        return []
    text = as_arithmetic(text)
    if re.search(r"\d ?[*x×/÷] ?\d", text):
        raise Unreadable("These dice only add and take away.")
    text = re.sub(r"\b(and|then)\b|&|[.!](?!\d)", ",", text)
    # Close up the spaces inside each sum, so that any other space separates two entries.
    text = re.sub(r"(?<=[-+=(]) | (?=[-+=)])", "", text)
    pieces = [piece for piece in re.split(r"[ ,]+", text) if piece]
    if not pieces:
        raise Unreadable("Type the numbers you can make, or none.")
    return [_entry(piece) for piece in pieces]


def _entry(piece: str) -> Entry:
    """A number, or a chain of sums. Children write 10+5=15-3=12, and that is read as 10+5-3."""
    sides = [_terms(side) for side in piece.split("=")]
    starts_with_its_result = len(sides) > 1 and len(sides[0]) == 1
    if starts_with_its_result:
        sides.append(sides.pop(0))  # Read 12=10+2 as 10+2=12.
    terms, *later_sides = sides
    for side in later_sides:
        total = sum(terms)
        if side[0] == total:
            terms += side[1:]
        elif sum(side) != total:
            raise Unreadable(f"{sum_text(terms)} is not {signed(side[0])}. Check it again.")
    working = terms if len(terms) > 1 else ()
    return Entry(sum(terms), working)


def _terms(text: str) -> tuple[int, ...]:
    """The signed terms of a sum, with its brackets opened."""
    text = re.sub(r"(^|[-+])\((\d+(?:[-+]\d+)*)\)(?=$|[-+])", _without_brackets, text)
    if not re.fullmatch(r"[-+]?\d+([-+]\d+)*", text):
        raise Unreadable("Type the numbers you can make, with spaces between them.")
    return tuple(int(term) for term in re.findall(r"[-+]?\d+", text))


def _without_brackets(found: re.Match[str]) -> str:
    """Open one pair of brackets: -(3+2) becomes -3-2."""
    sign, inside = found.groups()
    if sign == "-":
        inside = inside.translate(str.maketrans("+-", "-+"))
    return sign + inside
