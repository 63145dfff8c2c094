"""What one sitting of practice has really gained. Each gain is told once, by its own sitting."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exercises.path import HOMES, STOPS, Stop, stops_for
from exercises.puzzles.target import Target
from exercises.skills import fact_of
from exercises.skills.base import Fact
from tutor.activities.practice import praise
from tutor.learner.attempt import Response
from tutor.learner.claim import Claim
from tutor.learner.model.mastery import Mastery


class Before(NamedTuple):
    """How things stood when the sitting began."""

    day: int
    passed: set[Stop]
    met: set[Fact]
    learned: set[Fact]

    @classmethod
    def of(cls, mastery: Mastery, day: int) -> "Before":
        facts = mastery.fluency.facts
        passed = set(filter(mastery.journey.is_passed, STOPS.values()))
        learned = {fact for fact, record in facts.items() if record.learned_on}
        return cls(day, passed, met=set(facts), learned=learned)


def gains(
    mastery: Mastery, before: Before, responses: Sequence[Response], day: int
) -> Iterator[Claim]:
    """Yield what these responses have gained, the biggest gain first."""
    if any(isinstance(response.question, Target) for response in responses):
        yield praise.Rated(mastery.rating.points, mastery.rating.rise_on(day))
    answers = _by_fact(responses)
    known = [fact for fact in answers if mastery.fluency.is_known(fact, day)]
    if learned := [fact for fact in known if fact not in before.learned]:
        yield praise.KnowsNow(learned)
    passed = _stops_passed(mastery, before, responses)
    skipped = [stop for stop in passed if _was_jumped_past(mastery, stop)]
    if worked := [stop for stop in passed if stop not in skipped]:
        yield praise.Passed(worked)
    for fact, tries in answers.items():
        was_missed_at_first = tries[0].was_tried and not tries[0].correct
        if was_missed_at_first and tries[-1].unaided:
            yield praise.MissedThenGot(fact)
            break
    if skipped:
        yield praise.JumpedPast(skipped)
    always_right = [fact for fact, tries in answers.items() if _are_all_unaided(tries)]
    if new := [fact for fact in always_right if fact not in before.met]:
        yield praise.NewAndRight(new)


def _are_all_unaided(responses: Sequence[Response]) -> bool:
    return all(response.unaided for response in responses)


def _was_jumped_past(mastery: Mastery, stop: Stop) -> bool:
    """Whether a stop that has been passed was not really worked through."""
    journey = mastery.journey
    # A stop of rolls can be passed along with a harder one, with no right answer of its own.
    return journey.was_skipped(stop) or not journey.records[stop.key].right


def _by_fact(responses: Sequence[Response]) -> dict[Fact, list[Response]]:
    """Group the responses by their fact, leaving out any that is not about a fact of the path."""
    answers: dict[Fact, list[Response]] = {}
    for response in responses:
        fact = fact_of(response.question)
        if fact and fact in HOMES:
            answers.setdefault(fact, []).append(response)
    return answers


def _stops_passed(mastery: Mastery, before: Before, responses: Sequence[Response]) -> list[Stop]:
    """Return the stops passed since the sitting began, among those that it asked about."""
    asked = {stop for response in responses for stop in stops_for(response.question)}
    candidates = asked - before.passed
    in_path_order = [stop for stop in STOPS.values() if stop in candidates]
    return list(filter(mastery.journey.is_passed, in_path_order))
