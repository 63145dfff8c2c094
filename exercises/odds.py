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
"""How many of the equally likely rolls give each score."""


def spread(color: Color | str, dice: DiceSet = STANDARD_DICE) -> dict[int, Fraction]:
    """The chance of each score of a color, before reds, from lowest to highest."""
    color = Color(color)
    operators = dice.operators if color is Color.ROOTS else ("+",)
    counts = Counter[int]()
    for operator in operators:
        counts += _counts(color, dice, operator)
    return {score: Fraction(counts[score], counts.total()) for score in sorted(counts)}


def mean(color: Color | str, dice: DiceSet = STANDARD_DICE) -> Fraction:
    """A color's average score before reds."""
    chances = spread(color, dice)
    return sum((score * chance for score, chance in chances.items()), Fraction())


def lowest_roll(color: Color, dice: DiceSet = STANDARD_DICE) -> tuple[tuple[int, ...], Fraction]:
    """The lowest faces of a color's dice, and their chance. For roots, the white die can't be ×."""
    lowest_faces = []
    chance = Fraction(1)
    for kind in HANDS[color]:
        faces = dice.faces[kind]
        lowest = min(faces)
        lowest_faces.append(lowest)
        chance *= Fraction(faces.count(lowest), len(faces))
    if color is Color.ROOTS:
        chance *= 1 - _operator_chance("×", dice)
    return tuple(lowest_faces), chance


def _operator_chance(operator: str, dice: DiceSet) -> Fraction:
    """The chance that the white die shows this operator."""
    return Fraction(dice.operators.count(operator), len(dice.operators))


def round_chances(dice: DiceSet = STANDARD_DICE) -> dict[str, Fraction]:
    """The chances that "black" wins a basic round, that "green" does, and of a "tie"."""
    chances = dict.fromkeys(("black", "green", "tie"), Fraction())
    for lead, chance in _black_leads(dice).items():
        if lead > 0:
            chances["black"] += chance
        elif lead < 0:
            chances["green"] += chance
        else:
            chances["tie"] += chance
    return chances


def call_chances(dice: DiceSet = STANDARD_DICE) -> dict[str, Fraction]:
    """The chance that each of "bingo", "bango" and "bongo" hits."""
    chances = dict.fromkeys(CALLS, Fraction())
    for lead, chance in _black_leads(dice).items():
        for key, call in CALLS.items():
            if call.hits(black=lead, green=0):
                chances[key] += chance
    return chances


def call_worths(dice: DiceSet = STANDARD_DICE) -> dict[str, Fraction]:
    """What each call pays its caller on average."""
    return {key: chance * CALLS[key].pays for key, chance in call_chances(dice).items()}


def means_after_reds(
    colors: Sequence[Color], dice: DiceSet = STANDARD_DICE
) -> dict[Color, Fraction]:
    """Each color's average score in an advanced game between these colors."""
    penalized = _penalized(colors)
    red_rolls = _red_rolls(dice)
    # What each rank of score loses, summed over every roll of the reds.
    lost_by_rank = [0, 0, 0]
    for low, middle, high in red_rolls:
        lost_by_rank[0] += low + middle
        lost_by_rank[1] += middle + high
        lost_by_rank[2] += low + middle + high
    lost = Counter[Color]()
    rolls = 0
    for _, ranks, count in _ranked_scores(penalized, dice):
        rolls += count * len(red_rolls)
        for color, rank in zip(penalized, ranks, strict=True):
            lost[color] += count * lost_by_rank[rank]
    minus_chance = _operator_chance("−", dice)
    means = {}
    for color in colors:
        mean_penalty = Fraction(lost[color], rolls)
        means[color] = mean(color, dice) - minus_chance * mean_penalty
    return means


def _penalized(colors: Sequence[Color]) -> tuple[Color, ...]:
    """The colors that can lose red dice, which are all but the roots."""
    return tuple(color for color in colors if color != Color.ROOTS)


