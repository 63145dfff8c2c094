"""How a training went, and whether it has cured what it was aimed at. It is all in the runs."""

from collections.abc import Collection, Sequence
from itertools import dropwhile
from statistics import fmean

from exercises.phrases import listed
from tutor.activities.drills.aiming import name_of
from tutor.learner import coaching
from tutor.learner.coaching import Finds
from tutor.learner.records import ACCURATE, Run

_FEWEST_FOR_A_CURE = 8
_CURED = "Cured:"
_TRY_A_FULL_RUN = "Now try a full run."


def news_of_training(runs: Sequence[Run]) -> str:
    """Of the runs on one board, or of those with totals. The latest is last."""
    challenge = runs[-1].challenge
    if challenge.focus:
        return _after_training(challenge.focus, runs)
    if challenge.facts:
        return _after_training_facts(runs)
    trainings = [run for run in coaching.latest(runs) if run.finished and run.challenge.is_aimed]
    if not trainings:
        return ""
    if not challenge.has_rolls:
        return _of_cured_facts(trainings[-1], runs)
    news = _of_a_cure(trainings[-1], runs)
    was_said = _of_a_cure(trainings[-1], runs[:-1]).startswith(_CURED)
    return news.replace(_CURED, "Still cured:") if was_said else news


def _before_training(training: Run, runs: Sequence[Run]) -> list[Run]:
    """The runs up to where it began. Several goes in a row at one aim are one training."""
    earlier = reversed(runs[: runs.index(training)])
    mode = training.challenge.mode
    return list(dropwhile(lambda run: run.challenge.mode == mode, earlier))[::-1]


def _is_nearly_all(finds: Finds) -> bool:
    return finds.found >= ACCURATE * finds.of > 0


# Rolls


def _after_training(thing: str, runs: Sequence[Run]) -> str:
    run = runs[-1]
    before = coaching.evidence_on(thing, _before_training(run, runs))
    name = name_of(thing).capitalize()
    now = coaching.finds_of(thing, [run])
    then = coaching.finds_of(thing, before)
    found = f"{name}: you found {now.found} of {now.of}."
    if then.is_weak:
        onward = _TRY_A_FULL_RUN if _is_nearly_all(now) else "Give it another go."
        return f"{found} Before, you missed {then.missed} of {then.of}. {onward}"
    if run.counts_speed and coaching.times_of([thing], [run]):
        return f"{name}: {_times_compared([thing], run, before)}"
    return found if now.of else ""


def _times_compared(things: Collection[str], run: Run, before: Sequence[Run]) -> str:
    now = coaching.times_of(things, [run])
    then = coaching.times_of(things, before)
    each = f"{fmean(now):.1f} s each"
    if not then:
        return f"{each}."
    if coaching.is_faster(now, then):
        return f"{each}, down from {fmean(then):.1f} s. That is faster! {_TRY_A_FULL_RUN}"
    if coaching.is_faster(then, now):
        return f"{each}. Before, it was {fmean(then):.1f} s."
    return f"{each}, about the same as before."


def _of_a_cure(training: Run, runs: Sequence[Run]) -> str:
    """The training counts toward a cure, but the full runs since must bear it out."""
    thing = training.challenge.focus
    before = coaching.evidence_on(thing, _before_training(training, runs))
    since = runs[runs.index(training) :]
    then = coaching.finds_of(thing, before)
    if then.is_weak:
        return _of_cured_misses(thing, then, since)
    lag = coaching.lag_of(thing, before)
    return _of_cured_slowness(thing, before, since) if lag and lag.is_weak else ""


def _of_cured_misses(thing: str, then: Finds, since: Sequence[Run]) -> str:
    name = name_of(thing)
    now = coaching.finds_of(thing, since)
    in_full_runs = coaching.finds_of(thing, since[1:])
    found = f"You found {now.found} of the last {now.of}."
    if not in_full_runs.of or now.is_weak or in_full_runs.is_weak:
        return ""  # If it is still weak, the coach says so in naming what to work on.
    if not (_is_nearly_all(now) and _is_nearly_all(in_full_runs)):
        return f"Keep an eye on {name}. {found}"
    if now.of < _FEWEST_FOR_A_CURE:
        return f"So far, so good with {name}. {found}"
    return f"{_CURED} {name}! {found} Before, you missed {then.missed} of {then.of}."


def _of_cured_slowness(thing: str, before: Sequence[Run], since: Sequence[Run]) -> str:
    lag = coaching.lag_of(thing, since)
    in_full_runs = coaching.times_of([thing], since[1:])
    then = coaching.times_of([thing], before)
    if lag is None or lag.is_behind or not (in_full_runs and since[-1].counts_speed):
        return ""
    is_borne_out = fmean(in_full_runs) < (lag.seconds + fmean(then)) / 2
    if not (is_borne_out and coaching.is_faster(coaching.times_of([thing], since), then)):
        return ""
    times = f"{lag.seconds:.1f} s each, down from {fmean(then):.1f} s"
    return f"{_CURED} {name_of(thing)}! It is faster now: {times}."


# Facts


def _after_training_facts(runs: Sequence[Run]) -> str:
    run = runs[-1]
    facts = run.challenge.facts
    before = _before_training(run, runs)[-1:]
    were_missed = any(fact in facts for each in before for fact in coaching.missed_facts(each))
    if run.counts_speed and coaching.times_of(facts, [run]) and not were_missed:
        return f"These facts: {_times_compared(facts, run, before)}"
    if missed := coaching.missed_facts(run):
        return f"You missed {listed(missed)} here. Give it another go."
    return f"You missed none of these facts. {_TRY_A_FULL_RUN}" if run.total("found") else ""


def _of_cured_facts(training: Run, runs: Sequence[Run]) -> str:
    """Only of the run that follows the training, and of the facts that had given trouble."""
    run = runs[-1]
    if runs[-2] is not training:
        return ""
    before = _before_training(training, runs)[-1:]
    troubled = [fact for each in before for fact in _troubles_in(each)]
    still = [*coaching.missed_facts(training), *_troubles_in(run)]
    still += [fact for each in before for fact in _no_faster(each, run)]
    came_up = coaching.facts_by_time(run).keys() & coaching.facts_by_time(training).keys()
    cured = [fact for fact in dict.fromkeys(troubled) if fact in came_up and fact not in still]
    return f"{_CURED} {listed(cured)}! Right in training, and right again here." if cured else ""


def _no_faster(before: Run, run: Run) -> list[str]:
    """Of the facts that were slow before, those that have not gained a fifth."""
    then = coaching.facts_by_time(before)
    now = coaching.facts_by_time(run)
    return [fact for fact in coaching.slow_facts(before) if now.get(fact, 0) > 0.8 * then[fact]]


def _troubles_in(run: Run) -> list[str]:
    return [*coaching.missed_facts(run), *coaching.slow_facts(run)]
