"""What each action of a Color Up game did, in words, so it is always plain why a score changed."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from exercises.actions import (
    Action,
    Call,
    Done,
    Keep,
    Pass,
    Pick,
    Reroll,
    Roll,
    Spot,
    Steal,
    Take,
    Worked,
)
from exercises.color_up.calls import CALLS
from exercises.color_up.game import Game, Phase
from exercises.color_up.round import Round, Scoring
from exercises.color_up.scoring import BLACK_RANGE, penalty_ranks, settled_by_range
from exercises.dice import Color, named
from exercises.phrases import listed, signed
from tutor.activities.core.note import Note, Tone
from tutor.activities.games.log import Move
from tutor.activities.games.setup import Setup


def narration(
    before: Game, action: Action, game: Game, setup: Setup, was_range_asked: bool
) -> list[Note]:
    """Say what an action did, in taking `before` to `game`.

    With `was_range_asked`, a player has already answered "Do we need to add?" in this round.
    """
    names = setup.names
    match action:
        case Roll(faces) if before.phase is Phase.ROLL_OFF:
            return _rolled_off(before, faces, game, names)
        case Roll():
            return _rolled(game, names)
        case Pick():
            return _picked(before, game, names)
        case Call(call):
            return [Note(f"{names[before.seat]} calls {CALLS[call].name}.", drawn=True)]
        case Worked():
            return _worked(before, setup, was_range_asked)
        case Reroll() | Keep() | Done() | Spot() | Steal() | Take() | Pass():
            return []
        case _:
            assert_never(action)


def _rolled_off(before: Game, faces: Sequence[int], game: Game, names: Sequence[str]) -> list[Note]:
    rolls = [f"{names[seat]} {face}" for seat, face in zip(before.contenders, faces, strict=True)]
    outcome = f"{names[game.seat]} rolled highest, and picks first."
    if game.phase is Phase.ROLL_OFF:
        outcome = "A tie!"
    return [Note(f"Rolls: {', '.join(rolls)}.", drawn=True), Note(outcome)]


def _picked(before: Game, game: Game, names: Sequence[str]) -> list[Note]:
    """Say who picked which color. If that left just one color, say who gets it."""
    picks = list(zip(game.rollers, game.picks, strict=False))
    new_picks = picks[len(before.picks) :]
    notes = []
    for (seat, color), verb in zip(new_picks, ("picks", "gets"), strict=False):
        notes.append(Note(f"{names[seat]} {verb} {color}.", drawn=True))
    return notes


def _rolled(game: Game, names: Sequence[str]) -> list[Note]:
    rolled = game.current
    text = f"Round {game.round}: {named(rolled.dice)}."
    if rolled.operator:
        text += f" The white die shows {rolled.operator}."
    notes = [Note(text, drawn=True)]
    if rolled.reds:
        safe_seat = next(seat for seat in rolled.picks if seat not in rolled.reds)
        text = f"White shows −, so the reds count. {names[safe_seat]} is safe with roots."
        notes.append(Note(text, Tone.HINT))
    return notes


def _worked(before: Game, setup: Setup, was_range_asked: bool) -> list[Note]:
    """Tell of a step of the scoring that had no question, and of any reds that come next."""
    step, *later = before.steps
    rolled = before.current
    names = setup.names
    notes = []
    if step.stage is Scoring.CALLS:
        notes = _calls(rolled, setup)
    elif step.stage is Scoring.TOTAL and not step.question:
        score = signed(rolled.score(step.seat))
        notes = [Note(f"{names[step.seat]} scores {score}.", drawn=True)]
    elif step.stage is Scoring.DICE and not (step.question or was_range_asked):
        green = rolled.rolled(Color.GREEN)
        notes = [Note(_range_shortcut(green), Tone.HINT)]
    if later and later[0].stage is Scoring.REDS:
        seat = later[0].seat
        reds = listed(die.value for die in rolled.reds[seat])
        reason = red_reason(rolled, seat)
        notes.append(Note(f"{names[seat]}: {reason}, {reds}.", drawn=True))
    return notes


def red_reason(rolled: Round, seat: int) -> str:
    """Give the rule that decides which red dice this seat loses."""
    seats = list(rolled.reds)
    scores = [rolled.rolled(rolled.picks[roller]) for roller in seats]
    own_place = seats.index(seat)
    score = scores[own_place]
    rank = penalty_ranks(scores)[own_place]
    tied = scores.count(score)
    if tied > 1:
        reds = "smallest" if rank == 0 else "biggest"
        return f"{tied} players tied at {score}, so each loses the two {reds} reds"
    if rank == 2:
        return "the top score loses all three reds"
    if rank == 0:
        return "the lowest score loses the two smallest reds"
    who = "the top score" if len(seats) == 2 else "second place"
    return f"{who} loses the two biggest reds"


def range_verdict(green: int, is_right: bool, is_skipped: bool) -> Note:
    """Reply to an answer to "Do we need to add?", with the reason."""
    between = f"{green} is between {BLACK_RANGE[0]} and {BLACK_RANGE[-1]}, so we must add."
    why = _range_shortcut(green) if settled_by_range(green) else between
    if is_right:
        return Note(f"Yes! {why}", Tone.GOOD)
    return Note(why if is_skipped else f"Not quite. {why}", Tone.HINT)


def _range_shortcut(green: int) -> str:
    """Say why a green score outside black's range settles the round."""
    if settled_by_range(green) is Color.GREEN:
        return f"No need to add! Black can't make more than {BLACK_RANGE[-1]}, so {green} wins."
    return f"No need to add! Black always makes at least {BLACK_RANGE[0]}, so it beats {green}."


def _calls(rolled: Round, setup: Setup) -> list[Note]:
    """Say which calls were right, and what they cost the rollers. Only a person's is cheered."""
    names = setup.names
    black = rolled.rolled(Color.BLACK)
    green = rolled.rolled(Color.GREEN)
    apart = f"Black {black} and green {green} are {abs(black - green)} apart."
    if not rolled.hits:
        return [Note(f"{apart} No call hits.")]
    payouts = []
    for seat, call in rolled.hits.items():
        payouts.append(f"{names[seat]} gets {call.pays} for {call.name}")
    text = f"{apart} {listed(payouts)}"
    is_cheered = any(setup.seats[seat].is_person for seat in rolled.hits)
    notes = [Note(f"{text}!", Tone.GOOD) if is_cheered else Note(f"{text}.")]
    if effect := rolled.effect:
        cost = "score 0 this round" if effect.wipes else f"lose {effect.costs} each"
        notes.append(Note(f"{effect.name}: the rollers {cost}.", Tone.HINT))
    return notes


def scored_rounds(moves: Iterable[Move[Game]]) -> list[Round]:
    """Return each round that has been rolled. A roll-off is not one."""
    after_rolls = (move.after for move in moves if isinstance(move.action, Roll))
    return [game.current for game in after_rolls if game.phase is Phase.WORK]
