"""How the computer plays Color Up. Its choices come before the roll, from the odds alone."""

from fractions import Fraction
from random import Random

from exercises import odds
from exercises.color_up.calls import CALLS
from exercises.color_up.game import Game
from exercises.computers import Strength
from exercises.dice import Color


def color_worths(game: Game) -> dict[Color, Fraction]:
    """For each color that is free: its chance of the round, or with totals its average score."""
    dice = game.rules.dice
    if game.rules.by_rounds_won:
        chances = odds.round_chances(dice)
        return {color: chances[color] for color in game.free_colors}
    if game.rules.advanced:
        means = odds.means_after_reds(game.colors, dice)
        return {color: means[color] for color in game.free_colors}
    return {color: odds.mean(color, dice) for color in game.free_colors}


def choose_color(game: Game, strength: Strength, rng: Random) -> Color:
    """The color it likes, if that is free. Else the best by the odds if it thinks, or any."""
    if strength.likes in game.free_colors:
        return Color(strength.likes)
    if rng.random() >= strength.thinks:
        return rng.choice(game.free_colors)
    worths = color_worths(game)
    return max(worths, key=lambda color: worths[color])


def choose_call(game: Game, strength: Strength, rng: Random) -> str:
    """The call that pays best on average if it thinks, or any call if not."""
    if rng.random() >= strength.thinks:
        return rng.choice(list(CALLS))
    worths = odds.call_worths(game.rules.dice)
    return max(CALLS, key=lambda call: worths[call])
