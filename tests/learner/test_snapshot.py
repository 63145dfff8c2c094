"""A snapshot holds all that a mastery has learned."""

import pytest

from tests.benchmarks.generator import Child
from tests.benchmarks.sittings import seated
from tutor.learner.model import snapshot


def contents(thing):
    """Every value that can be reached from it, in plain containers."""
    if isinstance(thing, dict):
        return {key: contents(value) for key, value in thing.items()}
    if isinstance(thing, list | tuple):
        return list(map(contents, thing))
    if not type(thing).__module__.startswith("tutor.learner"):
        return thing
    names = getattr(thing, "__slots__", None) or vars(thing)
    return {name: contents(getattr(thing, name)) for name in names if not name.startswith("_")}


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_left_out_of_a_snapshot(seed):
    with seated(Child(seed)) as sittings:
        mastery = sittings.practice(range(3)).mastery
    assert contents(snapshot.copy(mastery)) == contents(mastery)
