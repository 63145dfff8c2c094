"""A learner's answers, read straight from the file as docs/reference/data.md describes it.

Nothing here comes from the product but the path's own table, so that a fault cannot be in both.
"""

import json
import sqlite3
import tomllib
from contextlib import closing
from datetime import date, datetime
from functools import cache, cached_property
from itertools import combinations
from math import prod
from pathlib import Path

_PATH_TABLE = Path(__file__).parents[2] / "content" / "path.toml"
STOPS = tomllib.loads(_PATH_TABLE.read_text(encoding="utf-8"))["stops"]
LONGEST_QUICK_SECONDS = 5.0


class Answer:
    """One row of the log."""

    def __init__(self, row):
        self.row = row
        self.skill = row["skill"]
        self.sitting = row["sitting"]
        self.round = row["round"]
        self.day = date.fromisoformat(row["day"])
        self.at = datetime.fromisoformat(row["at"])
        self.seconds = row["seconds"]
        self.dice = [(kind.partition("-")[0], value) for kind, value in json.loads(row["dice"])]
        self.question = json.loads(row["question"])
        self.terms = self.question.get("terms", [])
        self.typed = json.loads(row["typed"])
        self.marks = {number: hinted for number, _, hinted in json.loads(row["marks"])}
        self.is_roll = self.question["shape"] == "cross-off"
        self.is_question = row["outcome"] != "left"
        self.is_skipped = row["outcome"] == "skipped"
        self.is_answered = row["outcome"] == "answered"
        self.is_own = (self.is_answered or self.is_skipped) and not row["helped"]
        self.is_right = bool(row["correct"]) and row["tries"] == 1 and not row["hint_level"]
        self.was_tried = True
        """`_judge_efforts` sets it, since it rests on the answers before."""

    # Totals

    @cached_property
    def fact(self):
        if self.skill == "square":
            return f"{self.terms[0]}²"
        if self.skill in ("subtract", "divide"):
            return (
                f"{self.terms[0]} {'−' if self.skill == 'subtract' else '÷'} {abs(self.terms[1])}"
            )
        if self.skill in ("add", "multiply"):
            return f"{min(self.terms)} {'+' if self.skill == 'add' else '×'} {max(self.terms)}"
        return None

    @property
    def total(self):
        """For the plain kinds of total. None for the rest."""
        ways = {"sum": sum, "product": prod, "quotient": lambda terms: terms[0] // terms[1]}
        way = ways.get(self.question.get("form"))
        return way(self.terms) if way else None

    @property
    def first_number(self):
        typed = self.typed[0].replace("−", "-") if self.typed else ""
        return int(typed) if typed.lstrip("-").isdecimal() else None

    # Rolls

    def faces(self, color):
        return [value for each, value in self.dice if each == color]

    @cached_property
    def ways(self):
        """For each open number that the dice make, the simplest kind of way to it."""
        made = _made_by(tuple(self.faces("black")), tuple(self.faces("red")))
        return {number: made[number] for number in self.question.get("open", ()) if number in made}

    @property
    def found(self):
        return [number for number in self.marks if number in self.ways]

    @property
    def false(self):
        return [number for number in self.marks if number not in self.ways]

    @property
    def shape(self):
        """The numbers of black and red dice, for a roll on the whole 13 Up board."""
        if self.skill != "13-up" or self.question.get("open") != list(range(1, 14)):
            return None
        return len(self.faces("black")), len(self.faces("red"))

    @property
    def went_well(self):
        if not (self.is_roll and self.ways):
            return self.is_right
        alone = [number for number in self.found if not self.marks[number]]
        return len(alone) - len(self.false) >= 0.75 * len(self.ways)

    # Effort

    def took_under(self, seconds):
        return 0.15 < self.seconds + self.row["doubtful_seconds"] < seconds

    @property
    def is_a_guess(self):
        if self.row["correct"] or (self.is_skipped and not self.typed):
            return False
        impossible = len(self.question.get("open", ())) - len(self.ways) if self.is_roll else 0
        is_wild = self.is_roll and len(self.false) >= 5 and 2 * len(self.false) > impossible
        return (self.is_answered or self.is_skipped) and (self.took_under(1.2) or is_wild)

    @property
    def seems_tried(self):
        """By itself."""
        return not (self.is_a_guess or (self.is_skipped and not self.typed))

    # The path

    def is_in(self, key):
        """Whether it is practice for a stop."""
        stop = STOPS[key]
        if "facts" in stop:
            return self.fact in stop["facts"] and self.skill == stop["skill"]
        if self.skill != stop.get("skill") or self.fact in FACTS:
            return False
        return stop.get("kind", "") in ("", *self._kinds)

    @property
    def _kinds(self):
        form = self.question.get("form", "")
        if self.skill == "13-up":
            ways = set(self.ways.values())
            if len(self.dice) == 3:
                return ["any-three", "all-three" if "three-dice" in ways else ""]
            if self.faces("red"):
                return ["less-red"] if "two-subtracted" in ways else []
            return ["added"] if "two-added" in ways else ["alone"] if len(self.ways) == 2 else []
        return {
            "add": ["over-ten"] if max(self.terms, default=0) >= 10 else [],
            "hidden-die": ["sum" if "sum" in form else "product"],
            "zero-one": [{"product": "products", "quotient": "quotients"}.get(form, "sums")],
            "board-total": [f"{self.question.get('top')}-up"],
            "puzzle": [self.question.get("kind")],
        }.get(self.skill, ["window"])


FACTS = {fact for stop in STOPS.values() for fact in stop.get("facts", ())}


@cache
def _made_by(blacks, reds):
    dice = [*blacks, *(-red for red in reds)]
    made = {}
    for size in range(1, len(dice) + 1):
        fewest_reds_first = sorted(combinations(dice, size), key=lambda some: min(some) < 0)
        for some in fewest_reds_first:
            if size == 1:
                made.setdefault(abs(some[0]), "one-black" if some[0] > 0 else "lone-red")
            elif max(some) > 0:
                two = "two-added" if min(some) > 0 else "two-subtracted"
                made.setdefault(sum(some), {2: two, 3: "three-dice"}.get(size, "many-dice"))
    return made


def read_log(path, learner_id):
    """In order, with every move and taking back allowed for."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        same = database.execute("SELECT id FROM learner WHERE ? IN (id, same_as)", [learner_id])
        ids = {row["id"] for row in same}
        corrections = database.execute("SELECT * FROM correction ORDER BY at")
        latest = {row["attempt_id"]: row for row in corrections}
        rows = database.execute("SELECT * FROM attempt ORDER BY at, sitting, seq").fetchall()

    def counts(row):
        correction = latest.get(row["id"])
        if correction is None:
            return row["learner_id"] in ids
        return correction["kind"] == "moved" and correction["counts_for"] in ids

    log = [Answer(row) for row in rows if counts(row)]
    _judge_efforts(log)
    return log


def _judge_efforts(log):
    """By the rules under "Trying" in docs/reference/adapting.md."""
    efforts = []
    before = None
    for answer in log:
        answer.was_tried = answer.seems_tried
        if not answer.is_own:
            continue
        is_a_guess = answer.is_a_guess or _is_the_same_again(before, answer)
        lately = efforts[-3:]
        is_guessing = len(lately) - lately.count("tried") >= 2 and "guessed" in lately
        is_lucky = is_guessing and answer.took_under(1.2) and answer.row["activity"] == "practice"
        efforts.append("guessed" if is_a_guess else "tried" if answer.seems_tried else "skipped")
        answer.was_tried = efforts[-1] == "tried" and not is_lucky
        before = answer


def _is_the_same_again(before, answer):
    if not (before and before.typed) or before.row["correct"] or answer.row["correct"]:
        return False
    has_the_same_total = answer.total is not None and answer.total == before.total
    may_be_a_method = has_the_same_total or answer.skill == "zero-one"
    return answer.typed == before.typed and answer.took_under(3) and not may_be_a_method


def within(log, span):
    first, last = span
    return [answer for answer in log if first <= answer.day <= last]


def own(log):
    return [answer for answer in log if answer.is_own]


def days_tried(log):
    """A day counts if half of its questions were tried, or ten of them."""
    days = []
    for day in sorted({answer.day for answer in log}):
        questions = [answer for answer in log if answer.day == day and answer.is_question]
        tried = sum(answer.was_tried for answer in questions)
        if tried >= min(len(questions) - tried, 10):
            days.append(day)
    return days


def could_be_known(log):
    """The facts that meet the part of "known" that can be read from the log.

    The rest is the model's own estimate, so a claim may name fewer than these but never more.
    """
    by_fact = {}
    for answer in own(log):
        for fact in _facts_in(answer):
            by_fact.setdefault(fact, []).append(answer)
    known = set()
    for fact, answers in by_fact.items():
        quick_days = {one.day for one in answers if one.is_right and _is_quick(one)}
        latest = [one for one in answers if one.was_tried][-3:]
        if len(quick_days) >= 2 and all(one.is_right for one in latest):
            known.add(fact)
    return known


def _facts_in(answer):
    if answer.skill == "root":
        return {f"√{term * term}" for term in answer.terms}
    return [answer.fact] if answer.fact else []


def _is_quick(answer):
    return answer.seconds <= LONGEST_QUICK_SECONDS * len(_facts_in(answer))
