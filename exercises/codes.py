"""Reading a challenge code as it is typed, and noticing one that is nearly right."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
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

_CODE = re.compile(rf"({BOARD_MODE})(\d{{1,4}})s(\d{{1,3}})r(.+)|({OTHER_MODE})(\d{{1,4}})s(.+)")
_FIRST_MODES = (*map(str, BOARDS), MATCH, "black", "green", "mixed")
"""Any other mode came later, when something that looks like it was a word already."""
_LOOK_ALIKES = str.maketrans("oli", "011")


def read_code(text: str) -> Challenge | str:
    """A whole code as its challenge, or else a word. Case, spaces and dashes do not matter."""
    text = unicodedata.normalize("NFC", tidy(text))
    found = _code_in(text)
    word = (found[4] or found[7]) if found else re.sub("[- ]", "", text)
    if not found:
        _refuse_if_nearly_a_code(text)
    if not 0 < len(word) <= LONGEST_WORD or not word.isprintable():
        raise Illegal(f"A code is a word of 1 to {LONGEST_WORD} letters, or one from a drill.")
    if not found:
        return word
    if found[1]:
        return Challenge(found[1], int(found[2]), int(found[3]), word)
    return Challenge(found[5], int(found[6]), 0, word)


def _code_in(text: str) -> re.Match[str] | None:
    found = _CODE.fullmatch(re.sub("[- ]", "", text))
    if not found or set(found[4] or found[7]) <= set(LETTERS):
        return found
    if (found[1] or found[5]) not in _FIRST_MODES:
        return found if "-" in text else None  # Not "x2 10 sums".
    return found if found[1] or re.search("[- ]", text) else None  # Not "black2sheep".


def _is_made_by_a_drill(word: str) -> bool:
    return len(word) == WORD_LENGTH and set(word) <= set(LETTERS)


def _refuse_if_nearly_a_code(text: str) -> None:
    """It is, if it starts like one, and its numbers or its word would fit one."""
    parts = re.fullmatch(r"(\w+)[- ]+(.*\d.*?)[- ]+(\w*)", text)
    if not (parts and (mode := _mode_like(parts[1]))):
        return
    has_limit = "-" in text and re.search(r"\d[ol]?[sr]", parts[2])
    seconds, *rolls = map(int, re.findall(r"\d{1,4}", parts[2].translate(_LOOK_ALIKES)))
    meant = None
    with suppress(Illegal):
        has_rolls = rolls and re.fullmatch(BOARD_MODE, mode)
        meant = parts[3] and Challenge(mode, seconds, rolls[0] if has_rolls else 0, parts[3])
    is_surely_a_code = has_limit or _is_made_by_a_drill(parts[3])
    # "x2 10 sums" and "13-10-2026" are words, but a code has dashes, or a mode that is a word.
    is_shaped_like_one = ("-" in text or mode in _FIRST_MODES) and not parts[3].isdecimal()
    if meant and (is_surely_a_code or is_shaped_like_one):
        raise Illegal(f"That is not quite a code. Did you mean {meant.code}?")
    if is_surely_a_code:
        raise Illegal("That looks like a mistyped code. They go like this: 13-40S3R-KQMTB.")


def _mode_like(typed: str) -> str:
    from difflib import get_close_matches

    for mode in (typed, typed.translate(_LOOK_ALIKES)):
        if re.fullmatch(f"{BOARD_MODE}|{OTHER_MODE}", mode):
            return mode
    return "".join(get_close_matches(typed, [MATCH, TABLES_CHECK, *SPRINTS], 1, 0.75))


def check_for_a_slip(challenge: Challenge, known: Iterable[Challenge]) -> None:
    """Refuse a new word that is one letter away from one that a drill here has made."""
    alike = [
        other
        for other in known
        if other.setting == challenge.setting and _is_made_by_a_drill(other.word)
    ]
    for other in alike if challenge not in alike else ():
        if len(challenge.word) == WORD_LENGTH and sum(map(ne, challenge.word, other.word)) == 1:
            raise Illegal(f"Nobody has played that code. Did you mean {other.code}?")
