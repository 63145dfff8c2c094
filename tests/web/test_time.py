"""Time is the child's, not the network's, and no reply counts twice."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import FakeClock
from tests.players import right_answer
from tutor.activities.core.prompt import Ask
from tutor.activities.drills.settings import SPRINT_ENTER
from tutor.timing.device_clock import DeviceClock
from tutor.web.replies import Hello, Reply

milliseconds = st.integers(0, 100_000)


@given(st.lists(st.tuples(milliseconds, milliseconds, milliseconds), max_size=8))
def test_a_device_can_neither_go_back_nor_claim_more_than_the_server_saw(reports):
    servers = FakeClock()
    servers.elapsed_with_sleep = servers.elapsed
    clock = DeviceClock(servers)
    seen_seconds = counted_seconds = 0
    for real_ms, shown_ms, held_ms in reports:
        servers.advance(real_ms / 1000)
        seen_seconds += real_ms / 1000
        reply = Reply(number=1, step="", do="tick", shown_ms=shown_ms, held_ms=held_ms)
        passed = clock.take_report(reply)
        counted_seconds += sum(passed)
        assert min(passed) >= 0
        assert counted_seconds <= seen_seconds + 1e-6


def last_response(household, learner):
    return list(household.store.answers.log(learner))[-1].response


def test_neither_the_network_nor_the_dice_nor_the_voice_counts(open_window, household, ada, clock):
    user = open_window(ada)
    user.taps("Start")
    clock.advance(7)
    user.answers(2.5, held=1.2)
    response = last_response(household, ada)
    assert (response.seconds, response.doubtful_seconds) == (2.5, 0)


def test_a_voice_that_was_cut_short_makes_the_time_doubtful(open_window, household, ada):
    user = open_window(ada)
    user.taps("Start")
    user.answers(0.5, held=3, was_cut_short=True)
    response = last_response(household, ada)
    assert (response.seconds, response.doubtful_seconds) == (0.5, 3)


@pytest.mark.parametrize("how", ["reload", "sleep", "help"])
def test_time_away_never_passes_for_quickness(open_window, household, ada, clock, how):
    user = open_window(ada)
    user.taps("Start")
    asked = user.prompt
    if how == "help":
        user.does("help", 0)
        user.does("back", 20)
    elif how == "sleep":
        user.does("away", 0)
        clock.advance(20)
        user.does("here", 0)
    else:
        clock.advance(20)
        user.window.come_back(Hello(is_reloaded=True))
        user.look()
    assert user.prompt == asked
    user.answers(1)
    response = last_response(household, ada)
    assert (response.seconds, response.doubtful_seconds) == (1, 20)


def test_an_answer_given_on_waking_counts_though_the_server_hears_of_it_all_late(
    open_window, household, ada, clock
):
    user = open_window(ada)
    user.taps("Start")
    replies = [user.reply("away", 1), user.reply("here", 0, held=30)]
    replies.append(user.reply("enter", 2, text=right_answer(user.prompt, user.rng)))
    for reply in replies:
        user.send(reply)
    response = last_response(household, ada)
    assert (response.correct, response.seconds) == (True, 3)
    assert response.doubtful_seconds >= 30


def test_a_repeat_and_a_stale_reply_do_nothing(open_window, household, ada):
    user = open_window(ada)
    user.taps("Start")
    first = user.reply("enter", text="999")
    second_tap = user.reply("enter", text="999")
    for reply in (first, first, second_tap):
        user.send(reply)
    assert "Try again" in user.page.text
    assert len(list(household.store.answers.log(ada))) == 1


def start_drill(user, name):
    user.taps("More", "Drill", name)
    user.plays(until=lambda prompt: prompt.ask in (Ask.LINE, Ask.MARKS))


def test_a_drills_marks_keep_their_own_times_however_late_they_arrive(
    open_window, household, ada, clock
):
    user = open_window(ada)
    start_drill(user, "Speed rolls")
    numbers = right_answer(user.prompt, user.rng).split()[:3]
    replies = [user.reply("number", 1.5, place=number) for number in numbers]
    replies.append(user.reply("enter", 1))
    clock.advance(600)
    for reply in replies:
        user.send(reply)
    response = last_response(household, ada)
    assert [mark.seconds for mark in response.marks] == [1.5, 3, 4.5]
    assert response.seconds == 5.5


def test_a_mark_after_the_deadline_does_not_count(open_window, household, ada):
    user = open_window(ada)
    start_drill(user, "Speed rolls")
    limit = user.window.view.activity.countdown.limit_seconds
    first, second = right_answer(user.prompt, user.rng).split()[:2]
    user.does("number", limit - 0.1, place=first)
    user.does("number", 0.2, place=second)
    assert "Time!" in user.page.text
    user.does("go on", 0.3)
    assert "Time!" in user.page.text
    assert [mark.number for mark in last_response(household, ada).marks] == [int(first)]


@pytest.mark.parametrize(("stop", "go_on"), [("pause", "go on"), ("help", "back")])
def test_a_pause_or_help_hides_the_dice_and_keeps_the_time(open_window, ada, stop, go_on):
    user = open_window(ada)
    start_drill(user, "Speed rolls")
    assert "one-die" in user.page.html
    assert "one-die" not in user.does(stop, 10).html
    user.does(go_on, 60)
    assert user.window.view.activity.countdown.used_seconds == 10


def test_a_reload_pauses_a_timed_run_and_hides_its_dice(open_window, ada):
    user = open_window(ada)
    start_drill(user, "Speed rolls")
    user.window.come_back(Hello(is_reloaded=True))
    assert "Paused" in user.look().text and not user.prompt.dice
    assert user.window.view.activity.recorder.run.paused


@pytest.mark.parametrize("slept_seconds", [0, 6, 3600])
def test_a_sleep_pauses_a_drill_but_a_change_of_the_devices_clock_does_not(
    open_window, ada, clock, slept_seconds
):
    user = open_window(ada)
    start_drill(user, "Speed rolls")
    gap = user.reply("gap", 10)
    clock.advance(slept_seconds)
    user.send(gap)
    page = user.does("here", 0)
    drill = user.window.view.activity
    has_slept = slept_seconds > 0
    assert ("Paused" in page.text, drill.recorder.run.paused) == (has_slept, has_slept)
    user.does("go on", 0)
    assert drill.countdown.used_seconds == 10


def test_a_sprint_takes_a_right_answer_with_no_enter(open_window, household, ada):
    user = open_window(household.store.set_setting(ada, SPRINT_ENTER.key, False))
    start_drill(user, "Sprint")
    assert user.page.data["watches-typing"]
    user.does("typing", 2, text=right_answer(user.prompt, user.rng))
    assert (last_response(household, ada).correct, last_response(household, ada).seconds) == (
        True,
        2,
    )
    user.does("tick", 600)
    assert "Go again" in user.page.text


def test_quick_marks_are_not_lost_when_the_first_moves_a_game_on(open_window, ada):
    user = open_window(ada)
    user.taps("More", "All games", "13 Up", "Play")
    while not (user.is_playing and user.prompt.ask is Ask.MARKS and user.prompt.choices):
        user.answers() if user.is_playing else user.taps("Play again")
    numbers = right_answer(user.prompt, user.rng).split()
    assert len(numbers) > 1
    for reply in [user.reply("number", 0.2, place=number) for number in numbers]:
        user.send(reply)
    assert user.window.view.activity.task.numbers == tuple(map(int, numbers))


@pytest.mark.parametrize("taps", [["Start"], ["Play", "Play"]])
def test_after_a_restart_a_tab_finds_its_day_or_its_game(open_window, household, ada, taps):
    household.store.add_learner("Bo")
    user = open_window(ada)
    user.taps(*taps)
    for _ in range(12):
        user.answers()
    user.plays(until=lambda prompt: prompt.ask in (Ask.LINE, Ask.MARKS))
    again = open_window(ada, way_back=user.page.data["way-back"])
    assert type(again.window.view.activity) is type(user.window.view.activity)
    if len(taps) > 1:
        assert again.prompt.dice == user.prompt.dice
    else:
        assert again.prompt.number == user.prompt.number
