"""One game on several devices."""

from itertools import cycle, islice

import pytest

from tests.helpers import taught
from tests.players import right_answer
from tests.web.random_table import RandomTable, shorten, sit_down, start
from tutor.activities.core.prompt import Ask
from tutor.activities.games.setup import GAMES, Seat
from tutor.activities.games.tally import wins_before
from tutor.activities.review.review import steps_of
from tutor.activities.together.table import SILENT_SECONDS
from tutor.store.tables import GameStatus


@pytest.fixture
def pair(household, ada):
    return [ada, taught(household.store, household.store.add_learner("Ben", 3))]


@pytest.fixture
def table_for(open_window, pair):
    """The first roll is down, and kept."""

    def laid(key):
        users = sit_down(open_window, pair, key)
        start(users)
        users[0].does("go on")
        if users[0].prompt.optional:
            users[0].does("enter")
        users[1].follows()
        return users

    return laid


def play_out(users, until=lambda: False):
    for user in islice(cycle(users), 1000):
        if until() or not any(each.is_playing for each in users):
            return
        user.follows()
        if user.is_playing and user.prompt.ask is not Ask.WAIT:
            user.answers()
    raise AssertionError("it never ended")


def logs(household, learners):
    household.reload()
    return [[attempt.response for attempt in household.store.answers.log(one)] for one in learners]


@pytest.mark.long
@pytest.mark.parametrize(("seed", "key"), list(enumerate(GAMES)))
def test_a_random_game_ends_as_its_moves_would_on_one_screen(open_window, household, seed, key):
    game = RandomTable(open_window, household, seed, key).play()
    assert len(game.check()) >= len(game.learners)


def test_each_sees_the_roll_and_only_the_roller_is_asked(table_for, household, pair):
    ada, ben = table_for("13-up-steal")
    assert ben.prompt.dice == ada.prompt.dice and "Ada is thinking" in ben.page.text
    number = right_answer(ada.prompt, ada.rng).split()[0]
    for do in ("number", "enter", "skip", "go on", "choice"):
        ben.does(do, place=int(number), text=number, what="a")
    assert ada.follows() and not ada.prompt.cells
    ada.does("number", place=int(number))
    assert ben.follows() and int(number) in ben.prompt.cells
    ada.does("enter")
    assert "Steal one" in ben.follows().text and ada.prompt.ask is Ask.WAIT
    assert [len(log) for log in logs(household, pair)] == [1, 0]


def test_a_hint_is_shown_only_to_whoever_asked(table_for):
    ada, ben = table_for("13-up")
    ada.does("hint")
    assert ada.window.view.notes
    ben.follows()
    assert not ben.window.view.notes and not ben.prompt.lit


def test_a_friend_can_help_but_not_end_the_help(table_for):
    ada, ben = table_for("13-up")
    missed = right_answer(ada.prompt, ada.rng).split()
    ada.does("skip")
    ben.follows()
    for _ in range(4):
        ben.does("enter")
        ben.does("skip")
    assert ben.prompt.ask is Ask.MARKS
    ben.does("number", place=int(missed[0]))
    assert "For Ben: Good eye!" in ada.follows().text and "For Ben" not in ben.page.text


def test_an_answer_is_timed_by_its_own_device_alone(table_for, household, pair):
    ada, ben = table_for("13-up-timed")
    ben.does("help", 20)
    ben.does("away", 5)
    ada.does("enter", 4, text=right_answer(ada.prompt, ada.rng))
    ada.does("enter", 3)
    [[answer], _] = logs(household, pair)
    assert answer.outcome == "answered"
    assert answer.seconds == pytest.approx(7, abs=1.01)


def test_the_clock_ends_a_turn_for_everyone(table_for):
    ada, ben = table_for("13-up-timed")
    assert "Time is up" in ada.does("tick", 100).text
    assert "Time is up" in ben.follows().text


def test_a_robot_is_offered_only_once_someone_has_dropped_out(table_for, clock):
    ada, ben = table_for("13-up")
    assert "robot" not in ben.page.text
    ada.does("away")
    assert "Let a robot play" in ben.follows().text
    ada.does("here")
    assert "robot" not in ben.follows().text
    clock.advance(SILENT_SECONDS + 1)
    assert "Let a robot play" in ben.follows().text


def test_a_game_that_a_robot_finishes_is_not_the_childs_win_or_work(table_for, household, pair):
    ada, ben = table_for("13-up-steal")
    ada.does("number", place=int(right_answer(ada.prompt, ada.rng).split()[0]))
    ada.taps("Back")
    ben.follows()
    ben.taps("Let a robot play")
    session = ben.window.view.activity.table.session
    play_out([ben])
    [left], _ = logs(household, pair)
    assert left.outcome == "left" and len(left.marks) == 1
    games = [household.store.games.of(learner)[0] for learner in pair]
    assert [game.status for game in games] == [GameStatus.PUT_AWAY, GameStatus.FINISHED]
    assert not games[0].won
    assert [claim.name for claim in session.sheet.claims] == ["Ben"]
    assert wins_before(household.store, session.rematch.with_seat(0, Seat(pair[0])), "")["Ada"] == 0


