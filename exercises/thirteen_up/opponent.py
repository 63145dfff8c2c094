"""How the computer plays 13 Up. It sees the table, and never the generator that rolls the dice."""

from collections.abc import Iterable
from random import Random

from exercises.actions import Done, Pass, Steal, Take
from exercises.computers import Strength
from exercises.thirteen_up.game import Game, Phase
from exercises.thirteen_up.rerolls import best_reroll


def choose_reroll(game: Game, strength: Strength, rng: Random) -> int | None:
    """The place of the die to reroll, or None to keep them. If it does not think, luck decides."""
    if rng.random() < strength.thinks:
        return best_reroll(game.current.question, game.rules.by_sum)
    if rng.random() < 0.5:
        return rng.choice(game.rerollable)
    return None


def choose_action(game: Game, strength: Strength, rng: Random) -> Done | Steal | Take | Pass:
    """Its marks, its steal, or the number it takes for one."""
    if game.phase is Phase.MARK:
        return Done(choose_marks(game, strength, rng))
    if game.phase is Phase.TAKE:
        return Take(choose_take(game))
    seen = _seen(game, game.current.unclaimed, strength, rng)
    return Steal(seen[0]) if seen else Pass()


def choose_marks(game: Game, strength: Strength, rng: Random) -> tuple[int, ...]:
    return _seen(game, game.current.question.ways, strength, rng)


def choose_take(game: Game) -> int:
    """The number to cross off for a steal: the highest that is open."""
    return max(game.open_numbers(game.seat))


def _seen(game: Game, numbers: Iterable[int], strength: Strength, rng: Random) -> tuple[int, ...]:
    """The numbers it notices. Like a child, it overlooks those that need more dice."""
    ways = game.current.question.ways
    seen = []
    for number in numbers:
        simplest = ways[number][0]
        if rng.random() < strength.finds[simplest.kind]:
            seen.append(number)
    return tuple(seen)
