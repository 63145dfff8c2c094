"""Each law holds for random children, and its check fails once the law is taken out."""

import pytest

from tests.benchmarks import laws
from tests.benchmarks.generator import Child
from tutor.learner.effort import Efforts
from tutor.learner.model.habits import Habits
from tutor.learner.model.rests import Rests
from tutor.learner.model.rounds import DayRecord
from tutor.learner.selection import chooser
from tutor.learner.selection.laws import Laws

DAYS = 12
QUICK_SEEDS = range(4)
LONG_SEEDS = [pytest.param(seed, marks=pytest.mark.long) for seed in range(4, 24)]
BREAKAGES = {
    laws.law_1: (Laws, "_askings", lambda *_: 0),
    laws.law_2: (DayRecord, "has_gone_badly", lambda *_: False),
    laws.law_3: (Rests, "learn", lambda *_: None),
    laws.law_4: (Laws, "_is_within_share", lambda *_: True),
    laws.law_5: (chooser, "needs_arithmetic", lambda _: True),
    laws.law_6: (Laws, "is_easing", False),
    laws.law_7: (Habits, "is_due", lambda *_: True),
    laws.law_8: (Efforts, "judge", lambda *_: True),
}


@pytest.mark.parametrize("seed", [*QUICK_SEEDS, *LONG_SEEDS])
def test_no_law_is_broken_for_a_random_child(seed):
    child = Child(seed)
    days = laws.lived(child, DAYS)
    breaches = {law.__name__: list(law(days, child)) for law in laws.LAWS}
    assert not any(breaches.values()), breaches


@pytest.mark.long
@pytest.mark.parametrize("law", laws.LAWS)
def test_a_law_that_is_taken_out_is_missed(monkeypatch, law):
    monkeypatch.setattr(*BREAKAGES[law])
    children = map(Child, range(60))
    assert any(list(law(laws.lived(child, DAYS), child)) for child in children)
