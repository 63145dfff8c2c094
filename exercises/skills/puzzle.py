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
from exercises.puzzles.target import TARGET_LEVELS, Target
from exercises.questions import Question
from exercises.skills.base import Features, Given, WorkedSkill, size
from exercises.strategies import Strategy

_BY_13_UP = (Make, Cannot, Hidden, Reroll)
KINDS: dict[str, type[Puzzle]] = {kind.kind: kind for kind in (*_BY_13_UP, Target)}
_STAGES: Sequence[tuple[Sequence[type[Puzzle]], Sequence[tuple[Sequence[str], int]]]] = (
    ([Make], [BLACKS_ONLY]),
    ([Make, Cannot, Hidden], [LEVELS["easy"]]),
    (_BY_13_UP, list(LEVELS.values())),
    ((*_BY_13_UP, Target, Target), list(LEVELS.values())),
)
"""The kinds and the levels that suit a learner at each stage."""
_EASIEST_DAILY = 2
"""The level of a Monday's target puzzle. Each day of the week adds one."""


def _words(puzzle: Puzzle, part: str) -> str:
    key = (
        "make-by-adding" if isinstance(puzzle, Make) and not puzzle.has(Color.RED) else puzzle.kind
    )
    return content.words("hints", "puzzles", key, part)


class Puzzles(WorkedSkill[Puzzle]):
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Puzzle:
        return self.roll_kind("", rng)

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> Puzzle:
        if kind == Target.kind:
            return Target.at(rng.choice(TARGET_LEVELS[:5]), rng)
        shape = KINDS[kind] if kind else rng.choice(_BY_13_UP)
        return shape.pose(rng, *rng.choice(list(LEVELS.values())))

    def kinds_of(self, question: Puzzle) -> Sequence[str]:
        return (question.kind,)

    def is_full_test(self, question: Puzzle) -> bool:
        """A target of two dice says nothing about brackets or order."""
        return not isinstance(question, Target) or question.effort > 2

    def could_ask(self, question: Question) -> bool:
        is_ours = isinstance(question, Puzzle) and super().could_ask(question)
        return is_ours and isinstance(question, Puzzle) and question.is_well_formed

    def sentence(self, question: Puzzle) -> str:
        return question.sentence

    def tip(self, question: Puzzle) -> str:
        if isinstance(question, Target):
            return f"{question.jobs} {_words(question, 'tip')}"
        takes_all = isinstance(question, Make) and question.can_use_all
        return _words(question, "tip") + (" All the dice win 3." if takes_all else "")

    def in_one_line(self, question: Puzzle) -> str:
        return question.arithmetic

    def read(self, question: Puzzle, text: str) -> Given:
        return question.read(text)

    def symbols(self, question: Puzzle) -> tuple[str, ...]:
        return question.symbols

    def stars(self, question: Puzzle, given: Given) -> int:
        return question.stars(given if isinstance(given, int) else str(given))

    def fault(self, question: Puzzle, given: Given) -> str:
        return question.fault(given if isinstance(given, int) else str(given))

    def features(self, question: Puzzle) -> Features:
        kinds = {kind: kind == question.kind for kind in KINDS}
        return {"size": size(question.effort, 3), "dice": len(question.dice) - 3, **kinds}

    def strategy(self, question: Puzzle) -> Strategy:
        nudge, plan = question.clues or (_words(question, part) for part in ("nudge", "plan"))
        return Strategy(nudge, plan, ())


def puzzle_for(stage: int, target_level: int, rng: Random) -> Puzzle:
    kinds, levels = _STAGES[stage]
    kind = rng.choice(kinds)
    return Target.at(target_level, rng) if kind is Target else kind.pose(rng, *rng.choice(levels))


def daily_puzzle(day: int, stage: int) -> Puzzle:
    """For a date's ordinal. The kinds take turns, and the week gets harder."""
    kinds, levels = _STAGES[stage]
    kind = kinds[day % len(kinds)]
    weekday = (day - 1) % 7
    dice = CodedDice(f"puzzle/{day}")
    if kind is Target:
        return Target.at(_EASIEST_DAILY + weekday, dice)
    return kind.pose(dice, *levels[weekday // 3 % len(levels)])


SKILL = Puzzles
