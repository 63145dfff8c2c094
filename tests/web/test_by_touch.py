"""Real Chromium, by touch alone, at three sizes. Only words are typed.

Every page on the way is checked for small targets and for scrolling, and each new look by axe.
"""

from datetime import datetime
from functools import partial
from random import Random

import pytest

import content
from exercises.dice import black
from exercises.rolling import dice_total
from tests.helpers import FakeClock, report, taught
from tests.players import play_to_the_end
from tests.ui import tour
from tests.web.tablet import PHONE, PHONE_ON_ITS_SIDE, PROJECTOR, TABLET
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.practice.practice import Practice
from tutor.activities.tasks.lesson import Lesson
from tutor.menus.playing import playing
from tutor.store.tables import GameStatus

at_each_size = pytest.mark.parametrize(
    "size", [PHONE, TABLET, PROJECTOR], ids=["phone", "tablet", "projector"]
)


@pytest.fixture
def clock():
    """The server has the real time, so whatever is put in the folder beforehand is dated by it."""
    return FakeClock(datetime.now().astimezone())


@at_each_size
def test_a_first_run_and_a_whole_day(open_tablet, open_household, size):
    tablet = open_tablet(size)
    tablet.inspect()
    tablet.write("Mia")
    tablet.tap("Times tables")
    tablet.play(miss_every=4)
    tablet.inspect("the day's ending")
    tablet.tap("Play your game")
    tablet.play(miss_every=4)
    tablet.inspect("a game's ending")
    tablet.tap("Review")
    tablet.play()
    tablet.tap("Go on", "Done")
    tablet.sees("That's all for today.")
    assert tablet.text.count("✓ done") == 4
    tablet.tap("My map", "Facts", "Times tables", "Back", "Skills", "Back", "Back")
    tablet.tap("Prizes", "Cap", "Choose", "Yes")
    tablet.sees("The Cap is yours!")
    tablet.tap("Back", "Help", "Back", "More", "Settings", "Look and sound")
    tablet.page.get_by_label("Theme").select_option(label="dark")
    tablet.tap("Done", "Back")
    assert tablet.page.get_by_role("img", name="Pip, in the cap").is_visible()
    tablet.inspect("home in the dark")
    tablet.tap("More", "Progress", "Details")
    for tab in tablet.view.page.tabs:
        tablet.tap(tab)
        tablet.inspect(tab)
    store = open_household().store
    assert [game.status for game in store.games.of(store.find("Mia"))] == [GameStatus.FINISHED]


def short_game(key, learner):
    kind = GAMES[key]
    seats = seated([learner], max(kind.sizes.start - 1, 1))
    choices = {"target": 2 if kind.rules.get("by_rounds_won") else 60}
    if "rounds" in kind.offered(len(seats)):
        choices = {"rounds": len(seats)}
    return Setup(kind, seats, choices if kind.family == "color-up" else {})


@at_each_size
@pytest.mark.parametrize("key", GAMES)
def test_each_game(open_tablet, household, open_household, key, size):
    learner = taught(household.store, household.store.add_learner("Ada", 5))
    lobby.remember(household, learner, short_game(key, learner))
    tablet = open_tablet(size)
    tablet.tap("More", "All games")
    tablet.page.locator(f'[data-what="{GAMES[key].title}"]').tap()
    tablet.sees("Player 1")
    tablet.tap("Play")
    tablet.play(miss_every=3)
    tablet.inspect("its ending")
    assert "Play again" in tablet.text
    assert [game.status for game in open_household().store.games.of(learner)] == [
        GameStatus.FINISHED
    ]


@pytest.mark.parametrize("key", ["13-up", "color-up"])
def test_the_longest_names_fit_a_phone(open_tablet, household, key):
    store = household.store
    players = [taught(store, store.add_learner(letter * 40, 5)) for letter in "MN"]
    setup = short_game(key, players[0])
    lobby.remember(household, players[0], Setup(setup.kind, seated(players, 0), setup.choices))
    tablet = open_tablet(PHONE)
    tablet.tap("MMM", "More", "All games")
    tablet.page.locator(f'[data-what="{GAMES[key].title}"]').tap()
    tablet.sees("Player 1")
    tablet.tap("Play")
    tablet.play(miss_every=3)
    tablet.inspect("its ending")
    tablet.tap("Review")
    tablet.play()


