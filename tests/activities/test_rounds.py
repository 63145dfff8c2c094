"""The day's four rounds: leaving and coming back, its words, and skipping."""

import re
from random import Random

import pytest

from exercises.dice import black
from exercises.rolling import dice_total
from exercises.skills import SKILLS
from tests.benchmarks.generator import STARTS, TASKS
from tests.helpers import Person, Typist, move, questions_in, report, roll, taught
from tests.players import play_to_the_end, right_answer
from tutor.activities.core.device import Device
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby, suited
from tutor.activities.league.dealing import next_game
from tutor.activities.practice import puzzles
from tutor.activities.practice.day import Day, practice_for
from tutor.activities.practice.overview import FactState, Overview
from tutor.activities.practice.practice import Practice
from tutor.activities.practice.today import Today
from tutor.household.earned import earned_by
from tutor.household.setting_work import assign
from tutor.learner.assignment import Assignment
from tutor.learner.attempt import Round
from tutor.learner.claim import words_of
from tutor.menus.day import next_up
from tutor.menus.visit import Visit

A_DAY = 24 * 3600


def today(household, learner):
    return Today(Overview(household, learner))


def states(household, learner):
    return [card.state.name for card in today(household, learner).cards]


def big_button(household, learner):
    return next_up(Visit(household, Device.KEYS, learner), today(household, learner)).label


def answer(day, count, reply=right_answer, seconds=2):
    """So many first answers, or as many as the day has. Returns the words of each break."""
    said = []
    wanted = len(day.responses) + count
    while len(day.responses) < wanted and (prompt := day.prompt).ask is not Ask.OVER:
        said += [prompt.text] if prompt.is_a_break else []
        if not prompt.number:
            day.skip() if prompt.in_lesson else day.go_on()
            continue
        day.household.clock.advance(seconds)
        typed = reply(prompt, Random(1))
        day.answer(typed) if typed else day.skip()
    return said


def wrongly(prompt, rng):
    return "none" if prompt.ask is Ask.MARKS else str(int(right_answer(prompt, rng)) + 40)


def test_any_window_goes_on_with_the_same_round_and_numbers(household, ada, open_household):
    first = Day(household, ada)
    answer(first, 21)
    first.leave()
    later = open_household()
    assert states(later, ada) == ["DONE", "NOW", "LATER", "LATER"]
    rest = Day(later, ada)
    assert (rest.prompt.number, rest.take_notes()[0].text) == (22, "Round 2: Learn")
    answer(rest, 99)
    assert states(open_household(), ada) == ["DONE", "DONE", "DONE", "NOW"]
    assert f"You did {21 + len(rest.responses)} questions today." in rest.summary.headline
    assert len(rest.summary.lines) <= 3


def test_an_answer_whose_round_has_ended_elsewhere_is_only_extra(household, ada, open_household):
    stale = Day(household, ada)
    answer(Day(open_household(), ada), 99)
    household.reload()
    assert stale.left_at == ""
    stars = earned_by(household, ada).stars
    answer(stale, 1)
    last = list(household.store.answers.log(ada))[-1]
    assert (last.round, earned_by(household, ada).stars) == (Round.EXTRA, stars + 1)


def test_an_answer_after_midnight_leaves_the_new_day_whole(household, ada, clock):
    day = Day(household, ada)
    answer(day, 25)
    answer(day, 9, seconds=A_DAY)
    assert (len(day.responses), states(household, ada)[0]) == (26, "NOW")


def test_the_big_button_leads_through_the_day_to_a_task_and_more(household, ada, clock):
    assign(household.store, [ada], Assignment(clock.now(), tables=(7,), questions=30))
    labels = [big_button(household, ada)]
    day = Day(household, ada)
    for count in (1, 99):
        answer(day, count)
        labels.append(big_button(household, ada))
    play_to_the_end(next_game(household, ada), Random(1))
    labels.append(big_button(household, ada))
    answer(Practice(household, ada, tables=[7], count=10), 10)
    labels.append(big_button(household, ada))
    assert labels == ["Start", "Go on", "Play your game", "Finish your task", "More practice"]
    assert type(practice_for(household, ada)) is Practice


def test_a_sitting_that_is_moved_takes_its_rounds_with_it(household, ada):
    ben = taught(household.store, household.store.add_learner("Ben", 3))
    day = Day(household, ada)
    answer(day, 99)
    stars = earned_by(household, ada).stars
    move(household, day.sitting, ada, ben)
    assert (states(household, ada)[0], states(household, ben)[2]) == ("NOW", "DONE")
    assert (earned_by(household, ada).stars, earned_by(household, ben).stars) == (0, stars)


