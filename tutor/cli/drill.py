"""`dicetutor drill`."""

from typing import TYPE_CHECKING

import click

import content
from tutor.cli import front_end
from tutor.cli.context import Context, pass_context
from tutor.cli.options import Between, learner_option, plain_option, table_option

if TYPE_CHECKING:
    from exercises.challenges import Challenge
    from tutor.learner.names import Learner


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

    stopwatch = clock == "stopwatch"
    sprint = bool(sprint or totals or tables) or enter is not None
    if tables and totals not in (None, "green", "divide"):
        raise click.UsageError("--table goes only with --totals green or divide.")
    if tables_check and seconds:
        raise click.UsageError("The tables check gives 6 seconds each, so leave out --seconds.")
    if sum(map(bool, (match, sprint, tables_check, board or rolls or focus or stopwatch))) > 1:
        raise click.UsageError(
            "Choose one drill: --match, --sprint, --tables-check, or speed rolls. "
            "Only speed rolls take --board, --rolls, --focus or a stopwatch."
        )
    if stopwatch and seconds:
        raise click.UsageError("A stopwatch has no limit, so leave out --seconds.")
    named = board or totals or (match and "match") or (tables_check and "check")
    kinds = choices.SPRINT if sprint else ()
    request = choices.DrillRequest(
        [named] if named else kinds, seconds, rolls, code, clock, tables or (), enter, focus or ""
    )

    with context.household() as household:

        def challenge_of(player: "Learner") -> "Challenge":
            challenge = choices.challenge_for(household, player, request)
            if remember:
                choices.remember(household, player, challenge, clock)
            return challenge

        choices.challenge_for(household, household.store.guest, request)
        if front_end.wants_lines(plain):
            player = front_end.line_mode_learner(household, learner)
            front_end.run_lines(choices.start(household, player, challenge_of(player), clock))
        else:
            from tutor.menus.drills import drilling

            chosen = None if learner is None else household.store.find(learner)
            front_end.run_screens(
                context,
                household,
                chosen,
                lambda visit: drilling(visit, challenge_of(visit.learner), clock),
            )
