"""Sending a page or a table to a file, or to standard output."""

import sys
from collections.abc import Iterable

import click

from tutor.cli import paths
from tutor.cli.context import Context

output_option = click.option("--output", "-o", metavar="FILE", help="Write to this file.")


def deliver(
    pieces: Iterable[str], output: str | None, context: Context, *, is_file_format: bool
) -> None:
    from tutor.reports.files import write_whole

    if output not in (None, "-"):
        write_whole(paths.typed(str(output)), pieces, paths.database(context.folder))
        click.echo(f"Saved {output}.")
    elif is_file_format and hasattr(sys.stdout, "buffer"):
        # A file format is UTF-8 with its own line ends, whatever the terminal is.
        sys.stdout.buffer.writelines(piece.encode("utf-8", "replace") for piece in pieces)
    else:
        sys.stdout.writelines(pieces)
