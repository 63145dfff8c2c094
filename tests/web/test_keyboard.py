"""A real keyboard in a browser: editing, held keys, late keys, and other windows."""

import pytest

from exercises.dice import black
from exercises.questions import SUM, Total
from exercises.rolling import dice_total
from tests.helpers import roll
from tests.ui import tour
from tests.web.tablet import PROJECTOR
from tests.web.test_in_a_browser import answers_of
from tutor.activities.core.deadline import HUSH_SECONDS

SIXTEEN = dice_total([black(3), black(4), black(9)])
MINUS_SEVEN = Total("red-penalty", SUM, (2, -9))
SECONDS_PASS_WHEN_TOLD = """
    const waits = new Map();
    const setAtOnce = setTimeout;
    const clearAtOnce = clearTimeout;
    window.setTimeout = (job, ms) => {
        if (ms !== 1000) return setAtOnce(job, ms);
        const timer = setAtOnce(() => {});
        waits.set(timer, job);
        return timer;
    };
    window.clearTimeout = (timer) => waits.delete(timer) || clearAtOnce(timer);
    window.letASecondPass = () => {
        waits.forEach((job) => job());
        waits.clear();
    };
"""


@pytest.fixture
def laptop(open_tablet, ada):
    return open_tablet(PROJECTOR, has_touch=False, is_mobile=False, script=SECONDS_PASS_WHEN_TOLD)


def types(laptop, text):
    laptop.page.keyboard.type(text)
    laptop.settle()


def holds(laptop, key):
    """Each repeat comes after the page has answered the one before."""
    for _ in range(10):
        laptop.page.keyboard.down(key)
        laptop.settle()
    laptop.page.keyboard.up(key)


@pytest.mark.parametrize(
    ("question", "keys", "typed"),
    [(SIXTEEN, "6 ArrowLeft 1", "16"), (MINUS_SEVEN, "NumpadSubtract 7", "-7")],
)
def test_an_answer_is_stored_as_it_was_edited(laptop, household, ada, question, keys, typed):
    laptop.go_to(tour.these(question))
    for key in [*keys.split(), "NumpadEnter"]:
        laptop.page.keyboard.press(key)
    laptop.settle()
    [answer] = answers_of(household, ada)
    assert (answer.typed, answer.correct) == ((typed,), True)


def test_a_held_key_acts_once(laptop, household, ada):
    holds(laptop, "1")
    assert laptop.page.input_value("#box") == ""

    laptop.go_to(tour.these(SIXTEEN, roll([2, 5])))
    types(laptop, "1")
    holds(laptop, "Enter")
    assert "Try again" in laptop.text
    assert len(answers_of(household, ada)) == 1

    laptop.go_to(tour.these(roll([5, 10], [3], 21)))
    types(laptop, "1 2 3 4 5 6 77")
    holds(laptop, "Backspace")
    assert (len(laptop.view.prompt.cells), laptop.page.input_value("#box")) == (6, "")


def test_typing_on_after_the_time_is_up_leaves_the_result_on_show(laptop):
    laptop.go_to(tour.drill("13", 5, 2, "word"))
    laptop.sees("Time!")
    # The server drops input for a moment too. Once that is over, only the page keeps the result.
    laptop.page.wait_for_timeout(1100 * HUSH_SECONDS)
    for _ in range(3):
        laptop.page.evaluate("letASecondPass()")
        types(laptop, "8\n")
        assert "Time!" in laptop.text
    laptop.page.evaluate("letASecondPass()")
    types(laptop, "\n")
    assert "roll 2 of 2" in laptop.page.title()


def test_another_window_pauses_a_drill_but_home_still_follows(laptop, household, ada):
    laptop.page.evaluate("dispatchEvent(new Event('blur'))")
    household.store.rename(ada, "Adele")
    laptop.sees("Hi Adele!")

    laptop.go_to(tour.drill("13", 600, 2, "word"))
    laptop.page.wait_for_selector("#clock")
    laptop.page.evaluate("dispatchEvent(new Event('blur'))")
    laptop.sees("Paused")
    assert laptop.view.activity.recorder.run.paused
    types(laptop, "\n")
    types(laptop, "4 ")
    assert list(laptop.view.prompt.cells) == [4]
