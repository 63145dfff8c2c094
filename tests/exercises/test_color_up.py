from dataclasses import replace

import pytest

from exercises.actions import Call, Pick, Roll, Worked
from exercises.color_up.game import Game, Phase, Rules
from exercises.errors import Illegal

BASIC, RACE, BINGO = Rules(4, by_rounds_won=True), Rules(200), Rules(rounds=6)
BLACK_30 = (4, 7, 6, 13)


def begun(rules, players):
    """Seat 0 wins the roll-off."""
    return Game.start(rules, players).after(Roll((9,) + (2,) * (players - 1)))


def after_round(game, faces, operator="", calls=()):
    """Each roller takes the first color left: black, green, roots, square."""
    while game.phase is Phase.PICK:
        game = game.after(Pick(game.free_colors[0]))
    for call in calls:
        game = game.after(Call(call))
    game = game.after(Roll(faces, operator))
    while game.phase is Phase.WORK:
        game = game.after(Worked())
    return game


def test_tied_players_roll_off_again_and_the_rest_follow_to_the_left():
    game = Game.start(Rules(300, advanced=True), 3).after(Roll((4, 8, 8)))
    assert (game.phase, game.contenders) == (Phase.ROLL_OFF, (1, 2))
    assert game.after(Roll((2, 3))).order == (2, 0, 1)


def test_basic_alternates_the_pick_and_a_tie_scores_nothing():
    game = after_round(begun(BASIC, 2), (*BLACK_30, 5, 6))
    assert (game.totals, game.seat) == ((0, 0), 1)
    for greens in [(9, 9), (2, 2)] * 2:
        assert not game.over
        game = after_round(game, (*BLACK_30, *greens))
    assert (game.totals, game.winners) == ((4, 0), (0,))


@pytest.mark.parametrize(
    ("greens", "adds"), [((3, 5), False), ((4, 4), True), ((6, 7), True), ((5, 9), False)]
)
def test_the_range_saves_adding(greens, adds):
    game = begun(BASIC, 2).after(Pick("black")).after(Roll((*BLACK_30, *greens)))
    assert [bool(step.question) for step in game.steps] == [True, adds]


def test_the_trailer_picks_and_on_level_totals_whoever_picked_later():
    assert after_round(begun(RACE, 2), (*BLACK_30, 7, 8)).order == (0, 1)
    assert after_round(begun(RACE, 2), (*BLACK_30, 2, 8)).order == (1, 0)
    assert after_round(begun(RACE, 2), (*BLACK_30, 5, 6)).order == (1, 0)


def test_the_round_is_finished_and_a_tie_at_the_target_plays_on():
    game = replace(begun(RACE, 2), totals=(190, 190))
    assert after_round(game, (*BLACK_30, 7, 8)).winners == (1,)
    assert not after_round(game, (*BLACK_30, 5, 6)).over


@pytest.mark.parametrize(
    ("call", "greens", "totals"),
    [
        ("bingo", (5, 6), (0, 0, 50)),
        ("bingo", (4, 8), (30, 32, 0)),
        ("bango", (5, 6), (15, 15, 25)),
        ("bango", (3, 9), (15, 12, 25)),
        ("bango", (5, 5), (30, 25, 0)),
        ("bongo", (5, 6), (30, 30, 25)),
        ("bongo", (3, 7), (30, 21, 0)),
    ],
)
def test_only_the_call_made_pays(call, greens, totals):
    assert after_round(begun(BINGO, 3), (*BLACK_30, *greens), calls=[call]).totals == totals


@pytest.mark.parametrize(("call", "black"), [("bingo", 31), ("bango", 34), ("bongo", 38)])
def test_a_call_hits_at_its_very_limit(call, black):
    game = after_round(begun(BINGO, 3), (black - 29, 9, 10, 10, 5, 6), calls=[call])
    assert game.totals[2] > 0


def test_the_caller_moves_left_for_six_rounds():
    game, callers = begun(BINGO, 3), []
    while not game.over:
        callers += game.callers
        game = after_round(game, (*BLACK_30, 5, 6), calls=["bongo"])
    assert (callers, game.winners) == ([2, 0, 1, 2, 0, 1], (0, 1, 2))


@pytest.mark.parametrize(
    ("operator", "greens", "totals"),
    [
        ("+", (2, 3), (30, 6, 11)),
        ("×", (2, 3), (30, 6, 28)),
        ("−", (2, 3), (16, -2, 11)),
        ("−", (5, 6), (22, 22, 11)),
    ],
)
def test_advanced_for_three(operator, greens, totals):
    faces = (*BLACK_30, *greens, 7, 4, *((5, 3, 9) if operator == "−" else ()))
    assert after_round(begun(Rules(300, advanced=True), 3), faces, operator).totals == totals


@pytest.mark.parametrize(
    ("greens", "square", "totals"),
    [((2, 3), 8, (16, -2, 11, 47)), ((8, 8), 8, (22, 50, 11, 50)), ((2, 2), 2, (13, -4, 11, -4))],
)
def test_advanced_for_four_ranks_the_reds_and_ties_take_the_milder(greens, square, totals):
    game = after_round(
        begun(Rules(400, advanced=True), 4), (*BLACK_30, *greens, 7, 4, square, 5, 3, 9), "−"
    )
    assert game.totals == totals
    assert [totals[seat] for seat in game.order] == sorted(totals)


@pytest.mark.parametrize(
    ("calls", "totals"),
    [
        (("bango", "bango", "bongo"), (7, 7, -4, 32, 25, 25, 25)),
        (("bango", "bingo", "bongo"), (0, 0, 0, 0, 25, 50, 25)),
    ],
)
def test_every_right_caller_is_paid_and_the_rollers_suffer_once_after_reds(calls, totals):
    game = begun(Rules(rounds=7, advanced=True), 7)
    assert after_round(game, (*BLACK_30, 5, 6, 7, 4, 8, 5, 3, 9), "−", calls).totals == totals


def test_a_taken_color_or_a_roll_before_the_picks_is_refused():
    game = begun(Rules(300, advanced=True), 3).after(Pick("green"))
    for action in (
        Pick("green"),
        Pick("square"),
        Call("bingo"),
        Roll((*BLACK_30, 5, 6, 7, 4), "+"),
    ):
        with pytest.raises(Illegal):
            game.after(action)
