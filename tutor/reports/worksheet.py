"""A printable page of rolls and totals, with its answer key on a page of its own."""

from collections import Counter, defaultdict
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
_CELLS_A_ROW = 3
"""A page is 16 rows of three cells. A short total takes one cell, and a long one takes a row."""
_ROLL_CELLS = 6
_LONGEST_SHORT_TOTAL = 14
"""The most characters that fit in one cell."""
_FEWEST_FACTS = 16
_MOST_REPEATS = 4
_REVIEW_SHARE = 0.2


def worksheets(
    household: Household, learners: Sequence[Learner], skills: Sequence[str] = ()
) -> str:
    """An HTML page for each learner, and then their answer keys."""
    sheets = []
    for learner in learners:
        rolls, totals = _rolls_and_totals(household, learner, skills)
        sheets.append((learner.name, rolls, totals))
    return render(
        "worksheet.html",
        sheets=sheets,
        cells=cells,
        asked=_asked,
        answer=wording.answer,
        working=_working,
    )


def _rolls_and_totals(
    household: Household, learner: Learner, skills: Sequence[str]
) -> tuple[list[CrossOff], list[OneAnswer]]:
    """One learner's questions, in the order of the page. The widest totals come first."""
    today = household.clock.today()
    focus = _focus_of_page(household, learner, skills, today)
    chooser = Chooser(household.mastery(learner), household.new_rng(), focus, household.dice)
    questions = _page_of_questions(chooser, today)
    chooser.rng.shuffle(questions)
    questions = _with_repeats_last(questions)
    rolls = [question for question in questions if isinstance(question, CrossOff)]
    totals = [question for question in questions if not isinstance(question, CrossOff)]
    totals.sort(key=cells, reverse=True)
    return rolls, totals


def _focus_of_page(
    household: Household, learner: Learner, skills: Sequence[str], today: date
) -> Focus:
    """The skills that were asked for, or else whatever Practice is keeping to."""
    task = in_hand(household.store, learner, today).to_practice(today)
    focus = Focus.of(learner.settings, skills) if skills else focus_for(learner, task)
    if focus.tables and not focus.skills:
        return Focus.of(learner.settings, tables=sorted(focus.tables))
    return focus


def cells(question: Question) -> int:
    """How many of the page's cells a question takes."""
    if isinstance(question, CrossOff):
        has_a_big_board = question.top - question.first >= 13
        return _ROLL_CELLS + _CELLS_A_ROW if has_a_big_board else _ROLL_CELLS
    if isinstance(question, Total):
        is_short = len(_asked(question)) <= _LONGEST_SHORT_TOTAL
        return 1 if is_short else _CELLS_A_ROW
    return _ROLL_CELLS


def _page_of_questions(chooser: Chooser, today: date) -> list[Question]:
    if chooser.focus.skills:
        return _page_of_skills(chooser, today)
    return _page_of_needs(chooser, today)


def _page_of_skills(chooser: Chooser, today: date) -> list[Question]:
    """A page on which the focus's skills take turns."""
    streams = []
    for skill in chooser.focus.skills:
        plan = chooser.plan(today, skill)
        streams.append(_questions_of_skill(chooser, plan))
    return _as_many_as_fit(_by_turns(streams), _CELLS)


def _page_of_needs(chooser: Chooser, today: date) -> list[Question]:
    """A page of what the learner needs, with two rolls and a little review."""
    plan = chooser.plan(today)
    rng = chooser.rng
    rolls = _two_rolls(chooser, plan)
    needed = _needed_facts(plan, rng)
    room = _CELLS - sum(map(cells, rolls))
    other_facts = [fact for fact in _met_facts(plan, rng) if fact not in needed]
    review_stream = (rng.choice(plan.ways(fact)) for fact in other_facts)
    review = _as_many_as_fit(review_stream, int(room * _REVIEW_SHARE))
    room -= sum(map(cells, review))
    main_stream: Iterable[Question]
    if needed:
        # After a few repeats of each needed fact, more review is used before any further repeat.
        needed_stream = _questions_of_facts(plan, needed, rng)
        first_repeats = islice(needed_stream, _MOST_REPEATS * len(needed))
        main_stream = chain(first_repeats, review_stream, needed_stream)
    else:
        stop = plan.gap or plan.main
        main_stream = _questions_of_skill(chooser, chooser.plan(today, stop.skill))
    return rolls + review + _as_many_as_fit(main_stream, room)


def _two_rolls(chooser: Chooser, plan: Plan) -> list[Question]:
    """A roll on the 13 Up board and a different one on any board, as far as the plan has them."""
    rolls: list[Question] = []
    for place in (sources.WHOLE_BOARDS - 1, sources.WHOLE_BOARDS):
        if stop := next(sources.rolls(plan, place), None):
            avoid = [topic(roll) for roll in rolls]
            rolls.append(chooser.fair(plan, stop, avoid))
    return rolls


def _shuffled(facts: Iterable[Fact], rng: Random) -> list[Fact]:
    return sorted(facts, key=lambda _: rng.random())


