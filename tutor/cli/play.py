"""`dicetutor play`, `dicetutor league` and `dicetutor continue`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import click

import content
from tutor.cli import front_end
from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between, learner_option, plain_option, seed_option

if TYPE_CHECKING:
    from tutor.activities.games.setup import Seat, Setup
    from tutor.household.household import Household
    from tutor.learner.names import Learner
    from tutor.menus.steps import Dialog
    from tutor.menus.visit import Visit

_GAMES = list(content.table("games"))
_RIVALS = list(content.table("rivals"))
_STRENGTHS = list(content.table("computers")["strengths"])


@click.command(epilog=f"GAME is one of {', '.join(_GAMES)}.")
@click.argument("game", type=click.Choice(_GAMES, case_sensitive=False), metavar="GAME")
@click.option("--player", "names", multiple=True, metavar="NAME", help='A learner, or "guest".')
@click.option("--computers", type=Between(0, 8), metavar="N", help="How many computers play.")
@click.option("--strength", type=click.Choice(_STRENGTHS, case_sensitive=False), default="medium")
@click.option("--rival", type=click.Choice(_RIVALS, False), help="Takes the first computer's seat.")
@click.option("--two-dice", is_flag=True, default=None, help="Our easy 13 Up: two black dice.")
@click.option("--own-dice", is_flag=True, help="Roll real dice, and type what they show.")
@click.option("--together", is_flag=True, default=None, help="Share one board.")
@click.option("--sum/--count", "by_sum", default=None, help="Score by sum, or by count.")
@click.option("--rerolls/--no-rerolls", default=None, help="Whether duplicates may be rerolled.")
@click.option("--cancel/--no-cancel", default=None, help="Whether false marks and steals cost.")
@click.option(
    "--seconds",
    multiple=True,
    type=Between(5, 600),
    metavar="S",
    help="The limit in a timed game: once for all, or once for each --player.",
)
@click.option(
    "--target", type=Between(1, 10_000), metavar="N", help="The total, or rounds, to win."
)
@click.option("--rounds", type=Between(1, 48), metavar="N", help="Rounds in a game with calls.")
@seed_option
@plain_option
@pass_context
def play(
    context: Context,
    /,
    game: str,
    names: tuple[str, ...],
    computers: int | None,
    strength: str,
    rival: str | None,
    own_dice: bool,
    seconds: tuple[int, ...],
    seed: int | None,
    plain: bool,
    **rules: Any,
) -> None:
    """Play a game of 13 Up or Color Up.

    With --computers and no --player, the computers play each other. You join in if they are
    too few, or there is just one.
    """
    given_rules = {key: value for key, value in rules.items() if value is not None}
    request = _GameRequest(game, computers, strength, rival, seconds, own_dice, given_rules)
    in_lines = front_end.wants_lines(plain)
    with context.household(seed) as household:
        people = [household.store.find(name) for name in names]
        user_joins = not names and _user_joins(request, household, in_lines=in_lines)
        # Try the setup now, so that a wrong one is refused before anything is shown.
        request.setup_for([household.store.guest] if user_joins else people)
        if in_lines:
            _play_in_lines(household, request, people, user_joins=user_joins)
        else:
            _play_on_screens(context, household, request, people, user_joins=user_joins)


@dataclass
class _GameRequest:
    """What the flags of `play` ask for, apart from the people who play."""

    game: str
    computers: int | None
    strength: str
    rival: str | None
    seconds: tuple[int, ...]
    own_dice: bool
    rules: Mapping[str, Any]

    @property
    def fewest_players(self) -> int:
        from tutor.activities.games.setup import GAMES

        return GAMES[self.game].sizes.start

    def setup_for(self, people: "Sequence[Learner]") -> "Setup":
        """The game's setup with these people. It is refused if the game cannot be played so."""
        from tutor.activities.games.setup import GAMES, Setup

        seats = self._seats(people)
        limits = self._limits_in_seconds(len(people), len(seats))
        seats = tuple(
            replace(seat, seconds=limit) for seat, limit in zip(seats, limits, strict=True)
        )
        setup = Setup(GAMES[self.game], seats, self.rules, self.own_dice)
        setup.check()
        return setup

    def _seats(self, people: "Sequence[Learner]") -> "tuple[Seat, ...]":
        """The people, then any rival, and then the other computers."""
        from tutor.activities.games.setup import seated

        rivals = 1 if self.rival else 0
        computers = self.computers
        if computers is None:
            empty_seats = self.fewest_players - max(len(people), 1)
            computers = max(empty_seats, rivals)
        if rivals and not computers:
            raise click.UsageError("A rival is a computer, so leave out --computers 0.")
        people_and_rival = seated(people, rivals, self.rival or "")
        return people_and_rival + seated([], computers - rivals, self.strength)

    def _limits_in_seconds(self, people: int, seats: int) -> tuple[int, ...]:
        """The time limit of each seat. It is 0 where --seconds gave none."""
        if len(self.seconds) == 1:
            return self.seconds * seats
        if self.seconds and len(self.seconds) != people:
            raise click.UsageError("Give --seconds once for everyone, or once for each --player.")
        seats_without = seats - len(self.seconds)
        return self.seconds + (0,) * seats_without


