"""The day as a whole: what is open, what is being taught, and what is owed a turn."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from exercises.dice import STANDARD_DICE, DiceSet
from exercises.habits import ROLLS, shown_by
from exercises.path import HOMES, STOPS, Stop
from exercises.questions import Question
from exercises.skills import SKILLS
from exercises.skills.base import Fact
from tutor.learner.model.habits import Habit
from tutor.learner.model.mastery import Mastery
from tutor.learner.selection.constants import SELECTION, SelectionConstants
from tutor.learner.selection.facts import FactRule
from tutor.learner.selection.focus import Focus


class Turn(NamedTuple):
    """A part of the day that must come now: a fact, or else a question of one of some stops."""

    fact: Fact | None = None
    stops: Sequence[Stop] = ()
    habit: str = ""
    """A kind of mistake that the question should be able to show."""


@dataclass
class Plan:
    """One learner's at one moment. Practice, worksheets, home and reports all read it."""

    mastery: Mastery
    today: date
    focus: Focus = field(default_factory=Focus)
    dice: DiceSet = STANDARD_DICE
    constants: SelectionConstants = SELECTION

    def __post_init__(self) -> None:
        self._day, self._journey = self.today.toordinal(), self.mastery.journey

    @cached_property
    def on_path(self) -> list[Stop]:
        """The open stops. Those that a parent asked for come first. If all are off, none is."""
        focus, stops = self.focus, [stop for stop in STOPS.values() if stop.skill]
        reached = list(filter(self._journey.open_stops(self._day, focus.off).__contains__, stops))
        wanted = [stop for stop in stops if stop.skill in focus.on]
        others = [stop for stop in reached if stop.skill not in focus.off | focus.on]
        return (
            wanted + [stop for stop in others if stop.facts or self._is_ready_for(stop)] or reached
        )

    def _is_ready_for(self, stop: Stop) -> bool:
        """Nothing is passed on a foundation that was taken for granted, and is now in doubt.

        The biggest board waits until each has been checked.
        """
        grade, records = self.mastery.grade, self.mastery.gaps.records
        bar = self.mastery.constants.cleared_doubt if stop.is_endless and stop.uses_board else 0
        is_in_doubt = not self._journey.is_past(stop) and any(
            below.facts and below.is_behind(grade) and records[below.key].doubt > bar
            for below in stop.foundations
            if below.skill not in self.focus.off
        )
        return not (is_in_doubt or self.waits(stop))

    @cached_property
    def stops(self) -> list[Stop]:
        """Those chosen by hand, whatever the path has opened, or else the path's."""
        chosen = [stop for stop in STOPS.values() if stop.skill in self.focus.skills]
        return (
            [self.focus.stop] if self.focus.stop else chosen if self.focus.skills else self.on_path
        )

    def waits(self, stop: Stop) -> bool:
        """Whether it brings nothing new for now, since it rests on a gap."""
        is_wanted = stop is self.focus.stop or stop.skill in (*self.focus.skills, *self.focus.on)
        return not is_wanted and bool(self._journey.waits_for(stop, self.focus.off))

    @cached_property
    def main(self) -> Stop:
        """The first that is still to pass, where stops with facts come before the rest."""
        journey, stops = self._journey, self.stops or self.on_path
        stops = [
            stop for stop in stops if not stop.facts or any(map(self.ways, stop.own_facts))
        ] or stops
        ahead = [stop for stop in stops if not journey.is_past(stop)]
        return min(ahead, key=lambda it: (self.waits(it), not it.facts), default=stops[-1])

    @cached_property
    def gap(self) -> Stop | None:
        """The one that is being taught: the first, where gaps in facts come before the rest."""
        gaps = (gap for gap in self.mastery.gaps.open if gap in self.stops and not self.waits(gap))
        askable = (
            gap
            for gap in gaps
            if 2 * sum(fact in self.facts for fact in gap.facts) >= len(gap.facts)
        )
        return min(askable, key=lambda it: not it.facts, default=None)

    @cached_property
    def habit(self) -> Habit | None:
        """The one that is being repaired, or looked into."""
        habits = self.mastery.habits.to_look_into
        return next(
            (habit for habit in habits if self.telling_facts(habit) or self._telling_stops(habit)),
            None,
        )

    @property
    def roll_habit(self) -> str:
        """A kind of mistake that rolls should be able to show, if there is one."""
        return next(
            (habit.kind for habit in self.mastery.habits.to_look_into if habit.skill == ROLLS), ""
        )

    def telling_facts(self, habit: Habit) -> list[Fact]:
        """Those on which the wrong method and the right one differ."""
        own = (fact for fact in self.facts if fact.skill == habit.skill)
        return [fact for fact in own if habit.kind in shown_by(self.facts[fact])]

    def _telling_stops(self, habit: Habit) -> list[Stop]:
        if habit.skill == ROLLS and self.has_rolls:
            return [stop for stop in self.rolls if stop.skill == ROLLS]
        return self._furthest(
            [stop for stop in self.stops if stop.skill == habit.skill and not stop.facts]
        )

    @property
    def has_rolls(self) -> bool:
        return self.focus.with_rolls or not self.focus.is_by_hand

    @cached_property
    def facts(self) -> dict[Fact, Question]:
        """Those that may be asked, in the order that they are taught."""
        focus, met = self.focus, self.mastery.fluency.facts
        waiting = {stop for stop in self.stops if stop.facts and self.waits(stop)}
        of_stops = (fact for stop in self.stops for fact in stop.facts)
        of_skills = (fact for key in focus.skills for fact in SKILLS[key].facts(self.dice))
        facts = (it for it in (*of_stops, *of_skills) if it in met or HOMES.get(it) not in waiting)
        return {fact: ways[0] for fact in facts if (ways := self.ways(fact))}

    def ways(self, fact: Fact) -> list[Question]:
        """The questions that ask a fact, within the focus: with the family's dice, if they can."""
        skill = SKILLS[fact.skill]
        ways = skill.facts(self.dice).get(fact, ())
        if not ways and fact in HOMES:
            ways = skill.all_facts()[fact]
        return [question for question in ways if self.focus.allows(question)]

    @cached_property
    def rule(self) -> FactRule:
        return FactRule(
            self.mastery, self.focus, self.facts, self._day, self.constants, self.main, self.gap
        )

    @cached_property
    def rolls(self) -> list[Stop]:
        return self._furthest([stop for stop in self.on_path if stop.uses_board])

    @cached_property
    def longer_totals(self) -> list[Stop]:
        return self._furthest(
            [stop for stop in self.on_path if not (stop.facts or stop.uses_board)]
        )

    @property
    def is_warm(self) -> bool:
        """A day begins with a few facts. For an expert, they are all the review that there is."""
        return self.mastery.total.asked_on(self._day) >= self.constants.warm_up

    def beside(self, fact: Fact | None) -> list[Stop]:
        """What may come in a fact's place. If rolls are all there is, they keep to their share."""
        is_doable = fact is not None and self.rule.right(fact) > 0.5
        share = self.constants.stop_share if is_doable else self.constants.most_rolls_share
        most = share * self.mastery.total.asked_on(self._day)
        is_crowded = not self.longer_totals and self.mastery.rolls.asked_on(self._day) > most
        return (
            [] if fact and (is_crowded or not self.is_warm) else [*self.rolls, *self.longer_totals]
        )

    @property
    def facts_with_room(self) -> Collection[Fact]:
        """With nothing to teach, review keeps to its share, and leaves the day to harder work.

        After the first days, so does checking what is from before the start, and gives no trouble.
        Beside a stubborn fact, two right answers may have been luck, so they are not trusted.
        """
        rule, met = self.rule, self.mastery.fluency.facts
        if rule.to_teach or self.gap or self.focus.is_by_hand or not self.is_warm:
            return self.facts
        is_known = self.mastery.fluency.is_known
        learned = (fact for fact in met if 0 < met[fact].learned_on < self._day)
        stubborn = self.constants.most_misses
        in_doubt = {fact.skill for fact in met if met[fact].recent.count(False) >= stubborn}
        sound = {
            fact
            for fact in learned
            if not met[fact].has_stumbled or is_known(fact, self._day)
            if fact.skill not in in_doubt or met[fact].run > self.mastery.constants.known_run
        }
        if not rule.is_placing:
            stops = (stop for stop in STOPS.values() if stop.is_behind(self.mastery.grade))
            basics = (fact for stop in stops for fact in stop.facts)
            sound.update(fact for fact in basics if fact not in met or not met[fact].has_stumbled)
        share = self.constants.review_share * (self.mastery.total.asked_on(self._day) + 1)
        has_room = sum(map(rule.times_today, sound)) + 1 <= share
        return self.facts if has_room else self.facts.keys() - sound

    def _furthest(self, stops: Sequence[Stop]) -> list[Stop]:
        """A stop gives way to one that builds on it in the same skill, unless that is a gap."""
        sound = (stop for stop in stops if stop not in self.mastery.gaps)
        outgrown = {key for stop in sound for key in stop.needs if STOPS[key].skill == stop.skill}
        return [stop for stop in stops if stop.key not in outgrown]

    def turns(self, avoid: Collection[str]) -> Iterator[Turn]:
        """The parts of the day that have waited long enough, the most pressing first."""
        mastery, constants, rule = self.mastery, self.constants, self.rule
        asked_today, is_on_path = mastery.total.asked_on(self._day), not self.focus.is_by_hand

        def is_due(every: int, *last_asked: int) -> bool:
            return mastery.total.asked + 1 - max(last_asked, default=0) >= every

        lacks_roll = not mastery.rolls.asked_on(self._day)
        is_roll_due = lacks_roll or is_due(constants.roll_every, mastery.rolls.last_asked)
        if self.has_rolls and self.is_warm and is_roll_due:
            yield Turn(stops=self.rolls, habit=self.roll_habit)
        if gap := self.gap:
            every = constants.gap_every[rule.is_drowning or not gap.facts]
            if is_due(every, self._last_asked(gap)):
                yield Turn(
                    rule.best(gap.facts, avoid), [gap] if is_on_path and not gap.facts else []
                )
        if habit := self.habit:
            facts = self.telling_facts(habit)
            stops = self._telling_stops(habit) if is_on_path and not facts else []
            if is_due(constants.habit_every, habit.last_asked, *map(self._last_asked, stops)):
                yield Turn(rule.best(facts, avoid), stops, habit.kind)
        if asked_today >= constants.warm_up + constants.new_every * len(rule.taught_today):
            yield Turn(rule.best(rule.owed))
        # With no new facts for them to hold back, checks and puzzles would crowd misses out.
        is_free = self.is_warm and not (rule.to_teach or rule.is_drowning)
        if is_free and asked_today % constants.miss_every == 0:
            yield Turn(self._longest_missed())
        if is_on_path and self.is_warm:
            checked = (mastery.gaps.records[stop.key].last_asked for stop in self._unsettled)
            if is_due(constants.check_every, *checked):
                yield Turn(self._check())
            every = constants.total_every if self.main.facts else constants.new_every
            if is_due(every, mastery.longer_totals.last_asked):
                yield Turn(stops=self.longer_totals)

    def _longest_missed(self) -> Fact | None:
        """Of the weak facts that today has not asked. A gap's facts have their own turn."""
        met, gaps = self.mastery.fluency.facts, self.mastery.gaps.open
        weak = (fact for fact in self.mastery.needs_practice if fact in self.facts)
        waiting = (it for it in weak if not (self.rule.times_today(it) or HOMES.get(it) in gaps))
        return min(waiting, key=lambda it: (met[it].run, met[it].last_asked), default=None)

    def _last_asked(self, stop: Stop) -> int:
        met = self.mastery.fluency.facts
        repeats = (met[fact].last_asked for fact in stop.facts if fact in met)
        return max([self.mastery.gaps.records[stop.key].last_asked, *repeats])

    @cached_property
    def _unsettled(self) -> list[Stop]:
        """The stops that may hide a gap, and once a day those that wait to be taught as one."""
        gaps = self.mastery.gaps
        waiting = [] if self.rule.is_drowning else list(filter(self._is_stale, gaps.open))
        stops = (
            stop
            for stop in reversed(self.stops)
            if stop.facts and (stop in waiting or not gaps.is_settled(stop))
        )
        return sorted(stops, key=lambda it: -gaps.records[it.key].doubt)

    def _is_stale(self, gap: Stop) -> bool:
        return gap is not self.gap and not any(map(self.rule.times_today, gap.facts))

    def _check(self) -> Fact | None:
        """One fact that would say more of such a stop, and is not its teaching's to bring."""
        rule = self.rule
        for stop in self._unsettled:
            is_past = self._journey.is_past(stop)
            fresh = [
                fact for fact in stop.facts if fact in self.facts and not rule.times_today(fact)
            ]
            if facts := [fact for fact in fresh if is_past or fact not in rule.to_teach]:
                met = self.mastery.fluency.facts
                unmet = [fact for fact in facts if fact not in met]
                return (
                    rule.hardest(unmet) if unmet else min(facts, key=lambda it: met[it].last_asked)
                )
        return None
