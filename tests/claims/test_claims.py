"""What anyone is told about a child agrees with the raw log."""

import importlib
import inspect
import pkgutil
from dataclasses import replace

import pytest

import tutor
from exercises.path import STOPS
from tests.benchmarks.claims import Month, a_month
from tests.benchmarks.generator import plain
from tests.benchmarks.sittings import seated
from tests.claims import raw
from tests.claims.of_findings import BY_KIND
from tests.claims.registry import CHECKS, Scene, check
from tutor.learner.claim import Claim
from tutor.reports import good_news, week_headlines
from tutor.reports.finding import Kind


def kinds_under(kind):
    for child in kind.__subclasses__():
        yield child
        yield from kinds_under(child)


def test_every_kind_of_claim_has_a_check():
    for package in ("tutor.activities", "tutor.reports", "tutor.menus"):
        paths = importlib.import_module(package).__path__
        for module in pkgutil.walk_packages(paths, f"{package}."):
            importlib.import_module(module.name)
    ours = {kind for kind in kinds_under(Claim) if kind.__module__.startswith(tutor.__name__)}
    assert {kind for kind in ours if not inspect.isabstract(kind)} == set(CHECKS)
    assert {kind.value for kind in Kind} == set(BY_KIND)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(6))
def test_nothing_false_is_said_of_a_random_child(seed):
    checked, false = a_month(seed, weeks=2)
    assert false == []
    assert checked.total() > 20


_FORGETS_THE_RED = {"habit": ("13-up", "forgot-lone-red"), "habit_share": 1, "cured_on": 7}
_LEARNS_THE_SEVENS = {"gap": STOPS["times-7"], "cured_on": 6, "start": 4, "knows": 4}


@pytest.mark.long
@pytest.mark.parametrize(
    ("traits", "weeks", "kinds"),
    [
        (_FORGETS_THE_RED, 2, [week_headlines.Stopped, good_news.HabitStopped]),
        (_LEARNS_THE_SEVENS, 2, [week_headlines.GotTheHang, good_news.GapClosed]),
        ({"skips": 0.17}, 1, [week_headlines.SomeSkips]),
    ],
)
def test_the_rarer_claims_are_made_and_are_true(traits, weeks, kinds):
    with seated(plain(2, is_perfect=True, **traits)) as sittings:
        month = Month(sittings, is_quiet=True).live(weeks)
    assert month.false == []
    assert all(month.checked[kind] for kind in kinds)


def test_a_claim_that_is_one_out_fails_its_check():
    with seated(plain(1, away=0.6)) as sittings:
        [week] = Month(sittings, is_quiet=True).live(1).pages
        log = raw.read_log(sittings.household.store.path, sittings.learner.id)
    scene = Scene(log, sittings.today)
    practiced = week.practiced
    numbers = week.numbers
    check(practiced, scene)
    check(numbers, scene)
    for false in (
        replace(practiced, right=practiced.right + 1),
        replace(practiced, days=practiced.days[1:]),
        replace(numbers, sums=replace(numbers.sums, found=numbers.sums.found + 1)),
        replace(week.known, count=len(raw.could_be_known(log)) + 1),
        week_headlines.Away("Ada", scene.today, None),
    ):
        with pytest.raises(AssertionError):
            check(false, scene)
