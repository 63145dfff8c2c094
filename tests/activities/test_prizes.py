"""Stars, and spending them."""

import shutil
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.errors import Illegal
from exercises.prizes import PRIZES
from tests.benchmarks.generator import plain
from tests.benchmarks.sittings import seated
from tests.helpers import FORMAT_3, Person, move, taught
from tests.players import play_to_the_end
from tutor.activities.practice.practice import Practice
from tutor.household.earned import buy, earned_by
from tutor.learner.earned import Earned, Win

CROWN = PRIZES["crown"]


def earn(household, learner, count):
    practice = Practice(household, learner, ["add"], count)
    play_to_the_end(practice, Random(1))
    return practice


def test_a_prize_is_chosen_paid_for_and_worn(cli, household, ada):
    earn(household, ada, 49)
    assert "You need 1 more star" in cli("menu", typed=Person("prizes", "crown", "quit")).out
    earn(household, ada, 3)
    said = cli("menu", typed=Person("prizes", "crown", "no", "crown", "yes", "quit")).out
    household.reload()
    earned = earned_by(household, ada)
    assert (said.count("The Crown is yours!"), earned.prizes, earned.to_spend) == (1, [CROWN], 2)
    assert earned.worn(household.store.learner(ada.id).settings, "hat") == CROWN


def test_a_prize_can_be_put_away_and_taken_out(cli, household, ada):
    earn(household, ada, 50)
    buy(household, ada, CROWN, 50)
    said = cli("menu", typed=Person("prizes", "crown", "crown", "quit")).out
    shown = [line.endswith("in use.") for line in said.splitlines() if "1. Crown" in line]
    assert shown == [True, False, True]


def test_two_windows_cannot_spend_the_same_stars(household, ada, open_household):
    earn(household, ada, 60)
    other = open_household()
    assert earned_by(other, ada).can_buy
    buy(household, ada, CROWN, 50)
    other.reload()
    with pytest.raises(Illegal, match="more stars"):
        buy(other, ada, PRIZES["bow"], 50)


def test_stars_go_with_a_sitting_but_no_stop_or_prize_is_taken_back(household, ada):
    practice = earn(household, ada, 60)
    buy(household, ada, CROWN, 50)
    passed = earned_by(household, ada).passed
    move(household, practice.sitting, ada, None)
    earned = earned_by(household, ada)
    assert (earned.stars, earned.to_spend, earned.prizes) == (0, 0, [CROWN])
    assert earned.passed == passed != set()


def test_a_merge_keeps_every_purchase(cli, household, ada, open_household):
    ben = taught(household.store, household.store.add_learner("Ben", 3))
    for learner, key in ((ada, "crown"), (ben, "bow")):
        earn(household, learner, 55)
        buy(household, learner, PRIZES[key], 50)
    assert cli("learners", "merge", "Ben", "Ada", "--yes").code == 0
    earned = earned_by(open_household(), ada)
    assert ({prize.key for prize in earned.prizes}, earned.to_spend) == ({"crown", "bow"}, 10)


@given(st.integers(0, 5000), st.integers(0, 30), st.integers(0, 500))
def test_prizes_that_were_won_leave_no_debt(old_stars, won, new_stars):
    wins = tuple(Win(1, "days:3", prize) for prize in list(PRIZES.values())[:won])
    before = Earned(old_stars, wins=wins, old_stars=old_stars)
    after = Earned(old_stars + new_stars, wins=wins, old_stars=old_stars)
    assert after.to_spend == before.to_spend + new_stars >= new_stars


def test_what_the_release_gave_stays(folder, open_household):
    folder.mkdir()
    shutil.copy(FORMAT_3, folder / "progress.db")
    household = open_household()
    learner = household.store.find("Example A")
    before = earned_by(household, learner)
    earn(household, learner, 5)
    after = earned_by(household, learner)
    assert before.prizes == after.prizes != []
    assert (after.stars - before.stars, after.to_spend - before.to_spend) == (5, 5)


@pytest.mark.long
@pytest.mark.parametrize("traits", [{}, {"knows": 1, "start": 1, "slips": 0.3, "learns": False}])
def test_a_prize_comes_about_every_third_day_even_to_one_who_struggles(traits):
    with seated(plain(0, **traits)) as sittings:
        household, learner = sittings.household, sittings.learner
        for day in range(21):
            sittings.practice([day])
            if (earned := earned_by(household, learner)).can_buy:
                buy(household, learner, earned.on_offer[0], earned.price)
        assert 6 <= len(earned_by(household, learner).prizes) <= 9
