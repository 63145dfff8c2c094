"""Which round comes now: of the day, or of a set."""

from typing import NamedTuple

from exercises.path import STOPS
from exercises.skills import SKILLS
from tutor.learner.attempt import Round
from tutor.learner.model.rounds import DayRecord
from tutor.learner.selection.laws import SHORTEST_ROUND, Laws
from tutor.learner.selection.plan import Plan
from tutor.learner.selection.sources import ROLLS_A_ROUND, Pick

DAY = (Round.WARM_UP, Round.LEARN, Round.ROLLS)
USUAL_MINUTES = 10
_SMALL_ROUNDS = [Round.WARM_UP] * 3 + [Round.LEARN] * 5 + [Round.ROLLS]
_SET = [*_SMALL_ROUNDS, *_SMALL_ROUNDS, Round.ROLLS]
"""Any ten questions hold a roll, and every other time a longer total follows it."""


class Turn(NamedTuple):
    """What is to be asked now, and in which round."""

    round: Round
    pick: Pick
    laws: Laws


def turn_of_day(plan: Plan, minutes: int) -> Turn | None:
    """The day's next turn, or None once it is over. A round with nothing to ask is left out."""
    record = plan.mastery.rounds.on(plan.day)
    laws = Laws(plan, record)
    latest = max((DAY.index(asked.round) for asked in record.asked), default=0)
    for round in DAY[latest:]:
        if round in record.ended or record.has_gone_badly(round):
            continue
        place = _places_taken(plan, record, round)
        if place < size_of(plan, round, minutes) and (pick := laws.pick(round, place)):
            return Turn(round, pick, laws)
    return None


def size_of(plan: Plan, round: Round, minutes: int) -> int:
    """How many places a round has today, for a daily goal of so many minutes."""
    usual_sizes = {
        Round.WARM_UP: plan.constants.warm_up_size,
        Round.LEARN: plan.constants.learn_size,
        Round.ROLLS: plan.constants.rolls_size,
    }
    size = usual_sizes[round] * minutes / USUAL_MINUTES
    if plan.mastery.rounds.on(plan.day).is_eased:
        size /= 2
    return max(int(size), SHORTEST_ROUND)


def share_done(plan: Plan, round: Round, minutes: int) -> float:
    record = plan.mastery.rounds.on(plan.day)
    if round in record.ended:
        return 1.0
    return _places_taken(plan, record, round) / size_of(plan, round, minutes)


def _places_taken(plan: Plan, record: DayRecord, round: Round) -> int:
    """How much of a round is used up. Outside Rolls, a long question takes several places."""
    places = 0
    for asked in record.of(round):
        is_long = SKILLS[asked.skill].uses_board or any(STOPS[key].is_long for key in asked.stops)
        if is_long and round is not Round.ROLLS:
            places += plan.constants.long_question
        else:
            places += 1
    return places


def turn_of_set(plan: Plan) -> Turn:
    """A set's next turn. A set goes on from the one before, and never runs out."""
    laws = Laws(plan, DayRecord())
    position = plan.mastery.total.asked_on(plan.day) % len(_SET)
    round = _SET[position]
    place = 0
    if round is Round.ROLLS:
        is_the_total = position == len(_SET) - 1
        place = ROLLS_A_ROUND if is_the_total else plan.mastery.rolls.asked % ROLLS_A_ROUND
    skips_warm_up = round is Round.WARM_UP and plan.focus.is_by_hand
    if not skips_warm_up and (pick := laws.pick(round, place)):
        return Turn(round, pick, laws)
    pick = laws.pick(Round.LEARN, 0) or next(iter(plan.facts), plan.main)
    return Turn(Round.LEARN, pick, laws)
