"""`dicetutor solve` and `dicetutor odds`."""

from typing import TYPE_CHECKING, NamedTuple

import click

import content
from tutor.cli.context import Context, pass_context

if TYPE_CHECKING:
    from collections.abc import Mapping
    from fractions import Fraction

    from exercises.dice import Color, DiceSet

_MOST_DICE = 7
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def echo_json(data: object) -> None:
    """Print JSON. If the output is not UTF-8, escape whatever is not ASCII, to keep it valid."""
    import json
    import sys

    is_utf8 = (sys.stdout.encoding or "").lower().startswith("utf")
    click.echo(json.dumps(data, ensure_ascii=not is_utf8, indent=2))


def _faces(flag: str, texts: tuple[str, ...]) -> list[int]:
    """The numbers that a flag was given, with commas or spaces between them."""
    from exercises.answers import tidy

    words = []
    for text in texts:
        words += tidy(text).replace(",", " ").split()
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

    roll = [dice.black(face) for face in _faces("--black", black)]
    roll += [dice.red(face) for face in _faces("--red", red)]
    if not roll:
        raise click.UsageError("Name the dice, like this: dicetutor solve --black 5,10 --red 3")
    if len(roll) > _MOST_DICE:
        raise click.UsageError(f"A roll has at most {_MOST_DICE} dice, not {len(roll)}.")
    made = solver.solve(roll, int(board))
    if as_json:
        ways_by_number = {}
        for number, ways in made.items():
            different_ways = dict.fromkeys(map(str, ways))
            ways_by_number[str(number)] = list(different_ways)
        echo_json({"board": int(board), "numbers": list(made), "ways": ways_by_number})
        return
    click.echo(f"{dice.named(roll)} on {board} Up: {listed(made)}")
    for number, ways in made.items():
        written = [str(way) if way.size > 1 else way.equation for way in ways]
        click.echo(f"{number:>3} = {',  '.join(written)}")


class _OddsTable(NamedTuple):
    title: str
    rows: "Mapping[str, Fraction] | Mapping[Color, Fraction]"
    is_of_chances: bool = False
    """Whether its figures are shown as percentages. Otherwise they are points."""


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
    tables = _odds_tables(colors, dice)
    if as_json:
        echo_json({key: _exact_figures(table) for key, table in tables.items()})
        return
    click.echo("Range of scores")
    for color in colors:
        scores = exact.spread(color, dice)
        click.echo(f"  {color:<8}{min(scores):>3} to {max(scores)}")
    for table in tables.values():
        _echo_table(table)


def _odds_tables(colors: "tuple[Color, ...]", dice: "DiceSet") -> dict[str, _OddsTable]:
    """Each table of odds, by its key in JSON."""
    from exercises import odds as exact

    means = {color: exact.mean(color, dice) for color in colors}
    round_chances = exact.round_chances(dice)
    call_chances = exact.call_chances(dice)
    call_worths = exact.call_worths(dice)
    means_for_three = exact.means_after_reds(colors[:3], dice)
    means_for_four = exact.means_after_reds(colors, dice)
    return {
        "mean": _OddsTable("Average score, before reds", means),
        "round": _OddsTable("Who wins a basic round", round_chances, is_of_chances=True),
        "calls": _OddsTable("How often a call hits", call_chances, is_of_chances=True),
        "call_worth": _OddsTable("Average points for a call", call_worths),
        "mean_for_three": _OddsTable("Advanced for three, after reds", means_for_three),
        "mean_for_four": _OddsTable("Advanced for four, after reds", means_for_four),
    }


def _exact_figures(table: _OddsTable) -> dict[str, str]:
    return {str(name): str(fraction) for name, fraction in table.rows.items()}


def _echo_table(table: _OddsTable) -> None:
    """Print the title, and each figure both rounded and as an exact fraction."""
    click.echo(f"\n{table.title}")
    number_format = ".1%" if table.is_of_chances else ".2f"
    for name, fraction in table.rows.items():
        rounded = format(float(fraction), number_format)
        click.echo(f"  {name:<8}{rounded:>7}   {fraction}")