def _met_facts(plan: Plan, rng: Random) -> list[Fact]:
    """The plan's facts that the learner has been asked before, shuffled."""
    met = [fact for fact in plan.facts if fact in plan.mastery.fluency.facts]
    return _shuffled(met, rng)


def _needed_facts(plan: Plan, rng: Random) -> list[Fact]:
    """The facts of the gap, those that would show a habit, and those that are being missed.

    If these are few and there is no gap, they are topped up with facts that are being learned.
    """
    met = _met_facts(plan, rng)
    in_gap = _shuffled(_gap_facts(plan), rng)
    urgent = _without_repeats(in_gap, _habit_facts(plan, met), _missed_facts(plan))
    if in_gap or len(urgent) >= _FEWEST_FACTS:
        return urgent
    topped_up = _without_repeats(urgent, _facts_to_learn(plan, met))
    return topped_up[:_FEWEST_FACTS]


def _gap_facts(plan: Plan) -> list[Fact]:
    if not plan.gap:
        return []
    return [fact for fact in plan.facts if fact in plan.gap.facts]


def _habit_facts(plan: Plan, met: Sequence[Fact]) -> list[Fact]:
    """A few of the `met` facts on which one of the learner's habits would give a wrong answer."""
    habits = plan.mastery.habits.named
    telling = {fact for habit in habits for fact in plan.telling_facts(habit)}
    facts = [fact for fact in met if fact in telling]
    return facts[: _FEWEST_FACTS // 2]


def _missed_facts(plan: Plan) -> list[Fact]:
    """The facts that need practice, and that the focus allows."""
    skills = set(plan.focus.skills or SKILLS.keys() - plan.focus.off)
    missed = plan.mastery.needs_practice
    return [fact for fact in missed if fact.skill in skills and plan.ways(fact)]


def _facts_to_learn(plan: Plan, met: Sequence[Fact]) -> list[Fact]:
    """The facts that are being learned, then those of the next stop, and then any to teach."""
    fluency = plan.mastery.fluency
    not_known = [fact for fact in met if not fluency.is_known(fact, plan.day)]
    learning = [fact for fact in not_known if not fluency.is_unchecked(fact, plan.day)]
    coming = [fact for fact in plan.facts_of(plan.main) if not fluency.is_known(fact, plan.day)]
    return learning + coming + sources.to_teach(plan, plan.facts)


def _without_repeats(*groups: Iterable[Fact]) -> list[Fact]:
    """The facts of all the groups in order, each only where it first comes."""
    return list(dict.fromkeys(chain(*groups)))


def _by_turns(streams: Sequence[Iterator[Question]]) -> Iterator[Question]:
    """One question from each stream in turn, without end."""
    return map(next, cycle(streams))


def _questions_of_facts(plan: Plan, facts: Sequence[Fact], rng: Random) -> Iterator[Question]:
    """Go through the facts again and again, asking each in its next way: 7 × 8, then 8 × 7."""
    streams = []
    for fact in facts:
        ways = plan.ways(fact)
        streams.append(cycle(rng.sample(ways, len(ways))))
    return _by_turns(streams)


def _questions_of_skill(chooser: Chooser, plan: Plan) -> Iterator[Question]:
    """Endless questions of the plan's one skill. None comes twice until all have come once."""
    rng = chooser.rng
    if plan.facts:
        facts = _without_repeats(_needed_facts(plan, rng), _met_facts(plan, rng), plan.facts)
        yield from _questions_of_facts(plan, facts, rng)
    seen: set[str] = set()
    while True:
        question = chooser.fair(plan, whole_skill(plan.focus.skills[0]), seen)
        if topic(question) in seen:  # The chooser found nothing new, so start over.
            seen = set()
        seen.add(topic(question))
        yield question


def _as_many_as_fit(questions: Iterable[Question], room: int) -> list[Question]:
    """Take questions until one does not fit in what is left of `room` cells."""
    chosen = []
    for question in questions:
        room -= cells(question)
        if room < 0:
            break
        chosen.append(question)
    return chosen


def _with_repeats_last(questions: Sequence[Question]) -> list[Question]:
    """Put each fact once before any comes again, so that no answer is near enough to copy."""
    times_seen = Counter[str]()
    passes: dict[int, list[Question]] = defaultdict(list)
    for question in questions:
        passes[times_seen[topic(question)]].append(question)
        times_seen[topic(question)] += 1
    return list(chain(*passes.values()))


def _asked(question: OneAnswer) -> str:
    """A question as it is printed, up to the blank for its answer."""
    if isinstance(question, Puzzle):
        return question.arithmetic
    if isinstance(question, Compare):
        return f"{wording.arithmetic(question)}. {wording.sentence(question)}"
    if question.operation.is_equation:
        return f"{question.arithmetic}.  ? is"
    return f"{question.arithmetic} ="


def _working(question: OneAnswer) -> str:
    """The steps for the answer key. A single step is left out, except for a comparison."""
    steps = worked_skill(question).strategy(question).steps
    if len(steps) > 1 or isinstance(question, Compare):
        return "; ".join(map(str, steps))
    return ""
