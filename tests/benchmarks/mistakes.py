"""How often a simulated mistake is named rightly, and how often a random slip is given a name.

python -m tests.benchmarks.mistakes

The mistakes are acted out here, apart from the code that names them.
"""

from collections import Counter, defaultdict
from itertools import combinations, permutations, product
from random import Random

from exercises.dice import Color, values
from exercises.mistakes import roll_mistakes, total_mistake
from exercises.questions import PRODUCT, ROOT_PRODUCT, SQUARE, SUM, CrossOff
from exercises.skills import SKILLS
from exercises.thirteen_up.marking import judge

KEYS = (
    "13-up 21-up add subtract black-sum multiply running-total board-total square root red-penalty"
)
EACH = 2000


def without_carry(terms):
    return sum(term // 10 for term in terms) * 10 + sum(term % 10 for term in terms) % 10


def total_slips(question):
    terms, answer, made = question.terms, question.answer, {}
    if question.operation in (PRODUCT, ROOT_PRODUCT):
        made["added-instead"] = {sum(terms)}
        made["neighbor-fact"] = {answer + sign * term for term in terms for sign in (1, -1)}
    if question.operation is SQUARE:
        made["doubled"] = {2 * terms[0]}
        made["neighbor-fact"] = {(terms[0] + step) ** 2 for step in (1, -1)}
    if question.skill in ("subtract", "red-penalty"):
        made["added-red"] = {sum(map(abs, terms))}
        made["lost-minus"] = {abs(answer)}
    if question.skill == "add":
        made["subtracted-black"] = {abs(terms[0] - terms[1])}
    if question.operation is SUM and len(terms) > 2:
        first = terms[-1] < 0
        made["dropped-die"] = {sum(terms[:at] + terms[at + 1 :]) for at in range(first, len(terms))}
    if question.operation is SUM and min(terms) > 0 and max(terms) > 9:
        made["dropped-carry"] = set(range(without_carry(terms), answer, 10))
    return {kind: given - {answer} for kind, given in made.items()}


def roll_slips(question):
    """Each mistake as the whole set of numbers that the child would mark."""
    blacks, reds = values(question.dice, Color.BLACK), values(question.dice, Color.RED)
    extra = {
        "added-red": {b + r for b, r in product(blacks, reds)}
        | ({sum(blacks) + reds[0]} if len(reds) == 1 else set()),
        "subtracted-black": {a - b for a, b in permutations(blacks, 2)},
        "black-from-red": {r - b for b, r in product(blacks, reds)},
        "two-reds": {a + b for a, b in combinations(reds, 2)},
        "die-twice": {2 * b for b in blacks},
    }
    answer, false = question.answer, set(question.open) - question.answer
    made = {kind: {answer | {it} for it in numbers & false} for kind, numbers in extra.items()}
    with_few = {
        *blacks,
        *reds,
        *map(sum, combinations(blacks, 2)),
        *(b - r for b, r in product(blacks, reds)),
    }
    made["forgot-big-ways"] = {answer & with_few} - {answer}
    with_black = {it for it, ways in question.ways.items() if any(way.blacks for way in ways)}
    made["forgot-lone-red"] = {frozenset(with_black)} - {answer}
    return made


def named(question, given):
    if isinstance(question, CrossOff):
        return list(roll_mistakes(question, judge(question, given), finished=True))
    return [it.kind for it in [total_mistake(question, given)] if it]


def random_slip(question, rng):
    if isinstance(question, CrossOff):
        return question.answer ^ {rng.choice(question.open)}
    return question.answer + rng.choice([step for step in range(-10, 11) if step])


def measure(each=EACH):
    rng, counts, slips = Random(0), defaultdict(Counter), defaultdict(Counter)
    for skill in KEYS.split():
        for _ in range(each):
            question = SKILLS[skill].roll(rng)
            uses_board = isinstance(question, CrossOff)
            made = roll_slips(question) if uses_board else total_slips(question)
            for kind, answers in made.items():
                for given in answers:
                    names, alone = (
                        named(question, given),
                        sum(given in it for it in made.values()) == 1,
                    )
                    counts[kind].update(
                        all=1, unnamed=not names, alone=alone, right=alone and names == [kind]
                    )
                    counts[kind]["wrong"] += bool(names) and kind not in names
            slips["rolls" if uses_board else "totals"].update(
                all=1, named=bool(named(question, random_slip(question, rng)))
            )
    return counts, slips


def main():
    counts, slips = measure()
    print(
        f"{'mistake':<18}{'answers':>8}{'right, where one fits':>23}{'unnamed':>9}{'misnamed':>10}"
    )
    for kind, it in sorted(counts.items()):
        right, unnamed = it["right"] / it["alone"], it["unnamed"] / it["all"]
        print(
            f"{kind:<18}{it['all']:>8}{right:>23.1%}{unnamed:>9.1%}{it['wrong'] / it['all']:>10.1%}"
        )
    for shape, it in slips.items():
        print(f"Random slips on {shape} that are given a name: {it['named'] / it['all']:.1%}")


if __name__ == "__main__":
    main()
