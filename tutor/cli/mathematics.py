"""`dicetutor solve` and `dicetutor odds`."""

from typing import TYPE_CHECKING

import click

import content
from tutor.cli.context import Context, pass_context

if TYPE_CHECKING:
    from collections.abc import Mapping
    from fractions import Fraction

_MOST_DICE = 7
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def echo_json(data: object) -> None:
    """JSON is UTF-8 whatever the terminal is; where it cannot be, it is escaped."""
    import json
    import sys

    is_utf8 = (sys.stdout.encoding or "").lower().startswith("utf")
    click.echo(json.dumps(data, ensure_ascii=not is_utf8, indent=2))


def _faces(flag: str, texts: tuple[str, ...]) -> list[int]:
    from exercises.answers import tidy

    words = [word for text in texts for word in tidy(text).replace(",", " ").split()]
    for word in words:
        if not word.isdecimal():
            raise click.UsageError(
                f"{flag} needs the numbers on the dice, like 5,10, not {word!r}."
            )
    return [int(word) for word in words]


@click.command()
@click.option("--black", multiple=True, metavar="5,10", help="What the black dice show.")
@click.option("--red", multiple=True, metavar="3", help="What the red dice show.")
@click.option("--board", type=click.Choice(list(content.table("boards"))), default="13")
@json_option
def solve(black: tuple[str, ...], red: tuple[str, ...], board: str, as_json: bool) -> None:
    """Show every number that a roll makes, and how."""
    from exercises import dice
    from exercises.phrases import listed
    from exercises.thirteen_up import solver

    roll = [*map(dice.black, _faces("--black", black)), *map(dice.red, _faces("--red", red))]
    if not roll:
        raise click.UsageError("Name the dice, like this: dicetutor solve --black 5,10 --red 3")
    if len(roll) > _MOST_DICE:
        raise click.UsageError(f"A roll has at most {_MOST_DICE} dice, not {len(roll)}.")
    made = solver.solve(roll, int(board))
    if as_json:
        ways = {
            str(number): list(dict.fromkeys(map(str, its_ways)))
            for number, its_ways in made.items()
        }
        echo_json({"board": int(board), "numbers": list(made), "ways": ways})
        return
    click.echo(f"{dice.named(roll)} on {board} Up: {listed(made)}")
    for number, found in made.items():
        written = [str(way) if way.size > 1 else way.equation for way in found]
        click.echo(f"{number:>3} = {',  '.join(written)}")


@click.command()
@json_option
@pass_context
def odds(context: Context, as_json: bool) -> None:
    """Show the exact odds of Color Up."""
    from exercises import odds as exact
    from exercises.dice import Color

    with context.household() as household:
        dice = household.dice
    colors = (Color.BLACK, Color.GREEN, Color.ROOTS, Color.SQUARE)
    tables: dict[str, tuple[str, bool, Mapping[str, Fraction] | Mapping[Color, Fraction]]] = {
        "mean": (
            "Average score, before reds",
            False,
            {color: exact.mean(color, dice) for color in colors},
        ),
        "round": ("Who wins a basic round", True, exact.round_chances(dice)),
        "calls": ("How often a call hits", True, exact.call_chances(dice)),
        "call_worth": ("Average points for a call", False, exact.call_worths(dice)),
        "mean_for_three": (
            "Advanced for three, after reds",
            False,
            exact.means_after_reds(colors[:3], dice),
        ),
        "mean_for_four": (
            "Advanced for four, after reds",
            False,
            exact.means_after_reds(colors, dice),
        ),
    }
    if as_json:
        echo_json(
            {
                key: {str(k): str(figure) for k, figure in rows.items()}
                for key, (*_, rows) in tables.items()
            }
        )
        return
    click.echo("Range of scores")
    for color in colors:
        scores = exact.spread(color, dice)
        click.echo(f"  {color:<8}{min(scores):>3} to {max(scores)}")
    for title, is_chance, rows in tables.values():
        click.echo(f"\n{title}")
        for name, value in rows.items():
            shown = f"{float(value):.1%}" if is_chance else f"{float(value):.2f}"
            click.echo(f"  {name:<8}{shown:>7}   {value}")
