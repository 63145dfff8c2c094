"""Dice that a label fixes forever. They use SHA-256, which no version of Python can change."""

from itertools import count
from random import Random
from typing import Any


class CodedDice(Random):
    """A stand-in for a random generator, of which only `choice` may be used.

    Each choice comes from a hash of the label and of how many choices came before it.
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self._drawn = count()

    def choice(self, seq: Any) -> Any:
        from hashlib import sha256  # Importing it at the top would slow every start.

        key = f"{self._label}/{next(self._drawn)}"
        digest = sha256(key.encode()).digest()
        number = int.from_bytes(digest[:8], "big")
        return seq[number % len(seq)]
