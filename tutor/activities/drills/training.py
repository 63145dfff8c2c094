"""How a training went, and whether it has cured what it was aimed at.

A training is a run of an aimed drill, and a full run is any other. Its focus is a kind of way, or
reading the dice. All of this is worked out from the saved runs, which come oldest first.
"""

from collections.abc import Collection, Sequence
from statistics import fmean

from exercises.phrases import listed
from tutor.activities.drills.aiming import name_of
from tutor.learner import coaching
from tutor.learner.coaching import Finds
from tutor.learner.records import ACCURATE, Run

_FEWEST_FOR_A_CURE = 8
_CURED_SHARE_OF_TIME = 0.8
"""A slow fact has become faster once it takes at most this share of the time that it did."""
_CURED = "Cured:"
_TRY_A_FULL_RUN = "Now try a full run."


def news_of_training(runs: Sequence[Run]) -> str:
    """Say how the latest run went as a training, or what it shows about a recent training.

    `runs` are all on one board, or else all have totals.
    """
    challenge = runs[-1].challenge
    if challenge.focus:
        return _after_training(challenge.focus, runs)
    if challenge.facts:
        return _after_training_facts(runs)
    trainings = [run for run in coaching.latest(runs) if run.finished and run.challenge.is_aimed]
    if not trainings:
        return ""
    training = trainings[-1]
    if not challenge.has_rolls:
        return _news_of_cured_facts(training, runs)
    news = _news_of_a_cure(training, runs)
    was_cured_already = _news_of_a_cure(training, runs[:-1]).startswith(_CURED)
    return news.replace(_CURED, "Still cured:") if was_cured_already else news


def _before_training(training: Run, runs: Sequence[Run]) -> list[Run]:
    """Return the runs before a training began. Several goes in a row at one aim count as one."""
    earlier = list(runs[: runs.index(training)])
    while earlier and earlier[-1].challenge.mode == training.challenge.mode:
        earlier.pop()
    return earlier


def _is_nearly_all(finds: Finds) -> bool:
    return finds.of > 0 and finds.found >= ACCURATE * finds.of


# Rolls


def _after_training(focus: str, runs: Sequence[Run]) -> str:
    """Compare the latest run, a training, with the runs before: in misses, or else in time."""
    run = runs[-1]
    before = coaching.evidence_on(focus, _before_training(run, runs))
    name = name_of(focus).capitalize()
    now = coaching.finds_of(focus, [run])
    then = coaching.finds_of(focus, before)
    found = f"{name}: you found {now.found} of {now.of}."
    if then.is_weak:
        onward = _TRY_A_FULL_RUN if _is_nearly_all(now) else "Give it another go."
        return f"{found} Before, you missed {then.missed} of {then.of}. {onward}"
    if run.counts_speed and coaching.times_of([focus], [run]):
        return f"{name}: {_times_compared([focus], run, before)}"
    return found if now.of else ""


def _times_compared(aims: Collection[str], run: Run, before: Sequence[Run]) -> str:
    """Say how long these focuses or facts took in this run, compared with the runs before."""
    now = coaching.times_of(aims, [run])
    then = coaching.times_of(aims, before)
    each = f"{fmean(now):.1f} s each"
    if not then:
        return f"{each}."
    if coaching.is_faster(now, then):
        return f"{each}, down from {fmean(then):.1f} s. That is faster! {_TRY_A_FULL_RUN}"
    if coaching.is_faster(then, now):
        return f"{each}. Before, it was {fmean(then):.1f} s."
    return f"{each}, about the same as before."


def _news_of_a_cure(training: Run, runs: Sequence[Run]) -> str:
    """Say whether a training cured the misses, or the slowness, that came before it.

    The training itself counts toward a cure, but the full runs since must bear it out.
    """
    focus = training.challenge.focus
    before = coaching.evidence_on(focus, _before_training(training, runs))
    since = runs[runs.index(training) :]
    then = coaching.finds_of(focus, before)
    if then.is_weak:
        return _news_of_cured_misses(focus, then, since)
    lag = coaching.lag_of(focus, before)
    if lag and lag.is_weak:
        return _news_of_cured_slowness(focus, before, since)
    return ""


