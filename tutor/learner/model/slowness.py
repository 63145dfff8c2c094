"""A gap that is only slow: a stop that a child gets right by counting, while others are quick."""

from exercises.path import HOMES, STOPS, Stop
from exercises.skills.base import Fact
from tutor.learner.model.mastery import Mastery


def paces(mastery: Mastery) -> dict[Fact, bool]:
    """For each fact that is got right and should be quick by now, whether it is."""
    is_quick = {}
    for fact, record in mastery.fluency.facts.items():
        if fact not in HOMES or not record.run:
            continue
        has_had_time = len(set(record.recent_days)) >= mastery.constants.days_to_be_quick
        if record.quick_days:
            is_quick[fact] = True
        elif record.was_slow and (has_had_time or HOMES[fact].is_behind(mastery.grade)):
            is_quick[fact] = False
    return is_quick


def slow_stops(mastery: Mastery) -> dict[Stop, list[Fact]]:
    """Each with its slow facts. A child who is slow at everything has none."""
    constants = mastery.constants
    is_quick = paces(mastery)
    slow = {}
    for stop in STOPS.values():
        own = [fact for fact in stop.facts if fact in is_quick]
        own_slow = [fact for fact in own if not is_quick[fact]]
        if len(own_slow) < max(constants.fewest_in_a_gap, constants.slow_share * len(own)):
            continue
        others = [is_quick[fact] for fact in is_quick if fact not in own]
        if 2 * sum(others) > len(others):
            slow[stop] = own_slow
    return slow
