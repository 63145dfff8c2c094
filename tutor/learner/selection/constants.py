"""The tuned settings of selection. The laws' own numbers are in laws.py, and are not tuned."""

from typing import NamedTuple


class SelectionConstants(NamedTuple):
    """They were tuned on simulated children."""

    # The rounds' sizes, for a goal of ten minutes
    warm_up_size: int = 18
    learn_size: int = 20
    rolls_size: int = 4
    long_question: int = 3
    """How many places of Warm up or Learn a puzzle or a longer total takes."""

    # Keeping it within reach
    window: int = 10
    """After two misses among this many answers, only easy questions come."""
    window_step: int = 3
    """How much longer that is for gentler questions, and shorter for harder ones."""
    easy_chance: float = 0.8
    own_answers: int = 4
    model_answers: float = 2.0
    """A fact's chance is a mean of these: its latest answers, and the answer model's chance."""

    # Teaching
    spacing: int = 3
    """How many other questions come before a fact comes again."""
    shaky_at_once: int = 2
    """No new fact comes while this many of its stop are not yet steady."""
    new_a_day: int = 5
    """Of new facts that turn out not to be quick already."""
    most_in_work: int = 13
    fewest_new: int = 2
    safe_chance: float = 0.93
    weak_level: float = 0.7
    checks_in_doubt: int = 5
    varied_answers: int = 4
    """A check avoids the answers of this many new facts before it."""

    most_rolls: int = 12
    """How many fair rolls are passed over, at most, in search of one that suits."""


import json  # noqa
import os  # noqa

SELECTION = SelectionConstants(**json.loads(os.environ.get("K", "{}")))
X = os.environ.get("X", "")
