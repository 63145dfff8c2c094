"""A finding's figures, counted in the log itself. What they do not bear out is not said.

The model weighs answers to decide what is worth saying. A parent is told only plain counts.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from exercises.habits import skill_of
from exercises.path import STOPS, stops_for
from exercises.questions import CrossOff, Question, Total
from exercises.skills import SKILLS, fact_of
from exercises.thirteen_up.shapes import shape_of
from tutor.learner.attempt import AWAY_SECONDS, Effort, Outcome, Response
from tutor.learner.model.habits import example_of, misses_in
from tutor.learner.model.mastery import went_well
from tutor.reports.finding import CLOUDING, Count, Finding, Kind, Span
from tutor.reports.recent import Recent

_WEAK_SHARE = 0.75
_CLOUDING_SHARE = 0.2
_SLOW_SHARE = 0.5
_LEAST_CHANGE = 0.05


def recount(finding: Finding, recent: Recent) -> Finding:
    earlier = finding.earlier and _counted(finding, finding.earlier.span, recent).count
    return _counted(finding, finding.count.span, recent).but(earlier=earlier)


def is_borne_out(finding: Finding) -> bool:
    """Of one that has been counted."""
    count = finding.count
    if not count.of:
        return False
    if finding.kind in (Kind.SLIPPING, Kind.IMPROVING):
        rise = count.share - finding.earlier.share if finding.earlier and finding.earlier.of else 0
        return (rise if finding.kind is Kind.IMPROVING else -rise) >= _LEAST_CHANGE
    if finding.kind in CLOUDING:
        return count.share >= _CLOUDING_SHARE
    if finding.kind is Kind.RECURRING_MISTAKE:
        return count.part > 0
    if finding.quick_seconds:
        return count.share >= _SLOW_SHARE
    return count.share < _WEAK_SHARE


def tries_at(key: str, span: Span, recent: Recent) -> Count:
    """How many went well, for a stop's key or a fact."""
    tries = [one for one in recent.own_work_in(span) if _is_practice_for(key, one.question)]
    return Count(span, sum(map(went_well, tries)), len(tries))


def _is_practice_for(key: str, question: Question) -> bool:
    if key not in STOPS:
        return fact_of(question) == key
    stop = STOPS[key]
    is_of_its_skill = question.skill == stop.skill
    return is_of_its_skill and (fact_of(question) in stop.facts or stop in stops_for(question))


def _counted(finding: Finding, span: Span, recent: Recent) -> Finding:
    # The rolls of every board share their habits and their ways.
    is_of_one_skill = finding.kind not in CLOUDING and not SKILLS[finding.skill].uses_board
    own = recent.own_work_in(span, finding.skill if is_of_one_skill else "")
    responses = [response for response in own if _is_about(finding, response.question)]
    if finding.kind in CLOUDING:
        return finding.but(count=Count(span, _clouding(finding, responses), len(responses)))
    if finding.kind is Kind.RECURRING_MISTAKE:
        return _of_a_habit(finding, span, responses)
    if finding.quick_seconds:
        return _of_slowness(finding, span, responses)
    skipped = sum(response.outcome is Outcome.SKIPPED for response in responses)
    if SKILLS[finding.skill].uses_board:
        way = finding.about if finding.kind is Kind.WEAK_WAY else ""
        return finding.but(count=_numbers_found(span, responses, way), skipped=skipped)
    missed = [response for response in responses if not response.unaided]
    count = Count(span, len(responses) - len(missed), len(responses))
    return finding.but(count=count, skipped=skipped, example=_commonest_fact(missed))


def _is_about(finding: Finding, question: Question) -> bool:
    if finding.kind is Kind.GUESSING:
        return isinstance(question, CrossOff) == SKILLS[finding.skill].uses_board
    if finding.kind in CLOUDING:
        return True
    if finding.kind in (Kind.RECURRING_MISTAKE, Kind.WEAK_WAY):
        return skill_of(question) == finding.skill
    if question.skill != finding.skill:
        return False
    if finding.kind in (Kind.WEAK_FACT, Kind.WEAK_STOP):
        return _is_practice_for(finding.about, question)
    if finding.table:
        return isinstance(question, Total) and finding.table in question.terms
    return not finding.shape or shape_of(question) is finding.shape


def _clouding(finding: Finding, responses: Sequence[Response]) -> int:
    if finding.kind is Kind.SKIPPING:
        return sum(response.outcome is Outcome.SKIPPED for response in responses)
    if finding.kind is Kind.LEANS_ON_HINTS:
        return sum(response.hint_level > 0 for response in responses)
    if SKILLS[finding.skill].uses_board:
        return sum(len(response.judged.false) for response in responses)
    return sum(response.effort is Effort.GUESSED for response in responses)


def _of_a_habit(finding: Finding, span: Span, responses: Sequence[Response]) -> Finding:
    """In how many of the skill's answers it showed."""
    answered = [response for response in responses if response.outcome is Outcome.ANSWERED]
    examples = []
    missed = [response for response in answered if not response.unaided]
    for response in missed:
        fitting = [miss for miss in misses_in(response) if finding.about in miss.fits]
        examples += [example_of(response, miss.number) for miss in fitting[:1]]
    count = Count(span, len(examples), len(answered))
    return finding.but(count=count, misses=len(missed), example=examples[-1] if examples else "")


def _of_slowness(finding: Finding, span: Span, responses: Sequence[Response]) -> Finding:
    facts = [response for response in responses if fact_of(response.question)]
    timed = [one for one in facts if one.unaided and 0 < one.seconds < AWAY_SECONDS]
    slow = [response for response in timed if response.seconds > finding.quick_seconds]
    seconds = median(response.seconds for response in timed) if timed else 0.0
    count = Count(span, len(slow), len(timed))
    return finding.but(count=count, seconds=seconds, example=_commonest_fact(slow))


def _numbers_found(span: Span, rolls: Sequence[Response], way: str) -> Count:
    """With a `way`, only the numbers that it is the simplest way to. A skip shows nothing."""
    found = []
    for response in rolls:
        roll = response.question
        if isinstance(roll, CrossOff) and response.outcome is Outcome.ANSWERED:
            marked = {mark.number for mark in response.marks if not mark.hinted}
            wanted = [number for number, ways in roll.ways.items() if way in ("", ways[0].kind)]
            found += [number in marked for number in wanted]
    return Count(span, sum(found), len(found))


def _commonest_fact(responses: Sequence[Response]) -> str:
    facts = Counter(filter(None, (fact_of(response.question) for response in responses)))
    return next((fact for fact, _ in facts.most_common(1)), "")
