"""The grown-ups' screens, the PIN, and the picker."""

from random import Random

import pytest

from tests.players import play_to_the_end
from tests.ui.tour import assert_fits
from tutor.activities.practice.practice import Practice
from tutor.household.pin import set_pin

pytestmark = pytest.mark.long


@pytest.mark.parametrize("keys", ["g", "s1", "s4", "s6", "46", "l-", "l#", "5d<\nm"])
async def test_the_pin_guards(screens, household, ada, keys):
    play_to_the_end(Practice(household, ada, count=2), Random(1))
    set_pin(household.store, "2468")
    async with screens() as user:
        for key in keys:
            asked_from = user.app.screen.step.place
            await (user.press("left") if key == "<" else user.type(key))
        await user.type("\x1b")
        await user.sees()
        assert user.app.screen.step.place is asked_from
        await user.type(f"{keys[-1]}1357")
        assert "••••" in await user.sees()
        await user.type("\n")
        assert "That is not the PIN." in await user.sees()
        await user.type("2468\n")
        assert "Type the PIN" not in await user.sees()
        await user.type("\x1b" * 5 + "g")
        assert "Type the PIN" in await user.sees()


async def test_the_pin_is_asked_again_once_a_child_has_played(screens, household, ada):
    set_pin(household.store, "2468")
    async with screens() as user:
        await user.type("462468\n")
        assert "Drill settings for Ada" in await user.sees()
        await user.type("\x1b2")
        await user.sees()
        await user.type("\x1b6")
        assert "Type the PIN" in await user.sees()


async def test_a_teachers_week(screens, household, ada, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "class.csv").write_text(
        "\n".join(f"Pupil {it}" for it in "ZYXWVUTSRQPONM")
    )
    async with screens(size=(70, 21)) as user:
        await user.type("gn\tclass.csv\n")
        assert "14 new pupils" in await user.sees()
        await user.type("ya4friday\n1\n")
        assert "Assigned the drill 13-40S3R-FRIDAY to 15 learners." in await user.sees()
        assert "Pupil M" in await user.waits(0)
        await assert_fits(user)
        await user.type("s4")
        assert (tmp_path / "home" / "Dice Tutor class.csv").exists()
        await user.type("m2\n")
        assert "Pupil M" in await user.sees()
        await user.type("\x1b31")
        assert "Saved in" in await user.sees()
        await user.type("612")
        assert "Ada is removed" in await user.sees()
        await user.type("8")
        assert "Who shall come back?" in await user.sees()
        await user.type("1")
        assert "Ada is back." in await user.sees()
        await user.type("\x1b\x1bl")
        await user.type("pupil x\n")
        assert "Pupil X! Your task is" in await user.sees()
        assert "your drill" in await user.sees()
