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
    """The number in words, such as "one hundred forty-four". It must not be negative."""
    if number in _NAMES:
        return _NAMES[number]
    for scale, scale_name in _SCALES:
        if number >= scale:
            count, rest = divmod(number, scale)
            words = f"{number_name(count)} {scale_name}"
            return f"{words} {number_name(rest)}" if rest else words
    ones = number % 10
    return f"{_NAMES[number - ones]}-{_NAMES[ones]}"


def _plural(found: re.Match[str]) -> str:
    """Read "6s" as "sixes", and "20s" as "twenties"."""
    name = number_name(int(found[1]))
    if name.endswith("y"):
        return name.removesuffix("y") + "ies"
    if name.endswith("x"):
        return name + "es"
    return name + "s"


def _sign_name(found: re.Match[str]) -> str:
    """Read a sign by its name in content/signs.toml, or else by its Unicode name."""
    sign = found[0]
    name = _SIGNS.get(sign) or unicodedata.name(sign, "").lower()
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
    # "The purple" must not run into the "the" that begins a root.
    r"(?<=[Tt]he purple) (?=√)": " with ",
    # An arrow that only points at a word is not read.
    r"→ (?=[a-z])": "",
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
    # Whatever separates two things on screen is a pause, so that their numbers do not run together.
    r"[;…\n]| {2,}(?=\d)": ". ",
    r"[·–—]": ",",
    r"[“”\"]": "",
    r"[^\w\s.,:!?'’-]|²": _sign_name,
    r"\d{1,9}": lambda found: f" {number_name(int(found[0]))} ",
    # Tidy up the spaces and punctuation that the readings above have left.
    r"\s+": " ",
    r" (?=[.,:!?])": "",
    r",+(?=[.,:!?])|(?<=[.!?:])[.,]+": "",
}
"""Each pattern, and what it is replaced with. They are applied in this order."""


def spoken(text: str) -> str:
    """The text as it should be said.

    Only letters and plain punctuation are left, so nothing in a child's name can steer a voice.
    """
    text = unicodedata.normalize("NFC", text)
    for pattern, reading in _READINGS.items():
        text = re.sub(pattern, reading, text)
    return text.strip(" ,")


def speech(sentences: Iterable[str]) -> str:
    """The sentences as one text for a voice, with a pause after each."""
    punctuated = []
    for sentence in map(spoken, sentences):
        if sentence.endswith((".", "!", "?", ":")):
            punctuated.append(sentence)
        elif sentence:
            punctuated.append(f"{sentence}.")
    text = " ".join(punctuated)
    # A voice pauses at a period only if a capital follows it.
    return re.sub(r"(?:^|[.!?] )\w", lambda opening: opening[0].upper(), text)
