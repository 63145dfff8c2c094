"""The one thing to work on after a run, and the drill that is aimed at it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import content
from exercises.challenges import MOST_AIMED_FACTS, READING, Challenge, aimed_mode, facts_mode
from exercises.phrases import listed
from tutor.learner import coaching
from tutor.learner.coaching import Finds, Weakness
from tutor.learner.records import Run

_AIMED_ROLLS = 5
_AIMED_SPRINT_SECONDS = 30
_FEWEST_FACTS = 3


class Aim(NamedTuple):
    """What the coach says to work on, and a drill for it. The drill still needs a new word."""

    says: str
    challenge: Challenge


def name_of(focus: str) -> str:
    return str(content.value("hints", "kinds", focus))


def aim_after(runs: Sequence[Run]) -> Aim | None:
    """Return what to work on after the latest run. None if it was aimed, or nothing is weak.

    `runs` come oldest first. They are all on one board, or else all have totals.
    """
    challenge = runs[-1].challenge
    if challenge.is_aimed:
        return None
    if not challenge.has_rolls:
        return _for_facts(runs[-1])
    weak = coaching.weakness(runs)
    if weak is None:
        return None
    mode = aimed_mode(challenge.board, weak.about)
    says = f"Work on {name_of(weak.about)}: {_why(weak)}."
    return Aim(says, replace(challenge, mode=mode, rolls=_AIMED_ROLLS))


def _why(weak: Weakness) -> str:
    evidence = weak.evidence
    if isinstance(evidence, Finds):
        return f"you missed {evidence.missed} of the last {evidence.of}"
    if weak.about == READING:
        return f"it takes you {evidence.seconds:.1f} s"
    return f"each takes you {evidence.seconds:.1f} s, and the rest {evidence.usual_seconds:.1f} s"


def _for_facts(run: Run) -> Aim | None:
    """Aim at the facts that were missed, and then the slow ones. Others make up the number."""
    missed = coaching.missed_facts(run)
    troubled = dict.fromkeys([*missed, *coaching.slow_facts(run)])
    wanted = list(troubled)[:MOST_AIMED_FACTS]
    with_others = list(dict.fromkeys([*wanted, *coaching.facts_by_time(run)]))
    facts = with_others[: max(len(wanted), _FEWEST_FACTS)]
    if not wanted or len(facts) < 2:
        return None
    lost = "points" if missed else "time"
    says = f"Work on {listed(wanted)}. That is where your {lost} went."
    mode = facts_mode(facts, needs_enter=run.challenge.needs_enter)
    return Aim(says, replace(run.challenge, mode=mode, seconds=_AIMED_SPRINT_SECONDS))


def unaimed(runs: Sequence[Run]) -> Challenge | None:
    """After an aimed drill, return the latest full one, which will show if the training helped."""
    challenge = runs[-1].challenge
    if not challenge.is_aimed:
        return None
    whole = [run.challenge for run in runs if not run.challenge.is_aimed]
    if whole:
        return whole[-1]
    return replace(challenge, mode=str(challenge.board)) if challenge.board else None
