"""The day's practice: one run, from a warm-up until the goal is met."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from exercises.questions import CrossOff, Question
from tutor.activities.core.activity import Corner
from tutor.activities.core.note import Tone
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.summary import Summary
from tutor.household.goal import todays_goal
from tutor.household.household import Household
from tutor.learner.attempt import Response
from tutor.learner.model.mastery import Mastery, topic, went_well
from tutor.learner.names import Learner
from tutor.learner.selection.constants import SELECTION

_MOST_FROM_GAMES = 3


class Day(Practice):
    """It is never shorter than a set. Left half way, it goes on from what the log says."""

    def __init__(self, household: Household, learner: Learner) -> None:
        self._from_games = _missed_in_games(household, learner)
        self._began_on = household.clock.today()
        super().__init__(household, learner)

    @property
    def _mastery(self) -> Mastery:
        return self.household.mastery(self.learner)

    @property
    def has_more(self) -> bool:
        """One that runs past midnight does not start over."""
        is_today = self.household.clock.today() == self._began_on
        return super().has_more or (is_today and not todays_goal(self.household, self.learner).met)

    @property
    def corner(self) -> Corner:
        goal = todays_goal(self.household, self.learner)
        today = self.household.clock.today().toordinal()
        is_warm = self._mastery.total.asked_on(today) >= SELECTION.warm_up
        share = min(goal.share, len(self.responses) / self.count) if goal.met else goal.share
        return Corner(f"{self.learner.name:.12} ★ {self._mastery.stars}", day=(is_warm, share))

    @property
    def summary(self) -> Summary:
        return replace(super().summary, is_of_the_day=True)

    @property
    def left_at(self) -> str:
        is_today = self.household.clock.today() == self._began_on
        return "today's practice" if is_today and super().left_at else ""

    def _choose(self) -> Question:
        """A game's misses come back early, each after a question of the usual kind."""
        if self._from_games and len(self.responses) % 2 and not self._focus.skills:
            question = self._from_games.pop()
            if question.skill not in self._focus.off:
                self.say("This one was tricky in your game. Try it again!", Tone.HINT)
                return question
        return super()._choose()


def _missed_in_games(household: Household, learner: Learner) -> list[Question]:
    """Since they last practiced. A roll comes back with what they found crossed off."""
    days, games = household.mastery(learner).seconds_by_day, household.store.games.of(learner)
    if not (days and games) or games[-1].day.toordinal() < max(days):
        return []
    sittings, missed = {game.id for game in games}, dict[str, Response]()
    for attempt in household.store.answers.log(learner, date.fromordinal(max(days))):
        response = attempt.response
        if attempt.sitting not in sittings:
            missed = {} if attempt.activity == "practice" else missed
        elif response.finished and not response.helped and not _was_all_right(response):
            missed[topic(response.question)] = response
    return list(map(_again, missed.values()))[-_MOST_FROM_GAMES:]


def _was_all_right(response: Response) -> bool:
    is_roll = isinstance(response.question, CrossOff)
    return not response.judged.missed if is_roll else went_well(response)


def _again(response: Response) -> Question:
    question = response.question
    if isinstance(question, CrossOff):
        return replace(question, crossed=question.crossed.union(response.judged.found))
    return question


def practice_for(
    household: Household,
    learner: Learner,
    skills: Sequence[str] = (),
    count: int | None = None,
    tables: Sequence[int] = (),
) -> Practice:
    """The day, unless a set was asked for. A program that reads a pipe always gets a set."""
    if skills or count or tables or household.is_piped or household.seeded:
        return Practice(household, learner, skills, count, tables=tables)
    return Day(household, learner)
