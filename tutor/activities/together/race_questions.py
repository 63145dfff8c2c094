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
"""How long the right answer is shown after a miss. It makes guessing slower than thinking."""
_MOST_FACTS = 40
_FEWEST_FACTS = 8
_LEAST_CHANCE = 0.75
_RECENT_DAYS = 7
_RECENT_ANSWERS = 60
_USUAL_RIGHT = 2
_USUAL_SECONDS = 12.0
"""Every pace starts from this many right in this many seconds, so that a new child has one."""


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
        self._facts = _facts_to_race_with(plan)
        self._rng = household.new_rng()
        self._rng.shuffle(self._facts)

    def draw(self) -> Total:
        """Return the next question. Its fact goes back in the later half, to avoid a repeat."""
        fact: Fact = self._facts.pop(0)
        size = len(self._facts)
        self._facts.insert(self._rng.randint(size // 2, size), fact)
        question = self._rng.choice(self._ways[fact])
        assert isinstance(question, Total)
        return question


def _facts_to_race_with(plan: Plan) -> list[Fact]:
    """Return the furthest facts that are met and likely to be right, or else the easiest."""
    ability = plan.mastery.ability
    chances = {fact: ability.chance(ways[0]) for fact, ways in plan.facts.items()}
    met = set(sources.review(plan))
    likely = [fact for fact in chances if fact in met and chances[fact] >= _LEAST_CHANCE]
    if len(likely) >= _FEWEST_FACTS:
        return likely[-_MOST_FACTS:]
    # Facts that have been met come before new ones, and then the easiest come first.
    in_order = sorted(chances, key=lambda fact: (fact not in met, -chances[fact]))
    return in_order[:_FEWEST_FACTS]


def pace_of(household: Household, learner: Learner) -> float:
    """Estimate a child's right answers a second, from their latest answers to facts."""
    since = household.clock.today() - timedelta(days=_RECENT_DAYS)
    responses = (attempt.response for attempt in household.store.answers.log(learner, since))
    to_facts = [response for response in responses if fact_of(response.question)]
    latest = to_facts[-_RECENT_ANSWERS:]
    right = sum(response.unaided for response in latest)
    seconds = sum(response.active_seconds for response in latest)
    seconds += PAUSE_SECONDS * (len(latest) - right)
    return (right + _USUAL_RIGHT) / (seconds + _USUAL_SECONDS)
