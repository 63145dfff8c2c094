"""How far along the path a learner's answers have taken them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from exercises.path import STOPS, Stop, stops_for
from exercises.questions import Question
from exercises.skills import SKILLS
from exercises.skills.base import Fact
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


class Journey:
    """Each stop's record, and the rules for passing and opening stops."""

    def __init__(
        self, grade: int, fluency: Fluency, gaps: Gaps, rests: Rests, constants: ModelConstants
    ) -> None:
        self._gaps = gaps
        self._rests = rests
        self.grade = grade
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
        """Each of its facts has been known; or with none, it has gone well on several days."""
        facts = self._fluency.facts
        if stop.facts:
            return all(fact in facts and facts[fact].learned_on for fact in stop.facts)
        return (
            self.is_passed(stop) and self.records[stop.key].good_days >= self._constants.gold_days
        )

    def open_stops(self, today: int, left_out: Collection[str] = ()) -> set[Stop]:
        """The stops of skills that are `left_out` hold nothing back."""

        @cache
        def is_open(stop: Stop) -> bool:
            return self.is_past(stop) or all(lets_through(STOPS[key]) for key in stop.needs)

        @cache
        def lets_through(need: Stop) -> bool:
            record = self.records[need.key]
            days_before_today = record.days - 1 if record.last_day == today else record.days
            return self.is_past(need) or (
                is_open(need)
                and (
                    need.skill in left_out
                    or days_before_today >= self._constants.patient_days
                    or self._has_been_covered(need, today)
                    or self._is_stepped_over(need, left_out)
                )
            )

        return set(filter(is_open, STOPS.values()))

    def _is_stepped_over(self, stop: Stop, left_out: Collection[str]) -> bool:
        """The learner has come right up to it, and is stuck. Other work goes on."""
        if not all(self.is_past(STOPS[key]) for key in stop.needs):
            return False
        return self._rests.has_rested(stop.key) or self.waits_for(stop, left_out) is not None

    def waits_for(self, stop: Stop, left_out: Collection[str] = ()) -> Stop | None:
        """The first gap that it rests on."""
        gaps = (gap for gap in self._gaps.open if gap.skill not in left_out)
        return next((gap for gap in gaps if gap in stop.foundations), None)

    def is_to_teach(self, fact: Fact, day: int) -> bool:
        """Not yet met, and unlikely to be quick already."""
        fluency = self._fluency
        return fact not in fluency.facts and fluency.chance(fact, day) < self._constants.skip_chance

    def _has_been_covered(self, stop: Stop, day: int) -> bool:
        """It has nothing new to bring. Its misses are worked on while the next stop goes ahead."""
        is_settled = bool(stop.facts) and self._gaps.is_settled(stop)
        return is_settled and not any(self.is_to_teach(fact, day) for fact in stop.own_facts)

    def learn(
        self, question: Question, well: bool, is_sure: bool, day: int, waking_day: int, asked: int
    ) -> None:
        """`is_sure` is whether the answer model expects such questions to go well."""
        stops = stops_for(question)
        if not stops:
            return
        stop = next((each for each in stops if not self.is_passed(each)), stops[-1])
        record = self.records[stop.key]
        if day > record.last_day:
            record.days += 1
            record.last_day = day
        if well and waking_day > record.last_waking_day:
            record.good_days += 1
        record.last_waking_day = max(waking_day, record.last_waking_day)
        record.asked += 1
        if well:
            record.right += 1
        record.run = record.run + 1 if well else 0
        record.last_asked = asked
        if not well:
            return
        if stop.facts:
            # One answer can settle other stops too: by a fact they share, or by what it predicts.
            for other in STOPS.values():
                if other.skill == stop.skill and self._has_facts_in_hand(other, day):
                    self.records[other.key].passed_on = day
        elif SKILLS[stop.skill].is_full_test(question) and self._has_passing_run(record, is_sure):
            # A start with no miss counts for one more, and so does the model's confidence.
            self._pass_with_its_forerunners(stop, day)

    def _has_facts_in_hand(self, stop: Stop, day: int) -> bool:
        """Accuracy is enough, with no miss left standing. A likely fact need not be asked."""
        fluency = self._fluency
        record = self.records[stop.key]
        if record.passed_on or not (stop.facts and record.asked):
            return False
        if stop in self._gaps or self.has_miss_standing(stop):
            return False
        chances = {fact: fluency.chance(fact, day) for fact in stop.own_facts}
        unmet = [chances[fact] for fact in chances if fact not in fluency.facts]
        steady = [fact in fluency.facts and fluency.facts[fact].is_steady for fact in chances]
        share = sum(map(max, steady, chances.values())) / len(chances)
        constants = self._constants
        return min(unmet, default=1) >= constants.skip_chance and share >= constants.passing_share

    def _pass_with_its_forerunners(self, stop: Stop, day: int) -> None:
        """Whoever can search a whole roll can search its parts."""
        record = self.records[stop.key]
        record.passed_on = record.passed_on or day
        for need in (STOPS[key] for key in stop.needs):
            if need.skill == stop.skill and need.uses_board:
                self._pass_with_its_forerunners(need, day)

    def _has_passing_run(self, record: StopRecord, is_sure: bool) -> bool:
        """One who has never missed needs one answer fewer, or two if they were sure to be right."""
        head_start = 0
        if record.run == record.asked:
            head_start = 2 if is_sure else 1
        return record.run + head_start >= self._constants.passing_run
