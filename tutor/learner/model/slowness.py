"""A gap that is only slow: a stop that a child gets right by counting, while others are quick."""

from exercises.path import HOMES, STOPS, Stop
from exercises.skills.base import Fact
from tutor.learner.model.mastery import Mastery


def slow_stops(mastery: Mastery) -> dict[Stop, list[Fact]]:
    """The slow stops, each with its slow facts. A child who is slow at everything has none."""
    constants = mastery.constants
    met = mastery.fluency.facts
    quick = {fact for fact in met if met[fact].quick_days}
    slow = {fact for fact in met if fact not in quick and _is_still_slow(mastery, fact)}
    stops = {}
    for stop in STOPS.values():
        slow_here = [fact for fact in stop.facts if fact in slow]
        quick_here = quick.intersection(stop.facts)
        judged_here = len(slow_here) + len(quick_here)
        fewest_slow = max(constants.fewest_in_a_gap, constants.slow_share * judged_here)
        is_quick_elsewhere = len(quick) - len(quick_here) > len(slow) - len(slow_here)
        if len(slow_here) >= fewest_slow and is_quick_elsewhere:
            stops[stop] = slow_here
    return stops


def _is_still_slow(mastery: Mastery, fact: Fact) -> bool:
    """Whether a fact is right but slow, after enough days of practice to have become quick."""
    record = mastery.fluency.facts[fact]
    if fact not in HOMES or not (record.was_slow and record.run):
        return False
    if_behind, if_ahead = mastery.constants.days_to_be_quick
    days_allowed = if_behind if mastery.fluency.is_behind(fact) else if_ahead
    return len(set(record.recent_days)) >= days_allowed
