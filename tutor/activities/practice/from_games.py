"""What a child missed in a game, which the next warm-up brings back."""

from dataclasses import replace
from datetime import date

from exercises.questions import CrossOff, Question
from tutor.household.household import Household
from tutor.learner.attempt import Response
from tutor.learner.model.mastery import topic, went_well
from tutor.learner.names import Learner

_MOST = 3


def missed_in_games(household: Household, learner: Learner) -> list[Question]:
    """Since they last practiced. A roll comes back with what they found crossed off."""
    days = household.mastery(learner).seconds_by_day
    games = household.store.games.of(learner)
    if not (days and games) or games[-1].day.toordinal() < max(days):
        return []
    sittings = {game.id for game in games}
    missed: dict[str, Response] = {}
    for attempt in household.store.answers.log(learner, date.fromordinal(max(days))):
        response = attempt.response
        if attempt.activity == "practice":
            missed.clear()
        elif attempt.sitting in sittings and _is_own_miss(response):
            missed[topic(response.question)] = response
    return list(map(_again, missed.values()))[-_MOST:]


def _is_own_miss(response: Response) -> bool:
    if response.helped or not response.finished:
        return False
    if isinstance(response.question, CrossOff):
        return bool(response.judged.missed)
    return not went_well(response)


def _again(response: Response) -> Question:
    question = response.question
    if isinstance(question, CrossOff):
        return replace(question, crossed=question.crossed.union(response.judged.found))
    return question
