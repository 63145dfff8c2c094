"""The real command and real Chromium, by touch alone. Only a name is typed."""

import json
import re

import pytest

from tests.helpers import evaluate
from tests.web.served import serving
from tests.web.tablet import LANDSCAPE, PORTRAIT, Tablet
from tutor.household.settings import READ_ALOUD
from tutor.store.tables import GameStatus

MOST_STEPS = 80
SPILLS = """() => {
    const box = document.querySelector('.xterm-screen').getBoundingClientRect();
    const spare = innerWidth - box.right;
    return spare < -1 || spare > innerWidth / 10 || box.bottom > innerHeight + 1;
}"""
A_LOCAL_VOICE = """
    window.said = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [
        { lang: 'en-US', localService: false }, { lang: 'en-US', localService: true },
    ];
    speechSynthesis.speak = (it) => { said.push([it.text, it.voice.localService]); it.onend(); };
"""


@pytest.fixture
def open_tablet(browser, folder):
    with serving(folder) as server:
        tablets = []

        def opened(viewport=LANDSCAPE, script=""):
            tablets.append(tablet := Tablet(browser, viewport))
            tablet.page.add_init_script(script)
            tablet.page.goto(server.url)
            return tablet

        yield opened
        for tablet in tablets:
            assert (tablet.errors, [it for it in tablet.requests if server.url not in it]) == (
                [],
                [],
            )


def play_until(tablet, ending):
    """Answer each total on the pad. A roll gets one tap on its board: its first die."""
    for _ in range(MOST_STEPS):
        if ending in (text := tablet.settled()):
            return
        if "Lesson" in text:
            tablet.tap("skip")
        elif total := asked(text):
            tablet.answer(evaluate(total))
        elif " done " in text:
            tablet.tap_on_board(tablet.wait(lambda it: re.search(r"black (\d+)", it))[1])
            hand_in(tablet)
            if "No numbers" in tablet.settled():
                hand_in(tablet)
        else:
            tablet.go_on()
    raise AssertionError(f"never saw {ending!r}:\n{tablet.screen.text}")


def hand_in(tablet):
    """Unless the roll is in already. A busy machine can look settled before it shows a tap."""
    if " done " in (before := tablet.settled()):
        tablet.tap(" done ")
        tablet.wait(lambda text: text != before)


def asked(text):
    found = re.search(r"[\d?]+ [×+−] [\d?]+ = [\d?]+", text)
    return found and "?" in found[0] and "check" in text and found[0].removesuffix(" = ?")


def report(cli):
    return json.loads(cli("report", "--format", "json").out)


def test_a_first_run_a_turn_of_the_tablet_a_set_and_a_download(open_tablet, cli):
    tablet = open_tablet()
    tablet.wait("What is your name?")
    tablet.page.tap("#words")
    tablet.compose("Z", "Zo", "Zoo", "Zoë")
    tablet.tap(" go ")
    tablet.tap("Times tables")
    tablet.tap("skip lesson")
    first = tablet.wait(lambda text: "Practice" in text and asked(text))
    assert (tablet.page.is_visible("#words"), tablet.page.evaluate(SPILLS)) == (False, False)

    tablet.page.set_viewport_size(PORTRAIT)
    tablet.wait(lambda text: len(tablet.screen.rows) > 36 and asked(text) == first)
    assert not tablet.page.evaluate(SPILLS)

    play_until(tablet, "go again")
    tablet.tap("back")
    tablet.tap("Progress")
    tablet.wait("do it")
    with tablet.page.expect_download() as download:
        tablet.tap("save")
    assert "Zoë" in download.value.suggested_filename
    assert "Zoë" in download.value.path().read_text(encoding="utf-8")
    assert report(cli)["questions"] == 10


def test_a_game_and_a_drill(open_tablet, household, ada):
    household.store.set_setting(ada, "animation", False)
    household.store.wait_until_saved()
    tablet = open_tablet(PORTRAIT)
    tablet.tap("Play")
    play_until(tablet, "game over")
    tablet.tap("back")
    tablet.tap("Drill")
    tablet.tap("Speed rolls")
    play_until(tablet, "Race a friend")
    household.store.look()
    [game], [run] = household.store.games(ada), household.store.runs(ada)
    assert (game.status, run.finished, run.total("found") > 0) == (GameStatus.FINISHED, True, True)


def test_only_the_devices_own_voice_reads(open_tablet, household, ada):
    household.store.set_setting(ada, READ_ALOUD.key, True)
    household.store.wait_until_saved()
    tablet = open_tablet(script=A_LOCAL_VOICE)
    tablet.tap("Practice")
    tablet.tap("hear")
    tablet.page.wait_for_function("() => said.length == 2")
    for words, is_local in tablet.page.evaluate("said"):
        assert (" times " in words, is_local) == (True, True)


def test_a_long_list_is_swiped_and_a_goal_is_typed_on_the_pad(open_tablet, household, ada):
    tablet = open_tablet()
    tablet.tap("all games")
    assert "Advanced" not in tablet.wait(lambda text: "13 Up Sums" in text and text)
    tablet.swipe_up()
    tablet.wait("Advanced Color Up")
    for words in ("back", "settings", "gentler or harder", "10 minutes", "another number"):
        tablet.tap(words)
    tablet.wait("type a number")
    tablet.answer(25)
    tablet.wait("25 minutes")
