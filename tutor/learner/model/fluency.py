"""Which facts come to a learner right and quick, and the one meaning of "known"."""

from dataclasses import dataclass, field
from functools import cache
from math import exp, inf, pi, sqrt

from exercises.path import HOMES, questions_for
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.attempt import AWAY_SECONDS
from tutor.learner.model.constants import ModelConstants
from tutor.learner.model.features import total_cue
from tutor.learner.model.filter import Cue, Filter

THINKING_TIMES = {"usual": 1.0, "longer": 2.0, "off": inf}
"""A parent's choices for what counts as quick, and how each stretches the time to think."""
_FASTEST_KEPT = 3
"""The slowest of these is used, so that a lucky key or two does not set the bar."""


@dataclass(slots=True)
class FactRecord:
    """How one fact has gone. Days are ordinals of local dates."""

    logit: float
    variance: float
    """The estimate that it would be right and quick, as it stood on `last_day`."""
    first_day: int
    last_day: int = 0
    last_asked: int = 0
    """Counted in the learner's questions."""
    recent: list[bool] = field(default_factory=list)
    recent_days: list[int] = field(default_factory=list)
    was_quick: bool = False
    was_slow: bool = False
    """Whether its latest first asking in a day was right, but not quick."""
    quick_days: int = 0
    """Days when its first asking was right and quick, less those since when it was not."""
    lasted_days: int = 0
    """The longest time away that it has come back quick from, since it last did not."""
    learned_on: int = 0
    """When it was first known."""
    times_that_day: int = 0
    """How often it was asked on the day of its latest asking."""
    stumbles: int = 0
    """How often it has been slow or wrong."""
    last_waking_day: int = 0

    @property
    def has_stumbled(self) -> bool:
        return self.stumbles > 0

    def times_on(self, day: int) -> int:
        """After a wrong clock, the day of its latest asking may be before `last_day`."""
        return self.times_that_day if self.recent_days[-1:] == [day] else 0

    @property
    def run(self) -> int:
        """Right answers in a row, up to now."""
        return [*reversed(self.recent), False].index(False)

    def since(self, first_day: int) -> list[bool]:
        days = zip(self.recent, self.recent_days, strict=True)
        return [right for right, day in days if day >= first_day]

    @property
    def is_steady(self) -> bool:
        """Right and quick last time, or right the last two times."""
        return self.was_quick or self.run >= 2


