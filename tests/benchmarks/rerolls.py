"""How many numbers the computer's rerolls earn on a fresh board.

python -m tests.benchmarks.rerolls [--rolls 20000]
"""

import argparse
from math import sqrt
from random import Random
from statistics import fmean, stdev

from exercises.actions import Keep, Reroll, Roll
from exercises.computers import STRENGTHS
from exercises.dice import STANDARD_DICE
from exercises.thirteen_up import opponent
from exercises.thirteen_up.boards import BOARDS
from exercises.thirteen_up.game import Game, Phase, Rules

TARGETS = {13: 5.25, 21: 16.7, 35: 28.9}


def one_turn(top, dice_rng, mind_rng):
    board, strongest = BOARDS[top], STRENGTHS["hard"]
    faces = tuple(die.value for die in STANDARD_DICE.roll(board.dice, dice_rng))
    game = Game.start(Rules(top), 1).after(Roll(faces))
    while game.phase is Phase.REROLL:
        place = opponent.choose_reroll(game, strongest, mind_rng)
        if place is None:
            game = game.after(Keep())
        else:
            game = game.after(
                Reroll(place, dice_rng.choice(STANDARD_DICE.faces[board.dice[place]]))
            )
    return len(opponent.choose_marks(game, strongest, mind_rng))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=20_000)
    rolls = parser.parse_args().rolls
    for top, target in TARGETS.items():
        dice_rng, mind_rng = Random(top), Random(0)
        found = [one_turn(top, dice_rng, mind_rng) for _ in range(rolls)]
        error = stdev(found) / sqrt(rolls)
        print(f"{top} Up: {fmean(found):.2f} ± {error:.2f} cross-offs (target {target})")


if __name__ == "__main__":
    main()