def test_four_digits_fit_the_box_on_a_phone(open_tablet, ada):
    tablet = open_tablet(PHONE)
    tablet.go_to(tour.these(dice_total([black(3), black(4), black(9)])))
    tablet.pad("1004")
    tablet.inspect()
    assert tablet.page.evaluate("box.value") == "1004"
    assert tablet.page.evaluate("box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize("key", ["13-up", "color-up-advanced"])
def test_a_roll_of_real_dice_is_one_tap_for_each_die(open_tablet, household, ada, key):
    setup = short_game(key, ada)
    lobby.remember(household, ada, Setup(setup.kind, setup.seats, setup.choices, own_dice=True))
    tablet = open_tablet(PHONE)
    tablet.tap("More", "All games")
    tablet.page.locator(f'[data-what="{GAMES[key].title}"]').tap()
    tablet.sees("Player 1")
    tablet.tap("Play")
    if key == "13-up":
        assert tablet.page.locator(".board:not(.tiny)").count() == 0
        for face in (5, 10, 3):
            tablet.touch(f'[data-face="{face}"]')
        tablet.settle()
        assert list(map(str, tablet.view.prompt.dice)) == ["black 5", "black 10", "red 3"]
    tablet.play()
    assert "Play again" in tablet.text


@at_each_size
def test_a_drill(open_tablet, household, open_household, ada, size):
    tablet = open_tablet(size)
    tablet.tap("More", "Drill", "Speed rolls")
    tablet.play(until=lambda view: view.activity.countdown)
    places = [tablet.page.get_by_text(name).bounding_box() for name in ("Pause", "Restart")]
    tablet.play()
    tablet.inspect("its results")
    assert "Your first best!" in tablet.text
    tablet.tap("Go again")
    tablet.play(until=lambda view: view.activity.countdown)
    assert [tablet.page.get_by_text(name).bounding_box() for name in ("Pause", "Restart")] == places
    tablet.tap("Pause")
    assert tablet.page.locator(".dice").count() == 0
    tablet.tap("Go on", "Back", "Family bests", "Speed rolls")
    assert "Ada" in tablet.page.inner_text("table")
    assert open_household().store.runs.of(ada)[0].accuracy == 1


@pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_every_lesson_and_puzzle_fits_a_phone(open_tablet, ada, size):
    def lessons(visit):
        for key in content.table("lessons"):
            yield from playing(visit, Lesson(visit.household, ada, key))

    def practice(skill, visit):
        yield from playing(visit, Practice(visit.household, ada, [skill], 4))

    tablet = open_tablet(size)
    tablet.go_to(lessons)
    tablet.play()
    for skill in ("puzzle", "compare", "red-penalty", "35-up"):
        tablet.go_to(partial(practice, skill))
        tablet.play(miss_every=2)
    assert "My map" in tablet.text


@at_each_size
def test_a_teachers_week(open_tablet, household, cli, tmp_path, size):
    rng = Random(1)
    for name in ("Ada", "Ben", "Cleo"):
        pupil = taught(household.store, household.store.add_learner(name, 3))
        play_to_the_end(Practice(household, pupil, count=30, tables=[8]), rng, carelessness=0.3)
    class_list = tmp_path / "Class 3.csv"
    class_list.write_text("First name,Last name\nDev,Shah\nEve,Núñez\n", encoding="utf-8")
    tablet = open_tablet(size)
    tablet.inspect()
    tablet.tap("Grown-ups", "More", "PIN")
    for _ in range(2):
        tablet.pad("2468")
        tablet.tap("Go on")
    tablet.tap("Back", "Add", "From a file")
    tablet.page.set_input_files("[type=file]", class_list)
    tablet.tap("Add 2")
    tablet.tap("Assign", "Times tables")
    tablet.tap("7", "9", "8", "9", "Go on")
    tablet.pad("20")
    tablet.tap("Go on", "Ben", "Dev Shah", "Go on")
    tablet.tap("Friday", "Go on")
    tablet.sees("Assigned the 7 and 8 times tables to Ben and Dev Shah")
    tablet.tap("Sort by Learner", "Sort by Learner")
    assert tablet.page.locator("tbody th").all_inner_texts()[:2] == ["Eve Núñez", "Dev Shah"]
    tablet.tap("Ben")
    tablet.sees("Together this week")
    tablet.tap("Back", "Print", "Everyone's weeks")
    with tablet.context.expect_page() as opened:
        tablet.page.get_by_role("link", name="Open it").tap()
    opened.value.wait_for_load_state()
    assert opened.value.locator("h1").count() == 5
    opened.value.close()
    tablet.tap("Print", "This table as CSV")
    with tablet.page.expect_download() as download:
        tablet.page.get_by_role("link", name="Download it").tap()
    assert "Eve Núñez" in download.value.path().read_text(encoding="utf-8-sig")
    tablet.requests = [url for url in tablet.requests if "/saved/" not in url]
    tablet.tap("Back", "Grown-ups")
    tablet.sees("Tap the PIN")
    assert report(cli, "--learner", "Ben")["assignment"]
