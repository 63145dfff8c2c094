"""The app's own names for things, in a parent's words and with an example."""

import content
from exercises.path import HOMES, STOPS, Stop
from exercises.skills import SKILLS
from tutor.reports.finding import Finding, Kind

_THE_GAME = "13 Up"


def of_skill(key: str, example: str = "") -> str:
    """A skill in plain words, with the given example or else its usual one."""
    skill = SKILLS[key]
    return _with_example(skill.in_plain_words, example or skill.plain_example)


def of_stop(stop: Stop, example: str = "") -> str:
    """A stop in plain words. One that has no such words of its own goes by its skill's."""
    if not stop.in_plain_words:
        return of_skill(stop.skill, example)
    if not stop.facts:
        return stop.in_plain_words
    middle_fact = stop.facts[len(stop.facts) // 2]
    return _with_example(stop.in_plain_words, example or middle_fact)


def of_key(key: str) -> str:
    """Plain words for a stop's key. A fact is returned as it is."""
    return of_stop(STOPS[key]) if key in STOPS else key


def _with_example(words: str, example: str) -> str:
    return f"{words}, such as {example}" if example else words


def stop_of_table(table: int) -> Stop:
    """The stop that teaches a times table."""
    return next(stop for stop in STOPS.values() if stop.table == table)


def stop_of(finding: Finding) -> Stop | None:
    """The stop that a finding is about, or that teaches its table or its fact."""
    if finding.kind is Kind.WEAK_STOP:
        return STOPS[finding.about]
    if finding.table:
        return stop_of_table(finding.table)
    for fact, home in HOMES.items():
        if fact == finding.about:
            return home
    return None


def subject_of(finding: Finding) -> str:
    """What a finding is about, in words that can follow "needs help with"."""
    if finding.kind is Kind.WEAK_FACT:
        return finding.about
    if finding.kind is Kind.WEAK_WAY:
        way = content.value("hints", "plain-kinds", finding.about)
        return f"{way}, in the game {_THE_GAME}"
    if stop := stop_of(finding):
        return of_stop(stop, finding.example)
    if finding.shape:
        return f"the game {_THE_GAME}, with {finding.shape}"
    return of_skill(finding.skill, finding.example)


def of_mistake(kind: str) -> str:
    """What a child does in a kind of mistake, such as "counting one too few"."""
    return str(content.value("mistakes", kind, "doing"))
