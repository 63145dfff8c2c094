"""`dicetutor shortcut`: a desktop icon, for whoever would rather not type a command."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click

from tutor.cli.context import Context, pass_context
from tutor.cli.serve import check_web_extra

_FOR_THE_TERMINAL = "DiceTutor"
_FOR_THE_BROWSER = "DiceTutor-Browser"
_PICTURE_FORMATS = {"win32": "ico", "darwin": "icns"}


@click.command()
@click.option("--browser", is_flag=True, help="The icon opens the browser's pages.")
@click.option("--remove", is_flag=True, help="Take the icons away. With --browser, only that one.")
@pass_context
def shortcut(context: Context, browser: bool, remove: bool) -> None:
    """Put an icon on the desktop."""
    if remove:
        names = [_FOR_THE_BROWSER] if browser else [_FOR_THE_TERMINAL, _FOR_THE_BROWSER]
        _remove(names)
        return
    arguments = []
    if context.chosen_folder:
        arguments += ["--data-dir", str(context.folder.resolve())]
    if browser:
        check_web_extra()
        arguments += ["serve", "--from-icon"]
    name = _FOR_THE_BROWSER if browser else _FOR_THE_TERMINAL
    _make(name, arguments)
    click.echo(f"Made {_places_of(name)[0]}. Double-click it to play.")


def _make(name: str, arguments: list[str]) -> None:
    """Make an icon. Either kind opens a terminal window, and closing that stops the program."""
    from pyshortcuts import make_shortcut

    # With -P, no file in the home folder can be mistaken for one of Python's own modules.
    command = " ".join(["-P -m tutor.cli", *map(_quoted, arguments)])
    # On Windows the library quotes the program's path itself.
    python = sys.executable if sys.platform == "win32" else _quoted(sys.executable)
    picture_format = _PICTURE_FORMATS.get(sys.platform, "png")
    picture = Path(__file__).with_name("icons") / f"pip.{picture_format}"
    description = "Learn arithmetic with two dice games"
    make_shortcut(command, name, description, icon=str(picture), executable=python, terminal=True)


def _quoted(argument: str) -> str:
    """Quote an argument by this system's rules, since pyshortcuts passes a command on as it is."""
    if not argument.isprintable():
        raise click.UsageError(
            "An icon cannot use a folder with a line break or a tab in its name."
        )
    if sys.platform == "win32":
        return subprocess.list2cmdline([argument])
    is_plain = shlex.quote(argument) == argument and "%" not in argument
    if sys.platform == "darwin" or is_plain:
        return shlex.quote(argument)
    # A Linux desktop file is unescaped twice: once as a value, and once as a command.
    for_command = re.sub(r'(["`$\\])', r"\\\1", argument).replace("%", "%%")
    for_value = for_command.replace("\\", "\\\\")
    return f'"{for_value}"'


def _places_of(name: str) -> list[Path]:
    """Where an icon goes: on the desktop, and in the system's menu if it has one."""
    from pyshortcuts import get_folders, scut_ext

    folders = get_folders()
    in_use = filter(None, [folders.desktop, folders.startmenu])
    return [Path(folder, f"{name}.{scut_ext}") for folder in in_use]


def _remove(names: list[str]) -> None:
    found = [path for name in names for path in _places_of(name) if path.exists()]
    for path in found:
        if path.is_dir():  # On macOS an icon is a folder.
            shutil.rmtree(path)
        else:
            path.unlink()
        click.echo(f"Removed {path}.")
    if not found:
        click.echo("There was no icon to remove.")
