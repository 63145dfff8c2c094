"""`dicetutor play`, `dicetutor league` and `dicetutor continue`."""

from typing import TYPE_CHECKING, Any

import click

import content
from tutor.cli import front_end
from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between, learner_option, plain_option, seed_option

if TYPE_CHECKING:
    from tutor.learner.names import Learner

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
    from dataclasses import replace

    from tutor.activities.games import lobby
    from tutor.activities.games.setup import GAMES, Setup, seated

    kind = GAMES[game]
    lines = front_end.wants_lines(plain)

    def setup_for(people: "list[Learner]") -> Setup:
        fill = kind.sizes.start - max(len(people), 1)
        rivals = 1 if rival else 0
        count = max(fill, rivals) if computers is None else computers
        if rival and not count:
            raise click.UsageError("A rival is a computer, so leave out --computers 0.")
        seats = (
            *seated(people, rivals, rival or ""),
            *seated([], count - rivals, strength),
        )
        if len(seconds) > 1 and len(seconds) != len(people):
            raise click.UsageError("Give --seconds once for everyone, or once for each --player.")
        limits = dict(enumerate(seconds if len(seconds) > 1 else seconds * len(seats)))
        seats = tuple(replace(seat, seconds=limits.get(at, 0)) for at, seat in enumerate(seats))
        setup = Setup(
            kind, seats, {key: value for key, value in rules.items() if value is not None}, own_dice
        )
        setup.check()
        return setup

    with context.household(seed) as household:
        store = household.store
        people = [store.find(name) for name in names]
        joins = not names and (
            (computers or 0) < kind.sizes.start
            or (computers == 1 and (not lines or household.only_learner()))
        )
        setup_for([store.guest] if joins else people)
        if lines:
            people = [front_end.line_mode_learner(household, None)] if joins else people
            front_end.run_game(lobby.start(household, setup_for(people)))
        else:
            from tutor.menus.games import starting

            first = None if joins else next(iter(people), store.guest)
            front_end.run_screens(
                context,
                household,
                first,
                lambda visit: starting(visit, setup_for([visit.learner] if joins else people)),
            )


@click.command()
@learner_option
@plain_option
@pass_context
def league(context: Context, learner: str | None, plain: bool) -> None:
    """Play your next game of the league."""
    from tutor.activities.league.dealing import next_game
    from tutor.activities.league.fixture import Fixture
    from tutor.menus.league import asking_about_clock, league_game

    if not front_end.wants_lines(plain):
        front_end.paint_first(context, learner, league_game)
        return
    with context.household() as household:
        player = front_end.line_mode_learner(household, learner)
        if not household.is_piped:
            front_end.run_menu(household, player, league_game)
            return
        if Fixture(household, player).must_ask_about_clock:
            front_end.run_menu(household, player, asking_about_clock)
        fixture = Fixture(household, player)
        if not fixture.must_ask_about_clock:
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
        games = [
            (saved, player)
            for player in learners
            for saved in saved_games.unfinished_games(household, player)
        ]
        if not games:
            raise click.ClickException('No game is waiting. Start one with "dicetutor play GAME".')
        saved, player = max(games, key=lambda game: game[0].at)
        if front_end.wants_lines(plain):
            click.echo(f"{player.name}: {saved_games.describe(household, saved, player)}.")
            front_end.run_game(saved_games.resume(household, saved))
        else:
            from tutor.menus.saved_games import resuming

            front_end.run_screens(context, household, player, lambda visit: resuming(visit, saved))
