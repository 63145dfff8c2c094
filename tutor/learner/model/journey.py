"""How far along the path a learner's answers have taken them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache

from exercises.path import STOPS, Stop
from exercises.questions import Question
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.model.ability import Ability
from tutor.learner.model.constants import ModelConstants
from tutor.learner.model.fluency import Fluency
from tutor.learner.model.gaps import Gaps
from tutor.learner.model.rests import Rests


@dataclass(slots=True)
class StopRecord:
    """How one stop has gone. Days are ordinals of local dates."""

    asked: int = 0
    right: int = 0
    run: int = 0
    last_asked: int = 0
    days: int = 0
    last_day: int = 0
    good_days: int = 0
    """Days when its first question went well."""
    passed_on: int = 0
    last_waking_day: int = 0

    def count(self, well: bool, day: int, waking_day: int, asked: int) -> None:
        if day > self.last_day:
            self.days += 1
            self.last_day = day
        if well and waking_day > self.last_waking_day:
            self.good_days += 1
        self.last_waking_day = max(waking_day, self.last_waking_day)
        self.asked += 1
        self.last_asked = asked
        if well:
            self.right += 1
            self.run += 1
        else:
            self.run = 0


@cache
def stops_of(skill: str) -> tuple[Stop, ...]:
    return tuple(stop for stop in STOPS.values() if stop.skill == skill)


class Journey:
    """Each stop's record, and the rules for passing and opening stops."""

    def __init__(
        self,
        ability: Ability,
        fluency: Fluency,
        gaps: Gaps,
        rests: Rests,
        constants: ModelConstants,
    ) -> None:
        self._ability = ability
        self._gaps = gaps
        self._rests = rests
        self.grade = ability.grade
        self._fluency = fluency
        self._constants = constants
        self.records = {key: StopRecord() for key in STOPS}

    def is_passed(self, stop: Stop) -> bool:
        return bool(self.records[stop.key].passed_on)

    def is_past(self, stop: Stop) -> bool:
        """Passed, or before the learner's starting point."""
        return self.is_passed(stop) or stop.is_behind(self.grade)

    def was_skipped(self, stop: Stop) -> bool:
        """Whether it was passed on a few of its facts, with most still to be asked."""
        met = sum(fact in self._fluency.facts for fact in stop.facts)
        return self.is_passed(stop) and met < len(stop.facts) * self._constants.passing_share

    def has_miss_standing(self, stop: Stop) -> bool:
        """Whether one of its own facts was wrong when it was last asked."""
        facts = self._fluency.facts
        return any(fact in facts and not facts[fact].run for fact in stop.own_facts)

    def is_gold(self, stop: Stop) -> bool:
        """Whether all its facts have been known. A stop with none must go well on several days."""
        facts = self._fluency.facts
        if stop.facts:
            return all(fact in facts and facts[fact].learned_on for fact in stop.facts)
        good_days = self.records[stop.key].good_days
        return self.is_passed(stop) and good_days >= self._constants.gold_days

    def open_stops(self, today: int, left_out: Collection[str] = ()) -> set[Stop]:
        """The stops that the learner may work on. Skills that are `left_out` hold nothing back."""

        @cache
        def is_open(stop: Stop) -> bool:
            return self.is_past(stop) or all(lets_through(STOPS[key]) for key in stop.needs)

        @cache
        def lets_through(need: Stop) -> bool:
            if self.is_past(need):
                return True
            return is_open(need) and self._can_be_left_unpassed(need, today, left_out)

        return set(filter(is_open, STOPS.values()))

    def _can_be_left_unpassed(self, stop: Stop, today: int, left_out: Collection[str]) -> bool:
        """Whether the stops after this one may open, although it has not been passed."""
        record = self.records[stop.key]
        days_before_today = record.days - 1 if record.last_day == today else record.days
        if stop.skill in left_out or days_before_today >= self._constants.patient_days:
            return True
        return self._has_been_covered(stop, today) or self._is_stuck_at(stop, left_out)

    def _is_stuck_at(self, stop: Stop, left_out: Collection[str]) -> bool:
        """Whether the learner has reached it, and it has needed a rest or waits for a gap."""
        if not all(self.is_past(STOPS[key]) for key in stop.needs):
            return False
        return self._rests.has_rested(stop.key) or self.waits_for(stop, left_out) is not None

    def waits_for(self, stop: Stop, left_out: Collection[str] = ()) -> Stop | None:
        """The first gap that the stop rests on, if there is one."""
        gaps = (gap for gap in self._gaps.open if gap.skill not in left_out)
        return next((gap for gap in gaps if gap in stop.foundations), None)

    def is_to_teach(self, fact: Fact, day: int) -> bool:
        """Whether the fact is not yet met, and is unlikely to be quick already."""
        fluency = self._fluency
        return fact not in fluency.facts and fluency.chance(fact, day) < self._constants.skip_chance

    def _has_been_covered(self, stop: Stop, day: int) -> bool:
        """Whether it has no fact left to teach. Its misses can be worked on beside the next."""
        is_settled = bool(stop.facts) and self._gaps.is_settled(stop)
        return is_settled and not any(self.is_to_teach(fact, day) for fact in stop.own_facts)

    def learn(
        self,
        question: Question,
        stops: Sequence[Stop],
        well: bool,
        day: int,
        waking_day: int,
        asked: int,
    ) -> None:
        """Count an answer toward its stop, and pass any stop that has now been earned.

        `stops` are those that the question is practice for.
        """
        if not stops:
            return
        stop = self._first_unpassed(stops)
        record = self.records[stop.key]
        record.count(well, day, waking_day, asked)
        if not well:
            return
        if stop.facts:
            # One answer can settle other stops too: by a fact they share, or by what it predicts.
            for other in stops_of(stop.skill):
                if not self.records[other.key].passed_on and self._has_earned_a_pass(other, day):
                    self.records[other.key].passed_on = day
        elif SKILLS[stop.skill].is_full_test(question) and self._has_passing_run(record, question):
            self._pass_with_its_forerunners(stop, day)

    def _first_unpassed(self, stops: Sequence[Stop]) -> Stop:
        """The first of these stops that is still to pass, or else the last."""
        for stop in stops:
            if not self.is_passed(stop):
                return stop
        return stops[-1]

    def _has_earned_a_pass(self, stop: Stop, day: int) -> bool:
        """Whether this is a stop of facts that has been begun, and is known well enough to pass.

        Accuracy is enough, with no miss left standing. A likely fact need not be asked.
        """
        fluency = self._fluency
        if not (stop.facts and self.records[stop.key].asked):
            return False
        if stop in self._gaps or self.has_miss_standing(stop):
            return False
        if any(self.is_to_teach(fact, day) for fact in stop.own_facts):
            return False
        credits = []
        for fact in stop.own_facts:
            is_steady = fact in fluency.facts and fluency.facts[fact].is_steady
            credits.append(1.0 if is_steady else fluency.chance(fact, day))
        return sum(credits) / len(credits) >= self._constants.passing_share

    def _pass_with_its_forerunners(self, stop: Stop, day: int) -> None:
        """Pass a stop, and the easier kinds of roll before it, which it includes."""
        record = self.records[stop.key]
        record.passed_on = record.passed_on or day
        for key in stop.needs:
            need = STOPS[key]
            if need.skill == stop.skill and need.uses_board:
                self._pass_with_its_forerunners(need, day)

    def _has_passing_run(self, record: StopRecord, question: Question) -> bool:
        """Whether enough answers in a row have gone well to pass a stop that has no facts.

        A learner who has never missed there needs one fewer, or two if they were sure to be right.
        """
        head_start = 0
        if record.run == record.asked:
            is_sure = self._ability.chance(question) >= self._constants.sure_chance
            head_start = 2 if is_sure else 1
        return record.run + head_start >= self._constants.passing_run
