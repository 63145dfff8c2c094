"""Findings as the details of a report tell them, and in a few words for a class's table."""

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
    """What one sentence can tell: the first of each kind, or a few tables or facts together."""
    groups: dict[tuple[Kind, bool], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.kind, finding.is_only_slow), []).append(finding)
    told = []
    for (kind, is_only_slow), group in groups.items():
        can_share_a_sentence = kind in _TOGETHER and not is_only_slow
        told.append(group[:_MOST_NAMED] if can_share_a_sentence else group[:1])
    return told


def way_name(kind: str) -> str:
    return str(content.value("hints", "kinds", kind))


def mistake_name(kind: str) -> str:
    return str(content.value("mistakes", kind, "name"))


def tables_named(group: Sequence[Finding]) -> str:
    return listed(f"× {table}" for table in sorted(int(finding.about) for finding in group))


def headline(group: Sequence[Finding]) -> str:
    """In a few words, for a row of the class table."""
    first = group[0]
    words = first.kind.value.replace("-", " ").capitalize()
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
            return f"13 Up: misses {content.value('hints', 'short-kinds', first.about)}"
        case Kind.SLIPPING | Kind.IMPROVING | Kind.SLOW | Kind.STRUGGLING:
            return f"{words}: {SKILLS[first.skill].title}"
        case Kind.TOO_SOON if first.skill:
            return (
                f"May be weak: {f'× {first.table}' if first.table else SKILLS[first.skill].title}"
            )
        case Kind.SKIPPING | Kind.GUESSING | Kind.LEANS_ON_HINTS | Kind.ALL_WELL | Kind.TOO_SOON:
            return words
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
    first = group[0]
    count = first.count
    since = f"since {short_day(count.span.first)}"
    title = SKILLS[first.skill].title if first.skill else ""
    title = f"the × {first.table} table" if first.table else title
    skips = f", with {counted(first.skipped, 'question')} skipped" if first.skipped else ""
    got = "found" if first.skill and SKILLS[first.skill].uses_board else "right"
    match first.kind:
        case Kind.SKIPPING:
            return f"{name} is skipping: {count} questions {since} were skipped."
        case Kind.WEAK_STOP | Kind.WEAK_TABLE if first.is_only_slow:
            what = f"“{STOPS[first.about].name}”" if first.about in STOPS else f"× {first.about}"
            return (
                f"At {what} (such as {first.example}), {name} is right but slow: "
                f"{count} right answers {since} were not quick."
            )
        case Kind.GUESSING if got == "found":
            return f"{name} may be guessing: {count.part} false marks in {count.of} rolls {since}."
        case Kind.GUESSING:
            return f"{name} may be guessing: {count} answers {since} were rushed and wrong."
        case Kind.LEANS_ON_HINTS:
            return f"{name} leans on hints: {count} questions {since} had one."
        case Kind.SLIPPING | Kind.IMPROVING:
            before = first.earlier.share if first.earlier else 0
            return (
                f"{name} is {first.kind} at {title}: from {before:.0%} {got} to {count.share:.0%}."
            )
        case Kind.RECURRING_MISTAKE:
            return (
                f"In {title}, {name} keeps making one mistake: {mistake_name(first.about)}. "
                f"It fits {count} answers {since}. Lately {name} {first.example}."
            )
        case Kind.WEAK_STOP:
            stop = STOPS[first.about]
            example = first.example or stop.example
            return (
                f"{name} has a gap at “{stop.name}” (such as {example}), "
                f"lately getting {count} unaided."
            )
        case Kind.WEAK_TABLE:
            each = listed(f"{one.count} on × {one.about}" for one in group)
            tables = f"{tables_named(group)} table{'s' if group[1:] else ''}"
            return f"{name} is weak on the {tables}, lately getting {each} unaided."
        case Kind.WEAK_FACT:
            each = listed(
                f"{one.about} (right unaided {one.count.part} of the last {one.count.of} times)"
                for one in group
            )
            return f"{name} keeps missing {each}."
        case Kind.WEAK_WAY:
            return f"In rolls, {name} overlooks {way_name(first.about)}: {count} found {since}."
        case Kind.STRUGGLING:
            return f"{name} is finding {title} hard: lately {count} {got}{skips}."
        case Kind.SLOW:
            return (
                f"At {title}, {name} is right but slow: about {first.seconds:.0f} seconds a fact."
            )
        case Kind.ALL_WELL:
            return _all_is_well(name, first)
        case Kind.TOO_SOON if title:
            so_far = f"{count} {got} unaided so far{skips}"
            return f"It is too soon to be sure, but {title} may be hard for {name}: {so_far}."
        case Kind.TOO_SOON:
            asked = counted(count.of, "question")
            return f"It is too soon to tell how {name} is doing, from {asked}."
        case _:
            assert_never(first.kind)


def _all_is_well(name: str, finding: Finding) -> str:
    missed = finding.count.part
    due = f" Practice will bring back {counted(missed, 'missed fact')}." if missed else ""
    if not finding.suspected:
        return f"All is well: no weakness stands out in {name}'s answers.{due}"
    alike = f"{name}'s latest misses were alike, which may be chance"
    return f"All is well so far. {alike}: {mistake_name(finding.suspected)}.{due}"