def test_whoever_comes_back_has_their_seat_and_is_not_told_of_the_robots_misses(
    table_for, household, pair
):
    ada, ben = table_for("13-up-steal")
    ada.taps("Back")
    ben.follows()
    ben.taps("Let a robot play")
    ben.plays(until=lambda prompt: "Ben, which" in prompt.text)
    ada.follows()
    ada.taps("Play together", "Back to my seat")
    session = ada.window.view.activity.table.session
    play_out([ada, ben])
    assert session.names == ("Ada", "Ben")
    assert not any(step.text.startswith("Turn 1: Ada") for step in steps_of(session, 0))
    household.reload()
    assert household.store.games.of(pair[0])[0].status is GameStatus.FINISHED


def test_whoever_has_a_lesson_first_finds_the_game_as_it_then_is(open_window, household, ada):
    users = sit_down(open_window, [ada, household.store.add_learner("Ben", 3)], "13-up")
    start(users)
    ada, ben = users
    assert "Lesson" in ben.page.text
    ada.plays(until=lambda prompt: prompt.ask is Ask.WAIT)
    while "Lesson" in ben.page.data["title"]:
        ben.answers(SILENT_SECONDS / 2)
        assert "robot" not in ada.follows().text
    assert ben.prompt.ask is Ask.READ


def test_a_game_that_one_player_ends_stays_ended_for_them_alone(table_for, household, pair):
    ada, ben = table_for("13-up")
    ben.taps("Back", "Continue", "End this game", "Yes")
    ada.answers()
    household.reload()
    assert [len(household.store.games.unfinished(learner)) for learner in pair] == [1, 0]


@pytest.mark.parametrize(("turns_done", "place"), [(5, 0), (6, 1)])
def test_a_robot_that_never_had_to_move_takes_nothing_from_the_child(
    table_for, household, pair, turns_done, place
):
    """They drop out while the result of their last turn is on show."""
    users = table_for("13-up")
    session = users[0].window.view.activity.table.session
    play_out(users, until=lambda: session.game.turns_done == turns_done)
    users[place].does("away")
    friend = users[1 - place]
    friend.follows()
    friend.taps("Let a robot play")
    assert "robot" not in friend.plays().text
    household.reload()
    assert household.store.games.of(pair[place])[0].status is GameStatus.FINISHED


def test_whoever_is_waiting_for_their_seat_can_still_call_a_robot(table_for):
    ada, ben = table_for("13-up-timed")
    table = ada.window.view.activity.table
    with table.in_hand(0, ada.window.visit.household.store.database.patience):
        table.stand_in(1)
    ada.does("tick", 100)
    ada.does("away")
    ben.follows()
    ben.taps("Take my seat back", "Let a robot play")
    ben.plays(until=lambda prompt: "Ben, which" in prompt.text)
    assert ben.is_playing


def test_a_second_page_takes_the_seat_and_the_first_can_take_it_back(table_for, open_window, pair):
    ada, _ = table_for("13-up")
    second = open_window(pair[0], way_back=ada.page.data["way-back"])
    assert second.prompt.ask is Ask.MARKS and "another page" in ada.follows().text
    ada.taps("Take my seat back")
    assert ada.prompt.ask is Ask.MARKS and "another page" in second.follows().text


def test_it_is_the_saved_game_that_a_terminal_goes_on_with(table_for, cli):
    ada, ben = table_for("13-up")
    dice = ada.prompt.dice
    for user in (ada, ben):
        user.taps("Back")
    assert not ada.school.hall._tables
    assert str(dice[0].value) in cli("continue", "--learner", "Ben").out


def test_a_full_or_begun_table_takes_nobody_and_the_next_in_line_hosts(
    open_window, household, pair
):
    ada, ben = sit_down(open_window, pair, "color-up")
    cleo = open_window(household.store.add_learner("Cleo", 3))
    cleo.taps("Play together", "I have a word")
    assert "No table has that word" in cleo.does("enter", text="zzz").text
    assert "full" in cleo.does("enter", text=ada.window.view.page.word).text
    ada.taps("Back")
    assert "Start" in ben.follows().text and "Join Ben" in cleo.follows().text
    ben.taps("Start")
    assert ben.window.view.activity.table.scene.names[0] == "Ben"
    assert "begun" in cleo.taps("Join Ben").text or "Join Ben" not in cleo.page.text


def test_a_rematch_gathers_whoever_asks_for_it(open_window, pair):
    users = sit_down(open_window, pair, "color-up")
    shorten(users[0].school.hall)
    start(users)
    play_out(users)
    assert "Review" in users[0].page.text
    for user in reversed(users):
        user.taps("Play again")
    users[1].follows()
    assert start(users[::-1]).scene.names == ("Ben", "Ada")


def test_an_error_at_the_table_sends_the_others_home_with_the_game_saved(
    table_for, monkeypatch, open_window, pair
):
    ada, ben = table_for("13-up")
    table = ada.window.view.activity.table
    monkeypatch.setattr(table.session, "hint", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ada.does("hint")
    assert "had to stop" in ben.follows().text
    ben.taps("Continue", "13 Up")
    again = open_window(pair[0], way_back=table.session.sitting)
    assert again.prompt.dice == table.scene.prompt.dice
