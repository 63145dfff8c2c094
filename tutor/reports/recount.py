"""A finding's figures, counted in the log itself. A finding that they contradict is dropped.

The model weighs answers to decide what is worth saying. A parent is told only plain counts.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from exercises.habits import skill_of
from exercises.path import STOPS, stops_for
from exercises.questions import CrossOff, Question, Total
from exercises.skills import fact_of
from exercises.thirteen_up.shapes import shape_of
from tutor.learner.attempt import AWAY_SECONDS, Effort, Outcome, Response
from tutor.learner.model.habits import example_of, misses_in
from tutor.learner.model.mastery import went_well
from tutor.reports.finding import CLOUDING, Count, DaySpan, Finding, Kind
from tutor.reports.recent import Recent

_WEAK_SHARE = 0.75
_CLOUDING_SHARE = 0.2
_SLOW_SHARE = 0.5
_LEAST_CHANGE = 0.05


def recount(finding: Finding, recent: Recent) -> Finding:
    """The finding with its figures filled in, from the answers on the days that it names."""
    earlier = None
    if finding.earlier:
        earlier = _counted(finding, finding.earlier.span, recent).count
    counted = _counted(finding, finding.count.span, recent)
    return counted.but(earlier=earlier)


def is_borne_out(finding: Finding) -> bool:
    """Whether the figures of a finding that has been recounted support what it says."""
    count = finding.count
    if not count.of:
        return False
    if finding.kind in (Kind.SLIPPING, Kind.IMPROVING):
        return _has_changed_as_it_says(finding)
    if finding.kind in CLOUDING:
        return count.share >= _CLOUDING_SHARE
    if finding.kind is Kind.RECURRING_MISTAKE:
        return count.part > 0
    if finding.quick_seconds:
        return count.share >= _SLOW_SHARE
    return count.share < _WEAK_SHARE


def _has_changed_as_it_says(finding: Finding) -> bool:
    earlier = finding.earlier
    if not (earlier and earlier.of):
        return False
    rise = finding.count.share - earlier.share
    if finding.kind is Kind.IMPROVING:
        return rise >= _LEAST_CHANGE
    return rise <= -_LEAST_CHANGE


def tries_at(key: str, span: DaySpan, recent: Recent) -> Count:
    """How many of the learner's tries at a stop or a fact went well."""
    responses = recent.own_work_in(span)
    tries = [response for response in responses if _is_practice_for(key, response.question)]
    return Count(span, sum(map(went_well, tries)), len(tries))


def _is_practice_for(key: str, question: Question) -> bool:
    """Whether a question practices the stop with this key, or else this fact."""
    if key not in STOPS:
        return fact_of(question) == key
    stop = STOPS[key]
    if question.skill != stop.skill:
        return False
    return fact_of(question) in stop.facts or stop in stops_for(question)


def _counted(finding: Finding, span: DaySpan, recent: Recent) -> Finding:
    """The finding as counted over one span. Each kind has its own thing to count."""
    responses = _responses_about(finding, span, recent)
    if finding.kind in CLOUDING:
        count = Count(span, _times_clouded(finding, responses), len(responses))
        return finding.but(count=count)
    if finding.kind is Kind.RECURRING_MISTAKE:
        return _count_habit(finding, span, responses)
    if finding.quick_seconds:
        return _count_slow_answers(finding, span, responses)
    skipped = sum(response.outcome is Outcome.SKIPPED for response in responses)
    if finding.is_of_rolls:
        way = finding.about if finding.kind is Kind.WEAK_WAY else ""
        return finding.but(count=_numbers_found(span, responses, way), skipped=skipped)
    missed = [response for response in responses if not response.unaided]
    right = len(responses) - len(missed)
    count = Count(span, right, len(responses))
    return finding.but(count=count, skipped=skipped, example=_commonest_fact(missed))


def _responses_about(finding: Finding, span: DaySpan, recent: Recent) -> list[Response]:
    # The rolls of every board share their habits and their ways, so those need all skills too.
    needs_all_skills = finding.kind in CLOUDING or finding.is_of_rolls
    skill = "" if needs_all_skills else finding.skill
    responses = recent.own_work_in(span, skill)
    return [response for response in responses if _is_about(finding, response.question)]


def _is_about(finding: Finding, question: Question) -> bool:
    """Whether a question is one of those that the finding is counted over."""
    if finding.kind is Kind.GUESSING:
        return isinstance(question, CrossOff) == finding.is_of_rolls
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


def _times_clouded(finding: Finding, responses: Sequence[Response]) -> int:
    """How many skips, hinted questions, false marks or guesses there were, as the finding asks."""
    if finding.kind is Kind.SKIPPING:
        return sum(response.outcome is Outcome.SKIPPED for response in responses)
    if finding.kind is Kind.LEANS_ON_HINTS:
        return sum(response.hint_level > 0 for response in responses)
    if finding.is_of_rolls:
        return sum(len(response.judged.false) for response in responses)
    return sum(response.effort is Effort.GUESSED for response in responses)


def _count_habit(finding: Finding, span: DaySpan, responses: Sequence[Response]) -> Finding:
    """Count the answers in which the habit showed, and keep the latest as its example."""
    answered = [response for response in responses if response.outcome is Outcome.ANSWERED]
    missed = [response for response in answered if not response.unaided]
    times_shown = 0
    example = ""
    for response in missed:
        fitting = [miss for miss in misses_in(response) if finding.about in miss.fits]
        if fitting:
            times_shown += 1
            example = example_of(response, fitting[0].number)
    count = Count(span, times_shown, len(answered))
    return finding.but(count=count, misses=len(missed), example=example)


def _count_slow_answers(finding: Finding, span: DaySpan, responses: Sequence[Response]) -> Finding:
    """Count the slow ones among the right answers to facts, and find the median time."""
    timed = [response for response in responses if _is_a_timed_fact(response)]
    slow = [response for response in timed if response.seconds > finding.quick_seconds]
    seconds = median(response.seconds for response in timed) if timed else 0.0
    count = Count(span, len(slow), len(timed))
    return finding.but(count=count, seconds=seconds, example=_commonest_fact(slow))


def _is_a_timed_fact(response: Response) -> bool:
    """Whether it is a right, unaided answer to a fact, with a time that can be believed."""
    if not fact_of(response.question):
        return False
    return response.unaided and 0 < response.seconds < AWAY_SECONDS


def _numbers_found(span: DaySpan, responses: Sequence[Response], way: str) -> Count:
    """How many of the numbers that the rolls make were found without a hint.

    With a `way`, only the numbers whose simplest way is of that kind count. A skipped roll shows
    nothing, so it is left out.
    """
    found = 0
    possible = 0
    for response in responses:
        roll = response.question
        if not isinstance(roll, CrossOff) or response.outcome is not Outcome.ANSWERED:
            continue
        unhinted = {mark.number for mark in response.marks if not mark.hinted}
        for number, ways in roll.ways.items():
            if not way or ways[0].kind == way:
                possible += 1
                found += number in unhinted
    return Count(span, found, possible)


def _commonest_fact(responses: Sequence[Response]) -> str:
    """The fact that most of these responses were to. It is empty if none was to a fact."""
    facts = [fact_of(response.question) for response in responses]
    counts = Counter(fact for fact in facts if fact)
    if not counts:
        return ""
    [(commonest, _)] = counts.most_common(1)
    return commonest
