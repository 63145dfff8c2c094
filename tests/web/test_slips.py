"""Small inputs that once went wrong in another front end, each with its right outcome on a page."""

import pytest

from exercises.path import STOPS
from tests.activities.test_verdicts import ALREADY_PLAYED, PUZZLE
from tests.cli.saved_lists import Tab, workbook
from tests.helpers import taught
from tests.players import TYPED
from tests.ui import tour
from tests.web.tablet import PHONE
from tests.web.test_in_a_browser import AS_ON_IOS, VOICES
from tests.web.test_pages import asks
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.practice.practice import Practice
from tutor.household.settings import READ_ALOUD, THEME
from tutor.menus.practice import answering
from tutor.menus.visit import StartPlaying

BUTTONS_WITH_NO_EDGE = """() => {
    const buttons = [...document.querySelectorAll("#page button:not(.one-die)")];
    const shown = buttons.filter((button) => button.getClientRects().length);
    const isBare = ({ borderTopStyle, borderTopColor }) =>
        borderTopStyle === "none" || borderTopColor === "rgba(0, 0, 0, 0)";
    const bare = shown.filter((button) => isBare(getComputedStyle(button)));
    return bare.map((button) => button.outerHTML.slice(0, 120));
}"""
LONG_WAITS_ARE_HELD = """
    window.held = [];
    const later = setTimeout;
    window.setTimeout = (call, ms) => (ms > 2000 ? held.push(call) : later(call, ms));
"""


@pytest.fixture
def ben(household):
    return taught(household.store, household.store.add_learner("Ben", 3))


@pytest.fixture
def marias(household):
    names = ["María Fernanda Rodríguez López", "María Fernanda Rodríguez Pérez"]
    return [taught(household.store, household.store.add_learner(name, 3)) for name in names]


def goes_to(user, opening):
    user.window._answer(StartPlaying(user.window.visit.learner, opening))
    return user.look()


def with_real_dice(key, learner):
    return tour.game(Setup(GAMES[key], seated([learner], 1), {}, own_dice=True))


def labels_of(page, kind):
    return [element.label for element in page.elements if element.attributes.get("class") == kind]


def uploads(user, file, data):
    file.write_bytes(data)
    user.taps("Grown-ups", "Add", "From a file")
    user.window.take_upload(user.window.step, file)
    return user.look()


def test_a_second_tap_gives_up_neither_a_turn_nor_a_match(open_window, ada):
    user = open_window(ada)
    user.taps("More", "Drill", "Match")
    user.plays(until=lambda prompt: prompt.enter == "Ada's turn")
    user.taps("Ada's turn")
    assert "If you are sure" in user.does("enter", seconds=0.9).text
    assert "Give up this match?" in user.taps("Restart").text
    assert "turn 2 of 3" in user.taps("No").text


def test_ending_a_saved_game_says_who_loses_it_and_can_be_undone(open_window, household, ada, ben):
    game = lobby.start(household, lobby.usual_setup(GAMES["13-up"], [ada, ben]))
    game.go_on()
    game.leave()
    user = open_window(ada)
    assert "for all of its players" in user.taps("Continue", "End this game").text
    assert "13 Up with Ben" in user.taps("Undo").text


def test_a_lesson_is_answered_by_tapping_the_board_or_a_die(open_window, ada):
    def lesson(visit):
        guest = visit.household.store.guest
        return answering(visit, Practice(visit.household, guest, stop=STOPS["each-die"]))

    user = open_window(ada)
    goes_to(user, lesson)
    for label in ("6", "black 9"):
        user.taps(label)
        assert user.prompt.ask is Ask.CHEER
        user.answers()


def test_going_back_returns_to_the_same_stop_and_the_same_puzzle(open_window, ada):
    user = open_window(ada)
    page = user.taps("My map", "Times 5", "Try it", "Back")
    [stop] = [control for control in page.controls if "aria-current" in control.attributes]
    assert stop.label.startswith("Times 5")
    puzzle = user.taps("Back", "More", "Puzzle", "Today's").text
    assert user.taps("Hint", "Back", "Today's").text == puzzle


def test_the_active_player_is_whoever_color_up_asks(open_window, ada, ben):
    user = open_window(ada)
    goes_to(user, tour.game(lobby.usual_setup(GAMES["color-up"], [ada, ben])))
    asked = set()
    for _ in range(12):
        if user.prompt.ask in TYPED:
            [active] = labels_of(user.page, "player active")
            assert active[:3] == user.prompt.text[:3]
            asked.add(active[:3])
        user.answers()
    assert asked == {"Ada", "Ben"}


def test_a_real_roll_can_be_undone_after_the_computers_turn(open_window, ada):
    user = open_window(ada)
    goes_to(user, with_real_dice("13-up", ada))
    assert "Put a space between them." in user.does("enter", text="5103").text
    user.does("enter", text="5 10 3")
    user.plays(until=lambda prompt: prompt.ask is Ask.LINE)
    user.taps("Undo", "Undo")
    assert not any(user.window.view.activity.game.boards)