@pytest.mark.parametrize(("goal", "least", "most"), [(5, 18, 24), (10, 36, 44), (20, 61, 88)])
def test_the_goal_scales_the_rounds(household, ada, goal, least, most):
    household.store.set_setting(ada, "goal", goal)
    day = Day(household, ada)
    answer(day, 999)
    assert least <= len(day.responses) <= most


@pytest.mark.parametrize(
    "settings",
    [{"skill:13-up": "off", "skill:steal": "off"}, {"table:7": True, "tables-only": True}],
)
def test_a_grown_ups_setting_beats_the_laws(household, ada, settings):
    for key, value in settings.items():
        household.store.set_setting(ada, key, value)
    day = Day(household, ada)
    answer(day, 99)
    assert "13-up" not in {response.question.skill for response in day.responses}
    assert today(household, ada).round is None


def test_the_day_on_a_pipe_names_its_rounds_and_stops_before_the_game(cli, ada):
    ran = cli("practice", "--day", typed=Typist())
    rounds = re.findall(r"^Round \d: .*$", ran.out, re.MULTILINE)
    assert rounds == ["Round 1: Warm up", "Round 2: Learn", "Round 3: Rolls"]
    numbers = list(map(int, re.findall(r"^Question (\d+):", ran.out, re.MULTILINE)))
    assert numbers == list(range(1, ran.out.count("\n> ") + 1))
    again = cli("practice", "--day")
    assert (again.code, questions_in(again.out)) == (0, [])
    assert cli("practice", "--day", "--count", 3).code == 2


def test_the_day_at_a_terminal_goes_on_to_its_game(cli, household, ada, monkeypatch):
    monkeypatch.setattr("tutor.cli.context.is_interactive", lambda: True)
    answer(Day(household, ada), 99)
    said = cli("practice", "--day", "--plain", typed=Person("quit", "quit")).out
    assert "Round 4: Game" in said


def test_a_seeded_day_is_the_same_day(cli, tmp_path):
    def asked(folder):
        cli("--data-dir", folder, "learners", "add", "Bo", "--grade", 2)
        return cli("--data-dir", folder, "practice", "--day", "--seed", 4, typed=Typist()).out

    assert questions_in(asked(tmp_path / "a")) == questions_in(asked(tmp_path / "b"))


@pytest.mark.parametrize(("reply", "seconds"), [(lambda *_: "", 5), (wrongly, 0.6)])
def test_skipping_and_guessing_earn_nothing_and_are_reported(
    cli, household, ada, clock, reply, seconds
):
    assign(household.store, [ada], Assignment(clock.now(), tables=(7,), questions=3))
    day = Day(household, ada)
    said = answer(day, 99, reply, seconds)
    assert sum("No need to hurry" in words for words in said) == 1
    assert "stuck with it" not in " ".join(day.summary.lines)
    assert (earned_by(household, ada).stars, Overview(household, ada).left_to_do) == (0, 3)
    data = report(cli)
    assert (data["days_in_a_row"], data["assignment"]["state"]) == (0, "not started")
    assert [finding["kind"] for finding in data["findings"]] in (["skipping"], ["guessing"])


def test_one_number_for_everything_is_guessing_though_not_hasty(cli, household, ada):
    day = Day(household, ada)
    answer(day, 99, lambda *_: "1", seconds=2)
    assert (earned_by(household, ada).stars, report(cli)["days_in_a_row"]) == (0, 0)


def test_a_quick_right_answer_after_two_skips_is_not_luck(household, ada):
    day = Day(household, ada)
    answer(day, 2, lambda *_: "")
    assert answer(day, 3, seconds=1) == []
    assert earned_by(household, ada).stars == 3


def test_lucky_guesses_finish_no_task(household, ada, clock):
    assign(household.store, [ada], Assignment(clock.now(), skills=("add",), questions=3))
    practice = Practice(household, ada, ["add"], 20)
    for _ in range(5):
        answer(practice, 3, wrongly, seconds=0.6)
        answer(practice, 1, seconds=0.6)
    assert (practice.task_count.left, Overview(household, ada).left_to_do) == (3, 3)


def test_a_drill_that_is_skipped_is_not_done(cli, ada):
    cli("assign", "--code", "13-40S3R-APPLE")
    cli("drill", "--code", "13-40S3R-APPLE", typed="skip\n" * 3)
    assert report(cli)["assignment"]["state"] == "not started"
    cli("drill", "--code", "13-40S3R-APPLE", typed=Typist())
    assert report(cli)["assignment"]["state"] == "done"


def test_a_finished_task_is_news_only_on_its_day(household, ada, clock):
    assign(household.store, [ada], Assignment(clock.now(), tables=(7,), questions=3))
    said = []
    for _ in range(2):
        day = Day(household, ada)
        answer(day, 99)
        said.append(any("task is finished" in line for line in day.summary.lines))
        clock.advance(A_DAY)
    assert (said, "task" in today(household, ada).greeting) == ([True, False], False)


