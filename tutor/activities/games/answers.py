"""What becomes of a person's own answers in a game: attempts, and details for the game's log."""

from dataclasses import dataclass, field

from exercises.actions import Action, Done, Worked
from tutor.activities.games.new_facts import new_fact_used
from tutor.activities.games.setup import Setup
from tutor.household.household import Household
from tutor.learner.attempt import Attempt, Response
from tutor.learner.names import Learner
from tutor.learner.work import Work


@dataclass(frozen=True)
class WorkInAMove:
    """The work that a person did for one move. It is empty if the move took none."""

    attempts: list[Attempt] = field(default_factory=list)
    """To be saved together with the move."""
    log_details: dict[str, object] = field(default_factory=dict)
    """To be added to the move's entry in the log."""
    new_fact_cheer: str = ""
    """A sentence to say, if the answer used a fact that they have only just learned."""


class GameAnswers:
    """Turns the responses in one game into attempts, and has each player's mastery learn them."""

    def __init__(self, household: Household, sitting: str, game_key: str) -> None:
        self._household = household
        self._sitting = sitting
        self._game_key = game_key

    def attempt(self, learner: Learner, response: Response) -> Attempt:
        """Learn from a response, and return it as an attempt for the caller to save."""
        return self._household.attempt(learner, self._sitting, self._game_key, response)

    def for_move(self, setup: Setup, place: int, action: Action, response: Response) -> WorkInAMove:
        """Learn from the response with which the person in this seat made a move."""
        learner = setup.seats[place].learner
        today = self._household.clock.today().toordinal()
        # This must come first, since learning from the response changes which facts are new.
        cheer = new_fact_used(response, self._household.mastery(learner), today)
        attempt = self.attempt(learner, response)
        details: dict[str, object] = {}
        if isinstance(action, Done | Worked):
            details = {"by": place, "work": Work.of(response)}
        details["attempt"] = None if learner.is_guest else attempt.id
        return WorkInAMove([attempt], details, cheer)
