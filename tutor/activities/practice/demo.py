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
_SET = 10
_STUBBORN = ("6 × 8", "7 × 8", "7 × 9")
_NOT_YET = frozenset({"35-up", "square", "root", "red-penalty", "compare", "puzzle"})


def example_history(now: datetime) -> tuple[Mastery, list[Attempt], list[Run]]:
    rng = Random(1)
    mastery = Mastery.of(EXAMPLE.grade)
    chooser = Chooser(mastery, rng, Focus(off=_NOT_YET))
    attempts: list[Attempt] = []
    runs: list[Run] = []
    for day in range(_DAYS):
        at = now - timedelta(days=_DAYS - 1 - day)
        ability = -0.9 + 2.4 * day / _DAYS
        if rng.random() < 0.25:
            continue
        for _ in range(_SET * rng.randint(2, 4)):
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
            challenge = Challenge("13", 40, 3, new_word(rng))
            laps = tuple(
                Lap.of(_respond(challenge.roll(roll), ability - 0.5, rng)) for roll in range(3)
            )
            runs.append(Run(str(day), EXAMPLE.id, challenge, at, at.date(), laps, finished=True))
    return mastery, attempts, runs


def _respond(question: Question, ability: float, rng: Random) -> Response:
    def gets(prior: float) -> bool:
        return rng.random() < 1 / (1 + exp(-prior - ability))

    if isinstance(question, CrossOff):
        marks = tuple(
            Mark(number) for number, cue in number_cues(question).items() if gets(cue.prior)
        )
        response = Response(question=question, marks=marks, seconds=rng.uniform(20, 38))
        mistakes = roll_mistakes(question, response.judged, finished=True)
        return replace(response, correct=response.judged.perfect, mistakes=mistakes)
    assert isinstance(question, Total)
    ease = total_cue(question).prior
    if fact_of(question) in _STUBBORN:
        ease -= 3
    right = gets(ease)
    given = question.answer + (0 if right else rng.choice((-question.terms[-1], -1, 1)))
    mistake = total_mistake(question, given)
    seconds = rng.uniform(0.8, 1.6) * (
        0.5 + len(question.terms) - ability / 2 + question.answer / 50
    )
    return Response(
        question=question,
        correct=right,
        typed=(str(given),),
        mistakes=(mistake.kind,) if mistake else (),
        seconds=seconds,
    )
