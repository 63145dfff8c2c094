"""Asking a grown-up to say yes before a big change, and telling them how to undo it."""

import sys
from pathlib import Path

import click


def has_someone_to_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def confirmed(question: str) -> bool:
    """Ask a question, and read y or yes from standard input, even if that is a pipe."""
    click.echo(f"{question} [y/N] ", nl=False, err=True)
    if not sys.stdin:
        return False
    answer = sys.stdin.readline(100).strip().lower()
    return answer in ("y", "yes")


def agreed(question: str, *, yes: bool) -> bool:
    """Whether --yes was given, or a person says yes. On a pipe without --yes, the command fails."""
    if yes:
        return True
    if not has_someone_to_ask():
        raise click.ClickException(f"{question} Nothing was changed. To say yes, add --yes.")
    return confirmed(question)


def say_how_to_undo(backup: Path | None) -> None:
    from tutor.reports.commands import as_command

    if backup:
        command = as_command("restore", backup)
        click.echo(f"To put everyone back to just before this, run: {command}")
