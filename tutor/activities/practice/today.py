"""How a child's day stands: its four rounds, and what Pip says of them."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from exercises.phrases import listed
from tutor.activities.league.fixture import Fixture
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.praise import TaskStands
from tutor.activities.practice.round_names import GAME, NAMES
from tutor.household import settings
from tutor.household.assignment import focus_for
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Round
from tutor.learner.model.rounds import DayRecord
from tutor.learner.selection.plan import Plan
from tutor.learner.selection.rounds import DAY, turn_of_day
from tutor.store.tables import GameStatus

_LONGEST_GREETED = 20
"""A longer name than this is cut to its first word in a greeting."""


class RoundState(Enum):
    """How a round looks at home."""

    DONE = auto()
    LEFT_OUT = auto()
    """It is over with no tick: it had nothing to ask, or was not really tried."""
    NOW = auto()
    LATER = auto()


class RoundCard(NamedTuple):
    """A round, and what is in it."""

    name: str
    about: str
    state: RoundState


@dataclass
class Today:
    """One learner's day, as it stands at one moment."""

    overview: Overview

    def __post_init__(self) -> None:
        overview = self.overview
        self._household = overview.household
        self._learner = overview.learner
        task = overview.in_hand.to_practice(overview.today)
        focus = focus_for(overview.learner, task)
        self._plan = Plan(overview.mastery, overview.today, focus, overview.household.dice)

    @cached_property
    def round(self) -> Round | None:
        """The round of practice that is to do now. None once all three are over."""
        turn = turn_of_day(self._plan, settings.GOAL.of(self._learner))
        return turn.round if turn else None

    @property
    def has_begun(self) -> bool:
        return bool(self._record.asked)

    @property
    def _record(self) -> DayRecord:
        return self._plan.mastery.rounds.on(self._plan.day)

    # The fourth round

    @property
    def drill(self) -> Assignment | None:
        """A drill that was assigned and is still to do. It takes the game's place."""
        task = self.overview.assignment
        return task if task and task.challenge else None

    @cached_property
    def fixture(self) -> Fixture:
        return Fixture(self._household, self._learner)

    @cached_property
    def has_played(self) -> bool:
        """Whether the fourth round is done, by finishing any game or an assigned drill today.

        While an assigned drill is still to do, a game does not count.
        """
        if self.drill:
            return False
        games = self._household.store.games.of(self._learner)
        days = [game.day for game in games if game.status is GameStatus.FINISHED]
        if self.overview.today in days:
            return True
        task = self.overview.finished_today
        return bool(task and task.challenge)

    @property
    def is_done(self) -> bool:
        return self.round is None and self.has_played

    # In words

    @property
    def cards(self) -> list[RoundCard]:
        """A card for each of the four rounds, in order."""
        cards = []
        for round in DAY:
            cards.append(RoundCard(NAMES[round], self._about(round), self._state_of(round)))
        return [*cards, self._game_card]

    def _about(self, round: Round) -> str:
        plan = self._plan
        if round is Round.WARM_UP:
            return "your facts"
        if round is Round.ROLLS:
            return "13 Up" if plan.beside.thirteen_up else "your dice"
        task = self.overview.in_hand.to_practice(plan.today)
        return task.for_a_child if task else _what_is_learned(plan)

    @property
    def _game_card(self) -> RoundCard:
        if self.has_played:
            return RoundCard(GAME, "", RoundState.DONE)
        state = RoundState.LATER if self.round else RoundState.NOW
        return RoundCard(GAME, self._about_the_game, state)

    @property
    def _about_the_game(self) -> str:
        if self.drill:
            return "your drill"
        return "your game" if self.fixture.left else f"League · {self.fixture.rival}"

    def _state_of(self, round: Round) -> RoundState:
        if round is self.round:
            return RoundState.NOW
        is_to_come = self.round and DAY.index(round) > DAY.index(self.round)
        if is_to_come:
            has_nothing_to_ask = round is Round.ROLLS and self._plan.beside.focus.is_by_hand
            return RoundState.LEFT_OUT if has_nothing_to_ask else RoundState.LATER
        return RoundState.DONE if self._record.was_tried(round) else RoundState.LEFT_OUT

    @property
    def tomorrow(self) -> str:
        """A sentence on what tomorrow's Learn round will be about."""
        day = self.overview.today + timedelta(days=1)
        focus = focus_for(self._learner, self.overview.in_hand.to_practice(day))
        plan = replace(self._plan, today=day, focus=focus)
        return f"Next time: {_what_is_learned(plan)}."

    @property
    def greeting(self) -> str:
        name = self._learner.name
        if len(name) > _LONGEST_GREETED:
            name = name.split()[0][:_LONGEST_GREETED]
        hello = "Hi!" if self._learner.is_guest else f"Hi {name}!"
        return f"{hello} {self._news}"

    @property
    def _news(self) -> str:
        """What Pip says after hello: the most useful thing about where the day stands."""
        overview = self.overview
        if task_left := overview.task_left:
            return task_left.words
        if not overview.mastery.total.asked:
            return f"I'm Pip. Let's start with {_what_is_learned(self._plan)}."
        if self.is_done:
            what_next = "You can pick a prize!" if overview.earned.can_buy else self.tomorrow
            return f"That's all for today. {what_next}"
        if finished := overview.finished_today:
            return TaskStands(finished, 0).words
        if self.round is None:
            return "It's time for a game!"
        if self.round is Round.ROLLS:
            return "It's time to roll the dice!"
        if self.round is Round.LEARN:
            return f"Now we work on {_what_is_learned(self._plan)}."
        return f"Today we work on {_what_is_learned(self._plan)}."


def _what_is_learned(plan: Plan) -> str:
    """Name what the Learn round of this plan is about, in a child's words."""
    focus = plan.focus
    if focus.beside:
        return "your task"
    if focus.is_by_hand:
        return f"Times {listed(sorted(focus.tables))}"
    if plan.gap and plan.gap is plan.here:
        return plan.gap.name
    if plan.next_stop:
        return plan.next_stop.name
    has_puzzles = any(stop.skill == "puzzle" for stop in plan.stops)
    return "facts and puzzles" if has_puzzles else "your facts"
