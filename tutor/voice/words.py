"""Written mathematics as a person would say it. Left alone, a voice reads 7² as "seven two"."""

import re
import unicodedata
from collections.abc import Callable, Iterable

import content
from exercises.answers import NUMBER_WORDS
from exercises.phrases import counted

_NAMES = {value: word for word, value in NUMBER_WORDS.items()}
_SCALES = ((1_000_000, "million"), (1000, "thousand"), (100, "hundred"))
_SIGNS: dict[str, str] = content.table("signs")
_SIGN = r"[^\w\s.,:;!?“”\"'’]"


def number_name(number: int) -> str:
    if number in _NAMES:
        return _NAMES[number]
    for scale, name in _SCALES:
        if number >= scale:
            first = f"{number_name(number // scale)} {name}"
            rest = number % scale
            return f"{first} {number_name(rest)}" if rest else first
    return f"{_NAMES[number - number % 10]}-{_NAMES[number % 10]}"


def _plural(found: re.Match[str]) -> str:
    return re.sub("ys$", "ies", f"{number_name(int(found[1]))}s").replace("xs", "xes")


def _sign(found: re.Match[str]) -> str:
    name = _SIGNS.get(found[0]) or unicodedata.name(found[0], "").lower()
    return f" {name} "


_READINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    # What is asked for: 7 × 8 = ?, and 7 × ? = 56.
    r"^((?:[\d√(−]).*?) = \?$": r"What is \1?",
    r"= \?": "= what?",
    rf"(?<={_SIGN} )\? (= \d+)$": r"what \1?",
    rf"(?<!\S)\?(?= {_SIGN})|(?<={_SIGN} )\?": "what",
    r"(?<!\S)\?(?= )": "question mark",
    # A lone x is the times sign, as it is typed.
    r"(?<![A-Za-z'’])x(?![A-Za-z])": "×",
    # Brackets are said where they group working. Around words they are a pause.
    r"\(([^()]*[a-z][^()]*)\)": r", \1,",
    r"\(": " open bracket ",
    r"\)": " close bracket, ",
    # A dash is a range, a minus, or part of a word.
    r"(?<=\d)–(?=\d)": " to ",
    r"(?<![^\W\d])-(?= ?[\d√])|(?<!\S)-(?![^\W\d])": "−",
    r"(?<!= )\b(\d+) ?★(?!★)": lambda found: counted(int(found[1]), "star"),
    r"★+": lambda found: f", {counted(len(found[0]), 'star')}",
    r"\b(\d{1,3})s\b": _plural,
    r"(?<=\d) s\b": " seconds",
    r"(?<=\d) min\b": " minutes",
    r"(?<=\d),(?=\d{3}\b)": "",
    r"(?<=\d)\.(?=\d)": " point ",
    r"(√\d+)(?= [^\w\s])": r"\1,",
    # Whatever parts two things on screen is a pause, so that their numbers do not run together.
    r"[;…\n]| {2,}(?=\d)": ". ",
    r"[·–—]": ",",
    r"[“”\"]": "",
    r"[^\w\s.,:!?'’-]|²": _sign,
    r"\d{1,9}": lambda found: f" {number_name(int(found[0]))} ",
    r"\s+": " ",
    r" (?=[.,:!?])": "",
    r",+(?=[.,:!?])|(?<=[.!?:])[.,]+": "",
}
"""Each pattern, in turn, and how it is read."""


def spoken(text: str) -> str:
    """Only letters and plain punctuation are left, so nothing in a name can steer a voice."""
    text = unicodedata.normalize("NFC", text)
    for pattern, reading in _READINGS.items():
        text = re.sub(pattern, reading, text)
    return text.strip(" ,")


def speech(sentences: Iterable[str]) -> str:
    """With a pause after each. A voice makes none at a period, unless a capital follows."""
    said = filter(None, map(spoken, sentences))
    words = " ".join(
        sentence if sentence.endswith((".", "!", "?", ":")) else f"{sentence}." for sentence in said
    )
    return re.sub(r"(?:^|[.!?] )\w", lambda opening: opening[0].upper(), words)
