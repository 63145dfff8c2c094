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
from exercises.color_up.scoring import BLACK_RANGE, settled_by_range
from exercises.dice import Color, named
from exercises.phrases import listed, signed
from tutor.activities.core.note import Note, Tone
from tutor.activities.games.color_up_prompts import red_reason
from tutor.activities.games.log import Move
from tutor.activities.games.praise import RightInAGame
from tutor.activities.games.setup import Setup


def narration(
    before: Game, action: Action, game: Game, setup: Setup, knows_range: bool
) -> list[Note]:
    """With `knows_range`, a player has been asked whether black must be added."""
    names = setup.names
    match action:
        case Roll(faces) if before.phase is Phase.ROLL_OFF:
            rolls = [
                f"{names[seat]} {face}" for seat, face in zip(before.contenders, faces, strict=True)
            ]
            tied = game.phase is Phase.ROLL_OFF
            outcome = "A tie!" if tied else f"{names[game.seat]} rolled highest, and picks first."
            return [Note(f"Rolls: {', '.join(rolls)}.", drawn=True), Note(outcome)]
        case Roll():
            return _rolled(game, names)
        case Pick():
            picks = list(zip(game.rollers, game.picks, strict=False))[len(before.picks) :]
            return [
                Note(f"{names[seat]} {verb} {color}.", drawn=True)
                for (seat, color), verb in zip(picks, ("picks", "gets"), strict=False)
            ]
        case Call(call):
            return [Note(f"{names[before.seat]} calls {CALLS[call].name}.", drawn=True)]
        case Worked():
            return _worked(before, setup, knows_range)
        case Reroll() | Keep() | Done() | Spot() | Steal() | Take() | Pass():
            return []
        case _:
            assert_never(action)


def _rolled(game: Game, names: Sequence[str]) -> list[Note]:
    rolled = game.current
    white = f" The white die shows {rolled.operator}." if rolled.operator else ""
    notes = [Note(f"Round {game.round}: {named(rolled.dice)}.{white}", drawn=True)]
    if rolled.reds:
        safe = next(names[seat] for seat in rolled.picks if seat not in rolled.reds)
        notes.append(
            Note(f"White shows −, so the reds count. {safe} is safe with roots.", Tone.HINT)
        )
    return notes


def _worked(game: Game, setup: Setup, knows_range: bool) -> list[Note]:
    step = game.steps[0]
    rolled = game.current
    names = setup.names
    name = names[step.seat]
    notes = []
    if step.stage is Scoring.CALLS:
        notes = _calls(rolled, setup)
    elif step.stage is Scoring.TOTAL and not step.question:
        notes = [Note(f"{name} scores {signed(rolled.score(step.seat))}.", drawn=True)]
    elif step.stage is Scoring.DICE and not (step.question or knows_range):
        notes = [Note(_range_shortcut(rolled.rolled(Color.GREEN)), Tone.HINT)]
    following = game.steps[1] if game.steps[1:] else None
    if following and following.stage is Scoring.REDS:
        reds = listed(die.value for die in rolled.reds[following.seat])
        reason = red_reason(rolled, following.seat)
        notes.append(Note(f"{names[following.seat]}: {reason}, {reds}.", drawn=True))
    return notes


def range_verdict(green: int, is_right: bool, is_skipped: bool) -> Note:
    between = f"{green} is between {BLACK_RANGE[0]} and {BLACK_RANGE[-1]}, so we must add."
    why = _range_shortcut(green) if settled_by_range(green) else between
    if is_right:
        return Note(f"Yes! {why}", Tone.GOOD)
    return Note(why if is_skipped else f"Not quite. {why}", Tone.HINT)


def _range_shortcut(green: int) -> str:
    if settled_by_range(green) is Color.GREEN:
        return f"No need to add! Black can't make more than {BLACK_RANGE[-1]}, so {green} wins."
    return f"No need to add! Black always makes at least {BLACK_RANGE[0]}, so it beats {green}."


def _calls(rolled: Round, setup: Setup) -> list[Note]:
    """Only a person's call is cheered."""
    names = setup.names
    black = rolled.rolled(Color.BLACK)
    green = rolled.rolled(Color.GREEN)
    apart = f"Black {black} and green {green} are {abs(black - green)} apart."
    if not rolled.hits:
        return [Note(f"{apart} No call hits.")]
    paid = listed(
        f"{names[seat]} gets {call.pays} for {call.name}" for seat, call in rolled.hits.items()
    )
    is_cheered = any(setup.seats[seat].is_person for seat in rolled.hits)
    notes = [Note(f"{apart} {paid}!", Tone.GOOD) if is_cheered else Note(f"{apart} {paid}.")]
    if effect := rolled.effect:
        cost = "score 0 this round" if effect.wipes else f"lose {effect.costs} each"
        notes.append(Note(f"{effect.name}: the rollers {cost}.", Tone.HINT))
    return notes


def scored_rounds(moves: Iterable[Move[Game]]) -> list[Round]:
    rolls = (move.after for move in moves if isinstance(move.action, Roll))
    return [game.current for game in rolls if game.phase is Phase.WORK]


def praise(name: str, seat: int, rounds: Sequence[Round], right: int) -> RightInAGame:
    return RightInAGame(name, right, max((scored.score(seat) for scored in rounds), default=0))
