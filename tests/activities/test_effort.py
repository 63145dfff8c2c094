"""What a child does in a game shows: gold, questions at their level, the score sheet, rivals."""

from collections import Counter
from random import Random

import pytest

from exercises import pages
from exercises.actions import Done, Roll
from exercises.coach import long_shots
from exercises.dice import STANDARD_DICE
from exercises.path import STOPS
from exercises.rivals import COMPUTERS, RIVALS
from exercises.skills import SKILLS
from exercises.thirteen_up import opponent
from exercises.thirteen_up.game import Game, Rules
from tests.activities.test_games import said, table_for
from tests.helpers import Typist, questions_in, taught
from tests.players import TYPED, play_to_the_end, take_a_step
from tutor.activities import saved_games
from tutor.activities.core.note import Tone
from tutor.activities.core.prompt import Ask
from tutor.activities.games import lobby, suited
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.games.tally import against_computers
from tutor.activities.league.dealing import next_game
from tutor.activities.practice import puzzles
from tutor.household.dice import dice_from
from tutor.store.games import Contest


def test_numbers_found_alone_are_gold_and_helped_ones_are_not(household, ada):
    table = table_for(household, "13-up", [ada], 1, own_dice=True)
    table.answer("5 10 3")
    table.mark("10")
    table.hint()
    table.mark("5")
    assert [(it.score, it.gold) for it in table.players] == [("2 of 13", 1), ("0 of 13", 0)]
    table.answer("7")
    assert table.prompt.quick_marks
    table.answer("2")
    table.skip()
    assert [table.prompt.cells[it] for it in (10, 7, 5, 2, 12)] == [
        "gold",
        "gold",
        "helped",
        "helped",
        "missed",
    ]
    resumed = saved_games.resume(household, *household.store.games.unfinished(ada))
    assert (resumed.players[0].score, resumed.players[0].gold) == ("6 of 13", 2)


def test_trying_every_number_earns_little_gold(household, ada):
    table = table_for(household, "13-up", [ada], own_dice=True)
    table.answer("5 10 3")
    table.mark(" ".join(map(str, range(1, 14))))
    assert (table.players[0].score, table.players[0].gold) == ("6 of 13", 2)


def test_the_sheet_praises_only_what_was_done(household, ada):
    def praise(carelessness):
        table = table_for(household, "13-up", [ada], 1)
        play_to_the_end(table, Random(1), carelessness)
        return table.sheet.praise, table.players[0].gold

    assert praise(1) == (["Ada played to the end."], 0)
    [first], gold = praise(0)
    assert first == f"Ada found all {gold} numbers alone!"
    assert household.store.games.best(ada, Contest(together=False, top=13, size=3)) == gold


def test_nothing_that_the_computer_does_is_cheered(household, ada):
    table, rng, cheered = table_for(household, "13-up-steal", [ada], 1), Random(1), []
    while table.prompt.ask is not Ask.OVER:
        take_a_step(table, rng, carelessness=1)
        cheered += [it.text for it in table.take_notes() if it.tone is Tone.GOOD]
    assert (cheered, table.sheet.has_human_winner, table.prompt.text) == ([], False, "Robo wins.")
    assert "taken" in table.players[1].cells.values()


@pytest.mark.parametrize("key", ["13-up", "color-up"])
def test_a_rematch_changes_who_starts_and_the_tally_runs_on(household, ada, key):
    setup, firsts, wins = suited.against(household, ada, "tock", key), [], Counter()
    for _ in range(3):
        table = lobby.start(household, setup)
        play_to_the_end(table, Random(1))
        firsts.append(table.game.first)
        wins.update(table.game.winners)
        setup = table.rematch
    assert firsts[0] == firsts[2] != firsts[1]
    assert table.tally == f"Wins: Ada {wins[0]}, Tock {wins[1]}"
    assert against_computers(household.store, ada) == {"tock": (wins[0], 3)}
    assert table_for(household, key, [ada], 1).tally == ""


