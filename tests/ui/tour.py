"""Ways to reach each screen, and to get through an activity on the screens."""

from random import Random

from textual.containers import VerticalScroll
from textual.widgets import Tabs

from exercises.challenges import Challenge
from tests.players import TYPED, play_to_the_end, right_answer
from tutor.activities.core.prompt import Ask
from tutor.activities.practice.practice import Practice
from tutor.menus.drills import drilling
from tutor.menus.games import starting
from tutor.menus.practice import answering, practicing
from tutor.ui.art.text import width_of
from tutor.ui.widgets.art import Art

KEYS_FROM_HOME = {
    "home": "",
    "learners": "l",
    "new-learner": "l+",
    "remove": "l-",
    "help": "?",
    "total": "1hh",
    "second-try": "199\n",
    "cross-off": "2s\x0b\n5 7 ",
    "review": "2s\x0b\n5 7 \n\n",
    "map": "2",
    "my-facts": "2f\t\t",
    "prizes": "2p",
    "skills": "2s",
    "lesson": "2l",
    "league": "3",
    "league-lesson": "31",
    "games": "c",
    "rivals": "cr",
    "puzzles": "6",
    "puzzle": "61",
    "target": "63",
    "bests": "4b",
    "set-up": "c4",
    "seats": "c4\x0b\n",
    "13-up": "c1\n\n",
    "35-up": "c6\n\n",
    "game-over": "c1\n" + "\n\t\t\n\n\n\n\n" * 3,
    "game-review": "c1\n" + "\n\t\t\n\n\n\n\n" * 3,
    "color-up": "c7\n\n\n\n",
    "coach": "c7\n\n\n\no",
    "drills": "4",
    "drill": "42\n\n\n5 ",
    "drill-results": "42\n\n\n" + "5 \n\n" * 3,
    "progress": "5",
    "details": "5d",
    "report-skills": "5d\t",
    "facts": "5d\t\t",
    "days": "5d\t\t\t\t\t",
    "day": "5d\t\t\t\t\t\n",
    "calendar": "5d\t\t\t\t",
    "settings": "s",
    "practice-settings": "s1",
    "focus": "s3",
    "look": "s5",
    "grown-ups": "g",
    "register": "g\t",
    "add-pupils": "gn",
    "class-list": "gnAl, Bo, Room 4\n",
    "assign": "ga",
    "more": "gm",
}


def give_a_history(household, learner):
    play_to_the_end(Practice(household, learner, count=6), Random(1), carelessness=0.3)


async def go_to(user, name):
    for place, key in enumerate(KEYS_FROM_HOME[name]):
        if not name.startswith("game-") or user.is_playing or place < 3:
            await user.type(key)
    if name == "game-review":
        await user.waits(3)
        await user.type("v")
    return await user.waits(0)


def practice(*skills, count=None):
    return lambda visit: practicing(visit, skills, count)


def these(*questions):
    return lambda it: answering(it, Practice(it.household, it.learner, questions=questions))


def game(setup):
    return lambda visit: starting(visit, setup)


def drill(*setting):
    return lambda visit: drilling(visit, Challenge(*setting))


async def assert_fits(user):
    """No drawing is cut off, and nothing lies outside the window unless it scrolls."""
    await user.sees()
    screen = user.app.screen
    for widget in (it for it in screen.query("#body *") if it.region.area):
        if isinstance(widget, Art):
            assert max(map(width_of, widget.lines), default=0) <= widget.size.width, widget
            assert not any(widget.lines[widget.size.height :]), widget
        if not any(isinstance(it, VerticalScroll | Tabs) for it in widget.ancestors):
            room = screen.query_one("#body").region
            assert room.contains_region(widget.region), widget


async def answer_to_the_end(user, rng, carelessness=0.0):
    activity = user.app.screen.activity
    while user.is_playing and user.app.screen.activity is activity:
        await assert_fits(user)
        if (prompt := user.prompt).ask not in TYPED:
            await user.type("\n")
        elif prompt.can_hint and rng.random() < carelessness:
            await user.type("hh")
            await assert_fits(user)
            await user.type("\t")
        elif prompt.ask is Ask.CHOICE:
            await user.type(right_answer(prompt, rng))
        else:
            moves = activity.moves
            await user.type(right_answer(prompt, rng) + "\n")
            if prompt.ask is Ask.MARKS and activity.moves == moves:
                await user.type("\n")
    await assert_fits(user)
