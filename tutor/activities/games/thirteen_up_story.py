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
    """Say what an action did, in taking `before` to `game`. Only a person's doing is cheered."""
    name = names[before.seat]
    cheer = Tone.GOOD if by_person else Tone.PLAIN
    match action:
        case Roll():
            dice = named(game.current.question.dice)
            return [Note(f"Turn {game.round}. {name} rolls {dice}.", drawn=True)]
        case Reroll(place, face):
            die = die_name(before.current.question.dice, place)
            return [Note(f"{name} rerolls the {die}: {face}.")]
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
            return _crossed_off_by_tutor(game, name, before.current.unclaimed)
        case Pass() if not before.current.named:
            return [Note(f"{name} does not steal.")]
        case Pass() | Keep() | Worked() | Pick() | Call():
            return []
        case _:
            assert_never(action)


def react(talk: RivalTalk, seat: int, action: Action, game: Game) -> None:
    """Have the rival remark on a steal, or on a roll in which every number was found."""
    if isinstance(action, Take):
        talk.react_to(seat, "steal", number=action.number)
    elif isinstance(action, Done):
        found = sorted(action.numbers)
        if found and set(found) == game.current.question.answer:
            numbers = f"all {len(found)}" if len(found) > 3 else listed(found)
            talk.react_to(seat, "all", numbers=numbers)


def _way(game: Game, number: int) -> str:
    """Return a sentence with the simplest way that this turn's dice make a number."""
    way = game.current.question.ways[number][0]
    return f"{way.equation}." if way.size > 1 else f"There is a {way.equation}."


def _ways_for_line_mode(game: Game, numbers: Sequence[int]) -> list[Note]:
    return [Note(_way(game, number), drawn=True) for number in numbers]


def _crossed_off_by_tutor(game: Game, name: str, numbers: Sequence[int]) -> list[Note]:
    rest = listed(numbers) if len(numbers) <= _MOST_NAMED else f"the other {len(numbers)}"
    headline = Note(f"The tutor crosses off {rest} for {name}.", Tone.HINT)
    return [headline, *_ways_for_line_mode(game, numbers)]


def _handed_in(game: Game, name: str, cheer: Tone) -> list[Note]:
    """Say what the roller found. In a game with steals, explain their false marks too."""
    turn = game.current
    assert turn.judged is not None
    judged = turn.judged
    helped = not game.rules.unaided
    if helped and not judged.possible:
        return [Note("This roll makes no new numbers.")]
    numbers = listed(judged.found) or "none"
    are_too_many_to_name = len(judged.found) > _MOST_NAMED
    if are_too_many_to_name:
        numbers = f"{len(judged.found)} numbers"
    found = f"{name} finds {numbers}."
    if helped and not judged.missed:
        notes = [Note(f"{found} That's all of them!", cheer)]
    else:
        notes = [Note(found)]
    if are_too_many_to_name:
        notes.append(Note(f"They are {listed(judged.found)}.", drawn=True))
    if not helped:
        notes += false_notes(turn.question, judged)
    if turn.cancelled:
        marks = "That mark cancels" if len(judged.false) == 1 else "Those marks cancel"
        notes.append(Note(f"{marks} {listed(turn.cancelled)}.", Tone.OOPS))
    return notes


def turn_summary(game: Game, names: Sequence[str]) -> list[Note]:
    """At the end of a turn, say what nobody stole, and how far the roller has got."""
    unclaimed = game.current.unclaimed
    notes = []
    if game.rules.unaided and unclaimed:
        notes.append(Note(f"Nobody saw {listed(unclaimed)}.", Tone.HINT))
        notes += _ways_for_line_mode(game, unclaimed)
    notes.append(Note(crossed_off_so_far(game, names), drawn=True))
    return notes


def crossed_off_so_far(game: Game, names: Sequence[str]) -> str:
    """Say how much of the latest roller's board is crossed off."""
    roller = game.current.roller
    whose = "The board" if game.rules.together else names[roller]
    return f"{whose} has {len(game.boards[roller])} of {game.rules.top} crossed off."
