"""The league game that a learner is to play next."""

from dataclasses import dataclass
from functools import cached_property

from exercises.divisions import DIVISIONS, SEASON_GAMES, DivisionGame
from tutor.activities.games.setup import GAMES, Seat, Setup, seated
from tutor.household import league, settings
from tutor.household.household import Household
from tutor.learner.names import Learner
from tutor.learner.seasons import LeagueStanding
from tutor.store.games import SavedGame


@dataclass
class Fixture:
    """One learner's next league game, as things stand at one moment."""

    household: Household
    learner: Learner

    def __post_init__(self) -> None:
        self.learner = self.household.store.learner(self.learner.id)
        self._mastery = self.household.mastery(self.learner)

    @cached_property
    def standing(self) -> LeagueStanding:
        return league.standing_of(self.household.store, self.learner, self._mastery)

    @cached_property
    def left(self) -> SavedGame | None:
        """The league game that was dealt and not finished, if there is one."""
        return league.game_left(self.household.store, self.learner)

    @property
    def _place(self) -> int:
        """The next game's place in the season, counting from 0."""
        return len(self.standing.season.games)

    @property
    def _game(self) -> DivisionGame:
        """The kind of game that is next.

        A season opens with the division's own game. If the division has a Color Up, a child who
        multiplies plays that as every second game.
        """
        division = self.standing.division
        is_a_second_game = self._place % 2 == 1
        if division.color_up and is_a_second_game and league.multiplies(self._mastery):
            return division.color_up
        return division.thirteen_up

    @property
    def clock_seconds(self) -> int:
        """The division's time for a turn, or a grown-up's limit if longer. 0 with no clock."""
        game = self.standing.division.thirteen_up
        if not game.seconds:
            return 0
        top = GAMES[game.game].rules["top"]
        return max(game.seconds, settings.LIMITS[top].of(self.learner))

    @property
    def must_ask_about_clock(self) -> bool:
        """Whether a timed game is about to be dealt, and nobody has said if it may have a clock."""
        has_not_said = settings.LEAGUE_CLOCK.of(self.learner) == "ask"
        return has_not_said and self._game.seconds > 0 and not self.left

    @cached_property
    def setup(self) -> Setup:
        """The set-up for dealing a new game."""
        game = self._game
        division = self.standing.division
        kind = GAMES[game.game]
        seconds = 0
        if game.seconds and settings.LEAGUE_CLOCK.of(self.learner) == "on":
            seconds = self.clock_seconds
        elif game.seconds:
            kind = GAMES[game.without_clock]
        rival = division.rivals[self._place % len(division.rivals)]
        empty_seats = max(kind.sizes.start - 2, 0)
        others = seated([], empty_seats, "easy")
        seats = (Seat(self.learner, seconds=seconds), Seat(strength=rival), *others)
        season = self.standing.season.number
        return Setup(kind, seats, game.rules, division=division.number, season=season)

    @property
    def rival(self) -> str:
        return self.setup.names[1]

    @property
    def rival_key(self) -> str:
        return self.setup.seats[1].strength

    @property
    def description(self) -> str:
        """The game in a few words: its number in the season, and its name and rival or progress."""
        number = f"game {self._place + 1} of {SEASON_GAMES}"
        if self.left:
            return f"{number}, {GAMES[self.left.key].title}, {self.left.progress}"
        division = self.standing.division
        kind = self.setup.kind
        is_divisions_own = kind.key == division.thirteen_up.game or self.must_ask_about_clock
        game = division.label if is_divisions_own and division.above else kind.title
        return f"{number}, {game} with {self.rival}"


def lesson_for(setup: Setup) -> str:
    """Return the key of the lesson on a league game's new rule. "" if its clock was left out."""
    division = DIVISIONS[setup.division]
    for game in (division.thirteen_up, division.color_up):
        if game and game.game == setup.kind.key:
            return game.lesson
    return ""
