"""One player's game of Color Up, looked back on."""

from collections.abc import Iterator, Sequence

from exercises.color_up.game import Game
from exercises.decisions import about_colors
from exercises.dice import HANDS, unrolled
from tutor.activities.core.prompt import Ask, Prompt
from tutor.activities.games.log import Move
from tutor.activities.review.steps import DecisionMade, costliest, has_a_slip, missed_total


def color_up_steps(moves: Sequence[Move[Game]], name: str, seat: int) -> Iterator[Prompt]:
    """Yield a step for each total that the player slipped on, and then their costliest choice."""
    decisions = []
    for move in moves:
        game = move.before
        when = f"Round {game.round}"
        if has_a_slip(move.entry, seat) and (question := game.steps[0].question):
            yield missed_total(when, name, question)
        if move.is_made_by(seat) and (decision := about_colors(game, move.action)):
            dice = unrolled([HANDS[color][0] for color in game.colors])
            table = Prompt(ask=Ask.READ, dice=dice, unrolled=True)
            decisions.append(DecisionMade(when, decision, table))
    yield from costliest(name, decisions)
