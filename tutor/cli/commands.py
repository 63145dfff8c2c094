"""The `dicetutor` command, and the commands under it."""

import click

from tutor.cli import backups, drill, learners, mathematics, play, practice, report
from tutor.cli.context import Context
from tutor.cli.front_end import run_screens, wants_lines
from tutor.cli.options import plain_option


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--data-dir",
    envvar="DICETUTOR_DATA_DIR",
    metavar="FOLDER",
    help="Keep progress here. DICETUTOR_DATA_DIR does the same.",
)
@plain_option
@click.version_option(package_name="dicetutor", prog_name="dicetutor")
@click.pass_context
def dicetutor(call: click.Context, data_dir: str | None, plain: bool) -> None:
    """Learn arithmetic with two dice games, 13 Up and Color Up.

    With no command, it opens the home screen.
    """
    context = call.ensure_object(Context)
    context.chosen_folder = data_dir
    if call.invoked_subcommand:
        call.default_map = {call.invoked_subcommand: {"plain": plain}}
    elif wants_lines(plain):
        call.invoke(practice.practice, plain=True)
    else:
        with context.household() as household:
            run_screens(household, None, None)


for command in (
    practice.practice,
    play.play,
    play.go_on,
    drill.drill,
    mathematics.solve,
    mathematics.odds,
    learners.learners,
    report.report,
    report.worksheet,
    backups.backup,
    backups.restore,
):
    dicetutor.add_command(command)
