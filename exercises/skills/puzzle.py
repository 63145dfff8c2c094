"""Puzzles as a skill, so that they are hinted, logged and reported like any other question."""

from collections.abc import Sequence
from random import Random

import content
from exercises.coded_dice import CodedDice
from exercises.dice import STANDARD_DICE, Color, DiceSet
from exercises.puzzles.base import BLACKS_ONLY, LEVELS, Puzzle
from exercises.puzzles.cannot import Cannot
from exercises.puzzles.hidden import Hidden
from exercises.puzzles.make import Make
from exercises.puzzles.reroll import Reroll
from exercises.questions import Question
from exercises.skills.base import Features, Given, WorkedSkill, size
from exercises.strategies import Strategy

KINDS: dict[str, type[Puzzle]] = {it.kind: it for it in (Make, Cannot, Hidden, Reroll)}
_STAGES: Sequence[tuple[Sequence[type[Puzzle]], Sequence[tuple[Sequence[str], int]]]] = (
    ([Make], [BLACKS_ONLY]),
    ([Make, Cannot, Hidden], [LEVELS["easy"]]),
    (list(KINDS.values()), list(LEVELS.values())),
)
"""The kinds and the levels that suit a learner at each stage."""


def _has_no_red(puzzle: Puzzle) -> bool:
    return all(die.color is not Color.RED for die in puzzle.dice)


def _words(puzzle: Puzzle, part: str) -> str:
    key = "make-by-adding" if isinstance(puzzle, Make) and _has_no_red(puzzle) else puzzle.kind
    return content.words("hints", "puzzles", key, part)


class Puzzles(WorkedSkill[Puzzle]):
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Puzzle:
        return self.roll_kind("", rng)

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> Puzzle:
        return KINDS[kind or rng.choice(list(KINDS))].pose(rng, *rng.choice(list(LEVELS.values())))

    def kinds_of(self, question: Puzzle) -> Sequence[str]:
        return (question.kind,)

    def could_ask(self, question: Question) -> bool:
        shapes = [(len(kinds), top) for kinds, top in LEVELS.values()]
        return (
            isinstance(question, Puzzle)
            and (len(question.dice), question.top) in shapes
            and super().could_ask(question)
            and question.is_sound
        )

    def sentence(self, question: Puzzle) -> str:
        return question.sentence

    def tip(self, question: Puzzle) -> str:
        takes_all = isinstance(question, Make) and question.can_use_all
        return _words(question, "tip") + " All the dice win 3." * takes_all

    def in_one_line(self, question: Puzzle) -> str:
        return question.arithmetic

    def read(self, question: Puzzle, text: str) -> Given:
        return question.read(text)

    def symbols(self, question: Puzzle) -> tuple[str, ...]:
        signs = ("+",) if _has_no_red(question) else ("+", "-")
        return signs if isinstance(question, Make) else ()

    def stars(self, question: Puzzle, given: Given) -> int:
        return question.stars(given if isinstance(given, int) else str(given))

    def fault(self, question: Puzzle, given: Given) -> str:
        if isinstance(question, Make):
            return question.fault(str(given))
        if isinstance(question, Cannot) and isinstance(given, int):
            return f"{given} can be made: {question.simplest(given).equation}."
        return ""

    def features(self, question: Puzzle) -> Features:
        kinds = {kind: kind == question.kind for kind in KINDS}
        return {"size": size(question.effort, 3), "dice": len(question.dice) - 3, **kinds}

    def strategy(self, question: Puzzle) -> Strategy:
        return Strategy(_words(question, "nudge"), _words(question, "plan"), ())


def puzzle_for(stage: int, rng: Random) -> Puzzle:
    kinds, levels = _STAGES[stage]
    return rng.choice(kinds).pose(rng, *rng.choice(levels))


def daily_puzzle(day: int, stage: int) -> Puzzle:
    """For a date's ordinal. The kinds take turns, and the week gets harder."""
    kinds, levels = _STAGES[stage]
    level = levels[(day - 1) % 7 // 3 % len(levels)]
    return kinds[day % len(kinds)].pose(CodedDice(f"puzzle/{day}"), *level)


SKILL = Puzzles
