"""A class's race: its teams, how far each has gone, and its clock."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, isqrt
from random import shuffle
from typing import NamedTuple

from exercises.errors import Illegal
from tutor.activities.together.presence import Presence
from tutor.activities.together.race_steps import Steps
from tutor.learner.attempt import Response
from tutor.learner.names import Learner
from tutor.store.store import Store
from tutor.store.values import new_id
from tutor.timing.clock import Clock

RACE_SECONDS = 120
COUNT_IN_SECONDS = 3
TEAM_FACES = {"Foxes": "juno", "Frogs": "gigi", "Owls": "sage"}
"""Each team borrows the face of a rival."""
TEAM_NAMES = tuple(TEAM_FACES)
_SMALLEST_TEAM = 2
_SHORTEST_LANE_STEPS = 10
_BEST_KEY = "race-best"


@dataclass
class _Runner:
    presence: Presence
    pace: float
    """The right answers that they are likely to give in a second."""
    team: int | None = None
    steps: Steps = field(default_factory=Steps)


class Team(NamedTuple):
    """How one team stands. A race shows only its teams, and never a single child."""

    name: str
    size: int
    steps: int


def deal_teams(paces: Mapping[str, float]) -> dict[str, int]:
    """Deal even teams, and return the number of each learner's team, by their id.

    The quickest child goes first, and each goes to the team that is slowest so far.
    No team is left with one child while another has more, since it would show how they are doing.
    """

    def pace_of_team(team: list[str]) -> float:
        return sum(paces[member] for member in team)

    count = min(isqrt(len(paces)), len(TEAM_NAMES))
    members: list[list[str]] = [[] for _ in range(count)]
    waiting = sorted(paces, key=paces.__getitem__)
    while waiting:
        too_small = [team for team in members if len(team) < _SMALLEST_TEAM]
        places_to_fill = sum(_SMALLEST_TEAM - len(team) for team in too_small)
        candidates = too_small if places_to_fill >= len(waiting) else members
        slowest = min(candidates, key=pace_of_team)
        slowest.append(waiting.pop())
    shuffle(members)  # Or else the first name would always have the quickest child.
    return {learner_id: number for number, team in enumerate(members) for learner_id in team}


class Race:
    """One race. It is open from when the teacher calls it until its time is up."""

    def __init__(self, clock: Clock, best_before: int, projector: Presence) -> None:
        self.sitting = new_id()
        self.best_before = best_before
        self.projector = projector
        self._clock = clock
        self._lock = threading.Lock()
        self._runners: dict[str, _Runner] = {}
        self._ends_at: float | None = None
        self.is_called_off = False

    # How it stands

    @property
    def has_begun(self) -> bool:
        return self._ends_at is not None

    @property
    def seconds_left(self) -> int:
        if self._ends_at is None:
            return RACE_SECONDS
        seconds = ceil(self._ends_at - self._clock.elapsed())
        return min(max(seconds, 0), RACE_SECONDS)

    @property
    def is_counting_in(self) -> bool:
        return self._ends_at is not None and self._ends_at - self._clock.elapsed() > RACE_SECONDS

    @property
    def is_finished(self) -> bool:
        return self.seconds_left == 0 and not self.is_called_off

    @property
    def is_open(self) -> bool:
        return self.seconds_left > 0 and not self.is_called_off

    @property
    def runner_ids(self) -> list[str]:
        with self._lock:
            return list(self._runners)

    @property
    def teams(self) -> list[Team]:
        with self._lock:
            return self._teams()

    def _teams(self) -> list[Team]:
        teams = []
        for number, name in enumerate(TEAM_NAMES):
            members = [runner for runner in self._runners.values() if runner.team == number]
            if members:
                steps = sum(runner.steps.made for runner in members)
                teams.append(Team(name, len(members), steps))
        return teams

    @property
    def lane_steps(self) -> float:
        """The steps that would fill a lane: where the leading team is likely to finish.

        So the leaders move with each step, however quick they are, and arrive as time runs out.
        """
        with self._lock:
            teams = self._teams()
            pace = sum(runner.pace for runner in self._runners.values())
        expected = max(RACE_SECONDS * pace / max(len(teams), 1), _SHORTEST_LANE_STEPS)
        furthest = max((team.steps for team in teams), default=0)
        seconds_left = self.seconds_left
        seconds_gone = RACE_SECONDS - seconds_left
        # What was expected of a team counts as one race, beside the part that has been run.
        steps_a_second = (expected + furthest) / (RACE_SECONDS + seconds_gone)
        return max(furthest + steps_a_second * seconds_left, 1)

    def team_of(self, learner: Learner) -> str:
        """Return the name of a learner's team. Empty until the teams are dealt."""
        runner = self._runners.get(learner.id)
        if not runner or runner.team is None:
            return ""
        return TEAM_NAMES[runner.team]

    # What pupils do

    def join(self, learner: Learner, pace: float, presence: Presence) -> None:
        """Add a runner. A late one joins the team that is behind. One who returns keeps theirs."""
        with self._lock:
            if not self.is_open:
                raise Illegal("That race is over.")
            runner = self._runners.setdefault(learner.id, _Runner(presence, pace))
            runner.presence = presence
            if self.has_begun and runner.team is None:
                behind = min(self._teams(), key=lambda team: (team.steps, team.size))
                runner.team = TEAM_NAMES.index(behind.name)
        self.projector.wake()

    def leave(self, learner: Learner, presence: Presence) -> None:
        """Drop a runner who leaves before the start. After it, their steps stay with their team."""
        with self._lock:
            runner = self._runners.get(learner.id)
            if runner and runner.presence is presence and not self.has_begun:
                del self._runners[learner.id]
        self.projector.wake()

    def steps_of(self, learner: Learner) -> Steps:
        return self._runners[learner.id].steps

    def take_answer(self, learner: Learner, response: Response) -> None:
        with self._lock:
            self.steps_of(learner).take(response, is_in_time=self.is_open)
        self.projector.wake()

    # What the teacher does

    def start(self) -> None:
        """Deal the teams and start the count-in. Whoever is away gets a team on returning."""
        with self._lock:
            runners = self._runners
            paces = {key: runner.pace for key, runner in runners.items() if runner.presence.is_here}
            if not paces:
                raise Illegal("Nobody has joined yet. The race is on each pupil's home page.")
            for key, team in deal_teams(paces).items():
                runners[key].team = team
            self._ends_at = self._clock.elapsed() + COUNT_IN_SECONDS + RACE_SECONDS
        self._wake_runners()

    def call_off(self) -> None:
        """Stop the race, unless it is over already."""
        if self.is_open:
            self.is_called_off = True
            self._wake_runners()

    def _wake_runners(self) -> None:
        with self._lock:
            presences = [runner.presence for runner in self._runners.values()]
        for presence in presences:
            presence.wake()


def class_best(learners: Sequence[Learner]) -> int:
    """Return the class's best. It is stored with each pupil who ran, so a new class has none."""
    kept = (learner.settings.get(_BEST_KEY) for learner in learners)
    return max((steps for steps in kept if isinstance(steps, int)), default=0)


def save_best(store: Store, race: Race) -> None:
    """If all the teams together beat the class's best, store their steps with each runner."""
    steps = sum(team.steps for team in race.teams)
    if steps > race.best_before:
        for learner_id in race.runner_ids:
            store.set_setting(store.player(learner_id), _BEST_KEY, steps)
