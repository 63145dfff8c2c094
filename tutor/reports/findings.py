"""What a learner's answers show, as data, most important first.

docs/reference/reports.md gives each test.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from math import comb, exp, sqrt
from typing import NamedTuple

from exercises.habits import ROLLS, WAYS_LEFT_OUT
from exercises.path import Stop, questions_for
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from exercises.skills.multiply import TABLES
from exercises.thirteen_up.solver import WayKind
from tutor.learner.model.diary import Evidence
from tutor.learner.model.mastery import Mastery
from tutor.learner.model.slowness import slow_stops
from tutor.learner.trend import Trend, opening, trend

ENOUGH = 20
"""Questions, before anything is said to be well."""
_LATELY, _LATELY_DAYS = 40, 21
"""A skill's latest answers say how it stands now, unless they are long before the latest of all."""
_GAP_DAYS = 10
"""A gap or a struggle is judged by no older answers, since it is being taught."""
_STALE_DAYS = 7
_BY_CHANCE = 0.03
_MISSES_IN_ONE_DAY = 6
"""With fewer, all on the day that it was met, a fact or a stop is only new."""
_FEWEST_TO_DOUBT, _DOUBTFUL_SHARE = 6, 1 / 3
_FEWEST_ALIKE = 4
_FEWEST_SKIPS = 3


class Kind(StrEnum):
    """In order of importance. Skips, guesses and hints come first, since they cloud the rest."""

    SKIPPING = "skipping"
    GUESSING = "guessing"
    LEANS_ON_HINTS = "leans-on-hints"
    SLIPPING = "slipping"
    RECURRING_MISTAKE = "recurring-mistake"
    WEAK_STOP = "weak-stop"
    WEAK_TABLE = "weak-table"
    WEAK_WAY = "weak-way"
    WEAK_FACT = "weak-fact"
    STRUGGLING = "struggling"
    SLOW = "slow"
    IMPROVING = "improving"
    ALL_WELL = "all-well"
    TOO_SOON = "too-soon"


class Finding(NamedTuple):
    """One thing found, with its evidence: `part` out of `of`."""

    kind: Kind
    about: str = ""
    skill: str = ""
    part: int = 0
    of: int = 0
    before: float | None = None
    """For a trend, the share right at first."""
    seconds: float = 0.0
    skipped: int = 0
    table: int = 0
    """The one times table that it rests on, if there is just one."""
    example: str = ""
    """For a habit, what the child last did. For a gap, a fact that they miss."""
    suspected: str = ""
    """Where nothing is found, a kind of mistake that may yet turn out to be a habit."""
    is_only_slow: bool = False
    """For a gap whose answers are right. Its evidence is then the slow facts, of those asked."""


def _at_least(count: float, of: float) -> float:
    """The lowest share that this many is likely to have come from (Wilson, two standard errors)."""
    return (count + 2 - 2 * sqrt(max(count * (of - count), 0) / of + 1)) / (of + 4) if of else 0.0


def _at_most(count: float, of: float) -> float:
    return 1 - _at_least(of - count, of)


