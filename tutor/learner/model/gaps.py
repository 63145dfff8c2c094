"""Which stops a learner keeps missing, wherever on the path they lie."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from math import log, prod

from exercises.path import STOPS, Stop
from tutor.learner.model.constants import ModelConstants


@dataclass(slots=True)
class GapRecord:
    """The evidence about one stop. Days are ordinals of local dates."""

    answers: list[tuple[str, bool]] = field(default_factory=list)
    """Each latest answer's topic, and whether it went well. A fact is here only once a day."""
    doubt: float = 0.0
    """In log-odds, how much better a gap explains those answers than slips and odd facts do."""
    last_asked: int = 0
    opened_on: int = 0
    """The day that it became a gap, or 0 unless it is one now."""
    closed_on: int = 0


class Gaps:
    """A gap is a stop with most of its questions often missed. One stubborn fact is not one."""

    def __init__(self, constants: ModelConstants) -> None:
        self._constants = constants
        self.records = {key: GapRecord() for key in STOPS}

    def __contains__(self, stop: Stop) -> bool:
        return bool(self.records[stop.key].opened_on)

    @property
    def open(self) -> list[Stop]:
        return [STOPS[key] for key, record in self.records.items() if record.opened_on]

    def is_settled(self, stop: Stop) -> bool:
        """Whether enough has been seen to say if it is a gap."""
        return stop in self or self.records[stop.key].doubt <= self._constants.cleared_doubt

    def learn(self, stop: Stop, topic: str, well: bool, day: int, asked: int) -> None:
        """Weigh a stop's latest answers again with this one, and open or close its gap."""
        constants = self._constants
        record = self.records[stop.key]
        record.answers.append((topic, well))
        del record.answers[: -constants.gap_answers]
        record.last_asked = asked
        by_topic = defaultdict(list)
        for name, result in record.answers:
            by_topic[name].append(result)
        miss_rates = constants.fact_misses if stop.facts else constants.other_misses
        odd_share = constants.odd_fact
        doubts = [_doubt(tuple(results), miss_rates, odd_share) for results in by_topic.values()]
        record.doubt = sum(doubts)
        if not record.opened_on and self._shows_a_gap(record):
            record.opened_on = day
            record.closed_on = 0
        elif record.opened_on and record.doubt <= constants.cleared_doubt:
            record.opened_on = 0
            record.closed_on = day

    def _shows_a_gap(self, record: GapRecord) -> bool:
        """Whether the doubt is high, and comes from misses on several different questions."""
        if record.doubt < self._constants.gap_doubt:
            return False
        missed_topics = {topic for topic, well in record.answers if not well}
        return len(missed_topics) >= self._constants.fewest_in_a_gap


@lru_cache(maxsize=4096)
def _doubt(results: tuple[bool, ...], miss_rates: tuple[float, float], odd_share: float) -> float:
    """How strongly one topic's results speak for a gap, as a log of odds.

    Even a gap has a sound fact or two, and any other stop may have a weak one.
    """
    misses_if_sound, misses_if_weak = miss_rates
    if_sound = _likelihood(results, misses_if_sound)
    if_weak = _likelihood(results, misses_if_weak)
    in_a_gap = (1 - odd_share) * if_weak + odd_share * if_sound
    in_a_sound_stop = (1 - odd_share) * if_sound + odd_share * if_weak
    return log(in_a_gap / in_a_sound_stop)


def _likelihood(results: tuple[bool, ...], miss_rate: float) -> float:
    """The chance of just these results, from a learner who misses at this rate."""
    return prod(1 - miss_rate if is_right else miss_rate for is_right in results)