def test_a_code_that_is_nearly_right_is_noticed(open_window, ada):
    user = open_window(ada)
    user.taps("More", "Drill", "Code")
    assert "Did you mean MIXED-60S-MAPLE?" in user.does("enter", text="MIXED-60-MAPLE").text


def test_working_that_gets_a_prompt_goes_back_to_the_box(open_window, household, ada):
    user = open_window(ada)
    asks(user, PUZZLE)
    typed = f"{PUZZLE.target - 99}+99"
    assert user.does("enter", text=typed).data["left-in-box"] == typed
    assert len(household.store.answers.log(ada)) == 0


def test_a_listener_is_told_every_sign_above_the_pad(open_window, household, ada):
    user = open_window(household.store.set_setting(ada, READ_ALOUD.key, True), has_voice=True)
    asks(user, PUZZLE)
    assert "tap plus, minus, times, open bracket or close bracket." in user.said[-1]


def test_closing_the_tab_on_a_targets_answer_costs_what_a_skip_does(open_window, household):
    ratings = []
    for taps in (["Skip"], ["Hint"] * 3):
        learner = taught(household.store, household.store.add_learner(taps[0], 5))
        Practice(household, learner, questions=[ALREADY_PLAYED]).answer(ALREADY_PLAYED.answer)
        before = household.mastery(learner).rating.points
        user = open_window(learner)
        asks(user, PUZZLE)
        user.taps(*taps)
        user.window.end()
        household.reload()
        ratings.append(household.mastery(learner).rating.points)
    assert ratings[0] == ratings[1] < before


def test_visitors_give_their_names(open_window, ada):
    user = open_window(ada)
    user.taps("More", "All games", GAMES["13-up-steal"].title)
    for seat in ("Player 2", "Player 3"):
        user.does("change", what=seat, text="guest")
    user.taps("Play")
    for name in ("Grandpa", "Nan"):
        user.does("enter", text=name)
    assert user.window.view.activity.names == ("Ada", "Grandpa", "Nan")


def test_an_uploaded_list_asks_which_values_mean_a_pupil(open_window, ada, tmp_path):
    rows = [["Name", "Status"], ["Al Ng", "Active"], ["Bo Fox", "Withdrawal-20"]]
    book = workbook(Tab("2023", [["Old"]], is_hidden=True), Tab("3B", rows))
    user = open_window(ada)
    uploads(user, tmp_path / "class.xlsx", book)
    page = user.taps("Answer that", "Active", "Go on", "Add 1")
    assert "Al Ng" in page.text
    assert "Bo Fox" not in page.text


@pytest.mark.parametrize("key", ["13-up", "color-up"])
def test_players_whose_long_names_begin_alike_are_told_apart(open_window, marias, key):
    user = open_window(marias[0])
    goes_to(user, tour.game(lobby.usual_setup(GAMES[key], marias)))
    session = user.window.view.activity
    names = ["María L", "María P"]
    cards = [element.label for element in user.page.elements if element.tag == "b"]
    assert cards == names
    user.plays()
    assert [row[0] for row in session.sheet.rows[1:]] == names
    assert all(learner.name in session.tally for learner in marias)


def test_a_races_results_say_which_of_two_long_names_ran(open_window, marias):
    user = open_window(marias[0])
    user.taps("More", "Drill", "Speed rolls")
    assert labels_of(user.plays(), "chip") == ["María L, Mar 2"]
    user.taps("Race")
    assert "María P again" in user.plays().text


@pytest.mark.parametrize("is_by_touch", [True, False])
def test_a_late_enter_leaves_a_drills_results(open_tablet, ada, is_by_touch):
    tablet = open_tablet(PHONE, script=LONG_WAITS_ARE_HELD)

    def enters():
        if is_by_touch:
            button = tablet.page.locator(".buttons .main").bounding_box()
            tablet.page.touchscreen.tap(button["x"] + 20, button["y"] + 20)
        else:
            tablet.page.keyboard.press("Enter")
        tablet.settle()

    tablet.go_to(tour.drill("13", 600, 1, "x"))
    tablet.play()
    tablet.wait_until("!document.body.classList.contains('deaf')")
    enters()
    assert "13-600S1R-X" in tablet.text
    tablet.page.evaluate("held.forEach((call) => call())")
    enters()
    assert "13-600S1R-X" not in tablet.text


@pytest.mark.parametrize("tapped", ["[data-do=hear]", ".hero"])
def test_no_letter_of_a_name_is_lost_after_a_tap_outside_its_box(open_tablet, tapped):
    tablet = open_tablet(PHONE, script=f"const VOICES = {VOICES['chrome']}; {AS_ON_IOS}")
    tablet.touch(tapped)
    tablet.settle()
    tablet.page.keyboard.type("Vivi")
    assert tablet.page.input_value("#box") == "Vivi"


@pytest.mark.parametrize("theme", ["light", "contrast"])
def test_every_button_has_an_edge(open_tablet, household, ada, theme):
    household.store.set_setting(ada, THEME.key, theme)
    tablet = open_tablet(PHONE)
    assert tablet.page.evaluate(BUTTONS_WITH_NO_EDGE) == []
    tablet.tap("More", "Drill", "Match")
    assert tablet.page.evaluate(BUTTONS_WITH_NO_EDGE) == []
