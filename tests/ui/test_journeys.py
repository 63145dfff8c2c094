import threading
from random import Random

import pytest

from exercises.path import STOPS
from exercises.skills import SKILLS
from tests.helpers import roll, taught
from tests.players import play_to_the_end
from tests.ui import tour
from tests.ui.conftest import OnAFakeClock
from tests.ui.tour import answer_to_the_end, assert_fits
from tutor.activities.core.prompt import Ask
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.practice.practice import Practice
from tutor.activities.tasks.cross_off import CrossOffTask
from tutor.activities.tasks.lesson import Lesson
from tutor.learner.model.mastery import Mastery
from tutor.menus.playing import playing

pytestmark = pytest.mark.long


async def test_a_first_run_goes_from_a_name_to_a_game(screens, household):
    async with screens() as user:
        assert "What is your name?" in await user.sees()
        await user.type("Ada\n")
        assert "What are you working on?" in await user.sees()
        await user.type("3")
        assert "Lesson · Times 2" in await user.sees()
        await user.type("\t")
        assert "Multiply the green dice." in await user.sees()
        await answer_to_the_end(user, Random(1))
        assert "Now a game?" in await user.sees()
        await user.type("\n", seconds=3)
        # Having found every number, she starts the league at Steals.
        assert "Lesson · Steals" in await user.sees()
    assert len(list(household.store.answers.log(household.store.find("Ada")))) >= 10


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_every_skill_fits_with_its_hints_and_reviews(screens, ada, size):
    async with screens(size=size) as user:
        for skill in SKILLS:
            await user.goes(tour.practice(skill, count=5))
            await answer_to_the_end(user, Random(skill), carelessness=0.6)
            assert user.app.screen.step.picture.headline.startswith("You did 5 ")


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
    async with screens(guest, tour.game(setup), size) as user:
        assert "Player 1, what is your name?" in await user.sees()
        await user.type("Al\nBo\n")
        await answer_to_the_end(user, Random(key), carelessness=0.2)
        assert " win" in await user.sees()
        assert "play again" in await user.waits(3)
        await user.type("\n")
        assert user.is_playing


async def test_a_game_is_set_up_left_and_continued(screens, ada):
    async with screens() as user:
        await user.click("more")
        await user.click("All games")
        await user.type("3\n\n")
        await user.type("4 \x1b")
        await user.type("\x1b" * ("Which game?" in await user.sees()))
        await user.press("up")
        await user.press("up")
        assert "13 Up Steals with Robo, turn 1 of 3" in await user.sees()
        await user.click("Continue")
        await user.type("\n")
        assert "4●" in await user.sees()


async def test_the_mouse_marks_and_unmarks(screens, ada, clock):
    async with screens(opening=tour.practice("13-up")) as user:
        user.app.screen.activity.task = CrossOffTask(roll([5, 9], [3]), clock)
        await user.type("5 ")
        await user.click(" 11 ")
        await user.click(" 5● ")
        await user.click("mark / done")
        assert "5 numbers are still hiding." in await user.sees()


async def test_a_wrong_answer_then_enter_held_down(screens, household, ada):
    async with screens(opening=tour.practice()) as user:
        await user.type("1\n")
        await user.type("\n", seconds=0.5)
        await user.type("\n" * 30, seconds=0.03)
        assert "Try again" in await user.sees()
    assert len(list(household.store.answers.log(ada))) == 1


async def test_the_keypad_minus_is_a_minus(screens, household, ada):
    async with screens(opening=tour.practice("red-penalty")) as user:
        await user.press("subtract")
        await user.type("7\n")
    assert next(iter(household.store.answers.log(ada))).response.typed == ("-7",)


@pytest.mark.parametrize("name", ["[/", "[red]Al", "<b>Al</b>", "=1+1", "O'Brien", "A/B", "さくら"])
async def test_a_name_is_shown_as_typed_everywhere(screens, name):
    async with screens() as user:
        await user.type(name)
        for keys in ("", "\n3", "\x1b", "l", "=", "\x1b-", "n\x1bc\n", "\n\t"):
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
        await user.type("\x1b=1\b\b\bEve\n-1\n")
        assert [it.name for it in household.store.learners] == ["Eve", "Sam"]
        await user.type("-1y")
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
    async with screens(opening=tour.practice("35-up")) as user:
        await user.type("3 1")
        before = await user.sees()
        await user.pilot.resize_terminal(40, 12)
        await user.type("9\n")
        assert "make the window bigger" in await user.sees()
        await user.pilot.resize_terminal(80, 24)
        assert await user.sees() == before


