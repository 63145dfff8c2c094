"""Who is asked what in a round of Color Up, so that everyone works at their own level."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from exercises.color_up.game import Game
from exercises.color_up.round import Scoring, Step
from exercises.color_up.scoring import BLACK_RANGE
from exercises.dice import Color
from exercises.questions import PRODUCT, Compare, Total
from exercises.rolling import dice_total
from exercises.skills.bigger import bigger_of

CanWork = Callable[[int, Total], bool]
"""Whether a seat is a person who can work a total."""
RANGE = "range"


class Asked(NamedTuple):
    """A question for one seat."""

    seat: int
    question: Total | Compare
    is_aside: bool = False
    """Whether it is not part of the scoring, which waits for it."""

    @property
    def tag(self) -> str:
        return RANGE if isinstance(self.question, Compare) else str(self.seat)


def own_question(step: Step, can_work: CanWork) -> Asked | None:
    if step.question and can_work(step.seat, step.question):
        return Asked(step.seat, step.question)
    return None


def next_question(
    game: Game,
    people: Sequence[int],
    can_work: CanWork,
    done: Collection[str],
    offer: Asked | None,
) -> Asked | None:
    """The question to ask at this step of the scoring.

    `done` has the tag of each question that the round has asked so far. `offer` is this step's
    own total, if it is new to its player but near enough to try.
    """
    step, *later = game.steps
    own = offer or own_question(step, can_work)
    if step.stage is not Scoring.DICE:
        return own
    # Green's product is the point of the game, so a child works it even when a computer has it.
    if step.seat not in people and step.question and step.question.operation is PRODUCT:
        able = [seat for seat in people if can_work(seat, step.question)]
        if able:
            return Asked(able[game.round % len(able)], step.question)
    busy = {later_step.seat for later_step in later if own_question(later_step, can_work)}
    if own:
        busy.add(own.seat)
    idle = [seat for seat in people if seat not in busy and str(seat) not in done]
    is_last = not any(later_step.stage is Scoring.DICE for later_step in later)
    if is_last and RANGE not in done and (asked := _range_question(game, idle, can_work)):
        return asked
    helper = next((seat for seat in idle if step.question and can_work(seat, step.question)), None)
    scoring = own or (
        Asked(helper, step.question) if step.question and helper is not None else None
    )
    left_out = [seat for seat in idle if not scoring or seat != scoring.seat]
    if is_last and left_out:
        return Asked(
            left_out[0], _for_anyone(game, len(set(done)), gives_away=bool(scoring)), is_aside=True
        )
    return scoring


def _range_question(game: Game, idle: Sequence[int], can_work: CanWork) -> Asked | None:
    """ "Do we need to add?" whenever the answer is no, and in every other round besides."""
    step = game.steps[0]
    greens = game.current.hand(Color.GREEN)
    blacks = dice_total(game.current.hand(Color.BLACK))
    asker = next((seat for seat in (*idle, step.seat) if can_work(seat, blacks)), None)
    # At black's very lowest total green can tie but not win, and no short answer is fair.
    is_fair = game.current.rolled(Color.GREEN) != BLACK_RANGE.start
    is_due = game.rules.by_rounds_won and (not step.question or game.round % 2 == 0)
    if asker is None or not (is_fair and is_due):
        return None
    return Asked(asker, Compare("compare", greens), is_aside=True)


def _for_anyone(game: Game, asked_so_far: int, *, gives_away: bool) -> Total:
    """Which total is bigger, or else two of the black dice: a different two for each child."""
    black, green = (game.current.rolled(color) for color in (Color.BLACK, Color.GREEN))
    if (
        game.round % 2
        and black != green
        and not (gives_away or asked_so_far or game.rules.advanced)
    ):
        return bigger_of(black, green)
    pairs = list(combinations(game.current.hand(Color.BLACK), 2))
    return dice_total(pairs[asked_so_far % len(pairs)])
