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
    """A coach's sentence, and a drill for it. That one's word is still to be chosen."""

    says: str
    challenge: Challenge


def name_of(focus: str) -> str:
    return str(content.value("hints", "kinds", focus))


def aim_after(runs: Sequence[Run]) -> Aim | None:
    """Of the runs on one board, or of those with totals. The latest is last."""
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
    seen = weak.evidence
    if isinstance(seen, Finds):
        return f"you missed {seen.missed} of the last {seen.of}"
    if weak.about == READING:
        return f"it takes you {seen.seconds:.1f} s"
    return f"each takes you {seen.seconds:.1f} s, and the rest {seen.usual_seconds:.1f} s"


def _for_facts(run: Run) -> Aim | None:
    """Those that were missed, and then the slowest. The quicker ones only make up the number."""
    missed = coaching.missed_facts(run)
    wanted = list(dict.fromkeys([*missed, *coaching.slow_facts(run)]))[:MOST_AIMED_FACTS]
    with_others = list(dict.fromkeys([*wanted, *coaching.facts_by_time(run)]))
    facts = with_others[: max(len(wanted), _FEWEST_FACTS)]
    if not wanted or len(facts) < 2:
        return None
    says = f"Work on {listed(wanted)}. That is where your {'points' if missed else 'time'} went."
    mode = facts_mode(facts, needs_enter=run.challenge.needs_enter)
    return Aim(says, replace(run.challenge, mode=mode, seconds=_AIMED_SPRINT_SECONDS))


def unaimed(runs: Sequence[Run]) -> Challenge | None:
    """After an aimed drill: the latest whole one, to see whether the training helped."""
    challenge = runs[-1].challenge
    if not challenge.is_aimed:
        return None
    whole = [run.challenge for run in runs if not run.challenge.is_aimed]
    if whole:
        return whole[-1]
    return replace(challenge, mode=str(challenge.board)) if challenge.board else None
