"""A printable page of rolls and totals, with its answer key on a page of its own."""

from collections.abc import Sequence
from datetime import date
from itertools import cycle, islice

from exercises import wording
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, OneAnswer, Question
from exercises.skills import SKILLS, worked_skill
from tutor.family.household import Household
from tutor.learner.model.mastery import topic
from tutor.learner.names import Learner
from tutor.learner.selection.chooser import Chooser, without_outgrown
from tutor.learner.selection.focus import Focus
from tutor.reports.as_html import render

_ROLLS, _TOTALS = 4, 14
_TRIES = 8


def questions_for(chooser: Chooser, today: date) -> tuple[list[Question], list[Question]]:
    """Rolls, then totals, as practice would choose them. Weak facts fill up to half the totals."""
    by_hand = [(key, "") for key in chooser.focus.skills]
    stops = without_outgrown(chooser.open_stops(today))
    ahead = [it for it in stops if not it.is_behind(chooser.mastery.grade) or it.uses_board]
    kinds = by_hand or list(dict.fromkeys((it.skill, it.kind) for it in ahead or stops))
    boards = [it for it in kinds if SKILLS[it[0]].uses_board]
    others = [it for it in kinds if it not in boards]
    wanted = chooser.focus.skills or SKILLS
    weak = [it for it in chooser.mastery.needs_practice if it.skill in wanted and chooser.ways(it)]
    first = [chooser.ways(fact)[0] for fact in weak[: _TOTALS // 2]]
    totals = _filled(chooser, today, others, first, _TOTALS * (1 if boards else 2))
    chooser.rng.shuffle(totals)
    return _filled(chooser, today, boards, [], _ROLLS * (1 if others else 2)), totals


def _filled(
    chooser: Chooser,
    today: date,
    kinds: Sequence[tuple[str, str]],
    first: Sequence[Question],
    count: int,
) -> list[Question]:
    chosen = {topic(question): question for question in first}
    for skill, kind in islice(cycle(kinds), count * _TRIES):
        if len(chosen) < count:
            question = (
                chooser.fair(skill, kind, 0, chosen)
                if kind
                else chooser.of_skill(skill, today, chosen)
            )
            chosen.setdefault(topic(question), question)
    return list(chosen.values())


def worksheet(household: Household, learner: Learner, skills: Sequence[str] = ()) -> str:
    focus = Focus.of(learner.settings, skills)
    chooser = Chooser(household.mastery(learner), household.new_rng(), focus, household.dice)
    rolls, totals = questions_for(chooser, household.clock.today())
    return render(
        "worksheet.html",
        name=learner.name,
        rolls=rolls,
        totals=totals,
        asked=_asked,
        answer=wording.answer,
        working=_working,
    )


def _asked(question: OneAnswer) -> str:
    if isinstance(question, Puzzle):
        return question.arithmetic
    if isinstance(question, Compare):
        return f"{wording.arithmetic(question)}. {wording.sentence(question)}"
    return (
        f"{question.arithmetic}.  ? is"
        if question.operation.is_equation
        else f"{question.arithmetic} ="
    )


def _working(question: OneAnswer) -> str:
    steps = worked_skill(question).strategy(question).steps
    return "; ".join(map(str, steps)) if steps[1:] or isinstance(question, Compare) else ""
