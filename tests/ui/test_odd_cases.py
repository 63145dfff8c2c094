"""Small inputs that once went wrong, each with its right outcome."""

import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from textual.widgets import Button

from exercises.path import STOPS
from exercises.puzzles.base import LEVELS
from exercises.puzzles.hidden import Hidden
from exercises.questions import SUM, Total
from tests.activities.test_drills import finish, started
from tests.activities.test_games import table_for
from tests.benchmarks.generator import plain
from tests.benchmarks.sittings import seated
from tests.cli.test_class_lists import read
from tests.helpers import Typist, roll, taught
from tests.players import TYPED, right_answer, take_a_step
from tests.test_listening import heard
from tests.ui import tour
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby, suited
from tutor.activities.games.setup import GAMES, Setup
from tutor.activities.games.setup import seated as seats_for
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.puzzles import DailyPuzzle
from tutor.household.settings import PAD, THEME
from tutor.menus.drills import drilling
from tutor.menus.practice import answering


@pytest.fixture
def ben(household):
    return taught(household.store, household.store.add_learner("Ben", 3))


def with_real_dice(key, learner):
    return tour.game(Setup(GAMES[key], seats_for([learner], 1), {}, own_dice=True))


async def tap(user, action):
    await user.sees()
    screen = user.app.screen
    cells = product(range(screen.size.width), range(screen.size.height))
    await user.click_at(*next(it for it in cells if action in str(screen.get_style_at(*it).meta)))


async def take_a_turn(user, rng):
    prompt = user.prompt
    typed = right_answer(prompt, rng) if prompt.ask in TYPED else ""
    await user.type(typed if prompt.ask is Ask.CHOICE else f"{typed}\n")


async def test_a_worksheet_knows_what_was_missed_in_another_window(screens, cli, ada, tmp_path):
    async with screens(ada) as user:
        await user.type("5")
        await user.waits(0)
        await user.type("\x1b")
        cli("practice", "--table", 7, "--count", 13, typed=Typist(lambda _: "1"))
        await user.type("5")
        await user.waits(0)
        await user.type("w")
        await user.comes_to_see("Saved in")
    sheet = (tmp_path / "home" / "Dice Tutor worksheet - Ada.html").read_text(encoding="utf-8")
    assert len(re.findall("7 ×|× 7", sheet)) >= 12


@pytest.mark.parametrize(("taken", "given"), [(8, "11"), (9, "12")])
def test_the_smaller_digit_taken_from_the_larger_is_named(household, ada, taken, given):
    practice = Practice(household, ada, questions=[Total("subtract", SUM, (17, -taken))])
    practice.answer(given)
    assert practice.prompt.text.startswith(f"{given} looks like you did {taken} − 7.")


def test_a_beginners_puzzle_of_the_day_has_only_black_dice():
    with seated(plain(0, is_perfect=True), 1) as sittings:
        sittings.wake(0)
        sittings.more(1)
        for _ in range(7):
            sittings.household.clock.advance(24 * 3600)
            puzzle = DailyPuzzle(sittings.household, sittings.learner).task.question
            assert (puzzle.kind, {it.color for it in puzzle.dice}) == ("make", {"black"})


def test_advice_after_a_second_look_is_about_what_is_still_missed(household, ada):
    practice = Practice(household, ada, questions=[roll([2, 12], [9])])
    practice.answer("2 3 12")
    practice.mark("9")
    practice.done()
    assert practice.prompt.text.endswith("try three dice together.")


def test_the_hidden_die_stop_in_adding_shows_only_sums(household):
    stop, rng = STOPS["hidden-sums"], Random(1)
    practice, shown = Practice(household, household.store.guest, count=4, stop=stop), [stop.example]
    while practice.prompt.ask is not Ask.OVER:
        shown.append(practice.prompt.arithmetic)
        take_a_step(practice, rng)
    assert all("+" in it and "×" not in it for it in shown if it)


async def test_a_hidden_dies_question_mark_has_no_numerals_color(screens, ada):
    rng = Random(1)
    puzzles = (Hidden.pose(rng, *LEVELS["medium"]) for _ in range(500))
    async with screens(opening=tour.these(next(it for it in puzzles if it.answer == 12))) as user:
        await user.sees()
        inks = {
            word
            for art in user.app.screen.query("Art")
            for line in art.lines
            for span in line
            for word in re.findall(r"\w+", str(span))
        }
    assert "unknown" in inks and "advanced" not in inks


async def test_a_lesson_is_answered_by_tapping_the_board_or_a_die(screens, household, ada):
    def lesson(visit):
        return answering(visit, Practice(household, household.store.guest, stop=STOPS["each-die"]))

    async with screens(opening=lesson, size=(98, 29)) as user:
        for action in ("(6)", "tap_die(1)"):
            await tap(user, action)
            assert user.prompt.ask is Ask.CHEER
            await user.type("\n")


async def test_a_tap_on_a_die_rolls_it_or_picks_its_color(screens, ada):
    setup, rng = lobby.usual_setup(GAMES["color-up"], [ada]), Random(1)
    async with screens(opening=tour.game(setup), size=(98, 29)) as user:
        first = user.prompt.text
        await tap(user, "tap_die(0)")
        assert user.prompt.text != first
        while "pick a color" not in user.prompt.text:
            await take_a_turn(user, rng)
        await tap(user, "tap_die(0)")
        assert user.prompt.text == "Rolling…"


