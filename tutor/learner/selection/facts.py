"""The one rule that chooses a fact: new ones, checks, retries and easing off all come from it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from exercises.path import HOMES, Stop, facts_by_heart
from exercises.questions import Question
from exercises.skills.base import Fact
from tutor.learner.model.fluency import FactRecord
from tutor.learner.model.mastery import Mastery
from tutor.learner.selection.constants import SelectionConstants
from tutor.learner.selection.focus import Focus


def price_after(results: Sequence[bool], focus: Focus, constants: SelectionConstants) -> float:
    """It rises with each miss, and makes a likely miss cost more."""
    price, floor = 0.0, constants.success_floor + constants.floor_step * focus.gentler
    for hit in results:
        price += constants.miss_price * (1 - hit / floor)
        price = min(max(price, 0), constants.highest_price)
    return price


@dataclass
class FactRule:
    """What each of some open facts is worth to one learner at one moment."""

    mastery: Mastery
    focus: Focus
    facts: Mapping[Fact, Question]
    """In the order that they are taught, each with a way to ask it."""
    today: int
    constants: SelectionConstants
    main: Stop | None = None
    gap: Stop | None = None
    """The stop that the learner is on, and the gap that is being taught."""

    def __post_init__(self) -> None:
        self._met = self.mastery.fluency.facts
        self._in_gap = [fact for fact in self.gap.facts if fact in self.facts] if self.gap else []

    @cached_property
    def price(self) -> float:
        """Good rolls do not make up for missed facts."""
        recent = self.mastery.recent, self.mastery.recent_facts
        return max(price_after(it, self.focus, self.constants) for it in recent)

    @property
    def is_drowning(self) -> bool:
        return self.price >= self.constants.drowning_price

    @property
    def is_placing(self) -> bool:
        """In a learner's first days, finding out what they know comes first."""
        return self.mastery.total.days <= self.constants.placing_days

    @cached_property
    def worths(self) -> dict[Fact, float]:
        """Of the facts met so far, and of the next new ones."""
        met = (
            (fact, *self._of_met(fact, self._met[fact])) for fact in self.facts if fact in self._met
        )
        return {
            fact: (q**self.constants.lean * (1 - q) * rested)
            * (self.right(fact) ** self.price if self.price else 1)
            * self._room(fact)
            for fact, q, rested in (*met, *self._new())
        }

    def best(self, among: Collection[Fact], avoid: Collection[str] = ()) -> Fact | None:
        offered = (fact for fact in self.worths if fact in among and fact not in avoid)
        return max(offered, key=self.worths.__getitem__, default=None)

    def right(self, fact: Fact) -> float:
        """The chance of a right answer, with more trust in its own record than the model has."""
        constants, record = self.constants, self._met.get(fact)
        own = record.recent[-constants.own_answers :] if record else []
        expected = constants.model_answers * self.mastery.ability.chance(self.facts[fact])
        return (sum(own) + expected) / (len(own) + constants.model_answers)

    def quick(self, fact: Fact) -> float:
        return self.mastery.fluency.chance(fact, self.today)

    def hardest(self, facts: Sequence[Fact]) -> Fact:
        """With an answer that the latest new facts did not have. Else every division's is 9."""
        latest = list(self._met)[-self.constants.varied_answers :]
        just_given = [self.facts[fact].answer for fact in latest if fact in self.facts]
        return min(facts, key=lambda it: (self.facts[it].answer in just_given, self.quick(it)))

    def times_today(self, fact: Fact) -> int:
        return self._met[fact].times_on(self.today) if fact in self._met else 0

    @cached_property
    def to_teach(self) -> list[Fact]:
        """In order. All of a gap's facts are taught, the easiest first, and none is skipped."""
        unmet = [fact for fact in self.facts if fact not in self._met]
        in_gap = sorted(
            (fact for fact in unmet if fact in self._in_gap), key=self.right, reverse=True
        )
        is_to_teach = self.mastery.journey.is_to_teach
        return in_gap + [
            fact for fact in unmet if fact not in in_gap and is_to_teach(fact, self.today)
        ]

    @cached_property
    def taught_today(self) -> list[Fact]:
        """Less those that turned out to be quick already, and those from before the start."""
        new = (fact for fact, it in self._met.items() if it.first_day == self.today)
        return [fact for fact in new if self._is_work(fact) and not self._met[fact].quick_days]

    @cached_property
    def owed(self) -> list[Fact]:
        """The new facts that today still has to bring: in the gap, and then on the path."""
        owed: list[Fact] = []
        for in_gap in (True, False):
            brought, coming = (
                [fact for fact in facts if (fact in self._in_gap) is in_gap and self._is_work(fact)]
                for facts in (self.taught_today, self.to_teach)
            )
            owed += coming[: max(self._new_a_day(in_gap) - len(brought), 0)]
        return owed

    def _new_a_day(self, in_gap: bool) -> int:
        """One fewer for each two misses that still stand from earlier days."""
        return max(self.constants.new_a_day - self._backlog // 2, self.constants.fewest_new[in_gap])

    @cached_property
    def _backlog(self) -> int:
        records = (self._met[fact] for fact in self.facts if fact in self._met)
        return sum(not record.recent[-1] and record.first_day < self.today for record in records)

    def _is_work(self, fact: Fact) -> bool:
        """As against one from before the learner's starting point, or not to learn by heart."""
        is_wanted = self.focus.is_by_hand or fact.skill in self.focus.on or fact in self._in_gap
        return fact in HOMES and (is_wanted or not HOMES[fact].is_behind(self.mastery.grade))

    def _holds_back(self, fact: Fact) -> bool:
        return fact in HOMES and not self.mastery.journey.is_passed(HOMES[fact])

    @cached_property
    def _half_checked(self) -> set[Fact]:
        """Those that were quick on an earlier day, and want only their second to be known."""
        met = ((fact, self._met[fact]) for fact in self.facts if fact in self._met)
        return {
            fact
            for fact, it in met
            if it.last_day < self.today and not (it.has_stumbled or it.learned_on)
        }

    def _of_met(self, fact: Fact, record: FactRecord) -> tuple[float, float]:
        """Its chance of being quick, and how rested it is."""
        constants, q, days = self.constants, self.quick(fact), self.today - record.last_day
        if not record.recent[-1] and self._holds_back(fact):
            q = min(q, 0.5)
        if fact in self._half_checked:
            return min(q, self.mastery.constants.sure_chance), 1 + days / constants.check_days
        if days > 0:
            return q, 1 - 0.5 ** (days + 1)
        waited = min(
            (self.mastery.total.asked - record.last_asked) / constants.resting_questions, 1
        )
        waited /= 2 if record.recent[-1] else 1
        return q, waited * constants.repeat_kept ** (record.times_that_day - 1)

    def _new(self) -> Iterator[tuple[Fact, float, float]]:
        """The next to teach in the gap and in each skill, and the next to check."""
        constants, total = self.constants, self.mastery.total
        is_warm = total.asked_on(self.today) >= min(constants.warm_up, total.days)
        shaky = Counter(
            it in self._in_gap for it in self.taught_today if not self._met[it].is_steady
        )
        firsts = {(it in self._in_gap, it.skill): it for it in reversed(self.to_teach)}
        for (in_gap, _), fact in reversed(firsts.items()):
            if shaky[in_gap] < self._new_a_day(in_gap):
                yield fact, 0.5, 1.0 if is_warm and fact in self.owed else constants.further_new
        teaching = {skill for in_gap, skill in firsts if not in_gap}
        yield from self._checks([it for it in self.facts if it.skill not in teaching])

    def _checks(self, facts: Sequence[Fact]) -> Iterator[tuple[Fact, float, float]]:
        """The hardest fact that was skipped in each skill, the most advanced skill first.

        One that a stop is waiting for counts as an even chance, which is worth nearly the most.
        A stop with a miss standing waits for that, and checking its other facts is no help.
        Any other waits until the checks already begun are finished, and in the first days for
        the basics.
        """
        skipped = [fact for fact in facts if fact not in self._met and fact not in self._in_gap]
        stops = {HOMES[fact] for fact in skipped if self._holds_back(fact)}
        waiting = {stop for stop in stops if not self.mastery.journey.has_miss_standing(stop)}
        basics = {
            fact.skill
            for fact in skipped
            if self.is_placing and fact in HOMES and HOMES[fact].is_basic
        }
        for skill in dict.fromkeys(fact.skill for fact in reversed(skipped)):
            own = [fact for fact in skipped if fact.skill == skill]
            awaited = [fact for fact in own if HOMES.get(fact) in waiting]
            core = set(facts_by_heart(skill)).__contains__
            pool = (
                awaited or list(filter(core, own)) or [fact for fact in own if fact in HOMES] or own
            )
            hardest = self.hardest(pool)
            if awaited:
                yield hardest, 0.5, 1.0
            elif not self._half_checked and (skill in basics or not basics):
                yield hardest, self.mastery.constants.sure_chance, self._overdue(hardest)

    def _overdue(self, skipped: Fact) -> float:
        """How rested it counts as. That grows, so that no fact goes unchecked for good."""
        passed_on = skipped in HOMES and self.mastery.journey.records[HOMES[skipped].key].passed_on
        days = max(self.today - passed_on, 0) if passed_on else 0
        return 1 + days / self.constants.check_days

    def _room(self, fact: Fact) -> float:
        constants = self.constants
        if HOMES.get(fact) in self._crowded or self._is_put_down(fact):
            return constants.no_room
        record = self._met.get(fact)
        if record and record.learned_on and not record.has_stumbled:
            return constants.always_known_share
        is_missed = record and not record.recent[-1]
        return 1 if is_missed or self._is_work(fact) else self._behind_share

    @cached_property
    def _behind_share(self) -> float:
        """Less while the learner has many facts of their own stage still to make quick."""
        met = self._met.items()
        slow = sum(
            it.has_stumbled and not it.learned_on and self._is_work(fact) for fact, it in met
        )
        return self.constants.behind_shares[slow >= self.constants.many_to_learn]

    @cached_property
    def _crowded(self) -> set[Stop]:
        """The stops that have had their share of the day, other than those that may have it all."""
        times = Counter[Stop]()
        for fact in (it for it in self._met if it in HOMES):
            times[HOMES[fact]] += self.times_today(fact)
        most = (self.mastery.total.asked_on(self.today) + 1) * self.constants.stop_share
        is_chosen = self.focus.is_by_hand
        return {
            stop
            for stop, count in times.items()
            if count and count + 1 > most
            if not (is_chosen or stop is self.main or stop.skill in self.focus.on)
        }

    def _is_put_down(self, fact: Fact) -> bool:
        """It is secure and has had its asking, or is too hard for now."""
        record, fluency = self._met.get(fact), self.mastery.fluency
        if self._in_hand and fact != self._in_hand and not (record and record.recent[-1]):
            return True
        if not (record and record.times_on(self.today)):
            return False
        is_quick = record.was_quick and self.quick(fact) >= self.mastery.constants.known_chance
        is_secure = is_quick and not fluency.is_weak(fact)
        return not record.has_stumbled or is_secure or self._is_spent(record)

    def _is_spent(self, record: FactRecord) -> bool:
        return record.since(self.today).count(False) >= self.constants.most_misses

    @cached_property
    def _in_hand(self) -> Fact | None:
        """A learner who is drowning has one hard fact at a time: the latest that they missed."""
        missed = (
            fact for fact in self.facts if self.times_today(fact) and not self._met[fact].recent[-1]
        )
        hard = (
            [fact for fact in missed if not self._is_spent(self._met[fact])]
            if self.is_drowning
            else []
        )
        return max(hard, key=lambda it: self._met[it].last_asked, default=None)