@pytest.mark.parametrize("key", [key for key, it in GAMES.items() if it.family == "color-up"])
@pytest.mark.long
def test_in_color_up_everyone_is_asked_something_every_round(open_household, key):
    household = open_household()
    people = [household.store.add_learner(f"Grade {it}", it) for it in (1, 2, 3)]
    for seed in range(4):
        some = (people * 2)[seed % 3 :][: 1 + seed // 3]
        table = table_for(household, key, some, GAMES[key].sizes[0] - len(some))
        asked, rng = set(), Random(seed)
        while table.prompt.ask is not Ask.OVER:
            if table.task and table.prompt.ask in TYPED:
                learner = table.setup.seats[table.worker].learner
                asked.add((table.game.round, learner.id))
                assert table.prompt.text.startswith(learner.name)
                skill = SKILLS[table.task.question.skill]
                is_offered = "This kind is new" in table.prompt.tip
                needed = (skill.builds_on or skill.key) if is_offered else skill.key
                assert table.prompt.ask is Ask.CHOICE or household.mastery(learner).can_work(needed)
            take_a_step(table, rng, carelessness=0.2)
        assert len(asked) == table.game.round * len(some)


@pytest.mark.parametrize(
    ("greens", "typed", "is_right"),
    [("2 6", "black", True), ("7 8", "3", False), ("4 6", "yes", True)],
)
def test_do_we_need_to_add(household, ada, greens, typed, is_right):
    table = lobby.start(
        household,
        Setup(GAMES["color-up"], seated([ada, household.store.guest], 0), {}, True, first=0),
    )
    for text in ("green", "2 2 6 6 9 9", "81", "green"):
        table.answer(text)
    while table.game.round == 1 or table.prompt.ask is not Ask.CHOICE:
        table.go_on()
    for text in ("green", f"4 7 6 13 {greens}"):
        table.answer(text)
    table.answer(str(table.task.question.answer))
    assert table.prompt.text.startswith("Ada, green has")
    said(table)
    table.answer(typed)
    assert said(table).startswith("Yes!") is is_right


def test_a_missed_total_and_a_call_stay_until_dismissed(household, ada):
    table = table_for(household, "bingo-bango-bongo", [ada], 2)
    seen, rng = set(), Random(1)
    while table.prompt.ask is not Ask.OVER:
        if table.prompt.ask is Ask.READ:
            seen |= {"working"} if table.prompt.steps else {table.prompt.text}
        take_a_step(table, rng, carelessness=1)
    assert {"working", "Was a call right?"} <= seen


def test_a_review_keeps_its_turn_in_the_title(household, ada):
    table = table_for(household, "13-up", [ada], own_dice=True)
    table.answer("5 10 7")
    table.mark("2")
    assert "red from black" in said(table)
    table.answer("3 5 7 8 10")
    assert table.title == "13 Up · turn 1 of 3"


def test_a_tie_for_the_reds_is_named(household):
    setup = Setup(
        GAMES["color-up-advanced"], seated([household.store.guest] * 4, 0), {}, True, first=0
    )
    table = lobby.start(household, setup)
    for text in ("black", "green", "roots", "-", "2 2 6 6 4 4 4 9 4 2 3 6", "16", "16", "5", "16"):
        table.answer(text)
    assert "3 players tied at 16" in table.prompt.text


def test_the_long_shots_follow_the_faces():
    assert [it[1] for it in long_shots(STANDARD_DICE).values()] == ["1 in 12", "1 in 64", "1 in 96"]
    page = pages.page("rules/color-up-advanced", dice_from({"square": [3, 4, 5, 6, 7, 8]}), "keys")
    assert "square 3² comes up 1 in 6," in page


def test_rivals_play_as_they_say():
    game = Game.start(Rules(unaided=True), 2).after(Roll((5, 10, 3)))

    def marks(key):
        return {opponent.choose_action(game, COMPUTERS[key], Random(it)) for it in range(20)}

    assert marks("momo") == {Done((5, 10))}
    assert marks("tock") == {Done((2, 3, 5, 7, 10))}
    assert marks("sage") == {Done((2, 3, 5, 7, 10, 12))}
    assert len(RIVALS) == 6


def test_a_child_who_only_adds_plays_with_two_black_dice(household, ada):
    table = next_game(household, household.store.add_learner("Bo", 1))
    table.go_on()
    assert ([it.color for it in table.prompt.dice], "our two-dice way" in table.title) == (
        ["black"] * 2,
        True,
    )


def test_the_days_puzzle_earns_stars_once(household, ada):
    for _ in range(2):
        play_to_the_end(puzzles.start(household, ada, puzzles.PuzzleRequest(daily=True)), Random(1))
        household.clock.advance(60)
    assert [it.response.helped for it in household.store.answers.log(ada)] == [False, True]
    assert puzzles.has_tried_todays(household, ada)


@pytest.mark.long
def test_puzzles_are_logged_and_reported_but_a_pipes_path_has_none(cli, household):
    taught(household.store, household.store.add_learner("Zoe", 8))
    ran = cli("puzzle", "--count", 12, "--seed", 1, typed=Typist())
    assert "Puzzles: 12 of 12 right." in ran.out
    for form in ("text", "html", "csv", "json"):
        assert "uzzle" in cli("report", "--format", form).out
    asked = questions_in(cli("practice", "--count", 150, "--seed", 1, typed=Typist()).out)
    assert not [
        it
        for it in asked
        if any(word in it for word in ("Make", "be made", "hidden die", "You need"))
    ]


@pytest.mark.parametrize("carelessness", [0, 1])
def test_a_rivals_stop_is_passed_win_or_lose_but_is_gold_only_for_a_win(
    household, ada, carelessness
):
    stop = next(stop for stop in STOPS.values() if stop.game)
    table = lobby.start(household, suited.for_stop(household, ada, stop))
    play_to_the_end(table, Random(1), carelessness)
    earned = household.store.learner(ada.id).earned
    assert (stop.key in earned.passed, stop.key in earned.gold) == (True, 0 in table.game.winners)
    assert not (carelessness and table.game.winners == (0,))
