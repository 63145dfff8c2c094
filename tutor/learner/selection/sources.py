"""What each round would like to ask, the most wanted first. laws.py says what it may."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from exercises.habits import ROLLS
from exercises.path import HOMES, Stop, whole_skill
from exercises.skills.base import Fact
from tutor.learner.model.habits import Habit
from tutor.learner.selection.plan import Plan

Pick = Fact | Stop
"""A fact, or a stop that has none and stands for a fresh question of its kind."""
WHOLE_BOARDS = 2
"""The first rolls of a day are on the whole 13 Up board, so that weeks can be compared."""
ROLLS_A_ROUND = WHOLE_BOARDS + 1


def warm_up(plan: Plan) -> Iterator[Pick]:
    """Whatever is due. Stops in doubt come first, and then learning and checks take turns."""
    if not plan.met:
        yield from learn(plan, 0)  # The very first question is of what the learner came for.
    yield from _doubts(plan)
    turns = [_learning, _stop_checks, _learning, _still_to_check, _learning, _suspicions]
    first = plan.mastery.total.asked_on(plan.day) % len(turns)
    for source in turns[first:] + turns[:first]:
        yield from source(plan)


def learn(plan: Plan, place: int) -> Iterator[Pick]:
    """One stop's new facts among known ones. With no stop left, checks and then puzzles."""
    if plan.focus.is_by_hand:
        yield from _chosen(plan)
        return
    if plan.gap:
        yield from _of_gap(plan, plan.gap)
    if plan.next_stop:
        yield from _of_stop(plan, plan.next_stop, has_room=_has_room(plan, plan.next_stop))
    elif 2 * place >= plan.constants.learn_size:
        yield from _puzzles(plan)
    yield from _doubts(plan)
    yield from _learning(plan)
    yield from (fact for fact in _again(plan) if not plan.met[fact].was_quick)
    yield from _stop_checks(plan)
    yield from (fact for fact in _still_to_check(plan) if not _was_learned(plan, fact))
    if plan.next_stop:
        yield from _of_stop(plan, plan.next_stop, has_room=True)
    else:
        yield from _puzzles(plan)
    yield from _again(plan)


def rolls(plan: Plan, place: int) -> Iterator[Stop]:
    """Two rolls on the 13 Up board, one on any board, and a longer total; then the same again."""
    place %= plan.constants.rolls_size
    if place >= WHOLE_BOARDS and not plan.focus.is_by_hand:
        boards = [stop for stop in plan.stops if stop.uses_board and stop.skill != ROLLS]
        totals = [stop for stop in plan.stops if stop.is_long and stop.skill != "puzzle"]
        further = boards if place < ROLLS_A_ROUND else totals
        further = _longest_waiting_first(plan, further)
        yield from sorted(further, key=lambda stop: not plan.is_ahead(stop))
    yield from plan.thirteen_up[:1]


def review(plan: Plan) -> list[Fact]:
    """The facts that have been met or passed, the least asked first, to fill out a round."""
    facts = [fact for fact in plan.facts if _is_in_play(plan, fact)]
    return sorted(facts, key=lambda fact: (_times_today(plan, fact), _last_asked(plan, fact)))


def telling(plan: Plan, habit: Habit) -> Iterator[Pick]:
    """What could show a habit, other than a roll."""
    facts = set(plan.telling_facts(habit))
    yield from (fact for fact in review(plan) if fact in facts)
    for stop in reversed(plan.stops):
        if stop.skill == habit.skill and not (stop.facts or stop.uses_board):
            yield stop


def to_teach(plan: Plan, facts: Iterable[Fact]) -> list[Fact]:
    """Those of the facts that are new, and unlikely to be quick already."""
    return [fact for fact in facts if plan.mastery.journey.is_to_teach(fact, plan.day)]


# What is due


def _learning(plan: Plan) -> list[Fact]:
    """The unsafe facts that have not been asked today.

    Those last missed come first, and then those from the starting point on. Within each group, the
    nearest to an even chance of being quick come first, since they have the most to gain.
    """

    def order(fact: Fact) -> tuple[bool, bool, float]:
        fluency = plan.mastery.fluency
        was_last_right = plan.met[fact].recent[-1]
        chance = fluency.chance(fact, plan.day)
        return was_last_right, fluency.is_behind(fact), abs(chance - 0.5)

    unsafe = [fact for fact in plan.met if fact in plan.facts and _is_unsafe(plan, fact)]
    return sorted(fresh(plan, unsafe), key=order)