class Fluency:
    """A filter predicts each fact's first asking. After that the fact has its own estimate."""

    def __init__(self, grade: int, thinking: str, constants: ModelConstants) -> None:
        self._grade = grade
        self._stretch = THINKING_TIMES[thinking]
        self._constants = constants
        deviations = dict(constants.first_deviations)
        self.filter = Filter(cache(lambda term: (0.0, deviations[term.partition(":")[0]] ** 2)))
        self.facts: dict[Fact, FactRecord] = {}
        self.fastest_seconds: list[float] = []
        self.held_days = 0
        """How long this learner keeps a fact that has never troubled them, as far as is known."""

    @property
    def quick_seconds(self) -> float:
        constants = self._constants
        least, most = constants.typing_seconds
        is_measured = len(self.fastest_seconds) == _FASTEST_KEPT
        typing = self.fastest_seconds[-1] - constants.recall_seconds if is_measured else most / 2
        return self._stretch * constants.thought_seconds + min(max(typing, least), most)

    def chance(self, fact: Fact, day: int) -> float:
        """That it would be right and quick on this day."""
        if (record := self.facts.get(fact)) is None:
            return self.filter.chance(self._first_cue(fact))
        return _damped(self._logit(record, day), record.variance)

    @property
    def is_finding_it_easy(self) -> bool:
        """Whether the latest new facts were all right and quick from the first."""
        latest = list(self.facts.values())[-self._constants.known_run :]
        return len(latest) == self._constants.known_run and not any(
            record.has_stumbled for record in latest
        )

    def is_weak(self, fact: Fact) -> bool:
        """Missed, and not yet right often enough since."""
        record = self.facts.get(fact)
        misses = record.recent.count(False) if record else 0
        return bool(
            record and misses and record.run < min(misses + 1, self._constants.most_to_mend)
        )

    def is_known(self, fact: Fact, day: int) -> bool:
        """Expected to be right and quick, and has been so at its first asking on separate days."""
        record = self.facts.get(fact)
        constants = self._constants
        return (
            record is not None
            and record.quick_days >= constants.known_days
            and record.run
            >= min(constants.known_run, len(record.recent)) + 2 * record.recent.count(False)
            and self.chance(fact, day) >= constants.known_chance
        )

    def is_unchecked(self, fact: Fact, day: int) -> bool:
        """Not known only for want of asking: it is new, awaits its second day, or has faded."""
        if (record := self.facts.get(fact)) is None:
            return True
        has_faded = record.learned_on and record.was_quick and day > record.last_day
        is_in_order = not record.has_stumbled or (has_faded and not self.is_weak(fact))
        return bool(is_in_order) and not self.is_known(fact, day)

    def was_quick(self, least_seconds: float, most_seconds: float) -> bool | None:
        """None if the time says nothing: it is in doubt, or so long that the child was away."""
        if most_seconds <= self.quick_seconds:
            return True
        return False if self.quick_seconds < least_seconds < AWAY_SECONDS else None

    def learn(
        self,
        fact: Fact,
        right: bool,
        seconds: tuple[float, float],
        day: int,
        waking_day: int,
        asked: int,
    ) -> None:
        """`right` means at the first try and unaided. `seconds` are the least and the most."""
        constants = self._constants
        speed = self.was_quick(*seconds)
        quick = right and bool(speed)
        timed = not right or speed is not None
        record = self.facts.get(fact) or self._meet(fact, day, quick if timed else None)
        is_first_today = waking_day > record.last_waking_day
        if timed:
            weight = constants.repeat_weight if quick and not is_first_today else 1.0
            self._estimate(record, day, quick, weight)
            if is_first_today:
                record.was_slow = right and not quick
                record.quick_days = max(record.quick_days + (1 if quick else -1), 0)
                schooled = constants.schooled_days[
                    fact in HOMES and HOMES[fact].is_behind(self._grade)
                ]
                away = waking_day - record.last_waking_day if record.last_day else schooled
                if record.learned_on and not record.has_stumbled:
                    self.held_days = max(self.held_days, away) if quick else self.held_days * 3 // 4
                record.lasted_days = max(record.lasted_days, away) if quick else 0
        if timed and not quick:
            record.stumbles += 1
        record.times_that_day = record.times_on(day) + 1
        record.last_day = max(day, record.last_day)
        record.last_waking_day = max(waking_day, record.last_waking_day)
        record.recent = [*record.recent, right][-constants.remembered_answers :]
        record.recent_days = [*record.recent_days, day][-constants.remembered_answers :]
        record.was_quick = quick
        record.last_asked = asked
        if not record.learned_on and self.is_known(fact, day):
            record.learned_on = day
        if right and seconds[1]:
            self.fastest_seconds = sorted([*self.fastest_seconds, seconds[1]])[:_FASTEST_KEPT]

    def _meet(self, fact: Fact, day: int, quick: bool | None) -> FactRecord:
        cue = self._first_cue(fact)
        logit = self.filter.estimate(cue)[0]
        self.facts[fact] = FactRecord(logit, self._constants.fact_deviation**2, day)
        if quick is not None:
            for term, _ in cue.loadings:
                self.filter.drift(term, self._constants.first_drift)
            self.filter.observe(cue, quick)
        return self.facts[fact]

    def _estimate(self, record: FactRecord, day: int, quick: bool, weight: float) -> None:
        """One step of a Kalman filter, and then what the practice itself adds.

        A fact that comes back quick has shown that it did not fade.
        """
        constants = self._constants
        logit = record.logit if quick else self._logit(record, day)
        variance = min(record.variance + constants.fact_drift**2, constants.fact_deviation**2)
        chance = _damped(logit, variance)
        record.variance = 1 / (1 / variance + weight * chance * (1 - chance))
        record.logit = logit + weight * (
            record.variance * (quick - chance) + constants.practice_gain
        )

    def _logit(self, record: FactRecord, day: int) -> float:
        """What has been learned fades toward an even chance, slowly at first."""
        days_away = max(day - record.last_day, 0)
        lasts = max(record.lasted_days, 0 if record.has_stumbled else 2 * self.held_days)
        overdue = days_away / (lasts + self._constants.spare_days)
        return min(record.logit, record.logit / (1 + overdue**self._constants.fade_power))

    def _first_cue(self, fact: Fact) -> Cue:
        stop = HOMES.get(fact)
        ahead, behind = self._constants.first_offsets
        offset = behind if stop and stop.is_behind(self._grade) else ahead
        return _cue(fact, offset)


@cache
def _cue(fact: Fact, offset: float) -> Cue:
    stop = HOMES.get(fact)
    # A root, or a face of a family's own die, has no usual question to judge it by.
    ease = (
        total_cue(questions_for(fact)[0]).prior
        if fact in SKILLS[fact.skill].all_facts()
        else -offset
    )
    terms = ("overall", f"skill:{fact.skill}", f"stop:{stop.key if stop else fact.skill}")
    return Cue(ease + offset, tuple((term, 1.0) for term in terms))


def _damped(logit: float, variance: float) -> float:
    return 1 / (1 + exp(-logit / sqrt(1 + pi * variance / 8)))
