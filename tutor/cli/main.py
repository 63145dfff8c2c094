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
        # Here, since importing it reads content, which may have been edited badly.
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
    """A message that repeats a huge argument repeats only its start."""
    for argument in arguments:
        for text in (argument, argument.partition("=")[2]):
            if len(text) > _LONGEST_ECHO:
                for shown in (repr(text)[1:-1], text):
                    message = message.replace(shown, f"{shown[:40]}…")
    return message[:_LONGEST_MESSAGE]


def _explain_system_error(error: OSError, arguments: Sequence[str]) -> None:
    reason = str(error.strerror).lower()
    if error.filename:
        click.echo(_cut_short(f"Could not use {error.filename}: {reason}.", arguments), err=True)
        return
    # What is left of the output is dropped, or Python would fail on it again as it ends.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # A closed pipe needs no remark. Windows calls it an invalid argument.
    if error.errno not in (errno.EPIPE, errno.EINVAL):
        reason = "the disk is full" if error.errno == errno.ENOSPC else reason
        with suppress(OSError):
            click.echo(f"Could not write the output: {reason}.", err=True)


def _explain(
    error: Exception, context: Context, arguments: Sequence[str], may_try_again: bool
) -> int:
    from content.check import check_tables

    try:
        check_tables()
    except ContentError as cause:
        click.echo(str(cause), err=True)
        return 1
    from exercises.errors import Refused
    from tutor.store.errors import Damaged, StoreError

    if isinstance(error, Damaged):
        try:
            is_restored = rescue(context)
            if is_restored and not context.has_opened and may_try_again:
                return run(arguments, may_try_again=False)
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
        except StoreError as failure:
            click.echo(str(failure), err=True)
        return 1
    if isinstance(error, OSError) and error.strerror:
        _explain_system_error(error, arguments)
        return 1
    expected = isinstance(error, Refused | StoreError)
    said = str(error) if expected else log_crash(error, context.folder)
    click.echo(_cut_short(said, arguments), err=True)
    return 2 if isinstance(error, Refused) else 1


def main() -> None:
    # Collecting garbage while importing and reading costs a fifth of the time and frees nothing.
    # The screens and line mode, which run for long, turn it back on.
    gc.disable()
    interrupts.catch()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file is UTF-8 on every system, unless someone has asked for another.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            errors = "replace" if stream is sys.stdin else spelling.IN_ASCII
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors=errors)
    code = run(sys.argv[1:])
    interrupts.respond_with(interrupts.ignore)
    # Nor is there any use in one last collection on the way out.
    gc.freeze()
    sys.exit(code)
