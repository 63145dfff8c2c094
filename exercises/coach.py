"""The coach: exact odds as small charts, in a child's words."""

from collections.abc import Iterable, Sequence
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
    """One row of a chart."""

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

    @property
    def in_words(self) -> str:
        bars = "; ".join(f"{bar.label} {bar.text}" for bar in self.bars)
        return f"{self.title}: {bars}."


@dataclass(frozen=True, slots=True)
class CoachAdvice:
    """What the coach says, and the charts behind it."""

    charts: tuple[Chart, ...]
    says: str
    footnote: str = ""

    @property
    def lines(self) -> list[str]:
        """All of it in words: each chart, any footnote, and then what the coach says."""
        lines = [chart.in_words for chart in self.charts]
        if self.footnote:
            lines.append(self.footnote)
        return [*lines, self.says]


_BANDS = 28


def die_name(dice: Sequence[Die], place: int) -> str:
    """Such as "black 8". If another kind of die reads the same, "black 8 (yellow number)"."""
    die = dice[place]
    has_a_twin = any(str(other) == str(die) and other.kind != die.kind for other in dice)
    if not has_a_twin:
        return str(die)
    numeral_color = "yellow" if die.advanced else "white"
    return f"{die} ({numeral_color} number)"


def on_rerolls(question: CrossOff, by_sum: bool) -> CoachAdvice:
    """Advice on whether to keep a roll of 13 Up, or reroll one of its matching dice."""
    dice = question.dice
    kept = keep_worth(question, by_sum)
    bars = [Bar("Keep them", kept, f"{kept} for sure")]
    # Two dice that are just alike have one name, and so share a bar.
    worths = {}
    for place, worth in reroll_worths(question, by_sum).items():
        worths[die_name(dice, place)] = worth
    for name, worth in worths.items():
        bars.append(Bar(f"Roll {name}", float(worth), about(worth)))
    best = best_reroll(question, by_sum)
    if best is None:
        says = "Keep them. One more roll is not likely to do better."
    else:
        says = f"Rolling the {die_name(dice, best)} again does best, over many tries."
    unit = "points" if by_sum else "numbers"
    chart = Chart(f"New {unit} for your board", tuple(bars))
    return CoachAdvice((chart,), says)


def on_colors(
    colors: Sequence[Color], free: Sequence[Color], dice: DiceSet, *, by_rounds_won: bool
) -> CoachAdvice:
    """Advice on which color to pick in Color Up. Of the game's `colors`, some are still `free`."""
    is_advanced = Color.ROOTS in colors
    if is_advanced:
        means = odds.means_after_reds(colors, dice)
        wins = odds.top_chances(colors, dice)
    else:
        means = {color: odds.mean(color, dice) for color in colors}
        chances = odds.round_chances(dice)
        wins = {color: chances[color] for color in colors}
    after_reds = ", after reds" if is_advanced else ""
    spreads_chart = Chart("What it can roll", _spread_bars(colors, dice))
    means_chart = Chart(f"Average score{after_reds}", _average_bars(means.items()))
    wins_chart = Chart(f"Wins the round{after_reds}", _chance_bars(wins.items()))
    charts = (spreads_chart, means_chart, wins_chart)
    choices = free or colors
    richest = max(choices, key=lambda color: means[color])
    surest = max(choices, key=lambda color: wins[color])
    if richest is surest:
        says = f"Of the colors left, {richest} scores most and wins most often."
    elif by_rounds_won:
        says = f"{richest.capitalize()} can score more, but {surest} wins more rounds."
    else:
        says = f"{surest.capitalize()} wins more rounds, but {richest} scores more in the long run."
    return CoachAdvice(charts, says, _long_shots_footnote(colors, dice))


def _long_shots_footnote(colors: Sequence[Color], dice: DiceSet) -> str:
    shots = []
    for color, (roll, chance) in long_shots(dice).items():
        if color in colors:
            shots.append(f"{roll} is {chance}")
    return f"The lowest rolls are rare: {listed(shots)}."


def long_shots(dice: DiceSet) -> dict[Color, tuple[str, str]]:
    """Each color's lowest roll, and its chance: "green 2 × 2" and "1 in 64"."""
    shots = {}
    for color in (Color.SQUARE, Color.GREEN, Color.ROOTS):
        faces, chance = odds.lowest_roll(color, dice)
        lowest_dice = tuple(map(Die, HANDS[color], faces))
        arithmetic = dice_total(lowest_dice, "+").arithmetic
        if chance:
            chance_in_words = f"{chance.numerator} in {chance.denominator}"
            shots[color] = f"{color} {arithmetic}", chance_in_words
    return shots


def on_calls(dice: DiceSet) -> CoachAdvice:
    """Advice on which call to make: Bingo, Bango or Bongo."""
    chances = odds.call_chances(dice)
    worths = odds.call_worths(dice)
    charts = (
        Chart("How often it hits", _chance_bars(chances.items())),
        Chart("Average points", _average_bars(worths.items())),
    )
    best = max(worths, key=lambda call: worths[call])
    return CoachAdvice(charts, f"{CALLS[best].name} pays best, over many tries.")


def about(value: Fraction) -> str:
    """A whole number as it is, and any other to one decimal place: "4", "about 4.2"."""
    if value.denominator == 1:
        return str(value)
    return f"about {float(value):.1f}".removesuffix(".0")


def in_100(chance: Fraction) -> str:
    return f"{round(100 * chance)} in 100"


def _average_bars(averages: Iterable[tuple[str, Fraction]]) -> tuple[Bar, ...]:
    return tuple(Bar(name.capitalize(), float(mean), about(mean)) for name, mean in averages)


def _chance_bars(chances: Iterable[tuple[str, Fraction]]) -> tuple[Bar, ...]:
    return tuple(Bar(name.capitalize(), float(chance), in_100(chance)) for name, chance in chances)


def _spread_bars(colors: Sequence[Color], dice: DiceSet) -> tuple[Bar, ...]:
    """For each color, the chance of each band of scores. All are drawn to one scale."""
    spreads = {color: odds.spread(color, dice) for color in colors}
    highest = max(max(spread) for spread in spreads.values())
    bars = []
    for color, spread in spreads.items():
        shape = [0.0] * _BANDS
        for score, chance in spread.items():
            band = score * _BANDS // (highest + 1)
            shape[band] += float(chance)
        span = f"{min(spread)} to {max(spread)}"
        bars.append(Bar(color.capitalize(), 0, span, tuple(shape)))
    return tuple(bars)
