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
class Step:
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
        return dict(zip(seats, red_penalties(scores, self.hand(Color.RED)), strict=True))

    def after_reds(self, seat: int) -> int:
        return self.rolled(self.picks[seat]) - sum(die.value for die in self.reds.get(seat, ()))

    @property
    def hits(self) -> dict[int, CallRule]:
        black = self.rolled(Color.BLACK)
        green = self.rolled(Color.GREEN)
        return {
            seat: CALLS[call] for seat, call in self.calls.items() if CALLS[call].hits(black, green)
        }

    @property
    def effect(self) -> CallRule | None:
        return effect_on_rollers(self.hits.values())

    def score(self, seat: int) -> int:
        if seat in self.calls:
            return self.hits[seat].pays if seat in self.hits else 0
        if effect := self.effect:
            return 0 if effect.wipes else self.after_reds(seat) - effect.costs
        return self.after_reds(seat)

    @property
    def winner(self) -> int | None:
        """The seat with the one highest score, if there is one."""
        scores = {seat: self.score(seat) for seat in self.picks}
        best = [seat for seat, score in scores.items() if score == max(scores.values())]
        return best[0] if len(best) == 1 else None

    def _dice_step(self, seat: int) -> Step:
        color = self.picks[seat]
        operator = self.operator if color is Color.ROOTS else ""
        return Step(Scoring.DICE, seat, dice_total(self.hand(color), operator))

    def steps_to_winner(self) -> tuple[Step, ...]:
        """Green goes first, and black need not be added when the range settles the round."""
        seats = {color: seat for seat, color in self.picks.items()}
        green = seats[Color.GREEN]
        black = seats[Color.BLACK]
        settled = settled_by_range(self.rolled(Color.GREEN))
        blacks_step = Step(Scoring.DICE, black) if settled else self._dice_step(black)
        return self._dice_step(green), blacks_step

    def steps_to_totals(self, totals: Sequence[int]) -> tuple[Step, ...]:
        steps = [self._dice_step(seat) for seat in self.picks]
        for seat, reds in self.reds.items():
            steps.append(Step(Scoring.REDS, seat, red_penalty(self.rolled(self.picks[seat]), reds)))
        if self.calls:
            steps.append(Step(Scoring.CALLS, next(iter(self.calls))))
        for seat in (*self.picks, *self.calls):
            if score := self.score(seat):
                question = running_total(totals[seat], score) if totals[seat] else None
                steps.append(Step(Scoring.TOTAL, seat, question))
        return tuple(steps)
