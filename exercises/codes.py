"""Reading a challenge code as it is typed, and noticing one that is nearly right."""

import re
import unicodedata
from collections.abc import Iterable
from operator import ne

from exercises.answers import tidy
from exercises.challenges import (
    BOARD_MODE,
    LETTERS,
    LONGEST_WORD,
    MATCH,
    OTHER_MODE,
    SPRINTS,
    TABLES_CHECK,
    WORD_LENGTH,
    Challenge,
)
from exercises.errors import Illegal
from exercises.thirteen_up.boards import BOARDS

_ROLLS_CODE = re.compile(
    rf"(?P<mode>{BOARD_MODE})(?P<seconds>\d{{1,4}})s(?P<rolls>\d{{1,3}})r(?P<word>.+)"
)
_OTHER_CODE = re.compile(rf"(?P<mode>{OTHER_MODE})(?P<seconds>\d{{1,4}})s(?P<word>.+)")
_FIRST_MODES = (*map(str, BOARDS), MATCH, "black", "green", "mixed")
"""The modes whose codes are recognized even with spaces for dashes, whatever their word.

Text that only resembles a code of another mode may be in use as a word, and must keep its dice.
"""
_LOOK_ALIKES = str.maketrans("oli", "011")


def read_code(text: str) -> Challenge | str:
    """A whole code as its challenge, or else a word. Case, spaces and dashes do not matter."""
    text = unicodedata.normalize("NFC", tidy(text))
    code = _code_in(text)
    if not code:
        _refuse_if_nearly_a_code(text)
        return _checked_word(_closed_up(text))
    word = _checked_word(code["word"])
    rolls = int(code["rolls"]) if code.re is _ROLLS_CODE else 0
    return Challenge(code["mode"], int(code["seconds"]), rolls, word)


def _closed_up(text: str) -> str:
    """The text without its dashes and spaces."""
    return re.sub("[- ]", "", text)


def _checked_word(word: str) -> str:
    if not 0 < len(word) <= LONGEST_WORD or not word.isprintable():
        raise Illegal(f"A code is a word of 1 to {LONGEST_WORD} letters, or one from a drill.")
    return word


def _code_in(text: str) -> re.Match[str] | None:
    """The parts of the code that the text is. None if it is no code, or only one by chance."""
    closed_up = _closed_up(text)
    code = _ROLLS_CODE.fullmatch(closed_up) or _OTHER_CODE.fullmatch(closed_up)
    if not code:
        return None
    if set(code["word"]).issubset(LETTERS):
        return code
    if code["mode"] not in _FIRST_MODES:
        return code if "-" in text else None  # "x2 10 sums" is a word.
    if code.re is _ROLLS_CODE:
        return code
    return code if closed_up != text else None  # "black2sheep" is a word.


def _is_made_by_a_drill(word: str) -> bool:
    return len(word) == WORD_LENGTH and set(word) <= set(LETTERS)


def _refuse_if_nearly_a_code(text: str) -> None:
    """Refuse text that starts like a code, and whose numbers or word would fit one."""
    parts = re.fullmatch(r"(\w+)[- ]+(.*\d.*?)[- ]+(\w*)", text)
    if not parts:
        return
    typed_mode, settings, word = parts.groups()
    mode = _mode_like(typed_mode)
    if not mode:
        return
    meant = _challenge_meant(mode, settings, word)
    has_dashes = "-" in text
    has_limit = has_dashes and re.search(r"\d[ol]?[sr]", settings)
    is_surely_a_code = has_limit or _is_made_by_a_drill(word)
    # "x2 10 sums" and "13-10-2026" are words, so neither counts as shaped like a code.
    is_shaped_like_one = (has_dashes or mode in _FIRST_MODES) and not word.isdecimal()
    if meant and (is_surely_a_code or is_shaped_like_one):
        raise Illegal(f"That is not quite a code. Did you mean {meant.code}?")
    if is_surely_a_code:
        raise Illegal("That looks like a mistyped code. They go like this: 13-40S3R-KQMTB.")


def _challenge_meant(mode: str, settings: str, word: str) -> Challenge | None:
    """The legal challenge, if any, that has the seconds and rolls in some mistyped `settings`."""
    if not word:
        return None
    numbers = re.findall(r"\d{1,4}", settings.translate(_LOOK_ALIKES))
    seconds = int(numbers[0])
    has_rolls = len(numbers) > 1 and re.fullmatch(BOARD_MODE, mode)
    rolls = int(numbers[1]) if has_rolls else 0
    try:
        return Challenge(mode, seconds, rolls, word)
    except Illegal:
        return None


def _mode_like(typed: str) -> str:
    """The mode that was probably meant, or "" if none is close."""
    from difflib import get_close_matches

    for mode in (typed, typed.translate(_LOOK_ALIKES)):
        if re.fullmatch(f"{BOARD_MODE}|{OTHER_MODE}", mode):
            return mode
    named_modes = [MATCH, TABLES_CHECK, *SPRINTS]
    closest = get_close_matches(typed, named_modes, n=1, cutoff=0.75)
    return closest[0] if closest else ""


def refuse_likely_typo(challenge: Challenge, known: Iterable[Challenge]) -> None:
    """Refuse a new word that is one letter away from one that a drill here has made."""
    alike = [
        other
        for other in known
        if other.setting == challenge.setting and _is_made_by_a_drill(other.word)
    ]
    if challenge in alike or len(challenge.word) != WORD_LENGTH:
        return
    for other in alike:
        different_letters = sum(map(ne, challenge.word, other.word))
        if different_letters == 1:
            raise Illegal(f"Nobody has played that code. Did you mean {other.code}?")
