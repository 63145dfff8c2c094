"""A command for a grown-up to copy."""

import shlex
import sys


def as_command(*words: object) -> str:
    """A `dicetutor` command, quoted so that this system's shell cannot run part of a name."""
    from subprocess import list2cmdline

    join = list2cmdline if sys.platform == "win32" else shlex.join
    return join(["dicetutor", *map(str, words)])
