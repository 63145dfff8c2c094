"""A clock that tests move, and arithmetic that owes nothing to the product's own."""

import io
import json
import re
import sqlite3
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import combinations, permutations, product
from math import isqrt
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import insert

import content
from exercises.dice import black, red
from exercises.questions import CrossOff
from tutor.activities.core.typing import Typing
from tutor.household.sittings import move_sitting, sittings_of
from tutor.learner.attempt import Attempt, Response
from tutor.store.database import Database
from tutor.store.tables import SettingRow
from tutor.store.values import new_id
from tutor.timing.clock import Clock

COMMAND = [sys.executable, "-c", "from tutor.cli.main import main; main()"]
SAMPLES = Path(__file__).parent / "store" / "samples"
FORMAT_1, FORMAT_2, FORMAT_3 = (SAMPLES / f"format-{number}.db" for number in (1, 2, 3))


class FakeClock(Clock):
    def __init__(self, wall=datetime(2026, 3, 2, 16, tzinfo=UTC)):
        super().__init__()
        self.wall, self.seconds = wall, 1000.0

    def now(self):
        return self.wall

    def elapsed(self):
        return self.seconds

    def sleep(self, seconds):
        self.advance(seconds)

    def watch_for_sleep(self):
        pass

    def advance(self, seconds):
        self.seconds += seconds
        self.wall += timedelta(seconds=seconds)


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return {
            name: list(map(dict, connection.execute(f"SELECT * FROM {name} ORDER BY rowid")))
            for (name,) in connection.execute(tables).fetchall()
        }


def move(household, sitting_id, learner, to):
    """All that the learner has of one sitting."""
    logs = (household.store.answers.log(learner, left_out=wanted) for wanted in (False, True))
    for sitting in sittings_of(*logs):
        if sitting.first.sitting == sitting_id:
            move_sitting(household, sitting, learner, to)
    household.reload()


@contextmanager
def locked(folder, how="EXCLUSIVE"):
    """Another program holds the progress file. It gives a function that lets go early."""
    with closing(
        sqlite3.connect(folder / "progress.db", timeout=60, isolation_level=None)
    ) as other:
        other.execute(f"BEGIN {how}")
        with patch.multiple(Database, glance_seconds=0, try_seconds=0):
            yield other.rollback


def taught(store, learner):
    keys = [f"lesson:{key}" for key in content.table("lessons")]
    rows = [{"learner_id": learner.id, "key": key, "value": "true"} for key in keys]
    if learner.is_guest:
        store.database.save(*(SettingRow(**row) for row in rows))
    else:
        with store.database.big_change() as (
            session,
            _,
        ):  # In one statement, since most tests do this.
            session.connection().execute(insert(SettingRow).prefix_with("OR IGNORE"), rows)
    return store.learner(learner.id)


def brute_force(blacks, reds, top):
    """Try every die in or out."""
    signed = [*blacks, *(-value for value in reds)]
    made = set(reds)
    for used in product((0, 1), repeat=len(signed)):
        if any(used[: len(blacks)]):
            made.add(sum(term * is_in for term, is_in in zip(signed, used, strict=True)))
    return sorted(number for number in made if 1 <= number <= top)


@cache
def evaluate(arithmetic):
    """The value of arithmetic as the app writes it, or of the ? in an equation."""
    if "?" in arithmetic:
        left, right = arithmetic.split(" = ")
        return next(it for it in range(99) if evaluate(left.replace("?", str(it))) == int(right))
    text = re.sub(r"√(\d+)", lambda found: str(isqrt(int(found[1]))), arithmetic)
    text = re.sub(r"half of (\d+)", r"\1//2", text)
    text = text.replace("×", "*").replace("−", "-").replace("²", "**2").replace("÷", "//")
    assert re.fullmatch(r"[-+*/()\d ]+", text), arithmetic
    return eval(text)


def roll(blacks, reds=(), top=13, crossed=()):
    return CrossOff(f"{top}-up", (*map(black, blacks), *map(red, reds)), top, frozenset(crossed))


def attempt(learner, clock, question, **response):
    return Attempt(
        id=new_id(),
        learner_id=getattr(learner, "id", learner),
        sitting="sitting",
        activity="practice",
        at=clock.now(),
        day=clock.today(),
        response=Response(question=question, **response),
    )


def _in_turn(line, target):
    """Try every order of the dice, applying each to all that came before."""
    signs = {"red": "-", "green": "*"}
    named = re.findall(r"(black|red|green|purple) (√?\d+²?)", line)
    dice = [(signs.get(color, "+"), evaluate(face)) for color, face in named]
    for first, *rest in (it for size in range(2, 8) for it in permutations(dice, size)):
        value, text = first[1], str(first[1])
        for sign, number in rest:
            value = value * number if sign == "*" else value + int(f"{sign}{number}")
            text = f"({text}){sign}{number}"
        if (first[0], value) == ("+", target):
            return text
    raise AssertionError(line)


