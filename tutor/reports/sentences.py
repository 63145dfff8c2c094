"""Findings as the details of a report tell them, and in a few words for a class's table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

import content
from exercises.path import STOPS
from exercises.phrases import counted, listed
from exercises.skills import SKILLS
from tutor.learner.claim import Claim
from tutor.reports.finding import Finding, Kind, short_day

_MOST_NAMED = 3
_TOGETHER = (Kind.WEAK_TABLE, Kind.WEAK_FACT)


def grouped(findings: Sequence[Finding]) -> list[list[Finding]]:
    """Put findings in groups that one sentence can tell.

    A group is the first finding of its kind, or for weak tables or weak facts the first few.
    """
    by_kind: dict[tuple[Kind, bool], list[Finding]] = defaultdict(list)
    for finding in findings:
        by_kind[finding.kind, finding.is_only_slow].append(finding)
    groups = []
    for (kind, is_only_slow), alike in by_kind.items():
        can_share_a_sentence = kind in _TOGETHER and not is_only_slow
        size = _MOST_NAMED if can_share_a_sentence else 1
        groups.append(alike[:size])
    return groups


def way_name(kind: str) -> str:
    return str(content.value("hints", "kinds", kind))


def mistake_name(kind: str) -> str:
    return str(content.value("mistakes", kind, "name"))


def tables_named(group: Sequence[Finding]) -> str:
    """The tables that the findings are about, such as "× 6 and × 7"."""
    tables = sorted(int(finding.about) for finding in group)
    return listed(f"× {table}" for table in tables)


def short_label(group: Sequence[Finding]) -> str:
    """A group of findings in a few words, for a row of the class table."""
    first = group[0]
    kind_name = first.kind.value.replace("-", " ").capitalize()
    weak = "Slow" if first.is_only_slow else "Weak"
    match first.kind:
        case Kind.RECURRING_MISTAKE:
            return f"Habit: {mistake_name(first.about)}"
        case Kind.WEAK_STOP:
            return f"{weak}: {STOPS[first.about].name}"
        case Kind.WEAK_TABLE:
            return f"{weak}: {tables_named(group)}"
        case Kind.WEAK_FACT:
            return f"Weak: {listed(finding.about for finding in group)}"
        case Kind.WEAK_WAY:
            way = content.value("hints", "short-kinds", first.about)
            return f"13 Up: misses {way}"
        case Kind.SLIPPING | Kind.IMPROVING | Kind.SLOW | Kind.STRUGGLING:
            return f"{kind_name}: {SKILLS[first.skill].title}"
        case Kind.TOO_SOON if first.skill and first.table:
            return f"May be weak: × {first.table}"
        case Kind.TOO_SOON if first.skill:
            return f"May be weak: {SKILLS[first.skill].title}"
        case Kind.SKIPPING | Kind.GUESSING | Kind.LEANS_ON_HINTS | Kind.ALL_WELL | Kind.TOO_SOON:
            return kind_name
        case _:
            assert_never(first.kind)


@dataclass(frozen=True)
class Found(Claim):
    """What one sentence tells of a learner's findings."""

    name: str
    group: Sequence[Finding]

    @property
    def words(self) -> str:
        return _sentence(self.name, self.group)


