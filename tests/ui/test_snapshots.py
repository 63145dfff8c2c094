"""How each screen looks at three sizes. After a change on purpose: pytest --snapshot-update."""

import time

import pytest

from tests.ui import tour
from tests.ui.conftest import OnAFakeClock, User

SIZES = {"70x21": (70, 21), "80x24": (80, 24), "120x40": (120, 40)}


@pytest.fixture(autouse=True)
def in_one_time_zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("A sitting's time is shown in the computer's zone")
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.long
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", tour.KEYS_FROM_HOME)
def test_screen(snap_compare, household, ada, name, size):
    tour.give_a_history(household, ada)

    async def go_there(pilot):
        await (user := User(pilot.app, pilot)).is_heard()
        await tour.go_to(user, name)
        await tour.assert_fits(user)

    assert snap_compare(OnAFakeClock(household), terminal_size=SIZES[size], run_before=go_there)


@pytest.mark.long
@pytest.mark.parametrize("name", tour.KEYS_FROM_HOME)
async def test_a_screen_fits_as_the_window_changes(screens, household, ada, name):
    tour.give_a_history(household, ada)
    async with screens() as user:
        await tour.go_to(user, name)
        for size in SIZES.values():
            await user.pilot.resize_terminal(*size)
            await tour.assert_fits(user)


@pytest.mark.parametrize("keys", ["", "2f"])
async def test_a_childs_own_screens_grow_with_the_window(screens, ada, keys):
    heights = []
    for size in ((80, 24), (120, 40)):
        async with screens(size=size) as user:
            await user.type(keys)
            body = (await user.sees()).splitlines()[3:-1]
        heights.append(len("\n".join(body).strip().splitlines()))
    assert heights[1] > heights[0] + 3
