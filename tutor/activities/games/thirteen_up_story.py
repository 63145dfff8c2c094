"""What each action of a 13 Up game did, in words, so it is always plain why a score changed."""

from collections.abc import Sequence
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
from exercises.coach import die_name
from exercises.dice import named
from exercises.phrases import listed
from exercises.thirteen_up.game import Game, Phase
from tutor.activities.core.note import Note, Tone
from tutor.activities.games.rival_talk import RivalTalk
from tutor.activities.tasks.cross_off import false_notes

_MOST_NAMED = 8


def narration(
    before: Game, action: Action, game: Game, names: Sequence[str], by_person: bool
) -> list[Note]:
    """Only what a person does is cheered."""
    name = names[before.seat]
    cheer = Tone.GOOD if by_person else Tone.PLAIN
    match action:
        case Roll():
            dice = named(game.current.question.dice)
            return [Note(f"Turn {game.round}. {name} rolls {dice}.", drawn=True)]
        case Reroll(place, face):
            return [
                Note(f"{name} rerolls the {die_name(before.current.question.dice, place)}: {face}.")
            ]
        case Done():
            return _handed_in(game, name, cheer)
        case Spot(number):
            return [Note(f"Good eye! {_way(game, number)}", Tone.GOOD)]
        case Steal(number) if number in game.current.claimed:
            return [Note(f"{name} steals {number}! {_way(game, number)}", cheer)]
        case Steal(number):
            return [Note(f"No steal: these dice can't make {number}.", Tone.OOPS)]
        case Take(number):
            return [Note(f"{name} crosses off {number} for the steal.")]
        case Pass() if before.phase is Phase.HELP:
            left = before.current.unclaimed
            ways = [Note(_way(game, number), drawn=True) for number in left]
            rest = listed(left) if len(left) <= _MOST_NAMED else f"the other {len(left)}"
            return [Note(f"The tutor crosses off {rest} for {name}.", Tone.HINT), *ways]
        case Pass() if not before.current.named:
            return [Note(f"{name} does not steal.")]
        case Pass() | Keep() | Worked() | Pick() | Call():
            return []
        case _:
            assert_never(action)


def react(talk: RivalTalk, seat: int, action: Action, game: Game) -> None:
    if isinstance(action, Take):
        talk.react_to(seat, "steal", number=action.number)
    elif isinstance(action, Done) and set() < game.current.question.answer == set(action.numbers):
        found = sorted(action.numbers)
        talk.react_to(seat, "all", numbers=f"all {len(found)}" if found[3:] else listed(found))


def _way(game: Game, number: int) -> str:
    way = game.current.question.ways[number][0]
    return f"{way.equation}." if way.size > 1 else f"There is a {way.equation}."


def _handed_in(game: Game, name: str, cheer: Tone) -> list[Note]:
    turn = game.current
    assert turn.judged is not None
    judged = turn.judged
    helped = not game.rules.unaided
    if helped and not judged.possible:
        return [Note("This roll makes no new numbers.")]
    numbers = listed(judged.found) or "none"
    if len(judged.found) > _MOST_NAMED:
        numbers = f"{len(judged.found)} numbers"
    found = f"{name} finds {numbers}."
    every = helped and not judged.missed
    notes = [Note(f"{found} That's all of them!", cheer) if every else Note(found)]
    if len(judged.found) > _MOST_NAMED:
        notes.append(Note(f"They are {listed(judged.found)}.", drawn=True))
    if not helped:
        notes += false_notes(turn.question, judged)
    if turn.cancelled:
        marks = "That mark cancels" if len(judged.false) == 1 else "Those marks cancel"
        notes.append(Note(f"{marks} {listed(turn.cancelled)}.", Tone.OOPS))
    return notes


def turn_summary(before: Game, game: Game, names: Sequence[str]) -> list[Note]:
    turn = game.current
    notes = []
    if game.rules.unaided and turn.unclaimed:
        notes.append(Note(f"Nobody saw {listed(turn.unclaimed)}.", Tone.HINT))
        notes += [Note(_way(game, number), drawn=True) for number in turn.unclaimed]
    crossed = f"{len(game.boards[turn.roller])} of {game.rules.top} crossed off"
    whose = "The board" if before.rules.together else names[turn.roller]
    return [*notes, Note(f"{whose} has {crossed}.", drawn=True)]
