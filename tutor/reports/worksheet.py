"""A printable page of rolls and totals, with its answer key on a page of its own."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, cycle, islice
from random import Random

from exercises import wording
from exercises.path import whole_skill
from exercises.puzzles.base import Puzzle
from exercises.questions import Compare, CrossOff, OneAnswer, Question, Total
from exercises.skills import SKILLS, worked_skill
from exercises.skills.base import Fact
from tutor.household.assignment import focus_for, in_hand
from tutor.household.household import Household
from tutor.learner.model.mastery import topic
from tutor.learner.names import Learner
from tutor.learner.selection import sources
from tutor.learner.selection.chooser import Chooser
from tutor.learner.selection.focus import Focus
from tutor.learner.selection.plan import Plan
from tutor.reports.as_html import render

_CELLS = 48
_ACROSS = 3
"""A page is 16 rows of three short totals. A long one takes a row."""
_ROLL_CELLS = 6
_SHORT = 14
_FEWEST_FACTS = 16
_MOST_REPEATS = 4
_REVIEW_SHARE = 0.2


def cells(question: Question) -> int:
    """How much of the page it takes."""
    if isinstance(question, CrossOff):
        has_a_big_board = question.top - question.first >= 13
        return _ROLL_CELLS + _ACROSS if has_a_big_board else _ROLL_CELLS
    if isinstance(question, Total):
        return 1 if len(_asked(question)) <= _SHORT else _ACROSS
    return _ROLL_CELLS


def questions_for(chooser: Chooser, today: date) -> list[Question]:
    """A page of what was asked for. Else what is needed, with a little review and two rolls."""
    if skills := chooser.focus.skills:
        each = [_of_skill(chooser, chooser.plan(today, skill)) for skill in skills]
        return _filled(map(next, cycle(each)), _CELLS)
    plan = chooser.plan(today)
    rng = chooser.rng
    rolls: list[Question] = []
    for place in range(sources.WHOLE_BOARDS - 1, sources.WHOLE_BOARDS + 1):
        for stop in islice(sources.rolls(plan, place), 1):
            rolls.append(chooser.fair(plan, stop, list(map(topic, rolls))))
    needed = _needed(plan, rng)
    room = _CELLS - sum(map(cells, rolls))
    review = (rng.choice(plan.ways(fact)) for fact in _met(plan, rng) if fact not in needed)
    others = _filled(review, int(room * _REVIEW_SHARE))
    main: Iterable[Question]
    if needed:
        again = _of_facts(plan, needed, rng)
        main = chain(islice(again, _MOST_REPEATS * len(needed)), review, again)
    else:
        main = _of_skill(chooser, chooser.plan(today, (plan.gap or plan.main).skill))
    return [*rolls, *others, *_filled(main, room - sum(map(cells, others)))]


def _mixed(facts: Iterable[Fact], rng: Random) -> list[Fact]:
    return sorted(facts, key=lambda _: rng.random())


def _met(plan: Plan, rng: Random) -> list[Fact]:
    return _mixed((fact for fact in plan.facts if fact in plan.mastery.fluency.facts), rng)


def _needed(plan: Plan, rng: Random) -> list[Fact]:
    """The gap, a habit's test and the misses; and while those are few, what is being learned."""
    fluency = plan.mastery.fluency
    day = plan.today.toordinal()
    met = _met(plan, rng)
    gap = _mixed((fact for fact in plan.facts if plan.gap and fact in plan.gap.facts), rng)
    habit = [fact for named in plan.mastery.habits.named for fact in plan.telling_facts(named)]
    telling = [fact for fact in met if fact in habit][: _FEWEST_FACTS // 2]
    skills = set(plan.focus.skills or SKILLS.keys() - plan.focus.off)
    weak = [
        fact for fact in plan.mastery.needs_practice if fact.skill in skills and plan.ways(fact)
    ]
    first = dict.fromkeys([*gap, *telling, *weak])
    learning = [
        fact for fact in met if not (fluency.is_known(fact, day) or fluency.is_unchecked(fact, day))
    ]
    coming = [
        fact for fact in plan.main.facts if fact in plan.facts and not fluency.is_known(fact, day)
    ]
    wanted = dict.fromkeys([*first, *learning, *coming, *sources.to_teach(plan, plan.facts)])
    return list(wanted)[: max(len(first), 0 if gap else _FEWEST_FACTS)]


def _of_facts(plan: Plan, facts: Sequence[Fact], rng: Random) -> Iterator[Question]:
    """Round and round, each time the other way about."""
    each = [cycle(rng.sample(ways, len(ways))) for ways in map(plan.ways, facts)]
    return map(next, cycle(each))


def _of_skill(chooser: Chooser, plan: Plan) -> Iterator[Question]:
    """Nothing comes twice until all has come once."""
    if plan.facts:
        facts = [*_needed(plan, chooser.rng), *_met(plan, chooser.rng), *plan.facts]
        yield from _of_facts(plan, list(dict.fromkeys(facts)), chooser.rng)
    seen: set[str] = set()
    while True:
        question = chooser.fair(plan, whole_skill(plan.focus.skills[0]), seen)
        seen = {topic(question)} if topic(question) in seen else {*seen, topic(question)}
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


def worksheets(
    household: Household, learners: Sequence[Learner], skills: Sequence[str] = ()
) -> str:
    """One page for each, and then their answer keys."""
    return render(
        "worksheet.html",
        sheets=[
            (learner.name, *_rolls_and_totals(household, learner, skills)) for learner in learners
        ],
        cells=cells,
        asked=_asked,
        answer=wording.answer,
        working=_working,
    )


def _rolls_and_totals(
    household: Household, learner: Learner, skills: Sequence[str]
) -> tuple[list[CrossOff], list[OneAnswer]]:
    today = household.clock.today()
    task = in_hand(household.store, learner, today).to_practice(today)
    focus = Focus.of(learner.settings, skills) if skills else focus_for(learner, task)
    if focus.tables and not focus.skills:
        focus = Focus.of(learner.settings, tables=sorted(focus.tables))
    chooser = Chooser(household.mastery(learner), household.new_rng(), focus, household.dice)
    questions = questions_for(chooser, today)
    chooser.rng.shuffle(questions)
    questions = _in_rounds(questions)
    rolls = [question for question in questions if isinstance(question, CrossOff)]
    totals = sorted(
        (question for question in questions if not isinstance(question, CrossOff)),
        key=cells,
        reverse=True,
    )
    return rolls, totals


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
