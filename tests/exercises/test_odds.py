from collections import Counter
from fractions import Fraction
from itertools import product

import exercises
from exercises import coach, odds
from exercises.color_up.round import Round
from exercises.dice import HANDS, Color, DiceSet, Die
from exercises.thirteen_up.rerolls import keep_worth, reroll_worths
from tests.helpers import brute_force, roll

BLACK, GREEN, ROOTS, SQUARE = FOUR = (Color.BLACK, Color.GREEN, Color.ROOTS, Color.SQUARE)


def texts(table):
    return [str(value) for value in table.values()]


def test_the_basic_figures():
    assert (odds.mean(BLACK), odds.mean(GREEN)) == (30, Fraction(121, 4))
    assert texts(odds.round_chances()) == ["73533/131072", "27627/65536", "2285/131072"]
    assert texts(odds.call_chances()) == ["13707/262144", "41219/262144", "39307/131072"]
    settled = [it for score, it in odds.spread(GREEN).items() if exercises.settled_by_range(score)]
    assert sum(settled) == Fraction(31, 64)


def test_the_advanced_figures():
    assert texts(odds.means_after_reds(FOUR[:3])) == [
        "79815239/3145728",
        "40712113/1572864",
        "209/12",
    ]
    assert texts(odds.means_after_reds(FOUR)) == [
        "2501777347/100663296",
        "10232167987/402653184",
        "209/12",
        "25109409497/402653184",
    ]
    assert [str(odds.spread(it)[4]) for it in (SQUARE, GREEN, ROOTS)] == ["1/12", "1/64", "1/64"]
    dice = exercises.STANDARD_DICE
    rolls = list(product(dice.faces["root"], dice.faces["root"], dice.operators))
    assert Fraction(sum(it[:2] == (2, 2) and it[2] != "×" for it in rolls), len(rolls)) == Fraction(
        1, 96
    )


def test_the_odds_follow_other_faces_and_agree_with_playing_every_roll():
    faces = {
        "black-basic": (2,),
        "black-advanced": (6, 8),
        "red-basic": (2, 9),
        "red-advanced": (6, 13),
        "green": (4, 5),
        "root": (3, 7),
        "square": (2, 5, 6),
    }
    dice = DiceSet(faces, ("+", "−", "−", "×"))
    kinds = [kind for color in (*FOUR, Color.RED) for kind in HANDS[color]]
    wins, points, rolls = Counter(), Counter(), 0
    for *shown, operator in product(*(faces[kind] for kind in kinds), dice.operators):
        played = Round(dict(enumerate(FOUR)), {}, tuple(map(Die, kinds, shown)), operator)
        rolls += 1
        wins[played.winner] += 1
        points.update({seat: played.score(seat) for seat in range(4)})
    assert list(odds.top_chances(FOUR, dice).values()) == [
        Fraction(wins[it], rolls) for it in range(4)
    ]
    assert list(odds.means_after_reds(FOUR, dice).values()) == [
        Fraction(points[it], rolls) for it in range(4)
    ]


def test_a_reroll_is_weighed_on_the_players_own_board():
    question = roll([7, 10], [7], crossed=[3, 7, 10])

    def worth(blacks, reds):
        return sum(set(brute_force(blacks, reds, 13)) - {3, 7, 10})

    assert keep_worth(question, by_sum=True) == 0
    assert reroll_worths(question, by_sum=True) == {
        0: Fraction(sum(worth([face, 10], [7]) for face in range(2, 10)), 8),
        2: Fraction(sum(worth([7, 10], [face]) for face in range(2, 10)), 8),
    }
    assert "again does best" in coach.on_rerolls(question, by_sum=True).says


def test_the_coach_teaches_what_is_worth_knowing():
    dice = exercises.STANDARD_DICE
    assert (
        "black wins more rounds"
        in coach.on_colors(FOUR[:2], FOUR[:2], dice, by_rounds_won=True).says
    )
    assert coach.on_calls(dice).says.startswith("Bongo")
