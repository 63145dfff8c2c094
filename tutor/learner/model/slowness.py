"""A gap that is only slow: a stop that a child gets right by counting, while others are quick."""

from exercises.path import HOMES, STOPS, Stop
from exercises.skills.base import Fact
from tutor.learner.model.mastery import Mastery


def slow_stops(mastery: Mastery) -> dict[Stop, list[Fact]]:
    """Each with its slow facts. A child who is slow at everything has none."""
    constants = mastery.constants
    met = mastery.fluency.facts
    quick = {fact for fact in met if met[fact].quick_days}
    slow = {fact for fact in met if fact not in quick and _is_still_slow(mastery, fact)}
    stops = {}
    for stop in STOPS.values():
        own = [fact for fact in stop.facts if fact in slow]
        own_quick = quick.intersection(stop.facts)
        least = max(constants.fewest_in_a_gap, constants.slow_share * (len(own) + len(own_quick)))
        if len(own) >= least and len(quick) - len(own_quick) > len(slow) - len(own):
            stops[stop] = own
    return stops


def _is_still_slow(mastery: Mastery, fact: Fact) -> bool:
    """It is got right, but has been slow for longer than it should take to become quick."""
    record = mastery.fluency.facts[fact]
    if fact not in HOMES or not (record.was_slow and record.run):
        return False
    behind, own_stage = mastery.constants.days_to_be_quick
    days = behind if HOMES[fact].is_behind(mastery.grade) else own_stage
    return len(set(record.recent_days)) >= days
