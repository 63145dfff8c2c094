"""Where the program starts, and the one place where errors become sentences and exit codes."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from content import ContentError
from tutor.cli import interrupts, spelling
from tutor.cli.context import Context
from tutor.cli.crash import log_crash
from tutor.cli.rescue import rescue

_LONGEST_ECHO = 260
_LONGEST_MESSAGE = 2000


def run(arguments: Sequence[str], *, may_try_again: bool = True) -> int:
    """Run a command. Returns 0 on success, 2 for a wrong call, and 1 otherwise."""
    context = Context()
    try:
        # Import it inside the `try`, since that reads content, which may have been edited badly.
        from tutor.cli.commands import dicetutor

        code = dicetutor.main(list(arguments), "dicetutor", standalone_mode=False, obj=context)
        sys.stdout.flush()
    except click.ClickException as error:
        click.echo(_cut_short(error.format_message(), arguments), err=True)
        return error.exit_code
    except ContentError as error:
        click.echo(str(error), err=True)
        return 1
    except (click.Abort, KeyboardInterrupt):
        click.echo("Stopped.", err=True)
        return 1
    except Exception as error:
        return _explain(error, context, arguments, may_try_again)
    return code if isinstance(code, int) else 0


def _cut_short(message: str, arguments: Sequence[str]) -> str:
    """Shorten a message, so that it repeats only the start of any huge argument."""
    for argument in arguments:
        _, _, flag_value = argument.partition("=")
        for text in (argument, flag_value):
            if len(text) > _LONGEST_ECHO:
                escaped = repr(text)[1:-1]
                for shown in (escaped, text):
                    message = message.replace(shown, f"{shown[:40]}…")
    return message[:_LONGEST_MESSAGE]


def _explain_system_error(error: OSError, arguments: Sequence[str]) -> None:
    """Say which file could not be used. An error with no file name came from the output."""
    reason = str(error.strerror).lower()
    if error.filename:
        click.echo(_cut_short(f"Could not use {error.filename}: {reason}.", arguments), err=True)
        return
    # What is left of the output is dropped, or Python would fail on it again as it ends.
    with suppress(OSError):
        null_device = os.open(os.devnull, os.O_WRONLY)
        os.dup2(null_device, sys.stdout.fileno())
    # A closed pipe needs no remark. Windows calls it an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL):
        return
    if error.errno == errno.ENOSPC:
        reason = "the disk is full"
    with suppress(OSError):
        click.echo(f"Could not write the output: {reason}.", err=True)


def _explain(
    error: Exception, context: Context, arguments: Sequence[str], may_try_again: bool
) -> int:
    """Tell the user about an error that ended a command. Returns the exit code."""
    from content.check import check_tables

    # Badly edited content can cause any error, so look for that first.
    try:
        check_tables()
    except ContentError as cause:
        click.echo(str(cause), err=True)
        return 1
    from exercises.errors import Refused
    from tutor.store.errors import Damaged, StoreError

    if isinstance(error, Damaged):
        return _rescue_and_try_again(context, arguments, may_try_again)
    if isinstance(error, OSError) and error.strerror:
        _explain_system_error(error, arguments)
        return 1
    is_expected = isinstance(error, Refused | StoreError)
    message = str(error) if is_expected else log_crash(error, context.folder)
    click.echo(_cut_short(message, arguments), err=True)
    return 2 if isinstance(error, Refused) else 1


def _rescue_and_try_again(context: Context, arguments: Sequence[str], may_try_again: bool) -> int:
    """Offer a backup in place of a damaged file. Returns the exit code.

    Once it is restored, the command is run again, unless it had already opened the store.
    A command that is not run again has failed, so the code is 1 even if the backup was restored.
    """
    from tutor.store.errors import StoreError

    try:
        is_restored = rescue(context)
        if is_restored and may_try_again and not context.has_opened:
            return run(arguments, may_try_again=False)
    except KeyboardInterrupt:
        click.echo("Stopped.", err=True)
    except StoreError as failure:
        click.echo(str(failure), err=True)
    return 1


def _set_encodings() -> None:
    """Make a pipe or a file UTF-8 on every system, unless someone has asked for another."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keeps_its_own = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            encoding = stream.encoding if keeps_its_own else "utf-8"
            errors = "replace" if stream is sys.stdin else spelling.IN_ASCII
            stream.reconfigure(encoding=encoding, errors=errors)


def main() -> None:
    # Collecting garbage while importing and reading costs a fifth of the time and frees nothing.
    # The screens and line mode, which run for long, turn it back on.
    gc.disable()
    interrupts.catch()
    _set_encodings()
    code = run(sys.argv[1:])
    interrupts.respond_with(interrupts.ignore)
    # Skip Python's last collection on the way out, which would only cost time.
    gc.freeze()
    sys.exit(code)
