"""What is on show follows what another window does, and every act is judged as things now stand."""

from random import Random

import pytest
from textual import events

from tests.helpers import Typist, evaluate, locked
from tests.players import play_to_the_end, take_a_step
from tests.ui import tour
from tests.ui.tour import answer_to_the_end
from tutor.activities import saved_games
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.day import Day
from tutor.activities.practice.overview import Overview
from tutor.activities.practice.practice import Practice
from tutor.household.pin import set_pin

pytestmark = pytest.mark.long


async def answer(user):
    await user.type(f"{evaluate(user.prompt.arithmetic.removesuffix(' = ?'))}\n")


async def go(user, keys):
    for key in keys:
        await user.type(key)
        await user.waits(0)


@pytest.mark.parametrize(
    ("keys", "call", "shown"),
    [
        ("", "assign --table 7", "the 7 times table"),
        ("", "assign --code elm", "your drill"),
        ("", "practice --count 13 --skill multiply", "★ 13"),
        ("", "learners rename Ada Ava", "Hi Ava!"),
        ("", "play 13-up", "Continue"),
        ("2", "practice --count 13 --skill multiply", "✓"),
        ("2s", "practice --count 1 --skill multiply", "started"),
        ("4\x0b", "drill --rolls 3", "★ Best"),
        ("4\x0bb", "drill --rolls 3", "a minute"),
        ("5", "practice --count 13", "Practiced on 1 day"),
        ("5d", "practice --count 13", "13 questions"),
        ("5d", "practice --count 1", "Days"),
        ("l", "learners add Ben", "Ben"),
        ("s", "learners rename Ada Ava", "Settings for Ava"),
        ("c\n", "learners rename Ada Ava", "Ava"),
        ("g", "learners add Ben", "Ben"),
        ("g\t", "practice --count 13", "13"),
        ("gm6", "learners add Ben", "Ben"),
    ],
)
async def test_a_screen_follows_within_two_seconds(screens, cli, ada, keys, call, shown):
    async with screens() as user:
        await go(user, keys)
        assert shown not in await user.waits(2)
        assert cli(*call.split(), typed="skip\n" if "play" in call else Typist()).code == 0
        assert shown in await user.waits(2)


async def test_a_question_under_way_is_left_alone_and_the_next_obeys(screens, cli, ada):
    async with screens(opening=tour.practice()) as user:
        asked, right = user.prompt.arithmetic, str(user.app.screen.activity.task.question.answer)
        await user.type(right)
        cli("assign", "--skill", "square")
        await user.waits(2)
        assert user.prompt.arithmetic == asked
        await user.type("\n\n")
        assert "²" in user.prompt.arithmetic


async def test_a_day_that_went_on_elsewhere_goes_on_from_there(screens, ada, open_household):
    async with screens() as user:
        await user.type("1")
        await answer(user)
        await user.type("\x1b")
        other = open_household()
        elsewhere = Day(other, ada)
        while len(elsewhere.responses) < 4:
            take_a_step(elsewhere, Random(1))
        await user.waits(2)
        await user.type("1")
        assert "Ada ★ 5" in await user.sees()


async def test_the_pointer_stays_on_its_learner_as_the_list_grows(screens, cli, ada):
    async with screens() as user:
        await user.type("l")
        cli("learners", "add", "Aaron")
        await user.waits(2)
        await user.type("-\n")
        assert "Remove Ada?" in await user.sees()


@pytest.mark.parametrize(
    ("call", "said"), [("remove Ada", "Ada has been removed"), ("merge Ada Ben", "with Ben now")]
)
async def test_a_learner_who_goes_may_finish_the_question(screens, cli, household, ada, call, said):
    cli("learners", "add", "Ben")
    async with screens(ada) as user:
        await user.type("1")
        cli("learners", *call.split(), "--yes")
        seen = await user.waits(2)
        assert said in seen and user.prompt.arithmetic in seen
        await answer(user)
        seen = await user.sees()
        assert said in seen and "Who is playing?" in seen
    assert (cli("learners").out, len(household.store.answers.log(ada))) == ("Ben\n", 1)


@pytest.mark.parametrize(
    ("keys", "act"),
    [("gm61", "2"), ("s1\n\x0b", "\n"), ("s6\n", "\n"), ("l-", "y"), ("l=", "\n"), ("46", "1")],
)
async def test_a_pin_set_elsewhere_stops_the_very_next_act(screens, cli, household, ada, keys, act):
    async with screens() as user:
        await go(user, keys)
        cli("pin", "set", typed="2468\n")
        await user.type(act)
        assert "The PIN has just changed" in await user.sees()
    assert (household.store.learners, "dice" in household.store.family) == ([ada], False)


async def test_a_pin_changed_elsewhere_closes_the_menu_by_itself(screens, cli, household, ada):
    set_pin(household.store, "2468")
    async with screens() as user:
        await user.type("g2468\n")
        assert "This week" in await user.waits(2)
        cli("pin", "set", typed="1357\n")
        assert "This week" not in await user.waits(2)


