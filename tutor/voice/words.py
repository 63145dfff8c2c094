"""Text as it should be spoken. A voice reads 7² as "seven two", and may drop a minus."""

import re

from exercises.answers import NUMBER_WORDS

_NAMES = {value: word for word, value in NUMBER_WORDS.items()}
_SCALES = ((1_000_000, "million"), (1000, "thousand"), (100, "hundred"))
_SIGNS = {
    r"= \?": "equals what?",
    r"\?(?= [−+×=])|(?<=[−+×] )\?": "what",
    r"(?<=\d)–(?=\d)": "to",
    r"−|(?<![^\W\d])-(?= ?\d)": "minus",
    r"\+": "plus",
    "×": "times",
    "=": "equals",
    "²": "squared",
    "√": "the square root of",
    "%": "percent",
    r"(?<=\b1 )★": "star",
    "★": "stars",
    "●": "marked",
    "[·→]": ",",
}


def number_name(number: int) -> str:
    if number in _NAMES:
        return _NAMES[number]
    for scale, name in _SCALES:
        if number >= scale:
            first, rest = f"{number_name(number // scale)} {name}", number % scale
            return f"{first} {number_name(rest)}" if rest else first
    return f"{_NAMES[number - number % 10]}-{_NAMES[number % 10]}"


def stopped(sentence: str) -> str:
    """So that the voice pauses after it."""
    return sentence if sentence.endswith((".", "!", "?", ":")) else f"{sentence}."


def spoken(text: str) -> str:
    """Only letters and plain punctuation are left, so nothing in a name can steer a voice."""
    for sign, word in _SIGNS.items():
        text = re.sub(sign, f" {word} ", text)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"\d{1,9}", lambda it: f" {number_name(int(it[0]))} ", text)
    words = re.sub(r"[^\w.,:!?'’-]", " ", text).split()
    return re.sub(r" (?=[.,:!?])", "", " ".join(words))
