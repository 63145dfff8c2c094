"""One round of Color Up, scored from its picks, its calls and its one shared roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from exercises.color_up.calls import CALLS, CallRule, effect_on_rollers
from exercises.color_up.scoring import color_score, red_penalties, settled_by_range
from exercises.dice import Color, Die, values
from exercises.questions import Total
from exercises.rolling import dice_total, red_penalty, running_total


class Scoring(Enum):
    """The parts of a round's score, in the order that they are worked out."""

    DICE = auto()
    REDS = auto()
    CALLS = auto()
    TOTAL = auto()


@dataclass(frozen=True, slots=True)
class ScoringStep:
    """One piece of a round's scoring. Those with a question are for a player to work out."""

    stage: Scoring
    seat: int
    question: Total | None = None


@dataclass(frozen=True)
class Round:
    """The picks, calls and dice of one round."""

    picks: Mapping[int, Color]
    calls: Mapping[int, str]
    dice: tuple[Die, ...]
    operator: str = ""

    def hand(self, color: Color) -> tuple[Die, ...]:
        return tuple(die for die in self.dice if die.color is color)

    def rolled(self, color: Color) -> int:
        """A color's score before reds and calls."""
        return color_score(color, values(self.dice, color), self.operator)

    @property
    def reds(self) -> dict[int, tuple[Die, ...]]:
        """The red dice that each seat loses."""
        if self.operator != "−":
            return {}
        seats = [seat for seat, color in self.picks.items() if color is not Color.ROOTS]
        scores = [self.rolled(self.picks[seat]) for seat in seats]
        penalties = red_penalties(scores, self.hand(Color.RED))
        return dict(zip(seats, penalties, strict=True))

    def after_reds(self, seat: int) -> int:
        """A roller's score after reds, and before calls."""
        lost = sum(die.value for die in self.reds.get(seat, ()))
        return self.rolled(self.picks[seat]) - lost

    @property
    def hits(self) -> dict[int, CallRule]:
        """The calls that hit, by their callers' seats."""
        black = self.rolled(Color.BLACK)
        green = self.rolled(Color.GREEN)
        calls = {seat: CALLS[key] for seat, key in self.calls.items()}
        return {seat: call for seat, call in calls.items() if call.hits(black, green)}

    @property
    def effect(self) -> CallRule | None:
        """The call that the rollers suffer, if any."""
        return effect_on_rollers(self.hits.values())

    def score(self, seat: int) -> int:
        """A caller's or a roller's final score for the round."""
        if seat in self.calls:
            hit = self.hits.get(seat)
            return hit.pays if hit else 0
        effect = self.effect
        if not effect:
            return self.after_reds(seat)
        if effect.wipes:
            return 0
        return self.after_reds(seat) - effect.costs

    @property
    def winner(self) -> int | None:
        """The seat with the one highest score, if there is one."""
        scores = {seat: self.score(seat) for seat in self.picks}
        highest = max(scores.values())
        leaders = [seat for seat, score in scores.items() if score == highest]
        return leaders[0] if len(leaders) == 1 else None

    def _dice_step(self, seat: int) -> ScoringStep:
        color = self.picks[seat]
        operator = self.operator if color is Color.ROOTS else ""
        question = dice_total(self.hand(color), operator)
        return ScoringStep(Scoring.DICE, seat, question)

    def steps_to_winner(self) -> tuple[ScoringStep, ...]:
        """The scoring of a basic round: green, and then black.

        Black's step has no question if green's score alone settles the round.
        """
        seats = {color: seat for seat, color in self.picks.items()}
        green = seats[Color.GREEN]
        black = seats[Color.BLACK]
        settled = settled_by_range(self.rolled(Color.GREEN))
        blacks_step = ScoringStep(Scoring.DICE, black) if settled else self._dice_step(black)
        return self._dice_step(green), blacks_step

    def steps_to_totals(self, totals: Sequence[int]) -> tuple[ScoringStep, ...]:
        """The scoring of a round that is added to these totals: dice, reds, calls, new totals."""
        steps = [self._dice_step(seat) for seat in self.picks]
        for seat, reds in self.reds.items():
            before_reds = self.rolled(self.picks[seat])
            steps.append(ScoringStep(Scoring.REDS, seat, red_penalty(before_reds, reds)))
        if self.calls:
            first_caller = next(iter(self.calls))
            steps.append(ScoringStep(Scoring.CALLS, first_caller))
        for seat in (*self.picks, *self.calls):
            if score := self.score(seat):
                so_far = totals[seat]
                question = running_total(so_far, score) if so_far else None
                steps.append(ScoringStep(Scoring.TOTAL, seat, question))
        return tuple(steps)
