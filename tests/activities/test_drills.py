from datetime import date, timedelta
from itertools import islice
from random import Random

import pytest

from exercises.challenges import Challenge
from exercises.codes import read_code
from exercises.dice import named
from exercises.errors import Illegal, Unreadable
from exercises.skills import fact_of
from exercises.thirteen_up.solver import solve
from tests.helpers import PlainBox
from tests.players import play_to_the_end, right_answer, take_a_step
from tutor.activities import saved_games
from tutor.activities.core.prompt import Ask
from tutor.activities.drills import choices
from tutor.activities.drills.choices import DrillRequest
from tutor.household import settings
from tutor.learner import records
from tutor.learner.attempt import Outcome
from tutor.learner.pace import Pace
from tutor.learner.records import Lap, Run
from tutor.ui.art.charts import draw_pace

WORDS = (f"word{number}" for number in range(10**6))


def started(household, learner, mode="13", seconds=40, rolls=3, word=None):
    rolls = rolls if mode[0].isdecimal() else 0
    drill = choices.start(household, learner, Challenge(mode, seconds, rolls, word or next(WORDS)))
    while drill.prompt.ask in (Ask.WATCH, Ask.READY):
        drill.go_on()
    return drill


def working(prompt):
    return str(solve(prompt.dice, 35)[int(prompt.text.split()[-1].rstrip("?"))][0])


def finish(drill, marks=lambda prompt: right_answer(prompt, None), seconds=10, check=working):
    while (prompt := drill.prompt).ask is not Ask.OVER:
        if prompt.ask is Ask.MARKS:
            drill.mark(marks(prompt))
            drill.household.clock.advance(seconds)
            drill.time_up() if drill.is_late else drill.answer("none")
        elif prompt.ask is Ask.LINE:
            drill.answer(check(prompt))
        else:
            drill.go_on()
    return drill.results


def but_one(prompt):
    return " ".join(right_answer(prompt, None).split()[:-1]) or "none"


@pytest.mark.parametrize(
    ("mode", "rolls"),
    [
        ("13", ["black 2, black 8, red 5", "black 7, black 11, red 3"]),
        (
            "21",
            ["black 3, black 8, black 13, red 9, red 4", "black 2, black 9, black 7, red 8, red 3"],
        ),
        (
            "35",
            [
                "black 2, black 7, black 9, black 6, red 3, red 2, red 9",
                "black 4, black 7, black 10, black 11, red 2, red 9, red 9",
            ],
        ),
    ],
)
def test_codes_are_pinned_to_their_rolls(mode, rolls):
    challenge = Challenge(mode, 40, 2, "friday")
    assert [named(challenge.roll(place).dice) for place in range(2)] == rolls


def test_codes_are_pinned_for_sprints_and_matches(household, ada):
    totals = Challenge("mixed", 60, 0, "friday").totals()
    assert [it.arithmetic for it in islice(totals, 4)] == [
        "8 × 6",
        "6 × 5",
        "7 × 7",
        "9 + 7 + 9 + 9",
    ]
    assert (
        named(started(household, ada, "match", word="friday").prompt.dice)
        == "black 9, black 9, red 7"
    )


@pytest.mark.parametrize(
    "challenge",
    [
        Challenge("35", 240, 10, "2026"),
        Challenge("13", 0, 1, "さくら"),
        Challenge("match", 30, 0, "bcd"),
        Challenge("green", 120, 0, "x"),
    ],
)
def test_a_code_carries_its_limits_however_it_is_typed(challenge):
    code = challenge.code
    for typed in (code, f" {code.lower()} ", code.replace("-", " "), code.replace("-", " – ")):
        assert read_code(typed) == challenge


@pytest.mark.parametrize("code", ["13-40S3-XQHMG", "13-4OS3R-XQHMG", "21-120s-xqhmg"])
def test_a_broken_code_is_not_taken_for_a_word(code):
    with pytest.raises(Illegal, match=r"Did you mean|mistyped"):
        read_code(code)


