"""The app's own names for things, in a parent's words and with an example."""

import content
from exercises.path import HOMES, STOPS, Stop
from exercises.skills import SKILLS
from tutor.reports.finding import Finding, Kind

_THE_GAME = "13 Up"


def of_skill(key: str, example: str = "") -> str:
    skill = SKILLS[key]
    return _with_example(skill.in_plain_words, example or skill.plain_example)


def of_stop(stop: Stop, example: str = "") -> str:
    if not stop.in_plain_words:
        return of_skill(stop.skill, example)
    if not stop.facts:
        return stop.in_plain_words
    return _with_example(stop.in_plain_words, example or stop.facts[len(stop.facts) // 2])


def of_key(key: str) -> str:
    """For a stop's key, or a fact."""
    return of_stop(STOPS[key]) if key in STOPS else key


def _with_example(words: str, example: str) -> str:
    return f"{words}, such as {example}" if example else words


def stop_of(finding: Finding) -> Stop | None:
    """The one that a finding is about, if there is one."""
    if finding.kind is Kind.WEAK_STOP:
        return STOPS[finding.about]
    if finding.table:
        return next(stop for stop in STOPS.values() if stop.table == finding.table)
    return next((home for fact, home in HOMES.items() if fact == finding.about), None)


def subject_of(finding: Finding) -> str:
    if finding.kind is Kind.WEAK_FACT:
        return finding.about
    if finding.kind is Kind.WEAK_WAY:
        return f"{content.value('hints', 'plain-kinds', finding.about)}, in the game {_THE_GAME}"
    if stop := stop_of(finding):
        return of_stop(stop, finding.example)
    if finding.shape:
        return f"the game {_THE_GAME}, with {finding.shape}"
    return of_skill(finding.skill, finding.example)


def of_mistake(kind: str) -> str:
    """Such as "counting one too few"."""
    return str(content.value("mistakes", kind, "doing"))
