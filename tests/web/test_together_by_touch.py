"""Sign-in, a table and a race in real Chromium, with a tablet for each child."""

import time

import pytest

from tests.helpers import taught
from tests.web.random_table import shorten
from tests.web.tablet import PHONE, PHONE_ON_ITS_SIDE, PROJECTOR, TABLET
from tests.web.test_by_touch import at_each_size, clock
from tutor.activities.core.prompt import Ask
from tutor.activities.games.setup import GAMES
from tutor.household.pin import set_pin
from tutor.household.sign_in.cards import card_to_show
from tutor.web.views.playing import PlayView

__all__ = ["clock"]
_PATIENCE_SECONDS = 240


@pytest.fixture
def has_sign_in():
    return True


@pytest.fixture
def signed_in(open_tablet, household):
    def opened(name, size):
        learner = taught(household.store, household.store.add_learner(name, 4))
        pictures = card_to_show(household.store, learner).pictures
        tablet = open_tablet(size)
        tablet.tap(name, *pictures)
        return tablet

    return opened


@pytest.mark.parametrize("size", [PHONE_ON_ITS_SIDE, PROJECTOR], ids=["on its side", "projector"])
def test_a_sign_in_lasts_over_a_reload_but_not_into_a_new_tab(signed_in, server, size):
    tablet = signed_in("Ada", size)
    tablet.page.reload()
    tablet.sees("My map")
    other = tablet.context.new_page()
    other.goto(server.url)
    other.get_by_text("Who is playing?").wait_for()


def take_turns(tablets):
    """Each answers only when its own page asks it to."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while playing := [tablet for tablet in tablets if isinstance(tablet.view, PlayView)]:
        assert time.monotonic() < deadline, [tablet.text for tablet in tablets]
        for tablet in playing:
            tablet.settle()
            view = tablet.view
            if not (isinstance(view, PlayView) and tablet.is_up_to_date()):
                continue
            prompt = view.prompt
            if prompt.moves_on_seconds:
                break
            tablet.inspect(f"a table, {prompt.ask.name}, {bool(prompt.enter)}")
            if prompt.ask is not Ask.WAIT and (prompt.enter or prompt.ask is Ask.CHOICE):
                tablet.answer(prompt, is_a_miss=prompt.can_hint and not prompt.optional)
                tablet.settle()


@pytest.mark.parametrize("key", ["13-up", "color-up-advanced"])
def test_a_game_on_three_devices(signed_in, server, key):
    tablets = [signed_in(*one) for one in (("Ada", PHONE), ("Ben", TABLET), ("Cleo", PHONE))]
    host, friend, by_word = tablets
    host.tap("Play together", "Open a table")
    host.page.locator(f'[data-what="{GAMES[key].title}"]').tap()
    host.sees("This table's word")
    friend.tap("Play together", "Join Ada")
    by_word.tap("Play together", "I have a word")
    by_word.write(host.view.page.word, "Join")
    host.sees("Cleo")
    host.inspect("a full table")
    shorten(server._school.hall)
    host.tap("Start")
    by_word.wait_until("Boolean(document.querySelector('.play'))")
    by_word.page.reload()
    take_turns(tablets)
    for tablet in tablets:
        tablet.sees("Play again")
        tablet.inspect("its ending")
    assert len({tablet.page.inner_text(".sheet") for tablet in tablets}) == 1


@at_each_size
def test_a_race(signed_in, open_tablet, household, server, size):
    set_pin(household.store, "2468")
    pupils = [signed_in("Ada", size), signed_in("Ben", PHONE)]
    projector = open_tablet(PROJECTOR)
    projector.tap("Class race")
    projector.pad("2468")
    projector.tap("Go on")
    for pupil in pupils:
        pupil.sees("Join the class race")
        pupil.inspect("an invitation")
        pupil.tap("Join the class race")
        pupil.inspect("waiting")
    projector.sees("2 players are in")
    projector.tap("Start")
    for pupil in pupils:
        pupil.wait_until("Boolean(document.querySelector('.pad'))")
        pupil.inspect("a question")
        pupil.answer(pupil.view.prompt)
    projector.sees("Together: 2 steps.")
    projector.inspect("the lanes")
    server._school.hall.race._ends_at = time.monotonic()
    projector.sees("Time is up!")
    projector.inspect("the result")
    pupils[0].answer(pupils[0].view.prompt)
    pupils[0].sees("You got 2 answers right.")
    pupils[0].inspect("a pupil's result")
