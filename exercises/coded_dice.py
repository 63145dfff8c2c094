"""Dice that a label fixes forever. They rest on SHA-256, and on nothing that Python could alter."""

from itertools import count
from random import Random
from typing import Any


class CodedDice(Random):
    """Stands in for a generator: each choice is a hash of a label and of its place in line."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._drawn = count()

    def choice(self, seq: Any) -> Any:
        from hashlib import sha256  # Here, since it would slow every start.

        digest = sha256(f"{self._label}/{next(self._drawn)}".encode()).digest()
        return seq[int.from_bytes(digest[:8], "big") % len(seq)]
