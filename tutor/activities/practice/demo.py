"""A simulated learner's five weeks, made in memory, to show what a report looks like."""

from dataclasses import replace
from datetime import datetime, timedelta
from math import exp
from random import Random

from exercises.challenges import Challenge, new_word
from exercises.mistakes import roll_mistakes, total_mistake
from exercises.questions import CrossOff, Question, Total
from exercises.skills import fact_of
from exercises.thirteen_up.marking import Mark
from tutor.learner.attempt import Attempt, Response
from tutor.learner.model.features import number_cues, total_cue
from tutor.learner.model.mastery import Mastery
from tutor.learner.names import Learner
from tutor.learner.records import Lap, Run
from tutor.learner.selection.chooser import Chooser
from tutor.learner.selection.focus import Focus

EXAMPLE = Learner("example", "Example", 3)
_DAYS = 35
_SET_SIZE = 10
_DAY_OFF_CHANCE = 0.25
_DRILL_ROLLS = 3
_DRILL_SECONDS = 40
_STUBBORN = ("6 × 8", "7 × 8", "7 × 9")
_NOT_YET = frozenset({"35-up", "square", "root", "red-penalty", "compare", "puzzle"})


def example_history(now: datetime) -> tuple[Mastery, list[Attempt], list[Run]]:
    """Simulate a learner who improves steadily, practices most days, and drills every third day."""
    rng = Random(1)
    mastery = Mastery.of(EXAMPLE.grade)
    chooser = Chooser(mastery, rng, Focus(off=_NOT_YET))
    attempts: list[Attempt] = []
    runs: list[Run] = []
    for day in range(_DAYS):
        at = now - timedelta(days=_DAYS - 1 - day)
        ability = -0.9 + 2.4 * day / _DAYS
        if rng.random() < _DAY_OFF_CHANCE:
            continue
        for _ in range(_SET_SIZE * rng.randint(2, 4)):
            response = _respond(chooser.next(at.date()), ability, rng)
            attempt = Attempt(
                id=str(len(attempts)),
                learner_id=EXAMPLE.id,
                sitting=str(day),
                activity="practice",
                at=at,
                day=at.date(),
                response=response,
            )
            attempts.append(attempt)
            mastery.learn(attempt)
        if day % 3 == 0:
            runs.append(_drill_run(str(day), at, ability - 0.5, rng))
    return mastery, attempts, runs


def _drill_run(run_id: str, at: datetime, ability: float, rng: Random) -> Run:
    """Simulate a finished run of speed rolls on the 13 Up board."""
    challenge = Challenge("13", _DRILL_SECONDS, _DRILL_ROLLS, new_word(rng))
    laps = []
    for roll in range(_DRILL_ROLLS):
        response = _respond(challenge.roll(roll), ability, rng)
        laps.append(Lap.of(response))
    return Run(run_id, EXAMPLE.id, challenge, at, at.date(), tuple(laps), finished=True)


def _succeeds(ease: float, ability: float, rng: Random) -> bool:
    """Draw whether the learner gets something right. Its log-odds are `ease` + `ability`."""
    chance = 1 / (1 + exp(-ease - ability))
    return rng.random() < chance


def _respond(question: Question, ability: float, rng: Random) -> Response:
    if isinstance(question, CrossOff):
        return _respond_to_roll(question, ability, rng)
    assert isinstance(question, Total)
    return _respond_to_total(question, ability, rng)


def _respond_to_roll(question: CrossOff, ability: float, rng: Random) -> Response:
    marks = []
    for number, cue in number_cues(question).items():
        if _succeeds(cue.prior, ability, rng):
            marks.append(Mark(number))
    response = Response(question=question, marks=tuple(marks), seconds=rng.uniform(20, 38))
    mistakes = roll_mistakes(question, response.judged, finished=True)
    return replace(response, correct=response.judged.perfect, mistakes=mistakes)


def _respond_to_total(question: Total, ability: float, rng: Random) -> Response:
    """Simulate an answer. A wrong one is off by one, or falls short by the last term."""
    ease = total_cue(question).prior
    if fact_of(question) in _STUBBORN:
        ease -= 3
    is_right = _succeeds(ease, ability, rng)
    given = question.answer
    if not is_right:
        given += rng.choice((-question.terms[-1], -1, 1))
    mistake = total_mistake(question, given)
    usual_seconds = 0.5 + len(question.terms) - ability / 2 + question.answer / 50
    return Response(
        question=question,
        correct=is_right,
        typed=(str(given),),
        mistakes=(mistake.kind,) if mistake else (),
        seconds=rng.uniform(0.8, 1.6) * usual_seconds,
    )
