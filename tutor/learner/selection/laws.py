"""What a round may ask. docs/reference/adapting.md lists the laws by their numbers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from exercises.path import HOMES, Stop, stops_for
from exercises.questions import CrossOff, Question
from tutor.learner.attempt import Round
from tutor.learner.model.mastery import topic
from tutor.learner.model.rounds import DayRecord
from tutor.learner.selection import sources
from tutor.learner.selection.plan import Plan
from tutor.learner.selection.sources import Pick

MOST_ASKINGS = 4
"""Of one question in a day (law 1)."""
STOP_SHARE = 1 / 5
"""Of a day, for a stop that is not being learned (law 4)."""
_FREE_QUESTIONS = 3
"""Any stop may have these, however short the day is so far."""
SHORTEST_ROUND = 3
"""This many rolls always come (law 5), and any other round has as many tries."""
_MISSES_TO_EASE = 2
_RIGHT_TO_A_MISS = 3
_EVEN = 0.5


def needs_arithmetic(question: Question) -> bool:
    """Neither copying the dice nor marking everything may be a roll's right answer (law 5)."""
    if not isinstance(question, CrossOff):
        return True
    on_show = {die.value for die in question.dice}
    return not question.answer <= on_show and len(question.answer) < len(question.open)


@dataclass
class Laws:
    """They choose among what a round would like. A set's `record` is empty, so it has no limits."""

    plan: Plan
    record: DayRecord

    def pick(self, round: Round, place: int) -> Pick | None:
        """For the question at this place of a round. None if the round should end."""
        plan = self.plan if round is Round.LEARN else self.plan.beside
        if round is Round.ROLLS:
            rolls = sources.rolls(plan, place)
            return self._easy(rolls, place) if self.is_easing else next(rolls, None)
        if round is Round.WARM_UP and (recheck := self._recheck(plan)):
            return recheck
        source = sources.warm_up(plan) if round is Round.WARM_UP else sources.learn(plan, place)
        left = (pick for pick in source if self._askings(pick) < MOST_ASKINGS)
        wanted = next(left, None)
        if wanted is None and place >= SHORTEST_ROUND:
            return None
        offered = self._permitted(chain([wanted] if wanted else [], left))
        first = next(offered, None)
        if first is None:
            # Its own have only just been asked, or it has none, so anything easy will do.
            anything = chain(sources.review(plan), plan.facts, sources.review(plan.beside))
            unspent = [pick for pick in anything if self._askings(pick) < MOST_ASKINGS]
            # A child with very few facts may have to meet one again after a single other.
            not_the_last = [pick for pick in unspent if pick not in plan.mastery.last_topics[-1:]]
            return self._easy(list(self._permitted(unspent)) or not_the_last, place)
        picks = chain([first], offered, self._permitted(self._others(plan)))
        if self.is_easing or self._is_first_today(round):
            return self._easy(picks, place)
        other_work = (pick for pick in picks if pick is first or not self._askings(pick))
        return next(filter(self._is_within_share, other_work), first)

    def lets_in(self, question: Question) -> bool:
        """Whether a question from elsewhere, such as a game, may take a place in the warm-up."""
        stops = stops_for(question)
        names = {topic(question), *(stop.key for stop in stops)}
        is_resting = not names.isdisjoint(self.plan.resting)
        is_asked = any(asked.topic == topic(question) for asked in self.record.asked)
        if self.is_easing or is_resting or is_asked or not needs_arithmetic(question):
            return False
        focus = self.plan.beside.focus
        is_allowed = not focus.is_by_hand and question.skill not in focus.off
        return is_allowed and focus.allows(question) and all(map(self._is_within_share, stops))

    def _others(self, plan: Plan) -> Iterator[Pick]:
        """What is beyond a round's source. An assignment borrows from the path, to ease off."""
        yield from sources.review(plan)
        if self.is_easing and plan.focus.beside:
            yield from sources.review(plan.beside)
            yield from plan.beside.facts_of(plan.beside.main)

    def _recheck(self, plan: Plan) -> Pick | None:
        """A habit's comes before all else, on a question that can show it (law 7)."""
        due = [habit for habit in plan.habits if habit.named_on]
        telling = chain.from_iterable(sources.telling(plan, habit) for habit in due)
        picks = list(self._permitted(telling))
        if self.is_easing:
            return max(picks, key=self.chance, default=None)
        return max(picks, key=self._is_within_share, default=None)

    # Law 1

    def _askings(self, pick: Pick) -> int:
        return sum(asked.topic == pick for asked in self.record.asked)

    def _permitted(self, picks: Iterable[Pick]) -> Iterator[Pick]:
        just_asked = self.plan.mastery.last_topics[-self.plan.constants.spacing :]
        for pick in picks:
            if pick not in just_asked and self._askings(pick) < MOST_ASKINGS:
                yield pick

    # Law 4

    def _is_within_share(self, pick: Pick) -> bool:
        """It holds at every moment, so it holds wherever the day ends."""
        stop = pick if isinstance(pick, Stop) else HOMES.get(pick)
        if stop is None or not stop.land or self._is_being_learned(stop):
            return True
        count = sum(stop.key in asked.stops for asked in self.record.asked)
        return count + 1 <= max(STOP_SHARE * (len(self.record.asked) + 1), _FREE_QUESTIONS)

    def _is_being_learned(self, stop: Stop) -> bool:
        plan = self.plan
        if plan.beside.focus.wants(stop.skill) or (plan.focus.beside and stop in plan.reached):
            return True
        if plan.mastery.journey.is_passed(stop) or stop not in (plan.gap, plan.main):
            return False
        return not plan.mastery.rests.bad_days_before(stop.key, plan.day)

    # Laws 2, 6 and 8

    @cached_property
    def _misses(self) -> int:
        return self.plan.mastery.recent[-self.plan.constants.window :].count(False)

    @property
    def is_easing(self) -> bool:
        """Whether only easy questions may come, until the latest misses are well behind."""
        has_missed = self._misses >= _MISSES_TO_EASE - self.plan.focus.gentler
        return self.record.is_eased or has_missed or self._is_week_too_hard

    @cached_property
    def _is_week_too_hard(self) -> bool:
        """Whether two more misses would put the week below three in four."""
        right, missed = self.plan.mastery.diary.week_to(self.plan.day)
        return missed >= _MISSES_TO_EASE and right < _RIGHT_TO_A_MISS * (missed + _MISSES_TO_EASE)

    @property
    def least_chance(self) -> float:
        """What counts as easy. With twice the misses, it is half the risk."""
        risk = 1 - self.plan.constants.easy_chance
        return 1 - risk * _MISSES_TO_EASE / max(self._misses, _MISSES_TO_EASE)

    def _is_first_today(self, round: Round) -> bool:
        """A child who comes back starts with an easy one."""
        total = self.plan.mastery.total
        return round is Round.WARM_UP and total.asked > 0 and not total.asked_on(self.plan.day)

    def _easy(self, picks: Iterable[Pick], place: int) -> Pick | None:
        """The first that is easy, or else the easiest. A round ends sooner than ask for a miss."""
        chances: dict[Pick, float] = {}
        for pick in picks:
            if pick not in chances:
                chances[pick] = self.chance(pick)
                if chances[pick] >= self.least_chance and self._is_within_share(pick):
                    return pick
        easiest = max(chances, key=chances.__getitem__, default=None)
        if easiest is None or chances[easiest] > _EVEN:
            return easiest
        if place >= SHORTEST_ROUND:
            return None
        # With nothing within reach, go back to the start of the path, where a gap can be taught.
        untried = sources.fresh(self.plan, filter(chances.__contains__, self.plan.beside.facts))
        return untried[0] if untried else easiest

    def chance(self, pick: Pick) -> float:
        """Of going well, by the answer model. A fact that was last missed is a toss-up at best."""
        plan = self.plan
        if isinstance(pick, Stop):
            return plan.mastery.ability.level(pick.skill, pick.kind)
        chance = plan.mastery.ability.chance(plan.ways_today(pick)[0])
        return min(chance, _EVEN) if pick in plan.met and not plan.met[pick].run else chance
