"""The one thing to work on after a run, the drill that is aimed at it, and whether that helped."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

import content
from exercises.challenges import FOCUSES, MOST_AIMED_FACTS, Challenge, aimed_mode, facts_mode
from exercises.phrases import listed
from exercises.thirteen_up.solver import WayKind
from tutor.learner import coaching
from tutor.learner.coaching import READING
from tutor.learner.records import Run

_NEAREST_FOCUS = {
    READING: WayKind.LONE_RED,
    WayKind.ONE_BLACK: WayKind.LONE_RED,
    WayKind.MANY_DICE: WayKind.THREE_DICE,
}
_AIMED_ROLLS, _AIMED_SPRINT_SECONDS, _RUNS_TO_COMPARE = 5, 30, 5
_FEWEST_FACTS, _SLOW_FACT, _CLEAR_CHANGE = 3, 1.3, 0.1


class Aim(NamedTuple):
    """A coach's sentence, and a drill for it. That one's word is still to be chosen."""

    says: str
    challenge: Challenge


def aim_after(runs: Sequence[Run]) -> Aim | None:
    """Of runs with one setting, the latest last."""
    challenge = runs[-1].challenge
    if challenge.focus or challenge.facts:
        return None
    return _for_rolls(runs) if challenge.has_rolls else _for_facts(runs[-1])


def _for_rolls(runs: Sequence[Run]) -> Aim | None:
    if not (weak := coaching.weakness(coaching.latest(runs))):
        return None
    name = _name(weak.about)
    if weak.about == READING:
        says = f"Work on {name}: it takes you {weak.seconds:.1f} s. Type each die as you read it."
    elif weak.missed:
        says = f"Work on {name}: you missed {weak.missed} of the last {weak.of}."
    else:
        each, rest = f"{weak.seconds:.1f} s", f"{weak.usual_seconds:.1f} s"
        says = f"Work on {name}: each takes you {each}, and the rest {rest}."
    before, focus = runs[-1].challenge, _NEAREST_FOCUS.get(weak.about, weak.about)
    assert focus in FOCUSES
    mode = aimed_mode(before.top or 13, focus)
    return Aim(says, replace(before, mode=mode, rolls=_AIMED_ROLLS))


def _name(thing: str) -> str:
    return "reading the roll" if thing == READING else str(content.value("hints", "kinds", thing))


def _for_facts(run: Run) -> Aim | None:
    """Those that were missed, and then the slowest. The quicker ones only make up the number."""
    times = {fact: fmean(it) for fact, it in coaching.times_in([run]).items() if fact}
    missed = [fact for lap in run.laps for fact in lap.missed_facts]
    slowest = sorted(times, key=times.__getitem__, reverse=True)
    slow = [fact for fact in slowest if times[fact] > _SLOW_FACT * median(times.values())]
    wanted = list(dict.fromkeys([*missed, *slow]))[:MOST_AIMED_FACTS]
    facts = list(dict.fromkeys([*wanted, *slowest]))[: max(len(wanted), _FEWEST_FACTS)]
    if not (wanted and facts[1:]):
        return None
    says = f"Work on {listed(wanted)}. That is where your {'points' if missed else 'time'} went."
    mode = facts_mode(facts, needs_enter=run.challenge.needs_enter)
    return Aim(says, replace(run.challenge, mode=mode, seconds=_AIMED_SPRINT_SECONDS))


def unaimed(challenge: Challenge, before: Sequence[Run]) -> Challenge | None:
    """For an aimed drill: the latest whole one of its kind, to see whether the training helped."""
    alike = (run.challenge for run in reversed(before) if run.challenge.top == challenge.top)
    whole = (other for other in alike if not (other.focus or other.facts))
    same_kind = (it for it in whole if it.is_sprint == challenge.is_sprint)
    return next(same_kind, None) if challenge.focus or challenge.facts else None


def how_the_aim_went(run: Run, before: Sequence[Run]) -> str:
    """For an aimed run: its thing's time, against the latest runs that had it."""
    challenge = run.challenge
    things = [challenge.focus] if challenge.focus else challenge.facts
    if not run.counts_speed or (now := coaching.mean_time([run], things)) is None:
        return ""
    alike = (it for it in before if (it.challenge.top or 13) == (challenge.top or 13))
    having = [it for it in alike if coaching.mean_time([it], things)][-_RUNS_TO_COMPARE:]
    name = _name(challenge.focus) if challenge.focus else "these facts"
    said = f"{name.capitalize()}: {now:.1f} s each"
    if (then := coaching.mean_time(having, things)) is None:
        return f"{said}."
    if abs(now - then) < _CLEAR_CHANGE * then:
        return f"{said}, about the same as before."
    return (
        f"{said}, down from {then:.1f} s lately!"
        if now < then
        else f"{said}. Before, it was {then:.1f} s."
    )
