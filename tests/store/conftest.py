import shutil

import pytest

from tests.helpers import Typist


@pytest.fixture
def twenty(cli, folder, clock, tmp_path_factory):
    """Ada has given twenty answers. They are given once, and the folder is copied after that."""
    made = tmp_path_factory.getbasetemp() / "twenty"
    if not made.exists():
        cli("--data-dir", made, "learners", "add", "Ada")
        cli("--data-dir", made, "practice", "--count", 20, typed=Typist())
        clock.advance(-2)
    clock.advance(2)
    shutil.copytree(made, folder)
