"""One child's part in a class's race. Their answers are logged as practice."""

from dataclasses import dataclass, replace

from exercises import wording
from exercises.errors import Illegal
from exercises.phrases import counted
from tutor.activities.core.activity import Activity, Corner
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.core.scores import Scoreboard, ScoreLine
from tutor.activities.tasks.total import TotalTask, task_for
from tutor.activities.together.presence import Presence
from tutor.activities.together.race import COUNT_IN_SECONDS, TEAM_FACES, Race
from tutor.activities.together.race_questions import PAUSE_SECONDS, Deck, pace_of
from tutor.household.household import Household
from tutor.learner.attempt import Outcome
from tutor.learner.claim import Claim
from tutor.learner.names import Learner

_WAITING = Prompt(ask=Ask.WAIT, text="You are in! The race starts soon.", is_a_break=True)


@dataclass(frozen=True)
class RightInARace(Claim):
    """How many of one child's own answers were right."""

    right: int

    @property
    def words(self) -> str:
        return f"You got {counted(self.right, 'answer')} right." if self.right else ""


class Racer(Activity):
    """One child's questions in a race. They see no clock, and may always finish their last one."""

    task: TotalTask | None

    def __init__(
        self, household: Household, learner: Learner, race: Race, presence: Presence
    ) -> None:
        super().__init__(household)
        self.learner = learner
        self.learners = [learner]
        self.sitting = race.sitting
        self._race = race
        self._presence = presence
        self._deck = Deck(household, learner)
        self._pace = pace_of(household, learner)
        self._shown = _WAITING
        """What is on the page when no question is."""
        self._paused_until = 0.0
        race.join(learner, self._pace, presence)
        self.data_changed()

    @property
    def title(self) -> str:
        return "Class race"

    @property
    def help_page(self) -> str:
        return "help/race"

    @property
    def farewell(self) -> str:
        return ""

    @property
    def corner(self) -> Corner:
        team = self._race.team_of(self.learner)
        return Corner(f"You are with the {team}" if team else self.learner.name)

    @property
    def scoreboard(self) -> Scoreboard | None:
        """Their own team's face, and how far it has gone."""
        own = self._race.team_of(self.learner)
        for team in self._race.teams:
            if team.name == own:
                steps = str(team.steps)
                line = ScoreLine(name=own, score=steps, points=steps, active=True)
                return Scoreboard([line], TEAM_FACES[own], "", is_shared=False)
        return None

    @property
    def result(self) -> RightInARace:
        return RightInARace(self._race.steps_of(self.learner).right)

    @property
    def prompt(self) -> Prompt:
        if not self.task:
            return self._shown
        text = "" if self._race.is_open else "The race is over. Finish this one!"
        return replace(self.task.prompt(), text=text, can_hint=False)

    def data_changed(self) -> None:
        """While waiting for the start, notice that the race has begun or has been called off."""
        if self._shown is not _WAITING:
            return
        if not self._race.is_open:
            self._shown = Prompt(ask=Ask.OVER)
        elif self._race.has_begun:
            self._race.join(self.learner, self._pace, self._presence)
            text = f"You are with the {self._race.team_of(self.learner)}. Get ready!"
            self.say(text, drawn=True)
            self._pause(Prompt(ask=Ask.WATCH, text=text), COUNT_IN_SECONDS)

    def _pause(self, prompt: Prompt, seconds: float) -> None:
        """Show a prompt for this long, before the next question."""
        self.task = None
        self._shown = replace(prompt, ask=Ask.WATCH, wait_seconds=seconds, enter="one moment")
        self._paused_until = self.household.clock.monotonic() + seconds
        self.moves += 1

    def go_on(self) -> None:
        """Ask the next question if the pause is over. No tap cuts a pause short."""
        is_paused = not self.task and self._shown.ask is Ask.WATCH
        if is_paused and self.household.clock.monotonic() >= self._paused_until:
            self._ask_next()

    def _ask_next(self) -> None:
        self.moves += 1
        if self._race.is_open:
            self.task = task_for(self.household, self.learner, self._deck.draw())
        else:
            self.task = None
            self._shown = Prompt(ask=Ask.OVER)

    def answer(self, text: str) -> None:
        if not self.task:
            raise Illegal("There is nothing to answer just now.")
        self.task.check(text)
        self._finish(self.task, Outcome.ANSWERED)

    def skip(self) -> None:
        if self.task:
            self._finish(self.task, Outcome.SKIPPED)

    def _finish(self, task: TotalTask, outcome: Outcome) -> None:
        """Save the answer, and only then move the team. A miss is followed by a pause."""
        household = self.household
        attempt = household.attempt(self.learner, self.sitting, "practice", task.response(outcome))
        household.store.answers.record(attempt)
        self._race.take_answer(self.learner, attempt.response)
        solved = wording.answer(task.question)
        if not task.correct:
            text = "Not quite. Here it is." if task.typed else "Here it is."
            self.say(f"{text} {solved}.", drawn=True)
            said = task.typed[0] if task.typed else ""
            shown = Prompt(ask=Ask.WATCH, text=text, tone=Tone.HINT, arithmetic=solved, said=said)
            self._pause(shown, PAUSE_SECONDS)
            return
        wanted = self._race.steps_of(self.learner).wanted_in_a_row
        if wanted:
            self.say(f"Yes! Get {wanted} more right, and your team moves again.", Tone.HINT)
        else:
            self.say(solved, Tone.GOOD)
        self._ask_next()

    def leave(self) -> None:
        self._race.leave(self.learner, self._presence)
