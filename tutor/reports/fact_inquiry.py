"""The part of an inquiry that goes by each fact's own answers: gaps, and facts that are missed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from exercises.path import Stop, questions_for
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from exercises.skills.multiply import TABLES
from tutor.learner.model.mastery import Mastery
from tutor.learner.model.slowness import slow_stops
from tutor.reports.chances import at_least, at_most, chance_of
from tutor.reports.finding import Count, Finding, Kind, Span

LATELY_DAYS = 21
GAP_DAYS = 10
"""A gap or a struggle is judged by no older answers, since it is being taught."""
FEWEST_TO_DOUBT = 6
_STALE_DAYS = 7
_BY_CHANCE = 0.03
_MISSES_IN_ONE_DAY = 6
"""With fewer, all on the day that it was met, a fact or a stop is only new."""


@dataclass
class FactInquiry:
    """Its days are ordinals."""

    mastery: Mastery
    first: int
    latest: int
    """The latest day of practice."""
    last: int

    def __post_init__(self) -> None:
        self._records = self.mastery.fluency.facts
        self._gap_since = max(self.first, self.latest - GAP_DAYS)

    @cached_property
    def _results(self) -> dict[Fact, Sequence[bool]]:
        """The latest answers to each fact that was asked in the period."""
        return {
            fact: record.since(max(self.first, record.last_day - LATELY_DAYS))
            for fact, record in self._records.items()
            if self.first <= record.last_day <= self.last
        }

    def _tally(self, facts: Iterable[Fact], since: int = 0) -> tuple[int, int]:
        """How many answers were right, of how many."""
        results = [
            self._records[fact].since(since) if since else self._results[fact] for fact in facts
        ]
        return sum(map(sum, results)), sum(map(len, results))

    # The times tables

    @cached_property
    def _products(self) -> dict[Fact, Sequence[int]]:
        usual = SKILLS["multiply"].all_facts()
        return {fact: questions_for(fact)[0].terms for fact in self._results if fact in usual}

    def _in_table(self, table: int) -> list[Fact]:
        return [fact for fact, factors in self._products.items() if table in factors]

    @property
    def by_table(self) -> dict[int, tuple[int, int]]:
        return {table: self._tally(self._in_table(table)) for table in TABLES}

    @property
    def only_table(self) -> int:
        """The one that has all the products asked, or 0."""
        whole = [table for table in TABLES if len(self._in_table(table)) == len(self._products)]
        return whole[0] if len(whole) == 1 else 0

    # Gaps

    @cached_property
    def gaps(self) -> list[Stop]:
        """Those that are surely worse than the rest, the ones before the starting point first."""
        opened = self.mastery.gaps.open
        gaps = [gap for gap in opened if not gap.uses_board and gap.skill != "puzzle"]
        in_gaps = {fact for gap in gaps for fact in gap.facts}
        right, asked = self._tally(fact for fact in self._results if fact not in in_gaps)
        usual = at_least(right, asked) if asked >= FEWEST_TO_DOUBT else 1
        bar = min(usual, 0.8) - 0.05
        found: list[Stop] = []
        for stop in sorted(gaps, key=lambda gap: at_most(*self._counts(gap))):
            # Two tables share a fact, and the worse one answers for it.
            told = {fact for gap in found for fact in gap.facts}
            own = [fact for fact in stop.facts if fact in self._results and fact not in told]
            right, asked = self._tally(own, self._gap_since) if stop.facts else self._counts(stop)
            is_news = not stop.facts or not (self._is_new(own) or self._is_stale(own))
            if asked and at_most(right, asked) < bar and is_news:
                found.append(stop)
        return sorted(found, key=lambda gap: (not gap.facts, bool(gap.foundations & set(found))))

    def _counts(self, stop: Stop) -> tuple[int, int]:
        if stop.facts:
            return self._tally(filter(self._results.__contains__, stop.facts), self._gap_since)
        is_fresh = self.mastery.journey.records[stop.key].last_day >= self._gap_since
        answers = self.mastery.gaps.records[stop.key].answers if is_fresh else []
        return sum(well for _, well in answers), len(answers)

    @property
    def skills_with_new_gaps(self) -> set[str]:
        """Practice brings a gap back again and again. That is no fall, unless it was known."""
        return {gap.skill for gap in self.gaps if not self._was_known(gap)}

    def _was_known(self, stop: Stop) -> bool:
        met = [self._records[fact] for fact in stop.facts if fact in self._records]
        return 2 * sum(record.learned_on > 0 for record in met) > len(stop.facts)

    def of_gaps(self) -> list[Finding]:
        return [self._about(stop) for stop in self.gaps]

    def of_slow_gaps(self) -> Iterator[Finding]:
        for stop, slow in slow_stops(self.mastery).items():
            is_asked = self._results.keys() >= set(slow) and not self._is_stale(slow)
            if is_asked and stop not in self.gaps:
                yield self._about(stop).but(quick_seconds=self.mastery.fluency.quick_seconds)

    def _about(self, stop: Stop) -> Finding:
        count = Count(Span.of(self._gap_since, self.last))
        if stop.table:
            return Finding(Kind.WEAK_TABLE, count, str(stop.table), stop.skill, table=stop.table)
        return Finding(Kind.WEAK_STOP, count, stop.key, stop.skill)

    def _is_new(self, facts: Sequence[Fact]) -> bool:
        records = [self._records[fact] for fact in facts]
        days = {day for record in records for day in (record.first_day, record.last_day)}
        misses = sum(record.recent.count(False) for record in records)
        return len(days) == 1 and misses < _MISSES_IN_ONE_DAY

    def _is_stale(self, facts: Sequence[Fact]) -> bool:
        """None was asked in the last week of practice, so nothing can be said of "lately"."""
        return all(self._records[fact].last_day < self.latest - _STALE_DAYS for fact in facts)

    # Single facts

    def of_weak_facts(self) -> Iterator[Finding]:
        """Those with more misses than chance would give to any of this child's facts."""
        told = {fact for gap in self.gaps for fact in gap.facts}
        rest = [fact for fact in self._results if fact not in told]
        all_right, all_asked = self._tally(rest)
        for fact in self.mastery.needs_practice:
            if fact not in rest or self._is_new([fact]):
                continue
            right, asked = self._tally([fact])
            other_misses = (all_asked - all_right) - (asked - right)
            usual_miss = max((other_misses + 1) / (all_asked - asked + 10), 0.05)
            by_chance = chance_of(asked - right, asked, usual_miss) * len(rest)
            if right <= 0.6 * asked and by_chance < _BY_CHANCE:
                first_day = min(self._records[fact].recent_days[-asked:])
                count = Count(Span.of(max(first_day, self.first), self.last))
                yield Finding(Kind.WEAK_FACT, count, fact, fact.skill)