async def test_the_coach_draws_its_charts(screens, household):
    setup = Setup(GAMES["color-up"], seated([household.store.guest] * 2, 0), own_dice=True)
    async with screens(household.store.guest, tour.game(setup)) as user:
        await user.type("\n\n9\n2\no")
        await user.sees()
        await user.waits(0)
        assert "56 in 100" in await user.sees()


async def test_typing_on_as_time_ends_leaks_nothing(screens, household, ada, clock):
    async with screens(opening=tour.drill("13", 30, 2, "x")) as user:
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
    assert [
        mark.number for mark in next(iter(household.store.answers.log(ada))).response.marks
    ] == [1]


@pytest.mark.parametrize("key", ["p", "?"])
async def test_pausing_or_help_hides_the_dice_and_keeps_the_time(screens, ada, clock, key):
    async with screens(opening=tour.drill("13", 30, 2, "x")) as user:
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
    assert list(household.store.answers.log(ben)) == list(household.store.answers.log(ada)) == []


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_results_lead_to_new_rolls_or_to_the_misses(screens, ada, size):
    async with screens(size=size) as user:
        await user.type("461")
        await user.press("left")
        await user.type("\x1b\x1b2")
        for _ in range(4):
            await user.sees()
            while user.is_playing:
                await assert_fits(user)
                await user.type("none\n" if user.prompt.ask is Ask.MARKS else "\n")
            await assert_fits(user)
            assert "35-240S3R-" in await user.waits(3)
            await user.type("\n")
        await user.type("none\n\n" * 3)
        await user.type("m", seconds=2)
        assert "Practice · 35 Up" in await user.sees()


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_every_lesson_fits(screens, ada, size):
    async with screens(size=size) as user:
        for stop in (it for it in STOPS.values() if it.skill):
            await user.goes(lambda it, key=stop.lesson: playing(it, Lesson(it.household, ada, key)))
            assert "Lesson · " in await user.sees()
            await answer_to_the_end(user, Random(1))


async def test_a_first_game_of_13_up_begins_with_its_lesson(screens, household):
    async with screens(household.store.guest) as user:
        await user.type("c1\n")
        assert "Lesson · 13 Up" in await user.sees()
        await user.type("\t")
        assert "Roll the dice!" in await user.sees()


async def loaded(user):
    await user.sees()
    await user.waits(0)
    return await user.sees()


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_a_parent_reads_saves_and_moves_a_sitting(
    screens, household, ada, tmp_path, size, monkeypatch
):
    ben = household.store.add_learner("Ben")
    play_to_the_end(Practice(household, ada, count=40), Random(1), carelessness=0.3)
    async with screens(ada, size=size) as user:
        await user.type("5")
        assert "Together this week" in await loaded(user)
        await assert_fits(user)
        await user.type("d")
        assert "40 questions" in await loaded(user)
        for _ in range(7):
            await assert_fits(user)
            await user.type("\t")
        for key, what in (("s", "report"), ("w", "worksheet")):
            await user.type(key)
            assert "Saved in" in await loaded(user)
            assert (tmp_path / "home" / f"Dice Tutor {what} - Ada.html").exists()
        await user.click("Days")
        await user.type("\n")
        assert "Sitting 1 of 1" in await user.sees()
        await assert_fits(user)
        await user.type("m1")
        assert "Give 40 answers to Ben?" in await user.sees()
        await user.type("y")
        await user.comes_to_see("Gave 40 answers to Ben.")
        await user.type("\n")
        await user.comes_to_see("no practice on this day")
    assert len(list(household.store.answers.log(ben))) == 40


async def test_settings_are_changed_on_screen(screens, household, ada):
    async with screens() as user:
        await user.type("s5\n\x0b\n\x1b1\x0b\x0b\nanother\n25\n\x1b62")
        await user.press("ctrl+u")
        await user.type("2 3 4\n")
        assert ("2² 3² 4²" in await user.sees(), user.app.theme) == (True, "light")
    assert household.store.learner(ada.id).settings["goal"] == 25


async def test_a_long_history_is_read_behind_a_screen_that_says_so(
    screens, household, ada, monkeypatch
):
    monkeypatch.setattr("tutor.store.answers.QUICK_TO_REPLAY", 5)
    monkeypatch.setattr("tutor.ui.screens.waiting._ANSWERS_A_STEP", 2)
    play_to_the_end(Practice(household, ada, count=8), Random(1))
    household.store.set_grade(ada, 4)
    may_go_on, learn = threading.Event(), Mastery.learn

    def stalling(mastery, attempt):
        if mastery.total.asked == 4:
            may_go_on.wait(30)
        learn(mastery, attempt)

    monkeypatch.setattr(Mastery, "learn", stalling)
    monkeypatch.setattr(OnAFakeClock, "quick_work_seconds", 0)
    async with screens() as user:
        await user.comes_to_see("I am reading it all")
        await user.comes_to_see("━╺━")
        may_go_on.set()
        await user.comes_to_see("My map")
    assert household.mastery(ada).total.asked == 8


