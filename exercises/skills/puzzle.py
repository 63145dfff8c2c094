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

_KINDS_OF_13_UP = (Make, Cannot, Hidden, Reroll)
KINDS: dict[str, type[Puzzle]] = {kind.kind: kind for kind in (*_KINDS_OF_13_UP, Target)}
_Level = tuple[Sequence[str], int]
"""Some kinds of dice, and the top number of a board."""
_STAGES: Sequence[tuple[Sequence[type[Puzzle]], Sequence[_Level]]] = (
    ([Make], [BLACKS_ONLY]),
    ([Make, Cannot, Hidden], [LEVELS["easy"]]),
    (_KINDS_OF_13_UP, list(LEVELS.values())),
    ((*_KINDS_OF_13_UP, Target, Target), list(LEVELS.values())),
)
"""The kinds and the levels that suit a learner at each stage."""
_EASIEST_DAILY = 2
"""The level of a Monday's target puzzle. Each day of the week adds one."""


def _words(puzzle: Puzzle, part: str) -> str:
    """A puzzle's "tip", "nudge" or "plan", from content/hints.toml."""
    only_adds = isinstance(puzzle, Make) and not puzzle.has(Color.RED)
    key = "make-by-adding" if only_adds else puzzle.kind
    return content.words("hints", "puzzles", key, part)


class Puzzles(WorkedSkill[Puzzle]):
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Puzzle:
        return self.roll_kind("", rng)

    def roll_kind(self, kind: str, rng: Random, dice: DiceSet = STANDARD_DICE) -> Puzzle:
        if kind == Target.kind:
            return Target.at(rng.choice(TARGET_LEVELS[:5]), rng)
        puzzle_class = KINDS[kind] if kind else rng.choice(_KINDS_OF_13_UP)
        hand, top = rng.choice(list(LEVELS.values()))
        return puzzle_class.pose(rng, hand, top)

    def kinds_of(self, question: Puzzle) -> Sequence[str]:
        return (question.kind,)

    def is_full_test(self, question: Puzzle) -> bool:
        """A target of two dice says nothing about brackets or order."""
        return not isinstance(question, Target) or question.effort > 2

    def could_ask(self, question: Question) -> bool:
        if not isinstance(question, Puzzle):
            return False
        return super().could_ask(question) and question.is_well_formed

    def sentence(self, question: Puzzle) -> str:
        return question.sentence

    def tip(self, question: Puzzle) -> str:
        tip = _words(question, "tip")
        if isinstance(question, Target):
            return f"{question.jobs} {tip}"
        if isinstance(question, Make) and question.can_use_all:
            return f"{tip} All the dice win 3."
        return tip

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
        if clues := question.clues:
            nudge, plan = clues
        else:
            nudge = _words(question, "nudge")
            plan = _words(question, "plan")
        return Strategy(nudge, plan, steps=())


def puzzle_for(stage: int, target_level: int, rng: Random) -> Puzzle:
    """Any puzzle that suits a learner at this stage. A target puzzle is at `target_level`."""
    kinds, levels = _STAGES[stage]
    kind = rng.choice(kinds)
    if kind is Target:
        return Target.at(target_level, rng)
    hand, top = rng.choice(levels)
    return kind.pose(rng, hand, top)


def daily_puzzle(day: int, stage: int) -> Puzzle:
    """The puzzle for the date whose ordinal is `day`. Kinds take turns, and a week gets harder."""
    kinds, levels = _STAGES[stage]
    kind = kinds[day % len(kinds)]
    weekday = (day - 1) % 7  # Monday is 0.
    rng = CodedDice(f"puzzle/{day}")
    if kind is Target:
        return Target.at(_EASIEST_DAILY + weekday, rng)
    level = weekday // 3  # Each level lasts three days.
    hand, top = levels[level % len(levels)]
    return kind.pose(rng, hand, top)


SKILL = Puzzles