@pytest.mark.parametrize("theme", ["light", "contrast"])
async def test_a_button_stands_out_from_what_is_behind_it(screens, household, ada, theme):
    learner = household.store.set_setting(ada, THEME.key, theme)
    household.store.set_setting(ada, PAD.key, True)
    async with screens(learner, size=(98, 29)) as user:
        await user.type("1")
        await user.sees()
        buttons = [it for it in user.app.screen.query(Button) if it.region.area]
        assert buttons
        for button in buttons:
            (kind, edge), behind = button.styles.border_top, button.background_colors[0]
            assert kind and abs(edge.brightness - behind.brightness) > 0.3


async def test_the_pointer_is_on_whoever_color_up_asks(screens, ada, ben):
    setup, rng, asked = lobby.usual_setup(GAMES["color-up"], [ada, ben]), Random(1), set()
    async with screens(ada, tour.game(setup)) as user:
        for _ in range(12):
            if user.prompt.ask in TYPED:
                asked.add(name := user.prompt.text[:3])
                assert re.findall("▶ (Ada|Ben)", await user.sees()) == [name]
            await take_a_turn(user, rng)
    assert asked == {"Ada", "Ben"}


async def test_why_a_number_was_canceled_stays_with_one_total(screens, ada):
    async with screens(opening=with_real_dice("13-up-steal", ada)) as user:
        await user.type("5 6 3\n2 3 5 6 8 11 13 \n")
        seen = await user.waits(10)
    assert "Marking 13 canceled 11." in seen
    assert re.findall(r"(\d+) (?:of 13|found alone)", seen) == ["5", "5"]


async def test_a_real_roll_typed_without_spaces_is_told_how(screens, ada):
    async with screens(opening=with_real_dice("13-up", ada)) as user:
        await user.type("5103\n")
        assert "Put a space between them." in await user.sees()


async def test_a_real_roll_can_be_undone_after_the_computers_turn(screens, ada):
    async with screens(opening=with_real_dice("13-up", ada)) as user:
        await user.type("5 10 3\n2 3 5 7 10 12 \n")
        while user.prompt.ask is not Ask.LINE:
            await user.type("\n")
        assert all(user.app.screen.activity.game.boards)
        await user.type("uu")
        assert not any(user.app.screen.activity.game.boards)


async def test_bests_lead_with_the_race_just_run(screens, household, ada, ben):
    finish(started(household, ben), seconds=1)
    challenge = finish(started(household, ben, word="race"), seconds=30).run.challenge
    async with screens(ada, lambda visit: drilling(visit, challenge)) as user:
        await tour.answer_to_the_end(user, Random(1))
        await user.waits(3)
        await user.type("b")
        assert re.findall(r"This race|\b1  (?:Ada|Ben)", await user.sees()) == [
            "This race",
            "1  Ada",
            "1  Ben",
        ]


def test_a_computer_takes_the_seat_that_a_named_rival_leaves_empty(cli, ada):
    ran = cli("play", "color-up-advanced", "--player", "Ada", "--rival", "juno", typed="quit\n")
    assert ran.code == 0 and re.search(r"Rolls: Ada \d+, Juno \d+, \w+ \d+\.", ran.out)


@pytest.mark.parametrize("name", ["Tomás", "Seán"])
def test_one_accent_in_a_windows_list_is_read_right(name):
    rng, others = Random(1), ["Ada", "Ben", "Chloe", "Dan", "Eve", "Finn", "Gus", "Hana", "Ivy"]
    for size in list(range(1, 11)) * 3:
        names = rng.sample([name, *rng.sample(others, size - 1)], size)
        assert [it.name for it in read("\r\n".join(["Name", *names]).encode("cp1252")).new] == names


def test_a_steal_says_the_dice_and_what_is_crossed_off(household, ada, ben):
    table = table_for(household, "13-up-steal", [ada, ben], own_dice=True)
    table.answer("5 10 3")
    table.answer("2 5")
    words = " ".join(heard(table))
    assert all(it in words for it in ("Steal one", "black 10", "red 3", "Crossed off: 2 and 5"))


async def test_two_long_names_are_still_said_to_share_the_win(screens, household):
    names = ("Maximiliana Wolfeschlegelstein-Hausenber", "Bartholomew Featherstonehaugh-Cholmondel")
    players = [taught(household.store, household.store.add_learner(name, 3)) for name in names]
    setup = Setup(GAMES["13-up"], seats_for(players, 0), {}, own_dice=True)
    async with screens(players[0], tour.game(setup), size=(70, 21)) as user:
        while user.is_playing:
            await user.type("5 10 3\n" if user.prompt.ask is Ask.LINE else "\t\n")
        seen = await user.sees()
    assert "the win" in seen and "game over" in seen


async def test_a_bingo_scoreboard_fits_the_smallest_window(screens, ada, ben):
    setup = Setup(GAMES["bingo-bango-bongo"], seats_for([ada, ben], 1))
    async with screens(ada, tour.game(setup), size=(70, 21)) as user:
        await tour.answer_to_the_end(user, Random(1))


def test_a_computers_call_is_not_cheered(household, ada):
    setup = suited.against(household, ada, "gigi", "bingo-bango-bongo")
    table, rng, paid = lobby.start(household, replace(setup, choices={"rounds": 24})), Random(1), []
    while table.prompt.ask is not Ask.OVER:
        take_a_step(table, rng)
        paid += [
            note for note in table.take_notes() if " gets " in note.text and " for " in note.text
        ]
    assert {(note.tone is Tone.GOOD) == ("Ada gets" in note.text) for note in paid} == {True}
    assert any("Ada" not in note.text for note in paid)