def test_a_word_means_the_same_for_a_whole_class(household, ada):
    household.store.set_setting(ada, "limit:13", 180)
    assert choices.challenge_for(household, ada, DrillRequest()).seconds == 180
    assert (
        choices.challenge_for(household, ada, DrillRequest(code=" Fri day")).code
        == "13-40S3R-FRIDAY"
    )
    with pytest.raises(Illegal, match="sets its own drill"):
        choices.challenge_for(household, ada, DrillRequest(seconds=30, code="13-40S3R-FRIDAY"))


def test_results_count_everything(household, ada):
    def careless(prompt):
        wrong = min(set(range(1, 14)) - set(solve(prompt.dice)))
        return f"{but_one(prompt)} {wrong}"

    drill = started(household, ada)
    possible = sum(len(drill.challenge.roll(place).answer) for place in range(3))
    results = finish(drill, careless)
    assert results.counts == f"{possible - 3} found, 3 missed, 3 false"
    assert results.run.per_minute == pytest.approx(2 * (possible - 6))
    assert results.run.share == (possible - 6) / possible
    assert [len(it.answer) for it in results.to_practice] == [1, 1, 1]
    assert (results.is_best, results.run.flaw) == (False, "it has more than one false mark")


def test_only_an_accurate_run_is_a_best_and_each_setting_has_its_own(
    household, ada, open_household
):
    runs = [(but_one, 5), (lambda it: right_answer(it, None), 39), (but_one, 1)]
    assert [finish(started(household, ada), *it).is_best for it in runs] == [False, True, False]
    assert finish(started(household, ada, seconds=30), seconds=29).is_best
    later = started(open_household(), ada)
    assert (later.recorder.best.share, later.countdown.pace) == (
        1,
        "0 so far · best took 39 s",
    )


def test_dice_that_were_only_peeked_at_count_as_played(household, ada):
    started(household, ada, word="peek", seconds=600).leave()
    assert "played before" in finish(started(household, ada, word="peek")).run.flaw
    assert finish(started(household, household.store.add_learner("Ben"), word="peek")).is_best


@pytest.mark.parametrize("mode", ["13", "match", "green"])
def test_a_pause_hides_the_dice_stops_the_clock_and_sets_no_best(household, ada, clock, mode):
    drill = started(household, ada, mode, seconds=30)
    clock.advance(10)
    drill.pause_and_hide()
    clock.advance(60)
    assert drill.prompt.dice == ()
    drill.go_on()
    assert (drill.countdown.seconds_left, drill.recorder.run.paused) == (20, True)


def test_the_wall_clock_does_not_matter_and_a_key_counts_from_when_it_arrived(
    household, ada, clock
):
    drill, began = started(household, ada, seconds=30), clock.seconds
    clock.wall += timedelta(hours=1)
    assert drill.countdown.seconds_left == 30
    clock.advance(33)
    for arrived, late in ((29.9, False), (30.1, True)):
        with clock.input_from(began + arrived):
            assert drill.is_late is late


def test_an_explanation_waits_and_costs_no_time(household, ada, clock):
    drill = started(household, ada, seconds=30)
    clock.advance(31)
    drill.time_up()
    assert (drill.prompt.ask, "steals" in drill.prompt.text, bool(drill.prompt.ways)) == (
        Ask.READY,
        True,
        True,
    )
    clock.advance(500)
    drill.go_on()
    assert (drill.countdown.seconds_left, drill.recorder.run.laps[0].seconds) == (30, 30)


def test_running_out_of_time_is_not_being_wrong(household, ada):
    before = household.mastery(ada).ability.level("13-up")
    finish(started(household, ada), lambda _: "none", seconds=41)
    assert household.mastery(ada).ability.level("13-up") == pytest.approx(before, abs=0.005)
    assert {it.response.outcome for it in list(household.store.answers.log(ada))} == {
        Outcome.TIMED_OUT
    }


