import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from textual import events

import tutor.ui.app
from tutor.ui.app import DiceTutor

NAMED_KEYS = {"\n": "enter", "\t": "tab", "\b": "backspace", "\x1b": "escape", "\x0b": "down"}


class User:
    """Someone at the screens, who takes a second over each key."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def prompt(self):
        return self.app.screen.prompt

    async def type(self, text, seconds=1.0):
        for char in text:
            await self.press(NAMED_KEYS.get(char, char), seconds)

    async def press(self, key, seconds=1.0):
        self.app.household.clock.advance(seconds)
        await self.app.on_event(events.Key(key, key if len(key) == 1 else None))
        self._let_saving_end()

    def _let_saving_end(self):
        while self.app.inputs.is_held:
            self.app.household.store.wait_until_safe()
            self.app.inputs._poll()

    async def waits(self, seconds):
        """The only way that a timer fires, so that none depends on how busy the machine is."""
        clock, timers = self.app.household.clock, self.app.timers
        end = clock.monotonic() + seconds
        while timers and (first := min(timers, key=lambda timer: timer[0]))[0] <= end:
            timers.remove(first)
            clock.advance(max(first[0] - clock.monotonic(), 0))
            first[1]()
        clock.advance(end - clock.monotonic())
        await self.sees()
        await self.app.workers.wait_for_complete()
        return await self.sees()

    async def sees(self):
        self._let_saving_end()
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def comes_to_see(self, text):
        async with asyncio.timeout(60):
            while text not in (seen := await self.sees()):
                await asyncio.sleep(0.002)
        return seen

    async def click(self, text, seconds=1.0):
        self.app.household.clock.advance(seconds)
        for y, row in enumerate((await self.sees()).splitlines()):
            if text in row:
                await self.pilot.click(offset=(row.index(text) + len(text) // 2, y))
                return
        raise AssertionError(f"no {text!r} to click")


class OnAFakeClock(DiceTutor):
    CSS_PATH = Path(tutor.ui.app.__file__).with_name("app.tcss")

    def __init__(self, *arguments):
        self.timers = []
        super().__init__(*arguments)
        self.animation_level = "none"

    def later(self, seconds, call):
        self.timers.append((self.household.clock.monotonic() + seconds, call))


@pytest.fixture
def screens(household, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)

    @asynccontextmanager
    async def opened(learner=None, opening=None, size=(80, 24), voice=None):
        app = OnAFakeClock(household, learner, opening, voice)
        async with app.run_test(size=size) as pilot:
            yield User(app, pilot)

    return opened
