"""What a child missed in a game, which the next warm-up brings back."""

from dataclasses import replace
from datetime import date

from exercises.questions import CrossOff, Question
from tutor.household.household import Household
from tutor.learner.attempt import Response
from tutor.learner.model.mastery import topic, went_well
from tutor.learner.names import Learner

_MOST_QUESTIONS = 3


def missed_in_games(household: Household, learner: Learner) -> list[Question]:
    """Return the last few questions that the learner missed in games since they last practiced.

    Only the latest day on which they did anything is searched.
    """
    active_days = household.mastery(learner).seconds_by_day
    games = household.store.games.of(learner)
    if not (active_days and games):
        return []
    latest_day = date.fromordinal(max(active_days))
    if games[-1].day < latest_day:
        return []
    sittings = {game.id for game in games}
    missed: dict[str, Response] = {}
    for attempt in household.store.answers.log(learner, latest_day):
        response = attempt.response
        if attempt.activity == "practice":
            missed.clear()
        elif attempt.sitting in sittings and _is_own_miss(response):
            missed[topic(response.question)] = response
    latest_misses = list(missed.values())[-_MOST_QUESTIONS:]
    return [_to_ask_again(response) for response in latest_misses]


def _is_own_miss(response: Response) -> bool:
    """Whether the learner worked alone, ended the question themselves, and missed something."""
    if response.helped or not response.finished:
        return False
    if isinstance(response.question, CrossOff):
        return bool(response.judged.missed)
    return not went_well(response)


def _to_ask_again(response: Response) -> Question:
    """Return the response's question. A roll comes back with what was found crossed off."""
    question = response.question
    if isinstance(question, CrossOff):
        return replace(question, crossed=question.crossed.union(response.judged.found))
    return question
