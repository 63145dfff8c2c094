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
        return cls(day, passed, set(facts), {fact for fact in facts if facts[fact].learned_on})


def gains(
    mastery: Mastery, before: Before, responses: Sequence[Response], day: int
) -> Iterator[Claim]:
    """The biggest first."""
    if any(isinstance(response.question, Target) for response in responses):
        yield praise.Rated(mastery.rating.points, mastery.rating.rise_on(day))
    answers = _by_fact(responses)
    known = [fact for fact in answers if mastery.fluency.is_known(fact, day)]
    if learned := [fact for fact in known if fact not in before.learned]:
        yield praise.KnowsNow(learned)
    passed = _stops_passed(mastery, before, responses)
    journey = mastery.journey
    # A stop of rolls is also passed along with a harder one, though none of its own went well.
    skipped = [
        stop for stop in passed if journey.was_skipped(stop) or not journey.records[stop.key].right
    ]
    if worked := [stop for stop in passed if stop not in skipped]:
        yield praise.Passed(worked)
    for fact, own in answers.items():
        if own[0].was_tried and not own[0].correct and own[-1].unaided:
            yield praise.MissedThenGot(fact)
            break
    if skipped:
        yield praise.JumpedPast(skipped)
    right = [fact for fact, own in answers.items() if all(one.unaided for one in own)]
    if new := [fact for fact in right if fact not in before.met]:
        yield praise.NewAndRight(new)


def _by_fact(responses: Sequence[Response]) -> dict[Fact, list[Response]]:
    answers: dict[Fact, list[Response]] = {}
    for response in responses:
        fact = fact_of(response.question)
        if fact and fact in HOMES:
            answers.setdefault(fact, []).append(response)
    return answers


def _stops_passed(mastery: Mastery, before: Before, responses: Sequence[Response]) -> list[Stop]:
    """Only those that the sitting asked about."""
    asked = {stop for response in responses for stop in stops_for(response.question)}
    new = [stop for stop in STOPS.values() if stop in asked and stop not in before.passed]
    return list(filter(mastery.journey.is_passed, new))
