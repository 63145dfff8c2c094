"""What only the scripts do: taps at once, double taps, lost connections, keys and the voice."""

import signal
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from exercises.dice import black
from exercises.rolling import dice_total
from tests.helpers import evaluate, report, roll
from tests.players import right_answer
from tests.web.served import serving
from tests.web.tablet import PROJECTOR, Tablet
from tutor.activities.core.prompt import MOVES_ON_SECONDS, Ask
from tutor.activities.practice.practice import Practice
from tutor.household.settings import READ_ALOUD
from tutor.menus.practice import answering

A_LINE_THAT_CAN_BE_CUT = """
    window.isCut = false;
    const sendAtOnce = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        if (!isCut) sendAtOnce.call(this, message);
    };
    const fetchAtOnce = fetch;
    window.fetch = (...request) => (isCut ? Promise.reject() : fetchAtOnce(...request));
"""
TAPS_AT_A_SET_TIME = """
    window.now = 0;
    addEventListener("click", (event) => {
        Object.defineProperty(event, "timeStamp", { value: now });
    }, true);
"""
NOTING_MOTION = """
    window.moved = [];
    addEventListener("animationstart", (event) => moved.push(event.animationName));
"""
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
        VOICES.map((voice) => ({ lang: 'en-US', localService: true, ...voice }));
    speechSynthesis.speak = (speech) => {
        isAllowed ||= window.event?.type === 'click';
        if (!isAllowed || !speech.text) return;
        said.push([speech.text, speech.voice?.name ?? "the device's"]);
        speech.onstart();
        speech.onend();
    };
"""
"""Speech is dropped, with no event, until it has once been asked for inside a tap."""
A_VOICE_THAT_REPORTS_NO_END = """
    window.SpeechSynthesisUtterance = class {};
    speechSynthesis.getVoices = () => [{ lang: 'en-US', localService: true }];
    speechSynthesis.speak = (speech) => speech.onstart?.();
    const repeat = setInterval;
    window.setInterval = (job, ms) =>
        (ms === 1500 ? (window.checkTheVoice = job) : repeat(job, ms));