def _puzzle_answer(line, blacks, reds):
    def numbers(text):
        return [int(it) for it in re.findall(r"\d+", text)]

    if (found := re.search(r"Make (\d+)\.$", line)) and "green" in line:
        return _in_turn(line, int(found[1]))
    if found:
        terms = [*blacks, *(-it for it in reds)]
        choices = (it for size in range(2, 8) for it in combinations(terms, size))
        return "".join(f"{it:+}" for it in next(it for it in choices if sum(it) == int(found[1])))[
            1:
        ]
    if found := re.search(r"can't be made: (.*)", line):
        [odd] = set(numbers(found[1])) - set(brute_force(blacks, reds, 99))
        return str(odd)
    if found := re.search(r"hidden (black|red) die\. From 1 to (\d+) they make just (.*?)\.", line):
        with_face = {
            "black": lambda it: ([*blacks, it], reds),
            "red": lambda it: (blacks, [*reds, it]),
        }[found[1]]
        [face] = (
            it
            for it in range(2, 14)
            if brute_force(*with_face(it), int(found[2])) == numbers(found[3])
        )
        return str(face)
    if found := re.search(r"You need (\d+)", line):
        chances = {}
        for value, low, high in (
            map(int, it) for it in re.findall(r"(\d+) \(goes from (\d+) to (\d+)", line)
        ):
            rolls = (
                [[face if it == value else it for it in dice] for dice in (blacks, reds)]
                for face in range(low, high + 1)
            )
            chances[value] = sum(int(found[1]) in brute_force(*it, 99) for it in rolls)
        [best] = (it for it in chances if chances[it] == max(chances.values()))
        return str(best)
    return ""


def answer_to(line):
    """The right answer to a line-mode question, worked out from its words alone."""
    shown = {
        color: [int(it) for it in re.findall(rf"{color} (\d+)", line)] for color in ("black", "red")
    }
    if found := re.search(r"bigger of (\d+) and (\d+)|black has (\d+) and green has (\d+)", line):
        return str(max(int(it) for it in found.groups() if it))
    if solved := _puzzle_answer(line, shown["black"], shown["red"]):
        return solved
    if found := re.search(r"(\d+) ([+×]) \? = (\d+)$", line):
        return str(evaluate(found[0]))
    if found := re.search(r"(?:from (\d+) to|numbers up to) (\d+)", line):
        gone = re.search(r"(?:crossed off|Crossed off already:) ([^.]*)", line)
        crossed = re.findall(r"\d+", gone[1]) if gone else []
        made = brute_force(shown["black"], shown["red"], int(found[2]))
        numbers = (str(it) for it in made if it >= int(found[1] or 1))
        return " ".join(number for number in numbers if number not in crossed) or "none"
    if found := re.search(r"(?:black ([\d +]+) or )?green (\d+ × \d+)\.", line):
        green = evaluate(found[2])
        if not found[1]:
            return "black" if green < 16 else "green" if green > 44 else "can't tell"
        lead = evaluate(found[1]) - green
        return f"{'black' if lead > 0 else 'green'} by {abs(lead)}" if lead else "tie"
    return str(evaluate(re.search(r"\. ([^.]+) = \?$", line)[1]))


class Typist(io.StringIO):
    """Standard input that reads the output so far, and answers the latest line it knows how to."""

    def __init__(self, reply=answer_to, asks=r"^Question \d+:.*$"):
        super().__init__()
        self.screen, self._reply, self._asks = io.StringIO(), reply, asks

    def readline(self, _=-1):
        assert self.screen.getvalue().endswith("\n> ")
        return self._reply(re.findall(self._asks, self.screen.getvalue(), re.MULTILINE)[-1]) + "\n"


class Person(io.StringIO):
    """Standard input at a terminal. A function among the replies is called when its turn comes."""

    def __init__(self, *replies):
        super().__init__()
        self._replies = iter(replies)

    def isatty(self):
        return True

    def readline(self, _=-1):
        reply = next(self._replies)
        return f"{reply() if callable(reply) else reply}\n"


def questions_in(output):
    return re.findall(r"^Question \d+: (.*)$", output, re.MULTILINE)


class PlainBox:
    """Stands in for the answer box, with its cursor always at the end."""

    def __init__(self, activity):
        self.value, typing = "", Typing(activity, self)
        self.type, self.enter, self._erase_more = (
            typing.type,
            typing.enter,
            typing.erase_in_an_empty_box,
        )

    def clear(self):
        self.value = ""

    def insert_text_at_cursor(self, text):
        self.value += text

    def erase(self):
        if not self.value:
            self._erase_more()
        self.value = self.value[:-1]


def report(cli, *arguments):
    return json.loads(cli("report", "--format", "json", *arguments).out)
