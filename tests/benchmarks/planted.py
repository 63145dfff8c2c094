"""The course benchmark's children with a gap, with a habit, or at either end of the class."""

from collections import Counter
from itertools import chain, product
from random import Random
from statistics import fmean

from exercises.questions import CrossOff, Total
from exercises.skills import SKILLS, fact_of
from tests.benchmarks.generator import FACT_STOPS, HABITS, STARTS, plain
from tests.benchmarks.pupils import EXPERT, steps_of
from tests.benchmarks.sittings import WEEKDAYS, seated
from tutor.learner.model.mastery import went_well

DAYS_OPEN = 8
DAYS_CLOSED = 10
GAP_KINDS = ("missed, with other work", "only slow, with other work", "missed, in an expert")


def _rolls(responses):
    return fmean(isinstance(response.question, CrossOff) for response in responses)


def _shares(rows):
    return "; ".join(f"{key} {fmean(row[key] for row in rows):.1%}" for key in rows[0])


def with_a_gap(kind, seed):
    """A pupil of a grade, with a gap in what that grade has reached; or an expert, with any."""
    rng = Random(f"gap {kind} {seed}")
    cured_on = WEEKDAYS[DAYS_OPEN]
    missed = {"gap_chance": rng.uniform(0, 0.55), "gap_seconds": rng.choice((1.5, 8))}
    if "expert" in kind:
        where = {"knows": EXPERT, "start": rng.choice(STARTS), "gap": rng.choice(FACT_STOPS)}
        return plain(seed, cured_on=cured_on, **where, **missed)
    pairs = [(grade, stop) for grade in (2, 3, 4) for stop in FACT_STOPS if stop.is_behind(grade)]
    grade, stop = rng.choice(pairs)
    how = {"gap_chance": 0.98, "gap_seconds": 8} if "slow" in kind else missed
    return plain(seed, knows=grade, start=grade, gap=stop, cured_on=cured_on, **how)


def gap_outcome(kind, seed):
    """After eight days the child has it, and practices for ten more."""
    child = with_a_gap(kind, seed)
    stop = child.traits.gap
    name = ("weak-table", str(stop.table)) if stop.table else ("weak-stop", stop.key)
    with seated(child) as sittings:
        responses = sittings.practice(WEEKDAYS[:DAYS_OPEN]).responses
        named = [(finding.kind, finding.about) for finding in sittings.findings]
        later = sittings.practice(WEEKDAYS[DAYS_OPEN : DAYS_OPEN + DAYS_CLOSED]).findings
    asked = {fact_of(response.question) for response in responses}
    is_covered = len(asked & set(stop.facts)) >= min(0.75 * len(stop.facts), 12)
    return {
        "covered": is_covered,
        "named": name in named,
        "both": is_covered and name in named,
        "led": named[0] == name,
        "left": name not in [(finding.kind, finding.about) for finding in later],
    }


def gaps(pool, seeds):
    seeds = range(5 * seeds.start, 5 * seeds.stop)
    for kind in GAP_KINDS:
        rows = list(pool.map(gap_outcome, [kind] * len(seeds), seeds))
        print(f"{len(rows)} gaps, {kind}: {_shares(rows)}")


def is_a_big_product(question):
    return isinstance(question, Total) and any(
        {"×": first * second, "÷": first}.get(sign, 0) > 24
        for sign, first, second in steps_of(question)
    )


def never_learns(where, seed):
    """Never right on a product over 24, or on dividing one."""
    task = {"tables": (6 + seed % 4,)} if where == "assignment" else None
    with seated(plain(seed, is_perfect=True, cannot=is_a_big_product, task=task)) as sittings:
        if where == "chosen skill":
            sittings.sets(WEEKDAYS[:6], ["multiply"])
        else:
            sittings.practice(WEEKDAYS[:6])
    later = list(chain(*sittings.days[1:]))
    return fmean(map(went_well, later)), _rolls(later)


def never_wrong(grade, seed):
    """Core products known after ten days, and the most askings of a known fact in a day."""
    with seated(plain(seed, is_perfect=True, start=grade)) as sittings:
        most = 0
        for day in WEEKDAYS[:10]:
            responses = sittings.practice([day]).days[-1]
            asked = Counter(fact_of(response.question) for response in responses)
            known = sittings.mastery.known(sittings.today)
            most = max([most, *(asked[fact] for fact in known)])
        return len(set(known) & set(SKILLS["multiply"].facts())), most, _rolls(sittings.responses)


def extremes(pool, seeds):
    for where in ("path", "chosen skill", "assignment"):
        right, rolls = zip(*pool.map(never_learns, [where] * len(seeds), seeds), strict=True)
        print(
            f"never learns, {where}: {fmean(right):.1%} right, "
            f"least {min(right):.1%}; rolls {min(rolls):.1%}"
        )
    for grade in STARTS:
        known, most, rolls = zip(*pool.map(never_wrong, [grade] * len(seeds), seeds), strict=True)
        print(
            f"never wrong, from grade {grade}: at least {min(known)} of 36 known; "
            f"a known fact at most {max(most)} a day; rolls {min(rolls):.1%}"
        )


GRADE_FOR = {"add": 1, "subtract": 2, "multiply": 3, "13-up": 3}


def habits_named(child):
    """At the end of each day of a week."""
    named = []
    with seated(child) as sittings:
        for day in range(7):
            findings = sittings.practice([day]).findings
            named.append({one.about for one in findings if one.kind == "recurring-mistake"})
    return named


def is_named(habit, seed):
    grade = GRADE_FOR[habit[0]]
    return habit[1] in habits_named(plain(seed, knows=grade, start=grade, habit=habit))[-1]


def is_invented(grade, seed):
    return any(habits_named(plain(seed, knows=grade, start=min(grade, 5))))


def habits(pool, seeds):
    named = {habit: list(pool.map(is_named, [habit] * len(seeds), seeds)) for habit in HABITS}
    for (skill, kind), some in named.items():
        print(f"{kind} in {skill}: named for {sum(some)} of {len(some)}")
    print(f"named within a week: {fmean(chain(*named.values())):.1%}")
    children = list(product((1, 2, 3, EXPERT), range(3 * seeds.start, 3 * seeds.stop)))
    invented = list(pool.map(is_invented, *zip(*children, strict=True)))
    print(f"invented on any day of a week: {sum(invented)} of {len(invented)}")
