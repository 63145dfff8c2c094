"""The scoreboard of a Color Up game: each player's score, role and dice, and the working so far."""

from collections.abc import Sequence

from exercises.color_up.game import Game, Phase
from exercises.color_up.round import Round, Scoring
from exercises.dice import Die
from exercises.phrases import signed, sum_text
from tutor.activities.core.scores import ScoreLine, score_names

_POINTS_IN_A_GOOD_ROUND = 40
"""In a game with no target, this sets the scale of each player's progress."""


def players(
    game: Game, names: Sequence[str], asked_seat: int, *, looking_back: bool
) -> list[ScoreLine]:
    """Return a line for each seat. With `looking_back`, they show the round just scored."""
    scores = [game.score(seat) for seat in range(game.players)]
    full_score = game.rules.target or max(*scores, _POINTS_IN_A_GOOD_ROUND * game.rules.rounds)
    shows_a_roll = looking_back or game.phase in (Phase.WORK, Phase.OVER)
    rolled = game.current if shows_a_roll else None
    roles = _roles(game, rolled)
    dice = _dice(game, rolled)
    is_anyone_asked = not looking_back and game.phase in (Phase.PICK, Phase.CALL, Phase.WORK)
    winners = () if looking_back else game.winners
    lines = []
    for seat, name in enumerate(score_names(names)):
        score = signed(scores[seat])
        share = min(max(scores[seat] / full_score, 0.0), 1.0)
        working = _working(game, rolled, seat) if rolled else ""
        line = ScoreLine(
            name=name,
            score=score,
            points=score,
            active=is_anyone_asked and seat == asked_seat,
            won=seat in winners,
            share=share,
            role=roles.get(seat, ""),
            dice=dice.get(seat, ()),
            working=working,
        )
        lines.append(line)
    return lines


def _roles(game: Game, rolled: Round | None) -> dict[int, str]:
    """Return each seat's color or call, as far as they have been chosen."""
    if rolled:
        return {**rolled.picks, **rolled.calls}
    roles = dict.fromkeys(game.callers, "calls")
    chosen_so_far = (*game.picks, *game.calls)
    roles.update(zip(game.order, chosen_so_far, strict=False))
    return roles


def _dice(game: Game, rolled: Round | None) -> dict[int, tuple[Die, ...]]:
    """Return each roller's dice. Before the game's first pick, each seat has its roll-off die."""
    if rolled:
        return {seat: rolled.hand(color) for seat, color in rolled.picks.items()}
    if game.round == 1 and not game.picks:
        return {seat: (die,) for seat, die in game.roll_off}
    return {}


def _working(game: Game, rolled: Round, seat: int) -> str:
    """Write a seat's score for the round, giving away nothing that is still to be worked out."""
    stages_left = {step.stage for step in game.steps}
    own_stages_left = {step.stage for step in game.steps if step.seat == seat}
    are_calls_judged = Scoring.CALLS not in stages_left
    if seat in rolled.calls:
        outcome = f"+{rolled.score(seat)}" if seat in rolled.hits else "miss"
        return outcome if are_calls_judged else ""
    if Scoring.DICE in own_stages_left:
        return "?"
    dice_score = rolled.rolled(rolled.picks[seat])
    terms = [dice_score]
    # Who loses which reds depends on everyone's dice, so the reds wait until all are worked out.
    if seat in rolled.reds and Scoring.DICE not in stages_left:
        terms.append(rolled.after_reds(seat) - dice_score)
        if Scoring.REDS in own_stages_left:
            return f"{sum_text(terms)} = ?"
    effect = rolled.effect
    if effect and are_calls_judged:
        if effect.wipes:
            return f"{effect.name}: 0"
        terms.append(-effect.costs)
    if len(terms) == 1:
        return signed(dice_score)
    return f"{sum_text(terms)} = {signed(sum(terms))}"