@pytest.mark.parametrize("top", [13, 21, 35])
@pytest.mark.parametrize("blind", [10, 15, 25, 35])
def test_a_blind_range_sets_no_best(household, top, blind):
    guest, marks = household.store.guest, " ".join(map(str, range(1, blind + 1)))
    for _ in range(12):
        drill = started(household, guest, str(top), rolls=3 if top == 13 else 1)
        assert not finish(drill, lambda _: marks, check=lambda _: "2+3+4+5+6").is_best


def test_a_big_board_best_needs_its_working(household, ada, clock):
    asked = []
    assert finish(
        started(household, ada, "35", rolls=1),
        but_one,
        check=lambda it: asked.append(it) or working(it),
    ).is_best
    assert len(asked) == 3
    drill = started(household, ada, "35", rolls=1)
    drill.answer(right_answer(drill.prompt, None))
    drill.go_on()
    drill.go_on()
    with pytest.raises(Unreadable, match="Show how you make it"):
        drill.answer(drill.prompt.text.split()[-1].rstrip("?"))
    clock.advance(10.1)
    assert drill.is_late
    drill.time_up()
    assert "spot check" in finish(drill).run.flaw


def test_a_limit_that_fits(household, ada):
    assert [finish(started(household, ada)).limit for _ in range(3)] == [None, None, 25]
    half = [
        finish(
            started(household, ada, seconds=10), lambda it: right_answer(it, None).split()[0], 11
        )
        for _ in range(3)
    ]
    assert half[-1].limit == 15


def test_one_childs_limit_and_clock_are_their_own(household, ada, open_household):
    ben = household.store.add_learner("Ben")
    choices.remember(household, ada, Challenge("13", 180, 3, "x"), "hidden")
    later = open_household()
    for learner, expected in ((ada, (180, True)), (ben, (40, False))):
        drill = started(
            later, learner, seconds=choices.challenge_for(later, learner, DrillRequest()).seconds
        )
        assert (drill.countdown.limit_seconds, drill.countdown.hidden) == expected


def test_a_stopwatch_only_counts_up(household, ada, clock):
    household.store.set_setting(ada, settings.CLOCK.key, "stopwatch")
    drill = started(
        household, ada, seconds=choices.challenge_for(household, ada, DrillRequest()).seconds
    )
    clock.advance(5000)
    assert (drill.is_late, drill.countdown.used_seconds) == (False, 5000)


def test_a_sprint(household, ada, clock):
    drill = started(household, ada, "green", 60, word="apple")
    asked = []
    for seconds in (2, 9, 3):
        asked.append(fact_of(drill.task.question))
        clock.advance(seconds)
        drill.answer(right_answer(drill.prompt, None))
    missed = fact_of(drill.task.question)
    clock.advance(45)
    drill.answer("1")
    clock.advance(5)
    drill.time_up(right_answer(drill.prompt, None))
    results = drill.results
    assert (results.counts, results.verdict) == ("4 right, 1 wrong", "")
    assert results.aim.says.startswith(f"Work on {missed} and {asked[1]}. ")


def test_a_match_is_the_whole_game_and_is_kept_as_a_run(household, ada):
    match = started(household, ada, "match")
    play_to_the_end(match, Random(1))
    assert (match.game.rules.unaided, match.game.rules.by_sum, match.game.rules.rerolls) == (
        True,
    ) * 3
    assert (len(match.results.splits), match.results.is_best) == (3, True)
    assert match.prompt.line.splitlines()[-1].startswith("Winner")


def test_a_match_that_is_left_goes_on_but_sets_no_best(household, ada, open_household):
    match = started(household, ada, "match")
    match.answer(right_answer(match.prompt, None))
    match.leave()
    later = open_household()
    play_to_the_end(saved_games.resume(later, later.store.games.unfinished(ada)[0]), Random(1))
    [run] = later.store.runs.of(ada)
    assert (len(run.laps), run.flaw, records.best([run])) == (3, "it was paused", None)


