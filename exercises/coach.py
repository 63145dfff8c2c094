"""The coach: exact odds as small charts, in a child's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from exercises import odds
from exercises.color_up.calls import CALLS
from exercises.dice import HANDS, Color, DiceSet, Die
from exercises.phrases import listed
from exercises.questions import CrossOff
from exercises.rolling import dice_total
from exercises.thirteen_up.rerolls import best_reroll, keep_worth, reroll_worths


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    size: float
    text: str
    shape: tuple[float, ...] = ()
    """For a spread: the chance of each band of scores, drawn instead of a bar."""


@dataclass(frozen=True, slots=True)
class Chart:
    """Bars that compare some choices."""

    title: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True, slots=True)
class Advice:
    """What the coach says, and the charts behind it."""

    charts: tuple[Chart, ...]
    says: str
    footnote: str = ""

    @property
    def lines(self) -> list[str]:
        charts = [
            f"{chart.title}: {'; '.join(f'{bar.label} {bar.text}' for bar in chart.bars)}."
            for chart in self.charts
        ]
        return [*charts, *filter(None, [self.footnote]), self.says]


_BANDS = 28


def die_name(dice: Sequence[Die], place: int) -> str:
    """ "black 8", or "black 8 (yellow)", by its numerals, where two black dice show 8."""
    die = dice[place]
    twins = any(str(other) == str(die) and other.kind != die.kind for other in dice)
    return f"{die} ({'yellow' if die.advanced else 'white'} number)" if twins else str(die)


def on_rerolls(question: CrossOff, by_sum: bool) -> Advice:
    keep = keep_worth(question, by_sum)
    dice = question.dice
    worths = {
        f"Roll {die_name(dice, at)}": worth for at, worth in reroll_worths(question, by_sum).items()
    }
    bars = [Bar("Keep them", keep, f"{keep} for sure")]
    bars += [Bar(label, float(worth), about(worth)) for label, worth in worths.items()]
    best = best_reroll(question, by_sum)
    says = "Keep them. One more roll is not likely to do better."
    if best is not None:
        says = f"Rolling the {die_name(dice, best)} again does best, over many tries."
    title = f"New {'points' if by_sum else 'numbers'} for your board"
    return Advice((Chart(title, tuple(bars)),), says)


def on_colors(
    colors: Sequence[Color], free: Sequence[Color], dice: DiceSet, *, by_rounds_won: bool
) -> Advice:
    advanced = Color.ROOTS in colors
    if advanced:
        means = odds.means_after_reds(colors, dice)
        wins = odds.top_chances(colors, dice)
    else:
        means = {color: odds.mean(color, dice) for color in colors}
        wins = {color: odds.round_chances(dice)[color] for color in colors}
    after = ", after reds" if advanced else ""
    charts = (
        Chart("What it can roll", _spreads(colors, dice)),
        Chart(f"Average score{after}", tuple(_average(*entry) for entry in means.items())),
        Chart(f"Wins the round{after}", tuple(_chance(*entry) for entry in wins.items())),
    )
    shots = [shot for color, shot in long_shots(dice).items() if color in colors]
    richest = max(free or colors, key=means.__getitem__)
    surest = max(free or colors, key=wins.__getitem__)
    if richest is surest:
        says = f"Of the colors left, {richest} scores most and wins most often."
    elif by_rounds_won:
        says = f"{richest.capitalize()} can score more, but {surest} wins more rounds."
    else:
        says = f"{surest.capitalize()} wins more rounds, but {richest} scores more in the long run."
    lowest = listed(f"{what} is {chance}" for what, chance in shots)
    return Advice(charts, says, f"The lowest rolls are rare: {lowest}.")


def long_shots(dice: DiceSet) -> dict[Color, tuple[str, str]]:
    """Each color's lowest roll, and its chance: "green 2 × 2" and "1 in 64"."""
    shots = {}
    for color in (Color.SQUARE, Color.GREEN, Color.ROOTS):
        faces, chance = odds.lowest_roll(color, dice)
        rolled = dice_total(tuple(map(Die, HANDS[color], faces)), "+").arithmetic
        if chance:
            shots[color] = f"{color} {rolled}", f"{chance.numerator} in {chance.denominator}"
    return shots


def on_calls(dice: DiceSet) -> Advice:
    chances = odds.call_chances(dice)
    worths = odds.call_worths(dice)
    charts = (
        Chart("How often it hits", tuple(_chance(*entry) for entry in chances.items())),
        Chart("Average points", tuple(_average(*entry) for entry in worths.items())),
    )
    best = CALLS[max(worths, key=worths.__getitem__)]
    return Advice(charts, f"{best.name} pays best, over many tries.")


def about(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"about {float(value):.1f}".removesuffix(".0")


def in_100(chance: Fraction) -> str:
    return f"{round(100 * chance)} in 100"


def _average(label: str, value: Fraction) -> Bar:
    return Bar(label.capitalize(), float(value), about(value))


def _chance(label: str, chance: Fraction) -> Bar:
    return Bar(label.capitalize(), float(chance), in_100(chance))


def _spreads(colors: Sequence[Color], dice: DiceSet) -> tuple[Bar, ...]:
    spreads: Mapping[Color, Mapping[int, Fraction]] = {
        color: odds.spread(color, dice) for color in colors
    }
    highest = max(max(spread) for spread in spreads.values())
    bars = []
    for color, spread in spreads.items():
        shape = [0.0] * _BANDS
        for score, chance in spread.items():
            shape[score * _BANDS // (highest + 1)] += float(chance)
        bars.append(Bar(color.capitalize(), 0, f"{min(spread)} to {max(spread)}", tuple(shape)))
    return tuple(bars)