@pytest.mark.parametrize("how", ["\n\x0b\n", "\nanother\n"])
async def test_a_games_time_limit_is_behind_the_pin(screens, household, ada, how):
    set_pin(household.store, "2468")
    async with screens() as user:
        await user.type(f"c{list(GAMES).index('13-up-timed') + 1}")
        await user.type("\x0b" * 4 + how)
        assert "Type the PIN" in await user.sees()
        await user.type("\x1b")
        assert "40 seconds" in await user.sees()


async def test_work_for_everyone_reaches_a_pupil_who_just_joined(screens, cli, household, ada):
    async with screens() as user:
        await user.type("ga17\n\n1")
        cli("learners", "add", "Ben")
        await user.type("\n")
        assert "to Ada and Ben" in await user.sees()
    assert household.store.add_learner("Cy").assignment.tables == (7,)


async def test_just_the_day_that_is_shown_moves_and_can_be_put_back(screens, household, ada, clock):
    ben, rng = household.store.add_learner("Ben"), Random(1)
    for count in (6, 10):
        clock.advance(24 * 3600)
        practice = Practice(household, ada)
        while len(practice.responses) < count:
            take_a_step(practice, rng)
        practice.leave()

    def stars():
        return [Overview(household, it).earned.stars for it in (ada, ben)]

    async with screens(ada) as user:
        await user.type("5d")
        await user.click("Days")
        await user.type("\nm1")
        assert "Give 10 answers to Ben?" in await user.sees()
        await user.type("y")
        await user.comes_to_see("Gave 10 answers")
        assert stars() == [6, 10]
        await user.type("2")
        await user.comes_to_see("That is undone.")
        assert stars() == [16, 0]


async def test_moving_the_sitting_of_someone_removed_gets_a_sentence(screens, cli, household, ada):
    cli("learners", "add", "Ben")
    cli("practice", "--learner", "Ada", "--count", 2, typed=Typist())
    async with screens(ada) as user:
        await user.type("5d")
        await user.click("Days")
        await user.type("\nm1")
        cli("learners", "remove", "Ada", "--yes")
        await user.type("y")
        await user.comes_to_see("Ada has been removed")
    assert len(household.store.answers.log(ada)) == 2


async def test_a_match_that_was_restarted_is_not_offered_again(screens, household, ada):
    async with screens(opening=tour.drill("match", 40, 0, "x")) as user:
        await user.type("\nryryry")
        await answer_to_the_end(user, Random(1))
    assert [it.status for it in household.store.games.of(ada)] == ["put-away"] * 3 + ["finished"]


async def test_an_idle_game_follows_the_window_that_plays_it(
    screens, household, ada, open_household
):
    setup = lobby.usual_setup(GAMES["13-up"], [ada], 2)
    async with screens(opening=tour.game(setup)) as user:
        await user.type("\n")
        other = open_household()
        play_to_the_end(saved_games.resume(other, *other.store.games.unfinished(ada)), Random(1))
        assert "game over" in await user.waits(2)


async def test_an_import_on_the_screens_asks_who_a_namesake_is(
    screens, cli, household, ada, tmp_path
):
    away = ("--data-dir", tmp_path / "away")
    (tmp_path / "home").mkdir(exist_ok=True)
    cli(*away, "learners", "add", "Ada")
    cli(*away, "practice", "--count", 2, typed=Typist())
    cli(*away, "export", tmp_path / "home" / "ada.db")
    async with screens() as user:
        await user.type("gm4ada.db\n")
        await user.comes_to_see("Someone else")
        await user.type("2")
        await user.comes_to_see("Ada: 2 answers would be added.")
        await user.type("y")
        await user.comes_to_see("Imported.")
    assert len(household.store.answers.log(ada)) == 2


async def test_under_a_lock_the_screen_says_why_and_drops_what_is_typed_meanwhile(
    screens, household, ada, folder
):
    def type_again_and_let_go(renderable):
        painted.append(str(renderable.renderable))
        for key in ("5", "enter"):
            user.app.post_message(events.Key(key, key if key == "5" else None))
        let_go()

    painted = []
    async with screens() as user:
        await user.type("1")
        answer = evaluate(user.prompt.arithmetic.removesuffix(" = ?"))
        user.app.paint_at_once = type_again_and_let_go
        with locked(folder) as let_go:
            await user.type(f"{answer}\n")
        await user.waits(1)
        assert user.prompt.number == 2
    assert "Not saved yet: another program" in painted[0]
    assert [stored.response.correct for stored in household.store.answers.log(ada)] == [True]


async def test_the_pin_is_no_longer_asked_for_once_it_is_cleared(screens, cli, household, ada):
    set_pin(household.store, "2468")
    async with screens() as user:
        await user.type("g")
        cli("pin", "clear")
        assert "This week" in await user.waits(2)
