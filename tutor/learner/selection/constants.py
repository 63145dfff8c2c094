"""The tuned settings of selection. The laws' own numbers are in laws.py, and are not tuned."""

from typing import NamedTuple


class SelectionConstants(NamedTuple):
    """They were tuned on simulated children. tests/benchmarks/settings.py takes each one out."""

    # The rounds' sizes, for a goal of ten minutes
    warm_up_size: int = 18
    learn_size: int = 20
    rolls_size: int = 4
    long_question: int = 3
    """How many places of Warm up or Learn a puzzle or a longer total takes."""

    # Keeping it within reach
    window: int = 10
    """After two misses among this many answers, only easy questions come."""
    easy_chance: float = 0.8

    # Teaching
    spacing: int = 3
    """How many other questions come before a fact comes again."""
    most_in_work: int = 13
    fewest_new: int = 2
    """How many new facts that give trouble a day always has room for.

    It has more only in a stop that is begun, while fewer than `most_in_work` are being learned.
    """
    safe_chance: float = 0.93
    """A fact that gave trouble is reviewed daily, until it is this likely to be quick."""
    checks_in_doubt: int = 5
    """How many facts of a stop are asked at once, if its first checks were missed or slow."""


SELECTION = SelectionConstants()