"""


def answers_of(household, learner):
    return [attempt.response for attempt in household.store.answers.log(learner)]


def test_a_reload_and_the_back_button_return_to_the_same_question(open_tablet, household, ada):
    household.store.add_learner("Bo")
    blocked = "Object.defineProperty(window, 'sessionStorage', { get() { throw Error(); } });"
    tablet = open_tablet(script=blocked)
    tablet.tap("Ada", "Start")
    asked = tablet.page.inner_text(".equation")
    tablet.page.reload()
    tablet.settle()
    assert tablet.page.inner_text(".equation") == asked
    tablet.pad("1")
    tablet.page.go_back()
    tablet.page.reload()
    tablet.settle()
    assert tablet.page.inner_text(".equation") == asked
    assert answers_of(household, ada) == []


def test_a_double_tap_acts_once_but_the_pad_takes_both(open_tablet, household):
    ben = household.store.add_learner("Ben", 3)
    tablet = open_tablet(is_quick=False, script=TAPS_AT_A_SET_TIME)
    tablet.tap("Start")
    tablet.page.evaluate("now += 1000")
    for _ in range(2):
        tablet.touch("[data-do=skip]")
        tablet.settle()
    assert (tablet.view.prompt.in_lesson, answers_of(household, ben)) == (False, [])
    tablet.pad("11")
    assert tablet.page.input_value("#box") == "11"


def test_with_no_connection_taps_show_at_once_and_count_once_it_is_back(
    open_tablet, household, ada
):
    tablet = open_tablet(script=A_LINE_THAT_CAN_BE_CUT)
    tablet.tap("More", "Drill", "Speed rolls")
    tablet.play(until=lambda view: view.activity.countdown)
    numbers = right_answer(tablet.view.prompt, None).split()
    tablet.page.evaluate("isCut = true; dispatchEvent(new Event('offline'))")
    for number in numbers:
        tablet.touch(f'[data-do=number][data-place="{number}"]')
    assert tablet.page.locator(".cell.marked").count() == len(numbers)
    tablet.touch("[data-do=enter]")
    tablet.sees("I can't reach Dice Tutor")
    tablet.page.evaluate("isCut = false")
    tablet.sees("You found all")
    assert "can't reach" not in tablet.text
    assert [response.correct for response in answers_of(household, ada)] == [True]


def test_with_no_connection_working_stays_in_order_and_a_retyped_answer_is_one_try(
    open_tablet, ada
):
    tablet = open_tablet(script=A_LINE_THAT_CAN_BE_CUT)
    tablet.tap("More", "Puzzle", "Make it")
    tablet.play(until=lambda view: view.prompt.takes_working)
    first, second = (die.value for die in tablet.view.prompt.dice[:2])
    tablet.page.evaluate("isCut = true")
    for selector in (".one-die:nth-of-type(1)", '[data-types="+"]', ".one-die:nth-of-type(2)"):
        tablet.touch(selector)
    assert tablet.page.input_value("#box") == f"{first}+{second}"
    tablet.page.reload()
    tablet.settle()
    tablet.tap("Back", "Back", "My map", "Lesson")
    tablet.play(until=lambda view: view.prompt.ask is Ask.LINE)
    tablet.page.evaluate("isCut = true; dispatchEvent(new Event('offline'))")
    for _ in range(2):
        tablet.pad("99")
        tablet.touch("[data-do=enter]")
    tablet.page.evaluate("isCut = false")
    tablet.sees("Try again")
    tablet.settle()
    assert tablet.view.prompt.ask is Ask.LINE


def test_a_tap_during_a_cheer_never_becomes_a_mark(open_tablet, household, ada, monkeypatch):
    def opening(visit):
        questions = [dice_total([black(2), black(3)]), roll([2, 5])]
        return answering(visit, Practice(visit.household, ada, questions=questions))

    monkeypatch.setitem(MOVES_ON_SECONDS, Ask.CHEER, 600)
    tablet = open_tablet()
    tablet.go_to(opening)
    tablet.answer(tablet.view.prompt)
    tablet.settle()
    tablet.pad("1")
    tablet.play()
    assert [response.correct for response in answers_of(household, ada)] == [True, True]


def test_starting_again_after_an_error_does_not_go_back_to_it(
    open_tablet, server, ada, monkeypatch
):
    tablet = open_tablet()
    tablet.tap("Start")
    monkeypatch.setattr("tutor.activities.practice.day.Day._next_turn", Mock(side_effect=KeyError))
    tablet.touch("[data-do=skip]")
    tablet.sees("Something went wrong")
    tablet.page.wait_for_timeout(200)
    tablet.page.get_by_role("button", name="Start again").tap()
    tablet.sees("My map")
    assert {type(error) for error in server.errors} == {KeyError}
    server.errors.clear()


def test_after_a_kill_an_open_tab_finds_its_way_back(browser, folder, household, ada, cli):
    household.store.add_learner("Bo")
    household.store.close()

    def answer_one():
        tablet.page.wait_for_selector("#box")
        tablet.pad(str(evaluate(" ".join(tablet.page.text_content(".equation").split()[:-1]))))
        tablet.touch("[data-do=enter]")
        tablet.settle()

    with serving(folder) as first:
        tablet = Tablet(browser, first)
        for label in ("Ada", "Start"):
            tablet.page.get_by_role("button", name=label).tap()
        answer_one()
        first.process.send_signal(signal.SIGKILL)
        tablet.sees("I can't reach Dice Tutor")
    with serving(folder, port=urlsplit(first.url).port):
        tablet.wait_until("document.getElementById('trouble').innerText === ''")
        answer_one()
        assert tablet.close() == []
    assert report(cli, "--learner", "Ada")["correct"] == 2


def test_a_keyboard_alone_does_a_lesson_totals_and_rolls(open_tablet, household):
    tablet = open_tablet(PROJECTOR, has_touch=False, is_mobile=False)
    keys = tablet.page.keyboard

    def types(text):
        keys.type(text)
        tablet.settle()

    types("Jo\n")
    types("3")
    while not (tablet.view.activity.responses and tablet.view.activity.responses[-1].marks):
        prompt = tablet.view.prompt
        if prompt.moves_on_seconds:
            tablet.page.wait_for_timeout(20)
            continue
        tablet.wait_until(f"page.dataset.step === '{tablet.window.step}'")
        if prompt.ask is Ask.MARKS:
            types(f"{right_answer(prompt, None)} ")
        types(f"{right_answer(prompt, None)}\n" if prompt.ask is Ask.LINE else "\n")
    assert all(response.correct for response in tablet.view.activity.responses)
    types("?")
    assert tablet.page.title() == "Help"
    for title in ("Rolls", "Dice Tutor"):
        keys.press("Escape")
        tablet.settle()
        assert tablet.page.title().startswith(title)


def test_a_name_that_is_composed_and_has_markup_in_it_stays_text(open_tablet):
    tablet = open_tablet()
    keyboard = tablet.context.new_cdp_session(tablet.page)
    tablet.page.locator("#box").tap()
    for text in ("<b>z", "<b>zoe"):
        keyboard.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 0, "selectionEnd": 0}
        )
    keyboard.send("Input.insertText", {"text": "<b>Zoë"})
    tablet.tap("Go", "Back")
    assert tablet.page.inner_text("h1") == "<b>Zoë"


@pytest.mark.parametrize(
    ("kind", "voice"), [("chrome", "own"), ("safari", "the device's"), ("french", "own")]
)
def test_the_devices_own_voice_starts_with_the_first_tap(open_tablet, household, ada, kind, voice):
    household.store.set_setting(ada, READ_ALOUD.key, True)
    tablet = open_tablet(script=f"const VOICES = {VOICES[kind]}; {AS_ON_IOS}")
    assert tablet.page.evaluate("said") == []
    tablet.touch(".bubble")
    [(words, name)] = tablet.page.evaluate("said")
    assert (words.startswith("Hi Ada!"), name) == (True, voice)
    tablet.tap("Start")
    assert "times" in tablet.page.evaluate("said")[-1][0]


def test_a_voice_that_never_reports_its_end_makes_the_time_doubtful(open_tablet, household, ada):
    household.store.set_setting(ada, READ_ALOUD.key, True)
    tablet = open_tablet(script=A_VOICE_THAT_REPORTS_NO_END)
    tablet.tap("Start")
    tablet.page.evaluate("checkTheVoice()")
    tablet.answer(tablet.view.prompt)
    tablet.settle()
    [answer] = answers_of(household, ada)
    assert answer.doubtful_seconds > 0


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_dice_tumble_unless_motion_is_reduced(open_tablet, ada, motion):
    tablet = open_tablet(reduced_motion=motion, script=NOTING_MOTION)
    tablet.tap("Start")
    tablet.answer(tablet.view.prompt)
    tablet.wait_until("page.dataset.sound === 'roll'")
    tablet.page.wait_for_timeout(500)
    assert ("tumble" in tablet.page.evaluate("moved")) == (motion != "reduce")
