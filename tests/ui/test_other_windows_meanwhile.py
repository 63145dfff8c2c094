"""What another window does while a list, or help, is open here."""

from random import Random

from tests.players import take_a_step
from tests.ui.tour import game
from tutor.activities import saved_games
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.menus.steps import Choose, Option
from tutor.store.acts import removing


async def test_enter_takes_the_row_pointed_at_though_another_has_its_name(screens, ada):
    chosen = []

    def two_sams(_):
        chosen.append((yield Choose("Who?", [Option("Sam", it) for it in ("here", "removed")])))

    async with screens(opening=two_sams) as user:
        await user.type("\x0b\n")
    assert chosen == ["removed"]


async def test_closing_help_shows_the_game_as_it_now_stands(
    screens, household, ada, open_household
):
    async with screens(opening=game(lobby.usual_setup(GAMES["13-up"], [ada]))) as user:
        await user.type("\n?")
        before, other = user.app.screen_stack[-2].prompt.dice, open_household(2)
        there = saved_games.resume(other, saved_games.unfinished_games(other, ada)[0])
        while there.prompt.dice == before or there.prompt.unrolled:
            take_a_step(there, Random(1))
        await user.waits(1)
        await user.type("\x1b")
        await user.sees()
        assert user.prompt.dice == there.prompt.dice


async def test_help_opened_just_after_the_learner_was_removed(screens, ada, open_household):
    async with screens() as user:
        removing.remove(open_household().store, [ada])
        await user.type("?")
        assert "bring them back" in await user.waits(1)


async def test_a_long_list_may_empty(screens, household, open_household):
    everyone = [household.store.add_learner(f"Pupil {it}") for it in range(10)]
    async with screens(everyone[0]) as user:
        await user.type("l-")
        removing.remove(open_household().store, everyone)
        assert "Pupil" not in await user.waits(1)
