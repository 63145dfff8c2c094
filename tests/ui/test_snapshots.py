"""Each screen's text and colors at 80×24. After a change on purpose: UPDATE_SNAPSHOTS=1 pytest."""

import os
import re
from pathlib import Path
from random import Random

import pytest

from tests.players import play_to_the_end
from tests.ui.test_journeys import assert_fits
from tutor.activities.practice.practice import Practice
from tutor.ui.theme import THEMES

FOLDER = Path(__file__).with_name("snapshots")
KEYS_FROM_HOME = {
    "home": "",
    "learners": "l",
    "new-learner": "l+",
    "remove": "l-",
    "help": "?",
    "total": "1hh",
    "second-try": "199\n",
    "cross-off": "2s\x0b\n5 7 ",
    "second-look": "2s\x0b\n5 7 \n",
    "review": "2s\x0b\n5 7 \n\n",
    "map": "2",
    "my-facts": "2\t\t\t",
    "prizes": "2\t\t\t\t",
    "skills": "2s",
    "lesson": "2l",
    "games": "c",
    "rivals": "cr",
    "puzzle": "6",
    "bests": "4b",
    "set-up": "c4",
    "13-up": "3\n",
    "color-up": "c0\n\n\n\n\n\n\n",
    "coach": "c7\n\n\n\no",
    "drills": "4",
    "drill": "42\n\n\n5 ",
    "drill-results": "42\n\n\n" + "5 \n\n" * 3,
    "progress": "5",
    "facts": "5\t\t",
    "calendar": "5\t\t\t\t\t",
    "day": "5\t\t\t\t\t\n",
    "settings": "s",
    "grown-ups": "g",
}


def colors(screen):
    """For each row, the theme's names for its inks and papers, from left to right."""
    names = {color: name for name, color in THEMES[0].variables.items()}

    def name(color):
        return names.get(color.get_truecolor().hex, "other")

    def look(segment):
        ink = f"{name(segment.style.color)}/" if segment.text.strip() else ""
        return ink + name(segment.style.bgcolor)

    rows = (map(look, strip) for strip in screen._compositor.render_strips())
    looks = (dict.fromkeys(it for it in row if it not in ("table", "bar")) for row in rows)
    return "\n".join(f"{y:2} {' '.join(row)}" for y, row in enumerate(looks, 1) if row)


@pytest.mark.parametrize("name", KEYS_FROM_HOME)
async def test_a_screen_looks_as_it_did(screens, household, ada, name):
    play_to_the_end(Practice(household, ada, count=6), Random(1), carelessness=0.3)
    async with screens() as user:
        for key in KEYS_FROM_HOME[name]:
            await user.type(key)
            if name in ("progress", "facts", "calendar", "day", "coach"):
                await user.sees()
                await user.app.workers.wait_for_complete()
        rows = (await user.sees()).splitlines()
        painted = colors(user.app.screen)
    # The time of a sitting is shown in the zone of whoever runs the tests.
    text = re.sub(r"at \d\d:\d\d", "at HH:MM", "\n".join(row.rstrip() for row in rows)) + "\n"
    text += f"\n{painted}\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (FOLDER / f"{name}.txt").write_text(text, encoding="utf-8")
    assert text == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("keys", ["", "2", "2\t", "2\t\t", "2\t\t\t"])
async def test_a_childs_own_screens_grow_with_the_window(screens, ada, keys):
    heights = []
    for size in ((70, 21), (80, 24), (110, 37)):
        async with screens(size=size) as user:
            await user.type(keys)
            body = (await user.sees()).splitlines()[1:-1]
            assert_fits(user)
        heights.append(len("\n".join(body).strip().splitlines()))
    assert heights[2] > heights[1] + 3
