from random import Random

import pytest

from tests.web.served import serving_here
from tests.web.tablet import TABLET, Tablet
from tests.web.users import User
from tutor.activities.core.prompt import MOVES_ON_SECONDS, Ask
from tutor.web.replies import Hello
from tutor.web.school import School


@pytest.fixture(autouse=True)
def seeded_cards(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr("secrets.SystemRandom", lambda: rng)


@pytest.fixture
def open_window(household, clock, folder, monkeypatch):
    """Windows share one hall. With `anew`, it is as if the server had been killed."""
    monkeypatch.setattr(clock, "elapsed_with_sleep", clock.elapsed)
    users = []

    def opened(learner=None, *, on_network=False, sign_in=False, caller=None, anew=False, **hello):
        school = School(household.store, clock, on_network, lambda: folder, pytest.fail, sign_in)
        if users and not anew and users[-1].school.has_sign_in == sign_in:
            school.hall = users[-1].school.hall
        users.append(User(school, Hello(learner=learner.id if learner else "", **hello), caller))
        return users[-1]

    yield opened
    for user in users:
        user.window.end()
        user.files.close()


@pytest.fixture
def has_sign_in():
    return False


@pytest.fixture
def server(folder, monkeypatch, has_sign_in):
    """A computer's moves and a cheer take no time, and a test may tap as fast as it can."""
    monkeypatch.setitem(MOVES_ON_SECONDS, Ask.CHEER, 0.01)
    monkeypatch.setitem(MOVES_ON_SECONDS, Ask.WATCH, 0.01)
    monkeypatch.setattr("tutor.activities.drills.tables_check._PAUSE_SECONDS", 0.01)
    monkeypatch.setattr("tutor.web.views.playing.READING_SECONDS", 0)
    monkeypatch.setattr("tutor.web.guard._BYTES_A_SECOND", 10**6)
    with serving_here(folder, has_sign_in=has_sign_in) as running:
        yield running


@pytest.fixture
def open_tablet(browser, server):
    """Whatever is wrong with any page that a tablet has shown fails the test at its end."""
    tablets = []

    def opened(viewport=TABLET, **options):
        tablets.append(Tablet(browser, server, viewport, **options))
        return tablets[-1]

    yield opened
    assert [fault for tablet in tablets for fault in tablet.close()] == []