def _still_to_check(plan: Plan) -> list[Fact]:
    """The facts that await a second day or were skipped, and then those that have faded.

    The tables and what leads to them come first, from the top down.
    """

    def order(fact: Fact) -> tuple[bool, bool, bool]:
        is_basic = fact in HOMES and HOMES[fact].is_basic
        return _was_learned(plan, fact), not is_basic, fact not in plan.met

    is_unchecked = plan.mastery.fluency.is_unchecked
    unchecked = [fact for fact in reversed(plan.facts) if is_unchecked(fact, plan.day)]
    return sorted(fresh(plan, unchecked), key=order)


def _stop_checks(plan: Plan) -> Iterator[Fact]:
    """Facts of each past stop that may still hide a gap, the most doubtful stop first."""
    gaps = plan.mastery.gaps
    unsettled = [stop for stop in reversed(plan.stops) if not gaps.is_settled(stop)]
    for stop in sorted(unsettled, key=lambda stop: -gaps.records[stop.key].doubt):
        if plan.mastery.journey.is_past(stop):
            yield from _hardest_first(plan, fresh(plan, plan.facts_of(stop)))


def _doubts(plan: Plan) -> Iterator[Fact]:
    """More facts of a stop whose few checks were mostly missed or slow, to see if it is a gap."""
    for stop in filter(plan.mastery.journey.is_past, plan.stops):
        checked = [plan.met[fact] for fact in stop.facts if fact in plan.met]
        stumbled = sum(not record.quick_days for record in checked)
        has_few_checks = 0 < len(checked) < plan.constants.checks_in_doubt
        if has_few_checks and 2 * stumbled >= len(checked):
            yield from (fact for fact in plan.facts_of(stop) if fact not in plan.met)


def _suspicions(plan: Plan) -> Iterator[Pick]:
    """Whatever could show one of the habits that today should ask about."""
    return chain.from_iterable(telling(plan, habit) for habit in plan.habits)


# Teaching


def _chosen(plan: Plan) -> Iterator[Pick]:
    """What was chosen by hand: a stop, or else skills and tables, which take turns."""
    if plan.focus.stop and not plan.focus.stop.facts:
        yield plan.focus.stop
    skills = plan.focus.skills or [plan.main.skill]
    for skill in sorted(skills, key=lambda skill: plan.mastery.skills[skill].last_asked):
        facts = [fact for fact in plan.facts if fact.skill == skill]
        if not (facts or plan.focus.stop):
            yield whole_skill(skill)
        yield from _teaching(plan, facts, to_teach(plan, facts))
        rest = chain(
            _learning(plan),
            _missed_a_while_ago(plan),
            _still_to_check(plan),
            _again(plan),
            review(plan),
        )
        yield from (fact for fact in rest if fact.skill == skill)


def _missed_a_while_ago(plan: Plan) -> list[Fact]:
    long_ago = plan.mastery.total.asked - plan.constants.window
    missed = [fact for fact in plan.mastery.needs_practice if fact in plan.facts]
    return [fact for fact in missed if _last_asked(plan, fact) <= long_ago]


def _of_gap(plan: Plan, gap: Stop) -> Iterator[Pick]:
    """All of a gap's facts, every day. None is skipped for being likely."""
    if not gap.facts:
        yield gap
    facts = plan.facts_of(gap)
    yield from (fact for fact in facts if fact not in plan.met)
    yield from fresh(plan, facts)
    yield from _teaching(plan, facts, [])


def _of_stop(plan: Plan, stop: Stop, *, has_room: bool) -> Iterator[Pick]:
    """What teaches a stop. With no room for new facts, it keeps to those that have been met."""
    facts = [fact for fact in plan.facts_of(stop) if has_room or fact in plan.met]
    if not stop.facts:
        yield stop
    yield from _teaching(plan, facts, to_teach(plan, facts))


def _teaching(plan: Plan, facts: Sequence[Fact], new: Sequence[Fact]) -> Iterator[Fact]:
    """The facts that are not yet steady, and then the `new` ones to teach.

    With none to teach, the unmet facts are checked: the hardest first, unless a miss is standing.
    """
    met = [fact for fact in facts if fact in plan.met]
    unsteady = [fact for fact in met if not plan.met[fact].is_steady]
    shaky = [fact for fact in unsteady if not _is_set_aside(plan, fact)]
    yield from sorted(shaky, key=lambda fact: _last_asked(plan, fact))
    unmet = [fact for fact in facts if fact not in plan.met]
    has_a_miss_standing = any(plan.met[fact].run == 0 for fact in met)
    if new:
        yield from new
    elif has_a_miss_standing:
        yield from unmet
    else:
        yield from _hardest_first(plan, unmet)