def top_chances(colors: Sequence[Color], dice: DiceSet = STANDARD_DICE) -> dict[Color, Fraction]:
    """Each color's chance of the one highest score in an advanced round, after reds."""
    chances = dict.fromkeys(colors, Fraction())
    for operator in dict.fromkeys(dice.operators):
        for color, chance in _top_chances(tuple(colors), dice, operator).items():
            chances[color] += chance * _operator_chance(operator, dice)
    return chances


@cache
def _top_chances(colors: tuple[Color, ...], dice: DiceSet, operator: str) -> dict[Color, Fraction]:
    """Like `top_chances`, given what the white die shows."""
    penalized = _penalized(colors)
    wins = Counter[Color]()
    rolls = 0
    for (low, high), roots in _roots_plus_middle_red(dice, operator).items():
        penalties = (low, high, low + high)
        for (leader, best), count in _leaders(penalized, dice, penalties).items():
            rolls += count * roots.total()
            roots_above = sum(times for score, times in roots.items() if score > best)
            wins[Color.ROOTS] += count * roots_above
            if leader:
                roots_below = sum(times for score, times in roots.items() if score < best)
                wins[leader] += count * roots_below
    return {color: Fraction(wins[color], rolls) for color in colors}


def _roots_plus_middle_red(dice: DiceSet, operator: str) -> dict[tuple[int, int], Counter[int]]:
    """For each lowest and highest red, how many rolls give each sum of roots and middle red.

    Every penalty includes the middle red, so adding it to the roots gives the same winner as
    taking it from all the other colors. That leaves far fewer cases to count.
    """
    roots = _counts(Color.ROOTS, dice, operator)
    red_rolls = _red_rolls(dice) if operator == "−" else [(0, 0, 0)]
    by_outer_reds: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for low, middle, high in red_rolls:
        raised = {score + middle: count for score, count in roots.items()}
        by_outer_reds[low, high].update(raised)
    return by_outer_reds


def _leaders(
    colors: tuple[Color, ...], dice: DiceSet, penalties: tuple[int, ...]
) -> Counter[tuple[Color | None, int]]:
    """How many rolls give each pair of a leading color (None for a tie) and its final score.

    `penalties` is what each rank of score loses, from the lowest rank up.
    """
    leaders = Counter[tuple[Color | None, int]]()
    for scores, ranks, count in _ranked_scores(colors, dice):
        finals = [score - penalties[rank] for score, rank in zip(scores, ranks, strict=True)]
        best = max(finals)
        is_tied = finals.count(best) > 1
        leader = None if is_tied else colors[finals.index(best)]
        leaders[leader, best] += count
    return leaders


@cache
def _ranked_scores(
    colors: tuple[Color, ...], dice: DiceSet
) -> list[tuple[tuple[int, ...], tuple[int, ...], int]]:
    """Each combination of the colors' scores, with their ranks and how many rolls give it."""
    counts = [_counts(color, dice, "+") for color in colors]
    return [(scores, penalty_ranks(scores), count) for scores, count in _together(counts)]


def _together(counts: Sequence[_Counts]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each combination of one score from each color, and how many rolls give it."""
    for scores in product(*counts):
        rolls = prod(by_score[score] for by_score, score in zip(counts, scores, strict=True))
        yield scores, rolls


@cache
def _counts(color: Color, dice: DiceSet, operator: str) -> Counter[int]:
    """How many rolls of a color give each score."""
    return Counter(color_score(color, faces, operator) for faces in _every_roll(color, dice))


def _every_roll(color: Color, dice: DiceSet) -> Iterator[tuple[int, ...]]:
    faces_of_each_die = [dice.faces[kind] for kind in HANDS[color]]
    return product(*faces_of_each_die)


def _red_rolls(dice: DiceSet) -> list[Sequence[int]]:
    """Every roll of the red dice, each with its faces in rising order."""
    return [sorted(faces) for faces in _every_roll(Color.RED, dice)]


def _black_leads(dice: DiceSet) -> dict[int, Fraction]:
    """The chance of each lead of black over green. A negative lead means that green is ahead."""
    leads = Counter[int]()
    both = [_counts(Color.BLACK, dice, "+"), _counts(Color.GREEN, dice, "+")]
    for (black, green), count in _together(both):
        leads[black - green] += count
    return {lead: Fraction(count, leads.total()) for lead, count in leads.items()}
