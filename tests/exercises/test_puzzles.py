"""Each puzzle has the answer it claims, by arithmetic that owes nothing to the solver."""

import re
from datetime import date
from random import Random

import pytest

from exercises.dice import black, red
from exercises.errors import Refused
from exercises.hints import NUDGE, PLAN, WORKED, total_hint
from exercises.puzzles.base import LEVELS
from exercises.puzzles.make import Make
from exercises.puzzles.reroll import Reroll
from exercises.skills.puzzle import KINDS as ALL_KINDS
from exercises.skills.puzzle import daily_puzzle
from tests.exercises.test_teaching import assert_true
from tests.helpers import answer_to

KINDS = {key: it for key, it in ALL_KINDS.items() if key != "target"}
MAKE_9 = Make((black(4), black(5), black(11), red(2)), 21, (9,))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_has_one_answer_and_a_true_explanation(kind, level):
    rng = Random(kind + level)
    for _ in range(40):
        puzzle = KINDS[kind].pose(rng, *LEVELS[level])
        assert puzzle.level == level
        assert puzzle.stars(puzzle.read(answer_to(puzzle.arithmetic)))
        assert puzzle.stars(puzzle.read(str(puzzle.answer)))
        assert_true(" ; ".join(total_hint(puzzle, WORKED).steps))
        assert not (total_hint(puzzle, NUDGE).steps or total_hint(puzzle, PLAN).steps)


@pytest.mark.parametrize(
    ("typed", "stars"),
    [
        ("4+5", 2),
        ("11 − 2 = 9", 2),
        ("9 = 5 plus 4", 2),
        ("-2 + 11", 2),
        ("black 11 - red 2 =", 2),
        ("4+11=15, 15-2=9", 0),
        ("5+11=16 then 16-2", 0),
        ("11 + 2 - 5", 0),
        ("4 + 4", 0),
        ("11 + 4", 0),
    ],
)
def test_working_is_judged_by_the_rules(typed, stars):
    assert MAKE_9.stars(MAKE_9.read(typed)) == stars


def test_all_the_dice_win_most_and_a_middling_way_least():
    puzzle = Make((black(2), black(3), black(9), red(5), red(2)), 35, (7,))
    assert [puzzle.stars(it) for it in ("9 + 3 − 5", "9 − 2", "9 + 3 + 2 − 5 − 2")] == [1, 2, 3]


@pytest.mark.parametrize(
    "typed", ["9", "", "4+5 11-2", "4 × 5", "4+11=15, 15-2=13", "11 + 2 - 4", "5 + 4 + 2 - 2"]
)
def test_what_is_not_working_is_no_wrong_answer(typed):
    with pytest.raises(Refused):
        MAKE_9.read(typed)


def test_a_die_can_be_named_in_any_way():
    puzzle = Reroll((black(5), black(13), red(2)), 13, (12,))
    assert [puzzle.read(it) for it in ("13", "Black 13.", "the red one", "two")] == [13, 13, 2, 2]
    for unclear in ("black", "red 13", "7"):
        with pytest.raises(Refused):
            puzzle.read(unclear)


def test_the_days_puzzle_is_pinned_and_the_kinds_take_turns():
    days = [daily_puzzle(date(2026, 3, 2).toordinal() + it, 2) for it in range(7)]
    assert {it.kind for it in days} == set(KINDS)
    assert [it.level for it in days] == ["easy"] * 3 + ["medium"] * 3 + ["hard"]
    assert days[0].arithmetic == (
        "black 4, black 12, red 3. Which number can't be made: 1, 9, 11 or 13?"
    )


def test_a_beginners_puzzle_only_adds_and_the_next_stage_has_no_odds():
    first, second = ([daily_puzzle(739_000 + it, stage) for it in range(28)] for stage in (0, 1))
    for puzzle in first:
        said = [total_hint(puzzle, level).text for level in (1, 2, 3)]
        assert not re.search("red|−|away", " ".join([puzzle.arithmetic, *said]))
        assert puzzle.stars(puzzle.read(answer_to(puzzle.arithmetic)))
    assert {(it.kind, it.level) for it in second} == {
        (it, "easy") for it in KINDS if it != "reroll"
    }
