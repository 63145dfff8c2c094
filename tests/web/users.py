"""People at the windows of one school, with no server or browser between."""

from random import Random
from secrets import token_hex

from tests.players import right_answer
from tests.web.pages import Page
from tutor.activities.core.prompt import Ask
from tutor.activities.together.presence import Presence
from tutor.household.sign_in.cards import card_to_show
from tutor.household.sign_in.device import Caller
from tutor.store.patience import Patience
from tutor.web.files import Files
from tutor.web.replies import Reply
from tutor.web.views.playing import PlayView
from tutor.web.waiting import Waiting


class User:
    """A tap takes them a second."""

    def __init__(self, school, hello, caller=None):
        self.school = school
        self.caller = caller or Caller("10.0.0.1", token_hex(16), token_hex(16))
        self.clock = school.clock
        self.files = Files()
        self.window = school.open_window(
            Patience(school.clock), self.files, Waiting(), self.caller, Presence()
        )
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
        for _ in range(1000):
            if not self.is_playing or until(self.prompt):
                return self.page
            self.answers()
        raise AssertionError(f"it never ended: {self.page.text}")

    def follows(self):
        """As the server has each window do, when woken and every second."""
        self.window.check_for_changes()
        return self.look()

    def gives_pictures(self, learner):
        return self.taps(*card_to_show(self.school.store, learner).pictures)

    def signs_in(self, learner):
        self.taps(learner.name)
        return self.gives_pictures(learner)

    def gives_pin(self, pin="2468"):
        return self.does("enter", text=pin)