def _user_joins(request: _GameRequest, household: "Household", *, in_lines: bool) -> bool:
    """Whether whoever ran the command takes a seat, when no --player was named."""
    computers = request.computers or 0
    if computers < request.fewest_players:
        return True
    if computers != 1:
        return False
    # Line mode does not ask who is playing, so it joins one computer only as the only learner.
    return not in_lines or household.only_learner() is not None


def _play_in_lines(
    household: "Household", request: _GameRequest, people: "list[Learner]", *, user_joins: bool
) -> None:
    from tutor.activities.games import lobby

    if user_joins:
        people = [front_end.line_mode_learner(household, None)]
    session = lobby.start(household, request.setup_for(people))
    front_end.run_game(session)


def _play_on_screens(
    context: Context,
    household: "Household",
    request: _GameRequest,
    people: "list[Learner]",
    *,
    user_joins: bool,
) -> None:
    from tutor.menus.games import starting

    def opening(visit: "Visit") -> "Dialog[object]":
        players = [visit.learner] if user_joins else people
        return starting(visit, request.setup_for(players))

    if user_joins:
        learner = None  # The screens find out who is playing.
    elif people:
        learner = people[0]
    else:
        learner = household.store.guest
    front_end.run_screens(context, household, learner, opening)


@click.command()
@learner_option
@plain_option
@pass_context
def league(context: Context, learner: str | None, plain: bool) -> None:
    """Play your next game of the league."""
    from tutor.menus.league import league_game

    if not front_end.wants_lines(plain):
        front_end.paint_first(context, learner, league_game)
        return
    with context.household() as household:
        player = front_end.line_mode_learner(household, learner)
        if household.is_piped:
            _play_league_on_a_pipe(household, player)
        else:
            front_end.run_menu(household, player, league_game)


def _play_league_on_a_pipe(household: "Household", player: "Learner") -> None:
    """Play just the next game, with no menus but the question about the clock, if it is due."""
    from tutor.activities.league.dealing import next_game
    from tutor.activities.league.fixture import Fixture
    from tutor.menus.league import asking_about_clock

    if Fixture(household, player).must_ask_about_clock:
        front_end.run_menu(household, player, asking_about_clock)
    fixture = Fixture(household, player)
    if fixture.must_ask_about_clock:  # The question was left unanswered.
        return
    click.echo(f"League, {fixture.standing.division.title}, {fixture.description}.")
    front_end.run_lines(next_game(household, player))


@click.command("continue")
@learner_option
@plain_option
@pass_context
def go_on(context: Context, learner: str | None, plain: bool) -> None:
    """Go on with the last game that was left unfinished."""
    from tutor.activities import saved_games

    with context.household() as household:
        store = household.store
        learners = store.learners if learner is None else [store.find(learner)]
        games = []
        for player in learners:
            for saved in saved_games.unfinished_games(household, player):
                games.append((saved, player))
        if not games:
            raise click.ClickException('No game is waiting. Start one with "dicetutor play GAME".')
        saved, player = max(games, key=lambda game: game[0].at)
        if front_end.wants_lines(plain):
            description = saved_games.describe(household, saved, player)
            click.echo(f"{player.name}: {description}.")
            front_end.run_game(saved_games.resume(household, saved))
        else:
            from tutor.menus.saved_games import resuming

            front_end.run_screens(context, household, player, lambda visit: resuming(visit, saved))
