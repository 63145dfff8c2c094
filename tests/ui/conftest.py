import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events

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
        while self.app.inputs.is_held:
            await asyncio.sleep(0.002)

    async def sees(self):
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def comes_to_see(self, text):
        async with asyncio.timeout(30):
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


@pytest.fixture
def screens(household, monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    # Enter does at once what these timers do, so no test need race them.
    monkeypatch.setattr("tutor.ui.controls.timers.MOVES_ON_SECONDS", {})

    @asynccontextmanager
    async def opened(learner=None, opening=None, size=(80, 24), voice=None):
        app = DiceTutor(household, learner, opening, voice)
        app.animation_level = "none"
        async with app.run_test(size=size) as pilot:
            yield User(app, pilot)

    return opened
