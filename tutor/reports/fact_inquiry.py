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
from tutor.reports.chances import chance_of_at_least, highest_likely_share, lowest_likely_share
from tutor.reports.finding import Count, DaySpan, Finding, Kind

LATELY_DAYS = 21
GAP_DAYS = 10
"""A gap or a struggle is judged only by answers this recent, since Practice is teaching it."""
FEWEST_TO_DOUBT = 6
"""The fewest answers that can raise a doubt."""
_STALE_DAYS = 7
_BY_CHANCE = 0.03
"""A fact is weak only if chance is less likely than this to explain its misses."""
_MISSES_IN_ONE_DAY = 6
"""A fact or a stop with fewer misses, all on the day that it was met, is new and not weak."""


@dataclass
class FactInquiry:
    """Looks for weak stops and facts, in the period from `first` to `last`. Days are ordinals."""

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
        """For each fact that was asked in the period, whether its latest answers were right."""
        results: dict[Fact, Sequence[bool]] = {}
        for fact, record in self._records.items():
            if self.first <= record.last_day <= self.last:
                since = max(self.first, record.last_day - LATELY_DAYS)
                results[fact] = record.since(since)
        return results

    def _tally(self, facts: Iterable[Fact], since: int = 0) -> tuple[int, int]:
        """How many answers were right, and how many there were: lately, or `since` that day."""
        right = 0
        asked = 0
        for fact in facts:
            results = self._records[fact].since(since) if since else self._results[fact]
            right += sum(results)
            asked += len(results)
        return right, asked

    def _asked_among(self, facts: Iterable[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact in self._results]

    def _asked_outside(self, stops: Iterable[Stop]) -> list[Fact]:
        """The facts that were asked in the period, and are in none of these stops."""
        in_stops = facts_in(stops)
        return [fact for fact in self._results if fact not in in_stops]

    # The times tables

    @cached_property
    def _products(self) -> dict[Fact, Sequence[int]]:
        """The factors of each product that was asked in the period."""
        all_products = SKILLS["multiply"].all_facts()
        asked = [fact for fact in self._results if fact in all_products]
        return {fact: questions_for(fact)[0].terms for fact in asked}

    def _in_table(self, table: int) -> list[Fact]:
        return [fact for fact, factors in self._products.items() if table in factors]

    @property
    def by_table(self) -> dict[int, tuple[int, int]]:
        """For each times table, how many answers were right, and how many there were."""
        return {table: self._tally(self._in_table(table)) for table in TABLES}

    @property
    def only_table(self) -> int:
        """The table that holds every product that was asked, or 0 unless just one does."""
        products = len(self._products)
        tables = [table for table in TABLES if len(self._in_table(table)) == products]
        return tables[0] if len(tables) == 1 else 0

    # Gaps

    @cached_property
    def gaps(self) -> list[Stop]:
        """The model's open gaps that are surely worse than the learner's other facts.

        Gaps in facts come first. Then those that rest on no other gap come before those that do.
        """
        open_gaps = self.mastery.gaps.open
        candidates = [gap for gap in open_gaps if not gap.uses_board and gap.skill != "puzzle"]
        weak_share = self._weak_share(candidates)
        candidates.sort(key=lambda gap: highest_likely_share(*self._tally_of_stop(gap)))
        found: list[Stop] = []
        for stop in candidates:
            if self._is_surely_under(weak_share, stop, worse_gaps=found):
                found.append(stop)

        def order(gap: Stop) -> tuple[bool, bool]:
            rests_on_a_gap = not gap.foundations.isdisjoint(found)
            return not gap.facts, rests_on_a_gap

        return sorted(found, key=order)

    def _weak_share(self, gaps: Sequence[Stop]) -> float:
        """A share right that is a little under that of the other facts, and at most 75%."""
        right, asked = self._tally(self._asked_outside(gaps))
        usual_share = lowest_likely_share(right, asked) if asked >= FEWEST_TO_DOUBT else 1
        return min(usual_share, 0.8) - 0.05

    def _is_surely_under(self, share: float, stop: Stop, worse_gaps: Sequence[Stop]) -> bool:
        """Whether a stop's recent share right is surely under `share`, and is worth telling."""
        if stop.facts:
            # Any two tables share a fact, which counts only against the worse of them.
            taken = facts_in(worse_gaps)
            own_facts = [fact for fact in self._asked_among(stop.facts) if fact not in taken]
            if self._is_new(own_facts) or self._is_stale(own_facts):
                return False
            right, asked = self._tally(own_facts, self._gap_since)
        else:
            right, asked = self._tally_of_stop(stop)
        return asked > 0 and highest_likely_share(right, asked) < share

    def _tally_of_stop(self, stop: Stop) -> tuple[int, int]:
        """How many of a stop's recent answers were right, and how many there were."""
        if stop.facts:
            return self._tally(self._asked_among(stop.facts), self._gap_since)
        last_asked = self.mastery.journey.records[stop.key].last_day
        if last_asked < self._gap_since:
            return 0, 0
        answers = self.mastery.gaps.records[stop.key].answers
        return sum(well for _, well in answers), len(answers)

    @property
    def skills_with_new_gaps(self) -> set[str]:
        """The skills with a gap that was never known.

        Practice asks a gap again and again, which lowers the skill's share right. That is not
        slipping, unless the gap was once known.
        """
        return {gap.skill for gap in self.gaps if not self._was_known(gap)}

    def _was_known(self, stop: Stop) -> bool:
        """Whether more than half of its facts were ever learned."""
        records = [self._records[fact] for fact in stop.facts if fact in self._records]
        learned = sum(record.learned_on > 0 for record in records)
        return 2 * learned > len(stop.facts)

    def gap_findings(self) -> list[Finding]:
        return [self._finding_about(stop) for stop in self.gaps]

    def slow_gap_findings(self) -> Iterator[Finding]:
        """Findings for the stops whose answers are right but slow."""
        quick_seconds = self.mastery.fluency.quick_seconds
        for stop, slow_facts in slow_stops(self.mastery).items():
            were_all_asked = all(fact in self._results for fact in slow_facts)
            if were_all_asked and not self._is_stale(slow_facts) and stop not in self.gaps:
                yield self._finding_about(stop).but(quick_seconds=quick_seconds)

    def _finding_about(self, stop: Stop) -> Finding:
        count = Count(DaySpan.of(self._gap_since, self.last))
        if stop.table:
            return Finding(Kind.WEAK_TABLE, count, str(stop.table), stop.skill, table=stop.table)
        return Finding(Kind.WEAK_STOP, count, stop.key, stop.skill)

    def _is_new(self, facts: Sequence[Fact]) -> bool:
        """Whether the facts have been asked on only one day, with only a few misses."""
        days: set[int] = set()
        misses = 0
        for fact in facts:
            record = self._records[fact]
            days |= {record.first_day, record.last_day}
            misses += record.recent.count(False)
        return len(days) == 1 and misses < _MISSES_IN_ONE_DAY

    def _is_stale(self, facts: Sequence[Fact]) -> bool:
        """Whether none was asked in the last week of practice, so that "lately" would be untrue."""
        first_fresh_day = self.latest - _STALE_DAYS
        return all(self._records[fact].last_day < first_fresh_day for fact in facts)

    # Single facts

    def weak_fact_findings(self) -> Iterator[Finding]:
        """Findings for the facts outside the gaps that are missed more than chance explains."""
        facts = self._asked_outside(self.gaps)
        all_right, all_asked = self._tally(facts)
        all_misses = all_asked - all_right
        for fact in self.mastery.needs_practice:
            if fact not in facts or self._is_new([fact]):
                continue
            right, asked = self._tally([fact])
            misses = asked - right
            miss_chance = _usual_miss_chance(all_misses - misses, all_asked - asked)
            # Any one of the child's facts might have been the unlucky one.
            by_chance = chance_of_at_least(misses, asked, miss_chance) * len(facts)
            if right <= 0.6 * asked and by_chance < _BY_CHANCE:
                first_day = min(self._records[fact].recent_days[-asked:])
                span = DaySpan.of(max(first_day, self.first), self.last)
                yield Finding(Kind.WEAK_FACT, Count(span), fact, fact.skill)


def facts_in(stops: Iterable[Stop]) -> set[Fact]:
    return {fact for stop in stops for fact in stop.facts}


def _usual_miss_chance(misses: int, asked: int) -> float:
    """The share missed, as if there were ten more answers with one miss, and at least 5%."""
    return max((misses + 1) / (asked + 10), 0.05)