def test_days_in_the_future_do_not_hide_todays_rounds(household, ada, clock, open_household):
    for days in (*[10] * 4, -40):
        clock.advance(days * A_DAY)
        answer(Day(household, ada), 19)
    assert states(open_household(), ada)[:2] == ["DONE", "NOW"]


def test_a_round_that_a_lower_goal_ends_still_earns_its_stars(household, ada):
    answer(Day(household, ada), 12)
    household.store.set_setting(ada, "goal", 5)
    answer(Day(household, ada), 1)
    assert earned_by(household, ada).stars == 12 + 15 + 1


@pytest.mark.long
@pytest.mark.parametrize("seed", range(30))
def test_any_settings_and_task_give_a_day_a_report_and_a_worksheet(cli, household, clock, seed):
    rng = Random(seed)
    kim = household.store.add_learner("Kim", rng.choice(STARTS))
    for key in rng.sample(sorted(SKILLS), rng.choice((0, 3, len(SKILLS)))):
        household.store.set_setting(kim, f"skill:{key}", rng.choice(("on", "off", "off")))
    household.store.set_setting(kim, f"table:{rng.randint(2, 12)}", rng.random() < 0.4)
    household.store.set_setting(kim, "tables-only", rng.random() < 0.3)
    assign(household.store, [kim], Assignment(clock.now(), **TASKS[seed % len(TASKS)]))
    for _ in range(3):
        play_to_the_end(Day(household, kim), rng, carelessness=0.3)
        play_to_the_end(Practice(household, kim), rng, carelessness=0.3)
        assert (cli("report").code, cli("worksheet").code) == (0, 0)
        assert today(household, kim).cards[3].state.name == "NOW"
        clock.advance(A_DAY)


def test_trying_hard_and_missing_is_a_day_with_stars(cli, household, ada):
    day = Day(household, ada)
    said = answer(day, 99, wrongly, seconds=9)
    assert said == ["Let's leave that for now. You get 15 stars for trying!"] * 3
    assert (earned_by(household, ada).stars, report(cli)["days_in_a_row"]) == (45, 1)


def test_a_miss_just_after_a_question_was_read_out_is_no_guess(household, ada, clock):
    practice = Practice(household, ada, ["add"], 1)
    practice.pause()
    clock.advance(4)
    practice.resume()
    answer(practice, 1, wrongly, seconds=0.6)
    assert practice.responses[0].was_tried


def test_only_a_fact_that_was_missed_at_first_is_said_to_have_been(household, ada):
    three, six = (dice_total([black(2), black(other)]) for other in (3, 6))
    practice = Practice(household, ada, questions=[three] * 4 + [six] * 2)
    for is_right in (True, True, False, True, False, True):
        answer(practice, 1, right_answer if is_right else wrongly)
    assert [gain for gain in words_of(practice.summary.gains) if "missed" in gain] == [
        "You missed 2 + 6 at first, and then got it!"
    ]


def test_only_what_was_done_is_passed_and_it_is_said_once(household):
    zoe = taught(household.store, household.store.add_learner("Zoe", 5))
    said = []
    for _ in range(4):
        practice = puzzles.start(household, zoe, puzzles.PuzzleRequest("cannot", 1))
        play_to_the_end(practice, Random(1))
        said += words_of(practice.summary.gains)
    assert said == ["You passed Odd one out!"]


def test_home_and_the_report_say_where_the_child_really_is(cli, household, ada):
    assert "Lesson" in cli("practice", "--count", 20, typed="1\n" * 20).out
    household.reload()
    overview = Overview(household, ada)
    assert overview.stop.key == report(cli)["path"]["stop"]
    assert overview.stop.key == "count-on"
    assert today(household, ada).cards[1].about == overview.stop.name
    assert overview.fact_state(overview.mastery.needs_practice[0]) is FactState.MISSED


def test_a_find_at_a_second_look_is_counted_and_named(household, ada):
    practice = Practice(household, ada, questions=[roll([9, 11], [3])])
    practice.answer("3")
    practice.mark("6")
    practice.done()
    assert practice.prompt.text.startswith("You found 2 of 5, with 6 at a second look.")


def test_a_fourth_grader_can_start_at_division(household):
    flo = household.store.add_learner("Flo", 4)
    assert Practice(household, flo).task.question.skill == "divide"


def test_a_drawn_game_is_not_a_win(cli, household, ada):
    setup = suited.against(household, ada, "sage", "13-up")
    while not any(game.is_draw for game in household.store.games.of(ada)):
        play_to_the_end(lobby.start(household, setup), Random(1))
    outright = [game.draft["winners"] for game in household.store.games.of(ada)].count([0])
    assert report(cli)["games"]["won"] == outright
    assert f"{outright} won, 1 draw" in cli("report").out
