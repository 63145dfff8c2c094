"""A random game on several devices, with drops, reloads, ties for a reply and a killed server."""

from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

from exercises.actions import Done
from tests.helpers import taught
from tests.players import TYPED, right_answer
from tutor.activities import saved_games
from tutor.activities.core.prompt import Ask
from tutor.activities.games.setup import GAMES, Setup
from tutor.activities.together.seat_prompts import SIT_AGAIN, STAND_IN
from tutor.menus.steps import Ending
from tutor.web.replies import Hello

_MOST_STEPS = 6000


def sit_down(open_window, learners, key):
    """The first opens a table, and the others join it by a tap or by its word."""
    users = [open_window(learner) for learner in learners]
    host, *friends = users
    host.taps("Play together", "Open a table")
    host.does("option", what=GAMES[key].title)
    for place, friend in enumerate(friends):
        friend.taps("Play together")
        if place % 2:
            friend.taps("I have a word")
            friend.does("enter", text=f" {host.window.view.page.word.upper()} ")
        else:
            friend.taps(f"Join {learners[0].name}")
    host.follows()
    return users


def start(users):
    users[0].taps("Start")
    for user in users:
        user.follows()
    return users[0].window.view.activity.table


def shorten(hall):
    """Color Up is played to a small target."""
    [gathering] = hall._gatherings
    setup = gathering.setup
    short = {"target": 2 if setup.rules.get("by_rounds_won") else 40, "rounds": len(setup.seats)}
    for name in set(short) & set(setup.kind.offered(len(setup.seats))):
        gathering.wishes = Setup(setup.kind, (), {name: short[name]})


class RandomTable:
    def __init__(self, open_window, household, seed, key=None):
        self.rng = rng = Random(seed)
        self.open_window = open_window
        self.household = household
        key = key or rng.choice(list(GAMES))
        count = rng.randint(2, GAMES[key].sizes[-1])
        store = household.store
        self.learners = [
            taught(store, store.add_learner(f"Example {seed}{letter}", rng.randint(1, 5)))
            for letter in "abcdefgh"[:count]
        ]
        self.users = sit_down(open_window, self.learners, key)
        if "Add a computer" in self.users[0].page.text and rng.random() < 0.3:
            self.users[0].taps("Add a computer")
        shorten(self.users[0].school.hall)
        self.sitting = start(self.users).session.sitting
        self.away = set()
        self.givers = {}
        """For each stored answer, the seats whose replies were on their way as it was stored."""
        self.marks = {}
        """For each seat, all the numbers that its device has tapped when it was asked."""
        self.mishaps = 0

    def play(self):
        for _ in range(_MOST_STEPS):
            present = [place for place in range(len(self.users)) if place not in self.away]
            if any(isinstance(self.users[place].window.view.page, Ending) for place in present):
                return self
            self._maybe_a_mishap(present)
            self._take_a_step([place for place in present if place not in self.away])
        raise AssertionError(f"it never ended: {[user.page.text for user in self.users]}")

    def _maybe_a_mishap(self, present):
        rng = self.rng
        luck = rng.random()
        if luck < 0.02 and len(present) > 1:
            place = rng.choice(present)
            self.away.add(place)
            self.users[place].window.visit.presence.is_connected = False
        elif luck < 0.06 and self.away:
            self._reload(rng.choice(sorted(self.away)))
        elif luck < 0.09:
            self._reload(rng.choice(present))
        elif luck < 0.1:
            self._kill()
        else:
            return
        self.mishaps += 1

    def _reload(self, place):
        user = self.users[place]
        self.away.discard(place)
        user.window.visit.presence.is_connected = True
        user.window.come_back(Hello(is_reloaded=True))
        user.look()

    def _kill(self):
        """No window is closed, so nothing more is saved."""
        self.household.reload()
        if not self.household.store.games.unfinished(self.learners[0]):
            return
        order = self.rng.sample(range(len(self.users)), len(self.users))
        for place in order:
            is_first = place == order[0]
            self.users[place] = self.open_window(
                self.learners[place], anew=is_first, way_back=self.sitting
            )
        self.away = set()

    def _take_a_step(self, present):
        """Everyone replies at once, and some to a page that is out of date."""
        rng = self.rng
        for place in present:
            if rng.random() < 0.8:
                self.users[place].follows()
        replies = {place: self._reply_of(self.users[place]) for place in present}
        replies = {place: reply for place, reply in replies.items() if reply}
        if not replies:
            return
        together = Barrier(len(replies))

        def send(place):
            together.wait()
            self.users[place].send(replies[place])

        with ThreadPoolExecutor(len(replies)) as pool:
            list(pool.map(send, replies))
        self._note_new_answers(replies)

    def _reply_of(self, user):
        if not user.is_playing:
            return None
        rng = self.rng
        prompt = user.prompt
        keys = [choice.key for choice in prompt.choices]
        if prompt.ask is Ask.WAIT:
            if SIT_AGAIN in prompt.choices or (STAND_IN in keys and rng.random() < 0.3):
                return user.reply("choice", 0.1, what=keys[0])
            # A page that is not asked may still send anything.
            return user.reply(
                rng.choice(("go on", "skip", "enter", "number")), 0.1, text="7", place=7
            )
        if prompt.ask not in TYPED:
            return user.reply("go on", 0.1)
        answer = right_answer(prompt, rng)
        if prompt.ask is Ask.CHOICE:
            return user.reply("choice", 0.1, what=answer)
        if prompt.ask is Ask.LINE:
            return user.reply("enter", 0.1, text=answer if rng.random() < 0.8 else "1")
        numbers = answer.replace("none", "").split()
        if numbers and (rng.random() < 0.7 or not prompt.dice):
            return user.reply("number", 0.1, place=int(rng.choice(numbers)))
        return user.reply("enter", 0.1)

    def _note_new_answers(self, replies):
        self.household.reload()
        answering = {
            place
            for place, reply in replies.items()
            if not (reply.text == "7" and reply.place == 7)
        }
        for place, reply in replies.items():
            if place in answering and reply.do == "number":
                self.marks.setdefault(place, set()).add(reply.place)
        for learner in self.learners:
            for attempt in self.household.store.answers.log(learner):
                self.givers.setdefault(attempt.id, answering)

    def check(self):
        """Returns the scores."""
        store = self.household.store
        self.household.reload()
        copies = [store.games.latest_copy(store.games.of(one)[-1]) for one in self.learners]
        assert len({str(copy.actions) for copy in copies}) == 1
        one_screen = saved_games.resume(self.household, copies[0])
        assert one_screen.game.over
        scores = [line.points for line in one_screen.players]
        for place in range(len(self.users)):
            self._reload(place)
            page = self.users[place].window.view.page
            assert [line.points for line in page.picture.players] == scores
        self._check_whose(one_screen)
        return scores

    def _check_whose(self, session):
        store = self.household.store
        owners = {}
        for place, learner in enumerate(self.learners):
            for attempt in store.answers.log(learner):
                owners[attempt.id] = place
                was_left = attempt.response.outcome == "left"
                assert was_left or place in self.givers[attempt.id]
        for move in session.moves_made:
            seat = move.entry.get("by", move.before.seat)
            if move.entry.get("attempt"):
                assert owners[move.entry["attempt"]] == seat
            if isinstance(move.action, Done) and "by" in move.entry:
                assert set(move.action.numbers) <= self.marks.get(seat, set())