def _is_set_aside(plan: Plan, fact: Fact) -> bool:
    """Whether a fact was missed twice running. It then comes once a day, to leave room."""
    return plan.met[fact].recent[-2:] == [False, False]


def _again(plan: Plan) -> list[Fact]:
    """The facts that have come today already, and are not yet safe."""
    asked = [fact for fact in review(plan) if _times_today(plan, fact)]
    return [fact for fact in asked if _is_unsafe(plan, fact) and not _is_set_aside(plan, fact)]


def _puzzles(plan: Plan) -> list[Stop]:
    """The stops with neither facts nor a board: any never tried, and then rated puzzles first.

    On a pipe, where puzzles are turned off, the other kinds stand in for them.
    """

    def order(stop: Stop) -> tuple[bool, bool, bool]:
        was_asked = plan.mastery.journey.records[stop.key].asked > 0
        return was_asked, not stop.is_endless, stop.skill != "puzzle"

    others = [stop for stop in plan.stops if not (stop.facts or stop.uses_board)]
    return sorted(_longest_waiting_first(plan, others), key=order)


def _has_room(plan: Plan, stop: Stop) -> bool:
    """Whether the stop's new facts may come ahead of review.

    Only facts that have given trouble take up room, and none from before the starting point.
    """
    is_behind = plan.mastery.fluency.is_behind
    troubled = []
    for fact, record in plan.met.items():
        if record.has_stumbled and fact in HOMES and not is_behind(fact):
            troubled.append(record)
    new_today = sum(record.first_day == plan.day for record in troubled)
    if new_today < plan.constants.fewest_new:
        return True
    in_work = sum(not record.learned_on for record in troubled)
    is_begun = plan.mastery.journey.records[stop.key].asked > 0
    return is_begun and in_work < plan.constants.most_in_work


def _is_unsafe(plan: Plan, fact: Fact) -> bool:
    """Whether a fact has been missed or slow, and may be again. A known fact is let off once."""
    fluency = plan.mastery.fluency
    stumbles = plan.met[fact].stumbles
    if stumbles > 1:
        return fluency.chance(fact, plan.day) < plan.constants.safe_chance
    return stumbles > 0 and not fluency.is_known(fact, plan.day)


def _hardest_first(plan: Plan, facts: Sequence[Fact]) -> list[Fact]:
    """Sort facts for checking: the unmet before the met, and the hardest first.

    A fact with the same answer as one of the latest new facts waits, or else every division would
    come to 9.
    """
    latest = list(plan.met)[-plan.constants.spacing :]
    just_given = {plan.facts[fact][0].answer for fact in latest if fact in plan.facts}

    def order(fact: Fact) -> tuple[bool, bool, float]:
        is_repetitive = plan.facts[fact][0].answer in just_given
        return fact in plan.met, is_repetitive, plan.mastery.fluency.chance(fact, plan.day)

    return sorted(facts, key=order)


def _longest_waiting_first(plan: Plan, stops: Sequence[Stop]) -> list[Stop]:
    return sorted(stops, key=lambda stop: plan.mastery.gaps.records[stop.key].last_asked)


def fresh(plan: Plan, facts: Iterable[Fact]) -> list[Fact]:
    """Those of the facts that are in play, and have not come today."""
    return [fact for fact in facts if _is_in_play(plan, fact) and not _times_today(plan, fact)]


def _is_in_play(plan: Plan, fact: Fact) -> bool:
    """Whether a fact has been met, or needs no teaching first."""
    return fact in plan.met or fact not in HOMES or plan.mastery.journey.is_past(HOMES[fact])


def _was_learned(plan: Plan, fact: Fact) -> bool:
    return fact in plan.met and plan.met[fact].learned_on > 0


def _times_today(plan: Plan, fact: Fact) -> int:
    return plan.met[fact].times_on(plan.day) if fact in plan.met else 0


def _last_asked(plan: Plan, fact: Fact) -> int:
    return plan.met[fact].last_asked if fact in plan.met else 0
