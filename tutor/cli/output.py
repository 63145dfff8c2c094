"""Sending a page or a table to a file, or to standard output."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from tutor.cli import paths
from tutor.cli.context import Context

output_option = click.option("--output", "-o", metavar="FILE", help="Write to this file.")


def suffix_of(output: str | None) -> str:
    """The extension of --output in lower case, such as ".html". It is empty if there is none."""
    return Path(output or "").suffix.lower()


def can_hold_html(output: str | None) -> bool:
    return suffix_of(output) in ("", ".html", ".htm")


def is_redirected(output: str | None) -> bool:
    """Whether --output or a pipe says where a page goes. If not, it is saved in Documents."""
    return output is not None or not sys.stdout.isatty()


def deliver(
    pieces: Iterable[str], output: str | None, context: Context, *, is_file_format: bool
) -> None:
    """Write to the file that --output names. With none, or with "-", write to standard output."""
    from tutor.reports.files import write_whole

    if output not in (None, "-"):
        write_whole(paths.typed(str(output)), pieces, paths.database(context.folder))
        click.echo(f"Saved {output}.")
    elif is_file_format and hasattr(sys.stdout, "buffer"):
        # A file format is UTF-8 with its own line ends, whatever the terminal is.
        sys.stdout.buffer.writelines(piece.encode("utf-8", "replace") for piece in pieces)
    else:
        sys.stdout.writelines(pieces)
