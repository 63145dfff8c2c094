"""Which facts come to a learner right and quick, and the one meaning of "known"."""

from bisect import insort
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
"""Typing time is judged by the slowest of so many fastest answers, not by a lucky key or two."""


@dataclass(slots=True)
class FactRecord:
    """How one fact has gone. Days are ordinals of local dates."""

    logit: float
    variance: float
    """The estimate that it would be right and quick, as it stood on `last_day`."""
    first_day: int
    last_day: int = 0
    last_asked: int = 0
    """How many questions the learner had been asked in all, when this was last one of them."""
    recent: list[bool] = field(default_factory=list)
    recent_days: list[int] = field(default_factory=list)
    """Whether each of the latest answers was right, and the day of each."""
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
        """How often it was asked on this day, or 0 unless that is the day of its latest asking."""
        # After a wrong clock, that day may be before `last_day`.
        return self.times_that_day if self.recent_days[-1:] == [day] else 0

    @property
    def run(self) -> int:
        """Right answers in a row, up to now."""
        return [*reversed(self.recent), False].index(False)

    @property
    def lapses(self) -> int:
        """Wrong answers in a row, up to now."""
        return [*reversed(self.recent), True].index(True)

    def since(self, first_day: int) -> list[bool]:
        """Whether each of its recent answers was right, from this day on."""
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

        @cache
        def starting_estimate(term: str) -> tuple[float, float]:
            kind, _, _ = term.partition(":")
            return 0.0, deviations[kind] ** 2

        self.filter = Filter(starting_estimate)
        self.facts: dict[Fact, FactRecord] = {}
        self.fastest_seconds: list[float] = []
        self.held_days = 0
        """How long this learner keeps a fact that has never troubled them, as far as is known."""

    @property
    def quick_seconds(self) -> float:
        """The longest that a quick answer may take: time to think, and this learner's to type."""
        constants = self._constants
        least, most = constants.typing_seconds
        if len(self.fastest_seconds) == _FASTEST_KEPT:
            typing_seconds = self.fastest_seconds[-1] - constants.recall_seconds
        else:
            typing_seconds = most / 2
        typing_seconds = min(max(typing_seconds, least), most)
        return self._stretch * constants.thought_seconds + typing_seconds

    def chance(self, fact: Fact, day: int) -> float:
        """The chance that the fact would be right and quick on this day."""
        record = self.facts.get(fact)
        if record is None:
            return self.filter.chance(self._first_cue(fact))
        return _chance_from(self._faded_logit(record, day), record.variance)

    @property
    def is_finding_it_easy(self) -> bool:
        """Whether the latest new facts were all right and quick from the first."""
        count = self._constants.known_run
        latest = list(self.facts.values())[-count:]
        return len(latest) == count and not any(record.has_stumbled for record in latest)

    def is_weak(self, fact: Fact) -> bool:
        """Whether the fact was missed lately, and has not been right often enough since."""
        record = self.facts.get(fact)
        if record is None:
            return False
        misses = record.recent.count(False)
        run_to_mend = min(misses + 1, self._constants.most_to_mend)
        return misses > 0 and record.run < run_to_mend

    def is_known(self, fact: Fact, day: int) -> bool:
        """Expected to be right and quick, and has been so at its first asking on separate days."""
        record = self.facts.get(fact)
        constants = self._constants
        if record is None or record.quick_days < constants.known_days:
            return False
        misses = record.recent.count(False)
        run_needed = min(constants.known_run, len(record.recent)) + 2 * misses
        return record.run >= run_needed and self.chance(fact, day) >= constants.known_chance

    def is_unchecked(self, fact: Fact, day: int) -> bool:
        """Not known only for want of asking: it is new, awaits its second day, or has faded."""
        record = self.facts.get(fact)
        if record is None:
            return True
        if record.has_stumbled:
            may_have_faded = record.learned_on and record.was_quick and day > record.last_day
            if not may_have_faded or self.is_weak(fact):
                return False
        return not self.is_known(fact, day)

    def was_quick(self, least_seconds: float, most_seconds: float) -> bool | None:
        """Whether an answer that took between these two times was quick.

        None if the time says nothing: it is in doubt, or so long that the child was away.
        """
        quick_seconds = self.quick_seconds
        if most_seconds <= quick_seconds:
            return True
        if quick_seconds < least_seconds < AWAY_SECONDS:
            return False
        return None

    def learn(
        self,
        fact: Fact,
        right: bool,
        seconds: tuple[float, float],
        day: int,
        waking_day: int,
        asked: int,
    ) -> None:
        """Learn from one answer to a fact.

        `right` means at the first try and unaided. `seconds` are the least and the most that it can
        have taken. `asked` is how many questions the learner has been asked in all.
        """
        least_seconds, most_seconds = seconds
        # A wrong answer is never quick. For a right one, None means that its time says nothing.
        quick = self.was_quick(least_seconds, most_seconds) if right else False
        record = self.facts.get(fact) or self._meet(fact, day, quick)
        if quick is not None:
            is_first_today = waking_day > record.last_waking_day
            weight = self._constants.repeat_weight if quick and not is_first_today else 1.0
            self._update_estimate(record, day, quick, weight)
            if is_first_today:
                record.was_slow = right and not quick
                self._learn_how_it_lasted(fact, quick, waking_day)
            if not quick:
                record.stumbles += 1
        remembered = self._constants.remembered_answers
        record.times_that_day = record.times_on(day) + 1
        record.last_day = max(day, record.last_day)
        record.last_waking_day = max(waking_day, record.last_waking_day)
        record.recent = [*record.recent, right][-remembered:]
        record.recent_days = [*record.recent_days, day][-remembered:]
        record.was_quick = bool(quick)
        record.last_asked = asked
        if not record.learned_on and self.is_known(fact, day):
            record.learned_on = day
        if right and most_seconds:
            insort(self.fastest_seconds, most_seconds)
            del self.fastest_seconds[_FASTEST_KEPT:]

    def _learn_how_it_lasted(self, fact: Fact, quick: bool, waking_day: int) -> None:
        """A fact's first asking in a day shows whether it has lasted the time away."""
        record = self.facts[fact]
        was_untroubled = record.learned_on and not record.has_stumbled
        if quick:
            days_away = self._days_away(fact, waking_day)
            record.quick_days += 1
            record.lasted_days = max(record.lasted_days, days_away)
            if was_untroubled:
                self.held_days = max(self.held_days, days_away)
        else:
            record.quick_days = max(record.quick_days - 1, 0)
            record.lasted_days = 0
            if was_untroubled:
                self.held_days = self.held_days * 3 // 4

    def _days_away(self, fact: Fact, waking_day: int) -> int:
        """The days since a fact was last asked, or for a new one, since school likely asked it."""
        record = self.facts[fact]
        if record.last_day:
            return waking_day - record.last_waking_day
        if_ahead, if_behind = self._constants.schooled_days
        return if_behind if self.is_behind(fact) else if_ahead

    def is_behind(self, fact: Fact) -> bool:
        """Whether the fact belongs to a stop from before the learner's starting point."""
        return fact in HOMES and HOMES[fact].is_behind(self._grade)

    def _meet(self, fact: Fact, day: int, quick: bool | None) -> FactRecord:
        """Begin a fact's record from the filter's prediction, and then correct the filter."""
        cue = self._first_cue(fact)
        logit, _ = self.filter.estimate(cue)
        record = FactRecord(logit, self._constants.fact_deviation**2, day)
        self.facts[fact] = record
        if quick is not None:
            for term, _ in cue.loadings:
                self.filter.drift(term, self._constants.first_drift)
            self.filter.observe(cue, quick)
        return record

    def _update_estimate(self, record: FactRecord, day: int, quick: bool, weight: float) -> None:
        """Take one step of a Kalman filter, and then add what the practice itself taught."""
        constants = self._constants
        # A fact that comes back quick has shown that it did not fade.
        logit = record.logit if quick else self._faded_logit(record, day)
        variance = min(record.variance + constants.fact_drift**2, constants.fact_deviation**2)
        chance = _chance_from(logit, variance)
        information = weight * chance * (1 - chance)
        record.variance = 1 / (1 / variance + information)
        correction = record.variance * (quick - chance)
        record.logit = logit + weight * (correction + constants.practice_gain)

    def _faded_logit(self, record: FactRecord, day: int) -> float:
        """What has been learned fades toward an even chance, slowly at first."""
        days_away = max(day - record.last_day, 0)
        lasting_days = record.lasted_days
        if not record.has_stumbled:
            lasting_days = max(lasting_days, 2 * self.held_days)
        overdue = days_away / (lasting_days + self._constants.spare_days)
        faded = record.logit / (1 + overdue**self._constants.fade_power)
        # A fact that is worse than an even chance does not get better by being left.
        return min(record.logit, faded)

    def _first_cue(self, fact: Fact) -> Cue:
        if_ahead, if_behind = self._constants.first_offsets
        offset = if_behind if self.is_behind(fact) else if_ahead
        return _cue_with_offset(fact, offset)


@cache
def _cue_with_offset(fact: Fact, offset: float) -> Cue:
    """The cue for a fact's first asking: the ease of its usual question, moved by `offset`."""
    if fact in SKILLS[fact.skill].all_facts():
        usual_question = questions_for(fact)[0]
        prior = total_cue(usual_question).prior + offset
    else:
        # A root, or a face of a family's own die, has no usual question to judge it by.
        prior = 0.0
    stop_key = HOMES[fact].key if fact in HOMES else fact.skill
    terms = ("overall", f"skill:{fact.skill}", f"stop:{stop_key}")
    return Cue(prior, tuple((term, 1.0) for term in terms))


def _chance_from(logit: float, variance: float) -> float:
    """The chance that a logit stands for, drawn toward a half by its uncertainty."""
    damped_logit = logit / sqrt(1 + pi * variance / 8)
    return 1 / (1 + exp(-damped_logit))
