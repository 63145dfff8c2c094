"""The options that several commands take."""

from contextlib import suppress
from typing import Any

import click

import content

_SKILLS = list(content.table("skills"))
skill_option = click.option(
    "--skill",
    "skills",
    multiple=True,
    metavar="SKILL",
    type=click.Choice(_SKILLS, case_sensitive=False),
    help=f"Only this skill; give it again for more. One of {', '.join(_SKILLS)}.",
)
learner_option = click.option("--learner", metavar="NAME", help='Whose progress, or "guest".')
seed_option = click.option("--seed", type=int, metavar="N", help="Get the same dice again.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
plain_option = click.option("--plain", is_flag=True, help="Use plain lines instead of screens.")


class Between(click.ParamType):  # type: ignore[type-arg]
    """A whole number in a range, refused with a sentence that gives the range."""

    name = "number"

    def __init__(self, lowest: int, highest: int) -> None:
        self._lowest = lowest
        self._highest = highest

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            number = int(value)
            if self._lowest <= number <= self._highest:
                return number
        name = param.opts[0] if param else "This"
        raise click.UsageError(
            f"{name} needs a whole number from {self._lowest} to {self._highest}, "
            f"not {value!r:.40}."
        )


table_option = click.option(
    "--table",
    "tables",
    multiple=True,
    metavar="N",
    type=Between(2, 12),
    help="Keep products to this times table, 2 to 12; give it again for more.",
)
