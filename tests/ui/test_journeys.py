import threading
from random import Random

import pytest

from exercises.challenges import Challenge
from exercises.path import STOPS
from exercises.skills import SKILLS
from tests.helpers import roll, taught
from tests.players import TYPED, play_to_the_end, right_answer
from tutor.activities.core.prompt import Ask
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.practice.practice import Practice
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.learner.model.mastery import Mastery
from tutor.ui.drawing.text import width_of
from tutor.ui.routes import Route

pytestmark = pytest.mark.long


def assert_fits(user):
    body = user.app.screen.body
    lines = body._draw(*body.size)
    assert max(map(width_of, lines), default=0) <= body.size.width
    assert not any(lines[body.size.height :])


async def answer_to_the_end(user, rng, carelessness=0.0):
    await user.sees()
    while (prompt := user.prompt).ask is not Ask.OVER:
        assert_fits(user)
        if prompt.ask not in TYPED:
            await user.type("\n")
        elif prompt.can_hint and rng.random() < carelessness:
            await user.type("hh")
            assert_fits(user)
            await user.type("\t")
        elif prompt.ask is Ask.CHOICE:
            await user.type(right_answer(prompt, rng))
        else:
            await user.type(right_answer(prompt, rng) + "\n")
            if (
                user.prompt.ask is Ask.MARKS
                and user.prompt.enter == "mark / done"
                and user.prompt.dice == prompt.dice
            ):
                await user.type("\n")
    assert_fits(user)


async def test_a_first_run_goes_from_a_name_to_a_summary(screens, household):
    async with screens() as user:
        assert "What is your name?" in await user.sees()
        await user.type("Ada\n")
        assert "What are you working on?" in await user.sees()
        await user.type("3")
        assert "Lesson · Times 2" in await user.sees()
        await user.type("\t")
        assert "Multiply the green dice." in await user.sees()
        await answer_to_the_end(user, Random(1))
        assert "You did 10 questions. Every one right!" in await user.sees()
        await user.type("\x1b")
        assert "Dice Tutor" in await user.sees()
    assert len(list(household.store.log(household.store.find("Ada")))) == 10


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_every_skill_fits_with_its_hints_and_reviews(screens, ada, size):
    async with screens(size=size) as user:
        for skill in SKILLS:
            user.app.go(Route.PRACTICE, [skill], 5)
            await answer_to_the_end(user, Random(skill), carelessness=0.6)
            assert user.app.practice_set.summary.headline.startswith("You did 5 ")


@pytest.mark.parametrize(
    ("key", "players", "size"),
    [
        *((key, kind.sizes[-1], (80, 24)) for key, kind in GAMES.items()),
        ("35-up", 4, (70, 21)),
        ("color-up-advanced", 4, (80, 24)),
        ("color-up-advanced", 8, (70, 21)),
    ],
)
async def test_every_game_is_played_to_its_end(screens, household, key, players, size):
    guest = household.store.guest
    setup = Setup(GAMES[key], seated([guest, guest], players - 2))
    taught(household.store, guest)
    async with screens(guest, lambda app: app.go(Route.GAME, setup), size) as user:
        await answer_to_the_end(user, Random(key), carelessness=0.2)
        assert "win" in user.prompt.text
        assert "rematch" in await user.sees()
        await user.type("\n")
        assert user.prompt.ask is not Ask.OVER


async def test_a_game_is_set_up_left_and_continued(screens, ada):
    async with screens() as user:
        await user.click("c games")
        await user.type("3\n\n")
        await user.type("4 \x1b")
        await user.press("end")
        assert "13 Up Steals with Robo, turn 1 of 3" in await user.sees()
        await user.click("Continue")
        assert "4●" in await user.sees()


async def test_the_mouse_marks_and_unmarks(screens, ada, clock):
    async with screens(opening=lambda app: app.go(Route.PRACTICE, ["13-up"])) as user:
        user.app.practice_set.task = CrossOffTask(roll([5, 9], [3]), clock)
        await user.type("5 ")
        await user.click(" 11 ")
        await user.click(" 5● ")
        await user.click("mark / done")
        assert "5 numbers are still hiding." in await user.sees()


async def test_a_wrong_answer_then_enter_held_down(screens, household, ada):
    async with screens(
        opening=lambda app: app.go(
            Route.PRACTICE,
        )
    ) as user:
        await user.type("1\n")
        await user.type("\n", seconds=0.5)
        await user.type("\n" * 30, seconds=0.03)
        assert "Try again" in await user.sees()
    assert len(list(household.store.log(ada))) == 1


