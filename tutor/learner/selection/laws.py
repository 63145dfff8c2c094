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
"""How often one question may be asked in a day (law 1)."""
STOP_SHARE = 1 / 5
"""The share of a day that a stop may take, unless it is being learned (law 4)."""
_FREE_QUESTIONS = 3
"""Any stop may have this many questions, however short the day is so far."""
SHORTEST_ROUND = 3
"""This many rolls always come (law 5), and any other round has as many tries."""
_MISSES_TO_EASE = 2
_RIGHT_TO_A_MISS = 3
_EVEN = 0.5


def needs_arithmetic(question: Question) -> bool:
    """False for a roll that is answered by copying the dice, or by marking everything (law 5)."""
    if not isinstance(question, CrossOff):
        return True
    on_show = {die.value for die in question.dice}
    return not question.answer <= on_show and len(question.answer) < len(question.open)


@dataclass
class Laws:
    """The laws, which choose among what a round would like to ask.

    `record` is the day so far. A set's is empty, so a set has none of the day's limits.
    """

    plan: Plan
    record: DayRecord

    def plan_for(self, round: Round) -> Plan:
        """Only Learn keeps to an assignment. The other rounds follow the plan beside it."""
        return self.plan if round is Round.LEARN else self.plan.beside

    def pick(self, round: Round, place: int) -> Pick | None:
        """Pick what to ask at this place of a round. None if the round should end."""
        plan = self.plan_for(round)
        if round is Round.ROLLS:
            rolls = sources.rolls(plan, place)
            return self._easy(rolls, place) if self.is_easing else next(rolls, None)
        if round is Round.WARM_UP and (recheck := self._recheck(plan)):
            return recheck
        source = sources.warm_up(plan) if round is Round.WARM_UP else sources.learn(plan, place)
        # A source is costly to run, so each step below reads only as far as it must.
        unspent = filter(self._has_askings_left, source)
        most_wanted = next(unspent, None)
        if most_wanted is None:
            return None if place >= SHORTEST_ROUND else self._filler(plan, place)
        permitted = self._permitted(chain([most_wanted], unspent))
        first = next(permitted, None)
        if first is None:
            return self._filler(plan, place)
        picks = chain([first], permitted, self._permitted(self._fallbacks(plan)))
        if self.is_easing or self._is_first_today(round):
            return self._easy(picks, place)
        # If the first has had its share of the day, it gives way only to something not yet asked.
        for pick in picks:
            if (pick is first or not self._askings(pick)) and self._is_within_share(pick):
                return pick
        return first

    def _filler(self, plan: Plan, place: int) -> Pick | None:
        """Anything easy, for a round that has no questions of its own or has just asked them."""
        anything = chain(sources.review(plan), plan.facts, sources.review(plan.beside))
        unspent = list(filter(self._has_askings_left, anything))
        picks = list(self._permitted(unspent))
        if not picks:
            # A child with very few facts may have to meet one again after a single other.
            last_asked = plan.mastery.last_topics[-1:]
            picks = [fact for fact in unspent if fact not in last_asked]
        return self._easy(picks, place)

    def lets_in(self, question: Question) -> bool:
        """Whether a question from elsewhere, such as a game, may take a place in the warm-up."""
        stops = stops_for(question)
        question_topic = topic(question)
        names = {question_topic, *(stop.key for stop in stops)}
        is_resting = not names.isdisjoint(self.plan.resting)
        was_asked_today = any(asked.topic == question_topic for asked in self.record.asked)
        if self.is_easing or is_resting or was_asked_today or not needs_arithmetic(question):
            return False
        focus = self.plan.beside.focus
        if focus.is_by_hand or question.skill in focus.off:
            return False
        return focus.allows(question) and all(map(self._is_within_share, stops))

    def _fallbacks(self, plan: Plan) -> Iterator[Pick]:
        """What may be asked after a round's own. An assignment eases off with the path's facts."""
        yield from sources.review(plan)
        if self.is_easing and plan.focus.beside:
            yield from sources.review(plan.beside)
            yield from plan.beside.facts_of(plan.beside.main)

    def _recheck(self, plan: Plan) -> Pick | None:
        """A question that can show a habit that is due a recheck, which comes first (law 7)."""
        picks: list[Pick] = []
        for habit in plan.habits:
            if habit.named_on:
                picks += self._permitted(sources.telling(plan, habit))
        if not picks:
            return None
        if self.is_easing:
            return max(picks, key=self.chance)
        return next(filter(self._is_within_share, picks), picks[0])

    # Law 1

    def _askings(self, pick: Pick) -> int:
        return sum(asked.topic == pick for asked in self.record.asked)

    def _has_askings_left(self, pick: Pick) -> bool:
        return self._askings(pick) < MOST_ASKINGS

    def _permitted(self, picks: Iterable[Pick]) -> Iterator[Pick]:
        """Leave out whatever was only just asked, or has been asked too often today."""
        just_asked = self.plan.mastery.last_topics[-self.plan.constants.spacing :]
        for pick in picks:
            if pick not in just_asked and self._has_askings_left(pick):
                yield pick

    # Law 4

    def _is_within_share(self, pick: Pick) -> bool:
        """Whether asking this would leave its stop within its share of the day so far.

        The share is kept after every question, so it is kept wherever the day ends.
        """
        stop = pick if isinstance(pick, Stop) else HOMES.get(pick)
        if stop is None or not stop.land or self._is_being_learned(stop):
            return True
        of_the_stop = 1 + sum(stop.key in asked.stops for asked in self.record.asked)
        of_the_day = 1 + len(self.record.asked)
        return of_the_stop <= max(STOP_SHARE * of_the_day, _FREE_QUESTIONS)

    def _is_being_learned(self, stop: Stop) -> bool:
        """Whether a stop was asked for or assigned, or is being taught and has not gone badly."""
        plan = self.plan
        if plan.beside.focus.wants(stop.skill):
            return True
        has_an_assignment = plan.focus.beside is not None
        if has_an_assignment and stop in plan.reached:
            return True
        if plan.mastery.journey.is_passed(stop) or stop not in (plan.gap, plan.main):
            return False
        return not plan.mastery.rests.bad_days_before(stop.key, plan.day)

    # Laws 2, 6 and 8

    @cached_property
    def _recent_misses(self) -> int:
        return self.plan.mastery.recent[-self.plan.constants.window :].count(False)

    @property
    def is_easing(self) -> bool:
        """Whether only easy questions may come, until the latest misses are well behind."""
        has_missed = self._recent_misses >= _MISSES_TO_EASE - self.plan.focus.gentler
        return self.record.is_eased or has_missed or self._is_week_too_hard

    @cached_property
    def _is_week_too_hard(self) -> bool:
        """Whether two more misses would put the week below three in four."""
        right, missed = self.plan.mastery.diary.week_to(self.plan.day)
        return missed >= _MISSES_TO_EASE and right < _RIGHT_TO_A_MISS * (missed + _MISSES_TO_EASE)

    @property
    def least_chance(self) -> float:
        """The lowest chance of success that is easy. Twice the misses allow half the risk."""
        risk = 1 - self.plan.constants.easy_chance
        return 1 - risk * _MISSES_TO_EASE / max(self._recent_misses, _MISSES_TO_EASE)

    def _is_first_today(self, round: Round) -> bool:
        """Whether this is the first question of a child who has come back. It should be easy."""
        total = self.plan.mastery.total
        return round is Round.WARM_UP and total.asked > 0 and not total.asked_on(self.plan.day)

    def _easy(self, picks: Iterable[Pick], place: int) -> Pick | None:
        """The first pick that is easy, or else the easiest.

        If even that is likely to be missed, and the round is long enough to end, this is None.
        """
        chances: dict[Pick, float] = {}
        for pick in picks:
            if pick not in chances:
                chances[pick] = self.chance(pick)
                if chances[pick] >= self.least_chance and self._is_within_share(pick):
                    return pick
        easiest = max(chances, key=lambda pick: chances[pick], default=None)
        if easiest is None or chances[easiest] > _EVEN:
            return easiest
        if place >= SHORTEST_ROUND:
            return None
        # With nothing within reach, go back to the start of the path, where a gap can be taught.
        in_path_order = [fact for fact in self.plan.beside.facts if fact in chances]
        not_asked_today = sources.fresh(self.plan, in_path_order)
        return not_asked_today[0] if not_asked_today else easiest

    def chance(self, pick: Pick) -> float:
        """The chance that a pick would go well. A fact that was last missed is even at best."""
        plan = self.plan
        if isinstance(pick, Stop):
            return plan.mastery.ability.level(pick.skill, pick.kind)
        question = plan.ways_today(pick)[0]
        chance = plan.mastery.ability.chance(question)
        was_last_missed = pick in plan.met and plan.met[pick].run == 0
        return min(chance, _EVEN) if was_last_missed else chance
