from random import Random

import pytest

from exercises.actions import Done, Keep, Pass, Reroll, Roll, Spot, Steal, Take, Worked
from exercises.computers import STRENGTHS
from exercises.dice import STANDARD_DICE
from exercises.errors import Illegal
from exercises.thirteen_up import opponent
from exercises.thirteen_up.game import Game, Phase, Rules

EXAMPLE, ALL = Roll((5, 10, 3)), Done((2, 3, 5, 7, 10, 12))
STEALS = Rules(by_sum=True, unaided=True)


def played(rules, players, *actions):
    game = Game.start(rules, players)
    for action in actions:
        game = game.after(action)
    return game


def test_three_turns_each_and_a_tie_is_shared():
    game = played(Rules(), 2, EXAMPLE, ALL, EXAMPLE, ALL, *[EXAMPLE, Done(())] * 4)
    assert (game.winners, game.score(0)) == ((0, 1), 6)


@pytest.mark.parametrize(
    ("top", "faces", "turns"), [(21, (2, 8, 13, 3, 4), 2), (35, (2, 9, 12, 13, 3, 4, 6), 1)]
)
def test_big_boards_have_fewer_turns(top, faces, turns):
    game = Game.start(Rules(top, by_sum=True), 1)
    for _ in range(turns):
        game = game.after(Roll(faces))
        game = game.after(Done(tuple(game.current.question.answer)))
    assert game.phase is Phase.TOTAL
    assert game.after(Worked()).over


def test_sum_and_count_can_name_different_winners():
    turns = [Roll((3, 6, 2)), Done((1, 2, 3, 4, 6, 7, 9)), EXAMPLE, ALL]
    turns += [Roll((3, 6, 2)), Done(()), EXAMPLE, Done(())] * 2
    assert played(Rules(), 2, *turns).winners == (0,)
    assert played(Rules(by_sum=True), 2, *turns, Worked(), Worked()).winners == (1,)


def test_duplicates_of_any_color_reroll_one_at_a_time_while_they_last():
    game = played(Rules(), 1, Roll((7, 10, 7)))
    assert game.rerollable == (0, 2)
    with pytest.raises(Illegal, match="matches another"):
        game.after(Reroll(1, 8))
    assert game.after(Reroll(0, 7)).rerollable == (0, 2)
    assert game.after(Reroll(2, 3)).current.question.answer == {3, 4, 7, 10}
    for finished in (
        game.after(Reroll(2, 3)),
        game.after(Keep()),
        played(Rules(rerolls=False), 1, Roll((7, 10, 7))),
    ):
        with pytest.raises(Illegal):
            finished.after(Reroll(0, 2))


def test_in_a_helped_game_skill_does_not_decide():
    game = played(Rules(), 2, EXAMPLE, Done((5, 8)), Spot(12))
    assert game.boards[0] == {5, 12}
    with pytest.raises(Illegal, match="can't make 9"):
        game.after(Spot(9))
    assert game.after(Pass()).boards == (set(ALL.numbers), set())


def test_together_shares_one_board():
    game = played(Rules(together=True), 2, EXAMPLE, ALL, Roll((3, 6, 2)))
    assert game.current.question.answer == {1, 4, 6, 9}


def test_a_steal_buys_any_open_number_and_the_roller_goes_without():
    game = played(STEALS, 3, EXAMPLE, Done((3, 5, 7, 10)), Steal(2), Take(13), Pass())
    assert game.seat == 2
    with pytest.raises(Illegal, match="already found"):
        game.after(Steal(2))
    game = game.after(Steal(12)).after(Take(1)).after(Pass())
    assert game.boards == ({3, 5, 7, 10}, {13}, {1})
    assert (game.phase, game.seat) == (Phase.ROLL, 1)


def test_a_number_already_crossed_off_cannot_be_stolen_or_taken():
    game = played(STEALS, 2, EXAMPLE, ALL, Pass(), EXAMPLE, Done((5,)), Steal(2))
    with pytest.raises(Illegal, match="still open"):
        game.after(Take(12))
    game = game.after(Take(13)).after(Pass()).after(EXAMPLE).after(Done(()))
    with pytest.raises(Illegal, match="already crossed off"):
        game.after(Steal(12))


def test_each_false_mark_cancels_the_highest_right_one_for_good():
    game = played(STEALS, 2, EXAMPLE, Done((5, 7, 10, 12, 8, 9)))
    assert game.boards[0] == {5, 7}
    with pytest.raises(Illegal, match="can't be stolen"):
        game.after(Steal(12))
    assert game.after(Steal(4)).phase is Phase.ROLL


def test_the_costs_of_guessing_can_be_turned_off():
    game = played(Rules(unaided=True, cancel=False), 2, EXAMPLE, Done((5, 12, 8)), Steal(4))
    assert (game.boards[0], game.phase) == ({5, 12}, Phase.STEAL)


@pytest.mark.parametrize("guesser", [0, 1])
def test_marking_every_number_loses_to_honest_play(guesser):
    rng, honest = Random(guesser), STRENGTHS["easy"]
    for _ in range(200):
        game = Game.start(STEALS, 2)
        while not game.over:
            if game.phase is Phase.ROLL:
                action = Roll(tuple(it.value for it in STANDARD_DICE.roll(STEALS.board.dice, rng)))
            elif game.phase in (Phase.REROLL, Phase.MARK):
                guessing = game.seat == guesser
                marks = (
                    game.open_numbers(guesser)
                    if guessing
                    else opponent.choose_marks(game, honest, rng)
                )
                action = Done(tuple(marks))
            else:
                action = Worked() if game.phase is Phase.TOTAL else Pass()
            game = game.after(action)
        assert game.winners == (1 - guesser,)


def test_the_weakest_computer_misses_hard_numbers_and_the_strongest_none():
    game, rng = played(Rules(), 1, EXAMPLE), Random(1)
    easy, hard = (
        [opponent.choose_marks(game, STRENGTHS[it], rng) for _ in range(200)]
        for it in ("easy", "hard")
    )
    assert set(hard) == {ALL.numbers}
    assert sum(12 in it for it in easy) < sum(7 in it for it in easy) < sum(10 in it for it in easy)
