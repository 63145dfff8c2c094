"""How the computer plays Color Up. Its choices come before the roll, from the odds alone."""

from random import Random

from exercises import odds
from exercises.color_up.calls import CALLS
from exercises.color_up.game import Game
from exercises.computers import Strength
from exercises.dice import Color


def choose_color(game: Game, strength: Strength, rng: Random) -> Color:
    dice = game.rules.dice
    if strength.likes in game.free_colors:
        return Color(strength.likes)
    if rng.random() >= strength.thinks:
        return rng.choice(game.free_colors)
    if game.rules.by_rounds_won:
        return max(game.free_colors, key=odds.round_chances(dice).__getitem__)
    if game.rules.advanced:
        return max(game.free_colors, key=odds.means_after_reds(game.colors, dice).__getitem__)
    return max(game.free_colors, key=lambda color: odds.mean(color, dice))


def choose_call(game: Game, strength: Strength, rng: Random) -> str:
    if rng.random() >= strength.thinks:
        return rng.choice(list(CALLS))
    return max(CALLS, key=odds.call_worths(game.rules.dice).__getitem__)
