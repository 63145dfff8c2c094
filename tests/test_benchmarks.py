"""The benchmarks are run seldom, so the history that they rest on is made here too."""

import pytest

from tests.benchmarks.speed import filled


@pytest.mark.long
def test_a_simulated_history_can_be_made_and_reported(folder, cli):
    filled(folder, 2000)
    rows = cli("report", "--format", "csv").out.splitlines()
    assert (len(rows), any("divide" in row for row in rows)) == (2001, True)
