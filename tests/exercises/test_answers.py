from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.answers import read_entries, read_number, read_result
from exercises.dice import HANDS, STANDARD_DICE, Color
from exercises.errors import Illegal, Refused, Unreadable
from exercises.own_dice import read_faces, read_operator
from exercises.questions import Result, Side
from exercises.thirteen_up.boards import BOARDS
from exercises.thirteen_up.marking import check_working
from tests.helpers import roll


@pytest.mark.parametrize(
    ("number", "typings"),
    [
        (
            -7,
            [
                "-7",
                "−7",
                " -7 ",
                "–7",
                "- 7",
                "－７",
                "(-7)",
                "negative 7",
                "minus seven",
                "\u200e-٧",
            ],
        ),
        (56, ["56", "+56", "056", "56.", "56.0", "=56", "? = 56", "٥٦", "५६", "５６", "fifty-six"]),
        (144, ["144"]),
        (630, ["630"]),
        (1004, ["1004", "1,004"]),
    ],
)
def test_numbers_as_people_type_them(number, typings):
    assert [read_number(text) for text in typings] == [number] * len(typings)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "-",
        "+",
        "²",
        "&é",
        "7*8",
        "9*8=72",
        "8²",
        "7 12",
        "7,12",
        "5.5",
        "7-",
        "--7",
        "½",
        "9" * 5000,
    ],
)
def test_what_is_not_one_number_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_number(text)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("2 3,5 ,  7; 10 and 12.", [2, 3, 5, 7, 10, 12]),
        ("２、３，٥", [2, 3, 5]),
        ("none", []),
        (" None. ", []),
        ("10+5-3", [12]),
        ("10 + 5 − 3", [12]),
        ("10+5-3=12", [12]),
        ("12 = 10 + 5 - 3", [12]),
        ("10+5=15-3=12", [12]),
        ("(10+5)-3, 2", [12, 2]),
        ("13-(3+2)", [8]),
        ("5 10-3 2", [5, 7, 2]),
    ],
)
def test_cross_offs(text, numbers):
    assert [entry.number for entry in read_entries(text)] == numbers


@pytest.mark.parametrize("text", ["", ",", "2 x", "10+", "5*2", "10+5-3=11", "2.5", "²"])
def test_unreadable_cross_offs(text):
    with pytest.raises(Unreadable):
        read_entries(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("5+3", "3 is red"),
        ("10-5", "5 is black"),
        ("5+5", "each die once"),
        ("6+1", "No die shows 6"),
        ("3+4", "need a black die"),
    ],
)
def test_working_must_use_the_dice_legally(text, why):
    with pytest.raises(Illegal, match=why):
        check_working(roll([5, 10, 12], [3, 4], 21).dice, read_entries(text)[0])


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("green 5", Result(Side.GREEN, 5)),
        ("Black wins by 12!", Result(Side.BLACK, 12)),
        ("g5", Result(Side.GREEN, 5)),
        ("5, black", Result(Side.BLACK, 5)),
        ("it's a tie", Result(Side.TIE)),
        ("0", Result(Side.TIE)),
    ],
)
def test_who_wins(text, result):
    assert read_result(text, with_margin=True) == result


@pytest.mark.parametrize("text", ["green", "5", "blue 5", "green 5 6"])
def test_half_an_answer_to_who_wins_is_asked_again(text):
    with pytest.raises(Unreadable):
        read_result(text, with_margin=True)


@pytest.mark.parametrize(
    "text", ["5 10 3", "10,5,3", "black 5, black 10, red 3", "red 3 black 10 5", "b5 b10 r3"]
)
def test_a_real_roll(text):
    assert read_faces(text, BOARDS[13].dice, STANDARD_DICE) == (5, 10, 3)


@pytest.mark.parametrize(
    ("text", "kinds", "why"),
    [
        ("5 10 11", BOARDS[13].dice, "basic red die has no 11"),
        ("2 3 4", BOARDS[13].dice, "advanced black die has no 3"),
        ("5 10", BOARDS[13].dice, "needs 3 numbers"),
        ("7 16", HANDS[Color.ROOTS], "root die has no √7"),
        ("100 16", HANDS[Color.ROOTS], "root die has no √100"),
        ("14", HANDS[Color.SQUARE], "square die has no 14²"),
    ],
)
def test_a_face_that_a_die_lacks_is_refused_by_name(text, kinds, why):
    with pytest.raises(Illegal, match=why):
        read_faces(text, kinds, STANDARD_DICE)


def test_purple_and_white_dice_are_typed_as_they_are_printed():
    assert read_faces("√49 16", HANDS[Color.ROOTS], STANDARD_DICE) == (7, 4)
    assert {read_faces(it, HANDS[Color.SQUARE], STANDARD_DICE) for it in ("8", "8²", "8^2")} == {
        (8,)
    }
    assert [read_operator(it, STANDARD_DICE) for it in ("+", "minus", "X", "*")] == list("+−××")


@given(st.text() | st.text("0123456789+-−=(), .x²√bgr"))
def test_any_text_is_read_or_refused(text):
    readers = [
        (read_number, int),
        (read_entries, list),
        (lambda it: read_result(it, with_margin=True), Result),
        (lambda it: read_faces(it, BOARDS[13].dice, STANDARD_DICE), tuple),
    ]
    for read, kind in readers:
        with suppress(Refused):
            assert isinstance(read(text), kind)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("one hundred forty-four", 144),
        ("One hundred and four", 104),
        ("a hundred", 100),
        ("1 hundred", 100),
        ("six hundred thirty", 630),
        ("minus two hundred 5", -205),
        ("one thousand and four", 1004),
        ("two thousand three hundred ten", 2310),
    ],
)
def test_hundreds_in_words(text, number):
    assert read_number(text) == number