async def test_a_first_drill_on_a_board_begins_with_its_lesson(screens, household):
    household.store.add_learner("Ben", 3)
    async with screens() as user:
        await user.type("42")
        assert "Lesson · 13 Up" in await user.sees()
        await user.type("\t")
        assert "Get ready" in await user.sees()


async def test_one_key_restarts_a_drill_even_as_its_time_ends(screens, ada, clock):
    async with screens(opening=tour.drill("green", 30, 0, "x")) as user:
        for seconds in (1, 5, 31):
            before = user.app.screen.activity
            await user.type("r", seconds)
            await user.type("r" * (seconds > 30))
            assert "0:30" in await user.sees()
            assert user.app.screen.activity is not before


@pytest.mark.parametrize("size", [(80, 24), (70, 21)])
async def test_the_days_puzzle_leads_on_to_more(screens, ada, size):
    async with screens(size=size) as user:
        await user.type("61")
        assert "Puzzle of the day" in await user.sees()
        await answer_to_the_end(user, Random(1))
        await user.type("\n")
        assert "Puzzle · " in await user.sees()


async def test_going_back_from_a_stop_returns_to_that_stop_on_the_map(screens, ada):
    async with screens() as user:
        await user.type("2")
        await user.press("right")
        await user.type("\n")
        assert "5" in user.prompt.arithmetic
        await user.type("\x1b")
        assert "Times 5   Still to come" in await user.sees()


async def test_going_back_from_a_sets_last_second_try_shows_its_ending(screens, ada):
    async with screens(opening=tour.practice("multiply", count=1)) as user:
        await user.type("1\n\x1b")
        assert "You did 1 question" in await user.sees()


async def test_the_days_puzzle_is_still_there_after_a_hint_and_a_look_at_home(screens, ada):
    async with screens() as user:
        await user.type("61")
        asked = user.prompt.line
        await user.type("h\x1b1")
        assert (user.prompt.line, "Puzzle of the day" in await user.sees()) == (asked, True)


async def test_a_late_enter_leaves_a_sprints_results_and_they_open_again(screens, ada):
    async with screens(opening=tour.drill("green", 30, 0, "x")) as user:
        await user.type("\n\n\n")
        await user.waits(30.2)
        await user.type("\n", seconds=1.1)
        results = await user.waits(3)
        assert "GREEN-30S-X" in results
        await user.type("\x1b4l\n")
        assert await user.waits(3) == results


async def test_a_match_is_given_up_only_after_a_second_and_different_key(screens, household, ada):
    async with screens(opening=tour.drill("match", 40, 0, "x")) as user:
        await user.type("\nrrr\n")
        assert "Paused" in await user.sees()
    assert [it.status for it in household.store.games.of(ada)] == ["playing"]


async def test_ending_a_saved_game_can_be_undone(screens, household, ada):
    async with screens() as user:
        await user.type("c1\n\n\x1bc1\n\n\x1b7x")
        assert len(household.store.games.unfinished(ada)) == 1
        await user.click("Undo")
        assert "The game is back." in await user.sees()
    household.store.database.reload()
    assert len(household.store.games.unfinished(ada)) == 2


async def test_home_has_four_rounds_and_four_buttons(screens, household):
    household.store.add_learner("Bo", 5)
    async with screens() as user:
        seen = await user.sees()
        on_show = ("Warm up", "Learn", "Rolls", "Game", "Start", "My map", "Play", "Prizes")
        assert all(words in seen for words in on_show)
        assert not any(words in seen for words in ("Drill", "Progress", "settings"))
        await assert_fits(user)
        await user.click("more")
        assert "Drill" in await user.sees()


async def test_a_class_table_sorts_and_its_rows_open(screens, household, ada):
    tour.give_a_history(household, ada)
    household.store.add_learner("Zed")
    async with screens(ada) as user:
        await user.type("g\t")
        await user.click("Questions")
        seen = await user.sees()
        assert seen.index("Zed") < seen.index("Ada")
        await user.click("Zed")
        assert "Progress · Zed" in await user.sees()
