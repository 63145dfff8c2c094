"""A printable page of rolls and totals, with its answer key on a page of its own."""

from collections.abc import Sequence
from random import Random

from exercises import wording
from exercises.dice import DiceSet
from exercises.questions import Compare, Question, Total
from exercises.skills import SKILLS, worked_skill
from tutor.learner.mastery import Mastery, topic
from tutor.learner.names import Learner
from tutor.learner.preferences import Preferences
from tutor.learner.selection import Chooser
from tutor.reports.as_html import render

_ROLLS, _TOTALS = 4, 14
_TRIES = 8


def questions_for(chooser: Chooser, skills: Sequence[str]) -> tuple[list[Question], list[Question]]:
    """Rolls, then totals. The learner's weak facts fill up to half of the totals."""
    skills = list(dict.fromkeys(skills)) or chooser.preferences.skills(chooser.mastery.open_skills)
    boards = [key for key in skills if SKILLS[key].is_roll]
    others = [key for key in skills if key not in boards]
    facts = {it: ways[0] for key in others for it, ways in SKILLS[key].facts(chooser.dice).items()}
    weak = [facts[fact] for fact in chooser.mastery.needs_practice if fact in facts]
    wanted = [it for it in weak if chooser.preferences.allows(it)][: _TOTALS // 2]
    totals = _filled(chooser, others, wanted, _TOTALS * (1 if boards else 2))
    chooser.rng.shuffle(totals)
    return _filled(chooser, boards, [], _ROLLS * (1 if others else 2)), totals


def _filled(
    chooser: Chooser, skills: Sequence[str], first: Sequence[Question], count: int
) -> list[Question]:
    chosen = {topic(question): question for question in first}
    for place in range(count * _TRIES if skills else 0):
        if len(chosen) < count:
            question = chooser.fitting(skills[place % len(skills)], avoid=chosen)
            chosen.setdefault(topic(question), question)
    return list(chosen.values())


def worksheet(
    learner: Learner, mastery: Mastery, rng: Random, dice: DiceSet, skills: Sequence[str] = ()
) -> str:
    chooser = Chooser(mastery, rng, skills, dice=dice, preferences=Preferences.of(learner.settings))
    rolls, totals = questions_for(chooser, skills)
    return render(
        "worksheet.html",
        name=learner.name,
        rolls=rolls,
        totals=totals,
        asked=_asked,
        answer=wording.answer,
        working=_working,
    )


def _asked(question: Total | Compare) -> str:
    if isinstance(question, Compare):
        return f"{wording.arithmetic(question)}. {wording.sentence(question)}"
    return f"{question.arithmetic} ="


def _working(question: Total | Compare) -> str:
    steps = worked_skill(question).strategy(question).steps
    return "; ".join(map(str, steps)) if steps[1:] or isinstance(question, Compare) else ""
