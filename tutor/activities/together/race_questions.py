"""What one child is asked in a race, and how fast they are likely to go."""

from datetime import timedelta

from exercises.questions import Total
from exercises.skills import fact_of
from exercises.skills.base import Fact
from tutor.household.household import Household
from tutor.learner.names import Learner
from tutor.learner.selection import sources
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.plan import Plan

PAUSE_SECONDS = 3.0
"""How long the right answer is shown after a miss. It makes a guess slower than a think."""
_MOST_FACTS = 40
_FEWEST_FACTS = 8
_LEAST_CHANCE = 0.75
_RECENT_DAYS = 7
_RECENT_ANSWERS = 60
_USUAL_RIGHT = 2
_USUAL_SECONDS = 12.0
"""These two stand for a child whose answers have not been seen."""


class Deck:
    """The furthest facts that a child has met and is likely to get right, shuffled.

    A race teaches nothing, so it brings nothing new, unless the child has met too little.
    """

    def __init__(self, household: Household, learner: Learner) -> None:
        mastery = household.mastery(learner)
        today = household.clock.today()
        plan = Plan(mastery, today, Focus.of(learner.settings), household.dice)
        if len(plan.facts) < _FEWEST_FACTS:
            plan = Plan(mastery, today, Focus(("add",)), household.dice)
        self._ways = plan.facts
        chances = {fact: mastery.ability.chance(ways[0]) for fact, ways in plan.facts.items()}
        in_play = set(sources.review(plan))
        likely = [fact for fact in chances if fact in in_play and chances[fact] >= _LEAST_CHANCE]
        easiest_first = sorted(chances, key=lambda fact: (fact not in in_play, -chances[fact]))
        is_enough = len(likely) >= _FEWEST_FACTS
        self._facts = likely[-_MOST_FACTS:] if is_enough else easiest_first[:_FEWEST_FACTS]
        self._rng = household.new_rng()
        self._rng.shuffle(self._facts)

    def draw(self) -> Total:
        """The fact goes back in among the later half, so that it does not come again at once."""
        fact: Fact = self._facts.pop(0)
        self._facts.insert(self._rng.randint(len(self._facts) // 2, len(self._facts)), fact)
        question = self._rng.choice(self._ways[fact])
        assert isinstance(question, Total)
        return question


def pace_of(household: Household, learner: Learner) -> float:
    """Right answers in a second, going by their latest facts."""
    since = household.clock.today() - timedelta(days=_RECENT_DAYS)
    responses = (attempt.response for attempt in household.store.answers.log(learner, since))
    latest = [response for response in responses if fact_of(response.question)][-_RECENT_ANSWERS:]
    right = sum(response.unaided for response in latest)
    seconds = sum(response.active_seconds for response in latest)
    seconds += PAUSE_SECONDS * (len(latest) - right)
    return (right + _USUAL_RIGHT) / (seconds + _USUAL_SECONDS)