@dataclass
class Inquiry:
    """Looks at one learner's days from `since` up to today."""

    mastery: Mastery
    today: date
    since: date | None = None
    is_read_to: bool = False
    """Time spent listening is not counted, so that such a learner's answers only seem rushed."""

    def __post_init__(self) -> None:
        self._span = (self.since or date.min).toordinal(), self.today.toordinal()
        diary, (first, last) = self.mastery.diary, self._span
        latest = max((it for it in diary.pages if it <= last), default=last)
        self._latest, self._gap_since = latest, max(first, latest - _GAP_DAYS)
        self._days = {key: it for key in SKILLS if (it := diary.days_of(key, first, last))}
        self._lately = {
            key: Evidence.summed(opening(days[::-1], _LATELY))
            for key in (*SKILLS, *WayKind)
            if (days := diary.days_of(key, max(first, latest - _LATELY_DAYS), last))
        }
        self._skills = {key: it for key, it in self._lately.items() if key in SKILLS}

    @cached_property
    def trends(self) -> dict[str, Trend]:
        return {key: it for key in self._days if (it := trend(self._days[key]))}

    @cached_property
    def findings(self) -> list[Finding]:
        """Skips, hints or guessed totals cloud all else, and guessed rolls only other rolls."""
        clouding = [*self._skipping(), *self._guessing(), *self._hints()]
        if any(finding.kind is not Kind.GUESSING or finding.skill != ROLLS for finding in clouding):
            return clouding
        gaps = [*map(self._of_gap, self._gaps), *self._weak_ways()]
        # Practice brings a gap back again and again. That is no fall, unless it was known before.
        explained = {gap.skill for gap in self._gaps if not self._was_known(gap)}
        found = [
            *self._changes(explained),
            *self._habits(),
            *gaps,
            *self._slow_gaps(),
            *self._weak_facts(),
            *self._slow(),
        ]
        told = {it.skill for it in found}
        found += (finding for finding in self._struggling() if finding.skill not in told)
        if clouding:
            found = [*clouding, *(it for it in found if not SKILLS[it.skill].uses_board)]
        if not found:
            asked = sum(day.asked for days in self._days.values() for day in days)
            kind = Kind.ALL_WELL if asked >= ENOUGH else Kind.TOO_SOON
            missed = len(self.mastery.needs_practice) if kind is Kind.ALL_WELL else 0
            nothing = Finding(kind, part=missed, of=asked, suspected=self._suspected)
            return [next(self._doubts(), nothing)]
        return sorted(found, key=lambda it: self._importance(it, gaps))

    def _importance(self, finding: Finding, gaps: Sequence[Finding]) -> float:
        """A habit comes before the gaps that it causes, unless it only says one of them again."""
        if finding.is_only_slow:
            return list(Kind).index(Kind.SLOW) - 0.5
        if finding.kind is Kind.RECURRING_MISTAKE:
            habit, kinds = self.mastery.habits.in_skill(finding.skill), {gap.kind for gap in gaps}
            tables = {fact for gap in self._gaps if gap.table for fact in gap.facts}
            is_in_tables = habit and tables.issuperset(habit.topics)
            if is_in_tables or (Kind.WEAK_WAY in kinds and finding.about in WAYS_LEFT_OUT):
                return list(Kind).index(Kind.WEAK_WAY) + 0.5
        return list(Kind).index(finding.kind)

    def _habits(self) -> Iterator[Finding]:
        for it in self.mastery.habits.named:
            if self.mastery.habits.is_away(it):
                continue
            if self._span[0] <= it.seen_on and it.skill in self._skills.keys() | {ROLLS}:
                kind = Kind.RECURRING_MISTAKE
                yield Finding(kind, it.kind, it.skill, it.fits, it.misses, example=it.example)

    @property
    def _suspected(self) -> str:
        """Not a habit as yet, but the latest misses of its skill all fit it, and it goes on."""
        lately = (it for it in self.mastery.habits.records if it.seen_on >= self._gap_since)
        going_on = (
            it
            for it in lately
            if not (it.gone_on or it.named_on) and it.run < self.mastery.constants.suspect_run
        )
        alike = [it for it in going_on if it.fits == it.misses >= _FEWEST_ALIKE]
        return max(alike, key=lambda it: it.evidence).kind if alike else ""

    def _skipping(self) -> Iterator[Finding]:
        whole = Evidence.summed(self._skills.values())
        if whole.skipped >= _FEWEST_SKIPS and _at_least(whole.skipped, whole.asked) > 0.25:
            skill = max(self._skills, key=lambda key: self._skills[key].skipped)
            yield Finding(Kind.SKIPPING, "", skill, whole.skipped, whole.asked)

    def _guessing(self) -> Iterator[Finding]:
        rolls = Evidence.summed(it for key, it in self._skills.items() if SKILLS[key].uses_board)
        if rolls.asked >= 3 and _at_least(rolls.false, rolls.unmakeable) > 0.25:
            yield Finding(Kind.GUESSING, "", ROLLS, rolls.false, rolls.asked)
            return
        totals = {key: it for key, it in self._skills.items() if not SKILLS[key].uses_board}
        whole = Evidence.summed(totals.values())
        is_rushing = whole.asked >= _FEWEST_TO_DOUBT and _at_least(whole.rushed, whole.asked) > 0.25
        if is_rushing and not self.is_read_to:
            skill = max(totals, key=lambda key: totals[key].rushed)
            yield Finding(Kind.GUESSING, "", skill, whole.rushed, whole.asked)

    def _hints(self) -> Iterator[Finding]:
        whole = Evidence.summed(self._skills.values())
        if whole.asked >= _FEWEST_TO_DOUBT and _at_least(whole.hinted, whole.asked) > 0.25:
            skill = max(self._skills, key=lambda key: self._skills[key].hinted)
            yield Finding(Kind.LEANS_ON_HINTS, "", skill, whole.hinted, whole.asked)

    def _changes(self, explained: set[str]) -> Iterator[Finding]:
        """A change that is spread over many skills is named by the one where it is clearest."""
        trends = {key: it for key, it in self.trends.items() if key not in explained}
        pages = sorted(self.mastery.diary.pages.items())
        whole = trend(
            [
                Evidence.summed(page[key] for key in self._days.keys() - explained if key in page)
                for day, page in pages
                if self._span[0] <= day <= self._span[1]
            ]
        )
        for kind, sign in ((Kind.SLIPPING, -1), (Kind.IMPROVING, 1)):
            clearest = sorted(trends, key=lambda key: -sign * trends[key].rise)
            keys = [key for key in clearest if trends[key].direction == kind]
            if not keys and whole and whole.direction == kind:
                keys = [key for key in clearest if trends[key].leans(sign)][:1]
            for key in keys:
                before, now = trends[key]
                yield Finding(kind, key, key, round(now.passed), round(now.tested), before.share)

    @cached_property
    def _results(self) -> dict[Fact, Sequence[bool]]:
        """The latest answers to each fact that was asked in the period."""
        facts, (first, last) = self.mastery.fluency.facts, self._span
        return {
            fact: it.since(max(first, it.last_day - _LATELY_DAYS))
            for fact, it in facts.items()
            if first <= it.last_day <= last
        }

    @cached_property
    def _products(self) -> dict[Fact, Sequence[int]]:
        usual = SKILLS["multiply"].all_facts()
        return {it: questions_for(it)[0].terms for it in self._results if it in usual}

    @cached_property
    def _tables(self) -> dict[int, list[Fact]]:
        products = self._products
        return {table: [fact for fact in products if table in products[fact]] for table in TABLES}

    def _tally(self, facts: Sequence[Fact], since: int = 0) -> tuple[int, int]:
        records = self.mastery.fluency.facts
        results = [records[fact].since(since) if since else self._results[fact] for fact in facts]
        return sum(map(sum, results)), sum(map(len, results))

    def _doubts(self) -> Iterator[Finding]:
        """Mostly wrong, on too few answers to be sure. That is not "all well"."""
        shares = [(it, "multiply", *self._tally(facts)) for it, facts in self._tables.items()]
        shares += [
            (0, key, round(it.passed), round(it.tested))
            for key, it in self._skills.items()
            if key != "puzzle"
        ]
        for table, key, right, of in shares:
            if of >= _FEWEST_TO_DOUBT and right <= of * _DOUBTFUL_SHARE:
                skipped = self._skills[key].skipped if key in self._skills and not table else 0
                yield Finding(Kind.TOO_SOON, "", key, right, of, skipped=skipped, table=table)

    @cached_property
    def _gaps(self) -> list[Stop]:
        """Those that are surely worse than the rest, the ones before the starting point first."""
        mastery, found = self.mastery, list[Stop]()
        gaps = [gap for gap in mastery.gaps.open if not gap.uses_board and gap.skill != "puzzle"]
        in_gaps = {fact for gap in gaps for fact in gap.facts}
        others = self._tally([it for it in self._results if it not in in_gaps])
        bar = min(_at_least(*others) if others[1] >= _FEWEST_TO_DOUBT else 1, 0.8) - 0.05
        for stop in sorted(gaps, key=lambda it: _at_most(*self._counts(it))):
            # Two tables share a fact, and the worse one answers for it.
            told = {fact for it in found for fact in it.facts}
            own = [fact for fact in stop.facts if fact in self._results and fact not in told]
            counts = self._tally(own, self._gap_since) if stop.facts else self._counts(stop)
            is_told = not stop.facts or not (self._is_new(own) or self._is_stale(own))
            if counts[1] and _at_most(*counts) < bar and is_told:
                found.append(stop)
        return sorted(found, key=lambda it: (not it.facts, bool(it.foundations & set(found))))

    def _counts(self, stop: Stop) -> tuple[int, int]:
        """Its latest answers in the period: how many were right, of how many."""
        if stop.facts:
            return self._tally(
                [fact for fact in stop.facts if fact in self._results], self._gap_since
            )
        is_fresh = self.mastery.journey.records[stop.key].last_day >= self._gap_since
        answers = self.mastery.gaps.records[stop.key].answers if is_fresh else []
        return sum(well for _, well in answers), len(answers)

    def _of_gap(self, stop: Stop) -> Finding:
        missed = (fact for fact in self.mastery.needs_practice if fact in stop.facts)
        return _about(stop, *self._counts(stop), example=next(missed, ""))

    def _slow_gaps(self) -> Iterator[Finding]:
        for stop, slow in slow_stops(self.mastery).items():
            asked = [fact for fact in stop.facts if fact in self._results]
            if stop not in self._gaps and set(slow) <= set(asked) and not self._is_stale(slow):
                yield _about(stop, len(slow), len(asked), slow[0])._replace(is_only_slow=True)

    def _was_known(self, stop: Stop) -> bool:
        met = self.mastery.fluency.facts
        return 2 * sum(fact in met and met[fact].learned_on > 0 for fact in stop.facts) > len(
            stop.facts
        )

    def _is_new(self, facts: Sequence[Fact]) -> bool:
        records = [self.mastery.fluency.facts[fact] for fact in facts]
        days = {day for record in records for day in (record.first_day, record.last_day)}
        return (
            len(days) == 1
            and sum(record.recent.count(False) for record in records) < _MISSES_IN_ONE_DAY
        )

    def _is_stale(self, facts: Sequence[Fact]) -> bool:
        """None was asked in the last week of practice, so nothing can be said of "lately"."""
        records = self.mastery.fluency.facts
        return all(records[fact].last_day < self._latest - _STALE_DAYS for fact in facts)

    def _weak_facts(self) -> Iterator[Finding]:
        told, tally = {fact for gap in self._gaps for fact in gap.facts}, self._tally
        rest = [it for it in self._results if it not in told]
        right, of = tally(rest)
        for fact in (
            it for it in self.mastery.needs_practice if it in rest and not self._is_new([it])
        ):
            hits, asked = tally([fact])
            usual_miss = max((of - right - (asked - hits) + 1) / (of - asked + 10), 0.05)
            if (
                hits <= 0.6 * asked
                and _chance_of(asked - hits, asked, usual_miss) * len(rest) < _BY_CHANCE
            ):
                yield Finding(Kind.WEAK_FACT, fact, fact.skill, hits, asked)

    def _weak_ways(self) -> Iterator[Finding]:
        """Taking away comes first, since the ways with more dice rest on it."""
        for kind in sorted(WayKind, key=lambda it: it is not WayKind.TWO_SUBTRACTED):
            if (it := self._lately.get(kind)) and _at_most(it.passed, it.tested) < 0.55:
                yield Finding(Kind.WEAK_WAY, kind.value, ROLLS, round(it.passed), round(it.tested))

    def _struggling(self) -> Iterator[Finding]:
        """Low all round. Less is asked of rolls, and puzzles are meant to be hard."""
        for key in self._skills:
            days = self.mastery.diary.days_of(key, self._gap_since, self._span[1])
            it = Evidence.summed(opening(days[::-1], _LATELY))
            bar = 0.55 if SKILLS[key].uses_board else 0.7
            if _at_most(it.passed, it.tested) < bar and it.asked >= ENOUGH / 2 and key != "puzzle":
                found = Finding(Kind.STRUGGLING, key, key, round(it.passed), round(it.tested))
                table = self._only_table if key == "multiply" else 0
                yield found._replace(skipped=it.skipped, table=table)

    @property
    def _only_table(self) -> int:
        whole = [it for it, facts in self._tables.items() if len(facts) == len(self._products)]
        return whole[0] if len(whole) == 1 else 0

    def _slow(self) -> Iterator[Finding]:
        for key, it in sorted(self._skills.items(), key=lambda it: -it[1].slow):
            if (
                it.timed >= ENOUGH * 0.75
                and it.share >= 0.75
                and _at_least(it.slow, it.timed) > 0.6
            ):
                seconds = exp(it.log_seconds / it.timed)
                yield Finding(Kind.SLOW, key, key, it.slow, it.timed, seconds=seconds)


def _about(stop: Stop, part: int, of: int, example: str) -> Finding:
    if stop.table:
        return Finding(Kind.WEAK_TABLE, str(stop.table), stop.skill, part, of, example=example)
    return Finding(Kind.WEAK_STOP, stop.key, stop.skill, part, of, example=example)


def _chance_of(misses: int, asked: int, chance: float) -> float:
    """Of this many misses or more."""
    return sum(
        comb(asked, it) * chance**it * (1 - chance) ** (asked - it)
        for it in range(misses, asked + 1)
    )
