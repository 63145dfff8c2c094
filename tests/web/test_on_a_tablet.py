"""The real command and real Chromium, by touch alone. Only a name is typed."""

import re

import pytest

from tests.helpers import evaluate, report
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
ONLINE = "{ name: 'online', localService: false }"
VOICES = {
    "chrome": f"[{ONLINE}, {{ name: 'other' }}, {{ name: 'own', default: true }}]",
    "safari": "[{ name: 'Bubbles', default: true }, { name: 'Samantha', default: true }]",
    "french": f"[{{ lang: 'fr-FR', default: true }}, {ONLINE}, {{ name: 'own' }}]",
}
AS_ON_IOS = """
    window.said = [];
    let isAllowed = false;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () =>
        VOICES.map((it) => ({ lang: 'en-US', localService: true, ...it }));
    speechSynthesis.speak = (it) => {
        isAllowed ||= ['touchend', 'click'].includes(window.event?.type) && !window.isMute;
        if (!isAllowed || !it.text) return;
        said.push([it.text, it.voice?.name ?? "the device's"]);
        it.onstart();
        it.onend();
    };
"""
"""Speech is dropped, with no event, until it has once been asked for inside a tap."""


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
            tablet.wait(lambda it: "Lesson" not in it)
        elif total := asked(text):
            tablet.answer(evaluate(total))
            tablet.wait(lambda it, total=total: asked(it) != total)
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


def test_a_first_run_a_turn_of_the_tablet_some_practice_and_a_report(open_tablet, cli):
    tablet = open_tablet()
    tablet.wait("What is your name?")
    tablet.page.tap("#words")
    tablet.compose("Z", "Zo", "Zoo", "Zoë")
    tablet.tap(" go ")
    tablet.tap("Times tables")
    tablet.tap("skip lesson")
    first = tablet.wait(lambda text: "Warm up" in text and asked(text))
    assert (tablet.page.is_visible("#words"), tablet.page.evaluate(SPILLS)) == (False, False)

    tablet.page.set_viewport_size(PORTRAIT)
    tablet.wait(lambda text: len(tablet.screen.rows) > 36 and asked(text) == first)
    assert not tablet.page.evaluate(SPILLS)

    play_until(tablet, "★ 5")
    tablet.tap("back")
    tablet.tap("more")
    tablet.tap("Progress")
    tablet.wait("do it")
    assert "Zoë" in tablet.opens_a_page("save").inner_text("h1")
    assert report(cli)["questions"] >= 5


def test_a_game_and_a_drill(open_tablet, household, ada):
    household.store.set_setting(ada, "animation", False)
    tablet = open_tablet(PORTRAIT)
    tablet.tap("more")
    tablet.tap("All games")
    tablet.tap("cross off the most")
    tablet.wait("Player 1")
    tablet.tap("Play")
    play_until(tablet, "game over")
    tablet.page.wait_for_timeout(2000)  # A late tap is not allowed to close a result.
    tablet.tap("back")
    tablet.tap("more")
    tablet.tap("Drill")
    tablet.tap("Speed rolls")
    play_until(tablet, "Race a friend")
    household.store.database.look()
    [game], [run] = household.store.games.of(ada), household.store.runs.of(ada)
    assert (game.status, run.finished, run.total("found") > 0) == (GameStatus.FINISHED, True, True)


@pytest.fixture
def listener(household, ada):
    household.store.set_setting(ada, READ_ALOUD.key, True)


@pytest.mark.parametrize(
    ("kind", "voice"), [("chrome", "own"), ("safari", "the device's"), ("french", "own")]
)
def test_the_devices_own_voice_starts_with_the_first_tap(open_tablet, listener, kind, voice):
    tablet = open_tablet(script=AS_ON_IOS.replace("VOICES", VOICES[kind]))
    tablet.wait("hear")
    tablet.tap("Start")
    tablet.page.wait_for_function("() => said.at(-1)?.[0].includes(' times ')")
    said = tablet.page.evaluate("said")
    assert ("For Start" in said[0][0], {name for _, name in said}) == (True, {voice})
    tablet.page.reload()
    tablet.page.locator("#notice").wait_for(state="hidden")
    tablet.tap_at(1, 0)
    tablet.page.wait_for_function("() => said.at(-1)?.[0].includes(' times ')")


def test_speech_that_never_begins_is_not_waited_for(open_tablet, listener):
    never = AS_ON_IOS.replace("VOICES", VOICES["safari"]) + "window.isMute = true;"
    tablet = open_tablet(script=never)
    tablet.wait(lambda _: "spoken" in tablet.sent)
    assert tablet.page.evaluate("said") == []


def test_a_long_list_is_swiped_and_a_goal_is_typed_on_the_pad(open_tablet, household, ada):
    tablet = open_tablet()
    tablet.tap("more")
    tablet.tap("All games")
    assert "Advanced" not in tablet.wait(lambda text: "13 Up Sums" in text and text)
    tablet.swipe_up()
    tablet.wait("Advanced Color Up")
    for words in ("back", "more", "Settings", "gentler or harder", "10 minutes", "another number"):
        tablet.tap(words)
    tablet.wait("type a number")
    tablet.answer(25)
    tablet.wait("25 minutes")


def test_a_teachers_week_with_three_pupils_tabs_open(open_tablet, household, ada):
    teacher = open_tablet()
    for words in ("grown-ups", " add "):
        teacher.tap(words)
    teacher.page.tap("#words")
    teacher.compose("Émile, Ben, Cy")
    teacher.page.keyboard.press("Enter")
    teacher.tap("add 3")
    pupils = {name: open_tablet() for name in ("Ben", "Cy", "Émile")}
    for name, tablet in pupils.items():
        tablet.tap(name)
        tablet.wait(f"Hi {name}")

    def assign(*taps, until):
        for words in ("assign", *taps):
            teacher.answer(words) if isinstance(words, int) else teacher.tap(words)
        teacher.wait("Until when?")
        teacher.page.tap("#words")
        teacher.compose(until)
        teacher.page.keyboard.press("Enter")
        teacher.wait("Assigned the 7 times table")

    teacher.tap("assign")
    teacher.tap("Times tables")
    teacher.wait("Which tables?")
    teacher.page.tap("#words")
    teacher.compose("7")
    teacher.page.keyboard.press("Enter")
    teacher.wait("How many questions")
    teacher.answer(2)
    teacher.tap("Everyone")
    teacher.wait("Until when?")
    teacher.page.keyboard.press("Enter")
    for tablet in pupils.values():
        tablet.wait("7 times table")
    pupils["Ben"].tap("Start")
    pupils["Ben"].tap("Times tables")
    play_until(pupils["Ben"], "task is finished")
    teacher.wait(lambda text: re.search(r"Ben.*\bdone", text))
    assign("More time", "Everyone", until="2w")
    teacher.wait(lambda text: re.search(r"Ben.*\bdone", text))
    teacher.tap("print")
    sheets = teacher.opens_a_page("Worksheets").inner_text("body")
    assert all(f"For {name}." in sheets for name in pupils)