@pytest.mark.parametrize("mode", ["x2x12", "fastx11", "fastmixed"])
@pytest.mark.parametrize("seconds", [5, 10, 120])
def test_a_sprints_code_keeps_its_tables_and_its_way_of_moving_on(mode, seconds):
    challenge = Challenge(mode, seconds, 0, "friday")
    assert read_code(challenge.code) == challenge
    terms = [set(it.terms) for it in islice(challenge.totals(), 50)]
    assert all(it & set(challenge.tables) for it in terms if challenge.tables)


def test_a_sprint_can_move_on_without_enter_and_has_its_own_best(household, ada, clock):
    drill = started(household, ada, "fastx7", 60)
    box = PlainBox(drill)
    for wrong_first in (False, True, False):
        for key in "99\b\b" * wrong_first + str(drill.task.question.answer):
            box.erase() if key == "\b" else box.type(key)
        box.enter()
    clock.advance(60)
    drill.time_up()
    assert [it.unaided for it in drill.responses] == [True, False, True]
    assert records.score(drill.recorder.run) == "3"
    assert started(household, ada, "x7", 60).recorder.best is None


def test_the_tables_check_says_nothing_until_the_end(household, ada, clock):
    drill, asked = started(household, ada, "check", 6), []
    for _ in range(3):
        assert "does not count" in drill.prompt.text
        drill.answer("1")
        drill.go_on()
    while drill.prompt.ask is not Ask.OVER:
        if drill.prompt.ask is Ask.WATCH:
            drill.go_on()
        asked.append(question := drill.task.question)
        clock.advance(6.5 if len(asked) < 3 else 2)
        if drill.is_late:
            drill.time_up(str(question.answer)[: 3 if len(asked) == 1 else -1])
        else:
            drill.answer(str(question.answer + (len(asked) == 3)))
        assert drill.take_notes() == []
    assert len({frozenset(it.terms) for it in asked}) == 25
    assert {term for it in asked for term in it.terms} <= set(range(2, 13))
    assert (records.score(drill.results.run), drill.results.to_practice) == (
        "23/25",
        asked[1:3],
    )
    assert "not the official check" in drill.farewell


@pytest.mark.parametrize(
    ("mode", "seconds"), [("13", 40), ("match", 40), ("green", 60), ("check", 6)]
)
def test_a_restart_begins_at_once_on_new_dice(household, ada, mode, seconds):
    first = started(household, ada, mode, seconds)
    second = first.again()
    assert second.countdown and second.challenge.setting == first.challenge.setting
    assert not second.challenge.same_dice(first.challenge)
    assert [it.id for it in household.store.games.unfinished(ada)] == [second.sitting] * (
        mode == "match"
    )


def test_a_quick_match_never_waits_on_the_computer(household, ada):
    match, rng = started(household, ada, "match"), Random(1)
    while match.prompt.ask is not Ask.OVER:
        assert match.prompt.ask is not Ask.WATCH
        take_a_step(match, rng, carelessness=0.5)


def test_speed_comes_first_once_a_run_is_accurate(household, ada, clock):
    assert finish(started(household, ada), but_one).pace is None
    for seconds in (10, 8, 0, 5):
        clock.advance(24 * 3600)
        results = finish(started(household, ada), seconds=seconds) if seconds else None
    _, columns = results.pace.chart
    assert [it.value is None for it in columns] == [False, False, True, False]
    assert columns[-1].value == results.run.per_minute == results.pace.fastest


def test_close_speeds_draw_different_bars():
    day, challenge = date(2026, 3, 2), Challenge("13", 40, 1, "x")
    runs = [Run("", "", challenge, None, day, (Lap(it, 0, 0, 60),), True) for it in (160, 169, 190)]
    lines = ["".join(span.text for span in line) for line in draw_pace(Pace.of(runs), 6, 80)]
    rows = [next(at for at, line in enumerate(lines) if str(it) in line) for it in (160, 169, 190)]
    assert rows[0] > rows[1] > rows[2]
    assert Pace.of(runs).rank.name == "Starlight"