async def test_the_keypad_minus_is_a_minus(screens, household, ada):
    async with screens(opening=lambda app: app.go(Route.PRACTICE, ["red-penalty"])) as user:
        await user.press("subtract")
        await user.type("7\n")
    assert next(iter(household.store.log(ada))).response.typed == ("-7",)


@pytest.mark.parametrize("name", ["[/", "[red]Al", "<b>Al</b>", "=1+1", "O'Brien", "A/B", "さくら"])
async def test_a_name_is_shown_as_typed_everywhere(screens, name):
    async with screens() as user:
        await user.type(name)
        for keys in ("", "\n3", "\x1b", "l", "=", "\x1b-", "n\x1bc\n", "\n\t\n"):
            await user.type(keys)
            assert name in await user.sees()


async def test_learners_are_picked_renamed_and_removed(screens, household, ada):
    household.store.add_learner("Sam")
    async with screens() as user:
        assert "Who is playing?" in await user.sees()
        await user.type("+sam \n")
        assert "Sam already exists" in await user.sees()
        await user.type("\b\b\b\b  \n")
        assert "A name is needed" in await user.sees()
        await user.type("\x1b=\b\b\bEve\n-\n")
        assert [it.name for it in household.store.learners] == ["Eve", "Sam"]
        await user.type("-y")
        await user.comes_to_see("To undo that")
        assert [it.name for it in household.store.learners] == ["Sam"]


async def test_help_opens_and_closes_on_every_screen(screens, ada):
    async with screens() as user:
        for keys in ("", "1", "\x1b2", "\x1bc", "\n", "\n", "\x1bl", "+"):
            await user.type(keys)
            before = await user.sees()
            await user.type("?")
            assert await user.sees() != before
            await user.type("???")
            assert await user.sees() == before


async def test_a_small_window_asks_for_room_and_loses_nothing(screens, ada):
    async with screens(opening=lambda app: app.go(Route.PRACTICE, ["35-up"])) as user:
        await user.type("3 1")
        before = await user.sees()
        await user.pilot.resize_terminal(40, 12)
        await user.type("9\n")
        assert "make the window bigger" in await user.sees()
        await user.pilot.resize_terminal(80, 24)
        assert await user.sees() == before


async def test_the_coach_draws_its_charts(screens, household):
    setup = Setup(GAMES["color-up"], seated([household.store.guest] * 2, 0), own_dice=True)
    async with screens(household.store.guest, lambda app: app.go(Route.GAME, setup)) as user:
        await user.type("9\n2\no")
        await user.sees()
        await user.app.workers.wait_for_complete()
        assert "56 in 100" in await user.sees()


async def test_typing_on_as_time_ends_leaks_nothing(screens, household, ada, clock):
    async with screens(
        opening=lambda app: app.go(Route.DRILL, Challenge("13", 30, 2, "x"))
    ) as user:
        await user.type("\n\n\n")
        clock.advance(29.5)
        await user.type("1 2\n3\n4\n5 \n6\n\nmp7\n", seconds=0.2)
        assert "Time!" in await user.sees()
        await user.type("8", seconds=5)
        await user.type("\n", seconds=0.2)
        assert "Time!" in await user.sees()
        await user.type("\n", seconds=2)
        assert "roll 2 of 2" in await user.sees()
        assert "●" not in await user.sees()
    assert [mark.number for mark in next(iter(household.store.log(ada))).response.marks] == [1]


@pytest.mark.parametrize("key", ["p", "?"])
async def test_pausing_or_help_hides_the_dice_and_keeps_the_time(screens, ada, clock, key):
    async with screens(
        opening=lambda app: app.go(Route.DRILL, Challenge("13", 30, 2, "x"))
    ) as user:
        await user.type("\n\n\n")
        await user.type(key, seconds=10)
        assert "+ black" not in await user.sees()
        await user.type(key, seconds=60)
        assert "0:20" in await user.sees()


async def test_a_drill_that_is_left_ends_there(screens, household, ada, clock):
    ben = household.store.add_learner("Ben")
    async with screens(ada) as user:
        await user.type("42\n\n\n\x1b\x1bl2")
        assert "My map" in await user.waits(100)
    assert list(household.store.log(ben)) == list(household.store.log(ada)) == []


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_results_lead_to_new_rolls_or_to_the_misses(screens, ada, size):
    async with screens(size=size) as user:
        await user.type("45")
        await user.press("left")
        await user.type("\n2")
        for _ in range(4):
            await user.sees()
            while user.prompt.ask is not Ask.OVER:
                assert_fits(user)
                await user.type("none\n" if user.prompt.ask is Ask.MARKS else "\n")
            assert_fits(user)
            assert "35-240S3R-" in await user.sees()
            await user.type("\n")
        await user.type("none\n\n" * 3 + "m")
        assert "Practice · 35 Up" in await user.sees()


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_every_lesson_is_replayed_from_the_map(screens, ada, size):
    async with screens(size=size) as user:
        for stop in (it for it in STOPS.values() if it.skill):
            user.app.go(Route.MAP, stop)
            await user.type("l")
            assert "Lesson · " in await user.sees()
            await answer_to_the_end(user, Random(1))
            await user.type("\x1b")


