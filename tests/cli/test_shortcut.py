"""The desktop icon, as Linux has it."""

import configparser
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.web.served import PATIENCE_SECONDS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads a Linux desktop file.")


@pytest.fixture(autouse=True)
def no_sudo(monkeypatch):
    """Under sudo, the library would use the real user's desktop."""
    monkeypatch.delenv("SUDO_USER", raising=False)


def command_of(name):
    """By the Desktop Entry Specification's rules."""
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(Path.home() / "Desktop" / f"{name}.desktop", encoding="utf-8")
    assert Path(entry["Desktop Entry"]["Icon"]).name == "pip.png"
    line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\").replace("%%", "%")
    words = re.findall(r'"((?:\\.|[^"\\])*)"|(\S+)', line)
    return [re.sub(r"\\(.)", r"\1", quoted) or bare for quoted, bare in words]


@pytest.mark.parametrize("name", ["plain", 'Ada\'s $HOME 100% "é" `x` \\'])
def test_the_icon_starts_the_app_on_the_same_folder(cli, tmp_path, name):
    cli("--data-dir", tmp_path / name, "learners", "add", "Ada")
    assert "Double-click" in cli("--data-dir", tmp_path / name, "shortcut").out
    listing = subprocess.check_output([*command_of("DiceTutor"), "learners"], cwd=Path.home())
    assert listing == b"Ada\n"


def test_remove_takes_away_one_icon_or_both(cli):
    def icons():
        return {path.stem for path in Path.home().rglob("*.desktop")}

    cli("shortcut")
    cli("shortcut", "--browser")
    cli("shortcut", "--browser", "--remove")
    assert icons() == {"DiceTutor"}
    cli("shortcut", "--browser")
    cli("shortcut", "--remove")
    assert icons() == set()
    assert "no icon" in cli("shortcut", "--remove").out


@pytest.mark.long
def test_a_second_click_finds_the_server_for_as_long_as_it_runs(cli):
    cli("shortcut", "--browser")
    click = command_of("DiceTutor-Browser")
    for _ in range(2):
        with subprocess.Popen(click, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                assert "Open this address" in server.stdout.readline()
                url = server.stdout.readline()
                second = subprocess.check_output(click, encoding="utf-8", timeout=PATIENCE_SECONDS)
            finally:
                server.send_signal(signal.SIGTERM)
                server.communicate(timeout=PATIENCE_SECONDS)
        assert "running already" in second and url in second
        assert server.returncode == 0