def _sentence(name: str, group: Sequence[Finding]) -> str:
    """Tell a group of findings about the learner with this name, with their figures."""
    first = group[0]
    count = first.count
    since = _since(first)
    topic = _topic(first)
    match first.kind:
        case Kind.SKIPPING:
            return f"{name} is skipping: {count} questions {since} were skipped."
        case Kind.GUESSING if first.is_of_rolls:
            return f"{name} may be guessing: {count.part} false marks in {count.of} rolls {since}."
        case Kind.GUESSING:
            return f"{name} may be guessing: {count} answers {since} were rushed and wrong."
        case Kind.LEANS_ON_HINTS:
            return f"{name} leans on hints: {count} questions {since} had one."
        case Kind.SLIPPING | Kind.IMPROVING:
            return _change(name, first)
        case Kind.RECURRING_MISTAKE:
            return _habit(name, first)
        case Kind.WEAK_STOP | Kind.WEAK_TABLE if first.is_only_slow:
            return _slow_gap(name, first)
        case Kind.WEAK_STOP:
            return _weak_stop(name, first)
        case Kind.WEAK_TABLE:
            return _weak_tables(name, group)
        case Kind.WEAK_FACT:
            return f"{name} keeps missing {listed(map(_weak_fact, group))}."
        case Kind.WEAK_WAY:
            return f"In rolls, {name} overlooks {way_name(first.about)}: {count} found {since}."
        case Kind.STRUGGLING:
            lately = f"{count} {found_or_right(first)}{_with_skips(first)}"
            return f"{name} is finding {topic} hard: lately {lately}."
        case Kind.SLOW:
            pace = f"about {first.seconds:.0f} seconds a fact"
            return f"At {topic}, {name} is right but slow: {pace}."
        case Kind.ALL_WELL:
            return _all_is_well(name, first)
        case Kind.TOO_SOON if topic:
            so_far = f"{count} {found_or_right(first)} unaided so far{_with_skips(first)}"
            return f"It is too soon to be sure, but {topic} may be hard for {name}: {so_far}."
        case Kind.TOO_SOON:
            asked = counted(count.of, "question")
            return f"It is too soon to tell how {name} is doing, from {asked}."
        case _:
            assert_never(first.kind)


def found_or_right(finding: Finding) -> str:
    """The word for a success: the numbers of a roll are found, and other answers are right."""
    return "found" if finding.is_of_rolls else "right"


def _since(finding: Finding) -> str:
    return f"since {short_day(finding.count.span.first)}"


def _topic(finding: Finding) -> str:
    """The finding's times table, or else its skill. It is empty if it has neither."""
    if finding.table:
        return f"the × {finding.table} table"
    return SKILLS[finding.skill].title if finding.skill else ""


def _with_skips(finding: Finding) -> str:
    if not finding.skipped:
        return ""
    return f", with {counted(finding.skipped, 'question')} skipped"


def _change(name: str, finding: Finding) -> str:
    before = finding.earlier.share if finding.earlier else 0
    now = finding.count.share
    figures = f"from {before:.0%} {found_or_right(finding)} to {now:.0%}"
    return f"{name} is {finding.kind} at {_topic(finding)}: {figures}."


def _habit(name: str, finding: Finding) -> str:
    mistake = mistake_name(finding.about)
    opening = f"In {_topic(finding)}, {name} keeps making one mistake: {mistake}."
    evidence = f"It fits {finding.count} answers {_since(finding)}."
    return f"{opening} {evidence} Lately {name} {finding.example}."


def _slow_gap(name: str, finding: Finding) -> str:
    stop = STOPS.get(finding.about)
    gap = f"“{stop.name}”" if stop else f"× {finding.about}"
    evidence = f"{finding.count} right answers {_since(finding)} were not quick"
    return f"At {gap} (such as {finding.example}), {name} is right but slow: {evidence}."


def _weak_stop(name: str, finding: Finding) -> str:
    stop = STOPS[finding.about]
    example = finding.example or stop.example
    gap = f"“{stop.name}” (such as {example})"
    return f"{name} has a gap at {gap}, lately getting {finding.count} unaided."


def _weak_tables(name: str, group: Sequence[Finding]) -> str:
    counts = listed(f"{finding.count} on × {finding.about}" for finding in group)
    noun = "tables" if len(group) > 1 else "table"
    return f"{name} is weak on the {tables_named(group)} {noun}, lately getting {counts} unaided."


def _weak_fact(finding: Finding) -> str:
    """One fact with its figures, as an item of a list."""
    count = finding.count
    return f"{finding.about} (right unaided {count.part} of the last {count.of} times)"


def _all_is_well(name: str, finding: Finding) -> str:
    missed = finding.count.part
    due = f" Practice will bring back {counted(missed, 'missed fact')}." if missed else ""
    if not finding.suspected:
        return f"All is well: no weakness stands out in {name}'s answers.{due}"
    alike = f"{name}'s latest misses were alike, which may be chance"
    return f"All is well so far. {alike}: {mistake_name(finding.suspected)}.{due}"
