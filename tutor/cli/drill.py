"""`dicetutor drill`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

import content
from tutor.cli import front_end
from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between, learner_option, plain_option, table_option

if TYPE_CHECKING:
    from exercises.challenges import Challenge
    from tutor.activities.drills.choices import DrillRequest
    from tutor.household.household import Household
    from tutor.learner.names import Learner
    from tutor.menus.steps import Dialog
    from tutor.menus.visit import Visit


@click.command()
@learner_option
@click.option("--board", type=click.Choice(list(content.table("boards"))), help="For speed rolls.")
@click.option("--seconds", type=Between(5, 600), metavar="S", help="For each roll, or a sprint.")
@click.option("--rolls", type=Between(1, 20), metavar="N", help="How many speed rolls.")
@click.option(
    "--focus",
    type=click.Choice(list(content.table("hints")["kinds"]), False),
    help="Aim speed rolls at one kind of way, or at reading the roll.",
)
@click.option("--code", metavar="CODE", help="A challenge code or any word, for the same dice.")
@click.option("--match", is_flag=True, help="Play Variation 3 against the computer.")
@click.option("--sprint", is_flag=True, help="Answer as many totals as you can.")
@click.option(
    "--totals", type=click.Choice(["black", "green", "mixed", "divide"]), help="For a sprint."
)
@table_option
@click.option("--enter/--no-enter", default=None, help="Whether a sprint's answers need Enter.")
@click.option("--tables-check", is_flag=True, help="25 products, 6 seconds each, for practice.")
@click.option("--clock", type=click.Choice(["shown", "hidden", "stopwatch"]))
@click.option("--remember", is_flag=True, help="Make these the learner's usual settings.")
@plain_option
@pass_context
def drill(
    context: Context,
    learner: str | None,
    board: str | None,
    seconds: int | None,
    rolls: int | None,
    focus: str | None,
    code: str | None,
    match: bool,
    sprint: bool,
    totals: str | None,
    tables: tuple[int, ...],
    enter: bool | None,
    tables_check: bool,
    clock: str | None,
    remember: bool,
    plain: bool,
) -> None:
    """Race the clock: speed rolls, a match, a sprint or the tables check."""
    from tutor.activities.drills import choices

    has_stopwatch = clock == "stopwatch"
    is_sprint = bool(sprint or totals or tables) or enter is not None
    is_speed_rolls = bool(board or rolls or focus or has_stopwatch)
    if tables and totals not in (None, "green", "divide"):
        raise click.UsageError("--table goes only with --totals green or divide.")
    if tables_check and seconds:
        raise click.UsageError("The tables check gives 6 seconds each, so leave out --seconds.")
    if [match, is_sprint, tables_check, is_speed_rolls].count(True) > 1:
        raise click.UsageError(
            "Choose one drill: --match, --sprint, --tables-check, or speed rolls. "
            "Only speed rolls take --board, --rolls, --focus or a stopwatch."
        )
    if has_stopwatch and seconds:
        raise click.UsageError("A stopwatch has no limit, so leave out --seconds.")
    modes: Sequence[str] = ()
    if board:
        modes = [board]
    elif totals:
        modes = [totals]
    elif match:
        modes = ["match"]
    elif tables_check:
        modes = ["check"]
    elif is_sprint:
        modes = choices.SPRINT
    request = choices.DrillRequest(modes, seconds, rolls, code, clock, tables, enter, focus or "")
    with context.household() as household:
        # Try the request on the guest, so that a wrong one is refused before anything is shown.
        choices.challenge_for(household, household.store.guest, request)
        _start(context, household, learner, request, remember=remember, plain=plain)


def _start(
    context: Context,
    household: "Household",
    name: str | None,
    request: "DrillRequest",
    *,
    remember: bool,
    plain: bool,
) -> None:
    """Run the drill in line mode or on the screens. Its settings depend on who plays it."""
    from tutor.activities.drills import choices

    def challenge_of(player: "Learner") -> "Challenge":
        challenge = choices.challenge_for(household, player, request)
        if remember:
            choices.remember(household, player, challenge, request.clock)
        return challenge

    if front_end.wants_lines(plain):
        player = front_end.line_mode_learner(household, name)
        activity = choices.start(household, player, challenge_of(player), request.clock)
        front_end.run_lines(activity)
        return
    from tutor.menus.drills import drilling

    def opening(visit: "Visit") -> "Dialog[object]":
        return drilling(visit, challenge_of(visit.learner), request.clock)

    chosen = None if name is None else household.store.find(name)
    front_end.run_screens(context, household, chosen, opening)