def _news_of_cured_misses(focus: str, then: Finds, since: Sequence[Run]) -> str:
    """Say how near the misses are to being cured. `since` is the training and the runs after it."""
    name = name_of(focus)
    now = coaching.finds_of(focus, since)
    in_full_runs = coaching.finds_of(focus, since[1:])
    found = f"You found {now.found} of the last {now.of}."
    if not in_full_runs.of or now.is_weak or in_full_runs.is_weak:
        return ""  # If it is still weak, the coach says so in naming what to work on.
    if not (_is_nearly_all(now) and _is_nearly_all(in_full_runs)):
        return f"Keep an eye on {name}. {found}"
    if now.of < _FEWEST_FOR_A_CURE:
        return f"So far, so good with {name}. {found}"
    return f"{_CURED} {name}! {found} Before, you missed {then.missed} of {then.of}."


def _news_of_cured_slowness(focus: str, before: Sequence[Run], since: Sequence[Run]) -> str:
    """Announce a cured slowness, if it is one. `since` is the training and the runs after it."""
    lag = coaching.lag_of(focus, since)
    in_full_runs = coaching.times_of([focus], since[1:])
    then = coaching.times_of([focus], before)
    if lag is None or lag.is_behind or not (in_full_runs and since[-1].counts_speed):
        return ""
    # The full runs alone must show at least half of the gain.
    halfway_seconds = (lag.seconds + fmean(then)) / 2
    is_borne_out = fmean(in_full_runs) < halfway_seconds
    now = coaching.times_of([focus], since)
    if not (is_borne_out and coaching.is_faster(now, then)):
        return ""
    times = f"{lag.seconds:.1f} s each, down from {fmean(then):.1f} s"
    return f"{_CURED} {name_of(focus)}! It is faster now: {times}."


# Facts


def _after_training_facts(runs: Sequence[Run]) -> str:
    """Say how the latest run, a training of a few facts, went: in time, or else in misses."""
    run = runs[-1]
    facts = run.challenge.facts
    before = _before_training(run, runs)[-1:]
    missed_before = coaching.missed_facts(before[0]) if before else []
    were_missed = any(fact in facts for fact in missed_before)
    if run.counts_speed and coaching.times_of(facts, [run]) and not were_missed:
        return f"These facts: {_times_compared(facts, run, before)}"
    if missed := coaching.missed_facts(run):
        return f"You missed {listed(missed)} here. Give it another go."
    return f"You missed none of these facts. {_TRY_A_FULL_RUN}" if run.total("found") else ""


def _news_of_cured_facts(training: Run, runs: Sequence[Run]) -> str:
    """Name the facts that gave trouble before a training, and have been fine in it and since.

    This is said only of the run that directly follows the training.
    """
    run = runs[-1]
    if runs[-2] is not training:
        return ""
    earlier = _before_training(training, runs)
    if not earlier:
        return ""
    before = earlier[-1]
    troubled = dict.fromkeys(_troubles_in(before))
    still_troubled = [
        *coaching.missed_facts(training),
        *_troubles_in(run),
        *_no_faster(before, run),
    ]
    in_both = coaching.facts_by_time(run).keys() & coaching.facts_by_time(training).keys()
    cured = [fact for fact in troubled if fact in in_both and fact not in still_troubled]
    return f"{_CURED} {listed(cured)}! Right in training, and right again here." if cured else ""


def _no_faster(before: Run, run: Run) -> list[str]:
    """Return the facts that were slow in the run before, and are not much faster in this one."""
    then = coaching.facts_by_time(before)
    now = coaching.facts_by_time(run)
    were_slow = coaching.slow_facts(before)
    return [fact for fact in were_slow if now.get(fact, 0) > _CURED_SHARE_OF_TIME * then[fact]]


def _troubles_in(run: Run) -> list[str]:
    return [*coaching.missed_facts(run), *coaching.slow_facts(run)]
