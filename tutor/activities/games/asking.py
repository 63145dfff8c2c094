"""Who is asked what in a round of Color Up, so that everyone works at their own level."""

from collections.abc import Callable, Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from exercises.color_up.game import Game
from exercises.color_up.round import Scoring, ScoringStep
from exercises.color_up.scoring import BLACK_RANGE
from exercises.dice import Color
from exercises.questions import PRODUCT, Compare, Total
from exercises.rolling import dice_total
from exercises.skills.bigger import bigger_of

CanWork = Callable[[int, Total], bool]
"""Whether a seat is a person who can work a total."""
RANGE = "range"
"""The tag of the question "Do we need to add?"."""


class SeatQuestion(NamedTuple):
    """A question for one seat."""

    seat: int
    question: Total | Compare
    is_aside: bool = False
    """Whether it is an extra question. It is no part of the scoring, which waits for it."""

    @property
    def tag(self) -> str:
        """What the round remembers this question by: RANGE, or else its seat."""
        return RANGE if isinstance(self.question, Compare) else str(self.seat)


def own_question(step: ScoringStep, can_work: CanWork) -> SeatQuestion | None:
    """Give a step's total to the player whose score it is, if they can work it."""
    if step.question and can_work(step.seat, step.question):
        return SeatQuestion(step.seat, step.question)
    return None


def next_question(
    game: Game,
    people: Sequence[int],
    can_work: CanWork,
    tags_asked: Collection[str],
    offer: SeatQuestion | None,
) -> SeatQuestion | None:
    """Choose the question for this step of the scoring. None if the tutor is to work it.

    `people` are seats. `tags_asked` has the tag of each question that the round has asked so far.
    `offer` is this step's own total, if it is new to its player but near enough to try.
    """
    step, *later = game.steps
    own = offer or own_question(step, can_work)
    if step.stage is not Scoring.DICE:
        return own
    if product := _computers_product(game, people, can_work):
        return product
    # A person is idle if they have no total of their own to come, and have had no question yet.
    busy = {later_step.seat for later_step in later if own_question(later_step, can_work)}
    if own:
        busy.add(own.seat)
    idle = [seat for seat in people if seat not in busy and str(seat) not in tags_asked]
    is_last_hand = not any(later_step.stage is Scoring.DICE for later_step in later)
    if is_last_hand and RANGE not in tags_asked:
        range_question = _range_question(game, idle, can_work)
        if range_question:
            return range_question
    total = own or _for_a_helper(step, idle, can_work)
    if total and total.seat in idle:
        idle.remove(total.seat)
    if is_last_hand and idle:
        question = _for_anyone(game, len(set(tags_asked)), is_total_to_come=total is not None)
        return SeatQuestion(idle[0], question, is_aside=True)
    return total


def _computers_product(game: Game, people: Sequence[int], can_work: CanWork) -> SeatQuestion | None:
    """Give a computer's green product to a person, since the product is the point of the game.

    The people who can work it take turns, round by round.
    """
    step = game.steps[0]
    question = step.question
    if step.seat in people or not question or question.operation is not PRODUCT:
        return None
    able = [seat for seat in people if can_work(seat, question)]
    if not able:
        return None
    return SeatQuestion(able[game.round % len(able)], question)


def _for_a_helper(step: ScoringStep, idle: Sequence[int], can_work: CanWork) -> SeatQuestion | None:
    """Give another player's total to the first idle person who can work it."""
    for seat in idle:
        if step.question and can_work(seat, step.question):
            return SeatQuestion(seat, step.question)
    return None


def _range_question(game: Game, idle: Sequence[int], can_work: CanWork) -> SeatQuestion | None:
    """Ask "Do we need to add?" whenever the answer is no, and in every second round besides.

    Only the basic game has it. It goes to someone who could add the blacks, an idle person first.
    """
    step = game.steps[0]
    rolled = game.current
    is_due = game.rules.by_rounds_won and (not step.question or game.round % 2 == 0)
    # At black's very lowest total green can tie but not win, and no short answer is fair.
    is_fair = rolled.rolled(Color.GREEN) != BLACK_RANGE.start
    if not (is_due and is_fair):
        return None
    black_total = dice_total(rolled.hand(Color.BLACK))
    for seat in (*idle, step.seat):
        if can_work(seat, black_total):
            question = Compare("compare", rolled.hand(Color.GREEN))
            return SeatQuestion(seat, question, is_aside=True)
    return None


def _for_anyone(game: Game, asked_so_far: int, *, is_total_to_come: bool) -> Total:
    """Make an easy question, for a child who would otherwise have none in this round.

    It asks which total is bigger, unless that would give away a total that is still to be asked.
    Otherwise it asks for the sum of two black dice: a different two for each child.
    """
    black = game.current.rolled(Color.BLACK)
    green = game.current.rolled(Color.GREEN)
    is_odd_round = game.round % 2 == 1
    may_compare = not (is_total_to_come or asked_so_far or game.rules.advanced)
    if is_odd_round and may_compare and black != green:
        return bigger_of(black, green)
    pairs = list(combinations(game.current.hand(Color.BLACK), 2))
    return dice_total(pairs[asked_so_far % len(pairs)])
