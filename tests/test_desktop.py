"""Opening a page in this computer's browser."""

import sys
import time

import pytest

from tutor.household.desktop import open_in_browser


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux goes by $BROWSER alone")
def test_a_browser_neither_writes_on_the_screen_nor_is_waited_for(tmp_path, monkeypatch, capfd):
    opened, may_end = tmp_path / "opened", tmp_path / "may end"
    browser = tmp_path / "browser"
    browser.write_text(
        f'#!/bin/sh\necho noise; echo noise >&2; echo "$1" > "{opened}.part"\n'
        f'mv "{opened}.part" "{opened}"\n'
        f'for turn in $(seq 600); do [ -e "{may_end}" ] || sleep 0.1; done\n'
    )
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("DISPLAY", ":99")
    began = time.monotonic()
    open_in_browser("file:///a%20page.html")
    while not opened.exists() and time.monotonic() - began < 30:
        time.sleep(0.02)
    may_end.touch()
    assert (opened.read_text(), *capfd.readouterr()) == ("file:///a%20page.html\n", "", "")
