"""Which stops a learner keeps missing, wherever on the path they lie."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import log, prod

from exercises.path import STOPS, Stop
from tutor.learner.model.constants import ModelConstants


@dataclass(slots=True)
class GapRecord:
    """The evidence about one stop. Days are ordinals of local dates."""

    answers: list[tuple[str, bool]] = field(default_factory=list)
    """The latest, each with what was asked. Only a fact's first asking in a day is here."""
    doubt: float = 0.0
    """In log-odds, how much better a gap explains them than slips and odd facts do."""
    last_asked: int = 0
    opened_on: int = 0
    """0 unless it is a gap now."""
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
        constants = self._constants
        record = self.records[stop.key]
        record.answers = [*record.answers, (topic, well)][-constants.gap_answers :]
        record.last_asked = asked
        by_topic = defaultdict(list)
        for name, result in record.answers:
            by_topic[name].append(result)
        record.doubt = sum(self._doubt(stop, results) for results in by_topic.values())
        is_wide = (
            sum(not all(results) for results in by_topic.values()) >= constants.fewest_in_a_gap
        )
        if not record.opened_on and is_wide and record.doubt >= constants.gap_doubt:
            record.opened_on = day
            record.closed_on = 0
        elif record.opened_on and record.doubt <= constants.cleared_doubt:
            record.opened_on = 0
            record.closed_on = day

    def _doubt(self, stop: Stop, results: list[bool]) -> float:
        """Even a gap has a sound fact or two, and any other stop may have a weak one."""
        constants = self._constants
        sound, weak = (
            prod(1 - misses if right else misses for right in results)
            for misses in (constants.fact_misses if stop.facts else constants.other_misses)
        )
        odd = constants.odd_fact
        return log(((1 - odd) * weak + odd * sound) / ((1 - odd) * sound + odd * weak))
