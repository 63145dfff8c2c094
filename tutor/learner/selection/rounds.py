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
    """None once the rounds are over. A round with nothing allowed in it is left out."""
    record = plan.mastery.rounds.on(plan.day)
    laws = Laws(plan, record)
    latest = max((DAY.index(asked.round) for asked in record.asked), default=0)
    for round in DAY[latest:]:
        place = _places_taken(plan, record, round)
        if round in record.ended or record.has_gone_badly(round):
            continue
        if place < size_of(plan, round, minutes) and (pick := laws.pick(round, place)):
            return Turn(round, pick, laws)
    return None


def size_of(plan: Plan, round: Round, minutes: int) -> int:
    constants = plan.constants
    usual = (constants.warm_up_size, constants.learn_size, constants.rolls_size)[DAY.index(round)]
    size = usual * minutes / USUAL_MINUTES
    if plan.mastery.rounds.on(plan.day).is_eased:
        size /= 2
    return max(int(size), SHORTEST_ROUND)


def share_done(plan: Plan, round: Round, minutes: int) -> float:
    record = plan.mastery.rounds.on(plan.day)
    if round in record.ended:
        return 1.0
    return _places_taken(plan, record, round) / size_of(plan, round, minutes)


def _places_taken(plan: Plan, record: DayRecord, round: Round) -> int:
    places = 0
    for asked in record.of(round):
        is_long = SKILLS[asked.skill].uses_board or any(STOPS[key].is_long for key in asked.stops)
        places += plan.constants.long_question if is_long and round is not Round.ROLLS else 1
    return places


def turn_of_set(plan: Plan) -> Turn:
    """A set goes on from the one before, and never runs out."""
    laws = Laws(plan, DayRecord())
    at = plan.mastery.total.asked_on(plan.day) % len(_SET)
    round = _SET[at]
    place = 0
    if round is Round.ROLLS:
        is_the_total = at == len(_SET) - 1
        place = ROLLS_A_ROUND if is_the_total else plan.mastery.rolls.asked % ROLLS_A_ROUND
    is_all_learn = round is Round.WARM_UP and plan.focus.is_by_hand
    if not is_all_learn and (pick := laws.pick(round, place)):
        return Turn(round, pick, laws)
    pick = laws.pick(Round.LEARN, 0) or next(iter(plan.facts), plan.main)
    return Turn(Round.LEARN, pick, laws)