async def test_a_first_game_of_13_up_begins_with_its_lesson(screens, household):
    async with screens(household.store.guest) as user:
        await user.type("3")
        assert "Lesson · 13 Up" in await user.sees()
        await user.type("\t\n")
        assert "Press Enter to roll" in await user.sees()


async def loaded(user):
    await user.sees()
    await user.app.workers.wait_for_complete()
    return await user.sees()


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_a_parent_reads_saves_and_moves_a_sitting(
    screens, household, ada, tmp_path, size, monkeypatch
):
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: True)
    ben = household.store.add_learner("Ben")
    play_to_the_end(Practice(household, ada, count=40), Random(1), carelessness=0.3)
    async with screens(ada, size=size) as user:
        await user.type("5")
        assert "40 questions" in await loaded(user)
        for _ in range(7):
            assert_fits(user)
            await user.type("\t")
        for key, what in (("s", "report"), ("w", "worksheet")):
            await user.type(key)
            assert "Saved in" in await loaded(user)
            assert (tmp_path / "home" / f"Dice Tutor {what} - Ada.html").exists()
        await user.click("Days")
        await user.type("\n")
        assert "Sitting 1 of 1" in await user.sees()
        assert_fits(user)
        await user.type("m1")
        assert "Give 40 answers to Ben?" in await user.sees()
        await user.type("2")
        await user.comes_to_see("Gave 40 answers to Ben.")
        await user.type("\n")
        await user.comes_to_see("no practice on this day")
    assert len(list(household.store.log(ben))) == 40


async def test_settings_are_changed_on_screen(screens, household, ada):
    async with screens() as user:
        await user.type("s5 \n1\x0b\x0b")
        await user.type("25\n62")
        await user.press("ctrl+u")
        await user.type("2 3 4\n")
        assert ("2² 3² 4²" in await user.sees(), user.app.theme) == (True, "light")
    assert household.store.learner(ada.id).settings["goal"] == 25


async def test_a_long_history_is_read_behind_a_screen_that_says_so(
    screens, household, ada, monkeypatch
):
    monkeypatch.setattr("tutor.family.household.QUICK_TO_REPLAY", 5)
    monkeypatch.setattr("tutor.ui.controls.reader._ANSWERS_A_STEP", 2)
    play_to_the_end(Practice(household, ada, count=8), Random(1))
    household.store.wait_until_saved()
    household.store.set_grade(ada, 4)
    may_go_on, learn = threading.Event(), Mastery.learn

    def stalling(mastery, attempt):
        if mastery.total.asked == 4:
            may_go_on.wait(30)
        learn(mastery, attempt)

    monkeypatch.setattr(Mastery, "learn", stalling)
    async with screens() as user:
        assert "I am reading it all" in await user.comes_to_see("━" * 20 + "─" * 20)
        may_go_on.set()
        await user.comes_to_see("My map")
    assert household.mastery(ada).total.asked == 8


async def test_a_first_drill_on_a_board_begins_with_its_lesson(screens, household):
    household.store.add_learner("Ben", 3)
    async with screens() as user:
        await user.type("42")
        assert "Lesson · 13 Up" in await user.sees()
        await user.type("\t\n")
        assert "Get ready" in await user.sees()


async def test_one_key_restarts_a_drill_even_as_its_time_ends(screens, ada, clock):
    challenge = Challenge("green", 30, 0, "x")
    async with screens(opening=lambda app: app.go(Route.DRILL, challenge)) as user:
        for seconds in (1, 5, 31):
            before = user.app.screen.activity
            await user.type("r", seconds)
            await user.type("r" * (seconds > 30))
            assert "0:30" in await user.sees()
            assert user.app.screen.activity is not before


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_the_days_puzzle_leads_on_to_more(screens, ada, size):
    async with screens(size=size) as user:
        await user.type("6")
        assert "Puzzle of the day" in await user.sees()
        await answer_to_the_end(user, Random(1))
        await user.type("\n")
        assert "Puzzle · " in await user.sees()
