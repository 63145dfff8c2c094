"""Taking the red dice from a score, which may go below zero."""

from collections.abc import Iterator
from random import Random

from exercises.color_up.scoring import red_penalties
from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet
from exercises.questions import Total
from exercises.rolling import red_penalty, round_score
from exercises.skills.base import Features, Slip, TotalSkill, size
from exercises.skills.sums import change_score, sum_slips
from exercises.strategies import Strategy


class RedPenalty(TotalSkill):
    def roll(self, rng: Random, dice: DiceSet = STANDARD_DICE) -> Total:
        """Roll a round for two or three players, and ask about the first one's penalty."""
        players = rng.choice((2, 3))
        scores = [round_score(rng, dice).answer for _ in range(players)]
        reds = dice.roll(HANDS[Color.RED], rng)
        penalties = red_penalties(scores, reds)
        return red_penalty(scores[0], penalties[0])

    def features(self, question: Total) -> Features:
        score = question.terms[0]
        reds = -question.terms[1]
        smaller, bigger = sorted((score, reds))
        borrows = bigger % 10 < smaller % 10
        return {"size": size(score + reds, 40), "negative": score < reds, "borrow": borrows}

    def strategy(self, question: Total) -> Strategy:
        return change_score(*question.terms)

    def slips(self, question: Total) -> Iterator[Slip]:
        score, change = question.terms
        yield Slip.summing("added-red", score, -change)
        yield from sum_slips(question)


SKILL = RedPenalty
