import gc
import io
import os
import random
import shutil
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.helpers import FakeClock, taught
from tutor.cli.main import run
from tutor.household.household import Household
from tutor.store.database import Database
from tutor.store.opening import open_store

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A browser's tests mostly wait, so they go first, while there is other work to do."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("long")
    items.sort(key=lambda it: "browser" not in it.fixturenames)


def pytest_collection_finish():
    """The imported libraries need not be searched for garbage again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test has a data folder and a home of its own, so none can reach the real ones."""
    monkeypatch.setenv("DICETUTOR_DATA_DIR", str(tmp_path / "data"))
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("COLORTERM", "truecolor")
    for name in ("NO_COLOR", "PYTHONDONTWRITEBYTECODE", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def steady(monkeypatch):
    """Dice are seeded, and nothing is said only because the machine is busy."""
    random.seed(1)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("seeded")), prepend=os.pathsep)
    monkeypatch.setattr("tutor.cli.waits._SLOW_SECONDS", 3600)
    for wait in ("glance_seconds", "try_seconds"):  # Until a test holds a lock on purpose.
        monkeypatch.setattr(Database, wait, 60)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def open_household(folder, clock):
    """Start the app's core afresh on the same folder, as another run would."""
    stores = []

    def opened(seed=1, *, seeded=False):
        stores.append(open_store(folder / "progress.db", clock))
        return Household(stores[-1], clock, Random(seed), seeded)

    yield opened
    for store in stores:
        store.database.daily_backup.wait()


@pytest.fixture
def household(open_household):
    return open_household()


@pytest.fixture
def ada(household):
    """A new learner who has already been through the lessons."""
    return taught(household.store, household.store.add_learner("Ada", 3))


@pytest.fixture
def cli(monkeypatch, clock):
    """Run a command in this process, with `typed` on a pipe."""
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("tutor.cli.context.Context.clock", clock)

    def ran(*arguments, typed=""):
        clock.advance(1)
        monkeypatch.setattr("sys.stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        out, err = getattr(typed, "screen", io.StringIO()), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = run([str(argument) for argument in arguments])
        return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())

    return ran


def _program(*names):
    """CI sets DICETUTOR_NEED_PROGRAMS, so that no test is skipped there."""
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("DICETUTOR_NEED_PROGRAMS") else pytest.skip
        give_up(f"{names[0]} is not on PATH")
    return found


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    chromium = _program("chromium", "chromium-browser", "google-chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield browser
        browser.close()


@pytest.fixture
def espeak():
    return _program("espeak-ng")
