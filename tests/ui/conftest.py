import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual import events

import tutor.ui.app
from tutor.menus.visit import StartPlaying
from tutor.ui.app import DiceTutor
from tutor.ui.terminal import key_name

NAMED_KEYS = {"\n": "enter", "\t": "tab", "\b": "backspace", "\x1b": "escape", "\x0b": "down"}


class User:
    """Someone at the screens, who takes a second over each key."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def prompt(self):
        return self.app.screen.prompt

    @property
    def is_playing(self):
        return hasattr(self.app.screen, "prompt")

    async def type(self, text, seconds=1.0):
        for char in text:
            await self.press(NAMED_KEYS.get(char, char), seconds)

    async def press(self, key, seconds=1.0):
        await self.sends(events.Key(key_name(key), key if len(key) == 1 else None), seconds)

    async def sends(self, event, seconds=0.0):
        self.app.visit.household.clock.advance(seconds)
        await self.app.on_event(event)
        await self.is_heard()

    async def is_heard(self):
        """Until all input has had its effect."""
        async with asyncio.timeout(60):
            while not self.app.inputs.is_idle.is_set():
                if self.app.crash:
                    raise self.app.crash
                await asyncio.sleep(0.001)

    async def goes(self, opening):
        """Straight there, from wherever they are."""
        self.app.inputs.add(lambda: self.app.reply(StartPlaying(self.app.visit.learner, opening)))
        await self.is_heard()

    async def waits(self, seconds):
        """The only way that a timer fires, so that none depends on how busy the machine is."""
        clock, timers = self.app.visit.household.clock, self.app.due
        end = clock.monotonic() + seconds
        while timers and (first := min(timers, key=lambda timer: timer[0]))[0] <= end:
            timers.remove(first)
            clock.advance(max(first[0] - clock.monotonic(), 0))
            self.app.inputs.add(first[1])
            await self.is_heard()
        clock.advance(end - clock.monotonic())
        while others := [it for it in self.app.workers if it.group != "inputs"]:
            await self.app.workers.wait_for_complete(others)
            await self.sees()
        return await self.sees()

    async def sees(self):
        await self.is_heard()
        screen = self.app.screen
        await self.pilot._wait_for_screen()
        calm_rounds = 0
        while calm_rounds < 2:  # As pilot.pause() does, without guessing from the CPU's use.
            is_busy = screen._callbacks or screen._layout_required or self.app._batch_count
            screen._on_timer_update()
            await self.pilot._wait_for_screen()
            calm_rounds = 0 if is_busy else calm_rounds + 1
        return "\n".join(strip.text for strip in screen._compositor.render_strips())

    async def comes_to_see(self, text):
        async with asyncio.timeout(60):
            while text not in (seen := await self.sees()):
                await asyncio.sleep(0.002)
        return seen

    async def click(self, text, seconds=1.0):
        """The lowest place that says so."""
        for y, row in reversed(list(enumerate((await self.sees()).splitlines()))):
            if text in row:
                return await self.click_at(row.index(text) + len(text) // 2, y, seconds)
        raise AssertionError(f"no {text!r} to click in:\n{await self.sees()}")

    async def click_at(self, x, y, seconds=1.0):
        for kind, wait in ((events.MouseDown, seconds), (events.MouseUp, 0)):
            await self.sends(kind(None, x, y, 0, 0, 1, False, False, False), wait)


class OnAFakeClock(DiceTutor):
    CSS_PATH = Path(tutor.ui.app.__file__).with_name("app.tcss")
    quick_work_seconds = None

    def __init__(self, household, learner=None, opening=None, voice=None):
        self.due = []
        patience = household.store.database.patience
        super().__init__(lambda: (household, learner), patience, opening, voice)
        self.animation_level = "none"

    def later(self, seconds, call):
        self.due.append((self.visit.household.clock.monotonic() + seconds, call))

    def _arrival_of(self, event):
        return self.visit.household.clock.monotonic()


@pytest.fixture(autouse=True)
def no_freezing(monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)


@pytest.fixture
def screens(household):
    @asynccontextmanager
    async def opened(learner=None, opening=None, size=(80, 24), voice=None):
        app = OnAFakeClock(household, learner, opening, voice)
        async with app.run_test(size=size) as pilot:
            await (user := User(app, pilot)).is_heard()
            yield user

    return opened
