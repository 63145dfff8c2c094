"""A choice that was made in a game, beside what each option was worth by the coach's figures."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from exercises import odds
from exercises.actions import Action, Call, Done, Keep, Pick, Reroll
from exercises.coach import die_name
from exercises.color_up import game as color_up
from exercises.color_up.calls import CALLS
from exercises.color_up.opponent import color_worths
from exercises.thirteen_up import game as thirteen_up
from exercises.thirteen_up.rerolls import keep_worth, reroll_worths

_KEEP = "keep the dice"


class Decision(NamedTuple):
    """The option that a player chose, and what each was worth. Options read like "pick green"."""

    chosen: str
    worths: Mapping[str, Fraction]
    """Each option's average, over every roll that could follow."""
    unit: str
    is_a_chance: bool = False

    @property
    def best(self) -> str:
        return max(self.worths, key=lambda option: self.worths[option])

    @property
    def loss(self) -> Fraction:
        """How much less the chosen option is worth than the best."""
        return self.worths[self.best] - self.worths[self.chosen]


def about_rerolls(game: thirteen_up.Game, action: Action) -> Decision | None:
    """The decision to keep or reroll that an action made, or None if it made none.

    Handing in marks while the dice still match counts as keeping them.
    """
    if game.phase is not thirteen_up.Phase.REROLL:
        return None
    question = game.current.question
    by_sum = game.rules.by_sum
    worths = {_KEEP: Fraction(keep_worth(question, by_sum))}
    names = {}
    for place, worth in reroll_worths(question, by_sum).items():
        name = f"reroll the {die_name(question.dice, place)}"
        names[place] = name
        worths[name] = worth
    unit = "new points" if by_sum else "new numbers"
    if isinstance(action, Reroll):
        return Decision(names[action.place], worths, unit)
    has_marked = isinstance(action, Done) and action.numbers
    if isinstance(action, Keep) or has_marked:
        return Decision(_KEEP, worths, unit)
    return None


def about_colors(game: color_up.Game, action: Action) -> Decision | None:
    """The decision that a pick or a call made. None for any other action."""
    if isinstance(action, Call):
        calls = odds.call_worths(game.rules.dice)
        worths = {f"call {CALLS[key].name}": worth for key, worth in calls.items()}
        call = CALLS[action.call]
        return Decision(f"call {call.name}", worths, "points")
    if not isinstance(action, Pick):
        return None
    worths = {f"pick {color}": worth for color, worth in color_worths(game).items()}
    is_a_chance = game.rules.by_rounds_won
    unit = "rounds won" if is_a_chance else "points"
    return Decision(f"pick {action.color}", worths, unit, is_a_chance)
