"""The `dicetutor` command, and the commands under it."""

from importlib import import_module

import click

from tutor.cli.context import Context
from tutor.cli.front_end import paint_first, wants_lines
from tutor.cli.options import plain_option

_MODULES = {
    "practice": "practice",
    "puzzle": "practice",
    "play": "play",
    "continue": "play",
    "league": "play",
    "drill": "drill",
    "solve": "mathematics",
    "odds": "mathematics",
    "learners": "learners",
    "report": "report",
    "worksheet": "worksheet",
    "assign": "grownups",
    "pin": "grownups",
    "menu": "grownups",
    "serve": "serve",
    "shortcut": "shortcut",
    "export": "transfer",
    "import": "transfer",
    "backup": "backups",
    "restore": "backups",
}
"""For each command, the module of this package that defines it."""


class _Commands(click.Group):
    """Each command is imported when it is wanted, which keeps the start quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            self._add_commands_of(_MODULES[cmd_name])
        else:
            # Load every command, so that click can suggest the nearest to a mistyped name.
            for module_name in _MODULES.values():
                self._add_commands_of(module_name)
        return self.commands.get(cmd_name)

    def _add_commands_of(self, module_name: str) -> None:
        """Import a module, and add the commands that `_MODULES` lists for it."""
        module = import_module(f"tutor.cli.{module_name}")
        for member in vars(module).values():
            if isinstance(member, click.Command) and _MODULES.get(member.name or "") == module_name:
                self.add_command(member)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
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
        # A --plain before the command counts as the command's own --plain.
        call.default_map = {call.invoked_subcommand: {"plain": plain}}
    elif wants_lines(plain):
        from tutor.cli.practice import practice

        call.invoke(practice, plain=True)
    else:
        paint_first(context)
