"""A command for a grown-up to copy."""

import shlex
import sys


def as_command(*words: object) -> str:
    """Quoted for this system's shell, so that a name is only ever a name."""
    from subprocess import list2cmdline

    join = list2cmdline if sys.platform == "win32" else shlex.join
    return join(["dicetutor", *map(str, words)])
