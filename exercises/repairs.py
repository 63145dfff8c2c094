"""Teaching against a habit, on the learner's own miss."""

import content
from exercises.hints import dice_used
from exercises.lessons import LessonStep
from exercises.mistakes import mark_slips, total_slips
from exercises.phrases import signed
from exercises.questions import SUM, CrossOff, Total
from exercises.skills import worked_skill
from exercises.skills.base import Slip
from exercises.strategies import Strategy, hops, sum_step, worded
from exercises.thirteen_up.solver import WayKind

_MOST_HOPS = 9
_OF_COUNTING = ("one-too-few", "one-too-many", "next-number", "number-before")
_SEARCH = [kind for kind in WayKind if kind not in (WayKind.ONE_BLACK, WayKind.MANY_DICE)]


def _slip(habit: str, question: Total | CrossOff, number: int) -> Slip:
    if isinstance(question, Total):
        slips = [slip for some in total_slips(question) for slip in some]
    else:
        slips = list(mark_slips(question))
    return next((slip for slip in slips if slip[:2] == (habit, number)), Slip(habit, number))


def repair_words(habit: str, question: Total | CrossOff, number: int) -> str:
    """`number` is the wrong total, the false mark, or the number that was missed."""
    working = _slip(habit, question, number).working
    return content.words("mistakes", habit, "repair", given=signed(number), working=working)


def repair_strategy(habit: str, question: Total) -> Strategy:
    """The usual way to work it, unless another shows better where this habit goes wrong."""
    if question.operation is SUM and len(question.terms) == 2:
        start, change = question.terms if min(question.terms) < 0 else sorted(question.terms)[::-1]
        ones = start - 10
        step = 1 if change > 0 else -1
        if habit in _OF_COUNTING and 0 < abs(change) <= _MOST_HOPS:
            line = hops(start, *[step] * abs(change))[1]
            way = "on" if change > 0 else "back"
            whole = [sum_step(start, change)]
            return worded("count-hops", whole, line, start=start, way=way, hops=abs(change))
        if habit == "smaller-from-larger" and 0 < ones < -change < 10:
            rest = -change - ones
            sizes = {"ones": ones, "rest": rest, "taken": -change}
            return worded("down-to-ten", *hops(start, -ones, -rest), **sizes)
    return worked_skill(question).strategy(question)


def repair_lesson(habit: str, question: Total | CrossOff, number: int) -> list[LessonStep]:
    """What they did, and then the right way for them to work."""
    words = repair_words(habit, question, number)
    if isinstance(question, CrossOff):
        opening = LessonStep(say=words, dice=question.dice, top=question.top)
        return [opening, *_search(question)]
    way = repair_strategy(habit, question)
    picture = _slip(habit, question, number).picture
    return [
        LessonStep(
            say=f"For {question.arithmetic}, you said {signed(number)}. {words}", picture=picture
        ),
        working_step(question, way),
    ]


def working_step(question: Total, way: Strategy) -> LessonStep:
    """A step that gives the plan, and asks for the answer."""
    on_the_way = ". ".join(map(str, way.steps[:-1]))
    return LessonStep(
        say=way.plan,
        why=f"{on_the_way}." if on_the_way else way.nudge,
        sum=question.arithmetic,
        answer=question.answer,
        dice=question.dice,
        white=question.operator,
        picture=way.picture,
    )


def _search(roll: CrossOff) -> list[LessonStep]:
    """One number by each kind of way, in the order that a search takes them."""
    simplest = [ways[0] for ways in roll.ways.values()]
    steps = []
    crossed = roll.crossed | {way.value for way in simplest if way.kind is WayKind.ONE_BLACK}
    for kind in _SEARCH:
        if of_kind := [way for way in simplest if way.kind is kind]:
            way = of_kind[0]
            nudge = content.words("hints", "nudges", kind)
            steps.append(
                LessonStep(
                    say=nudge if way.size > 1 else f"{nudge} Type what it shows.",
                    line=nudge,
                    why="Black adds, and red takes away."
                    if way.size > 1
                    else f"It shows {way.value}.",
                    sum=str(way) if way.size > 1 else "",
                    answer=way.value,
                    dice=roll.dice,
                    lit=dice_used(roll.dice, way),
                    top=roll.top,
                    crossed=crossed,
                )
            )
            crossed |= {way.value for way in of_kind[1:]}
    return steps
