"""The day's game, and the days of a child who knows it all."""

import json
from itertools import pairwise
from random import Random

import pytest

from exercises.path import STOPS
from exercises.prizes import PRIZES
from exercises.questions import PRODUCT
from exercises.rivals import remarks
from exercises.skills import fact_of
from exercises.thirteen_up.game import Phase
from tests.benchmarks import year
from tests.benchmarks.generator import plain
from tests.benchmarks.sittings import WEEKDAYS, seated
from tests.helpers import Typist, questions_in
from tests.players import play_to_the_end, take_a_step
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby, suited
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.day import Day
from tutor.activities.practice.practice import Practice
from tutor.store.upgrade import first_formats
from tutor.ui.art.companion import HATS, draw_companion

A_DAY = 24 * 3600


def practiced(household, learner, seconds=20):
    day, rng = Day(household, learner), Random(1)
    while day.prompt.ask is not Ask.OVER:
        household.clock.advance(seconds * (day.prompt.ask in (Ask.LINE, Ask.MARKS)))
        take_a_step(day, rng)
    return day


def test_every_prize_looks_different_and_they_outlast_a_school_year():
    hats = [str(draw_companion(it)) for it in PRIZES.values() if it.hat]
    assert len(set(hats)) == len(hats) and {it.hat for it in PRIZES.values()} == {"", *HATS}
    assert len(PRIZES) > 180 // 3 + 15


def test_prizes_won_in_format_2_stay_won():
    earned = {"stars": 9, "passed": [f"stop {it}" for it in range(7)], "gold": []}
    rows = first_formats.setting_rows(
        {"learner_id": "a", "key": "earned", "value": json.dumps(earned)}
    )
    prizes = [row.stop for row in rows if row.kind == "prize"]
    assert prizes == ["party-hat stops:1", "ocean stops:3", "bow stops:6"]


@pytest.mark.parametrize("seed", range(4))
def test_a_tables_learner_works_every_product_of_color_up(open_household, ada, seed):
    household = open_household(seed)
    game = lobby.start(household, suited.for_stop(household, ada, STOPS["tables-game"]))
    play_to_the_end(game, Random(seed))
    asked = [it.response.question for it in household.store.answers.log(ada)]
    products = [it for it in asked if getattr(it, "operation", None) is PRODUCT]
    assert len(products) == game.game.round >= 6


@pytest.mark.parametrize("game", ["color-up", "13-up"])
def test_a_miss_in_a_game_comes_back_with_its_reason(household, ada, clock, game):
    table = lobby.start(household, suited.against(household, ada, "gigi", game))
    while not (table.task and table.prompt.ask is not Ask.CHOICE and not table.prompt.choices):
        take_a_step(table, Random(1))
    missed = table.task.question
    while table.task and table.task.question == missed:
        table.answer("none" if game == "13-up" else "1")
    clock.advance(A_DAY)
    day = Day(household, ada)
    while len(day.responses) < 1 or day.prompt.ask not in (Ask.LINE, Ask.MARKS):
        day.take_notes()
        take_a_step(day, Random(1))
    assert (day.task.question, "in your game" in day.take_notes()[0].text) == (missed, True)
    day.leave()
    assert Day(household, ada)._from_games == []


def test_a_fact_just_learned_is_noticed_in_a_game(household, ada):
    table = lobby.start(household, suited.against(household, ada, "gigi"))
    while not (table.task and fact_of(table.task.question)):
        take_a_step(table, Random(1))
    Practice(household, ada, questions=[table.task.question]).answer("1")
    table.answer(str(table.task.question.answer))
    assert any("just been learning" in it.text for it in table.take_notes())


def test_computers_move_together_and_a_child_passes_with_one_key(household, ada):
    table, asks = lobby.start(household, lobby.usual_setup(GAMES["color-up-advanced"], [ada])), []
    while table.prompt.ask is not Ask.OVER:
        asks.append(table.prompt.ask)
        table.skip() if table.prompt.skip == "pass" else take_a_step(table, Random(len(asks)))
    assert (Ask.WATCH, Ask.WATCH) not in pairwise(asks)
    assert all(it.response.unaided for it in household.store.answers.log(ada))


