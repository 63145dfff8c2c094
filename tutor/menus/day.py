"""The day: what is to do next, and going there."""

from functools import partial

from tutor.activities.practice.overview import Overview
from tutor.activities.practice.round_names import heading
from tutor.activities.practice.today import Today
from tutor.menus.practice import ANOTHER_SET, answering, getting_ready, practicing
from tutor.menus.steps import Dialog, Option, Say
from tutor.menus.visit import Visit


def _today(visit: Visit) -> Today:
    return Today(Overview(visit.household, visit.learner))


def next_up(visit: Visit, today: Today) -> Option:
    """Home's first option: a set that was left, a round, the rest of a task, or more practice."""
    overview = today.overview
    left = visit.left_set
    go_on = partial(going_on, visit)
    if left and left.left_at and not left.corner.day:
        return Option("Go on", go_on, f"with {left.left_at}")
    if today.round:
        label = "Go on" if today.has_begun else "Start"
        return Option(label, go_on, heading(today.round))
    if not today.has_played:
        label = "Do your drill" if today.drill else "Play your game"
        return Option(label, partial(game_round, visit), heading(None))
    if task := overview.assignment:
        finish = partial(practicing, visit, task.skills, overview.left_to_do, task.tables)
        return Option("Finish your task", finish, task.for_a_child)
    return Option("More practice", go_on, "a few more, if you like")


def going_on(visit: Visit) -> Dialog[None]:
    """Go on with the practice that was left, or else with the day's rounds, or else a new set."""
    from tutor.activities.practice.day import Day
    from tutor.activities.practice.practice import Practice

    left = visit.left_set
    if isinstance(left, Day) and left.left_at:
        return answering(visit, left, partial(_after_the_rounds, visit))
    if isinstance(left, Practice) and left.left_at:
        return answering(visit, left)
    if _today(visit).round:
        return _rounds(visit)
    return practicing(visit)


def rest_of_the_day(visit: Visit) -> Dialog[None]:
    """Do whatever is left of the day's four rounds, and no more."""
    today = _today(visit)
    if today.round:
        yield from _rounds(visit)
    elif not today.has_played:
        yield from game_round(visit)
    else:
        yield Say("Today's rounds are all done.")


def _rounds(visit: Visit) -> Dialog[None]:
    from tutor.activities.practice.day import Day

    if (yield from getting_ready(visit)):
        visit.end_left_set()
        day = Day(visit.household, visit.learner)
        yield from answering(visit, day, partial(_after_the_rounds, visit))


def _after_the_rounds(visit: Visit) -> list[Option]:
    """The buttons of the rounds' ending. Enter starts whatever is next, usually the game."""
    today = _today(visit)
    onward = next_up(visit, today)
    buttons = [Option(onward.label.lower(), onward.value, key="enter")]
    if not today.is_done:
        buttons.append(Option("more practice", ANOTHER_SET, key="m"))
    return buttons


def game_round(visit: Visit) -> Dialog[object]:
    """The day's last round: an assigned drill, or else the next game of the league."""
    from tutor.menus.drills import drilling
    from tutor.menus.league import the_days_game

    today = _today(visit)
    if today.drill and today.drill.challenge:
        return drilling(visit, today.drill.challenge)
    return the_days_game(visit)
