"""An answer whose time is not known is never counted as quick."""

import pytest
from textual import events

from exercises.skills import fact_of
from tests.helpers import evaluate
from tests.ui.test_read_aloud import FakeVoice
from tutor.household.settings import READ_ALOUD


async def nothing(user, clock, voice):
    pass


async def sleep(user, clock, voice):
    clock.elapsed_with_sleep = clock.monotonic
    clock._beat()
    clock.elapsed_with_sleep = lambda: clock.monotonic() + 13


async def another_window(user, clock, voice):
    await user.sends(events.AppBlur())
    clock.advance(13)


async def help_page(user, clock, voice):
    await user.type("?")
    await user.sees()
    await user.type("\x1b", seconds=13)


async def home_and_back(user, clock, voice):
    await user.type("\x1b")
    await user.sees()
    await user.type("1", seconds=13)


async def speech_that_never_ends(user, clock, voice):
    user.app.visit.household.store.set_setting(user.app.visit.learner, READ_ALOUD.key, True)
    user.app.follow_changes()
    await user.type("v", seconds=0.1)
    assert voice.is_speaking
    clock.advance(13)


@pytest.mark.parametrize(
    "meanwhile", [nothing, sleep, another_window, help_page, home_and_back, speech_that_never_ends]
)
async def test_thirteen_seconds_never_pass_for_less(screens, cli, household, ada, clock, meanwhile):
    async with screens(voice=(voice := FakeVoice())) as user:
        await user.type("1")
        await user.sees()
        await meanwhile(user, clock, voice)
        await user.sees()
        await user.type(f"{evaluate(user.prompt.arithmetic.removesuffix(' = ?'))}\n", seconds=0.15)
    [attempt] = household.store.answers.log(ada)
    fact = household.mastery(ada).fluency.facts[fact_of(attempt.response.question)]
    seconds = float(cli("report", "--format", "csv").out.split(",")[-1])
    assert (attempt.response.correct, fact.was_quick) == (True, meanwhile is nothing)
    assert (seconds >= 13) == (meanwhile is not nothing)
