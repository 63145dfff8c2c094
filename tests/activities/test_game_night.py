"""Visitors' names, the last table, and everyone's own arithmetic."""

from dataclasses import replace
from random import Random

import pytest

from exercises.errors import Illegal
from tests.helpers import rows_of, taught
from tests.players import play_to_the_end, take_a_step
from tutor.activities import saved_games
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby, tables
from tutor.activities.games.setup import GAMES, Seat, Setup


def with_visitors(household, learner, *names):
    setup = Setup(GAMES["13-up-steal"], (Seat(learner), *(Seat() for _ in names)))
    for place, name in zip(tables.nameless_visitors(setup), names, strict=True):
        setup = tables.with_name(household.store, setup, place, name)
    return setup


def test_a_visitors_name_is_kept_in_the_game_and_nowhere_else(
    household, ada, cli, folder, tmp_path
):
    setup = with_visitors(household, ada, " Grandpa  Joe ", "")
    lobby.remember(household, ada, setup)
    lobby.start(household, setup).go_on()
    [saved] = household.store.games.unfinished(ada)
    assert saved_games.resume(household, saved).names == ("Ada", "Grandpa Joe", "Guest")
    rows = rows_of(folder / "progress.db")
    assert [table for table in rows if "Grandpa" in str(rows[table])] == ["game"]
    cli("export", "--learner", "Ada", tmp_path / "ada.db")
    assert b"Grandpa" not in (tmp_path / "ada.db").read_bytes()


@pytest.mark.parametrize("names", [("Jo", "jo"), ("Jo", "Ada"), ("Jo", "J" * 41)])
def test_a_visitor_cannot_take_a_name_that_is_in_use(household, ada, names):
    with pytest.raises(Illegal):
        with_visitors(household, ada, *names)


def test_the_last_table_sits_down_to_any_game(household, ada):
    setup = replace(with_visitors(household, ada, "Jo"), own_dice=True)
    play_to_the_end(lobby.start(household, setup), Random(1))
    play_to_the_end(lobby.start(household, lobby.usual_setup(GAMES["color-up"], [ada])), Random(1))
    table = tables.last_table(household.store, ada)
    again = tables.at_the_same_table(table, GAMES["bingo-bango-bongo"])
    assert (again.names, again.own_dice) == (("Ada", "Jo", "Robo"), True)
    three = with_visitors(household, ada, "Jo", "Al")
    assert tables.at_the_same_table(three, GAMES["color-up"]).names == ("Ada", "Jo")


def at_his_roots(household):
    sam = taught(household.store, household.store.add_learner("Sam", 6))
    setup = replace(lobby.usual_setup(GAMES["color-up-advanced"], [sam]), first=0)
    session = lobby.start(household, setup)
    session.answer("roots")
    while "√" not in session.prompt.arithmetic:
        assert session.game.round == 1
        take_a_step(session, Random(1))
    return sam, session


def roots_in_log(household, learner):
    responses = (attempt.response for attempt in household.store.answers.log(learner))
    return [response for response in responses if response.question.skill == "root"]


def test_a_total_that_is_new_is_offered_and_opens_nothing(household):
    sam, session = at_his_roots(household)
    assert session.prompt.skip == "pass"
    take_a_step(session, Random(1))
    assert [(it.unaided, it.helped) for it in roots_in_log(household, sam)] == [(True, True)]
    assert not household.mastery(sam).can_work("root")


def test_an_offer_that_is_missed_says_nothing_of_mastery(household):
    sam, session = at_his_roots(household)
    for _ in range(3):
        session.answer("1")
    assert household.mastery(sam).skills["root"].asked == 0


def test_an_offer_that_is_passed_is_not_logged_or_made_again(household):
    sam, session = at_his_roots(household)
    session.skip()
    while (prompt := session.prompt).ask is not Ask.OVER:
        assert "√" not in prompt.arithmetic
        take_a_step(session, Random(session.moves))
    assert roots_in_log(household, sam) == []