def test_a_rivals_misses_get_no_hints(household, ada):
    table = lobby.start(household, suited.against(household, ada, "momo", "13-up"))
    while table.game.phase is not Phase.HELP:
        take_a_step(table, Random(1))
    assert (table.prompt.can_hint, table.prompt.enter) == (False, "pass")
    table.done()
    assert table.game.phase is not Phase.HELP


def test_a_rival_speaks_of_what_happened_and_seldom_repeats(household, ada):
    said = []
    for seed in range(3):
        table = lobby.start(household, suited.against(household, ada, "gigi"))
        said += [it for it in play_to_the_end(table, Random(seed)) if it.startswith("Gigi: “")]
    assert (
        len(set(said)) >= 0.9 * len(said)
        and sum(map(any, (map(str.isdigit, it) for it in said))) >= 12
    )


def test_division_and_target_puzzles_on_a_pipe(cli, ada):
    ran = cli("practice", "--skill", "divide", "--table", 12, "--count", 8, typed=Typist())
    assert all(" ÷ 12 = ?" in it for it in questions_in(ran.out)) and "8 of 8 right" in ran.out
    ran = cli("puzzle", "--kind", "target", "--level", 6, "--count", 3, typed=Typist())
    assert "Puzzles: 3 of 3 right." in ran.out
    report = json.loads(cli("report", "--format", "json").out)
    assert (len(report["facts"]["divide"]), max(report["rating_by_day"].values()) > 500) == (
        94,
        True,
    )
    assert "÷" in cli("worksheet", "--skill", "divide").out
    assert cli("puzzle", "--kind", "make", "--level", 2).code == 2


@pytest.mark.long
def test_an_experts_days_are_not_spent_on_known_facts():
    asked = []
    known_single_digits = 0
    with seated(plain(1, is_perfect=True), 5) as sittings:
        sittings.practice(WEEKDAYS[:5])
        for day in WEEKDAYS[5:10]:
            known = set(filter(year.is_single_digit, sittings.mastery.known(sittings.today)))
            questions = [one.question for one in sittings.practice([day]).days[-1]]
            known_single_digits += sum(fact_of(question) in known for question in questions)
            assert sum(question.skill == "puzzle" for question in questions) >= 3
            asked += questions
    assert known_single_digits < 0.15 * len(asked)


@pytest.mark.long
def test_an_expert_warms_up_on_facts_every_day():
    with seated(plain(1, is_perfect=True), 5) as sittings:
        days = sittings.practice(WEEKDAYS[:12]).days
    assert all(sum(bool(fact_of(it.question)) for it in day[:4]) >= 2 for day in days)


def test_a_rival_does_not_praise_a_child_for_another_computers_win(household, ada):
    talk = lobby.start(household, suited.against(household, ada, "juno")).talk
    talk.end([2])
    assert talk.latest in remarks("juno", "outplayed")


def test_a_quick_child_tries_a_new_table_before_any_lesson_on_it():
    with seated(plain(1, is_perfect=True), 5) as sittings:
        lessons = sittings.practice([0]).lessons
        assert "11 × 12" in sittings.mastery.fluency.facts
    assert not any("Times" in it for it in lessons)
    with seated(plain(1, is_perfect=True, pace=3), 3) as sittings:
        lessons = sittings.practice([0]).lessons
    assert "Lesson · Times 2" in lessons and "Lesson · Times 12" not in lessons


def test_guessing_one_number_does_not_pass_the_checks_of_division():
    with seated(plain(1, is_perfect=True), 5) as sittings:
        asked = [it.question for it in sittings.practice(range(1)).responses]
    answers = [it.answer for it in asked if it.skill == "divide"][:9]
    assert len(answers) == 9 and max(map(answers.count, answers)) <= 3
