from random import Random

import pytest

from tests.players import right_answer
from tests.web.pages import Page
from tests.web.served import serving_here
from tests.web.tablet import TABLET, Tablet
from tutor.activities.core.prompt import MOVES_ON_SECONDS, Ask
from tutor.store.patience import Patience
from tutor.web.files import Files
from tutor.web.replies import Hello, Reply
from tutor.web.school import School
from tutor.web.views.playing import PlayView
from tutor.web.waiting import Waiting


class User:
    """Someone at one window, with no server or browser between. A tap takes them a second."""

    def __init__(self, school, hello):
        self.clock = school.clock
        self.files = Files()
        self.window = school.open_window(Patience(school.clock), self.files, Waiting())
        self.window.begin(hello)
        self.page = None
        self.said = []
        self.rng = Random(1)
        self._number = 0
        self.look()

    def look(self):
        page = Page(self.window.render())
        if not self.page or self.page.data["step"] != page.data["step"]:
            self._shown_ms = self._held_ms = 0
        self.page = page
        self.said += filter(None, [page.data["say"]])
        return page

    @property
    def prompt(self):
        return self.window.view.prompt

    @property
    def is_playing(self):
        return isinstance(self.window.view, PlayView)

    def reply(self, do, seconds=1.0, held=0.0, **more):
        """As the device would make it, after this much more time on the step."""
        self.clock.advance(seconds + held)
        self._number += 1
        self._shown_ms += round(1000 * (seconds + held))
        self._held_ms += round(1000 * held)
        times = {"shown_ms": self._shown_ms, "held_ms": self._held_ms}
        return Reply(number=self._number, step=self.page.data["step"], do=do, **times | more)

    def send(self, reply):
        self.window.take(reply)
        return self.look()

    def does(self, do, seconds=1.0, **more):
        return self.send(self.reply(do, seconds, **more))

    def taps(self, *labels):
        for label in labels:
            self.does(**self.page.reply_of(label))
        return self.page

    def answers(self, seconds=1.0, **more):
        """Rightly, or just goes on."""
        prompt = self.prompt
        if prompt.ask is Ask.CHOICE:
            return self.does("choice", seconds, what=right_answer(prompt, self.rng), **more)
        if prompt.ask not in (Ask.LINE, Ask.MARKS):
            return self.does("go on", seconds, **more)
        step = self.page.data["step"]
        text = right_answer(prompt, self.rng).replace("none", "")
        self.does("enter", seconds, text=text, **more)
        if prompt.ask is Ask.MARKS and self.page.data["step"] == step:
            self.does("enter")
        return self.page

    def plays(self, until=lambda prompt: False):
        while self.is_playing and not until(self.prompt):
            self.answers()
        return self.page


@pytest.fixture
def open_window(household, clock, folder, monkeypatch):
    monkeypatch.setattr(clock, "elapsed_with_sleep", clock.elapsed)
    users = []

    def opened(learner=None, *, on_network=False, **hello):
        school = School(household.store, clock, on_network, lambda: folder, pytest.fail)
        users.append(User(school, Hello(learner=learner.id if learner else "", **hello)))
        return users[-1]

    yield opened
    for user in users:
        user.files.close()


@pytest.fixture
def server(folder, monkeypatch):
    """A computer's moves and a cheer take no time, and a test may tap as fast as it can."""
    monkeypatch.setitem(MOVES_ON_SECONDS, Ask.CHEER, 0.01)
    monkeypatch.setitem(MOVES_ON_SECONDS, Ask.WATCH, 0.01)
    monkeypatch.setattr("tutor.activities.drills.tables_check._PAUSE_SECONDS", 0.01)
    monkeypatch.setattr("tutor.web.views.playing.READING_SECONDS", 0)
    monkeypatch.setattr("tutor.web.guard._BYTES_A_SECOND", 10**6)
    with serving_here(folder) as running:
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
