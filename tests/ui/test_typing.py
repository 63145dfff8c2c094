"""The text box, and keys or clicks that are held or doubled."""

from random import Random

import pytest
from textual import events

from tests.helpers import roll, taught
from tests.players import play_to_the_end, right_answer
from tests.ui import tour
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.day import Day
from tutor.ui.inputs import Echoes

products, drill = tour.practice("multiply"), tour.drill("13", 40, 3, "word")


def test_a_held_key_acts_once_but_a_patient_one_acts_again():
    echoes = Echoes()
    assert not echoes.is_echo("enter", 10)
    echoes.note_that_it_acted()
    assert all(echoes.is_echo("enter", 10.5 + 0.03 * repeat) for repeat in range(30))
    assert not echoes.is_echo("enter", 11.8)


@pytest.mark.parametrize(
    ("keys", "typed"),
    [("6 left 1", "16"), ("1 2 shift+backspace", "1"), ("1 space h u n d r e d", "1 hundred")],
)
async def test_an_answer_is_stored_as_edited(screens, household, ada, keys, typed):
    async with screens(opening=products) as user:
        for key in [*keys.split(), "shift+enter"]:
            await user.press(" " if key == "space" else key)
    [stored] = household.store.answers.log(ada)
    assert (stored.response.typed, stored.response.hint_level) == ((typed,), 0)


async def test_a_name_is_edited_too(screens, household):
    async with screens() as user:
        for key in ("E", "l", "a", "left", "left", "l", "enter"):
            await user.press(key)
    assert [it.name for it in household.store.learners] == ["Ella"]


async def test_a_held_backspace_only_clears_the_box(screens, ada):
    async with screens(opening=tour.these(roll([5, 10], [3], 21))) as user:
        await user.type("1 2 3 4 5 6 77\b")
        await user.type("\b", 0.5)
        await user.type("\b" * 40, 0.03)
        assert len(user.prompt.cells) == 6
        await user.type("\b")
        assert len(user.prompt.cells) == 5


async def test_a_double_click_skips_no_explanation(screens, ada):
    async with screens(opening=products) as user:
        await user.type("1")
        await user.click("Enter check")
        before = await user.sees()
        await user.click("Enter check", 0.2)
        assert "Try again" in before == await user.sees()


async def test_a_held_key_goes_through_one_screen_but_down_a_whole_list(screens, ada):
    async with screens() as user:
        await user.type("c" * 20, 0.03)
        assert "Which game?" in await user.sees()
        for _ in range(4):
            await user.press("down", 0.03)
        assert user.app.screen.step.pointed_at == 4


async def test_a_burst_stays_in_order_across_screens_with_no_timer(screens, household):
    async with screens() as user:
        for key in [*"Ela", "left", "left", "l", "enter", "1", "tab", *"19", "backspace", "enter"]:
            await user.app.on_event(events.Key(key, key if len(key) == 1 else None))
        await user.is_heard()
    [ella] = household.store.learners
    assert (ella.name, [it.response.typed for it in household.store.answers.log(ella)]) == (
        "Ella",
        [("1",)],
    )


async def test_another_window_pauses_a_drill(screens, household, ada):
    async with screens(opening=drill) as user:
        await user.type("\n\n\n")
        await user.sends(events.AppBlur())
        assert "Paused" in await user.sees()
    assert household.store.runs.of(ada)[0].paused


@pytest.mark.parametrize(
    ("gap", "counted", "paused"), [(600, 600, True), (600, 0, True), (3, 3, False)]
)
async def test_sleep_pauses_a_drill_but_a_stall_does_not(
    screens, household, ada, clock, monkeypatch, gap, counted, paused
):
    """Windows counts a sleep as time gone by, and other systems do not."""
    async with screens(opening=drill) as user:
        await user.type("\n\n\n")
        monkeypatch.setattr(clock, "elapsed_with_sleep", lambda: 0)
        clock._beat()
        monkeypatch.setattr(clock, "elapsed_with_sleep", lambda: gap)
        await user.type("5", counted)
        assert ("Paused" in await user.sees(), list(household.store.answers.log(ada))) == (
            paused,
            [],
        )
    assert household.store.runs.of(ada)[0].paused is paused


async def test_home_meets_the_new_day_by_itself(screens, household, ada, clock):
    household.store.set_setting(ada, "goal", 1)
    play_to_the_end(Day(household, ada), Random(1))
    async with screens() as user:
        assert "Round 4: Game" in await user.sees()
        clock.advance(24 * 3600)
        assert "Round 1: Warm up" in await user.waits(1)


@pytest.mark.parametrize("game", ["13-up", "13-up-timed", "color-up"])
async def test_the_footer_fits_the_longest_names(screens, household, game):
    people = [taught(household.store, household.store.add_learner(it * 40)) for it in "WM"]
    setup = lobby.usual_setup(GAMES[game], people)
    async with screens(people[0], tour.game(setup), size=(70, 21)) as user:
        for _ in range(8):
            assert "Esc leave" in (await user.sees()).splitlines()[-1]
            if user.prompt.ask in (Ask.LINE, Ask.MARKS):
                await user.type(right_answer(user.prompt, household.rng) + " ")
            await user.type("\n")


@pytest.mark.parametrize("keys", ["2s", "c"])
async def test_end_and_page_down_go_to_the_same_last_row_of_any_list(screens, ada, keys):
    async with screens() as user:
        await user.type(keys)
        first = await user.sees()
        await user.press("end")
        last = await user.sees()
        await user.press("home")
        assert await user.sees() == first != last
        for _ in range(3):
            await user.press("pagedown")
        assert await user.sees() == last
