"""A printable page of rolls and totals, with its answer key on a page of its own."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import count, cycle, islice

from exercises import wording
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, CrossOff, OneAnswer, Question, Total
from exercises.skills import worked_skill
from exercises.skills.base import Fact
from tutor.family.assignment import focus_for
from tutor.family.household import Household
from tutor.learner.model.mastery import topic
from tutor.learner.names import Learner
from tutor.learner.selection.chooser import Chooser, without_outgrown
from tutor.learner.selection.facts import FactRule
from tutor.learner.selection.focus import Focus
from tutor.reports.as_html import render

_CELLS, _ACROSS = 48, 3
"""A page is 16 rows of three short totals. A long one takes a row."""
_ROLL_CELLS, _ROLLS = 6, 2
_SHORT, _FEWEST_FACTS, _REVIEW_SHARE = 14, 8, 0.2
_TRIES = 4


def cells(question: Question) -> int:
    """How much of the page it takes."""
    if isinstance(question, CrossOff):
        return _ROLL_CELLS + _ACROSS * (question.top - question.first >= 13)
    if isinstance(question, Total):
        return 1 if len(_asked(question)) <= _SHORT else _ACROSS
    return _ROLL_CELLS


def questions_for(chooser: Chooser, today: date) -> list[Question]:
    """A page of what was asked for. Else what is needed, with a little review and two rolls."""
    if chooser.focus.skills:
        return _filled(_of_skills(chooser, today, chooser.focus.skills), _CELLS)
    stops = without_outgrown([it for it in chooser.open_stops(today) if it.uses_board])
    boards = (chooser.fair(it.skill, it.kind, 0, ()) for it in cycle(stops[:_ROLLS]))
    rolls = list(islice(boards, _ROLLS))
    rule = chooser.path_rule(today)
    needed = _needed(chooser, rule, today)
    review = [
        it
        for it in sorted(rule.worths, key=rule.worths.__getitem__, reverse=True)
        if it not in needed
    ]
    room = _CELLS - sum(map(cells, rolls))
    others = _filled(
        (chooser.rng.choice(chooser.ways(it)) for it in review), int(room * _REVIEW_SHARE)
    )
    main = (
        _of_facts(chooser, needed)
        if needed
        else _of_skills(chooser, today, [chooser.current_stop(today).skill])
    )
    return [*rolls, *others, *_filled(main, room - sum(map(cells, others)))]


def _needed(chooser: Chooser, rule: FactRule, today: date) -> list[Fact]:
    """The weak facts; and while those are few, the ones being learned and the next to come."""
    mastery = chooser.mastery
    weak = [it for it in mastery.needs_practice if chooser.ways(it)]
    met, known = mastery.fluency.facts, set(mastery.known(today))
    learning = [it for it in rule.facts if it in met and not met[it].was_quick and it not in known]
    coming = [
        it for it in chooser.current_stop(today).facts if chooser.ways(it) and it not in known
    ]
    return list(dict.fromkeys([*weak, *learning, *coming]))[: max(len(weak), _FEWEST_FACTS)]


def _of_facts(chooser: Chooser, facts: Sequence[Fact]) -> Iterator[Question]:
    """Round and round, each time the other way about."""
    for turn in count():
        for ways in map(chooser.ways, facts):
            yield ways[turn % len(ways)]


def _of_skills(chooser: Chooser, today: date, skills: Sequence[str]) -> Iterator[Question]:
    """Nothing comes twice until all has come once."""
    seen: set[str] = set()
    for skill in cycle(skills):
        tries = (chooser.of_skill(skill, today, seen or {""}) for _ in range(_TRIES))
        if (question := next((it for it in tries if topic(it) not in seen), None)) is None:
            seen.clear()
            question = chooser.of_skill(skill, today)
        seen.add(topic(question))
        yield question


def _filled(questions: Iterable[Question], room: int) -> list[Question]:
    chosen = []
    for question in questions:
        if (room := room - cells(question)) < 0:
            break
        chosen.append(question)
    return chosen


def _in_rounds(questions: Sequence[Question]) -> list[Question]:
    """Each fact comes once before any comes again, so that no answer is there to copy."""
    topics = list(map(topic, questions))
    places = sorted(range(len(topics)), key=lambda at: topics[:at].count(topics[at]))
    return [questions[at] for at in places]


def worksheet(household: Household, learner: Learner, skills: Sequence[str] = ()) -> str:
    today = household.clock.today()
    focus = Focus.of(learner.settings, skills) if skills else focus_for(learner, today)
    if focus.tables and not focus.skills:
        focus = Focus.of(learner.settings, tables=sorted(focus.tables))
    chooser = Chooser(household.mastery(learner), household.new_rng(), focus, household.dice)
    questions = questions_for(chooser, today)
    chooser.rng.shuffle(questions)
    questions = _in_rounds(questions)
    rolls = [it for it in questions if isinstance(it, CrossOff)]
    totals = sorted(
        (it for it in questions if not isinstance(it, CrossOff)), key=cells, reverse=True
    )
    return render(
        "worksheet.html",
        name=learner.name,
        rolls=rolls,
        totals=totals,
        cells=cells,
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
