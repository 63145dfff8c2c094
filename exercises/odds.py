"""Color Up's odds, as exact fractions counted from the faces of the dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from exercises.color_up.calls import CALLS
from exercises.color_up.scoring import color_score, penalty_ranks
from exercises.dice import HANDS, STANDARD_DICE, Color, DiceSet

_Counts = Mapping[int, int]


def spread(color: Color | str, dice: DiceSet = STANDARD_DICE) -> dict[int, Fraction]:
    """The chance of each score of a color, before reds, from lowest to highest."""
    color = Color(color)
    operators = dice.operators if color is Color.ROOTS else ("+",)
    counts = sum((_counts(color, dice, operator) for operator in operators), Counter[int]())
    return {score: Fraction(counts[score], counts.total()) for score in sorted(counts)}


def mean(color: Color | str, dice: DiceSet = STANDARD_DICE) -> Fraction:
    """A color's average score before reds."""
    return sum((score * chance for score, chance in spread(color, dice).items()), Fraction())


def lowest_roll(color: Color, dice: DiceSet = STANDARD_DICE) -> tuple[tuple[int, ...], Fraction]:
    """The lowest faces of a color's dice, and their chance. Roots must also be added."""
    faces = [dice.faces[kind] for kind in HANDS[color]]
    chance = prod((Fraction(die.count(min(die)), len(die)) for die in faces), start=Fraction(1))
    if color is Color.ROOTS:
        chance *= 1 - Fraction(dice.operators.count("×"), len(dice.operators))
    return tuple(map(min, faces)), chance


def round_chances(dice: DiceSet = STANDARD_DICE) -> dict[str, Fraction]:
    """The chances that "black" wins a basic round, that "green" does, and of a "tie"."""
    chances = dict.fromkeys(("black", "green", "tie"), Fraction())
    for lead, chance in _black_leads(dice).items():
        if lead == 0:
            chances["tie"] += chance
        else:
            chances["black" if lead > 0 else "green"] += chance
    return chances


def call_chances(dice: DiceSet = STANDARD_DICE) -> dict[str, Fraction]:
    """The chance that each of "bingo", "bango" and "bongo" hits."""
    leads = _black_leads(dice).items()
    return {
        key: sum((chance for lead, chance in leads if call.hits(lead, 0)), Fraction())
        for key, call in CALLS.items()
    }


def call_worths(dice: DiceSet = STANDARD_DICE) -> dict[str, Fraction]:
    """What each call pays its caller on average."""
    return {key: chance * CALLS[key].pays for key, chance in call_chances(dice).items()}


def means_after_reds(
    colors: Sequence[Color], dice: DiceSet = STANDARD_DICE
) -> dict[Color, Fraction]:
    """Each color's average score in an advanced game between these colors."""
    others = tuple(color for color in colors if color != Color.ROOTS)
    reds = _red_rolls(dice)
    lost_by_rank = [
        sum((low + middle, middle + high, low + middle + high)[rank] for low, middle, high in reds)
        for rank in range(3)
    ]
    lost = Counter[Color]()
    rolls = 0
    for _, ranks, count in _ranked_scores(others, dice):
        rolls += count * len(reds)
        for color, rank in zip(others, ranks, strict=True):
            lost[color] += count * lost_by_rank[rank]
    minus = Fraction(dice.operators.count("−"), len(dice.operators))
    return {color: mean(color, dice) - minus * Fraction(lost[color], rolls) for color in colors}


def top_chances(colors: Sequence[Color], dice: DiceSet = STANDARD_DICE) -> dict[Color, Fraction]:
    """Each color's chance of the one highest score in an advanced round, after reds."""
    chances = dict.fromkeys(colors, Fraction())
    for operator, faces in Counter(dice.operators).items():
        for color, chance in _top_chances(tuple(colors), dice, operator).items():
            chances[color] += chance * Fraction(faces, len(dice.operators))
    return chances


@cache
def _top_chances(colors: tuple[Color, ...], dice: DiceSet, operator: str) -> dict[Color, Fraction]:
    others = tuple(color for color in colors if color != Color.ROOTS)
    roots = _counts(Color.ROOTS, dice, operator)
    # Every penalty holds the middle red, so it is added to the roots instead of taken from the
    # rest. That leaves far fewer cases: one for each lowest and highest red.
    rivals: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for low, middle, high in _red_rolls(dice) if operator == "−" else [(0, 0, 0)]:
        rivals[low, high].update({score + middle: count for score, count in roots.items()})
    wins = Counter[Color]()
    rolls = 0
    for (low, high), rival in rivals.items():
        for (leader, best), count in _leaders(others, dice, (low, high, low + high)).items():
            rolls += count * rival.total()
            wins[Color.ROOTS] += count * sum(
                times for score, times in rival.items() if score > best
            )
            if leader:
                wins[leader] += count * sum(times for score, times in rival.items() if score < best)
    return {color: Fraction(wins[color], rolls) for color in colors}


def _leaders(
    colors: tuple[Color, ...], dice: DiceSet, penalties: tuple[int, ...]
) -> Counter[tuple[Color | None, int]]:
    """How many rolls leave each color ahead (None for a tie), with each best score."""
    leaders = Counter[tuple[Color | None, int]]()
    for scores, ranks, count in _ranked_scores(colors, dice):
        finals = [score - penalties[rank] for score, rank in zip(scores, ranks, strict=True)]
        best = max(finals)
        leaders[colors[finals.index(best)] if finals.count(best) == 1 else None, best] += count
    return leaders


@cache
def _ranked_scores(
    colors: tuple[Color, ...], dice: DiceSet
) -> list[tuple[tuple[int, ...], tuple[int, ...], int]]:
    return [
        (scores, penalty_ranks(scores), count)
        for scores, count in _together([_counts(color, dice, "+") for color in colors])
    ]


def _together(counts: Sequence[_Counts]) -> Iterator[tuple[tuple[int, ...], int]]:
    for scores in product(*counts):
        yield scores, prod(spread[score] for spread, score in zip(counts, scores, strict=True))


@cache
def _counts(color: Color, dice: DiceSet, operator: str) -> Counter[int]:
    rolls = product(*(dice.faces[kind] for kind in HANDS[color]))
    return Counter(color_score(color, faces, operator) for faces in rolls)


def _red_rolls(dice: DiceSet) -> list[Sequence[int]]:
    return [sorted(faces) for faces in product(*(dice.faces[kind] for kind in HANDS[Color.RED]))]


def _black_leads(dice: DiceSet) -> dict[int, Fraction]:
    leads = Counter[int]()
    both = [_counts(Color.BLACK, dice, "+"), _counts(Color.GREEN, dice, "+")]
    for (black, green), count in _together(both):
        leads[black - green] += count
    return {lead: Fraction(count, leads.total()) for lead, count in leads.items()}
