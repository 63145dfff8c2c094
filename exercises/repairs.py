"""Teaching against a habit, on the learner's own miss."""

import content
from exercises.hints import dice_used
from exercises.lessons import LessonStep
from exercises.mistakes import mark_slips, total_slips
from exercises.phrases import signed
from exercises.questions import SUM, CrossOff, Total
from exercises.skills import worked_skill
from exercises.skills.base import Slip
from exercises.strategies import Strategy, hops, hops_of_one, sum_step, worded
from exercises.thirteen_up.solver import Way, WayKind

_MOST_HOPS = 9
_COUNTING_HABITS = ("one-too-few", "one-too-many", "next-number", "number-before")
_KINDS_TO_SEARCH = [kind for kind in WayKind if kind not in (WayKind.ONE_BLACK, WayKind.MANY_DICE)]


def _slip(habit: str, question: Total | CrossOff, number: int) -> Slip:
    """The slip by which this habit gives this number. If none does, one with no working."""
    if isinstance(question, Total):
        own_slips, common_slips = total_slips(question)
        slips = [*own_slips, *common_slips]
    else:
        slips = list(mark_slips(question))
    for slip in slips:
        if slip.kind == habit and slip.answer == number:
            return slip
    return Slip(habit, number)


def repair_words(habit: str, question: Total | CrossOff, number: int) -> str:
    """What to say about a habit. `number` is the wrong total, false mark or missed number."""
    working = _slip(habit, question, number).working
    return content.words("mistakes", habit, "repair", given=signed(number), working=working)


def repair_strategy(habit: str, question: Total) -> Strategy:
    """The usual way to work it, unless another shows better where this habit goes wrong."""
    if question.operation is SUM and len(question.terms) == 2:
        start, change = question.terms
        if 0 <= start < change:
            start, change = change, start  # Count on from the bigger number.
        if habit in _COUNTING_HABITS and 0 < abs(change) <= _MOST_HOPS:
            return _count_hops(start, change)
        ones = start - 10
        taken = -change
        if habit == "smaller-from-larger" and 0 < ones < taken < 10:
            rest = taken - ones
            steps, line = hops(start, -ones, -rest)
            return worded("down-to-ten", steps, line, ones=ones, rest=rest, taken=taken)
    return worked_skill(question).strategy(question)


def _count_hops(start: int, change: int) -> Strategy:
    """Count on or back along a number line, one hop at a time."""
    way = "on" if change > 0 else "back"
    steps = [sum_step(start, change)]
    line = hops_of_one(start, change)
    return worded("count-hops", steps, line, start=start, way=way, hops=abs(change))


def repair_lesson(habit: str, question: Total | CrossOff, number: int) -> list[LessonStep]:
    """A lesson that says what the learner did, and then has them work it the right way."""
    words = repair_words(habit, question, number)
    if isinstance(question, CrossOff):
        opening = LessonStep(say=words, dice=question.dice, top=question.top)
        return [opening, *_search_steps(question)]
    way = repair_strategy(habit, question)
    picture = _slip(habit, question, number).picture
    reminder = f"For {question.arithmetic}, you said {signed(number)}."
    opening = LessonStep(say=f"{reminder} {words}", picture=picture)
    return [opening, working_step(question, way)]


def working_step(question: Total, way: Strategy) -> LessonStep:
    """A step that gives the plan, and asks for the answer."""
    on_the_way = ". ".join(map(str, way.steps[:-1]))
    why = f"{on_the_way}." if on_the_way else way.nudge
    return LessonStep(
        say=way.plan,
        why=why,
        sum=question.arithmetic,
        answer=question.answer,
        dice=question.dice,
        white=question.operator,
        picture=way.picture,
    )


def _search_steps(roll: CrossOff) -> list[LessonStep]:
    """Steps that find one number by each kind of way, in the order that a search takes them."""
    simplest = [ways[0] for ways in roll.ways.values()]
    on_black_dice = {way.value for way in simplest if way.kind is WayKind.ONE_BLACK}
    crossed = roll.crossed | on_black_dice
    steps = []
    for kind in _KINDS_TO_SEARCH:
        of_kind = [way for way in simplest if way.kind is kind]
        if not of_kind:
            continue
        asked, *others = of_kind
        steps.append(_search_step(roll, asked, crossed))
        crossed |= {way.value for way in others}
    return steps


def _search_step(roll: CrossOff, way: Way, crossed: frozenset[int]) -> LessonStep:
    """A step that lights the dice of one way, and asks for the number that they make."""
    nudge = content.words("hints", "nudges", way.kind)
    if way.size > 1:
        say = nudge
        why = "Black adds, and red takes away."
        arithmetic = str(way)
    else:
        say = f"{nudge} Type what it shows."
        why = f"It shows {way.value}."
        arithmetic = ""
    return LessonStep(
        say=say,
        line=nudge,
        why=why,
        sum=arithmetic,
        answer=way.value,
        dice=roll.dice,
        lit=dice_used(roll.dice, way),
        top=roll.top,
        crossed=crossed,
    )
